"""The Lessons place: the ways between its pages, and into them from a file or a game."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt

from touchmove.i18n import tr
from touchmove.lessons.keeping import take_in
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import read_lesson
from touchmove.lessons.library import FIRST_LESSON, shipped_lesson
from touchmove.lessons.recording import Draft, from_incident
from touchmove.lessons.seminar import is_seminar, load_seminars, read_seminar
from touchmove.places.lessons.browser import BrowserPage
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.recorder import RecorderPage
from touchmove.places.lessons.slideshow_page import SlideshowPage
from touchmove.widgets import app as requests
from touchmove.widgets.app import App, Place
from touchmove.widgets.file_dialog import file_dialog


class LessonsPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.browser = BrowserPage(app, self, self.present, self.edit)
        self.library = self.browser.library
        self.set_home(self.browser)

    def answer(self, request: requests.Request) -> None:
        match request:
            case requests.OpenLesson(path):
                self.open_path(path)
            case requests.PresentLesson(lesson):
                self.present([lesson])
            case requests.MakeLesson(controller, event_index):
                with self.app.reporting():
                    page = self._present([from_incident(controller, event_index)])
                    page.left.connect(lambda: self.app.request(requests.ShowPlace("play")))
                    page.keep_lesson()
            case requests.ShowPage(page="first"):
                self._present([shipped_lesson(FIRST_LESSON)]).left.connect(self.app.show_board)
            case requests.ShowPage(page="record"):
                self.record()
            case requests.ShowPage(page="file"):
                kinds = {tr("Touchmove lessons"): f"*{SUFFIX} *.toml"}
                title = tr("Open a lesson")
                file_dialog(self, self.app.settings, title, self.open_path, kinds).open()
            case _:
                self.show_home()

    def browse(self, lesson_id: str) -> None:
        self.show_home()
        self.browser.choose(lesson_id)

    def present(self, lessons: Sequence[Lesson], index: int = 0, step: int = 0) -> None:
        with self.app.reporting():
            self._present(lessons, index, step)

    def edit(self, lesson: Lesson) -> None:
        # First, since saving a seminar may give this lesson's file its identity.
        if self.may_leave_page():
            with self.app.reporting():
                self.library.refresh()
                self._edit(Draft(lesson, self.library))

    def record(self) -> None:
        def begin() -> None:
            self.edit(dialog.lesson)
            page = self.current_page
            # A title or a position is work too, though no step may follow.
            if isinstance(page, RecorderPage) and dialog.lesson != Lesson(tr("My lesson")):
                page.autosave.soon()

        dialog = OpeningDialog(self, self.app.settings, self.app.live.on_show)
        dialog.accepted.connect(begin)
        dialog.open()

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

    def bookmark(self) -> object:
        match self.current_page:
            case RecorderPage(draft=draft):
                return draft
            case SlideshowPage(slideshow=show):
                return show.lessons, show.lesson_index, show.slide_index
        return self.browser.chosen

    def reopen(self, bookmark: object) -> None:
        match bookmark:
            case Draft():
                self._edit(bookmark)
            case tuple():
                self.present(*bookmark)
            case str():
                self.browse(bookmark)

    def _present(self, lessons: Sequence[Lesson], index: int = 0, step: int = 0) -> SlideshowPage:
        """Leaving it leads to the list. Raises InputError."""
        page = SlideshowPage(self.app, lessons, self.edit)
        page.slideshow.open_lesson(index, step)
        page.left.connect(lambda: self.browse(page.slideshow.lesson.id))
        self.show_page(page)
        return page

    def _edit(self, draft: Draft) -> None:
        page, later = RecorderPage(self.app, draft), Qt.ConnectionType.QueuedConnection
        # A new lesson gets its id when it is saved.
        page.left.connect(lambda: self.browse(draft.lesson.id) if page.may_leave() else None)
        page.autosave.abandoned.connect(lambda: self.edit(draft.lesson), later)
        self.show_page(page)

    def _take_in(self, path: Path) -> None:
        seminar = read_seminar(path)
        self.show_home()
        if self.current_page is self.browser and self.browser.may_leave():
            own = (each for each in load_seminars()[0] if each.resolve() == path.resolve())
            self.browser.seminar.reload(next(own, None) or take_in(seminar, self.library))
            self.browser.reload()
            self.browser.seminars.setChecked(True)
            self.tell(tr("“{title}” is now one of your seminars.", title=seminar.title))
