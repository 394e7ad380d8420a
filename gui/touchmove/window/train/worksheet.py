"""An easy worksheet for children: six pictures, a tick or a ring for each, and a key."""

from collections.abc import Sequence
from pathlib import Path
from random import randrange

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPdfWriter

from touchmove.board.picture import ghost
from touchmove.i18n import tr
from touchmove.laws import king_target
from touchmove.teach.drills import on_paper
from touchmove.teach.drills.questions import CastlingQuestion, Question
from touchmove.window.arbiter.exam_paper import GAP, HEAD, LETTERS, paint_head, save_with_key
from touchmove.window.printing.diagram import PAPER, paint_diagram
from touchmove.window.printing.output import pdf_bytes
from touchmove.window.printing.text import Paragraph, mirrored
from touchmove.window.train.pictures import picture

_COLUMNS, _ROWS, _WORDS = 2, 3, 170


def save_worksheet(path: Path) -> str:
    """A new one each time. Returns what to tell the user. Raises InputError."""
    questions = on_paper.easy_questions(randrange(2**32))

    def pdf(is_key: bool) -> bytes:
        title = tr("Answers") if is_key else tr("Look at the picture")
        return pdf_bytes(title, lambda writer: _page(writer, title, questions, is_key=is_key))

    return save_with_key(pdf, path)


def _page(writer: QPdfWriter, title: str, questions: Sequence[Question], *, is_key: bool) -> None:
    width, height = writer.width() / _COLUMNS, (writer.height() - HEAD) / _ROWS
    with QPainter(writer) as painter:
        note = tr("The kings and rooks that are at home have not moved.")
        paint_head(painter, writer.width(), title, note, asks_name=not is_key)
        for index, question in enumerate(questions):
            line, column = divmod(index, _COLUMNS)
            cell = QRectF(column * width, HEAD + line * height, width - GAP, height)
            _cell(painter, mirrored(cell, writer.width()), question, is_key=is_key)


def _cell(painter: QPainter, cell: QRectF, question: Question, *, is_key: bool) -> None:
    side = cell.height() - _WORDS
    shown = picture(question, answered=is_key)
    if isinstance(question, CastlingQuestion) and not is_key:
        position = question.game.turn.board
        king, square = (
            position.king(question.color) or 0,
            king_target(question.color, question.wing),
        )
        shown = shown.with_marks([ghost(position, king, square)])
    board = mirrored(QRectF(0, cell.top(), side, side), cell.width()).translated(cell.left(), 0)
    paint_diagram(painter, board, shown, PAPER, flipped=False)
    painter.setPen(QColor("black"))
    text = on_paper.easy_answer(question) if is_key else on_paper.easy_prompt(question)
    words = Paragraph(text, 1.1 * LETTERS).fitted(cell.width(), _WORDS - GAP / 2)
    words.draw(painter, cell.adjusted(0, side, 0, 0))
