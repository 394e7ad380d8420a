"""The conditions of a game that is played, and who plays it."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property

import chess
from msgspec import Struct

from touchmove.laws import Conditions
from touchmove.record.format import Opponent as Opponent


class Seat(Enum):
    # A person at the mouse and the keys.
    POINTER = auto()
    COMPUTER = auto()
    # A person at a real board.
    BOARD = auto()


class Seats(Struct, frozen=True):
    """Who sits on each side, and so whose act a press, a key or a button is."""

    white: Seat = Seat.POINTER
    black: Seat = Seat.POINTER

    def __getitem__(self, color: chess.Color) -> Seat:
        return self.white if color else self.black

    def is_computer(self, color: chess.Color) -> bool:
        return self[color] is Seat.COMPUTER

    @property
    def people(self) -> list[chess.Color]:
        """White first."""
        return [color for color in chess.COLORS if not self.is_computer(color)]

    @property
    def lone_person(self) -> chess.Color | None:
        """The colour of the one who plays the computer."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def share_pointer(self) -> bool:
        """One mouse serves both players, so reaching for the other side's piece is their reply."""
        return self.white is self.black is Seat.POINTER

    def speaker(self, likely: chess.Color) -> chess.Color:
        """Who uses a button of the window: the lone person, or else the likelier of the two."""
        return likely if self.lone_person is None else self.lone_person


class Setup(Conditions, frozen=True, kw_only=True, dict=True):
    opponent: Opponent | None = None
    keep_score: bool = False
    tags: Mapping[str, str] = {}
    # The PGN that the game was opened from, with its comments and variations.
    source: str = ""
    # Whether the people play on a real board.
    wooden: bool = False
    # The ids of those whose progress the game counts for, under the same keys as their names.
    players: Mapping[str, str] = {}

    @cached_property
    def seats(self) -> Seats:
        person = Seat.BOARD if self.wooden else Seat.POINTER
        computer = self.opponent.color if self.opponent else None
        return Seats(*(Seat.COMPUTER if color == computer else person for color in chess.COLORS))

    def name(self, color: chess.Color) -> str:
        """As it was typed or read from a file, or nothing."""
        name = self.tags.get(name_tag(color), "").strip()
        return "" if name == "?" else name

    def player(self, color: chess.Color) -> str:
        """The id of that side's player, or nothing."""
        return self.players.get(name_tag(color), "")

    @property
    def near_side(self) -> chess.Color:
        """The colour at the foot of the board: that of its only person or player, or else White."""
        players = [color for color in self.seats.people if self.player(color)]
        return (players or self.seats.people)[0]

    @property
    def result_as_opened(self) -> str:
        """What the file says, such as a resignation, while the moves are still all of its moves."""
        if not self.source:
            return "*"
        from touchmove.files.score import read_score

        score = read_score(self.source)
        return score.result if tuple(score.game.mainline_moves()) == self.moves else "*"


def name_tag(color: chess.Color) -> str:
    return "White" if color else "Black"
