"""Nobody can move behind a dialog, so the clock stops while one is open."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from touchmove.app.shell import Shell
from touchmove.play.controller import Controller


class DialogWatch(QWidget):
    """An unseen widget, because Qt tells every widget of a window when a dialog blocks it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.page)
        self._shell = shell
        self._stopped: Controller | None = None
        self.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self._shell.hand.cancel()
            controller = self._shell.live.controller
            if not controller.paused:
                controller.pause()
                self._stopped = controller
        elif event.type() == QEvent.Type.WindowUnblocked:
            stopped, self._stopped = self._stopped, None
            if stopped is self._shell.live.controller and self._shell.is_on_board:
                stopped.resume()
        return super().event(event)
