"""Be the arbiter: rounds of incidents and questions on the Laws, and the user's own lessons."""

from functools import partial

from PySide6.QtWidgets import QMenu

from touchmove.i18n import reporting, tr
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import load_library
from touchmove.players.progress import ARBITER
from touchmove.questions.incidents.incident import question_of
from touchmove.questions.kinds import FOR_ARBITERS, topics_in
from touchmove.widgets.app import App
from touchmove.widgets.controls import menu_button
from touchmove.widgets.labels import literal
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.source_box import asks_chess960


class TraineePage(RoundPage):
    def __init__(self, app: App) -> None:
        topics = topics_in(FOR_ARBITERS, chess960=asks_chess960(app.settings))
        super().__init__(app, topics, ARBITER)
        self._menu = QMenu(self)
        self.lessons = menu_button(tr("From my lesson"), self._menu)
        self._menu.aboutToShow.connect(self._list_lessons)
        self.sources.addWidget(self.lessons)

    def ask_lesson(self, lesson: Lesson) -> None:
        """Begin a new round with it, or say why it cannot be a question."""
        with reporting(self.notify):
            self.begin([question_of(lesson)])

    def _list_lessons(self) -> None:
        self._menu.clear()
        for lesson in load_library().own:
            self._menu.addAction(literal(lesson.shown_title), partial(self.ask_lesson, lesson))
        if self._menu.isEmpty():
            self._menu.addAction(tr("Record a lesson first, in Lessons.")).setEnabled(False)
