"""Buttons that go back and forth through moves, and the picture of each position."""

import chess
from PySide6.QtCore import Qt, Signal

from touchmove.i18n import isolate, tr
from touchmove.play.picture import Mark, Picture, Sign
from touchmove.widgets.controls import Stepper
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow


def picture_after(board: chess.Board) -> Picture:
    """With the last move and any check marked."""
    marks = [Mark(Sign.CHECK, king) for king in [board.king(board.turn)] if king is not None]
    marks = marks if board.is_check() else []
    for move in board.move_stack[-1:]:
        marks += [Mark(Sign.LAST_MOVE, move.from_square), Mark(Sign.LAST_MOVE, move.to_square)]
    return Picture(board.piece_map(), frozenset(marks))


class PlyStepper(Stepper):
    # The user asks for the position after so many half-moves.
    chosen = Signal(int)
    ply = _last = 0

    def __init__(self) -> None:
        label = plain_label(role="heading", wrap=False)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = {
            tr("First move"): lambda: self._go(0),
            tr("Previous move"): lambda: self._go(self.ply - 1),
            tr("Next move"): lambda: self._go(self.ply + 1),
            tr("Last move"): lambda: self._go(self._last),
        }
        super().__init__(steps, Grow(label))
        self.label = label
        for each in self.buttons:
            each.setAutoRepeat(True)

    def show_ply(self, ply: int, last: int, label: str) -> None:
        self.ply, self._last = ply, last
        self.label.setText(isolate(label))

    def _go(self, ply: int) -> None:
        self.chosen.emit(max(0, min(self._last, ply)))
