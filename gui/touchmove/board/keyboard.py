"""The keyboard on a board: a cursor for the arrow keys, and letters that work in any layout."""

from collections.abc import Callable

import chess
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from touchmove.board.view import BoardView
from touchmove.play.picture import BESIDE, Mark, Sign

_LATIN = dict(zip("ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة", "QWERTYUIOPASDFGHJKLZXCVBNM", strict=True))
# Windows types the B key's ligature as its two letters.
_LATIN["لا"] = "B"
_Key = Qt.Key
# As on the screen, in every language.
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_Modifier = Qt.KeyboardModifier
COMMAND_KEYS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_TABBED = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


def latin_key(event: QKeyEvent) -> int:
    """The event's key, or for an Arabic letter the Latin one that shares its key."""
    letter = _LATIN.get(event.text())
    return ord(letter) if letter else event.key()


class Cursor(QObject):
    """Its owner draws `marks` whenever it has `moved`."""

    moved = Signal()
    # The square, and whether Shift was held.
    clicked = Signal(int, bool)

    def __init__(self, view: BoardView, other_key: Callable[[QKeyEvent], bool]) -> None:
        """`other_key` is offered the keys that are not the cursor's, and says if it took one."""
        super().__init__(view)
        self._view, self._other_key = view, other_key
        self.enabled = True
        # None while the pointer is in use.
        self.square: chess.Square | None = None
        self._last: chess.Square | None = None
        view.installEventFilter(self)
        view.pressed.connect(self._on_pointer)
        view.squares.activated.connect(self._click)

    @property
    def marks(self) -> list[Mark]:
        return [] if self.square is None else [Mark(Sign.CURSOR, self.square)]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self.enabled and not event.modifiers() & COMMAND_KEYS and self._on_key(event)
        arrived = isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _TABBED
        # A dialog that opens also sends this, before it is on show.
        if arrived and self.enabled and self._view.isVisible():
            self._point_at(self._resting_place())
        return False

    def _on_key(self, event: QKeyEvent) -> bool:
        key, square = event.key(), self._resting_place()
        if self._is_claimed_by_the_page(event):
            return False
        if key in _ARROWS:
            step = _ARROWS[_Key(key)]
            self._go_to(square if self.square != square else self._neighbour(square, *step))
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self.square is not None:
            # A key that is held down must not touch, move and promote in one go.
            if not event.isAutoRepeat():
                self._click(square, bool(event.modifiers() & _Modifier.ShiftModifier))
        else:
            return self._other_key(event)
        return True

    def _is_claimed_by_the_page(self, event: QKeyEvent) -> bool:
        """In a presentation the arrows turn the slides, even after a piece has been moved."""
        page = self._view.parentWidget()
        question = QKeyEvent(QEvent.Type.ShortcutOverride, event.key(), event.modifiers())
        question.ignore()
        return bool(page and QCoreApplication.sendEvent(page, question) and question.isAccepted())

    def _resting_place(self) -> chess.Square:
        """Where the cursor is, or comes back."""
        is_gone = self._last == BESIDE and self._view.board.grid.beside_rank is None
        if self._last is None or is_gone:
            return chess.E7 if self._view.flipped else chess.E2
        return self._last

    def _neighbour(self, square: chess.Square, right: int, down: int) -> chess.Square:
        grid = self._view.board.grid
        centre = grid.rect(square).translated(right * grid.size, down * grid.size).center()
        found = grid.square_at(centre)
        if found is None or (found == BESIDE and BESIDE not in self._view.picture.pieces):
            return square
        return found

    def _click(self, square: chess.Square, shift: bool = False) -> None:
        self._go_to(square)
        self.clicked.emit(square, shift)

    def _go_to(self, square: chess.Square) -> None:
        self._point_at(square)
        self._view.squares.focus(square)

    def _point_at(self, square: chess.Square) -> None:
        self.square = self._last = square
        self.moved.emit()

    def _on_pointer(self, square: chess.Square | None) -> None:
        self._last = square
        if self.square is not None:
            self.square = None
            self.moved.emit()
