"""The mock exam: mixed questions against the clock, with no mark shown until the end."""

from collections import deque
from math import ceil
from random import randrange
from statistics import fmean
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from touchmove.i18n import tr
from touchmove.players.progress import ARBITER
from touchmove.players.store import the_players
from touchmove.questions.examiner import PASS_SHARE, Examiner
from touchmove.questions.kinds import FOR_ARBITERS, topics_in
from touchmove.questions.law import areas
from touchmove.questions.question import Assessment, Question
from touchmove.widgets.app import App
from touchmove.widgets.controls import button
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.question_page import QuestionPage, ScoreCard
from touchmove.wording.clocks import digits

QUESTIONS, MINUTES = 30, 45
_TICK_MS = 250


class MockExamPage(QuestionPage):
    def __init__(self, app: App) -> None:
        super().__init__(app, app.show_home)
        topics = topics_in(FOR_ARBITERS)
        self._areas = {topic.name: topic.area for topic in topics}
        self._paper = enumerate(Examiner(randrange(2**32), topics).paper(QUESTIONS), 1)
        self._skipped: deque[tuple[int, Question]] = deque()
        self.answers: list[tuple[Question, Assessment]] = []
        # The missed ones that have yet to be gone through.
        self._missed: deque[tuple[Question, Assessment]] = deque()
        self._deadline = monotonic() + 60 * MINUTES
        self.later = button(tr("Skip for now"), self._on_later)
        self.below.insertWidget(1, self.later)
        self._tick = QTimer(self, interval=_TICK_MS)
        self._tick.timeout.connect(self._on_tick)
        self._tick.start()
        self._ask_next()

    @property
    def _left(self) -> int:
        """How many have yet to be answered, with the one on show."""
        return QUESTIONS - len(self.answers)

    def may_leave(self) -> bool:
        if not (self._left and self.answers):
            return True
        return may_discard(self, tr("The exam is not finished. Leave it?"), tr("Leave the exam"))

    def _go_on(self) -> None:
        if self._left:
            self._hand_in()
        elif self.is_at_end:
            self._missed.extend((q, verdict) for q, verdict in self.answers if not verdict.is_right)
        if self._left:
            self._ask_next()
        elif self._missed:
            question, verdict = self._missed.popleft()
            self.ask(question)
            self.tell(verdict)
        else:
            self._show_results()

    def _ask_next(self) -> None:
        self._number, question = next(self._paper, None) or self._skipped.popleft()
        self.ask(question)

    def _hand_in(self) -> None:
        question, verdict = self.question, self.question.mark_choices(self.panel.chosen)
        self.answers.append((question, verdict))
        article = question.explanation.articles[0]
        the_players().record_answer(ARBITER, article, question.topic, verdict.is_right)

    def _on_later(self) -> None:
        self._skipped.append((self._number, self.question))
        self._ask_next()

    def _on_tick(self) -> None:
        if monotonic() < self._deadline:
            self._show_state()
            return
        if all(self.panel.chosen.values()):
            self._hand_in()
        else:
            self._skipped.append((self._number, self.question))
        late = Assessment(False, tr("Time ran out."))
        self.answers += [(each, late) for _, each in (*self._paper, *self._skipped)]
        self._show_results()
        self.notify(late.remark)

    def _show_results(self) -> None:
        self._tick.stop()
        self.count.setText(tr("Mock exam"))
        self.status.clear()
        self.end(self._score_card())
        self.notify(the_players().problem)

    def _show_state(self) -> None:
        self.later.setVisible(self._left > 1)
        if self._left:
            number, left = self._number, self._deadline - monotonic()
            self.count.setText(tr("Question {number} of {count}", number=number, count=QUESTIONS))
            self.status.setText(tr("Time left: {time}", time=digits(max(0, ceil(left)))))
            text = tr("Next") if self._left > 1 else tr("Finish")
            self._show_main(text, is_ready=all(self.panel.chosen.values()))
        elif not self.is_at_end:
            self._show_main(tr("Next question (Enter)") if self._missed else tr("See the score"))
        else:
            is_perfect = all(verdict.is_right for _, verdict in self.answers)
            self._show_main("" if is_perfect else tr("Go through what you missed"))

    def _score_card(self) -> ScoreCard:
        """With the topics, the weakest first."""
        by_area: dict[str, list[bool]] = {}
        for question, verdict in self.answers:
            by_area.setdefault(self._areas[question.topic], []).append(verdict.is_right)
        right, needed = sum(map(sum, by_area.values())), round(PASS_SHARE * QUESTIONS)
        failed = tr("To pass, you need {number}.", number=needed)
        card = ScoreCard(right, QUESTIONS, tr("You have passed.") if right >= needed else failed)
        for line, area in enumerate(sorted(by_area, key=lambda area: fmean(by_area[area]))):
            marks, title = by_area[area], areas()[area]
            tally = tr("{right} of {asked}", right=sum(marks), asked=len(marks))
            bar = QProgressBar(textVisible=False, maximum=len(marks), value=sum(marks))
            bar.setAccessibleName(title)
            cells = plain_label(title, wrap=False), bar, plain_label(tally, wrap=False)
            for place, cell in enumerate(cells):
                card.grid.addWidget(cell, line, place)
        return card
