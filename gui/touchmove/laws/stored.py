"""A game as plain JSON values, so that a record keeps what was decided and nothing is ruled twice.

The keys are part of the record's format. What reads raises ValueError, TypeError or LookupError
for a damaged value.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import chess

from touchmove.i18n import InputError
from touchmove.laws.acts import Matter, Put, make_act, parse_act
from touchmove.laws.castling import Bar, Cause, Placed, Wing
from touchmove.laws.clock import Clock
from touchmove.laws.game import Game, Incident, Question
from touchmove.laws.plies import Played, play
from touchmove.laws.readings import Reading
from touchmove.laws.regulations import Regulations
from touchmove.laws.rulings import Reason, Ruling
from touchmove.laws.turn import Obligation, Turn
from touchmove.laws.values import count, optional, pair, seconds, switch, typed

Row = dict[str, Any]


def make_change(before: Game, after: Game) -> Row:
    """What differs between two states of one game: often only the time and the turn."""
    old = _state(before)
    change = {key: value for key, value in _state(after).items() if old[key] != value}
    kept = min(len(before.plies), len(after.plies))
    # A ply that both states hold is one object, and so are all before it.
    while kept and before.plies[kept - 1] is not after.plies[kept - 1]:
        kept -= 1
    if kept < max(len(before.plies), len(after.plies)):
        change |= {"kept": kept, "played": [make_played(ply.played) for ply in after.plies[kept:]]}
    return change


def played_after(played: Iterable[Played], changes: Iterable[Mapping[str, Any]]) -> list[Played]:
    """Only the plies, which is quicker than `restore`. They are not checked against the board."""
    plies = list(played)
    for change in changes:
        if "kept" in change:
            if count(change["kept"]) > len(plies):
                raise ValueError(change["kept"])
            plies[change["kept"] :] = map(parse_played, change["played"])
    return plies


def restore(start: Game, changes: Sequence[Mapping[str, Any]]) -> Game:
    """The game after these changes, whatever today's rules would make of its acts."""
    if not changes:
        return start
    # Something was done in this game, so it was not over at the start by the rules of its day.
    state = _state(replace(start, outcome=None))
    for change in changes:
        state.update(change)
    played = played_after((ply.played for ply in start.plies), changes)
    _check(start.first_board, played)
    game = Game.start(start.first_board, parse_regulations(state["regulations"]), None, played)
    return Game(
        _turn(state["turn"], game.turn),
        game.plies,
        _clock(state, start.clock) if start.clock else None,
        pair(state["offences"], count),
        tuple(_incident(row, game) for row in state["incidents"]),
        optional(state["white_offers"], switch),
        optional(state["outcome"], parse_ruling),
        count(state["touches_at_offer"]),
        switch(state["watched"]),
        switch(state["called"]),
        switch(state["paused"]),
        optional(state["question"], lambda q: Question(Matter(q[0]), *map(switch, q[1:]))),
        switch(state["signed"]),
    )


def make_played(played: Played) -> str:
    """A move in UCI, or displacements as acts, such as `e1-g1,h1-f1`. No move at all is `--`."""
    if isinstance(played, chess.Move):
        return played.uci()
    return ",".join(map(make_act, played)) or "--"


def parse_played(text: str) -> Played:
    if "-" not in typed(text, str):
        return chess.Move.from_uci(text)
    return () if text == "--" else tuple(map(_put, text.split(",")))


def parse_regulations(row: Mapping[str, Any]) -> Regulations:
    """From what `dataclasses.asdict` gives. A missing key has its default."""
    values: Row = {
        field.name: (switch if isinstance(field.default, bool) else count)(row[field.name])
        for field in fields(Regulations)
        if field.name in typed(row, dict)
    }
    return Regulations(**values)


def make_ruling(ruling: Ruling) -> Row:
    bar = ruling.bar
    row = {
        "piece": _placed_text(ruling.piece),
        "other": _placed_text(ruling.other),
        "square": _square_text(ruling.square),
        "wing": ruling.wing,
        "bar": bar
        and [bar.cause, _square_text(bar.square), _placed_text(bar.culprit), bar.move_number],
        "san": ruling.san,
        "seconds": ruling.seconds,
        "result": ruling.result,
        "duty": ruling.duty and make_ruling(ruling.duty),
        "reading": int(ruling.reading),
        "under": ruling.under,
        "move_number": ruling.move_number,
        "unproved": ruling.unproved,
        "offence": ruling.offence,
        "losing_offence": ruling.losing_offence,
    }
    return {"reason": ruling.reason, "white": ruling.color, **_without_empty(row)}


def parse_ruling(row: Row) -> Ruling:
    bar = None
    if "bar" in typed(row, dict):
        cause, square, culprit, number = row["bar"]
        bar = Bar(Cause(cause), _square(square), _placed(culprit), optional(number, count))
    return Ruling(
        Reason(row["reason"]),
        switch(row["white"]),
        _placed(row.get("piece")),
        _placed(row.get("other")),
        _square(row.get("square")),
        optional(row.get("wing"), Wing),
        bar,
        typed(row.get("san", ""), str),
        seconds(row.get("seconds", 0)),
        typed(row.get("result", ""), str),
        optional(row.get("duty"), parse_ruling),
        _reading(count(row.get("reading", 0))),
        typed(row.get("under", ""), str),
        count(row.get("move_number", 0)),
        switch(row.get("unproved", False)),
        count(row.get("offence", 0)),
        count(row.get("losing_offence", 0)),
    )


def _reading(number: int) -> Reading:
    """None for one that the Laws or the Manual have settled since."""
    return next((reading for reading in Reading if reading == number), Reading.NONE)


def _state(game: Game) -> Row:
    question = game.question
    state = {
        "regulations": dict(vars(game.regulations)),
        "turn": _turn_row(game.turn),
        "offences": game.offences,
        "incidents": [_incident_row(incident) for incident in game.incidents],
        "white_offers": game.offered_by,
        "outcome": game.outcome and make_ruling(game.outcome),
        "touches_at_offer": game.touches_at_offer,
        "watched": game.watched,
        "called": game.called,
        "paused": game.paused,
        "signed": game.signed,
        "question": question and [question.matter, question.color, question.postponed],
    }
    if game.clock:
        state |= {f.name: getattr(game.clock, f.name) for f in fields(Clock) if f.name != "control"}
    return state


def _clock(state: Row, start: Clock) -> Clock:
    return Clock(
        start.control,
        pair(state["remaining"], seconds),
        switch(state["running"]),
        seconds(state["delay_left"]),
        pair(state["moves"], count),
        seconds(state["earned"]),
        optional(state["flag"], switch),
        pair(state["unpressed"], switch),
        pair(state["most_moves"], count),
        pair(state["was_short"], switch),
        count(state["granted"]),
    )


def _turn_row(turn: Turn, *, with_earlier: bool = True) -> Row:
    duty, before = turn.obligation.ruling, turn.before_last_touch
    row = {
        "touches": [chess.square_name(square) for square in turn.touches],
        "displaced": [make_act(put) for put in turn.displaced.values()],
        "knocked": [make_act(Put(origin, square)) for origin, square in turn.knocked.items()],
        "allowed": turn.allowed != turn.legal and sorted(move.uci() for move in turn.allowed),
        "duty": duty.reason is not Reason.UNTOUCHED and make_ruling(duty),
        "was_displaced": turn.was_displaced,
        "two_hands": turn.two_hands,
        "carried": turn.carried,
        "refusals": turn.refusals,
        "declared": turn.declared and turn.declared.uci(),
        "new_piece": _placed_text(turn.new_piece),
        "touched_unseen": turn.touched_unseen,
    }
    if before and with_earlier:
        return {**_without_empty(row), "before": _turn_row(before, with_earlier=False)}
    return _without_empty(row)


def _turn(row: Row, fresh: Turn) -> Turn:
    allowed = frozenset(map(chess.Move.from_uci, typed(row, dict).get("allowed", ())))
    duty = parse_ruling(row["duty"]) if "duty" in row else fresh.obligation.ruling
    turn = replace(
        fresh,
        obligation=Obligation(allowed or fresh.legal, duty),
        touches=tuple(map(chess.parse_square, row.get("touches", ()))),
        displaced={put.from_square: put for put in map(_put, row.get("displaced", ()))},
        knocked={put.from_square: put.to_square for put in map(_put, row.get("knocked", ()))},
        was_displaced=switch(row.get("was_displaced", False)),
        two_hands=switch(row.get("two_hands", False)),
        carried=switch(row.get("carried", False)),
        refusals=count(row.get("refusals", 0)),
        declared=optional(row.get("declared"), chess.Move.from_uci),
        new_piece=_placed(row.get("new_piece")),
        touched_unseen=switch(row.get("touched_unseen", False)),
        before_last_touch=optional(row.get("before"), lambda before: _turn(before, fresh)),
    )
    named = {*turn.touches, *turn.displaced, *turn.knocked}
    if not (allowed | {turn.declared}) - {None} <= fresh.legal or not named <= set(fresh.table):
        raise ValueError(row)
    if len({now.square for now in turn.table.values()}) < len(turn.table):
        raise ValueError(row)
    return turn


def _incident_row(incident: Incident) -> Row:
    return {
        "reason": incident.reason,
        "ply": incident.ply,
        "turn": _turn_row(incident.turn),
        "why": [make_ruling(ruling) for ruling in incident.why],
        "queening": incident.queening and incident.queening.uci(),
        "open": incident.is_open,
        "completed": incident.is_completed,
        "pressed": incident.is_pressed,
    }


def _incident(row: Row, game: Game) -> Incident:
    turn = _turn(row["turn"], game.at(count(row["ply"])).turn)
    queening = optional(row["queening"], chess.Move.from_uci)
    if row["ply"] >= len(game.plies) or not row["why"] or queening not in {None, *turn.legal}:
        raise ValueError(row)
    why = tuple(map(parse_ruling, row["why"]))
    is_open, is_completed = switch(row["open"]), switch(row["completed"])
    is_pressed = switch(row.get("pressed", is_completed))
    reason = Reason(row["reason"])
    return Incident(reason, row["ply"], turn, why, queening, is_open, is_completed, is_pressed)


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


def _put(text: str) -> Put:
    try:
        return typed(parse_act(typed(text, str)), Put)
    except InputError:
        raise ValueError(text) from None


def _placed_text(placed: Placed | None) -> str | None:
    return placed.piece.symbol() + chess.square_name(placed.square) if placed else None


def _placed(text: str | None) -> Placed | None:
    return Placed(chess.Piece.from_symbol(text[0]), chess.parse_square(text[1:])) if text else None


def _square_text(square: chess.Square | None) -> str | None:
    return None if square is None else chess.square_name(square)


def _square(text: str | None) -> chess.Square | None:
    return optional(text, chess.parse_square)


def _without_empty(row: Row) -> Row:
    return {key: value for key, value in row.items() if value}
