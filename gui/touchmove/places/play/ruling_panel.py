"""The ruling card of the game: what the arbiter says, or else what to do next."""

from collections.abc import Callable

import chess
from PySide6.QtCore import QSize

from touchmove.board.hand import Hand
from touchmove.i18n import tr
from touchmove.laws import Game, Kind, Reason
from touchmove.widgets import look
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import row
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.castling import castling_advice

# Room for most rulings of guided play, so that what is below the card seldom moves.
_USUAL_HEIGHT = 150
_HAND = Kind.NOTE, Kind.DUTY, Kind.BREACH, Kind.ILLEGAL


class RulingPanel(RulingCard):
    def __init__(self, live: LiveGame, hand: Hand, show_article: Callable[[str], object]) -> None:
        super().__init__(show_article)
        self._live, self._hand = live, hand
        self._adjusting = False
        # Whose move it is, or the result, with room for a small button after it.
        self.heading = plain_label(wrap=False, role="caption")
        self.corner = row(self.heading, None)
        # As high as a button in it, or the words below would jump when one comes.
        self.corner.addStrut(look.px(26))
        self.column.insertLayout(0, self.corner)
        self.column.setContentsMargins(*map(look.px, (16, 6, 16, 10)))
        live.changed.connect(self.refresh)
        hand.changed.connect(self._on_hand)
        self.refresh()

    def refresh(self) -> None:
        live = self._live
        is_aside = live.viewed is not None or self._adjusting or live.controller.is_deciding
        rulings = () if is_aside else live.controller.said
        if not rulings:
            self.show_words(*self._prompt())
        elif rulings != self.rulings:
            self.show_rulings(rulings, lifted=live.controller.setup.wooden)
            self._advise()
        self.heading.setText(self._heading())
        self.setMinimumHeight(look.px(_USUAL_HEIGHT) if live.controller.hints else 0)

    def sizeHint(self) -> QSize:
        """Not the layout's, which would set the words at one more width."""
        return QSize(self.width(), self.heightForWidth(self.width()))

    def _advise(self) -> None:
        """With the king in the hand, how to castle is worth more than why he must move."""
        controller = self._live.controller
        is_touch = [ruling.reason for ruling in self.rulings] == [Reason.MUST_MOVE]
        turn = controller.game.turn
        # On a real board a Chess960 king is not dropped on its rook.
        applies = controller.hints and not (controller.setup.wooden and turn.board.chess960)
        if is_touch and applies and (advice := castling_advice(turn)):
            show_or_hide(self.reason, advice)

    def _on_hand(self) -> None:
        if self._hand.adjusting != self._adjusting:
            self._adjusting = self._hand.adjusting
            self.refresh()

    def _heading(self) -> str:
        controller = self._live.controller
        game = controller.game
        if game.outcome and self._live.viewed is None:
            if game.cancelled:
                return tr("No result")
            return tr("Result: {result}", result=game.result.replace("1/2", "½"))
        if any(r.duty and controller.seats.is_computer(r.color) for r in self.rulings):
            # A duty is worded as "you must", and this one is not the player's.
            return tr("The arbiter tells the computer:")
        live = self._live
        color = live.controller.color_to_move if live.viewed is None else live.on_show.turn.color
        if controller.hints and any(r.color != color and r.kind in _HAND for r in self.rulings):
            # The words below are still for the player who has just moved.
            if color:
                return tr("Black has moved. White to move")
            return tr("White has moved. Black to move")
        return tr("White to move") if color else tr("Black to move")

    def _prompt(self) -> tuple[str, str]:
        controller = self._live.controller
        setup, game = controller.setup, controller.game
        if self._live.viewed is not None:
            if setup.tournament and not game.outcome:
                return tr("An earlier position"), tr("Press End to go back to the game.")
            return tr("An earlier position"), tr("Touch a piece to play on from here.")
        if controller.is_deciding:
            return tr("The arbiter is thinking…"), tr("Can the other side still give mate?")
        if self._adjusting:
            return tr("J’adoube"), tr("The next piece you press is only adjusted, not touched.")
        if controller.paused:
            return tr("The clock is paused."), ""
        if controller.is_computers_turn:
            return tr("The computer has the move."), ""
        if game.turn.parked_king is not None:
            return tr("Place the rook, and then the king."), tr("The king waits beside the board.")
        if game.turn.new_piece:
            return tr("Now lift off the pawn."), tr("Press it, and it leaves the board.")
        if setup.tournament and game.clock:
            return tr("Make your move."), tr("Then press the clock with Space.")
        if setup.tournament:
            return tr("Make your move."), tr("Then end your turn with Space.")
        if not setup.wooden and (squares := _free_to_promote_on(game)):
            return tr("Think first, then touch."), tr(
                "To promote, move the pawn. Or click {square} to put the new piece there first.",
                square=chess.square_name(min(squares)),
            )
        return tr("Think first, then touch."), tr(
            "A piece you touch, you must move. Point at one to see its moves."
        )


def _free_to_promote_on(game: Game) -> set[chess.Square]:
    board = game.turn.board
    return {m.to_square for m in game.allowed if m.promotion and not board.is_capture(m)}
