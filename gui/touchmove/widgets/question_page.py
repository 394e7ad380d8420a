"""A page that shows questions one by one, in the window or on a projector."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from touchmove.i18n import isolate, tr
from touchmove.questions.question import Assessment, Choice, Question
from touchmove.widgets import look
from touchmove.widgets.app import App, FillScreen
from touchmove.widgets.controls import Card, button, shortcut
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, fill, refill, row
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.widgets.question_view import QuestionBoard, QuestionPanel
from touchmove.widgets.replay import DeskClock
from touchmove.widgets.ruling_card import RulingCard

_FIT_MS = 150


class QuestionPage(BoardPage):
    """A subclass decides what is asked, and when it is marked. It defines the last two methods."""

    panel: QuestionPanel

    def __init__(self, app: App, back: Callable[[], object]) -> None:
        super().__init__(app.settings)
        self._app, self._back = app, back
        self.is_projected = self.is_at_end = False
        # A class cannot scroll, so on the projector a long question shrinks until it fits.
        self._fitting = QTimer(self, interval=_FIT_MS)
        self._fitting.timeout.connect(lambda: self.panel.shrink())
        self.verdict: Assessment | None = None
        self.clock = DeskClock()
        self.clock.setFixedSize(look.px(170), look.px(36))
        self.board = QuestionBoard(self.view, self.clock)
        self.count, self.status = plain_label(role="caption", wrap=False), plain_label(quiet=True)
        self.chip = plain_label(role="chip", wrap=False)
        self.notice = plain_label(bold=True)
        self.main = button("", self._go_on, "primary")
        self.full = button(tr("Full screen"), self._toggle_projector, "flat")
        self._panels = column_in(middle := QWidget())
        self.heading = heading_row("", self._leave)
        self.heading.insertWidget(1, self.count)
        self.heading.addWidget(self.clock)
        self.chip.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.above = row(self.chip, None, self.full)
        self.below = row(Grow(self.status), self.main)
        fill(self.column, self.heading, self.above, Grow(middle), self.notice, self.below)

        self._enter = shortcut(self, self.main.click, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        shortcut(self, self._on_escape, Qt.Key.Key_Escape)
        shortcut(self, self._toggle_projector, Qt.Key.Key_F11)

    @property
    def question(self) -> Question:
        return self.board.question

    def ask(self, question: Question) -> None:
        question = replace(question, letters=self.settings.current.letters)
        self.verdict, self.is_at_end = None, False
        self.notify("")
        self._show_setting(question)
        self.board.ask(question)
        self.panel = QuestionPanel(self.board, self._show_state)
        refill(self._panels, self.panel)
        self.panel.show()
        self._show_state()
        self.say(self.panel.words)

    def tell(self, verdict: Assessment) -> None:
        """Show the mark, the right answer and why."""
        self.verdict = verdict
        self.setFocus()
        self.board.explain()
        card = VerdictCard(self.question, verdict, self._app)
        self.panel.tell(card)
        self._show_state()
        self.say(card.words)

    def end(self, card: Card) -> None:
        """Show how it went, in the place of the question."""
        self.is_at_end = True
        self.board.stop()
        self._show_setting(None)
        self.panel.end(card)
        self._show_state()
        self.say(*(label.text() for label in card.findChildren(QLabel) if label.isVisibleTo(card)))

    def notify(self, text: str) -> None:
        show_or_hide(self.notice, text)
        self.say(text)

    def set_projected(self, is_projected: bool) -> None:
        """Fill the screen, in large type."""
        if is_projected == self.is_projected:
            return
        self.is_projected = is_projected
        self._app.request(FillScreen(is_projected))
        self.full.setVisible(not is_projected)
        self._show_state()
        look.set_role(self, "projected" if is_projected else "")
        if is_projected:
            self._fitting.start()
        else:
            self._fitting.stop()
            self.panel.setStyleSheet("")

    def showEvent(self, event: QEvent) -> None:
        # The first question is asked before the page is in the window.
        if self.verdict is None and not (self.is_at_end or event.spontaneous()):
            self.say(self.notice.text())
            self.say(self.panel.words)
            self.board.act_out()

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():
            self.set_projected(False)

    def closeEvent(self, event: QEvent) -> None:
        self.board.stop()

    def _show_setting(self, question: Question | None) -> None:
        """The board, the clock and the kind of game, as far as the question has them."""
        self.show_board(bool(question and question.has_board))
        # The hand goes to the clock only if that is on show.
        self.clock.setVisible(bool(question and question.posed.game))
        show_or_hide(self.chip, question.posed.conditions if question else "")
        self.setFocus()

    def _show_main(self, text: str, *, is_ready: bool = True) -> None:
        self.main.setText(text)
        self.main.setVisible(bool(text))
        self.main.setEnabled(is_ready)
        # While the answer is by hand, Enter picks up and puts down.
        self._enter.setEnabled(bool(text) and self.board.table is None)

    def _on_escape(self) -> None:
        if self.board.table and self.board.hand.grip:
            self.board.hand.cancel()
        else:
            self._leave()

    def _toggle_projector(self) -> None:
        self.set_projected(not self.is_projected)

    def _leave(self) -> None:
        """The projector first, and then the page."""
        if self.is_projected:
            self.set_projected(False)
        else:
            self._back()

    def _go_on(self) -> None:
        """The green button was pressed."""
        raise NotImplementedError

    def _show_state(self) -> None:
        """Bring `count`, `status` and the green button up to date."""
        raise NotImplementedError


class ScoreCard(Card):
    """How it went. Its `grid` is for the details."""

    def __init__(self, right: int, asked: int, *comments: str) -> None:
        super().__init__()
        score = tr("Right: {right} of {asked}", right=right, asked=asked)
        self.score, self.grid = plain_label(score, role="title"), QGridLayout()
        comment = plain_label("\n".join(filter(None, comments)), role="reason")
        fill(self.column, self.score, comment, self.grid)


class VerdictCard(RulingCard):
    def __init__(self, question: Question, verdict: Assessment, app: App) -> None:
        super().__init__(app.show_article)
        self.show_words(
            tr("Right.") if verdict.is_right else tr("Not right."),
            "\n".join(filter(None, [verdict.remark, question.explanation.text])),
            question.explanation.articles,
            tone="accent" if verdict.is_right else "fault",
        )
        marked = verdict.chosen if verdict.is_right else question.choices_due
        self.lines = [line for each in marked for line in _marked(each, verdict.chosen.get(each))]
        for index, line in enumerate(self.lines, 1):
            self.column.insertWidget(index, line)

    @property
    def words(self) -> str:
        said = [label.text() for label in (self.decision, *self.lines, self.reason)]
        return "\n".join([*said, " ".join(self.articles.articles)])


def _marked(choice: Choice, given: str | None) -> Iterator[QLabel]:
    """A cross and red stand by what the user said, never by the right answer."""
    right = choice.titled(*choice.right)
    if given in choice.right:
        yield plain_label(f"{isolate('✓')} {right}", bold=True, tone="accent")
        return
    if given:
        said = tr("Your answer: {answer}", answer=given)
        yield plain_label(f"{isolate('✗')} {said}", bold=True, tone="fault")
    yield plain_label(right, bold=True)
