"""The one way back from another thread to the window's."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future


class _Courier(QObject):
    """It outlives every page, so no thread ever touches a page that is being deleted."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], object]) -> None:
        call()


_COURIER = _Courier()


def on_window_thread(owner: QObject, slot: Callable[..., object]) -> Callable[..., None]:
    """A function that any thread may call. The slot runs later, unless its owner has gone."""

    def send(*arguments: object) -> None:
        with suppress(RuntimeError):  # The program may be ending.
            _COURIER.sent.emit(lambda: isValid(owner) and slot(*arguments))

    return send


class Background(QObject):
    """Work that may take seconds. Only the latest is answered, and none that was cancelled."""

    # With the Future, whose `result` raises what the work raised.
    done = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Future[Any] | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def start(self, work: Callable[[], object]) -> None:
        self.follow(_worker().submit(work))

    def follow(self, work: "Future[Any]") -> None:
        """For work that has a thread of its own, such as an engine's."""
        self.cancel()
        self._work = work
        work.add_done_callback(on_window_thread(self, self._on_done))

    def cancel(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None

    def _on_done(self, work: "Future[Any]") -> None:
        if work is self._work:
            self._work = None
            if not work.cancelled():
                self.done.emit(work)


@cache
def _worker() -> "Executor":
    from concurrent.futures import ThreadPoolExecutor  # Too heavy for start-up.

    return ThreadPoolExecutor(1)
