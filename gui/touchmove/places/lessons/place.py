"""The Lessons place: the ways between its pages, and into them from a file or a game."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.lessons.keeping import take_in
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import read_lesson
from touchmove.lessons.library import FIRST_LESSON, load_library, own_folder, shipped_lesson
from touchmove.lessons.recording import Draft, from_incident
from touchmove.lessons.seminar import Seminar, is_seminar, load_seminars, read_seminar
from touchmove.places.lessons.browser import BrowserPage
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.recorder import RecorderPage
from touchmove.places.lessons.slideshow_page import SlideshowPage
from touchmove.play.controller import Controller
from touchmove.widgets.app import (
    App,
    MakeLesson,
    OpenLesson,
    Place,
    PresentLesson,
    Request,
    ShowPage,
    ShowPlace,
)
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.slides.slideshow import Showing


class LessonsPlace(Place):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.browser = BrowserPage(app, self)
        self.browser.presenting.connect(self.present)
        self.browser.editing.connect(self.edit)
        self.set_home(self.browser)

    def answer(self, request: Request) -> None:
        match request:
            case OpenLesson(path):
                self.open_path(path)
            case PresentLesson(lesson):
                self.present(Showing([lesson]))
            case MakeLesson(controller, event_index):
                self.from_incident(controller, event_index)
            case ShowPage(page="first"):
                self.present(Showing([shipped_lesson(FIRST_LESSON)]), back=self.app.show_board)
            case ShowPage(page="record"):
                self.record()
            case ShowPage(page="file"):
                self.ask_for_file()
            case _:
                self.show_home()

    def browse(self, lesson_id: str) -> None:
        self.show_home()
        self.browser.choose(lesson_id)

    def present(self, showing: Showing, back: Callable[[], object] | None = None) -> SlideshowPage:
        """Leaving it leads to the list, and then wherever `back` goes."""
        page = SlideshowPage(self.app, showing)
        page.editing.connect(self.edit)
        page.left.connect(lambda: self.browse(page.slideshow.lesson.id))
        if back:
            page.left.connect(back)
        self.show_page(page)
        return page

    def edit(self, lesson: Lesson) -> None:
        # First, since saving a seminar may give this lesson's file its identity.
        if self.may_leave_page():
            with self.app.reporting():
                self._edit(Draft(lesson))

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

    def ask_for_file(self) -> None:
        kinds = {tr("Touchmove lessons"): f"*{SUFFIX} *.toml"}
        file_dialog(self, self.app.settings, tr("Open a lesson"), self.open_path, kinds).open()

    def open_path(self, path: Path) -> None:
        """Present a lesson, or keep a seminar. A file that cannot be opened gets a message."""
        with self.app.reporting():
            if is_seminar(path):
                self._take_in(read_seminar(path), path)
                return
            # Editing a colleague's file makes a copy, even if one of the user's has the same name.
            foreign = replace(read_lesson(path), id="")
            own = (each for each in load_library().own if _is_same(own_folder() / each.id, path))
            self.present(Showing([next(own, foreign)]))

    def from_incident(self, controller: Controller, event_index: int) -> None:
        """Save the turn that holds this event as a lesson, and show it."""
        with self.app.reporting():
            showing = Showing([from_incident(controller, event_index)])
            self.present(showing, back=lambda: self.app.request(ShowPlace("play"))).keep_lesson()

    def bookmark(self) -> object:
        match self.current_page:
            case RecorderPage(draft=draft):
                return draft
            case SlideshowPage(slideshow=show):
                return Showing(show.lessons, show.seminar, show.lesson_index, show.slide_index)
        return self.browser.lesson.id if self.browser.lesson else ""

    def reopen(self, bookmark: object) -> None:
        match bookmark:
            case Draft():
                self._edit(bookmark)
            case Showing():
                self.present(bookmark)
            case str():
                self.browse(bookmark)

    def _edit(self, draft: Draft) -> None:
        def leave() -> None:
            # A new lesson gets its id when it is saved.
            if page.may_leave():
                self.browse(draft.lesson.id)

        page = RecorderPage(self.app, draft)
        page.left.connect(leave)
        page.presenting.connect(lambda showing: self.present(showing, lambda: self._edit(draft)))
        page.outdated.connect(lambda: self.edit(draft.lesson))
        self.show_page(page)

    def _take_in(self, seminar: Seminar, path: Path) -> None:
        self.show_home()
        if self.current_page is self.browser and self.browser.may_leave():
            own = (each for each in load_seminars()[0] if _is_same(each, path))
            self.browser.reload(next(own, None) or take_in(seminar, load_library()))
            self.browser.seminars.setChecked(True)
            self.tell(tr("“{title}” is now one of your seminars.", title=seminar.title))


def _is_same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()
