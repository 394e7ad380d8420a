"""A wooden board in the window: connecting it, and seating it at one game at a time."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.i18n import tr
from touchmove.laws import Ply
from touchmove.laws.acts import PressClock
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
from touchmove.wood.ports import Address
from touchmove.wood.reading import BoardReading, Times, differing, placement
from touchmove.wood.watcher import Watcher, garbled, squares_named

# In milliseconds. The settings file may hold any number.
SLIDE_LIMITS, NOISE_LIMITS = (200, 5000), (100, 2000)
# To name more squares than this would not help.
_MOST_NAMED = 8


class Connection(QObject):
    read = Signal(object)
    # A board has answered, or is lost, or has been let go.
    changed = Signal()
    # Another try at a lost board has failed.
    still_lost = Signal()

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._settings = app.settings
        self.link: Link | None = None
        # From the board's first answer until the user lets it go, even while its cable is out.
        self.is_connected = False
        self.trouble = ""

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
            self.changed.emit()

    def _on_arrival(self, link: Link, item: BoardReading | Trouble) -> None:
        if link is not self.link:  # It was sent before that link was closed.
            return
        if isinstance(item, BoardReading):
            if self.trouble or not self.is_connected:
                self.is_connected, self.trouble = True, ""
                self.changed.emit()
            self.read.emit(item)
        elif item.is_final:
            self.link, self.trouble = None, item.message
            self.changed.emit()
        elif self.trouble:
            self.still_lost.emit()
        else:
            self.trouble = item.message
            self.changed.emit()


def _seconds(milliseconds: int, least: int, most: int) -> float:
    return max(least, min(milliseconds, most)) / 1000


def connection_of(app: App) -> Connection:
    return app.only_child(Connection)


class WoodSeat(QObject):
    """It reads the wood only while `view` is on show. `table` gives the game, if there is one."""

    # Something that is not in the game: the squares that differ, or the state of the line.
    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        connection: Connection,
        table: Callable[[], Controller | None],
        view: BoardView,
        hand: Hand,
    ) -> None:
        super().__init__(parent)
        self.connection, self.table, self._view, self._hand = connection, table, view, hand
        self.watcher: Watcher | None = None
        self._state: object = None
        self._is_marked = False
        connection.read.connect(self._on_reading)
        connection.changed.connect(self._on_connection)
        # Somebody may have started the clock meanwhile.
        connection.still_lost.connect(self._on_connection)
        hand.changed.connect(self._mark)

    @property
    def computers_move(self) -> Ply | None:
        """The computer's last move, if that is all that the wood lacks."""
        if not self.watcher or not self.watcher.is_waiting:
            return None
        controller = self.watcher.controller
        game = controller.game.with_move_made()
        if not game.plies or not controller.seats.is_computer(game.plies[-1].board.turn):
            return None
        squares = differing(placement(game.plies[-1].board), self.watcher.wanted)
        return game.plies[-1] if set() < self.watcher.astray <= squares else None

    @property
    def request(self) -> str:
        """What must be done on the wood before play goes on, if anything."""
        if self.connection.trouble or not self.watcher:
            return self.connection.trouble
        if self.watcher.is_in_doubt:
            return garbled()
        if ply := self.computers_move:
            return tr("Make the computer’s move: {move}", move=ply.san)
        astray = self.watcher.astray
        if len(astray) > _MOST_NAMED:
            return tr("Set up the pieces as on the screen.")
        if astray and (self.watcher.is_waiting or not self.watcher.controller.is_computers_turn):
            unbroken = squares_named(astray).replace(" ", "\N{NO-BREAK SPACE}")
            return tr("Put these squares right: {squares}", squares=unbroken)
        return ""

    def _on_reading(self, reading: BoardReading) -> None:
        table = self.table()
        if self.watcher and self.watcher.controller is not table:
            self.watcher = None
        if table and self._view.isVisible():
            self.watcher = self.watcher or Watcher(table, self.connection.times)
            self.watcher.times = self.connection.times
            self.watcher.read(reading)
        elif self.watcher and not self.watcher.is_lost:
            self.watcher.lose()
        self._follow()

    def _on_connection(self) -> None:
        if self.watcher:
            self.watcher.lose()
        if not self.connection.is_connected:
            self.watcher = None
        self._follow()

    def _follow(self) -> None:
        watcher, link = self.watcher, self.connection.link
        seen = watcher and (watcher, watcher.astray, watcher.holds_clock, watcher.has_lever)
        state = self.connection.is_connected, self.request, seen
        if state != self._state:
            self._state = state
            if link:
                link.light(watcher.lights if watcher else ())
            if self._is_marked or (watcher and watcher.astray):
                self._hand.follow()
            self.changed.emit()

    def _mark(self) -> None:
        astray = self.watcher.astray if self.watcher else set()
        marks = [Mark(Sign.CULPRIT, square) for square in astray]
        if (ply := self.computers_move) and ply.move:
            marks = [Mark(Sign.NEXT_STEP, ply.move.from_square, ply.move.to_square)]
        self._is_marked = bool(marks)
        if marks:
            self._view.show_picture(self._view.picture.with_marks(marks))


class ConnectDialog(FormDialog):
    def __init__(self, app: App) -> None:
        super().__init__(app.window, tr("Connect a board"), Standard.Cancel, width=look.px(480))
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
        say(self.message, "" if self.port.currentText() else ports.no_board())

    def _connect(self) -> None:
        self._settings.update(slide_ms=self.slide.value(), noise_ms=self.noise.value())
        if not (typed := self.port.currentText().strip()):
            say(self.message, ports.no_board(), "fault")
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
