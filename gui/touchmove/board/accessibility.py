"""The squares for a screen reader: unseen buttons over the board, named by what is drawn there.

Qt exposes real widgets on every system, with their focus and their press, which it does not do
for the items of a scene. The names come from the picture, so they give away no more than it does.
"""

import chess
from PySide6 import QtGui
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QWidget

from touchmove.board.grid import Grid
from touchmove.i18n import tr, trc, without_marks
from touchmove.laws import Wing
from touchmove.play.picture import BESIDE, Mark, Picture, Sign
from touchmove.wording.pieces import piece_name

# The buttons are made this long after the board. With no screen reader, their names wait for rest.
_AT_REST_MS = 300
_READING_ORDER = [chess.square(file, rank) for rank in range(7, -1, -1) for file in range(8)]


def has_listener() -> bool:
    """Whether a screen reader is running."""
    return QtGui.QAccessible.isActive()


class _Square(QAbstractButton):
    # What it was last named and placed for.
    state: object = None

    def paintEvent(self, event: QPaintEvent) -> None:
        """It is unseen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class AccessibleSquares(QWidget):
    """In one layer, painting and the pointer pass them all by at once."""

    # A screen reader pressed this square.
    activated = Signal(int)

    def __init__(self, view: QWidget, viewport: QWidget) -> None:
        super().__init__(viewport, updatesEnabled=False)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._view, self._picture, self._grid = view, Picture(), Grid()
        self._buttons: dict[chess.Square, _Square] = {}
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.activated)
        self._later = QTimer(self, singleShot=True, interval=_AT_REST_MS)
        self._later.timeout.connect(self._refresh)

    def follow(self, picture: Picture, grid: Grid) -> None:
        self._picture, self._grid = picture, grid
        if self._buttons and has_listener():
            self._refresh()
        elif self._buttons or not self._later.isActive():
            self._later.start()

    def focus(self, square: chess.Square) -> None:
        """Have a screen reader say this square."""
        self._refresh()
        self._buttons[square].setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """The whole board is one stop for Tab."""
        self._view.setFocus()
        return self._view.focusNextPrevChild(forward)

    def _refresh(self) -> None:
        picture, grid = self._picture, self._grid
        marks = [mark for mark in picture.marks if mark.tip is None and not mark.faint]
        marks.sort(key=lambda mark: (mark.sign is Sign.LAST_MOVE, mark.sign.value, mark.wing or ""))
        self.resize(self._view.size())
        if grid.beside_rank is None and BESIDE in self._buttons:
            self._buttons.pop(BESIDE).deleteLater()
        for square in _READING_ORDER if grid.beside_rank is None else [*_READING_ORDER, BESIDE]:
            if not (button := self._buttons.get(square)):
                self._buttons[square] = button = _Square(self)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                self._group.addButton(button, square)
                button.show()
            piece, signs = picture.pieces.get(square), [m for m in marks if m.square == square]
            if button.state != (piece, signs, grid):
                button.state = piece, signs, grid
                button.setAccessibleName(_describe(square, piece, signs))
                button.setGeometry(grid.rect(square).toRect())


def coloured_name(piece: chess.Piece) -> str:
    white, black = {
        chess.PAWN: (tr("white pawn"), tr("black pawn")),
        chess.KNIGHT: (tr("white knight"), tr("black knight")),
        chess.BISHOP: (tr("white bishop"), tr("black bishop")),
        chess.ROOK: (tr("white rook"), tr("black rook")),
        chess.QUEEN: (tr("white queen"), tr("black queen")),
        chess.KING: (tr("white king"), tr("black king")),
    }[piece.piece_type]
    return white if piece.color else black


def spoken_square(square: chess.Square) -> str:
    return tr("beside the board") if square == BESIDE else chess.square_name(square)


def _describe(square: chess.Square, piece: chess.Piece | None, marks: list[Mark]) -> str:
    what = coloured_name(piece) if piece else trc("said of a square", "empty")
    for mark in marks:
        if mark.sign is Sign.CHOICE and mark.piece:
            what = tr("promote to: {piece}", piece=piece_name(mark.piece.piece_type))
    parts = spoken_square(square), what, *map(_mark_name, marks)
    return without_marks(", ".join(filter(None, parts)))


def _mark_name(mark: Mark) -> str:
    if mark.sign is Sign.GHOST and (not mark.piece or mark.piece.piece_type == chess.KING):
        return trc("said of a square", "castle here")
    if mark.sign is Sign.GHOST and mark.piece and mark.piece.piece_type == chess.ROOK:
        return trc("said of a square", "the rook goes here")
    if mark.sign is Sign.BARRED and mark.wing is Wing.KINGSIDE:
        return trc("said of a square", "no castling kingside")
    return {
        Sign.CHECK: trc("said of a square", "in check"),
        Sign.TOUCHED: trc("said of a square", "touched"),
        Sign.TARGET: trc("said of a square", "move here"),
        Sign.GHOST: trc("said of a square", "move here"),
        Sign.CAPTURE: trc("said of a square", "capture here"),
        Sign.BARRED: trc("said of a square", "no castling queenside"),
        Sign.CULPRIT: trc("said of a square", "the cause of the ruling"),
        Sign.LIFT_OFF: trc("said of a square", "lift off the board"),
        Sign.LAST_MOVE: trc("said of a square", "last move"),
    }.get(mark.sign, "")
