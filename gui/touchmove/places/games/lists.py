"""Searchable lists of games, filled a little at a time: the earlier games, and those of a file."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import chess
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QProgressBar, QTableView, QWidget

from touchmove.files.characters import excerpt, folded, known
from touchmove.i18n import InputError, is_right_to_left, isolate, tr, trc, trn
from touchmove.players.store import the_players
from touchmove.record.archive import Summary, summaries
from touchmove.record.setup import Setup
from touchmove.widgets import look
from touchmove.widgets.app import App, OpenGame
from touchmove.widgets.controls import button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.wording.clocks import make_time_control
from touchmove.wording.pieces import player_name, result_sign

if TYPE_CHECKING:  # The readers are too heavy for the first visit.
    from touchmove.files.game_file import GameFile

_ROW_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
# A thread would hold Python's lock against every cell that the view paints.
_SLICE_SECONDS = 0.02
_GAMES_IN_A_STEP = 200
_TEXT = Qt.ItemDataRole.DisplayRole
# Each has a heading and a width in digits, or 0 for a share of what is left.
_Columns = list[tuple[str, int]]


def record_in_play(app: App) -> Path | None:
    return app.live.record.path if app.live.record else None


class _Rows(QAbstractTableModel):
    """A row for each of `games`. Only those in sight are asked for their `cells`."""

    def __init__(self, headings: list[str], cells: Callable[[Any], list[str]]) -> None:
        super().__init__()
        self._headings, self._cells = headings, cells
        self.games: list[Any] = []

    def clear(self) -> None:
        self.beginResetModel()
        self.games = []
        self.endResetModel()

    def extend(self, games: Sequence[Any]) -> None:
        if games:
            self.beginInsertRows(QModelIndex(), len(self.games), len(self.games) + len(games) - 1)
            self.games += games
            self.endInsertRows()

    def rowCount(self, parent: object = None) -> int:
        return len(self.games)

    def columnCount(self, parent: object = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = role == _TEXT and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> str | None:
        return self._cells(self.games[index.row()])[index.column()] if role == _TEXT else None


class _Table(QTableView):
    def __init__(self, search: QLineEdit) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._search = search

    def keyboardSearch(self, text: str) -> None:
        """Typing begins a search. Qt's own would read every row before it let go."""
        self._search.setFocus()
        self._search.insert(text)


class GameTable(QWidget):
    """It lists what a subclass has `found`, whenever `timer` lets it."""

    def __init__(
        self, app: App, prompt: str, columns: _Columns, choose: Callable[[Any], None]
    ) -> None:
        super().__init__()
        headings = [heading for heading, _ in columns]
        self.app, self.model, self.timer = app, _Rows(headings, self.cells), QTimer(self)
        self._unlisted, self._choose = self.found(""), choose
        self.model.setParent(self)
        self.search = QLineEdit(placeholderText=prompt, clearButtonEnabled=True, maxLength=200)
        self.search.setAccessibleName(prompt)
        self.table = table = _Table(self.search)
        table.setTabKeyNavigation(False)
        table.setAccessibleName(tr("Games"))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(look.px(34))
        table.setModel(self.model)
        self.count = plain_label(quiet=True)
        self.status = row(Grow(self.count))
        column_in(self, self.search, Grow(table), self.status, spacing=look.GAP)
        table.clicked.connect(self._on_row)
        self.search.textChanged.connect(self.restart)
        self.timer.timeout.connect(self._list_more)

        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter)
        for column, (_, digits) in enumerate(columns):
            header.resizeSection(column, max(look.px(9 * digits), header.sectionSizeHint(column)))
            if not digits:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        if is_right_to_left():
            white = headings.index(tr("White"))
            header.swapSections(white, white + 1)  # White stays on the left, as in 1-0.

    def found(self, query: str) -> Iterator[Sequence[Any]]:
        """The games that match, a few at a time."""
        raise NotImplementedError

    def cells(self, game: Any) -> list[str]:
        raise NotImplementedError

    def show_status(self) -> None:
        if (rows := len(self.model.games)) or self.timer.isActive():
            self.count.setText(trn("{n} game", "{n} games", rows))
        elif self.search.text().strip():
            self.count.setText(tr("No game matches."))
        else:
            self.count.setText(tr("No games yet. Each game that you play is kept here."))

    def restart(self) -> None:
        self.model.clear()
        self._unlisted = self.found(self.search.text().strip())
        self.timer.start()
        self._list_more()

    def hideEvent(self, event: QHideEvent) -> None:
        self.timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field has no use for these keys, so they go to the list."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._on_row(self.table.currentIndex())
        elif event.key() in _ROW_KEYS and self.focusWidget() is self.search:
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _list_more(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        with self.app.reporting():
            for games in self._unlisted:
                self.model.extend(games)
                if time.monotonic() > deadline:
                    break
            else:
                self.timer.stop()
        self.show_status()
        if not self.table.currentIndex().isValid():
            # Not selectRow, which does nothing in a mirrored table that is not yet laid out.
            self.table.setCurrentIndex(self.model.index(0, 0))

    def _on_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self._choose(self.model.games[index.row()])


class EarlierGames(GameTable):
    """The games that were played here. They are read afresh whenever they come into view."""

    def __init__(self, app: App) -> None:
        columns = [(tr("White"), 0), (tr("Black"), 0), (tr("Result"), 15)]
        columns += [(trc("how many", "Moves"), 8), (tr("Game"), 0), (tr("Started"), 17)]
        prompt = tr("Search for a player or a date")
        super().__init__(app, prompt, columns, lambda game: app.request(OpenGame(game.path)))

    def showEvent(self, event: QShowEvent) -> None:
        self.restart()

    def found(self, query: str) -> Iterator[list[Summary]]:
        words = folded(query).split()
        for game in filter(self._is_listed, summaries()):
            text = folded(" ".join(self.cells(game)))
            yield [game] if all(word in text for word in words) else []

    def cells(self, game: Summary) -> list[str]:
        setup = game.setup
        if setup is None:
            return ["", "", "", "", tr("Cannot be read"), isolate(game.path.stem)]
        kind = [tr("Tournament") if setup.tournament else tr("Guided")]
        if setup.control:
            kind.append(isolate(make_time_control(setup.control)))
        if setup.board.chess960:
            kind.append(tr("Chess960"))
        is_in_play = game.path == record_in_play(self.app)
        unfinished = tr("On the board") if is_in_play else tr("Unfinished")
        return [
            *(_player(setup, color) for color in chess.COLORS),
            unfinished if game.result == "*" else isolate(result_sign(game.result[:7])),
            str((game.plies + 1) // 2),
            " · ".join(kind),
            isolate(game.started[:16].replace("T", " ")),
        ]

    def _is_listed(self, game: Summary) -> bool:
        """Not if nobody has moved, and there is no position to come back to."""
        if game.plies or game.result != "*" or game.setup is None:
            return True
        return game.setup.board != chess.Board() and game.path != record_in_play(self.app)


class GameList(GameTable):
    """The numbers of a file's games, which are found and searched while the list is in view."""

    def __init__(self, app: App, file: "GameFile", show: Callable[[int, "GameFile"], None]) -> None:
        prompt = tr("Search for a player, event, date or {castling}", castling="O-O-O")
        columns = [(tr("No."), 8), (tr("White"), 0), (tr("Black"), 0), (tr("Result"), 8)]
        columns += [(tr("Event"), 0), (tr("Round"), 8), (tr("Date"), 12)]
        super().__init__(app, prompt, columns, lambda number: show(number, file))
        self.file, self._searched, self._tags = file, 0, lru_cache(maxsize=512)(file.tags)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName(tr("Reading the file"))
        self.stop = button("", lambda: self._set_busy(not self.timer.isActive()))
        fill(self.status, Grow(self.progress), self.stop)

    def showEvent(self, event: QShowEvent) -> None:
        self._set_busy(True)

    def found(self, query: str) -> Iterator[list[int]]:
        file, self._searched = self.file, 0
        while self._searched < len(file.index_to(self._searched + _GAMES_IN_A_STEP)):
            step = range(self._searched, len(file))[:_GAMES_IN_A_STEP]
            self._searched = step.stop
            yield list(file.search(query, step) if query else step)

    def cells(self, game: int) -> list[str]:
        try:
            tags = self._tags(game)
        except InputError:
            tags = {}  # Choosing the row says why.
        names = "White", "Black", "Result", "Event", "Round", "Date"
        white, black, result, *rest = (known(tags, name)[:200] for name in names)
        return [str(game + 1), *map(isolate, [white, black, result_sign(result), *rest])]

    def show_status(self) -> None:
        super().show_status()
        file, rows, is_busy = self.file, len(self.model.games), self.timer.isActive()
        has_more = self._searched < len(file) or not file.is_indexed
        if has_more and not is_busy:
            self.count.setText(trn("{n} game so far", "{n} games so far", rows))
        done = file.span(self._searched - 1)[1] if self._searched else 0
        self.progress.setValue(round(1000 * done / file.size))
        self.stop.setText(tr("Cancel") if is_busy else tr("Read the rest"))
        for widget in self.progress, self.stop:
            widget.setVisible(has_more)

    def _set_busy(self, is_busy: bool) -> None:
        if is_busy:
            self.timer.start()
        else:
            self.timer.stop()
        self.show_status()


def _player(setup: Setup, color: chess.Color) -> str:
    player = the_players().all.get(setup.player(color))
    if name := setup.name(color) or (player and player.name):
        return isolate(excerpt(name))
    if setup.opponent:
        return tr("Computer") if setup.opponent.color == color else tr("You")
    return player_name(color)
