"""Lessons as a PDF handout. A seminar's has a cover."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from touchmove.i18n import isolate, tr
from touchmove.storage import Guard
from touchmove.teach.lesson import Lesson
from touchmove.teach.library import source_note
from touchmove.teach.narration import (
    articles_line,
    kind_of_game,
    printed_caption,
    times_left,
    touch_order,
    verdicts_of,
)
from touchmove.teach.playing import Slide, play
from touchmove.teach.seminar import Seminar
from touchmove.widgets.gestures import at_rest, drawn
from touchmove.widgets.printing.pages import (
    LETTERS,
    WIDTH,
    Block,
    Diagram,
    Document,
    Row,
    Rule,
    Space,
    Stack,
    Text,
)
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.slides.slide_layout import ruling_lines

_BOARD, _GAP, _FOOT, _CONTENTS = 590, 30, 45, 1600
# A longer list would not fit on the cover.
_MOST_CONTENTS = 40


def save_handout(lessons: Sequence[Lesson], path: Path, seminar: Seminar | None = None) -> None:
    """The speaker's notes stay out of it. Raises InputError."""

    def foot(page: int, pages: int) -> Block:
        text = "" if seminar and page == 1 else tr("Touchmove, page {number}", number=page)
        return Text([Paragraph(text, 0.7 * LETTERS)], _FOOT)

    title = seminar.title if seminar else lessons[0].shown_title
    cover = [list(_cover(seminar, lessons))] if seminar else []
    body = [block for lesson in lessons for block in _lesson(lesson)]
    Guard(path).write(Document(title, [*cover, body], foot=foot).pdf())


def _cover(seminar: Seminar, lessons: Sequence[Lesson]) -> Iterator[Block]:
    heading = [
        Paragraph(seminar.title, 2.8 * LETTERS, bold=True),
        Paragraph(seminar.lecturer, 1.6 * LETTERS),
        Paragraph(seminar.date, 1.2 * LETTERS),
    ]
    yield from (Space(15 * _GAP), Text(heading), Space(2 * _GAP), Rule(4), Space(3 * _GAP))
    if 1 < len(lessons) <= _MOST_CONTENTS:
        lines = [
            Paragraph(tr("{number}. {caption}", number=n, caption=each.shown_title), LETTERS)
            for n, each in enumerate(lessons, 1)
        ]
        yield Text(lines, min(_CONTENTS, 2 * LETTERS * len(lines)))


def _lesson(lesson: Lesson) -> list[Block]:
    """The heading stays with the first board, and two boards that are compared stay together."""
    heading = [
        Paragraph(lesson.shown_title, 1.6 * LETTERS, bold=True),
        Paragraph(articles_line(lesson.articles), LETTERS),
        Paragraph(source_note(lesson), 0.75 * LETTERS),
    ]
    first, *rest = (Stack(list(_step(lesson, *each))) for each in enumerate(play(lesson)))
    return [Stack([Space(_GAP), Text(heading), Space(_GAP), first]), *rest]


def _step(lesson: Lesson, index: int, slide: Slide) -> Iterator[Block]:
    pair = len(slide.scenes) == 2 and index > 0
    across = _BOARD * lesson.files / 8
    for number, scene in enumerate(slide.scenes[: 1 + pair]):
        is_news = not index or kind_of_game(scene.game) != kind_of_game(scene.start)
        step = tr("Step {number}", number=index) if index else tr("The position")
        step += f" · {isolate('AB'[number])}" if pair else ""
        words = [
            Paragraph(step, 0.8 * LETTERS, bold=True),
            Paragraph("" if number else printed_caption(slide), LETTERS),
            Paragraph(touch_order(scene.game) if pair else "", LETTERS),
            *ruling_lines(verdicts_of(slide)[number], LETTERS, small=0.8),
            Paragraph(kind_of_game(scene.game) if is_news else "", 0.85 * LETTERS),
            Paragraph(times_left(scene.game), 0.85 * LETTERS),
        ]
        board = Diagram(_BOARD, at_rest(scene).with_marks(drawn(slide.marks)), lesson.flipped)
        yield Row([(across, board), _GAP, (WIDTH - across - _GAP, Text(words))])
        yield Space(_GAP / 2)
