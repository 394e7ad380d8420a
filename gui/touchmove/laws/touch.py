"""Articles 4.2 to 4.5: what a touch obliges. Each touch can only narrow the allowed moves."""

import chess
from msgspec.structs import replace

from touchmove.laws.castling import castling_move, castling_rook, wing_towards
from touchmove.laws.moves import castling_barred, displacements, victim_of
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

RELEASES = (Reason.RELEASED, Reason.KING_RELEASED, Reason.PIECE_CHOSEN)


def adjust(turn: Turn, origin: chess.Square) -> Rulings:
    piece = turn.piece(origin)
    if origin in turn.touches:
        return Ruling(Reason.ADJUSTED_TOO_LATE, turn.color, piece), turn.obligation.remedy
    adjusted = Ruling(Reason.ADJUSTED, turn.color, piece)
    if turn.obligation.is_binding:
        return replace(adjusted, duty=turn.obligation.ruling), turn.obligation.remedy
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
    return before, (accident, before.obligation.remedy)


def touch_piece(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    turn.piece(origin)
    if origin in turn.displaced:
        # Taking it up again, to correct a move, shows no new intent.
        return turn, (turn.obligation.ruling,)
    after, rulings = _rule(replace(turn, touches=(*turn.touches, origin)), origin)
    if turn.touches[-1:] == (origin,) and after.allowed == turn.allowed:
        return turn, rulings
    return replace(after, before_last_touch=turn, carried=False), rulings


def rook_before_king(turn: Turn) -> Ruling | None:
    """Article 4.4.2, if a rook that has its right was touched before the king."""
    king = turn.board.king(turn.color)
    if turn.rules.rook_first or king not in turn.touches:
        return None
    for origin in turn.touches[: turn.touches.index(king)]:
        move = _castling_with(turn, origin)
        if _has_right(turn, origin) and not (move and move in turn.allowed):
            return _rook_before_king(turn, origin)
    return None


def _rule(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    king = turn.board.king(turn.color)
    earlier = turn.touches[:-1]
    king_came_first = king in earlier and origin not in earlier[: earlier.index(king)]
    if king_came_first and turn.is_home_rook(origin) and (ruled := _king_then_rook(turn, origin)):
        return ruled
    if origin in turn.pawns_to_lift:
        # Either of two pawns may capture there, and the first touched must.
        moves = (move for move in turn.allowed if move.from_square == origin)
        turn = turn.narrowed(moves, turn.obligation.ruling) or turn
    if turn.obligation.ruling.reason in RELEASES:
        return turn, _after_release(turn, origin)

    was_bound = turn.obligation.is_binding
    turn = _pair(turn) or _single(turn, origin)
    duty = turn.obligation.ruling
    if origin == king and (forfeit := rook_before_king(turn)):
        return turn, (forfeit, turn.obligation.remedy)
    if was_bound and origin not in (p.square for p in (duty.piece, duty.other) if p):
        if duty.reason is Reason.MUST_PLAY_DECLARED:
            return turn, (duty,)
        earlier_touch = Ruling(
            Reason.EARLIER_TOUCH, turn.color, turn.piece(origin), reading=_later_reading(turn)
        )
        return turn, (earlier_touch, duty)
    if _has_right(turn, origin) and not king_came_first:
        return _rook_first(turn, origin)
    return turn, (duty,)


def _single(turn: Turn, origin: chess.Square) -> Turn:
    """Articles 4.3.1, 4.3.2 and 4.5, and the fall-back of 4.3.3."""
    both_colors = len({turn.is_own(square) for square in turn.touches}) == 2
    duty = turn.obligation.ruling
    if turn.obligation.is_binding:
        fall_back = {
            Reason.MUST_MOVE: Reason.MUST_MOVE_FIRST,
            Reason.MUST_CAPTURE: Reason.MUST_CAPTURE_FIRST,
        }
        if both_colors and duty.reason in fall_back:
            return _restated(turn, replace(duty, reason=fall_back[duty.reason]))
        return turn

    if turn.is_own(origin):
        moves = {move for move in turn.legal if move.from_square == origin}
        reason = Reason.MUST_MOVE_FIRST if both_colors else Reason.MUST_MOVE
        if (castling := _castling_with(turn, origin)) and _rook_may_castle(turn, castling):
            moves.add(castling)
            reason = Reason.MOVE_OR_CASTLE if turn.rules.rook_first else reason
        unable = Reason.CANNOT_MOVE
    else:
        moves = {move for move in turn.legal if victim_of(turn.board, move) == origin}
        reason = Reason.MUST_CAPTURE_FIRST if both_colors else Reason.MUST_CAPTURE
        unable = Reason.CANNOT_CAPTURE
    piece = turn.piece(origin)
    reading = Reading.FRESH_TOUCH_BINDS.when(duty.reason is Reason.KING_HAS_NO_MOVE)
    bound = turn.narrowed(moves, Ruling(reason, turn.color, piece, reading=reading))
    return bound or _restated(turn, Ruling(unable, turn.color, piece))


def _pair(turn: Turn) -> Turn | None:
    """Article 4.3.3: the first own piece touched takes the first enemy piece touched."""
    own = next((square for square in turn.touches if turn.is_own(square)), None)
    enemy = next((square for square in turn.touches if not turn.is_own(square)), None)
    if own is None or enemy is None or turn.obligation.ruling.reason is Reason.MUST_PLAY_DECLARED:
        return None
    return turn.narrowed(
        (m for m in turn.allowed if m.from_square == own and victim_of(turn.board, m) == enemy),
        Ruling(Reason.MUST_CAPTURE_WITH, turn.color, turn.piece(own), turn.piece(enemy)),
    )


def _king_then_rook(turn: Turn, rook: chess.Square) -> tuple[Turn, Rulings] | None:
    """Articles 4.4.1 and 4.4.3. None where an earlier duty leaves them nothing to say."""
    king = turn.board.king(turn.color)
    assert king is not None
    wing, duty = wing_towards(king, rook), turn.obligation.ruling
    if castling := _castling_with(turn, rook):
        second_rook = any(turn.is_home_rook(s) and s != rook for s in turn.touches)
        reading = Reading.FIRST_LEGAL_ROOK.when(second_rook)
        must_castle = Ruling(
            Reason.MUST_CASTLE, turn.color, turn.piece(rook), wing=wing, reading=reading
        )
        if duty.reason is Reason.KING_RELEASED and castling in turn.allowed:
            return turn, (duty,)
        bound = turn.narrowed([castling], must_castle)
        return (bound, (must_castle,)) if bound else None

    if turn.obligation.is_binding:
        if duty.reason not in (Reason.MUST_MOVE, Reason.MUST_MOVE_KING):
            return None
        if duty.piece != turn.piece(king):
            return None
    elif turn.touches[-2] != king:
        return None
    turn = illegal_castling(turn)
    return turn, (castling_barred(turn.board, wing, turn.losses), turn.obligation.ruling)


def illegal_castling(turn: Turn) -> Turn:
    """Articles 4.4.3 and 4.7.2: another king move or, with none, any move."""
    king, duty = turn.board.king(turn.color), turn.obligation.ruling
    assert king is not None
    if not turn.obligation.is_binding:
        by_touch = turn.touches[-1] != king and king not in turn.displaced
        reading = Reading.KING_THEN_ROOK_IS_CASTLING.when(by_touch)
        return _restated(turn, Ruling(Reason.KING_HAS_NO_MOVE, turn.color, reading=reading))
    if duty.reason is Reason.MUST_MOVE and duty.piece == turn.piece(king):
        return _restated(turn, replace(duty, reason=Reason.MUST_MOVE_KING))
    return turn


def _rook_first(turn: Turn, rook: chess.Square) -> tuple[Turn, Rulings]:
    """Say at the touch what it costs. The right itself ends only when the rook moves."""
    duty, castling = turn.obligation.ruling, _castling_with(turn, rook)
    king = turn.board.king(turn.color)
    assert king is not None
    if castling and _rook_may_castle(turn, castling):
        is_reading = castling in turn.allowed and not turn.rules.rook_first
        return turn, (
            replace(duty, reading=Reading.ROOK_FIRST_IN_CHESS960) if is_reading else duty,
        )
    if turn.obligation.is_binding:
        wing = wing_towards(king, rook)
        if turn.rules.rook_first:
            alone = Ruling(Reason.ROOK_MOVES_ALONE, turn.color, wing=wing)
            return turn, (duty, alone, castling_barred(turn.board, wing, turn.losses))
        forfeit = Ruling(Reason.CASTLING_FORFEITED, turn.color, wing=wing, reading=_in_960(turn))
        return turn, (duty, forfeit)
    # In Chess960 a rook with no move of its own may still be able to castle.
    if castling and (barred := turn.narrowed(turn.allowed - {castling}, duty)):
        return barred, (_rook_before_king(turn, rook), duty)
    return turn, (duty,)


def _rook_before_king(turn: Turn, rook: chess.Square) -> Ruling:
    king = turn.board.king(turn.color)
    assert king is not None
    piece, wing = turn.piece(rook), wing_towards(king, rook)
    return Ruling(Reason.ROOK_BEFORE_KING, turn.color, piece, wing=wing, reading=_in_960(turn))


def _after_release(turn: Turn, origin: chess.Square) -> Rulings:
    duty = turn.obligation.ruling
    if origin == turn.board.king(turn.color) and (stands := rook_move_stands(turn)):
        return (stands,)
    return (duty,)


def rook_move_stands(turn: Turn) -> Ruling | None:
    """For the player who has released the rook, and now reaches for the king."""
    duty = turn.obligation.ruling
    if duty.reason is Reason.RELEASED and duty.piece and _has_right(turn, duty.piece.square):
        return replace(duty, reason=Reason.ROOK_MOVE_STANDS)
    return None


def _has_right(turn: Turn, origin: chess.Square) -> bool:
    king = turn.board.king(turn.color)
    return king is not None and origin == castling_rook(
        turn.board, turn.color, wing_towards(king, origin)
    )


def _castling_with(turn: Turn, rook: chess.Square) -> chess.Move | None:
    king = turn.board.king(turn.color)
    if king is None or not _has_right(turn, rook):
        return None
    return castling_move(turn.board, wing_towards(king, rook))


def _rook_may_castle(turn: Turn, castling: chess.Move) -> bool:
    return turn.rules.rook_first or castling.from_square not in displacements(turn.board, castling)


def _restated(turn: Turn, ruling: Ruling) -> Turn:
    return replace(turn, obligation=replace(turn.obligation, ruling=ruling))


def _in_960(turn: Turn) -> Reading:
    return Reading.ROOK_FIRST_IN_CHESS960.when(turn.board.chess960)


def _later_reading(turn: Turn) -> Reading:
    touched = set(turn.touches)
    if len(touched) < 3 or len({turn.is_own(square) for square in touched}) == 2:
        return Reading.NONE
    king, duty = turn.board.king(turn.color), turn.obligation.ruling
    if king not in touched or not turn.is_home_rook(turn.touches[-1]) or duty.piece is None:
        return Reading.NONE
    if duty.reason is Reason.MUST_CASTLE:
        return Reading.FIRST_LEGAL_ROOK
    # After rook, king, other rook, Article 4.4.2 itself says that the first rook moves.
    is_settled = duty.piece.square == king or turn.is_home_rook(duty.piece.square)
    return Reading.EARLIER_DUTY_BINDS.when(not is_settled)
