"""The first page of Games: the ways in, and the lists."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout

from touchmove.files.characters import shown
from touchmove.i18n import tr, trc
from touchmove.places.games import menu
from touchmove.places.games.dialogs import reporting
from touchmove.places.games.earlier_games import EarlierGames
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, Tile
from touchmove.widgets.labels import literal
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage

if TYPE_CHECKING:
    from touchmove.places.games.game_list import GameList


class GamesHome(ColumnPage):
    record_chosen = Signal(Path)
    # With its number in the open file.
    game_chosen = Signal(int)
    code_page_chosen = Signal(str)

    def __init__(self, app: App) -> None:
        super().__init__(trc("place", "Games"))
        self._app = app
        self.open_tile = Tile(
            tr("Open a file"),
            tr("Read and check the games in a PGN file."),
            lambda: menu.choose_file(app),
        )
        self.paste_tile = Tile(
            tr("Paste a game"),
            tr("Copy its moves or a FEN first."),
            lambda: menu.paste(app),
        )
        self.set_up_tile = Tile(
            tr("Set up a position"),
            tr("Place the pieces, and play from there."),
            lambda: menu.set_up(app),
        )
        self.tabs = Choices("", {"earlier": tr("Earlier games"), "file": ""})
        self.earlier = EarlierGames(app.live)
        self.games: GameList | None = None
        self._lists = QStackedLayout()
        tiles = row(Grow(self.open_tile), Grow(self.paste_tile), Grow(self.set_up_tile))
        fill(self.column, tiles, row(self.tabs, None), Grow(self._lists))
        self._lists.addWidget(self.earlier)
        self.tabs.chosen.connect(self._on_tab)
        self.earlier.chosen.connect(self.record_chosen)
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

    def _on_tab(self, tab: str) -> None:
        (self.show_file if tab == "file" else self.show_earlier_games)()

    def _follow_file(self) -> None:
        """List the open file afresh if it is another, or has been written since."""
        opened, tab = self._app.live.opened, self.tabs.buttons["file"]
        if not (opened.file or self.games):
            tab.hide()
            return
        from touchmove.places.games.game_list import GameList
        from touchmove.places.games.opener import partly_indexed

        if (file := opened.file) and file.path and file.has_changed:
            opened.file = None
            with reporting(self._app):
                opened.file = partly_indexed(file.path, file.chosen_code_page, file.letters)
        file, old = opened.file, self.games
        tab.setVisible(file is not None)
        if old and old.model.file is file and old.model.guard is file.guard:
            return
        self.games = GameList(file) if file else None
        if file and self.games:
            name = shown(file.path.name) if file.path else tr("Pasted games")
            tab.setText(literal(name))
            self._lists.addWidget(self.games)
            self.games.chosen.connect(self.game_chosen)
            self.games.code_page.chosen.connect(self.code_page_chosen)
            self.games.model.failed.connect(self._app.tell)
        if self.games and tab.isChecked():
            self.show_file()
        else:
            self.show_earlier_games()
        if old:
            old.deleteLater()
