"""Buttons that go back and forth through moves, and the picture of each position."""

from functools import partial

import chess
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from touchmove.board.picture import Mark, Picture, Sign
from touchmove.i18n import isolate, tr
from touchmove.window.widgets.controls import sign_button
from touchmove.window.widgets.labels import plain_label
from touchmove.window.widgets.layout import row_in


def picture_after(board: chess.Board) -> Picture:
    """With the last move and any check marked."""
    marks = [Mark(Sign.CHECK, king) for king in [board.king(board.turn)] if king is not None]
    marks = marks if board.is_check() else []
    for move in board.move_stack[-1:]:
        marks += [Mark(Sign.LAST_MOVE, move.from_square), Mark(Sign.LAST_MOVE, move.to_square)]
    return Picture(board.piece_map(), frozenset(marks))


class Stepper(QWidget):
    # The user asks for the position after so many half-moves.
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.ply = self._last = 0
        self.label = plain_label(role="heading", wrap=False)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.first = sign_button("«", tr("First move"), partial(self._go, -9999))
        self.back = sign_button("‹", tr("Previous move"), partial(self._go, -1))
        self.forward = sign_button("›", tr("Next move"), partial(self._go, 1))
        self.last = sign_button("»", tr("Last move"), partial(self._go, 9999))
        for each in self.first, self.back, self.forward, self.last:
            each.setAutoRepeat(True)
        row_in(self, self.first, self.back, self.label, self.forward, self.last).setStretch(2, 1)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # As the moves are written.

    def show_ply(self, ply: int, last: int, label: str) -> None:
        self.ply, self._last = ply, last
        self.label.setText(isolate(label))

    def _go(self, by: int) -> None:
        self.chosen.emit(max(0, min(self._last, self.ply + by)))
