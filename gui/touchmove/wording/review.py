"""The habits and the mistakes that a review names. Their words are in review.toml."""

from enum import Enum, StrEnum, auto
from typing import Any

from touchmove.i18n import look_up, text_tables


class Habit(StrEnum):
    """The values are stored in a player's progress, so they never change."""

    KING_FIRST = "king-first"
    KING_ON_ROOK = "king-on-rook"
    TOUCH = "touch"
    PEEK = "peek"
    PREMOVE = "premove"
    LEGAL = "legal"
    CLOCK = "clock"
    CLAIMS = "claims"
    SCORE = "score"


class Mistake(Enum):
    BREACH = auto()
    ROOK_FIRST = auto()
    ILLEGAL_MOVE = auto()
    TWO_MOVES = auto()
    EARLY_CLOCK = auto()
    CLOCK_HIT_BACK = auto()
    FORGOTTEN_CLOCK = auto()
    FLAG = auto()
    WRONG_CLAIM = auto()
    UNHEARD_CLAIM = auto()
    MISTIMED_OFFER = auto()
    MISSED_TOUCH_CLAIM = auto()
    MISSED_DRAW_CLAIM = auto()
    MISSED_ILLEGAL_CLAIM = auto()
    MISSED_FLAG_CLAIM = auto()
    SCORESHEET = auto()
    ACCIDENT = auto()
    PUT_BACK = auto()
    PEEK = auto()
    PREMOVE = auto()
    KING_ON_ROOK = auto()

    @property
    def title(self) -> str:
        return look_up(self._entry["title"])

    @property
    def explanation(self) -> str:
        """Only for a mistake on which there was no ruling."""
        return look_up(self._entry.get("text", ""))

    @property
    def habit(self) -> Habit:
        """The one that prevents it."""
        return Habit(self._entry["habit"])

    @property
    def weight(self) -> int:
        return int(self._entry["weight"])

    @property
    def makes_a_lesson(self) -> bool:
        return bool(self._entry.get("lesson", True))

    @property
    def _entry(self) -> Any:
        return text_tables("review.toml")["mistakes"][self.name.lower()]


def habit_name(habit: Habit) -> str:
    return look_up(text_tables("review.toml")["habits"][habit]["title"])
