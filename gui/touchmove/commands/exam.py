"""`touchmove exam`: questions for an arbiter, with their answers."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from touchmove.commands import print_json, rule
from touchmove.i18n import InputError, isolate, listed, tr, trn, without_marks
from touchmove.laws import Game, acts_of
from touchmove.laws.acts import Act, PressClock, Wait, make_act
from touchmove.lessons.playing import LEAVE, perform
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
    words = listed([_ALL, *areas()])
    topic = tr("these topics, and questions with no board too: {topics}", topics=words)
    parser.add_argument("--topic", action="extend", nargs="+", metavar="WORD", help=topic)


def main(given: Namespace) -> int:
    if not 1 <= given.count <= _MOST_QUESTIONS:
        too_many = tr("{option} can be at most {most}.", option="--count", most=_MOST_QUESTIONS)
        too_few = tr("{option} must be 1 or more.", option="--count")
        raise InputError(too_few if given.count < 1 else too_many)
    topics = _chosen(given.topic) if given.topic else topics_in([IncidentQuestion])
    key, number = [], 0
    for number, question in enumerate(Examiner(given.seed, topics).paper(given.count), 1):
        if given.json:
            print_json(as_json(question))
            continue
        heading, printed = tr("Question {number}", number=number), question.printed
        print(heading)
        if question.has_board:
            print(isolate(question.board.fen()), printed.facts, printed.prompt, "", sep="\n")
        else:
            print(printed.prompt, *(f"- {o}" for o in question.choices[0].options), "", sep="\n")
        key += [heading, *question.key, ""]
    if key:
        print(tr("Answers"), "", *key[:-1], sep="\n")
    if number < given.count:
        only = trn(
            "These topics have only {n} question.", "These topics have only {n} questions.", number
        )
        print(only, file=sys.stderr)
    return 0


def _chosen(typed: list[str]) -> list[Topic]:
    """Raises InputError for a word that is no topic."""
    words = " ".join(typed).replace(",", " ").lower().split() or [""]
    for word in words:
        if word not in (known := [_ALL, *areas()]):
            names = {"word": word, "topics": listed(known)}
            raise InputError(tr("There is no topic “{word}”. Choose from: {topics}", **names))
    return topics_in(FOR_ARBITERS, areas=() if _ALL in words else words)


def as_json(question: Question) -> dict[str, object]:
    """An incident has the keys that `rule --batch` reads, and the answer that it prints."""
    printed, explanation = question.printed, question.explanation
    text = without_marks(" ".join([*printed.facts.splitlines(), printed.prompt])).replace(
        "\xa0", " "
    )
    if not isinstance(question, IncidentQuestion):
        [choice] = question.choices
        answer = {"choices": choice.options, "right": choice.right[0], "why": explanation.text}
        return {"text": text, **answer, "articles": explanation.articles}
    game = question.game
    assert game.clock
    hand = [*_lead_up(game), *(beat.act for beat in question.beats)]
    start = Game.start(game.first_board, game.regulations, game.clock.control)
    scene = perform(start, hand, tournament=True)
    return {
        "text": text,
        "fen": game.first_board.fen(),
        "chess960": game.first_board.chess960,
        "tournament": True,
        "clock": make_time_control(game.clock.control),
        "supervised": game.regulations.supervised,
        "default_time": game.regulations.default_time,
        "no_draw_before": game.regulations.no_draw_before,
        "hand": list(map(make_act, hand)),
        "answer": rule.as_json(scene.game, (r for beat in scene.beats for r in beat.rulings)),
        "articles": explanation.articles,
    }


def _lead_up(game: Game) -> Iterator[Act]:
    """The acts that bring this game about. Only its last two moves take time."""
    assert game.clock
    control = game.clock.control
    if not game.watched:
        yield LEAVE
    for index, ply in enumerate(game.plies):
        assert ply.move
        if index >= len(game.plies) - 2:
            earned = control.periods[0].seconds + control.increment * (2 + index // 2)
            yield Wait(earned - game.clock[ply.color].seconds)
        yield from (*acts_of(ply.board, ply.move), PressClock())
