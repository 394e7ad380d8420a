"""Who is training, and the old games that count for more players than played them."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from touchmove.i18n import InputError, isolate, tr
from touchmove.players.store import shown_name, the_players
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button
from touchmove.widgets.dialogs import Dialog, Standard, dialog_buttons, may_discard
from touchmove.widgets.labels import literal, plain_label, say
from touchmove.widgets.layout import STYLED, Grow, column_in, dispose, fill, row_in

# The next ones come as these are put right.
_SHOWN = 3


class PlayerChooser(QPushButton):
    changed = Signal()

    def __init__(self, width: int) -> None:
        """A name too long for the width is shortened."""
        super().__init__()
        self._width = width
        self._players, self._menu = the_players(), QMenu(self)
        self._one_of = QActionGroup(self)
        self.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list)
        self.show_name()

    def show_name(self) -> None:
        name, room = shown_name(self._players.current), look.px(self._width)
        fitted = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        self.setText(literal(tr("Player: {name}", name=fitted)) + " ▾")
        self.setAccessibleName(tr("Player: {name}", name=name))

    def _list(self) -> None:
        players, menu = self._players, self._menu
        players.refresh()
        self.show_name()
        menu.clear()
        for player_id, progress in players.listed.items():
            action = menu.addAction(isolate(literal(shown_name(progress))))
            action.setCheckable(True)
            action.setActionGroup(self._one_of)
            action.setChecked(player_id == players.current_id)
            action.triggered.connect(partial(self._choose, player_id))
        menu.addSeparator()
        menu.addAction(tr("New player…"), lambda: self._ask_name("", players.add))
        menu.addAction(
            tr("Change the name…"), lambda: self._ask_name(players.current.name, players.rename)
        )
        if len(players.all) > 1:
            menu.addAction(tr("Remove this player…"), self._remove)

    def _choose(self, player_id: str, _checked: bool = False) -> None:
        self._players.choose(player_id)
        self._on_changed()

    def _ask_name(self, name: str, use: Callable[[str], None]) -> None:
        dialog = NameDialog(self, name, use)
        dialog.accepted.connect(self._on_changed)
        dialog.open()

    def _remove(self) -> None:
        name = shown_name(self._players.current)
        if may_discard(self, tr("Remove {name}, with all progress?", name=name), tr("Remove")):
            self._players.remove()
            self._on_changed()

    def _on_changed(self) -> None:
        self.show_name()
        self.changed.emit()


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, use: Callable[[str], None]) -> None:
        """It stays open if `use` raises InputError."""
        super().__init__(parent, tr("The player’s name"))
        self._use = use
        self.name, self.message = QLineEdit(name), plain_label(tr("The player’s name"))
        self.name.setAccessibleName(self.windowTitle())
        self.name.selectAll()
        buttons = dialog_buttons(self, Standard.Ok | Standard.Cancel)
        column_in(self, self.message, self.name, buttons, margin=STYLED)
        self.setMinimumWidth(320)

    def accept(self) -> None:
        try:
            self._use(self.name.text())
        except InputError as error:
            say(self.message, str(error))
        else:
            super().accept()


class DisputedGames(Card):
    changed = Signal()

    def __init__(self, open_game: Callable[[Path], object]) -> None:
        super().__init__(tr("Who played this game?"))
        text = tr("It counts for too many players. Take it from those who did not play it.")
        self.column.addWidget(plain_label(text, quiet=True))
        self.rows: list[QWidget] = []
        self._open_game, self._summary = open_game, cache(archive.summary)

    def refresh(self) -> None:
        for old in self.rows:
            dispose(old)
        self.rows = [self._row(*game) for game in islice(self._disputed(), _SHOWN)]
        fill(self.column, *self.rows)
        self.setVisible(bool(self.rows))

    def _disputed(self) -> Iterator[tuple[archive.Summary, list[str]]]:
        players = the_players()
        for game_id, holders in players.shared_games().items():
            game = self._summary(games_folder() / f"{Path(game_id).name}.jsonl")
            first, second = (players.all[each].games[game_id].habits for each in holders[:2])
            # Without the record, the same habits twice are the sign of one player.
            people = len(game.setup.seats.people) if game.setup else 1 + (first != second)
            if len(holders) > people:
                yield game, holders

    def _row(self, game: archive.Summary, holders: list[str]) -> QWidget:
        progress, game_id = the_players().all, game.path.stem
        names = {each: shown_name(progress[each]) for each in holders}
        when = game.started[:16].replace("T", " ") or progress[holders[0]].games[game_id].day
        line, take = QWidget(), QPushButton(tr("Take it from") + " ▾")
        menu = QMenu(take)
        for player_id, name in names.items():
            menu.addAction(isolate(literal(name)), partial(self._take, player_id, game_id, name))
        take.setMenu(menu)
        show = button(tr("Show the game"), partial(self._open_game, game.path))
        words = plain_label("  ·  ".join(map(isolate, [when, *names.values()])))
        row_in(line, Grow(words), show, take)
        show.setVisible(game.setup is not None)
        return line

    def _take(self, player_id: str, game_id: str, name: str) -> None:
        text = tr("Take this game from the progress of {name}? It stays in Games.", name=name)
        if may_discard(self, text, tr("Take it away")):
            the_players().forget_game(player_id, game_id)
            self.changed.emit()
