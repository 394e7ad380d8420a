"""What happens in a game, entry by entry: the acts with their rulings, and the few other things."""

from collections.abc import Mapping
from typing import Any, Self

import chess
from msgspec import Struct, field

from touchmove.laws import Game, Kind, Ruling, Rulings
from touchmove.laws.acts import Act
from touchmove.record.setup import Setup
from touchmove.record.states import Change, make_change


class Event(Struct, frozen=True):
    """An act, `elapsed` seconds after the last, with `ply` plies played and `color` to move."""

    act: Act
    elapsed: float
    ply: int
    color: chess.Color
    rulings: Rulings
    # The seconds left afterwards, indexed by colour.
    clock: tuple[float, float] | None = None
    # The legal move that the act completed, and the plies afterwards. A claim may lower them.
    played: chess.Move | None = None
    plies: int = 0
    # How the game differs afterwards.
    change: Change = {}
    # The set-up that was in force: who sat where, and under which rules.
    setup: Setup = field(default_factory=Setup)

    @classmethod
    def between(cls, before: Game, after: Game, act: Act, elapsed: float, rulings: Rulings) -> Self:
        ply, plies = len(before.plies), len(after.plies)
        clock = after.clock.remaining if after.clock else None
        played = after.plies[-1].move if plies > ply else None
        change = make_change(before, after)
        return cls(act, elapsed, ply, before.turn.color, rulings, clock, played, plies, change)

    @property
    def outcome(self) -> Ruling | None:
        return next((ruling for ruling in self.rulings if ruling.kind is Kind.RESULT), None)


class TakeBack(Struct, frozen=True):
    """Back to the start of the turn after this many plies."""

    ply: int


class Written(Struct, frozen=True):
    """A move as the player wrote it on the scoresheet."""

    ply: int
    text: str


class Amended(Struct, frozen=True):
    """New values, from now on, for some fields of the set-up."""

    changes: Mapping[str, Any]


# A person reached for their own piece while the computer had the move.
PREMOVE = "premove"


class Noted(Struct, frozen=True):
    """Something that is no act but belongs in the review, such as a premove."""

    # A stored code, such as "premove" or "waved-away".
    what: str
    color: chess.Color
    ply: int
    square: chess.Square | None = None
    # How many events came before it.
    index: int = 0


Entry = Event | TakeBack | Written | Amended | Noted
