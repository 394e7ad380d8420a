"""The moves of the game. Choosing one shows the position after it."""

import re

import chess
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QItemDelegate,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from touchmove.i18n import tr
from touchmove.laws import Ply
from touchmove.widgets import look
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings

_SPARE_ROWS = 20
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -2, Qt.Key.Key_Down: 2}


class MoveTable(QTableWidget):
    """Numbered rows, with a cell for each ply. It takes the room that the cards leave."""

    def __init__(self, name: str, least_rows: int) -> None:
        super().__init__(0, 3)
        self._least_rows = least_rows
        # To wrap the viewport that Qt makes, PySide would first load every widget class.
        self.setViewport(QWidget())
        self._first, self._numbered = chess.Board(), 0
        self.setAccessibleName(name)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        look.set_role(self, "moves")
        # The styled one consults the style sheet for each cell, and a new row repaints them all.
        self.setItemDelegate(QItemDelegate(self))
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        columns.hide()
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self._measure()

    def number(self, first: chess.Board, plies: int) -> None:
        """Number just the rows for this many plies from this position."""
        if first.ply() != self._first.ply():
            self._keep_rows(0)
        self._first = first
        rows = self.cell(plies - 1)[0] + 1 if plies else 0
        if rows < self._numbered:
            self._keep_rows(rows)
        numbered, self._numbered = self._numbered, rows
        self._add_blank_rows()
        for row in range(numbered, rows):
            number = QTableWidgetItem(f"{first.fullmove_number + row}.")
            number.setFlags(Qt.ItemFlag.NoItemFlags)
            self.setItem(row, 0, number)

    def cell(self, ply: int) -> tuple[int, int]:
        # If Black moved first, the first cell stays empty.
        row, side = divmod(ply + (not self._first.turn), 2)
        return row, side + 1

    def ply_at(self, row: int, column: int) -> int:
        return 2 * row + column - 1 - (not self._first.turn)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    minimumSizeHint = sizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # No row is shown in part.
        room, row = self.viewport().rect(), self.verticalHeader().defaultSectionSize()
        self.viewport().setMask(room.adjusted(0, 0, 0, -(room.height() % row)))
        self._add_blank_rows()
        self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def _keep_rows(self, rows: int) -> None:
        self._numbered = rows
        self.setRowCount(rows)

    def _add_blank_rows(self) -> None:
        """Many at a time, since to add any repaints the table. They never bring a scroll bar."""
        in_sight = self.viewport().height() // self.verticalHeader().defaultSectionSize()
        if 0 < self._numbered <= in_sight:
            self.setRowCount(in_sight)
        elif self._numbered > self.rowCount():
            self.setRowCount(self._numbered + _SPARE_ROWS)

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(look.px(25))
        self.setMinimumHeight(self._least_rows * look.px(25) + 2)
        self.horizontalHeader().resizeSection(0, look.px(44))


class MoveList(MoveTable):
    def __init__(self, live: LiveGame, settings: Settings) -> None:
        super().__init__(tr("Moves"), least_rows=1)
        self._live, self._settings = live, settings
        self._plies: tuple[Ply, ...] = ()
        self._style: tuple[object, ...] = ()
        self.cellPressed.connect(self._on_cell)
        live.changed.connect(self.refresh)
        settings.changed.connect(self.refresh)
        self.refresh()

    @property
    def ply_on_show(self) -> int:
        return len(self._plies) if self._live.viewed is None else self._live.viewed

    def step(self, plies: int) -> None:
        self._live.view(self.ply_on_show + plies)

    def refresh(self) -> None:
        live, preferences = self._live, self._settings.current
        style = preferences.letters, preferences.scoresheet_notation, self._is_discreet
        if style != self._style:
            self._style, self._plies = style, ()
            self._keep_rows(0)
        if (plies := live.as_played.plies) is not self._plies:
            self._write(plies)
        ply = self.ply_on_show
        cell = self.cell(ply - 1) if ply else (-1, -1)
        if cell != (self.currentRow(), self.currentColumn()):
            self.setCurrentCell(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if plies := _STEPS.get(Qt.Key(event.key())):
            self.step(plies)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._plies:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                words = tr("The moves will be listed here.")
                room = self.viewport().mask().boundingRect()
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, words)

    @property
    def _is_discreet(self) -> bool:
        controller = self._live.controller
        return controller.setup.tournament and not controller.game.outcome

    def _write(self, plies: tuple[Ply, ...]) -> None:
        same = min(len(plies), len(self._plies))
        while same and plies[same - 1].board is not self._plies[same - 1].board:
            same -= 1
        if not same:
            self._keep_rows(0)
        for index in range(len(plies), len(self._plies)):
            self.takeItem(*self.cell(index))
        self._plies = plies
        self.number(self._live.controller.setup.board, len(plies))
        for index in range(same, len(plies)):
            self.setItem(*self.cell(index), QTableWidgetItem(self._san(plies[index])))

    def _san(self, ply: Ply) -> str:
        san = ply.san
        if self._is_discreet:
            # With no sign of check, and an illegal move spelt like any other.
            san = san.rstrip("+#")
            if ply.move is None:
                san = re.sub(r"(?<=[KQRBN])[a-h][1-8]-?|[a-h][1-8]-|[1-8](?=x)", "", san)
        return self._settings.spelled(san)

    def _on_cell(self, row: int, column: int) -> None:
        self._live.view(self.ply_at(row, column) + 1)
        self.refresh()
