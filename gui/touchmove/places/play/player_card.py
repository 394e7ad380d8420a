"""A card for each player: the name, the captured pieces and the clock."""

from math import ceil

import chess
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QSizePolicy, QWidget

from touchmove.board.painting import piece_pixmap
from touchmove.i18n import isolate, tr
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column, column_in, row
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.clocks import control_name, digits
from touchmove.wording.pieces import piece_name, player_name

TENTHS_BELOW = 10
# As much as a tag of PGN may hold.
_LONGEST_NAME = 255
_SPACING = 0.6


def clock_text(seconds: float) -> str:
    """Rounded up, so that zero shows only when the flag has fallen."""
    tenths = ceil(round(max(0, seconds) * 10, 3))
    if tenths < TENTHS_BELOW * 10:
        return f"0:0{tenths / 10:.1f}"
    return digits(ceil(tenths / 10))


class ClockFace(QPushButton):
    def __init__(self, live: LiveGame, color: chess.Color) -> None:
        super().__init__()
        self._live, self._color = live, color
        look.set_role(self, "clock")
        # On the delay or the flag.
        self._note = plain_label(wrap=False)
        column_in(self, row(None, self._note), None)
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self.refresh)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tr("Press the clock (Space)"))
        self.setAccessibleDescription(player_name(color))

    def refresh(self) -> None:
        clock = self._live.controller.clock_now()
        self.setVisible(clock is not None)
        if clock is None:
            return
        left, delay = clock.remaining[self._color], clock.delay_left
        runs = self._live.controller.clock_runs and clock.running == self._color
        self.setText(clock_text(left))
        tone, note = ("accent", isolate(f"+{ceil(delay)}") if delay else "") if runs else ("", "")
        if clock.flag == self._color:
            tone, note = "fault", "⚑"
        look.set_tone(self, tone)
        self._note.setText(note)
        if runs and (due := delay or left) > 0:
            # Wake only when a digit is due to change.
            step = 0.1 if due <= TENTHS_BELOW and not delay else 1
            self._tick.start(ceil((due % step or step) * 1000) + 1)


class NameField(QLineEdit):
    def __init__(self, live: LiveGame, color: chess.Color) -> None:
        super().__init__()
        self._live, self._color = live, color
        look.set_role(self, "name")
        if self.isRightToLeft():
            self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.setAccessibleName(tr("White’s name") if color else tr("Black’s name"))
        self.setToolTip(tr("Click to type a name"))
        self.editingFinished.connect(self._on_typed)
        live.typing_ends.connect(self._on_typed)
        live.started.connect(self.clearFocus)

    def refresh(self) -> None:
        """Unless another name is being typed."""
        setup, color = self._live.controller.setup, self._color
        unnamed = tr("You (type your name)") if setup.opponent else player_name(color)
        self.setPlaceholderText(tr("Computer") if setup.seats.is_computer(color) else unnamed)
        if setup.name(color) != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(setup.name(color))
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A game counts towards a player's progress only under the very same name."""
        from PySide6.QtWidgets import QCompleter

        from touchmove.players.store import the_players

        if event.reason() != Qt.FocusReason.PopupFocusReason:
            names = QCompleter([p.name for p in the_players().listed.values() if p.name], self)
            names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            names.setFilterMode(Qt.MatchFlag.MatchContains)
            names.activated.connect(self._enter)
            self.setCompleter(names)
        super().focusInEvent(event)

    def _on_typed(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._enter(self.text())

    def _enter(self, name: str) -> None:
        from touchmove.widgets.review_progress import name_player

        if len(name) > _LONGEST_NAME:
            self._live.notify(tr("A name can have at most {most} letters.", most=_LONGEST_NAME))
        else:
            name_player(self._live, self._color, name)
        self.refresh()


class _Pieces(QWidget):
    """A row of small pieces, on a strip that lets black ones be seen in the dark."""

    def __init__(self, size: int, *pieces: chess.Piece) -> None:
        super().__init__()
        self._size, self.pieces = size, list(pieces)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        size = look.px(self._size)
        return QSize(ceil(size * (1 + _SPACING * (len(self.pieces) - 1))), size)

    def minimumSizeHint(self) -> QSize:
        """The words beside them give way first."""
        return self.sizeHint().boundedTo(QSize(look.px(90), look.px(self._size)))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.height()
        step = (self.width() - size) / max(1, len(self.pieces) - 1)
        with QPainter(self) as painter:
            if self.pieces and look.colours() is look.DARK:
                painter.fillRect(self.rect(), QColor(look.DARK.quiet))
            for index, piece in enumerate(self.pieces):
                pixmap = piece_pixmap(piece, size, self.devicePixelRatioF())
                painter.drawPixmap(round(index * step), 0, pixmap)


class _Detail(QLabel):
    """One line, which ends in dots where the card is too narrow for it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect().adjusted(self.indent(), 0, 0, 0)
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class PlayerCard(Card):
    def __init__(self, live: LiveGame, color: chess.Color) -> None:
        super().__init__()
        self._live, self.color = live, color
        self.setAccessibleName(player_name(color))
        self.name, self.face = NameField(live, color), ClockFace(live, color)
        self.detail, self.captured = _Detail(indent=3), _Pieces(18)
        look.set_role(self.detail, "small")
        self.detail.setMinimumWidth(1)
        self.end_turn = button(tr("End the turn"), lambda: None, "primary")
        self.end_turn.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        king = _Pieces(28, chess.Piece(chess.KING, color))
        words = column(self.name, row(self.detail, self.captured, None), spacing=0)
        self.column.addLayout(row(king, Grow(words), self.end_turn, self.face))
        self.column.setContentsMargins(*map(look.px, (10, 5, 8, 5)))
        live.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.name.refresh()
        self.face.refresh()
        self.detail.setText(self._detail())
        start, now = self._live.controller.setup.board, self._live.on_show.turn.board
        if (pieces := _lost(start, now, not self.color)) != self.captured.pieces:
            self.captured.pieces = pieces
            self.captured.updateGeometry()
            self.captured.update()
            names = ", ".join(piece_name(piece.piece_type) for piece in pieces)
            self.captured.setAccessibleName(tr("Captured: {pieces}", pieces=names) if names else "")

    def _detail(self) -> str:
        """The computer's strength. The people's cards share the level and the time control."""
        controller, setup = self._live.controller, self._live.controller.setup
        if (opponent := setup.opponent) and opponent.color == self.color:
            if not opponent.engine:
                return tr("Novice")
            elo = opponent.elo
            return tr("About {rating}", rating=elo) if elo else tr("Full strength")
        level = tr("Tournament") if setup.tournament else tr("Guided")
        level = level if controller.game.watched else tr("No arbiter is watching")
        control = control_name(setup.control) if setup.control else tr("No clock")
        if opponent:
            return f"{level} · {control}" if setup.control else level
        return level if self.color else control


def _lost(start: chess.Board, now: chess.Board, color: chess.Color) -> list[chess.Piece]:
    """The pieces that would stand beside a real board, the greatest first."""
    fewer = {
        kind: start.pieces_mask(kind, color).bit_count() - now.pieces_mask(kind, color).bit_count()
        for kind in reversed(chess.PIECE_TYPES)
    }
    # A pawn that became a second queen was not captured.
    fewer[chess.PAWN] += sum(count for count in fewer.values() if count < 0)
    return [chess.Piece(kind, color) for kind, count in fewer.items() for _ in range(count)]
