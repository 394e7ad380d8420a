"""The first page of Games: the ways in, and the list of the games that were played here."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import (
    QModelIndex,
    QRegularExpression,
    QSortFilterProxyModel,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QHideEvent, QShowEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QStackedLayout

from touchmove.files.characters import folded, shown
from touchmove.i18n import isolate, tr, trc
from touchmove.places.games import menu
from touchmove.places.games.parts import GameTable, reporting
from touchmove.record.archive import Summary, summaries
from touchmove.record.setup import Setup
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, Tile
from touchmove.widgets.labels import literal
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.pages import ColumnPage
from touchmove.wording.clocks import make_time_control
from touchmove.wording.pieces import player_name

if TYPE_CHECKING:
    from touchmove.places.games.game_list import GameList
_BATCH = 25
# The first cell of a row holds all its words, for the search.
_WORDS = Qt.ItemDataRole.UserRole


class EarlierGames(GameTable):
    """It is read afresh whenever it comes into view."""

    chosen = Signal(Path)

    def __init__(self, live: LiveGame) -> None:
        super().__init__(tr("Earlier games"), tr("Search for a player or a date"))
        self._live = live
        self._paths: list[Path] = []
        self._unread: Iterator[Summary] = iter(())
        self._rows = QStandardItemModel(self)
        moves = trc("how many", "Moves")
        self._rows.setHorizontalHeaderLabels(
            [tr("White"), tr("Black"), tr("Result"), moves, tr("Game"), tr("Started")]
        )
        self._found = QSortFilterProxyModel(self, filterRole=_WORDS)
        self._found.setSourceModel(self._rows)
        self.set_model(self._found, {2: 15, 3: 8, 5: 17}, white=0)
        self._batches = QTimer(self)
        self._batches.timeout.connect(self._read_some)
        self.search.textChanged.connect(self._on_search)

    def choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self._paths[self._found.mapToSource(index).row()])

    def showEvent(self, event: QShowEvent) -> None:
        self._rows.setRowCount(0)
        self._paths, self._unread = [], summaries()
        self._batches.start()
        self._read_some()

    def hideEvent(self, event: QHideEvent) -> None:
        self._batches.stop()

    def _read_some(self) -> None:
        record = self._live.record
        batch = list(islice(self._unread, _BATCH))
        for summary in batch:
            is_live = bool(record and summary.path == record.path)
            if not _is_blank(summary, is_live=is_live):
                self._paths.append(summary.path)
                cells = _cells(summary, is_live=is_live)
                items = [QStandardItem(cell) for cell in cells]
                items[0].setData(folded(" ".join(cells)), _WORDS)
                self._rows.appendRow(items)
        if len(batch) < _BATCH:
            self._batches.stop()
        self._on_search()

    def _on_search(self) -> None:
        words = map(QRegularExpression.escape, folded(self.search.text()).split())
        self._found.setFilterRegularExpression("".join(f"(?=.*{word})" for word in words))
        self.select_first()
        if not self._paths:
            self.count.setText(tr("No games yet. Each game that you play is kept here."))
        elif not self._found.rowCount():
            self.count.setText(tr("No game matches."))
        else:
            self.count.setText(tr("Every game is saved as it is played."))


def _is_blank(summary: Summary, *, is_live: bool) -> bool:
    """Nobody has moved, and there is no position to come back to."""
    if summary.plies or summary.result != "*" or summary.setup is None:
        return False
    return is_live or summary.setup.board == chess.Board()


def _cells(summary: Summary, *, is_live: bool) -> list[str]:
    setup = summary.setup
    if setup is None:
        return ["", "", "", "", tr("Cannot be read"), isolate(summary.path.stem)]
    kind = [tr("Tournament") if setup.tournament else tr("Guided")]
    if setup.control:
        kind.append(isolate(make_time_control(setup.control)))
    if setup.board.chess960:
        kind.append(tr("Chess960"))
    unfinished = tr("On the board") if is_live else tr("Unfinished")
    return [
        _player(setup, chess.WHITE),
        _player(setup, chess.BLACK),
        unfinished if summary.result == "*" else isolate(summary.result[:7].replace("1/2", "½")),
        str((summary.plies + 1) // 2),
        " · ".join(kind),
        isolate(summary.started[:16].replace("T", " ")),
    ]


def _player(setup: Setup, color: chess.Color) -> str:
    if name := setup.name(color):
        return isolate(shown(name))
    if setup.opponent:
        return tr("Computer") if setup.opponent.color == color else tr("You")
    return player_name(color)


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
