"""The clocks: the times and the move counter that are proposed, with their sum."""

from collections.abc import Callable
from functools import partial

import chess
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from touchmove.files.times import parse_clock_reading, parse_duration, parse_time_control
from touchmove.floor.irregularity import Settlement
from touchmove.floor.report import Report, both_times, clocks_line, on_sheet
from touchmove.floor.sheet import read_sheet
from touchmove.i18n import InputError, isolate, look_up, text_tables, tr
from touchmove.laws import Pace, Proposal, Readings, Reason, Term
from touchmove.places.arbiter.reports import report_button
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, button, notation_field
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column, fill, refill, row, row_in
from touchmove.widgets.lists import drop_down
from touchmove.widgets.pages import ColumnPage
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.clocks import exact_digits
from touchmove.wording.pieces import player_name, to_move
from touchmove.wording.rulings import Verdict, verdict

# The cases, by their articles.
_RESTORED, _SET_WRONGLY, _FAULTY = "7.1", "6.10.2", "6.10.1"
_CONTROL = "control on the floor"
_ESTIMATES = {Term.UNEXPLAINED, Term.GIVEN_BACK, Term.DELAY, Term.TO_PLAY_ON}


class ClocksPage(ColumnPage):
    _said: Verdict
    _readings: Readings
    # That of the irregularity which has filled in the form, if one has.
    _pace: Pace | None = None

    def __init__(self, app: App, dialog: QDialog | None = None) -> None:
        """In a `dialog`, Report… accepts that, and whoever opened it writes the report."""
        super().__init__(tr("The clocks"), dialog.reject if dialog else app.show_home)
        cases = {
            _RESTORED: tr("A position is restored"),
            _SET_WRONGLY: tr("The clock was set wrongly"),
            _FAULTY: tr("The clock is faulty"),
        }
        self.case, self._form = Choices("", cases), QFormLayout()
        self.case.check(_RESTORED)
        self.card, self.report = RulingCard(app.show_article), report_button(app, self.draft)
        if dialog:
            self.report = button(tr("Report…"), dialog.accept, "primary")
            self.case.hide()
        self.control = self._field("90+30")
        self.control.setText(app.settings.recall(_CONTROL, ""))
        self.control.textEdited.connect(partial(app.settings.remember, _CONTROL))
        self.shown = {color: self._field("0:00:00") for color in chess.COLORS}
        self.now, self.back = _Move(self._rule), _Move(self._rule)
        self.offender, self.slower = self._player(tr("Nobody")), self._player(tr("Nobody"))
        self.whose = self._player(tr("Both players"))
        self.wrong, self.elapsed = self._field(), self._field()
        self.supervised = QCheckBox(tr("Supervised"))
        self.gives_back = QCheckBox(tr("Give back the time of the cancelled moves"))
        # Each is a name, and then a figure for White and for Black.
        self.lines: list[tuple[str, ...]] = []
        self._table, self.judgement = column(spacing=look.px(2)), plain_label(role="small")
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
        self._form.addRow(tr("Time control"), self.control)
        self._form.addRow(tr("White’s clock"), self.shown[chess.WHITE])
        self._form.addRow(tr("Black’s clock"), self.shown[chess.BLACK])
        for field, (name, _) in self._rows.items():
            self._form.addRow(name, field)
        self.card.column.insertLayout(2, column(self._table, self.judgement))
        self.heading.addWidget(self.report)
        form = column(self._form, self.gives_back, self.supervised, None)
        sides = row(Grow(form), Grow(column(self.card, None)), spacing=look.px(24))
        fill(self.column, self.case, sides, Grow(None))
        for signal in self.case.chosen, self.supervised.clicked, self.gives_back.clicked:
            signal.connect(self._rule)
        self.setFocusProxy(self.control)
        self._rule()

    def restore(self, settled: Settlement, now: int) -> None:
        """All but the control and the readings, for an illegal move found after `now` plies."""
        game = settled.game
        assert game.clock
        self._pace = game.clock.control.pace
        for field in self.shown.values():
            field.clear()
        self.offender.setCurrentIndex(self.offender.findData(settled.offender))
        self.supervised.setChecked(game.regulations.supervised)
        back = game.turn.board.ply()
        self.back.set_ply(back)
        # Under Article A.5 there was no reply, whatever else the sheet has.
        self.now.set_ply(now if game.has_competition_rules else min(now, back + 1))
        self.now.setEnabled(game.has_competition_rules)
        for decided in self.back, self.offender, self.supervised:
            decided.setEnabled(False)
        self._rule()

    def _field(self, example: str = "") -> QLineEdit:
        field = notation_field(placeholderText=example, maxLength=400)
        field.textEdited.connect(self._rule)
        return field

    def _player(self, neither: str) -> QComboBox:
        box = drop_down({None: neither} | {color: player_name(color) for color in chess.COLORS})
        box.activated.connect(self._rule)
        return box

    def _rule(self) -> None:
        for field, (_, case) in self._rows.items():
            self._form.setRowVisible(field, case in ("", self.case.value))
        self.gives_back.setVisible(self.case.value == _RESTORED)
        self.supervised.hide()
        made, tone = None, ""
        hint = tr("Write down both times and the move before you change the clock.")
        if self.case.value == _FAULTY:
            hint += " " + tr("Leave out a time that cannot be read.")
        try:
            made = self._propose() if self.control.text().strip() else None
        except InputError as error:
            hint, tone = str(error), "fault"
        self.lines = _lines(made) if made else []
        rows = [("", *map(player_name, chess.COLORS)), *self.lines] if made else []
        bold = rows[:1] + rows[-2:]
        refill(self._table, *(_row(*cells, bold=cells in bold) for cells in rows))
        show_or_hide(self.judgement, _judgement(made) if made else "")
        self.report.setVisible(bool(made))
        if made:
            self._said = said = _verdict(made)
            self.card.show_words(said.decision, said.reason, said.articles, tone="accent")
        else:
            self.card.show_words(tr("Fill in the form."), hint, tone=tone)

    def _propose(self) -> Proposal | None:
        """None while something is missing. Raises InputError."""
        control = parse_time_control(self.control.text().strip())
        case, pace = self.case.value, control.pace
        if self._pace not in (None, pace):
            raise InputError(tr("This time control is for another kind of game."))
        self.supervised.setVisible(pace is not Pace.CLASSICAL and case != _FAULTY)
        typed = {color: field.text().strip() for color, field in self.shown.items()}
        shown = {color: parse_clock_reading(text, pace) for color, text in typed.items() if text}
        readings = Readings(control, self.now.ply, shown, self.supervised.isChecked())
        self._readings = readings
        if case == _FAULTY and (text := self.elapsed.text().strip()):
            return readings.replaced(parse_duration(text, 60, pace), self.slower.currentData())
        if len(shown) < 2:
            return None
        if case == _SET_WRONGLY and (text := self.wrong.text().strip()):
            wrong, whose = parse_time_control(text), self.whose.currentData()
            was_set = {c: wrong if whose in (c, None) else control for c in chess.COLORS}
            return readings.corrected(was_set)
        if case == _RESTORED and self.back.ply > self.now.ply:
            raise InputError(tr("The game cannot go back to a later move."))
        if case == _RESTORED and self.now.ply:
            offender, gives_back = self.offender.currentData(), self.gives_back.isChecked()
            return readings.restored(self.back.ply, offender, gives_back=gives_back)
        return None

    def draft(self) -> Report:
        given = []
        for field, (name, _) in self._rows.items():
            value = field.currentText() if isinstance(field, QComboBox) else field.text()
            if self._form.isRowVisible(field):
                given.append(f"{name}: {isolate(value)}")
        for name, white, black in self.lines:
            given.append(f"{name}: {both_times({chess.WHITE: white, chess.BLACK: black})}")
        given.append(self.judgement.text())
        report = on_sheet(tr("The clocks"), read_sheet(""), 0, None, self._said, *given)
        report.fields["clocks"] = clocks_line(self._readings.control, self._readings.shown)
        return report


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

    def set_ply(self, ply: int) -> None:
        self.number.setValue(ply // 2 + 1)
        self.turn.setCurrentIndex(ply % 2)

    @property
    def ply(self) -> int:
        return 2 * (self.number.value() - 1) + (not self.turn.currentData())


def _lines(made: Proposal) -> list[tuple[str, ...]]:
    lines: list[tuple[str, ...]] = []
    for term, both in made.terms.items():
        signs = {c: "−" if both[c] < 0 else "+" for c in chess.COLORS}
        figures = [signs[c] * bool(lines) + exact_digits(abs(both[c])) for c in chess.COLORS]
        name = look_up(text_tables("arbiter.toml")["terms"][term.name]["title"])
        lines.append((name + " *" * (term in _ESTIMATES), *figures))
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
