"""Calling the arbiter: the clock stops, and he hears any claim without hinting which is sound."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.i18n import InputError, tr
from touchmove.laws import open_claims
from touchmove.laws.acts import Act, Claim, ClaimDraw, Matter
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels
from touchmove.play.controller import Controller
from touchmove.play.typed_moves import read_declared
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, button, notation_field
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import column_in, fill, refill, row
from touchmove.wording.deeds import act_name

_AT_ANY_TIME = Claim(Matter.FLAG), Claim(Matter.DISPLACED), Claim(Matter.SETUP)


class ArbiterCall(Card):
    def __init__(self, app: App, panels: Panels, entry: MoveEntry) -> None:
        super().__init__()
        self._app, self._panels, self._entry = app, panels, entry
        self._calling: Controller | None = None
        self._events = 0
        self.claims: dict[Act, QPushButton] = {}
        look.set_tone(self, "accent")
        self.question = plain_label(tr("What do you claim?"), role="heading")
        self._list = QWidget()
        self._rows = column_in(self._list, spacing=look.px(4))
        self.advice = plain_label()
        self.pen = notation_field(maxLength=20)
        self.pen.returnPressed.connect(self._on_declared)
        self.claim = button(tr("Claim a draw"), self._on_declared, "primary")
        self.play_on = button(tr("Play on"), self._play_on, "flat")
        self.column.setSpacing(look.px(4))
        fill(
            self.column,
            row(self.question, None, self.play_on),
            self._list,
            self.advice,
            row(self.pen, self.claim),
        )
        app.live.changed.connect(self._on_changed)

    def open(self) -> None:
        controller = self._app.live.controller
        self._panels.page.hand.cancel()
        controller.pause()
        if controller.game.outcome:
            return
        self._calling, self._events = controller, len(controller.events)
        refill(self._rows)
        claims = open_claims(controller.game)
        if controller.is_computers_turn:
            # The others would be taken for the computer's own.
            claims = [act for act in claims if act in _AT_ANY_TIME]
        self.claims = {act: button(act_name(act), partial(self._claim, act)) for act in claims}
        for act, claim in self.claims.items():
            self._rows.addWidget(claim)
            if act == ClaimDraw():
                self.declare = button(tr("A draw with my next move…"), self.ask_for_move)
                self._rows.addWidget(self.declare)
        self._show_pen(False)
        # Again each time, to come above any task.
        self._panels.add_card(self)
        self.show()
        self._panels.clear_for_call(True)
        # No claim has the focus: that would be a hint, and Space would make it.
        self.play_on.setFocus()
        announce(self, self.question.text())

    def ask_for_move(self) -> None:
        """Article 9.2.1.1: the player writes the move. Nothing is offered to choose from."""
        self.advice.setText(tr("Write the move. If the claim is wrong, you must play it."))
        self.pen.setAccessibleName(self.advice.text())
        self.pen.clear()
        self._show_pen(True)
        self.pen.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._play_on()
        else:
            event.ignore()

    def _show_pen(self, writing: bool) -> None:
        self._list.setVisible(not writing)
        for part in self.advice, self.pen, self.claim:
            part.setVisible(writing)

    def _on_declared(self) -> None:
        controller, text = self._app.live.controller, self.pen.text().strip()
        if not text or (letters := self._entry.letters_for(self.pen)) is None:
            return
        controller.let_guided_turn_pass()
        try:
            move = read_declared(controller.game.turn, text, letters)
        except InputError as error:
            self.advice.setText(str(error))
            announce(self, str(error))
            return
        if controller.setup.keep_score:
            controller.write_move(len(controller.game.plies), text)
        self._claim(ClaimDraw(move))

    def _claim(self, act: Act) -> None:
        self._close()
        self._app.live.controller.claim(act)

    def _play_on(self) -> None:
        self._close()
        self._app.live.controller.resume()

    def _on_changed(self) -> None:
        """To go on with the game, in any way, sends him away."""
        controller = self._app.live.controller
        goes_on = len(controller.events) != self._events or controller.clock_runs
        if self._calling and (controller is not self._calling or goes_on):
            self._close()

    def _close(self) -> None:
        self._calling = None
        self._app.view.setFocus()
        self.hide()
        self._panels.clear_for_call(False)
