"""The tournament that a player is preparing for: its form, and a game that rehearses it."""

import chess
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import Pace, TimeControl
from touchmove.play.stockfish import SHIPPED, STRENGTHS
from touchmove.players.progress import NextEvent
from touchmove.players.store import the_players
from touchmove.record.setup import Opponent, Setup
from touchmove.widgets import look
from touchmove.widgets.controls import Choices
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import column_in
from touchmove.widgets.lists import drop_down, select
from touchmove.wording.clocks import control_in_words

NO_CLOCK, OTHER_CLOCK, USUAL_CLOCK = "none", "custom", "15+10"
_ON_BUTTONS = "3+2", USUAL_CLOCK, "90+30"
_IN_THE_LIST = "45+15", "40/90,30+30", "60+30", "30+30", "25+10", "10+5", "5+3", "5d3"
_USUAL_EVENT = NextEvent(USUAL_CLOCK, 800, keep_score=False)


def nearest_strength(elo: int) -> int:
    """One of the computer's steps, or 0 for 0, which is full strength."""
    return elo and min(STRENGTHS, key=lambda step: abs(step - elo))


def event_setup(event: NextEvent, color: chess.Color, *, mischief: bool = True) -> Setup:
    """A round with the player as `color`. Raises InputError if the time control is unreadable."""
    return Setup(
        tournament=True,
        control=parse_time_control(event.control),
        opponent=Opponent(not color, SHIPPED, nearest_strength(event.elo), mischief),
        keep_score=event.keep_score,
        # A watching arbiter would catch the computer before the player could.
        watched=not mischief,
    )


class ClockField(QWidget):
    """Buttons for the usual time controls, and a field for any other, which is said in words."""

    changed = Signal()

    def __init__(self, *, may_be_none: bool) -> None:
        super().__init__()
        none = {NO_CLOCK: tr("No clock")} if may_be_none else {}
        usual = {text: isolate(text) for text in _ON_BUTTONS}
        self.choices = Choices("", none | usual | {OTHER_CLOCK: tr("Other…")})
        self.choices.check(USUAL_CLOCK)
        self.other = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.other.addItems(_IN_THE_LIST)
        self.other.setAccessibleName(tr("Custom time control"))
        self.other.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        # It would turn a typed 5 into 5+3.
        self.other.setCompleter(None)  # type: ignore[arg-type]
        self.note = plain_label(quiet=True)
        # None for no clock, and also while `is_faulty`.
        self.control: TimeControl | None = None
        self.is_faulty = False
        column_in(self, self.choices, self.other, self.note, spacing=look.px(6))
        self.setFocusProxy(self.choices)
        self.choices.chosen.connect(self._read)
        self.other.editTextChanged.connect(self._read)

    @property
    def text(self) -> str:
        """As it was typed, or NO_CLOCK."""
        chosen: str = self.choices.value
        return self.other.currentText() if chosen == OTHER_CLOCK else chosen

    def enter(self, text: str) -> None:
        """The text of a control, or the key of a button."""
        self.choices.check(text if text in self.choices.buttons else OTHER_CLOCK)
        if text not in self.choices.buttons:
            self.other.setEditText(text)
        self._read()

    def _read(self) -> None:
        for part in self.other, self.note:
            part.setVisible(self.choices.value == OTHER_CLOCK)
        self.control, self.is_faulty = None, False
        if self.choices.value != NO_CLOCK:
            try:
                self.control = parse_time_control(self.text)
                self.note.setText(control_in_words(self.control))
            except InputError as error:
                self.is_faulty = True
                self.note.setText(str(error))
        look.set_tone(self.note, "fault" if self.is_faulty else "")
        self.changed.emit()


class EventFields:
    """It adds its rows to the form."""

    def __init__(self, form: QFormLayout) -> None:
        self.clock = ClockField(may_be_none=False)
        self.strength = drop_down({elo: tr("About {rating}", rating=elo) for elo in STRENGTHS})
        self.keep_score = QCheckBox(tr("I must write down the moves"))
        form.addRow(tr("Clock:"), self.clock)
        form.addRow(tr("Opponents:"), self.strength)
        form.addRow("", self.keep_score)
        self.widgets = self.clock, self.strength, self.keep_score
        self.clock.changed.connect(self._on_clock)
        self.show_current()

    @property
    def event(self) -> NextEvent:
        return NextEvent(self.clock.text, self.strength.currentData(), self.keep_score.isChecked())

    def show_current(self) -> None:
        """The event of the player who is chosen now."""
        event = the_players().current.event or _USUAL_EVENT
        select(self.strength, nearest_strength(event.elo))
        self.clock.enter(event.control)
        self.keep_score.setChecked(event.keep_score)

    def _on_clock(self) -> None:
        """A new clock proposes what the Laws ask: a scoresheet only in standard chess."""
        if control := self.clock.control:
            self.keep_score.setChecked(control.pace is Pace.CLASSICAL)


class NextEventDialog(FormDialog):
    """Once it is accepted, the event is the current player's."""

    def __init__(self, parent: QWidget) -> None:
        buttons = Standard.Ok | Standard.Cancel
        super().__init__(parent, tr("My next event"), buttons, width=look.px(560))
        self.form.addRow(plain_label(tr("What will your tournament be like?"), role="heading"))
        self.fields = EventFields(self.form)
        ok, clock = self.buttons.button(Standard.Ok), self.fields.clock
        ok.setDisabled(clock.is_faulty)
        clock.changed.connect(lambda: ok.setDisabled(clock.is_faulty))

    def accept(self) -> None:
        the_players().set_event(self.fields.event)
        super().accept()
