"""The scoresheet that the player keeps. It shows what was written, never what was played."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from touchmove.board.keyboard import COMMAND_KEYS, latin_key
from touchmove.files.alphabets import ALPHABETS, ENGLISH
from touchmove.i18n import language, tr
from touchmove.laws import Reason, is_late_press, may_write, sheet_behind
from touchmove.laws.acts import SheetBehind, WriteAhead
from touchmove.places.play.move_list import MoveTable
from touchmove.places.play.page import Panels
from touchmove.widgets.app import App
from touchmove.widgets.controls import notation_field
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, row
from touchmove.wording.pieces import player_name

_KEY_DOWN = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress
# The shortcuts that still work with the pen in hand, unless a move can begin with the letter.
_KEPT = "JTPM"
# The keys of T and P type the Arabic letters of the bishop and the knight.
_KEPT_IN_ARABIC = Qt.Key.Key_J, Qt.Key.Key_M


class ScorePanel(QWidget):
    """It takes the place of the move list, which would give the answers away."""

    def __init__(self, app: App, panels: Panels) -> None:
        super().__init__()
        self._app, self._live, self._panels = app, app.live, panels
        # The ply that the pen is at, and how many had been played at the last look.
        self._at = self._played = 0
        # What was written there when the pen came.
        self._found: str | None = None
        self._warned_at: int | None = None
        self.sheet = MoveTable(tr("Scoresheet"), least_rows=3)
        self.sheet.setShowGrid(True)
        self.prompt = plain_label(wrap=False)
        self.pen = notation_field(maxLength=20)
        self.prompt.setBuddy(self.pen)
        column = column_in(self, Grow(self.sheet), row(self.prompt, self.pen), spacing=2)
        column.setContentsMargins(4, 0, 0, 4)
        panels.score.column.insertWidget(0, self, 1)

        for typed_at in self.pen, self.sheet, panels.page.view:
            typed_at.installEventFilter(self)
        self.pen.returnPressed.connect(self._on_written)
        self.sheet.cellClicked.connect(self._on_cell)
        self.sheet.cellActivated.connect(self._on_cell)
        self._live.started.connect(self._on_started)
        self._live.changed.connect(self._on_changed)
        self._on_started()
        self._on_changed()

    @property
    def is_writing(self) -> bool:
        """Whether a move is half written."""
        return self.isVisible() and self.pen.isModified() and bool(self.pen.text())

    def hand_in(self) -> None:
        """Once the game is over, the sheet gives way to the true moves."""
        self._handed_in = bool(self._live.controller.game.outcome)
        self._on_changed()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """What is typed at the board goes to the pen, and the clock works with the pen in hand."""
        if not isinstance(event, QKeyEvent) or event.type() not in _KEY_DOWN or self.isHidden():
            return False
        if watched is self.pen:
            is_left = self._is_for_the_table(event)
            event.setAccepted(event.isAccepted() and not is_left)
            return is_left
        if not self._begins_writing(event):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.pen.setFocus()
            QCoreApplication.sendEvent(self.pen, event)
        return True

    def _begins_writing(self, event: QKeyEvent) -> bool:
        if event.text() == "\r":
            # It leaves a gap, unless it is a click of the board's cursor or on an entry.
            is_free = self._panels.page.hand.keys.square is None and not self.sheet.hasFocus()
            return is_free and self._may_write(self._at)
        is_choosing = self._app.view.picture.promoting
        # With Shift, the Arabic layout types signs on the keys of K, Q and R.
        is_sign = not event.text().isascii() and event.text().isprintable()
        is_typing = (event.text().isalnum() or is_sign) and not event.modifiers() & COMMAND_KEYS
        return is_typing and not is_choosing and not self._is_for_the_table(event)

    def _is_for_the_table(self, event: QKeyEvent) -> bool:
        controller, letter = self._live.controller, event.text().upper()
        if latin_key(event) in _KEPT_IN_ARABIC and not letter.isascii():
            return not self.pen.text()
        if event.key() == Qt.Key.Key_U and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return True  # On X11 the field would take it, to clear itself.
        if event.key() == Qt.Key.Key_Space:
            # A space in what is written must never be a clock press without a move.
            moved = controller.game.turn.is_begun and not controller.is_computers_turn
            return bool(moved or is_late_press(controller.game) or controller.paused)
        alphabet = ALPHABETS.get(self._app.settings.current.letters or language(), ENGLISH)
        is_kept = bool(letter) and letter in _KEPT and not alphabet.piece(letter)
        is_pawn = letter == "P" and self.pen.hasFocus()
        return is_kept and not is_pawn and not self.pen.text()

    @property
    def _first_free(self) -> int:
        controller = self._live.controller
        after_last = max(controller.sheet, default=-1) + 1
        is_one_ahead = self._may_write(self._played)
        return min(max(after_last, len(controller.setup.moves)), self._played + is_one_ahead)

    def _may_write(self, ply: int) -> bool:
        """An illegal move may be written too, or the sheet would tell which moves are legal."""
        game = self._live.controller.game
        return may_write(game, ply) or (ply == len(game.plies) and game.turn.is_begun)

    def _on_started(self) -> None:
        self._played = len(self._live.controller.game.plies)
        self._handed_in = bool(self._live.controller.game.outcome)
        self._warned_at = None
        self._move_pen(self._first_free)

    def _on_changed(self) -> None:
        controller = self._live.controller
        writing = controller.setup.keep_score and not (controller.game.outcome and self._handed_in)
        self._panels.moves.setVisible(not writing)
        self.setVisible(writing)
        if not writing:
            return
        before, self._played = self._played, len(controller.game.plies)
        if self._played < before and self._at > self._played:
            # A move was taken back, and its replacement has to be written over it.
            self._move_pen(self._played)
        elif self._played > before and controller.sheet.get(self._at) != self._found:
            # A claim has written the declared move there.
            self._move_pen(self._first_free)
        self._show()
        if self._played > before:
            QTimer.singleShot(0, self, self._look_at_sheet)

    def _look_at_sheet(self) -> None:
        """Article 8.1.3. A watching arbiter speaks once each time that a player falls behind."""
        controller = self._live.controller
        game = controller.game
        color, behind = not game.turn.color, len(game.plies) - self._first_free
        ruling = sheet_behind(game, color, behind)
        if ruling.reason is not Reason.MUST_CATCH_UP or color not in controller.seats.people:
            return
        if game.watched and not game.outcome and self._warned_at != self._first_free:
            self._warned_at = self._first_free
            controller.act(SheetBehind(color, behind))

    def _on_written(self) -> None:
        controller, at, text = self._live.controller, self._at, self.pen.text().strip()
        if self._may_write(at):
            controller.write_move(at, text)
            is_next_free = self._may_write(at + 1) and at + 1 not in controller.sheet
            self._move_pen(at + 1 if is_next_free else self._first_free)
        elif text:
            self.pen.clear()
            if controller.game.is_attended and controller.may_point:
                controller.act(WriteAhead())
            else:
                self._live.notify(tr("Make the move first, and then write it."))
        if not self._may_write(self._at):
            self._app.view.setFocus()

    def _on_cell(self, row: int, column: int) -> None:
        ply = self.sheet.ply_at(row, column)
        self._move_pen(ply if column and ply >= 0 and self._may_write(ply) else self._first_free)
        self.pen.setFocus()

    def _move_pen(self, ply: int) -> None:
        self._at, self._found = ply, self._live.controller.sheet.get(ply)
        self.pen.setText(self._live.controller.sheet.get(ply, "") if ply < self._played else "")
        self.pen.selectAll()
        self._show()

    def _show(self) -> None:
        controller, sheet = self._live.controller, self.sheet
        lines = max(self._played, self._at) + 1
        sheet.write(controller.setup.board, [controller.sheet.get(ply, "") for ply in range(lines)])
        line, column = sheet.cell(self._at)
        sheet.setCurrentCell(line, column)
        number, player = controller.setup.board.fullmove_number + line, player_name(column == 1)
        self.prompt.setText(tr("Move {number}, {player}:", number=number, player=player))
        self.pen.setAccessibleName(self.prompt.text())
        hint = tr("Type it, then Enter") if self._may_write(self._at) else tr("Not played yet")
        self.pen.setPlaceholderText(hint)
