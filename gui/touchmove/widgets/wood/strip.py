"""Drills on the wood: a line that says what to set up, and then lets the hand answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.i18n import tr
from touchmove.laws.acts import PressClock
from touchmove.play.controller import Controller
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row_in
from touchmove.widgets.requests import WatchWood
from touchmove.widgets.wood.connection import connection_of
from touchmove.widgets.wood.dialog import ConnectDialog
from touchmove.widgets.wood.seat import WoodSeat


class WoodStrip(QWidget):
    """`table` gives the game of the question on show, while a hand is to answer it."""

    def __init__(
        self, app: App, table: Callable[[], Controller | None], view: BoardView, hand: Hand
    ) -> None:
        super().__init__()
        app.request(WatchWood())
        self.seat = WoodSeat(self, connection_of(app), table, view, hand)
        self.words = plain_label(role="heading")
        look.set_tone(self.words, "accent")
        row_in(
            self, Grow(self.words), button(tr("Board…"), lambda: ConnectDialog(app).open(), "flat")
        )
        self.seat.changed.connect(self._refresh)
        self._refresh()
        if not self.seat.connection.is_connected:
            ConnectDialog(app).open()

    def _refresh(self) -> None:
        if watcher := self.seat.watcher:
            watcher.controller.press_by = self._press
        ready = tr("Answer on the wooden board.") if watcher else ""
        self.words.setText(self.seat.request or ready)

    def _press(self) -> None:
        """The mouse can still answer, and its move is not on the wood."""
        table, watcher = self.seat.table(), self.seat.watcher
        if watcher and not (watcher.is_waiting or watcher.is_lost):
            watcher.press()
        elif table:
            table.act(PressClock())
