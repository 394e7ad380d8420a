"""The games of a file as rows, found and searched a little at a time between events."""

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

from touchmove.files.game_file import GameFile
from touchmove.files.report import known
from touchmove.i18n import InputError, isolate, tr

COLUMNS = ("", "White", "Black", "Result", "Event", "Round", "Date")
# A thread would hold Python's lock against every cell that the view paints.
_SLICE_SECONDS = 0.04
_GAMES_IN_A_STEP = 200

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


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
