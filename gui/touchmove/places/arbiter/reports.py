"""The arbiter's reports: the list of those that are kept, the form of one, and its page."""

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
    signature_names,
)
from touchmove.i18n import isolate, reporting, tr
from touchmove.json_store import JsonStore
from touchmove.places.arbiter.parts import ClickList, SmallBoard
from touchmove.play.picture import Picture
from touchmove.storage import Guard, unwritable
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard, may_discard
from touchmove.widgets.file_dialog import save_dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import Grow, column, fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.printing import pages
from touchmove.widgets.printing.pages import Diagram, Line, Row, Space, Stack, Text, filled_in
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.pieces import to_move

_MOST_LETTERS, _MOST_WORDS = 120, 5000
# What one page holds. The copied text has all the moves and all the reasons.
_MOST_MOVES, _MOST_REASONING, _MOST_LINES = 600, 2600, 16
_CARRIED = "event", "round", "arbiter"
_LAST_FIELDS = "last report"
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
                kept[key].refresh()
                ReportDialog(app, kept[key], is_new=True)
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
    carried = app.settings.recall(_LAST_FIELDS, dict.fromkeys(_CARRIED, ""))
    fields = {key: str(carried.get(key, "")) for key in _CARRIED}
    if draft.fields["event"] not in ("", fields["event"]):
        fields["round"] = ""
    fields |= {key: text for key, text in draft.fields.items() if text}
    return ReportDialog(app, keep_report(replace(draft, fields=fields)), is_new=True)


class ReportDialog(FormDialog):
    """It opens at once. Whatever is typed is saved, and the decision cannot be changed."""

    def __init__(self, app: App, store: JsonStore[Report], *, is_new: bool = False) -> None:
        report = store.content
        super().__init__(app.window, heading(report), Standard.Close, width=look.px(860))
        self._app, self.store, self._is_new = app, store, is_new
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
        moves = plain_label(isolate(_last_moves(report, 24)), quiet=True)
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
            row(*(Grow(named[key]) for key in ("white", "black", "clocks"))),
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
        if self.words.document().characterCount() > _MOST_WORDS + 1:
            with QSignalBlocker(self.words):
                self.words.undo()
            say(
                self.status,
                tr("One page holds {count} letters at most.", count=_MOST_WORDS),
                "fault",
            )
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
        if self._is_new:
            self._app.settings.remember(_LAST_FIELDS, {key: self._kept[key] for key in _CARRIED})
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


class ReportsPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("Reports"), app.show_home)
        self._app, self._stores = app, list[JsonStore[Report]]()
        self.list = ClickList(tr("Reports"), self._open)
        self.empty = plain_label(tr("Each tool on the floor makes a report. They are kept here."))
        fill(self.column, self.empty, Grow(self.list, 100), Grow(None))
        self.refresh()

    def refresh(self) -> None:
        stores = [open_report(path) for path in report_paths()]
        self._stores = [store for store in stores if store.content.written]
        self.list.show_rows(_summary(store.content) for store in self._stores)
        unread = [store.set_aside or store.path for store in stores if not store.content.written]
        if unread:
            self.empty.setText(
                tr("A report cannot be read. It is kept as {path}", path=str(unread[0]))
            )
        self.empty.setVisible(bool(unread) or not self._stores)

    def _open(self, index: int) -> None:
        self._stores[index].refresh()
        ReportDialog(self._app, self._stores[index]).finished.connect(self.refresh)


def _summary(report: Report) -> tuple[str, str]:
    names = field_names()
    fields = {key: isolate(text) for key, text in report.fields.items() if text}
    place = [f"{names[key]} {fields[key]}" for key in ("round", "board") if key in fields]
    players = " – ".join(fields[key] for key in ("white", "black") if key in fields)
    parts = isolate(report.written), fields.get("event"), *place, players
    return " · ".join(filter(None, parts)), f"{isolate(report.subject)}: {isolate(report.decision)}"


def report_page(report: Report) -> pages.Document:
    """Every part has its room, and its letters shrink to fit that."""
    names, size = field_names(), pages.LETTERS
    field = {key: filled_in(name, report.fields.get(key, "")) for key, name in names.items()}
    reasons = list(report.reasons)
    while len(reasons) > 4 and sum(map(len, reasons)) > _MOST_REASONING:
        reasons[2:4] = ["…"]
    said = [Paragraph(report.decision, 1.25 * size, True), *(Paragraph(r, size) for r in reasons)]
    turn = to_move(" w " in report.position) if report.position else tr("Position")
    diagram = Stack([Diagram(660, Picture(report.pieces())), Line(50, turn, 30)])
    lines = [line for line in report.words.splitlines() if line.strip()]
    lines[_MOST_LINES:] = [" ".join(lines[_MOST_LINES:])]
    start = report.start and tr("Starting position: {fen}", fen=report.start)
    written = [
        Paragraph(tr("Moves") if report.moves else "", 28, True),
        Paragraph(start, 30),
        Paragraph(_last_moves(report, _MOST_MOVES), 32),
        Paragraph(" ", 28),
        Paragraph(tr("The arbiter’s own words"), 28, True),
        *(Paragraph(line, size) for line in lines),
    ]
    white, black, arbiter = ((1, filled_in(name, "")) for name in signature_names())
    page: list[pages.Block] = [
        Row(
            [
                (3, Line(100, heading(report), 60, True)),
                (1, Line(100, isolate(report.written), 30, align=pages.TRAILING)),
            ]
        ),
        Row([(60, field["event"]), 2, (10, field["round"]), 2, (10, field["board"])]),
        Row([(41, field["white"]), 2, (41, field["black"])]),
        Row([(41, field["clocks"]), 2, (41, field["arbiter"])]),
        Space(40),
        Row([(38, diagram), 2, (60, Text(said, room=860))]),
        Space(20),
        Text(written, room=1150, is_ruled=len(report.words) < _MOST_WORDS / 5),
        Space(30),
        Row([white, 0.05, black, 0.05, arbiter]),
    ]
    return pages.Document(heading(report), [[Stack(page)]])


def _last_moves(report: Report, most: int) -> str:
    moves = report.moves.split()
    return " ".join(["…"] * (len(moves) > most) + moves[-most:])
