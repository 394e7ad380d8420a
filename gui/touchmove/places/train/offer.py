"""The offer of the first of the seven days, at start-up."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from touchmove.i18n import tr
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import button, sign_button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row_in

# Whoever has made this many moves without it does not want the offer.
_PLIES_OFFERED = 6


class FirstDayOffer(QWidget):
    def __init__(self, app: App, column: QBoxLayout) -> None:
        super().__init__()
        self._app = app
        self.take = button(tr("Castle by hand"), self._take, "primary")
        self.dismiss = sign_button("×", tr("Dismiss"), self._withdraw, "flat")
        row_in(self, Grow(plain_label(tr("Used to playing online?"))), self.take, self.dismiss)
        column.addWidget(self)
        app.live.changed.connect(self._on_game)
        self._on_game()

    def _take(self) -> None:
        self._withdraw()
        self._app.request(ShowPage("train", "first day"))

    def _on_game(self) -> None:
        controller = self._app.live.controller
        if len(controller.game.plies) - len(controller.setup.moves) >= _PLIES_OFFERED:
            self._withdraw()
        else:
            self.setVisible(not controller.setup.tournament)

    def _withdraw(self) -> None:
        self._app.live.changed.disconnect(self._on_game)
        self.hide()
        self._app.settings.update(first_lesson_offered=True)
