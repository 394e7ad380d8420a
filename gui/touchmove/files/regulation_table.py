"""How users give each regulation: as a flag, in a batch, a lesson or a record, and in a form."""

from typing import Any

from msgspec import Struct, convert

from touchmove.i18n import look_up, text_tables
from touchmove.laws import Regulations


class FormRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A tick box for a switch and a spin box for a number, unless it says otherwise here."""

    label: str
    # A list to choose from: each number, and its words.
    choices: dict[int, str] = {}
    # A tick box that stands for this number.
    ticked: int | None = None
    # For a spin box: its words for 0, and a maximum below the regulation's own.
    zero: str = ""
    most: int | None = None


class Regulation(Struct, frozen=True, forbid_unknown_fields=True):
    # Its field in `Regulations`, and its key in users' files. It may never be renamed.
    key: str
    # A number's limits in a lesson and a form. `rule` takes any whole number of six digits.
    # Lessons and flags leave out what is off or 0, so only the usual value may be that.
    least: int = 0
    most: int = 1
    # Seconds, which a form shows as minutes.
    is_time: bool = False
    # With this, it is a flag of `rule` and a key of its batch.
    help: str = ""
    in_new_game: FormRow | None = None
    in_lesson: FormRow | None = None

    @property
    def usual(self) -> int:
        value: int = getattr(Regulations(), self.key)
        return value

    @property
    def is_switch(self) -> bool:
        return isinstance(self.usual, bool)


def regulation_table() -> list[Regulation]:
    """Every regulation, in the order of the forms and in the user's language."""
    rows = _translated(text_tables("regulations.toml"))
    return [convert({"key": key, **row}, Regulation, str_keys=True) for key, row in rows.items()]


def _translated(table: dict[str, Any]) -> Any:
    """Each table that has a `text` becomes that text, filled in from its other keys."""
    if "text" in table:
        return look_up(table["text"], **table)
    return {key: _translated(v) if isinstance(v, dict) else v for key, v in table.items()}
