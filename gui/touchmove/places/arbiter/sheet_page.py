"""What a claim and an irregularity share: a sheet, its ruling, and a board to enter moves on."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

import chess
from PySide6.QtWidgets import QMenu

from touchmove.board.keyboard import Cursor
from touchmove.floor.report import Report
from touchmove.floor.sheet import as_written, moves_meant
from touchmove.i18n import isolate, tr
from touchmove.places.arbiter.reports import report_button
from touchmove.places.arbiter.sheet_box import SheetBox
from touchmove.play.picture import BESIDE, Mark, Picture, Sign
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.widgets.ruling_card import RulingCard


class Proof(NamedTuple):
    """A game in the hall, to show in place of the arbiter's own sheet."""

    title: str
    text: str
    ply: int
    back: Callable[[], object]


class SheetPage(BoardPage):
    """A move is a drag, two clicks, or one click on the square moved to.

    Nothing binds: the arbiter is copying a game, not playing one.
    """

    # Whether an illegal move is written too.
    irregular = False

    def __init__(self, app: App, title: str, name: str, proof: Proof | None) -> None:
        """The sheet is kept by its `name`, unless it is a proof."""
        super().__init__(app.settings)
        name, text = ("", proof.text) if proof else (name, "")
        self.box = SheetBox(app, name, text, irregular=self.irregular)
        self.card, self.work = RulingCard(app.show_article), Background(self)
        self.report = report_button(app, self._draft)
        heading = (
            heading_row(proof.title, proof.back) if proof else heading_row(title, app.show_home)
        )
        heading.addWidget(self.report)
        self.column.addLayout(heading)
        self.setFocusProxy(self.box)
        self._picture, self._keys = Picture(), Cursor(self.view, lambda _: False)
        # The position in the picture, if the next move may be made on it.
        self._board: chess.Board | None = None
        self._held: chess.Square | None = None
        self._keys.moved.connect(lambda: self._hold(self._held))
        self._keys.clicked.connect(self._on_press)
        self.view.pressed.connect(self._on_press)
        self.view.released.connect(self._on_release)
        self.view.interrupted.connect(self._drop)
        self.work.done.connect(self._on_ruled)
        self.work.done.connect(lambda: self.say(self.card.decision.text()))

    def _on_ruled(self, work: Future[Any]) -> None:
        raise NotImplementedError

    def _draft(self) -> Report:
        raise NotImplementedError

    def _ask_for_moves(self, *hints: str) -> None:
        if self.box.fault:
            self.card.show_words(tr("The sheet cannot be read."), self.box.fault, tone="fault")
        else:
            self.card.show_words(tr("Type the moves, or make them on the board."), " ".join(hints))

    def _show_board(self, picture: Picture, board: chess.Board | None) -> None:
        self._picture, self._board = picture, board
        self._drop()

    def _drop(self) -> None:
        self.view.let_go()
        self._hold(None)

    def _hold(self, square: chess.Square | None) -> None:
        self._held = square
        touched = [] if square is None else [Mark(Sign.TOUCHED, square)]
        self.view.show_picture(self._picture.with_marks([*touched, *self._keys.marks]))

    def _on_press(self, square: chess.Square | None) -> None:
        board, held = self._board, self._held
        if board is None or square is None or square == BESIDE:
            self._drop()
        # In Chess960 the king castles by being put on its own rook.
        elif board.color_at(square) != board.turn or (
            board.chess960 and held is not None and board.is_legal(chess.Move(held, square))
        ):
            self._move_to(square)
        else:
            self._hold(square)
            self.view.lift(square)

    def _on_release(self, square: chess.Square | None) -> None:
        if self._held not in (None, square):
            self._move_to(square)

    def _move_to(self, target: chess.Square | None) -> None:
        """A menu asks if several moves could be meant, as in a promotion."""
        board, origin = self._board, self._held
        self._drop()
        if board is None or target is None or target == BESIDE:
            return
        moves = moves_meant(board, origin, target, irregular=self.irregular)
        if len(moves) == 1:
            self.box.write(board, moves[0])
        elif moves:
            menu = QMenu(self.view)
            for move in moves:
                written = as_written(board, move, self.box.sheet.letters)
                menu.addAction(isolate(written), partial(self.box.write, board, move))
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(self.view.mapToGlobal(self.view.point_of(target)))
