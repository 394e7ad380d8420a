"""The seven days before a first tournament, from `week.toml`: lessons, drills and games."""

from typing import TYPE_CHECKING

from msgspec import Struct, convert
from msgspec.structs import replace

from touchmove.i18n import look_up, text_tables
from touchmove.wording.review import Habit

if TYPE_CHECKING:
    from touchmove.lessons.lesson import Lesson


class DayPart(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    """One thing to do. In the file, its `kind` is the `tag` of one of the classes below."""


class Practice(DayPart, frozen=True, tag="practice"):
    """A lesson from the `week` folder."""

    lesson_id: str

    @property
    def lesson(self) -> "Lesson":
        from touchmove.lessons.library import shipped_in

        return next(lesson for lesson in shipped_in("week") if lesson.id == self.lesson_id)


class Questions(DayPart, frozen=True, tag="questions"):
    topics: tuple[str, ...]
    length: int = 4


class Match(DayPart, frozen=True, tag="match"):
    """A tournament game against the weakest computer."""

    task: str
    clock: str
    # How many moves of the player's are enough, or 0 for the whole game.
    moves: int = 0
    keep_score: bool = False
    # Whether the arbiter is away, and the computer breaks rules.
    mischief: bool = False
    # The habit that the game tests, and on how many moves the player may slip in it.
    habit: Habit | None = None
    slips: int = 0
    # Whether the player's next event, if he has entered one, decides the clock and the rest.
    rehearsal: bool = False


class FindPairing(DayPart, frozen=True, tag="pairings"):
    """The player finds his board and colour in a pairing list."""


class SignSlip(DayPart, frozen=True, tag="result-slip"):
    """The player checks the result slip, and signs it."""


class Day(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    caption: str
    minutes: int
    parts: tuple[Practice | Questions | Match | FindPairing | SignSlip, ...]

    @property
    def number(self) -> int:
        return [day.id for day in days()].index(self.id) + 1


def days() -> list[Day]:
    """The days in order, in the current language."""
    return [_translated(day) for day in convert(text_tables("week.toml")["day"], list[Day])]


def _translated(day: Day) -> Day:
    parts = (replace(p, task=look_up(p.task)) if isinstance(p, Match) else p for p in day.parts)
    return replace(day, title=look_up(day.title), caption=look_up(day.caption), parts=tuple(parts))
