"""Articles 7.1, 7.5.5 and 11.7: what the arbiter does about an incident that has come to light."""

import chess
from msgspec.structs import replace

from touchmove.laws.clock import Pace, with_one
from touchmove.laws.ending import is_illegal_position
from touchmove.laws.game import DRAW, Game, Incident, win_for
from touchmove.laws.plies import Played
from touchmove.laws.readings import Reading
from touchmove.laws.regulations import Regulations
from touchmove.laws.release import breached_duty
from touchmove.laws.rulings import Reason, Ruling, Rulings


def is_unanswered(game: Game, incident: Incident) -> bool:
    """Whether the opponent has made no move since."""
    since = len(game.plies) - incident.ply
    return since == 0 or (since == 1 and not game.turn.has_moved)


def go_back(game: Game, incident: Incident) -> Game:
    """Restore the turn of an incident. Its touches bind, and what followed never happened."""
    clock, undone = game.clock, game.plies[incident.ply :]
    unanswered = is_unanswered(game, incident)
    if clock:
        if undone and unanswered:
            clock = clock.take_back(incident.color)
        else:
            for ply in undone:
                clock = clock.uncount_move(ply.board.turn)
        clock = clock.start_for(incident.color)
    return replace(
        game,
        turn=replace(incident.turn, rules=game.regulations, touched_unseen=False),
        plies=game.plies[: incident.ply],
        clock=clock,
        incidents=tuple(earlier for earlier in game.incidents if earlier.ply < incident.ply),
        # Whether a touch has rejected the offer does not change with the position (9.1.2.1).
        offered_by=game.standing_offer if unanswered else None,
        touches_at_offer=len(incident.turn.touches),
    )


def remedy_illegal_move(game: Game, incident: Incident) -> tuple[Game, Rulings]:
    """Articles 7.5.1 to 7.5.5."""
    # An illegal reply is a reply too, so it ends the right to claim what came before it.
    is_answered = not is_unanswered(game, incident)
    game, color = go_back(game, incident), incident.color
    game = game if game.has_competition_rules else game.with_claims_lapsed()
    if not incident.is_completed:
        return game, (Ruling(Reason.NOT_COMPLETED, color), game.turn.obligation.remedy)
    offence, losing = game.offences[color] + 1, game.regulations.illegal_moves_to_lose
    is_last = offence >= losing
    then: Rulings = (game.turn.obligation.remedy,)
    docked: Rulings = ()
    if is_answered and incident.is_pressed and game.clock and game.clock.increment(color):
        # Going back past the reply left the clocks alone. This never makes a flag fall.
        seconds = min(game.clock.increment(color), max(0, game.clock.remaining[color] - 1))
        game = replace(game, clock=game.clock.add(color, -seconds))
        docked = (Ruling(Reason.INCREMENT_LOST, color, seconds=seconds),)
    if incident.queening:
        queened, then = pass_turn(game, incident.queening, pressed=False)
        if queened.clock:
            # No increment: the move was illegal.
            queened = replace(queened, clock=queened.clock.handed_to(queened.turn.color))
        game = game if queened.outcome and is_last else queened
    game = replace(game, offences=with_one(game.offences, color, +1))
    if is_last:
        lost = game.lost_by(color, Reason.SECOND_OFFENCE)
        assert lost.outcome
        return replace(lost, outcome=replace(lost.outcome, offence=offence)), incident.why
    counted = Ruling(Reason.FIRST_OFFENCE, color, offence=offence, losing_offence=losing)
    game, penalty = penalise(game, counted)
    return game, (*incident.why, *penalty, *docked, *then)


def remedy_breach(game: Game, breach: Incident, ruling: Ruling) -> tuple[Game, Rulings]:
    """The move is taken back at no cost, but refusing again and again loses (Article 11.7)."""
    game, color = go_back(game, breach), breach.color
    if breach.why[0].reason is not Reason.ONE_HAND:
        game = replace(game, turn=replace(game.turn, refusals=game.turn.refusals + 1))
    if game.turn.refusals >= game.regulations.refusals_to_lose:
        return game.ended(Ruling(Reason.REFUSED, color, result=win_for(not color))), ()
    is_last_chance = 0 < game.turn.refusals == game.regulations.refusals_to_lose - 1
    warning = (Ruling(Reason.LAST_WARNING, color),) if is_last_chance else ()
    return game, (ruling, *warning, game.turn.obligation.remedy)


def penalise(game: Game, ruling: Ruling) -> tuple[Game, Rulings]:
    """Give the opponent the penalty time that this kind of game has (Articles A.3, B.2, B.3)."""
    if game.clock is None or game.clock.remaining[not ruling.color] <= 0:
        return game, (ruling,)
    regulations = game.regulations
    seconds, why = regulations.penalty, None
    if game.pace is Pace.RAPID:
        seconds, why = regulations.short_penalty, Reason.RAPID_PENALTY
    elif game.pace is Pace.BLITZ and regulations.supervised:
        why = Reason.SUPERVISED_BLITZ_PENALTY
    elif game.pace is Pace.BLITZ:
        seconds, why = regulations.short_penalty, Reason.BLITZ_PENALTY
    game = replace(game, clock=game.clock.add(not ruling.color, seconds))
    ruling = replace(ruling, seconds=seconds)
    usual = Regulations()
    if (regulations.penalty, regulations.short_penalty) != (usual.penalty, usual.short_penalty):
        why = None
    return game, (ruling, Ruling(why, ruling.color)) if why else (ruling,)


def pass_turn(game: Game, move: chess.Move, *, pressed: bool) -> tuple[Game, Rulings]:
    """Complete a legal move. One that broke Article 4 unseen stands until it is claimed."""
    turn = game.turn
    after = with_ply(game, move, pressed=pressed)
    if move in turn.allowed and not turn.two_hands:
        return after, ()
    one_hand = Ruling(Reason.ONE_HAND, turn.color)
    duty = one_hand if move in turn.allowed else breached_duty(turn, move)
    breach = Incident(Reason.BREACH, len(game.plies), turn.restored(), (duty,))
    if after.outcome and duty is one_hand:
        return after, ()
    if not after.outcome:
        if game.is_duty_seen or (game.is_attended and duty is one_hand):
            reading = Reading.BREACH_COSTS_NO_TIME
            seen = Ruling(Reason.BREACH_SEEN, turn.color, duty=duty, reading=reading)
            return remedy_breach(game, breach, seen)
        return after.with_incident(breach), (Ruling(Reason.BREACH_STANDS, turn.color, duty=duty),)
    # Only a move that kept Articles 4.2 to 4.7 can end the game, and nobody is left to claim.
    undone = Ruling(
        Reason.BREACH_CANNOT_END_GAME,
        turn.color,
        duty=duty,
        reading=Reading.BREACH_ENDS_NOTHING.when(not game.is_duty_seen),
        under=after.outcome.article,
    )
    return remedy_breach(game, breach, undone)


def with_ply(game: Game, played: Played, *, pressed: bool) -> Game:
    """With a ply on the board and counted by the clock, and the draw of Article A.5.4 if due."""
    color = game.turn.color
    after = game.with_move_made() if played == game.turn.made else game.after(played)
    # The press rejects no offer: only a touch does (Article 9.1.2.1).
    after = replace(after, offered_by=game.standing_offer)
    if game.clock:
        clock = game.clock.count_move(color, completed=pressed)
        after = replace(after, clock=clock.press(color) if pressed else clock)
    if game.is_arbiter_waiting and not after.outcome and is_illegal_position(after.turn.board):
        return after.ended(Ruling(Reason.STILL_ILLEGAL, color, result=DRAW))
    return after
