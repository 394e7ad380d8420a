"""An easy worksheet for children: six pictures, a tick or a ring for each, and a key."""

from pathlib import Path
from random import randrange

from touchmove.i18n import tr
from touchmove.questions.examiner import easy_questions
from touchmove.questions.question import Question
from touchmove.widgets.printing.answer_key import paper_head, save_with_key
from touchmove.widgets.printing.pages import LETTERS, Block, Diagram, Document, Row, Stack, Text
from touchmove.widgets.printing.text import Paragraph

# Three rows of two fill the page.
_BOARD, _WORDS, _CELL, _GAP = 675, 170, 810, 60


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
