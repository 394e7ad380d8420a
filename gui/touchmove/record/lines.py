"""A game's set-up and entries as the lines of its record, and back."""

import json
from typing import Any, NamedTuple

import chess
from msgspec import UNSET, Struct, convert, to_builtins
from msgspec.structs import asdict

from touchmove.laws import Period, Rulings, TimeControl
from touchmove.laws.acts import make_act, parse_act
from touchmove.record import format as stored
from touchmove.record.history import Amended, Entry, Event, Noted, TakeBack, Written
from touchmove.record.setup import Opponent, Setup
from touchmove.record.states import (
    make_regulations,
    make_ruling,
    parse_regulations,
    parse_ruling,
    recast,
)

# What the functions that read may raise, besides NewerError.
DAMAGE = (ValueError, TypeError, LookupError, RecursionError, OverflowError)


class NewerError(Exception):
    """The record was written by a later release."""


class Header(NamedTuple):
    # Its moves are not yet checked.
    setup: Setup
    started: str
    # The result before any act, if there was one.
    opening: Rulings


def make_header(setup: Setup, started: str, opening: Rulings = ()) -> bytes:
    assert not any(setup.offences), "The header has no key for them."
    row = recast(
        setup,
        stored.Header,
        format=stored.NAME,
        version=stored.VERSION,
        started=started,
        fen=setup.board.fen(),
        chess960=setup.board.chess960,
        moves=" ".join(move.uci() for move in setup.moves),
        rules=make_regulations(setup.regulations),
        control=_make_control(setup.control) if setup.control else None,
        opponent=_make_opponent(setup.opponent),
        tags=dict(setup.tags),
        players=dict(setup.players),
        opening=[make_ruling(ruling) for ruling in opening],
    )
    return _line(row)


def parse_header(line: bytes) -> Header:
    values = json.loads(line)
    if values["format"] != stored.NAME:
        raise ValueError(line)
    if values["version"] > stored.VERSION:
        raise NewerError
    row = convert(values, stored.Header)
    board = chess.Board(row.fen, chess960=row.chess960)
    # A wrong set-up (Article 7.2.1) may have two bishops on one colour.
    if board.status() & ~chess.Status.TOO_MUCH_MATERIAL:
        raise ValueError(row.fen)
    setup = recast(
        row,
        Setup,
        board=board,
        moves=tuple(map(chess.Move.from_uci, row.moves.split())),
        regulations=parse_regulations(row.rules),
        control=_parse_control(row.control) if row.control else None,
        opponent=_parse_opponent(row.opponent),
        offences=(0, 0),
    )
    return Header(setup, row.started, tuple(map(parse_ruling, row.opening)))


def make_entry(entry: Entry) -> bytes:
    match entry:
        case TakeBack(ply):
            return _line(stored.TakeBack(ply))
        case Written(ply, text):
            return _line(stored.Written(text, ply))
        case Amended(changes):
            rows = {key: _AMENDED.get(key, _AS_IT_IS)[0](value) for key, value in changes.items()}
            return _line(stored.Amended(**rows))
        case Noted(what, color, ply, square, index, text):
            name = None if square is None else chess.square_name(square)
            return _line(stored.Noted(what, color, ply, name, index, text))
    row = recast(
        entry,
        stored.Act,
        act=make_act(entry.act),
        white=entry.color,
        played=entry.played.uci() if entry.played else None,
        rulings=[make_ruling(ruling) for ruling in entry.rulings],
        change=dict(entry.change),
    )
    return _line(row)


def parse_entry(line: bytes, control: TimeControl | None) -> Entry:
    values = json.loads(line)
    if "take_back" in values:
        return TakeBack(convert(values, stored.TakeBack).take_back)
    if "written" in values:
        written = convert(values, stored.Written)
        return Written(written.ply, written.written)
    if "noted" in values:
        note = convert(values, stored.Noted)
        square = None if note.square is None else chess.parse_square(note.square)
        return Noted(note.noted, note.white, note.ply, square, note.at, note.text)
    if "act" not in values:
        rows = asdict(convert(values, stored.Amended))
        given = {key: row for key, row in rows.items() if row is not UNSET}
        return Amended({key: _AMENDED.get(key, _AS_IT_IS)[1](row) for key, row in given.items()})
    row = convert(values, stored.Act)
    if control and not row.clock:
        raise ValueError(line)
    return Event(
        act=parse_act(row.act),
        elapsed=row.elapsed,
        ply=row.ply,
        color=row.white,
        rulings=tuple(map(parse_ruling, row.rulings)),
        clock=row.clock if control else None,
        played=chess.Move.from_uci(row.played) if row.played else None,
        plies=row.plies,
        change={} if row.change is UNSET else row.change,
    )


def _make_control(control: TimeControl) -> stored.Control:
    periods = [(period.seconds, period.moves) for period in control.periods]
    return recast(control, stored.Control, periods=periods)


def _parse_control(row: stored.Control) -> TimeControl:
    if len(row.increments) not in (0, len(row.periods)):
        raise ValueError(row)
    periods = tuple(Period(seconds, moves) for seconds, moves in row.periods)
    return recast(row, TimeControl, periods=periods)


def _make_opponent(opponent: Opponent | None) -> stored.Opponent | None:
    return recast(opponent, stored.Opponent) if opponent else None


def _parse_opponent(row: stored.Opponent | None) -> Opponent | None:
    return recast(row, Opponent) if row else None


def _line(row: Struct) -> bytes:
    # In ASCII, since a path or a pasted name may hold what UTF-8 cannot.
    return json.dumps(to_builtins(row), separators=(",", ":")).encode() + b"\n"


# How a change of set-up is written and read.
_AS_IT_IS: tuple[Any, Any] = (lambda value: value,) * 2
_AMENDED: dict[str, tuple[Any, Any]] = {
    "opponent": (_make_opponent, _parse_opponent),
    "regulations": (make_regulations, parse_regulations),
}
