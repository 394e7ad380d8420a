"""The position editor. It says why a position is impossible, and will not hand one over."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import chess
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QIcon, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QToolButton, QWidget

from touchmove.board.keyboard import Cursor
from touchmove.board.painting import piece_pixmap
from touchmove.files import fen
from touchmove.files.score import read_position
from touchmove.floor.sheet import LONGEST_SHEET, refuse_too_long
from touchmove.i18n import InputError, tr, trc
from touchmove.laws import RIGHTS, Right, castling_rook
from touchmove.play.picture import Picture
from touchmove.widgets import look
from touchmove.widgets.controls import button, notation_field
from touchmove.widgets.dialogs import Dialog, Standard, dialog_buttons
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, fill, row, row_in
from touchmove.widgets.lists import drop_down, select
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.settings import Settings, ThemedBoard
from touchmove.wording.castling import right_name
from touchmove.wording.pieces import piece_name, player_name

_ICON = 44
_LEFT = Qt.MouseButton.LeftButton
_PIECES = {letter: chess.Piece.from_symbol(letter) for letter in "KQRBNPkqrbnp"}
_LAST_MOVE = 99_999


def ask_position(
    parent: QWidget,
    settings: Settings,
    board: chess.Board,
    then: Callable[[chess.Board], None],
    *,
    irregular: bool = False,
) -> "PositionEditor":
    """Open the editor. With `irregular`, it takes a position that an illegal move has left."""
    editor = PositionEditor(parent, board, settings, irregular)
    editor.accepted.connect(lambda: then(editor.position.copy()))
    editor.open()
    return editor


class PiecePalette(QWidget):
    """Pieces to put on its `view`. It reports the placement that each gesture there asks for."""

    edited = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.view = view = ThemedBoard(settings)
        view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._cursor = Cursor(view, self._on_key)
        self._pressed: chess.Square | None = None
        self.buttons = {piece: self._button(piece) for piece in _PIECES.values()}
        # On light squares, so that black pieces show in a dark colour scheme too.
        self.setStyleSheet(f"QToolButton {{ background: {settings.theme.light} }}")
        sides = row_in(self, spacing=2)
        for color in chess.COLORS:
            own = (each for piece, each in self.buttons.items() if piece.color == color)
            fill(sides, column(None, *own, None, spacing=2))
        self.buttons[_PIECES["P"]].setChecked(True)
        view.pressed.connect(self._on_press)
        view.released.connect(self._on_release)
        view.sketched.connect(self._on_right_click)
        view.interrupted.connect(self._on_interrupted)
        self._cursor.clicked.connect(self._on_click)
        self._cursor.moved.connect(lambda: self.show_pieces(view.picture.pieces))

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

    def _button(self, piece: chess.Piece) -> QToolButton:
        button = QToolButton()
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setIconSize(QSize(_ICON, _ICON))
        button.setIcon(QIcon(piece_pixmap(piece, _ICON, self.devicePixelRatioF())))
        button.installEventFilter(self)
        look.set_role(button, "piece")
        kind, player = piece_name(piece.piece_type), player_name(piece.color)
        name = tr("{piece} ({player})", piece=kind, player=player)
        button.setToolTip(name)
        button.setAccessibleName(name)
        return button

    def _on_press(self, square: chess.Square | None) -> None:
        self._pressed = square
        if square is not None and square in self.view.picture.pieces:
            self.view.lift(square)

    def _on_release(self, square: chess.Square | None, dragged: bool) -> None:
        origin, self._pressed = self._pressed, None
        if origin is not None and not dragged:
            self._on_click(origin)
        elif origin is not None:
            pieces = dict(self.view.picture.pieces)
            if (piece := pieces.pop(origin, None)) and square is not None:
                pieces[square] = piece
            self.edited.emit(pieces)

    def _on_key(self, event: QKeyEvent) -> bool:
        is_erasing = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        if self._cursor.square is None or not (is_erasing or event.text() in _PIECES):
            return False
        self._put(self._cursor.square, _PIECES.get(event.text()))
        return True

    def _on_click(self, square: chess.Square) -> None:
        chosen = self._chosen
        self._put(square, None if self.view.picture.pieces.get(square) == chosen else chosen)

    def _on_right_click(self, tail: chess.Square, tip: chess.Square) -> None:
        if tail == tip:
            self._put(tip, None)

    def _put(self, square: chess.Square, piece: chess.Piece | None) -> None:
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


class PositionEditor(Dialog):
    """Once it is accepted, `position` is a possible one."""

    def __init__(
        self, parent: QWidget, board: chess.Board, settings: Settings, irregular: bool
    ) -> None:
        super().__init__(parent, tr("Set up a position"))
        self.position = board.copy(stack=False)
        self._irregular = irregular
        self.table = PiecePalette(settings)
        self.turn = drop_down({color: player_name(color) for color in chess.COLORS})
        self.rights = {right: QCheckBox(right_name(*right)) for right in RIGHTS}
        self.chess960 = QCheckBox(tr("Chess960"))
        self.en_passant = drop_down({})
        self.move_number = QSpinBox(minimum=1, maximum=_LAST_MOVE)
        # A longer paste is cut, and then refused. Qt takes most of a minute to lay out a megabyte.
        self.fen = notation_field(maxLength=LONGEST_SHEET + 1)
        self.verdict = plain_label()
        self.clear_button = button(tr("Empty board"), lambda: self._on_pieces({}))
        self._lay_out()
        self.table.edited.connect(self._on_pieces)
        for chosen in self.turn.activated, self.en_passant.activated, self.chess960.clicked:
            chosen.connect(self._on_fields)
        self.move_number.valueChanged.connect(self._on_fields)
        for right, box in self.rights.items():
            box.clicked.connect(partial(self._on_right, right))
        self.fen.textEdited.connect(self._on_fen)
        self._changed()

    def _lay_out(self) -> None:
        buttons = dialog_buttons(self, Standard.Ok | Standard.Cancel)
        self.accept_button = buttons.button(Standard.Ok)
        self.accept_button.setText(tr("Use this position"))
        form = QFormLayout()
        form.addRow(row(button(tr("Starting position"), self._on_start), self.clear_button))
        form.addRow(tr("To move:"), self.turn)
        form.addRow(plain_label(tr("Castling rights"), role="caption"))
        form.addRow(column(*self.rights.values(), self.chess960))
        form.addRow(tr("En passant on:"), self.en_passant)
        form.addRow(tr("Move number:"), self.move_number)
        hint = tr(
            "Choose a piece and click squares to place it. Drag a piece to move it. To remove "
            "one, right-click it or drag it off the board."
        )
        hint += " " + tr(
            "With the arrow keys, Enter places the chosen piece and Delete empties the square."
        )
        fen_row = QFormLayout()
        fen_row.addRow(tr("FEN:"), self.fen)
        # On a low screen the fields scroll, and the board stays whole.
        fields = ScrollingColumn()
        fill(fields.column, form, plain_label(hint, quiet=True), None)
        fields.setMinimumWidth(form.minimumSize().width() + look.px(40))
        side = column(Grow(fields), self.verdict)
        top = row(Grow(self.table.view, 2), self.table, Grow(side), spacing=STYLED)
        column_in(self, Grow(top), fen_row, buttons, margin=STYLED)
        self.resize(980, 660)

    def _on_start(self) -> None:
        self.position = chess.Board()
        self._changed()

    def _on_pieces(self, pieces: dict[chess.Square, chess.Piece]) -> None:
        # Another game's count could end this one. A FEN that is being put right keeps its own.
        if self.position.is_valid() and pieces != self.position.piece_map():
            self.position.halfmove_clock = 0
        fen.set_pieces(self.position, pieces)
        self._changed()

    def _on_fields(self) -> None:
        board = self.position
        board.turn = self.turn.currentData()
        board.chess960 = self.chess960.isChecked()
        board.ep_square = self.en_passant.currentData()
        board.fullmove_number = self.move_number.value()
        self._changed()

    def _on_right(self, right: Right, _checked: bool = False) -> None:
        if (rook := fen.rook_for(self.position, *right)) is not None:
            self.position.castling_rights ^= chess.BB_SQUARES[rook]
        self._changed()

    def _on_fen(self, text: str) -> None:
        try:
            position = _typed(text, self.position.chess960 or None)
        except InputError as error:
            self._judge(str(error), ())
            return
        self.position = position.board.copy(stack=False)
        self._show(position.notes)

    def _changed(self) -> None:
        self._show(())
        self.fen.setText(self.position.fen())

    def _show(self, notes: tuple[str, ...]) -> None:
        board = self.position
        fen.drop_stale_rights(board)
        self.table.show_pieces(board.piece_map())
        select(self.turn, board.turn)
        self.chess960.setChecked(board.chess960)
        for right, box in self.rights.items():
            box.setEnabled(fen.rook_for(board, *right) is not None)
            box.setChecked(castling_rook(board, *right) is not None)
        self.en_passant.clear()
        self.en_passant.addItem(trc("en passant square", "None"))
        for square in fen.en_passant_squares(board):
            self.en_passant.addItem(chess.square_name(square), square)
        select(self.en_passant, board.ep_square)
        self.en_passant.setEnabled(self.en_passant.count() > 1)
        with QSignalBlocker(self.move_number):
            self.move_number.setValue(board.fullmove_number)
        reasons = " ".join(fen.why_impossible(board, irregular=self._irregular)[:4])
        fault = reasons and tr("This position is impossible. {reasons}", reasons=reasons)
        self._judge(fault, notes)

    def _judge(self, fault: str, notes: tuple[str, ...]) -> None:
        look.set_tone(self.verdict, "fault" if fault else "")
        self.verdict.setText(fault or " ".join(notes))
        self.accept_button.setEnabled(not fault)


def _typed(text: str, chess960: bool | None) -> fen.Position:
    """A FEN that lacks a king is returned too, to be put right. Raises InputError."""
    refuse_too_long(text)
    with suppress(InputError):
        position = fen.parse_fen(text, chess960, irregular=True)
        if fen.why_impossible(position.board, irregular=True):
            return position
    return read_position(text, chess960, irregular=True)
