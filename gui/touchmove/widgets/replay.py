"""Acting a scene out on a board: the hands and the clock that are drawn for its gestures."""

from collections.abc import Iterable
from functools import cache
from itertools import product

import chess
from msgspec import Struct
from msgspec.structs import replace
from PySide6 import QtCore
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from touchmove.board.grid import Grid
from touchmove.board.painting import piece_pixmap, pixel_font
from touchmove.board.view import BoardView
from touchmove.laws import Game
from touchmove.lessons.gestures import CLOCK, Gesture, gestures
from touchmove.lessons.lesson import UNNAMED, Arrow, Names
from touchmove.lessons.playing import Scene, on_the_clock, times_left
from touchmove.play.picture import OFF_THE_BOARD
from touchmove.widgets import look
from touchmove_resources import ROOT

# The hand is drawn in hundredths of a square, with its fingertip at the origin.
_REACH = 1.7
_CUFF = QRectF(-7, 80, 48, 17)


def point_of(place: int, color: chess.Color, grid: Grid, clock: QRectF | None) -> QPointF:
    """Where that player's fingertip goes. With no clock, he reaches for his edge of the board."""
    if place == CLOCK and clock is not None:
        return _clock_face(clock, color).center()
    if place in (CLOCK, OFF_THE_BOARD):
        return grid.board.topLeft() if color == grid.flipped else grid.board.bottomRight()
    return grid.rect(place).center()


class DeskClock(QWidget):
    pressed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.names = UNNAMED
        self._game: Game | None = None

    def show_game(self, game: Game) -> None:
        self._game = game
        self.setAccessibleName(times_left(game, self.names))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._game:
            with QPainter(self) as painter:
                paint_clock(painter, QRectF(self.rect()), self._game, self.names)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Qt would make it a second press, which is an illegal move."""


def paint_clock(painter: QPainter, area: QRectF, game: Game, names: Names) -> None:
    running = game.clock.running if game.clock else game.turn.color
    letters = min(area.height() * 0.5, area.width() * 0.085)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for color in chess.COLORS:
        runs = color == running and not (game.outcome or game.paused)
        face = _clock_face(area, color)
        painter.setPen(
            QPen(QColor(look.CLOCK_RUNNING), area.height() * 0.1) if runs else QPen("gray")
        )
        painter.setBrush(QColor(look.SIDE_FILL[color]))
        painter.drawRoundedRect(face, face.height() / 6, face.height() / 6)
        painter.setPen(QColor(look.SIDE_INK[color]))
        size = letters * (0.58 if names[color] else 1)
        painter.setFont(pixel_font(round(size), bold=runs))
        text = on_the_clock(game, color)
        # PGN puts the first names after a comma, and a face has no room for them.
        if name := names[color].partition(",")[0]:
            width = round(face.width() - letters / 2)
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)
            text = f"{name}\n{text}" if game.clock else name
        painter.drawText(face, Qt.AlignmentFlag.AlignCenter, text)


class Pose(Struct, frozen=True):
    color: chess.Color = chess.WHITE
    holding: chess.Piece | None = None
    from_above: bool = False
    from_left: bool = False
    degrees: float = -58

    def fitted(self, tip: QPointF, side: float, room: QRectF) -> "Pose":
        """Turned, if need be, so that the edge of `room` does not cut the hand off."""
        sides, angles = (self.from_left, not self.from_left), (self.degrees, -90)
        for from_left, degrees in product(sides, angles):
            pose = replace(self, from_left=from_left, degrees=degrees)
            if room.contains(pose._placing(tip, side).mapRect(_CUFF)):
                return pose
        return self

    def paint(self, painter: QPainter, tip: QPointF, side: float, ratio: float = 1) -> None:
        """A square is `side` pixels wide."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.holding:
            corner = tip + QPointF(-0.5, -0.56) * side
            painter.drawPixmap(corner, piece_pixmap(self.holding, side, ratio))
        painter.save()
        painter.setTransform(self._placing(tip, side), combine=True)
        drawing = _drawing(self.color)
        for part in "pinching" if self.holding else "pointing", "cuff":
            drawing.render(painter, part, drawing.boundsOnElement(part))
        painter.restore()

    def _placing(self, tip: QPointF, side: float) -> QTransform:
        placing = QTransform().translate(tip.x(), tip.y()).rotate(180 * self.from_above)
        placing.scale((-side if self.from_left else side) / 100, side / 100)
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
        self._motion = QtCore.QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.setEasingCurve(QtCore.QEasingCurve.Type.InOutSine)
        self._motion.valueChanged.connect(self._show_at)
        self._motion.finished.connect(self.arrived)
        view.installEventFilter(self)

    def reach(
        self,
        place: int | None,
        color: chess.Color = chess.WHITE,
        milliseconds: int = 0,
        holding: chess.Piece | None = None,
        from_left: bool = False,
    ) -> None:
        """Go to a place, or away if it is None. If that takes time, `arrived` follows."""
        self._motion.stop()
        view = self._view
        stays = self.isVisible() and self.pose.color == color
        self.place = place
        self.pose = Pose(color, holding, color == view.flipped and place != CLOCK, from_left)
        if place is not None:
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
        if self._motion.state() != QtCore.QVariantAnimation.State.Running:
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
        view, clock = self._view, None
        if desk := self._clock:
            clock = QRectF(view.mapFromGlobal(desk.mapToGlobal(QPointF())), desk.size())
        point = point_of(place, self.pose.color, view.board.grid, clock)
        return (self.parentWidget() or view).mapFromGlobal(view.mapToGlobal(point))


class Replay(QObject):
    """It hands pictures to the view from `play` until it rests, and at no other time."""

    rested = Signal()

    def __init__(self, view: BoardView, clock: DeskClock | None = None) -> None:
        """The hand goes to the clock while that is on show."""
        super().__init__(view)
        self.view, self.clock = view, clock
        self.sprite, self.other_hand = HandSprite(view, clock), HandSprite(view, clock)
        self.sprite.arrived.connect(self._on_arrived)
        self._gestures: list[Gesture] = []

    @property
    def is_acting(self) -> bool:
        return len(self._gestures) > 1

    def play(
        self, scene: Scene, *, act: bool = True, revealed: bool = True, marks: Iterable[Arrow] = ()
    ) -> None:
        """Without `act`, or if the user has turned animation off, show only how it ends.

        Unless `revealed`, nothing gives a ruling away. `marks` are shown at the end.
        """
        clock = self.clock is not None and not self.clock.isHidden()
        self._gestures = gestures(scene, marks, revealed=revealed, clock=clock)
        if not (act and self.view.board.animated and self.view.isVisible()):
            del self._gestures[:-1]
        self._begin(slide=False)

    def stop(self) -> None:
        """Take the hands away, and leave the view to somebody else."""
        self._gestures = []
        self.sprite.reach(None)
        self.other_hand.reach(None)

    def _begin(self, *, slide: bool) -> None:
        gesture = self._gestures[0]
        self.view.show_picture(gesture.picture, animate=slide)
        if self.clock:
            self.clock.show_game(gesture.game)
        for index, sprite in enumerate((self.sprite, self.other_hand)):
            hand = gesture.hands[index] if index < len(gesture.hands) else None
            place, holding = (hand.place, hand.holding) if hand else (None, None)
            left = gesture.comes_from_left(index)
            sprite.reach(place, gesture.color, gesture.milliseconds, holding, left)
        if not self.is_acting:
            self.rested.emit()

    def _on_arrived(self) -> None:
        del self._gestures[0]
        self._begin(slide=not self.is_acting)


def _clock_face(area: QRectF, color: chess.Color) -> QRectF:
    width, gap = area.width() / 2, area.height() * 0.07
    face = QRectF(area.left() + (0 if color else width), area.top(), width, area.height())
    return face.adjusted(gap, gap, -gap, -gap)


@cache
def _drawing(color: chess.Color) -> QSvgRenderer:
    """The cuff says whose hand it is."""
    hand = (ROOT / "icons" / "hand.svg").read_text(encoding="utf-8")
    return QSvgRenderer(hand.replace("currentColor", look.SIDE_FILL[color]).encode())
