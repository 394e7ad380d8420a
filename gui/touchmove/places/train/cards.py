"""The parts of Train's home page: what to do next, and how far the player has come."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial
from math import ceil
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QMenu, QProgressBar, QPushButton, QWidget

from touchmove.i18n import isolate, tr, trn
from touchmove.lessons.week import Day, DayProgress, days
from touchmove.places.train import table
from touchmove.players.progress import Progress, Tally, today
from touchmove.players.store import shown_name, the_players
from touchmove.record import archive
from touchmove.record.file import games_folder
from touchmove.widgets import look
from touchmove.widgets.app import App, OpenGame, Place, StartDrill
from touchmove.widgets.controls import Card, Tile, button, menu_button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import literal, plain_label
from touchmove.widgets.layout import Grow, WrappingRow, column, column_in, fill, row
from touchmove.widgets.source_box import chess960_box
from touchmove.wording.review import Habit, habit_name

_DAYS_SHOWN = 7
_summary = cache(archive.summary)


class _NextCard(Card):
    def __init__(self, title: str, words: str, start: QPushButton | None = None) -> None:
        self.title, self.start = plain_label(title, role="decision"), start
        self.words = plain_label(words, role="reason", quiet=True)
        self.lines = column(self.title, self.words, spacing=0)
        super().__init__("", row(Grow(self.lines), start))
        if start:
            start.setMinimumSize(look.px(110), look.px(44))


def daily_card(place: Place, progress: Progress) -> _NextCard | None:
    title, said = tr("Daily practice"), []
    if score := progress.practice.get(today()):
        right = tr("Right: {right} of {asked}", right=score.right, asked=score.asked)
        return _NextCard(title, f"{right}  ·  {tr('Done for today. Come back tomorrow.')}")
    if not (progress.moments or progress.missed):
        return None
    from touchmove.places.train.daily import due, practise

    moments, drills = (len(each) for each in due(progress))
    if moments:
        said.append(trn("{n} moment from your games", "{n} moments from your games", moments))
    if drills:
        said.append(trn("{n} drill that you missed", "{n} drills that you missed", drills))
    start = button(tr("Start"), partial(practise, place), "primary")
    return _NextCard(title, "  ·  ".join(said), start) if said else None


def day_key(day: Day) -> str:
    """Under which the settings keep how far the current player has come in it."""
    return f"week {the_players().current_id} {day.id}"


def day_progress(app: App, day: Day) -> DayProgress:
    progress = app.settings.recall(day_key(day), DayProgress())
    return progress if progress.part in range(len(day.parts)) else DayProgress()


class WeekCards(QWidget):
    def __init__(self, app: App, open_day: Callable[[Day], object]) -> None:
        super().__init__()
        week, done = days(), the_players().current.units
        left = [day for day in week if day.id not in done]
        # Not one that is only being repeated while others wait.
        begun = [day for day in left or week if day_progress(app, day) != DayProgress()]
        waiting = begun or left
        day = waiting[0] if waiting else week[-1]
        verb = tr("Continue") if begun else tr("Start") if left else tr("Play again")
        self.start = button(verb, partial(open_day, day), "primary")
        self.ahead = _NextCard(day.title, day.caption, self.start)
        number = tr("Day {number}", number=day.number) if waiting else tr("All seven days are done")
        self.ahead.lines.insertWidget(0, plain_label(number, role="caption"))
        states = {d.id: tr("Continue") for d in begun} | dict.fromkeys(done, "✓ " + tr("Done"))
        self.tiles = [_tile(each, states.get(each.id), partial(open_day, each)) for each in week]
        look.set_tone(self.tiles[day.number - 1], "accent" if waiting else "")
        column_in(self, self.ahead, row(*map(Grow, self.tiles)), spacing=look.px(look.PADDING))


def _tile(day: Day, state: str | None, slot: Callable[[], object]) -> Tile:
    tile = Tile(day.title, state or trn("{n} minute", "{n} minutes", day.minutes), slot)
    if state:
        look.set_tone(tile.words, "accent")
        # A tone on top of the quiet role would be drawn too faint to read.
        tile.words.setForegroundRole(tile.heading.foregroundRole())
    look.set_role(tile.heading, "strong")
    tile.column.setContentsMargins(*[look.px(10)] * 4)
    tile.column.setSpacing(look.px(2))
    tile.column.insertWidget(0, plain_label(tr("Day {number}", number=day.number), role="caption"))
    tile.column.insertStretch(2, 1)
    return tile


def disputed_card(app: App, changed: Callable[[], object]) -> Card | None:
    """For the first game that counts for too many players. The next comes when it is put right."""
    players, holders = the_players().all, defaultdict(list)
    for player_id, progress in players.items():
        for game_id in progress.games:
            holders[game_id].append(player_id)
    for game_id, ids in holders.items():
        if len(ids) > 1:
            game = _summary(games_folder() / f"{Path(game_id).name}.jsonl")
            first, second = (players[each].games[game_id] for each in ids[:2])
            # Without the record, the same habits twice are the sign of one player.
            guess = 1 + (first.habits != second.habits)
            if len(ids) > (len(game.setup.seats.people) if game.setup else guess):
                return _dispute(app, game, ids, first.day, changed)
    return None


def _dispute(
    app: App, game: archive.Summary, ids: list[str], day: str, changed: Callable[[], object]
) -> Card:
    text = tr("It counts for too many players. Take it from those who did not play it.")
    card = Card(tr("Who played this game?"), plain_label(text, quiet=True))
    names, menu = {each: shown_name(the_players().all[each]) for each in ids}, QMenu(card)

    def take(player_id: str, name: str) -> None:
        text = tr("Take this game from the progress of {name}? It stays in Games.", name=name)
        if may_discard(app.window, text, tr("Take it away")):
            the_players().forget_game(player_id, game.path.stem)
            changed()

    for player_id, name in names.items():
        menu.addAction(isolate(literal(name)), partial(take, player_id, name))
    when = game.started[:16].replace("T", " ") or day
    words = plain_label("  ·  ".join(map(isolate, [when, *names.values()])))
    show = button(tr("Show the game"), lambda: app.request(OpenGame(game.path)))
    fill(card.column, row(Grow(words), show, menu_button(tr("Take it from"), menu)))
    show.setVisible(game.setup is not None)
    return card


def habits_card(app: App, caption: str, tallies: Mapping[Habit, Tally]) -> Card:
    grid = QGridLayout()
    grid.setHorizontalSpacing(look.px(12))
    grid.setVerticalSpacing(look.px(6))
    # In two halves, with an empty column between, so that all fit below the seven days.
    grid.setColumnMinimumWidth(4, look.px(20))
    for index, (habit, (right, asked)) in enumerate(tallies.items()):
        name, (half, line) = habit_name(habit), divmod(index, ceil(len(tallies) / 2))
        grid.setColumnStretch(5 * half + 1, 1)
        bar = QProgressBar(textVisible=False, value=100 * right // max(1, asked))
        bar.setMinimumWidth(look.px(30))
        bar.setAccessibleName(name)
        text = tr("{right} of {asked}", right=right, asked=asked) if asked else tr("Not yet")
        drill = button(tr("Drill"), partial(app.request, StartDrill(habit)))
        drill.setAccessibleName(f"{drill.text()}: {name}")
        label = plain_label(name, wrap=False, role="reason")
        cells = label, bar, plain_label(text, wrap=False, quiet=True), drill
        for place, cell in enumerate(cells, 5 * half):
            grid.addWidget(cell, line, place)
    return Card(caption, grid)


def mixed_drills() -> dict[str, str]:
    """The names of those that are not on one habit, by their keys in `questions/kinds.py`."""
    return {
        "everything": tr("A bit of everything"),
        "may-castle": tr("May this side castle?"),
        "must-move": tr("What must you move?"),
        "by-hand": tr("Make the move properly"),
    }


def drills_card(app: App, drill: Callable[[str], object]) -> Card:
    buttons = WrappingRow(holder := QWidget())
    fill(buttons, *(button(name, partial(drill, key)) for key, name in mixed_drills().items()))
    return Card(tr("More drills, ten questions each"), holder, chess960_box(app.settings))


def days_card(progress: Progress) -> Card:
    results = table.ResultsTable(tr("Day by day"))
    card = Card(tr("Day by day"), results, plain_label(table.legend(), quiet=True))
    results.setSelectionMode(results.SelectionMode.NoSelection)
    results.show_results(table.of_days(progress, _DAYS_SHOWN))
    rows = results.horizontalHeader().height() + results.verticalHeader().length()
    results.setFixedHeight(rows + 2 * results.frameWidth())
    return card
