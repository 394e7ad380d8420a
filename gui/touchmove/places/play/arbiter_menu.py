"""All that a player says or does besides moving a piece, in the Arbiter menu and as buttons."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit

from touchmove.i18n import tr
from touchmove.laws import acts, is_late_press, presser
from touchmove.places.play.panels import Panels
from touchmove.play.controller import Controller
from touchmove.widgets.app import App

if TYPE_CHECKING:
    from touchmove.places.play.arbiter_call import ArbiterCall

DOUBLE_SECONDS = 0.5


class ArbiterMenu(QObject):
    def __init__(
        self, app: App, panels: Panels, letters_for: Callable[[QLineEdit], str | None]
    ) -> None:
        super().__init__(app)
        self._app, self._panels = app, panels
        self._letters_for, self._last_press = letters_for, 0.0
        self.call_card: ArbiterCall | None = None
        add, menu = app.add_action, app.menus["arbiter"]
        self.adjust = add(menu, tr("&J’adoube"), panels.page.hand.say_adjust, "J")
        self.adjust.setCheckable(True)
        self.adjust.setToolTip(tr("Say “I adjust” before you press a piece (J, or Shift)"))
        self.accident = add(menu, tr("That was an &accident"), self._retract, "A")
        self.accident.setIconText(tr("Accident"))
        self.accident.setToolTip(tr("Withdraw the last touch (A)"))
        self.clock = add(menu, tr("&Press the clock"), self._press_clock, "Space")
        menu.addSeparator()
        self.call = add(menu, tr("&Call the arbiter"), self._call, "C")
        self.claim_touch = add(menu, tr("My opponent broke &touch-move"), self._claim_touch, "T")
        self.offer = add(menu, tr("&Offer a draw"), self._offer)
        self.accept = add(menu, tr("Accept the draw"), partial(self._answer, acts.AcceptDraw()))
        self.decline = add(menu, tr("Decline the draw"), partial(self._answer, acts.DeclineDraw()))
        # Choosing from this menu is the confirmation.
        self.resigning = menu.addMenu(tr("&Resign"))
        self.resign = {
            color: add(self.resigning, text, partial(self._act, acts.Resign(color)))
            for color, text in (
                (chess.WHITE, tr("White resigns")),
                (chess.BLACK, tr("Black resigns")),
            )
        }
        self._add_buttons()
        app.live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)
        panels.page.hand.changed.connect(self._on_hand)
        self._refresh()

    @property
    def _controller(self) -> Controller:
        return self._app.live.controller

    def _add_buttons(self) -> None:
        panels = self._panels
        for action in self.adjust, self.offer, self.call:
            panels.add_button(action, panels.words, "snug", stays=True)
        panels.add_button(self.accident, panels.ruling.corner, "chip")
        panels.add_button(self.accept, panels.answers, "primary")
        panels.add_button(self.decline, panels.answers)
        for color, card in panels.players.items():
            card.face.pressed.connect(partial(self._press_side, color))
            card.end_turn.clicked.connect(self.clock.trigger)

    def _refresh(self) -> None:
        controller = self._controller
        game, turn, seats = controller.game, controller.game.turn, controller.seats
        playing = self._app.is_on_board and not game.outcome and self._app.live.viewed is None
        mine, offer = not controller.is_computers_turn, game.standing_offer
        to_answer = offer is not None and not seats.is_computer(not offer)
        is_touching = turn.touches and not turn.is_settled
        enabled: dict[QAction, object] = {
            self.adjust: controller.may_point,
            self.accident: mine and (is_touching if controller.hints else turn.may_be_accident),
            self.clock: not controller.hints or controller.paused or (mine and turn.is_begun),
            self.call: True,
            self.claim_touch: mine and controller.setup.tournament,
            self.offer: offer is None,
            self.accept: to_answer,
            self.decline: to_answer,
            self.resigning.menuAction(): True,
            **{action: color in seats.people for color, action in self.resign.items()},
        }
        for action, condition in enabled.items():
            action.setEnabled(playing and bool(condition))
        for action in self.accept, self.decline, *self.resign.values():
            action.setVisible(bool(enabled[action]))
        for action in self.adjust, self.offer, self.call:
            action.setVisible(not game.outcome)
        by_hand = controller.setup.tournament and game.clock
        self.clock.setText(tr("&Press the clock") if by_hand else tr("&End the turn"))
        # In guided play the turn passes by itself, unless the move may still become castling.
        waits = not controller.hints or (turn.made and not turn.is_settled)
        for color, card in self._panels.players.items():
            is_mover = playing and mine and color == turn.color
            card.end_turn.setVisible(bool(is_mover and waits and not game.clock))

    def _on_hand(self) -> None:
        self.adjust.setChecked(self._panels.page.hand.adjusting)

    def _act(self, act: acts.Act) -> None:
        self._panels.page.hand.cancel()
        self._controller.act(act)

    def _retract(self) -> None:
        self._act(acts.Retract())

    def _press_clock(self) -> None:
        self._panels.page.hand.cancel()
        if self._controller.paused:
            self._controller.resume()
        elif not self._is_double(acts.PressClock):
            self._controller.press_clock()
            self._last_press = time.monotonic()

    def _press_side(self, color: chess.Color) -> None:
        """As on a real clock, the side that is not running is already down."""
        controller, game = self._controller, self._controller.game
        if controller.paused:
            controller.resume()
        elif color == presser(game):
            controller.press_clock()
        elif is_late_press(game, color) and color in controller.seats.people:
            # Article 6.2.2: the player who forgot may press even after the reply.
            self._act(acts.PressClock(color))

    def _is_double(self, first: type[acts.Act]) -> bool:
        """The second half of a double click or tap would count as the opponent's."""
        events = self._controller.events
        is_quick = time.monotonic() - self._last_press < DOUBLE_SECONDS
        return is_quick and bool(events) and isinstance(events[-1].act, first)

    def _answer(self, answer: acts.Act) -> None:
        if not self._is_double(acts.OfferDraw):
            self._act(answer)

    def _claim_touch(self) -> None:
        self._panels.page.hand.cancel()
        self._controller.claim(acts.ClaimTouch())

    def _offer(self) -> None:
        self._act(acts.OfferDraw(self._controller.seats.lone_person))
        self._last_press = time.monotonic()

    def _call(self) -> None:
        if not self.call_card:
            from touchmove.places.play.arbiter_call import ArbiterCall

            self.call_card = ArbiterCall(self._app, self._panels.page, self._letters_for)
            self._panels.add_card(self.call_card)
            self.call_card.toggled.connect(self._panels.clear_for_call)
        self.call_card.open()
