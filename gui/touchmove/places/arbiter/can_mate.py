"""Can he still mate? A position, a verdict for each side, and the mate played out."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import chess
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from touchmove.files.alphabets import in_letters
from touchmove.files.fen import make_fen
from touchmove.files.report import move_labels
from touchmove.floor.draws import Ending, FlagFalls, doubts_about, flag_falls
from touchmove.floor.report import Report
from touchmove.i18n import isolate, tr
from touchmove.places.arbiter.parts import PlyStepper, picture_after
from touchmove.places.arbiter.sheet_page import SheetPage
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.editor import ask_position
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, fill, row
from touchmove.wording.pieces import to_move
from touchmove.wording.reasons import flag_sentence, mate_sentence

_TWO_KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
_MOVE_MS = 600
_Line = tuple[chess.Move, ...]


class _Side(QWidget):
    def __init__(self, play: Callable[[_Line], None]) -> None:
        super().__init__()
        self.verdict, self.result = plain_label(role="heading"), plain_label()
        self.play = button(tr("Show the mate"), lambda: play(self.mate))
        column_in(self, row(Grow(self.verdict), self.play), self.result)

    def say(self, verdict: str, result: str = "", mate: _Line = ()) -> None:
        self.mate = mate
        self.verdict.setText(verdict)
        self.result.setText(result)
        self.play.setVisible(bool(mate))
        self.setVisible(bool(verdict))


class CanMatePage(SheetPage):
    """Its sheet is a FEN, or a game, which says more than its last position."""

    _line: _Line

    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Can he still mate?"), "position to mate in")
        self.box.text.setPlaceholderText("FEN / PGN")
        self.sides = {color: _Side(self._play) for color in chess.COLORS}
        for index, side in enumerate(self.sides.values(), 2):
            self.card.column.insertWidget(index, side)
        self.notes, self.stepper = plain_label(quiet=True), PlyStepper(self._show_ply)
        self._timer = QTimer(self, singleShot=True, interval=_MOVE_MS)
        fill(self.body.column, Grow(self.box), self.card, self.notes)
        fill(self.column, Grow(self.body), self.stepper)
        self._timer.timeout.connect(lambda: self._show_ply(self.stepper.ply + 1, plays_on=True))
        self.box.changed.connect(self._rule)
        self._rule()

    @property
    def _is_blank(self) -> bool:
        return not self.box.sheet.entries and self.box.sheet.start == chess.Board()

    def _draft(self) -> Report:
        """The flag that fell is most often that of the player who has the move, so it leads."""
        board, said = self.box.sheet.board(), []
        for side in self.sides[not board.turn], self.sides[board.turn]:
            said.append(f"{side.verdict.text()} {side.result.text()}".strip())
            if side.mate:
                said.append(tr("A possible mate: {moves}", moves=board.variation_san(side.mate)))
        return self._report(len(board.move_stack), board, *said, *self.box.sheet.caveats)

    def _set_up(self) -> None:
        def take(board: chess.Board) -> None:
            self.box.set_text(make_fen(board))

        shown = chess.Board(_TWO_KINGS) if self._is_blank else self.box.sheet.board()
        ask_position(self, self.settings, shown, take, irregular=True)

    def _rule(self) -> None:
        sheet = self.box.sheet
        self.work.cancel()
        self.report.hide()
        self._play(())
        for side in self.sides.values():
            side.say("")
        self.box.underline(len(sheet.moves), is_fault=True)
        if sheet.is_stuck:
            self._show_fault(sheet)
        elif self._is_blank:
            self._ask_for_moves(prompt=tr("Set up or paste the position."))
        else:
            self.card.show_words(tr("Searching…"))
            self.work.start(partial(flag_falls, sheet.board()))
        self.say(self.card.decision.text())

    def _on_ruled(self, work: Future[tuple[Ending | None, FlagFalls]]) -> None:
        (ending, answers), sheet = work.result(), self.box.sheet
        if ending:
            over = ending.verdict()
            self.card.show_words(over.decision, over.reason, over.articles)
        else:
            doubts = " ".join([*doubts_about(sheet.board()), sheet.doubt]).strip()
            turn, tone = to_move(sheet.board().turn), "fault" if doubts else "accent"
            self.card.show_words("", doubts, ["6.9", "5.2.2"], turn, tone=tone)
        for color, (answer, result) in answers.items():
            said = mate_sentence(answer, color), flag_sentence(not color, result)
            self.sides[color].say(*said, answer.line)
            self.say(*said)
        self.report.show()

    def _play(self, line: _Line) -> None:
        self._line, letters = line, self.settings.current.letters
        written = self.box.sheet.board().variation_san(line).split()
        self.notes.setText(isolate(" ".join(in_letters(word, letters) for word in written)))
        self._show_ply(0, plays_on=True)

    def _show_ply(self, ply: int, *, plays_on: bool = False) -> None:
        board = self.box.sheet.board()
        for move in self._line[:ply]:
            board.push(move)
        label = move_labels(board, self.settings.current.letters)[-1]
        self.stepper.show_ply(ply, len(self._line), label)
        self._show_board(picture_after(board), None if ply else board)
        self._timer.stop()
        if plays_on and ply < len(self._line):
            self._timer.start()
