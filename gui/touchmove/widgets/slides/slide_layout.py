"""Where the boards and the words of a slide go, on a screen or a picture of any size."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from touchmove.board.themes import Theme
from touchmove.i18n import tr
from touchmove.laws import Game
from touchmove.lessons.gestures import at_rest
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import source_note
from touchmove.lessons.playing import (
    kind_of_game,
    play,
    printed_caption,
    times_left,
    touch_order,
    verdicts_of,
)
from touchmove.play.picture import Picture
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.diagram import paint_diagram
from touchmove.widgets.printing.text import Paragraph, PlacedParagraph, bottom_of, mirrored, stacked
from touchmove.wording.rulings import Verdict, articles_line

WIDTH, HEIGHT = 1920, 1080


class Column(Struct, frozen=True):
    """The places that belong to one board."""

    board: QRectF
    heading: QRectF
    ruling: QRectF
    clock: QRectF


class SlideLayout(Struct, frozen=True):
    # The largest size of a caption's letters.
    letters: float
    title: QRectF
    caption: QRectF
    controls: QRectF
    columns: list[Column]


def lay_out(
    width: float, height: float, boards: int, *, clock: bool, files: int, controls: float = 0
) -> SlideLayout:
    """`files` is a board's width in squares, and `controls` the height kept for buttons."""
    gap = min(width, height) * 0.022

    def place(left: float, top: float, across: float, down: float) -> QRectF:
        return mirrored(QRectF(left, top, max(across, 0), max(down, 0)), width)

    if boards == 1:
        side = min(height - 2 * gap, width * 0.6 * 8 / files)
        top, left = (height - side) / 2, side * files / 8 + 2.2 * gap
        across = width - left - 1.3 * gap
        foot = side * 0.115 * clock
        words = side - foot - gap * clock - (controls and controls + gap)
        column = Column(
            board=place(gap, top, side * files / 8, side),
            heading=QRectF(),
            ruling=place(left, top + side * 0.36, across, words - side * 0.36),
            clock=place(left, top + words + gap, across, foot),
        )
        return SlideLayout(
            letters=min(height * 0.045, across * 0.075),
            title=place(left, top, across, side * 0.1),
            caption=place(left, top + side * 0.11, across, side * 0.24),
            controls=place(left, top + side - controls, across, controls),
            columns=[column],
        )

    height -= controls
    half, line = (width - 4 * gap) / 2, height * 0.045
    foot = 1.6 * line * clock
    side = min(half * 8 / files, height * 0.56 - foot)
    top = 4 * line
    below = top + side + foot + gap / 2
    columns = [
        Column(
            board=place(left + (half - side * files / 8) / 2, top, side * files / 8, side),
            heading=place(left + (half - side) / 2, top - line, (half + side) / 2, line),
            ruling=place(left, below, half, height - below - gap / 2),
            clock=place(left + (half - side) / 2, top + side, side, foot),
        )
        for left in (1.5 * gap, width / 2 + gap / 2)
    ]
    left, across = 1.5 * gap, width - 3 * gap
    return SlideLayout(
        letters=min(height * 0.042, width * 0.027),
        title=place(left, gap / 3, across, line * 0.8),
        caption=place(left, line, across, line * 1.9),
        controls=place(left, height - gap / 3, across, controls),
        columns=columns,
    )


def heading_lines(
    title: str, game: Game, places: SlideLayout, ink: str = ""
) -> list[PlacedParagraph]:
    """The lesson's title, and the kind of game unless two boards take up its room."""
    kind = kind_of_game(game) if len(places.columns) == 1 else ""
    lines = [
        Paragraph(title, 0.66 * places.letters, bold=True, ink=ink),
        Paragraph(kind, 0.55 * places.letters, ink=ink),
    ]
    return stacked(lines, places.title)


def ruling_lines(
    said: Verdict, then: str, letters: float, ink: str = "", small: float = 0.64
) -> list[Paragraph]:
    """What was decided `then`, if anything, and today's ruling, whose decision is largest."""
    now = tr("Under today’s Laws") if then and said.decision else ""
    return [
        Paragraph(then and tr("Decided then"), small * letters, bold=True),
        Paragraph(then, 0.9 * letters),
        Paragraph(now, small * letters, bold=True),
        Paragraph(said.decision, 1.15 * letters, bold=True, ink=ink),
        Paragraph(said.reason, 0.9 * letters),
        Paragraph(said.reading, small * letters),
        Paragraph(articles_line(said.articles), small * letters),
    ]


def text_lines(heading: str, text: str, letters: float, ink: str = "") -> list[Paragraph]:
    """Those of a slide that has no board. An empty line keeps its room."""
    lines = [Paragraph(line or " ", letters) for line in text.splitlines()]
    return [Paragraph(heading, 1.6 * letters, bold=True, ink=ink), *lines]


def text_slide(heading: str, text: str, area: QRectF, ink: str) -> list[PlacedParagraph]:
    """A little above the middle of the area."""
    unit = min(area.width() / 11, area.height() / 9)
    inner = area.adjusted(unit, 0.7 * unit, -unit, -0.7 * unit)
    placed = stacked(text_lines(heading, text, 0.52 * unit, ink), inner)
    down = (inner.bottom() - bottom_of(placed)) * 0.42
    return [(words, place.translated(0, down)) for words, place in placed]


class PrintedSlide(Struct):
    """Words and boards in their places. The first words are the title."""

    words: list[PlacedParagraph]
    notes: str = ""
    boards: list[tuple[Picture, QRectF]] = []
    flipped: bool = False

    def image(self, theme: Theme, width: int = WIDTH, height: int = HEIGHT) -> QImage:
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(LIGHT.card)
        with QPainter(image) as painter:
            painter.setPen(LIGHT.text)
            for picture, area in self.boards:
                paint_diagram(painter, area, picture, theme, flipped=self.flipped)
            for words, area in self.words:
                words.draw(painter, area)
        return image


def printed_text(heading: str, text: str, notes: str) -> PrintedSlide:
    return PrintedSlide(text_slide(heading, text, QRectF(0, 0, WIDTH, HEIGHT), LIGHT.accent), notes)


def printed_slides(lesson: Lesson) -> Iterator[PrintedSlide]:
    for index, slide in enumerate(play(lesson)):
        if slide.text is not None:
            yield printed_text(slide.caption, slide.text, slide.notes)
            continue
        clock = bool(times_left(slide.scenes[0].game, lesson.names))
        places = lay_out(WIDTH, HEIGHT, len(slide.scenes), clock=clock, files=lesson.files)
        letters = places.letters
        heading = heading_lines(lesson.shown_title, slide.scenes[0].game, places, LIGHT.quiet)
        printed = PrintedSlide(heading, slide.notes, flipped=lesson.flipped)
        printed.words += stacked([Paragraph(printed_caption(slide), letters)], places.caption)
        for scene, said, column in zip(
            slide.scenes, verdicts_of(slide), places.columns, strict=True
        ):
            printed.boards.append((at_rest(scene, slide.marks), column.board))
            source = Paragraph("" if index else source_note(lesson), 0.55 * letters)
            then = slide.then if column is places.columns[0] else ""
            for lines, area in (
                ([Paragraph(touch_order(scene.game), 0.8 * letters, bold=True)], column.heading),
                ([*ruling_lines(said, then, letters, LIGHT.accent), source], column.ruling),
                ([Paragraph(times_left(scene.game, lesson.names), 0.75 * letters)], column.clock),
            ):
                printed.words += [] if area.isEmpty() else stacked(lines, area)
        yield printed
