"""The column beside a question's board: the question, the means to answer it, and the verdict."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from touchmove.i18n import tr
from touchmove.teach.drills import marking, texts
from touchmove.teach.drills.parts import Part, parts_of
from touchmove.teach.drills.questions import IncidentQuestion, MoveQuestion, Question, TouchQuestion
from touchmove.widgets import look
from touchmove.widgets.answer_card import AnswerCard
from touchmove.widgets.cards import SheetCard
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.question_board import QuestionBoard


class QuestionPanel(ScrollingColumn):
    # With the Assessment on an answer that needs only one press.
    answered = Signal(object)
    # A part of a longer answer was chosen.
    changed = Signal()

    def __init__(self, board: QuestionBoard) -> None:
        super().__init__(look.GAP)
        self._board = board
        self.prompt, self.facts = plain_label(role="decision"), plain_label(role="reason")
        self.source, self.how = plain_label(role="small"), plain_label(quiet=True)
        self.watch = button(tr("Watch again"), board.act_out)
        self.show_sheet = button(tr("Scoresheet"), self._on_sheet)
        self.show_sheet.setCheckable(True)
        self.free = button(tr("I may make any legal move"), self._on_free)
        self.free.setShortcut("0")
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
            row(self.watch, self.show_sheet, self.free, None),
        )
        fill(self.column, self._asking, Grow(None))

    @property
    def chosen(self) -> dict[Part, str]:
        """Of the parts that are on show."""
        groups = self.answer.groups if self.answer else {}
        return {part: group.value for part, group in groups.items() if not group.isHidden()}

    @property
    def words(self) -> str:
        """The question, for a screen reader."""
        options = self.answer.parts[0].options if self.answer else ()
        labels = (label.text() for label in (self.facts, self.prompt, self.how))
        return "\n".join(filter(None, [*labels, *options]))

    def ask(self, question: Question) -> None:
        self._clear()
        self._asking.show()
        self.prompt.setText(texts.prompt(question))
        show_or_hide(self.facts, texts.facts(question))
        show_or_hide(self.source, texts.source_line(question))
        show_or_hide(self.how, _how_to_answer(question))
        self.free.setVisible(isinstance(question, TouchQuestion))
        self.watch.setVisible(self._board.may_act_out)
        self.show_sheet.setChecked(False)
        if isinstance(question, IncidentQuestion) and question.decision.found.plies:
            self.sheet = SheetCard(question.decision.found)
            self.sheet.position_chosen.connect(self._board.show_position)
            self.sheet.hide()
            self._add(self.sheet)
        self.show_sheet.setVisible(self.sheet is not None)
        if parts := parts_of(question):
            self.answer = AnswerCard(parts)
            self.answer.changed.connect(self._on_chosen)
            self._add(self.answer)

    def tell(self, verdict: QWidget) -> None:
        for widget in self.how, self.free, self.answer, self.sheet:
            if widget:
                widget.hide()
        self.show_sheet.setChecked(False)
        self.watch.setVisible(self._board.may_act_out)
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

    def _on_free(self) -> None:
        if isinstance(self._board.question, TouchQuestion):
            self.answered.emit(marking.mark_free(self._board.question))

    def _on_chosen(self) -> None:
        if self.answer and not isinstance(self._board.question, IncidentQuestion):
            self.answered.emit(marking.mark_parts(self.answer.parts, self.chosen))
        else:
            self.changed.emit()
            # Once the parts that follow have been laid out.
            QTimer.singleShot(50, self, self._show_next_part)

    def _show_next_part(self) -> None:
        groups = self.answer.groups.values() if self.answer else ()
        if group := next((g for g in groups if g.isVisible() and not g.value), None):
            self.ensureWidgetVisible(group, 0, look.px(look.PADDING))


def _how_to_answer(question: Question) -> str:
    if isinstance(question, TouchQuestion):
        return tr("Show on the board a move that you must make.")
    if isinstance(question, IncidentQuestion):
        return tr("You are the arbiter. What do you decide?")
    if not isinstance(question, MoveQuestion):
        return ""
    how = tr("Make the whole move by hand, then press the clock with Space.")
    if question.game.turn.board.chess960:
        how += " " + tr("To set the king beside the board, drop it on its rook.")
    return how
