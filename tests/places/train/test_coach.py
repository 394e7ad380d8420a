"""A coach and his classes."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from table import LEFT, open_dialog
from touchmove.places.train import coach as coach_module
from touchmove.places.train.coach import CoachPage
from touchmove.places.train.names_dialog import NamesDialog
from touchmove.places.train.paper import document
from touchmove.places.train.table import of_class
from touchmove.places.train.worksheet import WorksheetDialog
from touchmove.players.progress import no_progress
from touchmove.players.store import Players, the_players
from touchmove.widgets.dialogs import Standard, TextDialog


class Coach(Pupil):
    def paste(self, text, group):
        self.push(self.page.add)
        dialog = open_dialog(self.window, NamesDialog)
        dialog.group.setEditText(group)
        QApplication.clipboard().setText(text)
        QTest.keyClick(dialog.text, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        return dialog

    def add(self, text, group):
        self.push(self.paste(text, group).buttons.button(Standard.Ok))

    def select(self, line):
        table = self.page.table
        where = table.visualItemRect(table.item(line, 0)).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=where)

    def column(self, index):
        table = self.page.table
        return [table.item(line, index).text() for line in range(table.rowCount())]


@pytest.fixture
def coach(table):
    coach = Coach(table)
    coach.push(table.shell.go("train").coach)
    return coach


def test_a_pasted_class_is_previewed_and_then_listed_by_habit(coach):
    dialog = coach.paste(
        "No.\tFirst name\tSurname\tClub\n1\tZoe\tLe\tHue\n2\tOmar\tAli\tHue\n3\tzoe\tle\t", "5A"
    )
    lines = [dialog.preview.item(i).text().split("\n")[0] for i in range(dialog.preview.count())]
    assert lines == ["✗ zoe le", "✓ Zoe Le", "✓ Omar Ali"]
    assert len(the_players().all) == 1
    QTest.mouseClick(dialog.columns[2], LEFT, pos=dialog.columns[2].rect().topLeft() + QPoint(8, 8))
    assert dialog.buttons.button(Standard.Ok).text() == "Add 2 players"
    coach.push(dialog.buttons.button(Standard.Ok))
    assert coach.column(0) == ["Omar", "Zoe", "Whole class"]
    # The coach's own games must not count for a child.
    assert the_players().current_id == "first"


def test_a_drill_on_the_projector_counts_for_each_child_of_that_class(table, coach):
    coach.add("Ben\nEva", "5A")
    coach.add("Lan\nOmar", "5B")
    table.pick(coach.page.project.menu(), "Write every move")
    assert coach.page.is_projected
    for child in "Lan", "Omar", "Lan":
        assert coach.page.child.text() == child
        coach.answer_rightly()
        coach.push(coach.page.main)
    for _ in range(2):
        coach.key(Qt.Key.Key_Escape)
        if isinstance(coach.page, CoachPage):
            break
    assert coach.column(0) == ["Lan", "Omar", "Whole class"]
    assert coach.column(9) == ["2/2", "1/1", "3/3"]


def test_a_child_is_moved_to_another_class_or_removed(coach, monkeypatch):
    monkeypatch.setattr(coach_module, "may_discard", lambda _, text, verb: "Eva" in text)
    coach.add("Ben, Eva, Lan", "5A")
    assert not coach.page.remove.isVisible()
    coach.select(1)
    coach.push(coach.page.remove)
    coach.select(1)
    coach.push(coach.page.move_them)
    field = open_dialog(coach.window, TextDialog).findChild(QLineEdit)
    QTest.keyClicks(field, "6B")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert {p.name: p.group for p in the_players().all.values()} == {
        "": "",
        "Ben": "5A",
        "Lan": "6B",
    }
    the_players().choose(the_players().named("Ben"))
    menu = coach.shell.place.chooser.menu()
    menu.aboutToShow.emit()
    other, own = menu.actions()[:2]
    assert (other.text(), other.menu().actions()[0].text(), own.text()) == ("6B", "Lan", "Ben")


@needs_pdftotext
def test_the_class_prints_as_one_table(table, coach, tmp_path):
    coach.add("Lan\n<b>Omar", "5A")
    the_players().record_answer("touch", "4.3", "own-piece", False, the_players().named("Lan"))
    coach.page.refresh("5A")
    coach.push(coach.page.print)
    choose_file(table, tmp_path / "class.pdf")
    text = text_of(tmp_path / "class.pdf")
    assert text.startswith("5A") and "<b>Omar" in text and text.count("0/1 ") == 2


@needs_pdftotext
def test_one_child_is_printed_day_by_day(table, coach, tmp_path):
    coach.add("Lan\nOmar", "5A")
    the_players().record_answer("touch", "4.3", "own-piece", True, the_players().named("Lan"))
    coach.select(0)
    coach.push(coach.page.print_days)
    choose_file(table, tmp_path / "lan.pdf")
    text = text_of(tmp_path / "lan.pdf")
    assert text.startswith("Lan") and "1/1" in text


def test_the_name_of_a_class_is_refused_and_not_cut_short(coach):
    dialog = coach.paste("Lan", "5" * 41)
    assert "at most 40" in dialog.fault.text()
    assert not dialog.buttons.button(Standard.Ok).isEnabled()
    dialog.group.setEditText("5" * 40)
    coach.push(dialog.buttons.button(Standard.Ok))
    assert the_players().groups == ["5" * 40]


@pytest.mark.parametrize(("children", "pages"), [(12, 1), (60, 1), (120, 2)])
def test_a_class_fits_one_page(qapp, children, pages):
    results = of_class(no_progress(f"Child {number}") for number in range(children))
    assert document("5A", results).pdf().count(b"/Type /Page\n") == pages


def test_the_page_leads_to_worksheets(coach):
    coach.push(coach.page.worksheet)
    open_dialog(coach.window, WorksheetDialog).reject()


@pytest.mark.parametrize("names", ["Ben", "Ben, Eva"])
def test_a_removal_is_undone_with_all_progress(coach, monkeypatch, home, names):
    monkeypatch.setattr(coach_module, "may_discard", lambda *_: True)
    coach.add(names, "5A")
    players = the_players()
    players.record_answer("touch", "4.3", "own-piece", False, players.named("Ben"))
    before = Players(home).all
    assert not coach.page.undo.isVisible()
    coach.select(0)
    coach.push(coach.page.remove)
    assert not Players(home).named("Ben")
    coach.push(coach.page.undo)
    assert (Players(home).all, players.current_id) == (before, "first")
    assert coach.column(0)[0] == "Ben" and not coach.page.undo.isVisible()
