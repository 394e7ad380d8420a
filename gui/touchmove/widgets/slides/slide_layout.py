"""Where the boards and the words of a slide go, on a screen or a picture of any size."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from touchmove.board.themes import Theme
from touchmove.i18n import tr
from touchmove.laws import Game
from touchmove.lessons import playing
from touchmove.lessons.gestures import at_rest
from touchmove.lessons.lesson import Lesson, Step
from touchmove.play.picture import Picture
from touchmove.widgets.look import LIGHT, Colours
from touchmove.widgets.printing.diagram import paint_diagram
from touchmove.widgets.printing.text import Paragraph, PlacedParagraph, bottom_of, mirrored, stacked
from touchmove.wording.rulings import Verdict, articles_line

PICTURE = QSize(1920, 1080)


class Column(Struct, frozen=True):
    """The places that belong to one board."""

    board: QRectF
    heading: QRectF
    ruling: QRectF
    clock: QRectF


class SlideLayout:
    def __init__(self, size: QSize, lesson: Lesson, boards: int, controls: float = 0) -> None:
        """`controls` is the height that is kept for buttons."""
        self._lesson, self._size, self._kept = lesson, size, controls
        self._is_wide = boards == 1 and size.width() > size.height()
        if self._is_wide:
            self._words_beside(size.width(), size.height(), controls)
        else:
            self._words_below(size.width(), size.height() - controls, controls, boards)

    def heading(
        self, slide: Step, caption: str, games: Sequence[Game], colours: Colours, ink: str = ""
    ) -> list[PlacedParagraph]:
        """The title and the caption, with the kind of game or else what tells two boards apart."""
        if slide.text is not None:
            return self._text_alone(slide.caption, slide.text, colours.accent)
        kind = playing.kind_of_game(games[0]) if self._is_wide else ""
        title = [
            Paragraph(self._lesson.shown_title, 0.66 * self.letters, bold=True, ink=colours.quiet),
            Paragraph(kind, 0.55 * self.letters, ink=colours.quiet),
        ]
        placed = stacked(title, self._title)
        placed += stacked([Paragraph(caption, self.letters, ink=ink)], self._caption)
        for game, column in zip(games, self.columns, strict=True) if len(games) > 1 else ():
            order = Paragraph(playing.touch_order(game), 0.8 * self.letters, bold=True)
            placed += stacked([order], column.heading)
        return placed

    def _text_alone(self, heading: str, text: str, ink: str) -> list[PlacedParagraph]:
        """A little above the middle."""
        width, height = self._size.width(), self._size.height() - self._kept
        unit = min(width / 11, height / 9)
        inner = QRectF(unit, 0.7 * unit, width - 2 * unit, height - 1.4 * unit)
        placed = stacked(text_lines(heading, text, 0.52 * unit, ink), inner)
        down = (inner.bottom() - bottom_of(placed)) * 0.42
        return [(words, place.translated(0, down)) for words, place in placed]

    def _words_beside(self, width: float, height: float, controls: float) -> None:
        gap, wide, clock = height * 0.022, self._lesson.files / 8, self._lesson.has_clock
        side = min(height - 2 * gap, width * 0.6 / wide)
        top, left = (height - side) / 2, side * wide + 2.2 * gap
        across, foot = width - left - 1.3 * gap, side * 0.115 * clock
        words = side - foot - gap * clock - (controls and controls + gap)
        # The largest size of a caption's letters.
        self.letters = min(height * 0.045, across * 0.075)
        self._title = self._place(left, top, across, side * 0.1)
        self._caption = self._place(left, top + side * 0.11, across, side * 0.24)
        self.controls = self._place(left, top + side - controls, across, controls)
        board = self._place(gap, top, side * wide, side)
        ruling = self._place(left, top + side * 0.36, across, words - side * 0.36)
        clock_area = self._place(left, top + words + gap, across, foot)
        self.columns = [Column(board, QRectF(), ruling, clock_area)]

    def _words_below(self, width: float, height: float, controls: float, boards: int) -> None:
        gap, wide, line = min(width, height) * 0.022, self._lesson.files / 8, height * 0.045
        across, foot = width - 3 * gap, 1.6 * line * self._lesson.has_clock
        each = (across + gap) / boards - gap
        side, top = min(each / wide, height * 0.56 - foot), 4 * line
        below = top + side + foot + gap / 2
        self.letters = min(height * 0.042, each * 0.056)
        self._title = self._place(1.5 * gap, gap / 3, across, line * 0.8)
        self._caption = self._place(1.5 * gap, line, across, line * (1.9 if boards > 1 else 2.9))
        self.controls = self._place(1.5 * gap, height - gap / 3, across, controls)
        self.columns = [
            Column(
                board=self._place(left + (each - side * wide) / 2, top, side * wide, side),
                heading=self._place(left + (each - side) / 2, top - line, (each + side) / 2, line),
                ruling=self._place(left, below, each, height - below - gap / 2),
                clock=self._place(left + (each - side) / 2, top + side, side, foot),
            )
            for left in (1.5 * gap + index * (each + gap) for index in range(boards))
        ]

    def _place(self, left: float, top: float, across: float, down: float) -> QRectF:
        return mirrored(QRectF(left, top, max(across, 0), max(down, 0)), self._size.width())


def ruling_lines(
    said: Verdict, then: str, letters: float, ink: str = "", quiet: str = "", small: float = 0.64
) -> list[Paragraph]:
    """What was decided `then`, if anything, and today's ruling, whose decision is largest."""
    now = tr("Under today’s Laws") if then and said.decision else ""
    return [
        Paragraph(then and tr("Decided then"), small * letters, bold=True, ink=quiet),
        Paragraph(then, 0.9 * letters),
        Paragraph(now, small * letters, bold=True, ink=quiet),
        Paragraph(said.decision, 1.15 * letters, bold=True, ink=ink),
        Paragraph(said.reason, 0.9 * letters),
        Paragraph(said.reading, small * letters, ink=quiet),
        Paragraph(articles_line(said.articles), small * letters),
    ]


def text_lines(heading: str, text: str, letters: float, ink: str = "") -> list[Paragraph]:
    """Those of a slide that has no board. An empty line keeps its room."""
    lines = [Paragraph(line or " ", letters) for line in text.splitlines()]
    return [Paragraph(heading, 1.6 * letters, bold=True, ink=ink), *lines]


class PrintedSlide:
    """Words and boards in their places. The first words are the title."""

    def __init__(self, lesson: Lesson, slide: playing.Slide, size: QSize = PICTURE) -> None:
        """It has no board and no ruling until they are added."""
        self.slide, self.flipped, self._size = slide, lesson.flipped, size
        self.places = SlideLayout(size, lesson, len(slide.scenes))
        self.boards: list[tuple[Picture, QRectF]] = []
        games = [scene.game for scene in slide.scenes]
        self.words = self.places.heading(slide, playing.printed_caption(slide), games, LIGHT)
        self.columns = self.places.columns if slide.text is None else []

    def add_ruling(self, index: int) -> None:
        said, then = playing.verdicts_of(self.slide)[index], "" if index else self.slide.then
        lines = ruling_lines(said, then, self.places.letters, LIGHT.accent)
        lines.append(Paragraph(self.slide.footnote, 0.55 * self.places.letters))
        self.words += stacked(lines, self.columns[index].ruling)

    def image(self, theme: Theme) -> QImage:
        image = QImage(self._size, QImage.Format.Format_RGB32)
        image.fill(LIGHT.card)
        with QPainter(image) as painter:
            painter.setPen(LIGHT.text)
            for picture, area in self.boards:
                paint_diagram(painter, area, picture, theme, flipped=self.flipped)
            for words, area in self.words:
                words.draw(painter, area)
        return image


def printed_slides(lesson: Lesson) -> Iterator[PrintedSlide]:
    for slide in playing.play(lesson):
        printed = PrintedSlide(lesson, slide)
        for index, (column, scene) in enumerate(zip(printed.columns, slide.scenes, strict=False)):
            printed.boards.append((at_rest(scene, slide.marks), column.board))
            printed.add_ruling(index)
            times, size = playing.times_left(scene.game, lesson.names), printed.places.letters
            printed.words += stacked([Paragraph(times, 0.75 * size)], column.clock)
        yield printed
