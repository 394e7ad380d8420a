"""Article 3.8.2: why a castling is barred. Whether it is legal is python-chess's to say."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

import chess
from msgspec import Struct

from touchmove.laws.acts import Put


class Wing(StrEnum):
    KINGSIDE = auto()
    QUEENSIDE = auto()


class Placed(NamedTuple):
    """A piece on a square."""

    piece: chess.Piece
    square: chess.Square


class Cause(StrEnum):
    KING_MOVED = auto()
    ROOK_MOVED = auto()
    ROOK_CAPTURED = auto()
    CASTLED = auto()
    NO_RIGHT = auto()
    IN_CHECK = auto()
    BLOCKED = auto()
    CROSSES_ATTACK = auto()
    LANDS_IN_CHECK = auto()


_FOR_NOW = {Cause.IN_CHECK, Cause.BLOCKED, Cause.CROSSES_ATTACK, Cause.LANDS_IN_CHECK}


class Bar(Struct, frozen=True):
    """What bars a castling: the square at issue, the piece to blame, the move that lost it."""

    cause: Cause
    square: chess.Square | None = None
    culprit: Placed | None = None
    move_number: int | None = None

    @property
    def is_permanent(self) -> bool:
        return self.cause not in _FOR_NOW

    @property
    def article(self) -> str:
        return "3.8.2.1" if self.is_permanent else "3.8.2.2"


# A legal move, or the displacements that were made in place of one.
Played = chess.Move | tuple[Put, ...]
Right = tuple[chess.Color, Wing]
Losses = Mapping[Right, Bar]
RIGHTS: tuple[Right, ...] = tuple((c, w) for c in (chess.WHITE, chess.BLACK) for w in Wing)


def placed(board: chess.BaseBoard, square: chess.Square) -> Placed:
    if (piece := board.piece_at(square)) is None:
        raise LookupError(chess.square_name(square))
    return Placed(piece, square)


def king_target(color: chess.Color, wing: Wing) -> chess.Square:
    return chess.square(6 if wing is Wing.KINGSIDE else 2, 0 if color else 7)


def rook_target(color: chess.Color, wing: Wing) -> chess.Square:
    return chess.square(5 if wing is Wing.KINGSIDE else 3, 0 if color else 7)


def wing_towards(king: chess.Square, square: chess.Square) -> Wing:
    return Wing.KINGSIDE if chess.square_file(square) > chess.square_file(king) else Wing.QUEENSIDE


def castling_rook(board: chess.Board, color: chess.Color, wing: Wing) -> chess.Square | None:
    """The rook that still has the right to castle on this wing."""
    king = board.king(color)
    rooks = chess.scan_forward(board.clean_castling_rights() & board.occupied_co[color])
    return next((r for r in rooks if king is not None and wing_towards(king, r) is wing), None)


def castling_move(board: chess.Board, wing: Wing) -> chess.Move | None:
    """The legal castling on this wing for the player who has the move."""
    moves = board.generate_castling_moves()
    return next((m for m in moves if wing_towards(m.from_square, m.to_square) is wing), None)


def why_barred(board: chess.Board, color: chess.Color, wing: Wing, losses: Losses) -> Bar | None:
    """Why this side could not castle if it had the move, or None if it could."""
    if (rook := castling_rook(board, color, wing)) is None:
        return losses.get((color, wing), Bar(Cause.NO_RIGHT))
    return next(bars_for_now(board, color, rook), None)


def bars_for_now(board: chess.Board, color: chess.Color, rook: chess.Square) -> Iterator[Bar]:
    """All that Article 3.8.2.2 holds against castling with this rook, the plainest first."""
    king = board.king(color)
    assert king is not None
    wing = wing_towards(king, rook)
    if attacker := _attacker(board, color, king):
        yield Bar(Cause.IN_CHECK, king, attacker)

    king_to, rook_to = king_target(color, wing), rook_target(color, wing)
    crossed = list(chess.scan_forward(chess.between(king, king_to)))
    needed = {*crossed, *chess.scan_forward(chess.between(rook, rook_to)), king_to, rook_to}
    for square in sorted(needed - {king, rook}, key=lambda s: (abs(s - king), s)):
        if board.piece_at(square):
            yield Bar(Cause.BLOCKED, square, placed(board, square))

    lifted = board.copy(stack=False)
    lifted.remove_piece_at(king)
    for square in sorted(crossed, key=lambda s: abs(s - king)):
        if attacker := _attacker(lifted, color, square):
            yield Bar(Cause.CROSSES_ATTACK, square, attacker)
    # In Chess960 the rook may have been shielding the king's target.
    lifted.remove_piece_at(rook)
    lifted.set_piece_at(rook_to, chess.Piece(chess.ROOK, color))
    if attacker := _attacker(lifted, color, king_to):
        yield Bar(Cause.LANDS_IN_CHECK, king_to, attacker)


def rights_lost(board: chess.Board, played: Played) -> dict[Right, Bar]:
    """The castling rights that this ply, not yet pushed, ends for good."""
    if isinstance(played, chess.Move):
        gone = {played.to_square: Cause.ROOK_CAPTURED, played.from_square: Cause.ROOK_MOVED}
        by_king = Cause.CASTLED if board.is_castling(played) else Cause.KING_MOVED
    else:
        gone = {
            put.from_square: Cause.ROOK_CAPTURED if put.to_square is None else Cause.ROOK_MOVED
            for put in played
        }
        by_king = Cause.KING_MOVED
    lost = {}
    for color, wing in RIGHTS:
        rook, has_king_gone = castling_rook(board, color, wing), board.king(color) in gone
        if rook is not None and (has_king_gone or rook in gone):
            cause = by_king if has_king_gone else gone[rook]
            lost[color, wing] = Bar(cause, rook, move_number=board.fullmove_number)
    return lost


def _attacker(board: chess.Board, color: chess.Color, square: chess.Square) -> Placed | None:
    return next((placed(board, s) for s in board.attackers(not color, square)), None)
