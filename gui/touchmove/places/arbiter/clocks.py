"""The clocks: the times and the move counter that are proposed, with their sum."""

from collections.abc import Callable
from functools import partial

import chess
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from touchmove.files.times import parse_clock_reading, parse_duration, parse_time_control
from touchmove.floor.report import Report, both_times, clocks_line, on_sheet
from touchmove.floor.sheet import read_sheet
from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import Pace, Proposal, Readings, Reason, Term
from touchmove.places.arbiter.reports import report_button
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, notation_field
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column, column_in, fill, refill, row, row_in
from touchmove.widgets.lists import drop_down
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.ruling_card import RulingCard
from touchmove.widgets.settings import Settings
from touchmove.wording.clocks import exact_digits
from touchmove.wording.pieces import player_name, to_move
from touchmove.wording.rulings import Verdict, verdict

# The cases, by their articles.
_RESTORED, _SET_WRONGLY, _FAULTY = "7.1", "6.10.2", "6.10.1"
_ESTIMATES = {Term.UNEXPLAINED, Term.GIVEN_BACK, Term.DELAY, Term.TO_PLAY_ON}


def keep_field(settings: Settings, name: str, field: QLineEdit | QAbstractButton) -> None:
    """It comes back as it was left, even after Quit."""
    if isinstance(field, QLineEdit):
        field.setText(settings.recall(name, ""))
        field.textChanged.connect(partial(settings.remember, name))
    else:
        field.setChecked(settings.recall(name, field.isChecked()))
        field.toggled.connect(partial(settings.remember, name))


class ClockForm(QWidget):
    """The control and both readings. Its owner places the two ticks and the `sum`."""

    _readings: Readings

    def __init__(self, settings: Settings, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._on_change, self.form = on_change, QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.control = self.new_field(tr("Time control"), "90+30")
        keep_field(settings, "control on the floor", self.control)
        names = {chess.WHITE: tr("White’s clock"), chess.BLACK: tr("Black’s clock")}
        self.shown = {color: self.new_field(name, "0:00:00") for color, name in names.items()}
        for field in self.control, *self.shown.values():
            self.form.addRow(field.accessibleName(), field)
        self.supervised = QCheckBox(tr("Supervised"))
        self.gives_back = QCheckBox(tr("Give back the time of the cancelled moves"))
        self.gives_back.clicked.connect(on_change)
        # Each is a name, and then a figure for White and for Black.
        self.lines: list[tuple[str, ...]] = []
        self.fault, self.judgement = plain_label(tone="fault"), plain_label(role="small")
        self.sum, self._table = QWidget(), column(spacing=look.px(2))
        column_in(self.sum, self.fault, self._table, self.judgement)

    def new_field(self, name: str = "", example: str = "") -> QLineEdit:
        field = notation_field(name, placeholderText=example, maxLength=400)
        field.textEdited.connect(self._on_change)
        return field

    def work_out(self, ply: int, propose: Callable[[Readings], Proposal | None]) -> Proposal | None:
        """Show the proposal line by line, or why there is none."""
        made, fault = None, ""
        typed = {color: field.text().strip() for color, field in self.shown.items()}
        try:
            if text := self.control.text().strip():
                control = parse_time_control(text)
                shown = {c: parse_clock_reading(t, control.pace) for c, t in typed.items() if t}
                self._readings = Readings(control, ply, shown, self.supervised.isChecked())
                made = propose(self._readings)
        except InputError as error:
            fault = str(error)
        self.lines = _lines(made) if made else []
        rows = [("", *map(player_name, chess.COLORS)), *self.lines] if made else []
        bold = rows[:1] + rows[-2:]
        refill(self._table, *(_row(*cells, bold=cells in bold) for cells in rows))
        show_or_hide(self.fault, fault)
        show_or_hide(self.judgement, _judgement(made) if made else "")
        self.sum.setVisible(bool(made or fault))
        return made

    def added_to(self, report: Report) -> Report:
        """With the readings and the sum, if there is one."""
        if self.lines:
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
        Term.UNEXPLAINED: tr("Time that no clock shows"),
        Term.GIVEN_BACK: tr("Used on the cancelled moves"),
        # Translators: the seconds that the clock waits on each move, added up.
        Term.DELAY: tr("The delay on each move"),
        Term.TO_PLAY_ON: tr("So that no flag falls"),
    }
    lines: list[tuple[str, ...]] = []
    for term, both in made.terms.items():
        signs = {c: "−" if both[c] < 0 else "+" for c in chess.COLORS}
        figures = [signs[c] * bool(lines) + exact_digits(abs(both[c])) for c in chess.COLORS]
        lines.append((names[term] + " *" * (term in _ESTIMATES), *figures))
    lines.append((tr("Set the clock to"), *(exact_digits(made.time(c)) for c in chess.COLORS)))
    return [*lines, (tr("Move counter"), *(str(made.counter(c)) for c in chess.COLORS))]


def _judgement(made: Proposal) -> str:
    if made.terms.keys() & _ESTIMATES:
        return tr("* An estimate: this part is the arbiter’s judgement. The rest is counted.")
    return tr("Every line is counted. Any other change is the arbiter’s judgement.")


def _row(name: str, *figures: str, bold: bool) -> QWidget:
    made, labels = QWidget(), [plain_label(isolate(f), wrap=False, bold=bold) for f in figures]
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        label.setFixedWidth(look.px(80))
    row_in(made, Grow(plain_label(name, bold=bold)), *labels, spacing=0)
    return made


class ClocksPage(ColumnPage):
    _said: Verdict

    def __init__(self, app: App) -> None:
        super().__init__(tr("The clocks"), app.show_home)
        cases = {
            _RESTORED: tr("A position is restored"),
            _SET_WRONGLY: tr("The clock was set wrongly"),
            _FAULTY: tr("The clock is faulty"),
        }
        self.case, self.given = Choices("", cases), ClockForm(app.settings, self._rule)
        self.case.check(_RESTORED)
        self.card, self.report = RulingCard(app.show_article), report_button(app, self._draft)
        self.now, self.back = _Move(self._rule), _Move(self._rule)
        self.offender, self.slower = self._player(tr("Nobody")), self._player(tr("Nobody"))
        self.whose = self._player(tr("Both players"))
        self.wrong, self.elapsed = self.given.new_field(), self.given.new_field()
        # Each has its name, and its case unless it belongs to all.
        self._rows: dict[_Move | QComboBox | QLineEdit, tuple[str, str]] = {
            self.now: (tr("The game is at move"), ""),
            self.back: (tr("It goes back to move"), _RESTORED),
            self.offender: (tr("A first illegal move by"), _RESTORED),
            self.wrong: (tr("It was set to"), _SET_WRONGLY),
            # Translators: whose half of the clock was set wrongly. "White" or "Black" follows.
            self.whose: (tr("On the side of"), _SET_WRONGLY),
            self.elapsed: (tr("Minutes since the start"), _FAULTY),
            self.slower: (tr("Who used more time?"), _FAULTY),
        }
        for field, (name, _) in self._rows.items():
            self.given.form.addRow(name, field)
        self.card.column.insertWidget(2, self.given.sum)
        self.heading.addWidget(self.report)
        form = column(self.given, self.given.gives_back, self.given.supervised, None)
        sides = row(Grow(form), Grow(column(self.card, None)), spacing=look.px(24))
        fill(self.column, self.case, sides, Grow(None))
        self.case.chosen.connect(self._rule)
        self.given.supervised.clicked.connect(self._rule)
        self.setFocusProxy(self.given.control)
        self._rule()

    def _player(self, neither: str) -> QComboBox:
        box = drop_down({None: neither} | {color: player_name(color) for color in chess.COLORS})
        box.activated.connect(self._rule)
        return box

    def _rule(self) -> None:
        for field, (_, case) in self._rows.items():
            self.given.form.setRowVisible(field, case in ("", self.case.value))
        self.given.gives_back.setVisible(self.case.value == _RESTORED)
        self.given.supervised.hide()
        made = self.given.work_out(self.now.ply, self._propose)
        self.report.setVisible(bool(made))
        if made:
            self._said = said = _verdict(made)
            self.card.show_words(said.decision, said.reason, said.articles, tone="accent")
        else:
            hint = tr("Write down both times and the move before you change the clock.")
            if self.case.value == _FAULTY:
                hint += " " + tr("Leave out a time that cannot be read.")
            self.card.show_words(tr("Fill in the form."), hint)

    def _propose(self, readings: Readings) -> Proposal | None:
        case, pace = self.case.value, readings.control.pace
        self.given.supervised.setVisible(pace is not Pace.CLASSICAL and case != _FAULTY)
        if case == _FAULTY and (text := self.elapsed.text().strip()):
            return readings.replaced(parse_duration(text, 60, pace), self.slower.currentData())
        if len(readings.shown) < 2:
            return None
        if case == _SET_WRONGLY and (text := self.wrong.text().strip()):
            wrong, whose = parse_time_control(text), self.whose.currentData()
            return readings.corrected(
                {c: wrong if whose in (c, None) else readings.control for c in chess.COLORS}
            )
        if case == _RESTORED and self.back.ply > self.now.ply:
            raise InputError(tr("The game cannot go back to a later move."))
        if case == _RESTORED and self.now.ply:
            offender, gives_back = self.offender.currentData(), self.given.gives_back.isChecked()
            return readings.restored(self.back.ply, offender, gives_back=gives_back)
        return None

    def _draft(self) -> Report:
        given = []
        for field, (name, _) in self._rows.items():
            value = field.currentText() if isinstance(field, QComboBox) else field.text()
            if field.isVisible():
                given.append(f"{name}: {isolate(value)}")
        report = on_sheet(tr("The clocks"), read_sheet(""), 0, None, self._said, *given)
        return self.given.added_to(report)


class _Move(QWidget):
    """A move's number, and who has the move."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.number = QSpinBox(minimum=1, maximum=999)
        self.turn = drop_down({color: to_move(color) for color in chess.COLORS})
        row_in(self, self.number, Grow(self.turn))
        self.setFocusProxy(self.number)
        self.number.valueChanged.connect(on_change)
        self.turn.activated.connect(on_change)

    def text(self) -> str:
        return f"{self.number.value()} · {self.turn.currentText()}"

    @property
    def ply(self) -> int:
        return 2 * (self.number.value() - 1) + (not self.turn.currentData())


def _verdict(made: Proposal) -> Verdict:
    white, black = (exact_digits(made.time(color)) for color in chess.COLORS)
    times = tr("Clock: White {white}, Black {black}", white=white, black=black)
    if made.ruling is None and made.article == _FAULTY:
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
