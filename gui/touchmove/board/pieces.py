"""The piece set that comes with python-chess, drawn at the size at which it is shown."""

from functools import cache, lru_cache

import chess
import chess.svg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer


@cache
def piece_renderer(piece: chess.Piece) -> QSvgRenderer:
    """The piece as a vector drawing."""
    side, drawing = chess.svg.SQUARE_SIZE, chess.svg.PIECES[piece.symbol()]
    return QSvgRenderer(f'<svg viewBox="0 0 {side} {side}">{drawing}</svg>'.encode())


@lru_cache(maxsize=64)
def piece_pixmap(piece: chess.Piece, size: float, ratio: float = 1) -> QPixmap:
    """`size` logical pixels square, with `ratio` device pixels to each."""
    pixels = round(size * ratio)
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        piece_renderer(piece).render(painter, QRectF(0, 0, pixels, pixels))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
