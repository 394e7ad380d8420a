"""How the pieces, the squares and each sign are painted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import chess
import chess.svg
from PySide6 import QtGui
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from touchmove.board import themes
from touchmove.board.grid import Grid
from touchmove.board.themes import Theme
from touchmove.laws import Wing
from touchmove.play.picture import Mark, Sign

# Signs are drawn on a square this wide, and scaled.
_SIDE = 100
_SQUARE = QRectF(0, 0, _SIDE, _SIDE)
_CENTRE = _SQUARE.center()
_HALO = QColor(themes.HALO)
# How far the badge of a barred castling may reach past the side of the king's square.
_OVERHANG = 0.35


@cache
def _renderer(piece: chess.Piece) -> QSvgRenderer:
    side, drawing = chess.svg.SQUARE_SIZE, chess.svg.PIECES[piece.symbol()]
    return QSvgRenderer(f'<svg viewBox="0 0 {side} {side}">{drawing}</svg>'.encode())


@lru_cache(maxsize=64)
def piece_pixmap(
    piece: chess.Piece, size: float, ratio: float = 1, *, crooked: bool = False
) -> QPixmap:
    """`size` logical pixels square, with `ratio` device pixels to each."""
    pixels = round(size * ratio)
    with _painting(pixmap := QPixmap(pixels, pixels), ratio) as painter:
        paint_piece(painter, piece, QRectF(0, 0, pixels, pixels), crooked=crooked)
    return pixmap


def paint_piece(painter: QPainter, piece: chess.Piece, square: QRectF, *, crooked: bool) -> None:
    """A crooked piece leans, and stands off the middle of its square."""
    painter.save()
    painter.translate(square.center())
    if crooked:
        painter.translate(0.06 * square.width(), -0.06 * square.height())
        painter.rotate(20)
        painter.scale(0.92, 0.92)
    _renderer(piece).render(painter, square.translated(-square.center()))
    painter.restore()


def pixel_font(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    return font


def sign_colour(sign: Sign, theme: Theme) -> QColor:
    return QColor(
        {
            Sign.LAST_MOVE: theme.last_move,
            Sign.CHECK: theme.check,
            Sign.TOUCHED: theme.touched,
            Sign.ORDER: theme.touched,
            Sign.TARGET: theme.target,
            Sign.CAPTURE: theme.target,
            Sign.GHOST: theme.target,
            Sign.NEXT_STEP: theme.next_step,
            Sign.LIFT_OFF: theme.next_step,
            Sign.DRAWN: theme.drawn,
            Sign.YELLOW: themes.YELLOW,
            Sign.CURSOR: "black",
        }.get(sign, theme.barred)
    )


@lru_cache(maxsize=32)
def sign_pixmap(mark: Mark, grid: Grid, theme: Theme) -> QPixmap:
    """To be drawn at `sign_corner`."""
    overhang = _overhang(mark, grid)
    pixmap = QPixmap(grid.pixels + 2 * overhang, grid.pixels)
    with _painting(pixmap, grid.ratio) as painter:
        painter.translate(overhang, 0)
        painter.scale(grid.pixels / _SIDE, grid.pixels / _SIDE)
        painter.setPen(Qt.PenStyle.NoPen)
        _paint(painter, mark, grid, sign_colour(mark.sign, theme))
    return pixmap


def sign_corner(mark: Mark, grid: Grid) -> QPointF:
    return grid.rect(mark.square).topLeft() - QPointF(_overhang(mark, grid) / grid.ratio, 0)


def arrow(grid: Grid, tail: chess.Square, tip: chess.Square) -> QPolygonF:
    way = QLineF(grid.rect(tail).center(), grid.rect(tip).center())
    # It starts and stops short of the centres, so that the pieces can be seen.
    begin, end = 0.3, way.length() / grid.size - 0.2
    neck = end - 0.34
    half = [(begin, 0.07), (neck, 0.07), (neck, 0.21)]
    outline = [*half, (end, 0), *((x, -y) for x, y in reversed(half))]
    placing = QTransform().translate(way.x1(), way.y1()).rotate(-way.angle())
    return placing.scale(grid.size, grid.size).map(QPolygonF([QPointF(*p) for p in outline]))


@contextmanager
def _painting(pixmap: QPixmap, ratio: float) -> Iterator[QPainter]:
    """Clear the pixmap, and paint it in device pixels."""
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter
    pixmap.setDevicePixelRatio(ratio)


def _overhang(mark: Mark, grid: Grid) -> int:
    return round(_OVERHANG * grid.pixels) if mark.sign is Sign.BARRED else 0


def _paint(painter: QPainter, mark: Mark, grid: Grid, colour: QColor) -> None:
    match mark.sign:
        case Sign.LAST_MOVE:
            painter.fillRect(_SQUARE, colour)
            # A folded corner, for eyes that cannot tell the tint from the square.
            painter.setBrush(QColor(themes.FOLDED_CORNER))
            painter.drawPolygon([QPointF(86, 0), QPointF(_SIDE, 0), QPointF(_SIDE, 14)])
        case Sign.CHECK:
            glow = QtGui.QRadialGradient(_CENTRE, 62)
            glow.setColorAt(0.35, colour)
            glow.setColorAt(1, _thinned(colour, 0))
            painter.fillRect(_SQUARE, glow)
        case Sign.TOUCHED:
            painter.fillRect(_SQUARE, _thinned(colour, 0.3))
            _frame(painter, colour, 3, 6)
        case Sign.TARGET:
            painter.setBrush(colour)
            painter.drawEllipse(_CENTRE, 14, 14)
        case Sign.CAPTURE:
            painter.setBrush(colour)
            for x, y in (0, 0), (0, _SIDE), (_SIDE, 0), (_SIDE, _SIDE):
                corner = [(x, y), (abs(x - 28), y), (x, abs(y - 28))]
                painter.drawPolygon([QPointF(*point) for point in corner])
        case Sign.GHOST:
            _ghost(painter, mark.piece, grid, colour)
        case Sign.BARRED:
            _crossed_castling(painter, mark.wing is Wing.KINGSIDE, grid, colour)
        case Sign.LIFT_OFF:
            painter.setPen(QPen(colour, 6, Qt.PenStyle.DotLine))
            painter.drawEllipse(_CENTRE, 45, 45)
        case Sign.ORDER:
            painter.setPen(QPen(_HALO, 3))
            painter.setBrush(_thinned(colour, 1).darker(125))
            badge = QRectF(66, 66, 32, 32)
            painter.drawEllipse(badge)
            painter.setFont(pixel_font(22, bold=True))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(mark.number))
        case Sign.VEIL:
            painter.fillRect(_SQUARE, QColor(themes.CHOOSER_VEIL))
        case Sign.CHOICE if mark.piece:
            painter.setPen(QPen(QColor(themes.CHOOSER_EDGE), 2.5))
            painter.setBrush(QColor(themes.CHOOSER_FILL))
            painter.drawRoundedRect(_inset(2.5), 10, 10)
            paint_piece(painter, mark.piece, _inset(10), crooked=False)
        case Sign.CURSOR:
            _frame(painter, _HALO, 5, 10)
            _frame(painter, colour, 5, 4)
        case _:
            painter.setPen(QPen(colour, 7))
            painter.drawEllipse(_CENTRE, 45, 45)


def _ghost(painter: QPainter, piece: chess.Piece | None, grid: Grid, colour: QColor) -> None:
    painter.fillRect(_SQUARE, _thinned(colour, 0.2))
    pen = QPen(_thinned(colour, 0.9), 5, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.MiterJoin)
    # Four dashes to a side, of which two bend round its corners.
    pen.setDashPattern([3.25, 1.5])
    pen.setDashOffset(1.625)
    painter.setPen(pen)
    painter.drawRect(_inset(2.5))
    if piece:
        painter.setOpacity(0.45)
        painter.drawPixmap(_SQUARE.toRect(), piece_pixmap(piece, grid.pixels))


def _crossed_castling(painter: QPainter, kingside: bool, grid: Grid, colour: QColor) -> None:
    """On the king's shoulder that is towards the rook."""
    width = 54 if kingside else 72
    badge = QRectF(57 if kingside != grid.flipped else 43 - width, 2, width, 30)
    painter.setPen(QPen(_HALO, 3))
    painter.setBrush(_thinned(colour, 1))
    painter.drawRoundedRect(badge, 15, 15)
    painter.setFont(pixel_font(22, bold=True))
    painter.setPen(QPen(QColor(themes.BADGE_INK), 2.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, "0-0" if kingside else "0-0-0")
    stroke = badge.adjusted(8, 5, -8, -5)
    painter.drawLine(stroke.bottomLeft(), stroke.topRight())


def _frame(painter: QPainter, colour: QColor, inset: float, width: float) -> None:
    painter.setPen(QPen(colour, width, j=Qt.PenJoinStyle.MiterJoin))
    painter.drawRect(_inset(inset))


def _inset(by: float) -> QRectF:
    return _SQUARE.adjusted(by, by, -by, -by)


def _thinned(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))
