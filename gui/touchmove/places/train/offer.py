"""The seven days at start-up: the offer of the first, or the game that a day was left in."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from touchmove.i18n import tr
from touchmove.widgets.app import App, ShowPage
from touchmove.widgets.controls import button, sign_button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row_in

# Whoever has made this many moves without it does not want the offer.
_PLIES_OFFERED = 6
# The settings keep here the name of the record of a day's game, while the day waits for it.
DAYS_GAME = "week game"


def take_up_the_day(app: App) -> None:
    """If the game on the board is a day's, put its task beside it again."""
    record = app.live.record
    if record and record.path and record.path.name == app.settings.recall(DAYS_GAME, ""):
        app.request(ShowPage("train", "day in play"))
        app.show_board()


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
