"""One player's dated progress. Days are ISO dates.

The fields of the structs are keys in users' files, so none may be renamed or removed.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

# What was answered before progress had dates.
UNDATED = ""
# The subject of the answers given in the arbiter's chair.
ARBITER = "arbiter"
# That of the moments of one's own games. Every other subject is a habit.
MOMENTS = "moments"
# The days that a moment rests, by how many times in a row it was solved. After that it is learnt.
_RESTS = 1, 3, 7
# It takes this many right answers, at most, for a missed topic to come round as rarely as the rest.
_MOST_MISSED = 3
# In a game, only a castling or a claim tests these. Every move tests the other habits.
_RARE_HABITS = "king-first", "king-on-rook", "claims"
_MOST_SLIPS = 3
# The share of right answers at which a habit is ready.
_ENOUGH = 0.8
# Version 1 of `drills.json` counted by article alone. Any other article was about a touch.
_HABIT_OF_ARTICLE = {
    **dict.fromkeys(["3.8.2", "3.8.2.1", "3.8.2.2"], "legal"),
    **dict.fromkeys(["4.4.1", "4.4.2", "4.7.2"], "king-first"),
    **dict.fromkeys(["4.7", "4.7.1", "4.7.3"], "clock"),
}

_Name = TypeVar("_Name", bound=str)
_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Missed = dict[str, Annotated[int, Meta(ge=0, le=_MOST_MISSED)]]


class Tally(NamedTuple):
    right: int = 0
    asked: int = 0

    @property
    def is_weak(self) -> bool:
        return self.right < _ENOUGH * self.asked


class StoredTally(Struct):
    """A tally as it is stored."""

    right: _Count
    asked: _Count

    def __post_init__(self) -> None:
        if self.right > self.asked:
            raise ValueError("more right answers than questions")


class Answers(StoredTally, omit_defaults=True):
    """Those of one day and sitting, on one subject and article."""

    day: str
    subject: str
    article: str
    # One run of the program. Only that run adds to the row, so of two copies the greater is whole.
    sitting: str = ""

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.day, self.subject, self.article, self.sitting


class PlayedGame(Struct):
    day: str
    habits: dict[str, StoredTally]


class NextEvent(Struct, frozen=True):
    """The tournament that the player is preparing for."""

    # As he typed it, such as "15+10".
    control: str
    # How strong his opponents are.
    elo: Annotated[int, Meta(ge=0, le=4000)]
    keep_score: bool


class Moment(Struct, frozen=True):
    """A position from the player's own game, in which there was a better move. Moves are UCI."""

    fen: str
    chess960: bool
    played: str
    # Every move that counts as right, the best first.
    good: list[str]
    # The game's players, in words.
    game: str
    # The last day on which it was tried, and on how many days in a row it was solved.
    tried: str = UNDATED
    solved: _Count = 0

    @property
    def topic(self) -> str:
        """That of its question."""
        return f"moment:{self.fen}"

    def is_due(self, day: str) -> bool:
        if self.solved >= len(_RESTS):
            return False
        return self.tried <= str(date.fromisoformat(day) - timedelta(_RESTS[self.solved]))

    def after(self, day: str, is_right: bool) -> "Moment":
        """To solve it again while it rests, with the answer fresh in mind, proves nothing."""
        if is_right and not self.is_due(day):
            return self
        return replace(self, tried=day, solved=self.solved + 1 if is_right else 0)


class Progress(Struct, omit_defaults=True):
    """Version 1's fields have no default, so that a file which has lost one is known as damaged."""

    # Empty for a first player who has not been named yet.
    name: str
    answers: list[Answers]
    # By the id of the game's record.
    games: dict[str, PlayedGame]
    # The day on which each unit of training was first finished.
    units: dict[str, str]
    # How many right answers each missed topic is still owed.
    missed: _Missed
    event: NextEvent | None = None
    # By their topics, the oldest first.
    moments: dict[str, Moment] = {}
    # The score in each day's practice.
    practice: dict[str, StoredTally] = {}
    # The name of the player's class.
    group: Annotated[str, Meta(max_length=200)] = ""
    # Every computer has a player with the id "first". Away from his own, this is his id.
    passport: str = ""

    def __post_init__(self) -> None:
        """Raises ValueError for a day that is none, or a name with half of a surrogate pair."""
        f"{self.name}{self.group}".encode()
        for day in self.days:
            if day != UNDATED:
                date.fromisoformat(day)

    def count(self, subject: str, article: str, topic: str, is_right: bool, sitting: str) -> None:
        """Add an answer of today's."""
        answer = Answers(int(is_right), 1, today(), str(subject), article, sitting)
        if row := next((row for row in self.answers if row.key == answer.key), None):
            row.right, row.asked = row.right + answer.right, row.asked + 1
        else:
            self.answers.append(answer)
        if topic in self.moments:
            self.moments[topic] = self.moments[topic].after(answer.day, is_right)
        elif subject != MOMENTS:
            missed = self.missed.pop(topic, 0) + (-1 if is_right else 1)
            if missed > 0:
                self.missed[topic] = min(missed, _MOST_MISSED)

    def count_game(self, game_id: str, habits: Mapping[Any, Tally]) -> None:
        """To count it again only corrects it, and leaves its day."""
        game = self.games.setdefault(game_id, PlayedGame(today(), {}))
        game.habits = {str(h): StoredTally(right, n) for h, (right, n) in habits.items() if n}

    def merge(self, other: "Progress") -> None:
        """Take in a copy from another computer. What both have is counted once."""
        if other.in_drills().asked > self.in_drills().asked:
            self.missed = dict(other.missed)
        rows = {row.key: row for row in self.answers}
        for row in other.answers:
            rows[row.key] = replace(max(rows.get(row.key, row), row, key=lambda each: each.asked))
        self.answers = list(rows.values())
        for topic, moment in other.moments.items():
            known = self.moments.get(topic, moment)
            self.moments[topic] = max(known, moment, key=lambda each: each.tried)
        self.games = other.games | self.games
        self.units = other.units | self.units
        self.practice = other.practice | self.practice
        self.event, self.group = self.event or other.event, self.group or other.group

    def in_drills(self, subject: str | None = None) -> Tally:
        return total(row for row in self.answers if subject in (None, row.subject))

    def by_habit(self, habits: Iterable[_Name], day: str | None = None) -> dict[_Name, Tally]:
        """From drills and games, on that day or on all."""
        scores = defaultdict[str, list[StoredTally | Tally]](list)
        for row in (each for each in self.answers if day in (None, each.day)):
            scores[row.subject].append(row)
        for game in (each for each in self.games.values() if day in (None, each.day)):
            for name, stored in game.habits.items():
                scores[name].append(counted(name, stored.right, stored.asked))
        return {habit: total(scores[habit]) for habit in habits}

    @property
    def is_used(self) -> bool:
        return bool(self.name or self.days or self.event or self.moments)

    @property
    def days(self) -> list[str]:
        """Those on which anything was done, the latest first."""
        played = (game.day for game in self.games.values())
        days = {*(row.day for row in self.answers), *played, *self.units.values(), *self.practice}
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


def counted(habit: str, right: int, asked: int) -> Tally:
    """What a game adds to a habit's bar. Routine moves count once for the whole game."""
    if habit in _RARE_HABITS or not asked:
        return Tally(right, asked)
    slips = min(asked - right, _MOST_SLIPS)
    return Tally(0, slips) if slips else Tally(1, 1)


def no_progress(name: str = "") -> Progress:
    return Progress(name, [], {}, {}, {})


def today() -> str:
    return date.today().isoformat()


def total(scores: Iterable[StoredTally | Tally]) -> Tally:
    rows = list(scores)
    return Tally(sum(row.right for row in rows), sum(row.asked for row in rows))
