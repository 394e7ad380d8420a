"""Articles 4.2 to 4.5: what a touch obliges. Each touch can only narrow the allowed moves."""

import chess
from msgspec.structs import replace

from touchmove.laws.castling import castling_move, castling_rook
from touchmove.laws.moves import castling_barred, displacements, victim_of
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

RELEASES = (Reason.RELEASED, Reason.KING_RELEASED, Reason.PIECE_CHOSEN)
# Article 4.3.3 gives the same duty once both colours have been touched.
_WITH_BOTH = {
    Reason.MUST_MOVE: Reason.MUST_MOVE_FIRST,
    Reason.MUST_CAPTURE: Reason.MUST_CAPTURE_FIRST,
}


def adjust(turn: Turn, origin: chess.Square) -> Rulings:
    piece = turn.piece(origin)
    if origin in turn.touches:
        return Ruling(Reason.ADJUSTED_TOO_LATE, turn.color, piece), turn.remedy
    adjusted = Ruling(Reason.ADJUSTED, turn.color, piece)
    if turn.is_bound:
        return replace(adjusted, duty=turn.duty), turn.remedy
    return (adjusted,)


def wave_away(turn: Turn) -> Turn:
    """The turn afresh. A declared move still binds, since no board read it."""
    fresh = turn.untouched()
    if turn.declared is None:
        return fresh
    duty = Ruling(Reason.MUST_PLAY_DECLARED, turn.color, san=turn.board.san(turn.declared))
    return replace(fresh.narrowed([turn.declared], duty) or fresh, declared=turn.declared)


def retract(turn: Turn) -> tuple[Turn, Rulings]:
    before = turn.before_last_touch
    if not turn.touches and not turn.new_piece:
        return turn, (Ruling(Reason.NO_TOUCH, turn.color),)
    if before is None or not turn.may_be_accident:
        return turn, (Ruling(Reason.NO_ACCIDENT, turn.color),)
    accident = Ruling(Reason.ACCIDENT, turn.color, turn.piece(turn.touches[-1]))
    before = replace(before, knocked=turn.knocked, rules=turn.rules)
    return before, (accident, before.remedy)


def touch_piece(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    turn.piece(origin)
    if origin in turn.displaced:
        # Taking it up again, to correct a move, shows no new intent.
        return turn, (turn.duty,)
    after, rulings = _rule(replace(turn, touches=(*turn.touches, origin)), origin)
    if turn.touches[-1:] == (origin,) and after.allowed == turn.allowed:
        return turn, rulings
    return replace(after, before_last_touch=turn, carried=False), rulings


def without_repeats(turn: Turn, keep: int) -> Turn:
    """With only so many touches. The oldest repeats go: only first and latest touches count."""
    if len(turn.touches) <= keep:
        return turn
    repeats = [at for at, square in enumerate(turn.touches[:-2]) if turn.touches.index(square) < at]
    gone = repeats[: len(turn.touches) - keep]
    return replace(turn, touches=tuple(s for at, s in enumerate(turn.touches) if at not in gone))


def rook_before_king(turn: Turn) -> Ruling | None:
    """Article 4.4.2, if a rook that has its right was touched before the king."""
    if turn.rules.rook_first or turn.king not in turn.touches:
        return None
    for origin in turn.touches[: turn.touches.index(turn.king)]:
        if _has_right(turn, origin) and castling_with(turn, origin) not in turn.allowed:
            return _barred_by_touch(turn, Reason.ROOK_BEFORE_KING, origin)
    return None


def rook_move_stands(turn: Turn) -> Ruling | None:
    """For the player who has released the rook, and now reaches for the king."""
    duty = turn.duty
    if duty.reason is Reason.RELEASED and duty.piece and _has_right(turn, duty.piece.square):
        return replace(duty, reason=Reason.ROOK_MOVE_STANDS)
    return None


def illegal_castling(turn: Turn) -> Turn:
    """Articles 4.4.3 and 4.7.2: another king move or, with none, any move."""
    if not turn.is_bound:
        by_touch = turn.touches[-1] != turn.king and turn.king not in turn.displaced
        reading = Reading.KING_THEN_ROOK_IS_CASTLING.when(by_touch)
        return replace(turn, duty=Ruling(Reason.KING_HAS_NO_MOVE, turn.color, reading=reading))
    if _must_move_king(turn):
        return replace(turn, duty=replace(turn.duty, reason=Reason.MUST_MOVE_KING))
    return turn


def castling_with(turn: Turn, rook: chess.Square) -> chess.Move | None:
    return castling_move(turn.board, turn.wing(rook)) if _has_right(turn, rook) else None


def _rule(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    earlier, king = turn.touches[:-1], turn.king
    king_came_first = king in earlier and origin not in earlier[: earlier.index(king)]
    if king_came_first and turn.is_home_rook(origin) and (ruled := _king_then_rook(turn, origin)):
        return ruled
    if origin in turn.pawns_to_lift:
        # Either of two pawns may capture there, and the first touched must.
        moves = (move for move in turn.allowed if move.from_square == origin)
        turn = turn.narrowed(moves, turn.duty) or turn
    if turn.duty.reason in RELEASES:
        return turn, ((origin == king and rook_move_stands(turn)) or turn.duty,)

    was_bound = turn.is_bound
    turn = _pair(turn) or _single(turn, origin)
    duty = turn.duty
    if origin == king and (forfeit := rook_before_king(turn)):
        return turn, (forfeit, turn.remedy)
    if was_bound and origin not in (p.square for p in (duty.piece, duty.other) if p):
        if duty.reason is Reason.MUST_PLAY_DECLARED:
            return turn, (duty,)
        piece, reading = turn.piece(origin), _later_reading(turn)
        return turn, (Ruling(Reason.EARLIER_TOUCH, turn.color, piece, reading=reading), duty)
    if _has_right(turn, origin) and not king_came_first:
        return _rook_first(turn, origin)
    return turn, (duty,)


def _single(turn: Turn, origin: chess.Square) -> Turn:
    """Articles 4.3.1, 4.3.2 and 4.5, and the fall-back of 4.3.3."""
    if not turn.is_bound:
        if turn.is_own(origin):
            moves = {move for move in turn.legal if move.from_square == origin}
            reason, unable = Reason.MUST_MOVE, Reason.CANNOT_MOVE
        else:
            moves = {move for move in turn.legal if victim_of(turn.board, move) == origin}
            reason, unable = Reason.MUST_CAPTURE, Reason.CANNOT_CAPTURE
        if (castling := castling_with(turn, origin)) and _rook_may_castle(turn, castling):
            moves.add(castling)
            reason = Reason.MOVE_OR_CASTLE if turn.rules.rook_first else reason
        piece = turn.piece(origin)
        reading = Reading.FRESH_TOUCH_BINDS.when(turn.duty.reason is Reason.KING_HAS_NO_MOVE)
        bound = turn.narrowed(moves, Ruling(reason, turn.color, piece, reading=reading))
        turn = bound or replace(turn, duty=Ruling(unable, turn.color, piece))
    if turn.duty.reason in _WITH_BOTH and _has_touched_both_colors(turn):
        return replace(turn, duty=replace(turn.duty, reason=_WITH_BOTH[turn.duty.reason]))
    return turn


def _pair(turn: Turn) -> Turn | None:
    """Article 4.3.3: the first own piece touched takes the first enemy piece touched."""
    if not _has_touched_both_colors(turn) or turn.duty.reason is Reason.MUST_PLAY_DECLARED:
        return None
    own = next(square for square in turn.touches if turn.is_own(square))
    enemy = next(square for square in turn.touches if not turn.is_own(square))
    return turn.narrowed(
        (m for m in turn.allowed if m.from_square == own and victim_of(turn.board, m) == enemy),
        Ruling(Reason.MUST_CAPTURE_WITH, turn.color, turn.piece(own), turn.piece(enemy)),
    )


def _king_then_rook(turn: Turn, rook: chess.Square) -> tuple[Turn, Rulings] | None:
    """Articles 4.4.1 and 4.4.3. None where an earlier duty leaves them nothing to say."""
    wing = turn.wing(rook)
    if castling := castling_with(turn, rook):
        if turn.duty.reason is Reason.KING_RELEASED and castling in turn.allowed:
            return turn, (turn.duty,)
        other_rook = any(map(turn.is_home_rook, set(turn.touches) - {rook}))
        reading = Reading.FIRST_LEGAL_ROOK.when(other_rook)
        duty = Ruling(Reason.MUST_CASTLE, turn.color, turn.piece(rook), wing=wing, reading=reading)
        bound = turn.narrowed([castling], duty)
        return (bound, (duty,)) if bound else None
    if _must_move_king(turn) or (not turn.is_bound and turn.touches[-2] == turn.king):
        turn = illegal_castling(turn)
        return turn, (castling_barred(turn.board, wing, turn.losses), turn.duty)
    return None


def _rook_first(turn: Turn, rook: chess.Square) -> tuple[Turn, Rulings]:
    """Say at the touch what it costs. The right itself ends only when the rook moves."""
    duty, castling, wing = turn.duty, castling_with(turn, rook), turn.wing(rook)
    if castling and _rook_may_castle(turn, castling):
        if castling in turn.allowed and not turn.rules.rook_first:
            duty = replace(duty, reading=Reading.ROOK_FIRST_IN_CHESS960)
    elif turn.is_bound and turn.rules.rook_first:
        alone = Ruling(Reason.ROOK_MOVES_ALONE, turn.color, wing=wing)
        return turn, (duty, alone, castling_barred(turn.board, wing, turn.losses))
    elif turn.is_bound:
        forfeit = _barred_by_touch(turn, Reason.CASTLING_FORFEITED, rook)
        return turn, (duty, replace(forfeit, piece=None))
    elif castling and (barred := turn.narrowed(turn.allowed - {castling}, duty)):
        # In Chess960 a rook with no move of its own may still be able to castle.
        return barred, (_barred_by_touch(turn, Reason.ROOK_BEFORE_KING, rook), duty)
    return turn, (duty,)


def _barred_by_touch(turn: Turn, reason: Reason, rook: chess.Square) -> Ruling:
    reading = Reading.ROOK_FIRST_IN_CHESS960.when(turn.board.chess960)
    return Ruling(reason, turn.color, turn.piece(rook), wing=turn.wing(rook), reading=reading)


def _has_right(turn: Turn, origin: chess.Square) -> bool:
    return origin == castling_rook(turn.board, turn.color, turn.wing(origin))


def _rook_may_castle(turn: Turn, castling: chess.Move) -> bool:
    return turn.rules.rook_first or castling.from_square not in displacements(turn.board, castling)


def _must_move_king(turn: Turn) -> bool:
    is_to_move = turn.duty.reason in (Reason.MUST_MOVE, Reason.MUST_MOVE_KING)
    return is_to_move and turn.duty.piece == turn.piece(turn.king)


def _has_touched_both_colors(turn: Turn) -> bool:
    return len({turn.is_own(square) for square in set(turn.touches)}) == 2


def _later_reading(turn: Turn) -> Reading:
    """What a rook's touch rests on, after those of the king and a third piece of that colour."""
    touched, piece = set(turn.touches), turn.duty.piece
    if len(touched) < 3 or _has_touched_both_colors(turn) or turn.king not in touched:
        return Reading.NONE
    if not turn.is_home_rook(turn.touches[-1]) or piece is None:
        return Reading.NONE
    if turn.duty.reason is Reason.MUST_CASTLE:
        return Reading.FIRST_LEGAL_ROOK
    # After rook, king, other rook, Article 4.4.2 itself says that the first rook moves.
    is_settled = piece.square == turn.king or turn.is_home_rook(piece.square)
    return Reading.EARLIER_DUTY_BINDS.when(not is_settled)
