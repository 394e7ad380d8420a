"""The Games place: earlier games and opened files, and one game to read through.

The readers and the game's page are imported with the first game, so that the lists come quickly.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from touchmove.app.shell import Shell
from touchmove.i18n import tr
from touchmove.places.games.dialogs import reporting
from touchmove.places.games.home import GamesHome
from touchmove.play.controller import Controller
from touchmove.record import archive
from touchmove.widgets.place import Place

if TYPE_CHECKING:
    from touchmove.files.score import Score
    from touchmove.places.games.game_page import GamePage, Source
    from touchmove.places.games.saver import Saver


class GamesPlace(Place):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lists = GamesHome(shell)
        self.set_home(self.lists)
        self.lists.record_chosen.connect(self.show_record)
        self.lists.game_chosen.connect(self.show_number)
        self.lists.code_page_chosen.connect(self._on_code_page)

    @property
    def reading(self) -> "GamePage | None":
        return None if self.current_page is self.home else cast("GamePage", self.current_page)

    def show_earlier_games(self) -> None:
        self.show_home()
        self.lists.show_earlier_games()

    def show_file(self) -> None:
        """The list of the open file's games."""
        self.show_home()
        self.lists.show_file()

    def show_game(self, source: "Source", score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import GamePage

        if not self.may_quit():
            return
        with reporting(self.shell):
            page, before = GamePage(self.shell, source, score), self.reading
            page.source_chosen.connect(self.show_game)
            page.code_page_chosen.connect(self._on_code_page)
            page.save_asked.connect(self._saver.save)
            # One who checks a file goes from report to report.
            if before and before.report.isVisible():
                page.show_report()
            self.show_page(page)

    def show_number(self, number: int, score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import Source

        if file := self.shell.live.opened.file:
            self.show_game(Source(file, number), score)

    def show_record(self, path: Path) -> None:
        live = self.shell.live
        with reporting(self.shell):
            if live.record and live.record.path == path:
                self._show_game_in_play()
            else:
                self._show_played(Controller(archive.read(path)), path)

    def check(self, *, is_in_play: bool) -> None:
        """Show the report on the game in play, or else on the one that is being read."""
        if is_in_play:
            self._show_game_in_play()
        if self.reading and self.shell.place is self:
            self.reading.show_report()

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

    @cached_property
    def _saver(self) -> "Saver":
        from touchmove.places.games.saver import Saver

        return Saver(self.shell)

    def _show_game_in_play(self) -> None:
        live = self.shell.live
        controller = live.controller
        # The true moves and the report would help the player. An opened game is no secret.
        if controller.setup.tournament and controller.events and not controller.game.outcome:
            self.shell.show_board()
            self.shell.tell(tr("The scoresheet is checked when the game is over."))
        else:
            self._show_played(controller, live.record.path if live.record else None)

    def _show_played(self, controller: Controller, record: Path | None) -> None:
        from touchmove.places.games.game_page import played_source

        self.show_game(played_source(controller, record))

    def _on_code_page(self, code_page: str) -> None:
        from touchmove.files.game_file import GameFile

        opened, page = self.shell.live.opened, self.reading
        if page and not page.may_reread():
            return
        old = page.source.file if page else opened.file
        with reporting(self.shell):
            assert old
            assert old.path
            opened.file = GameFile(old.path, code_page, old.letters)
            if page:
                self.show_number(page.source.number)
            else:
                self.show_file()
