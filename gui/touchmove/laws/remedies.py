"""Articles 7.1 and A.3: going back to an incident, and the time that a penalty gives."""

from msgspec.structs import replace

from touchmove.laws.clock import Pace
from touchmove.laws.game import Game, Incident
from touchmove.laws.regulations import Regulations
from touchmove.laws.rulings import Reason, Ruling, Rulings


def go_back(game: Game, incident: Incident) -> Game:
    """Restore the turn of an incident. Its touches bind, and what followed never happened."""
    clock, undone = game.clock, game.plies[incident.ply :]
    is_answered = not game.is_unanswered(incident)
    if clock:
        for ply in undone:
            if is_answered:
                clock = clock.count_move(ply.color, -1)
            else:
                clock = clock.take_back(ply.color, ply.earned)
        clock = clock.start_for(incident.color)
    return replace(
        game,
        # A rejection is final by now, and no offer outlives going back past an answered move.
        offers=tuple(offer for offer in game.offers if offer.stands and not is_answered),
        turn=replace(incident.turn, rules=game.regulations, touched_unseen=False),
        plies=game.plies[: incident.ply],
        clock=clock,
        incidents=tuple(earlier for earlier in game.incidents if earlier.ply < incident.ply),
    )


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
