"""Typing moves into the real window."""

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from table import LEFT


def type_moves(table, *texts):
    for text in texts:
        QTest.keyClicks(table.window.focusWidget(), text)
        table.key(Qt.Key.Key_Return)


def type_arabic(table, *texts):
    for text in texts:
        table.shell.play.move_entry.insert(text)
        QTest.keyClick(table.shell.play.move_entry, Qt.Key.Key_Return)


@pytest.mark.parametrize(("first", "sans"), [("ث4", ["e4", "f6"]), ("هـ4", ["e4", "b6"])])
def test_an_arabic_keyboard_is_read_as_the_player_has_used_it(table, first, sans):
    table.key(Qt.Key.Key_M)
    type_arabic(table, first, "ب6")
    assert table.sans == sans


@pytest.mark.parametrize("before", [["ث4", "ث5", "حب3"], ["حب3"], ["ث4", "د5"]])
def test_after_an_error_or_a_change_of_habit_nothing_is_taken_for_granted(table, before):
    table.key(Qt.Key.Key_M)
    type_arabic(table, *before, "ب4")
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()][1:] == ["b4", "f4"]
    QTest.keyClick(menu, Qt.Key.Key_Escape)
    assert len(table.sans) == (2 if before[1:] else 0)


@pytest.mark.parametrize("sans", [["b3", "a6"], ["f3", "h6"]])
def test_an_arabic_first_move_with_two_readings_is_asked_about_once(table, sans):
    table.key(Qt.Key.Key_M)
    type_arabic(table, "ب3")
    assert not table.game.turn.touches
    menu = QApplication.activePopupWidget()
    meant = next(action for action in menu.actions() if action.text() == sans[0])
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(meant).center())
    type_arabic(table, "ا6")
    assert table.sans == sans


def test_a_typed_game_to_mate(table):
    table.key(Qt.Key.Key_M)
    type_moves(table, "j f2", "f3", "e5", "g4", "Qh4")
    assert table.game.result == "0-1"
    assert not table.view.flipped


def test_a_typing_error_is_explained_and_typed_over(table):
    table.key(Qt.Key.Key_M)
    type_moves(table, "<b>x")
    assert "“<b>x” is not a move" in table.live.notice
    type_moves(table, "e4")
    assert (table.sans, table.live.notice) == (["e4"], "")


def test_space_is_the_clock_only_while_nothing_is_typed(table):
    table.set_up(tournament=True, clock="5+3")
    table.key(Qt.Key.Key_M)
    type_moves(table, "touch e2", "e4")
    assert table.game.clock.running == chess.WHITE
    table.press_clock()
    assert (table.game.clock.running, table.game.offences) == (chess.BLACK, (0, 0))


def test_nothing_is_played_in_a_position_that_is_not_on_show(table):
    table.play("e2e4", "e7e5")
    table.key(Qt.Key.Key_Home)
    table.key(Qt.Key.Key_M)
    type_moves(table, "d4")
    assert (table.sans, table.live.viewed) == (["e4", "e5"], None)


def test_escape_goes_back_to_the_board(table):
    table.key(Qt.Key.Key_M)
    table.key(Qt.Key.Key_Escape)
    assert table.view.hasFocus() and not table.shell.play.move_entry.isVisible()
