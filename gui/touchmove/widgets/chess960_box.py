"""Whether drills and exam papers ask about Chess960. The choice is remembered."""

from PySide6.QtWidgets import QCheckBox

from touchmove.i18n import tr
from touchmove.widgets.settings import Settings

_KEY = "drill_chess960"


def chess960_box(settings: Settings) -> QCheckBox:
    box = QCheckBox(tr("Include Chess960 castling"))
    box.setChecked(asks_chess960(settings))
    box.toggled.connect(lambda ticked: settings.remember(_KEY, ticked))
    return box


def asks_chess960(settings: Settings) -> bool:
    return settings.recall(_KEY, False)
