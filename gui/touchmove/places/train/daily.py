"""The short practice of each day: moments of the player's games, and drills that he missed."""

from itertools import islice
from random import randrange

from touchmove.players.progress import Progress, StoredTally, today
from touchmove.players.store import the_players
from touchmove.questions.examiner import Examiner
from touchmove.questions.kinds import topics_in
from touchmove.questions.moment import moment_question
from touchmove.questions.question import Question, Topic
from touchmove.widgets.app import Place

_MOST_OF_EACH = 3


def due(progress: Progress) -> tuple[list[Question], list[Topic]]:
    """The moments that have waited longest, and the topics that were missed most."""
    # Of those never tried, the latest come first, while their game is remembered.
    waiting = [each for each in reversed(progress.moments.values()) if each.is_due(today())]
    moments = map(moment_question, sorted(waiting, key=lambda each: each.tried))
    topics = topics_in(progress.missed, chess960=True) if progress.missed else []
    topics.sort(key=lambda topic: -progress.missed[topic.name])
    return list(islice(filter(None, moments), _MOST_OF_EACH)), topics[:_MOST_OF_EACH]


def practise(place: Place) -> None:
    from touchmove.widgets.round_page import RoundPage

    moments, topics = due(the_players().current)
    examiner = Examiner(randrange(2**32), topics)

    def on_marked() -> None:
        if page.round.is_over:
            day, score = today(), StoredTally(page.round.right, page.round.length)
            the_players().change(lambda progress: progress.practice.setdefault(day, score))

    if questions := moments + [examiner.ask_about(topic.name) for topic in topics]:
        page = RoundPage(place.app, given=questions, then=lambda *_: place.show_home())
        page.marked.connect(on_marked)
        place.show_page(page)
