"""The seven days before a first tournament: each is a list of lessons, drills and games."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from touchmove.i18n import tr

if TYPE_CHECKING:
    from touchmove.teach.lesson import Lesson

# The Laws ask for a scoresheet only in standard play, and this is its shortest usual control.
_STANDARD = "30+30"


class Practice(Struct, frozen=True):
    """A lesson from the `week` folder."""

    lesson_id: str

    @property
    def lesson(self) -> "Lesson":
        from touchmove.teach.library import shipped_in

        return next(lesson for lesson in shipped_in("week") if lesson.id == self.lesson_id)


class Questions(Struct, frozen=True):
    topics: tuple[str, ...]
    length: int = 4


class Match(Struct, frozen=True):
    """A tournament game against the weakest computer."""

    task: str
    clock: str
    # How many moves of the player's are enough, or 0 for the whole game.
    moves: int = 0
    keep_score: bool = False
    # Whether the arbiter is away, and the computer breaks rules.
    mischief: bool = False


class Desk(Enum):
    """The paperwork of a round."""

    PAIRINGS = auto()
    RESULT_SLIP = auto()


Part = Practice | Questions | Match | Desk


class Day(Struct, frozen=True):
    # It is stored in a player's progress, so it never changes.
    id: str
    title: str
    goal: str
    minutes: int
    parts: tuple[Part, ...]

    @property
    def number(self) -> int:
        return [day.id for day in days()].index(self.id) + 1


def days() -> tuple[Day, ...]:
    return (
        Day(
            "touch-and-move",
            tr("Touch and move"),
            tr("Castle by hand, and move the piece that you touch."),
            5,
            (Practice("touch-and-move"), Questions(("own-piece", "enemy-piece", "adjusted"))),
        ),
        Day(
            "castling",
            tr("Castling by hand"),
            tr("Castle on both sides with the king first, and know when you may not."),
            6,
            (
                Practice("castling"),
                Questions(("may-castle", "in-check", "crosses-attack", "blocked"), 3),
                Questions(("castle-short", "castle-long"), 3),
            ),
        ),
        Day(
            "the-clock",
            tr("The clock"),
            tr("Move, then press. Eight moves against the computer."),
            8,
            (
                Practice("the-clock"),
                Match(tr("Make eight moves. Press the clock after each one."), "5+3", moves=8),
            ),
        ),
        Day(
            "keeping-score",
            tr("Keeping score"),
            tr("Read moves, and write every move of a short game."),
            10,
            (
                Practice("keeping-score"),
                Questions(("write-a-move", "write-a-pawn-move", "write-a-capture")),
                Match(
                    tr("Make six moves. Write down yours and the computer’s."),
                    _STANDARD,
                    moves=6,
                    keep_score=True,
                ),
            ),
        ),
        Day(
            "illegal-moves",
            tr("Illegal moves"),
            tr("See every check, and call the arbiter in time."),
            6,
            (Practice("illegal-moves"), Questions(("answer-the-check",))),
        ),
        Day(
            "offers-and-claims",
            tr("Offers and claims"),
            tr("Offer a draw, and make a claim at the right moment."),
            10,
            (
                Practice("offers-and-claims"),
                Match(
                    tr("Make twelve moves. If the computer breaks a rule, call the arbiter."),
                    "5+5",
                    moves=12,
                    mischief=True,
                ),
            ),
        ),
        Day(
            "first-round",
            tr("Your first round"),
            tr("A whole round, from the pairing list to the signed result."),
            30,
            (
                Desk.PAIRINGS,
                Practice("before-the-game"),
                Match(
                    tr("Play to the end, and keep score. If a rule is broken, call the arbiter."),
                    _STANDARD,
                    keep_score=True,
                    mischief=True,
                ),
                Desk.RESULT_SLIP,
            ),
        ),
    )
