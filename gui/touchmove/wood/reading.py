"""What a board reports: where the pieces stand, and when."""

from collections.abc import Mapping
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Placed
from touchmove.laws.acts import Put

# A FEN letter or EMPTY for each square, from a1 to h8.
Placement = str
# Where each displaced piece is now, by its square when the turn began.
Displaced = Mapping[chess.Square, Put]
EMPTY = "."


class Times(Struct, frozen=True):
    """In seconds. A shorter stay on a square is a slide, and a shorter absence is noise."""

    slide: float = 1.0
    noise: float = 0.5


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


def placement(
    board: chess.BaseBoard, displaced: Displaced | None = None, new_piece: Placed | None = None
) -> Placement:
    squares = [EMPTY] * 64
    pieces, displaced = board.piece_map(), displaced or {}
    for square in pieces.keys() - displaced.keys():
        squares[square] = pieces[square].symbol()
    for origin, put in displaced.items():
        if put.to_square is not None:
            piece = pieces[origin]
            new = chess.Piece(put.promotion or piece.piece_type, piece.color)
            squares[put.to_square] = new.symbol()
    if new_piece:
        squares[new_piece.square] = new_piece.piece.symbol()
    return "".join(squares)


def differing(one: Placement, other: Placement) -> set[chess.Square]:
    return {square for square in chess.SQUARES if one[square] != other[square]}


def color_of(letter: str) -> chess.Color | None:
    return None if letter == EMPTY else letter.isupper()
