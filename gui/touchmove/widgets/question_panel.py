"""The column beside a question's board: the question, the means to answer it, and the verdict."""

from collections.abc import Callable, Iterator, Mapping

import chess
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QGridLayout,
    QLabel,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from touchmove.i18n import is_right_to_left, isolate, tr, trc
from touchmove.laws import Game
from touchmove.questions.question import (
    Assessment,
    Choice,
    Question,
    before_the_sheet,
    numbered,
    written,
)
from touchmove.widgets import look
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import STYLED, Grow, fill, row, row_in
from touchmove.widgets.pages import ScrollingColumn
from touchmove.widgets.question_board import QuestionBoard
from touchmove.widgets.ruling_card import RulingCard

# A line is this many cells wide, so that it divides by two and by three.
_CELLS = 6


class AnswerCard(Card):
    """Which choices are on show follows from the player's own first answer, not the right one."""

    changed = Signal()

    def __init__(self, choices: list[Choice]) -> None:
        super().__init__()
        self.choices = choices
        self.groups = {choice: _Options(choice, is_alone=len(choices) == 1) for choice in choices}
        for group in self.groups.values():
            group.chosen.connect(self._on_chosen)
            self.column.addWidget(group)
        self._show_choices()

    @property
    def chosen(self) -> dict[Choice, str]:
        """For each choice on show, its answer or nothing."""
        return {
            choice: group.value for choice, group in self.groups.items() if not group.isHidden()
        }

    def _on_chosen(self) -> None:
        self._show_choices()
        self.changed.emit()

    def _show_choices(self) -> None:
        first = self.groups[self.choices[0]].value
        for choice, group in self.groups.items():
            group.setHidden(not choice.is_asked(first))


class _Options(QWidget):
    """Several buttons to a line, but a long one has a line to itself."""

    chosen = Signal()

    def __init__(self, choice: Choice, *, is_alone: bool) -> None:
        super().__init__()
        self.buttons = {
            option: _Option(option, number if is_alone else 0)
            for number, option in enumerate(choice.options, 1)
        }
        self._is_alone = is_alone
        self._grid, group = QGridLayout(self), QButtonGroup(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(look.px(6))
        for column in range(_CELLS):
            self._grid.setColumnStretch(column, 1)
        if choice.title:
            self._grid.addWidget(plain_label(choice.title, role="caption"), 0, 0, 1, _CELLS)
        for each in self.buttons.values():
            each.setAccessibleDescription(choice.title)
            each.clicked.connect(self.chosen)
            group.addButton(each)
        self._arrange()

    @property
    def value(self) -> str:
        return next((option for option, each in self.buttons.items() if each.isChecked()), "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _arrange(self) -> None:
        room = self.width() + self._grid.spacing()
        widths = [each.natural_width + self._grid.spacing() for each in self.buttons.values()]
        across = 3 if len(widths) % 2 and 3 * max(widths) <= room else 2
        cell = _CELLS
        for each, width in zip(self.buttons.values(), widths, strict=True):
            span = _CELLS if self._is_alone or across * width > room else _CELLS // across
            cell += -cell % span
            self._grid.addWidget(each, *divmod(cell, _CELLS), 1, span)
            cell += span


class _Option(QPushButton):
    """Its words wrap. With a number, that key presses it."""

    def __init__(self, text: str, number: int) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setAccessibleName(text)
        # Without the mark, a Latin answer would have its key on the left, as a move has its number.
        key = "\u200f" * is_right_to_left() + isolate(str(number))
        self._words = plain_label(f"{key}   {text}" if number else text)
        if number:
            self.setShortcut(str(number))
        else:
            self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._margin = look.px(12 if number else 6)
        self._inside = row_in(self, spacing=STYLED, margin=STYLED)
        self._inside.setContentsMargins(self._margin, look.px(7), self._margin, look.px(7))
        self._inside.addWidget(self._words)
        self.toggled.connect(lambda is_on: look.set_tone(self._words, "accent" if is_on else ""))

    @property
    def natural_width(self) -> int:
        return self._words.fontMetrics().horizontalAdvance(self._words.text()) + 3 * self._margin

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._inside.minimumSize()


class VerdictCard(RulingCard):
    def __init__(
        self,
        question: Question,
        verdict: Assessment,
        chosen: Mapping[Choice, str],
        show_article: Callable[[str], object],
    ) -> None:
        super().__init__(show_article)
        self.show_words(
            tr("Right.") if verdict.is_right else tr("Not right."),
            "\n".join(filter(None, [verdict.remark, question.explanation.text])),
            question.explanation.articles,
            tone="accent" if verdict.is_right else "fault",
        )
        self.lines = [line for choice in question.choices_due for line in _marked(choice, chosen)]
        for index, line in enumerate(self.lines, 1):
            self.column.insertWidget(index, line)

    @property
    def words(self) -> str:
        said = [label.text() for label in (self.decision, *self.lines, self.reason)]
        return "\n".join([*said, " ".join(self.articles.articles)])


def _marked(choice: Choice, chosen: Mapping[Choice, str]) -> Iterator[QLabel]:
    """A cross and red stand by what the trainee said, never by the right answer."""

    def line(text: str, tone: str = "") -> QLabel:
        label = plain_label(text, bold=True)
        look.set_tone(label, tone)
        return label

    def titled(answer: str) -> str:
        return tr("{part}: {answer}", part=choice.title, answer=answer)

    given = chosen.get(choice, "")
    if not choice.right:
        yield plain_label(titled(tr("Not marked: the Laws leave it open")), quiet=True)
    elif given in choice.right:
        yield line(f"{isolate('✓')} {titled(given)}", "accent")
    else:
        if given:
            yield line(f"{isolate('✗')} {tr('You answered “{answer}”.', answer=given)}", "fault")
        yield line(titled(choice.right[0]))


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
