"""Slides away from the window: what stands where on each, and each as a PNG picture."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from touchmove.board.themes import Theme
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import source_note
from touchmove.lessons.playing import play, printed_caption, times_left, touch_order, verdicts_of
from touchmove.play.picture import Picture
from touchmove.widgets.gestures import at_rest
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.diagram import paint_diagram
from touchmove.widgets.printing.text import Paragraph, PlacedParagraph, stacked
from touchmove.widgets.slides.slide_layout import heading_lines, lay_out, ruling_lines

WIDTH, HEIGHT = 1920, 1080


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


def printed_slides(lesson: Lesson) -> Iterator[PrintedSlide]:
    for index, slide in enumerate(play(lesson)):
        clock = lesson.control is not None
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
            for lines, area in (
                ([Paragraph(touch_order(scene.game), 0.8 * letters, bold=True)], column.heading),
                ([*ruling_lines(said, letters, LIGHT.accent), source], column.ruling),
                ([Paragraph(times_left(scene.game), 0.75 * letters)], column.clock),
            ):
                printed.words += [] if area.isEmpty() else stacked(lines, area)
        yield printed
