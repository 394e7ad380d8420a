"""How the pieces and the signs are painted. Each sign is a drawing in the resources."""

from functools import cache, lru_cache
from string import Template

import chess
import chess.svg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from touchmove.board.grid import Grid
from touchmove.board.themes import Theme
from touchmove.play.picture import Mark, Sign
from touchmove_resources import ROOT

# The signs that can be arrows share a drawing, for when they stand on one square.
_RINGS = Sign.CULPRIT, Sign.ATTACK, Sign.NEXT_STEP, Sign.DRAWN, Sign.YELLOW
# A crooked piece leans, and stands off the middle of its square.
_CROOKED = "translate(4.5 -0.9) scale(0.92) rotate(20 22.5 22.5)"
# How far the badge of a barred castling may reach past the side of the king's square.
_OVERHANG = 0.35


@cache
def _renderer(piece: chess.Piece, crooked: bool) -> QSvgRenderer:
    side, drawing = chess.svg.SQUARE_SIZE, chess.svg.PIECES[piece.symbol()]
    placed = f'<g transform="{_CROOKED}">{drawing}</g>' if crooked else drawing
    return QSvgRenderer(f'<svg viewBox="0 0 {side} {side}">{placed}</svg>'.encode())


@lru_cache(maxsize=64)
def piece_pixmap(
    piece: chess.Piece, size: float, ratio: float = 1, *, crooked: bool = False
) -> QPixmap:
    """`size` logical pixels square, with `ratio` device pixels to each."""
    return _pixmap(_renderer(piece, crooked), round(size * ratio), ratio)


def paint_piece(painter: QPainter, piece: chess.Piece, square: QRectF, *, crooked: bool) -> None:
    _renderer(piece, crooked).render(painter, square)


def pixel_font(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    return font


def sign_colour(sign: Sign, theme: Theme) -> QColor:
    colours = {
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
        Sign.YELLOW: theme.yellow,
    }
    return QColor(colours.get(sign, theme.barred))


@lru_cache(maxsize=32)
def sign_pixmap(mark: Mark, grid: Grid, theme: Theme) -> QPixmap:
    """To be drawn at `sign_corner`."""
    name = "ring" if mark.sign in _RINGS else mark.wing or mark.sign.name.lower()
    colour, way = sign_colour(mark.sign, theme), -1 if grid.flipped else 1
    template = Template((ROOT / f"signs/{name}.svg").read_text("utf-8"))
    drawing = template.substitute(
        colour=colour.name(), opacity=colour.alphaF(), number=mark.number, way=way
    )
    pixmap = _pixmap(QSvgRenderer(drawing.encode()), grid.pixels, grid.ratio, _overhang(mark, grid))
    if mark.piece:
        with QPainter(pixmap) as painter:
            painter.setOpacity(0.45 if mark.sign is Sign.GHOST else 1)
            painter.drawPixmap(0, 0, piece_pixmap(mark.piece, grid.size, grid.ratio, crooked=False))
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


def _pixmap(drawing: QSvgRenderer, side: int, ratio: float, overhang: int = 0) -> QPixmap:
    """The lengths are in device pixels."""
    pixmap = QPixmap(side + 2 * overhang, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        drawing.render(painter, QRectF(overhang, 0, side, side))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def _overhang(mark: Mark, grid: Grid) -> int:
    return round(_OVERHANG * grid.pixels) if mark.sign is Sign.BARRED else 0
