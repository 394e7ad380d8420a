"""Can this side still mate, by any series of legal moves? (Articles 5.1.2, 5.2.2, 6.9, 7.5.5.)

The method follows Miguel Ambrona, "A Practical Algorithm for Chess Unwinnability" (FUN 2022).
The side asked about is the *winner*; the other side helps. Repetitions are ignored.
"""

from functools import lru_cache, partial
from itertools import islice

import chess

from touchmove.laws.mating.deadline import NEARLY_DRAWN, is_in_time, mate_in_time
from touchmove.laws.mating.plans import plans
from touchmove.laws.mating.search import MatingAnswer, Possibility, search
from touchmove.laws.moves import legal_moves

__all__ = ["MatingAnswer", "Possibility", "can_mate", "is_dead"]

# Each plan gets a short try, and then the first of them a long one.
_SHORT_NODES, _LONG_NODES = 12_000, 90_000
_QUICK_NODES, _LOCKED_NODES = 50, 200


def can_mate(board: chess.Board, color: chess.Color) -> MatingAnswer:
    """The same answer on every machine, for any position, legal or not.

    It may take seconds. Answers are remembered, so a worker thread can ask ahead of the window.
    """
    return _can_mate(board.epd(shredder=True), board.halfmove_clock, board.chess960, color)


@lru_cache(maxsize=256)
def _can_mate(epd: str, halfmove_clock: int, chess960: bool, winner: chess.Color) -> MatingAnswer:
    board = chess.Board(f"{epd} {halfmove_clock}", chess960=chess960)
    answer = _by_plans(board, winner)
    is_worth_trying = answer.verdict is Possibility.UNKNOWN and halfmove_clock >= NEARLY_DRAWN
    if is_in_time(board, answer.line) and not is_worth_trying:
        return answer
    return mate_in_time(board, winner, partial(can_mate, color=winner))


def _by_plans(board: chess.Board, winner: chess.Color) -> MatingAnswer:
    if not _has_its_kings(board):
        return MatingAnswer(Possibility.UNKNOWN)
    choices = plans(board, winner)
    for plan, nodes in [*((plan, _SHORT_NODES) for plan in choices), (choices[0], _LONG_NODES)]:
        answer = search(board, winner, plan, nodes)
        if answer.verdict is not Possibility.UNKNOWN:
            break
    # A pawn left on the last rank may yet become a piece, which the search knows nothing of.
    may_promote = board.pawns & chess.BB_BACKRANKS and board.occupied_co[winner] & ~board.kings
    if answer.verdict is Possibility.IMPOSSIBLE and may_promote:
        return MatingAnswer(Possibility.UNKNOWN)
    return answer


def is_dead(board: chess.Board) -> bool:
    """Whether a quick look proves that neither side can mate."""
    if board.pawns & chess.BB_BACKRANKS or not _has_its_kings(board):
        return False
    white, black = (board.pawns & board.occupied_co[color] for color in chess.COLORS)
    # Time is spent only where most pawns stand head to head, or no piece could break through.
    is_locked = 4 * (white << 8 & black).bit_count() > board.pawns.bit_count()
    is_tame = not board.queens | board.rooks | board.knights
    if not (is_locked or is_tame) and _is_open(board):
        return False
    nodes = _LOCKED_NODES if is_locked and is_tame else _QUICK_NODES
    answers = (
        search(board, color, None, nodes, mobility=is_locked or is_tame) for color in chess.COLORS
    )
    return all(answer.verdict is Possibility.IMPOSSIBLE for answer in answers)


def _is_open(board: chess.Board) -> bool:
    """Whether both sides have a choice of three moves, at which the quick search would give up."""
    after = board.copy(stack=False)
    for _ in chess.COLORS:
        moves = list(islice(legal_moves(after), 3))
        if len(moves) < 3 or after.is_insufficient_material():
            return False
        after.push(moves[0])
    return True


def _has_its_kings(board: chess.Board) -> bool:
    return all((board.kings & side).bit_count() == 1 for side in board.occupied_co)
