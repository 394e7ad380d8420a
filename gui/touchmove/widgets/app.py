"""All that a place knows of the application: the `App`, what it may ask for, and its own base."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from msgspec import Struct
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedLayout, QWidget

from touchmove.board.view import BoardView
from touchmove.i18n import reporting
from touchmove.play.controller import Controller
from touchmove.widgets.controls import KeyboardFrame, NoticeBar
from touchmove.widgets.layout import Grow, column_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:  # Too heavy for start-up.
    from touchmove.files.game_file import GameFile
    from touchmove.lessons.lesson import Lesson
    from touchmove.play.review.analysis import Evaluations
    from touchmove.wording.review import Habit
_Child = TypeVar("_Child", bound=QObject)
# Under this key the settings name the record of the game that a day of Train last began.
DAYS_GAME = "week game"


class Request(Struct, frozen=True):
    pass


class ShowPlace(Request, frozen=True):
    """As it was left."""

    place: str


class ShowPage(Request, frozen=True):
    """A place's `answer` lists the pages that it has besides its home."""

    place: str
    page: str = "home"


class FillScreen(Request, frozen=True):
    """Without the menu bar and the rail. The page that asks for it also ends it, when it hides."""

    is_on: bool


class ShowTask(Request, frozen=True):
    """Beside the game on the board. While the card lasts, the computer keeps nobody waiting."""

    card: QWidget


class WatchWood(Request, frozen=True):
    """From now on, the game is played on a wooden board whenever one is connected."""


class OpenGame(Request, frozen=True):
    """`evaluations` are scores, one for each move, with which it is then saved as PGN."""

    # None for the game in play.
    record: Path | None
    evaluations: "Evaluations" = ()


class ListGames(Request, frozen=True):
    file: "GameFile"


class OpenLesson(Request, frozen=True):
    path: Path


class PresentLesson(Request, frozen=True):
    lesson: "Lesson"


class MakeLesson(Request, frozen=True):
    """Of the turn that holds this event."""

    controller: Controller
    event_index: int


class WriteReport(Request, frozen=True):
    """The arbiter's report on this game's incidents."""

    controller: Controller


class OpenParcel(Request, frozen=True):
    """A file that carries players, or a whole folder, from another computer."""

    path: Path


class StartDrill(Request, frozen=True):
    habit: "Habit"


class App(QObject):
    """The shell completes it. A change of language deletes it, with all its children.

    The game and the settings outlive it. So connect their signals only to methods of such
    children, which Qt then disconnects, and never to a lambda.
    """

    # It is about to go: stop threads, and let go of the controller.
    closing = Signal()
    page_changed = Signal()

    window: QMainWindow
    live: LiveGame
    settings: Settings
    menus: dict[str, QMenu]
    # The board of the live game.
    view: BoardView
    # Those that have been visited, and the name of the one on show.
    places: dict[str, "Place"]
    place_name: str

    @property
    def place(self) -> "Place":
        return self.places[self.place_name]

    @property
    def current_page(self) -> QWidget:
        return self.place.current_page

    @property
    def is_on_board(self) -> bool:
        # The parts of Play ask while it is still being built.
        return "play" in self.places and self.current_page is self.places["play"].home

    @property
    def notice(self) -> str:
        """What `tell` has put on show."""
        return self.live.notice if self.is_on_board else self.place.notice.label.text()

    def tell(self, text: str) -> None:
        """Show a message that is not a ruling, wherever the user is."""
        if self.is_on_board:
            self.live.notify(text)
        else:
            self.place.tell(text)

    def reporting(self) -> AbstractContextManager[None]:
        """Bad input ends the block, and is told to the user."""
        return reporting(self.tell)

    def request(self, request: Request) -> None:
        raise NotImplementedError

    def only_child(self, kind: type[_Child]) -> _Child:
        """The app's one object of this kind, which is made when it is first wanted."""
        return self.findChild(kind, options=Qt.FindChildOption.FindDirectChildrenOnly) or kind(self)

    def show_board(self) -> None:
        self.request(ShowPage("play"))

    def show_home(self) -> None:
        self.request(ShowPage(self.place_name))

    def show_article(self, *numbers: str) -> None:
        """The first number leads."""
        raise NotImplementedError

    def add_action(
        self, menu: str | QWidget, text: str, slot: Callable[[], object], *keys: str
    ) -> QAction:
        """Add to one of `menus`, a submenu or the rail. The slot is called with no arguments."""
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys if key])
        action.setAutoRepeat(False)
        # Or macOS guesses from the words which items belong in the application's menu.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: slot())
        (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        return action


@runtime_checkable
class HoldsWork(Protocol):
    """A page that is asked before it is left."""

    def may_leave(self) -> bool:
        """Save what can be saved, and ask about the rest."""


class Place(KeyboardFrame):
    """It is built on its first visit, and stays as it was left while another place is on show."""

    def __init__(self, app: App) -> None:
        # Given a parent only later, Qt would style all that the place holds a second time.
        super().__init__(app.window.centralWidget())
        self.app = app
        self.home: QWidget | None = None
        self.notice = NoticeBar()
        self._pages = QStackedLayout()
        column_in(self, self.notice, Grow(self._pages), spacing=0)

    @property
    def current_page(self) -> QWidget:
        """The place itself, until it has a page."""
        return self._pages.currentWidget() or self

    def set_home(self, page: QWidget) -> None:
        self.home = page
        self._pages.addWidget(page)

    def show_home(self) -> None:
        if self.home:
            self.show_page(self.home)

    def show_page(self, page: QWidget) -> None:
        """The page that is left is closed and deleted, unless it is home. It may refuse to go."""
        old = self.current_page
        if page is not old:
            if not self.may_leave_page():
                return
            # Before the new page is shown, since it may have something to tell.
            self.tell("")
            if old not in (self, self.home):
                old.close()
                # Not removeWidget, which would show and refresh home on the way to the next page.
                old.deleteLater()
            if page is not self.home:
                self._pages.addWidget(page)
            self._pages.setCurrentWidget(page)
            self.app.page_changed.emit()
        page.setFocus()

    def answer(self, request: Request) -> None:
        """Do what the app has routed here. A place that has more pages than its home extends it."""
        self.show_home()

    def tell(self, text: str) -> None:
        """Show a message that is not a ruling, until it is dismissed or the page changes."""
        self.notice.tell(text)

    def may_leave_page(self) -> bool:
        page = self.current_page
        return not isinstance(page, HoldsWork) or page.may_leave()
