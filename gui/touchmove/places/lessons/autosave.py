"""Saving a lesson or a seminar as it changes, and asking when it cannot simply be saved."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from touchmove.i18n import InputError, tr
from touchmove.storage import ChangedOnDiskError
from touchmove.teach.keeping import KeptFile
from touchmove.widgets import questions
from touchmove.widgets.questions import Answer, may_discard
from touchmove.widgets.slides.page import Page

_TYPING_PAUSE_MS = 600


class Autosave(QObject):
    # The user has given up the changes made here, for those in the file.
    abandoned = Signal()

    def __init__(self, page: Page, file: KeptFile, write: Callable[[], object]) -> None:
        """`write` puts the work in `file`, or raises InputError."""
        super().__init__(page)
        self.file, self.is_due = file, False
        self._page, self._write = page, write
        self._fault = ""
        self._is_put_off = False
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(lambda: self.save(ask=not self._is_put_off))

    def soon(self) -> None:
        self.is_due = True
        self._timer.start()

    def save(self, *, ask: bool = True) -> bool:
        """Whether nothing is left to save."""
        self._timer.stop()
        if self.is_due:
            try:
                self._write()
            except ChangedOnDiskError:
                name = self.file.path.name if self.file.path else ""
                self._fail(tr("{file} was changed somewhere else. Yours is not saved.", file=name))
                if ask and self._settle_conflict():
                    return self.save()
            except InputError as error:
                self._fail(str(error))
            else:
                self.is_due = False
                self._fail("")
        return not self.is_due

    def may_leave(self, question: str) -> bool:
        if not self.save() and not self.file.has_changed:
            self.is_due = not may_discard(self._page, f"{self._fault}\n\n{question}")
        return not self.is_due

    def _fail(self, fault: str) -> None:
        if fault or self._fault:
            self._page.tell(fault)
        self._fault = fault

    def _settle_conflict(self) -> bool:
        """Whether the user chose a way to save."""
        chosen: list[str] = []
        questions.ask(
            self._page,
            self._fault,
            Answer(tr("Keep both"), lambda: chosen.append("both")),
            Answer(tr("Keep only mine"), lambda: chosen.append("mine"), is_risky=True),
            Answer(tr("Keep only the other"), lambda: chosen.append("other"), is_risky=True),
        ).exec()
        # Only now that the box has gone: to abandon the work may delete the page under it.
        self._is_put_off = not chosen
        if "both" in chosen:
            self.file.keep_both()
        elif "mine" in chosen:
            self.file.allow_overwriting()
        elif "other" in chosen:
            self.is_due = False
            self._fail("")
            self.abandoned.emit()
        return "both" in chosen or "mine" in chosen
