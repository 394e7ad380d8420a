"""A game's set-up and entries as the lines of its record, and back."""

import json

import chess
from msgspec import UNSET, Struct, convert, to_builtins
from msgspec.structs import asdict

from touchmove.laws import Rulings, TimeControl
from touchmove.record import format as stored
from touchmove.record.history import Amended, Entry, Event, Noted, TakeBack, Written
from touchmove.record.setup import Setup
from touchmove.record.spelling import from_row, make_field, parse_field, to_row

# What the functions that read may raise, besides NewerError.
DAMAGE = (ValueError, TypeError, LookupError, RecursionError, OverflowError)
# `History.enter` gives an event the one that is in force.
_NO_SETUP = Setup()


class NewerError(Exception):
    """The record was written by a later release."""


def make_header(setup: Setup, started: str, opening: Rulings = ()) -> bytes:
    assert not any(setup.offences), "The header has no key for them."
    row = to_row(
        stored.Header,
        setup,
        format=stored.NAME,
        version=stored.VERSION,
        started=started,
        fen=setup.board.fen(),
        chess960=setup.board.chess960,
        moves=" ".join(move.uci() for move in setup.moves),
        opening=make_field("opening", opening),
    )
    return _line(row)


def parse_header(line: bytes) -> tuple[Setup, str, Rulings]:
    """The set-up, whose moves are not yet checked, when it began, and any result before an act."""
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
    moves = tuple(map(chess.Move.from_uci, row.moves.split()))
    setup = from_row(Setup, row, board=board, moves=moves, offences=(0, 0))
    return setup, row.started, parse_field("opening", row.opening)


def make_entry(entry: Entry) -> bytes:
    match entry:
        case Amended(changes):
            return _line(stored.Amended(**{key: make_field(key, changes[key]) for key in changes}))
        case Noted():
            return _line(to_row(stored.Noted, entry))
        case Event():
            return _line(to_row(stored.Act, entry))
    return _line(entry)


def parse_entry(line: bytes, control: TimeControl | None) -> Entry:
    values = json.loads(line)
    if "take_back" in values:
        return convert(values, TakeBack)
    if "written" in values:
        return convert(values, Written)
    if "noted" in values:
        return from_row(Noted, convert(values, stored.Noted))
    if "act" not in values:
        changes = asdict(convert(values, stored.Amended)).items()
        return Amended({name: parse_field(name, new) for name, new in changes if new is not UNSET})
    row = convert(values, stored.Act)
    if control and not row.clock:
        raise ValueError(line)
    clock = row.clock if control else None
    return from_row(Event, row, clock=clock, change=row.change or {}, setup=_NO_SETUP)


def _line(row: Struct) -> bytes:
    # In ASCII, since a path or a pasted name may hold what UTF-8 cannot.
    return json.dumps(to_builtins(row), separators=(",", ":")).encode() + b"\n"
