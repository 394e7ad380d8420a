"""The built-in novice, which looks one move ahead."""

import random
from collections.abc import Collection

import chess
from msgspec import Struct

MATE = 100_000
_VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 310, chess.ROOK: 500, chess.QUEEN: 900}
_CARELESS = 0.15


class ScoredMove(Struct, frozen=True):
    move: chess.Move
    # In hundredths of a pawn, for the player who has the move. None if the engine does not say.
    score: int | None = None


def choose(board: chess.Board, moves: Collection[chess.Move], chance: random.Random) -> ScoredMove:
    """One of `moves`. The board is changed meanwhile, and left as it was."""
    careless = chance.random() < _CARELESS
    appeal, scores = {}, {}
    for move in sorted(moves, key=chess.Move.uci):
        taste = _taste(board, move) + chance.uniform(0, 25)
        board.push(move)
        hoped, feared = _worth(board)
        board.pop()
        appeal[move], scores[move] = (hoped if careless else feared) + taste, feared
    # A draw is judged by the position, not by a careless move in it.
    return ScoredMove(max(appeal, key=lambda move: appeal[move]), max(scores.values()))


def _worth(board: chess.Board) -> tuple[int, int]:
    """For the player who has just moved: the material now, and after the best reply."""
    if board.is_checkmate():
        return MATE, MATE
    if board.is_stalemate() or board.is_insufficient_material() or board.is_repetition(3):
        return 0, 0
    mover = not board.turn
    material = sum(
        value * (len(board.pieces(kind, mover)) - len(board.pieces(kind, board.turn)))
        for kind, value in _VALUES.items()
    )
    loss = 0
    for reply in board.generate_legal_captures():
        gain = _value_on(board, reply.to_square)
        if board.is_attacked_by(mover, reply.to_square):
            gain -= _value_on(board, reply.from_square)
        loss = max(loss, gain)
    return material, material - loss


def _value_on(board: chess.Board, square: chess.Square) -> int:
    return _VALUES.get(board.piece_type_at(square) or chess.PAWN, 0)


def _taste(board: chess.Board, move: chess.Move) -> int:
    """A beginner's maxims: castle, take the centre, and in the ending close in on the king."""
    if board.is_castling(move):
        return 60
    kind, enemy = board.piece_type_at(move.from_square), board.king(not board.turn)
    if chess.popcount(board.occupied_co[not board.turn]) <= 5 and enemy is not None:
        closer = chess.square_distance(move.from_square, enemy)
        closer -= chess.square_distance(move.to_square, enemy)
        return 30 if kind == chess.PAWN else 8 * closer
    if kind in (chess.KING, chess.ROOK, chess.QUEEN):
        return -25 if kind == chess.KING else -5
    return 8 * (_from_centre(move.from_square) - _from_centre(move.to_square))


def _from_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, c) for c in chess.SquareSet(chess.BB_CENTER))
