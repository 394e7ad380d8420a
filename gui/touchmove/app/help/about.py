"""The About box: the version, the credits, the licences and where the source is."""

from collections.abc import Iterable
from importlib import metadata

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPlainTextEdit, QTabWidget, QWidget

from touchmove import __version__
from touchmove.app.help import TEXTS
from touchmove.i18n import look_up, tr
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove_resources import ROOT


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, tr("About Touchmove"))
        tabs = QTabWidget()
        tabs.addTab(_page(map(look_up, TEXTS["about"]["text"])), tr("Licence and source"))
        tabs.addTab(_page(map(_credit, TEXTS["about"]["credits"])), tr("Credits"))
        if texts := _licence_texts():
            tabs.addTab(_licence_reader(texts), tr("Licence texts"))
        column_in(self, _heading(), Grow(tabs), dialog_buttons(self), margin=STYLED)
        self.resize(look.px(700), look.px(560))


def _credit(entry: dict[str, str]) -> str:
    makers = entry["makers"].format(qt=qVersion())
    return tr("{part}: {makers}", part=look_up(entry["title"]), makers=makers)


def _licence_texts() -> dict[str, str]:
    """The texts that an installer brought, or else our own licence as pip installed it."""
    if packaged := sorted((ROOT / "licences").glob("*.txt"), key=lambda path: path.name.lower()):
        return {path.stem: path.read_text("utf-8", "replace") for path in packaged}
    for installed in metadata.distributions(name="touchmove"):
        if text := installed.read_text("licenses/LICENSE"):
            return {"Touchmove": text}
    return {}


def _heading() -> QHBoxLayout:
    icon = QLabel()
    icon.setPixmap(QIcon(str(ROOT / "icons/touchmove.svg")).pixmap(72, 72))
    name = _label(tr("Touchmove {version}", version=__version__))
    look.set_role(name, "decision")
    words = column(
        name, _label(tr("A chessboard that holds you to the touch-move rule, and says why."))
    )
    return row(icon, Grow(words), spacing=14)


def _page(paragraphs: Iterable[str]) -> QWidget:
    page = QWidget()
    column_in(page, *map(_label, paragraphs), None, margin=16, spacing=look.GAP)
    return page


def _label(text: str) -> QLabel:
    label = plain_label(text)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _licence_reader(texts: dict[str, str]) -> QWidget:
    reader = QPlainTextEdit(readOnly=True)
    reader.setAccessibleName(tr("Licence texts"))
    reader.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    reader.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    chooser = QComboBox()
    chooser.setAccessibleName(tr("Licence texts"))
    chooser.currentTextChanged.connect(lambda name: reader.setPlainText(texts[name]))
    chooser.addItems(list(texts))
    chooser.setCurrentText("Touchmove")
    page = QWidget()
    column_in(page, chooser, reader, margin=STYLED)
    return page
