"""The parts of Train's home page: what to do next, and how far the player has come."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from math import ceil
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QMenu, QProgressBar, QPushButton, QWidget

from touchmove.files.times import parse_time_control
from touchmove.i18n import isolate, reporting, tr, trn
from touchmove.lessons.week import Day, days
from touchmove.places.train import table
from touchmove.places.train.checklist import checklist_button
from touchmove.places.train.saving import save_pdf
from touchmove.players.progress import Progress, Tally
from touchmove.players.store import shown_name, the_players
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, Tile, button, menu_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import Grow, column, column_in, fill, refill, row, row_in
from touchmove.widgets.next_event import NextEventDialog
from touchmove.wording.clocks import control_name
from touchmove.wording.review import Habit, habit_name

_DAYS_SHOWN, _DAYS_PRINTED = 7, 30
# The next ones come as these are put right.
_DISPUTED_SHOWN = 3


class DisputedGames(Card):
    changed = Signal()

    def __init__(self, open_game: Callable[[Path], object]) -> None:
        super().__init__(tr("Who played this game?"))
        text = tr("It counts for too many players. Take it from those who did not play it.")
        self._list = column()
        fill(self.column, plain_label(text, quiet=True), self._list)
        self.rows: list[QWidget] = []
        self._open_game, self._summary = open_game, cache(archive.summary)

    def refresh(self) -> None:
        self.rows = [self._row(*game) for game in islice(self._disputed(), _DISPUTED_SHOWN)]
        refill(self._list, *self.rows)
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
        line = QWidget()
        menu = QMenu(line)
        for player_id, name in names.items():
            menu.addAction(isolate(literal(name)), partial(self._take, player_id, game_id, name))
        show = button(tr("Show the game"), partial(self._open_game, game.path))
        words = plain_label("  ·  ".join(map(isolate, [when, *names.values()])))
        row_in(line, Grow(words), show, menu_button(tr("Take it from"), menu))
        show.setVisible(game.setup is not None)
        return line

    def _take(self, player_id: str, game_id: str, name: str) -> None:
        text = tr("Take this game from the progress of {name}? It stays in Games.", name=name)
        if may_discard(self, text, tr("Take it away")):
            the_players().forget_game(player_id, game_id)
            self.changed.emit()


class WeekCards(QWidget):
    def __init__(self, open_day: Callable[[Day], object]) -> None:
        super().__init__()
        self._days = days()
        self._next = self._days[0]
        self.number, self.title = plain_label(role="caption"), plain_label(role="decision")
        self.goal = plain_label(role="reason", quiet=True)
        self.start = button("", lambda: open_day(self._next), "primary")
        self.start.setMinimumSize(look.px(110), look.px(44))
        words, ahead = column(self.number, self.title, self.goal, spacing=0), Card()
        fill(ahead.column, row(Grow(words), self.start))
        self.tiles = [_tile(day, partial(open_day, day)) for day in self._days]
        week = row(*map(Grow, self.tiles))
        column_in(self, ahead, week, spacing=look.px(look.PADDING))

    def show_progress(self, progress: Progress, unfinished: Day | None) -> None:
        done = progress.units
        left = [day for day in self._days if day.id not in done]
        self._next = unfinished or (left[0] if left else self._days[-1])
        is_new = bool(unfinished or left)
        self.number.setText(_number(self._next) if is_new else tr("All seven days are done"))
        self.title.setText(self._next.title)
        self.goal.setText(self._next.caption)
        self.start.setText(
            tr("Continue") if unfinished else tr("Start") if left else tr("Play again")
        )
        for day, tile in zip(self._days, self.tiles, strict=True):
            minutes = trn("{n} minute", "{n} minutes", day.minutes)
            tile.words.setText("✓ " + tr("Done") if day.id in done else minutes)
            tile.setAccessibleDescription(tile.words.text())
            look.set_tone(tile.words, "accent" if day.id in done else "")
            # A tone on top of the quiet role would be drawn too faint to read.
            roles = QPalette.ColorRole
            tile.words.setForegroundRole(
                roles.WindowText if day.id in done else roles.PlaceholderText
            )
            look.set_tone(tile, "accent" if day == self._next and is_new else "")


def _number(day: Day) -> str:
    return tr("Day {number}", number=day.number)


def _tile(day: Day, slot: Callable[[], object]) -> Tile:
    tile = Tile(day.title, "", slot)
    look.set_role(tile.heading, "strong")
    tile.column.setContentsMargins(*[look.px(10)] * 4)
    tile.column.setSpacing(look.px(2))
    tile.column.insertWidget(0, plain_label(_number(day), role="caption"))
    tile.column.insertStretch(2, 1)
    return tile


class HabitsCard(Card):
    def __init__(self, drill: Callable[[Habit], object]) -> None:
        super().__init__(tr("Your habits, from drills and games"))
        self.bars = {habit: QProgressBar(textVisible=False) for habit in Habit}
        self.tallies = {habit: plain_label(wrap=False, quiet=True) for habit in Habit}
        self.buttons = {habit: drill_button(habit, drill) for habit in Habit}
        grid = QGridLayout()
        grid.setHorizontalSpacing(look.px(12))
        grid.setVerticalSpacing(look.px(6))
        # In two halves, with an empty column between, so that all fit below the seven days.
        grid.setColumnMinimumWidth(4, look.px(20))
        for index, habit in enumerate(Habit):
            name, (half, line) = habit_name(habit), divmod(index, ceil(len(Habit) / 2))
            grid.setColumnStretch(5 * half + 1, 1)
            self.bars[habit].setMinimumWidth(look.px(30))
            self.bars[habit].setAccessibleName(name)
            label = plain_label(name, wrap=False, role="reason")
            cells = label, self.bars[habit], self.tallies[habit], self.buttons[habit]
            for place, cell in enumerate(cells, 5 * half):
                grid.addWidget(cell, line, place)
        self.column.addLayout(grid)

    def show_progress(self, progress: Progress) -> None:
        for habit in Habit:
            tally = progress.habit(habit)
            self.bars[habit].setValue(100 * tally.right // max(1, tally.asked))
            self.tallies[habit].setText(tally_text(tally))


class DaysCard(Card):
    def __init__(self, app: App) -> None:
        super().__init__(tr("Day by day"))
        self.table = table.ResultsTable(tr("Day by day"))
        self.table.setSelectionMode(self.table.SelectionMode.NoSelection)
        self.print = button(tr("Print the table…"), partial(self._print, app))
        fill(
            self.column, self.table, row(Grow(plain_label(table.legend(), quiet=True)), self.print)
        )

    def show_progress(self, progress: Progress) -> None:
        self.table.show_results(table.of_days(progress, _DAYS_SHOWN))
        self.table.setFixedHeight(self.table.whole_height)
        self.setVisible(bool(progress.days))

    def _print(self, app: App) -> None:
        progress = the_players().current
        save_pdf(app, table.document(shown_name(progress), table.of_days(progress, _DAYS_PRINTED)))


class EventCard(Card):
    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self.words, self.change = plain_label(role="reason"), button(tr("Change…"), self._change)
        self.print = checklist_button(app)
        fill(self.column, row(Grow(self.words), self.change, self.print))

    def show_progress(self, progress: Progress) -> None:
        self.setVisible(progress.event is not None)
        if progress.event:
            with reporting(self.words.setText):
                name = control_name(parse_time_control(progress.event.control))
                self.words.setText(f"{tr('My next event')}: {name}")

    def _change(self) -> None:
        dialog = NextEventDialog(self)
        dialog.accepted.connect(self.changed)
        dialog.open()


def drill_button(habit: Habit, drill: Callable[[Habit], object]) -> QPushButton:
    made = button(tr("Drill"), partial(drill, habit))
    made.setAccessibleName(f"{made.text()}: {habit_name(habit)}")
    return made


def tally_text(tally: Tally) -> str:
    if not tally.asked:
        return tr("Not yet")
    return tr("{right} of {asked}", right=tally.right, asked=tally.asked)
