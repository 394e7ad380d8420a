"""How each castling right stands during a turn, given the position and what has been touched."""

from enum import Enum, auto

import chess
from msgspec import Struct

from touchmove.laws.castling import Bar, Wing, castling_rook, king_target, why_barred, wing_towards
from touchmove.laws.rulings import Reason
from touchmove.laws.turn import Turn, rook_of, wing_of

_TO_MOVE = Reason.MUST_MOVE, Reason.MUST_MOVE_FIRST, Reason.MUST_MOVE_KING


class Status(Enum):
    OPEN = auto()
    # Article 3.8.2.2.
    NOT_NOW = auto()
    # A touch binds the player to another move.
    BOUND = auto()
    # The rook must move, and that will end the right.
    FORFEITED = auto()
    # Article 3.8.2.1.
    LOST = auto()


class RightState(Struct, frozen=True):
    status: Status
    bar: Bar | None = None
    rook: chess.Square | None = None


def state_of(turn: Turn, color: chess.Color, wing: Wing) -> RightState:
    board = turn.board
    bar, rook = why_barred(board, color, wing, turn.losses), castling_rook(board, color, wing)
    if bar and bar.is_permanent:
        return RightState(Status.LOST, bar)
    castlings = (wing_of(move) for move in turn.allowed if board.is_castling(move))
    if color == turn.color and turn.obligation.is_binding and wing not in castlings:
        if all(move.from_square == rook for move in turn.allowed):
            return RightState(Status.FORFEITED, bar, rook)
        if not bar:
            return RightState(Status.BOUND, bar, rook)
    return RightState(Status.NOT_NOW if bar else Status.OPEN, bar, rook)


def is_king_chosen(turn: Turn) -> bool:
    """Whether the player has taken hold of the king, and has not yet chosen its move."""
    king, duty = turn.board.king(turn.color), turn.obligation.ruling
    if turn.displaced or not turn.obligation.is_binding:
        return not turn.displaced and turn.touches[-1:] == (king,)
    return duty.reason in _TO_MOVE and duty.piece is not None and duty.piece.square == king


def barred_in_sight(turn: Turn) -> dict[Wing, Bar | None]:
    """The castlings that look open to the piece that was touched, and are not.

    They look open when nothing stands between king and rook. None is for a rook touched first.
    """
    board, king = turn.board, turn.board.king(turn.color)
    barred: dict[Wing, Bar | None] = {}
    if king is None or turn.displaced or not turn.touches:
        return barred
    for rook in filter(turn.is_home_rook, turn.homes):
        if chess.between(king, rook) & board.occupied:
            continue
        state = state_of(turn, turn.color, wing := wing_towards(king, rook))
        if state.status is Status.FORFEITED and rook in turn.touches:
            barred[wing] = None
        elif state.bar and is_king_chosen(turn):
            barred[wing] = state.bar
    return barred


def first_step(board: chess.Board, castling: chess.Move) -> chess.Square:
    """Where the hand takes the king: to its square or, if that is not free, to its rook."""
    target = king_target(board.turn, wing_of(castling))
    return rook_of(board, castling) if board.piece_at(target) else target
