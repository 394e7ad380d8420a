"""Fields for the user's words. What would pass the limit is refused whole, and nothing is cut."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QTextCursor, QValidator
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from touchmove.i18n import tr
from touchmove.teach.lesson import LONGEST_NOTES
from touchmove.widgets.slides.page import key_name

Tell = Callable[[str], object]


class Field(QLineEdit):
    """It leaves Ctrl+E to the page. On X11 a text field takes that for End."""

    def __init__(self, name: str, longest: int, tell: Tell) -> None:
        super().__init__(placeholderText=name)
        self.setAccessibleName(name)
        self.setValidator(_AtMost(self, longest))
        self.inputRejected.connect(lambda: tell(_refusal(longest)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Ctrl+E":
            event.ignore()
        else:
            super().keyPressEvent(event)


class NotesBox(QPlainTextEdit):
    """The speaker's notes."""

    edited = Signal(str)

    def __init__(self, tell: Tell) -> None:
        super().__init__(placeholderText=tr("Speaker’s notes"), tabChangesFocus=True)
        self._tell, self._notes = tell, ""
        self.setAccessibleName(self.placeholderText())
        self.setFixedHeight(5 * self.fontMetrics().height())
        self.textChanged.connect(self._on_changed)

    def show_notes(self, notes: str) -> None:
        self._notes = notes
        if notes != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(notes)
            self.blockSignals(False)

    def _on_changed(self) -> None:
        if len(notes := self.toPlainText()) > LONGEST_NOTES:
            self._put_back()
            self._tell(_refusal(LONGEST_NOTES))
        elif notes != self._notes:
            self._notes = notes
            self.edited.emit(notes)

    def _put_back(self) -> None:
        """Qt's own Undo would also take away the words that were typed just before."""
        cursor = self.textCursor()
        following = self.document().characterCount() - cursor.position()
        cursor.joinPreviousEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(self._notes)
        cursor.endEditBlock()
        cursor.setPosition(max(0, self.document().characterCount() - following))
        self.setTextCursor(cursor)


class _AtMost(QValidator):
    def __init__(self, field: QLineEdit, longest: int) -> None:
        super().__init__(field)
        self._longest = longest

    def validate(self, text: str, position: int) -> QValidator.State:
        return self.State.Acceptable if len(text) <= self._longest else self.State.Invalid


def _refusal(longest: int) -> str:
    return tr("That is too long, so it was not added. The most is {most} characters.", most=longest)
