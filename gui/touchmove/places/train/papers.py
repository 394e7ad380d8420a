"""What Train prints: a page for each player to take home, and an easy worksheet for children."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from random import randrange

from touchmove.i18n import isolate, tr
from touchmove.places.train.cards import day_lines, tally_text
from touchmove.players.progress import Progress
from touchmove.players.store import shown_name, the_players
from touchmove.questions.examiner import easy_questions
from touchmove.questions.question import Question
from touchmove.storage import Guard
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.pages import (
    LETTERS,
    Block,
    Diagram,
    Document,
    Row,
    Rule,
    Space,
    Stack,
    Text,
    paper_head,
    save_with_key,
)
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.review import Habit, habit_name

_LINE, _BAR = 85, 22
_DAYS_PRINTED = 12
# Three rows of two fill the page.
_BOARD, _WORDS, _CELL, _GAP = 675, 170, 810, 60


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


def save_worksheet(path: Path) -> str:
    """A new one each time. Returns what to tell the user. Raises InputError."""
    questions = easy_questions(randrange(2**32))

    def pdf(is_key: bool) -> bytes:
        title = tr("Answers") if is_key else tr("Look at the picture")
        note = tr("The kings and rooks that are at home have not moved.")
        cells = [(_CELL, _cell(question, is_key)) for question in questions]
        pairs = zip(cells[::2], cells[1::2], strict=True)
        rows = [Row([one, _GAP, other, _GAP]) for one, other in pairs]
        return Document(title, [[paper_head(title, note, is_key=is_key), *rows]]).pdf()

    return save_with_key(pdf, path)


def _cell(question: Question, is_key: bool) -> Block:
    form = question.easy_form
    assert form
    picture = question.explanation.picture if is_key else form.picture
    text = form.answer if is_key else form.prompt
    diagram = Row([(_BOARD, Diagram(_BOARD, picture)), _CELL - _BOARD])
    return Stack([diagram, Text([Paragraph(text, 1.1 * LETTERS)], _WORDS)])
