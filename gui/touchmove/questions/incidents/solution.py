"""What the Laws decide: the difference between the game as it is found, and as it is left."""

from enum import Enum, auto
from functools import cached_property

import chess
from msgspec import Struct

from touchmove.laws import Game, Kind, Reading, Reason, Rulings
from touchmove.laws.acts import Wait
from touchmove.teach.playing import Beat

# These readings leave only the penalty in doubt.
_ON_THE_PENALTY = {Reading.BREACH_COSTS_NO_TIME, Reading.MILDEST_PENALTY}
# And these bear on nothing that is asked.
_BESIDE_THE_POINT = {Reading.NONE, Reading.CLOCKS_STAY}


class Remedy(Enum):
    PLAY_ON = auto()
    PUT_BACK = auto()
    QUEEN = auto()
    OVER = auto()
    AGAIN = auto()


class Solution(Struct, frozen=True, dict=True):
    # The incident, up to the moment at which the arbiter has to speak.
    beats: tuple[Beat, ...]

    @cached_property
    def found(self) -> Game:
        """The board and the clocks before he speaks. Nothing on it says that the game is over."""
        last = self.beats[-1]
        return last.unruled.before_ruling(last.act.seconds if isinstance(last.act, Wait) else 0)

    @property
    def left(self) -> Game:
        return self.beats[-1].after

    @cached_property
    def rulings(self) -> Rulings:
        """Those on the last act, and the result if the game was over before it."""
        rulings, outcome = self.beats[-1].rulings, self.left.outcome
        return rulings if outcome is None or outcome in rulings else (outcome, *rulings)

    @cached_property
    def remedy(self) -> Remedy:
        if self.left.outcome:
            return Remedy.AGAIN if self.left.cancelled else Remedy.OVER
        if self.has(Reason.PAWN_NOT_REPLACED):
            return Remedy.QUEEN
        found, left = ({*g.turn.table.values(), g.turn.new_piece} for g in (self.found, self.left))
        return Remedy.PLAY_ON if found == left else Remedy.PUT_BACK

    @property
    def penalty(self) -> tuple[chess.Color, int] | None:
        """Who gains time, and how many minutes."""
        penalties = (r for r in self.rulings if r.kind is Kind.PENALTY and r.seconds)
        return next(((not r.color, round(r.seconds / 60)) for r in penalties), None)

    @property
    def is_nothing(self) -> bool:
        return self.remedy is Remedy.PLAY_ON and not self.penalty

    @property
    def is_settled(self) -> bool:
        """Whether the Laws leave no doubt about the position and the result."""
        is_unproved = any(ruling.unproved for ruling in self.rulings)
        return self._readings <= _ON_THE_PENALTY and not (is_unproved or self.left.quickplay_claim)

    @property
    def is_penalty_settled(self) -> bool:
        return not self._readings

    @property
    def is_duty_settled(self) -> bool:
        return not self.left.turn.obligation.ruling.is_reading

    def has(self, reason: Reason) -> bool:
        return any(ruling.reason is reason for ruling in self.rulings)

    @property
    def _readings(self) -> set[Reading]:
        duties = (ruling.duty for ruling in self.rulings if ruling.duty)
        return {ruling.reading for ruling in (*self.rulings, *duties)} - _BESIDE_THE_POINT
