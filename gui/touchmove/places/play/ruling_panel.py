"""What the arbiter says beside the board: the ruling card, and the castling rights as chips."""

from collections.abc import Callable

import chess
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip, QWidget

from touchmove.board.hand import Hand
from touchmove.board.painting import piece_pixmap
from touchmove.i18n import tr
from touchmove.laws import RIGHTS, Kind, Reason, Right, RightState, Status, Wing, state_of
from touchmove.widgets import look
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, row, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.castling import castling_advice, right_name, state_sentence
from touchmove.wording.pieces import result_sign, to_move

# Room for most rulings of guided play, so that what is below the card seldom moves.
_USUAL_HEIGHT = 130
_HAND = Kind.NOTE, Kind.DUTY, Kind.BREACH, Kind.ILLEGAL


class Chip(QAbstractButton):
    """A full disc is open, a half is not now, and a cross is lost. Drawn, to load no font."""

    def __init__(self, right: Right, ask_about: Callable[[Right | None], None]) -> None:
        """`ask_about` is told its right while it is pointed at or has the focus, and then None."""
        super().__init__()
        self.state: RightState | None = None
        self._right, self._ask_about, (color, wing) = right, ask_about, right
        self._king = chess.Piece(chess.KING, color)
        self.setText("0-0" if wing is Wing.KINGSIDE else "0-0-0")
        self.setAccessibleName(right_name(color, wing))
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
            self.setToolTip(f"{self.accessibleName()}\n{self.accessibleDescription()}")

    def sizeHint(self) -> QSize:
        return QSize(look.px(46) + self.fontMetrics().horizontalAdvance(self.text()), look.px(26))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._ask_about(self._right)
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._ask_about(None)
        if event.type() == QEvent.Type.FocusIn:
            self._explain()
        return super().event(event)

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
    """They are away when nobody can castle, and in a tournament game, where one must remember."""

    def __init__(self, live: LiveGame, ask_about: Callable[[Right | None], None]) -> None:
        super().__init__()
        self._live = live
        self.chips = {right: Chip(right, ask_about) for right in RIGHTS}
        caption = plain_label(tr("Castling"), wrap=False, role="caption")
        caption.setMinimumWidth(1)
        row_in(self, caption, *self.chips.values(), None, spacing=look.px(6))

    def refresh(self, *, has_room: bool) -> None:
        live, game = self._live, self._live.controller.game
        turn = live.on_show.turn if live.viewed is not None or game.turn.is_settled else game.turn
        may_tell = live.viewed is not None if game.outcome else live.controller.hints
        self.setVisible(shown := has_room and may_tell and bool(turn.board.castling_rights))
        if shown:
            for right, chip in self.chips.items():
                chip.show_state(state_of(turn, *right))


class RulingPanel(RulingCard):
    def __init__(self, live: LiveGame, hand: Hand, show_article: Callable[..., object]) -> None:
        super().__init__(show_article)
        self._live, self._hand = live, hand
        self._adjusting = False
        # Whose move it is, or the result. The small buttons share its line, for a low screen.
        self.heading = plain_label(wrap=False, role="caption")
        self.heading.setMinimumWidth(1)
        self.column.removeWidget(self.articles)
        self.corner = row(Grow(self.heading), self.articles)
        # As high as a button in it, or the words below would jump when one comes.
        self.corner.addStrut(look.px(26))
        self.column.insertLayout(0, self.corner)
        self.column.setContentsMargins(*map(look.px, (16, 6, 16, 10)))
        live.changed.connect(self.refresh)
        hand.changed.connect(self._on_hand)
        self.refresh()

    def refresh(self) -> None:
        live = self._live
        is_aside = live.viewed is not None or self._adjusting or live.controller.is_deciding
        rulings = () if is_aside else live.controller.said
        if not rulings:
            self.show_words(*self._prompt())
        elif rulings != self.rulings:
            self.show_rulings(rulings, lifted=live.controller.setup.wooden)
            self._advise()
        self.heading.setText(self._heading())
        # A scoresheet needs the room.
        look.set_role(self.decision, "heading" if live.controller.setup.keep_score else "decision")
        self.setMinimumHeight(look.px(_USUAL_HEIGHT) if live.controller.hints else 0)

    def sizeHint(self) -> QSize:
        """Not the layout's, which would set the words at one more width."""
        return QSize(self.width(), self.heightForWidth(self.width()))

    def _advise(self) -> None:
        """With the king in the hand, how to castle is worth more than why he must move."""
        controller = self._live.controller
        is_touch = [ruling.reason for ruling in self.rulings] == [Reason.MUST_MOVE]
        turn = controller.game.turn
        # On a real board a Chess960 king is not dropped on its rook.
        applies = controller.hints and not (controller.setup.wooden and turn.board.chess960)
        if is_touch and applies and (advice := castling_advice(turn)):
            show_or_hide(self.reason, advice)

    def _on_hand(self) -> None:
        if self._hand.adjusting != self._adjusting:
            self._adjusting = self._hand.adjusting
            self.refresh()

    def _heading(self) -> str:
        live, controller = self._live, self._live.controller
        game = controller.game
        if game.outcome and live.viewed is None:
            if game.cancelled:
                return tr("No result")
            return tr("Result: {result}", result=result_sign(game.result))
        if any(r.duty and controller.seats.is_computer(r.color) for r in self.rulings):
            # A duty is worded as "you must", and this one is not the player's.
            return tr("The arbiter tells the computer:")
        color = live.controller.color_to_move if live.viewed is None else live.on_show.turn.color
        if controller.hints and any(r.color != color and r.kind in _HAND for r in self.rulings):
            # The words below are still for the player who has just moved.
            if color:
                return tr("Black has moved. White to move")
            return tr("White has moved. Black to move")
        return to_move(color)

    def _prompt(self) -> tuple[str, str]:
        controller = self._live.controller
        setup, game = controller.setup, controller.game
        if self._live.viewed is not None:
            if setup.tournament and not game.outcome:
                return tr("An earlier position"), tr("Press End to go back to the game.")
            return tr("An earlier position"), tr("Touch a piece to play on from here.")
        if controller.is_deciding:
            return tr("The arbiter is thinking…"), tr("Can the other side still give mate?")
        if self._adjusting:
            return tr("J’adoube"), tr("The next piece you press is only adjusted, not touched.")
        if controller.paused:
            return tr("The clock is paused."), ""
        if controller.is_computers_turn:
            return tr("The computer has the move."), ""
        if game.turn.parked_king is not None:
            return tr("Place the rook, and then the king."), tr("The king waits beside the board.")
        if game.turn.new_piece:
            return tr("Now lift off the pawn."), tr("Press it, and it leaves the board.")
        if setup.tournament and game.clock:
            return tr("Make your move."), tr("Then press the clock with Space.")
        if setup.tournament:
            return tr("Make your move."), tr("Then end your turn with Space.")
        board = game.turn.board
        squares = {m.to_square for m in game.allowed if m.promotion and not board.is_capture(m)}
        advice = tr("A piece you touch, you must move. Point at one to see its moves.")
        if squares and not setup.wooden:
            advice = tr(
                "To promote, move the pawn. Or click {square} to put the new piece there first.",
                square=chess.square_name(min(squares)),
            )
        return tr("Think first, then touch."), advice
