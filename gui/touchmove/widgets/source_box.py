"""Where positions come from: made up or the user's own games, and with Chess960 or not."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, isolate, reporting, tr
from touchmove.questions.examiner import OwnGames
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:
    from touchmove.files.game_file import GameFile

# A big file is indexed a little at a time, between events.
SLICE_SECONDS = 0.03
_CHESS960 = "drill_chess960"


class SourceBox(QComboBox):
    changed = Signal()
    # A file could not be used, and the choice stays as it was.
    refused = Signal(str)
    # Whether a file is being indexed. Until that ends, `games` stays as it was.
    busy = Signal(bool)

    def __init__(
        self,
        settings: Settings,
        opened_path: Callable[[], Path | None],
        games: OwnGames | None = None,
    ) -> None:
        super().__init__()
        self._settings, self._opened_path = settings, opened_path
        self.games = games
        self._file: GameFile | None = None
        self._name = ""
        self._slices = QTimer(self)
        self._slices.timeout.connect(self._index)
        self.setAccessibleName(tr("Positions"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._on_activated)
        self._list()

    @property
    def is_busy(self) -> bool:
        return self._file is not None

    def use(self, path: Path) -> None:
        from touchmove.files.game_file import GameFile  # chess.pgn is heavy, and seldom wanted.

        with reporting(self.refused.emit):
            file = GameFile(path)
            self._name = one_line(path.name)
            self._set_indexing(file)
            self._index()

    def _index(self) -> None:
        file, deadline = self._file, time.monotonic() + SLICE_SECONDS
        assert file is not None
        try:
            if not file.index(cancelled=lambda: time.monotonic() > deadline):
                done = file.span(len(file) - 1)[1] / file.size
                self.setItemText(1, f"{isolate(f'{done:.0%}')} {isolate(self._name)}")
                return
            self.games = OwnGames(file, Random())
        except InputError as error:
            self._set_indexing(None)
            self.refused.emit(str(error))
        else:
            self._set_indexing(None)
            self.changed.emit()

    def _set_indexing(self, file: "GameFile | None") -> None:
        self._file = file
        if file is None:
            self._slices.stop()
        else:
            self._slices.start()
        self._list()
        self.busy.emit(self.is_busy)

    def _on_activated(self, index: int) -> None:
        if index == self.count() - 1:
            self.setCurrentIndex(self.count() - 2)
            self._ask_for_file()
        elif index == 0:
            had_games, self.games = self.games is not None, None
            self._set_indexing(None)
            if had_games:
                self.changed.emit()

    def _ask_for_file(self) -> None:
        kinds = {tr("Chess games"): "*.pgn", tr("All files"): "*"}
        dialog = file_dialog(
            self.window(), self._settings, tr("Ask about my games"), self.use, kinds
        )
        if path := self._opened_path():
            dialog.setDirectory(str(path.absolute().parent))
            dialog.selectFile(path.name)
        dialog.open()

    def _list(self) -> None:
        self.clear()
        own = [self._name] if self.is_busy else [self.games.name] if self.games else []
        self.addItems([tr("Made-up positions"), *own, tr("From my PGN file…")])
        self.setCurrentIndex(len(own))


def chess960_box(settings: Settings) -> QCheckBox:
    box = QCheckBox(tr("Include Chess960 castling"))
    box.setChecked(asks_chess960(settings))
    box.toggled.connect(lambda ticked: settings.remember(_CHESS960, ticked))
    return box


def asks_chess960(settings: Settings) -> bool:
    return settings.recall(_CHESS960, False)
