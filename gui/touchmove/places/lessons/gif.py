"""A lesson as an animated GIF with the hand, upright for a phone and small enough for a chat."""

from collections.abc import Iterator
from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from touchmove.board.themes import Theme
from touchmove.i18n import InputError, tr
from touchmove.lessons.gestures import CLOCK, Gesture, gestures
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import Slide, play, printed_caption, reading_ms, verdicts_of
from touchmove.play.picture import OFF_THE_BOARD
from touchmove.widgets.file_dialog import HandOut
from touchmove.widgets.printing.diagram import diagram_grid
from touchmove.widgets.replay import Pose, paint_clock, point_of
from touchmove.widgets.slides.slide_layout import PrintedSlide

# In pixels, for each board.
_WIDTH, _HEIGHT = 470, 800
_FRAME_MS = 80
_COLOURS = 96
# Pillow holds every frame in memory until the file is written.
_MOST_GESTURES = 300


class _Shot(Struct, frozen=True):
    """One movement of the hand on the board numbered `moving`, while any other board waits."""

    lesson: Lesson
    slide: Slide
    gestures: tuple[Gesture, ...]
    moving: int
    # How long its last frame stays. Only a shot that rests shows its ruling.
    rest_ms: int = 0

    def frames(self, theme: Theme, tips: list[QPointF]) -> Iterator[tuple[Image.Image, int]]:
        """Each with its time on show. The hands go from `tips`, which then holds where they are."""
        lesson, gesture = self.lesson, self.gestures[self.moving]
        printed = PrintedSlide(lesson, self.slide, QSize(_WIDTH * len(self.gestures), _HEIGHT))
        columns = printed.columns
        for index, column in enumerate(columns):
            printed.boards.append((self.gestures[index].picture, column.board))
            if index < self.moving + bool(self.rest_ms):
                printed.add_ruling(index)
        background, ways = printed.image(theme), []
        with QPainter(background) as painter:
            for column, each in zip(columns, self.gestures * lesson.has_clock, strict=False):
                paint_clock(painter, column.clock, each.game, lesson.names)
        for index, hand in enumerate(gesture.hands):
            color, column = gesture.color, columns[self.moving]
            grid = diagram_grid(column.board, gesture.picture, flipped=lesson.flipped)
            start = tips[index] if index < len(tips) else point_of(OFF_THE_BOARD, color, grid, None)
            way = QLineF(start, point_of(hand.place, color, grid, column.clock))
            above = color == lesson.flipped and hand.place != CLOCK
            pose = Pose(color, hand.holding, above, gesture.comes_from_left(index))
            ways.append((pose.fitted(way.p2(), grid.size, QRectF(background.rect())), way))
        tips[:] = [way.p2() for _, way in ways]
        is_still = all(way.isNull() for _, way in ways)
        count = 1 if is_still else max(1, gesture.milliseconds // _FRAME_MS)
        easing = QEasingCurve(QEasingCurve.Type.InOutSine)
        for frame in range(1, count + 1):
            progress = easing.valueForProgress(frame / count)
            with QPainter(image := background.copy()) as painter:
                for pose, way in ways:
                    pose.paint(painter, way.pointAt(progress), grid.size)
            yield Image.fromqimage(image), gesture.milliseconds // count + self.rest_ms


def gif(lesson: Lesson, theme: Theme, progress: HandOut) -> bytes:
    """Raises InputError."""
    shots = list(_shots(lesson))
    if len(shots) > _MOST_GESTURES:
        raise InputError(tr("This lesson is too long for a GIF. Make it two lessons."))
    # One palette for all the frames lets each store only what has changed.
    with_hand = [shot for shot in shots if shot.gestures[shot.moving].hands]
    samples = shots[:: len(shots) // 12 + 1] + shots[-1:] + with_hand[:1]
    strip = Image.new("RGB", (_WIDTH * len(shots[0].gestures), _HEIGHT * len(samples)))
    for index, shot in enumerate(samples):
        strip.paste(next(shot.frames(theme, []))[0], (0, _HEIGHT * index))
    palette = strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    frames, durations, tips = [], [], list[QPointF]()
    for shot in progress(shots):
        for frame, milliseconds in shot.frames(theme, tips):
            frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
            durations.append(milliseconds)
    data = BytesIO()
    frames[0].save(data, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return data.getvalue()


def _shots(lesson: Lesson) -> Iterator[_Shot]:
    for slide in play(lesson):
        boards = [gestures(each, slide.marks, clock=lesson.has_clock) for each in slide.scenes]
        now = [replace(each[0], hands=()) for each in boards]
        for index, said in enumerate(verdicts_of(slide)):
            words = printed_caption(slide), slide.text or "", slide.then, said.decision, said.reason
            *movements, rest = boards[index]
            for gesture in movements:
                now[index] = gesture
                yield _Shot(lesson, slide, tuple(now), index)
            now[index] = rest
            yield _Shot(lesson, slide, tuple(now), index, reading_ms(*words))
