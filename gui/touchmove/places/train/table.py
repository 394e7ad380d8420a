"""A table with a column for each habit: of a class, or of a player's days."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from touchmove.i18n import isolate, tr
from touchmove.lessons.week import days
from touchmove.players.progress import Progress, Tally, total
from touchmove.players.store import shown_name
from touchmove.widgets import look
from touchmove.wording.review import Habit, habit_name

_CENTRE = Qt.AlignmentFlag.AlignCenter


class Results(NamedTuple):
    """Each row has its name and, after a cell for each habit, one for the last heading."""

    headings: list[str]
    # A cell is its text, and whether it is shaded.
    rows: list[tuple[str, list[tuple[str, bool]]]]


def of_class(children: Iterable[Progress]) -> Results:
    """The last row is that of them all."""
    week, rows = len(days()), []
    for child in children:
        done = Tally(len(child.units), week)
        rows.append((shown_name(child), [*child.by_habit(Habit).values(), done]))
    sums = list(map(total, zip(*(tallies for _, tallies in rows), strict=True)))
    return _results(tr("Days done"), [*rows, (tr("Whole class"), sums)] if rows else [])


def of_days(progress: Progress, most: int) -> Results:
    """The latest first."""
    rows = []
    for day in progress.days[:most]:
        practice = total([progress.practice.get(day, Tally())])
        rows.append((day or tr("Earlier"), [*progress.by_habit(Habit, day).values(), practice]))
    return _results(tr("Daily practice"), rows)


def legend() -> str:
    return tr("7/9 means 7 right out of 9. A shaded habit needs more practice.")


def _results(last: str, rows: list[tuple[str, list[Tally]]]) -> Results:
    results = Results([*map(habit_name, Habit), last], [])
    for name, tallies in rows:
        cells = [(_text(each), each.is_weak and i < len(Habit)) for i, each in enumerate(tallies)]
        results.rows.append((isolate(name), cells))
    return results


def _text(tally: Tally) -> str:
    """Large numbers would not fit a column."""
    if tally.asked >= 100:
        return isolate(f"{100 * tally.right // tally.asked}%")
    return isolate(f"{tally.right}/{tally.asked}") if tally.asked else ""


class ResultsTable(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__(0, len(Habit) + 2)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        look.set_role(header, "small")
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(_CENTRE | Qt.AlignmentFlag(Qt.TextFlag.TextWordWrap.value))

    def show_results(self, results: Results) -> None:
        self.setHorizontalHeaderLabels(["", *results.headings])
        self.horizontalHeader().setFixedHeight(look.px(66))
        self.verticalHeader().setDefaultSectionSize(look.px(28))
        self.setRowCount(len(results.rows))
        shade, bold = QColor(look.colours().notice), self.font()
        bold.setBold(True)
        for line, (name, cells) in enumerate(results.rows):
            self.setItem(line, 0, QTableWidgetItem(name))
            for place, (text, is_shaded) in enumerate(cells, 1):
                item = QTableWidgetItem(text)
                item.setTextAlignment(_CENTRE)
                if is_shaded:
                    item.setBackground(shade)
                    item.setFont(bold)
                self.setItem(line, place, item)
        self.setColumnWidth(0, min(look.px(180), self.sizeHintForColumn(0) + look.px(12)))
