"""What is settled before a game begins. Modes are presets of this, not classes."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property

import chess

from touchmove.frozen import Frozen
from touchmove.laws.clock import TimeControl
from touchmove.laws.game import Game
from touchmove.laws.regulations import Regulations
from touchmove.play.seats import Seat, Seats


class Opponent(Frozen):
    """The computer."""

    color: chess.Color
    # The path of a UCI engine, or nothing for the built-in novice.
    engine: str = ""
    # 0 is full strength.
    elo: int = 0
    # Whether it now and then breaks a rule.
    mischief: bool = False


class Setup(Frozen):
    board: chess.Board = field(default_factory=chess.Board)
    # Moves already played, as in a game that was opened.
    moves: tuple[chess.Move, ...] = ()
    rules: Regulations = field(default_factory=Regulations)
    tournament: bool = False
    control: TimeControl | None = None
    opponent: Opponent | None = None
    keep_score: bool = False
    tags: Mapping[str, str] = field(default_factory=dict)
    # The PGN that the game was opened from, with its comments and variations.
    source: str = ""
    # Whether the people play on a real board.
    wooden: bool = False
    # Whether an arbiter is at the board when the game begins.
    watched: bool = True
    # The ids of those whose progress the game counts for, under the same keys as their names.
    players: Mapping[str, str] = field(default_factory=dict)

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
    def result_as_opened(self) -> str:
        """What the file says, such as a resignation, while the moves are still all of its moves."""
        if not self.source:
            return "*"
        from touchmove.files.score import read_score

        score = read_score(self.source)
        return score.result if tuple(score.game.mainline_moves()) == self.moves else "*"

    def game(self) -> Game:
        return Game.start(self.board, self.rules, self.control, self.moves, watched=self.watched)


def name_tag(color: chess.Color) -> str:
    return "White" if color else "Black"
