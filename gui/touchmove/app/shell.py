"""Holds the rail and the places, and routes what they ask for."""

from pkgutil import resolve_name

import chess
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QWidget

from touchmove.app.rail import Rail
from touchmove.i18n import isolate, tr
from touchmove.places.play.place import PlayPlace
from touchmove.widgets import requests
from touchmove.widgets.app import App
from touchmove.widgets.layout import Grow, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.place import Place
from touchmove.widgets.questions import may_discard
from touchmove.widgets.settings import Settings


class Shell(App):
    def __init__(self, window: QMainWindow, live: LiveGame, settings: Settings) -> None:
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

        self.place_name, self.play = "play", PlayPlace(self)
        self.view = self.play.page.view
        # Those that have been visited.
        self.places: dict[str, Place] = {"play": self.play}
        self._stack.addWidget(self.play)
        self.rail.mark("play")
        self.rail.chosen.connect(self._on_rail)
        live.started.connect(self.show_board)
        live.changed.connect(self._name_window)
        self.page_changed.connect(self._name_window)
        self.page_changed.emit()

    @property
    def place(self) -> Place:
        return self.places[self.place_name]

    @property
    def current_page(self) -> QWidget:
        return self.place.current_page

    @property
    def is_on_board(self) -> bool:
        # The parts of Play ask while it is still being built.
        return self._stack.count() > 0 and self.current_page is self.play.page

    @property
    def notice(self) -> str:
        return self.live.notice if self.is_on_board else self.place.notice.label.text()

    def go(self, name: str) -> Place:
        """Show a place as it was left. The game's clock is paused meanwhile."""
        if name not in self.places:
            # It is imported on its first visit, for the sake of start-up.
            kind = resolve_name(f"touchmove.places.{name}.place:{name.title()}Place")
            self.places[name] = kind(self)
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

    def request(self, request: requests.Request) -> None:
        match request:
            case requests.ShowPlace(place):
                self.go(place)
            case requests.ShowPage(place):
                self.go(place).answer(request)
            case requests.OpenGame() | requests.ListGames():
                self.go("games").answer(request)
            case requests.OpenLesson() | requests.PresentLesson() | requests.MakeLesson():
                self.go("lessons").answer(request)
            case requests.StartDrill():
                self.go("train").answer(request)
            case requests.ShowTask(card):
                self.play.show_task(card)
            case requests.WatchWood():
                self.play.watch_wood()
            case requests.ShowBars(are_shown):
                self.window.menuBar().setVisible(are_shown)
                self.rail.setVisible(are_shown)
            case requests.ShowArticle(number):
                from touchmove.places.arbiter.laws_in_brief import ArticleDialog

                ArticleDialog(self, number).open()

    def tell(self, text: str) -> None:
        if self.is_on_board:
            self.live.notify(text)
        else:
            self.place.tell(text)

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

    def _name_window(self) -> None:
        names = filter(None, map(self.live.controller.setup.name, chess.COLORS))
        players = " – ".join(map(isolate, names))
        title = f"{players} · Touchmove" if players and self.is_on_board else "Touchmove"
        # To Qt, a single [*] is where the mark of an unsaved document goes.
        self.window.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _on_rail(self, name: str) -> None:
        """To choose the place that is already on show leads to its home page."""
        is_again = name == self.place_name
        place = self.go(name)
        if is_again:
            place.show_home()
