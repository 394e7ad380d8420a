"""One player's dated progress. Days are ISO dates.

The fields of the structs are keys in users' files, so none may be renamed or removed.
"""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

# What was answered before progress had dates.
UNDATED = ""
# The subject of the answers given in the arbiter's chair. Every other subject is a habit.
ARBITER = "arbiter"
# It takes this many right answers, at most, for a missed topic to come round as rarely as the rest.
_MOST_MISSED = 3
# Version 1 of `drills.json` counted by article alone. Any other article was about a touch.
_HABIT_OF_ARTICLE = {
    **dict.fromkeys(["3.8.2", "3.8.2.1", "3.8.2.2"], "legal"),
    **dict.fromkeys(["4.4.1", "4.4.2", "4.7.2"], "king-first"),
    **dict.fromkeys(["4.7", "4.7.1", "4.7.3"], "clock"),
}

_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Missed = dict[str, Annotated[int, Meta(ge=0, le=_MOST_MISSED)]]


class Tally(NamedTuple):
    right: int = 0
    asked: int = 0


class StoredTally(Struct):
    """A tally as it is stored."""

    right: _Count
    asked: _Count

    def __post_init__(self) -> None:
        if self.right > self.asked:
            raise ValueError("more right answers than questions")


class Answers(StoredTally):
    """Those of one day, on one subject and article."""

    day: str
    subject: str
    article: str


class PlayedGame(Struct):
    day: str
    habits: dict[str, StoredTally]


class Progress(Struct):
    """No field has a default, so that a file which has lost a key is known to be damaged."""

    # Empty for a first player who has not been named yet.
    name: str
    answers: list[Answers]
    # By the id of the game's record.
    games: dict[str, PlayedGame]
    # The day on which each unit of training was first finished.
    units: dict[str, str]
    # How many right answers each missed topic is still owed.
    missed: _Missed

    def __post_init__(self) -> None:
        """Raises ValueError for a day that is none, or a name with half of a surrogate pair."""
        self.name.encode()
        for day in self.days:
            if day != UNDATED:
                date.fromisoformat(day)

    def count(self, day: str, subject: str, article: str, topic: str, is_right: bool) -> None:
        for row in self.answers:
            if (row.day, row.subject, row.article) == (day, subject, article):
                row.right += is_right
                row.asked += 1
                break
        else:
            self.answers.append(Answers(int(is_right), 1, day, subject, article))
        missed = self.missed.pop(topic, 0) + (-1 if is_right else 1)
        if missed > 0:
            self.missed[topic] = min(missed, _MOST_MISSED)

    def in_drills(self, subject: str | None = None, day: str | None = None) -> Tally:
        """None stands for every subject, or every day."""
        return _total(
            row for row in self.answers if subject in (None, row.subject) and day in (None, row.day)
        )

    def in_games(self, habit: str | None = None, day: str | None = None) -> Tally:
        return _total(
            score
            for game in self.games.values()
            for name, score in game.habits.items()
            if habit in (None, name) and day in (None, game.day)
        )

    def habit(self, habit: str) -> Tally:
        return _total([self.in_drills(habit), self.in_games(habit)])

    @property
    def days(self) -> list[str]:
        """Those on which anything was done, the latest first."""
        played = (game.day for game in self.games.values())
        days = {*(row.day for row in self.answers), *played, *self.units.values()}
        return sorted(days, reverse=True)


class DrillsFile(Struct):
    """`drills.json`, in which release 1.0 kept the progress of one nameless player."""

    articles: dict[str, StoredTally]
    missed: _Missed

    def as_progress(self) -> Progress:
        answers = [
            Answers(score.right, score.asked, UNDATED, _HABIT_OF_ARTICLE.get(name, "touch"), name)
            for name, score in self.articles.items()
        ]
        return Progress("", answers, {}, {}, self.missed)


def no_progress(name: str = "") -> Progress:
    return Progress(name, [], {}, {}, {})


def _total(scores: Iterable[StoredTally | Tally]) -> Tally:
    rows = list(scores)
    return Tally(sum(row.right for row in rows), sum(row.asked for row in rows))
