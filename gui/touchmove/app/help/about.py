"""The About box: the version, the credits, the licences and where the source is."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPlainTextEdit, QTabWidget, QWidget

from touchmove import __version__
from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.dialogs import Dialog, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, row
from touchmove_resources import ROOT


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, tr("About Touchmove"))
        tabs = QTabWidget()
        tabs.addTab(_page(_notice()), tr("Licence and source"))
        tabs.addTab(_page(_credits()), tr("Credits"))
        if texts := _licence_texts():
            tabs.addTab(_licence_reader(texts), tr("Licence texts"))
        column_in(self, _heading(), Grow(tabs), dialog_buttons(self), margin=STYLED)
        self.resize(look.px(700), look.px(560))


def _notice() -> list[str]:
    return [
        tr(
            "Touchmove is free software. You may share and change it under the GNU General Public "
            "License, version 3 or later. It comes with no warranty."
        ),
        tr(
            "Every installer holds Touchmove's complete source code, in its “source” folder. "
            "The file SOURCE.txt there says where to get the source of each library."
        ),
        tr(
            "Qt and PySide6 are used under the GNU Lesser General Public License, version 3. "
            "They are separate files, which you may replace with your own builds."
        ),
        tr(
            "The rulings paraphrase the FIDE Laws of Chess. Touchmove is not endorsed by FIDE, "
            "and at a tournament the arbiter decides."
        ),
    ]


def _credits() -> list[str]:
    credits = [
        (tr("The window"), f"Qt {qVersion()}, PySide6 · The Qt Company · LGPL 3"),
        (tr("Legal moves and notation"), "python-chess · Niklas Fiekas · GPL 3+"),
        (tr("The pieces"), "Colin M. L. Burnett · GPL"),
        (tr("The fonts"), "Noto Sans, Noto Sans Arabic · Google · SIL OFL 1.1"),
        (tr("Sound playback"), "miniaudio · David Reid, Irmen de Jong · MIT"),
        (tr("The opponent"), "Fairy-Stockfish · Fabian Fichter, the Stockfish developers · GPL 3+"),
        (tr("The method that finds whether a side can mate"), "Miguel Ambrona"),
        (
            tr("Animations and slides"),
            "Pillow · MIT-CMU; python-pptx · MIT; lxml · BSD; libiconv · LGPL 2.1",
        ),
        (tr("Wooden boards"), "pySerial, hidapi · BSD"),
        (tr("Games, positions and lessons"), "msgspec · BSD; chardet · 0BSD; TOML Kit · MIT"),
        (tr("The programming language"), "Python · Python Software Foundation · PSF License"),
    ]
    return [tr("{part}: {makers}", part=part, makers=makers) for part, makers in credits]


def _licence_texts() -> dict[str, str]:
    """The texts that an installer brought, or else our own licence as pip installed it."""
    if packaged := sorted((ROOT / "licences").glob("*.txt"), key=lambda path: path.name.lower()):
        return {path.stem: path.read_text("utf-8", "replace") for path in packaged}
    from importlib import metadata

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


def _page(paragraphs: list[str]) -> QWidget:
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
