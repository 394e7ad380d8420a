"""The Games place: earlier games and opened files, and one game to read through.

The readers and the game's page are imported with the first game, so that the lists come quickly.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QShowEvent

from touchmove.files.characters import excerpt
from touchmove.i18n import tr, trc
from touchmove.places.games.lists import EarlierGames, GameList, GameTable, record_in_play
from touchmove.places.games.menu import run
from touchmove.play.controller import Controller
from touchmove.record import archive
from touchmove.record.setup import Setup
from touchmove.storage import ChangedOnDiskError
from touchmove.widgets.app import App, ListGames, OpenGame, Place, Request, ShowPage, ShowPlace
from touchmove.widgets.controls import Choices, Tile, button
from touchmove.widgets.labels import literal, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column, fill, refill, row
from touchmove.widgets.pages import BoardPage, ColumnPage

if TYPE_CHECKING:
    from touchmove.files.game_file import GameFile
    from touchmove.places.games.draft import Draft
    from touchmove.places.games.game_page import GamePage
    from touchmove.play.review.analysis import Evaluations


class GamesPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lists = GamesHome(self)
        self.set_home(self.lists)
        self._reviewed: Controller | None = None

    @property
    def reading(self) -> "GamePage | None":
        page = self.current_page
        return cast("GamePage", page) if isinstance(page, BoardPage) else None

    def answer(self, request: Request) -> None:
        match request:
            case OpenGame(record, evaluations):
                self.show_record(record, evaluations)
            case ListGames(file):
                if self.may_leave_page():
                    self.app.live.opened.file = file
                    self.show_home()
                    self.lists.show_list("file")
                    if len(file) == 1:
                        self.show_number(0, file)
            case _:
                self.show_home()
                if request == ShowPage("games", "earlier"):
                    self.lists.show_list("earlier")

    def show_number(self, number: int, file: "GameFile") -> None:
        from touchmove.places.games.draft import Draft

        with self.app.reporting():
            self._show_game(Draft(file, number, self.app.settings.current.letters))

    def show_record(self, path: Path | None, evaluations: "Evaluations" = ()) -> None:
        """None is the game in play."""
        from touchmove.places.games.draft import Draft

        played, in_play = self.app.live.controller, record_in_play(self.app)
        with self.app.reporting():
            if path and path != in_play:
                played = Controller(archive.read(path))
            elif played.setup.tournament and played.events and not played.game.outcome:
                # The true moves and the report would help the player. An opened game is no secret.
                self.app.show_board()
                self.app.tell(tr("The scoresheet is checked when the game is over."))
                return
            self._show_game(Draft.of_played(played, path or in_play), evaluations)

    def showEvent(self, event: QShowEvent) -> None:
        """A page that was left open goes if it could help in a tournament, or mislead."""
        if self.current_page is self.home:
            return
        from touchmove.play.review import is_in_a_tournament

        in_play = self.app.live.controller
        in_tournament = is_in_a_tournament(in_play)
        if self.reading:
            must_go = in_tournament and self.reading.draft.record == record_in_play(self.app)
        else:
            must_go = in_tournament or (self._reviewed is in_play and not in_play.game.outcome)
        if must_go:
            self.show_home()

    def _show_game(self, draft: "Draft", evaluations: "Evaluations" = ()) -> None:
        """Given `evaluations`, it is then saved with them."""
        from touchmove.places.games.game_page import GamePage

        if not self.may_leave_page():
            return
        page = GamePage(self.app, draft)
        page.game_chosen.connect(self.show_number)
        page.review_chosen.connect(lambda: self._review(page.draft))
        page.delete_chosen.connect(lambda: self._delete(page.draft))
        # One who checks a file goes from report to report.
        if self.reading:
            page.show_sheet(self.reading.tabs.value)
        self.show_page(page)
        if evaluations:
            page.save_with(evaluations)

    def _review(self, draft: "Draft") -> None:
        from touchmove.widgets.review.review import Review

        if self.may_leave_page():
            if draft.played:  # It may have been played on since the page was made.
                draft = draft.of_played(draft.played, draft.record)
            with self.app.reporting():
                self._reviewed = draft.to_review()
                self.show_page(Review(self.app, self._reviewed, partial(self._show_game, draft)))

    def _delete(self, draft: "Draft") -> None:
        if not self.may_leave_page():
            return
        if draft.record and draft.record == record_in_play(self.app):
            self.app.live.start(Setup())
            self.app.request(ShowPlace("games"))
        with self.app.reporting():
            self.lists.deletions.append((draft.title, draft.delete()))
            self.show_home()


class GamesHome(ColumnPage):
    """The ways in, above the list of earlier games or that of the open file."""

    games: GameTable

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
        self.tabs.chosen.connect(self.show_list)
        self._holder = column()
        self._listed: object = ()
        # The title of each game that was deleted, and what brings it back.
        self.deletions: list[tuple[str, Callable[[], object]]] = []
        self.deleted, self.undo = plain_label(), button(tr("Undo"), self._undo, "primary")
        fill(self.column, row(*map(Grow, tiles)), row(self.tabs, None, self.deleted, self.undo))
        fill(self.column, Grow(self._holder))

    def showEvent(self, event: QShowEvent) -> None:
        self.show_list(self.tabs.value)

    def show_list(self, tab: str) -> None:
        """The list on show is kept, with its search, unless it is another's or out of date."""
        said = tr("Deleted: {game}", game=self.deletions[-1][0]) if self.deletions else ""
        show_or_hide(self.deleted, said)
        self.undo.setVisible(bool(said))
        opened, file_tab = self._app.live.opened, self.tabs.buttons["file"]
        if (stale := opened.file) and stale.has_changed:
            opened.file = None
            with self._app.reporting():
                opened.file = stale.reopened(stale.chosen_code_page)
        self.tabs.setVisible(bool(file := opened.file))
        if file:
            file_tab.setText(literal(excerpt(file.path.name) if file.path else tr("Pasted games")))
        self.tabs.check(tab if file else "earlier")
        # A save gives the file a new guard.
        listed = (file, file.guard) if file and tab == "file" else None
        if listed == self._listed:
            return
        if listed:
            self.games = GameList(self._app, listed[0], self._place.show_number)
        else:
            self.games = EarlierGames(self._app)
        self._listed = listed
        refill(self._holder, self.games)
        self.games.show()
        self.setFocusProxy(self.games.table)
        self.setFocus()

    def _undo(self) -> None:
        _, undo = self.deletions[-1]
        with self._app.reporting():
            try:
                undo()
            except ChangedOnDiskError as error:  # Unlike a full disk, this will never pass.
                self._app.tell(str(error))
            self.deletions.pop()
        self.show_list(self.tabs.value)
        self.games.restart()
