"""Exporting lessons, and the PDF handout. Pillow and python-pptx are loaded only for theirs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from touchmove.i18n import isolate, tr
from touchmove.lessons import playing
from touchmove.lessons.gestures import at_rest
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import lesson_bytes
from touchmove.lessons.recording import own_copy
from touchmove.lessons.seminar import Seminar, TitleSlide, seminar_bytes
from touchmove.storage import Guard, file_stem, unused_path
from touchmove.widgets.file_dialog import CancelledError, file_dialog, progress_bar, save_dialog
from touchmove.widgets.printing import pages
from touchmove.widgets.printing.diagram import png_bytes
from touchmove.widgets.printing.pages import LETTERS, WIDTH, Block, Row, Space, Stack, Text
from touchmove.widgets.printing.text import Paragraph
from touchmove.widgets.slides.page import Page
from touchmove.widgets.slides.slide_layout import printed_slides, ruling_lines, text_lines
from touchmove.wording.rulings import articles_line

_GAP, _FOOT = 30, 45
# A lesson takes the first of these with which it fits a page: columns, a board's side, letters.
_SIZES = (1, 590, LETTERS), (1, 440, 35), (2, 420, 32)


def export_menu(page: Page, lesson: Callable[[], Lesson]) -> QMenu:
    """Also gives the page Ctrl+E."""

    def ask(suffix: str) -> None:
        export(page, suffix, [lesson()])

    menu = QMenu(tr("Export"), page)
    pdf = menu.addAction(tr("A PDF handout…") + "\tCtrl+E", partial(ask, ".pdf"))
    page.keys["Ctrl+E"] = pdf.trigger
    menu.addAction(tr("An animated GIF…"), partial(ask, ".gif"))
    menu.addAction(tr("PowerPoint slides…"), partial(ask, ".pptx"))
    menu.addAction(tr("A PNG picture for each step…"), partial(ask, ".png"))
    menu.addAction(tr("A lesson file to send…"), partial(ask, SUFFIX))
    return menu


def export(
    page: Page, suffix: str, lessons: Sequence[Lesson], seminar: Seminar | None = None
) -> None:
    """Ask where to save. A seminar's `lessons` begin with its title slide; a GIF shows only one."""
    theme, title = page.settings.theme, lessons[0].shown_title

    def contents() -> bytes:
        if suffix == ".pdf":
            return handout(lessons)
        if suffix == ".gif":
            from touchmove.places.lessons.gif import gif

            return gif(lessons[0], theme, progress_bar(page))
        if suffix == ".pptx":
            from touchmove.places.lessons.powerpoint import powerpoint

            author = seminar.lecturer if seminar else ""
            return powerpoint(lessons, author, theme, progress_bar(page))
        return seminar_bytes(seminar) if seminar else lesson_bytes(own_copy(lessons[0]))

    def save(path: Path) -> None:
        # Qt's stubs do not say that this restores the pointer at the end of a block.
        busy: Any = QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        with busy, page.app.reporting(), suppress(CancelledError):
            if suffix == ".png":
                # In a new folder, so that nothing is overwritten.
                path = unused_path(path, file_stem(title))
                for index, printed in enumerate(printed_slides(lessons[0])):
                    Guard(path / f"{index:03}.png").write(png_bytes(printed.image(theme)))
            else:
                Guard(path).write(contents())
            page.tell(tr("Saved as {path}", path=str(path)))

    if suffix == ".png":
        dialog = file_dialog(page, page.settings, tr("Choose a folder for the pictures"), save)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    else:
        dialog = save_dialog(page, page.settings, tr("Save as"), save, file_stem(title) + suffix)
    dialog.open()


def handout(lessons: Sequence[Lesson]) -> bytes:
    """A PDF, with any title slide as its cover. The speaker's notes stay out of it."""
    title, has_cover = lessons[0].shown_title, isinstance(lessons[0], TitleSlide)

    def foot(page: int, count: int) -> Block:
        text = "" if has_cover and page == 1 else tr("Touchmove, page {number}", number=page)
        return Text([Paragraph(text, 0.7 * LETTERS)], _FOOT)

    sections = [[block for lesson in lessons[has_cover:] for block in _lesson(lesson)]]
    if has_cover:
        cover = text_lines(title, lessons[0].caption, 1.5 * LETTERS)
        sections.insert(0, [Space(25 * _GAP), Text(cover), Space(2 * _GAP), pages.Rule(4)])
    return pages.Document(title, sections, foot=foot).pdf()


def _lesson(lesson: Lesson) -> list[Block]:
    """One block if it fits a page. Otherwise the heading stays with the first row."""
    heading = [
        Paragraph(lesson.shown_title, 1.5 * LETTERS, bold=True),
        Paragraph(articles_line(lesson.articles), 0.85 * LETTERS),
        Paragraph(lesson.source_note, 0.7 * LETTERS),
    ]
    top = Stack([Space(_GAP), Text(heading)])
    for columns, side, letters in _SIZES:
        width = (WIDTH + _GAP) / columns - _GAP
        rows = cells = [Stack([Space(_GAP), cell]) for cell in _steps(lesson, side, width, letters)]
        if columns == 2:
            pairs = zip_longest(cells[::2], cells[1::2], fillvalue=Space(0))
            rows = [Stack([Row([(width, one), _GAP, (width, other)])]) for one, other in pairs]
        if (page := Stack([top, *rows])).height(WIDTH) <= pages.HEIGHT - _FOOT:
            return [page]
    return [Stack([top, rows[0]]), *rows[1:]]


def _steps(lesson: Lesson, side: float, width: float, letters: float) -> Iterator[Block]:
    """A block of that width for each board of each slide, so that two boards share a row."""
    across, small = side * lesson.files / 8, 0.8 * letters
    # The kind of game and the times are given only when they change.
    told: list[str] = []
    for index, slide in enumerate(playing.play(lesson)):
        step = playing.step_name(index)
        pair = len(slide.scenes) == 2 and index > 0 and slide.text is None
        for is_second, said in enumerate(playing.verdicts_of(slide)):
            scene = slide.scenes[is_second]
            heading = f"{step} · {isolate('AB'[is_second])}" if pair else step
            words = [Paragraph(heading, small, bold=True)]
            if is_second and not pair:
                yield Space(0)
            elif slide.text is not None:
                yield Text(words + text_lines(slide.caption, slide.text, letters))
            else:
                times = playing.times_left(scene.game, lesson.names)
                facts = [playing.kind_of_game(scene.game), times]
                news = [fact for fact in facts if fact not in told]
                told = facts
                words += [
                    Paragraph("" if is_second else playing.printed_caption(slide), letters),
                    Paragraph(playing.touch_order(scene.game) if pair else "", letters),
                    *ruling_lines(said, "" if is_second else slide.then, letters, small=0.8),
                    *(Paragraph(fact, small) for fact in news),
                ]
                board = pages.Diagram(side, at_rest(scene, slide.marks), lesson.flipped)
                yield Row([(across, board), _GAP / 2, (width - across - _GAP / 2, Text(words))])
