"""Acts out a scene on a board, with a hand. Lessons, the review and questions all use it."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from touchmove.board.view import BoardView
from touchmove.lessons.lesson import Arrow
from touchmove.lessons.playing import Scene
from touchmove.widgets.gestures import DeskClock, Gesture, HandSprite, gestures


class Replay(QObject):
    """It hands pictures to the view from `play` until it rests, and at no other time."""

    # With the Beat that the hand now begins.
    beat_began = Signal(object)
    rested = Signal()

    def __init__(self, view: BoardView, clock: DeskClock | None = None) -> None:
        """The hand goes to the clock while that is on show."""
        super().__init__(view)
        self.view, self.clock = view, clock
        self.sprite = HandSprite(view, clock)
        self.sprite.arrived.connect(self._on_arrived)
        self._gestures: list[Gesture] = []

    @property
    def is_acting(self) -> bool:
        return len(self._gestures) > 1

    def play(
        self,
        scene: Scene,
        *,
        act: bool = True,
        revealed: bool = True,
        marks: Iterable[Arrow] = (),
        pause_ms: int = 0,
    ) -> None:
        """Without `act`, or if the user has turned animation off, show only how it ends.

        Unless `revealed`, nothing gives a ruling away. `marks` are shown at the end, and
        `pause_ms` follows each beat, to leave time for reading.
        """
        clock = self.clock is not None and not self.clock.isHidden()
        self._gestures = gestures(scene, marks, revealed=revealed, clock=clock, pause_ms=pause_ms)
        if not (act and self.view.board.animated and self.view.isVisible()):
            del self._gestures[:-1]
        self._begin(slide=False)

    def stop(self) -> None:
        """Take the hand away, and leave the view to somebody else."""
        self._gestures = []
        self.sprite.reach(None)

    def _begin(self, *, slide: bool) -> None:
        gesture = self._gestures[0]
        self.view.show_picture(gesture.picture, animate=slide)
        if self.clock:
            self.clock.show_game(gesture.game)
        self.sprite.reach(
            gesture.place,
            gesture.color,
            gesture.milliseconds,
            holding=gesture.holding,
            both=gesture.game.turn.two_hands,
        )
        if gesture.begins:
            self.beat_began.emit(gesture.begins)
        elif not self.is_acting:
            self.rested.emit()

    def _on_arrived(self) -> None:
        del self._gestures[0]
        self._begin(slide=not self.is_acting)
