"""The Arbiter menu and its buttons: what a player says, his slips, and the arbiter's decisions."""

import time
from functools import partial

import chess
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from touchmove import laws
from touchmove.i18n import isolate, tr
from touchmove.laws import Game, acts, is_late_press, open_answers, overrulings, presser
from touchmove.laws.acts import Act, Arbiter, Call, Claim, Matter
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels
from touchmove.play.controller import Controller
from touchmove.widgets.act_menu import ActMenu, Performer
from touchmove.widgets.app import App, WriteReport
from touchmove.wording.clocks import exact_digits
from touchmove.wording.pieces import player_name, result_sign

DOUBLE_SECONDS = 0.5
_FINDINGS = Matter.COLOURS, Matter.BOARD, Matter.CLOCK, Matter.CLOCK_FAULT


class ArbiterMenu(QObject):
    def __init__(self, app: App, panels: Panels, entry: MoveEntry) -> None:
        super().__init__(app)
        self._app, self._live, self._hand = app, (live := app.live), panels.page.hand
        self._panels, self._entry = panels, entry
        self._last_press = 0.0
        add, menu = partial(app.add_action, "arbiter"), app.menus["arbiter"]
        self.adjust = add(tr("&J’adoube"), self._hand.say_adjust, "J")
        self.adjust.setCheckable(True)
        self.adjust.setToolTip(tr("Say “I adjust” before you press a piece (J, or Shift)"))
        self.accident = add(tr("That was an &accident"), partial(self._act, acts.Retract()), "A")
        self.accident.setIconText(tr("Accident"))
        self.accident.setToolTip(tr("Say that your last touch was an accident (A)"))
        self.clock = add(tr("&Press the clock"), self._press_clock, "Space")
        menu.addSeparator()
        self.call = add(tr("&Call the arbiter"), self._call, "C")
        self.claim_touch = add(tr("My opponent broke &touch-move"), self._claim_touch, "T")
        self.offer = add(tr("&Offer a draw"), self._offer)
        self.accept = add(tr("Accept the draw"), partial(self._answer, acts.AcceptDraw()))
        self.decline = add(tr("Decline the draw"), partial(self._answer, acts.DeclineDraw()))
        self.resign = add(tr("&Resign…"), self._ask_resign)
        self.resign.setIconText(tr("Resign"))
        menu.addSeparator()
        performer = Performer(app.window, lambda: self._game, self._act)
        self.slips = ActMenu(tr("Make a &mistake"), menu, performer, self._fill_slips)
        self.decisions = ActMenu(tr("&Decide as the arbiter"), menu, performer, self._fill_powers)
        self.signing = ActMenu(tr("&Sign the result"), menu, performer, _fill_signing)
        for each in self.slips, self.decisions, self.signing:
            menu.addMenu(each)
        # `act_name` would read its file at start-up.
        names = {Call.AGREE: tr("Agree"), Call.REJECT: tr("Reject"), Call.POSTPONE: tr("Postpone")}
        self.answers = {
            Arbiter(call): add(name, partial(self._act, Arbiter(call)))
            for call, name in names.items()
        }
        self.report = add(tr("&Write a report…"), lambda: app.request(WriteReport(live.controller)))
        for action in self.adjust, self.offer, self.call, self.resign:
            panels.add_button(action, panels.words, "snug", stays=True)
        panels.add_button(self.accident, panels.ruling.corner, "chip")
        panels.add_button(self.accept, panels.answers, "primary")
        for action in self.decline, *self.answers.values():
            panels.add_button(action, panels.answers)
        for color, card in panels.players.items():
            card.face.pressed.connect(partial(self._press_side, color))
            card.end_turn.clicked.connect(self.clock.trigger)
        menu.aboutToShow.connect(self._on_opening)
        app.live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)
        self._hand.changed.connect(lambda: self.adjust.setChecked(self._hand.adjusting))

    @property
    def _controller(self) -> Controller:
        return self._live.controller

    @property
    def _game(self) -> Game:
        return self._controller.game

    def _refresh(self) -> None:
        controller = self._controller
        game, turn, seats = controller.game, controller.game.turn, controller.seats
        playing = self._app.is_on_board and not game.outcome and self._app.live.viewed is None
        mine, offer = not controller.is_computers_turn, game.standing_offer
        to_answer = offer is not None and not seats.is_computer(not offer)
        is_touching = turn.touches and not (turn.is_settled or turn.touches[-1] in turn.displaced)
        enabled: dict[QAction, object] = {
            self.adjust: controller.may_point,
            self.accident: mine and (is_touching if controller.hints else turn.may_be_accident),
            self.clock: not controller.hints or controller.paused or (mine and turn.is_begun),
            self.call: True,
            self.claim_touch: mine,
            self.offer: offer is None,
            self.accept: to_answer,
            self.decline: to_answer,
            self.resign: True,
        }
        # What comes and goes with each move is only greyed, so that the menu keeps still.
        hidden = {self.claim_touch: controller.hints}
        hidden |= dict.fromkeys((self.accept, self.decline), not to_answer)
        for action, condition in enabled.items():
            action.setEnabled(playing and bool(condition))
            action.setVisible(not (game.outcome or hidden.get(action)))
        self._app.menus["arbiter"].menuAction().setVisible(self._app.is_on_board)
        for act, action in self.answers.items():
            action.setVisible(act in open_answers(game))
        # In guided play the turn passes by itself, unless the move may still become castling.
        waits = not controller.hints or (turn.made and not turn.is_settled)
        for color, card in self._panels.players.items():
            is_mover = playing and mine and color == turn.color
            card.end_turn.setVisible(bool(is_mover and waits and not game.clock))

    def _on_opening(self) -> None:
        """What has no key and no button need not follow every act."""
        from touchmove.record.incidents import has_incident

        game = self._game
        self.report.setVisible(has_incident(self._controller))
        self.slips.menuAction().setVisible(not game.outcome)
        self.decisions.menuAction().setVisible(not game.outcome or bool(overrulings(game)))
        self.signing.menuAction().setVisible(not game.cancelled)
        by_hand = self._controller.setup.tournament and game.clock
        self.clock.setText(tr("&Press the clock") if by_hand else tr("&End the turn"))

    def _act(self, act: Act) -> None:
        self._hand.cancel()
        self._live.view(None)
        # The computer may have moved while a menu was open.
        if isinstance(act, acts.Adjust):
            is_stale = not self._game.turn.board.piece_at(act.square)
        else:
            is_of_the_hand = isinstance(act, acts.HandAct | acts.PressClock)
            is_stale = is_of_the_hand and self._controller.is_computers_turn
        if not is_stale:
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
            self._hand.cancel()
            controller.act(acts.PressClock(color))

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

    def _ask_resign(self) -> None:
        from touchmove.widgets.dialogs import Answer, Icon, ask

        if (alone := self._controller.seats.lone_person) is None:
            question = tr("Who resigns? That player loses the game.")
            texts = {chess.WHITE: tr("White resigns"), chess.BLACK: tr("Black resigns")}
        else:
            question, texts = tr("Do you resign? You then lose the game."), {alone: tr("Resign")}
        answers = (
            Answer(text, partial(self._act, acts.Resign(color)), is_risky=True)
            for color, text in texts.items()
        )
        ask(self._app.window, question, *answers, icon=Icon.Question).open()

    def _call(self) -> None:
        from touchmove.places.play.arbiter_call import ArbiterCall

        self._hand.cancel()
        # Or it would pass by itself a moment later, and send him away.
        self._controller.let_guided_turn_pass()
        self._controller.pause()
        if not (self._game.outcome or self._panels.call):
            self.call_card = ArbiterCall(self._live, self._panels, self._entry)

    def _fill_slips(self, menu: ActMenu) -> None:
        controller, game = self._controller, self._game
        turn = game.turn
        if not controller.is_computers_turn:
            menu.add(acts.TwoHands(), tr("Make this move with two hands"))
            if turn.touches and (held := turn.touches[-1]) in turn.table:
                menu.add(acts.Put(held, None), tr("Take the touched piece off the board"))
            unmoved = (o for o in turn.table if turn.is_own(o) and o not in turn.displaced)
            menu.submenu(tr("Knock a piece")).add_knocks(unmoved)
            if game.clock:
                menu.add(acts.PressClock(other_hand=True))
                menu.add(acts.Pause(has_reason=False))
            menu.add(acts.WriteAhead())
        if (not turn.color) in controller.seats.people:
            adjusts = menu.submenu(tr("Adjust a piece out of turn"))
            adjusts.add_adjusting_out_of_turn(o for o in turn.table if not turn.is_own(o))

    def _fill_powers(self, menu: ActMenu) -> None:
        game = self._game
        if game.outcome:
            for act in overrulings(game):
                if isinstance(act, acts.Arrive) and not act.excused:
                    text = tr("{player} arrives late too…", player=player_name(act.color))
                    _add_lateness(menu, text, act.color)
                elif act == Arbiter(Call.REJECT):
                    menu.add(act, tr("Restore the result on the board"))
                else:
                    menu.add(act)
            return
        if self._controller.setup.tournament:
            menu.add(Arbiter(Call.LEAVE if game.watched else Call.COME))
            if not game.has_competition_rules:
                menu.add(acts.AgreeUndo())
        for color in chess.COLORS:
            player = menu.submenu(player_name(color))
            player.add(acts.Warn(color))
            if clock := self._controller.clock_now():
                for seconds in 60, 120:
                    player.add(acts.AddTime(color, seconds))
                now = exact_digits(int(clock[color].seconds))
                set_time = partial(acts.SetTime, color)
                player.add_time(tr("Set the clock…"), tr("Minutes left:"), now, 60, set_time)
            _add_lateness(player, tr("Arrives late…"), color)
            player.add(acts.Forfeit(color))
        menu.add(Arbiter(Call.DRAW))
        menu.addSeparator()
        for matter in _FINDINGS if game.clock else _FINDINGS[:2]:
            menu.add(Claim(matter))


def _fill_signing(menu: ActMenu) -> None:
    for result in "1-0", laws.DRAW, "0-1", laws.BOTH_LOSE:
        menu.add(acts.SignResult(result), isolate(result_sign(result)))


def _add_lateness(menu: ActMenu, text: str, color: chess.Color) -> None:
    menu.add_time(text, tr("Minutes late:"), "1", 60, partial(acts.Arrive, color))
