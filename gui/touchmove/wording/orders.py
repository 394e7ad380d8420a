"""What a duty tells the player to do, to their face or by name."""

import chess

from touchmove.i18n import tr
from touchmove.laws import Reason, Ruling, Wing
from touchmove.wording.pieces import parts_of, player_name


def order(duty: Ruling) -> str:
    """Empty if the player is free."""
    piece, other, square = parts_of(duty)
    match duty.reason:
        case Reason.MUST_MOVE | Reason.MUST_MOVE_FIRST:
            is_king = duty.piece and duty.piece.piece.piece_type == chess.KING
            return tr("Move the king.") if is_king else tr("Move {piece}.", piece=piece)
        case Reason.MUST_MOVE_KING:
            return tr("Make another king move.")
        case Reason.MOVE_OR_CASTLE:
            return tr("Move {piece}, or castle with it.", piece=piece)
        case Reason.MUST_CAPTURE | Reason.MUST_CAPTURE_FIRST:
            return tr("Capture {piece}.", piece=piece)
        case Reason.MUST_CAPTURE_WITH:
            return tr("Capture {other} with {piece}.", piece=piece, other=other)
        case Reason.MUST_CASTLE | Reason.KING_RELEASED:
            return tr("Castle kingside.") if duty.wing is Wing.KINGSIDE else tr("Castle queenside.")
        case Reason.RELEASED | Reason.ROOK_MOVE_STANDS:
            return _stays(duty, square)
        case Reason.PIECE_CHOSEN | Reason.MUST_PLAY_DECLARED:
            return tr("Play {move}.", move=duty.san)
    return ""


def _stays(duty: Ruling, square: str) -> str:
    match duty.piece.piece.piece_type if duty.piece else None:
        case chess.PAWN:
            return tr("The pawn must stay on {square}.", square=square)
        case chess.KNIGHT:
            return tr("The knight must stay on {square}.", square=square)
        case chess.BISHOP:
            return tr("The bishop must stay on {square}.", square=square)
        case chess.ROOK:
            return tr("The rook must stay on {square}.", square=square)
        case chess.QUEEN:
            return tr("The queen must stay on {square}.", square=square)
    return tr("The king must stay on {square}.", square=square)


def named_order(duty: Ruling) -> str:
    """Empty if the player is free."""
    player, (piece, other, square) = player_name(duty.color), parts_of(duty)
    match duty.reason:
        case Reason.MUST_MOVE | Reason.MUST_MOVE_FIRST:
            return tr("{player} must move {piece}.", player=player, piece=piece)
        case Reason.MUST_MOVE_KING:
            return tr("{player} must make another king move.", player=player)
        case Reason.MOVE_OR_CASTLE:
            return tr("{player} must move {piece}, or castle with it.", player=player, piece=piece)
        case Reason.MUST_CAPTURE | Reason.MUST_CAPTURE_FIRST:
            return tr("{player} must capture {piece}.", player=player, piece=piece)
        case Reason.MUST_CAPTURE_WITH:
            return tr(
                "{player} must capture {other} with {piece}.",
                player=player,
                piece=piece,
                other=other,
            )
        case Reason.MUST_CASTLE | Reason.KING_RELEASED if duty.wing is Wing.KINGSIDE:
            return tr("{player} must castle kingside.", player=player)
        case Reason.MUST_CASTLE | Reason.KING_RELEASED:
            return tr("{player} must castle queenside.", player=player)
        case Reason.RELEASED | Reason.ROOK_MOVE_STANDS:
            return tr(
                "{player} must move {piece} to {square}.", player=player, piece=piece, square=square
            )
        case Reason.PIECE_CHOSEN | Reason.MUST_PLAY_DECLARED:
            return tr("{player} must play {move}.", player=player, move=duty.san)
    return ""


def freedom(color: chess.Color, *, named: bool) -> str:
    if named:
        return tr("{player} may choose any legal move.", player=player_name(color))
    return tr("You may choose any legal move.")


def how_broken(duty: Ruling) -> str:
    """How the player broke this duty."""
    player = player_name(duty.color)
    match duty.reason:
        case Reason.ONE_HAND:
            return tr("{player} used two hands.", player=player)
        case Reason.ROOK_BEFORE_KING if duty.wing is Wing.QUEENSIDE:
            return tr("The rook came before the king, so castling queenside was not allowed.")
        case Reason.ROOK_BEFORE_KING if duty.wing is Wing.KINGSIDE:
            return tr("The rook came before the king, so castling kingside was not allowed.")
        case Reason.ROOK_BEFORE_KING | Reason.ROOK_MOVE_STANDS:
            return tr("The rook came before the king, so castling with it was not allowed.")
        case Reason.MUST_CAPTURE | Reason.MUST_CAPTURE_FIRST | Reason.MUST_CAPTURE_WITH:
            return tr("{player} began a capture and then played something else.", player=player)
        case Reason.MUST_CASTLE | Reason.KING_RELEASED | Reason.MUST_MOVE_KING:
            return tr("{player} began to castle and then played something else.", player=player)
        case Reason.RELEASED | Reason.PIECE_CHOSEN:
            return tr("{player} let go of a piece and then changed the move.", player=player)
        case Reason.MUST_PLAY_DECLARED:
            return tr("{player} declared one move and played another.", player=player)
    return tr("{player} took hold of one piece and then moved another.", player=player)
