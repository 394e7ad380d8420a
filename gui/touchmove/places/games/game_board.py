"""The board of a game that is being read, and the keys and wheel that walk through it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import chess
import chess.pgn
from chess.pgn import GameNode
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from touchmove.board.hand import Hand
from touchmove.board.keyboard import latin_key
from touchmove.files.characters import known, shown
from touchmove.files.report import beside, time_left
from touchmove.files.score import Score
from touchmove.i18n import is_right_to_left, isolate
from touchmove.laws import king_target, wing_of
from touchmove.laws.acts import Put
from touchmove.play.controller import Controller
from touchmove.play.picture import Mark, Sign, picture_of
from touchmove.record.setup import Setup, name_tag
from touchmove.widgets import look
from touchmove.widgets.controls import Card
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row
from touchmove.widgets.pages import BoardPage
from touchmove.widgets.settings import Settings
from touchmove.wording.pieces import player_name

Key = Qt.Key
_ARROW_KEYS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)
_COLOURED = {"red": Sign.ATTACK, "blue": Sign.NEXT_STEP, "yellow": Sign.YELLOW}
_NOTCH = 120


class NameCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.side = QLabel()
        self.name = plain_label(bold=True, wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # Beside the disc, whatever script the name is in.
        align = Qt.AlignmentFlag
        edge = align.AlignRight if is_right_to_left() else align.AlignLeft
        self.name.setAlignment(edge | align.AlignAbsolute | align.AlignVCenter)
        self.rating = plain_label(role="small", wrap=False)
        self.clock = plain_label(role="heading", wrap=False)
        self.column.setContentsMargins(look.PADDING, look.px(8), look.PADDING, look.px(8))
        self.column.addLayout(row(self.side, Grow(self.name), self.rating, self.clock))

    def show_player(
        self, score: Score, color: chess.Color, node: GameNode, *, to_move: bool
    ) -> None:
        tag = name_tag(color)
        size, fill = look.px(16), look.SIDE_FILL[color]
        self.side.setFixedSize(size, size)
        self.side.setStyleSheet(
            f"background: {fill}; border: 1px solid gray; border-radius: {size // 2}px"
        )
        self.side.setAccessibleName(player_name(color))
        name = known(score.tags, tag)
        self.name.setText(isolate(shown(name)) if name else player_name(color))
        self.rating.setText(shown(known(score.tags, f"{tag}Elo")))
        own_move = node.parent if to_move else node
        self.clock.setText(time_left(own_move.clock() if own_move else None))
        look.set_tone(self, "accent" if to_move else "")


class Trial(Controller):
    """A position to try a move in. No touch binds, and the board finishes castling by itself."""

    def __init__(self, board: chess.Board, on_move: Callable[[chess.Move], None]) -> None:
        super().__init__(Setup(board=board.copy(stack=False)))
        self.finish_moves, self._on_move = True, on_move

    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None:
        """Each new piece is reached for, so the last touch is forgotten here."""
        if not self.game.turn.displaced:
            self.take_back()

    def put(self, put: Put) -> None:
        super().put(put)
        if moves := self.game.with_move_made().moves:
            self._on_move(moves[0])


class GameBoard(BoardPage):
    moved = Signal()
    tried = Signal(chess.Move)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.node: GameNode = chess.pgn.Game()
        # The position at the node, with the moves that led to it.
        self.board = chess.Board()
        self._marks: list[Mark] = []
        self._turned = 0
        self.hand = Hand(self.view, Trial(self.board, self.tried.emit), clicks_touch=True)
        self.hand.changed.connect(self._draw)
        self.view.sketched.connect(self.hand.sketch)

    def go(self, node: GameNode | None) -> None:
        if node is not None:
            self.node, self.board = node, node.board()
            self._marks = [*_last_move(self.board), *_arrows(node)]
            self.hand.set_table(Trial(self.board, self.tried.emit))
            self.moved.emit()

    def walk(self, key: int) -> bool:
        """Go where this key leads. Return whether it is one of those that walk."""
        node = self.node
        targets: dict[int, GameNode | None] = {
            Key.Key_Left: node.parent,
            Key.Key_PageUp: node.parent,
            Key.Key_Right: node.next(),
            Key.Key_PageDown: node.next(),
            Key.Key_Up: beside(node, -1),
            Key.Key_Down: beside(node, 1),
            Key.Key_Home: node.game(),
            Key.Key_End: node.game().end(),
        }
        self.go(targets.get(key))
        return key in targets

    def flip(self) -> None:
        self.hand.cancel()
        self.view.set_flipped(not self.view.flipped)
        self.moved.emit()

    def event(self, event: QEvent) -> bool:
        # The arrows are the board's own only for one who has come to it with Tab.
        is_arrow = isinstance(event, QKeyEvent) and event.key() in _ARROW_KEYS
        is_for_the_game = is_arrow and self.hand.keys.square is None
        if is_for_the_game and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if latin_key(event) == Key.Key_F:
            self.flip()
        elif not self.walk(event.key()):
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over the board alone, since a list passes on the turns that it has no room for."""
        if self.view.geometry().contains(event.position().toPoint()):
            # A touchpad sends a notch in many small parts.
            self._turned += event.angleDelta().y()
            notches = int(self._turned / _NOTCH)
            self._turned -= notches * _NOTCH
            for _ in range(abs(notches)):
                self.walk(Key.Key_Left if notches > 0 else Key.Key_Right)

    def _draw(self) -> None:
        game = self.hand.table.game
        self.hand.show(picture_of(game).with_marks(self._marks), game)


def _last_move(board: chess.Board) -> Iterator[Mark]:
    if board.move_stack and (move := board.peek()):
        before = board.copy(stack=1)
        before.pop()
        yield Mark(Sign.LAST_MOVE, move.from_square)
        if before.is_castling(move):
            yield Mark(Sign.LAST_MOVE, king_target(before.turn, wing_of(move)))
        else:
            yield Mark(Sign.LAST_MOVE, move.to_square)


def _arrows(node: GameNode) -> Iterator[Mark]:
    with suppress(ValueError):
        for arrow in node.arrows():
            tip = None if arrow.head == arrow.tail else arrow.head
            yield Mark(_COLOURED.get(arrow.color, Sign.DRAWN), arrow.tail, tip)
