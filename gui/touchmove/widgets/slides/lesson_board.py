"""One board of a lesson: it acts a step out, and hands over to the user when it is pressed."""

from contextlib import AbstractContextManager, nullcontext

import chess
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from touchmove.board.hand import Hand
from touchmove.i18n import tr
from touchmove.laws import Game, move_stands
from touchmove.laws.acts import Act, PressClock
from touchmove.lessons.gestures import at_rest, drawn
from touchmove.lessons.lesson import Arrow, Lesson
from touchmove.lessons.playing import Scene, perform
from touchmove.play.picture import Picture, still
from touchmove.widgets.replay import DeskClock, Replay
from touchmove.widgets.settings import Settings, ThemedBoard


class LessonBoard(QObject):
    """It is the table for its hand. Its widgets are children of the slide, which places them."""

    # It has come to rest, its ruling was shown or hidden, or the user has taken over or acted.
    changed = Signal()
    # With the Beat, just before `changed`.
    acted = Signal(object)
    sketched = Signal()

    def __init__(self, slide: QWidget, settings: Settings) -> None:
        super().__init__(slide)
        self.view, self.clock = ThemedBoard(settings, slide), DeskClock(slide)
        self.view.setAccessibleName(tr("The lesson’s board"))
        self.view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lesson = Lesson("")
        self.scene = Scene(self.lesson.game())
        self.marks: tuple[Arrow, ...] = ()
        # What the user has done since taking over. It is kept nowhere, and no time passes in it.
        self.what_if: Scene | None = None
        self.may_act = True
        # Whether each new ruling is kept from the room, and whether this one has been given.
        self.hiding, self.revealed = False, True
        self._resting = Picture()
        self.replay = Replay(self.view, self.clock)
        self.replay.rested.connect(self._on_rested)
        self.hand = Hand(self.view, self, clicks_touch=True, spares=True)
        self.hand.changed.connect(self._draw)
        self.view.sketched.connect(self._on_sketched)
        self.clock.pressed.connect(lambda: self.act(PressClock()))

    @property
    def current_scene(self) -> Scene:
        return self.what_if or self.scene

    @property
    def game(self) -> Game:
        return self.current_scene.game

    @property
    def is_asking(self) -> bool:
        return bool(self.current_scene.rulings) and not self.revealed

    def show_scene(self, scene: Scene, marks: tuple[Arrow, ...], *, act: bool = False) -> None:
        self.scene, self.marks, self.what_if = scene, marks, None
        self.revealed = not (self.hiding and scene.rulings)
        self.replay.play(scene, act=act, revealed=self.revealed, marks=self.marks)
        self.hand.cancel()

    def reveal(self, revealed: bool) -> None:
        self.revealed = revealed
        self.finish()

    def set_marks(self, marks: tuple[Arrow, ...]) -> None:
        self.marks = marks
        self.finish()

    def finish(self) -> None:
        """Skip to the end of the step, and show it afresh."""
        if self.what_if:
            self._draw()
            self.changed.emit()
        else:
            self.replay.play(self.scene, act=False, revealed=self.revealed, marks=self.marks)

    def take_over(self, game: Game | None = None) -> None:
        """Go on from what is shown, or from another game."""
        if game or not self.what_if:
            self.replay.stop()
            self.what_if, self.marks = Scene(game or self.game), ()
            self.revealed = not self.hiding
            self.hand.follow()
            self.finish()

    def say_adjust(self) -> None:
        if self.may_point:
            self.take_over()
            self.hand.say_adjust()

    # What a hand asks of its table.

    @property
    def hints(self) -> bool:
        return self.revealed

    @property
    def may_point(self) -> bool:
        return self.may_act and not self.game.outcome

    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None:
        """To reach for the other side's piece is to reply, and the clock is taken as pressed."""
        if self.may_point:
            self.take_over()
            turn = self.game.turn
            stands = move_stands(self.game, tournament=self.lesson.tournament)
            is_unseen = not self.game.watched and turn.displaced and not turn.next_step
            if color != turn.color and (stands or is_unseen):
                self.act(PressClock())

    def act(self, act: Act) -> None:
        if self.may_act:
            self.take_over()
            (beat,) = perform(self.game, [act], tournament=self.lesson.tournament).beats
            self.what_if = Scene(beat.after, (*self.current_scene.beats, beat))
            self.marks, self.revealed = (), not self.hiding
            self.acted.emit(beat)
            self.hand.follow()
            self.changed.emit()

    put = act

    def gesture(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _draw(self) -> None:
        if scene := self.what_if:
            picture = at_rest(scene) if self.revealed else still(scene.game, hints=False)
            picture = picture.before(act for act in self.scene.ahead if act not in scene.acts)
            pawn = scene.game.turn.promoting_pawn if self.may_point else None
            picture = replace(picture, promoting=pawn).with_marks(drawn(self.marks))
            self.hand.show(picture, scene.game)
            self.clock.show_game(scene.game)
        elif not self.replay.is_acting:
            self.view.show_picture(self._resting.with_marks(self.hand.keys.marks))

    def _on_rested(self) -> None:
        self._resting = self.view.picture
        self.changed.emit()

    def _on_sketched(self, tail: chess.Square, tip: chess.Square) -> None:
        mark = (tail, tip)
        kept = tuple(other for other in self.marks if other != mark)
        self.set_marks(kept if mark in self.marks else (*kept, mark))
        self.sketched.emit()
