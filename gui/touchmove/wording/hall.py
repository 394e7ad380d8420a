"""Words for irregularities, conduct, the scoresheet and Guidelines III, which name the players."""

from touchmove.i18n import tr
from touchmove.laws import Reason, Ruling
from touchmove.wording.arbiter import time_given
from touchmove.wording.pieces import Words, duration, parts_of, player_name


def words(ruling: Ruling) -> Words | None:
    return _irregularity(ruling) or _conduct(ruling) or _score(ruling) or _quickplay(ruling)


def _irregularity(ruling: Ruling) -> Words | None:
    match ruling.reason:
        case Reason.SETUP_RIGHT:
            return tr("The claim is rejected."), tr("The pieces began on the right squares.")
        case Reason.SETUP_STANDS:
            return (
                tr("Play goes on."),
                tr("After ten moves each, it is too late to claim a wrong starting position."),
                tr("A king or rook that began on a wrong square cannot castle."),
            )
        case Reason.BOARD_TURNED:
            return (
                tr("Play goes on."),
                tr("The position is moved to a board that lies the right way round."),
            )
        case Reason.BOARD_STANDS:
            return tr("Play goes on."), tr("After ten moves each, the board stays as it lies.")
        case Reason.COLOURS_STAND:
            return tr("Play goes on."), tr("After ten moves each, the colours stay as they are.")
        case Reason.CLOCK_CORRECTED:
            return (
                tr("The clock is corrected."),
                tr("The arbiter sets it properly, and judges how much time each player has."),
            )
        case Reason.CLOCK_STANDS:
            return (
                tr("The clock stays as it is."),
                tr("After ten moves each, it is changed only if the schedule would suffer."),
            )
        case Reason.CLOCK_REPLACED:
            return (
                tr("The clock is replaced."),
                tr("It is faulty, so the arbiter judges how much time each player has."),
            )
        case Reason.NO_CLOCK:
            return tr("Nothing changes."), tr("This game has no clock.")
        case Reason.KNOCKED_OUT_OF_TURN:
            player, piece = player_name(ruling.color), parts_of(ruling)[0]
            return (
                tr("{player} puts {piece} back.", player=player, piece=piece),
                tr("The opponent may pause the clock, and the arbiter may make up the lost time."),
            )
        case Reason.DISPLACED:
            return (
                tr("Play goes on for now."),
                tr("Nobody saw that {piece} was pushed off its square.", piece=parts_of(ruling)[0]),
            )
        case Reason.DISPLACED_FOUND:
            return (
                tr("Back to move {number}.", number=ruling.move_number),
                tr("A piece has stood on a wrong square since then."),
                tr("There is no time penalty."),
            )
        case Reason.NOTHING_DISPLACED:
            return tr("The claim is rejected."), tr("No piece was knocked on to a wrong square.")
    return None


def _conduct(ruling: Ruling) -> Words | None:
    player, time = player_name(ruling.color), duration(ruling.seconds)
    warned = tr("{player} is warned.", player=player)
    match ruling.reason:
        case Reason.WARNED:
            return warned, tr("That is the arbiter’s decision.")
        case Reason.LEFT_KNOCKED:
            return warned, tr("A knocked piece must be put back before the clock is pressed.")
        case Reason.OTHER_HAND:
            return warned, tr("The clock must be pressed with the hand that moved.")
        case Reason.OTHER_HAND_UNSEEN:
            return tr("Play goes on."), tr("Nobody saw that the other hand pressed the clock.")
        case Reason.ADJUSTED_OUT_OF_TURN | Reason.ADJUSTED_OFF_THE_CLOCK:
            return warned, tr(
                "Players may adjust pieces only on their own move and their own time."
            )
        case Reason.PAUSED_FOR_NOTHING:
            return warned, tr("The clock may be paused only to fetch the arbiter.")
        case Reason.WROTE_AHEAD:
            return warned, tr(
                "A move may not be written before it is made, except to claim a draw."
            )
        case Reason.PAUSED:
            return tr("The clock is paused."), tr(
                "{player} may stop it to fetch the arbiter.", player=player
            )
        case Reason.STILL_PAUSED:
            return tr("The clock is paused."), tr("Nobody loses time until it runs again.")
        case Reason.RESUMED:
            return tr("Play goes on."), tr("The clock is running again.")
        case Reason.ARRIVED_IN_TIME:
            return (
                tr("{player} may play.", player=player),
                tr("The default time counts from the real start, and it has not passed."),
            )
        case Reason.LATENESS_EXCUSED:
            return (
                tr("{player} may play.", player=player),
                tr("The default time has passed, but the arbiter excuses it."),
            )
        case Reason.TIME_ADDED:
            decision = tr("{player} gets {time} more.", player=player, time=time)
            return decision, tr("That is the arbiter’s decision.")
        case Reason.TIME_SET:
            decision = tr("{player} now has {time}.", player=player, time=time)
            return decision, tr("That is the arbiter’s decision.")
    return None


def _score(ruling: Ruling) -> Words | None:
    player = player_name(ruling.color)
    excused = tr("{player} need not keep score.", player=player)
    catch_up = tr("{player} must write the missing moves.", player=player)
    match ruling.reason:
        case Reason.SHEET_IN_ORDER:
            return (
                tr("The scoresheet is in order."),
                tr("Players write their own move after making it, and before making another."),
            )
        case Reason.MUST_CATCH_UP:
            return catch_up, tr("That is done before moving again, with the clock running.")
        case Reason.CATCH_UP_AFTER_FLAG:
            return catch_up, tr("The period is over, so that comes before touching a piece.")
        case Reason.SHORT_OF_TIME:
            return excused, tr(
                "With under five minutes, and less than 30 seconds added for each move, writing "
                "may stop until the period ends."
            )
        case Reason.NO_SCORE_NEEDED:
            return excused, tr("In rapid and blitz nobody has to write the moves.")
        case Reason.SIGNED:
            return tr("The result stands."), tr("Both players have signed it.")
        case Reason.NOTHING_TO_SIGN:
            return tr("Play goes on."), tr("A result is signed only when the game is over.")
    return None


def _quickplay(ruling: Ruling) -> Words | None:
    player = player_name(ruling.color)
    match ruling.reason:
        case Reason.NO_GUIDELINES:
            return tr("The claim is not allowed."), tr(
                "Guidelines III apply only if announced, in the last period of a standard or "
                "rapid game with no increment."
            )
        case Reason.TOO_MUCH_TIME:
            return (
                tr("The claim is not allowed."),
                tr("{player} still has two minutes or more.", player=player),
            )
        case Reason.ALREADY_MOVED:
            return (
                tr("The claim is not allowed."),
                tr("{player} moved before claiming.", player=player),
            )
        case Reason.QUICKPLAY_CLAIMED:
            return (
                tr("The arbiter must decide."),
                tr(
                    "{player} says that the opponent cannot win normally, or is not trying.",
                    player=player,
                ),
                tr("The choice is to agree, to reject the claim, or to postpone it and watch."),
            )
        case Reason.QUICKPLAY_POSTPONED:
            return (
                tr("Play goes on while the arbiter watches."),
                tr("He may still declare a draw, even after a flag falls."),
            )
        case Reason.QUICKPLAY_REJECTED:
            return (
                tr("The claim is rejected."),
                tr("The opponent can still try to win."),
                *time_given(ruling),
            )
        case Reason.FLAG_AWAITS_DECISION:
            return (
                tr("The arbiter must decide."),
                tr("{player} has run out of time.", player=player),
                tr("It is a draw if the claim is accepted, and a loss on time if not."),
            )
        case Reason.INCREMENT_ASKED:
            return (
                tr("{player} asks for five seconds a move.", player=player),
                tr("That is also an offer of a draw."),
                tr("If it is declined, the arbiter may agree to the extra time or reject it."),
            )
        case Reason.INCREMENT_GRANTED:
            return tr("Both players now get five seconds a move."), *time_given(ruling)
        case Reason.INCREMENT_REFUSED:
            return tr("Play goes on."), tr("The arbiter does not agree to extra time.")
        case Reason.NOTHING_TO_DECIDE:
            return tr("Nothing changes."), tr("No claim is waiting for the arbiter’s answer.")
    return None
