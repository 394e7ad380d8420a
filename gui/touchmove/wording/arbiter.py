"""Words for the clock, illegal moves and claims (Articles 4.8 and 6 to 9), naming the players."""

from touchmove.i18n import tr, trn
from touchmove.laws import NEVER, Reason, Ruling
from touchmove.wording.orders import how_broken
from touchmove.wording.pieces import Words, duration, player_name


def words(ruling: Ruling, *, lifted: bool = False) -> Words | None:
    found = _clock(ruling) or _illegal(ruling) or _unseen(ruling)
    return found or _touch(ruling, lifted) or _draw(ruling)


def time_given(ruling: Ruling) -> tuple[str, ...]:
    if not ruling.seconds:
        return ()
    minutes, opponent = round(ruling.seconds / 60), player_name(not ruling.color)
    if ruling.seconds % 60:
        return (tr("{player} gets {time} more.", player=opponent, time=duration(ruling.seconds)),)
    return (
        trn(
            "{opponent} gets {n} extra minute.",
            "{opponent} gets {n} extra minutes.",
            minutes,
            opponent=opponent,
        ),
    )


def _clock(ruling: Ruling) -> Words | None:
    player, opponent = player_name(ruling.color), player_name(not ruling.color)
    match ruling.reason:
        case Reason.CLOCK_FORGOTTEN:
            return (
                tr("{opponent} may reply.", opponent=opponent),
                tr("{player} did not press the clock, so it keeps running.", player=player),
            )
        case Reason.CLOCK_PRESSED_LATE:
            return (
                tr("The move is completed."),
                tr("{player} pressed the clock late, which is allowed.", player=player),
            )
        case Reason.NOTHING_TO_PRESS:
            return tr("Nothing changes."), tr("{player} has no move to complete.", player=player)
        case Reason.CASTLING_FINISHED:
            return (
                tr("The castling stands, with no penalty."),
                tr("{player} pressed the clock before moving the rook.", player=player),
            )
        case Reason.CLOCK_HIT_BACK:
            return (
                tr("{player} still has the move.", player=player),
                tr("Pressing the clock back is no move, and this time it is excused."),
                tr("To claim, pause the clock and call the arbiter."),
            )
        case Reason.TWO_MOVES if ruling.san:
            return (
                tr("The first move is taken back."),
                tr("{player} moved twice in a row, and is warned.", player=player),
                tr("Only {move} kept the touch-move rule, so it stands.", move=ruling.san),
            )
        case Reason.TWO_MOVES:
            return (
                tr("The second move is taken back."),
                tr("{player} moved twice in a row, and is warned.", player=player),
                tr("The first move stands, and {opponent} has the move.", opponent=opponent),
            )
        case Reason.FLAG_UNSEEN:
            return (
                tr("Play goes on."),
                tr("{player} has no time left, but nobody has noticed.", player=player),
            )
        case Reason.FLAG_STAYS_DOWN:
            return "", tr("Time that is earned after a flag falls does not raise it.")
        case Reason.FLAG_NOTICED:
            return "", tr("A flag counts as soon as the arbiter sees it, or a player claims it.")
        case Reason.BOTH_FLAGS:
            return "", tr("Both flags are down, but the clock shows which fell first.")
        case Reason.NO_FLAG:
            return tr("Play goes on."), tr("Both players still have time.")
    return None


def _illegal(ruling: Ruling) -> Words | None:
    player = player_name(ruling.color)
    match ruling.reason:
        case Reason.ILLEGAL_MOVE:
            return tr("Illegal move."), tr("The position before it is put back.")
        case Reason.PAWN_NOT_REPLACED:
            return (
                tr("The pawn becomes a queen."),
                tr("{player} pressed the clock with no new piece in place.", player=player),
            )
        case Reason.CLOCK_WITHOUT_MOVE:
            return tr("Illegal move."), tr(
                "{player} pressed the clock without moving.", player=player
            )
        case Reason.TWO_HANDS:
            return tr("Illegal move."), tr("{player} used two hands.", player=player)
        case Reason.INCREMENT_LOST:
            return "", tr(
                "{player} loses the {time} that the press had added.",
                player=player,
                time=duration(ruling.seconds),
            )
        case Reason.FIRST_OFFENCE if ruling.losing_offence > 2 or ruling.seconds % 60:
            more = max(1, ruling.losing_offence - ruling.offence)
            if not ruling.seconds:
                return "", trn(
                    "{n} more illegal move loses the game.",
                    "{n} more illegal moves lose the game.",
                    more,
                )
            return "", trn(
                "{opponent} gets {time} more, and {n} more illegal move loses the game.",
                "{opponent} gets {time} more, and {n} more illegal moves lose the game.",
                more,
                opponent=player_name(not ruling.color),
                time=duration(ruling.seconds),
            )
        case Reason.FIRST_OFFENCE if ruling.seconds:
            return "", trn(
                "{opponent} gets {n} extra minute, and a second illegal move loses the game.",
                "{opponent} gets {n} extra minutes, and a second illegal move loses the game.",
                round(ruling.seconds / 60),
                opponent=player_name(not ruling.color),
            )
        case Reason.FIRST_OFFENCE:
            return "", tr("A second illegal move loses the game.")
        case Reason.RAPID_PENALTY:
            return "", tr("In rapid chess the penalty is one minute, not two.")
        case Reason.BLITZ_PENALTY:
            return "", tr("In blitz the penalty is one minute, not two.")
        case Reason.SUPERVISED_BLITZ_PENALTY:
            return "", tr("In supervised blitz the penalty is the full two minutes.")
    return None


def _unseen(ruling: Ruling) -> Words | None:
    player, opponent = player_name(ruling.color), player_name(not ruling.color)
    match ruling.reason:
        case Reason.ARBITER_LEFT:
            return tr("The arbiter is away."), tr("The players must call him if they need him.")
        case Reason.NOTHING_SEEN:
            return tr("Play goes on."), tr("The arbiter has seen nothing to act on.")
        case Reason.ILLEGAL_UNSEEN:
            return (
                tr("Play goes on for now."),
                tr("Nobody saw the illegal move by {player}.", player=player),
                tr("If it is found before the game ends, it is taken back."),
            )
        case Reason.ILLEGAL_CLAIMABLE:
            return (
                tr("Play goes on for now."),
                tr("The arbiter did not see the illegal move by {player}.", player=player),
                tr("{opponent} may claim it, but only before replying.", opponent=opponent),
            )
        case Reason.ILLEGAL_UNPRESSED:
            return (
                tr("Play goes on for now."),
                tr("Nobody saw the illegal move by {player}.", player=player),
                tr("It costs nothing if it is corrected before it is completed."),
            )
        case Reason.NOT_COMPLETED:
            return (
                tr("The illegal move is taken back."),
                tr("The clock was not pressed, so there is no penalty."),
            )
        case Reason.CLAIMED_IN_TIME:
            return "", tr("{player} claimed before replying, which is in time.", player=player)
        case Reason.FOUND_LATER:
            return (
                tr(
                    "Back to move {number}, where {player} made an illegal move.",
                    number=ruling.move_number,
                    player=player,
                ),
                tr("It was found before the game ended."),
            )
        case Reason.FIRST_OF_SEVERAL:
            return "", tr("Only the first offence counts, since what followed is undone.")
        case Reason.ILLEGAL_CANNOT_END_GAME:
            return "", tr("Only a legal move can end the game.")
        case Reason.ILLEGAL_STANDS:
            return (
                tr("The illegal move stands."),
                tr("{opponent} has replied, so it is too late to claim.", opponent=opponent),
            )
        case Reason.NO_ILLEGAL_MOVE:
            return tr("The claim is rejected."), tr("No completed illegal move is left to undo.")
        case Reason.UNDONE_BY_AGREEMENT:
            return (
                tr("Back to move {number}.", number=ruling.move_number),
                tr("The players agreed to correct it themselves, so there is no penalty."),
            )
        case Reason.ARBITER_WAITS if ruling.square is None:
            return (
                tr("The arbiter waits."),
                tr("If both kings are still in check after the next move, the game is drawn."),
            )
        case Reason.ARBITER_WAITS:
            return (
                tr("The arbiter waits."),
                tr("If a pawn is still on its last rank after the next move, the game is drawn."),
            )
        case Reason.GAME_IS_OVER if ruling.result == "*":
            return tr("Nothing changes."), tr("This game was cancelled, and is played again.")
        case Reason.GAME_IS_OVER:
            return tr("The result stands."), tr("The game is over, so this changes nothing.")
        case Reason.RESULT_STANDS:
            return tr("The result stands."), tr("It is too late to claim once the game is over.")
    return None


def _touch(ruling: Ruling, lifted: bool) -> Words | None:
    player, opponent = player_name(ruling.color), player_name(not ruling.color)
    how = (how_broken(ruling.duty),) if ruling.duty else ()
    match ruling.reason:
        case Reason.BREACH_STANDS if lifted:
            claim = tr("{opponent} may claim until the reply is made.", opponent=opponent)
            return tr("The move stands for now."), *how, claim
        case Reason.BREACH_STANDS:
            claim = tr("{opponent} may claim, but only before touching a piece.", opponent=opponent)
            return tr("The move stands for now."), *how, claim
        case Reason.BREACH_SEEN:
            return tr("The arbiter takes the move back."), *how, tr("There is no time penalty.")
        case Reason.ALREADY_PUT_RIGHT:
            return tr("No claim is needed."), tr("The arbiter has already taken that move back.")
        case Reason.CLAIM_UPHELD:
            return tr("The claim is upheld."), *how, tr("There is no time penalty.")
        case Reason.BREACH_CANNOT_END_GAME:
            return tr("The game is not over."), *how, tr("Such a move is taken back.")
        case Reason.LAST_WARNING:
            return "", tr("One more refusal loses the game.")
        case Reason.CLAIM_LAPSED:
            return tr("The move stands."), tr(
                "{player} touched a piece before claiming.", player=player
            )
        case Reason.NO_BREACH:
            return tr("The claim is rejected."), tr("The last move kept the touch-move rule.")
    return None


def _draw(ruling: Ruling) -> Words | None:
    player, opponent = player_name(ruling.color), player_name(not ruling.color)
    match ruling.reason:
        case Reason.DRAW_OFFERED:
            return (
                tr("{player} offers a draw.", player=player),
                tr("{opponent} may accept it until touching a piece.", opponent=opponent),
            )
        case Reason.OFFER_MISTIMED:
            return "", tr(
                "{player} is warned: the time to offer is after moving, before pressing the clock.",
                player=player,
            )
        case Reason.DRAW_DECLINED:
            return tr("Play goes on."), tr("{player} declines the draw.", player=player)
        case Reason.NO_OFFER:
            return tr("No draw offer stands."), tr(
                "Touching a piece rejects an offer. "
                "A claim that has been checked is no longer an offer."
            )
        case Reason.TOO_EARLY_TO_AGREE:
            return tr("Play goes on."), tr("A draw can be agreed only once each player has moved.")
        case Reason.DRAWS_BANNED if ruling.move_number >= NEVER:
            return tr("Play goes on."), tr("In this event a draw may not be offered or agreed.")
        case Reason.DRAWS_BANNED:
            return tr("Play goes on."), tr(
                "In this event a draw may not be offered or agreed before move {number}.",
                number=ruling.move_number,
            )
        case Reason.WRONG_CLAIM:
            return tr("The draw claim is wrong."), *time_given(ruling)
        case Reason.DRAW_CLAIM_LAPSED:
            return tr("The claim is not heard."), tr(
                "{player} touched a piece before claiming.", player=player
            )
        case Reason.CLAIMED_OFF_THE_CLOCK:
            return tr("The claim is not heard."), tr(
                "{player} may claim only after {opponent} has pressed the clock.",
                player=player,
                opponent=opponent,
            )
        case Reason.CLAIM_IS_AN_OFFER:
            return "", tr(
                "There is no penalty, and {opponent} may accept it as an offer.", opponent=opponent
            )
        case Reason.NO_GROUND:
            return "", tr(
                "There is no threefold repetition, and there have not been fifty moves without a "
                "capture or a pawn move."
            )
        case Reason.DECLARED_ILLEGAL:
            return "", tr("The declared move is illegal, so its piece counts as touched.")
        case Reason.RIGHTS_DIFFER:
            return "", tr("The pieces have stood like this before, but with other castling rights.")
        case Reason.EN_PASSANT_DIFFERS:
            return "", tr(
                "The pieces have stood like this before, but en passant was possible then."
            )
    return None
