"""The Games place: earlier games and opened files, and one game to read through.

The readers and the game's page are imported with the first game, so that the lists come quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from touchmove.i18n import tr
from touchmove.places.games.home import GamesHome
from touchmove.places.games.parts import reporting
from touchmove.play.controller import Controller
from touchmove.record import archive
from touchmove.widgets.app import App, ListGames, OpenGame, Place, Request, ShowPage

if TYPE_CHECKING:
    from touchmove.files.score import Score
    from touchmove.places.games.game_page import GamePage, Source


class GamesPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lists = GamesHome(app)
        self.set_home(self.lists)
        self.lists.record_chosen.connect(self.show_record)
        self.lists.game_chosen.connect(self.show_number)
        self.lists.code_page_chosen.connect(self._on_code_page)

    @property
    def reading(self) -> "GamePage | None":
        return None if self.current_page is self.home else cast("GamePage", self.current_page)

    def answer(self, request: Request) -> None:
        match request:
            case OpenGame(record):
                self.show_record(record)
            case ListGames(file, only_game):
                if self.may_quit():
                    self.app.live.opened.file = file
                    self.show_file()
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

    def show_file(self) -> None:
        """The list of the open file's games."""
        self.show_home()
        self.lists.show_file()

    def show_game(self, source: "Source", score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import GamePage

        if not self.may_quit():
            return
        with reporting(self.app):
            page, before = GamePage(self.app, source, score), self.reading
            page.source_chosen.connect(self.show_game)
            page.code_page_chosen.connect(self._on_code_page)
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
        with reporting(self.app):
            if live.record and live.record.path == path:
                self._show_game_in_play()
            else:
                self._show_played(Controller(archive.read(path)), path)

    def may_quit(self) -> bool:
        return self.reading is None or self.reading.may_close()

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

    def _on_code_page(self, code_page: str) -> None:
        from touchmove.files.game_file import GameFile

        opened, page = self.app.live.opened, self.reading
        if page and not page.may_reread():
            return
        old = page.source.file if page else opened.file
        with reporting(self.app):
            assert old
            assert old.path
            opened.file = GameFile(old.path, code_page, old.letters)
            if page:
                self.show_number(page.source.number)
            else:
                self.show_file()
