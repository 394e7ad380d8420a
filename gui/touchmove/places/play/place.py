"""The Play place: the game's page, its menus, and the helpers that follow the game."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.places.play.announcer import Announcer, Sounds
from touchmove.places.play.arbiter_menu import ArbiterMenu
from touchmove.places.play.game_menu import DialogWatch, GameMenu
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import Panels, PlayPage
from touchmove.widgets.app import App, Place, Request, ShowPage
from touchmove.widgets.labels import announce

if TYPE_CHECKING:
    from touchmove.places.play.computer import Computer
    from touchmove.places.play.score_panel import ScorePanel
    from touchmove.places.play.wood_card import WoodCard


class PlayPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.page = PlayPage(app.live, app.settings)
        self.set_home(self.page)
        self.panels = panels = Panels(app, self.page)
        # Each is brought in when a game first needs it.
        self.computer: Computer | None = None
        self.score: ScorePanel | None = None
        self._wood: WoodCard | None = None
        self.move_entry = entry = MoveEntry(app, panels)
        self.arbiter_menu = ArbiterMenu(app, panels, entry)
        self.game_menu = GameMenu(app, panels, entry)
        self.announcer = Announcer(self.page, app.live)
        self.sounds = Sounds(app)
        self.dialog_watch = DialogWatch(app, self.page)
        app.live.notified.connect(self._on_notice)
        app.live.changed.connect(self._on_changed)
        for signal in app.live.changed, app.page_changed:
            signal.connect(self.panels.lay_out)
        app.live.ended.connect(self._count_habits)
        self.panels.notice.dismissed.connect(lambda: app.live.notify(""))
        self.panels.notice.show_text(app.live.notice)
        self._on_changed()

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

        if self.score:
            self.app.live.typing_ends.emit()
            self.score.hand_in()
            self._count_habits(only_correct=True)
        self.app.live.controller.pause()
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
        return self._wood

    def bookmark(self) -> object:
        link = self._wood and self._wood.seat.connection.link
        return self.current_page is not self.page, link.address if link else None

    def reopen(self, bookmark: object) -> None:
        assert isinstance(bookmark, tuple)
        is_reviewing, address = bookmark
        if address:
            self.watch_wood().seat.connection.open(address)
        if is_reviewing:
            self.review()

    def may_quit(self) -> bool:
        from touchmove.widgets.dialogs import may_discard

        return self.app.live.save() or may_discard(
            self,
            tr(
                "A game could not be saved, and is lost if you quit now. Make room on the disk, or "
                "save it elsewhere from the File menu."
            ),
        )

    def may_rebuild(self) -> bool:
        return True

    def _on_changed(self) -> None:
        setup = self.app.live.controller.setup
        if setup.opponent and not self.computer:
            from touchmove.places.play.computer import Computer

            self.computer = Computer(self.app, self.page, self.game_menu.hurry, self._is_writing)
        if setup.keep_score and not self.score:
            from touchmove.places.play.score_panel import ScorePanel

            self.score = ScorePanel(self.app, self.panels)

    def _is_writing(self) -> bool:
        return bool(self.score and self.score.is_writing)

    def _count_habits(self, *, only_correct: bool = False) -> None:
        if self.app.live.controller.game.outcome:
            from touchmove.widgets.review_progress import record_habits

            record_habits(self.app.live, only_correct=only_correct)

    def _on_notice(self) -> None:
        self.panels.notice.show_text(self.app.live.notice)
        announce(self.page.view, self.app.live.notice)
