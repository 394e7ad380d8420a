"""The Game menu and its buttons: starting, reviewing, taking back, and stepping through."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from touchmove.i18n import isolate, tr
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels, PlayPage
from touchmove.play.controller import Controller
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import STEP_SIGNS


class DialogWatch(QWidget):
    """An unseen widget, because Qt tells every widget of a window when a dialog blocks it."""

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(page)
        self._app, self._hand = app, page.hand
        self._stopped: Controller | None = None
        self.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self._hand.cancel()
            controller = self._app.live.controller
            if not controller.paused:
                controller.pause()
                self._stopped = controller
        elif event.type() == QEvent.Type.WindowUnblocked:
            stopped, self._stopped = self._stopped, None
            if stopped is self._app.live.controller and self._app.is_on_board:
                stopped.resume()
        return super().event(event)


class GameMenu(QObject):
    def __init__(self, app: App, panels: Panels, entry: MoveEntry) -> None:
        super().__init__(app)
        self._app, self._panels = app, panels
        add, live, moves = app.add_action, app.live, panels.moves
        menu = app.menus["game"]

        def page(place: str, name: str) -> Callable[[], None]:
            return partial(app.request, ShowPage(place, name))

        self.new_game = add(menu, tr("&New game…"), self._new_game, "Ctrl+N")
        self.new_game.setIconText(tr("New game"))
        self.again = add(menu, tr("Play &again"), live.play_again)
        add(menu, tr("&Earlier games…"), page("games", "earlier"), "Ctrl+G")
        self.opponent = add(menu, tr("Change &opponent…"), self._change_opponent)
        self.wood = add(menu, tr("Connect a &board…"), page("play", "wood"))
        self.review = add(menu, tr("&Review"), page("play", "review"), "Ctrl+R")
        menu.addSeparator()
        self.take_back = add(menu, tr("&Take back"), self._take_back, "Ctrl+Z")
        self.pause = add(menu, tr("&Pause the clock"), self._toggle_pause, "P")
        self.pause.setCheckable(True)
        # The computer shows it and answers it.
        self.hurry = add(menu, tr("Move no&w"), lambda: None)
        self.hurry.setVisible(False)
        self.flip = add(menu, tr("&Flip the board"), self._turn_board, "F")
        menu.addSeparator()
        self.steps = (
            add(menu, tr("First position"), lambda: live.view(0), "Home"),
            add(menu, tr("Previous move"), lambda: moves.step(-1), ("PgUp", "Ctrl+Left")),
            add(menu, tr("Next move"), lambda: moves.step(1), ("PgDown", "Ctrl+Right")),
            add(menu, tr("Last position"), lambda: live.view(None), "End"),
        )
        self.type_move = add(menu, tr("T&ype a move"), entry.begin, "M")
        # These have buttons only.
        self.resume, self.review_end = QAction(tr("Play on"), self), QAction(tr("Review"), self)
        self.resume.triggered.connect(self._toggle_pause)
        self.review_end.triggered.connect(self.review.trigger)
        self._add_buttons()
        live.changed.connect(self._refresh)
        app.page_changed.connect(self._refresh)
        self._refresh()

    def _add_buttons(self) -> None:
        panels = self._panels
        for action, sign in zip(self.steps, STEP_SIGNS, strict=True):
            action.setAutoRepeat(True)
            action.setToolTip(action.text())
            action.setIconText(isolate(sign))
            arrow = panels.add_button(action, panels.arrows, "flat", stays=True)
            arrow.setAccessibleName(action.text())
        panels.add_button(self.take_back, panels.steps, "flat")
        panels.steps.addStretch()
        panels.add_button(self.new_game, panels.steps)
        panels.add_button(self.hurry, panels.ruling.corner, "chip")
        panels.add_button(self.resume, panels.answers, "primary")
        for action, role in (self.review_end, "primary"), (self.again, ""):
            # Once the game is over, Space is no longer the clock.
            panels.add_button(action, panels.answers, role).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        panels.answers.addStretch()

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
        enabled: dict[QAction, object] = {
            self.take_back: controller.ply_to_take_back is not None,
            self.resume: controller.paused,
            **dict.fromkeys(self.steps[:2], self._panels.moves.ply_on_show),
            **dict.fromkeys(self.steps[2:], live.viewed is not None),
        }
        for action, condition in shown.items():
            action.setVisible(here and bool(condition))
        for action, condition in enabled.items():
            action.setEnabled(here and bool(condition))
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
        self._panels.page.hand.cancel()
        self._app.view.set_flipped(not self._app.view.flipped)

    def _new_game(self) -> None:
        from touchmove.places.play.new_game import NewGameDialog

        NewGameDialog(self._app).open()

    def _change_opponent(self) -> None:
        from touchmove.places.play.opponent_fields import OpponentDialog

        OpponentDialog(self._app).open()
