"""The board as a widget: fits the scene to its size, and reports the pointer in squares."""

import chess
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView, QWidget

from touchmove.board.accessibility import AccessibleSquares
from touchmove.board.grid import Grid
from touchmove.board.scene import BoardScene
from touchmove.board.themes import Theme
from touchmove.play.picture import BESIDE, Picture

# A window comes to the front just before the click that brought it there arrives.
_FOCUSING_CLICK_MS = 150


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
        super().__init__(parent)
        # To wrap the viewport that Qt makes, PySide would first load every widget class.
        self.setViewport(QWidget())
        self.board = BoardScene(self)
        self.setScene(self.board)
        self.squares = AccessibleSquares(self)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setInteractive(False)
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
        self._hovered: chess.Square | None = None
        self._was_away = False
        self._back = QTimer(self, singleShot=True, interval=_FOCUSING_CLICK_MS)
        self._back.timeout.connect(self._on_back)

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

    def rect_of(self, square: chess.Square) -> QRectF:
        """In the coordinates of the viewport, which are also the scene's."""
        return self.board.grid.rect(square)

    def point_of(self, square: chess.Square) -> QPoint:
        return self.rect_of(square).center().toPoint()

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
                self._was_away = QApplication.activeWindow() is None
                self._back.stop()
                self.interrupted.emit()
            case QEvent.Type.WindowActivate if self._was_away:
                self._back.start()
            case QEvent.Type.DevicePixelRatioChange | QEvent.Type.Show:
                self._fit(self.picture)
            case QEvent.Type.Leave:
                self._hover(None)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit(self.picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self.board.grid.square_at(event.position())
        if self._was_away:
            self._was_away = False
        elif event.button() == Qt.MouseButton.LeftButton:
            # The last release may have gone astray.
            self.let_go()
            self._pressed_at, self.travelled = event.position(), False
            self.pressed.emit(square, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.button() == Qt.MouseButton.RightButton:
            self._sketch_from = square
            if self.board.lifted:
                self._sketch_from = None
                self.interrupted.emit()

    # A quick second click arrives as this, in place of a press.
    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.board.lifted:
            self._carry(point := event.position())
            if not self.travelled:
                self._note_travel(point)
        else:
            self._hover(self.board.grid.square_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        square = self.board.grid.square_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self._pressed_at is not None:
            self._note_travel(event.position())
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

    def _on_back(self) -> None:
        self._was_away = False

    def _carry(self, point: QPointF) -> None:
        if piece := self.board.lifted:
            half = self.board.grid.size / 2
            piece.setPos(point.x() - half, point.y() - half)

    def _note_travel(self, point: QPointF) -> None:
        if self._pressed_at is not None:
            grid = self.board.grid
            far = (point - self._pressed_at).manhattanLength() > grid.size * 0.4
            self.travelled |= far or grid.square_at(point) != grid.square_at(self._pressed_at)

    def _hover(self, square: chess.Square | None) -> None:
        if square != self._hovered:
            self._hovered = square
            self.hovered.emit(square)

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
