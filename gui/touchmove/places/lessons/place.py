"""The Lessons place: the ways between its pages, and into them from a file or a game.

A page is imported when it is first wanted, which keeps the first visit quick.
"""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt

from touchmove.i18n import tr
from touchmove.lessons.keeping import keep_new, take_in
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import read_lesson
from touchmove.lessons.recording import Draft, from_incident
from touchmove.lessons.seminar import is_seminar, load_seminars, read_seminar
from touchmove.places.lessons.browser import BrowserPage
from touchmove.widgets.app import (
    App,
    MakeLesson,
    OpenLesson,
    Place,
    PresentLesson,
    Request,
    ShowPlace,
)
from touchmove.widgets.controls import button
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.layout import fill


class LessonsPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.browser = BrowserPage(app, self, self.present, self.edit)
        record = button(tr("Record a lesson…"), self.record)
        opener = button(tr("Open a file…"), self.ask_for_file)
        fill(self.browser.heading, record, opener, self.browser.seminars)
        self.library = self.browser.library
        self.set_home(self.browser)

    def answer(self, request: Request) -> None:
        match request:
            case OpenLesson(path):
                self.open_path(path)
            case PresentLesson(lesson):
                self.present([lesson])
            case MakeLesson(controller, event_index):
                with self.app.reporting():
                    self.present([keep_new(from_incident(controller, event_index))], back="play")
                    self.tell(tr("This lesson is saved under My lessons."))
            case _:
                self.show_home()

    def browse(self, lesson_id: str) -> None:
        self.show_home()
        self.browser.choose(lesson_id)

    def present(self, lessons: Sequence[Lesson], index: int = 0, back: str = "lessons") -> None:
        """Leaving it leads to the list, and then to the place `back`."""
        from touchmove.places.lessons.slideshow_page import SlideshowPage

        page = SlideshowPage(self.app, lessons, self.edit)
        page.left.connect(lambda: self.browse(page.slideshow.lesson.id))
        page.left.connect(lambda: self.app.request(ShowPlace(back)))
        with self.app.reporting():
            page.slideshow.open_lesson(index)
            self.show_page(page)

    def edit(self, lesson: Lesson, *, is_new: bool = False) -> None:
        from touchmove.places.lessons.recorder import RecorderPage

        # First, since saving a seminar may give this lesson's file its identity.
        if not self.may_leave_page():
            return
        self.library.refresh()
        with self.app.reporting():
            draft, later = Draft(lesson, self.library), Qt.ConnectionType.QueuedConnection
            page = RecorderPage(self.app, draft)
            # A new lesson gets its id when it is saved.
            page.left.connect(lambda: self.browse(draft.lesson.id) if page.may_leave() else None)
            page.autosave.abandoned.connect(lambda: self.edit(draft.lesson), later)
            self.show_page(page)
            # A new title or position is work too, though no step may follow.
            if is_new and lesson != Lesson(tr("My lesson")):
                page.autosave.soon()

    def record(self) -> None:
        from touchmove.places.lessons.opening_dialog import OpeningDialog

        dialog = OpeningDialog(self, self.app.settings, self.app.live.on_show)
        dialog.accepted.connect(lambda: self.edit(dialog.lesson, is_new=True))
        dialog.open()

    def ask_for_file(self) -> None:
        kinds = {tr("Touchmove lessons"): f"*{SUFFIX} *.toml"}
        file_dialog(self, self.app.settings, tr("Open a lesson"), self.open_path, kinds).open()

    def open_path(self, path: Path) -> None:
        """Present a lesson, or keep a seminar. A file that cannot be opened gets a message."""
        self.library.refresh()
        with self.app.reporting():
            if is_seminar(path):
                self._take_in(path)
                return
            # Editing a colleague's file makes a copy, even if one of the user's has the same name.
            own = (each.id for each in self.library.mine if each.path.resolve() == path.resolve())
            self.present([replace(read_lesson(path), id=next(own, ""))])

    def _take_in(self, path: Path) -> None:
        seminar = read_seminar(path)
        self.show_home()
        if self.current_page is self.browser and self.browser.may_leave():
            own = (each for each in load_seminars()[0] if each.resolve() == path.resolve())
            self.browser.seminar.reload(next(own, None) or take_in(seminar, self.library))
            self.browser.reload()
            self.browser.seminars.setChecked(True)
            self.tell(tr("“{title}” is now one of your seminars.", title=seminar.title))
