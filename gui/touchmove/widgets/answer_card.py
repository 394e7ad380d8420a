"""The buttons of an answer that is chosen, and the verdict on any answer."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from touchmove.i18n import is_right_to_left, isolate, tr
from touchmove.questions.question import Assessment, Choice, Question
from touchmove.widgets import look
from touchmove.widgets.controls import Card
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, row_in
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
        for button in self.buttons.values():
            button.setAccessibleDescription(choice.title)
            button.clicked.connect(self.chosen)
            group.addButton(button)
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
        for button, width in zip(self.buttons.values(), widths, strict=True):
            span = _CELLS if self._is_alone or across * width > room else _CELLS // across
            cell += -cell % span
            self._grid.addWidget(button, *divmod(cell, _CELLS), 1, span)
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
