"""The cards beside a question's board: what is asked, the verdict, and the end of a round."""

from collections.abc import Callable, Iterator, Mapping

import chess
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QListWidget

from touchmove.i18n import isolate, tr, trc
from touchmove.laws import Game
from touchmove.teach.drills import texts
from touchmove.teach.drills.incidents.texts import before_the_sheet, written
from touchmove.teach.drills.marking import Assessment
from touchmove.teach.drills.parts import Part, parts_due, parts_of
from touchmove.teach.drills.questions import Question
from touchmove.teach.drills.rounds import Round
from touchmove.widgets import look
from touchmove.widgets.controls import Card
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import fill
from touchmove.widgets.ruling_card import ArticleChips, RulingCard

_ShowArticle = Callable[[str], object]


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
            self.moves.addItem(written(ply) if is_reply else texts.numbered([ply]))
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


class VerdictCard(RulingCard):
    def __init__(
        self,
        question: Question,
        verdict: Assessment,
        chosen: Mapping[Part, str],
        show_article: _ShowArticle,
    ) -> None:
        super().__init__(show_article)
        self.show_words(
            tr("Right.") if verdict.is_right else tr("Not right."),
            "\n".join(filter(None, [verdict.remark, texts.answer(question)])),
            texts.articles(question),
            tone="accent" if verdict.is_right else "fault",
        )
        parts = parts_of(question)
        due = parts_due(parts) if parts[1:] else []
        self.lines = [line for part in due for line in _marked(part, chosen)]
        for index, line in enumerate(self.lines, 1):
            self.column.insertWidget(index, line)

    @property
    def words(self) -> str:
        said = [label.text() for label in (self.decision, *self.lines, self.reason)]
        return "\n".join([*said, " ".join(self.articles.articles)])


class EndCard(Card):
    def __init__(self, finished: Round, show_article: _ShowArticle, *, may_repeat: bool) -> None:
        super().__init__()
        score = tr("Right: {right} of {asked}", right=finished.right, asked=finished.length)
        self.score = plain_label(score, role="title")
        self.comment = plain_label(
            tr("You reached the goal. Well done!")
            if finished.is_passed
            else tr("The goal is {goal}. Try another round.", goal=finished.goal),
            role="reason",
        )
        ticks = "  ".join("✓" if is_right else "✗" for _, is_right in finished.marks)
        fill(self.column, self.score, plain_label(ticks, role="heading"), self.comment)
        if not (finished.is_passed or may_repeat):
            self.comment.hide()
        missed = [question for question, is_right in finished.marks if not is_right]
        if missed:
            chips = ArticleChips(show_article)
            chips.set_articles(dict.fromkeys(a for q in missed for a in texts.articles(q)[:1]))
            fill(self.column, plain_label(tr("What you missed will come back.")), chips)
        look.set_tone(self, "accent" if finished.is_passed else "")


def _marked(part: Part, chosen: Mapping[Part, str]) -> Iterator[QLabel]:
    """A cross and red stand by what the trainee said, never by the right answer."""

    def line(text: str, tone: str = "") -> QLabel:
        label = plain_label(text, bold=True)
        look.set_tone(label, tone)
        return label

    def titled(answer: str) -> str:
        return tr("{part}: {answer}", part=part.title, answer=answer)

    given = chosen.get(part, "")
    if not part.right:
        yield plain_label(titled(tr("Not marked: the Laws leave it open")), quiet=True)
    elif given in part.right:
        yield line(f"{isolate('✓')} {titled(given)}", "accent")
    else:
        if given:
            yield line(f"{isolate('✗')} {tr('You answered “{answer}”.', answer=given)}", "fault")
        yield line(titled(part.right[0]))
