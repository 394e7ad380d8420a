"""Version 2 of the record: a header, then a line of JSON for each entry.

Every name here, or what it is renamed to, is a key in users' files. One may be added, with a
default. None may change or go. `spelling` fills a field from that of its name in `laws`, so whoever
renames that one renames this, and keeps the key. docs/interface.md has the meanings.

A colour is true for White, and a pair has Black first. A square is `e1`, a piece on its square
`Ke1` or `ke8`, a move `e2e4`, and a displacement the act that makes it, such as `e1-g1`.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

NAME = "touchmove-record"
VERSION = 2

Count = Annotated[int, Meta(ge=0, lt=10**9)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]

# Its keys are those of `laws.Regulations`, each with a switch or a Count.
Regulations = dict[str, Any]


class Control(Struct):
    periods: Annotated[list[tuple[Seconds, Count | None]], Meta(min_length=1)]
    increment: Count
    delay: Count
    increments: tuple[Count, ...] = ()

    def __post_init__(self) -> None:
        if len(self.increments) not in (0, len(self.periods)):
            raise ValueError(self.increments)


class Opponent(Struct, frozen=True):
    """The computer."""

    color: bool
    # The path of a UCI engine, or nothing for the built-in novice.
    engine: str = ""
    # 0 is full strength.
    elo: Count = 0
    # Whether it now and then breaks a rule.
    mischief: bool = False


class Bar(Struct, array_like=True):
    cause: str
    square: str | None
    culprit: str | None
    move_number: Count | None


class Ruling(Struct, omit_defaults=True, rename={"color": "white"}):
    reason: str
    color: bool
    piece: str | None = None
    other: str | None = None
    square: str | None = None
    wing: str | None = None
    bar: Bar | None = None
    san: str = ""
    seconds: Seconds = 0
    result: str = ""
    duty: "Ruling | None" = None
    reading: Count = 0
    under: str = ""
    move_number: Count = 0
    unproved: bool = False
    offence: Count = 0
    losing_offence: Count = 0


class Header(Struct, kw_only=True, rename={"regulations": "rules"}):
    format: str = NAME
    version: int = VERSION
    started: str
    fen: str
    chess960: bool
    moves: str
    regulations: Regulations
    tournament: bool
    control: Control | None
    opponent: Opponent | None
    keep_score: bool
    tags: dict[str, str]
    source: str
    wooden: bool = False
    watched: bool = True
    players: dict[str, str] = {}
    # Each side's time at the start, in a game at time odds.
    seconds_left: tuple[Seconds, Seconds] | None = None
    opening: list[Ruling] = []


class Act(Struct, kw_only=True, omit_defaults=True, rename={"color": "white"}):
    act: str
    elapsed: Seconds
    ply: Count
    color: bool
    plies: Count
    played: str | None = None
    clock: tuple[Seconds, Seconds] | None = None
    rulings: list[Ruling]
    # Those keys of `State` and `Clock` whose values the act changed, and `Plies` if it did.
    change: dict[str, Any] | UnsetType = UNSET


class TakeBack(Struct, frozen=True, rename={"ply": "take_back"}):
    """Back to the start of the turn after this many plies."""

    ply: Count


class Written(Struct, frozen=True, rename={"text": "written"}):
    """A move as the player wrote it on the scoresheet."""

    ply: Count
    text: str


class Noted(Struct, omit_defaults=True, rename={"what": "noted", "color": "white", "index": "at"}):
    what: str
    color: bool
    ply: Count
    square: str | None
    index: Count
    text: str = ""


class Amended(Struct, forbid_unknown_fields=True, rename={"regulations": "rules"}):
    opponent: Opponent | UnsetType | None = UNSET
    players: dict[str, str] | UnsetType = UNSET
    regulations: Regulations | UnsetType = UNSET
    tags: dict[str, str] | UnsetType = UNSET
    wooden: bool | UnsetType = UNSET


class Turn(Struct, omit_defaults=True):
    touches: list[str] = []
    displaced: list[str] = []
    knocked: list[str] = []
    # Empty while every legal move is allowed.
    allowed: list[str] = []
    duty: Ruling | None = None
    was_displaced: bool = False
    two_hands: bool = False
    carried: bool = False
    refusals: Count = 0
    declared: str | None = None
    new_piece: str | None = None
    touched_unseen: bool = False
    # The turn before the last touch.
    before: "Turn | None" = None


class Incident(Struct, rename={"is_open": "open"}):
    reason: str
    ply: Count
    turn: Turn
    why: Annotated[list[Ruling], Meta(min_length=1)]
    queening: str | None
    is_open: bool
    completed: bool
    # What its completion added to the clock. Without this, the increment if it was completed.
    earned: Seconds | None = None


class QuickplayClaim(Struct, array_like=True):
    matter: str
    color: bool
    postponed: bool


class State(Struct, rename={"quickplay_claim": "question"}):
    turn: Turn
    offences: tuple[Count, Count]
    incidents: list[Incident]
    # Who made the latest offer of a draw, and whether the other player's stands too.
    white_offers: bool | None
    both_offer: bool
    outcome: Ruling | None
    # The player who has the move has rejected an offer, if there are more touches than this.
    touches_at_offer: Count
    watched: bool
    called: bool
    paused: bool
    signed: bool
    quickplay_claim: QuickplayClaim | None


class Clock(Struct):
    remaining: tuple[Seconds, Seconds]
    running: bool
    delay_left: Seconds
    moves: tuple[Count, Count]
    # What the last ply added to its player's time.
    earned: Seconds
    flag: bool | None
    unpressed: tuple[bool, bool]
    most_moves: tuple[Count, Count]
    was_short: tuple[bool, bool]
    granted: Count


class Plies(Struct):
    """So many plies stay, and these follow: moves, or displacements joined by commas, or `--`."""

    kept: Count
    played: list[str]
