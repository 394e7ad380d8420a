"""Whether a mate can come before the draw of Article 9.6.2."""

from collections import deque
from collections.abc import Callable, Iterable

import chess

from touchmove.laws.mating.search import MatingAnswer, Possibility, key_of
from touchmove.laws.moves import legal_moves

_DRAWN_AT = 150
# With three half-moves left, every line can be tried in any position.
NEARLY_DRAWN = _DRAWN_AT - 3
_MOST_MOVES = 250_000


def is_in_time(start: chess.Board, line: Iterable[chess.Move]) -> bool:
    board = start.copy(stack=False)
    for move in line:
        if board.halfmove_clock >= _DRAWN_AT:
            return False
        board.push(move)
    return True


def mate_in_time(
    start: chess.Board, winner: chess.Color, afresh: Callable[[chess.Board], MatingAnswer]
) -> MatingAnswer:
    """Try every line, the shortest first. `afresh` takes over once the count starts again."""
    queue = deque([(start, tuple[chess.Move, ...]())] if start.halfmove_clock < _DRAWN_AT else [])
    seen, tried = {key_of(start)}, 0
    while queue:
        board, line = queue.popleft()
        is_last = board.halfmove_clock == _DRAWN_AT - 1
        for move in list(legal_moves(board)):
            if is_last and board.turn != winner and not board.is_zeroing(move):
                continue
            if (tried := tried + 1) > _MOST_MOVES:
                return MatingAnswer(Possibility.UNKNOWN)
            board.push(move)
            if board.turn != winner and board.is_checkmate():
                return MatingAnswer(Possibility.POSSIBLE, (*line, move))
            if not board.halfmove_clock:
                rest = afresh(board)
                if rest.verdict is Possibility.POSSIBLE:
                    return MatingAnswer(Possibility.POSSIBLE, (*line, move, *rest.line))
                if rest.verdict is Possibility.UNKNOWN:
                    return rest
            elif not is_last and (key := key_of(board)) not in seen:
                seen.add(key)
                queue.append((board.copy(stack=False), (*line, move)))
            board.pop()
    return MatingAnswer(Possibility.IMPOSSIBLE, is_too_late=True)
