"""The position editor. It says why a position is impossible, and will not hand one over."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGroupBox,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from touchmove.board.themes import THEMES, Theme
from touchmove.board.view import BoardView
from touchmove.files.editing import drop_stale_rights, en_passant_squares, rook_for, set_pieces
from touchmove.files.fen import Position, parse_fen, why_impossible
from touchmove.files.positions import read_position
from touchmove.i18n import InputError, tr, trc
from touchmove.laws import RIGHTS, Right, castling_rook
from touchmove.widgets import look
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import Standard, dialog_buttons
from touchmove.widgets.editor_board import PiecePalette
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, column_in, fill, row
from touchmove.widgets.settings import Settings
from touchmove.wording.castling import right_name

_LARGEST_COUNT = 99_999


class PositionEditor(QDialog):
    """Open it and connect to `accepted`: `position` is then a possible one."""

    def __init__(
        self,
        board: chess.Board,
        theme: Theme = THEMES["wood"],
        parent: QWidget | None = None,
        accept_text: str = "",
        *,
        irregular: bool = False,
    ) -> None:
        """With `irregular`, so is a position that only an illegal move could have left."""
        super().__init__(parent)
        self.setWindowTitle(tr("Set up a position"))
        self._board = board.copy(stack=False)
        self._irregular = irregular
        view = BoardView()
        view.set_theme(theme, animated=False)
        self.table = PiecePalette(view, theme, upright=True)
        self.turn = QComboBox()
        self.turn.addItems([tr("White"), tr("Black")])
        self.rights = {right: QCheckBox(right_name(*right)) for right in RIGHTS}
        self.chess960 = QCheckBox(tr("Chess960"))
        self.en_passant = QComboBox()
        self.move_number = QSpinBox(minimum=1, maximum=_LARGEST_COUNT)
        self.halfmoves = QSpinBox(maximum=_LARGEST_COUNT)
        self.fen = QLineEdit()
        self.fen.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.verdict = plain_label()
        self.start_button = button(
            tr("Starting position"), lambda: self.set_position(chess.Board())
        )
        self.clear_button = button(tr("Empty board"), lambda: self._on_pieces({}))
        buttons = dialog_buttons(self, Standard.Cancel)
        self.accept_button = buttons.addButton(
            accept_text or tr("Use this position"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self._lay_out(buttons)
        self.accept_button.setDefault(True)

        self.table.edited.connect(self._on_pieces)
        self.turn.activated.connect(self._on_fields)
        self.en_passant.activated.connect(self._on_fields)
        self.chess960.clicked.connect(self._on_fields)
        self.move_number.valueChanged.connect(self._on_fields)
        self.halfmoves.valueChanged.connect(self._on_fields)
        for right, box in self.rights.items():
            box.clicked.connect(partial(self._on_right, right))
        self.fen.textEdited.connect(self._on_fen)
        self._changed()

    @property
    def position(self) -> chess.Board:
        return self._board.copy()

    def set_position(self, board: chess.Board) -> None:
        self._board = board.copy(stack=False)
        self._changed()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        castling = QGroupBox(tr("Castling rights"))
        column_in(castling, *self.rights.values(), margin=STYLED)
        form = QFormLayout()
        form.addRow(row(self.start_button, self.clear_button))
        form.addRow(tr("To move:"), self.turn)
        form.addRow(castling)
        form.addRow(self.chess960)
        form.addRow(tr("En passant on:"), self.en_passant)
        form.addRow(tr("Move number:"), self.move_number)
        form.addRow(tr("Half-moves towards fifty:"), self.halfmoves)
        side = column(form)
        side.addSpacing(8)
        fill(side, self.verdict, None)
        top = row(Grow(self.table.view, 2), self.table, Grow(side), spacing=STYLED)
        hint = tr(
            "Choose a piece and click squares to place it. Drag a piece to move it. To remove "
            "one, right-click it or drag it off the board."
        )
        hint += " " + tr(
            "With the arrow keys, Enter places the chosen piece and Delete empties the square."
        )
        fen_row = QFormLayout()
        fen_row.addRow(tr("FEN:"), self.fen)
        column_in(self, Grow(top), plain_label(hint, quiet=True), fen_row, buttons, margin=STYLED)
        self.resize(980, 660)

    def _on_pieces(self, pieces: dict[chess.Square, chess.Piece]) -> None:
        set_pieces(self._board, pieces)
        self._changed()

    def _on_fields(self) -> None:
        board = self._board
        board.turn = self.turn.currentIndex() == 0
        board.chess960 = self.chess960.isChecked()
        board.ep_square = self.en_passant.currentData()
        board.fullmove_number = self.move_number.value()
        board.halfmove_clock = self.halfmoves.value()
        self._changed()

    def _on_right(self, right: Right, _checked: bool = False) -> None:
        if (rook := rook_for(self._board, *right)) is not None:
            self._board.castling_rights ^= chess.BB_SQUARES[rook]
        self._changed()

    def _on_fen(self, text: str) -> None:
        try:
            position = _typed(text, self._board.chess960 or None)
        except InputError as error:
            self._judge(str(error), ())
            return
        self._board = position.board.copy(stack=False)
        self._show(position.notes)

    def _changed(self) -> None:
        self._show(())
        self.fen.setText(self._board.fen())

    def _show(self, notes: tuple[str, ...]) -> None:
        board = self._board
        drop_stale_rights(board)
        self.table.show_pieces(board.piece_map())
        self.turn.setCurrentIndex(0 if board.turn else 1)
        self.chess960.setChecked(board.chess960)
        for right, box in self.rights.items():
            box.setEnabled(rook_for(board, *right) is not None)
            box.setChecked(castling_rook(board, *right) is not None)
        self.en_passant.clear()
        self.en_passant.addItem(trc("en passant square", "None"))
        for square in en_passant_squares(board):
            self.en_passant.addItem(chess.square_name(square), square)
        self.en_passant.setCurrentIndex(max(0, self.en_passant.findData(board.ep_square)))
        self.en_passant.setEnabled(self.en_passant.count() > 1)
        counts = {self.move_number: board.fullmove_number, self.halfmoves: board.halfmove_clock}
        for spin_box, count in counts.items():
            spin_box.blockSignals(True)
            spin_box.setValue(count)
            spin_box.blockSignals(False)
        reasons = " ".join(why_impossible(board, irregular=self._irregular)[:4])
        self._judge(
            reasons and tr("This position is impossible. {reasons}", reasons=reasons), notes
        )

    def _judge(self, fault: str, notes: tuple[str, ...]) -> None:
        look.set_tone(self.verdict, "fault" if fault else "")
        self.verdict.setText(fault or " ".join(notes))
        self.accept_button.setEnabled(not fault)


def _typed(text: str, chess960: bool | None) -> Position:
    """A FEN that lacks a king is returned too, to be put right. Raises InputError."""
    with suppress(InputError):
        position = parse_fen(text, chess960, irregular=True)
        if why_impossible(position.board, irregular=True):
            return position
    return read_position(text, chess960, irregular=True)


def ask_position(
    parent: QWidget,
    settings: Settings,
    board: chess.Board,
    then: Callable[[chess.Board], None],
    *,
    irregular: bool = False,
) -> None:
    editor = PositionEditor(board, THEMES[settings.current.theme], parent, irregular=irregular)
    editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    editor.accepted.connect(lambda: then(editor.position))
    editor.open()
