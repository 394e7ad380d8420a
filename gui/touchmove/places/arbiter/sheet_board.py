"""The board beside a scoresheet: stepping through its moves, and writing one by making it."""

from functools import partial

import chess
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu

from touchmove.board.keyboard import Cursor
from touchmove.board.view import BoardView
from touchmove.floor.sheet import Sheet, with_move
from touchmove.i18n import isolate, tr
from touchmove.laws import legal_moves
from touchmove.places.arbiter.sheet_box import SheetBox
from touchmove.play.picture import BESIDE, Mark, Picture, Sign
from touchmove.widgets.controls import Stepper
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow
from touchmove.wording.pieces import piece_name


def picture_after(board: chess.Board) -> Picture:
    """With the last move and any check marked."""
    king = board.king(board.turn)
    marks = [Mark(Sign.CHECK, king)] if king is not None and board.is_check() else []
    for move in board.move_stack[-1:]:
        marks += [Mark(Sign.LAST_MOVE, move.from_square), Mark(Sign.LAST_MOVE, move.to_square)]
    return Picture(board.piece_map(), frozenset(marks))


class PlyStepper(Stepper):
    # The user asks for the position after so many half-moves.
    chosen = Signal(int)
    ply = _last = 0

    def __init__(self) -> None:
        label = plain_label(role="heading", wrap=False)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = {
            tr("First move"): lambda: self._go(0),
            tr("Previous move"): lambda: self._go(self.ply - 1),
            tr("Next move"): lambda: self._go(self.ply + 1),
            tr("Last move"): lambda: self._go(self._last),
        }
        super().__init__(steps, Grow(label))
        self.label = label
        for each in self.buttons:
            each.setAutoRepeat(True)

    def show_ply(self, ply: int, last: int, label: str) -> None:
        self.ply, self._last = ply, last
        self.label.setText(isolate(label))

    def _go(self, ply: int) -> None:
        self.chosen.emit(max(0, min(self._last, ply)))


class BoardEntry(QObject):
    """A drag, two clicks, or one click on the square moved to.

    Nothing binds: the arbiter is copying a game, not playing one.
    """

    def __init__(self, view: BoardView, box: SheetBox, *, irregular: bool = False) -> None:
        """With `irregular`, an illegal move is written too."""
        super().__init__(view)
        self.box, self._view, self._irregular = box, view, irregular
        self._picture = view.picture
        self._board: chess.Board | None = None
        # The sheet that the board belongs to. The box's may be newer, and await its ruling.
        self._sheet: Sheet | None = None
        self._held: chess.Square | None = None
        # The moves to the square that was clicked, while more than one piece could be meant.
        self._rivals: set[chess.Move] = set()
        self._keys = Cursor(view, lambda _: False)
        self._keys.moved.connect(self._draw)
        self._keys.clicked.connect(self._on_press)
        view.pressed.connect(self._on_press)
        view.released.connect(self._on_release)
        view.interrupted.connect(self._drop)

    def show(self, picture: Picture, board: chess.Board | None) -> None:
        """`board` is the position in the picture, if the next move may be made on it."""
        self._picture, self._board, self._sheet = picture, board, self.box.sheet
        self._drop()

    def _drop(self) -> None:
        self._held, self._rivals = None, set()
        self._view.let_go()
        self._draw()

    def _draw(self) -> None:
        marks = [Mark(Sign.DRAWN, move.from_square, move.to_square) for move in self._rivals]
        marks += [] if self._held is None else [Mark(Sign.TOUCHED, self._held)]
        self._view.show_picture(self._picture.with_marks([*marks, *self._keys.marks]))

    def _on_press(self, square: chess.Square | None) -> None:
        board, chosen = self._board, [m for m in self._rivals if m.from_square == square]
        self._rivals = set()
        if board is None or square is None or square == BESIDE:
            self._drop()
        elif chosen:
            self._make(board, chosen[0])
        elif board.color_at(square) == board.turn and not self._castles_with(board, square):
            self._held = square
            self._draw()
            self._view.lift(square)
        elif self._held is None:
            self._move_to(board, square)
        else:
            self._on_release(square)

    def _move_to(self, board: chess.Board, square: chess.Square) -> None:
        origins = {move.from_square for move in legal_moves(board) if move.to_square == square}
        self._rivals = {chess.Move(origin, square) for origin in origins}
        if len(self._rivals) == 1:
            self._make(board, self._rivals.pop())
        else:
            self._draw()

    def _castles_with(self, board: chess.Board, rook: chess.Square) -> bool:
        """In Chess960 the king is put on its rook."""
        king = self._held
        return board.chess960 and king is not None and board.is_legal(chess.Move(king, rook))

    def _on_release(self, square: chess.Square | None) -> None:
        board, origin = self._board, self._held
        if board is None or origin is None or origin == square:
            self._view.let_go()
            return
        self._drop()
        if square is not None and square != BESIDE:
            self._make(board, chess.Move(origin, square))

    def _make(self, board: chess.Board, move: chess.Move) -> None:
        if board.is_legal(chess.Move(move.from_square, move.to_square, chess.QUEEN)):
            self._ask_for_piece(move)
        elif board.is_legal(move) or (
            self._irregular and board.color_at(move.to_square) != board.turn
        ):
            self._write(move)

    def _ask_for_piece(self, move: chess.Move) -> None:
        menu = QMenu(self._view)
        for piece in chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT:
            promotion = chess.Move(move.from_square, move.to_square, piece)
            menu.addAction(piece_name(piece), partial(self._write, promotion))
        if self._irregular:
            menu.addAction(piece_name(chess.PAWN), partial(self._write, move))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._view.mapToGlobal(self._view.point_of(move.to_square)))

    def _write(self, move: chess.Move) -> None:
        board, self._board = self._board, None
        if board and self._sheet and self._sheet is self.box.sheet and not self.box.is_unread:
            self.box.set_text(with_move(self._sheet, board, move))
