"""What Train prints: a table of results, and the checklist for the next event."""

from collections.abc import Iterable

import chess
from PySide6.QtCore import Qt

from touchmove.files.times import parse_time_control
from touchmove.i18n import isolate, look_up, text_tables, tr
from touchmove.laws import Conditions, Pace, TimeControl, must_keep_score
from touchmove.places.train.table import Results, legend
from touchmove.players.progress import NextEvent, today
from touchmove.players.store import the_players
from touchmove.storage import file_stem
from touchmove.widgets.app import App
from touchmove.widgets.file_dialog import save_file
from touchmove.widgets.next_event import NextEventDialog
from touchmove.widgets.printing.pages import (
    LETTERS,
    Block,
    Box,
    Document,
    Line,
    Row,
    Space,
    Stack,
    Text,
)
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.clocks import control_in_words, control_name
from touchmove.wording.rulings import articles_line

_CENTRE = Qt.AlignmentFlag.AlignCenter
# The room for a table's rows, and the heights between which a row is fitted to it.
_ROOM, _LOWEST, _HIGHEST = 2300, 37, 90


def save_pdf(app: App, paper: Document) -> None:
    save_file(app, tr("Save as PDF"), f"{file_stem(paper.title)} {today()}.pdf", paper.pdf)


def print_checklist(app: App) -> None:
    """The player first enters his event, or confirms it."""
    dialog, name = NextEventDialog(app.window), the_players().current.name
    dialog.accepted.connect(lambda: save_pdf(app, checklist(name, dialog.fields.event)))
    dialog.open()


def document(title: str, results: Results) -> Document:
    """Up to sixty children fit on one page."""
    tall = min(_HIGHEST, max(_LOWEST, _ROOM / max(1, len(results.rows))))
    size = min(LETTERS, 0.7 * tall)

    def line(first: Block, cells: Iterable[Block]) -> Block:
        return Row([(2.6, _padded_box(first)), *((1, cell) for cell in cells)])

    headings = (_padded_box(Text([Paragraph(each, 24)], 170)) for each in results.headings)
    heading = Line(100, isolate(title), 1.6 * LETTERS, bold=True)
    note = Line(80, f"{isolate(today())} · {legend()}", 0.8 * LETTERS)
    head = Stack([heading, note, line(Line(0, ""), headings)])
    body = []
    for name, row in results.rows:
        cells = (Box(Line(tall, t, 0.9 * size, weak, _CENTRE), weak) for t, weak in row)
        body.append(line(Line(tall, name, size), cells))
    return Document(title, [body], head=lambda *_: head)


def _padded_box(block: Block) -> Block:
    return Box(Row([1, (22, block), 1]))


def checklist(name: str, event: NextEvent) -> Document:
    """One page, with only what holds under the event's time control. Raises InputError."""
    control, title = parse_time_control(event.control), tr("My next event")
    facts = _facts(control, event.keep_score)
    player = Paragraph(isolate(name), LETTERS, bold=True)
    heading = Line(100, f"{title}: {control_name(control)}", 1.6 * LETTERS, bold=True)
    blocks: list[Block] = [heading, Text([player, Paragraph(control_in_words(control), LETTERS)])]
    for section in text_tables("week.toml")["checklist"]:
        blocks += [Space(20), Line(70, look_up(section["title"]), 1.1 * LETTERS, bold=True)]
        blocks += [_item(each) for each in section["items"] if each.get("when", "") in facts]
    return Document(title, [blocks])


def _facts(control: TimeControl, keeps_score: bool) -> set[str]:
    """The values of `when` that hold."""
    game = Conditions(control=control).game()
    by_law, in_a_hurry = (must_keep_score(g, chess.WHITE) for g in (game, game.with_times((1, 1))))
    holds = {
        "rapid-or-blitz": control.pace is not Pace.CLASSICAL,
        "increment": any((control.increment, *control.increments)),
        "delay": control.delay,
        "no-bonus": not any((control.increment, control.delay, *control.increments)),
        "periods": control.periods[0].moves,
        "writes": by_law or keeps_score,
        "event-score": keeps_score and not by_law,
        "need-not-write": not (by_law or keeps_score),
        "always-writes": in_a_hurry,
        "may-stop-writing": by_law and not in_a_hurry,
    }
    return {"", control.pace, *filter(holds.get, holds)}


def _item(item: dict[str, str]) -> Block:
    words, box = Text([Paragraph(look_up(item["text"]), 0.9 * LETTERS)]), Box(Space(36))
    cited = Stack([Line(52, articles_line(item.get("article", "").split()), 26)])
    line = Row([(36, Stack([Space(9), box])), 24, (1480, words), 20, (180, cited)])
    return Stack([line, Space(18)])
