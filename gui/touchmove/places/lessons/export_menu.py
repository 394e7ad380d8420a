"""The kinds of export, and a lesson's menu of them."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from PySide6.QtWidgets import QMenu

from touchmove.i18n import tr
from touchmove.teach.lesson import Lesson
from touchmove.teach.seminar import Seminar
from touchmove.widgets.slides.page import Page


class Export(Enum):
    HANDOUT = auto()
    GIF = auto()
    SLIDES = auto()
    PICTURES = auto()
    FILE = auto()

    def ask(self, page: Page, lessons: Sequence[Lesson], seminar: Seminar | None = None) -> None:
        from touchmove.places.lessons.exports import ask_where

        ask_where(page, self, lessons, seminar)


def export_menu(page: Page, lesson: Callable[[], Lesson | None]) -> QMenu:
    """Also gives the page Ctrl+E."""

    def ask(kind: Export) -> None:
        if chosen := lesson():
            kind.ask(page, [chosen])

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
