"""The column beside a question's board: the question, the means to answer it, and the verdict."""

import chess
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from touchmove.i18n import tr, trc
from touchmove.laws import Game
from touchmove.questions.question import Choice, Question
from touchmove.questions.scoresheet import before_the_sheet, numbered, written
from touchmove.widgets import look
from touchmove.widgets.answer_card import AnswerCard
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.question_board import QuestionBoard


class QuestionPanel(ScrollingColumn):
    # With the Assessment on an answer that needs only one press.
    answered = Signal(object)
    # One of several choices was made.
    changed = Signal()

    def __init__(self, board: QuestionBoard) -> None:
        super().__init__(look.GAP)
        self._board = board
        self.prompt, self.facts = plain_label(role="decision"), plain_label(role="reason")
        self.source, self.how = plain_label(role="small"), plain_label(quiet=True)
        self.watch = button(tr("Watch again"), board.act_out)
        self.show_sheet = button(tr("Scoresheet"), self._on_sheet)
        self.show_sheet.setCheckable(True)
        self.other = button("", self._on_other)
        self.sheet: SheetCard | None = None
        self.answer: AnswerCard | None = None
        # The verdict, or the end of the round.
        self.outcome: QWidget | None = None

        self._asking = Card()
        fill(
            self._asking.column,
            self.prompt,
            self.facts,
            self.source,
            self.how,
            row(self.watch, self.show_sheet, self.other, None),
        )
        fill(self.column, self._asking, Grow(None))

    @property
    def chosen(self) -> dict[Choice, str]:
        return self.answer.chosen if self.answer else {}

    @property
    def words(self) -> str:
        """The question, for a screen reader."""
        options = self.answer.choices[0].options if self.answer else ()
        labels = (label.text() for label in (self.facts, self.prompt, self.how))
        return "\n".join(filter(None, [*labels, *options]))

    def ask(self, question: Question) -> None:
        self._clear()
        self._asking.show()
        posed, self._other = question.posed, question.by_hand and question.by_hand.other_answer
        self.prompt.setText(posed.prompt)
        show_or_hide(self.facts, posed.facts)
        show_or_hide(self.source, question.source_line)
        show_or_hide(self.how, posed.how_to_answer)
        self.other.setVisible(bool(self._other))
        if self._other:
            self.other.setText(self._other[0])
            self.other.setShortcut("0")
        self.watch.setVisible(posed.scene is not None)
        self.show_sheet.setChecked(False)
        if posed.game and posed.game.plies:
            self.sheet = SheetCard(posed.game)
            self.sheet.position_chosen.connect(self._board.show_position)
            self.sheet.hide()
            self._add(self.sheet)
        self.show_sheet.setVisible(self.sheet is not None)
        if choices := question.choices:
            self.answer = AnswerCard(choices)
            self.answer.changed.connect(self._on_chosen)
            self._add(self.answer)

    def tell(self, verdict: QWidget) -> None:
        for widget in self.how, self.other, self.answer, self.sheet:
            if widget:
                widget.hide()
        self.show_sheet.setChecked(False)
        if self._board.question.explanation.scene:
            self.watch.show()
        self.outcome = verdict
        self.verticalScrollBar().setValue(0)
        self._add(verdict)

    def end(self, summary: QWidget) -> None:
        self._clear()
        self._asking.hide()
        self.outcome = summary
        self._add(summary)

    def _add(self, card: QWidget) -> None:
        self.column.insertWidget(self.column.count() - 1, card)

    def _clear(self) -> None:
        for card in filter(None, (self.sheet, self.answer, self.outcome)):
            card.hide()
            card.deleteLater()
        self.sheet = self.answer = self.outcome = None
        self.verticalScrollBar().setValue(0)

    def _on_sheet(self) -> None:
        if self.sheet:
            self.sheet.setVisible(self.show_sheet.isChecked())
            self._board.show_question()

    def _on_other(self) -> None:
        if self._other:
            self.answered.emit(self._other[1])

    def _on_chosen(self) -> None:
        if self.answer and len(self.answer.choices) == 1:
            self.answered.emit(self._board.question.mark_choices(self.chosen))
        else:
            self.changed.emit()
            # Once the choices that follow have been laid out.
            QTimer.singleShot(50, self, self._show_next_choice)

    def _show_next_choice(self) -> None:
        groups = self.answer.groups.values() if self.answer else ()
        if group := next((g for g in groups if g.isVisible() and not g.value), None):
            self.ensureWidgetVisible(group, 0, look.px(look.PADDING))


class SheetCard(Card):
    """The players' scoresheet. To choose a move shows the position after it."""

    position_chosen = Signal(object)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._boards: list[chess.Board] = [*(ply.board for ply in game.plies), game.turn.board]
        self.moves = QListWidget()
        self.moves.setAccessibleName(tr("Scoresheet"))
        self.moves.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.moves.setFlow(QListWidget.Flow.LeftToRight)
        self.moves.setWrapping(True)
        self.moves.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.moves.setSpacing(look.px(2))
        self.moves.setFixedHeight(look.px(96))
        self.moves.addItem(trc("the position before the moves", "Start"))
        for index, ply in enumerate(game.plies):
            is_reply = index and ply.board.turn == chess.BLACK
            self.moves.addItem(written(ply) if is_reply else numbered([ply]))
        self.moves.currentRowChanged.connect(self._on_row)
        if earlier := before_the_sheet(game.first_board):
            self.column.addWidget(plain_label(earlier))
        self.column.addWidget(self.moves)

    def showEvent(self, event: object) -> None:
        self.moves.setCurrentRow(-1)
        self.moves.scrollToBottom()

    def _on_row(self, index: int) -> None:
        if index >= 0:
            self.position_chosen.emit(self._boards[index])
