"""Connecting a wooden board, and the line that guides a drill on it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QWidget

from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.i18n import tr
from touchmove.laws.acts import PressClock
from touchmove.play.controller import Controller
from touchmove.widgets import look
from touchmove.widgets.app import App, WatchWood
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import Dialog
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import Grow, column_in, row, row_in
from touchmove.widgets.wood_seat import NOISE_LIMITS, SLIDE_LIMITS, WoodSeat, connection_of
from touchmove.wood import ports, status


class ConnectDialog(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app.window, tr("Connect a board"))
        self.setMinimumWidth(look.px(480))
        self._settings, self._connection = app.settings, connection_of(app)
        self._is_trying = False
        self.port = QComboBox(editable=True)
        self.port.setAccessibleName(tr("Port"))
        self.port.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.message = plain_label(bold=True)
        self.slide = _milliseconds(self._connection.times.slide, *SLIDE_LIMITS)
        self.noise = _milliseconds(self._connection.times.noise, *NOISE_LIMITS)
        self.go = button(tr("Connect"), self._connect)
        self.go.setDefault(True)
        self.leave = button(tr("Disconnect"), self._disconnect)

        times = QFormLayout()
        times.addRow(tr("A shorter stay on a square is a slide"), self.slide)
        times.addRow(tr("A shorter absence is noise"), self.noise)
        look_again = button(tr("Look again"), self._look)
        column_in(
            self,
            plain_label(tr("Plug in a DGT or Chessnut board."), role="heading"),
            plain_label(status.untried(), quiet=True),
            row(plain_label(tr("Port"), wrap=False), Grow(self.port), look_again),
            self.message,
            times,
            row(self.leave, None, button(tr("Cancel"), self.reject), self.go),
            margin=look.px(look.MARGIN),
            spacing=look.px(look.GAP),
        )
        self.leave.setVisible(self._connection.is_connected)
        self._connection.changed.connect(self._on_change)
        self._look()

    def reject(self) -> None:
        if self._is_trying:
            self._connection.close()
        super().reject()

    def _look(self) -> None:
        self._found = {f"{each.name} ({each.path})": each for each in ports.find_boards()}
        self.port.clear()
        self.port.addItems(list(self._found))
        if not self._found:
            self.port.setEditText(self._settings.recall("board_port", ""))
        say(self.message, "" if self.port.currentText() else status.no_board())

    def _connect(self) -> None:
        self._settings.update(slide_ms=self.slide.value(), noise_ms=self.noise.value())
        if not (typed := self.port.currentText().strip()):
            say(self.message, status.no_board(), "fault")
            return
        address = self._found.get(typed) or ports.address_of(typed)
        link = self._connection.link
        if link and link.address == address and self._connection.is_connected:
            self.accept()
            return
        self._connection.open(address)
        self._is_trying = True
        say(self.message, tr("Waiting for the board…"))

    def _disconnect(self) -> None:
        self._connection.close()
        self.accept()

    def _on_change(self) -> None:
        link = self._connection.link
        if self._is_trying and link and self._connection.is_connected:
            if not link.address.is_found:
                self._settings.remember("board_port", link.address.path)
            self._is_trying = False
            self.accept()
        elif self._connection.trouble:
            say(self.message, self._connection.trouble, "fault")


def _milliseconds(seconds: float, least: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, singleStep=100)
    box.setValue(round(seconds * 1000))
    # Translators: short for milliseconds.
    box.setSuffix(" " + tr("ms"))
    return box


class WoodStrip(QWidget):
    """`table` gives the game of the question on show, while a hand is to answer it."""

    def __init__(
        self, app: App, table: Callable[[], Controller | None], view: BoardView, hand: Hand
    ) -> None:
        super().__init__()
        app.request(WatchWood())
        self.seat = WoodSeat(self, connection_of(app), table, view, hand)
        self.words = plain_label(role="heading", tone="accent")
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
