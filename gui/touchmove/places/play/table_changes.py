"""What an onlooker sees change on the table. It knows no rules, so it gives none away."""

from collections.abc import Mapping
from typing import NamedTuple

import chess

Pieces = Mapping[chess.Square, chess.Piece]
# Castling shifts two pieces. More than that is a new position.
_MOST = 2


class Shift(NamedTuple):
    """A piece went from one square to another. None is off the board."""

    piece: chess.Piece
    from_square: chess.Square | None
    to_square: chess.Square | None
    captured: chess.Piece | None = None


def shifts(before: Pieces, after: Pieces) -> list[Shift]:
    left = {square: piece for square, piece in before.items() if after.get(square) != piece}
    came = {square: piece for square, piece in after.items() if before.get(square) != piece}
    if len(came) > _MOST or len(left) > _MOST + 1:
        return []
    found = []
    for square, piece in came.items():
        pawn = chess.Piece(chess.PAWN, piece.color)
        origins = [s for wanted in (piece, pawn) for s in left if left[s] == wanted]
        origin = origins[0] if origins else None
        if origin is not None:
            del left[origin]
        taken = square in left and left[square].color != piece.color
        found.append(Shift(piece, origin, square, left.pop(square) if taken else None))
    return found + [
        Shift(piece, square, None) for square, piece in left.items() if square not in came
    ]
