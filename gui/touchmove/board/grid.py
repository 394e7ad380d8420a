"""Where each square lies in a view. Squares are whole device pixels, so their edges are crisp."""

from math import floor
from typing import Self

import chess
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize

from touchmove.play.picture import BESIDE

# As a share of a square.
_MARGIN = 0.25


class Grid(Struct, frozen=True):
    left: float = 0
    top: float = 0
    # The side of a square, in logical pixels.
    size: float = 1
    ratio: float = 1
    flipped: bool = False
    # The rank beside which a king waits, or None if there is no such place.
    beside_rank: int | None = None
    # The room for the coordinates, to the left of the board and below it.
    margin: float = 0

    @classmethod
    def fitted(
        cls, room: QSize, ratio: float, *, flipped: bool, beside_rank: int | None, coordinates: bool
    ) -> Self:
        columns, edge = 8 if beside_rank is None else 9, _MARGIN * coordinates
        width, height = room.width() * ratio, room.height() * ratio
        pixels = max(1, floor(min(width / (columns + edge), height / (8 + edge))))
        margin = floor(pixels * edge)
        left = floor((width + margin - columns * pixels) / 2) / ratio
        top = floor((height - margin - 8 * pixels) / 2) / ratio
        return cls(left, top, pixels / ratio, ratio, flipped, beside_rank, margin / ratio)

    @property
    def pixels(self) -> int:
        return round(self.size * self.ratio)

    @property
    def board(self) -> QRectF:
        return QRectF(self.left, self.top, 8 * self.size, 8 * self.size)

    def rect(self, square: chess.Square) -> QRectF:
        if square == BESIDE:
            column, rank = 8, self.beside_rank or 0
        else:
            file, rank = chess.square_file(square), chess.square_rank(square)
            column = 7 - file if self.flipped else file
        row = rank if self.flipped else 7 - rank
        return QRectF(self.left + column * self.size, self.top + row * self.size, *[self.size] * 2)

    def square_at(self, point: QPointF) -> chess.Square | None:
        column = floor((point.x() - self.left) / self.size)
        row = floor((point.y() - self.top) / self.size)
        if 0 <= column < 8 and 0 <= row < 8:
            return chess.square(7 - column, row) if self.flipped else chess.square(column, 7 - row)
        if self.beside_rank is not None and self.rect(BESIDE).contains(point):
            return BESIDE
        return None
