"""The one diagram, for paper, SVG and PNG. The squares, pieces and arrows stay vectors."""

import chess
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator

from touchmove.board.grid import Grid
from touchmove.board.painting import (
    arrow,
    paint_piece,
    pixel_font,
    sign_colour,
    sign_corner,
    sign_pixmap,
)
from touchmove.board.themes import PAPER, Theme
from touchmove.play.picture import BESIDE, Mark, Picture, Sign
from touchmove.widgets.look import LIGHT

# A diagram is drawn at this size, and scaled. The coordinates stand outside the squares, at the
# left and below; the narrow margin is for a badge on the board's edge.
_SIDE, _WIDE_MARGIN, _NARROW_MARGIN = 160, 80, 40
_WHOLE = 8 * _SIDE + _WIDE_MARGIN + _NARROW_MARGIN
# From 64 pixels up, Qt draws text as outlines, whose edges vary from one drawing to the next.
_LETTERS = 62
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


def paint_diagram(
    painter: QPainter, area: QRectF, picture: Picture, theme: Theme, *, flipped: bool
) -> None:
    """On a light ground, as high as `area` and as wide. A waiting king needs a ninth file."""
    grid = diagram_grid(QRectF(0, 0, _WHOLE, _WHOLE), picture, flipped=flipped)
    painter.save()
    painter.setRenderHints(_SMOOTH)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.translate(area.topLeft())
    painter.scale(area.height() / _WHOLE, area.height() / _WHOLE)
    _squares(painter, grid, theme)
    # The last move's folded corner, without its tint, would be a speck on the paper.
    inked = (mark for mark in picture.marks if sign_colour(mark.sign, theme).alpha())
    marks = sorted(inked, key=lambda mark: (mark.sign.value, mark.square))
    below = [mark for mark in marks if mark.sign.value <= Sign.GHOST.value]
    for mark in below:
        _mark(painter, grid, theme, mark)
    for square, piece in picture.pieces.items():
        paint_piece(painter, piece, grid.rect(square), crooked=square in picture.crooked)
    for mark in marks[len(below) :]:
        _mark(painter, grid, theme, mark)
    painter.restore()


def diagram_grid(area: QRectF, picture: Picture, *, flipped: bool) -> Grid:
    """Where the squares of a diagram in this area lie."""
    scale, king = area.height() / _WHOLE, picture.pieces.get(BESIDE)
    return Grid(
        left=area.left() + _WIDE_MARGIN * scale,
        top=area.top() + _NARROW_MARGIN * scale,
        size=_SIDE * scale,
        flipped=flipped,
        beside_rank=0 if king and king.color else 7,
    )


def diagram_image(picture: Picture, theme: Theme, *, flipped: bool) -> QImage:
    image = QImage(_size(picture), QImage.Format.Format_RGB32)
    _paint_alone(image, picture, theme, flipped=flipped)
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def diagram_svg(picture: Picture, theme: Theme, *, flipped: bool) -> bytes:
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setTitle("Touchmove")
    svg.setSize(_size(picture) / 4)
    svg.setViewBox(QRectF(QPointF(), _size(picture)))
    _paint_alone(svg, picture, theme, flipped=flipped)
    return bytes(buffer.data().data())


def _size(picture: Picture) -> QSize:
    return QSize(_WHOLE + _SIDE * (BESIDE in picture.pieces), _WHOLE)


def _paint_alone(
    device: QImage | QSvgGenerator, picture: Picture, theme: Theme, *, flipped: bool
) -> None:
    area = QRectF(QPointF(), _size(picture))
    with QPainter(device) as painter:
        painter.fillRect(area, QColor(PAPER.light))
        paint_diagram(painter, area, picture, theme, flipped=flipped)


def _squares(painter: QPainter, grid: Grid, theme: Theme) -> None:
    painter.fillRect(grid.board, QColor(theme.light))
    for square in chess.SquareSet(chess.BB_DARK_SQUARES):
        painter.fillRect(grid.rect(square), QColor(theme.dark))
    painter.setFont(pixel_font(_LETTERS))
    painter.setPen(QPen(QColor(LIGHT.text), 3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(grid.board)
    for index in range(8):
        diagonal = grid.rect(chess.square(index, index))
        rank = QRectF(0, diagonal.top(), _WIDE_MARGIN, _SIDE)
        painter.drawText(rank, _CENTRED, chess.RANK_NAMES[index])
        file = QRectF(diagonal.left(), grid.board.bottom(), _SIDE, _WIDE_MARGIN - 10)
        painter.drawText(file, _CENTRED, chess.FILE_NAMES[index])


def _badge(painter: QPainter, square: QRectF, number: int) -> None:
    """Large enough for print, so it reaches a little past the corner of its square."""
    badge = QRectF(0, 0, 0.5 * _SIDE, 0.5 * _SIDE)
    badge.moveCenter(square.bottomRight() - QPointF(22, 22))
    painter.setFont(pixel_font(_LETTERS, bold=True))
    painter.setPen(QPen(QColor(PAPER.light), 5))
    painter.setBrush(sign_colour(Sign.ORDER, PAPER).darker(150))
    painter.drawEllipse(badge)
    painter.drawText(badge, _CENTRED, str(number))


def _mark(painter: QPainter, grid: Grid, theme: Theme, mark: Mark) -> None:
    if mark.sign is Sign.ORDER:
        _badge(painter, grid.rect(mark.square), mark.number)
    elif mark.tip is None:
        painter.drawPixmap(sign_corner(mark, grid), sign_pixmap(mark, grid, theme))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(sign_colour(mark.sign, theme))
        painter.drawPolygon(arrow(grid, mark.square, mark.tip))
