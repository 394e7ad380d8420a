"""Converts a record of version 1, which kept each act with its rulings but not the state it left.

Release 2 went on in such a file, so it may end in lines of version 2.
"""

import json
from contextlib import suppress

from msgspec.structs import replace

from touchmove.laws.acts import ClaimDraw, ForgetClock, PressClock, Put, Retract, Touch, TwoHands
from touchmove.laws.clock import Clock, with_one
from touchmove.laws.game import Game, Incident
from touchmove.laws.release import release
from touchmove.laws.rulings import Kind, Reason
from touchmove.laws.touch import touch
from touchmove.laws.turn import Turn
from touchmove.record import lines
from touchmove.record.entries import Event, TakeBack
from touchmove.record.history import History
from touchmove.record.setup import Setup
from touchmove.record.states import make_change

_RESTORING = {
    Reason.ILLEGAL_MOVE,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.TWO_HANDS,
    Reason.BREACH_CANNOT_END_GAME,
}


def is_old(record: list[bytes]) -> bool:
    return "opening" not in json.loads(record[0])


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
                before = history.game
                history.game = _after(before.with_regulations(history.setup.rules), entry, setup)
                entry = replace(entry, change=make_change(before, history.game))
            history.enter(entry)
            if isinstance(entry, TakeBack):
                history.game = history.game_before(len(history.events))
            result.append(lines.make_entry(entry).strip())
    return result


def _after(game: Game, event: Event, setup: Setup) -> Game:
    """The hand is followed, and all else is as it was ruled."""
    turn, ruled = game.turn, {ruling.reason: ruling for ruling in event.rulings}
    clock = game.clock and _clock(game.clock, event)
    if event.played:
        if event.played not in turn.legal:
            raise ValueError(event.played)
        game = replace(game.after(event.played), outcome=None)
        if (stands := ruled.get(Reason.BREACH_STANDS)) and stands.duty:
            breach = Incident(Reason.BREACH, event.ply, turn.restored(), (stands.duty,))
            game = game.with_incident(breach)
    elif event.plies < event.ply and game.breach:
        game = replace(game.without_breach(), turn=game.breach.turn, plies=game.plies[:-1])
    else:
        game = replace(game, turn=_turn(turn, event, setup))
    if len(game.plies) != event.plies:
        raise ValueError(event.plies)
    if offence := ruled.get(Reason.FIRST_OFFENCE) or ruled.get(Reason.SECOND_OFFENCE):
        game = replace(game, offences=with_one(game.offences, offence.color, +1))
    if offer := ruled.get(Reason.DRAW_OFFERED) or ruled.get(Reason.WRONG_CLAIM):
        game = replace(game, offered_by=offer.color, touches_at_offer=len(turn.touches))
    elif ruled.keys() & {Reason.DRAW_DECLINED, Reason.TOO_EARLY_TO_AGREE}:
        game = replace(game, offered_by=None)
    game = replace(game, clock=clock)
    return game.ended(event.outcome) if event.outcome else game


def _turn(turn: Turn, event: Event, setup: Setup) -> Turn:
    ruled = {ruling.reason: ruling for ruling in event.rulings}
    if ruled.keys() & _RESTORING:
        return turn.restored()
    if isinstance(event.act, ClaimDraw) and (declared := ruled.get(Reason.MUST_PLAY_DECLARED)):
        return turn.narrowed([turn.board.parse_san(declared.san)], declared) or turn
    match event.act:
        case _ if event.outcome:
            return turn
        case Touch(square):
            return touch(turn, square)[0]
        case Put() as put:
            after = release(turn, put)[0]
            if not setup.tournament and any(ruling.is_fault for ruling in event.rulings):
                return replace(after, displaced=turn.displaced, was_displaced=turn.was_displaced)
            return after
        case Retract() if Reason.ACCIDENT in ruled:
            return turn.before_last_touch or turn
        case TwoHands():
            return replace(turn, two_hands=setup.tournament)
    return turn


def _clock(clock: Clock, event: Event) -> Clock:
    color, reasons = event.color, {ruling.reason for ruling in event.rulings}
    clock = clock.run(event.elapsed)
    if event.played:
        clock = clock.count_move(color)
        clock = clock if isinstance(event.act, ForgetClock) else clock.press(color)
    elif event.plies < event.ply:
        clock = clock.take_back(not color).start_for(not color)
    elif Reason.CLOCK_PRESSED_LATE in reasons:
        clock = clock.press(not color)
    elif isinstance(event.act, PressClock) and any(r.kind is Kind.PENALTY for r in event.rulings):
        clock = clock.start_for(color)
    black, white = event.clock or clock.remaining
    return clock.set(False, black).set(True, white)
