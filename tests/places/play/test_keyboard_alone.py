"""Tab in every place, and one-letter keys while the keyboard is switched to Arabic."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton

from touchmove.app.shell import place_names


def tab_round(table, key=Qt.Key.Key_Tab):
    stops = []
    for _ in range(200):
        table.key(key)
        if (focused := QApplication.focusWidget()) in stops:
            break
        stops.append(focused)
    return stops


def type_arabic(table, text):
    for letter in text:
        widget = QApplication.focusWidget()
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, widget, Qt.Key(ord(letter)), letter, Qt.NoModifier
        )


@pytest.mark.parametrize("name", place_names())
def test_tab_reaches_the_rail_and_every_control_and_each_has_a_name(table, name):
    place = table.shell.go(name)
    table.qtbot.wait(0)
    stops = tab_round(table)
    controls = [
        widget
        for kind in (QPushButton, QLineEdit)
        for widget in place.findChildren(kind)
        if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.TabFocus
    ]
    assert {*controls, *table.shell.rail.buttons.values()} <= set(stops)
    assert set(tab_round(table, Qt.Key.Key_Backtab)) == set(stops)
    for stop in stops:
        assert QAccessible.queryAccessibleInterface(stop).text(QAccessible.Text.Name)


def test_an_arrow_key_makes_the_choice_that_it_shows(table):
    buttons = table.shell.go("settings").buttons
    table.qtbot.wait(0)
    buttons["theme", "wood"].setFocus()
    table.key(Qt.Key.Key_Right)
    assert buttons["theme", "green"].isChecked()
    assert table.window.settings.current.theme == "green"


def test_play_again_is_reached_by_tab(table):
    table.play("f2f3", "e7e5", "g2g4", "d8h4")
    again = table.shell.play.panels.buttons[table.shell.play.game_menu.again]
    assert again in tab_round(table)
    again.setFocus()
    table.key(Qt.Key.Key_Space)
    assert table.sans == []


@pytest.mark.parametrize(("letter", "piece"), [*zip("ضقﻻى", "QRBN", strict=True)])
def test_the_promotion_keys_work_in_arabic(table, letter, piece):
    table.set_up("8/1P4pk/8/8/8/8/8/4K3 w - - 0 1")
    table.drag("b7", "b8")
    type_arabic(table, letter)
    assert table.piece_on("b8") == piece


def test_score_is_kept_in_arabic_and_m_still_opens_the_field(table):
    table.set_up("4k3/p7/8/8/8/8/8/R3K3 w - - 0 1", tournament=True, keep_score=True)
    table.drag("e1", "e2")
    type_arabic(table, "،ث2")
    table.key(Qt.Key.Key_Return)
    assert table.controller.sheet == {0: "،ث2"}
    type_arabic(table, "ة")
    assert table.shell.play.move_entry.hasFocus()


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_a_key_presses_the_focused_button_and_never_the_clock(table, key):
    table.set_up(tournament=True, watched=False, clock="90+30")
    table.play("e2e5")
    table.key(Qt.Key.Key_C)
    table.key(Qt.Key.Key_Tab)
    table.key(Qt.Key.Key_Tab)
    table.key(key)
    assert "7.5.1" in table.articles
    table.shell.rail.buttons["arbiter"].setFocus()
    table.key(key)
    assert table.shell.place_name == "arbiter"
    assert not table.game.outcome
