"""Words for touches and releases (Articles 3 and 4), spoken to the player."""

import chess

from touchmove.i18n import tr
from touchmove.laws import Reason, Ruling, Wing
from touchmove.wording import remarks
from touchmove.wording.castling import bar_sentence
from touchmove.wording.orders import freedom, order
from touchmove.wording.pieces import Words, parts_of


def words(ruling: Ruling, *, lifted: bool = False) -> Words | None:
    """With `lifted`, for a board that senses lifts and not fingers."""
    if ruling.reason is Reason.BREACH and ruling.duty:
        decision, *reasons = words(ruling.duty, lifted=lifted) or ("",)
        return order(ruling.duty) or decision, *reasons
    if ruling.reason is Reason.REMEDY and ruling.duty:
        if ruling.duty.reason is Reason.KING_HAS_NO_MOVE:
            return words(ruling.duty)
        return (order(ruling.duty) or freedom(ruling.color, named=False),)
    found = _touch(ruling) or _release(ruling) or _fault(ruling) or remarks.words(ruling)
    if found and lifted and (reason := _lifted(ruling)):
        return found[0], reason
    return found


def _touch(ruling: Ruling) -> Words | None:
    piece, _, _ = parts_of(ruling)
    match ruling.reason:
        case Reason.UNTOUCHED:
            return (freedom(ruling.color, named=False),)
        case Reason.KING_HAS_NO_MOVE:
            return freedom(ruling.color, named=False), tr("The king has nowhere to go.")
        case Reason.ADJUSTED if ruling.duty:
            return order(ruling.duty), tr("Adjusting is no touch, but your first choice binds.")
        case Reason.ADJUSTED:
            return tr("That is not a touch."), tr("You said “j’adoube” before adjusting the piece.")
        case Reason.ADJUSTED_TOO_LATE:
            return tr("Too late."), tr("“J’adoube” must be said before the touch.")
        case Reason.ACCIDENT:
            return tr("It was an accident."), tr("Brushing {piece} does not count.", piece=piece)
        case Reason.NO_ACCIDENT:
            return (
                tr("That was no accident."),
                tr("Only a brief touch can be excused, before any piece has left its square."),
            )
        case Reason.NO_TOUCH:
            return tr("Play goes on."), tr("No piece has been touched in this turn.")
        case Reason.WAVED_AWAY:
            return tr("It does not count."), tr("The electronic board misread what happened.")
        case Reason.ONE_HAND:
            return tr("Use one hand."), tr("A move may never be made with both.")
        case Reason.MUST_MOVE | Reason.MOVE_OR_CASTLE:
            return order(ruling), tr("You touched it, and it has a legal move.")
        case Reason.MUST_CAPTURE:
            return order(ruling), tr("You touched it, and it can be taken.")
        case Reason.MUST_CAPTURE_WITH:
            return order(ruling), tr("You touched both of them.")
        case Reason.MUST_MOVE_FIRST | Reason.MUST_CAPTURE_FIRST:
            return (
                order(ruling),
                tr("You touched both colours, but your first piece cannot take the enemy’s."),
            )
        case Reason.MUST_CASTLE:
            return order(ruling), tr("You touched the king and then the rook.")
        case Reason.MUST_MOVE_KING:
            return order(ruling), tr("You tried to castle, and that binds the king.")
        case Reason.ROOK_MOVES_ALONE:
            return "", tr("Castling with that rook is illegal now, so it moves alone.")
        case Reason.MUST_PLAY_DECLARED:
            return order(ruling), tr("You declared that move when you claimed a draw.")
        case Reason.CANNOT_MOVE:
            why = tr("There is no legal move for {piece}.", piece=piece)
            return tr("You may choose another piece."), why
        case Reason.CANNOT_CAPTURE:
            why = tr("There is no legal way to capture {piece}.", piece=piece)
            return tr("You may choose another move."), why
        case Reason.EARLIER_TOUCH:
            return "", tr("Touching {piece} changes nothing: your first choice binds.", piece=piece)
        case Reason.CASTLING_FORFEITED | Reason.ROOK_BEFORE_KING if ruling.wing is Wing.KINGSIDE:
            return "", tr("You touched the rook before the king, so you may not castle kingside.")
        case Reason.CASTLING_FORFEITED | Reason.ROOK_BEFORE_KING if ruling.wing:
            return "", tr("You touched the rook before the king, so you may not castle queenside.")
        case Reason.ROOK_BEFORE_KING:
            return "", tr("The rook came before the king, so castling with it was not allowed.")
    return None


def _lifted(ruling: Ruling) -> str:
    piece, _, _ = parts_of(ruling)
    match ruling.reason:
        case Reason.MUST_MOVE | Reason.MOVE_OR_CASTLE:
            return tr("You lifted it, and it has a legal move.")
        case Reason.MUST_CAPTURE:
            return tr("You lifted it, and it can be taken.")
        case Reason.MUST_CAPTURE_WITH:
            return tr("You lifted both of them.")
        case Reason.MUST_MOVE_FIRST | Reason.MUST_CAPTURE_FIRST:
            return tr("You lifted both colours, but your first piece cannot take the enemy’s.")
        case Reason.MUST_CASTLE:
            return tr("You lifted the king and then the rook.")
        case Reason.EARLIER_TOUCH:
            return tr("Lifting {piece} changes nothing: your first choice binds.", piece=piece)
        case Reason.CASTLING_FORFEITED | Reason.ROOK_BEFORE_KING if ruling.wing is Wing.KINGSIDE:
            return tr("You lifted the rook before the king, so you may not castle kingside.")
        case Reason.CASTLING_FORFEITED | Reason.ROOK_BEFORE_KING if ruling.wing:
            return tr("You lifted the rook before the king, so you may not castle queenside.")
    return ""


def _release(ruling: Ruling) -> Words | None:
    piece, other, square = parts_of(ruling)
    is_king = ruling.piece is not None and ruling.piece.piece.piece_type == chess.KING
    match ruling.reason:
        case Reason.RELEASED:
            return order(ruling), tr("You let go of it there, so that is final.")
        case Reason.KING_RELEASED:
            return order(ruling), tr("You let go of the king on {square}.", square=square)
        case Reason.PIECE_CHOSEN:
            return order(ruling), tr("The new piece has touched its square, so that is final.")
        case Reason.ROOK_MOVE_STANDS:
            return order(ruling), tr("You let go of it first, and castling begins with the king.")
        case Reason.MOVE_MADE | Reason.CAPTURE_MADE | Reason.PROMOTED:
            return tr("{move} is played.", move=ruling.san), tr("It cannot be changed now.")
        case Reason.CASTLED if ruling.wing is Wing.KINGSIDE:
            return tr("You have castled kingside."), tr("It cannot be changed now.")
        case Reason.CASTLED:
            return tr("You have castled queenside."), tr("It cannot be changed now.")
        case Reason.FINISH_CASTLING if is_king:
            return tr("Now put the king on {square}.", square=square), tr("That finishes castling.")
        case Reason.FINISH_CASTLING:
            decision = tr("Now move {piece} to {square}.", piece=piece, square=square)
            return decision, tr("That finishes castling.")
        case Reason.STEP_OR_CASTLE:
            return (
                tr("Castle, or end your turn."),
                tr(
                    "That is a whole king move, unless {piece} goes to {square}.",
                    piece=piece,
                    square=square,
                ),
            )
        case Reason.REMOVE_PAWN:
            return (
                tr("Lift off {piece}.", piece=piece),
                tr("A capture en passant is not finished until the pawn is removed."),
            )
        case Reason.LIFT_PAWN:
            either = tr("Now lift off {piece} or {other}.", piece=piece, other=other)
            return (
                either if ruling.other else tr("Now lift off {piece}.", piece=piece),
                tr("A promotion is not finished until the pawn is removed."),
            )
        case Reason.TWO_HANDS_PUT_BACK:
            return "", tr("Put everything back and move with one hand, and there is no penalty.")
        case Reason.CHOOSE_PIECE:
            return tr("Choose the new piece."), tr(
                "The pawn must promote on {square}.", square=square
            )
        case Reason.PUT_BACK:
            return tr("No penalty."), tr("You put the piece back before pressing the clock.")
        case Reason.TWO_STEPS:
            return (
                tr("Put the king on {square} first.", square=square),
                tr("Castling takes two steps, and {piece} goes second.", piece=piece),
            )
        case Reason.KNOCKED:
            return (
                tr("Put {piece} back.", piece=piece),
                tr("Knocking it is no touch, but you must set it up before you press the clock."),
            )
        case Reason.SET_UP_AGAIN:
            return tr("No penalty."), tr("You set the piece up again on your own time.")
        case Reason.UNFINISHED:
            return tr("Finish your move."), tr("The turn passes only after a whole legal move.")
    return None


def _fault(ruling: Ruling) -> Words | None:
    """These never say "you", since the arbiter quotes them too."""
    piece, other, square = parts_of(ruling)
    kingside = ruling.wing is Wing.KINGSIDE
    barred = (
        tr("Castling kingside is illegal.") if kingside else tr("Castling queenside is illegal.")
    )
    match ruling.reason:
        case Reason.CASTLING_BARRED if ruling.bar:
            return barred, bar_sentence(ruling.bar)
        case Reason.CASTLING_BARRED:
            return barred, tr("That rook has no right to castle.")
        case Reason.ILLEGAL_CASTLING:
            return (barred,)
        case Reason.OWN_PIECE:
            why = tr("That square is taken by {other}, a piece of the same colour.", other=other)
        case Reason.WRONG_WAY if ruling.piece:
            origin = chess.square_name(ruling.piece.square)
            why = tr(
                "That piece cannot go from {origin} to {square}.", origin=origin, square=square
            )
        case Reason.PATH_BLOCKED:
            why = tr("The way to {square} is blocked by {other}.", square=square, other=other)
        case Reason.KING_EXPOSED:
            why = tr("That move leaves the king in check from {other}.", other=other)
        case Reason.NOT_ONE_MOVE:
            why = tr("What was done on the board does not add up to one move.")
        case Reason.KING_TAKEN:
            why = tr("A king may never be captured.")
        case Reason.NOT_YOUR_PIECE:
            why = tr("Only the opponent may move {piece}.", piece=piece)
        case Reason.OFF_THE_BOARD:
            why = tr("Lifting a piece off the board is not a move.")
        case Reason.WRONG_PROMOTION:
            why = tr("A pawn is exchanged for a new piece on the last rank, and only there.")
        case _:
            return None
    return tr("That move is illegal."), why
