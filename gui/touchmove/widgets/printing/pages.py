"""Blocks that flow over pages, to a PDF or a printer. Lengths are in tenths of a millimetre."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
)

from touchmove.board.painting import pixel_font
from touchmove.board.themes import PAPER
from touchmove.files.characters import one_line
from touchmove.i18n import InputError, is_right_to_left, isolate, tr, without_marks
from touchmove.play.picture import Picture
from touchmove.storage import Guard, unused_path
from touchmove.widgets.look import INK, LIGHT
from touchmove.widgets.printing.diagram import paint_diagram
from touchmove.widgets.printing.text import Paragraph, bottom_of, mirrored, stacked

# A4 inside its margins. On any other paper the page is scaled to fit.
WIDTH, HEIGHT = 1740, 2730
# In millimetres.
MARGINS = QMarginsF(18, 14, 18, 10)
LETTERS = 39
TRAILING = Qt.AlignmentFlag.AlignTrailing
_DOTS_PER_INCH = 254
_HANDWRITING, _SMALLEST = 90, 20


class Block(Protocol):
    def height(self, width: float) -> float: ...

    def draw(self, painter: QPainter, area: QRectF) -> None: ...


class Space(Struct, frozen=True):
    """Room whose height does not depend on its width. A subclass draws in it."""

    tall: float

    def height(self, width: float) -> float:
        return self.tall

    def draw(self, painter: QPainter, area: QRectF) -> None:
        pass


class Rule(Space, frozen=True):
    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(QRectF(area.left(), area.top(), area.width(), self.tall), INK)


class Diagram(Space, frozen=True):
    picture: Picture
    flipped: bool = False

    def draw(self, painter: QPainter, area: QRectF) -> None:
        square = QRectF(area.left(), area.top(), area.width(), self.tall)
        paint_diagram(painter, square, self.picture, PAPER, flipped=self.flipped)


class Line(Space, frozen=True):
    """One line of text, which is set smaller before any of it is cut."""

    text: str
    size: float = LETTERS
    bold: bool = False
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeading

    def draw(self, painter: QPainter, area: QRectF) -> None:
        font = pixel_font(int(self.size), bold=self.bold)
        if (width := QFontMetricsF(font).horizontalAdvance(self.text)) > area.width():
            font.setPixelSize(max(_SMALLEST, int(self.size * area.width() / width) - 1))
        text = QFontMetricsF(font).elidedText(self.text, Qt.TextElideMode.ElideRight, area.width())
        flags = (self.align | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextDontClip.value
        painter.setFont(font)
        painter.drawText(area, flags, text)


class Text(Struct, frozen=True):
    """Paragraphs. Given their `room`, they shrink to fit it."""

    paragraphs: Sequence[Paragraph]
    room: float = 0
    # What is left of the room, two lines at least, is ruled for an answer.
    is_ruled: bool = False

    def height(self, width: float) -> float:
        return self.room or bottom_of(stacked(self.paragraphs, QRectF(0, 0, width, HEIGHT)))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        room = (self.room or HEIGHT) - 2 * _HANDWRITING * self.is_ruled
        placed = stacked(self.paragraphs, QRectF(area.left(), area.top(), area.width(), room))
        for paragraph, place in placed:
            paragraph.draw(painter, place)
        line = area.top() + self.room
        while self.is_ruled and line - bottom_of(placed) > 0.8 * _HANDWRITING:
            painter.fillRect(QRectF(area.left(), line, area.width(), 2), LIGHT.quiet)
            line -= _HANDWRITING


class Box(Struct, frozen=True):
    """A cell of a table."""

    inside: Block
    is_shaded: bool = False

    def height(self, width: float) -> float:
        return self.inside.height(width)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self.is_shaded:
            painter.fillRect(area, LIGHT.page)
        painter.drawRect(area)
        self.inside.draw(painter, area)


class Stack(Struct, frozen=True):
    """Blocks one under another, which stay on one page."""

    blocks: Sequence[Block]

    def height(self, width: float) -> float:
        return sum(block.height(width) for block in self.blocks)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        top = area.top()
        for block in self.blocks:
            height = block.height(area.width())
            block.draw(painter, QRectF(area.left(), top, area.width(), height))
            top += height


class Row(Struct, frozen=True):
    """Blocks side by side, each after its share of the width. A number alone is a gap."""

    cells: Sequence[tuple[float, Block] | float]
    # Whether the first stands on the right in Arabic.
    mirrors: bool = True

    def height(self, width: float) -> float:
        return max(block.height(across) for _, across, block in self._columns(width))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        for left, across, block in self._columns(area.width()):
            place = QRectF(left, area.top(), across, area.height())
            place = mirrored(place, area.width()) if self.mirrors else place
            block.draw(painter, place.translated(area.left(), 0))

    def _columns(self, width: float) -> Iterator[tuple[float, float, Block]]:
        cells = [cell if isinstance(cell, tuple) else (cell, Space(0)) for cell in self.cells]
        left, unit = 0.0, width / sum(share for share, _ in cells)
        for share, block in cells:
            yield left, share * unit, block
            left += share * unit


class Document(Struct, frozen=True):
    title: str
    # Each section begins a new page. No block is split.
    sections: Sequence[Sequence[Block]]
    # These are given the page's number and the count of pages. Their height does not vary.
    head: Callable[[int, int], Block] = lambda page, pages: Space(0)
    foot: Callable[[int, int], Block] = lambda page, pages: Space(0)

    def pdf(self) -> bytes:
        """A4, or Letter where the system uses it."""
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(_DOTS_PER_INCH)
        letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
        writer.setPageMargins(MARGINS)
        writer.setTitle(without_marks(self.title))
        writer.setCreator("Touchmove")
        self.print_on(writer)
        return bytes(buffer.data().data())

    def print_on(self, device: QPagedPaintDevice) -> None:
        """Raises InputError if the printer refuses."""
        room = HEIGHT - Stack([self.head(1, 1), self.foot(1, 1)]).height(WIDTH)
        pages = [page for section in self.sections for page in _paged(section, room)]
        with QPainter(device) as painter:
            if not painter.isActive():
                raise InputError(tr("The printer could not be started."))
            scale = min(device.width() / WIDTH, device.height() / HEIGHT)
            painter.translate((device.width() - WIDTH * scale) / 2, 0)
            painter.scale(scale, scale)
            painter.setPen(QPen(QColor(INK), 2))
            way = Qt.LayoutDirection
            painter.setLayoutDirection(way.RightToLeft if is_right_to_left() else way.LeftToRight)
            for number, body in enumerate(pages, 1):
                if number > 1:
                    device.newPage()
                head, foot = self.head(number, len(pages)), self.foot(number, len(pages))
                page = Stack([head, body, Space(room - body.height(WIDTH)), foot])
                page.draw(painter, QRectF(0, 0, WIDTH, HEIGHT))


def _paged(blocks: Sequence[Block], room: float) -> Iterator[Stack]:
    page: list[Block] = []
    for block in blocks:
        if page and Stack([*page, block]).height(WIDTH) > room:
            yield Stack(page)
            page = []
        page.append(block)
    yield Stack(page)


def filled_in(label: str, value: str) -> Block:
    """A line of a form, to write on if it has no value."""
    return Stack([Space(18), Line(44, label, 24), Line(66, isolate(one_line(value)), 40), Rule(2)])


def paper_head(title: str, note: str, *, is_key: bool) -> Block:
    heading = Text([Paragraph(title, 1.4 * LETTERS, bold=True)], room=90)
    below = Text([Paragraph(note, 0.8 * LETTERS)], room=100)
    name = Stack([Text([Paragraph(tr("Name:"), LETTERS)], room=126), Rule(2)])
    return Row([(62, Stack([heading, below])), 3, (35, Space(0) if is_key else name)])


def save_with_key(pdf: Callable[[bool], bytes], chosen: Path) -> str:
    """`pdf` is told whether it makes the key. No key of another paper is left under its name.

    A key that Touchmove made is replaced with its paper. No other file is, but the one that the
    user chose. Returns what to tell the user. Raises InputError.
    """
    unused = partial(unused_path, chosen.parent, suffix=".pdf", joint="-")
    paper = chosen if chosen.suffix.lower() == ".pdf" else unused(chosen.name)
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
        aside = unused(f"old-{key.stem}")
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
