"""What is settled before a game begins, whether it is played, taught or only ruled on."""

import chess
from msgspec import Struct, field

from touchmove.laws.clock import TimeControl
from touchmove.laws.game import Game
from touchmove.laws.regulations import Regulations


class Conditions(Struct, frozen=True, kw_only=True):
    """Pairs are indexed by colour, so Black comes first."""

    board: chess.Board = field(default_factory=chess.Board)
    # Already played from `board`. They count for castling rights and repetition.
    moves: tuple[chess.Move, ...] = ()
    regulations: Regulations = Regulations()
    control: TimeControl | None = None
    # Each side's starting time, if it is not the control's.
    seconds_left: tuple[float, float] | None = None
    # Illegal moves that were already penalised.
    offences: tuple[int, int] = (0, 0)
    # Whether an arbiter is at the board.
    watched: bool = True
    # Whether mistakes stand and are penalised, and are not stopped and explained.
    tournament: bool = False

    def game(self) -> Game:
        """The game before its first act."""
        rules = self.regulations
        game = Game.start(self.board, rules, self.control, self.moves, watched=self.watched)
        game = game.with_times(self.seconds_left) if self.seconds_left else game
        return game.with_offences(self.offences)
