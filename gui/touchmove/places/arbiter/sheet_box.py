"""The box in which a scoresheet is typed, pasted or opened."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

import chess
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QGuiApplication, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextEdit, QWidget

from touchmove.files.game_file import GameFile
from touchmove.files.report import title_of
from touchmove.floor.sheet import Sheet, read_sheet, refuse_too_long, with_move
from touchmove.i18n import InputError, isolate, tr
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.file_dialog import file_dialog
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, row
from touchmove.widgets.lists import narrow_drop_down

_TYPING_MS = 300
_MOST_GAMES = 1000
_MOST_CAVEATS = 4


class SheetBox(QWidget):
    """A file that is opened here is never written. The text is kept by its `name`, if any."""

    changed = Signal()
    # The sheet that was here has been cleared, or another has been pasted or opened in its place.
    replaced = Signal()
    # If the text cannot be read at all, the sheet is empty and `fault` says why.
    sheet: Sheet
    fault: str
    _file: GameFile

    def __init__(
        self, app: App, name: str, set_up: Callable[[], None], text: str = "", *, irregular: bool
    ) -> None:
        super().__init__()
        self._app, self._name = app, name
        self.text = QPlainTextEdit(placeholderText=isolate("e4 e5 Nf3 …"), tabChangesFocus=True)
        self.text.setAccessibleName(tr("Scoresheet"))
        self.text.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.text.setMinimumHeight(look.px(60))
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # Neither the next key nor Undo may wipe out what was kept.
        self.text.setPlainText(app.settings.recall(name, "") if name else text)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.document().setModified(bool(name))
        self.games = narrow_drop_down(tr("Game"), 10)
        self.games.hide()
        self.paste = button(tr("Paste"), lambda: self._take(QGuiApplication.clipboard().text()))
        self.open = button(tr("Open…"), self._ask_for_file)
        self.set_up = button(tr("Set up…"), set_up)
        self.undo = button(tr("Undo"), self._undo, "flat")
        self.undo.setShortcut(Qt.Modifier.CTRL | Qt.Key.Key_Z)
        self.clear = button(tr("Clear"), lambda: self._take(""), "flat")
        self.caveats = plain_label(tone="fault")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        sources, below = row(self.paste, self.open, self.set_up), row(self.undo, None, self.clear)
        column_in(self, sources, self.games, Grow(self.text), below, self.caveats)
        self.setFocusProxy(self.text)
        self.text.textChanged.connect(self._typing.start)
        # An irregular sheet may end in an illegal `ed` or `oo`, which only looks unfinished.
        self._typing.timeout.connect(lambda: self._read(is_typing=not irregular))
        self.text.textChanged.connect(self._keep)
        self.games.activated.connect(self._show_game)
        self._read()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A ruling that appears below must not push the last moves out of sight."""
        QTimer.singleShot(0, self.text, self.text.ensureCursorVisible)

    def set_text(self, text: str) -> None:
        """As one step, which Undo takes back."""
        with self._app.reporting():
            refuse_too_long(text)
            self.text.selectAll()
            self.text.insertPlainText(text)
            self.text.document().setModified(False)
            self._read()

    def write(self, board: chess.Board, move: chess.Move) -> None:
        """Unless the sheet that the board belongs to is not what is typed."""
        if not (self.fault or self._typing.isActive()):
            self.set_text(with_move(self.sheet, board, move))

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
        if 0 <= index < len(self.sheet.entries):
            entry, cursor = self.sheet.entries[index], QTextCursor(self.text.document())
            cursor.setPosition(self._in_qt(entry.end))
            # The caret takes the entry into sight, unless the user is at work with it.
            if not (self.text.document().isModified() or self.text.textCursor().hasSelection()):
                self.text.setTextCursor(cursor)
            cursor.setPosition(self._in_qt(entry.start), QTextCursor.MoveMode.KeepAnchor)
            tint = QColor(look.colours().fault if is_fault else look.colours().accent)
            tint.setAlpha(70)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = cursor
            mark.format.setBackground(tint)
            mark.format.setFontUnderline(True)
        self.text.setExtraSelections(marks)

    def _take(self, text: str) -> None:
        before = self.sheet
        self.set_text(text)
        if before.entries and self.sheet is not before:
            self.replaced.emit()

    def _keep(self) -> None:
        """A text that is too long is refused, and a part of it must not come back in its place."""
        with suppress(InputError):
            refuse_too_long(text := self.text.toPlainText())
            if self._name:
                self._app.settings.remember(self._name, text)

    def _undo(self) -> None:
        self.text.undo()
        self._read()

    def _in_qt(self, offset: int) -> int:
        """Qt counts a character such as an emoji twice, and the sheet's accents are composed."""
        text = self.text.toPlainText()
        end = bisect_left(range(len(text)), offset, key=lambda n: len(normalize("NFC", text[:n])))
        return len(text[:end].encode("utf-16-le", "replace")) // 2

    def _read(self, *, is_typing: bool = False) -> None:
        self._typing.stop()
        try:
            sheet = read_sheet(self.text.toPlainText(), self._app.settings.current.letters)
            self.sheet, self.fault = sheet.as_typed_so_far() if is_typing else sheet, ""
        except InputError as error:
            self.sheet, self.fault = read_sheet(""), str(error)
        show_or_hide(self.caveats, " ".join(self.sheet.caveats[:_MOST_CAVEATS]))
        self.changed.emit()

    def _ask_for_file(self) -> None:
        file_dialog(self, self._app.settings, tr("Open a scoresheet"), self.open_path).open()

    def _show_game(self, number: int) -> None:
        with self._app.reporting():
            self._take(self._file.score(number).text.strip())
