"""A round of questions on a board of its own: drills for a player, or incidents for an arbiter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from random import randrange

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from touchmove.i18n import isolate, tr
from touchmove.players.store import the_players
from touchmove.questions.examiner import ROUND_LENGTH, Examiner, OwnGames, Round
from touchmove.questions.kinds import habit_of
from touchmove.questions.question import Assessment, Choice, Question, Topic
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, button, shortcut
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column_in, fill, refill, row, row_in
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.widgets.question_view import QuestionBoard, QuestionPanel
from touchmove.widgets.replay import DeskClock
from touchmove.widgets.ruling_card import ArticleChips, RulingCard
from touchmove.widgets.source_box import SourceBox


class RoundPage(BoardPage):
    # With the question, and whether its answer was right.
    marked = Signal(object, bool)

    round: Round
    panel: QuestionPanel

    def __init__(
        self,
        app: App,
        topics: Sequence[Topic] = (),
        subject: str = "",
        *,
        given: Sequence[Question] = (),
        length: int = ROUND_LENGTH,
        games: OwnGames | None = None,
        then: Callable[[int, int], object] | None = None,
        back: Callable[[], object] | None = None,
    ) -> None:
        """The `given` questions come first, and with no `topics` they are the whole round.

        Answers count for their kind's subject, or for `subject`, or else each for its own habit.
        With `then`, the end of the round leads on to it, with the score, and not to another round.
        Back and Esc lead to `back`, or else to the place's home.
        """
        super().__init__(app.settings)
        self._app, self._topics, self._subject = app, topics, subject
        self._length, self._then = length if topics else len(given), then
        self._given, self._back = given, back or app.show_home
        self.verdict: Assessment | None = None
        self._is_at_end = False
        self.clock = DeskClock()
        self.clock.setFixedSize(look.px(170), look.px(36))
        self.board = QuestionBoard(self.view, self.clock)
        self.source = SourceBox(app.settings, app.live.opened.path, games)
        self.count, self.score = plain_label(role="caption", wrap=False), plain_label(quiet=True)
        self.chips = [plain_label(role="chip", wrap=False) for _ in range(2)]
        self.notice = plain_label(bold=True)
        self.main = button("", self._go_on, "primary")
        self.use_wood = button(tr("Use a wooden board"), self._use_wood, "flat")
        self.wood: QWidget | None = None
        # One holds each question's panel, and the other what can be chosen only between rounds.
        self._middle, self._between = QWidget(), QWidget()
        self._panels = column_in(self._middle)
        self.sources = row_in(self._between, Grow(self.source))
        heading = heading_row("", self._back)
        heading.insertWidget(1, self.count)
        fill(heading, self.use_wood, self.clock)
        for chip in self.chips:
            chip.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        fill(self.column, heading, row(*self.chips, None), Grow(self._middle), self.notice)
        fill(self.column, self._between, row(Grow(self.score), self.main))

        self._space = shortcut(self, self.board.press_clock, Qt.Key.Key_Space)
        self._enter = shortcut(self, self.main.click, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        shortcut(self, self._on_escape, Qt.Key.Key_Escape)
        self.board.answered.connect(self._mark)
        self.board.slipped.connect(self.notify)
        self.board.ticked.connect(self._show_main)
        self.source.changed.connect(self._on_source)
        self.source.refused.connect(self.notify)
        self.begin(given)
        self.notify(the_players().problem)

    @property
    def question(self) -> Question:
        return self.board.question

    def begin(self, given: Iterable[Question] = ()) -> None:
        """A new round, which opens with the `given` questions."""
        examiner = Examiner(randrange(2**32), self._topics, self.source.games)
        self.round = Round(examiner, dict(the_players().current.missed), self._length, given)
        self.ask(self.round.ask())
        # The player has not asked for this question, so its clock waits for the first touch.
        self.board.pause()

    def ask(self, question: Question) -> None:
        question = replace(question, letters=self.settings.current.letters)
        self.verdict, self._is_at_end = None, False
        self.notify("")
        # The hand goes to the clock only if that is on show.
        self.clock.setVisible(question.posed.game is not None)
        self.board.ask(question)
        self.panel = QuestionPanel(self.board)
        self.panel.answered.connect(self._mark)
        self.panel.changed.connect(self._show_state)
        refill(self._panels, self.panel)
        self.panel.show()
        is_timed = bool(question.by_hand and question.by_hand.setup.control)
        self._space.setEnabled(is_timed)
        self.use_wood.setVisible(is_timed and self.wood is None)
        number = len(self.round.marks) + 1
        count = tr("Question {number} of {count}", number=number, count=self._length)
        self.count.setText(count if self._length > 1 else "")
        self._show_state()
        self.say(self.panel.words)

    def notify(self, text: str) -> None:
        show_or_hide(self.notice, text)
        self.say(text)

    def event(self, event: QEvent) -> bool:
        # A dialog, another place or another program must not cost the player the question.
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.board.pause()
        return super().event(event)

    def showEvent(self, event: QEvent) -> None:
        # The first question is asked before the page is in the window.
        if self.verdict is None and not event.spontaneous():
            self.say(self.notice.text())
            self.say(self.panel.words)
            self.board.act_out()

    def closeEvent(self, event: QEvent) -> None:
        self.board.stop()

    def _go_on(self) -> None:
        self.view.setFocus()
        if self.verdict is None:
            if self.panel.groups:
                self._mark(self.question.mark_choices(self.panel.chosen))
            self.board.press_clock()
        elif not self.round.is_over:
            self.ask(self.round.ask())
        elif not self._is_finished:
            self._end()
        elif self._then:
            self._then(self.round.right, self._length)
        else:
            self.begin(() if self._topics else self._given)

    @property
    def _is_finished(self) -> bool:
        """A single question has no score to show."""
        return self._is_at_end or (self._length == 1 and self.round.is_over)

    def _on_source(self) -> None:
        """A big file may be ready only after the first answer, and then serves the next round."""
        if self._is_between_rounds:
            self.begin()

    @property
    def _is_between_rounds(self) -> bool:
        return self._is_at_end or not (self.round.marks or any(self.panel.chosen.values()))

    def _on_escape(self) -> None:
        if self.board.table and self.board.hand.grip:
            self.board.hand.cancel()
        else:
            self._back()

    def _use_wood(self) -> None:
        from touchmove.widgets.wood import WoodStrip

        board = self.board
        self.use_wood.hide()
        self.wood = strip = WoodStrip(self._app, lambda: board.table, board.view, board.hand)
        board.is_on_wood = lambda: strip.seat.watcher is not None
        self.column.insertWidget(1, self.wood)

    def _mark(self, verdict: Assessment) -> None:
        if self.verdict:
            return
        question, players = self.question, the_players()
        self.verdict = verdict
        self.round.mark(question, verdict.is_right)
        subject = question.subject or self._subject or habit_of(question.topic)
        article = "".join(question.explanation.articles[:1])
        players.record_answer(subject, article, question.topic, verdict.is_right)
        self.notify(players.problem)
        self.view.setFocus()
        self.board.explain()
        card = VerdictCard(question, verdict, self.panel.chosen, self._app.show_article)
        self.panel.tell(card)
        self._show_state()
        self.say(card.words)
        self.marked.emit(question, verdict.is_right)

    def _end(self) -> None:
        self._is_at_end = True
        card = EndCard(self.round, self._app.show_article, may_repeat=not self._then)
        self.panel.end(card)
        self.count.setText("")
        self.clock.hide()
        self._show_state()
        said = (label.text() for label in (card.score, card.comment) if label.isVisibleTo(card))
        self.say(" ".join(said))

    def _show_state(self) -> None:
        played, words = self.round, [] if self._is_at_end else self.question.posed.conditions
        for chip, text in zip(self.chips, [*words, "", ""], strict=False):
            show_or_hide(chip, text)
        score = tr("Right: {right}. Goal: {goal}.", right=played.right, goal=played.goal)
        self.score.setText("" if self._is_at_end or self._length == 1 else score)
        self._between.setVisible(self._is_between_rounds and bool(self._topics) and not self._then)
        self._show_main()

    def _show_main(self) -> None:
        seconds, text, is_ready = self.board.seconds_left, "", True
        if self._is_finished:
            text = tr("Continue") if self._then else tr("Another round")
        elif self.verdict:
            text = tr("See the score") if self.round.is_over else tr("Next question (Enter)")
        elif seconds is not None:
            text = tr("Press the clock ({seconds})", seconds=ceil(seconds))
        elif len(self.panel.groups) > 1:
            text, is_ready = tr("Give the decision"), all(self.panel.chosen.values())
        self.main.setText(text)
        self.main.setVisible(bool(text))
        self.main.setEnabled(is_ready)
        # While the answer is by hand, Enter picks up and puts down.
        self._enter.setEnabled(bool(text) and seconds is None)


class VerdictCard(RulingCard):
    def __init__(
        self,
        question: Question,
        verdict: Assessment,
        chosen: dict[Choice, str],
        show_article: Callable[[str], object],
    ) -> None:
        super().__init__(show_article)
        self.show_words(
            tr("Right.") if verdict.is_right else tr("Not right."),
            "\n".join(filter(None, [verdict.remark, question.explanation.text])),
            question.explanation.articles,
            tone="accent" if verdict.is_right else "fault",
        )
        self.lines = [x for each in question.choices_due for x in _marked(each, chosen.get(each))]
        for index, line in enumerate(self.lines, 1):
            self.column.insertWidget(index, line)

    @property
    def words(self) -> str:
        said = [label.text() for label in (self.decision, *self.lines, self.reason)]
        return "\n".join([*said, " ".join(self.articles.articles)])


def _marked(choice: Choice, given: str | None) -> Iterator[QLabel]:
    """A cross and red stand by what the trainee said, never by the right answer."""
    if given and given in choice.right:
        yield plain_label(f"{isolate('✓')} {choice.titled(given)}", bold=True, tone="accent")
        return
    if given and choice.right:
        said = tr("You answered “{answer}”.", answer=given)
        yield plain_label(f"{isolate('✗')} {said}", bold=True, tone="fault")
    is_marked = bool(choice.right)
    yield plain_label(choice.titled(*choice.right[:1]), bold=is_marked, quiet=not is_marked)


class EndCard(Card):
    def __init__(
        self, finished: Round, show_article: Callable[[str], object], *, may_repeat: bool
    ) -> None:
        super().__init__()
        score = tr("Right: {right} of {asked}", right=finished.right, asked=finished.length)
        self.score = plain_label(score, role="title")
        again = tr("The goal is {goal}. Try another round.", goal=finished.goal)
        comment = tr("You reached the goal. Well done!") if finished.is_passed else again
        self.comment = plain_label(comment, role="reason")
        ticks = "  ".join("✓" if is_right else "✗" for _, is_right in finished.marks)
        fill(self.column, self.score, plain_label(ticks, role="heading"), self.comment)
        if not (finished.is_passed or may_repeat):
            self.comment.hide()
        missed = [question.explanation for question, is_right in finished.marks if not is_right]
        if missed:
            chips = ArticleChips(show_article)
            chips.set_articles(dict.fromkeys(a for each in missed for a in each.articles[:1]))
            fill(self.column, plain_label(tr("What you missed will come back.")), chips)
        look.set_tone(self, "accent" if finished.is_passed else "")
