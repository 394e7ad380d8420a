"""The clock beside a replay. No time passes on it unless an act says so."""

import chess
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from touchmove.laws import Game
from touchmove.teach.narration import on_the_clock, times_left
from touchmove.widgets import look

_RUNNING = QColor(look.CLOCK_RUNNING)


class DeskClock(QWidget):
    pressed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._game: Game | None = None

    def show_game(self, game: Game) -> None:
        self._game = game
        self.setAccessibleName(times_left(game))
        self.update()

    def face(self, color: chess.Color) -> QRectF:
        return clock_face(QRectF(self.rect()), color)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._game:
            with QPainter(self) as painter:
                paint_clock(painter, QRectF(self.rect()), self._game)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Qt would make it a second press, which is an illegal move."""


def clock_face(area: QRectF, color: chess.Color) -> QRectF:
    width, gap = area.width() / 2, area.height() * 0.07
    face = QRectF(area.left() + (0 if color else width), area.top(), width, area.height())
    return face.adjusted(gap, gap, -gap, -gap)


def paint_clock(painter: QPainter, area: QRectF, game: Game) -> None:
    running = game.clock.running if game.clock else game.turn.color
    font = QFont()
    font.setPixelSize(max(1, round(min(area.height() * 0.5, area.width() * 0.085))))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for color in chess.COLORS:
        runs, face = color == running and not (game.outcome or game.paused), clock_face(area, color)
        painter.setPen(QPen(_RUNNING, area.height() * 0.1) if runs else QPen("gray"))
        painter.setBrush(QColor(look.SIDE_FILL[color]))
        painter.drawRoundedRect(face, face.height() / 6, face.height() / 6)
        font.setBold(runs)
        painter.setFont(font)
        painter.setPen(QColor(look.SIDE_INK[color]))
        painter.drawText(face, Qt.AlignmentFlag.AlignCenter, on_the_clock(game, color))
