"""A page with keys of its own, which work in any keyboard's layout."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from touchmove.board.keyboard import latin_key
from touchmove.widgets.app import App

_REPEATING = ("PgUp", "PgDown", "Left", "Right", "Up", "Down", "Ctrl+Z")


class Page(QWidget):
    left = Signal()

    def __init__(self, app: App, place: QWidget | None = None) -> None:
        super().__init__(place)
        self.app, self.settings, self.tell = app, app.settings, app.tell
        # While the page has the focus, these win over the menus' shortcuts.
        self.keys: dict[str, Callable[[], object]] = {}
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def claims(self, event: QKeyEvent) -> bool:
        return key_name(event) in self.keys

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self.claims(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name not in self.keys:
            event.ignore()
        elif name in _REPEATING or not event.isAutoRepeat():
            self.keys[name]()


def key_name(event: QKeyEvent) -> str:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return QKeySequence(modifiers.value | latin_key(event)).toString()
