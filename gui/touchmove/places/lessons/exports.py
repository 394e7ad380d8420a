"""The kinds of export, and the PDF handout. Pillow and python-pptx are loaded only for theirs."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from touchmove.board.themes import THEMES
from touchmove.i18n import InputError, isolate, tr
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.library import source_note
from touchmove.lessons.playing import (
    Slide,
    articles_line,
    kind_of_game,
    play,
    printed_caption,
    times_left,
    touch_order,
    verdicts_of,
)
from touchmove.lessons.recording import own_copy
from touchmove.lessons.seminar import Seminar, seminar_bytes
from touchmove.lessons.writing import file_stem, save_lesson
from touchmove.places.lessons.slide_pictures import save_pictures
from touchmove.storage import Guard
from touchmove.widgets.file_dialog import CancelledError, file_dialog, for_saving, progress_bar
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
from touchmove.widgets.slides.page import Page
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


class Export(Enum):
    HANDOUT = auto()
    GIF = auto()
    SLIDES = auto()
    PICTURES = auto()
    FILE = auto()


def export_menu(page: Page, lesson: Callable[[], Lesson | None]) -> QMenu:
    """Also gives the page Ctrl+E."""

    def ask(kind: Export) -> None:
        if chosen := lesson():
            ask_where(page, kind, [chosen], None)

    page.keys["Ctrl+E"] = partial(ask, Export.HANDOUT)
    menu = QMenu(tr("Export"), page)
    for kind, text in {
        Export.HANDOUT: tr("A PDF handout…") + "\tCtrl+E",
        Export.GIF: tr("An animated GIF…"),
        Export.SLIDES: tr("PowerPoint slides…"),
        Export.PICTURES: tr("A PNG picture for each step…"),
        Export.FILE: tr("A lesson file to send…"),
    }.items():
        menu.addAction(text, partial(ask, kind))
    return menu


def ask_where(page: Page, kind: Export, lessons: Sequence[Lesson], seminar: Seminar | None) -> None:
    """A GIF or a set of pictures is of one lesson."""

    def chosen(path: Path) -> None:
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            page.tell(tr("Saved as {path}", path=str(_save(page, kind, lessons, seminar, path))))
        except InputError as error:
            page.tell(str(error))
        except CancelledError:
            pass
        finally:
            QApplication.restoreOverrideCursor()

    if kind is Export.PICTURES:
        dialog = file_dialog(page, page.settings, tr("Choose a folder for the pictures"), chosen)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    else:
        suffix, files = {
            Export.HANDOUT: (".pdf", tr("PDF files")),
            Export.GIF: (".gif", ""),
            Export.SLIDES: (".pptx", ""),
            Export.FILE: (SUFFIX, tr("Touchmove lessons")),
        }[kind]
        name = file_stem(seminar.title if seminar else lessons[0].shown_title) + suffix
        dialog = for_saving(file_dialog(page, page.settings, tr("Save as"), chosen), name, files)
    dialog.open()


def _save(
    page: Page, kind: Export, lessons: Sequence[Lesson], seminar: Seminar | None, path: Path
) -> Path:
    theme, first = THEMES[page.settings.current.theme], lessons[0]
    match kind:
        case Export.HANDOUT:
            save_handout(lessons, path, seminar)
        case Export.GIF:
            from touchmove.places.lessons.gif import save_gif

            save_gif(first, path, theme, progress_bar(page))
        case Export.SLIDES:
            from touchmove.places.lessons.powerpoint import save_powerpoint

            save_powerpoint(lessons, path, theme, seminar, progress_bar(page))
        case Export.PICTURES:
            return save_pictures(first, path, theme)
        case Export.FILE if seminar:
            Guard(path).write(seminar_bytes(seminar))
        case Export.FILE:
            save_lesson(own_copy(first), path)
    return path
