"""The board of a question: it sets the scene, takes an answer by hand, and explains."""

from collections.abc import Callable
from random import randint

import chess
from PySide6.QtCore import QObject, QTimer, Signal

from touchmove.board.hand import Hand
from touchmove.board.view import BoardView
from touchmove.i18n import tr
from touchmove.play.controller import Controller
from touchmove.play.picture import Picture, picture_of
from touchmove.questions.question import Assessment, ImpossibleMoveError, Question
from touchmove.record.setup import Setup
from touchmove.widgets.gestures import DeskClock
from touchmove.widgets.labels import announce
from touchmove.widgets.replay import Replay

_TICK_MS = 100
# How long the opponent thinks, in a question about waiting.
THINKING_MS = 1500, 4000


class QuestionBoard(QObject):
    # With the Assessment on an answer by hand.
    answered = Signal(object)
    # With what to tell the player: an impossible move was put back, and is no answer.
    slipped = Signal(str)
    # The clock of a timed question has run on, or has just begun to matter.
    ticked = Signal()

    question: Question

    def __init__(self, view: BoardView, clock: DeskClock) -> None:
        super().__init__(view)
        self.view, self._clock = view, clock
        # What a hand acts on, while the question waits for an answer by hand.
        self.table: Controller | None = None
        self.hand = Hand(view, Controller(Setup(tournament=True)), spares=True)
        self.replay = Replay(view, clock)
        self.is_on_wood: Callable[[], bool] = lambda: False
        self._is_answered = self._is_paused = False
        self._tick = QTimer(self, interval=_TICK_MS)
        self._thinking = QTimer(self, singleShot=True)
        self._tick.timeout.connect(self._on_tick)
        self._thinking.timeout.connect(self._on_replied)
        self.hand.changed.connect(self._on_hand)
        self.replay.rested.connect(self.show_question)
        view.pressed.connect(self._on_pressed)

    @property
    def seconds_left(self) -> float | None:
        clock = self.table and self.table.clock_now()
        return clock[self.question.color].seconds if clock else None

    def ask(self, question: Question) -> None:
        self.stop()
        self.question, self._is_answered, self._is_paused = question, False, False
        self.view.set_flipped(question.is_turned and question.color == chess.BLACK)
        if question.by_hand and (earlier := question.by_hand.before_reply):
            self.view.show_picture(picture_of(earlier, hints=False), animate=False)
            self._thinking.start(randint(*THINKING_MS))
            return
        self.show_question()
        self._set_table()
        self.act_out()

    def explain(self) -> None:
        self.stop()
        self._is_answered = True
        self.show_question()

    def act_out(self) -> None:
        if self._is_answered and (scene := self.question.explanation.scene):
            self.replay.play(scene)
        elif scene := self.question.posed.scene:
            self.replay.play(scene, revealed=False)

    def show_question(self) -> None:
        state = self.question.explanation if self._is_answered else self.question.posed
        self.replay.stop()
        if state.game:
            self._clock.show_game(state.game)
        self.view.show_picture(state.picture, animate=self._is_answered)

    def show_position(self, board: chess.Board) -> None:
        self.replay.stop()
        self.view.show_picture(Picture(board.piece_map()))

    def press_clock(self) -> None:
        if self.table and self.table.game.clock:
            self.hand.cancel()
            self.table.press_clock()

    def pause(self) -> None:
        """The clock then waits for the next touch."""
        self._is_paused = True
        if self.table:
            self.table.pause()

    def stop(self) -> None:
        self._tick.stop()
        self._thinking.stop()
        self.replay.stop()
        self.table, self.hand.keys.enabled = None, False
        self.view.let_go()

    def _set_table(self) -> None:
        if (by_hand := self.question.by_hand) is None:
            return
        self.table = Controller(by_hand.setup)
        self.table.subscribe(self.hand.follow)
        self.hand.keys.enabled = True
        self.hand.set_table(self.table)
        if by_hand.setup.control:
            self._tick.start()
            if self._is_paused or not (self.view.isVisible() and self.view.isActiveWindow()):
                self.pause()
            self.ticked.emit()

    def _on_replied(self) -> None:
        self._set_table()
        announce(self.view, tr("Last move: {move}", move=self.question.game.plies[-1].san))

    def _on_pressed(self, square: chess.Square | None) -> None:
        if self._thinking.isActive() and square in self.view.picture.pieces:
            remark = tr("You touched a piece before your opponent had moved.")
            self.answered.emit(Assessment(False, remark))

    def _on_hand(self) -> None:
        if self.table is None or self.question.by_hand is None:
            return
        game, marks = self.table.game, self.question.posed.picture.marks
        self.hand.show(picture_of(game, hints=False).with_marks(marks), game)
        try:
            if verdict := self.question.by_hand.mark(game, self.table.events, self.is_on_wood()):
                self.answered.emit(verdict)
        except ImpossibleMoveError:
            self._set_table()
            self.slipped.emit(tr("That is not a legal move. Try again."))

    def _on_tick(self) -> None:
        self.ticked.emit()
        if self.table:
            self.table.check_flag()
