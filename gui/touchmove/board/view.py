"""The board as a widget: fits the scene to its size, and reports the pointer in squares."""

import math
import time

import chess
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView, QWidget

from touchmove.board.accessibility import AccessibleSquares
from touchmove.board.grid import Grid
from touchmove.board.scene import BoardScene
from touchmove.board.themes import Theme
from touchmove.i18n import tr
from touchmove.play.picture import BESIDE, Picture

# A window comes to the front just before the click that brought it there arrives.
_FOCUSING_CLICK_SECONDS = 0.15


class BoardView(QGraphicsView):
    """A square in a signal is None when the pointer is off the board."""

    # The square, and whether Shift was held.
    pressed = Signal(object, bool)
    # The square, and whether the pointer travelled far enough to make it a drag.
    released = Signal(object, bool)
    hovered = Signal(object)
    # The right button went down on one square and up on another, or the same.
    sketched = Signal(int, int)
    # Esc, or the focus went elsewhere.
    interrupted = Signal()
    # The place beside the board has come or gone, so `width_for` has changed.
    reshaped = Signal()
    turned = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, interactive=False)
        self.setAccessibleName(tr("Chessboard"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        # To wrap the viewport that Qt makes, PySide would first load every widget class.
        self.setViewport(QWidget())
        self.board = BoardScene(self)
        self.setScene(self.board)
        self.squares = AccessibleSquares(self, self.viewport())
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.setAcceptDrops(False)
        self.setMinimumSize(120, 120)
        self.viewport().setMouseTracking(True)
        self.viewport().setBackgroundRole(self.palette().ColorRole.Window)
        self.flipped = False
        self._pressed_at: QPointF | None = None
        # Whether the pointer has gone far, or to another square, since the last press.
        self.travelled = False
        self._sketch_from: chess.Square | None = None
        # Until then, a click only brings the window to the front.
        self._away_until = 0.0

    @property
    def picture(self) -> Picture:
        return self.board.picture

    def show_picture(self, picture: Picture, *, animate: bool = True) -> None:
        was_chess960 = self.picture.chess960
        self._fit(picture)
        self.board.show_picture(picture, animate=animate and self.isVisible())
        if picture.chess960 != was_chess960:
            self.reshaped.emit()

    def width_for(self, height: int) -> int:
        return height * (9 if self.picture.chess960 else 8) // 8

    def set_flipped(self, flipped: bool) -> None:
        self.flipped = flipped
        self._fit(self.picture)
        self.turned.emit()

    def set_theme(self, theme: Theme, *, coordinates: bool = True, animated: bool = True) -> None:
        board = self.board
        board.animated = animated
        if (theme, coordinates) != (board.theme, board.coordinates):
            board.theme, board.coordinates = theme, coordinates
            board.lay_out(board.grid)
            self._fit(self.picture)

    def point_of(self, square: chess.Square) -> QPoint:
        """In the coordinates of the viewport, which are also the scene's."""
        return self.board.grid.rect(square).center().toPoint()

    def lift(self, square: chess.Square) -> None:
        """Let the piece follow the pointer, if the button is down."""
        if self._pressed_at is not None:
            self.board.lift(square)
            self.travelled = self.board.grid.square_at(self._pressed_at) != square
            self._carry(self._pressed_at)

    def let_go(self) -> None:
        self._pressed_at = None
        self.board.let_go()

    def sizeHint(self) -> QSize:
        return QSize(640, 640)

    def event(self, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.WindowDeactivate:
                self._away_until = 0 if QApplication.activeWindow() else math.inf
                self.interrupted.emit()
            case QEvent.Type.WindowActivate:
                self._away_until = min(self._away_until, time.monotonic() + _FOCUSING_CLICK_SECONDS)
            case QEvent.Type.DevicePixelRatioChange | QEvent.Type.Show:
                self._fit(self.picture)
            case QEvent.Type.Leave:
                self.hovered.emit(None)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit(self.picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self.board.grid.square_at(event.position())
        if time.monotonic() < self._away_until:
            self._away_until = 0
        elif event.button() == Qt.MouseButton.LeftButton:
            # The last release may have gone astray.
            self.let_go()
            self._pressed_at, self.travelled = event.position(), False
            self.pressed.emit(square, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.button() == Qt.MouseButton.RightButton:
            self._sketch_from = None if self.board.lifted else square
            if self.board.lifted:
                self.interrupted.emit()

    # A quick second click arrives as this, in place of a press.
    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.board.lifted:
            self._carry(event.position())
        else:
            self.hovered.emit(self.board.grid.square_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        square = self.board.grid.square_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self._pressed_at is not None:
            self._carry(event.position())
            self.let_go()
            self.released.emit(square, self.travelled)
        elif event.button() == Qt.MouseButton.RightButton:
            tail, self._sketch_from = self._sketch_from, None
            if tail is not None and square is not None and BESIDE not in (tail, square):
                self.sketched.emit(tail, square)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.interrupted.emit()
        # The view has nothing to scroll, so its keys belong to the window.
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.board.lifted:
            self.interrupted.emit()
        super().focusOutEvent(event)

    def _carry(self, point: QPointF) -> None:
        grid, start = self.board.grid, self._pressed_at
        if piece := self.board.lifted:
            piece.setPos(point.x() - grid.size / 2, point.y() - grid.size / 2)
        if start is not None and not self.travelled:
            is_far = (point - start).manhattanLength() > grid.size * 0.4
            self.travelled = is_far or grid.square_at(point) != grid.square_at(start)

    def _fit(self, picture: Picture) -> None:
        # Until it is shown, the view has no size worth drawing for.
        if not self.testAttribute(Qt.WidgetAttribute.WA_WState_Visible):
            return
        king = picture.pieces.get(BESIDE)
        rank = (0 if king.color else 7) if king else 0 if picture.chess960 else None
        size, ratio = self.viewport().size(), self.devicePixelRatioF()
        grid = Grid.fitted(
            size, ratio, flipped=self.flipped, beside_rank=rank, coordinates=self.board.coordinates
        )
        self.setSceneRect(0, 0, size.width(), size.height())
        if grid != self.board.grid:
            self.board.lay_out(grid)
        self.squares.follow(picture, grid)
