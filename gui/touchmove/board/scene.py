"""The scene: keeps its items in step with the picture that it is handed. It knows no rules."""

import chess
from PySide6 import QtWidgets
from PySide6.QtCore import QEasingCurve, QLineF, QObject, QPointF, Qt, QTimeLine
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QWidget

from touchmove.board import painting, themes
from touchmove.board.grid import Grid
from touchmove.play.picture import Mark, Picture, Sign

_PIECES = Sign.GHOST.value + 0.5
_SLIDING = _PIECES + 0.25
_LIFTED = Sign.CURSOR.value + 1
_SLIDE_MS, _FRAME_MS = 160, 16
_NO_PEN = QPen(Qt.PenStyle.NoPen)
# Each square's piece, and whether it is crooked.
_Looks = dict[chess.Square, tuple[chess.Piece, bool]]


class _Arrow(QtWidgets.QGraphicsPolygonItem):
    """The one item that needs smoothing, which would slow every other."""

    def paint(
        self,
        painter: QPainter,
        option: "QtWidgets.QStyleOptionGraphicsItem",
        widget: QWidget | None = None,
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().paint(painter, option, widget)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


class BoardScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.picture, self.grid, self.theme = Picture(), Grid(), themes.THEMES["wood"]
        self.coordinates = self.animated = True
        self.pieces: dict[chess.Square, QGraphicsPixmapItem] = {}
        self.marks: dict[Mark, QGraphicsItem] = {}
        # The piece that follows the pointer.
        self.lifted: QGraphicsPixmapItem | None = None
        self._dropped: QGraphicsPixmapItem | None = None
        self._looks: _Looks = {}
        self._squares = self.addRect(self.grid.board, _NO_PEN)
        self._slides: list[tuple[QGraphicsPixmapItem, QLineF]] = []
        self._slide = QTimeLine(_SLIDE_MS, self, updateInterval=_FRAME_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(self._on_slide)
        self._slide.finished.connect(self._finish_slides)

    def lay_out(self, grid: Grid) -> None:
        """Draw everything afresh, for a new size, side or theme."""
        self._finish_slides()
        self.grid = grid
        self._show_squares()
        for square, item in self.pieces.items():
            item.setPixmap(self._piece_pixmap(square))
            item.setPos(grid.rect(square).topLeft())
        self._show_marks(frozenset())
        self._show_marks(self.picture.marks)

    def show_picture(self, picture: Picture, *, animate: bool = True) -> None:
        self.picture, before = picture, self._looks
        self._looks = {s: (piece, s in picture.crooked) for s, piece in picture.pieces.items()}
        if self._looks != before or self._dropped:
            self._show_pieces(before, animate=animate and self.animated)
        self._show_marks(picture.marks)

    def lift(self, square: chess.Square) -> None:
        self._finish_slides()
        self.lifted = self.pieces.get(square)
        if self.lifted:
            self.lifted.setZValue(_LIFTED)

    def let_go(self) -> None:
        """The piece stays where it is until the next picture says where it belongs."""
        if self.lifted:
            self.lifted.setZValue(_PIECES)
            self._dropped, self.lifted = self.lifted, None

    def _show_squares(self) -> None:
        """Flat rectangles, since a pixmap of the whole board is slower and large."""
        grid, dark = self.grid, QColor(self.theme.dark)
        self.removeItem(self._squares)
        self._squares = self.addRect(grid.board, _NO_PEN, QColor(self.theme.light))
        for square in chess.SquareSet(chess.BB_DARK_SQUARES):
            self.addRect(grid.rect(square), _NO_PEN, dark).setParentItem(self._squares)
        font = painting.pixel_font(max(8, round(grid.margin * 0.62)), bold=True)
        left, below = grid.left - grid.margin / 2, grid.board.bottom() + grid.margin / 2
        for index in range(8) if self.coordinates else ():
            diagonal = grid.rect(chess.square(index, index)).center()
            for name, centre in (
                (chess.RANK_NAMES[index], QPointF(left, diagonal.y())),
                (chess.FILE_NAMES[index], QPointF(diagonal.x(), below)),
            ):
                label = self.addSimpleText(name, font)
                label.setBrush(QColor(themes.COORDINATES))
                label.setPos(centre - label.boundingRect().center())
                label.setParentItem(self._squares)

    def _show_pieces(self, before: _Looks, *, animate: bool) -> None:
        self._finish_slides()
        wanted = self._looks
        gone = {s: self.pieces.pop(s) for s, look in before.items() if wanted.get(s) != look}
        arrived = wanted.keys() - self.pieces.keys()
        for square in arrived:
            home = self.grid.rect(square).topLeft()
            if same := [s for s in gone if before[s] == wanted[square]]:
                nearest = min(same, key=lambda s: QLineF(gone[s].pos(), home).length())
                self.pieces[square] = gone.pop(nearest)
            else:
                self.pieces[square] = self._add(self._piece_pixmap(square), home, _PIECES)
        for item in gone.values():
            if item is self.lifted:
                self.lifted = None
            self.removeItem(item)
        for square, item in self.pieces.items():
            if item is not self.lifted and (square in arrived or item is self._dropped):
                way = QLineF(item.pos(), self.grid.rect(square).topLeft())
                # A piece dropped on its square is already there.
                near = 0.75 * self.grid.size if item is self._dropped else 0
                if animate and way.length() > near:
                    item.setZValue(_SLIDING)
                    self._slides.append((item, way))
                else:
                    item.setPos(way.p2())
        self._dropped = None
        if self._slides:
            self._slide.start()

    def _on_slide(self, progress: float) -> None:
        for item, way in self._slides:
            item.setPos(way.pointAt(progress))

    def _finish_slides(self) -> None:
        self._slide.stop()
        while self._slides:
            item, way = self._slides.pop()
            item.setPos(way.p2())
            item.setZValue(_PIECES)

    def _show_marks(self, marks: frozenset[Mark]) -> None:
        for mark in self.marks.keys() - marks:
            self.removeItem(self.marks.pop(mark))
        for mark in marks - self.marks.keys():
            self.marks[mark] = item = self._mark_item(mark)
            item.setOpacity(0.5 if mark.faint else 1)

    def _mark_item(self, mark: Mark) -> QGraphicsItem:
        grid, height = self.grid, mark.sign.value
        if mark.tip is None:
            # One pixmap serves every square.
            pixmap = painting.sign_pixmap(mark._replace(square=0, faint=False), grid, self.theme)
            return self._add(pixmap, painting.sign_corner(mark, grid), height)
        self.addItem(item := _Arrow(painting.arrow(grid, mark.square, mark.tip)))
        item.setPen(QPen(QColor(themes.ARROW_EDGE), grid.size / 60))
        item.setBrush(painting.sign_colour(mark.sign, self.theme))
        item.setZValue(height)
        return item

    def _piece_pixmap(self, square: chess.Square) -> QPixmap:
        piece, is_crooked = self._looks[square]
        return painting.piece_pixmap(piece, self.grid.size, self.grid.ratio, crooked=is_crooked)

    def _add(self, pixmap: QPixmap, corner: QPointF, height: float) -> QGraphicsPixmapItem:
        self.addItem(item := QGraphicsPixmapItem(pixmap))
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setPos(corner)
        item.setZValue(height)
        return item
