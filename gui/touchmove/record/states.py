"""From the laws' values to the record's and back, so that a stored game is never ruled twice.

What reads raises ValueError or LookupError for a damaged value.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import chess
from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from touchmove.files.regulation_table import regulation_table
from touchmove.laws import (
    Bar,
    Cause,
    Clock,
    Dial,
    Game,
    Incident,
    Obligation,
    Offer,
    Placed,
    Played,
    Ply,
    Presence,
    QuickplayClaim,
    Reading,
    Reason,
    Regulations,
    Ruling,
    TimeControl,
    Turn,
    Wing,
    play,
)
from touchmove.laws.acts import Matter, Put, make_act, parse_act
from touchmove.record import format as stored

Change = Mapping[str, Any]
_S = TypeVar("_S", bound=Struct)
_T = TypeVar("_T")
_U = TypeVar("_U")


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
    _check(start.first_board, played)
    state, claim = convert(values, stored.State), None
    if state.question:
        claim = QuickplayClaim(Matter(state.question[0]), *state.question[1:])
    game = Game.start(start.first_board, start.regulations, None, played)
    turn, away = (
        _parse_turn(state.turn, game.turn),
        Presence.CALLED if state.called else Presence.AWAY,
    )
    game = Game(
        turn=turn,
        plies=game.plies,
        offences=state.offences,
        incidents=tuple(_parse_incident(row, game) for row in state.incidents),
        offers=_parse_offers(state, turn, len(played)),
        outcome=_maybe(parse_ruling, state.outcome),
        arbiter=Presence.WATCHING if state.watched else away,
        paused=state.paused,
        quickplay_claim=claim,
        signed=state.signed,
    )
    plies = list(game.plies)
    for row in state.incidents:
        increment = start.clock.control.increment if start.clock and row.completed else 0
        earned = increment if row.earned is None else row.earned
        plies[row.ply] = replace(plies[row.ply], is_completed=row.completed, earned=earned)
    if start.clock:
        clock = convert(values, stored.Clock)
        game = replace(game, clock=_parse_clock(clock, start.clock.control))
        plies[-2:] = (replace(p, is_completed=not clock.unpressed[p.color]) for p in plies[-2:])
        plies[-1:] = (replace(ply, earned=clock.earned) for ply in plies[-1:])
    return replace(game, plies=tuple(plies))


def recast(value: Struct, kind: type[_S], /, **given: object) -> _S:
    """Each field that is not `given` is copied by its name, so that none can be forgotten."""
    copied = {name: getattr(value, name) for name in kind.__struct_fields__ if name not in given}
    return kind(**copied, **given)


def make_regulations(rules: Regulations) -> stored.Regulations:
    return {each.key: getattr(rules, each.key) for each in regulation_table()}


def parse_regulations(row: stored.Regulations) -> Regulations:
    values: dict[str, Any] = {
        each.key: convert(row[each.key], bool if each.is_switch else stored.Count)
        for each in regulation_table()
        if each.key in row
    }
    return Regulations(**values)


def make_ruling(ruling: Ruling) -> stored.Ruling:
    bar = None
    if found := ruling.bar:
        square = _maybe(chess.square_name, found.square)
        bar = found.cause.value, square, _maybe(_make_placed, found.culprit), found.move_number
    return recast(
        ruling,
        stored.Ruling,
        reason=ruling.reason.value,
        white=ruling.color,
        piece=_maybe(_make_placed, ruling.piece),
        other=_maybe(_make_placed, ruling.other),
        square=_maybe(chess.square_name, ruling.square),
        wing=_maybe(str, ruling.wing),
        bar=bar,
        seconds=ruling.seconds or 0,
        duty=_maybe(make_ruling, ruling.duty),
        reading=ruling.reading.value,
    )


def parse_ruling(row: stored.Ruling) -> Ruling:
    bar = None
    if row.bar:
        cause, square, culprit, number = row.bar
        bar = Bar(
            Cause(cause), _maybe(chess.parse_square, square), _maybe(_parse_placed, culprit), number
        )
    return recast(
        row,
        Ruling,
        reason=Reason(row.reason),
        color=row.white,
        piece=_maybe(_parse_placed, row.piece),
        other=_maybe(_parse_placed, row.other),
        square=_maybe(chess.parse_square, row.square),
        wing=_maybe(Wing, row.wing),
        bar=bar,
        duty=_maybe(parse_ruling, row.duty),
        # The Laws or the Manual may have settled it since.
        reading=next((reading for reading in Reading if reading == row.reading), Reading.NONE),
    )


def _state(game: Game) -> dict[str, Any]:
    offers, touches_at_offer = _make_offers(game)
    state = stored.State(
        turn=_make_turn(game.turn),
        offences=game.offences,
        incidents=[_make_incident(each, game.plies[each.ply]) for each in game.incidents],
        white_offers=offers[-1] if offers else None,
        both_offer=len(offers) == 2,
        outcome=_maybe(make_ruling, game.outcome),
        touches_at_offer=touches_at_offer,
        watched=game.arbiter is Presence.WATCHING,
        called=game.arbiter is Presence.CALLED,
        paused=game.paused,
        signed=game.signed,
        question=_maybe(lambda c: (c.matter.value, c.color, c.postponed), game.quickplay_claim),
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
    return recast(
        clock,
        stored.Clock,
        remaining=(black.seconds, white.seconds),
        moves=(black.moves, white.moves),
        earned=game.plies[-1].earned if game.plies else 0,
        unpressed=(game.awaits_press(chess.BLACK), game.awaits_press(chess.WHITE)),
        most_moves=(black.most_moves, white.most_moves),
        was_short=(black.was_short, white.was_short),
    )


def _parse_clock(row: stored.Clock, control: TimeControl) -> Clock:
    black, white = (
        Dial(seconds=seconds, moves=moves, most_moves=most_moves, was_short=was_short)
        for seconds, moves, most_moves, was_short in zip(
            row.remaining, row.moves, row.most_moves, row.was_short, strict=True
        )
    )
    return recast(row, Clock, control=control, white=white, black=black)


def _make_turn(turn: Turn, *, with_earlier: bool = True) -> stored.Turn:
    duty, before = turn.obligation.ruling, turn.before_last_touch
    return recast(
        turn,
        stored.Turn,
        touches=[chess.square_name(square) for square in turn.touches],
        displaced=[make_act(put) for put in turn.displaced.values()],
        knocked=[make_act(Put(origin, square)) for origin, square in turn.knocked.items()],
        allowed=[] if turn.allowed == turn.legal else sorted(move.uci() for move in turn.allowed),
        duty=None if duty.reason is Reason.UNTOUCHED else make_ruling(duty),
        declared=_maybe(chess.Move.uci, turn.declared),
        new_piece=_maybe(_make_placed, turn.new_piece),
        before=_make_turn(before, with_earlier=False) if before and with_earlier else None,
    )


def _parse_turn(row: stored.Turn, fresh: Turn) -> Turn:
    allowed = frozenset(map(chess.Move.from_uci, row.allowed))
    duty = parse_ruling(row.duty) if row.duty else fresh.obligation.ruling
    turn = replace(
        fresh,
        obligation=Obligation(allowed or fresh.legal, duty),
        touches=tuple(map(chess.parse_square, row.touches)),
        displaced={put.from_square: put for put in map(_parse_put, row.displaced)},
        knocked={put.from_square: put.to_square for put in map(_parse_put, row.knocked)},
        was_displaced=row.was_displaced,
        two_hands=row.two_hands,
        carried=row.carried,
        refusals=row.refusals,
        declared=_maybe(chess.Move.from_uci, row.declared),
        new_piece=_maybe(_parse_placed, row.new_piece),
        touched_unseen=row.touched_unseen,
        before_last_touch=_parse_turn(row.before, fresh) if row.before else None,
    )
    named = {*turn.touches, *turn.displaced, *turn.knocked}
    if not (allowed | {turn.declared}) - {None} <= fresh.legal or not named <= set(fresh.table):
        raise ValueError(row)
    if len({now.square for now in turn.table.values()}) < len(turn.table):
        raise ValueError(row)
    return turn


def _make_incident(incident: Incident, ply: Ply) -> stored.Incident:
    return stored.Incident(
        reason=incident.reason.value,
        ply=incident.ply,
        turn=_make_turn(incident.turn),
        why=[make_ruling(ruling) for ruling in incident.why],
        queening=_maybe(chess.Move.uci, incident.queening),
        open=incident.is_open,
        completed=ply.is_completed,
        earned=ply.earned,
    )


def _parse_incident(row: stored.Incident, game: Game) -> Incident:
    turn = _parse_turn(row.turn, game.at(row.ply).turn)
    queening = _maybe(chess.Move.from_uci, row.queening)
    if row.ply >= len(game.plies) or queening not in {None, *turn.legal}:
        raise ValueError(row)
    return Incident(
        reason=Reason(row.reason),
        ply=row.ply,
        turn=turn,
        why=tuple(map(parse_ruling, row.why)),
        queening=queening,
        is_open=row.open,
    )


def _make_played(played: Played) -> str:
    if isinstance(played, chess.Move):
        return played.uci()
    return ",".join(map(make_act, played)) or "--"


def _parse_played(text: str) -> Played:
    if "-" not in text:
        return chess.Move.from_uci(text)
    return () if text == "--" else tuple(map(_parse_put, text.split(",")))


def _check(first: chess.Board, played: Iterable[Played]) -> None:
    board = first.copy(stack=False)
    for one in played:
        if not isinstance(one, chess.Move):
            play(board, {}, one)
        elif board.is_legal(one):
            board.push(one)
        else:
            raise ValueError(one)
        if board.kings.bit_count() != 2:
            raise ValueError(one)


def _parse_put(text: str) -> Put:
    if not isinstance(act := parse_act(text), Put):
        raise ValueError(text)
    return act


def _make_placed(placed: Placed) -> str:
    return placed.piece.symbol() + chess.square_name(placed.square)


def _parse_placed(text: str) -> Placed:
    return Placed(chess.Piece.from_symbol(text[0]), chess.parse_square(text[1:]))


def _maybe(translate: Callable[[_T], _U], value: _T | None) -> _U | None:
    return None if value is None else translate(value)
