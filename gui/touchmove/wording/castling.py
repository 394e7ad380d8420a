"""Castling rights, and what bars them, in words."""

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Bar, Cause, RightState, Status, Turn, Wing, placed
from touchmove.wording.pieces import piece_on


def right_name(color: chess.Color, wing: Wing) -> str:
    if wing is Wing.KINGSIDE:
        return tr("White, kingside") if color else tr("Black, kingside")
    return tr("White, queenside") if color else tr("Black, queenside")


def state_sentence(state: RightState) -> str:
    if state.status is Status.FORFEITED and state.rook is not None:
        return tr(
            "Lost by the touch. The {square} rook must move.", square=chess.square_name(state.rook)
        )
    if state.status is Status.BOUND:
        return tr("Not now. You must make another move.")
    if state.bar is None:
        return tr("Available")
    if state.status is Status.LOST:
        return tr("Lost. {why}", why=bar_sentence(state.bar))
    return tr("Not now. {why}", why=bar_sentence(state.bar))


def castling_advice(turn: Turn) -> str:
    """For a player who has taken hold of the king: what the marks mean. Empty if there are none."""
    if not laws.is_king_chosen(turn):
        return ""
    board = turn.board
    squares = sorted(laws.first_step(board, m) for m in turn.allowed if board.is_castling(m))
    places = [
        piece_on(placed(board, square)) if board.piece_at(square) else chess.square_name(square)
        for square in squares
    ]
    why = dict.fromkeys(bar_sentence(bar) for bar in laws.barred_in_sight(turn).values() if bar)
    match places:
        case [one, other]:
            return tr("To castle, put the king on {one} or on {other}.", one=one, other=other)
        case [place]:
            how = tr("To castle, put the king on {place}.", place=place)
            return " ".join([how, tr("The other side is not allowed."), *why]) if why else how
    return " ".join([tr("You cannot castle."), *why]) if why else ""


def bar_sentence(bar: Bar) -> str:
    """Not from `reasons.toml`, since the first window says it and that file takes 25 ms to read."""
    square = "" if bar.square is None else chess.square_name(bar.square)
    piece = piece_on(bar.culprit) if bar.culprit else ""
    facts = {"square": square, "piece": piece, "number": bar.move_number}
    return {
        Cause.KING_MOVED: tr("The king moved on move {number}.", **facts),
        Cause.ROOK_MOVED: tr("The {square} rook moved on move {number}.", **facts),
        Cause.ROOK_CAPTURED: tr("The {square} rook was captured on move {number}.", **facts),
        Cause.CASTLED: tr("The king castled on move {number}.", **facts),
        Cause.NO_RIGHT: tr("The right was lost before this position was set up."),
        Cause.IN_CHECK: tr("The king is in check from {piece}.", **facts),
        Cause.BLOCKED: tr("The way is blocked by {piece}.", **facts),
        Cause.CROSSES_ATTACK: tr("{square} is attacked by {piece}.", **facts),
        Cause.LANDS_IN_CHECK: tr("{square} is attacked by {piece}.", **facts),
    }[bar.cause]
