"""What a lesson begins from: its position, its players and its kind of game."""

import math

import chess
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QLineEdit, QWidget

from touchmove.files.characters import plain
from touchmove.files.fen import make_fen
from touchmove.files.score import read_position
from touchmove.files.times import parse_clock_reading, parse_time_control
from touchmove.i18n import InputError, reporting, tr
from touchmove.laws import Game, Regulations, TimeControl
from touchmove.lessons.lesson import LONGEST_TITLE, MOST_MOVES, Lesson
from touchmove.lessons.recording import opening_of
from touchmove.places.lessons.editing import Field
from touchmove.widgets.controls import button, notation_field
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.editor import ask_position
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, row
from touchmove.widgets.regulation_fields import RegulationFields
from touchmove.widgets.settings import Settings
from touchmove.wording.clocks import exact_digits, make_time_control
from touchmove.wording.pieces import player_name

_ON_THE_BOARD, _STARTING, _TYPED = range(3)


class OpeningDialog(FormDialog):
    """It makes a new `lesson`, or changes the players and the rules of the one that it is given."""

    def __init__(
        self, parent: QWidget, settings: Settings, game: Game, lesson: Lesson | None = None
    ) -> None:
        title = tr("Players and rules") if lesson else tr("Record a lesson")
        super().__init__(parent, title, Standard.Cancel)
        self._game, self._settings, self._is_new = game, settings, lesson is None
        usual = Regulations(rook_first=game.regulations.rook_first)
        self.lesson = lesson or Lesson("", regulations=usual)
        self.fault = plain_label(bold=True)
        self.title = Field(tr("Title"), LONGEST_TITLE, self.fault.setText)
        self.title.setPlaceholderText(tr("My lesson"))
        self.position = QComboBox()
        self.position.addItems(
            [tr("The position in your game"), tr("The starting position"), tr("From a FEN")]
        )
        self.fen = notation_field(text=make_fen(game.turn.board))
        self.fen.setMinimumWidth(26 * self.fontMetrics().height())
        self.set_up = button(tr("Set &up a position…"), self._open_editor)
        self.clock = QLineEdit(placeholderText=tr("None, or such as {control}", control="90+30"))
        self.names: dict[chess.Color, Field] = {}
        self.times: dict[chess.Color, QLineEdit] = {}
        self.tournament = QCheckBox(tr("Tournament play: a faulty move stays on the board"))
        self.unwatched = QCheckBox(tr("No arbiter is at the board"))
        self.rules = RegulationFields(lambda regulation: regulation.in_lesson)
        self.flipped = QCheckBox(tr("Black at the bottom"))
        if lesson:
            self.buttons.addButton(Standard.Ok)
        else:
            self.buttons.addButton(tr("Record"), QDialogButtonBox.ButtonRole.AcceptRole)
        form = self.form
        form.addRow(tr("Title"), self.title)
        form.addRow(tr("Position"), row(Grow(self.position), self.set_up, spacing=STYLED))
        form.addRow("FEN", self.fen)
        for index in range(form.rowCount()):
            form.setRowVisible(index, self._is_new)
        form.addRow(tr("Clock"), self.clock)
        self._add_player(chess.WHITE, self.lesson.white)
        self._add_player(chess.BLACK, self.lesson.black)
        for label, number in self.rules.rows:
            if label:
                form.addRow(label, number)
        ticks = [widget for label, widget in self.rules.rows if not label]
        for widget in self.tournament, self.unwatched, *ticks, self.flipped, self.fault:
            form.addRow(widget)
        self.unwatched.toggled.connect(self._on_unwatched)
        self._show_kind(self.lesson)
        self.position.activated.connect(self._on_position)
        self.fen.textEdited.connect(self._on_fen)

    def accept(self) -> None:
        with reporting(self.fault.setText):
            self.lesson = self._with_kind(self._opening() if self._is_new else self.lesson)
            super().accept()

    def _add_player(self, color: chess.Color, name: str) -> None:
        self.names[color] = Field(tr("Name"), LONGEST_TITLE, self.fault.setText)
        self.names[color].setText(name)
        left = self.lesson.seconds_left
        time = self.times[color] = notation_field(
            tr("Time left"), _written(left[color]) if left else ""
        )
        time.setPlaceholderText(time.accessibleName())
        time.hide()
        self.clock.textChanged.connect(lambda text: time.setVisible(bool(text)))
        self.form.addRow(player_name(color), row(Grow(self.names[color], 2), Grow(time)))

    def _show_kind(self, lesson: Lesson) -> None:
        self.clock.setText(make_time_control(lesson.control) if lesson.control else "")
        self.rules.show(lesson.regulations)
        self.tournament.setChecked(lesson.tournament)
        self.unwatched.setChecked(not lesson.watched)
        self.flipped.setChecked(lesson.flipped)

    def _with_kind(self, lesson: Lesson) -> Lesson:
        """What only the file can say is kept."""
        clock = plain(self.clock.text()).strip()
        control = parse_time_control(clock) if clock else None
        return replace(
            lesson,
            regulations=self.rules.applied_to(lesson.regulations),
            watched=not self.unwatched.isChecked(),
            tournament=self.tournament.isChecked(),
            control=control,
            seconds_left=self._seconds_left(control) if control else lesson.seconds_left,
            white=self.names[chess.WHITE].text().strip(),
            black=self.names[chess.BLACK].text().strip(),
            flipped=self.flipped.isChecked(),
        )

    def _seconds_left(self, control: TimeControl) -> tuple[float, float] | None:
        """A time that is left empty is the control's. Raises InputError."""
        usual = control.starting_seconds
        typed = {color: time.text().strip() for color, time in self.times.items()}
        # One that was not edited keeps its fraction of a second.
        left = list(self.lesson.seconds_left or (usual, usual))
        for color, text in typed.items():
            if text != _written(left[color]):
                left[color] = parse_clock_reading(text, control.pace) if text else usual
                if not 0 < left[color] <= 100 * 3600:
                    raise InputError(tr("A time must be more than 0, and at most 100 hours."))
        return (left[0], left[1]) if any(typed.values()) else None

    def _opening(self) -> Lesson:
        # Reading the FEN also refuses a position that only an illegal move could have left.
        typed = read_position(self.fen.text()).board.copy(stack=MOST_MOVES)
        board, moves = typed.root(), tuple(typed.move_stack)
        if self.position.currentIndex() == _ON_THE_BOARD:
            board, moves = opening_of(self._game)
        title = self.title.text().strip() or self.title.placeholderText()
        return replace(self.lesson, title=title, board=board, moves=moves)

    def _open_editor(self) -> None:
        try:
            board = read_position(self.fen.text()).board
        except InputError:
            board = self._game.turn.board
        ask_position(self, self._settings, board, self._use)

    def _on_fen(self, text: str) -> None:
        """What is assumed or left unread is said before the lesson is made."""
        self.position.setCurrentIndex(_TYPED)
        try:
            self.fault.setText(" ".join(read_position(text).notes))
        except InputError:
            self.fault.clear()

    def _use(self, board: chess.Board) -> None:
        self.position.setCurrentIndex(_TYPED)
        self.fen.setText(make_fen(board))
        self.fault.clear()

    def _on_unwatched(self, is_unwatched: bool) -> None:
        """With nobody watching, nobody puts a faulty move back."""
        self.tournament.setChecked(is_unwatched or self.tournament.isChecked())
        self.tournament.setEnabled(not is_unwatched)

    def _on_position(self, choice: int) -> None:
        self.fen.setText(make_fen(chess.Board() if choice == _STARTING else self._game.turn.board))


def _written(seconds: float) -> str:
    """With its hours, so that it has only one meaning."""
    return exact_digits(math.ceil(seconds))
