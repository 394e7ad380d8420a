"""The clocks: the times and the move counter that are proposed, with their sum."""

from collections.abc import Callable
from functools import partial
from typing import cast

import chess
from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QSpinBox, QWidget

from touchmove.files.times import parse_clock_reading, parse_duration, parse_time_control
from touchmove.floor.report import Report, both_times, clocks_line, on_sheet
from touchmove.floor.sheet import read_sheet
from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import Pace, Proposal, Readings, Reason, Term
from touchmove.places.arbiter.report_dialog import report_button
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, notation_field
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column, column_in, fill, refill, row, row_in
from touchmove.widgets.lists import drop_down
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.clocks import exact_digits
from touchmove.wording.pieces import player_name, to_move
from touchmove.wording.rulings import Verdict, verdict

_CONTROL = "control on the floor"


class ClockForm(QWidget):
    """The control and both readings. Its owner may add rows to `form`."""

    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self._settings, self.form = app.settings, QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.control = self.add_field(tr("Time control"), "90+30")
        self.control.setText(app.settings.recall(_CONTROL, ""))
        self.shown = {
            chess.WHITE: self.add_field(tr("White’s clock"), "0:00:00"),
            chess.BLACK: self.add_field(tr("Black’s clock"), "0:00:00"),
        }
        self.gives_back = QCheckBox(tr("Give back the time of the cancelled moves"))
        self.gives_back.clicked.connect(self.changed)

    def add_field(self, name: str, example: str = "") -> QLineEdit:
        field = notation_field(name, placeholderText=example, maxLength=400)
        field.textEdited.connect(self.changed)
        self.form.addRow(name, field)
        return field

    def readings(self, ply: int, *, supervised: bool) -> Readings | None:
        """None until the control is given. Raises InputError."""
        if not (text := self.control.text().strip()):
            return None
        control = parse_time_control(text)
        self._settings.remember(_CONTROL, text)
        typed = {color: field.text().strip() for color, field in self.shown.items()}
        shown = {c: parse_clock_reading(text, control.pace) for c, text in typed.items() if text}
        return Readings(control, ply, shown, supervised)


class ClockSum(QWidget):
    """A proposal line by line, or why there is none."""

    def __init__(self) -> None:
        super().__init__()
        # Each is a name, and then a figure for White and for Black.
        self.lines: list[tuple[str, ...]] = []
        self.fault, self._table = plain_label(tone="fault"), column(spacing=look.px(2))
        self.judgement = plain_label(role="small")
        column_in(self, self.fault, self._table, self.judgement)
        self._readings: Readings | None = None

    def work_out(
        self, read: Callable[[], Readings | None], propose: Callable[[Readings], Proposal | None]
    ) -> Proposal | None:
        made, fault = None, ""
        try:
            self._readings = read()
            made = propose(self._readings) if self._readings else None
        except InputError as error:
            fault = str(error)
        self.lines = _lines(made) if made else []
        rows = [("", *map(player_name, chess.COLORS)), *self.lines] if made else []
        refill(
            self._table,
            *(_row(each, bold=not 0 < n < len(rows) - 2) for n, each in enumerate(rows)),
        )
        show_or_hide(self.fault, fault)
        show_or_hide(self.judgement, _judgement(made) if made else "")
        self.setVisible(bool(made or fault))
        return made

    def added_to(self, report: Report) -> Report:
        """With the readings and the sum, if there is one."""
        if self._readings and self.lines:
            report.fields["clocks"] = clocks_line(self._readings.control, self._readings.shown)
            for name, white, black in self.lines:
                times = both_times({chess.WHITE: white, chess.BLACK: black})
                report.reasons += (f"{name}: {times}",)
            report.reasons += (self.judgement.text(),)
        return report


def _lines(made: Proposal) -> list[tuple[str, ...]]:
    names = {
        Term.SHOWN: tr("On the clock"),
        Term.ALLOTTED: tr("Given by the time control"),
        Term.WRONGLY_ALLOTTED: tr("Given by the old setting"),
        Term.USED: tr("Used, as the clock shows"),
        Term.CANCELLED: tr("Added for the cancelled moves"),
        Term.INCREMENT_LOST: tr("Increment of the illegal move"),
        Term.PENALTY: tr("Penalty time"),
        Term.UNEXPLAINED: tr("Time that no clock shows") + " *",
        Term.GIVEN_BACK: tr("Used on the cancelled moves") + " *",
        # Translators: the seconds that the clock waits on each move, added up.
        Term.DELAY: tr("The delay on each move") + " *",
        Term.TO_PLAY_ON: tr("So that no flag falls") + " *",
    }

    def figure(seconds: float, is_first: bool) -> str:
        return ("" if is_first else "−" if seconds < 0 else "+") + exact_digits(abs(seconds))

    terms = enumerate(made.terms.items())
    return [
        *(
            (names[term], *(figure(both[c], not n) for c in chess.COLORS))
            for n, (term, both) in terms
        ),
        (tr("Set the clock to"), *(exact_digits(made.time(color)) for color in chess.COLORS)),
        (tr("Move counter"), *(str(made.counter(color)) for color in chess.COLORS)),
    ]


def _judgement(made: Proposal) -> str:
    if made.terms.keys() & {Term.UNEXPLAINED, Term.GIVEN_BACK, Term.DELAY, Term.TO_PLAY_ON}:
        return tr("* An estimate: this part is the arbiter’s judgement. The rest is counted.")
    return tr("Every line is counted. Any other change is the arbiter’s judgement.")


def _row(cells: tuple[str, ...], *, bold: bool) -> QWidget:
    name, *figures = cells
    made, labels = QWidget(), [plain_label(isolate(f), wrap=False, bold=bold) for f in figures]
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        label.setFixedWidth(look.px(80))
    row_in(made, Grow(plain_label(name, bold=bold)), *labels, spacing=0)
    return made


class ClocksPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("The clocks"), app.show_home)
        self._said = Verdict("", "", (), "")
        # By their articles.
        cases = {
            "7.1": tr("A position is restored"),
            "6.10.2": tr("The clock was set wrongly"),
            "6.10.1": tr("The clock is faulty"),
        }
        self.case, self.given, self.sum = Choices("", cases), ClockForm(app), ClockSum()
        self.case.buttons["7.1"].setChecked(True)
        self.card, self.report = RulingCard(app.show_article), report_button(app, self._draft)
        form, players = self.given.form, {c: player_name(c) for c in chess.COLORS}
        self.now, self.back = _Move(self._rule), _Move(self._rule)
        self.offender = drop_down({None: tr("Nobody"), **players})
        self.slower = drop_down({None: tr("Nobody"), **players})
        self.whose = drop_down({None: tr("Both players"), **players})
        self.supervised = QCheckBox(tr("Supervised"))
        form.addRow(tr("The game is at move"), self.now)
        form.addRow(tr("It goes back to move"), self.back)
        form.addRow(tr("A first illegal move by"), self.offender)
        self.wrong = self.given.add_field(tr("It was set to"))
        # Translators: whose half of the clock was set wrongly. "White" or "Black" follows.
        form.addRow(tr("On the side of"), self.whose)
        self.elapsed = self.given.add_field(tr("Minutes since the start"))
        form.addRow(tr("Who used more time?"), self.slower)
        form.addRow(self.given.gives_back)
        form.addRow(self.supervised)
        self._rows: dict[str, tuple[QWidget, ...]] = {
            "7.1": (self.back, self.offender, self.given.gives_back),
            "6.10.2": (self.wrong, self.whose),
            "6.10.1": (self.elapsed, self.slower),
        }
        answer = column(self.card, None)
        self.card.column.insertWidget(2, self.sum)
        fill(self.heading, self.report)
        sides = row(Grow(column(self.given, None)), Grow(answer), spacing=look.px(24))
        fill(self.column, self.case, sides, Grow(None))
        for box in self.offender, self.slower, self.whose:
            box.activated.connect(self._rule)
        for signal in self.case.chosen, self.given.changed, self.supervised.clicked:
            signal.connect(self._rule)
        self.setFocusProxy(self.given.control)
        self._rule()

    def _rule(self) -> None:
        for case, rows in self._rows.items():
            for each in rows:
                self.given.form.setRowVisible(each, case == self.case.value)
        read = partial(self.given.readings, self.now.ply, supervised=self.supervised.isChecked())
        self.given.form.setRowVisible(self.supervised, False)
        made = self.sum.work_out(read, self._propose)
        self.report.setVisible(bool(made))
        if made:
            self._said = said = _verdict(made)
            self.card.show_words(said.decision, said.reason, said.articles, tone="accent")
        else:
            hint = tr("Write down both times and the move before you change the clock.")
            if self.case.value == "6.10.1":
                hint += " " + tr("Leave out a time that cannot be read.")
            self.card.show_words(tr("Fill in the form."), hint)

    def _propose(self, readings: Readings) -> Proposal | None:
        case, pace = self.case.value, readings.control.pace
        self.given.form.setRowVisible(
            self.supervised, pace is not Pace.CLASSICAL and case != "6.10.1"
        )
        if case == "6.10.1" and (text := self.elapsed.text().strip()):
            return readings.replaced(parse_duration(text, 60, pace), self.slower.currentData())
        if len(readings.shown) < 2:
            return None
        if case == "6.10.2" and (text := self.wrong.text().strip()):
            wrong, whose = parse_time_control(text), self.whose.currentData()
            return readings.corrected(
                {c: wrong if whose in (c, None) else readings.control for c in chess.COLORS}
            )
        if case == "7.1" and self.back.ply > self.now.ply:
            raise InputError(tr("The game cannot go back to a later move."))
        if case == "7.1" and self.now.ply:
            gives_back = self.given.gives_back.isChecked()
            return readings.restored(
                self.back.ply, self.offender.currentData(), gives_back=gives_back
            )
        return None

    def _draft(self) -> Report:
        typed = self.now, self.back, self.wrong, self.elapsed
        values: dict[QWidget, str] = {field: field.text() for field in typed}
        values |= {box: box.currentText() for box in (self.offender, self.whose, self.slower)}
        given = [
            f"{cast(QLabel, self.given.form.labelForField(field)).text()}: {isolate(value)}"
            for field, value in values.items()
            if field.isVisible()
        ]
        report = on_sheet(tr("The clocks"), read_sheet(""), 0, None, self._said, *given)
        return self.sum.added_to(report)


class _Move(QWidget):
    """A move's number, and who has the move."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.number = QSpinBox(minimum=1, maximum=999)
        self.turn = drop_down({color: to_move(color) for color in chess.COLORS})
        row_in(self, self.number, Grow(self.turn))
        self.setFocusProxy(self.number)
        self.number.valueChanged.connect(lambda: on_change())
        self.turn.activated.connect(lambda: on_change())

    def text(self) -> str:
        return f"{self.number.value()} · {self.turn.currentText()}"

    @property
    def ply(self) -> int:
        return 2 * (self.number.value() - 1) + (not self.turn.currentData())


def _verdict(made: Proposal) -> Verdict:
    white, black = (exact_digits(made.time(color)) for color in chess.COLORS)
    times = tr("Clock: White {white}, Black {black}", white=white, black=black)
    if made.ruling is None and made.article == "6.10.1":
        fits = tr("The two times fit the time that has been played.")
        return Verdict(tr("The clock stays as it is."), fits, (made.article,), "")
    if made.ruling is None:
        articles = ("7.1", "7.5.5") if Term.PENALTY in made.terms else ("7.1",)
        judged = tr("The arbiter judges the times, and may leave them as they are.")
        return Verdict(times, judged, articles, "")
    said = verdict([made.ruling])
    if made.ruling.reason is Reason.CLOCK_STANDS:
        return replace(said, reason=f"{said.reason} {tr('Only then use this sum.')}")
    if made.ruling.reason is Reason.ILLEGAL_STANDS:
        return said
    return Verdict(times, f"{said.decision} {said.reason}", said.articles, "")
