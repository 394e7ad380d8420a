"""A game by the arrow keys and Enter, under the same touch rules as the mouse."""

import chess
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from table import square_of
from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.play.controller import Controller
from touchmove.play.picture import Sign
from touchmove.record.setup import Setup
from touchmove.widgets.slides.page import Page

Key = Qt.Key
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def walk(table, name):
    goal = table.point(name)
    for _ in range(20):
        cursor = table.shell.play.page.hand.keys.square
        if cursor == square_of(name):
            return
        here = table.point("e2" if cursor is None else cursor)
        if cursor is not None and name != "beside" and here.x() != goal.x():
            table.key(Key.Key_Right if goal.x() > here.x() else Key.Key_Left)
        elif cursor is None or here.y() != goal.y():
            table.key(Key.Key_Down if goal.y() > here.y() else Key.Key_Up)
        else:
            table.key(Key.Key_Right)
    pytest.fail(f"the cursor never reached {name}")


def enter(table, squares):
    for name in squares.split():
        walk(table, name)
        table.key(Key.Key_Return)


def test_a_whole_game_with_en_passant_promotion_castling_and_mate(table):
    enter(table, "e2 e4 f7 f6 e4 e5 d7 d5 e5 d6 d5 g7 g5 d6 c7 h7 h6 c7 b8")
    table.key(Key.Key_N)
    enter(table, "a7 a6 g1 f3 a6 a5 f1 d3 a5 a4 e1 g1 h1 f1 a4 a3 d3 g6")
    game = "e4 f6 e5 d5 exd6 g5 dxc7 h6 cxb8=N a6 Nf3 a5 Bd3 a4 O-O a3 Bg6#"
    assert (" ".join(table.sans), table.game.result) == (game, "1-0")


def test_the_cursor_previews_and_touches_nothing(table):
    table.key(Key.Key_Return)
    walk(table, "g1")
    assert (table.marked(Sign.CURSOR), table.marked(Sign.TARGET)) == ({"g1"}, {"f3", "h3"})
    table.key(Key.Key_Down)
    assert (table.marked(Sign.CURSOR), table.controller.events) == ({"g1"}, [])
    table.click("d4")
    assert not table.marked(Sign.CURSOR)


def test_a_rook_put_back_with_escape_still_forfeits_castling(table):
    table.set_up(CASTLES)
    enter(table, "h1")
    table.key(Key.Key_Escape)
    enter(table, "e1 g1")
    assert table.piece_on("e1") == "K"
    assert "4.4.2" in table.articles


def test_jadoube_by_j_and_by_shift(table):
    table.set_up(CASTLES)
    table.key(Key.Key_J)
    enter(table, "h1")
    table.key(Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    enter(table, "e1 g1 h1 f1")
    assert table.sans == ["O-O"]


def test_space_is_still_the_clock(table):
    table.set_up(tournament=True, clock="5+3")
    enter(table, "e2 e4")
    table.press_clock()
    assert table.game.clock.running == chess.BLACK


def test_a_held_enter_key_does_not_choose_a_queen(table):
    table.set_up("8/P6k/8/8/8/8/8/K7 w - - 0 1")
    enter(table, "a7 a8")
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, Qt.KeyboardModifier.NoModifier, "", True)
    QApplication.sendEvent(table.window.focusWidget(), held)
    enter(table, "a7")
    assert table.sans == ["a8=R"]


def test_the_chess960_king_is_fetched_from_beside_the_board(table):
    table.set_up("k7/8/8/8/8/8/8/5KR1 w K - 0 1", chess960=True)
    enter(table, "f1 g1 g1 f1 beside g1")
    assert table.sans == ["O-O"]


def test_the_arrows_follow_the_screen_on_a_flipped_board(table):
    table.key(Key.Key_F)
    for key in Key.Key_Up, Key.Key_Up, Key.Key_Right:
        table.key(key)
    assert table.marked(Sign.CURSOR) == {"d6"}


@pytest.mark.parametrize("key", [Key.Key_Tab, Key.Key_Backtab])
def test_the_board_is_one_stop_for_tab(table, key):
    walk(table, "e4")
    table.key(key)
    focused = table.window.focusWidget()
    assert focused is not table.view and not table.view.isAncestorOf(focused)


def test_a_page_that_uses_an_arrow_key_keeps_it(table, qtbot):
    page, turned = Page(table.shell), []
    qtbot.addWidget(page)
    page.keys["Right"] = lambda: turned.append("next")
    hand = Hand(BoardView(page), Controller(Setup()))
    page.show()
    qtbot.keyClick(hand.view, Key.Key_Right)
    assert (turned, hand.keys.square) == (["next"], None)
    qtbot.keyClick(hand.view, Key.Key_Up)
    assert hand.keys.square == chess.E2
