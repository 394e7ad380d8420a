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
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import play, printed_caption, reading_ms, verdicts_of
from touchmove.play.picture import OFF_THE_BOARD
from touchmove.widgets.file_dialog import HandOut
from touchmove.widgets.look import LIGHT
from touchmove.widgets.printing.diagram import diagram_grid
from touchmove.widgets.printing.text import Paragraph, mirrored, stacked
from touchmove.widgets.replay import CLOCK, Gesture, Pose, gestures, paint_clock, point_of
from touchmove.widgets.slides.slide_layout import PrintedSlide, ruling_lines
from touchmove.wording.rulings import Verdict, verdict

# In pixels, from the top down.
_TITLE, _CAPTION, _BOARD, _CLOCK, _RULING = 30, 78, 440, 40, 140
_MARGIN, _LETTERS = 14, 19
_FRAME_MS = 80
_COLOURS = 96
# Pillow holds every frame in memory until the file is written.
_MOST_GESTURES = 300


class _Shot(Struct, frozen=True):
    """One movement of the hand on the board numbered `moving`, while any other board waits."""

    caption: str
    gestures: tuple[Gesture, ...]
    verdicts: tuple[Verdict, ...]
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
        caption, said = printed_caption(slide), verdicts_of(slide)
        boards = [gestures(each, slide.marks, clock=lesson.has_clock) for each in slide.scenes]
        now = [replace(each[0], place=None) for each in boards]
        shown = [verdict(())] * len(boards)
        for index, (*movements, rest) in enumerate(boards):
            for now[index] in movements:
                yield _Shot(caption, tuple(now), tuple(shown), index)
            now[index], shown[index] = rest, said[index]
            rest_ms = reading_ms(caption, said[index].decision, said[index].reason)
            yield _Shot(caption, tuple(now), tuple(shown), index, rest_ms)


class _Camera:
    def __init__(self, lesson: Lesson, theme: Theme, boards: int) -> None:
        self._lesson, self._theme = lesson, theme
        self._column = round(_BOARD * lesson.files / 8) + 2 * _MARGIN
        self._clock = _CLOCK * lesson.has_clock
        self.width = self._column * boards
        self.height = _TITLE + _CAPTION + _BOARD + self._clock + _RULING + _MARGIN
        self._tip: QPointF | None = None

    def sample(self, shot: _Shot) -> Image.Image:
        """With a hand in it, for the sake of its colours."""
        image = self._background(shot)
        with QPainter(image) as painter:
            Pose().paint(painter, QPointF(self.width / 2, self.height / 2), _BOARD / 8)
        return _for_pillow(image)

    def frames(self, shot: _Shot) -> Iterator[tuple[Image.Image, int]]:
        """Each with its time on show."""
        background, gesture = self._background(shot), shot.gestures[shot.moving]
        start, self._tip = self._tip, None
        if gesture.place is None:
            yield _for_pillow(background), gesture.milliseconds + shot.rest_ms
            return
        grid = diagram_grid(self._board(shot.moving), gesture.picture, flipped=self._lesson.flipped)
        self._tip = point_of(gesture.place, gesture.color, grid, self._clock_area(shot.moving))
        way = QLineF(start or point_of(OFF_THE_BOARD, gesture.color, grid, None), self._tip)
        count = 1 if way.isNull() else max(1, gesture.milliseconds // _FRAME_MS)
        above = gesture.color == self._lesson.flipped and gesture.place != CLOCK
        side = _BOARD / 9
        pose = Pose(gesture.color, gesture.holding, gesture.game.turn.two_hands, above)
        pose = pose.fitted(self._tip, side, QRectF(background.rect()))
        easing = QEasingCurve(QEasingCurve.Type.InOutSine)
        for frame in range(1, count + 1):
            image = background.copy()
            with QPainter(image) as painter:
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
        heading = [
            Paragraph(self._lesson.shown_title, 0.8 * _LETTERS, bold=True, ink=LIGHT.quiet),
            Paragraph(shot.caption, _LETTERS),
        ]
        top = QRectF(_MARGIN, 8, self.width - 2 * _MARGIN, _TITLE + _CAPTION - 8)
        slide = PrintedSlide(stacked(heading, top), flipped=self._lesson.flipped)
        for index, (gesture, said) in enumerate(zip(shot.gestures, shot.verdicts, strict=True)):
            slide.boards.append((gesture.picture, self._board(index)))
            below = self._area(index, self._clock_area(index).bottom() + _MARGIN / 2, _RULING)
            slide.words += stacked(ruling_lines(said, _LETTERS, LIGHT.accent), below)
        image = slide.image(self._theme, self.width, self.height)
        with QPainter(image) as painter:
            for index, gesture in enumerate(shot.gestures if self._clock else ()):
                paint_clock(painter, self._clock_area(index), gesture.game)
        return image


def _for_pillow(image: QImage) -> Image.Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    size = rgb.width(), rgb.height()
    return Image.frombytes("RGB", size, bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine())
