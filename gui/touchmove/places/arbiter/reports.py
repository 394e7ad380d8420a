"""Reports on the screen: the list of them, and the form in which one is filled in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPushButton, QTextEdit

from touchmove.files.report import title_of
from touchmove.floor import report as reports
from touchmove.floor.report import Report, as_text, field_names
from touchmove.i18n import isolate, reporting, tr
from touchmove.json_store import JsonStore
from touchmove.places.arbiter.parts import ClickList, SmallBoard
from touchmove.places.arbiter.report_page import MOST_WORDS, last_moves, report_page
from touchmove.play.picture import Picture
from touchmove.record import archive
from touchmove.storage import Guard
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard, may_discard
from touchmove.widgets.file_dialog import save_dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import Grow, column, fill, row
from touchmove.widgets.pages import ColumnPage

_MOST_LETTERS = 120
# The fields in their two rows, each with its share of the width.
_ROWS = {"event": 4, "round": 1, "board": 1, "arbiter": 2}, {"white": 1, "black": 1, "clocks": 2}
_TYPING_MS = 500


def report_button(app: App, draft: Callable[[], Report]) -> QPushButton:
    """For a floor tool, which shows it once there is a decision."""
    # A second click on the same decision brings back what he has written.
    kept: dict[str, JsonStore[Report]] = {}

    def write() -> None:
        with app.reporting():
            report = draft()
            key = as_text(replace(report, written=""))
            if not (key in kept and kept[key].path.exists()):
                kept[key] = reports.keep(report)
            ReportDialog(app, kept[key])

    # Translators: a noun, the arbiter's written report.
    made = button(tr("Report…"), write, "primary")
    # It comes and goes as he types, and the page must not jump.
    policy = made.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    made.setSizePolicy(policy)
    made.hide()
    return made


class ReportDialog(FormDialog):
    """It opens at once. Whatever is typed is saved, and the decision cannot be changed."""

    def __init__(self, app: App, store: JsonStore[Report]) -> None:
        store.refresh()
        report = store.content
        super().__init__(app.window, reports.heading(report), Standard.Close, width=look.px(860))
        self._app, self.store = app, store
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        # Only what is changed here is saved, since another window may have the report open too.
        self._changes: dict[str, str] = {}
        self.fields, named = {}, {}
        for key, name in field_names().items():
            self.fields[key] = field = QLineEdit(report.fields.get(key, ""))
            field.setMaxLength(_MOST_LETTERS)
            field.setAccessibleName(name)
            field.setCursorPosition(0)
            field.textChanged.connect(partial(self._on_typed, key))
            named[key] = column(plain_label(name, role="caption"), field, spacing=2)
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
        diagram = SmallBoard(Picture(report.board().piece_map()), app.settings.theme, 200)
        diagram.setFixedWidth(diagram.height() if report.position else 0)
        self.form.addRow(self.status)
        for shares in _ROWS:
            self.form.addRow(row(*(Grow(named[key], share) for key, share in shares.items())))
        self.form.addRow(self.words)
        words = column(*said, moves, None, spacing=look.px(4))
        self.form.addRow(row(column(diagram, None), Grow(words), spacing=look.px(16)))
        self._typing.timeout.connect(self._keep)
        self.words.textChanged.connect(self._on_words)
        app.live.typing_ends.connect(self._keep)
        self.open()

    def done(self, result: int) -> None:
        self._keep()
        if self.store.save() or may_discard(self, str(self.store.write_error)):
            super().done(result)

    def _on_typed(self, key: str, text: str) -> None:
        self._changes[key] = text
        self._typing.start()

    def _on_words(self) -> None:
        if self.words.document().characterCount() > MOST_WORDS + 1:
            with QSignalBlocker(self.words):
                self.words.undo()
            too_long = tr("One page holds {count} letters at most.", count=MOST_WORDS)
            say(self.status, too_long, "fault")
        self._on_typed("words", self.words.toPlainText())

    def _keep(self) -> None:
        changes, self._changes = self._changes, {}
        if changes:
            self.store.change(lambda report: report.fill_in(changes))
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
        kept = f"{self.store.path}.deleted"
        question = tr("Delete this report? Its file is kept as {path}", path=kept)
        if may_discard(self, question, tr("Delete")):
            self._keep()
            with reporting(partial(say, self.status, tone="fault")):
                archive.delete(self.store.path)
                super().done(0)


class ReportsPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("Reports"), app.show_home)
        self._app, self._stores = app, list[JsonStore[Report]]()
        self.list = ClickList(tr("Reports"), self._open)
        self.empty = plain_label(tr("Each tool on the floor makes a report. They are kept here."))
        fill(self.column, self.empty, Grow(self.list, 100), Grow(None))
        self.refresh()

    def refresh(self) -> None:
        stores = [reports.open_report(path) for path in reports.report_paths()]
        self._stores = [store for store in stores if store.content.written]
        self.list.show_rows(_summary(store.content) for store in self._stores)
        unread = [store.set_aside or store.path for store in stores if not store.content.written]
        if unread:
            path = str(unread[0])
            self.empty.setText(tr("A report cannot be read. It is kept as {path}", path=path))
        self.empty.setVisible(bool(unread) or not self._stores)

    def _open(self, index: int) -> None:
        ReportDialog(self._app, self._stores[index]).finished.connect(self.refresh)


def _summary(report: Report) -> tuple[str, str]:
    names = field_names()
    fields = {key: isolate(text) for key, text in report.fields.items() if text}
    place = [f"{names[key]} {fields[key]}" for key in ("round", "board") if key in fields]
    players = title_of({key.title(): report.fields.get(key, "") for key in ("white", "black")})
    parts = isolate(report.written), fields.get("event"), *place, players
    said = map(isolate, (report.subject, report.decision))
    return " · ".join(filter(None, parts)), " · ".join(said)
