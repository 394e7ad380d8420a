"""Guesses at how far off a mate is. They steer the search, and never decide a verdict."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import chess
from chess import BB_SQUARES, square_distance

from touchmove.laws.mating.net import attacks

# A cost for the position after each move, without making it. Lower is nearer to mate.
Plan = Callable[[chess.Board, list[chess.Move]], Iterator[int]]
# What it costs for a piece to stand on a square: `costs[color][kind][square]`.
_Costs = list[list[list[int]]]
_Cost = Callable[[chess.PieceType, chess.Square], int]
# For each square to which the king can flee, each step between the kings, a check that leaves it
# no such square, and any other check.
_ESCAPE, _CHASE, _LIKELY_MATE, _IDLE_CHECK = 6, 2, -10, 2


def _weigh(
    winner: chess.Color, corner: chess.Square | None, board: chess.Board, moves: list[chess.Move]
) -> Iterator[int]:
    """Hunt the king wherever it is, or, given a `corner`, mate it there behind its own piece."""
    turn, king = board.turn, chess.msb(board.kings & board.occupied_co[not winner])
    if corner is None:
        costs = _hunt(winner, king, bool(board.queens & board.occupied_co[winner]))
    else:
        costs = _cornering(winner, corner)
    kinds, total, covered = {}, 0, board.occupied_co[not winner]
    for color in chess.COLORS:
        for square in chess.scan_forward(board.occupied_co[color]):
            kinds[square] = kind = board.piece_type_at(square) or 0
            total += costs[color][kind][square]
            if color == winner:
                covered |= board.attacks_mask(square)
    escapes = chess.BB_KING_ATTACKS[king] & ~covered
    count = escapes.bit_count()
    chaser = chess.msb(board.kings & board.occupied_co[winner])
    for move in moves:
        start, end = move.from_square, move.to_square
        kind = move.promotion or kinds[start]
        cost = total + costs[turn][kind][end] - costs[turn][kinds[start]][start]
        if end in kinds:
            cost -= costs[not turn][kinds[end]][end]
        if turn == winner:
            hit = attacks(kind, turn, end, board.occupied & ~BB_SQUARES[king])
            left = (escapes & ~hit).bit_count()
            if hit & BB_SQUARES[king]:
                cost += _IDLE_CHECK if left else _LIKELY_MATE
        elif kind == chess.KING:
            left = (chess.BB_KING_ATTACKS[end] & ~covered).bit_count() + 1
            if corner is None:
                cost += _CHASE * (square_distance(end, chaser) - square_distance(start, chaser))
        else:
            left = count - bool(escapes & BB_SQUARES[end])
            left += square_distance(start, king) == 1
        yield cost + _ESCAPE * left


def plans(board: chess.Board, winner: chess.Color) -> list[Plan]:
    """The plans worth trying, the most promising first."""
    own = board.occupied_co[winner]
    king = chess.msb(board.kings & ~own)
    bishops = board.bishops & own
    light = chess.BB_LIGHT_SQUARES

    def trouble(corner: chess.Square) -> int:
        shade = light if light & BB_SQUARES[corner] else ~light
        return square_distance(king, corner) + (8 if bishops and not bishops & shade else 0)

    corners = sorted(chess.scan_forward(chess.BB_CORNERS), key=trouble)
    can_hunt = own & (board.pawns | board.rooks | board.queens)
    goals = [None, *corners[:2]] if can_hunt else [*corners[:2], None]
    return [partial(_weigh, winner, corner) for corner in goals]


def _advance(color: chess.Color, square: chess.Square) -> int:
    return square // 8 if color else 7 - square // 8


def _costs(winner: chess.Color, own: _Cost, other: _Cost) -> _Costs:
    sides = (other, own) if winner else (own, other)
    return [[[cost(kind, at) for at in chess.SQUARES] for kind in range(7)] for cost in sides]


@cache
def _hunt(winner: chess.Color, king: chess.Square, has_queen: bool) -> _Costs:
    """Get a queen, take the defenders, and close in on a king that walks to the edge."""

    def own(kind: int, square: chess.Square) -> int:
        gap, advance = max(2, square_distance(square, king)), _advance(winner, square)
        if kind == chess.KING:
            return _CHASE * gap
        if kind == chess.PAWN:
            return -20 if has_queen else -20 - advance * (advance + 5) // 2
        return gap - {chess.QUEEN: 80, chess.ROOK: 40}.get(kind, 20)

    def other(kind: int, square: chess.Square) -> int:
        if kind == chess.KING:
            return 3 * min(square % 8, 7 - square % 8, square // 8, 7 - square // 8)
        return {chess.QUEEN: 14, chess.PAWN: 3}.get(kind, 6)

    return _costs(winner, own, other)


@cache
def _cornering(winner: chess.Color, corner: chess.Square) -> _Costs:
    """As seen from a1: a blocker on b1, best a knight, the other king on b3, a check from c2."""
    beside, post, check = corner ^ chess.B1, corner ^ chess.B3, corner ^ chess.C2

    def own(kind: int, square: chess.Square) -> int:
        if kind == chess.KING:
            return 4 * square_distance(square, post)
        if kind == chess.KNIGHT:
            return 2 * abs(chess.square_knight_distance(square, check) - 1) - 60
        return -60 - 2 * _advance(winner, square) if kind == chess.PAWN else -80

    def other(kind: int, square: chess.Square) -> int:
        if kind == chess.KING:
            return 5 * square_distance(square, corner)
        if kind == chess.PAWN:
            return 25 - 3 * _advance(not winner, square)
        if kind == chess.KNIGHT:
            return 3 * chess.square_knight_distance(square, beside) - 10
        return square_distance(square, beside) + {chess.QUEEN: 30, chess.ROOK: 8}.get(kind, 0)

    return _costs(winner, own, other)
