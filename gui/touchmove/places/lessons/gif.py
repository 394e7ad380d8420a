"""A lesson as an animated GIF with the hand, upright for a phone and small enough for a chat."""

from collections.abc import Iterator
from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from touchmove.board.themes import Theme
from touchmove.i18n import InputError, tr
from touchmove.lessons.gestures import CLOCK, Gesture, gestures
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import Slide, play, printed_caption, reading_ms, verdicts_of
from touchmove.play.picture import OFF_THE_BOARD
from touchmove.widgets.file_dialog import HandOut
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.diagram import diagram_grid
from touchmove.widgets.printing.text import Paragraph, mirrored, stacked
from touchmove.widgets.replay import Pose, paint_clock, point_of
from touchmove.widgets.slides.slide_layout import PrintedSlide, ruling_lines, text_slide

# In pixels, from the top down.
_TITLE, _CAPTION, _BOARD, _CLOCK, _RULING = 30, 78, 440, 48, 140
_MARGIN, _LETTERS = 14, 19
_FRAME_MS = 80
_COLOURS = 96
# Pillow holds every frame in memory until the file is written.
_MOST_GESTURES = 300


class _Shot(Struct, frozen=True):
    """One movement of the hand on the board numbered `moving`, while any other board waits."""

    slide: Slide
    gestures: tuple[Gesture, ...]
    # The words under each board.
    rulings: tuple[list[Paragraph], ...]
    moving: int
    # How long its last frame stays.
    rest_ms: int = 0


def gif(lesson: Lesson, theme: Theme, progress: HandOut) -> bytes:
    """Raises InputError."""
    shots = list(_shots(lesson))
    if len(shots) > _MOST_GESTURES:
        raise InputError(tr("This lesson is too long for a GIF. Make it two lessons."))
    camera = _Camera(lesson, theme, len(shots[0].gestures))
    # One palette for all the frames lets each store only what has changed.
    samples = [camera.sample(shot) for shot in shots[:: len(shots) // 12 + 1] + shots[-1:]]
    strip = Image.new("RGB", (camera.width, camera.height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, camera.height * index))
    palette = strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    frames, durations = [], []
    for shot in progress(shots):
        for frame, milliseconds in camera.frames(shot):
            frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
            durations.append(milliseconds)
    data = BytesIO()
    frames[0].save(data, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return data.getvalue()


def _shots(lesson: Lesson) -> Iterator[_Shot]:
    for slide in play(lesson):
        boards = [gestures(each, slide.marks, clock=lesson.has_clock) for each in slide.scenes]
        now = [replace(each[0], hands=()) for each in boards]
        shown = [[Paragraph("", _LETTERS)]] * len(boards)
        for index, said in enumerate(verdicts_of(slide)):
            *movements, rest = boards[index]
            for now[index] in movements:
                yield _Shot(slide, tuple(now), tuple(shown), index)
            then = "" if index else slide.then
            now[index], shown[index] = rest, ruling_lines(said, then, _LETTERS, LIGHT.accent)
            words = printed_caption(slide), slide.text or "", then, said.decision, said.reason
            yield _Shot(slide, tuple(now), tuple(shown), index, reading_ms(*words))


class _Camera:
    def __init__(self, lesson: Lesson, theme: Theme, boards: int) -> None:
        self._lesson, self._theme = lesson, theme
        self._column = round(_BOARD * lesson.files / 8) + 2 * _MARGIN
        self._clock = _CLOCK * lesson.has_clock
        self.width = self._column * boards
        self._ruling = _RULING * (1.6 if any(step.then for step in lesson.steps) else 1)
        self.height = round(_TITLE + _CAPTION + _BOARD + self._clock + self._ruling + _MARGIN)
        # Of the hands that are in sight.
        self._tips: list[QPointF] = []

    def sample(self, shot: _Shot) -> Image.Image:
        """With a hand in it, for the sake of its colours."""
        image = self._background(shot)
        with QPainter(image) as painter:
            Pose().paint(painter, QPointF(self.width / 2, self.height / 2), _BOARD / 8)
        return _for_pillow(image)

    def frames(self, shot: _Shot) -> Iterator[tuple[Image.Image, int]]:
        """Each with its time on show."""
        background, gesture = self._background(shot), shot.gestures[shot.moving]
        grid = diagram_grid(self._board(shot.moving), gesture.picture, flipped=self._lesson.flipped)
        color, clock, side = gesture.color, self._clock_area(shot.moving), _BOARD / 9
        starts = [*self._tips, *[point_of(OFF_THE_BOARD, color, grid, None)] * 2]
        self._tips = [point_of(hand.place, color, grid, clock) for hand in gesture.hands]
        ways = []
        for index, (hand, tip) in enumerate(zip(gesture.hands, self._tips, strict=True)):
            above = color == self._lesson.flipped and hand.place != CLOCK
            pose = Pose(color, hand.holding, above, gesture.comes_from_left(index))
            ways.append(
                (pose.fitted(tip, side, QRectF(background.rect())), QLineF(starts[index], tip))
            )
        is_still = all(way.isNull() for _, way in ways)
        count = 1 if is_still else max(1, gesture.milliseconds // _FRAME_MS)
        easing = QEasingCurve(QEasingCurve.Type.InOutSine)
        for frame in range(1, count + 1):
            image = background.copy()
            with QPainter(image) as painter:
                for pose, way in ways:
                    pose.paint(painter, way.pointAt(easing.valueForProgress(frame / count)), side)
            yield _for_pillow(image), gesture.milliseconds // count + shot.rest_ms

    def _area(self, board: int, top: float, height: float) -> QRectF:
        left = board * self._column + _MARGIN
        return mirrored(QRectF(left, top, self._column - 2 * _MARGIN, height), self.width)

    def _board(self, board: int) -> QRectF:
        return self._area(board, _TITLE + _CAPTION, _BOARD)

    def _clock_area(self, board: int) -> QRectF:
        return self._area(board, _TITLE + _CAPTION + _BOARD, self._clock)

    def _background(self, shot: _Shot) -> QImage:
        if (text := shot.slide.text) is not None:
            words = text_slide(
                shot.slide.caption, text, QRectF(0, 0, self.width, self.height), LIGHT.accent
            )
            return PrintedSlide(words).image(self._theme, self.width, self.height)
        heading = [
            Paragraph(self._lesson.shown_title, 0.8 * _LETTERS, bold=True, ink=LIGHT.quiet),
            Paragraph(printed_caption(shot.slide), _LETTERS),
        ]
        top = QRectF(_MARGIN, 8, self.width - 2 * _MARGIN, _TITLE + _CAPTION - 8)
        slide = PrintedSlide(stacked(heading, top), flipped=self._lesson.flipped)
        for index, (gesture, lines) in enumerate(zip(shot.gestures, shot.rulings, strict=True)):
            slide.boards.append((gesture.picture, self._board(index)))
            below = self._area(index, self._clock_area(index).bottom() + _MARGIN / 2, self._ruling)
            slide.words += stacked(lines, below)
        image = slide.image(self._theme, self.width, self.height)
        with QPainter(image) as painter:
            for index, gesture in enumerate(shot.gestures if self._clock else ()):
                paint_clock(painter, self._clock_area(index), gesture.game, self._lesson.names)
        return image


def _for_pillow(image: QImage) -> Image.Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    size = rgb.width(), rgb.height()
    return Image.frombytes("RGB", size, bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine())
