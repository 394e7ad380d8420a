"""A round of questions, each marked at once: drills for a player or a class, or for an arbiter."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from random import randrange

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QWidget

from touchmove.i18n import directed, isolate, tr
from touchmove.players.store import shown_name, the_players
from touchmove.questions.examiner import ROUND_LENGTH, Examiner, OwnGames, Round
from touchmove.questions.kinds import habit_of
from touchmove.questions.question import Assessment, Question, Topic
from touchmove.widgets.app import App
from touchmove.widgets.controls import button, shortcut
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, row_in
from touchmove.widgets.question_page import QuestionPage, ScoreCard
from touchmove.widgets.source_box import SourceBox


class RoundPage(QuestionPage):
    # With the question, and whether its answer was right.
    marked = Signal(object, bool)

    round: Round

    def __init__(
        self,
        app: App,
        topics: Sequence[Topic] = (),
        subject: str = "",
        *,
        given: Sequence[Question] = (),
        length: int = ROUND_LENGTH,
        games: OwnGames | None = None,
        children: Sequence[str] = (),
        then: Callable[[int, int], object] | None = None,
        back: Callable[[], object] | None = None,
    ) -> None:
        """The `given` questions come first, and with no `topics` they are the whole round.

        Answers count for their kind's subject, or for `subject`, or else each for its own habit.
        `children` are the ids of players who answer in turn, each as often as the others.
        With `then`, the end of the round leads on to it, with the score, and not to another round.
        Back and Esc lead to `back`, or else to the place's home.
        """
        super().__init__(app, back or app.show_home)
        self._topics, self._subject, self._given = topics, subject, given
        self._length, self._then = length if topics else len(given), then
        # One for all rounds, so that a case comes again only in its turn.
        self._examiner = Examiner(randrange(2**32), topics)
        self._children = list(children)
        # Who answers each question of the round. Empty if the chosen player answers them all.
        self._turns: list[str] = []
        self.child = plain_label(role="title", tone="accent")
        self.absent = button(tr("Not here today"), self._on_absent, "flat")
        self.source = SourceBox(app.settings, games)
        self.use_wood = button(tr("Use a wooden board"), self._use_wood, "flat")
        self.wood: QWidget | None = None
        # It holds what can be chosen only between rounds.
        self._between = QWidget()
        self.sources = row_in(self._between, Grow(self.source))
        self.heading.insertWidget(1, self.child, 100)
        # Far from the green button, or a second click on that would send the next child away.
        self.heading.addWidget(self.absent)
        self.column.insertWidget(self.column.count() - 1, self._between)
        self.above.insertWidget(0, self.use_wood)

        self._space = shortcut(self, self.board.press_clock, Qt.Key.Key_Space)
        self.board.answered.connect(self._mark)
        self.board.slipped.connect(self.notify)
        self.board.ticked.connect(self._show_state)
        self.source.changed.connect(self.begin)
        self.source.refused.connect(self.notify)
        self.begin(given)
        self.notify(the_players().problem)

    def begin(self, given: Iterable[Question] = ()) -> None:
        """A new round, which opens with the `given` questions."""
        children = self._children
        self._turns = children * max(1, self._length // max(1, len(children)))
        missed = {} if children else dict(the_players().current.missed)
        self._examiner.games = self.source.games
        self.round = Round(self._examiner, missed, len(self._turns) or self._length, given)
        self.ask(self.round.ask())
        # The player has not asked for this question, so its clock waits for the first touch.
        self.board.pause()

    def ask(self, question: Question) -> None:
        super().ask(question)
        if self._turns:
            # The next child has yet to come to the board.
            self.board.pause()
            self.say(self.child.text())

    def event(self, event: QEvent) -> bool:
        # A dialog, another place or another program must not cost the player the question.
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.board.pause()
        return super().event(event)

    @property
    def _number(self) -> int:
        """Of the question on show."""
        return len(self.round.marks) + (self.verdict is None)

    @property
    def _answerer(self) -> str:
        """The id of the child whose turn it is, or nothing."""
        return "".join(self._turns[self._number - 1 : self._number])

    @property
    def _is_finished(self) -> bool:
        """A single question has no score to show."""
        return self.is_at_end or (self._length == 1 and self.round.is_over)

    def _go_on(self) -> None:
        self.setFocus()
        if self._is_finished and self._then:
            self._then(self.round.right, self.round.length)
        elif self._is_finished:
            self.begin(() if self._topics else self._given)
        elif self.verdict:
            self._ask_or_end(self.round.ask)
        elif self.panel.groups:
            self._mark(self.question.mark_choices(self.panel.chosen))
        else:
            self.board.press_clock()

    def _ask_or_end(self, following: Callable[[], Question]) -> None:
        if self.round.is_over:
            self.end(self._score_card())
        else:
            self.ask(following())

    def _on_absent(self) -> None:
        """The question passes to the next child, and this one is not called again."""
        child, done = self._answerer, len(self.round.marks)
        self._children.remove(child)
        self._turns[done:] = [other for other in self._turns[done:] if other != child]
        self.round.length = len(self._turns)
        self._ask_or_end(lambda: self.question)

    def _use_wood(self) -> None:
        from touchmove.widgets.wood import WoodStrip

        board = self.board
        self.wood = strip = WoodStrip(self._app, lambda: board.table, board.hand)
        board.is_on_wood = lambda: strip.seat.watcher is not None
        self.column.insertWidget(1, self.wood)
        self._show_state()

    def _mark(self, verdict: Assessment) -> None:
        if self.verdict:
            return
        question, players, is_right = self.question, the_players(), verdict.is_right
        subject = question.subject or self._subject or habit_of(question.topic)
        article = "".join(question.explanation.articles[:1])
        players.record_answer(subject, article, question.topic, is_right, self._answerer)
        self.round.mark(question, is_right)
        self.notify(players.problem)
        self.tell(verdict)
        self.marked.emit(question, is_right)

    def _show_state(self) -> None:
        played, seconds, is_timed = self.round, self.board.seconds_left, self.board.is_timed
        count = tr("Question {number} of {count}", number=self._number, count=played.length)
        score = tr("Right: {right}. Goal: {goal}.", right=played.right, goal=played.goal)
        is_counted = self._length > 1 and not self.is_at_end
        child = "" if self.is_at_end else self._answerer
        # A child's name takes the place of the count, and the count that of the score.
        self.count.setText(count if is_counted and not child else "")
        self.status.setText(count if child else score if is_counted else "")
        show_or_hide(self.child, child and _name(child))
        self.absent.setVisible(bool(child) and not self.verdict and len(self._children) > 1)
        self._space.setEnabled(is_timed)
        self.use_wood.setVisible(is_timed and not (self.wood or self.is_at_end))
        is_between = self.is_at_end or not (played.marks or any(self.panel.chosen.values()))
        may_choose = bool(self._topics) and not (self._then or self.is_projected)
        self._between.setVisible(is_between and may_choose)
        if self._is_finished:
            self._show_main(tr("Continue") if self._then else tr("Another round"))
        elif self.verdict:
            self._show_main(tr("See the score") if played.is_over else tr("Next question (Enter)"))
        elif seconds is not None:
            self._show_main(tr("Press the clock ({seconds})", seconds=ceil(seconds)))
        else:
            decide = tr("Give the decision") if len(self.panel.groups) > 1 else ""
            self._show_main(decide, is_ready=all(self.panel.chosen.values()))

    def _score_card(self) -> ScoreCard:
        played, turns = self.round, self._turns
        again = "" if self._then else tr("The goal is {goal}. Try another round.", goal=played.goal)
        comment = tr("You reached the goal. Well done!") if played.is_passed else again
        missed = tr("What you missed will come back.") if played.right < played.length else ""
        card = ScoreCard(played.right, played.length, comment, missed)
        # With no turns, all the marks are one player's, who is not named.
        ticks = dict.fromkeys(turns or [""], "")
        for number, (_, is_right) in enumerate(played.marks):
            ticks[turns[number] if turns else ""] += "✓ " if is_right else "✗ "
        for index, (child, marks) in enumerate(ticks.items()):
            line = directed(f"{isolate(marks)} {child and _name(child)}")
            card.grid.addWidget(plain_label(line, role="heading"), *divmod(index, 3))
        return card


def _name(child: str) -> str:
    """Nothing for one whom another window has removed."""
    progress = the_players().all.get(child)
    return isolate(shown_name(progress)) if progress else ""
