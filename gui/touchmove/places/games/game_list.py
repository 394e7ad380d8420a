"""The searchable list of a file's games, with the progress of finding them."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar

from touchmove.files.decoding import code_pages
from touchmove.files.game_file import GameFile
from touchmove.i18n import tr, trn
from touchmove.places.games.game_model import COLUMNS, GameModel
from touchmove.places.games.picker import Picker
from touchmove.places.games.table import GameTable
from touchmove.widgets.controls import button
from touchmove.widgets.layout import Grow, fill

_WIDTHS = {"": 8, "Result": 8, "Round": 8, "Date": 12}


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
