"""The form in which a report is filled in, copied, printed or deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPushButton, QTextEdit

from touchmove.floor.report import (
    Report,
    as_text,
    field_names,
    heading,
    keep_report,
    open_report,
    report_paths,
)
from touchmove.i18n import isolate, reporting, tr
from touchmove.json_store import JsonStore
from touchmove.places.arbiter.parts import SmallBoard
from touchmove.places.arbiter.report_page import MOST_WORDS, last_moves, report_page
from touchmove.play.picture import Picture
from touchmove.storage import Guard, unwritable
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard, may_discard
from touchmove.widgets.file_dialog import save_dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import Grow, column, row

_MOST_LETTERS = 120
_CARRIED = "event", "round", "arbiter"
_TYPING_MS = 500


def report_button(app: App, draft: Callable[[], Report]) -> QPushButton:
    """For a floor tool, which shows it once there is a decision."""

    # A second click on the same decision brings back what he has written.
    kept: dict[str, JsonStore[Report]] = {}

    def write() -> None:
        with app.reporting():
            report = draft()
            key = as_text(replace(report, written=""))
            if key in kept and kept[key].path.exists():
                ReportDialog(app, kept[key])
            else:
                kept[key] = write_report(app, report).store

    # Translators: a noun, the arbiter's written report.
    made = button(tr("Report…"), write, "primary")
    # It comes and goes as he types, and the page must not jump.
    policy = made.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    made.setSizePolicy(policy)
    made.hide()
    return made


def write_report(app: App, draft: Report) -> "ReportDialog":
    """It is kept from now on. What the game does not say is as in the last report."""
    paths = report_paths()
    last = open_report(paths[0]).content.fields if paths else {}
    fields = {key: last.get(key, "") for key in _CARRIED}
    if draft.fields["event"] not in ("", fields["event"]):
        fields["round"] = ""
    fields |= {key: text for key, text in draft.fields.items() if text}
    return ReportDialog(app, keep_report(replace(draft, fields=fields)))


class ReportDialog(FormDialog):
    """It opens at once. Whatever is typed is saved, and the decision cannot be changed."""

    def __init__(self, app: App, store: JsonStore[Report]) -> None:
        store.refresh()
        report = store.content
        super().__init__(app.window, heading(report), Standard.Close, width=look.px(860))
        self._app, self.store = app, store
        self.fields, named = {}, {}
        for key, name in field_names().items():
            self.fields[key] = QLineEdit(report.fields.get(key, ""), maxLength=_MOST_LETTERS)
            self.fields[key].setAccessibleName(name)
            self.fields[key].setCursorPosition(0)
            named[key] = column(plain_label(name, role="caption"), self.fields[key], spacing=2)
        self.words = QTextEdit(plainText=report.words, acceptRichText=False, tabChangesFocus=True)
        self.words.setPlaceholderText(tr("Your own words: what happened, and what was said."))
        self.words.setAccessibleName(self.words.placeholderText())
        self.words.setFixedHeight(look.px(96))
        self.status = plain_label(tr("The report is kept under Arbiter, in Reports."), quiet=True)
        self.copy = button(tr("Copy the text"), self._copy)
        self.save = button(tr("Save as PDF…"), self._ask_for_file, "primary")
        self.delete = button(tr("Delete…"), self._delete, "flat")
        self.buttons.addButton(self.delete, self.buttons.ButtonRole.ResetRole)
        for each in self.copy, self.save:
            self.buttons.addButton(each, self.buttons.ButtonRole.ActionRole)
        self.buttons.button(Standard.Close).setAutoDefault(False)

        said = [plain_label(report.decision, role="heading"), *map(plain_label, report.reasons)]
        moves = plain_label(isolate(last_moves(report, 24)), quiet=True)
        diagram = SmallBoard(Picture(report.pieces()), app.settings.theme, 200)
        diagram.setFixedWidth(diagram.height() if report.position else 0)
        self.form.addRow(self.status)
        for line in (
            row(
                Grow(named["event"], 4),
                Grow(named["round"]),
                Grow(named["board"]),
                Grow(named["arbiter"], 2),
            ),
            row(Grow(named["white"]), Grow(named["black"]), Grow(named["clocks"], 2)),
            row(Grow(self.words)),
            row(
                column(diagram, None),
                Grow(column(*said, moves, None, spacing=look.px(4))),
                spacing=look.px(16),
            ),
        ):
            self.form.addRow(line)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._keep)
        for field in self.fields.values():
            field.textChanged.connect(lambda: self._typing.start())
        self.words.textChanged.connect(self._on_words)
        app.live.typing_ends.connect(self._keep)
        self._kept = self._typed()
        self.open()

    def done(self, result: int) -> None:
        self._keep()
        if self.store.save() or may_discard(self, str(self.store.write_error)):
            super().done(result)

    def _typed(self) -> dict[str, str]:
        fields = {key: field.text() for key, field in self.fields.items()}
        return fields | {"words": self.words.toPlainText()}

    def _on_words(self) -> None:
        if self.words.document().characterCount() > MOST_WORDS + 1:
            with QSignalBlocker(self.words):
                self.words.undo()
            too_long = tr("One page holds {count} letters at most.", count=MOST_WORDS)
            say(self.status, too_long, "fault")
        self._typing.start()

    def _keep(self) -> None:
        """Only what was changed here, since another window may have the report open too."""
        self._typing.stop()
        before, self._kept = self._kept, self._typed()
        changes = {key: text for key, text in self._kept.items() if text != before[key]}

        def change(report: Report) -> None:
            report.words = changes.get("words", report.words)
            report.fields |= {key: text for key, text in changes.items() if key != "words"}

        if changes:
            self.store.change(change)
        if self.store.write_error:
            say(self.status, str(self.store.write_error), "fault")

    def _copy(self) -> None:
        self._keep()
        QGuiApplication.clipboard().setText(as_text(self.store.content))
        say(self.status, tr("The report is copied."))

    def _ask_for_file(self) -> None:
        def write(path: Path) -> None:
            with reporting(partial(say, self.status, tone="fault")):
                Guard(path).write(report_page(self.store.content).pdf())
                say(self.status, tr("Saved as {file}.", file=path.name))

        self._keep()
        name = f"{tr('Arbiter’s report')} {self.store.path.stem[:17]}.pdf"
        save_dialog(self, self._app.settings, tr("Save as PDF"), write, name).open()

    def _delete(self) -> None:
        if may_discard(self, tr("Delete this report for ever?"), tr("Delete")):
            self._keep()
            try:
                self.store.path.unlink(missing_ok=True)
            except OSError as error:
                say(self.status, str(unwritable(self.store.path, error)), "fault")
            else:
                super().done(0)
