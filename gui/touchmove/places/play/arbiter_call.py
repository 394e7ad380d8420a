"""Calling the arbiter: the clock stops, and he hears any claim without hinting which is sound."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from touchmove.i18n import InputError, tr
from touchmove.laws import open_claims
from touchmove.laws.acts import Act, Claim, ClaimDraw, Matter
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels
from touchmove.play.typed_moves import read_declared
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button, notation_field, shortcut
from touchmove.widgets.labels import announce, plain_label, say
from touchmove.widgets.layout import column_in, fill, row
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.deeds import act_name

_AT_ANY_TIME = Claim(Matter.FLAG), Claim(Matter.DISPLACED), Claim(Matter.SETUP)


class ArbiterCall(Card):
    """It serves one call. To go on with the game, in any way, sends him away."""

    def __init__(self, live: LiveGame, panels: Panels, entry: MoveEntry) -> None:
        super().__init__()
        self._controller = controller = live.controller
        self._panels, self._entry, self._events = panels, entry, len(controller.events)
        self.question = plain_label(tr("What do you claim?"), role="heading")
        self.play_on = button(tr("Play on"), self._play_on, "flat")
        claims = open_claims(controller.game)
        if controller.is_computers_turn:
            # The others would be taken for the computer's own.
            claims = [act for act in claims if act in _AT_ANY_TIME]
        self.claims = {act: button(act_name(act), partial(self._claim, act)) for act in claims}
        self.declare = button(tr("A draw with my next move…"), self._ask_for_move)
        self._list = QWidget()
        rows = column_in(self._list, *self.claims.values(), spacing=look.px(4))
        if ClaimDraw() in claims:
            rows.insertWidget(claims.index(ClaimDraw()) + 1, self.declare)
        look.set_tone(self, "accent")
        self.column.setSpacing(look.px(4))
        fill(self.column, row(self.question, None, self.play_on), self._list)
        shortcut(self, self._play_on, Qt.Key.Key_Escape)
        live.started.connect(self._leave)
        live.changed.connect(self._on_changed)
        panels.show_call(self)
        # No claim has the focus: that would be a hint, and Space would make it.
        self.play_on.setFocus()
        announce(self, self.question.text())

    def _ask_for_move(self) -> None:
        """Article 9.2.1.1: the player writes the move. Nothing is offered to choose from."""
        self.advice = plain_label(tr("Write the move. If the claim is wrong, you must play it."))
        self.pen = notation_field(self.advice.text(), maxLength=20)
        self.pen.returnPressed.connect(self._on_declared)
        self.claim = button(tr("Claim a draw"), self._on_declared, "primary")
        self._list.hide()
        fill(self.column, self.advice, row(self.pen, self.claim))
        self.pen.show()
        self.pen.setFocus()

    def _on_declared(self) -> None:
        controller, text = self._controller, self.pen.text().strip()
        if not text or (letters := self._entry.letters_for(self.pen)) is None:
            return
        try:
            move = read_declared(controller.game.turn, text, letters)
        except InputError as error:
            say(self.advice, str(error))
            return
        if controller.setup.keep_score:
            controller.write_move(len(controller.game.plies), text)
        self._claim(ClaimDraw(move))

    def _claim(self, act: Act) -> None:
        self._leave()
        self._controller.claim(act)

    def _play_on(self) -> None:
        self._leave()
        self._controller.resume()

    def _on_changed(self) -> None:
        if len(self._controller.events) != self._events or self._controller.clock_runs:
            self._leave()

    def _leave(self) -> None:
        if self._panels.call is self:
            self._panels.page.view.setFocus()
            self._panels.show_call(None)
