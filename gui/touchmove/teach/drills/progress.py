"""One player's dated progress, and its form in JSON. Days are ISO dates."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple, Self

from msgspec import Struct

# What was answered before progress had dates.
UNDATED = ""
# The subject of the answers given in the arbiter's chair. Every other subject is a habit.
ARBITER = "arbiter"
# It takes this many right answers, at most, for a missed topic to come round as rarely as the rest.
_MOST_MISSED = 3
_MOST_ANSWERS = 10**9
# Version 1 of `drills.json` counted by article alone. Any other article was about a touch.
_HABIT_OF_ARTICLE = {
    **dict.fromkeys(["3.8.2", "3.8.2.1", "3.8.2.2"], "legal"),
    **dict.fromkeys(["4.4.1", "4.4.2", "4.7.2"], "king-first"),
    **dict.fromkeys(["4.7", "4.7.1", "4.7.3"], "clock"),
}


class Tally(NamedTuple):
    right: int = 0
    asked: int = 0


class Heading(NamedTuple):
    """What answers are counted under."""

    day: str
    subject: str
    article: str


class PlayedGame(NamedTuple):
    day: str
    habits: Mapping[str, Tally]


class Progress(Struct):
    # Empty for a first player who has not been named yet.
    name: str = ""
    answers: dict[Heading, Tally] = {}
    # By the id of the game's record.
    games: dict[str, PlayedGame] = {}
    # The day on which each unit of training was first finished.
    units: dict[str, str] = {}
    # How many right answers each missed topic is still owed.
    missed: dict[str, int] = {}

    def count(self, heading: Heading, topic: str, is_right: bool) -> None:
        self.answers[heading] = total([self.answers.get(heading, Tally()), Tally(int(is_right), 1)])
        missed = self.missed.pop(topic, 0) + (-1 if is_right else 1)
        if missed > 0:
            self.missed[topic] = min(missed, _MOST_MISSED)

    def in_drills(self, subject: str | None = None, day: str | None = None) -> Tally:
        """None stands for every subject, or every day."""
        return total(
            tally
            for heading, tally in self.answers.items()
            if subject in (None, heading.subject) and day in (None, heading.day)
        )

    def in_games(self, habit: str | None = None, day: str | None = None) -> Tally:
        return total(
            tally
            for game in self.games.values()
            for name, tally in game.habits.items()
            if habit in (None, name) and day in (None, game.day)
        )

    def habit(self, habit: str) -> Tally:
        return total([self.in_drills(habit), self.in_games(habit)])

    @property
    def days(self) -> list[str]:
        """Those on which anything was done, the latest first."""
        played = (game.day for game in self.games.values())
        days = {*(heading.day for heading in self.answers), *played, *self.units.values()}
        return sorted(days, reverse=True)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "answers": [
                heading._asdict() | tally._asdict() for heading, tally in self.answers.items()
            ],
            "games": {
                game_id: {"day": day, "habits": {h: tally._asdict() for h, tally in habits.items()}}
                for game_id, (day, habits) in self.games.items()
            },
            "units": self.units,
            "missed": self.missed,
        }

    @classmethod
    def from_json(cls, row: Any) -> Self:
        """Raises ValueError, LookupError, TypeError or AttributeError for anything else."""
        answers = {
            Heading(_day(a["day"]), _text(a["subject"]), _text(a["article"])): _tally(a)
            for a in row["answers"]
        }
        games = {
            game_id: PlayedGame(_day(g["day"]), {h: _tally(t) for h, t in g["habits"].items()})
            for game_id, g in row["games"].items()
        }
        units = {unit: _day(day) for unit, day in row["units"].items()}
        return cls(_text(row["name"]), answers, games, units, _missed(row))

    @classmethod
    def from_drills_json(cls, content: Any) -> Self:
        """The progress of the one nameless player of `drills.json`. Raises as `from_json` does."""
        answers = {
            Heading(UNDATED, _HABIT_OF_ARTICLE.get(article, "touch"), article): _tally(tally)
            for article, tally in content["articles"].items()
        }
        return cls(answers=answers, missed=_missed(content))


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _tally(row: Any) -> Tally:
    asked = _count(row["asked"], _MOST_ANSWERS)
    return Tally(_count(row["right"], asked), asked)


def _missed(row: Any) -> dict[str, int]:
    return {topic: _count(count, _MOST_MISSED) for topic, count in row["missed"].items()}


def _count(value: object, most: int) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError("an impossible count")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    # JSON can hold half of a surrogate pair, which could never be saved again.
    return value.encode().decode()


def _day(value: str) -> str:
    return UNDATED if value == UNDATED else date.fromisoformat(value).isoformat()
