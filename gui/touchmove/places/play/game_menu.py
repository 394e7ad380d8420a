"""The Game menu and its buttons: starting, reviewing, taking back, and stepping through."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy

from touchmove.app.shell import Shell
from touchmove.i18n import isolate, tr
from touchmove.widgets import look
from touchmove.widgets.controls import STEP_SIGNS

if TYPE_CHECKING:
    from touchmove.places.play.computer import Computer


class GameMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        add, live, moves = shell.add_action, shell.live, shell.panels.moves
        menu = shell.menus["game"]
        self.new_game = add(menu, tr("&New game…"), self._new_game, "Ctrl+N")
        self.new_game.setIconText(tr("New game"))
        self.again = add(menu, tr("Play &again"), live.play_again)
        add(menu, tr("&Earlier games…"), self._earlier_games, "Ctrl+G")
        self.opponent = add(menu, tr("Change &opponent…"), self._change_opponent)
        self.wood = add(menu, tr("Connect a &board…"), self._connect_board)
        self.review = add(menu, tr("&Review"), shell.play.review, "Ctrl+R")
        menu.addSeparator()
        self.take_back = add(menu, tr("&Take back"), self._take_back, "Ctrl+Z")
        self.pause = add(menu, tr("&Pause the clock"), self._toggle_pause, "P")
        self.pause.setCheckable(True)
        self.hurry = add(menu, tr("Move no&w"), self._hurry)
        self.hurry.setVisible(False)
        self.flip = add(menu, tr("&Flip the board"), self._turn_board, "F")
        menu.addSeparator()
        self.steps = (
            add(menu, tr("First position"), lambda: live.view(0), "Home"),
            add(menu, tr("Previous move"), lambda: moves.step(-1), ("PgUp", "Ctrl+Left")),
            add(menu, tr("Next move"), lambda: moves.step(1), ("PgDown", "Ctrl+Right")),
            add(menu, tr("Last position"), lambda: live.view(None), "End"),
        )
        # These have buttons only.
        self.resume, self.review_end = QAction(tr("Resume"), self), QAction(tr("Review"), self)
        self.resume.triggered.connect(self._toggle_pause)
        self.review_end.triggered.connect(self.review.trigger)
        self.more = QMenu(tr("More"), shell.page)
        self._add_buttons()
        live.changed.connect(self._refresh)
        shell.page_changed.connect(self._refresh)
        self._refresh()

    def follow(self, computer: "Computer") -> None:
        computer.thinking.connect(self.hurry.setVisible)
        self.hurry.setVisible(computer.is_thinking)

    def _add_buttons(self) -> None:
        panels, play = self._shell.panels, self._shell.play
        for action, sign in zip(self.steps, STEP_SIGNS, strict=True):
            action.setAutoRepeat(True)
            action.setToolTip(action.text())
            action.setIconText(isolate(sign))
            panels.add_button(action, panels.arrows, "flat", stays=True).setAccessibleName(
                action.text()
            )
        panels.add_button(self.take_back, panels.steps, "flat")
        panels.steps.addStretch()
        panels.add_button(self.new_game, panels.steps)
        panels.add_button(self.hurry, panels.ruling.corner, "chip")
        panels.add_button(self.resume, panels.answers, "primary")
        for action, role in (self.review_end, "primary"), (self.again, ""):
            # Once the game is over, Space is no longer the clock.
            panels.add_button(action, panels.answers, role).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        panels.answers.addStretch()

        self.more.addActions([self.flip, self.pause, self.opponent, self.wood, self.review])
        self.more.addSeparator()
        for menu in play.chair.slips, play.chair.decisions, play.arbiter_menu.resigning:
            self.more.addMenu(menu)
        self.more.menuAction().setIconText(isolate("···"))
        more = panels.add_button(self.more.menuAction(), panels.words)
        more.setAccessibleName(tr("More"))
        more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        more.setMinimumWidth(look.px(38))

    def _refresh(self) -> None:
        live, here = self._shell.live, self._shell.is_on_board
        controller, game = live.controller, live.controller.game
        enabled: dict[QAction, object] = {
            self.take_back: controller.ply_to_take_back is not None,
            self.pause: game.clock and not game.outcome,
            self.resume: controller.paused,
            self.flip: True,
            self.opponent: not game.outcome,
            # In tournament play it would point out what a player could still claim or correct.
            self.review: controller.events and (controller.hints or game.outcome),
            self.review_end: controller.events and game.outcome,
            self.again: game.outcome,
            self.more.menuAction(): not game.outcome,
            **dict.fromkeys(self.steps[:2], self._shell.panels.moves.ply_on_show),
            **dict.fromkeys(self.steps[2:], live.viewed is not None),
        }
        for action, condition in enabled.items():
            action.setEnabled(here and bool(condition))
        self.pause.setVisible(bool(game.clock))
        self.pause.setChecked(controller.paused)

    def _toggle_pause(self) -> None:
        controller = self._shell.live.controller
        if controller.paused:
            controller.resume()
        else:
            controller.pause()

    def _hurry(self) -> None:
        if computer := self._shell.play.computer:
            computer.hurry()

    def _take_back(self) -> None:
        self._shell.live.view(None)
        self._shell.live.controller.take_back()

    def _turn_board(self) -> None:
        self._shell.hand.cancel()
        self._shell.view.set_flipped(not self._shell.view.flipped)

    def _new_game(self) -> None:
        from touchmove.places.play.new_game import ask_new_game

        ask_new_game(self._shell)

    def _change_opponent(self) -> None:
        from touchmove.places.play.new_game import ask_opponent

        ask_opponent(self._shell)

    def _connect_board(self) -> None:
        from touchmove.widgets.wood import connect_board

        self._shell.show_board()
        connect_board(self._shell)

    def _earlier_games(self) -> None:
        self._shell.go_games().show_earlier_games()
