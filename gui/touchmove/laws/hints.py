"""What helps a player within a turn: how each castling right stands, the step that would
finish a move, and remarks on a lawful act that many believe to be a fault.
"""

from enum import Enum, auto

import chess
from msgspec import Struct

from touchmove.laws.acts import Put
from touchmove.laws.castling import Bar, Wing, castling_rook, king_target, rook_target, why_barred
from touchmove.laws.moves import castling_tried, displacements, rook_of, wing_of
from touchmove.laws.release import is_part_of_a_move
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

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
    if color == turn.color and turn.is_bound and wing not in _castlings(turn):
        if all(move.from_square == rook for move in turn.allowed):
            return RightState(Status.FORFEITED, bar, rook)
        if not bar:
            return RightState(Status.BOUND, bar, rook)
    return RightState(Status.NOT_NOW if bar else Status.OPEN, bar, rook)


def is_king_chosen(turn: Turn) -> bool:
    """Whether the player has taken hold of the king, and has not yet chosen its move."""
    king, duty = turn.king, turn.duty
    if turn.displaced or not turn.is_bound:
        return not turn.displaced and turn.touches[-1:] == (king,)
    return duty.reason in _TO_MOVE and duty.piece is not None and duty.piece.square == king


def barred_in_sight(turn: Turn) -> dict[Wing, Bar | None]:
    """The castlings that look open to the piece that was touched, and are not.

    They look open when nothing stands between king and rook. None is for a rook touched first.
    """
    barred: dict[Wing, Bar | None] = {}
    if turn.displaced or not turn.touches:
        return barred
    for rook in filter(turn.is_home_rook, turn.homes):
        if chess.between(turn.king, rook) & turn.board.occupied:
            continue
        state = state_of(turn, turn.color, wing := turn.wing(rook))
        if state.status is Status.FORFEITED and rook in turn.touches:
            barred[wing] = None
        elif state.bar and is_king_chosen(turn):
            barred[wing] = state.bar
    return barred


def first_step(board: chess.Board, castling: chess.Move) -> chess.Square:
    """Where the hand takes the king: to its square or, if that is not free, to its rook."""
    target = king_target(board.turn, wing_of(castling))
    return rook_of(board, castling) if board.piece_at(target) else target


def second_step(turn: Turn) -> Put | None:
    """What would finish the move that the one displaced piece seems to begin, legal or not.

    It goes by looks alone, so that the help never tells which moves are legal.
    """
    if turn.parked_king is not None:
        return turn.next_step if _castlings(turn) else None
    if len(turn.displaced) != 1 or turn.made:
        return None
    board, (put,) = turn.board, turn.displaced.values()
    origin, square = put.from_square, put.to_square
    wing = castling_tried(board, origin, square)
    if wing and board.chess960:
        return turn.next_step if wing in _castlings(turn) else None
    if square is None or board.piece_at(square):
        return None
    if wing:
        corner = chess.square(7 if wing is Wing.KINGSIDE else 0, chess.square_rank(origin))
        target = rook_target(turn.color, wing)
        is_ready = turn.is_home_rook(corner) and not board.piece_at(target)
        return Put(corner, target) if is_ready else None
    passed = chess.square(chess.square_file(square), chess.square_rank(origin))
    is_en_passant = (
        origin in board.pieces(chess.PAWN, turn.color)
        and chess.square_rank(origin) == (4 if turn.color else 3)
        and square in board.attacks(origin)
        and passed in board.pieces(chess.PAWN, not turn.color)
    )
    return Put(passed, None) if is_en_passant else None


def remarks_on_castling(before: Turn, after: Turn) -> Rulings:
    """Said once, when an act has singled out one castling."""
    board, castlings = after.board, _castlings(after)
    if len(castlings) != 1 or after.allowed == before.allowed or not after.is_bound:
        return ()
    [(wing, move)] = castlings.items()
    if len(after.allowed) > 1 and not after.displaced and rook_of(board, move) not in after.touches:
        return ()
    reasons = [_form(board, move)] if board.chess960 else []
    if is_rook_under_fire(board, move):
        reasons.append(Reason.ROOK_ATTACK_NO_BAR)
    return tuple(Ruling(reason, after.color, wing=wing) for reason in reasons)


def remarks_on_release(before: Turn, after: Turn, put: Put) -> Rulings:
    has_decided = (after.allowed, after.made) != (before.allowed, before.made)
    if after.displaced.get(put.from_square) != put or not has_decided:
        return ()
    earlier, reasons = before.displaced.get(put.from_square), []
    if earlier and earlier.to_square is not None and not is_part_of_a_move(before, earlier):
        reasons.append(Reason.CORRECTED)
    if put.promotion and after.made:
        pawn_first = earlier and earlier.to_square in (put.to_square, None)
        reasons.append(Reason.EITHER_ORDER if pawn_first else Reason.STRAIGHT_PROMOTION)
    return tuple(Ruling(reason, after.color) for reason in reasons)


def is_rook_under_fire(board: chess.Board, castling: chess.Move) -> bool:
    """Whether the rook stands on, or crosses, an attacked square."""
    rook = rook_of(board, castling)
    crossed = chess.SquareSet.between(rook, rook_target(board.turn, wing_of(castling)))
    return any(board.is_attacked_by(not board.turn, square) for square in (rook, *crossed))


def _castlings(turn: Turn) -> dict[Wing, chess.Move]:
    return {wing_of(move): move for move in turn.allowed if turn.board.is_castling(move)}


def _form(board: chess.Board, castling: chess.Move) -> Reason:
    """Guidelines II.3.2."""
    king, rook, steps = castling.from_square, castling.to_square, displacements(board, castling)
    if king not in steps:
        return Reason.ONLY_ROOK_MOVES
    if rook not in steps:
        return Reason.ONLY_KING_MOVES
    swapped = (steps[king].to_square, steps[rook].to_square) == (rook, king)
    return Reason.KING_AND_ROOK_SWAP if swapped else Reason.KING_AND_ROOK_MOVE
