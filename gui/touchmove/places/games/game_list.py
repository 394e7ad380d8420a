"""The searchable list of a file's games, which are found and searched a little at a time."""

import time
from array import array
from functools import lru_cache

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar

from touchmove.files.decoding import code_pages
from touchmove.files.game_file import GameFile
from touchmove.files.report import known
from touchmove.i18n import InputError, isolate, tr, trn
from touchmove.places.games.parts import GameTable, Picker
from touchmove.widgets.controls import button
from touchmove.widgets.layout import Grow, fill

COLUMNS = ("", "White", "Black", "Result", "Event", "Round", "Date")
# A thread would hold Python's lock against every cell that the view paints.
_SLICE_SECONDS = 0.04
_GAMES_IN_A_STEP = 200

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDTHS = {"": 8, "Result": 8, "Round": 8, "Date": 12}


class GameModel(QAbstractTableModel):
    # More of the work is done, or it has stopped.
    progressed = Signal()
    failed = Signal(str)

    def __init__(self, file: GameFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.file = file
        # A save gives the file a new one, and outdates these rows.
        self.guard = file.guard
        self.query = ""
        self.is_cancelled = False
        self._numbers = array("L")
        self._searched = 0
        self._tags = lru_cache(maxsize=512)(file.tags)
        self._headings = [tr("No."), tr("White"), tr("Black"), tr("Result")]
        self._headings += [tr("Event"), tr("Round"), tr("Date")]
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    @property
    def fraction(self) -> float:
        """How much of the file has been indexed and searched."""
        return self.file.span(self._searched - 1)[1] / self.file.size if self._searched else 0

    def number_at(self, row: int) -> int:
        return self._numbers[row]

    def search(self, query: str) -> None:
        self.beginResetModel()
        self.query, self._numbers, self._searched = query.strip(), array("L"), 0
        self.endResetModel()
        self._timer.start()
        self.progressed.emit()

    def cancel(self) -> None:
        """Stop. The games found so far stay, and a search looks among those alone."""
        self.is_cancelled = self.is_cancelled or self.is_busy
        self._timer.stop()
        self.progressed.emit()

    def pause(self) -> None:
        self._timer.stop()

    def resume(self) -> None:
        self.is_cancelled = False
        self._timer.start()
        self.progressed.emit()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._numbers)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = (
            role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        )
        return self._headings[section] if is_heading else None

    def data(self, index: _Index, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        number = self._numbers[index.row()]
        if index.column() == 0:
            return str(number + 1)
        try:
            value = known(self._tags(number), tag := COLUMNS[index.column()])
        except InputError:
            return None  # Choosing the row says why.
        return isolate(value[:200].replace("1/2", "½") if tag == "Result" else value[:200])

    def _work(self) -> None:
        file, deadline = self.file, time.monotonic() + _SLICE_SECONDS
        found: list[int] = []
        try:
            if self._searched == len(file) and not self.is_cancelled:
                file.index(cancelled=lambda: time.monotonic() > deadline)
            while self._searched < len(file):
                step = range(self._searched, min(len(file), self._searched + _GAMES_IN_A_STEP))
                found += file.search(self.query, step) if self.query else step
                self._searched = step.stop
                if self.query and time.monotonic() > deadline:
                    break
        except InputError as error:
            self.cancel()
            self.failed.emit(str(error))
        if found:
            self.beginInsertRows(_ROOT, len(self._numbers), len(self._numbers) + len(found) - 1)
            self._numbers.extend(found)
            self.endInsertRows()
        if self._searched == len(file) and (file.is_indexed or self.is_cancelled):
            self.is_cancelled = not file.is_indexed
            self._timer.stop()
        self.progressed.emit()


class GameList(GameTable):
    # With the game's number in the file.
    chosen = Signal(int)

    def __init__(self, file: GameFile) -> None:
        prompt = tr("Search for a player, event, date or {castling}", castling="O-O-O")
        super().__init__(tr("Games"), prompt)
        self.model = GameModel(file, self)
        widths = {COLUMNS.index(tag): digits for tag, digits in _WIDTHS.items()}
        self.set_model(self.model, widths, COLUMNS.index("White"))
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName(tr("Reading the file"))
        self.stop = button("", self._on_stop)
        self.code_page = Picker(tr("If names look wrong, reopen as:"), code_pages())
        fill(self.status, Grow(self.progress), self.stop, self.code_page)
        self.search.textChanged.connect(self.model.search)
        self.model.progressed.connect(self._on_progress)
        self._on_progress()

    def choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.model.number_at(index.row()))

    def showEvent(self, event: QShowEvent) -> None:
        if not self.model.is_cancelled:
            self.model.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.model.pause()

    def _on_stop(self) -> None:
        if self.model.is_busy:
            self.model.cancel()
        else:
            self.model.resume()

    def _on_progress(self) -> None:
        model = self.model
        rows = model.rowCount()
        if model.is_cancelled and not model.is_busy:
            text = trn("{n} game so far", "{n} games so far", rows)
        elif model.query and not rows and not model.is_busy:
            text = tr("No game matches.")
        else:
            text = trn("{n} game", "{n} games", rows)
        self.count.setText(text)
        self.progress.setValue(round(model.fraction * 1000))
        self.stop.setText(tr("Cancel") if model.is_busy else tr("Read the rest"))
        for widget in (self.progress, self.stop):
            widget.setVisible(model.is_busy or model.is_cancelled)
        self.code_page.show_value(model.file.code_page if model.file.path else None)
        self.select_first()
