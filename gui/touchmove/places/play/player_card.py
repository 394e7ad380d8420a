"""A card for each player: the name, the captured pieces and the clock."""

from collections.abc import Sequence
from math import ceil

import chess
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QLabel, QLineEdit, QSizePolicy, QWidget

from touchmove.board.painting import piece_pixmap, pixel_font
from touchmove.i18n import isolate, tr
from touchmove.laws import Ply
from touchmove.widgets import look
from touchmove.widgets.controls import button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, column, row, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.clocks import control_name, digits
from touchmove.wording.pieces import piece_name, player_name

TENTHS_BELOW = 10
_POINTS = {"1-0": ("0", "1"), "0-1": ("1", "0"), "1/2-1/2": ("½", "½"), "0-0": ("0", "0")}
_SPACING = 0.6


def clock_text(seconds: float) -> str:
    """Rounded up, so that zero shows only when the flag has fallen."""
    tenths = ceil(round(max(0, seconds) * 10, 3))
    if tenths < TENTHS_BELOW * 10:
        return f"0:0{tenths / 10:.1f}"
    return digits(ceil(tenths / 10))


class ClockFace(QAbstractButton):
    def __init__(self, player: str) -> None:
        super().__init__()
        self._state = (0, False, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tr("Press the clock (Space)"))
        self.setAccessibleDescription(player)

    def show_time(self, seconds: float, delay: float, *, running: bool, flag: bool) -> None:
        self.setText(clock_text(seconds))
        if (state := (ceil(delay) if running else 0, running, flag)) != self._state:
            self._state = state
            self.update()

    def sizeHint(self) -> QSize:
        font = pixel_font(look.px(look.CLOCK_PIXELS), bold=True)
        widest = QFontMetrics(font).horizontalAdvance("0:00:00")
        return QSize(widest + look.px(26), look.px(44))

    def paintEvent(self, event: QPaintEvent) -> None:
        (delay, running, flag), colours = self._state, look.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if running or flag:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.fault if flag else colours.accent))
                painter.drawRoundedRect(self.rect(), look.px(8), look.px(8))
            painter.setPen(QColor(colours.on_accent if running or flag else colours.quiet))
            painter.setFont(pixel_font(look.px(look.CLOCK_PIXELS), bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())
            if corner := "⚑" if flag else isolate(f"+{delay}") if delay else "":
                painter.setFont(pixel_font(look.px(look.CLOCK_NOTE_PIXELS), bold=True))
                top_right = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
                painter.drawText(self.rect().adjusted(4, 0, -4, 0), top_right, corner)


class NameField(QLineEdit):
    named = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        look.set_role(self, "name")
        if self.isRightToLeft():
            self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
        self.setToolTip(tr("Click to type a name"))
        self.editingFinished.connect(self.enter)

    def show_name(self, name: str) -> None:
        """Unless another is being typed."""
        if name != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(name)
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A game counts towards a player's progress only under the very same name."""
        from PySide6.QtWidgets import QCompleter

        from touchmove.players.store import the_players

        if event.reason() != Qt.FocusReason.PopupFocusReason:
            names = QCompleter([p.name for p in the_players().listed.values() if p.name], self)
            names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            names.setFilterMode(Qt.MatchFlag.MatchContains)
            names.activated.connect(self.named)
            self.setCompleter(names)
        super().focusInEvent(event)

    def enter(self) -> None:
        """Hand over what has been typed, if anything."""
        if self.isModified():
            self.setModified(False)
            self.named.emit(self.text())


class _Pieces(QWidget):
    """A row of small pieces, on a strip that lets black ones be seen in the dark."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.pieces: list[chess.Piece] = []
        self._size = size
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_pieces(self, pieces: list[chess.Piece]) -> None:
        self.pieces = pieces
        self.updateGeometry()
        self.update()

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
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.pieces and look.colours() is look.DARK:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(look.DARK.quiet))
                painter.drawRoundedRect(self.rect(), look.px(4), look.px(4))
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


class PlayerCard(QFrame):
    # The name has been typed, and the keys should go back to the board.
    named = Signal()

    def __init__(self, live: LiveGame, color: chess.Color) -> None:
        super().__init__()
        self._live, self.color = live, color
        self._plies: Sequence[Ply] | None = None
        self._conditions: object = None
        self._is_outlined = False
        look.set_role(self, "card")
        self.setAccessibleName(player_name(color))
        king = _Pieces(28)
        king.show_pieces([chess.Piece(chess.KING, color)])
        self.name = NameField()
        self.name.setAccessibleName(tr("White’s name") if color else tr("Black’s name"))
        self.detail, self.captured = _Detail(), _Pieces(18)
        look.set_role(self.detail, "small")
        self.detail.setIndent(3)
        self.detail.setMinimumWidth(1)
        self.points = plain_label(wrap=False, role="title")
        self.end_turn = button(tr("End the turn"), lambda: None, "primary")
        self.end_turn.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.face = ClockFace(player_name(color))

        words = column(self.name, row(self.detail, self.captured, None), spacing=0)
        parts = king, Grow(words), self.end_turn, self.points, self.face
        self.row = row_in(self, *parts, spacing=STYLED)
        self._pad()

        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self._show_time)
        self.name.named.connect(self._on_name)
        self.name.returnPressed.connect(self.named)
        live.typing_ends.connect(self.name.enter)
        live.started.connect(self.name.clearFocus)
        live.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        controller, shown = self._live.controller, self._live.on_show
        game = controller.game
        if (controller.setup, game.watched) != self._conditions:
            self._conditions = controller.setup, game.watched
            self._show_player()
        if shown.plies is not self._plies:
            self._show_captured(shown.plies)
        points = _POINTS.get(game.result)
        self.points.setText(f" {points[self.color]} " if points else "")
        self.points.setVisible(bool(points))
        has_move = controller.color_to_move == self.color and not game.outcome
        if (is_outlined := has_move and not game.clock) != self._is_outlined:
            self._is_outlined = is_outlined
            self.update()
        self._show_time()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Painted, since a change of tone on every move would restyle all that the card holds."""
        super().paintEvent(event)
        if self._is_outlined:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(look.colours().accent))
                outline = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(outline, look.px(10), look.px(10))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.face.updateGeometry()
            self._pad()

    def _pad(self) -> None:
        self.row.setContentsMargins(*map(look.px, (10, 5, 8, 5)))

    def _show_captured(self, plies: Sequence[Ply]) -> None:
        """The greatest first. While the game only grows, only its new plies are looked at."""
        seen, self._plies = self._plies or (), plies
        goes_on = 0 < len(seen) <= len(plies) and plies[len(seen) - 1].board is seen[-1].board
        pieces = [*self.captured.pieces] if goes_on else []
        for ply in plies[len(seen) if goes_on else 0 :]:
            off = (ply.board.piece_at(put.from_square) for put in ply.puts if put.to_square is None)
            pieces += [piece for piece in off if piece and piece.color != self.color]
        pieces.sort(key=lambda piece: -piece.piece_type)
        if pieces != self.captured.pieces:
            self.captured.show_pieces(pieces)
            names = ", ".join(piece_name(piece.piece_type) for piece in pieces)
            self.captured.setAccessibleName(tr("Captured: {pieces}", pieces=names) if names else "")

    def _show_player(self) -> None:
        self.detail.setText(self._detail())
        self.detail.setToolTip(self.detail.text())
        controller = self._live.controller
        if controller.seats.is_computer(self.color):
            unnamed = tr("Computer")
        else:
            is_alone = controller.seats.lone_person == self.color
            unnamed = tr("You (type your name)") if is_alone else player_name(self.color)
        self.name.setPlaceholderText(unnamed)
        self.name.show_name(controller.setup.name(self.color))

    def _detail(self) -> str:
        """The computer's strength. The people's cards share the level and the time control."""
        controller = self._live.controller
        setup, people = controller.setup, controller.seats.people
        if (opponent := setup.opponent) and opponent.color == self.color:
            if not opponent.engine:
                return tr("Novice")
            elo = opponent.elo
            return tr("About {rating}", rating=elo) if elo else tr("Full strength")
        level = tr("Tournament") if setup.tournament else tr("Guided")
        level = level if controller.game.watched else tr("No arbiter is watching")
        control = control_name(setup.control) if setup.control else tr("No clock")
        if len(people) == 1:
            return f"{level} · {control}" if setup.control else level
        return level if self.color else control

    def _on_name(self, name: str) -> None:
        from touchmove.widgets.review_progress import name_player

        name_player(self._live, self.color, name)
        self._show_player()

    def _show_time(self) -> None:
        controller = self._live.controller
        clock = controller.clock_now()
        self._tick.stop()
        self.face.setVisible(clock is not None)
        if clock is None:
            return
        running, left = controller.clock_runs and clock.running == self.color, clock.remaining
        flag = clock.flag == self.color
        self.face.show_time(left[self.color], clock.delay_left, running=running, flag=flag)
        if running and (due := clock.delay_left or left[self.color]) > 0:
            # Wake only when a digit is due to change.
            step = 0.1 if due <= TENTHS_BELOW and not clock.delay_left else 1
            self._tick.start(ceil((due % step or step) * 1000) + 1)
