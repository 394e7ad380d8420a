"""Entering a scoresheet: typed, pasted or opened in a box, corrected, or played on the board."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unicodedata import normalize

import chess
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QHideEvent,
    QKeySequence,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QTextEdit,
    QWidget,
)

from touchmove.board.keyboard import Cursor
from touchmove.board.view import BoardView
from touchmove.files.game_file import GameFile
from touchmove.files.report import title_of
from touchmove.floor.sheet import (
    LONGEST_SHEET,
    Correction,
    Sheet,
    read_sheet,
    with_move,
    with_start,
)
from touchmove.i18n import InputError, isolate, tr, trn
from touchmove.laws import legal_moves
from touchmove.play.picture import BESIDE, Mark, Picture, Sign, last_move_on
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Stepper, button
from touchmove.widgets.editor import ask_position
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.labels import literal, plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, refill, row
from touchmove.widgets.lists import narrow_drop_down
from touchmove.wording.pieces import piece_name

_TYPING_MS = 300
_MOST_GAMES = 1000
_MOST_CAVEATS = 4


class SheetBox(QWidget):
    """A file that is opened here is never written. The text is kept by its `name`, if any."""

    changed = Signal()
    # The user clicked on the entry with this index.
    pointed = Signal(int)

    def __init__(self, app: App, name: str, text: str = "", *, irregular: bool = False) -> None:
        """With `irregular`, the first position may be set up as an illegal move left it."""
        super().__init__()
        self._app, self._name, self._irregular = app, name, irregular
        # None if the text cannot be read at all, and `fault` says why.
        self.sheet: Sheet | None = None
        self.fault = ""
        # The user did not put the caret where it is, so it may go to the marked entry.
        self._is_caret_free = False
        self._file: GameFile | None = None
        self.text = QPlainTextEdit(placeholderText=isolate("e4 e5 Nf3 …"), tabChangesFocus=True)
        self.text.setAccessibleName(tr("Scoresheet"))
        self.text.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.text.setMinimumHeight(look.px(60))
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.games = narrow_drop_down(tr("Game"), 10)
        self.games.hide()
        self.paste = button(tr("Paste"), lambda: self.set_text(QGuiApplication.clipboard().text()))
        self.open = button(tr("Open…"), self._ask_for_file)
        self.set_up = button(tr("Set up…"), self._ask_for_position)
        self.undo = button(tr("Undo"), self._undo, "flat")
        self.undo.setShortcut(QKeySequence.StandardKey.Undo)
        self.clear = button(tr("Clear"), lambda: self.set_text(""), "flat")
        self.caveats = plain_label(tone="fault")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        column_in(
            self,
            row(self.paste, self.open, self.set_up),
            self.games,
            Grow(self.text),
            row(self.undo, None, self.clear),
            self.caveats,
        )
        self.setFocusProxy(self.text)
        self.text.textChanged.connect(self._typing.start)
        self.text.cursorPositionChanged.connect(self._on_cursor)
        # An irregular sheet may end in an illegal `ed` or `oo`, which only looks unfinished.
        self._typing.timeout.connect(partial(self._read, is_typing=not irregular))
        app.live.typing_ends.connect(self._keep)
        self.games.activated.connect(self._show_game)
        # Neither the next key nor Undo may wipe out what was kept.
        self.text.setPlainText(app.settings.recall(name, "") if name else text)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self._is_caret_free = not name
        self._read()

    @property
    def is_unread(self) -> bool:
        """Whether `sheet` lags behind what has just been typed."""
        return self._typing.isActive()

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A ruling that appears below must not push the last moves out of sight."""
        QTimer.singleShot(0, self.text, self.text.ensureCursorVisible)

    def set_text(self, text: str) -> None:
        """As one step, which Undo takes back."""
        self.text.selectAll()
        self.text.insertPlainText(text)
        self._is_caret_free = True
        self._read()

    def open_path(self, path: Path) -> None:
        with self._app.reporting():
            file = GameFile(path, letters=self._app.settings.current.letters).index_to(_MOST_GAMES)
            titles = [f"{n + 1}. {title_of(file.tags(n))}" for n in range(len(file))]
            if not file.is_indexed:
                self._app.tell(tr("Only the first games are listed: {count}.", count=len(titles)))
            self._file = file
            self.games.clear()
            self.games.addItems(titles)
            self.games.setVisible(len(titles) > 1)
            self._show_game(0)

    def underline(self, index: int, *, is_fault: bool = False) -> None:
        """Mark one entry, or none if there is no such entry."""
        marks = []
        if self.sheet and 0 <= index < len(self.sheet.entries):
            entry, cursor = self.sheet.entries[index], QTextCursor(self.text.document())
            cursor.setPosition(self._in_qt(entry.start))
            cursor.setPosition(self._in_qt(entry.end), QTextCursor.MoveMode.KeepAnchor)
            mark, colours = QTextEdit.ExtraSelection(), look.colours()
            tint = QColor(colours.fault if is_fault else colours.accent)
            tint.setAlpha(70)
            mark.cursor = QTextCursor(cursor)
            mark.format.setBackground(tint)
            mark.format.setFontUnderline(True)
            marks.append(mark)
            may_scroll = self._is_caret_free or not self.text.hasFocus()
            if may_scroll and not self.text.textCursor().hasSelection():
                cursor.clearSelection()
                self.text.setTextCursor(cursor)
        self._is_caret_free = False
        self.text.setExtraSelections(marks)

    def _keep(self) -> None:
        """A text that is too long is refused, and a part of it must not come back in its place."""
        if self._name and len(text := self.text.toPlainText()) <= LONGEST_SHEET:
            self._app.settings.remember(self._name, text)

    def _undo(self) -> None:
        self.text.undo()
        self._read()

    def _in_qt(self, offset: int) -> int:
        """Qt counts a character such as an emoji twice, and the sheet's accents are composed."""
        text = self.text.toPlainText()
        ends = range(len(text))
        end = bisect_left(ends, offset, key=lambda end: len(normalize("NFC", text[:end])))
        return len(text[:end].encode("utf-16-le", "replace")) // 2

    def _read(self, *, is_typing: bool = False) -> None:
        self._typing.stop()
        self._keep()
        try:
            letters = self._app.settings.current.letters
            sheet = read_sheet(self.text.toPlainText(), letters)
            self.sheet, self.fault = sheet.as_typed_so_far() if is_typing else sheet, ""
        except InputError as error:
            self.sheet, self.fault = None, str(error)
        show_or_hide(
            self.caveats, " ".join(self.sheet.caveats[:_MOST_CAVEATS] if self.sheet else ())
        )
        self.changed.emit()

    def _on_cursor(self) -> None:
        is_click = QGuiApplication.mouseButtons() and self.text.underMouse()
        if self.sheet and is_click and not self.is_unread:
            at = self.text.textCursor().position()
            begun = bisect_right(self.sheet.entries, at, key=lambda entry: self._in_qt(entry.start))
            self.pointed.emit(begun - 1)

    def _ask_for_file(self) -> None:
        file_dialog(self, self._app.settings, tr("Open a scoresheet"), self.open_path).open()

    def _show_game(self, number: int) -> None:
        with self._app.reporting():
            if self._file:
                self.set_text(self._file.score(number).text.strip())

    def _ask_for_position(self) -> None:
        def start_from(board: chess.Board) -> None:
            self.set_text(with_start(self.text.toPlainText(), board))

        start = self.sheet.start if self.sheet else chess.Board()
        ask_position(self, self._app.settings, start, start_from, irregular=self._irregular)


class Offers(QWidget):
    """Buttons, each of which corrects a sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._column = column_in(self, spacing=look.px(4))
        self.hide()

    def offer(self, box: SheetBox, corrections: Sequence[Correction]) -> None:
        self.buttons = []
        if sheet := box.sheet:
            for correction in corrections:
                apply = partial(box.set_text, correction.applied_to(sheet))
                self.buttons.append(button(_offer(sheet, correction), apply))
                self.buttons[-1].setMinimumWidth(1)
        refill(self._column, *self.buttons)
        self.setVisible(bool(self.buttons))


def _offer(sheet: Sheet, correction: Correction) -> str:
    move = sheet.label(correction.ply, correction.played)
    if sheet.is_stuck_at_a_sign:
        change = tr("Leave out {move}", move=f"“{correction.written}”")
    elif not correction.written:
        change = tr("Add {move}", move=move)
    elif not correction.played:
        change = tr("Leave out {move}", move=move)
    else:
        change = tr("{move}, not {written}", move=move, written=correction.written)
    if correction.fits_all:
        fit = tr("all moves fit")
    else:
        fit = trn("{n} more move fits", "{n} more moves fit", correction.gained)
    return literal(f"{change} · {fit}")


def picture_after(board: chess.Board) -> Picture:
    """With the last move and any check marked."""
    king = board.king(board.turn)
    marks = [Mark(Sign.CHECK, king)] if king is not None and board.is_check() else []
    return Picture(board.piece_map(), frozenset([*marks, *last_move_on(board)]))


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
