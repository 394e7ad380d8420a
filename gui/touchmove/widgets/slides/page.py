"""What the lesson pages share: their own keys, some buttons, and deleting a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.board.keyboard import latin_key
from touchmove.i18n import tr
from touchmove.widgets.app import App
from touchmove.widgets.controls import sign_button
from touchmove.widgets.dialogs import Answer, Icon, ask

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


def move_buttons(move: Callable[[int], object]) -> tuple[QPushButton, QPushButton]:
    """For the chosen row of a list."""
    up = sign_button("↑", tr("Move up"), lambda: move(-1))
    down = sign_button("↓", tr("Move down"), lambda: move(1))
    return up, down


def ask_to_delete(
    page: Page, title: str, path: Path, then: Callable[[], object], warning: str = ""
) -> None:
    def delete() -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            cause = error.strerror
            page.tell(tr("{file} could not be deleted: {cause}.", file=path.name, cause=cause))
        else:
            then()

    question = tr("Delete “{title}” for good?", title=title)
    box = ask(page, question, Answer(tr("Delete"), delete, is_risky=True), icon=Icon.NoIcon)
    box.setInformativeText(warning)
    box.open()


def key_name(event: QKeyEvent) -> str:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return QKeySequence(modifiers.value | latin_key(event)).toString()
