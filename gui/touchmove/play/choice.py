"""What the computer's brain is asked, and what it answers."""

from collections.abc import Collection
from concurrent.futures import Future
from typing import Protocol

import chess
from msgspec import Struct

MATE = 100_000


class Choice(Struct, frozen=True):
    move: chess.Move
    # In hundredths of a pawn, for the player who has the move. None if the engine does not say.
    score: int | None = None
    # The best play that it foresees, as far as it says.
    line: tuple[chess.Move, ...] = ()


class Brain(Protocol):
    def think(
        self, board: chess.Board, moves: Collection[chess.Move], seconds: float
    ) -> Future[Choice]:
        """Start choosing among `moves` on another thread. The future may be cancelled."""

    def close(self) -> None:
        """Stop for good. Never hangs, and may be called twice."""
