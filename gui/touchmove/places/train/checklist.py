"""One page to take to the next event, with only what holds under its time control."""

import chess
from PySide6.QtWidgets import QPushButton

from touchmove.files.times import parse_time_control
from touchmove.i18n import isolate, look_up, text_tables, tr
from touchmove.laws import Conditions, Pace, TimeControl, must_keep_score
from touchmove.places.train.saving import save_pdf
from touchmove.players.progress import NextEvent
from touchmove.players.store import the_players
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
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


def checklist_button(app: App, role: str = "") -> QPushButton:
    """For the current player's event, which is asked for if he has none."""

    def save() -> None:
        player = the_players().current
        if player.event:
            with app.reporting():
                save_pdf(app, checklist(player.name, player.event))
        else:
            dialog = NextEventDialog(app.window)
            dialog.accepted.connect(save)
            dialog.open()

    return button(tr("Print my checklist…"), save, role)


def checklist(name: str, event: NextEvent) -> Document:
    """Raises InputError if the event's time control cannot be read."""
    control, title = parse_time_control(event.control), tr("My next event")
    facts = _facts(control, event.keep_score)
    blocks: list[Block] = [
        Line(100, f"{title}: {control_name(control)}", 1.6 * LETTERS, bold=True),
        Text(
            [
                Paragraph(isolate(name), LETTERS, bold=True),
                Paragraph(control_in_words(control), LETTERS),
            ]
        ),
    ]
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
    return Stack(
        [Row([(36, Stack([Space(9), box])), 24, (1480, words), 20, (180, cited)]), Space(18)]
    )
