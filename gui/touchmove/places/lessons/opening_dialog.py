"""What a lesson begins from: its position, its players and its kind of game."""

import math

import chess
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from touchmove.files.characters import plain
from touchmove.files.fen import make_fen
from touchmove.files.score import read_position
from touchmove.files.times import parse_clock_reading, parse_time_control
from touchmove.i18n import InputError, reporting, tr
from touchmove.laws import Game, Regulations, TimeControl
from touchmove.lessons.lesson import MOST_MOVES, Lesson
from touchmove.lessons.recording import opening_of
from touchmove.places.lessons.editing import WordsDialog
from touchmove.widgets.controls import button, notation_field
from touchmove.widgets.editor import ask_position
from touchmove.widgets.layout import Grow, row
from touchmove.widgets.regulation_fields import RegulationFields
from touchmove.widgets.settings import Settings
from touchmove.wording.clocks import exact_digits, make_time_control
from touchmove.wording.pieces import player_name


class OpeningDialog(WordsDialog):
    """It makes a new `lesson` from the game's position, or changes the one that it is given."""

    def __init__(
        self, parent: QWidget, settings: Settings, game: Game, lesson: Lesson | None = None
    ) -> None:
        super().__init__(parent, tr("Players and rules") if lesson else tr("Record a lesson"))
        board, moves = opening_of(game)
        usual = Regulations(rook_first=game.regulations.rook_first)
        self.lesson = lesson = lesson or Lesson("", board=board, moves=moves, regulations=usual)
        self.title = self.add_field(tr("Title"), lesson.title)
        self.title.setPlaceholderText(tr("My lesson"))
        self._board = self._first = lesson.game().turn.board
        self.fen = notation_field(tr("Position"), make_fen(self._board))
        self.fen.textEdited.connect(self._on_fen)
        set_up = button(
            tr("Set &up a position…"), lambda: ask_position(self, settings, self._board, self._use)
        )
        self.form.addRow(tr("Position"), self.fen)
        self.form.addRow("", row(set_up, None))
        self.clock = QLineEdit(placeholderText=tr("None, or such as {control}", control="90+30"))
        self.form.addRow(tr("Clock"), self.clock)
        self.names: dict[chess.Color, QLineEdit] = {}
        self.times: dict[chess.Color, QLineEdit] = {}
        for color, name in (chess.WHITE, lesson.white), (chess.BLACK, lesson.black):
            left = _written(lesson.seconds_left[color]) if lesson.seconds_left else ""
            self.names[color] = self.field(tr("Name"), name)
            self.times[color] = time = notation_field(tr("Time left"), left, visible=False)
            time.setPlaceholderText(time.accessibleName())
            self.clock.textChanged.connect(lambda text, time=time: time.setVisible(bool(text)))
            self.form.addRow(player_name(color), row(Grow(self.names[color], 2), time))
        self.clock.setText(make_time_control(lesson.control) if lesson.control else "")
        self.tournament = QCheckBox(tr("Tournament play: a faulty move stays on the board"))
        self.tournament.setChecked(lesson.tournament)
        self.unwatched = QCheckBox(tr("No arbiter is at the board"))
        self.unwatched.toggled.connect(self._on_unwatched)
        self.unwatched.setChecked(not lesson.watched)
        self.flipped = QCheckBox(tr("Black at the bottom"))
        self.flipped.setChecked(lesson.flipped)
        self.rules = RegulationFields(lambda regulation: regulation.in_lesson)
        self.rules.show(lesson.regulations)
        for label, number in self.rules.rows:
            if label:
                self.form.addRow(label, number)
        ticks = [widget for label, widget in self.rules.rows if not label]
        for widget in self.tournament, self.unwatched, *ticks, self.flipped, self.fault:
            self.form.addRow(widget)

    def accept(self) -> None:
        """What only the file can say is kept, and so are the moves before an unedited position."""
        with reporting(self.fault.setText):
            lesson, clock = self.lesson, plain(self.clock.text()).strip()
            # Reading the FEN also refuses a position that only an illegal move could have left.
            typed = read_position(self.fen.text()).board.copy(stack=MOST_MOVES)
            if self.fen.text() != make_fen(self._first):
                lesson = replace(lesson, board=typed.root(), moves=tuple(typed.move_stack))
            control = parse_time_control(clock) if clock else None
            self.lesson = replace(
                lesson,
                title=self.title.text().strip() or self.title.placeholderText(),
                regulations=self.rules.applied_to(lesson.regulations),
                watched=not self.unwatched.isChecked(),
                tournament=self.tournament.isChecked(),
                control=control,
                seconds_left=self._seconds_left(control) if control else lesson.seconds_left,
                white=self.names[chess.WHITE].text().strip(),
                black=self.names[chess.BLACK].text().strip(),
                flipped=self.flipped.isChecked(),
            )
            super().accept()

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

    def _on_fen(self, text: str) -> None:
        """What is assumed or left unread is said before the lesson is made."""
        with reporting(self.fault.setText):
            read = read_position(text)
            self._board = read.board
            self.fault.setText(" ".join(read.notes))

    def _use(self, board: chess.Board) -> None:
        self.fen.setText(make_fen(board))
        self._on_fen(self.fen.text())

    def _on_unwatched(self, is_unwatched: bool) -> None:
        """With nobody watching, nobody puts a faulty move back."""
        self.tournament.setChecked(is_unwatched or self.tournament.isChecked())
        self.tournament.setEnabled(not is_unwatched)


def _written(seconds: float) -> str:
    """With its hours, so that it has only one meaning."""
    return exact_digits(math.ceil(seconds))
