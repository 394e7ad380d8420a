"""Articles 4.6 and 4.7: what a release settles. A faulty one stands, and settles nothing."""

from collections.abc import Set

import chess
from msgspec.structs import replace

from touchmove.laws import touch
from touchmove.laws.acts import NewPiece, Put, make_act
from touchmove.laws.castling import Placed, castling_move, king_target, rook_target
from touchmove.laws.moves import (
    castling_barred,
    castling_tried,
    displacements,
    promotions,
    victim_of,
    why_illegal,
    wing_of,
)
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

_LAST_RANK = {chess.WHITE: range(chess.A8, chess.H8 + 1), chess.BLACK: range(chess.H1 + 1)}


def release_piece(turn: Turn, put: Put) -> tuple[Turn, Rulings]:
    origin = put.from_square
    if (new := turn.new_piece) and turn.is_own(origin) and put.to_square != origin:
        if _is_pawn(turn, origin) and put.to_square in (None, new.square):
            put = Put(origin, new.square, put.promotion or new.piece.piece_type)
        turn = _without_new_piece(turn)
    lifted: Rulings = (turn.duty,)
    if turn.touches[-1:] != (origin,):
        turn, lifted = touch.touch_piece(turn, origin)
    turn = replace(turn, carried=True)
    target = turn.origin_at(put.to_square)

    if target == origin and _changes_nothing(turn, put):
        return turn, progress(turn) or lifted
    if target is not None and target != origin:
        if turn.is_own(target) or not turn.is_own(origin):
            return _onto_occupied(turn, origin, target)
        turn, _ = touch.touch_piece(turn, target)
    if put.to_square == origin and not put.promotion:
        return _put_back(turn, origin)

    after = _displace(turn, put)
    moves = _moves_with(turn, put, turn.allowed)
    if not moves or _is_half_of_faulty_castling(turn, put):
        return _fault(after, put)
    if put.to_square is not None:
        after = after.narrowed(moves, _released(turn, put, moves)) or after
    elif _is_released(turn, origin) and turn.unreplaced_pawn is None:
        return after, (Ruling(Reason.BREACH, turn.color, duty=turn.duty),)
    elif moves != turn.allowed:
        return _fault(after, put)
    return after, progress(after) or (after.remedy,)


def place_new_piece(turn: Turn, act: NewPiece) -> tuple[Turn, Rulings]:
    """Articles 4.4.4 and 4.6: the new piece may come before its pawn has left the board."""
    color, new = turn.color, Placed(chess.Piece(act.piece_type, turn.color), act.square)
    for origin, put in turn.displaced.items():
        if _is_pawn(turn, origin) and put.to_square in (None, act.square):
            return release_piece(turn, Put(origin, act.square, act.piece_type))
    after = _without_new_piece(turn)
    victim = after.origin_at(act.square)
    tries = promotions(turn.board.pseudo_legal_moves, new)
    if not tries or (victim is not None and turn.is_own(victim)):
        no_choice = Ruling(Reason.NO_PIECE_CHOSEN, color, square=act.square)
        return turn, (Ruling(Reason.WRONG_PROMOTION, color), no_choice, turn.remedy)

    legal = promotions(turn.legal, new)
    if victim is not None:
        after = _displace(touch.touch_piece(after, victim)[0], Put(victim, None))
    if len(legal) == 1:
        after, _ = touch.touch_piece(after, legal[0].from_square)
    after = replace(after, new_piece=new, was_displaced=True)
    if not legal:
        why = why_illegal(turn.board, tries[0].from_square, act.square, turn.losses)
        return after, (why, after.remedy)
    san = turn.board.san(legal[0]) if len(legal) == 1 else make_act(act)
    chosen = after.narrowed(legal, Ruling(Reason.PIECE_CHOSEN, color, san=san))
    return (chosen, progress(chosen)) if chosen else (after, _breach(after, legal[0]))


def _without_new_piece(turn: Turn) -> Turn:
    """The piece that it had captured comes back."""
    if turn.new_piece is None:
        return turn
    captured = Put(turn.new_piece.square, None)
    others = {origin: put for origin, put in turn.displaced.items() if put != captured}
    return replace(turn, new_piece=None, displaced=others)


def progress(turn: Turn) -> Rulings:
    """How far an allowed move has got, if one has been begun."""
    board, color, step = turn.board, turn.color, turn.next_step
    if move := turn.made:
        if step:
            rook = turn.piece(step.from_square)
            return (Ruling(Reason.STEP_OR_CASTLE, color, rook, square=step.to_square),)
        if board.is_castling(move):
            return (Ruling(Reason.CASTLED, color, wing=wing_of(move)),)
        reason = Reason.CAPTURE_MADE if board.is_capture(move) else Reason.MOVE_MADE
        return (Ruling(Reason.PROMOTED if move.promotion else reason, color, san=board.san(move)),)
    if turn.new_piece:
        pawns = [turn.piece(origin) for origin in turn.pawns_to_lift]
        other = pawns[1] if pawns[1:] else None
        return (Ruling(Reason.LIFT_PAWN, color, pawns[0], other),) if pawns else ()
    if (pawn := turn.unreplaced_pawn) and _moves_with(turn, pawn, turn.allowed):
        return (Ruling(Reason.CHOOSE_PIECE, color, square=pawn.to_square),)
    if step and step.to_square is None:
        return (Ruling(Reason.REMOVE_PAWN, color, turn.piece(step.from_square)),)
    if step and any(board.is_castling(move) for move in turn.allowed):
        piece = turn.piece(step.from_square)
        return (Ruling(Reason.FINISH_CASTLING, color, piece, square=step.to_square),)
    return ()


def may_be_mended(turn: Turn) -> Ruling:
    """A move made with two hands costs nothing until the clock is pressed."""
    return Ruling(Reason.TWO_HANDS_PUT_BACK, turn.color, reading=Reading.TWO_HANDS_MAY_BE_MENDED)


def unfinished(turn: Turn) -> Rulings:
    """What the player is told who would pass the turn with no whole move on the board."""
    return Ruling(Reason.UNFINISHED, turn.color), *(progress(turn) or (turn.remedy,))


def breached_duty(turn: Turn, move: chess.Move) -> Ruling:
    """The duty that a legal move breaks when it is not allowed."""
    if turn.board.is_castling(move):
        return touch.rook_move_stands(turn) or touch.rook_before_king(turn) or turn.duty
    return turn.duty


def why_faulty(turn: Turn, put: Put) -> Rulings:
    """Why a displacement is no part of any legal move."""
    origin, board = put.from_square, turn.board
    if put.to_square is None:
        return (Ruling(Reason.OFF_THE_BOARD, turn.color, turn.piece(origin)),)
    if put.promotion and is_part_of_a_move(turn, Put(origin, put.to_square)):
        return (Ruling(Reason.WRONG_PROMOTION, turn.color),)
    why = why_illegal(board, origin, put.to_square, turn.losses)
    if why.reason is Reason.CASTLING_BARRED:
        return Ruling(Reason.ILLEGAL_CASTLING, turn.color, wing=why.wing), why
    return (why if why.is_fault else replace(why, reason=Reason.WRONG_WAY),)


def is_part_of_a_move(turn: Turn, put: Put) -> bool:
    return bool(_moves_with(turn, put, turn.legal))


def _moves_with(turn: Turn, put: Put, moves: Set[chess.Move]) -> set[chess.Move]:
    """Those of the moves that this displacement is a part of."""
    board, origin = turn.board, put.from_square
    if not turn.is_own(origin):
        return {m for m in moves if put.to_square is None and victim_of(board, m) == origin}
    own = {move for move in moves if move.from_square == origin}
    if put.to_square is None:
        # Only a castling king and a promoting pawn have any business off the board.
        return {move for move in own if move.promotion or board.is_castling(move)}

    def fits(move: chess.Move) -> bool:
        proper = displacements(board, move).get(origin)
        return proper is not None and put in (proper, replace(proper, promotion=None))

    # A rook released where it can go alone has made a rook move.
    return set(filter(fits, own)) or set(filter(fits, filter(board.is_castling, moves)))


def _changes_nothing(turn: Turn, put: Put) -> bool:
    """For a piece put down where it stands: only an exchange, or undoing a false one, counts."""
    earlier = turn.displaced.get(put.from_square)
    if put.promotion:
        return earlier == put
    return not (earlier and earlier.promotion) or is_part_of_a_move(turn, earlier)


def _displace(turn: Turn, put: Put) -> Turn:
    """Another piece that stands on that square is captured."""
    displaced, captured = dict(turn.displaced), turn.origin_at(put.to_square)
    earlier = displaced.pop(put.from_square, None)
    is_exchanged = put.to_square is None and earlier == turn.unreplaced_pawn
    is_corrected = earlier and earlier.to_square != put.to_square and not is_exchanged
    if is_corrected and turn.is_own(put.from_square):
        # Correcting a capture gives the captured piece back, and the new square may take it.
        filled = {other.to_square for other in displaced.values()} | {put.to_square}
        for origin, other in turn.displaced.items():
            if other.to_square is None and not turn.is_own(origin) and origin not in filled:
                del displaced[origin]
    if put != Put(put.from_square, put.from_square):
        displaced[put.from_square] = put
    if captured is not None and captured != put.from_square:
        displaced[captured] = Put(captured, None)
    return replace(turn, displaced=displaced, was_displaced=True)


def _released(turn: Turn, put: Put, moves: Set[chess.Move]) -> Ruling:
    piece, move = turn.piece(put.from_square), next(iter(moves))
    if all(turn.board.is_castling(m) for m in moves):
        if put.from_square != move.from_square and turn.duty.wing:
            return turn.duty
        reason = Reason.KING_RELEASED if put.from_square == move.from_square else Reason.RELEASED
        return Ruling(reason, turn.color, piece, square=put.to_square, wing=wing_of(move))
    if put.promotion:
        return Ruling(Reason.PIECE_CHOSEN, turn.color, piece, san=turn.board.san(move))
    return Ruling(Reason.RELEASED, turn.color, piece, square=put.to_square)


def _put_back(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    after = _displace(turn, Put(origin, origin))
    if turn.two_hands:
        after = replace(after, two_hands=any(map(turn.is_own, after.displaced)))
        return after, (may_be_mended(turn), after.remedy)
    if _is_released(turn, origin):
        return after, (Ruling(Reason.BREACH, turn.color, duty=turn.duty),)
    put_back = Ruling(Reason.PUT_BACK, turn.color, turn.piece(origin))
    return after, progress(after) or (put_back, after.remedy)


def _onto_occupied(turn: Turn, origin: chess.Square, target: chess.Square) -> tuple[Turn, Rulings]:
    """The piece goes back and the other is not touched, unless this announces Chess960 castling."""
    if target == turn.king and origin not in turn.displaced:
        # Whoever puts the rook on the king is trying to castle, and should hear why not.
        _, touched = touch.touch_piece(turn, origin)
        if any(ruling.reason is Reason.CASTLING_FORFEITED for ruling in touched):
            return turn, touched
    if origin != turn.king or not turn.is_home_rook(target) or target in turn.displaced:
        reason = Reason.OWN_PIECE if turn.is_own(origin) else Reason.NOT_YOUR_PIECE
        refusal = Ruling(reason, turn.color, turn.piece(origin), turn.table[target])
        return turn, (refusal, turn.remedy)

    wing, castling = turn.wing(target), touch.castling_with(turn, target)
    barred = castling_barred(turn.board, wing, turn.losses)
    if not turn.board.chess960:
        if castling not in turn.allowed:
            return turn, (breached_duty(turn, castling) if castling else barred, turn.remedy)
        square = king_target(turn.color, wing)
        return turn, (Ruling(Reason.TWO_STEPS, turn.color, turn.piece(target), square=square),)

    turn, _ = touch.touch_piece(turn, target)
    parked = _displace(turn, Put(origin, None))
    if castling is None:
        return parked, (Ruling(Reason.ILLEGAL_CASTLING, turn.color, wing=wing), barred, turn.remedy)
    if castling not in turn.allowed or _is_released(turn, origin):
        return parked, _breach(turn, castling)
    # Even where the rook could be touched first, this is king and then rook (Article 4.4.1).
    if len(parked.allowed) > 1:
        duty = Ruling(Reason.MUST_CASTLE, turn.color, turn.piece(target), wing=wing)
        parked = parked.narrowed([castling], duty) or parked
    return parked, (parked.duty, *progress(parked))


def _is_released(turn: Turn, origin: chess.Square) -> bool:
    was = turn.displaced.get(origin)
    return bool(was and was.to_square is not None and _moves_with(turn, was, turn.allowed))


def _is_half_of_faulty_castling(turn: Turn, put: Put) -> bool:
    """Whether the rook follows a king that could not castle, and so makes no move of its own."""
    wing = turn.wing(put.from_square)
    return (
        turn.king in turn.displaced
        and turn.displaced[turn.king].to_square in (king_target(turn.color, wing), None)
        and turn.is_home_rook(put.from_square)
        and put.to_square == rook_target(turn.color, wing)
        and castling_move(turn.board, wing) not in turn.allowed
    )


def _fault(turn: Turn, put: Put) -> tuple[Turn, Rulings]:
    color, origin, square = turn.color, put.from_square, put.to_square
    if _is_half_of_faulty_castling(turn, put):
        if move := castling_move(turn.board, wing := turn.wing(origin)):
            return turn, _breach(turn, move)
        return turn, (Ruling(Reason.ILLEGAL_CASTLING, color, wing=wing), turn.remedy)
    also = None
    if legal := _moves_with(turn, put, turn.legal):
        if square is not None or not legal & turn.allowed:
            return turn, _breach(turn, min(legal, key=chess.Move.uci))
    elif castling_tried(turn.board, origin, square) and not put.promotion:
        turn = touch.illegal_castling(turn)
        also = touch.rook_before_king(turn)
    elif put.promotion and _is_pawn(turn, origin) and square in _LAST_RANK[color]:
        reading = Reading.UNREACHABLE_PROMOTION
        also = Ruling(Reason.NO_PIECE_CHOSEN, color, square=square, reading=reading)
    return turn, (*why_faulty(turn, put), *filter(None, [also]), turn.remedy)


def _is_pawn(turn: Turn, origin: chess.Square) -> bool:
    return origin in turn.board.pieces(chess.PAWN, turn.color)


def _breach(turn: Turn, move: chess.Move) -> Rulings:
    duty = breached_duty(turn, move)
    breach = Ruling(Reason.BREACH, turn.color, duty=duty)
    return (breach, turn.remedy) if duty.reason is Reason.ROOK_BEFORE_KING else (breach,)
