"""The kinds of export, and where each goes. Pillow and python-pptx are imported when first used."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from touchmove.board.themes import THEMES
from touchmove.i18n import InputError, tr
from touchmove.places.lessons.handout import save_handout
from touchmove.places.lessons.slide_pictures import save_pictures
from touchmove.storage import Guard
from touchmove.teach.keeping import file_stem
from touchmove.teach.lesson import SUFFIX, Lesson
from touchmove.teach.recording import own_copy
from touchmove.teach.seminar import Seminar, seminar_bytes
from touchmove.teach.writing import save_lesson
from touchmove.widgets.file_dialog import file_dialog, for_saving
from touchmove.widgets.progress import CancelledError, progress_bar
from touchmove.widgets.slides.page import Page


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
