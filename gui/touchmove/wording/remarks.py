"""Sentences for the notes that go with a move."""

import chess

from touchmove.i18n import tr
from touchmove.laws import Reason, Ruling
from touchmove.wording.pieces import Words


def words(ruling: Ruling) -> Words | None:
    sentence = _sentence(ruling)
    return ("", sentence) if sentence else None


def _sentence(ruling: Ruling) -> str | None:
    match ruling.reason:
        case Reason.CORRECTED:
            return tr("The illegal move was corrected before the clock, so it costs nothing.")
        case Reason.STRAIGHT_PROMOTION:
            return tr("The pawn need not be put on the last rank first.")
        case Reason.EITHER_ORDER:
            return tr("The pawn and its new piece may be exchanged in either order.")
        case Reason.NO_PIECE_CHOSEN if ruling.square is not None:
            return tr(
                "The pawn cannot promote on {square}, so no new piece has been chosen.",
                square=chess.square_name(ruling.square),
            )
        case Reason.ROOK_ATTACK_NO_BAR:
            return tr(
                "An attack on the rook, or on a square that only the rook crosses, does not "
                "prevent castling."
            )
        case Reason.KING_AND_ROOK_MOVE:
            return tr("In this castling both the king and the rook move.")
        case Reason.KING_AND_ROOK_SWAP:
            return tr("In this castling the king and the rook swap squares.")
        case Reason.ONLY_KING_MOVES:
            return tr("In this castling only the king moves.")
        case Reason.ONLY_ROOK_MOVES:
            return tr("In this castling only the rook moves.")
    return None
