"""Somebody else's hand over a board: a lesson's, the review's or the computer's."""

from functools import cache

import chess
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QLineF,
    QObject,
    QPointF,
    QRectF,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from touchmove.board import themes
from touchmove.board.pieces import piece_pixmap
from touchmove.board.view import BoardView
from touchmove.play.picture import OFF_THE_BOARD
from touchmove.widgets import look
from touchmove.widgets.gestures import CLOCK
from touchmove.widgets.replay_clock import DeskClock

# The hand is drawn in hundredths of a square, with its fingertip at the origin.
_REACH = 1.7
_CUFF = QRectF(-7, 80, 48, 17)
_INK, _SKIN = QColor(themes.HAND_INK), QColor(themes.HAND_SKIN)


class Pose(Struct, frozen=True):
    color: chess.Color = chess.WHITE
    holding: chess.Piece | None = None
    both: bool = False
    from_above: bool = False
    from_left: bool = False
    degrees: float = -58

    def fitted(self, tip: QPointF, side: float, room: QRectF) -> "Pose":
        """Turned, if need be, so that the edge of `room` does not cut the hand off."""
        for degrees in self.degrees, -90:
            for from_left in False, True:
                pose = replace(self, from_left=from_left, degrees=degrees)
                if room.contains(pose._placing(tip, side, left=from_left).mapRect(_CUFF)):
                    return pose
        return self

    def paint(self, painter: QPainter, tip: QPointF, side: float, ratio: float = 1) -> None:
        """A square is `side` pixels wide."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.holding:
            corner = tip + QPointF(-0.5, -0.56) * side
            painter.drawPixmap(corner, piece_pixmap(self.holding, side, ratio))
        for left in (False, True) if self.both else (self.from_left,):
            painter.save()
            painter.setTransform(self._placing(tip, side, left=left), combine=True)
            painter.setPen(QPen(_INK, 2.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(_SKIN)
            painter.drawPath(_outline(pinching=self.holding is not None))
            for x, y in (7, 34), (20, 36), (32, 40):
                painter.drawLine(QPointF(x, y), QPointF(x, y + 11))
            # The cuff says whose hand it is.
            painter.setBrush(QColor(look.SIDE_FILL[self.color]))
            painter.drawRoundedRect(_CUFF, 3, 3)
            painter.restore()

    def _placing(self, tip: QPointF, side: float, *, left: bool) -> QTransform:
        placing = QTransform().translate(tip.x(), tip.y()).rotate(180 * self.from_above)
        placing.scale((-side if left else side) / 100, side / 100)
        return placing.translate(9, 8).rotate(self.degrees)


class HandSprite(QWidget):
    """It floats over the view's parent, and lets the mouse through. It changes no picture."""

    arrived = Signal()

    def __init__(self, view: BoardView, clock: DeskClock | None = None) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self.pose = Pose()
        # Where the hand is, or is going: a square, CLOCK or OFF_THE_BOARD.
        self.place: int | None = None
        self.tip = QPointF()
        self._view, self._clock = view, clock
        self._from = QPointF()
        self._motion = QVariantAnimation(self)
        self._motion.setStartValue(0.0)
        self._motion.setEndValue(1.0)
        self._motion.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._motion.valueChanged.connect(self._show_at)
        self._motion.finished.connect(self.arrived)

    def reach(
        self,
        place: int | None,
        color: chess.Color = chess.WHITE,
        milliseconds: int = 0,
        *,
        holding: chess.Piece | None = None,
        both: bool = False,
    ) -> None:
        """Go to a place, or away if it is None. If that takes time, `arrived` follows."""
        self._motion.stop()
        view = self._view
        stays = self.isVisible() and self.pose.color == color
        self.place = place
        self.pose = Pose(color, holding, both, color == view.flipped and place != CLOCK)
        if place is None:
            view.removeEventFilter(self)
        else:
            view.installEventFilter(self)
            if self.parentWidget() is view and view.parentWidget():
                self.setParent(view.parentWidget())
            self._from = self.tip if stays else self._point_of(OFF_THE_BOARD)
        self._show_at(0.0 if milliseconds else 1.0)
        if milliseconds:
            self._motion.setDuration(milliseconds)
            self._motion.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.Resize, kinds.Move, kinds.Show, kinds.Hide):
            # The view fits its squares only after this filter has run.
            QTimer.singleShot(0, self, self._follow_the_view)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            side, tip = self._view.board.grid.size, QRectF(self.rect()).center()
            self.pose.paint(painter, tip, side, self.devicePixelRatioF())

    def _follow_the_view(self) -> None:
        if self._motion.state() != QVariantAnimation.State.Running:
            self._show_at(1.0)

    def _show_at(self, progress: float) -> None:
        parent = self.parentWidget()
        if self.place is None or parent is None or not self._view.isVisible():
            self.hide()
            return
        side, goal = self._view.board.grid.size, self._point_of(self.place)
        self.pose = self.pose.fitted(goal, side, QRectF(parent.rect()))
        self.tip = QLineF(self._from, goal).pointAt(progress)
        reach = QPointF(side, side) * _REACH
        self.setGeometry(QRectF(self.tip - reach, self.tip + reach).toRect())
        self.show()
        self.raise_()
        self.update()

    def _point_of(self, place: int) -> QPointF:
        view = self._view
        widget: QWidget = view
        if place == CLOCK and self._clock:
            widget, point = self._clock, self._clock.face(self.pose.color).center()
        elif place in (CLOCK, OFF_THE_BOARD):
            # The player's own edge of the board.
            board = view.board.grid.board
            point = board.topLeft() if self.pose.color == view.flipped else board.bottomRight()
        else:
            point = view.rect_of(place).center()
        return (self.parentWidget() or view).mapFromGlobal(widget.mapToGlobal(point))


@cache
def _outline(*, pinching: bool) -> QPainterPath:
    def limb(x: float, y: float, width: float, height: float) -> QPainterPath:
        path = QPainterPath()
        path.addRoundedRect(QRectF(x, y, width, height), min(width / 2, 17), min(width / 2, 17))
        return path

    thumb = QTransform().translate(3, 72).rotate(-20 if pinching else -38)
    parts = [
        limb(-7, 0, 14, 64),
        limb(7, 27, 13, 36),
        limb(20, 30, 12, 34),
        limb(32, 35, 12, 34),
        limb(-7, 40, 51, 46),
        thumb.map(limb(-7, -62 if pinching else -42, 14, 66 if pinching else 46)),
    ]
    outline = QPainterPath()
    for part in parts:
        outline = outline.united(part)
    return outline.simplified()
