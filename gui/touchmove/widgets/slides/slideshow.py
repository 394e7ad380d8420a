"""The one player of lessons: stepping, hiding the ruling, taking over, and setting tasks."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent

from touchmove.i18n import tr
from touchmove.laws import Game
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import Scene, Slide, both_orders, caption_of, play, reading_ms
from touchmove.lessons.tasks import Attempt, Stage
from touchmove.widgets.app import App
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.widgets.slides.slide_layout import SlideLayout
from touchmove.widgets.slides.slide_view import SlideView
from touchmove.widgets.slides.task_panel import TaskPanel
from touchmove.wording.pieces import to_move


class Slideshow(SlideView):
    """Its owner begins it with `open_lesson`."""

    changed = Signal()

    def __init__(self, app: App, lessons: Sequence[Lesson]) -> None:
        super().__init__(app)
        self.lessons, self.slides = list(lessons), list[Slide]()
        self.lesson_index = self.slide_index = 0
        self.playing = self.comparing = False
        # Whether a piece may be pressed outside a task, to try something out.
        self.may_take_over = True
        # At the task on show, if there is one, and at each of this lesson's by its step.
        self.attempt: Attempt | None = None
        self.attempts: dict[int, Attempt] = {}
        self.tasks = TaskPanel(self, self.boards[0], self._on_choice)
        self.tasks.hint.clicked.connect(lambda: self.boards[0].set_marks(self.slide.marks))
        self.tasks.again.clicked.connect(self.repeat)
        self.tasks.show_me.clicked.connect(self._show_the_answer)
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self.forward)

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.lesson_index]

    @property
    def slide(self) -> Slide:
        return self.slides[self.slide_index]

    @property
    def board(self) -> LessonBoard:
        """The one that was last pressed."""
        return next((board for board in self.boards if board.view.hasFocus()), self.boards[0])

    @property
    def is_waiting(self) -> bool:
        """For the learner to do a task."""
        return self.attempt is not None and self.attempt.is_open

    @property
    def is_taken_over(self) -> bool:
        return any(board.what_if for board in self.boards) and not self.attempt

    @property
    def is_off_script(self) -> bool:
        return self.comparing or self.is_taken_over

    @property
    def is_asking(self) -> bool:
        return any(board.is_asking for board in self.boards)

    @property
    def may_compare(self) -> bool:
        is_alone = len(self.boards) == 1 and self.slide.text is None
        return is_alone and not self.attempt and bool(both_orders(self.board.game))

    @property
    def may_go_on(self) -> bool:
        last = (len(self.lessons) - 1, len(self.slides) - 1)
        is_busy = self.is_waiting or self.is_asking or self.is_off_script or self.is_acting
        return is_busy or (self.lesson_index, self.slide_index) != last

    def open_lesson(self, index: int, step: int = 0, *, act: bool = False) -> None:
        """A step of -1 is its last."""
        self.lesson_index, self.attempts = index, {}
        self.slides = play(self.lesson)
        self.set_lesson(self.lesson)
        self.go_to(step % len(self.slides), act=act)

    def forward(self) -> None:
        """One press does one thing: finish the act, give the ruling or the answer, or go on."""
        if self.is_acting or self.is_asking:
            reveals = not self.is_acting
            for board in self.boards:
                board.reveal(reveals or board.revealed)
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
        elif self.lesson_index:
            self.open_lesson(self.lesson_index - 1, -1)

    def resume(self) -> None:
        """Return to the script."""
        self.go_to(self.slide_index)

    def repeat(self) -> None:
        self.go_to(self.slide_index, act=True)

    def go_to(self, index: int, *, act: bool = False) -> None:
        """With `act`, the step is acted out, or its task is set."""
        self.slide_index, self.comparing, self.attempt = index, False, None
        slide = self.slide
        if act and slide.task:
            self.attempt = self.attempts.setdefault(index, Attempt(slide.task, slide.scenes[0]))
            self.attempt.begin()
            slide = Slide(scenes=tuple(Scene(each.start, ahead=each.acts) for each in slide.scenes))
        self.show_slide(slide, act=act)

    def toggle_hiding(self) -> None:
        self.hiding = not self.hiding
        for board in self.boards:
            board.hiding = self.hiding
            board.reveal(not self.hiding)

    def toggle_playing(self) -> None:
        self.playing = not self.playing
        if self.playing and not self.is_acting:
            self.forward()
        self.refresh()

    def toggle_comparing(self) -> None:
        if self.comparing:
            self.resume()
        elif self.may_compare:
            self.comparing = True
            self.show_slide(Slide(scenes=both_orders(self.board.game)), act=True)

    def take_over(self, game: Game) -> None:
        """Leave the script for another game: "and had he touched the king first?"."""
        self.attempt = None
        self.board.take_over(game)

    def flip(self) -> None:
        for board in self.boards:
            board.view.set_flipped(not board.view.flipped)
            board.finish()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playing = False
        self._reading.stop()

    def refresh(self) -> None:
        slide, attempt = self.slide, self.attempt
        for board in self.boards:
            is_first = board is self.boards[0]
            board.may_act = attempt.wants_hand and is_first if attempt else self.may_take_over
            board.may_act &= slide.text is None
        self.tasks.show_attempt(attempt)
        self.playing &= self.may_go_on and not self.is_off_script
        self.changed.emit()
        self.shown, self.is_task = slide, self.is_waiting
        if attempt and attempt.is_open:
            self.shown = Slide(caption=attempt.task.prompt)
        elif self.is_taken_over:
            self.shown = Slide(caption=tr("And what if…?"))
        elif self.comparing:
            self.shown = Slide(caption=tr("The same touches, in both orders."))
        elif not (self.slide_index or slide.caption):
            self.shown = replace(slide, caption=to_move(self.board.game.turn.color))
        super().refresh()
        self._reading.stop()
        if self.playing and not self.is_acting:
            rulings = (card.spoken for card in self.cards)
            self._reading.start(reading_ms(caption_of(self.shown), slide.text or "", *rulings))

    def _place_controls(self, places: SlideLayout) -> int:
        tasks, area = self.tasks, places.controls
        if tasks.isHidden():
            return 0
        height = max(tasks.heightForWidth(round(area.width())), tasks.minimumSizeHint().height())
        if tasks.is_choosing and len(self.boards) == 1:
            # There is no ruling yet, so the choices stand close under their question.
            area = places.columns[0].ruling
            area.setTop(min(area.top(), area.bottom() - height))
            tasks.setGeometry(area.toRect())
            return 0
        tasks.setGeometry(area.adjusted(0, -height, 0, 0).toRect())
        return height

    def _on_choice(self, index: int) -> None:
        if self.attempt and self.attempt.choose(index):
            self.show_slide(self.slide, act=True)
        self.refresh()

    def _show_the_answer(self) -> None:
        if self.attempt:
            self.attempt.progress = Stage.SHOWN
            self.show_slide(self.slide, act=True)
