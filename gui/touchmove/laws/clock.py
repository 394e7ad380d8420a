"""Article 6: the time control and the chessclock."""

from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import chess
from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")


class Pace(StrEnum):
    CLASSICAL = auto()
    RAPID = auto()
    BLITZ = auto()


class Period(NamedTuple):
    seconds: float
    # None for all the remaining moves.
    moves: int | None = None


class TimeControl(Struct, frozen=True, dict=True):
    """A last period that has a number of moves repeats."""

    periods: tuple[Period, ...]
    # In the first period, and in all of them unless `increments` gives one for each.
    increment: int = 0
    delay: int = 0
    increments: tuple[int, ...] = ()

    @cached_property
    def pace(self) -> Pace:
        """Articles A.1 and B.1: the time for a game of sixty moves."""
        seconds = sum(period.seconds for period in self.periods) + 60 * self.delay
        seconds += sum(self.increment_in(self.period_after(moves)) for moves in range(60))
        if seconds <= 10 * 60:
            return Pace.BLITZ
        return Pace.RAPID if seconds < 60 * 60 else Pace.CLASSICAL

    def increment_in(self, period: int) -> int:
        return self.increments[period] if self.increments else self.increment

    def period_after(self, moves: int) -> int:
        """The index of the period that a player is in after this many moves."""
        for index, period in enumerate(self.periods):
            if period.moves is None or moves < period.moves:
                return index
            moves -= period.moves
        return len(self.periods) - 1

    def added_after(self, moves: int) -> float:
        """The time of the period that begins once a player has made this many moves."""
        for index, period in enumerate(self.periods):
            if period.moves is None or moves < period.moves:
                return 0
            moves -= period.moves
            if not moves:
                return self.periods[min(index + 1, len(self.periods) - 1)].seconds
        last = self.periods[-1]
        return last.seconds if last.moves and not moves % last.moves else 0


# Article 8.4.
_SHORT_OF_TIME = 5 * 60


class Clock(Struct, frozen=True):
    """Pairs are indexed by colour, so Black comes first. A flag that is down gains no time."""

    control: TimeControl
    remaining: tuple[float, float]
    running: chess.Color
    delay_left: float
    moves: tuple[int, int] = (0, 0)
    # What the last move earned, in case a claim takes it back.
    earned: float = 0
    # Whose flag fell first.
    flag: chess.Color | None = None
    # Who has moved and not yet pressed.
    unpressed: tuple[bool, bool] = (False, False)
    # The most moves ever completed, so that going back does not add a period's time twice.
    most_moves: tuple[int, int] = (0, 0)
    # Who has had under five minutes in this period.
    was_short: tuple[bool, bool] = (False, False)
    # The increment that the arbiter granted under Guidelines III.4.
    granted: int = 0

    @classmethod
    def start(cls, control: TimeControl, first: chess.Color) -> Self:
        # The increment is given before each move, the first included.
        seconds = control.periods[0].seconds + control.increment
        return cls(control, (seconds, seconds), first, control.delay)

    @property
    def seconds_to_flag(self) -> float:
        return self.remaining[self.running] + self.delay_left

    @property
    def has_fallen(self) -> bool:
        """Whether a flag is down. It counts only once it is seen or claimed (Article 6.8)."""
        return min(self.remaining) <= 0

    def period(self, color: chess.Color) -> int:
        return self.control.period_after(self.moves[color])

    def increment(self, color: chess.Color) -> int:
        return self.control.increment_in(self.period(color)) + self.granted

    def has_been_short(self, color: chess.Color) -> bool:
        return self.was_short[color] or self.remaining[color] < _SHORT_OF_TIME

    def run(self, seconds: float) -> Self:
        ran = self.add(self.running, -max(0.0, seconds - self.delay_left))
        return replace(ran, delay_left=max(0.0, self.delay_left - seconds))

    def add(self, color: chess.Color, seconds: float) -> Self:
        left = self.remaining[color]
        return self.set(color, left + seconds if left > 0 else 0)

    def set(self, color: chess.Color, seconds: float) -> Self:
        remaining = _with(self.remaining, color, max(0.0, round(seconds, 6)))
        down = (c for c in (self.flag, *chess.COLORS) if c is not None and remaining[c] <= 0)
        was_short = _with(self.was_short, color, self.has_been_short(color))
        return replace(self, remaining=remaining, flag=next(down, None), was_short=was_short)

    def count_move(self, color: chess.Color, *, completed: bool = True) -> Self:
        """If the clock was forgotten, the next period's time waits until the move is completed."""
        counted = replace(
            self._with_next_period(color),
            moves=with_one(self.moves, color, +1),
            earned=0,
            unpressed=_with(self.unpressed, color, True),
        )
        return counted._with_next_period(color) if completed else counted

    def with_moves_completed(self, color: chess.Color) -> Self:
        """Article 6.2.1.2: with the period's time that a move never pressed had yet to bring."""
        completed = self._with_next_period(color)
        return self if completed is self else replace(completed, earned=self.earned)

    def press(self, color: chess.Color) -> Self:
        pressed = self.add(color, self.increment(color)).handed_to(not color)
        return replace(pressed, earned=pressed.earned + self.increment(color))

    def handed_to(self, color: chess.Color) -> Self:
        """Running for this player, with the opponent's move completed."""
        started = self._with_next_period(not color).start_for(color)
        return replace(started, unpressed=_with(self.unpressed, not color, False))

    def start_for(self, color: chess.Color) -> Self:
        if color == self.running:
            return self
        return replace(self, running=color, delay_left=self.control.delay)

    def uncount_move(self, color: chess.Color) -> Self:
        """The times stay as they are."""
        moves = _with(self.moves, color, max(0, self.moves[color] - 1))
        return replace(self, moves=moves, earned=0, unpressed=_with(self.unpressed, color, False))

    def take_back(self, color: chess.Color) -> Self:
        """The last move, with all that it earned."""
        back = self.add(color, -self.earned).uncount_move(color)
        if self.most_moves[color] > self.moves[color] or self.earned < self._added_last(color):
            return back
        return replace(back, most_moves=_with(self.most_moves, color, back.moves[color]))

    def _with_next_period(self, color: chess.Color) -> Self:
        if self.moves[color] <= self.most_moves[color]:
            return self
        added = self._added_last(color)
        return replace(
            self.add(color, added),
            earned=self.earned + added,
            most_moves=_with(self.most_moves, color, self.moves[color]),
            was_short=_with(self.was_short, color, self.has_been_short(color) and not added),
        )

    def _added_last(self, color: chess.Color) -> float:
        return self.control.added_after(self.moves[color])


def with_one(counts: tuple[int, int], color: chess.Color, change: int) -> tuple[int, int]:
    """A pair of counts, with one player's changed."""
    return _with(counts, color, counts[color] + change)


def _with(pair: tuple[T, T], color: chess.Color, value: T) -> tuple[T, T]:
    return (pair[0], value) if color else (value, pair[1])
