"""One search both finds a mate and, by running out of positions, proves that there is none."""

import heapq
from collections import Counter
from collections.abc import Hashable
from enum import StrEnum
from itertools import count, islice

import chess
from msgspec import Struct

from touchmove.laws.mating.net import mating_squares
from touchmove.laws.mating.plans import Plan
from touchmove.laws.mating.reach import reaches
from touchmove.laws.moves import legal_moves

_MOBILITY_NODES = 8
_FEW_MOVES = 2
# A move goes back in the queue each time it leads nowhere new, or idle moves would fill it.
_STALE = 6


class Possibility(StrEnum):
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


class MatingAnswer(Struct, frozen=True):
    """Whether a side can mate. If it is possible, `line` is legal moves that end in the mate."""

    verdict: Possibility
    line: tuple[chess.Move, ...] = ()
    # It is impossible only because the 75-move draw comes first.
    is_too_late: bool = False


def search(
    start: chess.Board, winner: chess.Color, plan: Plan | None, nodes: int, *, mobility: bool = True
) -> MatingAnswer:
    """Visit positions, the most promising first, and give up after queueing `nodes` moves.

    With no plan it follows only play that is nearly forced.
    """
    queue: list[tuple[int, int, chess.Board, tuple[chess.Move, ...]]] = [(0, 0, start, ())]
    seen: set[Hashable] = set()
    tried: Counter[Hashable] = Counter()
    order = count()
    while queue:
        _, _, before, line = heapq.heappop(queue)
        board = before.copy(stack=False)
        if line:
            board.push(line[-1])
        if (key := key_of(board)) in seen:
            continue
        seen.add(key)
        moves = list(legal_moves(board))
        if not moves and board.turn != winner and board.is_check():
            return MatingAnswer(Possibility.POSSIBLE, line)
        # No other move can narrow what the pieces reach.
        if not (line and board.halfmove_clock) or before.ep_square or before.is_check():
            may_block = mobility and not (plan is None and _has_free_piece(board))
            if board.has_insufficient_material(winner) or (
                may_block and _is_blocked(board, winner)
            ):
                continue
            nodes -= _MOBILITY_NODES
        nodes -= len(moves)
        if nodes < 0 or (plan is None and line and _is_wide(before, moves)):
            return MatingAnswer(Possibility.UNKNOWN)
        costs = plan(board, moves) if plan else [0] * len(moves)
        for move, cost in zip(moves, costs, strict=True):
            idea = cost, move.from_square, move.to_square
            tried[idea] += 1
            priority = cost + _STALE * tried[idea] + len(line) // 2
            heapq.heappush(queue, (priority, -next(order), board, (*line, move)))
    return MatingAnswer(Possibility.IMPOSSIBLE)


def _is_wide(before: chess.Board, replies: list[chess.Move]) -> bool:
    """Whether both sides have a choice, so that a short search could never run out of positions."""
    return len(replies) > _FEW_MOVES and any(islice(before.legal_moves, _FEW_MOVES, None))


def _has_free_piece(board: chess.Board) -> bool:
    """A queen, rook or knight with room to move all but always fails the mobility test."""
    pieces = chess.scan_forward(board.queens | board.rooks | board.knights)
    return any((board.attacks_mask(s) & ~board.occupied).bit_count() > _FEW_MOVES for s in pieces)


def _is_blocked(board: chess.Board, winner: chess.Color) -> bool:
    """Whether the mobility test rules out a mate, in a position that is not mate already."""
    if board.pawns & chess.BB_BACKRANKS or not board.pawns or _has_runner(board):
        return False
    if board.has_legal_en_passant() or board.was_into_check():
        return False
    pieces = reaches(board)
    if pieces is None or next(mating_squares(pieces, winner), None) is not None:
        return False
    return board.turn != winner or not any(map(board.gives_checkmate, board.legal_moves))


def _has_runner(board: chess.Board) -> bool:
    """A quick sign that the mobility test would fail: a pawn with a clear path, or one to take."""
    white, black = (board.pawns & board.occupied_co[color] for color in chess.COLORS)
    if (chess.shift_up_left(white) | chess.shift_up_right(white)) & black:
        return True
    while white or black:
        white, black = white << 8 & ~board.occupied, black >> 8 & ~board.occupied
        if (white | black) & chess.BB_BACKRANKS:
            return True
    return False


def key_of(board: chess.Board) -> Hashable:
    return (
        *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        *(board.occupied_co[chess.WHITE], board.turn, board.castling_rights, board.ep_square),
    )
