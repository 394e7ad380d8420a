"""One printed page for each player, to take home."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from touchmove.i18n import isolate, tr
from touchmove.places.train.progress_cards import day_lines, tally_text
from touchmove.storage import Guard
from touchmove.teach.players import shown_name, the_players
from touchmove.teach.progress import Progress
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.pages import LETTERS, Block, Document, Row, Rule, Space, Stack, Text
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.review import Habit, habit_name

_LINE, _BAR = 85, 22
_DAYS_PRINTED = 12


def save_pages(path: Path) -> str:
    """Returns what to tell the user. Raises InputError."""
    players = the_players()
    players.refresh()
    pages = [list(_page(progress)) for progress in players.listed.values()]
    Guard(path).write(Document(tr("Drill progress"), pages).pdf())
    return tr("Saved {file} in {folder}", file=path.name, folder=str(path.parent))


def _page(progress: Progress) -> Iterator[Block]:
    yield _line(isolate(shown_name(progress)), 2, bold=True)
    yield _line(f"{tr('Drill progress')} · Touchmove · {isolate(date.today().isoformat())}")
    yield Space(_LINE / 2)
    yield _row(tr("Habits"), Space(0), tr("In drills"), tr("In games"), bold=True)
    tallies = {habit: progress.habit(habit) for habit in Habit}
    for habit, (right, asked) in tallies.items():
        share = right / max(1, asked)
        bar = Row([(share, Rule(_BAR, LIGHT.accent)), (1 - share, Rule(_BAR, LIGHT.line))])
        drills, games = tally_text(progress.in_drills(habit)), tally_text(progress.in_games(habit))
        yield _row(habit_name(habit), Stack([Space(18), bar]), drills, games)
    yield Space(_LINE / 2)
    shares = {h: t.right / t.asked for h, t in tallies.items() if t.right < t.asked}
    untried = (habit for habit, tally in tallies.items() if not tally.asked)
    if weakest := min(shares, key=shares.__getitem__, default=next(untried, None)):
        yield _line(tr("Practise next: {habit}", habit=habit_name(weakest)), 1.2, bold=True)
    yield _line(tr("Finished: {number} of the seven days", number=len(progress.units)))
    yield Space(_LINE / 2)
    if progress.days:
        yield _line(tr("Day by day"), bold=True)
    for line in day_lines(progress)[:_DAYS_PRINTED]:
        yield _line(line, 0.9)


def _row(habit: str, bar: Block, drills: str, games: str, *, bold: bool = False) -> Block:
    name, in_drills, in_games = (_line(text, bold=bold) for text in (habit, drills, games))
    return Row([(38, name), 2, (26, bar), 3, (15, in_drills), 1, (15, in_games)])


def _line(text: str, scale: float = 1, *, bold: bool = False) -> Block:
    return Text([Paragraph(text, scale * LETTERS, bold)], _LINE * (1 + scale) / 2)
