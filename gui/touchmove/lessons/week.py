"""The seven days before a first tournament, from `week.toml`: lessons, drills and games."""

from typing import Annotated

import chess
from msgspec import Meta, Struct, convert

from touchmove.i18n import look_up, text_tables
from touchmove.wording.review import Habit


class DayPart(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    """One thing to do. In the file, its `kind` is the `tag` of one of the classes below."""


class Practice(DayPart, frozen=True, tag="practice"):
    """A lesson from the `week` folder."""

    lesson_id: str


class Questions(DayPart, frozen=True, tag="questions"):
    topics: tuple[str, ...]
    length: int = 4


class Match(DayPart, frozen=True, tag="match"):
    """A tournament game against the weakest computer."""

    # In English, as the file has it.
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
    number: int
    id: str
    title: str
    caption: str
    minutes: int
    parts: tuple[Practice | Questions | Match | FindPairing | SignSlip, ...]


class DayProgress(Struct, frozen=True):
    """How far a player has come in a day. The settings keep it, so that the day can be left."""

    part: int = 0
    # In that part, the slide of a lesson, or how many questions were answered rightly.
    step: Annotated[int, Meta(ge=0)] = 0
    color: bool = chess.WHITE
    board: int = 1
    # Tasks and questions that were right at the first try, and all of them.
    right: int = 0
    asked: int = 0
    # The name of the record of the day's game, once that has begun.
    record: str = ""


def days() -> list[Day]:
    """In order, and in the current language."""
    week = []
    for number, day in enumerate(text_tables("week.toml")["day"], 1):
        words = {key: look_up(day[key]) for key in ("title", "caption")}
        week.append(convert(day | words | {"number": number}, Day))
    return week
