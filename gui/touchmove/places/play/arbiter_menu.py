"""The Arbiter menu and its buttons: what a player says, his slips, and the arbiter's decisions."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import (
    BOTH_LOSE,
    DRAW,
    Game,
    Placed,
    acts,
    is_late_press,
    open_answers,
    overrulings,
    presser,
)
from touchmove.laws.acts import Act, Arbiter, Call, Claim, Matter
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels
from touchmove.play.controller import Controller
from touchmove.widgets.app import App
from touchmove.wording.clocks import exact_digits
from touchmove.wording.deeds import act_name
from touchmove.wording.pieces import piece_name, player_name, result_sign

if TYPE_CHECKING:
    from touchmove.places.play.arbiter_call import ArbiterCall

DOUBLE_SECONDS = 0.5
_MOST_SECONDS = 10 * 3600
_FINDINGS = Matter.COLOURS, Matter.BOARD, Matter.CLOCK, Matter.CLOCK_FAULT


class ArbiterMenu(QObject):
    def __init__(self, app: App, panels: Panels, entry: MoveEntry) -> None:
        super().__init__(app)
        self._app, self._live, self._hand = app, app.live, panels.page.hand
        self._panels, self._entry = panels, entry
        self._last_press = 0.0
        self.call_card: ArbiterCall | None = None
        add, menu = app.add_action, app.menus["arbiter"]
        self.adjust = add(menu, tr("&J’adoube"), panels.page.hand.say_adjust, "J")
        self.adjust.setCheckable(True)
        self.adjust.setToolTip(tr("Say “I adjust” before you press a piece (J, or Shift)"))
        retract = partial(self._act, acts.Retract())
        self.accident = add(menu, tr("That was an &accident"), retract, "A")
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
        texts = {chess.WHITE: tr("White resigns"), chess.BLACK: tr("Black resigns")}
        self.resign = {
            color: add(self.resigning, text, partial(self._act, acts.Resign(color)))
            for color, text in texts.items()
        }
        menu.addSeparator()
        self.slips = self._menu(menu, tr("Make a &mistake"), self._fill_slips)
        self.decisions = self._menu(menu, tr("&Decide as the arbiter"), self._fill_decisions)
        self.signing = self._menu(menu, tr("&Sign the result"), self._fill_signing)
        # `act_name` would read its file at start-up.
        names = {Call.AGREE: tr("Agree"), Call.REJECT: tr("Reject"), Call.POSTPONE: tr("Postpone")}
        self.answers = {
            Arbiter(call): add(menu, name, partial(self._act_from_list, Arbiter(call)))
            for call, name in names.items()
        }
        self._add_buttons()
        app.live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)
        panels.page.hand.changed.connect(self._on_hand)
        self._refresh()

    @property
    def _controller(self) -> Controller:
        return self._live.controller

    @property
    def _game(self) -> Game:
        return self._controller.game

    def _add_buttons(self) -> None:
        panels = self._panels
        for action in self.adjust, self.offer, self.call:
            panels.add_button(action, panels.words, "snug", stays=True)
        panels.add_button(self.accident, panels.ruling.corner, "chip")
        panels.add_button(self.accept, panels.answers, "primary")
        for action in self.decline, *self.answers.values():
            panels.add_button(action, panels.answers)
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
        here = self._app.is_on_board
        self.slips.menuAction().setVisible(here and not game.outcome)
        self.decisions.menuAction().setVisible(here and bool(not game.outcome or overrulings(game)))
        self.signing.menuAction().setVisible(here and not game.cancelled)
        for act, action in self.answers.items():
            action.setVisible(here and act in open_answers(game))
        by_hand = controller.setup.tournament and game.clock
        self.clock.setText(tr("&Press the clock") if by_hand else tr("&End the turn"))
        # In guided play the turn passes by itself, unless the move may still become castling.
        waits = not controller.hints or (turn.made and not turn.is_settled)
        for color, card in self._panels.players.items():
            is_mover = playing and mine and color == turn.color
            card.end_turn.setVisible(bool(is_mover and waits and not game.clock))

    def _on_hand(self) -> None:
        self.adjust.setChecked(self._hand.adjusting)

    def _act(self, act: Act) -> None:
        self._hand.cancel()
        self._controller.act(act)

    def _press_clock(self) -> None:
        self._hand.cancel()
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

    def _is_double(self, first: type[Act]) -> bool:
        """The second half of a double click or tap would count as the opponent's."""
        events = self._controller.events
        is_quick = time.monotonic() - self._last_press < DOUBLE_SECONDS
        return is_quick and bool(events) and isinstance(events[-1].act, first)

    def _answer(self, answer: Act) -> None:
        if not self._is_double(acts.OfferDraw):
            self._act(answer)

    def _claim_touch(self) -> None:
        self._hand.cancel()
        self._controller.claim(acts.ClaimTouch())

    def _offer(self) -> None:
        self._act(acts.OfferDraw(self._controller.seats.lone_person))
        self._last_press = time.monotonic()

    def _call(self) -> None:
        if not self.call_card:
            from touchmove.places.play.arbiter_call import ArbiterCall

            self.call_card = ArbiterCall(self._app, self._panels, self._entry)
        self.call_card.open()

    def _menu(self, parent: QMenu, title: str, fill: Callable[[QMenu], None]) -> QMenu:
        """It is filled as it opens, with only what can be done then."""
        menu = parent.addMenu(title)

        def refill() -> None:
            for inner in menu.actions():
                (inner.menu() or inner).deleteLater()
                menu.removeAction(inner)
            fill(menu)

        menu.aboutToShow.connect(refill)
        return menu

    def _add(self, menu: QMenu, act: Act, text: str = "") -> None:
        action = menu.addAction(text or act_name(act))
        action.setData(acts.make_act(act))
        action.triggered.connect(lambda: self._act_from_list(act))

    def _act_from_list(self, act: Act) -> None:
        self._hand.cancel()
        self._live.view(None)
        # The computer may have moved while the menu was open.
        if isinstance(act, acts.Adjust):
            is_stale = not self._game.turn.board.piece_at(act.square)
        else:
            is_of_the_hand = isinstance(act, acts.HandAct | acts.PressClock)
            is_stale = is_of_the_hand and self._controller.is_computers_turn
        if not is_stale:
            self._controller.act(act)

    def _fill_slips(self, menu: QMenu) -> None:
        controller, game = self._controller, self._game
        turn = game.turn
        if not controller.is_computers_turn:
            self._add(menu, acts.TwoHands(), tr("Make this move with two hands"))
            if turn.touches and (held := turn.touches[-1]) in turn.table:
                self._add(menu, acts.Put(held, None), tr("Take the touched piece off the board"))
            self._menu(menu, tr("Knock a piece"), self._fill_knocks)
            if game.clock:
                self._add(menu, acts.PressClock(other_hand=True))
                self._add(menu, acts.Pause(has_reason=False))
            self._add(menu, acts.WriteAhead())
        if (waiting := not turn.color) in controller.seats.people:
            adjusts = menu.addMenu(tr("Adjust a piece out of turn"))
            for origin, placed in turn.table.items():
                if placed.piece.color == waiting:
                    self._add(adjusts, acts.Adjust(origin, waiting), _label(placed))

    def _fill_knocks(self, menu: QMenu) -> None:
        turn = self._game.turn
        for origin, placed in turn.table.items():
            if turn.is_own(origin) and origin not in turn.displaced:
                ways = menu.addMenu(_label(placed))
                self._add(ways, acts.Knock(origin), tr("It falls over"))
                for square in chess.SquareSet(chess.BB_KING_ATTACKS[origin]):
                    if turn.origin_at(square) is None:
                        text = tr("It slides to {square}", square=chess.square_name(square))
                        self._add(ways, acts.Knock(origin, square), text)

    def _fill_decisions(self, menu: QMenu) -> None:
        game = self._game
        if game.outcome:
            for act in overrulings(game):
                if isinstance(act, acts.Arrive):
                    text = tr("{player} arrives late too…", player=player_name(act.color))
                    menu.addAction(text, partial(self._arrive, act.color))
                elif act == Arbiter(Call.REJECT):
                    self._add(menu, act, tr("Restore the result on the board"))
                else:
                    self._add(menu, act)
            return
        if self._controller.setup.tournament:
            self._add(menu, Arbiter(Call.LEAVE if game.watched else Call.COME))
            if not game.has_competition_rules:
                self._add(menu, acts.AgreeUndo())
        for color in chess.COLORS:
            player = menu.addMenu(player_name(color))
            self._add(player, acts.Warn(color))
            if game.clock:
                for seconds in 60, 120:
                    self._add(player, acts.AddTime(color, seconds))
                player.addAction(tr("Set the clock…"), partial(self._set_time, color))
            player.addAction(tr("Arrives late…"), partial(self._arrive, color))
            self._add(player, acts.Forfeit(color))
        self._add(menu, Arbiter(Call.DRAW))
        menu.addSeparator()
        for matter in _FINDINGS if game.clock else _FINDINGS[:2]:
            self._add(menu, Claim(matter))

    def _fill_signing(self, menu: QMenu) -> None:
        for result in "1-0", DRAW, "0-1", BOTH_LOSE:
            self._add(menu, acts.SignResult(result), isolate(result_sign(result)))

    def _set_time(self, color: chess.Color) -> None:
        clock = self._controller.clock_now()
        now = exact_digits(int(clock[color].seconds) if clock else 0)
        self._ask_minutes(tr("Minutes left:"), now, partial(acts.SetTime, color))

    def _arrive(self, color: chess.Color) -> None:
        self._ask_minutes(tr("Minutes late:"), "1", partial(acts.Arrive, color))

    def _ask_minutes(self, question: str, text: str, act_for: Callable[[int], Act]) -> None:
        from touchmove.files.times import parse_duration
        from touchmove.widgets.dialogs import TextDialog

        def read(typed: str) -> int:
            seconds = parse_duration(typed, 60, self._game.pace)
            if seconds > _MOST_SECONDS:
                raise InputError(tr("The most is {time}.", time=exact_digits(_MOST_SECONDS)))
            return round(seconds)

        dialog = TextDialog(self._app.window, tr("Decide as the arbiter"), question, text, read)
        dialog.accepted.connect(lambda: self._act_from_list(act_for(read(dialog.textValue()))))
        dialog.open()


def _label(placed: Placed) -> str:
    return f"{piece_name(placed.piece.piece_type)} {chess.square_name(placed.square)}"
