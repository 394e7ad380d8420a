"""Which rulings the player is told, and how long they stay on display."""

from touchmove.laws import Game, Kind, Rulings
from touchmove.laws.acts import Act, NewPiece, Put

_SAID_ALOUD = (Kind.DECISION, Kind.PENALTY, Kind.RESULT)


def spoken(rulings: Rulings, *, tournament: bool) -> Rulings:
    """What the player hears. A tournament arbiter is silent until there is something to decide."""
    if not tournament or any(ruling.kind in _SAID_ALOUD for ruling in rulings):
        return tuple(r for r in rulings if not tournament or r.kind is not Kind.UNSEEN)
    return ()


def spoken_at(
    act: Act, rulings: Rulings, before: Game, after: Game, *, tournament: bool, computers: bool
) -> Rulings:
    """Those of an act's rulings that the player is told. `computers` says whose turn it was."""
    # A piece that the board sends back needs a word, or it looks like the program's fault.
    sent_back = isinstance(act, Put) and before.turn.table == after.turn.table
    sent_back |= isinstance(act, NewPiece) and before.turn is after.turn
    # An arbiter who sees Article 4 broken speaks at once, and does not wait for the press.
    steps_in = after.is_duty_seen and any(r.kind is Kind.BREACH for r in rulings)
    # Nobody needs telling that the computer must move the piece it touched.
    is_silent = computers or (tournament and not (sent_back or steps_in))
    return spoken(rulings, tournament=is_silent)


def is_outdated(
    said: Rulings, before: Game, after: Game, *, tournament: bool, computers: bool
) -> bool:
    """Whether a silent act takes these words down. They outlast the computer's quick reply."""
    completed = len(after.plies) > len(before.plies)
    if computers:
        return completed and all(ruling.kind is Kind.NOTE for ruling in said)
    if not tournament or after.standing_offer is not None:
        return False
    if not spoken(said, tournament=True):
        return before.turn.table != after.turn.table
    return completed or before.standing_offer is not None


def said_on_return(game: Game, *, computers: bool) -> Rulings:
    """A player who comes back to a game is reminded of a touch, in tournament play too."""
    if game.outcome:
        return (game.outcome,)
    obligation = game.turn.obligation
    return (obligation.ruling,) if obligation.is_binding and not computers else ()
