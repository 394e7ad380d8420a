"""The games that count for more players than played them, for the coach to put right."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from touchmove.i18n import isolate, tr
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.teach.players import shown_name, the_players
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import Grow, fill, row_in
from touchmove.widgets.questions import may_discard

# The next ones come as these are put right.
_SHOWN = 3


class DisputedGames(Card):
    changed = Signal()
    game_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__(tr("Who played this game?"))
        text = tr("It counts for too many players. Take it from those who did not play it.")
        self.column.addWidget(plain_label(text, quiet=True))
        self.rows: list[QWidget] = []
        self._summary = cache(archive.summary)

    def refresh(self) -> None:
        for old in self.rows:
            old.hide()
            old.deleteLater()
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
        show = button(tr("Show the game"), partial(self.game_chosen.emit, game.path))
        words = plain_label("  ·  ".join(map(isolate, [when, *names.values()])))
        row_in(line, Grow(words), show, take)
        show.setVisible(game.setup is not None)
        return line

    def _take(self, player_id: str, game_id: str, name: str) -> None:
        text = tr("Take this game from the progress of {name}? It stays in Games.", name=name)
        if may_discard(self, text, tr("Take it away")):
            the_players().forget_game(player_id, game_id)
            self.changed.emit()
