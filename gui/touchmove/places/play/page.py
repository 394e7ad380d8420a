"""The page with the game on it: the board, and room for the panels beside it."""

import chess
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from touchmove.board.hand import Hand
from touchmove.laws import Game, Right, Status, state_of
from touchmove.laws.acts import Put
from touchmove.play.picture import barred, picture_of
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.pages import BoardPage
from touchmove.widgets.settings import Settings


class PlayPage(BoardPage):
    def __init__(self, live: LiveGame, settings: Settings) -> None:
        super().__init__(settings)
        self._live = live
        self._viewed: int | None = None
        self._asked: Right | None = None
        self.hand = Hand(self.view, live.controller, spares=True)
        self._controller = live.controller
        self.hand.changed.connect(self._draw)
        self.hand.reaching.connect(live.play_on)
        self.hand.put_back.connect(self._on_put_back)
        self.view.sketched.connect(self.hand.sketch)
        live.started.connect(self._on_started)
        live.changed.connect(self._on_changed)
        self._face_the_player()
        self._on_changed()

    @property
    def game(self) -> Game:
        """The game that the board shows."""
        return self._live.controller.game if self._live.viewed is None else self._live.on_show

    def ask_about(self, right: Right | None) -> None:
        """Show on the board why this castling is barred, if it is."""
        self._asked = right
        self._draw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._live.notify("")
        else:
            event.ignore()

    def _face_the_player(self) -> None:
        opponent = self._live.controller.setup.opponent
        self.view.set_flipped(bool(opponent and opponent.color))

    def _on_started(self) -> None:
        controller, was = self._live.controller, self._controller.setup
        self._viewed, self._controller = None, controller
        self.hand.set_table(controller)
        if controller.setup.opponent or was.opponent:
            self._face_the_player()

    def _on_changed(self) -> None:
        if (viewed := self._live.viewed) != self._viewed:
            self._viewed = viewed
            self.hand.set_table(self._live.controller, looking_back=viewed is not None)
        else:
            self.hand.follow()

    def _on_put_back(self, square: chess.Square) -> None:
        """The Laws must hear of it, since such a touch is no accident."""
        if self._live.controller.setup.tournament:
            self._live.controller.act(Put(square, square))

    def _draw(self) -> None:
        controller, game = self._live.controller, self.game
        # Once the game is over there is nothing left to give away.
        hints = controller.hints or bool(controller.game.outcome)
        rulings = () if self.hand.looking_back else controller.rulings
        picture = picture_of(game, rulings, hints=hints)
        if hints and self._asked:
            turn = game.with_move_made().turn if game.turn.is_settled else game.turn
            if (state := state_of(turn, *self._asked)).status is not Status.OPEN:
                picture = picture.with_marks(barred(turn, *self._asked, state.bar))
        idle = next((color for color in chess.COLORS if controller.seats.is_computer(color)), None)
        self.hand.show(picture, game, idle)
