"""Article 6: the time control and the chessclock."""

from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple, Self

import chess
from msgspec import Struct
from msgspec.structs import replace

# Article 8.4.
_SHORT_OF_TIME = 5 * 60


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

    @property
    def starting_seconds(self) -> float:
        """On each clock at first. The increment is given before each move, the first included."""
        return self.periods[0].seconds + self.increment

    @property
    def has_quickplay_finish(self) -> bool:
        """Guidelines III.1 and III.2.2: a standard or rapid game that ends with no increment."""
        has_bonus = self.delay or self.increment_in(len(self.periods) - 1)
        return self.pace is not Pace.BLITZ and self.periods[-1].moves is None and not has_bonus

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
        index = self.period_after(moves)
        made_in_it = moves - sum(period.moves or 0 for period in self.periods[:index])
        period = self.periods[index]
        is_new = made_in_it % period.moves == 0 if period.moves else made_in_it == 0
        return period.seconds if moves and is_new else 0


class Dial(Struct, frozen=True):
    """One player's side of the clock."""

    seconds: float
    moves: int = 0
    # The most moves ever completed, so that going back does not add a period's time twice.
    most_moves: int = 0
    # Whether the player has had under five minutes in this period, before now.
    was_short: bool = False

    @property
    def has_been_short(self) -> bool:
        return self.was_short or self.seconds < _SHORT_OF_TIME


class Clock(Struct, frozen=True):
    """`clock[color]` is that player's dial. A flag that is down gains no time."""

    control: TimeControl
    white: Dial
    black: Dial
    running: chess.Color
    delay_left: float
    # Whose flag fell first.
    flag: chess.Color | None = None
    # The increment that the arbiter granted under Guidelines III.4.
    granted: int = 0

    @classmethod
    def start(cls, control: TimeControl, first: chess.Color) -> Self:
        dial = Dial(control.starting_seconds)
        return cls(control, dial, dial, first, control.delay)

    def __getitem__(self, color: chess.Color) -> Dial:
        return self.white if color else self.black

    @property
    def remaining(self) -> tuple[float, float]:
        """The seconds left, indexed by colour."""
        return self.black.seconds, self.white.seconds

    @property
    def seconds_to_flag(self) -> float:
        return self[self.running].seconds + self.delay_left

    @property
    def has_fallen(self) -> bool:
        """Whether a flag is down. It counts only once it is seen or claimed (Article 6.8)."""
        return min(self.remaining) <= 0

    def period(self, color: chess.Color) -> int:
        return self.control.period_after(self[color].moves)

    def increment(self, color: chess.Color) -> int:
        return self.control.increment_in(self.period(color)) + self.granted

    def period_due(self, color: chess.Color) -> float:
        """The time of a period that the player's last move begins, if it has not been added."""
        dial = self[color]
        return self.control.added_after(dial.moves) if dial.moves > dial.most_moves else 0

    def run(self, seconds: float) -> Self:
        ran = self.add(self.running, -max(0.0, seconds - self.delay_left))
        return replace(ran, delay_left=max(0.0, self.delay_left - seconds))

    def add(self, color: chess.Color, seconds: float) -> Self:
        left = self[color].seconds
        return self.set(color, left + seconds if left > 0 else 0)

    def set(self, color: chess.Color, seconds: float) -> Self:
        dial = self[color]
        dial = replace(dial, seconds=max(0.0, round(seconds, 6)), was_short=dial.has_been_short)
        clock = self.with_dial(color, dial)
        down = (c for c in (self.flag, *chess.COLORS) if c is not None and clock[c].seconds <= 0)
        return replace(clock, flag=next(down, None))

    def with_dial(self, color: chess.Color, dial: Dial) -> Self:
        return replace(self, white=dial) if color else replace(self, black=dial)

    def start_for(self, color: chess.Color) -> Self:
        if color == self.running:
            return self
        return replace(self, running=color, delay_left=self.control.delay)

    def count_move(self, color: chess.Color, change: int = 1) -> Self:
        """Only the move counter changes."""
        return self.with_dial(color, replace(self[color], moves=max(0, self[color].moves + change)))

    def complete_move(self, color: chess.Color) -> Self:
        """With the time of any period that the player's last move begins."""
        dial, due = self[color], self.period_due(color)
        clock = self.add(color, due)
        most_moves, was_short = max(dial.moves, dial.most_moves), dial.has_been_short and not due
        return clock.with_dial(color, Dial(clock[color].seconds, dial.moves, most_moves, was_short))

    def take_back(self, color: chess.Color, earned: float) -> Self:
        """Without the player's last move, and all that it earned."""
        dial, back = self[color], self.add(color, -earned).count_move(color, -1)
        if dial.most_moves > dial.moves or earned < self.control.added_after(dial.moves):
            return back  # Any period's time came with an earlier move, which was undone.
        return back.with_dial(color, replace(back[color], most_moves=back[color].moves))


def without_increment(seconds: float, increment: float) -> float:
    """What is left to a player who loses the increment of an illegal move. No flag falls by it."""
    return seconds - min(increment, max(0, seconds - 1))
