"""Work that may take seconds, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

_WORKER = ThreadPoolExecutor(1)


class Background(QObject):
    """Only the latest work is answered. The worker never touches Qt, so a page may close."""

    # With the Future, whose `result` raises what the work raised.
    done = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Future[Any] = Future()
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._on_tick)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Callable[[], object]) -> None:
        self.cancel()
        self._work = _WORKER.submit(work)
        self._timer.start()

    def cancel(self) -> None:
        self._work.cancel()
        self._timer.stop()

    def _on_tick(self) -> None:
        if self._work.done():
            self._timer.stop()
            self.done.emit(self._work)
