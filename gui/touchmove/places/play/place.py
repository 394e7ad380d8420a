"""The Play place: the game's page, its menus, and the helpers that follow the game."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from touchmove.places.play.announcer import Announcer
from touchmove.places.play.arbiter_menu import ArbiterMenu
from touchmove.places.play.game_menu import GameMenu
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels, PlayPage
from touchmove.play.controller import Controller
from touchmove.widgets.app import App, Place, Request, ShowPage

if TYPE_CHECKING:
    from touchmove.places.play.computer import Computer
    from touchmove.places.play.score_panel import ScorePanel
    from touchmove.places.play.wood_card import WoodCard


class PlayPlace(Place):
    # The game whose clock a dialog has stopped.
    _stopped: Controller | None = None

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.page = PlayPage(app.live)
        self.set_home(self.page)
        self.panels = panels = Panels(app, self.page)
        # Each is brought in when a game first needs it.
        self.computer: Computer | None = None
        self.score: ScorePanel | None = None
        self._wood: WoodCard | None = None
        self.move_entry = entry = MoveEntry(app, panels)
        self.arbiter_menu = ArbiterMenu(app, panels, entry)
        self.game_menu = GameMenu(app, panels, entry)
        self.announcer = Announcer(app, self.page)
        app.live.changed.connect(self._on_changed)
        app.page_changed.connect(panels.lay_out)
        app.live.ended.connect(self._count_habits)
        self._on_changed()

    def event(self, event: QEvent) -> bool:
        """Qt tells every widget of a window when a dialog blocks it."""
        if event.type() == QEvent.Type.WindowBlocked:
            controller = self.app.live.controller
            self._stopped = None if controller.paused else controller
            self.page.hand.cancel()
            controller.pause()
        elif event.type() == QEvent.Type.WindowUnblocked and self._stopped:
            stopped, self._stopped = self._stopped, None
            if stopped is self.app.live.controller and self.app.is_on_board:
                stopped.resume()
        return super().event(event)

    def step_away(self) -> None:
        """The board is about to go out of sight."""
        self.app.live.typing_ends.emit()
        self.app.live.controller.pause()
        self.page.hand.cancel()

    def show_page(self, page: QWidget) -> None:
        if page is not self.page:
            self.step_away()
        super().show_page(page)

    def answer(self, request: Request) -> None:
        self.show_home()
        match request:
            case ShowPage(page="review"):
                self.review()
            case ShowPage(page="wood"):
                self.watch_wood().choose_board()

    def review(self) -> None:
        from touchmove.widgets.review.review import Review

        self.step_away()
        if self.score:
            self.score.hand_in()
            self._count_habits(only_correct=True)
        # It refuses during a tournament game.
        with self.app.reporting():
            self.show_page(Review(self.app, self.app.live.controller))

    def show_task(self, card: QWidget) -> None:
        self.panels.add_card(card)
        if self.computer:
            self.computer.hurry_while(card)

    def watch_wood(self) -> "WoodCard":
        from touchmove.places.play.wood_card import WoodCard

        if not self._wood:
            self._wood = WoodCard(self.app, self.panels, self.arbiter_menu, self.game_menu.resume)
            # Or loading the sounds would delay the first ruling.
            self.announcer.play()
        return self._wood

    def _on_changed(self) -> None:
        setup = self.app.live.controller.setup
        if setup.opponent and not self.computer:
            from touchmove.places.play.computer import Computer

            self.computer = Computer(self.app, self.panels, self._is_writing)
        if setup.keep_score and not self.score:
            from touchmove.places.play.score_panel import ScorePanel

            self.score = ScorePanel(self.app, self.panels)
        self.panels.lay_out()

    def _is_writing(self) -> bool:
        return bool(self.score and self.score.is_writing)

    def _count_habits(self, *, only_correct: bool = False) -> None:
        if self.app.live.controller.game.outcome:
            from touchmove.widgets.review_progress import record_habits

            record_habits(self.app.live, only_correct=only_correct)
