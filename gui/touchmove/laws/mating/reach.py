"""Where each piece could ever go. Every set of squares errs on the large side."""

import chess
from chess import BB_ALL, BB_FILE_A, BB_FILE_H, BB_SQUARES, Bitboard
from msgspec import Struct

_NOT_A, _NOT_H = BB_ALL ^ BB_FILE_A, BB_ALL ^ BB_FILE_H
_CASTLED = {
    chess.KING: chess.BB_FILE_C | chess.BB_FILE_G,
    chess.ROOK: chess.BB_FILE_D | chess.BB_FILE_F,
}


class Roamer(Struct):
    """A piece, with all the squares on which it might one day stand."""

    kind: chess.PieceType
    color: chess.Color
    home: Bitboard
    reach: Bitboard
    file: Bitboard
    is_capturable: bool = False
    # Where a king can capture only by leaving the other side no move. They are not in its reach.
    last_stops: Bitboard = 0

    @property
    def is_fixed(self) -> bool:
        return self.reach == self.home and not self.is_capturable

    @property
    def keeps_its_file(self) -> bool:
        return not self.reach & ~self.file


def steps(kind: chess.PieceType, color: chess.Color, squares: Bitboard) -> Bitboard:
    """What such a piece attacks at a single step from any of these squares."""
    beside = (squares & _NOT_A) >> 1 | (squares & _NOT_H) << 1
    if kind == chess.PAWN:
        return (beside << 8 if color else beside >> 8) & BB_ALL
    if kind == chess.KNIGHT:
        far = (squares & _NOT_A) >> 1, (squares & _NOT_H) << 1
        two_aside = (far[0] & _NOT_A) >> 1 | (far[1] & _NOT_H) << 1
        return (beside << 16 | beside >> 16 | two_aside << 8 | two_aside >> 8) & BB_ALL
    diagonal = 0 if kind == chess.ROOK else beside << 8 | beside >> 8
    straight = 0 if kind == chess.BISHOP else beside | squares << 8 | squares >> 8
    return (diagonal | straight) & BB_ALL


def guarded_by(pieces: list[Roamer], color: chess.Color) -> Bitboard:
    """The squares that this side attacks for ever, where the other king can never go."""
    guarded = 0
    for piece in pieces:
        if piece.color == color and piece.is_fixed:
            guarded |= steps(piece.kind, color, piece.home)
    return guarded


def reaches(board: chess.Board) -> list[Roamer] | None:
    """Every piece with its reach, the kings first, or None if a pawn might promote.

    All pieces start as fixed, and are freed until nothing changes. The position must be legal,
    with no capture en passant to be made.
    """
    pieces = [
        Roamer(kind, color, BB_SQUARES[square], BB_SQUARES[square], chess.BB_FILES[square % 8])
        for kind in reversed(chess.PIECE_TYPES)
        for color in chess.COLORS
        for square in chess.scan_forward(board.pieces_mask(kind, color))
    ]
    if board.chess960:
        _allow_castling(board, pieces)
    pawns = [piece for piece in pieces if piece.kind == chess.PAWN]
    prey, settled = [0, 0], None
    while settled != (settled := [(piece.reach, piece.is_capturable) for piece in pieces]):
        fixed = sum(piece.home for piece in pieces if piece.is_fixed)
        barred = [fixed & (side | board.kings) for side in board.occupied_co]
        unsafe = [barred[color] | guarded_by(pieces, not color) for color in (False, True)]
        takes = [0, 0]
        for piece in pieces:
            kind, color = piece.kind, piece.color
            if kind == chess.KING:
                # A king that could only capture must be freed by it, or it would guard for ever.
                can_step = steps(kind, color, piece.home) & ~(fixed | unsafe[color])
                targets = fixed & ~unsafe[color] if can_step else 0
                stops = _stalemating(pieces, not color, targets, unsafe[not color])
                piece.reach = _flood(piece, unsafe[color] | stops)
                piece.last_stops = stops & steps(kind, color, piece.reach)
            elif kind == chess.PAWN:
                piece.reach = _pawn_reach(piece, fixed | _barrier(piece, pawns), prey[not color])
                if piece.reach & chess.BB_BACKRANKS:
                    return None
            else:
                piece.reach = _flood(piece, barred[color])
            takes[color] |= steps(kind, color, piece.reach) if kind == chess.PAWN else piece.reach
        for piece in pieces:
            if piece.kind != chess.KING:
                prey[piece.color] |= piece.reach
                piece.is_capturable |= bool(piece.reach & takes[not piece.color])
    return pieces


def lone_mover(pieces: list[Roamer], color: chess.Color) -> Roamer | None:
    """This side's king, if no other piece of the side can ever move."""
    king, *others = (piece for piece in pieces if piece.color == color)
    return king if all(piece.reach == piece.home for piece in others) else None


def _stalemating(
    pieces: list[Roamer], victim: chess.Color, targets: Bitboard, unsafe: Bitboard
) -> Bitboard:
    """Those of the victim's pieces whose capture by the king always leaves the victim no move."""
    stops = 0
    if targets and (king := lone_mover(pieces, victim)):
        for square in chess.scan_forward(targets):
            near = BB_SQUARES[square] | chess.BB_KING_ATTACKS[square]
            if not steps(chess.KING, victim, king.reach & ~near) & ~(near | unsafe):
                stops |= BB_SQUARES[square]
    return stops


def _allow_castling(board: chess.Board, pieces: list[Roamer]) -> None:
    """In Chess960, castling can move a king and a rook that are otherwise stuck."""
    rights = board.clean_castling_rights()
    for piece in pieces:
        rank = chess.BB_RANK_1 if piece.color else chess.BB_RANK_8
        if rights & (rank if piece.kind == chess.KING else piece.home):
            piece.reach |= _CASTLED[piece.kind] & rank


def _flood(piece: Roamer, barred: Bitboard) -> Bitboard:
    reach = new = piece.reach
    while new := steps(piece.kind, piece.color, new) & ~(barred | reach):
        reach |= new
    return reach


def _pawn_reach(pawn: Roamer, barred: Bitboard, prey: Bitboard) -> Bitboard:
    reach = new = pawn.reach
    while new:
        ahead = (new << 8 if pawn.color else new >> 8) & BB_ALL
        new = (ahead & ~barred | steps(chess.PAWN, pawn.color, new) & prey) & ~reach
        reach |= new
    return reach


def _barrier(pawn: Roamer, pawns: list[Roamer]) -> Bitboard:
    """Pawns that stay on one file never pass each other."""
    barrier = 0
    if pawn.keeps_its_file:
        for other in pawns:
            if other.file != pawn.file or other is pawn or other.is_capturable:
                continue
            if other.keeps_its_file and (other.home > pawn.home) == pawn.color:
                furthest = chess.msb if pawn.color else chess.lsb
                is_friend = other.color == pawn.color
                barrier |= BB_SQUARES[furthest(other.reach)] if is_friend else other.home
    return barrier
