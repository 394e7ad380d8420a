"""Searchable lists of games, filled a little at a time: the earlier games, and those of a file."""

import re
import time
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QProgressBar, QTableView, QWidget

from touchmove.files.characters import excerpt, folded, known
from touchmove.files.decoding import code_pages
from touchmove.i18n import InputError, is_right_to_left, isolate, tr, trc, trn
from touchmove.players.store import the_players
from touchmove.record.archive import Summary, summaries
from touchmove.record.setup import Setup
from touchmove.widgets import look
from touchmove.widgets.controls import button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, fill, row, row_in
from touchmove.widgets.lists import drop_down
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.clocks import make_time_control
from touchmove.wording.pieces import player_name, result_sign

if TYPE_CHECKING:  # The readers are too heavy for the first visit.
    from touchmove.files.game_file import GameFile

_ROW_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
# With Ctrl, these edit a line on Linux.
_MENU_KEYS = (Qt.Key.Key_D, Qt.Key.Key_U)
# A tag, a numbered move or the ranks of a FEN. "2. Bundesliga" is none of them.
_GAME_OR_POSITION = re.compile(r'\[\w+ "|\d\.+\s*[^\W\d]{1,4}[1-8]\b|(?:/\w{1,8}){7}')
_BATCH = 25
# In a file's list, those of the columns after the game's number.
_TAGS = ("White", "Black", "Result", "Event", "Round", "Date")
# A thread would hold Python's lock against every cell that the view paints.
_SLICE_SECONDS = 0.04
_GAMES_IN_A_STEP = 200
_ACROSS = Qt.Orientation.Horizontal
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Picker(QWidget):
    chosen = Signal(str)

    def __init__(self, caption: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.box = drop_down(options)
        self.box.setMaxVisibleItems(20)
        self.box.setAccessibleName(caption)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        row_in(self, plain_label(caption, role="small"), self.box)
        self.box.activated.connect(lambda: self.chosen.emit(self.box.currentData()))

    def show_value(self, value: str | None) -> None:
        """With None, there is nothing to choose."""
        self.box.setCurrentIndex(self.box.findData(value))
        # A widget that is shown before it has a parent opens as a window.
        if value is None or self.parentWidget():
            self.setVisible(value is not None)


class _SearchField(QLineEdit):
    """It always has the focus, so it leaves the menus their keys, and a copied game to Paste."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.matches(QKeySequence.StandardKey.Paste):
                if _GAME_OR_POSITION.search(QGuiApplication.clipboard().text()):
                    return False
            elif event.key() in _MENU_KEYS:
                return False
        return super().event(event)


class _Rows(QAbstractTableModel):
    """A row for each game in `numbers`. Only those in sight are asked for a `cell`."""

    def __init__(self, headings: list[str], cell: Callable[[int, int], str]) -> None:
        super().__init__()
        self._headings, self._cell = headings, cell
        self.numbers = array("L")

    def clear(self) -> None:
        self.beginResetModel()
        del self.numbers[:]
        self.endResetModel()

    def extend(self, numbers: Sequence[int]) -> None:
        if numbers:
            self.beginInsertRows(_ROOT, len(self.numbers), len(self.numbers) + len(numbers) - 1)
            self.numbers.extend(numbers)
            self.endInsertRows()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._headings[section] if is_text and orientation == _ACROSS else None

    def data(self, index: _Index, role: int = 0) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._cell(self.numbers[index.row()], index.column()) if is_text else None


class GameTable(QWidget):
    """A subclass fills `model` whenever `timer` lets it. More can be added to `status`."""

    # With the number of the game whose row got a click or Enter.
    chosen = Signal(int)

    def __init__(self, name: str, prompt: str, columns: list[tuple[str, int]]) -> None:
        """Each column has a heading and a width in digits, or 0 for a share of what is left."""
        super().__init__()
        self.timer = QTimer(self)
        headings = [heading for heading, _ in columns]
        self.model = _Rows(headings, self.cell)
        self.model.setParent(self)
        self.search = _SearchField(placeholderText=prompt, clearButtonEnabled=True)
        self.search.setAccessibleName(prompt)
        self.table = table = QTableView()
        table.setAccessibleName(name)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(look.px(34))
        self.count = plain_label(quiet=True)
        self.status = row(Grow(self.count))
        column_in(self, self.search, Grow(table), self.status, spacing=look.GAP)
        table.clicked.connect(self._on_row)
        table.setModel(self.model)

        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter)
        for column, (_, digits) in enumerate(columns):
            header.resizeSection(column, max(look.px(9 * digits), header.sectionSizeHint(column)))
            if not digits:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        if is_right_to_left():
            white = headings.index(tr("White"))
            header.swapSections(white, white + 1)  # White stays on the left, as in 1-0.

    def cell(self, number: int, column: int) -> str:
        raise NotImplementedError

    def select_first(self) -> None:
        if not self.table.currentIndex().isValid():
            # Not selectRow, which does nothing in a mirrored table that is not yet laid out.
            self.table.setCurrentIndex(self.model.index(0, 0))

    def hideEvent(self, event: QHideEvent) -> None:
        self.timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field has the focus and no use for these keys, so they go to the list."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._on_row(self.table.currentIndex())
        elif event.key() in _ROW_KEYS and self.focusWidget() is self.search:
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _on_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.model.numbers[index.row()])


class EarlierGames(GameTable):
    """The games that were played here. It is read afresh whenever it comes into view."""

    def __init__(self, live: LiveGame) -> None:
        columns = [(tr("White"), 0), (tr("Black"), 0), (tr("Result"), 15)]
        columns += [(trc("how many", "Moves"), 8), (tr("Game"), 0), (tr("Started"), 17)]
        super().__init__(tr("Earlier games"), tr("Search for a player or a date"), columns)
        self._live = live
        self.paths: list[Path] = []
        self._cells: list[list[str]] = []
        self._unread: Iterator[Summary] = iter(())
        self.timer.timeout.connect(self._read_some)
        self.search.textChanged.connect(self._on_search)

    def cell(self, number: int, column: int) -> str:
        return self._cells[number][column]

    def showEvent(self, event: QShowEvent) -> None:
        self.read()

    def read(self) -> None:
        self.model.clear()
        self.paths, self._cells, self._unread = [], [], summaries()
        self.timer.start()
        self._read_some()

    def _read_some(self) -> None:
        record, first = self._live.record, len(self.paths)
        batch = list(islice(self._unread, _BATCH))
        for summary in batch:
            is_live = bool(record and summary.path == record.path)
            if not _is_blank(summary, is_live=is_live):
                self.paths.append(summary.path)
                self._cells.append(_cells(summary, is_live=is_live))
        if len(batch) < _BATCH:
            self.timer.stop()
        self._list_from(first)

    def _on_search(self) -> None:
        self.model.clear()
        self._list_from(0)

    def _list_from(self, first: int) -> None:
        """Add the rows of those games that hold every word of the search."""
        words = folded(self.search.text()).split()
        texts = enumerate((folded(" ".join(cells)) for cells in self._cells[first:]), first)
        self.model.extend([number for number, text in texts if all(w in text for w in words)])
        self.select_first()
        if not self.paths:
            self.count.setText(tr("No games yet. Each game that you play is kept here."))
        elif not self.model.numbers:
            self.count.setText(tr("No game matches."))
        else:
            self.count.setText(tr("Every game is saved as it is played."))


class GameList(GameTable):
    """The games of a file, which are found and searched while the list is in view."""

    failed = Signal(str)

    def __init__(self, file: "GameFile") -> None:
        prompt = tr("Search for a player, event, date or {castling}", castling="O-O-O")
        columns = [(tr("No."), 8), (tr("White"), 0), (tr("Black"), 0), (tr("Result"), 8)]
        columns += [(tr("Event"), 0), (tr("Round"), 8), (tr("Date"), 12)]
        super().__init__(tr("Games"), prompt, columns)
        self.file = file
        # A save gives the file a new one, and outdates these rows.
        self.guard = file.guard
        # The games found so far stay, and a search looks among those alone.
        self._is_cancelled = False
        self._searched = 0
        self._tags = lru_cache(maxsize=512)(file.tags)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName(tr("Reading the file"))
        self.stop = button("", self._on_stop)
        self.code_page = Picker(tr("If names look wrong, reopen as:"), code_pages())
        fill(self.status, Grow(self.progress), self.stop, self.code_page)
        self.search.textChanged.connect(self._on_search)
        self.timer.timeout.connect(self._work)
        self._refresh()

    def cell(self, number: int, column: int) -> str:
        if column == 0:
            return str(number + 1)
        tag = _TAGS[column - 1]
        try:
            value = known(self._tags(number), tag)[:200]
        except InputError:
            return ""  # Choosing the row says why.
        return isolate(result_sign(value) if tag == "Result" else value)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_cancelled:
            self._set_busy(True)

    def _on_search(self) -> None:
        self.model.clear()
        self._searched = 0
        self._set_busy(True)

    def _on_stop(self) -> None:
        self._is_cancelled = self.timer.isActive()
        self._set_busy(not self._is_cancelled)

    def _set_busy(self, is_busy: bool) -> None:
        if is_busy:
            self.timer.start()
        else:
            self.timer.stop()
        self._refresh()

    def _work(self) -> None:
        file, query = self.file, self.search.text().strip()
        deadline = time.monotonic() + _SLICE_SECONDS
        found: list[int] = []
        try:
            if self._searched == len(file) and not self._is_cancelled:
                file.index(cancelled=lambda: time.monotonic() > deadline)
            while self._searched < len(file):
                step = range(self._searched, min(len(file), self._searched + _GAMES_IN_A_STEP))
                found += file.search(query, step) if query else step
                self._searched = step.stop
                if query and time.monotonic() > deadline:
                    break
        except InputError as error:
            self._on_stop()
            self.failed.emit(str(error))
        self.model.extend(found)
        if self._searched == len(file) and (file.is_indexed or self._is_cancelled):
            self._is_cancelled = not file.is_indexed
            self.timer.stop()
        self._refresh()

    def _refresh(self) -> None:
        file, rows, is_busy = self.file, self.model.rowCount(), self.timer.isActive()
        if self._is_cancelled and not is_busy:
            self.count.setText(trn("{n} game so far", "{n} games so far", rows))
        elif self.search.text().strip() and not rows and not is_busy:
            self.count.setText(tr("No game matches."))
        else:
            self.count.setText(trn("{n} game", "{n} games", rows))
        done = file.span(self._searched - 1)[1] if self._searched else 0
        self.progress.setValue(round(1000 * done / file.size))
        self.stop.setText(tr("Cancel") if is_busy else tr("Read the rest"))
        for widget in (self.progress, self.stop):
            widget.setVisible(is_busy or self._is_cancelled)
        self.code_page.show_value(file.code_page if file.path else None)
        self.select_first()


def _is_blank(summary: Summary, *, is_live: bool) -> bool:
    """Nobody has moved, and there is no position to come back to."""
    if summary.plies or summary.result != "*" or summary.setup is None:
        return False
    return is_live or summary.setup.board == chess.Board()


def _cells(summary: Summary, *, is_live: bool) -> list[str]:
    setup = summary.setup
    if setup is None:
        return ["", "", "", "", tr("Cannot be read"), isolate(summary.path.stem)]
    kind = [tr("Tournament") if setup.tournament else tr("Guided")]
    if setup.control:
        kind.append(isolate(make_time_control(setup.control)))
    if setup.board.chess960:
        kind.append(tr("Chess960"))
    unfinished = tr("On the board") if is_live else tr("Unfinished")
    return [
        _player(setup, chess.WHITE),
        _player(setup, chess.BLACK),
        unfinished if summary.result == "*" else isolate(result_sign(summary.result[:7])),
        str((summary.plies + 1) // 2),
        " · ".join(kind),
        isolate(summary.started[:16].replace("T", " ")),
    ]


def _player(setup: Setup, color: chess.Color) -> str:
    player = the_players().all.get(setup.player(color))
    if name := setup.name(color) or (player and player.name):
        return isolate(excerpt(name))
    if setup.opponent:
        return tr("Computer") if setup.opponent.color == color else tr("You")
    return player_name(color)
