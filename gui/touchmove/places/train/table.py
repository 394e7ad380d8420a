"""A table with a column for each habit: of a class, or of a player's days. On screen and paper."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from touchmove.i18n import isolate, tr
from touchmove.lessons.week import days
from touchmove.players.progress import Progress, Tally, today, total
from touchmove.players.store import shown_name
from touchmove.widgets import look
from touchmove.widgets.printing.pages import LETTERS, Block, Box, Document, Line, Row, Stack, Text
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.review import Habit, habit_name

_CENTRE = Qt.AlignmentFlag.AlignCenter
# On paper: the room for the rows, and the heights between which a row is fitted to it.
_ROOM, _LOWEST, _HIGHEST = 2300, 37, 90


class Results(NamedTuple):
    """Each row has its name and, after a tally for each habit, one that `last` heads."""

    last: str
    rows: list[tuple[str, list[Tally]]]

    @property
    def headings(self) -> list[str]:
        return [*map(habit_name, Habit), self.last]


def of_class(children: Iterable[Progress]) -> Results:
    """The last row is that of them all."""
    week = len(days())
    rows = [(shown_name(p), [*map(p.habit, Habit), Tally(len(p.units), week)]) for p in children]
    sums = list(map(total, zip(*(tallies for _, tallies in rows), strict=True)))
    return Results(tr("Days done"), [*rows, (tr("Whole class"), sums)] if rows else [])


def of_days(progress: Progress, most: int) -> Results:
    """The latest first."""
    rows = []
    for day in progress.days[:most]:
        practice = total([progress.practice.get(day, Tally())])
        rows.append((day or tr("Earlier"), [*(progress.habit(h, day) for h in Habit), practice]))
    return Results(tr("Daily practice"), rows)


def legend() -> str:
    return tr("7/9 means 7 right out of 9. A shaded habit needs more practice.")


def _cells(tallies: list[Tally]) -> list[tuple[str, bool]]:
    """Each one's text, and whether it is shaded."""
    return [(_text(each), each.is_weak and i < len(Habit)) for i, each in enumerate(tallies)]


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
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        look.set_role(header, "small")
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(_CENTRE | Qt.AlignmentFlag(Qt.TextFlag.TextWordWrap.value))

    @property
    def whole_height(self) -> int:
        """That at which it does not scroll."""
        inside = self.horizontalHeader().height() + self.verticalHeader().length()
        return inside + 2 * self.frameWidth()

    def show_results(self, results: Results) -> None:
        self.setHorizontalHeaderLabels(["", *results.headings])
        self.horizontalHeader().setFixedHeight(look.px(66))
        self.verticalHeader().setDefaultSectionSize(look.px(28))
        self.setRowCount(len(results.rows))
        shade, bold = QColor(look.colours().notice), self.font()
        bold.setBold(True)
        for line, (name, tallies) in enumerate(results.rows):
            self.setItem(line, 0, QTableWidgetItem(isolate(name)))
            for place, (text, is_shaded) in enumerate(_cells(tallies), 1):
                item = QTableWidgetItem(text)
                item.setTextAlignment(_CENTRE)
                if is_shaded:
                    item.setBackground(shade)
                    item.setFont(bold)
                self.setItem(line, place, item)
        self.setColumnWidth(0, min(look.px(180), self.sizeHintForColumn(0) + look.px(12)))


def document(title: str, results: Results) -> Document:
    """Up to sixty children fit on one page."""
    tall = min(_HIGHEST, max(_LOWEST, _ROOM / max(1, len(results.rows))))
    size = min(LETTERS, 0.7 * tall)

    def line(first: Block, cells: Iterable[Block]) -> Block:
        return Row([(2.6, Box(_padded(first))), *((1, cell) for cell in cells)])

    headings = (Box(_padded(Text([Paragraph(each, 24)], 170))) for each in results.headings)
    head = Stack(
        [
            Line(100, isolate(title), 1.6 * LETTERS, bold=True),
            Line(80, f"{isolate(today())} · {legend()}", 0.8 * LETTERS),
            line(Line(0, ""), headings),
        ]
    )
    body = []
    for name, tallies in results.rows:
        cells = (Box(Line(tall, t, 0.9 * size, weak, _CENTRE), weak) for t, weak in _cells(tallies))
        body.append(line(Line(tall, isolate(name), size), cells))
    return Document(title, [body], head=lambda page, pages: head)


def _padded(block: Block) -> Block:
    return Row([1, (22, block), 1])
