"""The position of a game that is being read, for a hand to try a move on."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import chess

from touchmove.laws import Game
from touchmove.laws.acts import Act, Put
from touchmove.play.controller import Controller
from touchmove.record.setup import Setup


class Trial:
    """A `Table` on which no touch binds, and castling and en passant finish by themselves."""

    hints = may_point = True

    def __init__(self, board: chess.Board, on_move: Callable[[chess.Move], None]) -> None:
        self._setup, self._on_move = Setup(board=board.copy(stack=False)), on_move
        self._controller = Controller(self._setup)

    @property
    def game(self) -> Game:
        return self._controller.game

    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None:
        """Each new piece is reached for, so the last touch is forgotten here."""
        if not self.game.turn.displaced:
            self._controller = Controller(self._setup)

    def act(self, act: Act) -> None:
        self._controller.act(act)

    def put(self, put: Put) -> None:
        self._controller.finish_moves = True
        self._controller.put(put)
        if plies := self.game.with_move_made().moves:
            self._on_move(plies[0])

    def gesture(self) -> AbstractContextManager[None]:
        return nullcontext()
