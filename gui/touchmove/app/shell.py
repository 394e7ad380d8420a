"""What every part of the window is given: the game, the settings, the places and the menus."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedLayout, QWidget

from touchmove.app.rail import Rail
from touchmove.i18n import tr
from touchmove.widgets.layout import Grow, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.place import Place
from touchmove.widgets.questions import may_discard
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:
    from touchmove.places.games.place import GamesPlace
    from touchmove.places.lessons.place import LessonsPlace
    from touchmove.places.train.place import TrainPlace
    from touchmove.widgets.question_board import QuestionBoard

Keys = str | Sequence[str]


class Shell(QObject):
    """A change of language deletes it, with every part that has it as a parent.

    The game and the settings outlive it. So connect their signals only to methods of such
    parts, which Qt then disconnects, and never to a lambda.
    """

    # The shell is about to go: stop threads, and let go of the controller.
    closing = Signal()
    page_changed = Signal()
    # Even if the settings already hold that language, as they may after --lang.
    language_chosen = Signal()

    def __init__(self, window: QMainWindow, live: LiveGame, settings: Settings) -> None:
        from touchmove.places.play.place import PlayPlace

        super().__init__(window)
        self.window, self.live, self.settings = window, live, settings
        titles = {
            "file": tr("&File"),
            "game": tr("&Game"),
            "arbiter": tr("&Arbiter"),
            "learn": tr("&Learn"),
            "view": tr("&View"),
            "help": tr("&Help"),
        }
        self.menus = {name: window.menuBar().addMenu(title) for name, title in titles.items()}
        self.rail, self._stack, self.body = Rail(), QStackedLayout(), QWidget(window)
        row_in(self.body, self.rail, Grow(self._stack), spacing=0)
        window.setCentralWidget(self.body)

        self.play: PlayPlace = PlayPlace(self)
        self.page, self.view, self.hand = self.play.page, self.play.page.view, self.play.page.hand
        # Those that have been visited, and the name of the one on show.
        self.places: dict[str, Place] = {"play": self.play}
        self.place_name = "play"
        self._stack.addWidget(self.play)
        self.rail.mark("play")
        self.rail.chosen.connect(self._on_rail)
        self.panels = self.play.panels
        self.play.furnish()
        live.started.connect(self.show_board)

    @property
    def place(self) -> Place:
        return self.places[self.place_name]

    @property
    def current_page(self) -> QWidget:
        return self.place.current_page

    @property
    def is_on_board(self) -> bool:
        return self.current_page is self.page

    def go(self, name: str) -> Place:
        """Show a place as it was left. The game's clock is paused meanwhile."""
        if name not in self.places:
            self.places[name] = _kind_of(name)(self)
            self._stack.addWidget(self.places[name])
        if name != self.place_name:
            if self.is_on_board:
                self.play.step_away()
            self.place_name = name
            self._stack.setCurrentWidget(self.place)
            self.page_changed.emit()
        self.rail.mark(name)
        self.current_page.setFocus()
        return self.place

    def go_train(self) -> "TrainPlace":
        return cast("TrainPlace", self.go("train"))

    def go_lessons(self) -> "LessonsPlace":
        return cast("LessonsPlace", self.go("lessons"))

    def go_games(self) -> "GamesPlace":
        return cast("GamesPlace", self.go("games"))

    def show_board(self) -> None:
        self.go("play").show_home()

    def show_page(self, page: QWidget) -> None:
        """Open a page in the place that is on show."""
        self.place.show_page(page)

    def show_home(self) -> None:
        self.place.show_home()

    def opened_path(self) -> Path | None:
        file = self.live.opened.file
        return None if file is None else file.path

    def wood_strip(self, board: "QuestionBoard") -> QWidget:
        """A line through which the wooden board answers the questions on `board`."""
        from touchmove.widgets.wood import WoodStrip

        strip = WoodStrip(self, lambda: board.table, board.view, board.hand)
        board.is_on_wood = lambda: strip.seat.watcher is not None
        return strip

    def tell(self, text: str) -> None:
        """A message that is not a ruling, wherever the user is."""
        if self.is_on_board:
            self.live.notify(text)
        else:
            self.place.tell(text)

    def show_article(self, number: str) -> None:
        from touchmove.places.arbiter.laws_in_brief import show_article

        show_article(self, number)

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

    def may_quit(self) -> bool:
        """Save what can be saved, and ask about the rest."""
        from touchmove.teach.players import save_progress

        self.live.typing_ends.emit()
        if not all(place.may_quit() for place in list(self.places.values())):
            return False
        return all([save_progress(), self.settings.save()]) or may_discard(
            self.window,
            tr(
                "Your latest progress or settings could not be saved, and are lost if you quit "
                "now. Make room on the disk, and quit again."
            ),
        )

    def may_rebuild(self) -> bool:
        self.live.typing_ends.emit()
        return all(place.may_rebuild() for place in list(self.places.values()))

    def close(self) -> None:
        self.closing.emit()
        for place in self.places.values():
            place.current_page.close()
        self.window.menuBar().clear()
        for part in self.body, *self.menus.values(), self:
            part.deleteLater()

    def _on_rail(self, name: str) -> None:
        """To choose the place that is already on show leads to its home page."""
        is_again = name == self.place_name
        place = self.go(name)
        if is_again:
            place.show_home()


def _kind_of(name: str) -> type[Place]:
    """Each is imported on its first visit, for the sake of start-up."""
    match name:
        case "train":
            from touchmove.places.train.place import TrainPlace

            return TrainPlace
        case "lessons":
            from touchmove.places.lessons.place import LessonsPlace

            return LessonsPlace
        case "arbiter":
            from touchmove.places.arbiter.place import ArbiterPlace

            return ArbiterPlace
        case "games":
            from touchmove.places.games.place import GamesPlace

            return GamesPlace
    from touchmove.places.settings.place import SettingsPlace

    return SettingsPlace
