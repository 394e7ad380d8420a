"""The Games place: earlier games and opened files, and one game to read through.

The readers and the game's page are imported with the first game, so that the lists come quickly.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout

from touchmove.files.characters import excerpt
from touchmove.i18n import tr, trc
from touchmove.places.games.lists import EarlierGames, GameList
from touchmove.places.games.menu import run
from touchmove.play.controller import Controller
from touchmove.record import archive
from touchmove.widgets.app import App, ListGames, OpenGame, Place, Request, ShowPage
from touchmove.widgets.controls import Choices, Tile
from touchmove.widgets.labels import literal
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage

if TYPE_CHECKING:
    from touchmove.files.score import Score
    from touchmove.places.games.game_page import GamePage, Source


class GamesPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lists = GamesHome(self)
        self.set_home(self.lists)

    @property
    def reading(self) -> "GamePage | None":
        return None if self.current_page is self.home else cast("GamePage", self.current_page)

    def answer(self, request: Request) -> None:
        match request:
            case OpenGame(record):
                self.show_record(record)
            case ListGames(file, only_game):
                if self.may_leave_page():
                    self.app.live.opened.file = file
                    self.show_home()
                    self.lists.show_file()
                    if only_game:
                        self.show_number(0, only_game)
            case ShowPage(page="earlier"):
                self.show_home()
                self.lists.show_earlier_games()
            case ShowPage(page="report" | "report on the game in play" as page):
                if page != "report":
                    self._show_game_in_play()
                if self.reading and not self.app.is_on_board:
                    self.reading.show_report()
            case _:
                self.show_home()

    def show_game(self, source: "Source", score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import GamePage

        if not self.may_leave_page():
            return
        with self.app.reporting():
            page, before = GamePage(self.app, source, score), self.reading
            page.source_chosen.connect(self.show_game)
            # One who checks a file goes from report to report.
            if before and before.report.isVisible():
                page.show_report()
            self.show_page(page)

    def show_number(self, number: int, score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import Source

        if file := self.app.live.opened.file:
            self.show_game(Source(file, number), score)

    def show_record(self, path: Path) -> None:
        live = self.app.live
        with self.app.reporting():
            if live.record and live.record.path == path:
                self._show_game_in_play()
            else:
                self._show_played(Controller(archive.read(path)), path)

    def may_rebuild(self) -> bool:
        return True

    def bookmark(self) -> object:
        page = self.reading
        return page and (page.source, page.tree.game, page.node, page.additions)

    def reopen(self, bookmark: object) -> None:
        assert isinstance(bookmark, tuple)
        source, game, node, additions = bookmark
        self.show_game(source)
        if self.reading:
            self.reading.additions = additions
            self.reading.show_tree(game, node)

    def _show_game_in_play(self) -> None:
        live = self.app.live
        controller = live.controller
        # The true moves and the report would help the player. An opened game is no secret.
        if controller.setup.tournament and controller.events and not controller.game.outcome:
            self.app.show_board()
            self.app.tell(tr("The scoresheet is checked when the game is over."))
        else:
            self._show_played(controller, live.record.path if live.record else None)

    def _show_played(self, controller: Controller, record: Path | None) -> None:
        from touchmove.places.games.game_page import played_source

        self.show_game(played_source(controller, record))


class GamesHome(ColumnPage):
    """The ways in, above the list of earlier games or that of the open file."""

    def __init__(self, place: GamesPlace) -> None:
        super().__init__(trc("place", "Games"))
        self._place, self._app = place, place.app
        ways_in = (
            (tr("Open a file"), tr("Read and check the games in a PGN file."), "choose_file"),
            (tr("Paste a game"), tr("Copy its moves or a FEN first."), "paste"),
            (tr("Set up a position"), tr("Place the pieces, and play from there."), "set_up"),
        )
        tiles = [
            Tile(heading, text, partial(run, place.app, f"opener:{function}"))
            for heading, text, function in ways_in
        ]
        self.tabs = Choices("", {"earlier": tr("Earlier games"), "file": ""})
        self.earlier = EarlierGames(place.app.live)
        self.games: GameList | None = None
        self._lists = QStackedLayout()
        fill(self.column, row(*map(Grow, tiles)), row(self.tabs, None), Grow(self._lists))
        self._lists.addWidget(self.earlier)
        self.tabs.buttons["earlier"].clicked.connect(self.show_earlier_games)
        self.tabs.buttons["file"].clicked.connect(self.show_file)
        self.earlier.chosen.connect(lambda number: place.show_record(self.earlier.paths[number]))
        self.show_earlier_games()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_file()

    def show_earlier_games(self) -> None:
        self.tabs.buttons["earlier"].setChecked(True)
        self._lists.setCurrentWidget(self.earlier)
        self.setFocusProxy(self.earlier.search)

    def show_file(self) -> None:
        self._follow_file()
        if self.games:
            self.tabs.buttons["file"].setChecked(True)
            self._lists.setCurrentWidget(self.games)
            self.setFocusProxy(self.games.search)
            self.setFocus()

    def _on_code_page(self, code_page: str) -> None:
        opened = self._app.live.opened
        with self._app.reporting():
            opened.file = opened.file and opened.file.reopened(code_page)
            self.show_file()

    def _follow_file(self) -> None:
        """List the open file afresh if it is another, or has been written since."""
        opened, tab = self._app.live.opened, self.tabs.buttons["file"]
        if (file := opened.file) and file.has_changed:
            opened.file = None
            with self._app.reporting():
                opened.file = file.reopened(file.chosen_code_page)
        file, old = opened.file, self.games
        tab.setVisible(file is not None)
        if old and old.file is file and old.guard is file.guard:
            return
        self.games = None
        if file:
            tab.setText(literal(excerpt(file.path.name) if file.path else tr("Pasted games")))
            self.games = GameList(file)
            self._lists.addWidget(self.games)
            self.games.chosen.connect(self._place.show_number)
            self.games.code_page.chosen.connect(self._on_code_page)
            self.games.failed.connect(self._app.tell)
        if self.games and tab.isChecked():
            self.show_file()
        else:
            self.show_earlier_games()
        if old:
            old.deleteLater()
