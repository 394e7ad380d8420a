"""The moves of the game. Choosing one shows the position after it."""

from itertools import zip_longest

import chess
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from touchmove.i18n import tr
from touchmove.laws import Ply
from touchmove.widgets import look
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import column_in
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.pieces import as_written

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -2, Qt.Key.Key_Down: 2}


class MoveTable(QTableWidget):
    """Numbered rows, with a cell for each ply. It takes the room that the cards leave."""

    def __init__(self, name: str, least_rows: int) -> None:
        super().__init__(0, 3)
        self._least_rows = least_rows
        # The text of each cell, row by row. If Black moved first, one cell is skipped.
        self._texts: list[str] = []
        self._skipped = 0
        # To wrap the viewport that Qt makes, PySide would first load every widget class.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        look.set_role(self, "moves")
        # The styled one consults the style sheet for each cell.
        self.setItemDelegate(QItemDelegate(self))
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().hide()
        for column in 1, 2:
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self._measure()

    def write(self, first: chess.Board, moves: list[str], same: int = 0) -> None:
        """Show these moves from this position. The first `same` are on show already."""
        self._skipped = int(not first.turn)
        cells, row = [""] * self._skipped + moves if moves else [], same // 2
        before, self._texts = self._texts[3 * row :], self._texts[: 3 * row]
        for index, move in enumerate(cells[2 * row :], 2 * row):
            self._texts += [move] if index % 2 else [f"{first.fullmove_number + index // 2}.", move]
        self._count_rows()
        changes = zip_longest(before, self._texts[3 * row :], fillvalue="")
        for index, (old, new) in enumerate(changes, 3 * row):
            if old and not new:
                self.takeItem(*divmod(index, 3))
            elif old != new:
                self.setItem(*divmod(index, 3), item := QTableWidgetItem(new))
                if index % 3 == 0:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)

    def cell(self, ply: int) -> tuple[int, int]:
        row, side = divmod(ply + self._skipped, 2)
        return row, side + 1

    def ply_at(self, row: int, column: int) -> int:
        return 2 * row + column - 1 - self._skipped

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    minimumSizeHint = sizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # No row is shown in part.
        room = self.viewport().rect()
        self.viewport().setMask(room.adjusted(0, 0, 0, -(room.height() % look.px(25))))
        self._count_rows()
        self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def _count_rows(self) -> None:
        """Blank rows fill the room that is in sight, since to add a row repaints the table."""
        self.setRowCount(max(self.viewport().height() // look.px(25), (len(self._texts) + 2) // 3))

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(look.px(25))
        self.setMinimumHeight(self._least_rows * look.px(25) + 2)
        self.setColumnWidth(0, look.px(44))


class MoveList(MoveTable):
    def __init__(self, live: LiveGame) -> None:
        super().__init__(tr("Moves"), least_rows=1)
        self._live = live
        # What was last written, and how, so that only a new move has to be spelt.
        self._plies: tuple[Ply, ...] = ()
        self._moves: list[str] = []
        self._style: object = None
        self.hint = plain_label(tr("The moves will be listed here."), wrap=False, quiet=True)
        column_in(self.viewport(), self.hint, None, margin=4)
        self.cellPressed.connect(self._on_cell)
        live.changed.connect(self.refresh)
        live.settings.changed.connect(self.refresh)
        self.refresh()

    def step(self, plies: int) -> None:
        self._live.view(len(self._live.on_show.plies) + plies)

    def refresh(self) -> None:
        live, controller, plies = self._live, self._live.controller, self._live.as_played.plies
        is_discreet = controller.setup.tournament and not controller.game.outcome
        style = live.settings.current, is_discreet
        if plies is not self._plies or style != self._style:
            same = min(len(plies), len(self._plies)) if style == self._style else 0
            while same and plies[same - 1].board is not self._plies[same - 1].board:
                same -= 1
            sans = (as_written(ply) if is_discreet else ply.san for ply in plies[same:])
            self._moves[same:] = map(live.settings.spelled, sans)
            self.hint.setVisible(not plies)
            self._plies, self._style = plies, style
            self.write(controller.setup.board, self._moves, same)
        shown = len(plies) if live.viewed is None else live.viewed
        cell = self.cell(shown - 1) if shown else (-1, -1)
        if cell != (self.currentRow(), self.currentColumn()):
            self.setCurrentCell(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if plies := _STEPS.get(Qt.Key(event.key())):
            self.step(plies)
        else:
            event.ignore()

    def _on_cell(self, row: int, column: int) -> None:
        self._live.view(self.ply_at(row, column) + 1)
        self.refresh()
