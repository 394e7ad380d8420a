"""Words for the end of a game: who has won, and then why."""

from touchmove.i18n import tr
from touchmove.laws import BOTH_LOSE, DRAW, Kind, Reading, Reason, Ruling
from touchmove.wording.mating import too_late_sentence
from touchmove.wording.pieces import Words, player_name


def words(ruling: Ruling) -> Words | None:
    if ruling.kind is not Kind.RESULT:
        return None
    opponent = player_name(not ruling.color)
    if ruling.reason in (Reason.WRONG_SETUP, Reason.WRONG_COLOURS):
        return tr("The game is cancelled, and played again."), _why(ruling)
    if ruling.result == BOTH_LOSE:
        return tr("Both players lose."), _why(ruling)
    # A report on a score has the reason alone, and no result.
    is_drawn = ruling.result == DRAW or (not ruling.result and ruling.reason in _DRAWS)
    if not is_drawn:
        winner = player_name(ruling.result == "1-0") if ruling.result else opponent
        unproved = tr("It is unproved whether a mate was still possible, so the win counts.")
        return tr("{player} wins.", player=winner), _why(ruling), *[unproved] * ruling.unproved
    if ruling.reason in (Reason.RESIGNED, Reason.FLAG_FELL, Reason.SECOND_OFFENCE):
        no_mate = tr("But {opponent} could never give checkmate.", opponent=opponent)
        if ruling.reading is Reading.MATE_MUST_BE_IN_TIME:
            no_mate = too_late_sentence(not ruling.color)
        return tr("The game is drawn."), _why(ruling), no_mate
    return tr("The game is drawn."), _why(ruling)


_DRAWS = (
    Reason.STALEMATE,
    Reason.DEAD_POSITION,
    Reason.THREEFOLD,
    Reason.FIFTY_MOVES,
    Reason.FIVEFOLD,
    Reason.SEVENTY_FIVE_MOVES,
)


def _why(ruling: Ruling) -> str:
    player = player_name(ruling.color)
    match ruling.reason:
        case Reason.CHECKMATE:
            return tr("Checkmate: {player} cannot get out of check.", player=player)
        case Reason.RESIGNED:
            return tr("{player} resigns.", player=player)
        case Reason.FLAG_FELL:
            return tr("{player} has run out of time.", player=player)
        case Reason.SECOND_OFFENCE if ruling.offence == 1:
            return tr(
                "{player} made an illegal move. In this event, the first illegal move loses.",
                player=player,
            )
        case Reason.SECOND_OFFENCE if ruling.offence > 2:
            return tr(
                "That is illegal move number {number} by {player}.",
                number=ruling.offence,
                player=player,
            )
        case Reason.SECOND_OFFENCE:
            return tr("That is the second illegal move by {player}.", player=player)
        case Reason.STALEMATE:
            return tr("Stalemate: {player} has no legal move and is not in check.", player=player)
        case Reason.DEAD_POSITION:
            return tr("Neither player can ever give checkmate.")
        case Reason.DRAW_AGREED:
            return tr("Both players agree.")
        case Reason.THREEFOLD:
            return tr("The claim is right: the same position stands three times.")
        case Reason.FIFTY_MOVES:
            return tr("The claim is right: fifty moves each with no capture or pawn move.")
        case Reason.FIVEFOLD:
            return tr("The same position has stood five times.")
        case Reason.SEVENTY_FIVE_MOVES:
            return tr("There were seventy-five moves each with no capture or pawn move.")
        case Reason.STILL_ILLEGAL:
            return tr("The arbiter waited for one move, and the position is still illegal.")
        case Reason.REFUSED:
            return tr(
                "{player} refused again and again to keep the touch-move rule.", player=player
            )
        case Reason.DEFAULTED:
            return tr("{player} arrived after the default time.", player=player)
        case Reason.FORFEITED:
            return tr("The arbiter declares the game lost by {player}.", player=player)
        case Reason.QUICKPLAY_DRAW:
            return tr(
                "The arbiter agrees that {opponent} cannot win normally, or is not trying.",
                opponent=player_name(not ruling.color),
            )
        case Reason.BOTH_DEFAULTED:
            return tr("Both arrived after the default time.")
        case Reason.BOTH_FORFEITED:
            return tr("Each of them has forfeited the game.")
        case Reason.ENDED_BY_SIGNING:
            return tr("Both players have signed that result, which ends the game.")
        case Reason.SIGNED_WRONGLY:
            return tr(
                "A signed result stands even if it is wrong, unless the arbiter overrules it."
            )
        case Reason.WRONG_SETUP:
            return tr("The pieces began on wrong squares.")
        case Reason.WRONG_COLOURS:
            return tr("The players had the wrong colours, and have not both made ten moves.")
        case _:
            return tr("That is the arbiter’s decision.")
