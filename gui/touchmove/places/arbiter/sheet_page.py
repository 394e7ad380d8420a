"""What the tools for a dispute share: a sheet, its ruling, and a board to enter moves on."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

import chess
from PySide6.QtWidgets import QMenu

from touchmove.board.keyboard import Cursor
from touchmove.floor.report import Report, on_sheet
from touchmove.floor.sheet import Sheet, as_written, moves_meant, with_start
from touchmove.i18n import isolate, tr
from touchmove.places.arbiter.reports import report_button
from touchmove.places.arbiter.sheet_box import SheetBox
from touchmove.play.picture import BESIDE, Mark, Picture, Sign
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.editor import ask_position
from touchmove.widgets.pages import BoardPage, ScrollingColumn, heading_row
from touchmove.widgets.ruling_card import RulingCard
from touchmove.wording.rulings import Verdict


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

    def __init__(self, app: App, title: str, name: str, proof: Proof | None = None) -> None:
        """The sheet is kept by its `name`, unless it is a proof."""
        super().__init__(app.settings)
        name, text = ("", proof.text) if proof else (name, "")
        self.box = SheetBox(app, name, self._set_up, text, irregular=self.irregular)
        self.card, self.work = RulingCard(app.show_article), Background(self)
        self.report, self.body = report_button(app, self._draft), ScrollingColumn()
        self._subject, back = title, proof.back if proof else app.show_home
        heading = heading_row(proof.title if proof else title, back)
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

    def _report(self, ply: int, board: chess.Board, *more: str) -> Report:
        """On what the card says. If it has no decision, the first of `more` is that."""
        card = self.card
        reason, articles, reading = card.reason.text(), card.articles.articles, card.reading.text()
        decision, *reasons = filter(None, [card.decision.text(), *more])
        said = Verdict(decision, reason, articles, reading)
        return on_sheet(self._subject, self.box.sheet, ply, board, said, *reasons)

    def _set_up(self) -> None:
        def start(board: chess.Board) -> None:
            self.box.set_text(with_start(self.box.text.toPlainText(), board))

        ask_position(self, self.settings, self.box.sheet.start, start, irregular=self.irregular)

    def _ask_for_moves(self, *hints: str, prompt: str = "") -> None:
        if self.box.fault:
            self.card.show_words(tr("The sheet cannot be read."), self.box.fault, tone="fault")
        else:
            prompt = prompt or tr("Type the moves, or make them on the board.")
            self.card.show_words(prompt, " ".join(hints))

    def _show_fault(self, sheet: Sheet) -> None:
        if sheet.unplayed[0].text == "?":
            self.card.show_words(tr("Which move?"), tone="touch")
        elif sheet.is_stuck_at_a_sign:
            self.card.show_words(tr("Correct the sheet."), str(sheet.fault), tone="fault")
        else:
            decision = tr("{move} cannot be played.", move=sheet.label(len(sheet.moves)))
            self.card.show_words(decision, str(sheet.fault), tone="fault")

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
