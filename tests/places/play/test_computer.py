"""Playing against the computer, through the window."""

import os
import random

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from fake_engine import (
    DIE,
    HANG,
    STOCKFISH,
    fake_engine,
    heard,
    needs_shipped,
    needs_stockfish,
    say,
)
from table import Table
from touchmove.laws import Reason
from touchmove.laws.acts import make_act, parse_act
from touchmove.places.play import computer
from touchmove.places.play.new_game import NewGameDialog
from touchmove.places.play.opponent_fields import NOVICE, OpponentDialog
from touchmove.play.stockfish import SHIPPED, is_trusted
from touchmove.record.setup import Opponent
from touchmove.widgets.lists import select

BLACK_NOVICE = Opponent(chess.BLACK)
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 10"
ROOKS = "r7/6pk/8/8/8/8/6PK/R7 w - - 0 40"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(computer, "PACE", 0.01)


def until(table, condition):
    table.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)


def until_ply(table, ply):
    until(table, lambda: len(table.game.plies) == ply)


def reasons(table):
    return [ruling.reason for event in table.controller.events for ruling in event.rulings]


def test_a_game_between_people_has_no_computer(table):
    table.play("e2e4")
    assert table.shell.play.computer is None


@needs_stockfish
def test_stockfish_replies_and_claims_a_breach(table):
    stockfish = Opponent(chess.BLACK, STOCKFISH, 1350)
    table.set_up(tournament=True, clock="5+3", opponent=stockfish, watched=False)
    table.lift_and_replace("g1")
    table.play("e2e4")
    until(table, lambda: Reason.CLAIM_UPHELD in reasons(table))
    assert (table.piece_on("e2"), table.live.notice) == ("P", "The computer calls the arbiter.")
    table.play("g1f3")
    until_ply(table, 2)
    assert not table.live.notice
    assert table.game.clock.running == chess.WHITE


def test_it_castles_with_king_rook_and_clock_and_its_hand_is_seen(table, tmp_path):
    engine = fake_engine(tmp_path, say("bestmove e1g1"))
    table.set_up(CASTLES, tournament=True, clock="5", opponent=Opponent(chess.WHITE, engine))
    hand, seen = table.shell.play.computer.hand, []
    reach = hand.reach

    def watch(*where):
        reach(*where)
        seen.append(hand.isVisible() and chess.square_name(hand.place))

    hand.reach = watch
    until_ply(table, 1)
    assert [make_act(e.act) for e in table.controller.events] == ["e1", "e1-g1", "h1-f1", "clock"]
    assert seen == ["e1", "g1", "f1", False]


@pytest.mark.parametrize("clock", ["5", None])
@pytest.mark.parametrize("square", ["e4", "e5"])
def test_it_waits_for_the_clock_whether_the_move_is_legal_or_not(table, clock, square):
    table.set_up(tournament=True, clock=clock, opponent=BLACK_NOVICE)
    table.drag("e2", square)
    until(table, lambda: "is waiting" in table.live.notice)
    assert not table.game.plies
    table.press_clock()
    assert not table.live.notice


def test_its_mischief_can_be_claimed_and_it_then_keeps_the_rule(table, monkeypatch, request):
    monkeypatch.setattr(computer.manners, "FIRST_BREACH", (0, 0))
    monkeypatch.setattr(computer.manners, "ILLEGAL_RATE", 0)
    fen = chess.STARTING_FEN.replace("0 1", "0 9")
    table.set_up(fen, tournament=True, opponent=Opponent(chess.WHITE, mischief=True), watched=False)
    table.shell.play.computer.chance = random.Random(1)
    announced = request.getfixturevalue("heard")
    until_ply(table, 1)
    assert announced[0].startswith("White touches")
    allowed = table.game.breach.turn.allowed
    table.key(Qt.Key.Key_T)
    assert table.ruling.reason is Reason.CLAIM_UPHELD
    assert "White must" in table.sentence
    until_ply(table, 1)
    assert table.game.moves[0] in allowed
    assert table.sentence.startswith("Make your move.")


@pytest.fixture
def tempted(table, monkeypatch):
    """The player keeps score, and the computer means to break touch-move with its reply."""
    monkeypatch.setattr(computer.manners, "FIRST_BREACH", (0, 0))
    monkeypatch.setattr(computer.manners, "ILLEGAL_RATE", 0)
    opponent = Opponent(chess.BLACK, mischief=True)
    table.set_up(tournament=True, opponent=opponent, watched=False, keep_score=True)
    table.play("e2e4")
    table.key(Qt.Key.Key_E)


def test_its_breach_waits_until_the_player_has_written_his_move(table, tempted, monkeypatch):
    monkeypatch.setattr(computer, "_LONGEST_WAIT", 1000)
    table.qtbot.wait(500)
    assert not table.game.turn.touches and table.sans == ["e4"]
    table.key(Qt.Key.Key_4)
    table.key(Qt.Key.Key_Return)
    until_ply(table, 2)
    assert table.game.breach


def test_it_keeps_the_rules_if_he_never_looks_up(table, tempted):
    until_ply(table, 2)
    assert not table.game.breach


def test_the_piece_that_it_adjusts_is_crooked_until_then(table, monkeypatch):
    monkeypatch.setattr(computer.manners, "ADJUST_RATE", 1)
    table.set_up(tournament=True, opponent=Opponent(chess.WHITE, mischief=True), watched=False)
    seen = []
    table.live.changed.connect(lambda: seen.append(table.view.picture.crooked))
    until_ply(table, 1)
    assert (seen[0], seen[-1]) == ({table.controller.events[0].act.square}, set())


def test_a_name_changes_colour_with_its_player(table):
    table.set_up(opponent=BLACK_NOVICE, tags={"White": "Mai"})
    dialog = OpponentDialog(table.shell)
    table.qtbot.mouseClick(dialog.rival.color.buttons["black"], Qt.MouseButton.LeftButton)
    table.qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    assert [table.controller.setup.name(color) for color in chess.COLORS] == ["", "Mai"]


def test_it_accepts_only_a_claim_that_was_not_checked_and_says_why(table):
    table.set_up("4k3/8/8/8/8/8/8/Q3K3 w - - 0 9", tournament=True, opponent=BLACK_NOVICE)
    table.controller.act(parse_act("claim:draw"))
    table.play("a1a2")
    until_ply(table, 2)
    table.drag("a2", "a1")
    table.controller.act(parse_act("claim:draw"))
    table.press_clock()
    until(table, lambda: table.game.outcome)
    assert "counts as a draw offer" in table.live.notice


def test_it_waits_when_the_arbiter_takes_a_breach_back(table):
    table.set_up(tournament=True, clock="5", opponent=BLACK_NOVICE)
    table.lift_and_replace("g1")
    table.play("e2e4")
    assert table.ruling.reason is Reason.BREACH_SEEN
    table.play("g1f3")
    until_ply(table, 2)
    assert table.sans[0] == "Nf3"
    assert "claim:touch" not in [make_act(event.act) for event in table.controller.events]


def test_it_replies_to_the_first_of_two_moves(table):
    table.set_up(tournament=True, clock="5", opponent=BLACK_NOVICE)
    table.drag("e2", "e4")
    table.play("g1f3")
    until_ply(table, 2)
    assert (table.sans[0], table.piece_on("g1"), table.game.offences) == ("e4", "N", (0, 0))


def test_it_starts_the_players_clock_again_after_a_press_back(table):
    table.set_up(tournament=True, clock="5", watched=False)
    for word in "g1-g3", "clock", "clock":
        table.controller.act(parse_act(word))
    assert table.game.clock.running == chess.WHITE
    table.controller.amend(opponent=Opponent(chess.WHITE))
    until(table, lambda: table.game.clock.running == chess.BLACK)
    assert (len(table.game.plies), table.game.offences) == (1, (0, 0))


def test_an_offer_before_the_move_is_answered_after_it(table):
    table.set_up(tournament=True, opponent=BLACK_NOVICE)
    table.push(table.shell.play.arbiter_menu.offer)
    assert "after your move" in table.live.notice
    table.play("e2e4")
    until_ply(table, 2)
    assert not table.live.notice and table.game.standing_offer is None


def test_it_accepts_a_draw_when_it_is_lost(table):
    table.set_up("4k3/8/8/8/8/8/8/Q3K3 w - - 0 9", tournament=True, opponent=BLACK_NOVICE)
    table.drag("a1", "a2")
    table.shell.play.arbiter_menu.offer.trigger()
    table.press_clock()
    until(table, lambda: table.game.outcome)
    assert table.game.outcome.reason is Reason.DRAW_AGREED


def test_it_waits_during_a_pause_and_goes_on_after_a_restart(table, qtbot):
    table.set_up(tournament=True, clock="5", opponent=BLACK_NOVICE)
    table.play("e2e4")
    with qtbot.waitSignal(table.live.changed, check_params_cb=lambda: table.game.turn.touches):
        pass
    table.key(Qt.Key.Key_P)
    (touched,) = table.game.turn.touches
    with qtbot.assertNotEmitted(table.live.changed, wait=100):
        pass
    table.window.close()
    again = Table(qtbot)
    try:
        assert again.controller.paused
        again.key(Qt.Key.Key_P)
        until_ply(again, 2)
        assert again.game.moves[1].from_square == touched
    finally:
        again.close()


def test_an_answer_for_a_move_taken_back_is_dropped(table, qtbot):
    table.set_up(opponent=BLACK_NOVICE)
    table.play("e2e4")
    table.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    with qtbot.assertNotEmitted(table.live.changed, wait=150):
        pass
    assert table.sans == []
    table.play("d2d4")
    until_ply(table, 2)


def test_it_plays_on_after_a_change_of_language(table):
    table.set_up(opponent=Opponent(chess.WHITE))
    shell = table.shell
    table.window.settings.update(language="vi")
    until(table, lambda: table.shell is not shell)
    until_ply(table, 1)
    assert table.game.turn.color == chess.BLACK


@pytest.mark.parametrize(
    ("on_go", "words"), [(DIE, "stopped running"), (say("bestmove e7e4"), "illegal move")]
)
def test_a_failed_engine_is_named_and_the_game_goes_on_with_another(table, tmp_path, on_go, words):
    engine = fake_engine(tmp_path, on_go)
    table.set_up(tournament=True, clock="5", opponent=Opponent(chess.BLACK, engine))
    table.play("e2e4")
    until(table, lambda: words in table.live.notice)
    assert table.controller.paused
    dialog = OpponentDialog(table.shell)
    select(dialog.rival.engine, NOVICE)
    table.qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    until_ply(table, 2)
    assert (table.sans[0], table.live.notice) == ("e4", "")


@pytest.mark.parametrize("leave", [Table.set_up, lambda table: table.window.close()])
def test_a_hung_engine_is_ended_by_a_new_game_or_by_quitting(table, tmp_path, leave):
    engine = fake_engine(tmp_path, HANG)
    table.set_up(opponent=Opponent(chess.WHITE, engine))
    until(table, lambda: any(line.startswith("go") for line in heard(engine)))
    leave(table)

    def is_gone():
        try:
            os.kill(int(heard(engine)[0]), 0)
        except ProcessLookupError:
            return True

    until(table, is_gone)
    assert table.sans == []


@needs_shipped
def test_a_new_user_plays_the_shipped_engine_with_nothing_to_choose(table):
    table.key(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    table.qtbot.keyClick(table.window.findChild(NewGameDialog), Qt.Key.Key_Return)
    assert table.controller.setup.opponent == Opponent(chess.BLACK, SHIPPED, 800)
    table.play("e2e4")
    until_ply(table, 2)


def test_hurried_it_moves_at_once_and_its_clock_still_loses_the_time(table, monkeypatch):
    monkeypatch.setattr(computer, "PACE", 1)
    monkeypatch.setattr(computer.manners.Person, "seconds_to_ponder", lambda *_: 600)
    table.set_up(CASTLES, tournament=True, clock="60+30", opponent=Opponent(chess.WHITE))
    assert table.shell.play.computer.move_now.isVisible()
    table.push(table.shell.play.computer.move_now)
    until_ply(table, 1)
    assert not table.shell.play.computer.move_now.isVisible()
    assert 3000 < table.game.clock[chess.WHITE].seconds < 3065


def unwatched(table, clock, opponent=BLACK_NOVICE, fen=chess.STARTING_FEN):
    table.set_up(fen, tournament=True, clock=clock, opponent=opponent)
    table.controller.act(parse_act("arbiter:leave"))


def test_with_no_arbiter_it_claims_an_illegal_move(table):
    unwatched(table, "5")
    table.play("g1g3")
    until(table, lambda: Reason.FIRST_OFFENCE in reasons(table))
    assert Reason.CLAIMED_IN_TIME in reasons(table)
    assert table.piece_on("g1") == "N"


def test_with_no_arbiter_it_claims_a_fallen_flag(table):
    unwatched(table, "0.02")
    until(table, lambda: table.game.outcome)
    assert make_act(table.controller.events[-1].act) == "claim:flag"
    assert table.game.result == "0-1"


def test_it_forgets_its_clock_and_presses_it_later(table, monkeypatch):
    monkeypatch.setattr(computer.manners, "FORGET_RATE", 1)
    monkeypatch.setattr(computer.manners, "ADJUST_RATE", 0)
    monkeypatch.setattr(computer.manners.Person, "is_tempted", lambda *_: False)
    unwatched(table, "5", Opponent(chess.WHITE, mischief=True), CASTLES)
    until(table, lambda: Reason.CLOCK_PRESSED_LATE in reasons(table))
    assert Reason.CLOCK_FORGOTTEN in reasons(table)
    assert table.game.clock.running == chess.BLACK


@pytest.mark.parametrize("answer", ["Run it", "Play the built-in computer", "Cancel"])
def test_it_asks_before_it_runs_a_program_that_the_user_never_chose(table, tmp_path, answer):
    engine = fake_engine(tmp_path, say("bestmove e2e4"), chosen=False)
    table.set_up(tournament=True, clock="5", opponent=Opponent(chess.WHITE, engine))
    until(table, QApplication.activeModalWidget)
    box = QApplication.activeModalWidget()
    assert engine in box.text()
    assert heard(engine) == []
    (chosen,) = [each for each in box.buttons() if each.text().replace("&", "") == answer]
    table.qtbot.mouseClick(chosen, Qt.MouseButton.LeftButton)
    if answer == "Cancel":
        until(table, lambda: not QApplication.activeModalWidget())
        assert "Change opponent" in table.live.notice
        until(table, lambda: table.controller.paused)
        assert table.sans == []
    else:
        until_ply(table, 1)
    assert bool(heard(engine)) == is_trusted(engine) == (answer == "Run it")


def scripted(tmp_path, score):
    """It moves its rook along the last rank, and always gives this score."""
    on_go = (
        "n = globals().get('n', 0) + 1; "
        f'print(f\'info depth 1 score cp {score}\\nbestmove {{"abcd"[n - 1]}}8{{"abcd"[n]}}8\', '
        "flush=True)"
    )
    return Opponent(chess.BLACK, fake_engine(tmp_path, on_go), 1500)


def play_three_moves(table):
    for ply, move in enumerate(("a1a2", "a2b2", "b2c2")):
        until_ply(table, 2 * ply)
        table.play(move)


@pytest.mark.parametrize("accepts", [True, False])
def test_it_offers_a_draw_in_a_level_ending(table, tmp_path, accepts):
    table.set_up(ROOKS, tournament=True, opponent=scripted(tmp_path, 0))
    play_three_moves(table)
    until_ply(table, 6)
    assert "offers a draw" in table.sentence
    menu = table.shell.play.arbiter_menu
    table.push(menu.accept if accepts else menu.decline)
    assert table.game.result == ("1/2-1/2" if accepts else "*")
    assert table.game.standing_offer is None


def test_it_resigns_a_hopeless_game(table, tmp_path):
    table.set_up(ROOKS, tournament=True, opponent=scripted(tmp_path, -900))
    play_three_moves(table)
    until(table, lambda: table.game.outcome)
    assert (table.game.result, table.ruling.reason) == ("1-0", Reason.RESIGNED)


def test_its_illegal_move_stands_until_it_is_claimed(table, monkeypatch):
    monkeypatch.setattr(computer.manners, "ILLEGAL_RATE", 1)
    monkeypatch.setattr(computer.manners, "FIRST_BREACH", (0, 0))
    opponent = Opponent(chess.WHITE, mischief=True)
    fen = "4k3/8/8/8/8/8/r7/R3K3 w - - 0 9"
    table.set_up(fen, tournament=True, clock="15+10", opponent=opponent, watched=False)
    until_ply(table, 1)
    assert table.game.plies[0].move is None
    assert "llegal" not in table.sentence
    table.push(table.shell.play.arbiter_menu.call)
    buttons = table.window.findChildren(QAbstractButton)
    (claim,) = [b for b in buttons if b.isVisible() and b.text() == "An illegal move was made"]
    table.qtbot.mouseClick(claim, Qt.MouseButton.LeftButton)
    assert Reason.FIRST_OFFENCE in reasons(table)
    until_ply(table, 1)
    assert table.game.plies[0].move in chess.Board(fen).legal_moves
