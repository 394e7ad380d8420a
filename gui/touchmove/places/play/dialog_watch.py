"""Nobody can move behind a dialog, so the clock stops while one is open."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from touchmove.places.play.page import PlayPage
from touchmove.play.controller import Controller
from touchmove.widgets.app import App


class DialogWatch(QWidget):
    """An unseen widget, because Qt tells every widget of a window when a dialog blocks it."""

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(page)
        self._app, self._hand = app, page.hand
        self._stopped: Controller | None = None
        self.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self._hand.cancel()
            controller = self._app.live.controller
            if not controller.paused:
                controller.pause()
                self._stopped = controller
        elif event.type() == QEvent.Type.WindowUnblocked:
            stopped, self._stopped = self._stopped, None
            if stopped is self._app.live.controller and self._app.is_on_board:
                stopped.resume()
        return super().event(event)
