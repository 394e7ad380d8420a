"""A lesson: a position, and steps of acts with captions. It holds no ruling to show."""

from collections.abc import Callable, Sized

import chess
from msgspec import Struct
from msgspec.structs import astuple, replace

from touchmove.i18n import InputError, look_up, notation_in_order, tr
from touchmove.laws import Conditions, Game, Reason
from touchmove.laws.acts import Act
from touchmove.lessons.toml_text import Layout

VERSION = 3
SUFFIX = ".touchmove"

MOST_BYTES = 256 * 1024
MOST_STEPS = 200
MOST_ACTS = 40
MOST_MOVES = 1200
LONGEST_TITLE = 120
LONGEST_CAPTION = 400
LONGEST_NOTES = 4000
LONGEST_TEXT = 800
MOST_LINES = 16
MOST_CHOICES = 5

# An arrow from one square to another, or a ring if they are the same.
Arrow = tuple[chess.Square, chess.Square]
# The players', indexed by colour. Either may be empty.
Names = tuple[str, str]
UNNAMED = ("", "")


class Task(Struct, frozen=True):
    """What the learner does before the step is shown: its acts by hand, or a choice."""

    prompt: str
    hint: str = ""
    # Any of these rulings does the task, whichever acts bring it.
    goal: tuple[Reason, ...] = ()
    choices: tuple[str, ...] = ()
    # The index of the right choice.
    answer: int = 0


class Step(Struct, frozen=True):
    acts: tuple[Act, ...] = ()
    caption: str = ""
    # The acts on a second board, shown beside the first.
    beside: tuple[Act, ...] = ()
    marks: tuple[Arrow, ...] = ()
    # Whether the step begins again from the last position that was set up, or from a new one.
    restart: bool = False
    board: chess.Board | None = None
    # For tests alone: what the author expects the Laws to say.
    expect: tuple[Reason, ...] = ()
    task: Task | None = None
    # The lecturer's words, in place of a reading.
    ruling: str = ""
    # What was decided when it really happened.
    then: str = ""
    # The lines of a slide that shows no board. The caption is their heading.
    text: str | None = None
    # For the speaker alone.
    notes: str = ""
    layout: Layout = Layout()

    @property
    def begins_anew(self) -> bool:
        return self.restart or self.board is not None

    def worded(self, words: Callable[[str], str]) -> "Step":
        """With every text that a learner reads put through `words`."""
        task = self.task and replace(
            self.task,
            prompt=words(self.task.prompt),
            hint=words(self.task.hint),
            choices=tuple(map(words, self.task.choices)),
        )
        text = self.text and words(self.text)
        return replace(
            self, caption=words(self.caption), then=words(self.then), text=text, task=task
        )


class Lesson(Conditions, frozen=True):
    title: str
    steps: tuple[Step, ...] = ()
    caption: str = ""
    marks: tuple[Arrow, ...] = ()
    notes: str = ""
    # The players' names.
    white: str = ""
    black: str = ""
    topic: str = ""
    articles: tuple[str, ...] = ()
    flipped: bool = False
    source: str = ""
    constructed: bool = False
    # What seminars link to, and the name of its file before it had that. See `keeping`.
    identity: str = ""
    formerly: str = ""
    layout: Layout = Layout()
    # Where it was read from; no part of the file.
    id: str = ""
    shipped: bool = False

    def __eq__(self, other: object) -> bool:
        """Whether both teach the same, whichever files they came from."""
        nowhere = {"identity": "", "formerly": "", "id": "", "shipped": False}
        mine = astuple(replace(self, **nowhere))
        return isinstance(other, Lesson) and mine == astuple(replace(other, **nowhere))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def game(self, board: chess.Board | None = None) -> Game:
        """The game before the first step, or from a position that a later step sets up."""
        if board is None:
            return super().game()
        return replace(self, board=board, moves=(), seconds_left=None, offences=(0, 0)).game()

    def for_display(self, text: str) -> str:
        return for_display(text, shipped=self.shipped)

    @property
    def opening(self) -> Step:
        """What goes with the position, as a step with no acts."""
        return Step(caption=self.caption, marks=self.marks, notes=self.notes)

    @property
    def names(self) -> Names:
        return self.for_display(self.black), self.for_display(self.white)

    @property
    def has_clock(self) -> bool:
        """With no time control, its faces only say who plays, and whose move it is."""
        return self.tournament or self.control is not None or any(self.names)

    @property
    def files(self) -> int:
        """The board's width in squares: Chess960 needs a ninth file, where the king waits."""
        return 9 if self.board.chess960 else 8

    @property
    def shown_title(self) -> str:
        return self.for_display(self.title)

    @property
    def source_note(self) -> str:
        made = tr("The position is constructed.") if self.constructed else ""
        source = tr("Source: {source}", source=self.source) if self.source else ""
        return f"{made} {source}".strip()


def for_display(text: str, *, shipped: bool) -> str:
    """A lesson's title or one of its captions. A user's words are never translated."""
    return look_up(text) if shipped else notation_in_order(text)


def check_length(steps: Sized) -> None:
    """Raises InputError if they are too many for one lesson."""
    if len(steps) > MOST_STEPS:
        raise InputError(tr("A lesson may have at most {most} steps.", most=MOST_STEPS))
