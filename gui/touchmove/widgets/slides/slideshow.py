"""The one player of lessons: stepping, hiding the ruling, taking over, and setting tasks."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.laws import Game
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import source_note
from touchmove.lessons.playing import (
    Slide,
    both_orders,
    caption_of,
    play,
    printed_caption,
    reading_ms,
    verdict_on,
)
from touchmove.lessons.seminar import Seminar
from touchmove.lessons.tasks import Attempt, Stage
from touchmove.widgets.app import App
from touchmove.widgets.layout import column_in
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.widgets.slides.slide_view import SlideView
from touchmove.wording.pieces import to_move

# The place of a seminar's title slide, among its lessons.
TITLE = -1


class Showing(Struct, frozen=True):
    """What to present, and from where."""

    lessons: Sequence[Lesson]
    seminar: Seminar | None = None
    lesson_index: int = 0
    step: int = 0


class Slideshow(QWidget):
    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self.view = SlideView(app)
        self.lessons: list[Lesson] = []
        self.seminar: Seminar | None = None
        self.slides: list[Slide] = []
        self.lesson_index = self.slide_index = 0
        self.hiding = self.playing = self.comparing = False
        # Whether a piece may be pressed outside a task, to try something out.
        self.may_take_over = True
        # At the task on show, if there is one, and at each of this lesson's by its step.
        self.attempt: Attempt | None = None
        self.attempts: dict[int, Attempt] = {}
        self.tasks = self.view.tasks
        self.tasks.chose.connect(self._on_choice)
        self.tasks.hint.clicked.connect(self._give_hint)
        self.tasks.again.clicked.connect(lambda: self.go_to(self.slide_index, act=True))
        self.tasks.show_me.clicked.connect(self._show_the_answer)
        self.view.boards[0].acted.connect(self._judge)
        self.view.changed.connect(self._on_changed)
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self.forward)
        column_in(self, self.view)

    @property
    def lesson(self) -> Lesson:
        """At the title slide, the first."""
        return self.lessons[max(0, self.lesson_index)]

    @property
    def slide(self) -> Slide:
        return self.slides[self.slide_index]

    @property
    def board(self) -> LessonBoard:
        """The one that was last pressed."""
        boards = self.view.boards
        return next((board for board in boards if board.view.hasFocus()), boards[0])

    @property
    def notes(self) -> str:
        if self.seminar and self.lesson_index == TITLE:
            return self.seminar.notes
        step = self.slide.notes if self.slide_index else ""
        return f"{step}\n\n{self.lesson.notes}".strip()

    @property
    def coming(self) -> str:
        """For the lecturer: the words that going on will bring."""
        if self.is_asking:
            return verdict_on(self.board.current_scene, self.slide.ruling).decision
        if self.is_off_script:
            return tr("Return to the script")
        if self.is_waiting:
            return printed_caption(self.slide)
        if following := self.slides[self.slide_index + 1 :]:
            return printed_caption(following[0])
        return "".join(each.shown_title for each in self.lessons[self.lesson_index + 1 :][:1])

    @property
    def is_waiting(self) -> bool:
        """For the learner to do a task."""
        return self.attempt is not None and self.attempt.is_open

    @property
    def is_off_script(self) -> bool:
        taken_over = any(board.what_if for board in self.view.boards)
        return self.comparing or (taken_over and not self.attempt)

    @property
    def is_asking(self) -> bool:
        return any(board.is_asking for board in self.view.boards)

    @property
    def may_compare(self) -> bool:
        is_alone = len(self.view.boards) == 1 and self.slide.text is None
        return is_alone and not self.attempt and bool(both_orders(self.board.game))

    @property
    def may_go_back(self) -> bool:
        return bool(self.lesson_index > self._first or self.slide_index or self.is_off_script)

    @property
    def may_go_on(self) -> bool:
        last = (len(self.lessons) - 1, len(self.slides) - 1)
        is_busy = self.is_waiting or self.is_asking or self.is_off_script or self.view.is_acting
        return is_busy or (self.lesson_index, self.slide_index) != last

    def present(self, showing: Showing) -> None:
        self.lessons, self.seminar = list(showing.lessons), showing.seminar
        self.open_lesson(showing.lesson_index, showing.step)

    def open_lesson(self, index: int, step: int = 0) -> None:
        """A step of -1 is its last."""
        self.lesson_index, self.attempts = index, {}
        self.slides = play(self.lesson)
        if (seminar := self.seminar) and index == TITLE:
            scenes = self.slides[0].scenes
            self.slides = [Slide(caption=seminar.title, text=seminar.subtitle, scenes=scenes)]
        self.view.set_lesson(self.lesson)
        self.go_to(step % len(self.slides))

    def forward(self) -> None:
        """One press does one thing: finish the act, give the ruling or the answer, or go on."""
        if self.view.is_acting:
            self.view.finish()
        elif self.is_asking:
            for board in self.view.boards:
                board.reveal(True)
        elif self.is_waiting:
            self._show_the_answer()
        elif self.is_off_script:
            self.resume()
        elif self.slide_index + 1 < len(self.slides):
            self.go_to(self.slide_index + 1, act=True)
        elif self.lesson_index + 1 < len(self.lessons):
            self.open_lesson(self.lesson_index + 1)

    def back(self) -> None:
        self.playing = False
        if self.is_off_script:
            self.resume()
        elif self.slide_index:
            self.go_to(self.slide_index - 1)
        elif self.may_go_back:
            self.open_lesson(self.lesson_index - 1, -1)

    def resume(self) -> None:
        """Return to the script."""
        self.go_to(self.slide_index)

    def go_to(self, index: int, *, act: bool = False) -> None:
        """With `act`, the step is acted out, or its task is set."""
        self.slide_index, self.comparing, self.attempt = index, False, None
        slide = self.slide
        if act and slide.task:
            self.attempt = self.attempts.setdefault(index, Attempt(slide.task, slide.scenes[0]))
            self.attempt.begin()
            self.view.show_scenes([scene.not_begun for scene in slide.scenes])
        else:
            self.view.show_scenes(slide.scenes, slide.marks, act=act)

    def toggle_hiding(self) -> None:
        self.hiding = not self.hiding
        self.view.hide_rulings(self.hiding)

    def toggle_playing(self) -> None:
        playing = not self.playing
        if playing and not self.may_go_on:
            self.open_lesson(self._first)
        self.playing = playing
        if playing and not self.view.is_acting:
            self.forward()
        self._on_changed()

    def toggle_comparing(self) -> None:
        if self.comparing:
            self.resume()
        elif self.may_compare:
            self.comparing, self.playing = True, False
            self.view.show_scenes(both_orders(self.board.game), act=True)
        self._on_changed()

    def take_over(self, game: Game) -> None:
        """Leave the script for another game: "and had he touched the king first?"."""
        self.attempt = None
        self.board.take_over(game)

    def flip(self) -> None:
        for board in self.view.boards:
            board.view.set_flipped(not board.view.flipped)
        self.view.finish()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playing = False
        self._reading.stop()

    @property
    def _first(self) -> int:
        return TITLE if self.seminar else 0

    def _judge(self) -> None:
        if self.attempt and (done := self.view.boards[0].what_if):
            self.attempt.judge(done)

    def _on_choice(self, index: int) -> None:
        if self.attempt and self.attempt.choose(index):
            self.view.show_scenes(self.slide.scenes, self.slide.marks, act=True)
        self._on_changed()

    def _give_hint(self) -> None:
        if self.attempt:
            self.attempt.is_hinted = True
            self.view.boards[0].set_marks(self.slide.marks)

    def _show_the_answer(self) -> None:
        if self.attempt:
            self.attempt.progress = Stage.SHOWN
            self.view.show_scenes(self.slide.scenes, self.slide.marks, act=True)

    def _on_changed(self) -> None:
        if not self.slides:
            return
        view, slide, attempt = self.view, self.slide, self.attempt
        for board in view.boards:
            is_first = board is view.boards[0]
            board.may_act = attempt.wants_hand and is_first if attempt else self.may_take_over
            board.may_act &= slide.text is None
        self.tasks.show_attempt(attempt)
        self.playing &= self.may_go_on and not self.is_off_script
        self.changed.emit()
        if attempt and attempt.is_open:
            view.show_words(attempt.task.prompt, is_task=True)
        elif any(board.what_if for board in view.boards) and not attempt:
            view.show_words(tr("And what if…?"))
        elif self.comparing:
            view.show_words(tr("The same touches, in both orders."))
        elif self.slide_index or slide.text is not None:
            view.show_words(caption_of(slide), slide)
        else:
            caption = slide.caption or to_move(self.board.game.turn.color)
            view.show_words(caption, footnote=source_note(self.lesson))
        self._reading.stop()
        if self.playing and not view.is_acting:
            rulings = (panel.spoken for panel in view.panels)
            self._reading.start(reading_ms(view.caption.text(), slide.text or "", *rulings))
