"""Can he still mate? A position, a verdict for each side, and the mate played out."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial

import chess
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSizePolicy

from touchmove.files.alphabets import in_letters
from touchmove.files.fen import drop_stale_rights, make_fen
from touchmove.files.report import move_labels
from touchmove.files.score import read_position
from touchmove.floor.draws import Ending, doubts_about, ending_in, flag_fall
from touchmove.floor.report import Report, on_sheet
from touchmove.floor.sheet import LONGEST_SHEET, read_sheet, refuse_too_long
from touchmove.i18n import InputError, isolate, tr
from touchmove.laws.mating import MatingAnswer
from touchmove.places.arbiter.parts import PlyStepper, picture_after
from touchmove.places.arbiter.reports import report_button
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.controls import Card, Choices, button, notation_field
from touchmove.widgets.editor import PiecePalette
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.widgets.ruling_card import ArticleChips
from touchmove.wording.pieces import to_move
from touchmove.wording.reasons import flag_sentence, mate_sentence
from touchmove.wording.rulings import Verdict

_TWO_KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
_LAST_POSITION = "position to mate in"
_MOVE_MS = 600
_MOST_DOUBTS = 3
_Line = tuple[chess.Move, ...]
_Answers = tuple[Ending | None, dict[chess.Color, tuple[MatingAnswer, str]]]


class _SideCard(Card):
    def __init__(self, play: Callable[[_Line], None]) -> None:
        super().__init__()
        self.verdict, self.result = plain_label(role="heading"), plain_label()
        self.play = button(tr("Show the mate"), lambda: play(self.mate))
        fill(self.column, row(Grow(self.verdict), self.play), self.result)

    def say(self, verdict: str, result: str = "", mate: _Line = ()) -> None:
        self.mate = mate
        self.verdict.setText(verdict)
        self.result.setText(result)
        self.play.setVisible(bool(mate))
        self.setVisible(bool(verdict))


class CanMatePage(BoardPage):
    def __init__(self, app: App) -> None:
        super().__init__(app.settings)
        self.board, self._line = chess.Board(_TWO_KINGS), _Line()
        self.pieces = PiecePalette(self.view, app.settings.theme)
        self.turn = Choices("", {color: to_move(color) for color in chess.COLORS})
        self.fen = notation_field("FEN", maxLength=LONGEST_SHEET + 1)
        self.paste = button(tr("Paste"), lambda: self._take(QGuiApplication.clipboard().text()))
        self.clear = button(tr("Clear"), partial(self._take, _TWO_KINGS))
        self.sides = {color: _SideCard(self._play) for color in chess.COLORS}
        # `doubts` says what was assumed in the text, or left unread.
        self.doubts, self.remark = plain_label(), plain_label(bold=True, tone="fault")
        self.notes = plain_label(quiet=True)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignBottom)
        # A long mate must not squeeze the rest.
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.stepper, self.work = PlyStepper(self._show_ply), Background(self)
        self._timer = QTimer(self, singleShot=True, interval=_MOVE_MS)
        self.chips, self.report = ArticleChips(app.show_article), report_button(app, self._draft)
        heading = heading_row(tr("Can he still mate?"), app.show_home)
        heading.addWidget(self.report)
        fill(self.column, heading, self.pieces, self.turn, row(self.fen, self.paste, self.clear))
        fill(self.column, self.doubts, self.remark, *self.sides.values(), self.chips)
        fill(self.column, Grow(self.notes), self.stepper)
        self.pieces.about_to_edit.connect(self._leave_line)
        self.pieces.edited.connect(self._on_pieces)
        self.turn.chosen.connect(self._on_turn)
        self.fen.textEdited.connect(self._judge)
        self.work.done.connect(self._on_answers)
        self._timer.timeout.connect(lambda: self._show_ply(self.stepper.ply + 1, plays_on=True))
        self._take(app.settings.recall(_LAST_POSITION, _TWO_KINGS))

    def _draft(self) -> Report:
        """The flag that fell is most often that of the player who has the move, so it leads."""
        sheet = read_sheet(self._text, self.settings.current.letters)
        said = [self.remark.text()]
        for side in self.sides[not self.board.turn], self.sides[self.board.turn]:
            said.append(f"{side.verdict.text()} {side.result.text()}".strip())
            if side.mate:
                moves = self.board.variation_san(side.mate)
                said.append(tr("A possible mate: {moves}", moves=moves))
        decision, *reasons = filter(None, [*said, self.doubts.text()])
        verdict, ply = Verdict(decision, "", self.chips.articles, ""), len(sheet.moves)
        return on_sheet(tr("Can he still mate?"), sheet, ply, self.board, verdict, *reasons)

    def _on_pieces(self, pieces: Mapping[chess.Square, chess.Piece]) -> None:
        self.board.set_piece_map(pieces)
        self.board.halfmove_clock = 0  # Another game's count could turn the verdict.
        self._on_turn(self.board.turn)

    def _on_turn(self, color: chess.Color) -> None:
        self.board.turn = color
        drop_stale_rights(self.board)
        self._take(make_fen(self.board))

    def _take(self, text: str) -> None:
        is_read = self._judge(text)
        self.fen.setText(make_fen(self.board) if is_read else " ".join(text.split()))
        self.fen.setCursorPosition(0)

    def _judge(self, text: str) -> bool:
        """The text is kept as it was typed or pasted: a game says more than its last position."""
        self.work.cancel()
        self.report.hide()
        self._text, fault, doubts = text, "", []
        try:
            refuse_too_long(text)
            self.settings.remember(_LAST_POSITION, text)
            position = read_position(text, letters=self.settings.current.letters, irregular=True)
        except InputError as error:
            fault = str(error)
        else:
            self.board, doubts = position.board.copy(stack=False), list(position.notes)
            self.work.start(partial(_answers, position.board))
        self.sides[chess.WHITE].say(tr("No verdict yet.") if fault else tr("Searching…"), fault)
        self.sides[chess.BLACK].say("")
        self.chips.set_articles(["6.9", "5.2.2"])
        show_or_hide(self.doubts, " ".join(doubts[:_MOST_DOUBTS]))
        show_or_hide(self.remark, "" if fault else " ".join(doubts_about(self.board)))
        self.turn.check(self.board.turn)
        self._leave_line()
        return not fault

    def _on_answers(self, work: Future[_Answers]) -> None:
        ending, answers = work.result()
        self.report.setVisible(self._text != _TWO_KINGS)
        # Two bare kings are where a set-up begins, and no game.
        if ending and self._text != _TWO_KINGS:
            over = ending.verdict()
            show_or_hide(self.remark, f"{over.decision} {over.reason}")
            self.chips.set_articles(over.articles)
            self.sides[chess.WHITE].say("")
            self.say(self.remark.text())
        for color, (answer, result) in answers.items():
            said = mate_sentence(answer, color), flag_sentence(not color, result)
            self.sides[color].say(*said, answer.line)
            self.say(*said)

    def _leave_line(self) -> None:
        self._timer.stop()
        self.stepper.hide()
        self.notes.setText(tr("Choose a piece and click its square. Right-click removes one."))
        self.pieces.show_pieces(self.board.piece_map())

    def _play(self, line: _Line) -> None:
        self._line, letters = line, self.settings.current.letters
        written = self.board.variation_san(line).split()
        self.notes.setText(isolate(" ".join(in_letters(word, letters) for word in written)))
        self._show_ply(0, plays_on=True)

    def _show_ply(self, ply: int, *, plays_on: bool = False) -> None:
        board = self.board.copy()
        for move in self._line[:ply]:
            board.push(move)
        label = move_labels(board, self.settings.current.letters)[-1]
        self.stepper.show_ply(ply, len(self._line), label)
        self.view.show_picture(picture_after(board))
        self._timer.stop()
        if plays_on and ply < len(self._line):
            self._timer.start()


def _answers(board: chess.Board) -> _Answers:
    """There are none after a mate."""
    ending = ending_in(board)
    colors = () if ending and ending.is_mate else chess.COLORS
    return ending, {color: flag_fall(board, color, ending) for color in colors}
