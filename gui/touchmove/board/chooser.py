"""The promotion chooser: the four pieces, in a column that starts on the pawn's square."""

import chess
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from touchmove.board import themes
from touchmove.board.grid import Grid
from touchmove.board.pieces import piece_renderer
from touchmove.laws import Placed

_ORDER = chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT


def choices(pawn: Placed) -> dict[chess.Square, chess.PieceType]:
    """The square on which each piece is offered."""
    way = -8 if pawn.piece.color else 8
    return {pawn.square + way * index: piece_type for index, piece_type in enumerate(_ORDER)}


def choice_pixmap(piece: chess.Piece, grid: Grid) -> QPixmap:
    side = grid.pixels
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    square = QRectF(0, 0, side, side)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(themes.CHOOSER_EDGE), side * 0.025))
        painter.setBrush(QColor(themes.CHOOSER_FILL))
        edge, inset = side * 0.025, side * 0.1
        painter.drawRoundedRect(square.adjusted(edge, edge, -edge, -edge), inset, inset)
        piece_renderer(piece).render(painter, square.adjusted(inset, inset, -inset, -inset))
    pixmap.setDevicePixelRatio(grid.ratio)
    return pixmap
