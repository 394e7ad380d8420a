"""All that a place knows of the application around it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from touchmove.board.view import BoardView
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.requests import Request, ShowArticle, ShowPage
from touchmove.widgets.settings import Settings

Keys = str | Sequence[str]


class App(QObject):
    """The shell implements it. A change of language deletes it, with all its children.

    The game and the settings outlive it. So connect their signals only to methods of such
    children, which Qt then disconnects, and never to a lambda.
    """

    # It is about to go: stop threads, and let go of the controller.
    closing = Signal()
    page_changed = Signal()
    # Even if the settings already hold that language, as they may after --lang.
    language_chosen = Signal()

    window: QMainWindow
    live: LiveGame
    settings: Settings
    menus: dict[str, QMenu]
    # The board of the live game.
    view: BoardView
    # Of the place on show.
    place_name: str

    @property
    def current_page(self) -> QWidget:
        raise NotImplementedError

    @property
    def is_on_board(self) -> bool:
        raise NotImplementedError

    @property
    def notice(self) -> str:
        """What `tell` has put on show."""
        raise NotImplementedError

    def tell(self, text: str) -> None:
        """Show a message that is not a ruling, wherever the user is."""
        raise NotImplementedError

    def request(self, request: Request) -> None:
        raise NotImplementedError

    def show_board(self) -> None:
        self.request(ShowPage("play"))

    def show_home(self) -> None:
        self.request(ShowPage(self.place_name))

    def show_article(self, number: str) -> None:
        self.request(ShowArticle(number))

    def add_action(
        self, menu: str | QMenu, text: str, slot: Callable[[], object], shortcut: Keys = ()
    ) -> QAction:
        """Add to one of `menus`, or to a submenu. The slot is called with no arguments."""
        action = QAction(text, self)
        keys = [shortcut] if isinstance(shortcut, str) else shortcut
        action.setShortcuts([QKeySequence(key) for key in keys if key])
        action.setAutoRepeat(False)
        # Or macOS guesses from the words which items belong in the application's menu.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: slot())
        (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        return action
