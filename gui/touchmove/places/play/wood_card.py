"""The silent arbiter of a game on the wood: one card, to be read from a metre away."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from touchmove.i18n import text_tables, tr
from touchmove.laws import breached_duty
from touchmove.places.play.arbiter_menu import ArbiterMenu
from touchmove.places.play.page import Panels
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, WrappingRow, fill, row
from touchmove.widgets.ruling_card import RulingCard
from touchmove.widgets.wood import ConnectDialog, WoodSeat
from touchmove.wood import ports
from touchmove.wood.watcher import Watcher
from touchmove.wording.pieces import to_move
from touchmove.wording.reasons import how_broken
from touchmove.wording.rulings import verdict


class WoodCard(RulingCard):
    def __init__(self, app: App, panels: Panels, menu: ArbiterMenu, resume: QAction) -> None:
        super().__init__(app.show_article)
        self._app, self._live = app, app.live
        self._panels, self._menu, self._resume = panels, menu, resume
        self.seat = WoodSeat(app, lambda: app.live.controller, panels.page.hand)
        self.request = plain_label(role="decision", tone="accent")
        for label, size in (self.decision, 29), (self.reason, 18), (self.request, 24):
            label.setStyleSheet(f"font-size: {look.px(size)}px")
        # Above the reason, so that it is in sight even if a long card has to scroll.
        self.column.insertWidget(1, self.request)
        self.claim, self._claim = self._key(
            Watcher.claim, "C", tr("Claim (C)"), tr("My opponent broke touch-move"), "primary"
        )
        self.wave, self._wave = self._key(
            Watcher.wave_away, "W", tr("Accident (W)"), tr("That lift was an accident")
        )
        # Beside the article, since a long ruling leaves no room for another row.
        self.column.insertWidget(self.column.indexOf(self.articles), keys := QWidget())
        fill(WrappingRow(keys), self.articles, self.claim, self.wave)
        self.board = button(tr("Board…"), self.choose_board, "flat")
        self._untried = plain_label(ports.untried(), role="small")
        self.column.addLayout(row(Grow(self._untried), self.board))
        panels.add_card(self)
        self.seat.changed.connect(self._refresh)
        self._live.changed.connect(self._refresh)
        # Now, so that the first ruling is as quick as the rest.
        text_tables("reasons.toml")
        self._refresh()

    def choose_board(self) -> None:
        ConnectDialog(self._app).open()

    def _key(
        self, do: Callable[[Watcher], None], key: str, text: str, name: str, role: str = ""
    ) -> tuple[QPushButton, QAction]:
        def act() -> None:
            if (watcher := self.seat.watcher) and self.isVisible():
                with watcher.controller.gesture():
                    do(watcher)

        return button(text, act, role), self._app.add_action("arbiter", name, act, key)

    def _refresh(self) -> None:
        is_connected = self.seat.connection.is_connected
        self._live.set_wooden(is_connected)
        # On the wood, C claims at once: nobody is at the mouse to choose from a list.
        self._menu.call.setShortcut("" if is_connected else "C")
        controller, watcher = self._live.controller, self.seat.watcher
        may_claim = bool(watcher and watcher.may_claim)
        may_wave = bool(watcher and watcher.may_wave_away)
        for part in self.claim, self._claim:
            part.setVisible(may_claim)
        # In tournament play, a button that came with each lift would give the touch away.
        is_told = may_claim or controller.hints or bool(watcher and watcher.shows_refused_move)
        self.wave.setVisible(may_wave and is_told)
        self._wave.setVisible(may_wave)
        self._resume.setVisible(not (watcher and watcher.holds_clock))
        if is_connected:
            self._show_words(may_claim)
        self.setVisible(is_connected)
        self._panels.ruling.setHidden(is_connected)
        self._panels.lay_out()

    def _show_words(self, may_claim: bool) -> None:
        controller, trouble = self._live.controller, self.seat.connection.trouble
        game, watcher = controller.game, self.seat.watcher
        before = self.decision.text(), self.request.text()
        request = below = self.seat.request
        if may_claim:
            if game.turn.table_move and game.turn.shows_breach:
                duty = breached_duty(game.turn, game.turn.table_move)
            else:
                assert game.breach
                duty = game.breach.why[0]
            # Both players read this, so it names the one who did it.
            broken = tr("Touch-move was broken.")
            self.show_words(broken, how_broken(duty), verdict([duty]).articles, tone="touch")
        elif controller.said and not (watcher and watcher.computers_move):
            self.show_rulings(controller.said, lifted=True)
        elif request:
            self.show_words(request, tone="fault" if trouble else "accent")
            below = ""
        else:
            self.show_words(to_move(game.turn.color), self._hint())
        show_or_hide(self.request, below)
        for part in self._untried, self.board:
            part.setVisible(bool(trouble) or self.articles.isHidden())
        if before != (self.decision.text(), below) and (may_claim or request):
            announce(self, f"{self.decision.text()} {below}")

    def _hint(self) -> str:
        controller, watcher = self._live.controller, self.seat.watcher
        if controller.paused or (watcher and watcher.holds_clock and not watcher.is_waiting):
            return tr("The clock is paused.")
        if controller.is_computers_turn or controller.hints or not watcher or watcher.has_lever:
            return ""
        if controller.game.clock or controller.setup.opponent:
            return tr("Make your move, then press the clock with Space.")
        return ""
