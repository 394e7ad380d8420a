"""The Game menu and its buttons: starting, reviewing, taking back, and stepping through."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from touchmove.i18n import isolate, tr
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import STEP_SIGNS


class GameMenu(QObject):
    def __init__(self, app: App, panels: Panels, entry: MoveEntry) -> None:
        super().__init__(app)
        self._app, self._page = app, panels.page
        add, live, moves = partial(app.add_action, "game"), app.live, panels.moves
        review = partial(app.request, ShowPage("play", "review"))
        self.new_game = add(tr("&New game…"), self._new_game, "Ctrl+N")
        self.new_game.setIconText(tr("New game"))
        self.again = add(tr("Play &again"), live.play_again)
        self.opponent = add(tr("Change &opponent…"), self._change_opponent)
        self.wood = add(tr("Connect a &board…"), partial(app.request, ShowPage("play", "wood")))
        self.review = add(tr("&Review"), review, "Ctrl+R")
        app.menus["game"].addSeparator()
        self.take_back = add(tr("&Take back"), self._take_back, "Ctrl+Z")
        self.pause = add(tr("&Pause the clock"), self._toggle_pause, "P")
        self.pause.setCheckable(True)
        self.flip = add(tr("&Flip the board"), self._turn_board, "F")
        self.type_move = add(tr("T&ype a move"), entry.begin, "M")
        # These have buttons, and are in no menu.
        add = partial(app.add_action, panels.page)
        self.resume = add(tr("Play on"), self._toggle_pause)
        self.review_end = add(tr("Review"), review)
        self.steps = (
            add(tr("First position"), lambda: live.view(0), "Home"),
            add(tr("Previous move"), lambda: moves.step(-1), "PgUp", "Ctrl+Left"),
            add(tr("Next move"), lambda: moves.step(1), "PgDown", "Ctrl+Right"),
            add(tr("Last position"), lambda: live.view(None), "End"),
        )
        for action, sign in zip(self.steps, STEP_SIGNS, strict=True):
            action.setAutoRepeat(True)
            action.setIconText(isolate(sign))
            arrow = panels.add_button(action, panels.arrows, "flat", stays=True)
            arrow.setAccessibleName(action.text())
        panels.add_button(self.take_back, panels.steps, "flat")
        panels.steps.addStretch()
        panels.add_button(self.new_game, panels.steps)
        panels.add_button(self.resume, panels.answers, "primary")
        for action, role in (self.review_end, "primary"), (self.again, ""):
            # Once the game is over, Space is no longer the clock.
            panels.add_button(action, panels.answers, role).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        panels.answers.addStretch()
        live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)

    def _refresh(self) -> None:
        live, here = self._app.live, self._app.is_on_board
        controller, game = live.controller, live.controller.game
        is_begun = controller.events or game.plies
        is_just_opened = controller.setup.source and not controller.events
        shown: dict[QAction, object] = {
            self.take_back: controller.hints,
            self.pause: game.clock and not game.outcome,
            self.flip: True,
            self.type_move: not game.outcome,
            self.opponent: not game.outcome,
            # In tournament play it would point out what a player could still claim or correct.
            self.review: is_begun and (controller.hints or game.outcome),
            self.review_end: is_begun and (game.outcome or is_just_opened),
            self.again: game.outcome,
            **dict.fromkeys(self.steps, live.as_played.plies),
        }
        enabled = {
            self.take_back: controller.ply_to_take_back is not None,
            self.resume: controller.paused,
            **dict.fromkeys(self.steps[:2], live.viewed != 0),
            **dict.fromkeys(self.steps[2:], live.viewed is not None),
        }
        for action, condition in shown.items():
            action.setVisible(here and bool(condition))
        for action, condition in enabled.items():
            action.setEnabled(here and condition)
        self.pause.setChecked(controller.paused)

    def _toggle_pause(self) -> None:
        controller = self._app.live.controller
        if controller.paused:
            controller.resume()
        else:
            controller.pause()

    def _take_back(self) -> None:
        self._app.live.view(None)
        self._app.live.controller.take_back()

    def _turn_board(self) -> None:
        self._page.hand.cancel()
        self._page.view.set_flipped(not self._page.view.flipped)

    def _new_game(self) -> None:
        from touchmove.places.play.new_game import NewGameDialog

        NewGameDialog(self._app).open()

    def _change_opponent(self) -> None:
        from touchmove.places.play.opponent_fields import OpponentDialog

        OpponentDialog(self._app).open()
