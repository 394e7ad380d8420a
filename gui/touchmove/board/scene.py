"""The scene: keeps its items in step with the picture that it is handed. It knows no rules."""

from functools import cached_property

import chess
from PySide6 import QtCore, QtWidgets
from PySide6.QtCore import QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPixmapItem,
    QGraphicsPolygonItem,
    QGraphicsScene,
    QWidget,
)

from touchmove.board import themes
from touchmove.board.grid import Grid
from touchmove.board.painting import (
    arrow,
    choice_pixmap,
    coordinate_strips,
    piece_pixmap,
    sign_colour,
    sign_corner,
    sign_pixmap,
)
from touchmove.board.themes import THEMES
from touchmove.play.picture import Mark, Picture, Sign, choices

_PIECES = Sign.GHOST.value + 0.5
_SLIDING = _PIECES + 0.25
_CHOOSER = Sign.CURSOR.value - 0.5
_LIFTED = Sign.CURSOR.value + 1
_SLIDE_MS = 160
_NO_PEN = QPen(Qt.PenStyle.NoPen)


class _Arrow(QGraphicsPolygonItem):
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
        self.picture = Picture()
        self.grid = Grid()
        self.theme = THEMES["wood"]
        self.coordinates = True
        self.animated = True
        self.pieces: dict[chess.Square, QGraphicsPixmapItem] = {}
        self.marks: dict[Mark, QGraphicsItem] = {}
        # The piece that follows the pointer.
        self.lifted: QGraphicsPixmapItem | None = None
        self._dropped: QGraphicsPixmapItem | None = None
        self._chooser: list[QGraphicsItem] = []
        self._signs: dict[Mark, QPixmap] = {}
        self._slides: list[tuple[QGraphicsPixmapItem, QLineF]] = []
        self._wood: list[QGraphicsItem] = []

    @cached_property
    def _slide(self) -> "QtCore.QVariantAnimation":
        slide = QtCore.QVariantAnimation(self)
        slide.setStartValue(0.0)
        slide.setEndValue(1.0)
        slide.setDuration(_SLIDE_MS)
        slide.setEasingCurve(QtCore.QEasingCurve.Type.OutCubic)
        slide.valueChanged.connect(self._on_slide)
        slide.finished.connect(self._finish_slides)
        return slide

    def lay_out(self, grid: Grid) -> None:
        """Draw everything afresh, for a new size, side or theme."""
        self._finish_slides()
        self.grid = grid
        self._signs.clear()
        self._show_squares()
        for square, item in self.pieces.items():
            item.setPixmap(self._piece_pixmap(square))
            item.setPos(grid.rect(square).topLeft())
        self._show_marks(frozenset())
        self._show_marks(self.picture.marks)
        self._show_chooser()

    def show_picture(self, picture: Picture, *, animate: bool = True) -> None:
        before, self.picture = self.picture, picture
        if picture.pieces != before.pieces or self._dropped:
            self._show_pieces(before, animate=animate and self.animated)
        if picture.crooked or before.crooked:
            for square, item in self.pieces.items():
                item.setPixmap(self._piece_pixmap(square))
        self._show_marks(picture.marks)
        if picture.promoting != before.promoting:
            self._show_chooser()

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
        while self._wood:
            self.removeItem(self._wood.pop())
        grid, dark = self.grid, QColor(self.theme.dark)
        for rank in chess.BB_RANKS:
            area = grid.rect(chess.lsb(rank)) | grid.rect(chess.msb(rank))
            self._wood.append(strip := self.addRect(area, _NO_PEN, QColor(self.theme.light)))
            # So a frame of a drag passes over the other ranks whole.
            strip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemContainsChildrenInShape)
            for square in chess.SquareSet(rank & chess.BB_DARK_SQUARES):
                self.addRect(grid.rect(square), _NO_PEN, dark).setParentItem(strip)
        if self.coordinates:
            self._wood += [self._add(*strip, 0) for strip in coordinate_strips(grid)]

    def _show_pieces(self, before: Picture, *, animate: bool) -> None:
        self._finish_slides()
        wanted = self.picture.pieces
        gone = {s: self.pieces.pop(s) for s, p in before.pieces.items() if wanted.get(s) != p}
        arrived = wanted.keys() - self.pieces.keys()
        for square in arrived:
            home = self.grid.rect(square).topLeft()
            same = [s for s in gone if before.pieces[s] == wanted[square]]
            if same:
                nearest = min(same, key=lambda s: QLineF(gone[s].pos(), home).length())
                self.pieces[square] = gone.pop(nearest)
            else:
                self.pieces[square] = self._add(self._piece_pixmap(square), home, _PIECES)
        for item in gone.values():
            if item is self.lifted:
                self.lifted = None
            self.removeItem(item)
        for square, item in self.pieces.items():
            if item is self.lifted or not (square in arrived or item is self._dropped):
                continue
            way = QLineF(item.pos(), self.grid.rect(square).topLeft())
            if way.isNull():
                continue
            # A piece dropped on its square is already there.
            if animate and not (item is self._dropped and way.length() < 0.75 * self.grid.size):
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
        slides, self._slides = self._slides, []
        if slides:
            self._slide.stop()
        for item, way in slides:
            item.setPos(way.p2())
            item.setZValue(_PIECES)

    def _show_marks(self, marks: frozenset[Mark]) -> None:
        for mark in self.marks.keys() - marks:
            self.removeItem(self.marks.pop(mark))
        for mark in marks - self.marks.keys():
            self.marks[mark] = item = self._mark_item(mark)
            item.setOpacity(0.5 if mark.faint else 1)

    def _mark_item(self, mark: Mark) -> QGraphicsItem:
        if mark.tip is not None:
            item = _Arrow(arrow(self.grid, mark.square, mark.tip))
            item.setPen(QPen(QColor(themes.ARROW_EDGE), self.grid.size / 60))
            item.setBrush(sign_colour(mark.sign, self.theme))
            self.addItem(item)
            item.setZValue(mark.sign.value)
            return item
        key = mark._replace(square=0, faint=False)
        if key not in self._signs:
            self._signs[key] = sign_pixmap(mark, self.grid, self.theme)
        return self._add(self._signs[key], sign_corner(mark, self.grid), mark.sign.value)

    def _show_chooser(self) -> None:
        while self._chooser:
            self.removeItem(self._chooser.pop())
        if pawn := self.picture.promoting:
            veil = self.addRect(self.grid.board, _NO_PEN, QColor(themes.CHOOSER_VEIL))
            veil.setZValue(_CHOOSER - 0.25)
            self._chooser.append(veil)
            for square, piece_type in choices(pawn).items():
                pixmap = choice_pixmap(chess.Piece(piece_type, pawn.piece.color), self.grid)
                self._chooser.append(self._add(pixmap, self.grid.rect(square).topLeft(), _CHOOSER))

    def _piece_pixmap(self, square: chess.Square) -> QPixmap:
        """Blank until the scene is laid out, since its size is not known before."""
        if not self._wood:
            return QPixmap()
        piece, is_crooked = self.picture.pieces[square], square in self.picture.crooked
        return piece_pixmap(piece, self.grid.size, self.grid.ratio, crooked=is_crooked)

    def _add(self, pixmap: QPixmap, corner: QPointF, height: float) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem(pixmap)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setPos(corner)
        item.setZValue(height)
        self.addItem(item)
        return item
