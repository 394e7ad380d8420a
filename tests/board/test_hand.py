"""Each gesture of the mouse, and what it means."""

import chess
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchmove.laws import Reason
from touchmove.play.picture import BESIDE, Sign

OPEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "7k/4P3/8/8/8/8/P7/K7 w - - 0 1"
RIGHT = Qt.MouseButton.RightButton


def test_touching_the_rook_first_forfeits_castling_with_it(table):
    table.set_up(OPEN)
    table.lift_and_replace("h1")
    assert "Move the rook on h1" in table.sentence
    assert table.marked(Sign.TOUCHED) == {"h1"}
    table.drag("e1", "g1")
    assert table.piece_on("e1") == "K"
    assert table.ruling.article == "4.4.2"
    table.play("h1h2")
    assert table.game.turn.board.castling_xfen() == "Qkq"


def test_castling_is_the_king_and_then_the_rook(table):
    table.set_up(OPEN)
    table.press("e1")
    assert table.marked(Sign.GHOST) == {"c1", "g1"}
    assert table.marked(Sign.TARGET) == {"d1", "d2", "e2", "f2", "f1"}
    table.release("g1")
    assert table.piece_on("h1") == "R"
    table.drag("a1", "a2")
    assert table.piece_on("a1") == "R"
    table.drag("h1", "f1")
    assert table.sans == ["O-O"]
    assert not table.marked(Sign.GHOST)


def test_hovering_previews_and_binds_nothing(table):
    # Qt sends nothing if an earlier test has left the pointer on g1.
    table.move("e4")
    table.move("g1")
    assert table.marked(Sign.TARGET) == {"f3", "h3"}
    assert not table.controller.events


def test_click_click_moves(table):
    table.click("e2")
    assert table.marked(Sign.TARGET) == {"e3", "e4"}
    table.click("e4")
    assert table.sans == ["e4"]


def test_a_fast_second_click_is_a_press(table):
    table.click("e2")
    QTest.mouseDClick(table.view.viewport(), Qt.MouseButton.LeftButton, pos=table.point("e3"))
    table.release("e3")
    assert table.sans == ["e3"]


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize(("let_go", "sans"), [("e4", ["e4"]), ("e3", ["e3"]), (None, [])])
def test_the_second_click_is_final_where_the_button_is_let_go(table, tournament, let_go, sans):
    table.set_up(tournament=tournament)
    table.click("e2")
    table.press("e4")
    assert not table.game.turn.displaced
    table.move(let_go)
    table.release(let_go)
    assert table.sans == sans
    assert chess.E2 in table.game.turn.touches


def test_a_second_click_on_an_own_piece_does_not_touch_it(table):
    table.click("g1")
    table.click("e2")
    assert table.game.turn.touches == (chess.G1,)
    assert table.ruling.reason is Reason.OWN_PIECE


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize(
    ("fen", "clicked", "start", "end", "letter"),
    [
        (chess.STARTING_FEN, "g1", "f2", "f3", "P"),
        (chess.STARTING_FEN, "g1", "d2", "d4", "P"),
        (OPEN, "h1", "e1", "g1", "K"),
        (OPEN, "e1", "a1", "a4", "R"),
    ],
)
def test_a_drag_after_a_click_moves_the_piece_that_is_dragged(
    table, tournament, fen, clicked, start, end, letter
):
    table.set_up(fen, tournament=tournament)
    table.click(clicked)
    table.drag(start, end)
    assert table.game.turn.touches == tuple(map(chess.parse_square, (clicked, start)))
    assert table.piece_on(clicked)
    assert table.piece_on(end if tournament else start) == letter


def test_a_click_on_a_piece_that_cannot_move_does_not_spoil_the_next_drag(table):
    table.click("a1")
    table.drag("e2", "e4")
    assert table.sans == ["e4"]


def test_the_king_dropped_on_its_rook_is_shown_the_two_steps(table):
    table.set_up(OPEN)
    table.drag("e1", "h1")
    assert table.ruling.reason is Reason.TWO_STEPS
    assert table.game.turn.touches == (chess.E1,)


@pytest.mark.parametrize("ending", ["escape", "off the board", "focus lost", "right button"])
def test_an_interrupted_drag_goes_back_and_the_touch_stays(table, ending):
    table.window.settings.update(animation=False)
    table.press("g1")
    table.move("f3")
    if ending == "escape":
        table.key(Qt.Key.Key_Escape)
    elif ending == "focus lost":
        QApplication.sendEvent(table.window, QEvent(QEvent.Type.WindowDeactivate))
    elif ending == "right button":
        table.press("f3", RIGHT)
        table.release("f3", RIGHT)
    table.release(None if ending == "off the board" else "f3")
    assert table.view.board.pieces[chess.G1].pos() == table.view.board.grid.rect(chess.G1).topLeft()
    assert {move.uci() for move in table.game.allowed} == {"g1f3", "g1h3"}


def test_the_click_that_focuses_the_window_touches_nothing(table, monkeypatch):
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    QApplication.sendEvent(table.window, QEvent(QEvent.Type.WindowDeactivate))
    table.click("e2")
    assert not table.controller.events
    table.click("e2")
    assert table.game.turn.touches == (chess.E2,)


@pytest.mark.parametrize("said_with", ["key", "button", "shift"])
def test_jadoube_is_free_for_one_press(table, said_with):
    if said_with == "key":
        table.key(Qt.Key.Key_J)
    elif said_with == "button":
        button = table.shell.play.panels.buttons[table.shell.play.arbiter_menu.adjust]
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    modifiers = Qt.KeyboardModifier
    table.click("g1", modifiers.ShiftModifier if said_with == "shift" else modifiers.NoModifier)
    assert (table.ruling.article, len(table.game.allowed)) == ("4.2.1", 20)
    table.click("b1")
    assert len(table.game.allowed) == 2


def test_an_accident_is_withdrawn(table):
    table.click("g1")
    table.key(Qt.Key.Key_A)
    assert table.ruling.reason is Reason.ACCIDENT
    table.drag("e2", "e4")
    assert table.sans == ["e4"]


@pytest.mark.parametrize("tournament", [False, True])
def test_the_pawn_taken_en_passant_is_lifted_off(table, tournament):
    table.set_up(EN_PASSANT, tournament=tournament)
    table.drag("e5", "d6")
    assert table.marked(Sign.LIFT_OFF) == (set() if tournament else {"d5"})
    table.click("d5")
    assert table.sans == ["exd6"]


@pytest.mark.parametrize(
    ("fen", "start", "end", "san"),
    [
        (OPEN, "e1", "c1", "O-O-O"),
        (EN_PASSANT, "e5", "d6", "exd6"),
        ("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "f1", "g1", "O-O"),
    ],
)
def test_the_board_can_finish_moves_by_itself(table, fen, start, end, san):
    table.window.settings.update(finish_moves=True)
    table.set_up(fen, chess960=" G " in fen)
    table.drag(start, end)
    assert table.sans == [san]


def test_promotion_is_never_an_automatic_queen(table):
    table.set_up(PROMOTION)
    table.click("e7")
    table.click("e8")
    table.press_clock()
    assert (table.piece_on("e8"), table.sans) == ("P", [])
    table.choose("n")
    assert table.sans == ["e8=N"]


def test_a_chess960_king_waits_beside_the_board(table):
    table.set_up("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", chess960=True)
    table.drag("f1", "g1")
    assert table.view.picture.pieces[BESIDE].symbol() == "K"
    assert table.view.viewport().rect().contains(table.view.board.grid.rect(BESIDE).toRect())
    table.drag("g1", "f1")
    table.drag("beside", "g1")
    assert table.sans == ["O-O"]


def test_a_guided_turn_waits_for_the_late_touch_of_the_king(table):
    table.set_up(OPEN)
    table.drag("h1", "f1")
    table.drag("e1", "g1")
    assert "castling begins with the king" in table.sentence
    table.click("a8")
    assert table.game.turn.touches == (chess.A8,)


def test_a_guided_turn_passes_when_left_alone(table, qtbot):
    table.drag("e2", "e4")
    assert table.game.turn.color == chess.WHITE
    qtbot.waitUntil(lambda: table.game.turn.color == chess.BLACK, timeout=20_000)


def test_the_right_button_draws_and_never_touches(table):
    table.drag("e2", "e4", RIGHT)
    table.drag("d2", "d2", RIGHT)
    assert table.marked(Sign.DRAWN) == {"e2", "d2"}
    assert not table.controller.events
    table.click("a5")
    assert not table.marked(Sign.DRAWN)


def test_tournament_play_shows_nothing_and_lets_a_mistake_stand(table):
    table.set_up(tournament=True)
    table.drag("a2", "a4", RIGHT)
    table.drag("g1", "g3")
    assert table.piece_on("g3") == "N"
    assert not table.view.board.marks
    assert not table.articles
    table.drag("g3", "f3")
    table.press_clock()
    assert (table.sans, table.game.offences) == (["Nf3"], (0, 0))


def test_a_flipped_board_plays_the_same(table):
    corner = table.point("a1")
    table.key(Qt.Key.Key_F)
    assert table.point("h8") == corner
    table.drag("e2", "e4")
    assert table.sans == ["e4"]
