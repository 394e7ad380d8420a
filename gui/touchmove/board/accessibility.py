"""The squares for a screen reader: unseen buttons over the board, named by what is drawn there.

Qt exposes real widgets on every system, with their focus and their press, which it does not do
for the items of a scene. The names come from the picture, so they give away no more than it does.
"""

from collections import defaultdict

import chess
from PySide6 import QtGui
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QGraphicsView, QWidget

from touchmove.board.grid import Grid
from touchmove.i18n import tr, trc, without_marks
from touchmove.laws import Wing
from touchmove.play.picture import BESIDE, Mark, Picture, Sign, choices
from touchmove.wording.pieces import piece_name

# Unless a screen reader is waiting, the board is painted before any time goes on the buttons.
_AFTER_PAINT_MS = 100
_READING_ORDER = [chess.square(file, rank) for rank in range(7, -1, -1) for file in range(8)]

_NO_MARKS: set[Mark] = set()
_Content = tuple[chess.Piece | None, chess.PieceType | None, set[Mark]]


def has_listener() -> bool:
    """Whether a screen reader is running."""
    return QtGui.QAccessible.isActive()


class _Square(QAbstractButton):
    def __init__(self, view: QGraphicsView, layer: QWidget) -> None:
        super().__init__(layer)
        self._view = view
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        """It is unseen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """The whole board is one stop for Tab."""
        self._view.setFocus()
        return self._view.focusNextPrevChild(forward)


class AccessibleSquares(QObject):
    # A screen reader pressed this square.
    activated = Signal(int)

    def __init__(self, view: QGraphicsView) -> None:
        super().__init__(view)
        self._view = view
        view.setAccessibleName(tr("Chessboard"))
        # In one layer, painting and the pointer pass them all by at once.
        self._layer = QWidget(view.viewport())
        self._layer.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._layer.setUpdatesEnabled(False)
        self._buttons: dict[chess.Square, _Square] = {}
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.activated)
        self._contents: dict[chess.Square, _Content] = {}
        self._picture, self._grid = Picture(), Grid()
        self._placed_for: Grid | None = None
        self._later = QTimer(self, singleShot=True, interval=_AFTER_PAINT_MS)
        self._later.timeout.connect(self._refresh)

    def follow(self, picture: Picture, grid: Grid) -> None:
        self._picture, self._grid = picture, grid
        if self._buttons and has_listener():
            self._refresh()
        elif not self._later.isActive():
            self._later.start()

    def focus(self, square: chess.Square) -> None:
        """Have a screen reader say this square."""
        self._refresh()
        self._buttons[square].setFocus()

    def _refresh(self) -> None:
        picture = self._picture
        marks: defaultdict[chess.Square, set[Mark]] = defaultdict(set)
        for mark in picture.marks:
            if mark.tip is None and not mark.faint and mark.sign is not Sign.CURSOR:
                marks[mark.square].add(mark)
        offered = choices(picture.promoting) if picture.promoting else {}
        beside = [BESIDE] if self._grid.beside_rank is not None else []
        for square in [*_READING_ORDER, *beside]:
            content = picture.pieces.get(square), offered.get(square), marks.get(square, _NO_MARKS)
            if content != self._contents.get(square):
                self._contents[square] = content
                self._button(square).setAccessibleName(_describe(square, *content))
        if self._grid != self._placed_for:
            self._placed_for = self._grid
            self._layer.resize(self._view.size())
            for square, button in self._buttons.items():
                button.setGeometry(self._grid.rect(square).toRect())
                button.setVisible(square != BESIDE or bool(beside))

    def _button(self, square: chess.Square) -> _Square:
        if square not in self._buttons:
            self._buttons[square] = _Square(self._view, self._layer)
            self._group.addButton(self._buttons[square], square)
        return self._buttons[square]


def coloured_name(piece: chess.Piece) -> str:
    return {
        "P": tr("white pawn"),
        "N": tr("white knight"),
        "B": tr("white bishop"),
        "R": tr("white rook"),
        "Q": tr("white queen"),
        "K": tr("white king"),
        "p": tr("black pawn"),
        "n": tr("black knight"),
        "b": tr("black bishop"),
        "r": tr("black rook"),
        "q": tr("black queen"),
        "k": tr("black king"),
    }[piece.symbol()]


def spoken_square(square: chess.Square) -> str:
    return tr("beside the board") if square == BESIDE else chess.square_name(square)


def _describe(
    square: chess.Square,
    piece: chess.Piece | None,
    offered: chess.PieceType | None,
    marks: set[Mark],
) -> str:
    parts = [spoken_square(square)]
    if offered:
        parts.append(tr("promote to: {piece}", piece=piece_name(offered)))
    else:
        parts.append(coloured_name(piece) if piece else trc("said of a square", "empty"))
    in_order = sorted(
        marks, key=lambda mark: (mark.sign is Sign.LAST_MOVE, mark.sign.value, mark.wing or "")
    )
    return without_marks(", ".join([*parts, *filter(None, map(_mark_name, in_order))]))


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
