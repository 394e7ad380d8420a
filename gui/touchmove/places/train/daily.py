"""The short practice of each day: moments of the player's games, and drills that he missed."""

from itertools import islice
from random import randrange

from touchmove.i18n import tr, trn
from touchmove.players.progress import Progress, today
from touchmove.players.store import the_players
from touchmove.questions.examiner import Examiner
from touchmove.questions.kinds import FOR_PLAYERS, topics_in
from touchmove.questions.moment import moment_question
from touchmove.questions.question import Question, Topic
from touchmove.widgets import look
from touchmove.widgets.app import Place
from touchmove.widgets.controls import Card, button
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column, fill, row
from touchmove.widgets.round_page import RoundPage

_MOST_OF_EACH = 3


def due(progress: Progress) -> tuple[list[Question], list[Topic]]:
    """The moments that have waited longest, and the topics that were missed most."""
    # Of those never tried, the latest come first, while their game is remembered.
    waiting = [each for each in reversed(progress.moments.values()) if each.is_due(today())]
    moments = map(moment_question, sorted(waiting, key=lambda each: each.tried))
    topics = [t for t in topics_in(progress.missed, chess960=True) if t.kind in FOR_PLAYERS]
    topics.sort(key=lambda topic: -progress.missed[topic.name])
    return list(islice(filter(None, moments), _MOST_OF_EACH)), topics[:_MOST_OF_EACH]


class DailyCard(Card):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place
        self.words = plain_label(role="reason", quiet=True)
        self.start = button(tr("Start"), self._start, "primary")
        self.start.setMinimumSize(look.px(110), look.px(44))
        title = plain_label(tr("Daily practice"), role="decision")
        fill(self.column, row(Grow(column(title, self.words, spacing=0)), self.start))

    def show_progress(self, progress: Progress) -> None:
        moments, topics = due(progress)
        said = []
        if score := progress.practice.get(today()):
            said.append(tr("Right: {right} of {asked}", right=score.right, asked=score.asked))
            said.append(tr("Done for today. Come back tomorrow."))
        if moments and not score:
            said.append(
                trn("{n} moment from your games", "{n} moments from your games", len(moments))
            )
        if topics and not score:
            said.append(trn("{n} drill that you missed", "{n} drills that you missed", len(topics)))
        self.words.setText("  ·  ".join(said))
        self.start.setVisible(bool(said) and not score)
        self.setVisible(bool(said))

    def _start(self) -> None:
        place, (moments, topics) = self._place, due(the_players().current)
        examiner = Examiner(randrange(2**32), topics)
        questions = moments + [examiner.ask_about(topic.name) for topic in topics]
        if not questions:
            return

        def on_marked() -> None:
            if page.round.is_over:
                the_players().finish_practice(page.round.right, page.round.length)

        page = RoundPage(place.app, given=questions, then=lambda *_: place.show_home())
        page.marked.connect(on_marked)
        place.show_page(page)
