"""From the program's values to the rows of `format`, and back, field by field and by name.

What reads raises ValueError or LookupError for a damaged value.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import chess
from msgspec import Struct, convert
from msgspec.structs import asdict

from touchmove import laws
from touchmove.laws.acts import Matter, Put, make_act, parse_act
from touchmove.record import format as stored

_S = TypeVar("_S", bound=Struct)


class Spelling(NamedTuple):
    make: Callable[[Any], Any]
    parse: Callable[[Any], Any]


def to_row(kind: type[_S], value: Struct, /, **given: object) -> _S:
    """Each field that is not `given` is that of its name, so that none can be forgotten."""
    names = (name for name in kind.__struct_fields__ if name not in given)
    return kind(**{name: make_field(name, getattr(value, name)) for name in names}, **given)


def from_row(kind: type[_S], row: Struct, /, **given: object) -> _S:
    names = (name for name in kind.__struct_fields__ if name not in given)
    return kind(**{name: parse_field(name, getattr(row, name)) for name in names}, **given)


def make_field(name: str, value: object) -> Any:
    return _FIELDS[name].make(value) if name in _FIELDS and value is not None else value


def parse_field(name: str, value: object) -> Any:
    return _FIELDS[name].parse(value) if name in _FIELDS and value is not None else value


def make_regulations(rules: laws.Regulations) -> stored.Regulations:
    return asdict(rules)


def parse_regulations(row: stored.Regulations) -> laws.Regulations:
    values: dict[str, Any] = {
        key: convert(row[key], bool if isinstance(usual, bool) else stored.Count)
        for key, usual in asdict(laws.Regulations()).items()
        if key in row
    }
    return laws.Regulations(**values)


def parse_put(text: str) -> Put:
    if not isinstance(act := parse_act(text), Put):
        raise ValueError(text)
    return act


def _parse_reading(number: int) -> laws.Reading:
    """The Laws or the Manual may have settled it since."""
    return next((reading for reading in laws.Reading if reading == number), laws.Reading.NONE)


def _row(row: type[Struct], kind: type[Struct]) -> Spelling:
    return Spelling(partial(to_row, row), partial(from_row, kind))


def _each(one: Spelling) -> Spelling:
    return Spelling(lambda many: list(map(one.make, many)), lambda row: tuple(map(one.parse, row)))


_SQUARE = Spelling(chess.square_name, chess.parse_square)
_MOVE = Spelling(chess.Move.uci, chess.Move.from_uci)
_PLACED = Spelling(
    lambda placed: placed.piece.symbol() + chess.square_name(placed.square),
    lambda text: laws.Placed(chess.Piece.from_symbol(text[0]), chess.parse_square(text[1:])),
)
_RULING = _row(stored.Ruling, laws.Ruling)

# How the field of each name is spelt, in whichever row. Any other is copied as it is.
_FIELDS = {
    **dict.fromkeys(["piece", "other", "culprit", "new_piece"], _PLACED),
    **dict.fromkeys(["played", "declared", "queening"], _MOVE),
    **dict.fromkeys(["duty", "outcome"], _RULING),
    **dict.fromkeys(["rulings", "why", "opening"], _each(_RULING)),
    **dict.fromkeys(["tags", "players"], Spelling(dict, dict)),
    "square": _SQUARE,
    "touches": _each(_SQUARE),
    "act": Spelling(make_act, parse_act),
    "reason": Spelling(str, laws.Reason),
    "wing": Spelling(str, laws.Wing),
    "cause": Spelling(str, laws.Cause),
    "matter": Spelling(str, Matter),
    "reading": Spelling(int, _parse_reading),
    "periods": _each(Spelling(tuple, laws.Period._make)),
    "regulations": Spelling(make_regulations, parse_regulations),
    "bar": _row(stored.Bar, laws.Bar),
    "control": _row(stored.Control, laws.TimeControl),
    "quickplay_claim": _row(stored.QuickplayClaim, laws.QuickplayClaim),
    # So that 0.0 is left out, as the default is.
    "seconds": Spelling(lambda seconds: seconds or 0, lambda seconds: seconds),
}
