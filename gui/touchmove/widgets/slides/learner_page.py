"""A lesson for somebody who learns alone, in any place: no toolbar, and tasks cannot be skipped."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from touchmove.board.hand import Grip
from touchmove.i18n import tr
from touchmove.laws.acts import PressClock
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.tasks import Stage
from touchmove.widgets.app import App
from touchmove.widgets.controls import button, shortcut
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import column_in, row
from touchmove.widgets.slides.page import Page
from touchmove.widgets.slides.slideshow import Slideshow

# During a task these belong to the board, for a learner with no mouse.
_BOARD_KEYS = {"Return": Qt.Key.Key_Return, "Enter": Qt.Key.Key_Enter, "Right": Qt.Key.Key_Right}


class LearnerPage(Page):
    """`left` says that the learner gave up before the end."""

    # With the number of tasks done at the first try without help, and the number of tasks.
    finished = Signal(int, int)
    # With the index of the slide that has opened, and then the same two numbers so far.
    reached = Signal(int, int, int)

    def __init__(self, app: App, lesson: Lesson, start: int = 0) -> None:
        """`start` is the slide to go on from."""
        super().__init__(app)
        self.slideshow = show = Slideshow(app, [lesson])
        show.may_take_over, show.tasks.stays, show.names_readings = False, True, False
        self.place = plain_label(wrap=False, quiet=True)
        self.leave = button(tr("Close"), self.left.emit, "flat")
        self.next = button(tr("Next"), self._go_on, "primary")
        self.watch = button(tr("Watch again"), show.repeat)
        # Close is kept far from Next, where a second click would leave the lesson.
        show.tasks.column.addLayout(row(self.leave, self.place, None, self.watch, self.next))
        self.keys |= dict.fromkeys(("PgDown", *_BOARD_KEYS), self._go_on)
        self.keys |= {"Space": self._on_space, "J": lambda: show.board.say_adjust()}
        shortcut(self, self._on_escape, Qt.Key.Key_Escape)
        column_in(self, show)
        show.changed.connect(self._refresh)
        show.board.view.viewport().installEventFilter(self)
        # A first slide with nothing to say is passed over.
        self._first = 0 if lesson.caption or not lesson.steps else 1
        show.open_lesson(0, min(max(start, self._first), len(lesson.steps)), act=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A hand on a board that has stopped tries again, or begins the task that goes on there."""
        attempt, board = self.slideshow.attempt, self.slideshow.board
        is_press = event.type() == QEvent.Type.MouseButtonPress
        if not (is_press and isinstance(event, QMouseEvent) and attempt):
            return False
        if attempt.progress is Stage.ASTRAY:
            self._go_on()
        elif self._leads_on():
            self._go_on()
            turn, square = board.game.turn, board.view.board.grid.square_at(event.position())
            if turn.is_own(clicked := turn.touches[-1]) and square != clicked:
                # This is the second click of two.
                board.hand.grip = Grip(clicked, clicked)
        return False

    def _leads_on(self) -> bool:
        """Whether a touch was the task, and the move that it obliges is the next."""
        show = self.slideshow
        if show.is_waiting or show.is_acting or not show.may_go_on:
            return False
        turn, following = show.board.game.turn, show.slides[show.slide_index + 1]
        is_by_hand = following.task is not None and not following.task.choices
        is_bound = bool(turn.touches) and not turn.displaced
        return is_by_hand and is_bound and following.scenes[0].start.turn.touches == turn.touches

    def claims(self, event: QKeyEvent) -> bool:
        is_the_boards = self.slideshow.board.may_act and event.key() in _BOARD_KEYS.values()
        return super().claims(event) and not is_the_boards

    def _go_on(self) -> None:
        show = self.slideshow
        attempts, index = show.attempts.values(), show.slide_index
        score = sum(attempt.is_clean for attempt in attempts), len(attempts)
        if not show.may_go_on:
            self.finished.emit(*score)
        elif not show.is_waiting:
            show.forward()
            if show.slide_index != index:
                self.reached.emit(show.slide_index, *score)
        elif show.attempt and show.attempt.progress is Stage.ASTRAY:
            show.repeat()

    def _on_space(self) -> None:
        # After a task, Space is the clock out of habit, and must not skip what the task taught.
        if self.slideshow.attempt:
            self.slideshow.board.act(PressClock())
        else:
            self._go_on()

    def _on_escape(self) -> None:
        hand = self.slideshow.board.hand
        if hand.grip or hand.adjusting:
            hand.cancel()
        else:
            self.left.emit()

    def _refresh(self) -> None:
        show = self.slideshow
        is_task_over = self.next.isHidden() and not show.is_waiting
        self.next.setVisible(not show.is_waiting)
        if is_task_over and not self.isAncestorOf(self.window().focusWidget()):
            # The button that had the focus has gone, and the page's keys would go with it.
            self.setFocus()
        self.watch.setVisible(not show.attempt and bool(show.slide.scenes[0].beats))
        self.next.setText(tr("Next") if show.may_go_on else tr("Finish"))
        at, count = show.slide_index + 1 - self._first, len(show.slides) - self._first
        self.place.setText(f"\u2066{at}/{count}\u2069")
