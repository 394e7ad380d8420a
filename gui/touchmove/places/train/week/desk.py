"""The paperwork of a round: the pairing list before it, and the result slip after it."""

from collections.abc import Callable

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from touchmove.i18n import isolate, tr
from touchmove.widgets import look
from touchmove.widgets.controls import Card, Choices, button
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import ColumnPage
from touchmove.wording.pieces import player_name

# World champions fill the other boards.
_OTHERS = (
    ("Menchik", "Lasker"),
    ("Capablanca", "Rudenko"),
    ("Bykova", "Euwe"),
    ("Tal", "Rubtsova"),
    ("Smyslov", "Steinitz"),
    ("Petrosian", "Botvinnik"),
)
# How many of the page's questions were right at the first try, and how many it had.
Then = Callable[[int, int], object]


class _DeskPage(ColumnPage):
    """A paper, and questions about it. Each appears when the one before it has been answered."""

    def __init__(self, title: str, back: Callable[[], object], then: Then) -> None:
        super().__init__(title, back, width=720)
        self.paper, self._card = Card(), Card()
        self.questions: list[Choices] = []
        self.remark = plain_label(role="heading")
        self.go_on = button(tr("Continue"), self._finish, "primary")
        self._then = then
        self._missed: set[int] = set()
        self.go_on.hide()
        fill(self.column, self.paper, self._card, row(Grow(self.remark), self.go_on), None)

    def ask(self, text: str, options: dict[object, str], answer: object, hint: str) -> Choices:
        index, choices = len(self.questions), Choices(text, options)
        look.set_role(choices.caption, "heading")
        choices.chosen.connect(lambda value: self._on_chosen(index, value == answer, hint))
        self.questions.append(choices)
        self._card.column.addWidget(choices)
        choices.setVisible(not index)
        return choices

    def tabulate(self, rows: list[tuple[str, ...]]) -> None:
        # White stands on the left in every language, as its score does in "1-0".
        table = QWidget()
        table.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, cells in enumerate(rows):
            for column, text in enumerate(cells):
                label = plain_label(isolate(text), role="reason" if line else "caption")
                grid.addWidget(label, line, column)
        self.paper.column.addWidget(table)

    def _on_chosen(self, index: int, is_right: bool, hint: str) -> None:
        is_last = index + 1 == len(self.questions)
        praise = tr("Well done.") if is_last else ""
        self.remark.setText(praise if is_right else f"{tr('Not that one.')} {hint}")
        look.set_tone(self.remark, "accent" if is_right else "")
        announce(self, self.remark.text())
        if not is_right:
            self._missed.add(index)
            # A chosen button is green, which would say "right".
            question = self.questions[index]
            wrong = question.buttons[question.value]
            wrong.group().setExclusive(False)
            wrong.setChecked(False)
            wrong.group().setExclusive(True)
            return
        self.questions[index].settle()
        if is_last:
            self.go_on.show()
            self.go_on.setFocus()
        else:
            # Tab leads there. With the focus, its first answer would look like the right one.
            self.questions[index + 1].show()
            announce(self, self.questions[index + 1].caption.text())

    def _finish(self) -> None:
        self._then(len(self.questions) - len(self._missed), len(self.questions))


class PairingsPage(_DeskPage):
    def __init__(
        self, name: str, board: int, color: chess.Color, back: Callable[[], object], then: Then
    ) -> None:
        super().__init__(tr("The pairing list"), back, then)
        pairs = [*_OTHERS[: board - 1], _pair(name, color), *_OTHERS[board:]]
        self.tabulate([_headings(), *((str(n), *pair) for n, pair in enumerate(pairs, 1))])
        self.ask(
            tr("Find “{name}” on the list. Which is your board?", name=name),
            {number: str(number) for number in range(1, len(pairs) + 1)},
            board,
            tr("The board’s number is at the start of your line."),
        )
        self.ask(
            tr("Which colour do you have?"),
            {each: player_name(each) for each in chess.COLORS},
            color,
            tr("The first name on a line has White."),
        )


class SlipPage(_DeskPage):
    def __init__(
        self,
        name: str,
        board: int,
        color: chess.Color,
        result: str,
        back: Callable[[], object],
        then: Then,
    ) -> None:
        super().__init__(tr("The result slip"), back, then)
        self.tabulate([_headings(), (str(board), *_pair(name, color))])
        won = {"1-0": tr("White won the game."), "0-1": tr("Black won the game.")}
        won |= {"0-0": tr("Both players lost the game.")} if result == "0-0" else {}
        self.paper.column.addWidget(
            plain_label(won.get(result, tr("The game was drawn.")), bold=True)
        )
        self.ask(
            tr("Agree the result with your opponent. What goes on the slip?"),
            {each: isolate(each.replace("1/2", "½")) for each in ("1-0", "1/2-1/2", *won)},
            result if result in won else "1/2-1/2",
            tr("White’s score comes first: 1 for a win, ½ for a draw, 0 for a loss."),
        )
        self.ask(
            tr("Your opponent has signed. And you?"),
            {False: tr("Sign without looking"), True: tr("Read it, then sign")},
            True,
            tr("A signed result stands, even if it is wrong."),
        )
        self.ask(
            tr("What happens to the slip?"),
            {True: tr("I take it to the arbiter"), False: tr("I take it home")},
            True,
            tr("The result counts when the arbiter has it."),
        )


def _headings() -> tuple[str, ...]:
    return tr("Board"), player_name(chess.WHITE), player_name(chess.BLACK)


def _pair(name: str, color: chess.Color) -> tuple[str, str]:
    return (name, tr("Computer")) if color else (tr("Computer"), name)
