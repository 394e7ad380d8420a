"""Where positions come from: made up or the user's own games, and with Chess960 or not."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from touchmove.i18n import reporting, tr
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:  # Too heavy for the first visit to Train.
    from touchmove.questions.examiner import OwnGames

_CHESS960 = "drill_chess960"


class SourceBox(QComboBox):
    changed = Signal()
    # A file could not be used, and the choice stays as it was.
    refused = Signal(str)

    def __init__(self, settings: Settings, games: "OwnGames | None" = None) -> None:
        super().__init__()
        self._settings, self.games = settings, games
        self.setAccessibleName(tr("Positions"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._on_activated)
        self._list()

    def use(self, path: Path | None) -> None:
        from touchmove.questions.examiner import OwnGames

        with reporting(self.refused.emit):
            self.games = OwnGames(path) if path else None
            self._list()
            self.changed.emit()

    def _on_activated(self, index: int) -> None:
        if index == self.count() - 1:
            self._list()
            kinds = {tr("Chess games"): "*.pgn", tr("All files"): "*"}
            file_dialog(self, self._settings, tr("Ask about my games"), self.use, kinds).open()
        elif index == 0 and self.games:
            self.use(None)

    def _list(self) -> None:
        self.clear()
        own = [self.games.name] if self.games else []
        self.addItems([tr("Made-up positions"), *own, tr("From my PGN file…")])
        self.setCurrentIndex(len(own))


def chess960_box(settings: Settings) -> QCheckBox:
    box = QCheckBox(tr("Include Chess960 castling"))
    box.setChecked(asks_chess960(settings))
    box.toggled.connect(lambda ticked: settings.remember(_CHESS960, ticked))
    return box


def asks_chess960(settings: Settings) -> bool:
    return settings.recall(_CHESS960, False)
