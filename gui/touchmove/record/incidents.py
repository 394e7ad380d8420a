"""What the arbiter had to decide in a game, for his report."""

from touchmove.laws import Kind, Ply, Reason, play
from touchmove.record.history import Event, History

# Any game may have these, with nothing to settle.
_ROUTINE = {
    *(Reason.CHECKMATE, Reason.STALEMATE, Reason.DEAD_POSITION, Reason.RESIGNED),
    *(Reason.DRAW_OFFERED, Reason.DRAW_DECLINED, Reason.NO_OFFER, Reason.DRAW_AGREED),
    *(Reason.SIGNED, Reason.ENDED_BY_SIGNING, Reason.ARRIVED_IN_TIME, Reason.PAUSED),
    *(Reason.UNFINISHED, Reason.WAVED_AWAY, Reason.NOTHING_SEEN),
}


def is_incident(event: Event) -> bool:
    """Whether the arbiter had something to decide. What nobody saw is not given away."""
    decided = Kind.DECISION, Kind.PENALTY, Kind.RESULT
    return any(r.kind in decided and r.reason not in _ROUTINE for r in event.rulings)


def has_incident(history: History) -> bool:
    return any(map(is_incident, history.events))


def illegal_moves(history: History) -> dict[int, Ply]:
    """Those that were penalised, by the index of the event that did so."""
    found, offences = {}, (Reason.FIRST_OFFENCE, Reason.SECOND_OFFENCE)
    for index, event in enumerate(history.events):
        for color in {ruling.color for ruling in event.rulings if ruling.reason in offences}:
            game = history.game_before(index)
            unseen = (i for i in game.incidents if i.is_illegal_move and i.is_open)
            plies = [game.plies[i.ply] for i in unseen if i.color == color]
            # One that the arbiter saw completed never became a ply.
            seen = play(game.turn.board.copy(), {}, tuple(game.turn.displaced.values()))[0]
            found[index] = plies[0] if plies else seen
    return found
