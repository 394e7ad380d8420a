"""The Games place: earlier games and opened files, and one game to read through.

The readers and the game's page are imported with the first game, so that the lists come quickly.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout

from touchmove.files.characters import excerpt
from touchmove.i18n import tr, trc
from touchmove.places.games.lists import EarlierGames, GameList
from touchmove.places.games.menu import run
from touchmove.play.controller import Controller
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.record.setup import Setup
from touchmove.storage import ChangedOnDiskError, Guard, unused_path
from touchmove.widgets.app import App, ListGames, OpenGame, Place, Request, ShowPage, ShowPlace
from touchmove.widgets.controls import Choices, Tile, button
from touchmove.widgets.labels import literal, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, ColumnPage

if TYPE_CHECKING:
    from touchmove.files.score import Score
    from touchmove.places.games.game_page import GamePage, Source


class GamesPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lists = GamesHome(self)
        self.set_home(self.lists)
        self._reviewed: tuple[Source, Controller] | None = None

    @property
    def reading(self) -> "GamePage | None":
        page = self.current_page
        return cast("GamePage", page) if isinstance(page, BoardPage) else None

    def answer(self, request: Request) -> None:
        match request:
            case OpenGame(record, evaluations):
                before = self.reading
                self.show_record(record)
                if evaluations and self.reading and self.reading is not before:
                    self.reading.save_with(evaluations)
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
            page.review_chosen.connect(partial(self._on_review, page))
            page.outdated.connect(partial(self._on_outdated, page))
            page.delete_chosen.connect(partial(self._delete, page))
            # One who checks a file goes from report to report.
            if before and before.report.isVisible():
                page.show_report()
            self.show_page(page)

    def show_number(self, number: int, score: "Score | None" = None) -> None:
        from touchmove.places.games.game_page import Source

        if file := self.app.live.opened.file:
            self.show_game(Source(file, number), score)

    def show_record(self, path: Path | None) -> None:
        """None is the game in play."""
        with self.app.reporting():
            if path is None or self._is_in_play(path):
                self._show_game_in_play()
            else:
                self._show_played(Controller(archive.read(path)), path)

    def review(self, source: "Source", controller: Controller) -> None:
        from touchmove.widgets.review.review import Review

        def to_game(evaluations: Sequence[str]) -> None:
            self.show_home()  # Where he stays if the file has changed meanwhile.
            self.show_game(source)
            if evaluations and self.reading:
                self.reading.save_with(evaluations)

        with self.app.reporting():
            self.show_page(Review(self.app, controller, to_game))
            self._reviewed = source, controller

    def showEvent(self, event: QShowEvent) -> None:
        """A review that was left open goes if its game may have changed, or a tournament begun."""
        if self._is_reviewing and self._reviewed:
            from touchmove.play.review import is_in_a_tournament

            in_play = self.app.live.controller
            is_open = self._reviewed[1] is in_play and not in_play.game.outcome
            if is_open or is_in_a_tournament(in_play):
                self.show_home()

    def may_rebuild(self) -> bool:
        return True

    def bookmark(self) -> object:
        if page := self.reading:
            return page.source, page.tree.game, page.node, page.changes
        return self._reviewed if self._is_reviewing else None

    def reopen(self, bookmark: object) -> None:
        assert isinstance(bookmark, tuple)
        if isinstance(bookmark[1], Controller):
            self.review(*bookmark)
            return
        source, game, node, changes = bookmark
        self.show_game(source)
        if self.reading:
            self.reading.changes = changes
            self.reading.show_tree(game, node)

    @property
    def _is_reviewing(self) -> bool:
        return self.current_page is not self.home and not self.reading

    def _is_in_play(self, path: Path) -> bool:
        return bool(self.app.live.record and self.app.live.record.path == path)

    def _on_review(self, page: "GamePage") -> None:
        from touchmove.places.games.opener import unplayed

        source, slot = page.source, page.slot
        if slot.file and not source.played:  # It may have been saved elsewhere since.
            source = replace(source, file=slot.file, number=slot.number)
        with self.app.reporting():
            if page.may_leave():
                self.review(source, source.played or unplayed(page.saved_score()))

    def _on_outdated(self, page: "GamePage", notice: str) -> None:
        self.show_record(page.source.record)
        if self.reading:
            self.tell(notice)
            self.reading.view.set_flipped(page.view.flipped)
            self.reading.go_to_ply(len(page.board.move_stack))

    def _delete(self, page: "GamePage") -> None:
        from touchmove.files.report import title_of
        from touchmove.files.saving import delete_from

        source, title = page.source, title_of(page.tree.game.headers)
        if not self.may_leave_page():
            return
        if source.record and self._is_in_play(source.record):
            self.app.live.start(Setup())
            self.app.request(ShowPlace("games"))
        with self.app.reporting():
            if source.record:
                undo = archive.delete(source.record)
            else:
                # As a record does, it can still be had once Undo is gone.
                copy = unused_path(games_folder(), "from a file", ".pgn.deleted")
                Guard(copy).write(source.file.score(source.number).text.encode(errors="replace"))
                undo = delete_from(source.file, source.number)
            self.lists.offer_undo(title, undo)
            self.show_home()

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
        # The title of each game that was deleted, and what brings it back.
        self._deleted: list[tuple[str, Callable[[], object]]] = []
        self.deleted, self.undo = plain_label(), button(tr("Undo"), self._undo, "primary")
        fill(self.column, row(*map(Grow, tiles)), row(self.tabs, None, self.deleted, self.undo))
        fill(self.column, Grow(self._lists))
        self._show_deleted()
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

    def offer_undo(self, title: str, undo: Callable[[], object]) -> None:
        self._deleted.append((title, undo))
        self._show_deleted()

    def _undo(self) -> None:
        _, undo = self._deleted[-1]
        with self._app.reporting():
            try:
                undo()
            except ChangedOnDiskError as error:  # Unlike a full disk, this will never pass.
                self._app.tell(str(error))
            self._deleted.pop()
        self._show_deleted()
        self._follow_file()
        self.earlier.read()

    def _show_deleted(self) -> None:
        said = [tr("Deleted: {game}", game=title or tr("Game")) for title, _ in self._deleted[-1:]]
        show_or_hide(self.deleted, "".join(said))
        self.undo.setVisible(bool(said))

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
