"""The silent arbiter of a game on the wood: one card, to be read from a metre away."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton

from touchmove.i18n import tr
from touchmove.laws import Ruling, breached_duty
from touchmove.places.play.arbiter_menu import ArbiterMenu
from touchmove.places.play.page import Panels
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.labels import announce, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, row
from touchmove.widgets.ruling_card import RulingCard
from touchmove.widgets.wood import ConnectDialog, WoodSeat, connection_of
from touchmove.wood import ports
from touchmove.wood.watcher import Watcher
from touchmove.wording.pieces import to_move
from touchmove.wording.reasons import how_broken
from touchmove.wording.rulings import verdict

# Of the decision, its reason and the request. The first that fit are taken.
_SIZES = (34, 22, 26), (29, 20, 24), (25, 18, 22), (21, 15, 18)


class WoodCard(RulingCard):
    def __init__(self, app: App, panels: Panels, menu: ArbiterMenu, resume: QAction) -> None:
        super().__init__(app.show_article)
        self._app, self._live = app, app.live
        self._panels, self._menu, self._resume = panels, menu, resume
        view, hand = panels.page.view, panels.page.hand
        self.seat = WoodSeat(self, connection_of(app), lambda: app.live.controller, view, hand)
        self.request = plain_label(role="decision")
        look.set_tone(self.request, "accent")
        self.column.insertWidget(self.column.count() - 1, self.request)
        self.claim, self._claim = self._key(
            Watcher.claim, "C", tr("Claim (C)"), tr("My opponent broke touch-move"), "primary"
        )
        self.wave, self._wave = self._key(
            Watcher.wave_away, "W", tr("Accident (W)"), tr("That lift was an accident")
        )
        self.column.addLayout(row(self.claim, self.wave, None))
        self.board = button(tr("Board…"), self.choose_board, "flat")
        self._untried = plain_label(ports.untried(), role="small")
        self.column.addLayout(row(Grow(self._untried), self.board))
        self._fitted_to = 0, 0
        self.hide()
        panels.add_card(self)
        panels.page.side.installEventFilter(self)
        self.seat.connection.changed.connect(self._on_connection)
        self.seat.changed.connect(self._refresh)
        self._live.changed.connect(self._refresh)
        app.closing.connect(self.seat.connection.close)
        self._refresh()

    def choose_board(self) -> None:
        ConnectDialog(self._app).open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_reshaped = event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
        if is_reshaped and self._room() != self._fitted_to:
            self._fit()
        return False

    def _key(
        self, do: Callable[[Watcher], None], key: str, text: str, name: str, role: str = ""
    ) -> tuple[QPushButton, QAction]:
        def act() -> None:
            if (watcher := self.seat.watcher) and self.isVisible():
                with watcher.controller.gesture():
                    do(watcher)

        return button(text, act, role), self._app.add_action("arbiter", name, act, key)

    def _on_connection(self) -> None:
        controller, is_connected = self._live.controller, self.seat.connection.is_connected
        if controller.setup.wooden != is_connected:
            controller.amend(wooden=is_connected)
        self._fit()
        # On the wood, C claims at once: nobody is at the mouse to choose from a list.
        self._menu.call.setShortcut("" if is_connected else "C")
        self._refresh()

    def _refresh(self) -> None:
        controller, watcher = self._live.controller, self.seat.watcher
        if watcher and watcher.controller is not controller:
            watcher = None
        controller.press_by = watcher.press if watcher else None
        may_claim = bool(watcher and watcher.may_claim)
        may_wave = bool(watcher and watcher.may_wave_away)
        for part in self.claim, self._claim:
            part.setVisible(may_claim)
        # In tournament play, a button that came with each lift would give the touch away.
        is_told = may_claim or controller.hints or bool(watcher and watcher.shows_refused_move)
        self.wave.setVisible(may_wave and is_told)
        self._wave.setVisible(may_wave)
        self._resume.setVisible(not (watcher and watcher.holds_clock))
        self._panels.make_way(self.seat.connection.is_connected)
        if not self.seat.connection.is_connected:
            return

        before, request = (self.decision.text(), self.request.text()), self.seat.request
        if watcher and may_claim:
            # Both players read this, so it names the one who did it.
            duty, broken = _broken_duty(watcher), tr("Touch-move was broken.")
            self.show_words(broken, how_broken(duty), verdict([duty]).articles, tone="touch")
        elif controller.said and not self.seat.computers_move:
            self.show_rulings(controller.said, lifted=True)
        elif request:
            self.show_words(request, tone="fault" if self.seat.connection.trouble else "accent")
            request = ""
        else:
            color = controller.game.turn.color
            self.show_words(to_move(color), self._hint())
        show_or_hide(self.request, request)
        is_ruling = self.articles.isVisibleTo(self) and not self.seat.connection.trouble
        self._untried.setVisible(not is_ruling)
        self.board.setVisible(not is_ruling)
        self._fit()
        if before != (self.decision.text(), request) and (may_claim or self.seat.request):
            announce(self, f"{self.decision.text()} {request}")

    def _room(self) -> tuple[int, int]:
        """The width and the height that this card and the list of moves have to share."""
        panels = self._panels
        width, height = panels.page.side.width(), panels.page.side.height()
        boxes, sharing = (panels.column, panels.shelf.column), (self, panels.score, panels.shelf)
        for item in (box.itemAt(index) for box in boxes for index in range(box.count())):
            if item and not item.isEmpty() and item.widget() not in sharing:
                needed = max(item.heightForWidth(width), item.minimumSize().height())
                height -= needed + panels.column.spacing()
        return width, height

    def _fit(self) -> None:
        """As large as there is room for. For a long ruling, the list of moves makes way."""
        self._fitted_to = width, room = self._room()
        score, call = self._panels.score, self._menu.call_card
        self.setVisible(self.seat.connection.is_connected and (not call or call.isHidden()))
        if self.isHidden():
            score.show()
            return
        for_moves = score.minimumSizeHint().height() + self._panels.column.spacing()
        # The player may have to write there, or to start the next game.
        stays = self._live.controller.setup.keep_score or bool(self._live.controller.game.outcome)
        for sizes in _SIZES:
            for label, size in zip((self.decision, self.reason, self.request), sizes, strict=True):
                if label.styleSheet() != (style := f"font-size: {look.px(size)}px"):
                    label.setStyleSheet(style)
            if (spare := room - self.heightForWidth(width)) >= for_moves * stays:
                break
        score.setVisible(stays or spare >= for_moves)

    def _hint(self) -> str:
        controller, watcher = self._live.controller, self.seat.watcher
        if controller.paused or (watcher and watcher.holds_clock and not watcher.is_waiting):
            return tr("The clock is paused.")
        if controller.is_computers_turn or controller.hints or not watcher or watcher.has_lever:
            return ""
        if controller.game.clock or controller.setup.opponent:
            return tr("Make your move, then press the clock with Space.")
        return ""


def _broken_duty(watcher: Watcher) -> Ruling:
    game = watcher.controller.game
    if game.turn.table_move and not game.turn.made:
        return breached_duty(game.turn, game.turn.table_move)
    assert game.breach
    return game.breach.why[0]
