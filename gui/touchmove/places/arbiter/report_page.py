"""A report on one sheet of paper."""

from touchmove.floor.report import Report, field_names, heading, signature_names
from touchmove.i18n import isolate, notation_in_order, tr
from touchmove.play.picture import Picture
from touchmove.widgets.printing import pages
from touchmove.widgets.printing.pages import Diagram, Line, Row, Space, Stack, Text, filled_in
from touchmove.widgets.printing.text import Paragraph
from touchmove.wording.pieces import to_move

MOST_WORDS = 5000
# What one page holds. The copied text has all the moves and all the reasons.
_MOST_MOVES, _MOST_REASONING, _MOST_LINES = 600, 2600, 16


def report_page(report: Report) -> pages.Document:
    """Every part has its room, and its letters shrink to fit that."""
    names, size = field_names(), pages.LETTERS
    field = {key: filled_in(name, report.fields.get(key, "")) for key, name in names.items()}
    reasons = list(report.reasons)
    while len(reasons) > 4 and sum(map(len, reasons)) > _MOST_REASONING:
        reasons[2:4] = ["…"]
    said = [Paragraph(report.decision, 1.25 * size, True), *(Paragraph(r, size) for r in reasons)]
    ruling: pages.Block = Text(said, room=860)
    if report.position:
        turn = Line(50, to_move(" w " in report.position), 30)
        ruling = Row(
            [
                (38, Stack([Diagram(660, Picture(report.board().piece_map())), turn])),
                2,
                (60, ruling),
            ]
        )
    lines = [line for line in notation_in_order(report.words).splitlines() if line.strip()]
    lines[_MOST_LINES:] = [" ".join(lines[_MOST_LINES:])]
    start = report.start and tr("Starting position: {fen}", fen=report.start)
    written = [
        Paragraph(tr("Moves") if report.moves else "", 28, True),
        Paragraph(start, 30),
        Paragraph(last_moves(report, _MOST_MOVES), 32),
        Paragraph(" ", 28),
        Paragraph(tr("The arbiter’s own words"), 28, True),
        *(Paragraph(line, size) for line in lines),
    ]
    white, black, arbiter = ((1, filled_in(name, "")) for name in signature_names())
    when = Line(100, isolate(report.written), 30, align=pages.TRAILING)
    page: list[pages.Block] = [
        Row([(3, Line(100, heading(report), 60, True)), (1, when)]),
        Row([(60, field["event"]), 2, (10, field["round"]), 2, (10, field["board"])]),
        Row([(41, field["white"]), 2, (41, field["black"])]),
        Row([(41, field["clocks"]), 2, (41, field["arbiter"])]),
        Space(40),
        ruling,
        Space(20),
        Text(written, room=1150, is_ruled=len(report.words) < MOST_WORDS / 5),
        Space(30),
        Row([white, 0.05, black, 0.05, arbiter]),
    ]
    return pages.Document(heading(report), [[Stack(page)]])


def last_moves(report: Report, most: int) -> str:
    moves = report.moves.split()
    return " ".join(["…"] * (len(moves) > most) + moves[-most:])
