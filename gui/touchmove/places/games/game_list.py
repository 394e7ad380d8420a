"""The searchable list of a file's games, which are found and searched a little at a time."""

import time
from functools import lru_cache

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar

from touchmove.files.decoding import code_pages
from touchmove.files.game_file import GameFile
from touchmove.files.report import known
from touchmove.i18n import InputError, isolate, tr, trn
from touchmove.places.games.lists import GameTable, Picker
from touchmove.widgets.controls import button
from touchmove.widgets.layout import Grow, fill

# Those of the columns after the game's number.
_TAGS = ("White", "Black", "Result", "Event", "Round", "Date")
# A thread would hold Python's lock against every cell that the view paints.
_SLICE_SECONDS = 0.04
_GAMES_IN_A_STEP = 200


class GameList(GameTable):
    failed = Signal(str)

    def __init__(self, file: GameFile) -> None:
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
        return isolate(value.replace("1/2", "½") if tag == "Result" else value)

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
