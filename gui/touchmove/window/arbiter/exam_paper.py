"""An exam paper as a PDF, and its answer key as another."""

from collections.abc import Callable, Sequence
from itertools import count
from os.path import lexists
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QPen

from touchmove.i18n import InputError, tr, trn
from touchmove.storage import Guard
from touchmove.teach.drills import on_paper, texts
from touchmove.teach.drills.questions import Question
from touchmove.teach.writing import unused_path
from touchmove.window.printing.diagram import PAPER, paint_diagram
from touchmove.window.printing.output import pdf_bytes
from touchmove.window.printing.text import Paragraph, bottom_of, mirrored, stacked
from touchmove.window.train.pictures import picture

# In tenths of a millimetre.
HEAD, GAP, LETTERS = 190, 60, 38
_RULED, _BOARD = 90, 680
_ROWS = 3


class Paper(Struct, frozen=True):
    number: int
    # Each with its marks.
    questions: Sequence[tuple[Question, int]]
    title: str = ""
    # 0 for no limit.
    minutes: int = 0


def save_exam(paper: Paper, chosen: Path) -> str:
    """Returns what to tell the user. Raises InputError."""

    def pdf(is_key: bool) -> bytes:
        title = paper.title or tr("The Laws of Chess")
        title = tr("Answers: {title}", title=title) if is_key else title
        return pdf_bytes(title, lambda writer: _pages(writer, title, paper, is_key=is_key))

    return save_with_key(pdf, chosen)


def save_with_key(pdf: Callable[[bool], bytes], chosen: Path) -> str:
    """`pdf` is told whether it makes the key. No key of another paper is left under its name.

    A key that Touchmove made is replaced with its paper. No other file is, but the one that the
    user chose. Returns what to tell the user. Raises InputError.
    """
    paper = chosen if chosen.suffix.lower() == ".pdf" else _unused(chosen.parent, chosen.name)
    questions, answers = pdf(False), pdf(True)
    # The first name that is free, or that holds a key.
    names = (f"{paper.stem}-key{f'-{number}' * (number > 1)}.pdf" for number in count(1))
    key = next(k for k in map(paper.with_name, names) if not lexists(k) or _made_here(k))
    said = tr(
        "Saved {paper}, and the answer key {key}, in {folder}",
        paper=paper.name,
        key=key.name,
        folder=str(paper.parent),
    )
    old_key, guard = _made_here(key), Guard(key)
    if old_key and not lexists(paper):
        # Its paper was moved or handed out, and may still have to be marked.
        aside = _unused(paper.parent, f"old-{key.stem}")
        Guard(aside).write(old_key)
        said += "\n" + tr("The key that was there before is now {file}.", file=aside.name)
    guard.write(answers)
    try:
        Guard(paper).write(questions)
    except InputError:
        if old_key:
            guard.write(old_key)
        else:
            key.unlink()
        raise
    return said


def _made_here(path: Path) -> bytes:
    """The bytes of a PDF that Touchmove wrote. Empty for any other file."""
    try:
        data = path.read_bytes()
    except OSError:
        return b""
    return data if data.startswith(b"%PDF") and "Touchmove".encode("utf-16-be") in data else b""


def paint_head(painter: QPainter, width: float, title: str, note: str, *, asks_name: bool) -> None:
    painter.setPen(QColor("black"))
    part = width * 0.62
    heading = Paragraph(title, 1.4 * LETTERS, bold=True).fitted(part, _RULED)
    heading.draw(painter, mirrored(QRectF(0, 0, part, 0), width))
    below = Paragraph(note, 0.8 * LETTERS).fitted(part, _RULED)
    below.draw(painter, mirrored(QRectF(0, _RULED, part, 0), width))
    if asks_name:
        field = mirrored(QRectF(part + GAP, 0, width - part - GAP, 1.4 * _RULED), width)
        Paragraph(tr("Name:"), LETTERS).draw(painter, field)
        painter.setPen(QPen(QColor("black"), 2))
        painter.drawLine(field.bottomLeft(), field.bottomRight())


def _unused(folder: Path, stem: str) -> Path:
    return unused_path(folder, stem, ".pdf", joint="-")


def _pages(writer: QPdfWriter, title: str, paper: Paper, *, is_key: bool) -> None:
    width, row_height = writer.width(), (writer.height() - HEAD) / _ROWS
    pages = -(-len(paper.questions) // _ROWS)
    facts = [
        tr("Paper {number}", number=paper.number),
        _marks(sum(marks for _, marks in paper.questions)),
        *([trn("{n} minute", "{n} minutes", paper.minutes)] if paper.minutes else []),
    ]
    with QPainter(writer) as painter:
        for index, (question, marks) in enumerate(paper.questions):
            page, row = divmod(index, _ROWS)
            if not row:
                if page:
                    writer.newPage()
                note = " · ".join(
                    [*facts, tr("Page {page} of {pages}", page=page + 1, pages=pages)]
                )
                paint_head(painter, width, title, note, asks_name=not is_key)
            area = QRectF(0, HEAD + row * row_height, width, row_height - GAP)
            heading = f"{tr('Question {number}', number=index + 1)} · {_marks(marks)}"
            _row(painter, area, heading, question, is_key=is_key)


def _marks(number: int) -> str:
    return trn("{n} mark", "{n} marks", number)


def _row(
    painter: QPainter, area: QRectF, heading: str, question: Question, *, is_key: bool
) -> None:
    width, height = area.width(), area.height()
    board = mirrored(QRectF(0, area.top(), _BOARD, _BOARD), width)
    paint_diagram(painter, board, picture(question, answered=is_key), PAPER, flipped=False)
    *facts, prompt = on_paper.asking(question)
    words = [
        Paragraph(heading, 0.85 * LETTERS, bold=True),
        Paragraph(texts.source_line(question), 0.75 * LETTERS),
        *(Paragraph(line, (0.75 if is_key else 1) * LETTERS) for line in facts),
        Paragraph(prompt, LETTERS, bold=True),
        *(Paragraph(line, LETTERS) for line in (on_paper.answering(question) if is_key else ())),
    ]
    column = mirrored(QRectF(_BOARD + GAP, area.top(), width - _BOARD - GAP, height), width)
    placed = stacked(words, column.adjusted(0, 0, 0, 0 if is_key else -2 * _RULED))
    painter.setPen(QColor("black"))
    for paragraph, place in placed:
        paragraph.draw(painter, place)
    column.setTop(bottom_of(placed))
    painter.setPen(QPen(QColor("#888888"), 2))
    while not is_key and column.height() > 0.8 * _RULED:
        painter.drawLine(column.bottomLeft(), column.bottomRight())
        column.setBottom(column.bottom() - _RULED)
