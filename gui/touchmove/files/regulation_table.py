"""How users give each regulation: as a flag, in a batch, a lesson or a record, and in a form."""

from msgspec import Struct

from touchmove.i18n import tr
from touchmove.laws import NEVER, Regulations


class FormRow(Struct, frozen=True):
    """A tick box for a switch and a spin box for a number, unless it says otherwise here."""

    label: str
    # A list to choose from: each number, and its words.
    choices: dict[int, str] = {}
    # A tick box that stands for this number.
    ticked: int | None = None
    # For a spin box: its words for 0, and a maximum below the regulation's own.
    zero: str = ""
    most: int | None = None


class Regulation(Struct, frozen=True):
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
    bans = {move: tr("Not before move {number}", number=move) for move in (20, 30, 40)}
    return [
        Regulation(
            "supervised",
            help=tr("use the competition rules in rapid and blitz"),
            in_new_game=FormRow(tr("Supervised: the rules of slow games apply (A.4, B.2)")),
            in_lesson=FormRow(tr("Rapid and blitz are supervised")),
        ),
        Regulation(
            "quickplay",
            help=tr("apply Guidelines III"),
            in_new_game=FormRow(tr("Guidelines III: claims in the last two minutes")),
            in_lesson=FormRow(tr("Guidelines III were announced")),
        ),
        Regulation(
            "no_draw_before",
            most=NEVER,
            help=tr("ban agreed draws before this move"),
            in_new_game=FormRow(
                tr("Agreed draws:"), choices={0: tr("At any time"), **bans, NEVER: tr("Never")}
            ),
            in_lesson=FormRow(tr("No agreed draw before move"), zero=tr("No limit")),
        ),
        Regulation(
            "default_time",
            most=24 * 60 * 60,
            is_time=True,
            help=tr("how late a player may arrive"),
            in_new_game=FormRow(tr("Minutes late allowed:"), most=60 * 60),
            in_lesson=FormRow(tr("Minutes that one may be late")),
        ),
        Regulation(
            "illegal_moves_to_lose",
            least=1,
            most=9,
            in_lesson=FormRow(tr("The first illegal move loses"), ticked=1),
        ),
        Regulation(
            "rook_first",
            help=tr("allow castling with the rook touched first"),
            in_lesson=FormRow(tr("The rook may be touched first in castling")),
        ),
        Regulation("penalty", least=1, most=3600, is_time=True),
        Regulation("short_penalty", least=1, most=3600, is_time=True),
        Regulation("refusals_to_lose", least=1, most=99),
    ]
