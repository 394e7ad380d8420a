"""Moves that read like real ones: known openings, and then moves that give nothing away."""

from collections.abc import Iterable
from random import Random

import chess

OPENINGS = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7",
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6 Bb3 Ba7 Nbd2 O-O h3 h6 Re1 Be6",
    "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 Bb4 Nxc6 bxc6 Bd3 d5 exd5 cxd5 O-O O-O Bg5 c6",
    "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5 Bd3 Nc6 O-O Be7 c4 Nb4 Be2 O-O Nc3 Bf5",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O O-O-O Nbd7",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4 Bd7 O-O-O Rc8",
    "e4 c5 c3 d5 exd5 Qxd5 d4 Nf6 Nf3 Bg4 Be2 e6 h3 Bh5 O-O Nc6 Be3 cxd4 cxd4 Be7",
    "e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7 f4 c5 Nf3 Nc6 Be3 cxd4 Nxd4 Bc5 Qd2 O-O O-O-O a6",
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7 Nf3 Qa5 Bd2 Nbc6 Be2 Bd7 O-O c4",
    "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 h4 h6 Nf3 Nd7 h5 Bh7 Bd3 Bxd3 Qxd3 e6",
    "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 c6 Bc4 Bf5 Bd2 e6 Qe2 Bb4 O-O-O Nbd7",
    "e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7 Be2 O-O O-O c6 a4 Nbd7 h3 e5 Be3 Qe7",
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 Bd3 dxc4 Bxc4 Nd5 Bxe7 Qxe7",
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6 Bxc4 Bb4 O-O Nbd7 Qe2 Bg6 e4 O-O",
    "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O a6 Qe2 b5 Bb3 Bb7 Rd1 Nbd7 Nc3 Qb6",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5",
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5 O-O Nc6 a3 Bxc3 bxc3 dxc4 Bxc4 Qc7",
    "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7 Bc4 c5 Ne2 Nc6 Be3 O-O O-O Qc7",
    "d4 d5 Bf4 Nf6 e3 c5 c3 Nc6 Nd2 e6 Ngf3 Bd6 Bg3 O-O Bd3 b6 Ne5 Bb7 f4 Ne7",
    "c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5 Bg2 Nb6 O-O Be7 d3 O-O a3 Be6 b4 a5",
)
_WORTH: dict[chess.PieceType | None, int] = dict(
    zip((None, *chess.PIECE_TYPES), (0, 1, 3, 3, 5, 9, 20), strict=True)
)


def loss_on(board: chess.Board, square: chess.Square) -> int:
    """Roughly what its owner loses, in pawns, if the piece on this square is taken."""
    color, worth = bool(board.color_at(square)), _WORTH[board.piece_type_at(square)]
    takers = [_WORTH[board.piece_type_at(s)] for s in board.attackers(not color, square)]
    if not takers or square == board.king(color):
        return 0
    return max(0, worth - min(takers)) if board.is_attacked_by(color, square) else worth


def sensible_move(
    board: chess.Board, rng: Random, among: Iterable[chess.Move] | None = None
) -> chess.Move | None:
    """The most inviting of these legal moves that loses nothing, or else the least bad."""
    moves = list(board.legal_moves if among is None else among)
    moves.sort(key=lambda move: _appeal(board, move) + 3 * rng.random(), reverse=True)
    losses = {}
    for move in moves:
        losses[move] = loss_by(board, move)
        if losses[move] <= 0:
            return move
    return min(losses, key=losses.__getitem__, default=None)


def _appeal(board: chess.Board, move: chess.Move) -> float:
    if board.is_castling(move) or move.promotion == chess.QUEEN:
        return 3
    if board.piece_at(move.to_square):
        return 5 * loss_on(board, move.to_square)
    appeal = (_from_centre(move.from_square) - _from_centre(move.to_square)) / 2
    piece_type = board.piece_type_at(move.from_square)
    is_crowded = chess.popcount(board.occupied) > 16
    if is_crowded and piece_type in (chess.KING, chess.ROOK, chess.QUEEN):
        return appeal / 2 - (4 if piece_type == chess.KING else 1)
    if piece_type == chess.PAWN:
        return appeal + 1 - abs(chess.square_file(move.from_square) - 3.5) / 2
    return appeal + bool(chess.BB_SQUARES[move.from_square] & chess.BB_BACKRANKS) / 2


def _from_centre(square: chess.Square) -> float:
    return abs(chess.square_file(square) - 3.5) + abs(chess.square_rank(square) - 3.5)


def loss_by(board: chess.Board, move: chess.Move) -> int:
    """Roughly what the move gives away, in pawns, less what it takes."""
    after = board.copy(stack=False)
    after.push(move)
    own = chess.SquareSet(after.occupied_co[board.turn])
    return max(loss_on(after, s) for s in own) - _WORTH[board.piece_type_at(move.to_square)]
