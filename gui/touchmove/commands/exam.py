"""`touchmove exam`: incidents for an arbiter to decide, with their answers."""

from argparse import ArgumentParser, Namespace

from touchmove.commands import print_json, rule
from touchmove.i18n import InputError, isolate, tr, without_marks
from touchmove.laws.acts import make_act
from touchmove.questions.examiner import ROUND_LENGTH, Examiner
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.kinds import topics_in
from touchmove.questions.question import Question
from touchmove.wording.clocks import make_time_control


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("Print incidents for an arbiter to decide, with their answers.")
    seed = tr("the same number gives the same questions")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=seed)
    parser.add_argument(
        "--count", type=int, default=ROUND_LENGTH, metavar="N", help=tr("the number of questions")
    )


def main(given: Namespace) -> int:
    if given.count < 1:
        raise InputError(tr("{option} must be 1 or more.", option="--count"))
    examiner, key = Examiner(given.seed, topics_in([IncidentQuestion])), []
    for number in range(1, given.count + 1):
        question = examiner.ask()
        if given.json:
            print_json(_as_json(question))
            continue
        heading = tr("Question {number}", number=number)
        printed = question.printed
        print(heading, isolate(printed.board.fen()), *printed.facts, printed.prompt, "", sep="\n")
        key += [heading, *question.key, ""]
    if key:
        print(tr("Answers"), "", *key[:-1], sep="\n")
    return 0


def case_of(question: Question) -> dict[str, object]:
    """As `rule --batch` reads it."""
    game = question.game
    assert game.clock
    return {
        "fen": game.turn.board.fen(),
        "tournament": True,
        "clock": make_time_control(game.clock.control),
        "supervised": game.regulations.supervised,
        "hand": [make_act(beat.act) for beat in question.whole_scene.beats],
    }


def _as_json(question: Question) -> dict[str, object]:
    scene, printed = question.whole_scene, question.printed
    answer = rule.as_json(scene.game, (ruling for beat in scene.beats for ruling in beat.rulings))
    text = without_marks(" ".join([*printed.facts, printed.prompt])).replace("\xa0", " ")
    articles = question.explanation.articles
    return {"text": text, **case_of(question), "answer": answer, "articles": articles}
