"""Setting pieces on a board, by pointer or keyboard."""

from collections.abc import Mapping

import chess
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QToolButton, QWidget

from touchmove.board.cursor import Cursor
from touchmove.board.pieces import piece_pixmap
from touchmove.board.themes import Theme
from touchmove.board.view import BoardView
from touchmove.i18n import tr
from touchmove.play.picture import Picture
from touchmove.widgets import look
from touchmove.wording.pieces import piece_name, player_name

_ICON = 44
_LEFT = Qt.MouseButton.LeftButton
_PIECES = {letter: chess.Piece.from_symbol(letter) for letter in "KQRBNPkqrbnp"}


class PiecePalette(QWidget):
    """Pieces to choose from. It reports the placement that each gesture on the view asks for."""

    # A gesture begins: the view must now show the position that is being set up.
    about_to_edit = Signal()
    edited = Signal(object)

    def __init__(self, view: BoardView, theme: Theme, *, upright: bool = False) -> None:
        super().__init__()
        self.view = view
        view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.buttons: dict[chess.Piece, QToolButton] = {}
        self._cursor = Cursor(view, self._on_key)
        self._pressed: chess.Square | None = None

        grid, group = QGridLayout(self), QButtonGroup(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for side, color in enumerate(chess.COLORS):
            for place, piece_type in enumerate(reversed(chess.PIECE_TYPES)):
                piece = chess.Piece(piece_type, color)
                self.buttons[piece] = button = self._button(piece, theme)
                group.addButton(button)
                grid.addWidget(button, *((place, side) if upright else (side, place)))
        self.buttons[chess.Piece(chess.PAWN, chess.WHITE)].setChecked(True)

        view.pressed.connect(self._on_press)
        view.released.connect(self._on_release)
        view.sketched.connect(self._on_right_click)
        view.interrupted.connect(self._on_interrupted)
        self._cursor.clicked.connect(self._on_click)
        self._cursor.moved.connect(self._on_cursor)

    def show_pieces(self, pieces: Mapping[chess.Square, chess.Piece]) -> None:
        self.view.show_picture(Picture(pieces).with_marks(self._cursor.marks), animate=False)

    def eventFilter(self, button: QObject, event: QEvent) -> bool:
        """A piece can be dragged from its button to a square."""
        if not (isinstance(button, QToolButton) and isinstance(event, QMouseEvent)):
            return False
        if event.type() == QEvent.Type.MouseMove and event.buttons() & _LEFT:
            button.setChecked(True)
            button.setCursor(QCursor(button.icon().pixmap(_ICON)))
        elif event.type() == QEvent.Type.MouseButtonRelease and event.button() == _LEFT:
            button.unsetCursor()
            point = self.view.viewport().mapFromGlobal(event.globalPosition())
            if (square := self.view.board.grid.square_at(point)) in chess.SQUARES:
                self._put(square, self._chosen)
        return False

    @property
    def _chosen(self) -> chess.Piece:
        return next(piece for piece, button in self.buttons.items() if button.isChecked())

    def _button(self, piece: chess.Piece, theme: Theme) -> QToolButton:
        # On a light square, so that black pieces show in a dark colour scheme too.
        drawing = piece_pixmap(piece, _ICON, self.devicePixelRatioF())
        icon = QPixmap(drawing)
        icon.fill(QColor(theme.light))
        with QPainter(icon) as painter:
            painter.drawPixmap(0, 0, drawing)
        button = QToolButton()
        button.setCheckable(True)
        button.installEventFilter(self)
        button.setIcon(QIcon(icon))
        button.setIconSize(QSize(_ICON, _ICON))
        look.set_role(button, "piece")
        name = tr(
            "{piece} ({player})",
            piece=piece_name(piece.piece_type),
            player=player_name(piece.color),
        )
        button.setToolTip(name)
        button.setAccessibleName(name)
        return button

    def _on_press(self, square: chess.Square | None) -> None:
        self.about_to_edit.emit()
        self._pressed = square
        if square is not None and square in self.view.picture.pieces:
            self.view.lift(square)

    def _on_release(self, square: chess.Square | None, dragged: bool) -> None:
        origin, self._pressed = self._pressed, None
        pieces = dict(self.view.picture.pieces)
        if origin is not None and dragged and origin in pieces:
            piece = pieces.pop(origin)
            if square is not None:
                pieces[square] = piece
        elif origin is not None and not dragged:
            self._on_click(origin)
            return
        self.edited.emit(pieces)

    def _on_cursor(self) -> None:
        self.about_to_edit.emit()
        self.show_pieces(self.view.picture.pieces)

    def _on_key(self, event: QKeyEvent) -> bool:
        square = self._cursor.square
        if square is None:
            return False
        if event.key() == Qt.Key.Key_Space:
            self._on_click(square)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) or event.text() in _PIECES:
            self._put(square, _PIECES.get(event.text()))
        else:
            return False
        return True

    def _on_click(self, square: chess.Square) -> None:
        chosen = self._chosen
        self._put(square, None if self.view.picture.pieces.get(square) == chosen else chosen)

    def _on_right_click(self, tail: chess.Square, tip: chess.Square) -> None:
        if tail == tip:
            self._put(tip, None)

    def _put(self, square: chess.Square, piece: chess.Piece | None) -> None:
        self.about_to_edit.emit()
        pieces = {s: old for s, old in self.view.picture.pieces.items() if s != square}
        if piece:
            if piece.piece_type == chess.KING:
                pieces = {s: old for s, old in pieces.items() if old != piece}
            pieces[square] = piece
        self.edited.emit(pieces)

    def _on_interrupted(self) -> None:
        self._pressed = None
        self.view.let_go()
        self.view.show_picture(self.view.picture)
