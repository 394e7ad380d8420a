"""The rarer acts: a player's slips of the hand, and the decisions of whoever acts as arbiter."""

from collections.abc import Callable
from functools import partial

import chess
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from touchmove.i18n import isolate, tr
from touchmove.laws import BOTH_LOSE, DRAW, Game, Placed, acts, open_answers, overrulings
from touchmove.laws.acts import Act, Arbiter, Call, Claim, Matter
from touchmove.places.play.panels import Panels
from touchmove.widgets.app import App
from touchmove.widgets.dialogs import TimeDialog
from touchmove.wording.clocks import exact_digits
from touchmove.wording.deeds import act_name
from touchmove.wording.pieces import piece_name, player_name

_FINDINGS = Matter.COLOURS, Matter.BOARD, Matter.CLOCK, Matter.CLOCK_FAULT


class ArbiterChair(QObject):
    """Its menus are filled as they open, with only what can be done then."""

    def __init__(self, app: App, panels: Panels) -> None:
        super().__init__(app)
        self._app, self._panels = app, panels
        menu = app.menus["arbiter"]
        menu.addSeparator()
        self.slips = self._menu(menu, tr("Make a &mistake"), self._fill_slips)
        self.decisions = self._menu(menu, tr("&Decide as the arbiter"), self._fill_decisions)
        self.signing = self._menu(menu, tr("&Sign the result"), self._fill_signing)
        self.answers = {
            act: app.add_action(menu, act_name(act), partial(self._act, act))
            for act in map(Arbiter, (Call.AGREE, Call.REJECT, Call.POSTPONE))
        }
        for action in self.answers.values():
            panels.add_button(action, panels.answers)
        app.live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)
        self._refresh()

    @property
    def _game(self) -> Game:
        return self._app.live.controller.game

    def _refresh(self) -> None:
        game, here = self._game, self._app.is_on_board
        self.slips.menuAction().setVisible(here and not game.outcome)
        self.decisions.menuAction().setVisible(here and bool(not game.outcome or overrulings(game)))
        self.signing.menuAction().setVisible(here and not game.cancelled)
        for act, action in self.answers.items():
            action.setVisible(here and act in open_answers(game))

    def _menu(self, parent: QMenu, title: str, fill: Callable[[QMenu], None]) -> QMenu:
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
        action.triggered.connect(lambda: self._act(act))

    def _act(self, act: Act) -> None:
        controller = self._app.live.controller
        self._panels.page.hand.cancel()
        self._app.live.view(None)
        # The computer may have moved while the menu was open.
        if isinstance(act, acts.HandAct | acts.PressClock) and not self._may_slip(act):
            return
        controller.act(act)

    def _may_slip(self, act: Act) -> bool:
        if isinstance(act, acts.Adjust):
            return bool(self._game.turn.board.piece_at(act.square))
        return not self._app.live.controller.is_computers_turn

    def _fill_slips(self, menu: QMenu) -> None:
        controller, game = self._app.live.controller, self._game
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
        if self._app.live.controller.setup.tournament:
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
            self._add(menu, acts.SignResult(result), isolate(result.replace("1/2", "½")))

    def _set_time(self, color: chess.Color) -> None:
        clock = self._app.live.controller.clock_now()
        now = exact_digits(int(clock[color].seconds) if clock else 0)
        self._ask_minutes(tr("Minutes left:"), now, partial(acts.SetTime, color))

    def _arrive(self, color: chess.Color) -> None:
        self._ask_minutes(tr("Minutes late:"), "1", partial(acts.Arrive, color))

    def _ask_minutes(self, question: str, text: str, act_for: Callable[[int], Act]) -> None:
        def act(seconds: int) -> None:
            self._act(act_for(seconds))

        title = tr("Decide as the arbiter")
        TimeDialog(self._app.window, title, question, text, 60, act, self._game.pace).open()


def _label(placed: Placed) -> str:
    return f"{piece_name(placed.piece.piece_type)} {chess.square_name(placed.square)}"
