"""The table of cases again, through real mouse and key events."""

import re

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from support import cases
from table import LEFT, open_dialog
from touchmove.i18n import tr
from touchmove.laws import Regulations, acts, overrulings
from touchmove.play.picture import BESIDE
from touchmove.record import archive
from touchmove.wording.pieces import piece_name, player_name


class Hands:
    """Does with the mouse what an act's notation says."""

    def __init__(self, table, monkeypatch):
        self.table, self.monkeypatch, self.now = table, monkeypatch, 0

    def set_up(self, row):
        self.monkeypatch.setattr("touchmove.places.play.arbiter_menu.DOUBLE_SECONDS", 0)
        self.table.live.time.now = lambda: self.now
        self.table.window.settings.update(rook_first=row.get("rook_first", False))
        keys = "supervised", "quickplay", "no_draw_before", "default_time"
        rules = {key: row[key] for key in keys if key in row}
        self.table.set_up(
            row.get("fen", chess.STARTING_FEN),
            chess960=row.get("chess960", False),
            clock=row.get("clock"),
            tournament=row.get("tournament", False),
            regulations=Regulations(**rules),
        )

    def square_now(self, origin):
        placed = self.table.game.turn.table.get(origin)
        return placed.square if placed else BESIDE

    def do(self, act):
        table, play = self.table, self.table.shell.play
        menu, word = play.arbiter_menu, acts.make_act(act)
        match act:
            case acts.Touch(square):
                table.lift_and_replace(self.square_now(square))
            case acts.Adjust(square, None):
                table.click(self.square_now(square), Qt.KeyboardModifier.ShiftModifier)
            case acts.NewPiece(square, piece_type):
                table.click(square)
                table.choose(chess.piece_symbol(piece_type))
            case acts.Put(origin, None) if table.game.turn.new_piece:
                table.click(origin)
            case acts.Put(origin, None) if table.game.turn.is_own(origin):
                table.pick(play.arbiter_menu.slips, word)
            case acts.Put(origin, target, promotion):
                if target is None:
                    table.click(self.square_now(origin))
                elif self.square_now(origin) != target:
                    table.drag(self.square_now(origin), target)
                if promotion and (pawn := table.view.picture.promoting) and pawn.square == target:
                    table.choose(chess.piece_symbol(promotion))
            case acts.PressClock(None):
                table.press_clock()
            case acts.PressClock(color):
                QTest.mouseClick(play.panels.players[color].face, LEFT)
            case acts.ForgetClock():
                # The reply that follows passes the turn.
                table.controller.hand_over()
            case acts.Wait(seconds):
                self.now += seconds
                table.controller.check_flag()
            case acts.SignResult():
                table.pick(play.arbiter_menu.signing, word)
            case _ if table.game.outcome and not is_overruling(table.game, act):
                assert not menu.call.isVisible()
            case acts.Pause(True, None) | acts.Resume():
                if table.controller.paused == isinstance(act, acts.Resume):
                    table.key(Qt.Key.Key_P)
            case acts.Arrive(color, seconds):
                path = player_name(color), "Arrives late…"
                again = [tr("{player} arrives late too…", player=player_name(color))]
                table.pick(play.arbiter_menu.decisions, *(again if table.game.outcome else path))
                self.give_time(seconds)
            case acts.Claim(acts.Matter.COLOURS):
                table.pick(play.arbiter_menu.decisions, word)
            case acts.ClaimDraw(chess.Move() as declared):
                table.push(menu.call)
                QTest.mouseClick(menu.call_card.declare, LEFT)
                QTest.keyClicks(menu.call_card.pen, declared.uci())
                QTest.mouseClick(menu.call_card.claim, LEFT)
            case acts.ClaimTouch() | acts.ClaimDraw() | acts.Claim():
                table.push(menu.call)
                QTest.mouseClick(menu.call_card.claims[act], LEFT)
            case acts.OfferDraw():
                table.push(menu.offer)
            case acts.AcceptDraw():
                QTest.mouseClick(play.panels.buttons[menu.accept], LEFT)
            case acts.Resign(color):
                loser = table.game.turn.color if color is None else color
                table.resign(loser)
            case acts.Arbiter() if act in play.arbiter_menu.answers:
                QTest.mouseClick(play.panels.buttons[play.arbiter_menu.answers[act]], LEFT)
            case acts.Arbiter():
                table.pick(play.arbiter_menu.decisions, word)
            case acts.SetTime(color, seconds):
                table.pick(play.arbiter_menu.decisions, player_name(color), "Set the clock…")
                self.give_time(seconds)
            case acts.Warn(color) | acts.Forfeit(color) | acts.AddTime(color):
                table.pick(play.arbiter_menu.decisions, player_name(color), word)
            case acts.Adjust(square):
                table.pick(play.arbiter_menu.slips, "Adjust a piece out of turn", word)
            case acts.Knock(square):
                piece = piece_name(table.game.turn.board.piece_type_at(square))
                label = f"{piece} {chess.square_name(square)}"
                table.pick(play.arbiter_menu.slips, "Knock a piece", label, word)
            case _:
                table.pick(play.arbiter_menu.slips, word)

    def give_time(self, seconds):
        dialog = open_dialog(self.table.window, QInputDialog)
        dialog.setTextValue(f"{seconds:g} s")
        dialog.accept()


def is_overruling(game, act):
    return isinstance(act, acts.Arrive) or act in overrulings(game)


def is_playable(row):
    """No control tells of a neglected scoresheet, or pauses for the player who waits."""
    return not any(re.match("score:behind|pause.*:(white|black)", act) for act in row["hand"])


ROWS = [row for name in ("touch", "games", "hall", "manual") for row in cases(name)]


@pytest.mark.parametrize("row", [row for row in ROWS if is_playable(*row.values)])
def test_case(table, monkeypatch, row):
    hands = Hands(table, monkeypatch)
    hands.set_up(row)
    for text in row["hand"]:
        hands.do(acts.parse_act(text))

    # The record must lead back to the same game.
    for controller in table.controller, archive.read(table.live.record.path):
        game, clock = controller.game, table.controller.clock_now()
        found = {
            "allowed": sorted(move.uci() for move in game.allowed),
            "fen": game.turn.board.fen(),
            "position": " ".join(game.turn.board.fen().split()[:2]),
            "result": game.result,
            "cancelled": game.cancelled,
            "clock": clock and {"white": clock.remaining[1], "black": clock.remaining[0]},
        }
        assert {key: found[key] for key in row["expect"]} == row["expect"]
