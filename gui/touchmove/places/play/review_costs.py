"""Asks the engine what each forced touch cost, one search after another."""

from collections.abc import Iterable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Signal

from touchmove.play.choice import Brain, Choice
from touchmove.play.controller import Controller
from touchmove.play.review.finding import Finding
from touchmove.play.review.forced import Forced, forced_by
from touchmove.play.stockfish import SHIPPED, program_of
from touchmove.widgets.background import on_window_thread

_SECONDS = 0.3


class Costs(QObject):
    """With no engine, or one that fails, it says nothing."""

    found = Signal()

    def __init__(
        self, controller: Controller, findings: Iterable[Finding], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.sentences: dict[Finding, str] = {}
        self._waiting = ((f, forced) for f in findings if (forced := forced_by(controller, f)))
        self._asked: tuple[Finding, Forced] | None = None
        self._free: Choice | None = None
        self._brain: Brain | None = None
        if program := program_of(SHIPPED):
            from touchmove.play.engine import Engine

            self._brain = Engine(program)
            self._ask()

    def close(self) -> None:
        if self._brain:
            self._brain.close()
            self._brain = None

    def _ask(self) -> None:
        """First about all the moves, and then about those that were allowed."""
        if self._free is None:
            self._asked = next(self._waiting, None)
        if not (self._asked and self._brain):
            self.close()
            return
        _, forced = self._asked
        moves = forced.allowed if self._free else forced.legal
        thought = self._brain.think(forced.board, moves, _SECONDS)
        thought.add_done_callback(on_window_thread(self, self._on_answer))

    def _on_answer(self, thought: Future[Choice]) -> None:
        if thought.cancelled() or thought.exception() or not self._asked:
            self.close()
            return
        if self._free:
            finding, forced = self._asked
            self.sentences[finding] = forced.cost(self._free, thought.result())
            self.found.emit()
        self._free = None if self._free else thought.result()
        self._ask()
