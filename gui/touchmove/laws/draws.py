"""Where in a score a draw could be claimed, and where the game was over with no claim."""

from collections import Counter
from collections.abc import Iterator

import chess
from msgspec import Struct

from touchmove.laws.ending import ending_of, has_fifty_moves, why_not_repeated
from touchmove.laws.rulings import Reason


class Moment(Struct, frozen=True):
    """What holds after `ply` half-moves. A claim with `declared` needs one of those moves."""

    ply: int
    color: chess.Color
    reason: Reason
    declared: tuple[str, ...] = ()


def moments(final: chess.Board) -> Iterator[Moment]:
    """Each ground for a claim and each near miss, in order, and last what ended the game."""
    board = final.root()
    placements: Counter[tuple[str, chess.Color]] = Counter()
    for ply, move in enumerate([*final.move_stack, None]):
        if ending := ending_of(board):
            yield Moment(ply, board.turn, ending)
            return
        if board.halfmove_clock == 0:
            placements.clear()
        placement = board.board_fen(), board.turn
        placements[placement] += 1

        if board.is_repetition(3):
            yield Moment(ply, board.turn, Reason.THREEFOLD)
        else:
            if placements[placement] >= 3 and (differs := why_not_repeated(board)):
                yield Moment(ply, board.turn, differs)
            if max(placements.values()) >= 2:
                yield from _by_declaring(board, ply, Reason.THREEFOLD)
        if has_fifty_moves(board):
            yield Moment(ply, board.turn, Reason.FIFTY_MOVES)
        elif board.halfmove_clock == 99:
            yield from _by_declaring(board, ply, Reason.FIFTY_MOVES)
        if move:
            board.push(move)


def _by_declaring(board: chess.Board, ply: int, ground: Reason) -> Iterator[Moment]:
    """Articles 9.2.1 and 9.3.1: a claim for the position that a declared move would make."""
    declared = []
    for move in list(board.legal_moves):
        board.push(move)
        holds = board.is_repetition(3) if ground is Reason.THREEFOLD else has_fifty_moves(board)
        board.pop()
        if holds:
            declared.append(board.san(move))
    if declared:
        yield Moment(ply, board.turn, ground, tuple(declared))
