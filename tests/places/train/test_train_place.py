"""Several players, and what a coach prints."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from touchmove.players.store import the_players
from touchmove.widgets import player_chooser
from touchmove.widgets.dialogs import TextDialog
from touchmove.wording.review import Habit


@pytest.fixture
def place(table):
    return table.shell.go("train")


def pick(place, text):
    menu = place.chooser.menu()
    menu.popup(place.chooser.mapToGlobal(place.chooser.rect().bottomLeft()))
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def type_name(place, name):
    dialog = next(d for d in place.findChildren(TextDialog) if d.isVisible())
    field = dialog.findChild(QLineEdit)
    field.selectAll()
    QTest.keyClicks(field, name)
    QTest.keyClick(field, Qt.Key.Key_Return)
    return dialog


def test_each_player_sees_their_own_progress(place):
    the_players().record_game(the_players().current_id, "a-game", {Habit.CLOCK: (12, 22)})
    pick(place, "Change the name…")
    type_name(place, "Lan")
    pick(place, "New player…")
    assert "already" in type_name(place, "lan").labelText()
    type_name(place, "Tom & <b>")
    assert place.chooser.accessibleName() == "Player: Tom & <b>"
    assert place.habits.tallies[Habit.CLOCK].text() == "Not yet"
    pick(place, "Lan")
    assert place.habits.tallies[Habit.CLOCK].text() == "12 of 22"
    assert "1 game" in place.days.lines.text()


@needs_pdftotext
def test_a_coach_prints_a_page_for_each_child(table, place, tmp_path):
    for name, right in ("Lan", 3), ("Omar", 9):
        the_players().add(name)
        the_players().record_game(the_players().current_id, "a-game", {Habit.CLOCK: (right, 9)})
    Pupil(table).push(place.print_pages)
    choose_file(table, tmp_path / "class.pdf")
    lan, omar = text_of(tmp_path / "class.pdf").split("Omar")
    assert lan.startswith("Lan") and "3 of 9" in lan and "9 of 9" in omar


@needs_pdftotext
def test_a_worksheet_comes_with_its_key(table, place, tmp_path):
    Pupil(table).push(place.print_worksheet)
    choose_file(table, tmp_path / "easy.pdf")
    sheet, key = text_of(tmp_path / "easy.pdf"), text_of(tmp_path / "easy-key.pdf")
    assert (sheet.count("castle this way?"), sheet.count("Circle the piece")) == (4, 2)
    assert (key.count("Yes"), key.count("No:"), key.count("Move the")) == (2, 2, 2)


@pytest.mark.parametrize("is_sure", [False, True])
def test_a_player_is_removed_only_after_a_question(place, monkeypatch, is_sure):
    monkeypatch.setattr(
        player_chooser, "may_discard", lambda _, text, verb: "Lan" in text and is_sure
    )
    the_players().add("Lan")
    place.refresh()
    pick(place, "Remove this player…")
    assert place.chooser.accessibleName() == ("Player: You" if is_sure else "Player: Lan")
