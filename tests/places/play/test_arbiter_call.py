"""Calling the arbiter, sitting in his chair, and the rarer acts of a player."""

import threading

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QInputDialog, QLineEdit

from table import LEFT
from touchmove.laws import Reason, Regulations, mating
from touchmove.record import archive


def call(table):
    table.push(table.shell.play.arbiter_menu.call)
    return table.shell.play.arbiter_menu.call_card


def test_the_call_stops_the_clock_and_looks_the_same_whatever_is_true(table):
    seen = []
    for move in "g1f3", "g1g3":
        table.set_up(tournament=True, clock="15", watched=False)
        table.play(move)
        card = call(table)
        assert table.controller.paused and card.play_on.hasFocus()
        seen.append([(each.text(), each.isEnabled()) for each in card.claims.values()])
        table.key(Qt.Key.Key_Escape)
        assert not table.controller.paused and not card.isVisible()
    assert seen[0] == seen[1]


def test_a_touch_sends_the_arbiter_away(table):
    card = call(table)
    table.click("e2")
    assert not card.isVisible() and table.shell.play.panels.ruling.isVisible()


def test_he_stays_when_he_is_called_just_after_a_guided_move(table):
    table.drag("e2", "e4")
    card = call(table)
    table.controller.hand_over()
    assert card.isVisible() and table.game.turn.color == chess.BLACK


def test_a_declared_move_is_written_and_goes_on_the_sheet(table):
    table.set_up(tournament=True, keep_score=True)
    table.play("g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1")
    card = call(table)
    QTest.mouseClick(card.declare, LEFT)
    for text in "", "hello":
        QTest.keyClicks(card.pen, text)
        table.key(Qt.Key.Key_Return)
        assert card.isVisible() and table.game.standing_offer is None
    card.pen.selectAll()
    QTest.keyClicks(card.pen, "Ng8")
    table.key(Qt.Key.Key_Return)
    assert (table.game.outcome.reason, table.controller.sheet) == (Reason.THREEFOLD, {7: "Ng8"})


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (["two-hands"], Reason.TWO_HANDS),
        (["clock:other-hand"], Reason.OTHER_HAND),
        (["pause:no-reason"], Reason.PAUSED_FOR_NOTHING),
        (["Knock a piece", "Knight g1", "knock:g1"], Reason.LEFT_KNOCKED),
        (["Adjust a piece out of turn", "adjust:e7:black"], Reason.ADJUSTED_OUT_OF_TURN),
    ],
)
def test_a_slip_of_the_hand_is_made_by_mouse(table, path, reason):
    table.set_up(tournament=True, clock="90")
    table.drag("e2", "e4")
    play = table.shell.play
    table.pick(play.arbiter_menu.slips, *path)
    QTest.mouseClick(play.panels.players[chess.WHITE].face, LEFT)
    assert reason in [
        ruling.reason for event in table.controller.events for ruling in event.rulings
    ]


def decide(table, *path):
    table.pick(table.shell.play.arbiter_menu.decisions, *path)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (["Black", "arbiter:warn:black"], Reason.WARNED),
        (["claim:colours"], Reason.WRONG_COLOURS),
        (["claim:board"], Reason.BOARD_TURNED),
        (["claim:clock"], Reason.CLOCK_CORRECTED),
        (["claim:clock-fault"], Reason.CLOCK_REPLACED),
    ],
)
def test_a_decision_is_made_by_mouse(table, path, reason):
    table.set_up(tournament=True, clock="90")
    table.play("e2e4")
    decide(table, *path)
    assert table.ruling.reason is reason


def test_the_players_agree_to_undo_an_illegal_move(table):
    table.set_up(tournament=True, clock="15", watched=False)
    table.play("g1g3", "e7e5")
    decide(table, "agree:undo")
    assert (table.piece_on("g1"), table.piece_on("e7"), table.game.offences) == ("N", "p", (0, 0))


@pytest.mark.parametrize(("minutes", "result"), [("15", "*"), ("16", "1-0")])
def test_a_player_arrives_late(table, minutes, result):
    table.set_up(tournament=True, clock="90", regulations=Regulations(default_time=900))
    decide(table, "Black", "Arrives late…")
    dialog = table.window.findChild(QInputDialog)
    field = dialog.findChild(QLineEdit)
    field.selectAll()
    QTest.keyClicks(field, minutes)
    ok = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok)
    QTest.mouseClick(ok, LEFT)
    assert (table.game.result, table.ruling.article) == (result, "6.7.1")


def test_a_time_with_two_readings_sets_no_clock(table):
    table.set_up(tournament=True, clock="90")
    decide(table, "Black", "Set the clock…")
    dialog = table.window.findChild(QInputDialog)
    field = dialog.findChild(QLineEdit)
    for text, seconds in ("1:12", 5400), ("1h12", 4320):
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert table.game.clock[chess.BLACK].seconds == seconds
        if seconds == 5400:
            assert "1:12:00" in dialog.labelText() and "0:01:12" in dialog.labelText()


def test_a_wrong_result_that_both_sign_stands_in_the_record(table):
    table.play("f2f3", "e7e5", "g2g4", "d8h4")
    table.pick(table.shell.play.arbiter_menu.signing, "sign:1-0")
    assert table.game.result == next(archive.summaries()).result == "1-0"


def test_signing_ends_the_game_and_the_arbiter_may_overrule_it(table):
    table.set_up(tournament=True, clock="90")
    table.pick(table.shell.play.arbiter_menu.signing, "sign:1-0")
    assert (table.game.result, table.ruling.article) == ("1-0", "8.7")
    table.pick(table.shell.play.arbiter_menu.decisions, "arbiter:draw")
    assert table.game.result == next(archive.summaries()).result == "1/2-1/2"


def test_both_lose_when_both_are_forfeited(table):
    table.set_up(tournament=True, clock="90")
    decide(table, "White", "arbiter:forfeit:white")
    table.pick(table.shell.play.arbiter_menu.decisions, "arbiter:forfeit:black")
    assert table.game.result == next(archive.summaries()).result == "0-0"


def test_the_window_lives_on_during_a_long_search_and_takes_no_act(table, qtbot, monkeypatch):
    done, real = threading.Event(), mating.can_mate

    def slow(board, color):
        if threading.current_thread() is not threading.main_thread():
            done.wait(20)
        return real(board, color)

    monkeypatch.setattr("touchmove.play.controller.can_mate", slow)
    monkeypatch.setattr("touchmove.widgets.live_game.BLINK_SECONDS", 0)
    table.set_up("8/5k2/8/8/8/r7/8/4K3 b - - 0 60", tournament=True, clock="5")
    table.resign(chess.BLACK)
    table.drag("f7", "e8")
    assert "thinking" in table.sentence and not table.game.turn.touches
    done.set()
    qtbot.waitUntil(lambda: table.game.result == "1/2-1/2", timeout=20_000)
