"""`touchmove exam`: questions for an arbiter, with their answers."""

import sys
from argparse import ArgumentParser, Namespace

from touchmove.commands import print_json, rule
from touchmove.i18n import InputError, isolate, listed, tr, trn, without_marks
from touchmove.laws.acts import make_act
from touchmove.questions.examiner import ROUND_LENGTH, Examiner
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.kinds import FOR_ARBITERS, topics_in
from touchmove.questions.law import areas
from touchmove.questions.question import Question, Topic
from touchmove.wording.clocks import make_time_control

_MOST_QUESTIONS = 10_000
_ALL = "all"


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("Print incidents for an arbiter to decide, with their answers.")
    seed = tr("the same number gives the same questions")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=seed)
    count = tr("the number of questions, at most {most}", most=_MOST_QUESTIONS)
    parser.add_argument("--count", type=int, default=ROUND_LENGTH, metavar="N", help=count)
    topic = tr("these topics, and questions with no board too: {topics}", topics=_topic_words())
    parser.add_argument("--topic", action="extend", nargs="+", metavar="WORD", help=topic)


def main(given: Namespace) -> int:
    if given.count < 1:
        raise InputError(tr("{option} must be 1 or more.", option="--count"))
    if given.count > _MOST_QUESTIONS:
        raise InputError(
            tr("{option} can be at most {most}.", option="--count", most=_MOST_QUESTIONS)
        )
    topics = _chosen(given.topic) if given.topic else topics_in([IncidentQuestion])
    key, number = [], 0
    for number, question in enumerate(Examiner(given.seed, topics).paper(given.count), 1):
        if given.json:
            print_json(as_json(question))
            continue
        heading, printed = tr("Question {number}", number=number), question.printed
        position = [isolate(printed.board.fen())] if question.has_board else []
        options = (f"- {option}" for option in printed.options)
        print(heading, *position, *printed.facts, printed.prompt, *options, "", sep="\n")
        key += [heading, *question.key, ""]
    if key:
        print(tr("Answers"), "", *key[:-1], sep="\n")
    if number < given.count:
        only = trn(
            "These topics have only {n} question.", "These topics have only {n} questions.", number
        )
        print(only, file=sys.stderr)
    return 0


def _topic_words() -> str:
    return listed([_ALL, *areas()])


def _chosen(typed: list[str]) -> list[Topic]:
    """Raises InputError for a word that is no topic."""
    words = " ".join(typed).replace(",", " ").lower().split() or [""]
    for word in words:
        if word not in (_ALL, *areas()):
            problem = tr(
                "There is no topic “{word}”. Choose from: {topics}",
                word=word,
                topics=_topic_words(),
            )
            raise InputError(problem)
    return topics_in(FOR_ARBITERS, areas=() if _ALL in words else words)


def as_json(question: Question) -> dict[str, object]:
    """An incident has the keys that `rule --batch` reads, and the answer that it prints."""
    printed, explanation = question.printed, question.explanation
    text = without_marks(" ".join([*printed.facts, printed.prompt])).replace("\xa0", " ")
    if not isinstance(question, IncidentQuestion):
        [choice] = question.choices
        answer = {"choices": choice.options, "right": choice.right[0], "why": explanation.text}
        return {"text": text, **answer, "articles": explanation.articles}
    game, scene = question.game, question.whole_scene
    assert game.clock
    return {
        "text": text,
        "fen": game.turn.board.fen(),
        "chess960": game.turn.board.chess960,
        "tournament": True,
        "clock": make_time_control(game.clock.control),
        "supervised": game.regulations.supervised,
        "default_time": game.regulations.default_time,
        "no_draw_before": game.regulations.no_draw_before,
        "hand": [make_act(beat.act) for beat in scene.beats],
        "answer": rule.as_json(scene.game, (r for beat in scene.beats for r in beat.rulings)),
        "articles": explanation.articles,
    }
