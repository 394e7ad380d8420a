"""A wooden board in the window: connecting it, and seating it at one game at a time."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from touchmove.board.hand import Hand
from touchmove.i18n import tr
from touchmove.play.controller import Controller
from touchmove.play.picture import Mark, Sign
from touchmove.widgets import look
from touchmove.widgets.app import App, WatchWood
from touchmove.widgets.background import on_window_thread
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label, say
from touchmove.widgets.layout import Grow, row, row_in
from touchmove.wood import ports
from touchmove.wood.link import Link, Trouble
from touchmove.wood.memory import Times
from touchmove.wood.ports import Address
from touchmove.wood.reading import BoardReading
from touchmove.wood.watcher import Watcher

# In milliseconds. The settings file may hold any number.
SLIDE_LIMITS, NOISE_LIMITS = (200, 5000), (100, 2000)
# To name more squares than this would not help.
_MOST_NAMED = 8
_LONGEST_PORT = 500


class Connection(QObject):
    # With each reading and each Trouble, and with None when the board is let go.
    news = Signal(object)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._settings = app.settings
        self.link: Link | None = None
        # From the board's first answer until the user lets it go, even while its cable is out.
        self.is_connected = False
        self.trouble = ""
        app.closing.connect(self.close)

    @property
    def times(self) -> Times:
        chosen = self._settings.current
        slide = _seconds(chosen.slide_ms, *SLIDE_LIMITS)
        return Times(slide, _seconds(chosen.noise_ms, *NOISE_LIMITS))

    def open(self, address: Address) -> None:
        self.close()
        deliver = on_window_thread(self, lambda item: self._on_arrival(link, item))
        self.link = link = Link(address, deliver)

    def close(self) -> None:
        if self.link:
            self.link.close()
            self.link, self.is_connected, self.trouble = None, False, ""
            self.news.emit(None)

    def _on_arrival(self, link: Link, item: BoardReading | Trouble) -> None:
        if link is not self.link:  # It was sent before that link was closed.
            return
        if isinstance(item, BoardReading):
            self.is_connected, self.trouble = True, ""
        elif item.is_final:
            self.link, self.trouble = None, item.message
        else:
            self.trouble = self.trouble or item.message
        self.news.emit(item)


def _seconds(milliseconds: int, least: int, most: int) -> float:
    return max(least, min(milliseconds, most)) / 1000


class WoodSeat(QObject):
    """It reads the wood while the hand's board is on show. `table` gives the game, if any."""

    # Something that is not in the game: the squares that differ, or the state of the line.
    changed = Signal()

    def __init__(self, app: App, table: Callable[[], Controller | None], hand: Hand) -> None:
        super().__init__(hand)
        self.connection, self.table, self._hand = app.only_child(Connection), table, hand
        self._watcher: Watcher | None = None
        self._state: object = None
        self.connection.news.connect(self._on_news)
        hand.more_marks = self._marks

    @property
    def watcher(self) -> Watcher | None:
        """None until the board has been read in this game."""
        return self._watcher if self._watcher and self._watcher.controller is self.table() else None

    @property
    def request(self) -> str:
        """What must be done on the wood before play goes on, if anything."""
        if self.connection.trouble or not (watcher := self.watcher):
            return self.connection.trouble
        if len(watcher.astray) > _MOST_NAMED and not watcher.is_in_doubt:
            return tr("Set up the pieces as on the screen.")
        return watcher.request

    def _on_news(self, item: BoardReading | Trouble | None) -> None:
        connection, table, watcher = self.connection, self.table(), self.watcher
        if isinstance(item, BoardReading) and table and self._hand.view.isVisible():
            self._watcher = watcher = watcher or Watcher(table, connection.times)
            watcher.times = connection.times
            watcher.read(item)
        elif watcher:
            # Each time, since somebody may have started the clock meanwhile.
            watcher.lose()
        if watcher and not connection.is_connected:
            watcher.controller.press_by = None
            self._watcher = watcher = None
        seen = watcher and (watcher, watcher.astray, watcher.holds_clock, watcher.has_lever)
        if (state := (connection.is_connected, self.request, seen)) != self._state:
            self._state = state
            if connection.link:
                connection.link.lights = watcher.lights if watcher else ()
            self._hand.follow()
            self.changed.emit()

    def _marks(self) -> list[Mark]:
        if not (watcher := self.watcher):
            return []
        if (ply := watcher.computers_move) and ply.move:
            return [Mark(Sign.NEXT_STEP, ply.move.from_square, ply.move.to_square)]
        return [Mark(Sign.CULPRIT, square) for square in watcher.astray]


class ConnectDialog(FormDialog):
    def __init__(self, app: App) -> None:
        super().__init__(app.window, tr("Connect a board"), Standard.Cancel, width=look.px(480))
        self._settings, self._connection = app.settings, app.only_child(Connection)
        self._tried: Address | None = None
        self.port = QComboBox(editable=True)
        self.port.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.port.setAccessibleName(tr("Port"))
        self.port.setLineEdit(QLineEdit(maxLength=_LONGEST_PORT))
        self.message = plain_label(bold=True)
        self.slide = _milliseconds(self._connection.times.slide, *SLIDE_LIMITS)
        self.noise = _milliseconds(self._connection.times.noise, *NOISE_LIMITS)
        self.go = button(tr("Connect"), self._connect)
        self.go.setDefault(True)
        self.leave = button(tr("Disconnect"), self._connection.close)
        self.leave.clicked.connect(self.accept)
        for each in self.leave, self.go:
            self.buttons.addButton(each, self.buttons.ButtonRole.ActionRole)

        form, look_again = self.form, button(tr("Look again"), self._look)
        form.addRow(plain_label(tr("Plug in a DGT or Chessnut board."), role="heading"))
        form.addRow(plain_label(ports.untried(), quiet=True))
        form.addRow(row(plain_label(tr("Port"), wrap=False), Grow(self.port), look_again))
        form.addRow(self.message)
        form.addRow(tr("A shorter stay on a square is a slide"), self.slide)
        form.addRow(tr("A shorter absence is noise"), self.noise)
        self.leave.setVisible(self._connection.is_connected)
        self._connection.news.connect(self._on_news)
        self._look()

    def reject(self) -> None:
        if self._tried and not self._connection.is_connected:
            self._connection.close()
        super().reject()

    def _look(self) -> None:
        self._found = {f"{each.name} ({each.path})": each for each in ports.find_boards()}
        self.port.clear()
        self.port.addItems(list(self._found) or [self._settings.recall("board_port", "")])
        say(self.message, "" if self.port.currentText() else ports.no_board())

    def _connect(self) -> None:
        self._settings.update(slide_ms=self.slide.value(), noise_ms=self.noise.value())
        if not (typed := self.port.currentText().strip()):
            say(self.message, ports.no_board(), "fault")
            return
        address, link = self._found.get(typed) or ports.address_of(typed), self._connection.link
        if not link or link.address != address:
            self._connection.open(address)
        self._tried = address
        say(self.message, tr("Waiting for the board…"))

    def _on_news(self, item: BoardReading | Trouble | None) -> None:
        if self._tried and isinstance(item, BoardReading):
            if not self._tried.is_found:
                self._settings.remember("board_port", self._tried.path)
            self.accept()
        elif isinstance(item, Trouble) and item.message != self.message.text():
            say(self.message, item.message, "fault")


def _milliseconds(seconds: float, least: int, most: int) -> QSpinBox:
    # Translators: short for milliseconds.
    box = QSpinBox(minimum=least, maximum=most, singleStep=100, suffix=" " + tr("ms"))
    box.setValue(round(seconds * 1000))
    return box


class WoodStrip(QWidget):
    """`table` gives the game of the question on show, while a hand is to answer it."""

    def __init__(self, app: App, table: Callable[[], Controller | None], hand: Hand) -> None:
        super().__init__()
        app.request(WatchWood())
        self.seat = WoodSeat(app, table, hand)
        self.words = plain_label(role="heading", tone="accent")
        board = button(tr("Board…"), lambda: ConnectDialog(app).open(), "flat")
        row_in(self, Grow(self.words), board)
        self.seat.changed.connect(self._refresh)
        self._refresh()
        if not self.seat.connection.is_connected:
            board.click()

    def _refresh(self) -> None:
        ready = tr("Answer on the wooden board.") if self.seat.watcher else ""
        self.words.setText(self.seat.request or ready)
