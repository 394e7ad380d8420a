"""The record's format: a versioned first line, then a line of JSON for each entry.

Version 2 adds keys, and gives each act the `change` that it made (see `laws.stored`). A game
that was begun in version 1 goes on in the same file, so each line speaks for itself.
"""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from typing import Any, NamedTuple

import chess

from touchmove.laws import stored, values
from touchmove.laws.acts import make_act, parse_act
from touchmove.laws.clock import Period, TimeControl
from touchmove.laws.rulings import Rulings
from touchmove.play.events import Amended, Entry, Event, Noted, TakeBack, Written
from touchmove.play.setup import Opponent, Setup

FORMAT = "touchmove-record"
VERSION = 2
# What the functions that read may raise, besides NewerError.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)

Row = dict[str, Any]


class NewerError(Exception):
    """The record was written by a later release."""


class Header(NamedTuple):
    # Its moves are not yet checked.
    setup: Setup
    started: str
    # The result before any act, if there was one. None in version 1.
    opening: Rulings | None


def make_header(setup: Setup, started: str, opening: Rulings = ()) -> bytes:
    return _line(
        {
            "format": FORMAT,
            "version": VERSION,
            "started": started,
            "fen": setup.board.fen(),
            "chess960": setup.board.chess960,
            "moves": " ".join(move.uci() for move in setup.moves),
            "rules": asdict(setup.rules),
            "tournament": setup.tournament,
            "control": setup.control and asdict(setup.control),
            "opponent": setup.opponent and asdict(setup.opponent),
            "keep_score": setup.keep_score,
            "tags": dict(setup.tags),
            "source": setup.source,
            "wooden": setup.wooden,
            "watched": setup.watched,
            "players": dict(setup.players),
            "opening": [stored.make_ruling(ruling) for ruling in opening],
        }
    )


def parse_header(line: bytes) -> Header:
    row = json.loads(line)
    if row["format"] != FORMAT:
        raise ValueError(row["format"])
    if values.typed(row["version"], int) > VERSION:
        raise NewerError
    board = chess.Board(row["fen"], chess960=values.typed(row["chess960"], bool))
    # A wrong set-up (Article 7.2.1) may have two bishops on one colour.
    if board.status() & ~chess.Status.TOO_MUCH_MATERIAL:
        raise ValueError(row["fen"])
    setup = Setup(
        board,
        tuple(chess.Move.from_uci(uci) for uci in row["moves"].split()),
        stored.parse_regulations(row["rules"]),
        values.switch(row["tournament"]),
        _control(row["control"]) if row["control"] else None,
        _opponent(row["opponent"]),
        values.switch(row["keep_score"]),
        _tags(row["tags"]),
        values.typed(row["source"], str),
        values.switch(row.get("wooden", False)),
        values.switch(row.get("watched", True)),
        _tags(row.get("players", {})),
    )
    opening = _rulings(row["opening"]) if "opening" in row else None
    return Header(setup, values.typed(row["started"], str), opening)


def old_version_at(record: bytes) -> int | None:
    """Where the digit of an older version stands, to be raised before a newer line is added."""
    found = re.match(rb'[^\n]*?"version":\s*(1)\b', record)
    return found.start(1) if found else None


def make_entry(entry: Entry) -> bytes:
    match entry:
        case TakeBack(ply):
            return _line({"take_back": ply})
        case Written(ply, text):
            return _line({"written": text, "ply": ply})
        case Amended(changes):
            return _line({name: _plain(value) for name, value in changes.items()})
        case Noted(what, color, ply, square, index):
            name = None if square is None else chess.square_name(square)
            return _line({"noted": what, "white": color, "ply": ply, "square": name, "at": index})
    row: Row = {
        "act": make_act(entry.act),
        "elapsed": entry.elapsed,
        "ply": entry.ply,
        "white": entry.color,
        "plies": entry.plies,
        "played": entry.played and entry.played.uci(),
        "clock": entry.clock,
        "rulings": [stored.make_ruling(ruling) for ruling in entry.rulings],
        "change": entry.change,
    }
    return _line({key: value for key, value in row.items() if value is not None})


def parse_entry(line: bytes, control: TimeControl | None) -> Entry:
    row = json.loads(line)
    if "take_back" in row:
        return TakeBack(values.count(row["take_back"]))
    if "written" in row:
        return Written(values.count(row["ply"]), values.typed(row["written"], str))
    if "noted" in row:
        square = None if row["square"] is None else chess.parse_square(row["square"])
        what, color = values.typed(row["noted"], str), values.switch(row["white"])
        return Noted(what, color, values.count(row["ply"]), square, values.count(row["at"]))
    if "act" not in row:
        return Amended({name: _AMENDED[name](value) for name, value in row.items()})
    return Event(
        parse_act(row["act"]),
        values.seconds(row["elapsed"]),
        values.count(row["ply"]),
        values.switch(row["white"]),
        _rulings(row["rulings"]),
        values.pair(row["clock"], values.seconds) if control else None,
        chess.Move.from_uci(row["played"]) if "played" in row else None,
        values.count(row["plies"]),
        values.typed(row.get("change", {}), dict),
        is_old="change" not in row,
    )


def _plain(value: Any) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


def _rulings(rows: list[Row]) -> Rulings:
    return tuple(map(stored.parse_ruling, rows))


def _control(row: Row) -> TimeControl:
    periods = tuple(
        Period(values.seconds(s), values.optional(moves, values.count))
        for s, moves in row["periods"]
    )
    increments = tuple(map(values.count, row.get("increments", ())))
    if not periods or len(increments) not in (0, len(periods)):
        raise ValueError(row)
    return TimeControl(
        periods, values.count(row["increment"]), values.count(row["delay"]), increments
    )


def _opponent(row: Row | None) -> Opponent | None:
    if row is None:
        return None
    color, mischief = values.switch(row["color"]), values.switch(row["mischief"])
    return Opponent(color, values.typed(row["engine"], str), values.count(row["elo"]), mischief)


def _tags(row: Row) -> dict[str, str]:
    return {name: values.typed(value, str) for name, value in row.items()}


def _line(row: Row) -> bytes:
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


_AMENDED: dict[str, Callable[[Any], object]] = {
    "opponent": _opponent,
    "players": _tags,
    "rules": stored.parse_regulations,
    "tags": _tags,
    "wooden": values.switch,
}
