"""Converts a record of version 1, which kept each act with its rulings but not the state it left.

Release 2 went on in such a file, so it may end in lines of version 2.
"""

import json
from contextlib import suppress

from msgspec.structs import replace

from touchmove import laws
from touchmove.laws import Game, Incident, Offer, Reason, Turn
from touchmove.laws.acts import ClaimDraw, ForgetClock, Put, Retract, Touch, TwoHands
from touchmove.record import lines
from touchmove.record.history import Event, History, TakeBack
from touchmove.record.setup import Setup
from touchmove.record.states import make_change

_RESTORING = {
    Reason.ILLEGAL_MOVE,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.TWO_HANDS,
    Reason.BREACH_CANNOT_END_GAME,
}


def converted(record: list[bytes]) -> list[bytes]:
    """The same lines in version 2, up to the first that cannot follow."""
    setup, started, _ = lines.parse_header(record[0])
    history = History.begin(setup)
    if any(b'"act"' in line for line in record[1:]):
        # A result before any act was not stored, but then no act could have followed.
        history = History.restored(setup, started, (), ())
    result = [lines.make_header(setup, started, history.opening).strip()]
    with suppress(*lines.DAMAGE):
        for line in record[1:]:
            entry = lines.parse_entry(line, setup.control)
            if isinstance(entry, Event) and "change" not in json.loads(line):
                before = history.game.with_regulations(history.setup.regulations)
                history.game = _after(before, entry, setup)
                entry = replace(entry, change=make_change(before, history.game))
            history.enter(entry)
            if isinstance(entry, TakeBack):
                history.game = history.game_before(len(history.events))
            result.append(lines.make_entry(entry).strip())
    return result


def _after(game: Game, event: Event, setup: Setup) -> Game:
    """The hand is followed, and all else is as it was ruled."""
    turn, ruled = game.turn, {ruling.reason: ruling for ruling in event.rulings}
    game = game.before_ruling(event.elapsed)
    if event.played:
        if event.played not in turn.legal:
            raise ValueError(event.played)
        pressed = not isinstance(event.act, ForgetClock)
        game = game.with_ply(event.played, pressed=pressed).before_ruling()
        if (stands := ruled.get(Reason.BREACH_STANDS)) and stands.duty:
            breach = Incident(Reason.BREACH, event.ply, turn.restored(), (stands.duty,))
            game = game.with_incident(breach)
    elif event.plies < event.ply and game.breach:
        game = laws.go_back(game, game.breach)
    elif Reason.CLOCK_PRESSED_LATE in ruled:
        game = game.with_clock_pressed(not event.color)
    else:
        game = replace(game, turn=_turn(turn, event, setup))
    if len(game.plies) != event.plies:
        raise ValueError(event.plies)
    if offence := ruled.get(Reason.FIRST_OFFENCE) or ruled.get(Reason.SECOND_OFFENCE):
        black, white = game.offences
        game = game.with_offences((black + (not offence.color), white + offence.color))
        game = game.with_clock_running(game.turn.color)
    game = replace(game, offers=_offers(game, event))
    if game.clock and event.clock:
        black_left, white_left = event.clock
        game = replace(game, clock=game.clock.set(False, black_left).set(True, white_left))
    return game.ended(event.outcome) if event.outcome else game


def _offers(game: Game, event: Event) -> tuple[Offer, ...]:
    for ruling in event.rulings:
        if ruling.reason in (Reason.DRAW_OFFERED, Reason.WRONG_CLAIM):
            return (Offer(ruling.color),)
        if ruling.reason in (Reason.DRAW_DECLINED, Reason.TOO_EARLY_TO_AGREE):
            return ()
    is_touch = isinstance(event.act, Touch | Put)
    return tuple(offer for offer in game.offers if not is_touch or offer.color == event.color)


def _turn(turn: Turn, event: Event, setup: Setup) -> Turn:
    ruled = {ruling.reason: ruling for ruling in event.rulings}
    if ruled.keys() & _RESTORING:
        return turn.restored()
    match event.act:
        case ClaimDraw() if declared := ruled.get(Reason.MUST_PLAY_DECLARED):
            return turn.narrowed([turn.board.parse_san(declared.san)], declared) or turn
        case _ if event.outcome:
            return turn
        case Touch(square):
            return laws.touch_piece(turn, square)[0]
        case Put() as put:
            after = laws.release_piece(turn, put)[0]
            if not setup.tournament and any(ruling.is_fault for ruling in event.rulings):
                return replace(after, displaced=turn.displaced, was_displaced=turn.was_displaced)
            return after
        case Retract() if Reason.ACCIDENT in ruled:
            return turn.before_last_touch or turn
        case TwoHands():
            return replace(turn, two_hands=setup.tournament)
    return turn
