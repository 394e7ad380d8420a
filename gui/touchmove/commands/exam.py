"""`touchmove exam`: incidents for an arbiter to decide, with their answers."""

import json
from argparse import ArgumentParser, Namespace

from touchmove.commands import rule
from touchmove.i18n import InputError, isolate, tr, without_marks
from touchmove.laws.acts import make_act
from touchmove.teach.drills import on_paper, texts
from touchmove.teach.drills.examiner import Examiner
from touchmove.teach.drills.kinds import Drill
from touchmove.teach.drills.questions import IncidentQuestion
from touchmove.teach.drills.rounds import LENGTH
from touchmove.teach.drills.topics import topics_in
from touchmove.wording.clocks import make_time_control


def description() -> str:
    return tr("Print incidents for an arbiter to decide, with their answers.")


def add_arguments(parser: ArgumentParser) -> None:
    seed = tr("the same number gives the same questions")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=seed)
    parser.add_argument(
        "--count", type=int, default=LENGTH, metavar="N", help=tr("the number of questions")
    )


def main(given: Namespace) -> int:
    if given.count < 1:
        raise InputError(tr("{option} must be 1 or more.", option="--count"))
    examiner, key = Examiner(given.seed, topics_in([Drill.INCIDENT])), []
    for number in range(1, given.count + 1):
        question = examiner.ask()
        assert isinstance(question, IncidentQuestion)
        if given.json:
            print(json.dumps(_as_json(question), ensure_ascii=False), flush=True)
            continue
        heading = tr("Question {number}", number=number)
        position = isolate(question.told[0].before.turn.board.fen())
        print(heading, position, *on_paper.asking(question), "", sep="\n")
        key += [heading, *on_paper.answering(question), ""]
    if key:
        print(tr("Answers"), "", *key[:-1], sep="\n")
    return 0


def case_of(question: IncidentQuestion) -> dict[str, object]:
    """As `rule --batch` reads it."""
    game = question.game
    assert game.clock
    return {
        "fen": game.turn.board.fen(),
        "tournament": True,
        "clock": make_time_control(game.clock.control),
        "supervised": game.regulations.supervised,
        "hand": [make_act(act) for act in question.acts],
    }


def _as_json(question: IncidentQuestion) -> dict[str, object]:
    rulings = (ruling for beat in question.beats for ruling in beat.rulings)
    answer = rule.as_json(question.decision.left, rulings)
    text = without_marks(" ".join(on_paper.asking(question))).replace("\xa0", " ")
    return {
        "text": text,
        **case_of(question),
        "answer": answer,
        "articles": texts.articles(question),
    }
