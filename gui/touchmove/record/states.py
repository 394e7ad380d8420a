"""A game's state as the record has it, and back, so that a stored game is never ruled twice.

What reads raises ValueError or LookupError for a damaged value.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import chess
from msgspec import convert, to_builtins
from msgspec.structs import replace

from touchmove import laws
from touchmove.laws import Clock, Game, Offer, Played, Presence, Turn
from touchmove.laws.acts import Put, make_act
from touchmove.record import format as stored
from touchmove.record.spelling import from_row, make_field, parse_field, parse_put, to_row

Change = Mapping[str, Any]


def make_change(before: Game, after: Game) -> Change:
    """What differs between two states of one game: often only the time and the turn."""
    old = _state(before)
    change = {key: value for key, value in _state(after).items() if old[key] != value}
    kept = min(len(before.plies), len(after.plies))
    # A ply that both states hold has one board, and so have all before it.
    while kept and before.plies[kept - 1].board is not after.plies[kept - 1].board:
        kept -= 1
    if kept < max(len(before.plies), len(after.plies)):
        played = [_make_played(ply.played) for ply in after.plies[kept:]]
        change |= to_builtins(stored.Plies(kept, played))
    return change


def restore(start: Game, changes: Sequence[Change]) -> Game:
    """The game after these changes, whatever today's rules would make of its acts."""
    if not changes:
        return start
    # Something was done in this game, so it was not over at the start by the rules of its day.
    values, played = _state(replace(start, outcome=None)), [ply.played for ply in start.plies]
    for change in changes:
        values.update(change)
        if "kept" in change:
            new = convert(change, stored.Plies)
            if new.kept > len(played):
                raise ValueError(new)
            played[new.kept :] = map(_parse_played, new.played)
    check_plies(start.first_board, played)
    state = convert(values, stored.State)
    game = Game.start(start.first_board, start.regulations, None, played)
    turn, plies, clock = _parse_turn(state.turn, game.turn), list(game.plies), None
    for row in state.incidents:
        increment = start.clock.control.increment if start.clock and row.completed else 0
        earned = increment if row.earned is None else row.earned
        plies[row.ply] = replace(plies[row.ply], is_completed=row.completed, earned=earned)
    if start.clock:
        times = convert(values, stored.Clock)
        dials = times.remaining, times.moves, times.most_moves, times.was_short
        black, white = map(laws.Dial, *dials)
        clock = from_row(Clock, times, control=start.clock.control, white=white, black=black)
        plies[-2:] = (replace(p, is_completed=not times.unpressed[p.color]) for p in plies[-2:])
        plies[-1:] = (replace(ply, earned=times.earned) for ply in plies[-1:])
    away = Presence.CALLED if state.called else Presence.AWAY
    return from_row(
        Game,
        state,
        turn=turn,
        plies=tuple(plies),
        clock=clock,
        incidents=tuple(_parse_incident(row, game) for row in state.incidents),
        offers=_parse_offers(state, turn, len(played)),
        arbiter=Presence.WATCHING if state.watched else away,
    )


def check_plies(first: chess.Board, played: Iterable[Played]) -> None:
    """Raises ValueError or LookupError unless they can be played from this position."""
    board = first.copy(stack=False)
    for one in played:
        if not isinstance(one, chess.Move):
            laws.play(board, {}, one)
        elif board.is_legal(one):
            board.push(one)
        else:
            raise ValueError(one)
        if board.kings.bit_count() != 2:
            raise ValueError(one)


@lru_cache(maxsize=2)  # The state after one act is the state before the next.
def _state(game: Game) -> dict[str, Any]:
    offers, touches_at_offer = _make_offers(game)
    state = to_row(
        stored.State,
        game,
        turn=_make_turn(game.turn),
        incidents=[_make_incident(each, game.plies[each.ply]) for each in game.incidents],
        white_offers=offers[-1] if offers else None,
        both_offer=len(offers) == 2,
        touches_at_offer=touches_at_offer,
        called=game.arbiter is Presence.CALLED,
    )
    clock = to_builtins(_make_clock(game, game.clock)) if game.clock else {}
    return {**to_builtins(state), **clock}


def _make_offers(game: Game) -> tuple[list[chess.Color], int]:
    """Whose offers stand, or could again after an accident, and the touches that leave them so."""
    colors, touches = [], len(game.turn.touches)
    for offer in game.offers:
        if offer.rejected_at is None:
            colors.append(offer.color)
        elif offer.rejected_at[0] == len(game.plies) and offer.rejected_at[1]:
            colors.append(offer.color)
            touches = offer.rejected_at[1] - 1
    return colors, touches if colors else 0


def _parse_offers(state: stored.State, turn: Turn, plies: int) -> tuple[Offer, ...]:
    if (latest := state.white_offers) is None:
        return ()
    is_rejected = len(turn.touches) > state.touches_at_offer
    rejected_at = (plies, state.touches_at_offer + 1) if is_rejected else None
    colors = (not latest, latest) if state.both_offer else (latest,)
    return tuple(Offer(color, None if color == turn.color else rejected_at) for color in colors)


def _make_clock(game: Game, clock: Clock) -> stored.Clock:
    black, white = clock.black, clock.white
    return to_row(
        stored.Clock,
        clock,
        moves=(black.moves, white.moves),
        earned=game.plies[-1].earned if game.plies else 0,
        unpressed=(game.awaits_press(chess.BLACK), game.awaits_press(chess.WHITE)),
        most_moves=(black.most_moves, white.most_moves),
        was_short=(black.was_short, white.was_short),
    )


def _make_turn(turn: Turn, *, with_earlier: bool = True) -> stored.Turn:
    duty, before = turn.duty, turn.before_last_touch
    return to_row(
        stored.Turn,
        turn,
        displaced=[make_act(put) for put in turn.displaced.values()],
        knocked=[make_act(Put(origin, square)) for origin, square in turn.knocked.items()],
        allowed=[] if turn.allowed == turn.legal else sorted(move.uci() for move in turn.allowed),
        duty=None if duty.reason is laws.Reason.UNTOUCHED else make_field("duty", duty),
        before=_make_turn(before, with_earlier=False) if before and with_earlier else None,
    )


def _parse_turn(row: stored.Turn, fresh: Turn) -> Turn:
    allowed = frozenset(map(chess.Move.from_uci, row.allowed)) or fresh.legal
    turn = from_row(
        Turn,
        row,
        board=fresh.board,
        rules=fresh.rules,
        losses=fresh.losses,
        homes=fresh.homes,
        legal=fresh.legal,
        allowed=allowed,
        duty=parse_field("duty", row.duty) or fresh.duty,
        displaced={put.from_square: put for put in map(parse_put, row.displaced)},
        knocked={put.from_square: put.to_square for put in map(parse_put, row.knocked)},
        before_last_touch=_parse_turn(row.before, fresh) if row.before else None,
    )
    named = {*turn.touches, *turn.displaced, *turn.knocked}
    if not (allowed | {turn.declared}) - {None} <= fresh.legal or not named <= set(fresh.table):
        raise ValueError(row)
    if len({now.square for now in turn.table.values()}) < len(turn.table):
        raise ValueError(row)
    return turn


def _make_incident(incident: laws.Incident, ply: laws.Ply) -> stored.Incident:
    turn, completed = _make_turn(incident.turn), ply.is_completed
    return to_row(stored.Incident, incident, turn=turn, completed=completed, earned=ply.earned)


def _parse_incident(row: stored.Incident, game: Game) -> laws.Incident:
    incident = from_row(laws.Incident, row, turn=_parse_turn(row.turn, game.at(row.ply).turn))
    if incident.queening not in {None, *incident.turn.legal}:
        raise ValueError(row)
    return incident


def _make_played(played: Played) -> str:
    if isinstance(played, chess.Move):
        return played.uci()
    return ",".join(map(make_act, played)) or "--"


def _parse_played(text: str) -> Played:
    if "-" not in text:
        return chess.Move.from_uci(text)
    return () if text == "--" else tuple(map(parse_put, text.split(",")))
