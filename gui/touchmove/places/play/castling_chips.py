"""The four castling rights as chips, each of which gives its reason on pointing or focus."""

import chess
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip, QWidget

from touchmove.board.pieces import piece_pixmap
from touchmove.i18n import tr
from touchmove.laws import RIGHTS, RightState, Status, Turn, Wing, state_of
from touchmove.widgets import look
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.castling import right_name, state_sentence


class Chip(QAbstractButton):
    """A full disc is open, a half is not now, and a cross is lost. Drawn, to load no font."""

    # With its right when it is pointed at or has the focus, and with None when that ends.
    asked = Signal(object)

    def __init__(self, color: chess.Color, wing: Wing) -> None:
        super().__init__()
        self.state: RightState | None = None
        self._right = color, wing
        self._king, self._name = chess.Piece(chess.KING, color), right_name(color, wing)
        self.setText("0-0" if wing is Wing.KINGSIDE else "0-0-0")
        self.setAccessibleName(self._name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        look.set_role(self, "small")
        self.clicked.connect(self._explain)

    def show_state(self, state: RightState) -> None:
        if state != self.state:
            if not self.state or state.status is not self.state.status:
                self.update()
            self.state = state
            self.setAccessibleDescription(state_sentence(state))
            self.setToolTip(f"{self._name}\n{self.accessibleDescription()}")

    def sizeHint(self) -> QSize:
        return QSize(look.px(46) + self.fontMetrics().horizontalAdvance(self.text()), look.px(26))

    def event(self, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.Enter | QEvent.Type.FocusIn:
                self.asked.emit(self._right)
            case QEvent.Type.Leave | QEvent.Type.FocusOut:
                self.asked.emit(None)
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._explain()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, status, px = look.colours(), self.state and self.state.status, look.px
        by_touch = status in (Status.FORFEITED, Status.BOUND)
        ink = colours.accent if status is Status.OPEN else colours.quiet
        ink = colours.touch if by_touch else ink
        edge = colours.text if self.hasFocus() else ink if by_touch else colours.line
        middle = self.height() / 2
        sign = QRectF(px(25), middle - px(4), px(8), px(8))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(edge))
            painter.setBrush(QColor(colours.card))
            whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(whole, middle, middle)
            king = QRectF(px(5), middle - px(9), px(17), px(17))
            if colours is look.DARK:
                painter.setBrush(QColor(colours.quiet))
                painter.drawEllipse(king.adjusted(-1, 0, 1, 2))
            pixmap = piece_pixmap(self._king, king.width(), self.devicePixelRatioF())
            painter.drawPixmap(king.topLeft(), pixmap)
            painter.setPen(QPen(QColor(ink), 1.4))
            if status in (Status.LOST, Status.FORFEITED):
                painter.drawLine(sign.topLeft(), sign.bottomRight())
                painter.drawLine(sign.topRight(), sign.bottomLeft())
            else:
                painter.setBrush(QColor(ink if status is Status.OPEN else colours.card))
                painter.drawEllipse(sign)
                painter.setBrush(QColor(ink))
                painter.drawChord(sign, 90 * 16, 180 * 16)
            words = QRectF(px(35), 0, self.width() - px(41), self.height())
            painter.setPen(QColor(colours.text if status is Status.OPEN else ink))
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, self.text())

    def _explain(self) -> None:
        QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)


class CastlingChips(QWidget):
    """They are away during a tournament game, where a player must remember and see for himself."""

    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self._live = live
        self._turn: Turn | None = None
        self.chips = {right: Chip(*right) for right in RIGHTS}
        caption = plain_label(tr("Castling"), wrap=False, role="caption")
        caption.setMinimumWidth(1)
        row_in(self, caption, *self.chips.values(), None).setSpacing(look.px(6))
        live.changed.connect(self.refresh)

    def refresh(self) -> None:
        live, game = self._live, self._live.controller.game
        self.setVisible(shown := live.controller.hints or bool(game.outcome))
        turn = live.on_show.turn if live.viewed is not None or game.turn.is_settled else game.turn
        if shown and turn is not self._turn:
            is_new = not self._turn or turn.board is not self._turn.board
            self._turn = turn
            for (color, wing), chip in self.chips.items():
                if is_new or color == turn.color:
                    chip.show_state(state_of(turn, color, wing))
