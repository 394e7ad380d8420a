"""The user's words in a lesson or seminar: fields that cut nothing, saved as they change."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from touchmove.i18n import InputError, tr
from touchmove.lessons.keeping import KeptFile
from touchmove.lessons.lesson import LONGEST_NOTES, LONGEST_TITLE
from touchmove.storage import ChangedOnDiskError
from touchmove.widgets import dialogs, look
from touchmove.widgets.dialogs import Answer, FormDialog, Icon, Standard, may_discard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.slides.page import Page, key_name

_TYPING_PAUSE_MS = 600
Tell = Callable[[str], object]


class Autosave(QObject):
    # The user has given up the changes made here, for those in the file.
    abandoned = Signal()

    def __init__(self, page: Page, file: KeptFile, write: Callable[[], object]) -> None:
        """`write` puts the work in `file`, or raises InputError."""
        super().__init__(page)
        self.file, self.is_due = file, False
        self._page, self._write = page, write
        self._fault, self._is_in_conflict = "", False
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        # Whoever has put the question off is not asked again at each pause.
        self._timer.timeout.connect(lambda: self.save(ask=not self._is_in_conflict))

    def soon(self) -> None:
        self.is_due = True
        self._timer.start()

    def save(self, *, ask: bool = True) -> bool:
        """Whether nothing is left to save."""
        self._timer.stop()
        self._is_in_conflict = False
        try:
            if self.is_due:
                self._write()
        except ChangedOnDiskError:
            self._settle_conflict(ask=ask)
        except InputError as error:
            self._fail(str(error))
        else:
            self.forget()
        return not self.is_due

    def may_leave(self, title: str) -> bool:
        if not self.save() and not self._is_in_conflict:
            question = tr("Discard the changes to “{title}”?", title=title)
            self.is_due = not may_discard(self._page, f"{self._fault}\n\n{question}")
        return not self.is_due

    def forget(self) -> None:
        """Nothing is left to save."""
        self.is_due = False
        self._fail("")

    def _fail(self, fault: str) -> None:
        if fault or self._fault:
            self._page.tell(fault)
        self._fault = fault

    def _settle_conflict(self, *, ask: bool) -> None:
        path, self._is_in_conflict = self.file.path, True
        name = path.name if path else ""
        self._fail(tr("{file} was changed somewhere else. Yours is not saved.", file=name))
        if not ask:
            return
        chosen: list[Path | None] = []
        dialogs.ask(
            self._page,
            self._fault,
            Answer(tr("Keep both"), lambda: chosen.append(None)),
            Answer(tr("Keep only mine"), lambda: chosen.append(path), is_risky=True),
            Answer(tr("Keep only the other"), self.forget, is_risky=True),
        ).exec()
        # Only now that the box has gone: to abandon the work may delete the page under it.
        if not self.is_due:
            self.abandoned.emit()
        elif chosen:
            self.file.use(*chosen)
            self.save()


class Field(QLineEdit):
    """It leaves Ctrl+E to the page. On X11 a text field takes that for End."""

    def __init__(self, name: str, longest: int, tell: Tell) -> None:
        super().__init__(placeholderText=name)
        self.setAccessibleName(name)
        # Qt's own maximum would cut the end off.
        self.setValidator(QRegularExpressionValidator(f"(?s).{{0,{longest}}}", self))
        self.inputRejected.connect(lambda: tell(_refusal(longest)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Ctrl+E":
            event.ignore()
        else:
            super().keyPressEvent(event)


class NotesBox(QPlainTextEdit):
    """Several lines: the speaker's notes, unless it has another name."""

    edited = Signal(str)

    def __init__(self, tell: Tell, name: str = "", longest: int = LONGEST_NOTES) -> None:
        super().__init__(placeholderText=name or tr("Speaker’s notes"), tabChangesFocus=True)
        self._tell, self._notes, self._longest = tell, "", longest
        self.setAccessibleName(self.placeholderText())
        self.setFixedHeight(5 * self.fontMetrics().height())
        self.textChanged.connect(self._on_changed)

    def show_notes(self, notes: str) -> None:
        self._notes = notes
        if notes != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(notes)

    def _on_changed(self) -> None:
        if len(notes := self.toPlainText()) > self._longest:
            self._put_back()
            self._tell(_refusal(self._longest))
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


class WordsDialog(FormDialog):
    """Its last row is for `fault`, which says why something was refused."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, Standard.Ok | Standard.Cancel, width=look.px(560))
        self.fault = plain_label(bold=True)

    def field(self, name: str, text: str) -> Field:
        (field := Field(name, LONGEST_TITLE, self.fault.setText)).setText(text)
        return field

    def add_field(self, name: str, text: str) -> Field:
        self.form.addRow(name, field := self.field(name, text))
        field.setPlaceholderText("")
        return field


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
    box = dialogs.ask(page, question, Answer(tr("Delete"), delete, is_risky=True), icon=Icon.NoIcon)
    box.setInformativeText(warning)
    box.open()


def _refusal(longest: int) -> str:
    return tr("That is too long, so it was not added. The most is {most} characters.", most=longest)
