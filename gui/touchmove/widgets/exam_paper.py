"""An exam paper as a PDF, and its answer key as another."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from touchmove.i18n import tr, trn
from touchmove.questions.question import Question
from touchmove.widgets.printing.answer_key import paper_head, save_with_key
from touchmove.widgets.printing.pages import (
    LETTERS,
    Block,
    Diagram,
    Document,
    Row,
    Space,
    Stack,
    Text,
)
from touchmove.widgets.printing.text import Paragraph

# Three questions fill a page.
_BOARD, _WORDS, _ROOM, _GAP = 680, 1000, 780, 60


class Paper(Struct, frozen=True):
    number: int
    # Each with its marks.
    questions: Sequence[tuple[Question, int]]
    title: str = ""
    # 0 for no limit.
    minutes: int = 0


def save_exam(paper: Paper, chosen: Path) -> str:
    """Returns what to tell the user. Raises InputError."""
    return save_with_key(lambda is_key: _document(paper, is_key).pdf(), chosen)


def _document(paper: Paper, is_key: bool) -> Document:
    title = paper.title or tr("The Laws of Chess")
    title = tr("Answers: {title}", title=title) if is_key else title
    facts = [
        tr("Paper {number}", number=paper.number),
        _marks(sum(marks for _, marks in paper.questions)),
        *([trn("{n} minute", "{n} minutes", paper.minutes)] if paper.minutes else []),
    ]

    def head(page: int, pages: int) -> Block:
        note = " · ".join([*facts, tr("Page {page} of {pages}", page=page, pages=pages)])
        return paper_head(title, note, is_key=is_key)

    rows = [_row(n, each, marks, is_key) for n, (each, marks) in enumerate(paper.questions, 1)]
    return Document(title, [rows], head)


def _marks(number: int) -> str:
    return trn("{n} mark", "{n} marks", number)


def _row(number: int, question: Question, marks: int, is_key: bool) -> Block:
    heading = f"{tr('Question {number}', number=number)} · {_marks(marks)}"
    printed = question.printed
    words = [
        Paragraph(heading, 0.85 * LETTERS, bold=True),
        Paragraph(question.source_line, 0.75 * LETTERS),
        *(Paragraph(line, (0.75 if is_key else 1) * LETTERS) for line in printed.facts),
        Paragraph(printed.prompt, LETTERS, bold=True),
        *(Paragraph(line, LETTERS) for line in (question.key if is_key else ())),
    ]
    board = Diagram(_BOARD, question.explanation.picture if is_key else printed.picture)
    row = Row([(_BOARD, board), _GAP, (_WORDS, Text(words, _ROOM, is_ruled=not is_key))])
    return Stack([row, Space(_GAP)])
