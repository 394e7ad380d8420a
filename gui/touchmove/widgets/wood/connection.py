"""The window's one line to a board, which games and drills share."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from touchmove.widgets.app import App
from touchmove.widgets.background import on_window_thread
from touchmove.wood.link import Link, Trouble
from touchmove.wood.ports import Address
from touchmove.wood.reading import BoardReading, Times

# In milliseconds. The settings file may hold any number.
SLIDE_LIMITS, NOISE_LIMITS = (200, 5000), (100, 2000)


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
        return Times(
            _seconds(chosen.slide_ms, *SLIDE_LIMITS), _seconds(chosen.noise_ms, *NOISE_LIMITS)
        )

    def open(self, address: Address) -> None:
        self.close()
        # What an earlier link had already sent is told apart by this.
        self._token = token = object()
        self.link = Link(
            address, on_window_thread(self, lambda item: self._on_arrival(token, item))
        )

    def close(self) -> None:
        if self.link:
            self.link.close()
            self.link, self.is_connected, self.trouble = None, False, ""
            self.changed.emit()

    def _on_arrival(self, token: object, item: BoardReading | Trouble) -> None:
        if self.link is None or token is not self._token:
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


@cache
def connection_of(app: App) -> Connection:
    return Connection(app)
