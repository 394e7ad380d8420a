"""A promotion on the board: the chooser of the four pieces, and a new piece that comes first."""

import chess
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from touchmove.board import themes
from touchmove.board.grid import Grid
from touchmove.board.painting import piece_renderer
from touchmove.laws import Game, Placed, Turn, promotions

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


def pawns_behind(turn: Turn, new: Placed | None) -> list[chess.Square]:
    """The pawns that could reach the square of a new piece, legally or not."""
    moves = promotions(turn.board.pseudo_legal_moves, new) if new else ()
    return [move.from_square for move in moves]


def new_piece_on(game: Game, square: chess.Square) -> Placed | None:
    """A queen, if one could be put here next. A piece that stands here must be touched first."""
    if square not in chess.SQUARES or not chess.BB_SQUARES[square] & chess.BB_BACKRANKS:
        return None
    turn = game.turn
    if turn.table_move:
        turn = game.with_move_made().turn
    victim, queen = turn.origin_at(square), Placed(chess.Piece(chess.QUEEN, turn.color), square)
    is_free = victim is None or (victim in turn.touches and not turn.is_own(victim))
    is_open = is_free and not (turn.table_move or turn.promoting_pawn)
    return queen if is_open and pawns_behind(turn, queen) else None
