"""An easy worksheet for children: six pictures, a tick or a ring for each, and a key."""

from pathlib import Path
from random import randrange

from touchmove.i18n import tr
from touchmove.laws import king_target
from touchmove.play.picture import ghost
from touchmove.teach.drills import on_paper
from touchmove.teach.drills.questions import CastlingQuestion, Question
from touchmove.widgets.pictures import picture
from touchmove.widgets.printing.answer_key import paper_head, save_with_key
from touchmove.widgets.printing.pages import LETTERS, Block, Diagram, Document, Row, Stack, Text
from touchmove.widgets.printing.text import Paragraph

# Three rows of two fill the page.
_BOARD, _WORDS, _CELL, _GAP = 675, 170, 810, 60


def save_worksheet(path: Path) -> str:
    """A new one each time. Returns what to tell the user. Raises InputError."""
    questions = on_paper.easy_questions(randrange(2**32))

    def pdf(is_key: bool) -> bytes:
        title = tr("Answers") if is_key else tr("Look at the picture")
        note = tr("The kings and rooks that are at home have not moved.")
        cells = [(_CELL, _cell(question, is_key)) for question in questions]
        pairs = zip(cells[::2], cells[1::2], strict=True)
        rows = [Row([one, _GAP, other, _GAP]) for one, other in pairs]
        return Document(title, [[paper_head(title, note, is_key=is_key), *rows]]).pdf()

    return save_with_key(pdf, path)


def _cell(question: Question, is_key: bool) -> Block:
    shown = picture(question, answered=is_key)
    if isinstance(question, CastlingQuestion) and not is_key:
        board, target = question.game.turn.board, king_target(question.color, question.wing)
        shown = shown.with_marks([ghost(board, board.king(question.color) or 0, target)])
    text = on_paper.easy_answer(question) if is_key else on_paper.easy_prompt(question)
    diagram = Row([(_BOARD, Diagram(_BOARD, shown)), _CELL - _BOARD])
    return Stack([diagram, Text([Paragraph(text, 1.1 * LETTERS)], _WORDS)])
