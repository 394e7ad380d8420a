"""Articles 4.6 and 4.7: what a release settles. A faulty one stands, and settles nothing."""

import chess
from msgspec.structs import replace

from touchmove.laws.acts import NewPiece, Put, make_act
from touchmove.laws.castling import (
    Placed,
    castling_move,
    king_target,
    rook_target,
    wing_towards,
)
from touchmove.laws.moves import (
    castling_barred,
    castling_tried,
    displacements,
    promotions,
    rook_of,
    victim_of,
    why_illegal,
    wing_of,
)
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.touch import illegal_castling, rook_before_king, rook_move_stands, touch_piece
from touchmove.laws.turn import Turn


def release_piece(turn: Turn, put: Put) -> tuple[Turn, Rulings]:
    origin = put.from_square
    if (new := turn.new_piece) and turn.is_own(origin) and put.to_square != origin:
        is_pawn = turn.board.piece_type_at(origin) == chess.PAWN
        if is_pawn and put.to_square in (None, new.square):
            put = Put(origin, new.square, put.promotion or new.piece.piece_type)
        turn = _without_new_piece(turn)
    lifted: Rulings = (turn.obligation.ruling,)
    if turn.touches[-1:] != (origin,):
        turn, lifted = touch_piece(turn, origin)
    turn, target = replace(turn, carried=True), turn.origin_at(put.to_square)

    if target == origin and _changes_nothing(turn, put):
        return turn, progress(turn) or lifted
    if target is not None and target != origin:
        if turn.is_own(target) or not turn.is_own(origin):
            return _onto_occupied(turn, origin, target)
        turn, _ = touch_piece(turn, target)
    if put.to_square == origin and not put.promotion:
        return _put_back(turn, origin)

    after = _displace(turn, put, target if target != origin else None)
    moves = _moves_with(turn, put, turn.allowed)
    if not moves or _is_half_of_faulty_castling(turn, put):
        return _fault(after, put)
    if put.to_square is not None:
        after = after.narrowed(moves, _released(turn, put, moves)) or after
    elif _is_released(turn, origin) and turn.unreplaced_pawn is None:
        return after, (Ruling(Reason.BREACH, turn.color, duty=turn.obligation.ruling),)
    elif moves != turn.allowed:
        return _fault(after, put)
    return after, progress(after) or (after.obligation.remedy,)


def place_new_piece(turn: Turn, act: NewPiece) -> tuple[Turn, Rulings]:
    """Articles 4.4.4 and 4.6: the new piece may come before its pawn has left the board."""
    color, new = turn.color, Placed(chess.Piece(act.piece_type, turn.color), act.square)
    for origin, put in turn.displaced.items():
        is_pawn = turn.piece(origin).piece == chess.Piece(chess.PAWN, color)
        if is_pawn and put.to_square in (None, act.square):
            return release_piece(turn, Put(origin, act.square, act.piece_type))
    after = _without_new_piece(turn)
    victim = after.origin_at(act.square)
    if not promotions(turn.board.pseudo_legal_moves, new) or (
        victim is not None and turn.is_own(victim)
    ):
        no_choice = Ruling(Reason.NO_PIECE_CHOSEN, color, square=act.square)
        return turn, (Ruling(Reason.WRONG_PROMOTION, color), no_choice, turn.obligation.remedy)

    legal = promotions(turn.legal, new)
    if victim is not None:
        after = _displace(touch_piece(after, victim)[0], Put(victim, None), None)
    if len(legal) == 1:
        after, _ = touch_piece(after, legal[0].from_square)
    after = replace(after, new_piece=new, was_displaced=True)
    if not legal:
        [move, *_] = promotions(turn.board.pseudo_legal_moves, new)
        why = why_illegal(turn.board, move.from_square, act.square, turn.losses)
        return after, (why, after.obligation.remedy)
    san = turn.board.san(legal[0]) if len(legal) == 1 else make_act(act)
    chosen = after.narrowed(legal, Ruling(Reason.PIECE_CHOSEN, color, san=san))
    return (chosen, progress(chosen)) if chosen else (after, _breach(after, legal[0]))


def _without_new_piece(turn: Turn) -> Turn:
    """The piece that it had captured comes back."""
    if turn.new_piece is None:
        return turn
    others = {
        o: put for o, put in turn.displaced.items() if put != Put(turn.new_piece.square, None)
    }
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
        return (
            (Ruling(Reason.LIFT_PAWN, color, pawns[0], next(iter(pawns[1:]), None)),)
            if pawns
            else ()
        )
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
    return Ruling(Reason.UNFINISHED, turn.color), *(progress(turn) or (turn.obligation.remedy,))


def breached_duty(turn: Turn, move: chess.Move) -> Ruling:
    """The duty that a legal move breaks when it is not allowed."""
    if turn.board.is_castling(move):
        return rook_move_stands(turn) or rook_before_king(turn) or turn.obligation.ruling
    return turn.obligation.ruling


def why_faulty(turn: Turn, put: Put) -> Rulings:
    """Why a displacement is no part of any legal move."""
    origin, board = put.from_square, turn.board
    if put.to_square is None:
        return (Ruling(Reason.OFF_THE_BOARD, turn.color, turn.piece(origin)),)
    if put.promotion and turn.is_own(origin) and _moves_with(turn, Put(origin, put.to_square)):
        return (Ruling(Reason.WRONG_PROMOTION, turn.color),)
    why = why_illegal(board, origin, put.to_square, turn.losses)
    if why.reason is Reason.CASTLING_BARRED:
        return Ruling(Reason.ILLEGAL_CASTLING, turn.color, wing=why.wing), why
    return (why if why.is_fault else replace(why, reason=Reason.WRONG_WAY),)


def is_part_of_a_move(turn: Turn, put: Put) -> bool:
    return bool(_moves_with(turn, put))


def _moves_with(
    turn: Turn, put: Put, moves: frozenset[chess.Move] | None = None
) -> frozenset[chess.Move]:
    """Those of `moves`, by default the legal ones, that this displacement is a part of."""
    board, origin = turn.board, put.from_square
    moves = turn.legal if moves is None else moves
    if not turn.is_own(origin):
        return frozenset(
            m for m in moves if put.to_square is None and victim_of(board, m) == origin
        )
    own = frozenset(m for m in moves if origin in turn.involves(m))
    if put.to_square is None:
        # Only a castling king and a promoting pawn have any business off the board.
        lifted = (m for m in own if m.from_square == origin)
        return frozenset(m for m in lifted if m.promotion or board.is_castling(m))

    def fits(move: chess.Move) -> bool:
        proper = displacements(board, move).get(origin)
        return proper is not None and put in (proper, replace(proper, promotion=None))

    fitting = frozenset(filter(fits, own))
    # A rook released where it can go alone has made a rook move.
    return frozenset(m for m in fitting if m.from_square == origin) or fitting


def _changes_nothing(turn: Turn, put: Put) -> bool:
    """For a piece put down where it stands: only an exchange, or undoing a false one, counts."""
    earlier = turn.displaced.get(put.from_square)
    if put.promotion:
        return earlier == put
    return not (earlier and earlier.promotion and not _moves_with(turn, earlier))


def _displace(turn: Turn, put: Put, captured: chess.Square | None) -> Turn:
    displaced = dict(turn.displaced)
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
    if captured is not None:
        displaced[captured] = Put(captured, None)
    return replace(turn, displaced=displaced, was_displaced=True)


def _released(turn: Turn, put: Put, moves: frozenset[chess.Move]) -> Ruling:
    piece, move = turn.piece(put.from_square), next(iter(moves))
    if all(turn.board.is_castling(m) for m in moves):
        if put.from_square != move.from_square and turn.obligation.ruling.wing:
            return turn.obligation.ruling
        reason = Reason.KING_RELEASED if put.from_square == move.from_square else Reason.RELEASED
        return Ruling(reason, turn.color, piece, square=put.to_square, wing=wing_of(move))
    if put.promotion:
        return Ruling(Reason.PIECE_CHOSEN, turn.color, piece, san=turn.board.san(move))
    return Ruling(Reason.RELEASED, turn.color, piece, square=put.to_square)


def _put_back(turn: Turn, origin: chess.Square) -> tuple[Turn, Rulings]:
    intruder = turn.origin_at(origin)
    after = _displace(turn, Put(origin, origin), None if intruder == origin else intruder)
    if turn.two_hands:
        is_part_left = any(map(turn.is_own, after.displaced))
        return replace(after, two_hands=is_part_left), (
            may_be_mended(turn),
            after.obligation.remedy,
        )
    if _is_released(turn, origin):
        return after, (Ruling(Reason.BREACH, turn.color, duty=turn.obligation.ruling),)
    put_back = Ruling(Reason.PUT_BACK, turn.color, turn.piece(origin))
    return after, progress(after) or (put_back, after.obligation.remedy)


def _onto_occupied(turn: Turn, origin: chess.Square, target: chess.Square) -> tuple[Turn, Rulings]:
    """The piece goes back and the other is not touched, unless this announces Chess960 castling."""
    king = turn.board.king(turn.color)
    if target == king and origin not in turn.displaced:
        # Whoever puts the rook on the king is trying to castle, and should hear why not.
        _, touched = touch_piece(turn, origin)
        if any(ruling.reason is Reason.CASTLING_FORFEITED for ruling in touched):
            return turn, touched
    if origin != king or not turn.is_home_rook(target) or target in turn.displaced:
        reason = Reason.OWN_PIECE if turn.is_own(origin) else Reason.NOT_YOUR_PIECE
        refusal = Ruling(reason, turn.color, turn.piece(origin), turn.table[target])
        return turn, (refusal, turn.obligation.remedy)

    wing = wing_towards(origin, target)
    castling = next(
        (m for m in turn.legal if turn.board.is_castling(m) and rook_of(turn.board, m) == target),
        None,
    )
    if not turn.board.chess960:
        if castling is None:
            return turn, (castling_barred(turn.board, wing, turn.losses), turn.obligation.remedy)
        if castling not in turn.allowed:
            return turn, (breached_duty(turn, castling), turn.obligation.remedy)
        square = king_target(turn.color, wing)
        return turn, (Ruling(Reason.TWO_STEPS, turn.color, turn.piece(target), square=square),)

    turn, _ = touch_piece(turn, target)
    parked = _displace(turn, Put(origin, None), None)
    if castling is None:
        illegal = Ruling(Reason.ILLEGAL_CASTLING, turn.color, wing=wing)
        barred = castling_barred(turn.board, wing, turn.losses)
        return parked, (illegal, barred, parked.obligation.remedy)
    if castling not in turn.allowed or _is_released(turn, origin):
        return parked, _breach(turn, castling)
    # Even where the rook could be touched first, this is king and then rook (Article 4.4.1).
    if len(parked.allowed) > 1:
        duty = Ruling(Reason.MUST_CASTLE, turn.color, turn.piece(target), wing=wing)
        parked = parked.narrowed([castling], duty) or parked
    return parked, (parked.obligation.ruling, *progress(parked))


def _is_released(turn: Turn, origin: chess.Square) -> bool:
    was = turn.displaced.get(origin)
    return bool(was and was.to_square is not None and _moves_with(turn, was, turn.allowed))


def _is_half_of_faulty_castling(turn: Turn, put: Put) -> bool:
    """Whether the rook follows a king that could not castle, and so makes no move of its own."""
    king = turn.board.king(turn.color)
    if king is None or king not in turn.displaced or not turn.is_home_rook(put.from_square):
        return False
    wing = wing_towards(king, put.from_square)
    return (
        put.to_square == rook_target(turn.color, wing)
        and turn.displaced[king].to_square in (king_target(turn.color, wing), None)
        and castling_move(turn.board, wing) not in turn.allowed
    )


def _fault(turn: Turn, put: Put) -> tuple[Turn, Rulings]:
    king = turn.board.king(turn.color)
    if king is not None and _is_half_of_faulty_castling(turn, put):
        wing = wing_towards(king, put.from_square)
        if move := castling_move(turn.board, wing):
            return turn, _breach(turn, move)
        illegal = Ruling(Reason.ILLEGAL_CASTLING, turn.color, wing=wing)
        return turn, (illegal, turn.obligation.remedy)
    if legal := _moves_with(turn, put):
        if put.to_square is not None or not legal & turn.allowed:
            return turn, _breach(turn, min(legal, key=chess.Move.uci))
    elif castling_tried(turn.board, put.from_square, put.to_square) and not put.promotion:
        turn = illegal_castling(turn)
        if forfeit := rook_before_king(turn):
            return turn, (*why_faulty(turn, put), forfeit, turn.obligation.remedy)
    elif _is_promotion_try(turn, put):
        reading = Reading.UNREACHABLE_PROMOTION
        no_choice = Ruling(
            Reason.NO_PIECE_CHOSEN, turn.color, square=put.to_square, reading=reading
        )
        return turn, (*why_faulty(turn, put), no_choice, turn.obligation.remedy)
    return turn, (*why_faulty(turn, put), turn.obligation.remedy)


def _is_promotion_try(turn: Turn, put: Put) -> bool:
    is_pawn = turn.piece(put.from_square).piece == chess.Piece(chess.PAWN, turn.color)
    last_rank = chess.SquareSet(chess.BB_RANK_8 if turn.color else chess.BB_RANK_1)
    return bool(put.promotion and is_pawn and put.to_square in list(last_rank))


def _breach(turn: Turn, move: chess.Move) -> Rulings:
    duty = breached_duty(turn, move)
    breach = Ruling(Reason.BREACH, turn.color, duty=duty)
    return (breach, turn.obligation.remedy) if duty.reason is Reason.ROOK_BEFORE_KING else (breach,)
