"""What a board of any make reports."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Placed, Turn
from touchmove.laws.acts import Put

# A FEN letter or EMPTY for each square, from a1 to h8.
Placement = str
# Where each displaced piece is now, by its square when the turn began.
Displaced = Mapping[chess.Square, Put]
EMPTY = "."


class BoardReading(Struct, frozen=True):
    """The whole board at one moment. Readings repeat while nothing changes."""

    at: float
    pieces: Placement
    # Who has the move by the clock's lever, if the clock stands in its usual place.
    lever: chess.Color | None = None
    # The seconds that the board's own clock has counted, while it runs.
    ticks: int | None = None
    # Whether that clock stands, and not because a flag has fallen.
    stopped: bool = False
    # Whether something was lost just before this.
    gap: bool = False
    # Whether the key that stands for the clock was pressed.
    key: bool = False

    def turned(self) -> Self:
        """As read by a board that stands the other way round."""
        lever = None if self.lever is None else not self.lever
        return replace(self, pieces=self.pieces[::-1], lever=lever)

    def has_lever_moved(self, before: Self) -> bool:
        return None not in (before.lever, self.lever) and before.lever != self.lever


def placement(
    board: chess.BaseBoard, displaced: Displaced | None = None, new_piece: Placed | None = None
) -> Placement:
    pieces, displaced = board.piece_map(), displaced or {}
    letters = {s: piece.symbol() for s, piece in pieces.items() if s not in displaced}
    for origin, put in displaced.items():
        if put.to_square is not None:
            kind, color = put.promotion or pieces[origin].piece_type, pieces[origin].color
            letters[put.to_square] = chess.Piece(kind, color).symbol()
    if new_piece:
        letters[new_piece.square] = new_piece.piece.symbol()
    return "".join([letters.get(square, EMPTY) for square in chess.SQUARES])


@lru_cache(maxsize=2)
def table_of(turn: Turn) -> Placement:
    """Each reading asks for it many times."""
    return placement(turn.board, turn.displaced, turn.new_piece)


def differing(one: Placement, other: Placement) -> set[chess.Square]:
    return {square for square in chess.SQUARES if one[square] != other[square]}


def color_of(letter: str) -> chess.Color | None:
    return None if letter == EMPTY else letter.isupper()
