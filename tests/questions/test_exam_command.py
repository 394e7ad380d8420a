"""`touchmove exam --topic`."""

import json

import pytest

from touchmove.cli import main
from touchmove.questions.kinds import topics_in
from touchmove.questions.law import LawQuestion


def rows(capsys, *arguments):
    assert main(["exam", "--lang", "en", "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_all_adds_questions_with_no_board_to_the_incidents(capsys):
    assert all("hand" in row for row in rows(capsys, "--count", "3"))
    asked = rows(capsys, "--topic", "all", "--count", "6")
    plain = [row for row in asked if "fen" not in row]
    assert (len(asked), len(plain)) == (6, 3)
    assert all(row["text"] and row["articles"] and row["right"] in row["choices"] for row in plain)
    assert asked == rows(capsys, "--topic", "all", "--count", "6")


@pytest.mark.parametrize(
    "typed", ["appeals disabled", "Appeals,disabled", "appeals --topic disabled"]
)
def test_chosen_topics_give_each_of_their_questions_once(capsys, typed):
    topics = topics_in([LawQuestion], areas=["appeals", "disabled"])
    asked = rows(capsys, "--count", "500", "--topic", *typed.split())
    assert len(asked) == len({row["text"] for row in asked}) == len(topics)


def test_the_text_has_the_options_and_then_the_key(capsys):
    main(["exam", "--lang", "en", "--topic", "appeals", "--count", "500"])
    printed = capsys.readouterr()
    paper, key = printed.out.split("\nAnswers\n")
    right = key.split("The right answer: ")[1].splitlines()[0]
    assert f"- {right}" in paper and "These topics have only" in printed.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--topic", "fones"], "phones"), (["--topic", ""], "all"), (["--count", "10001"], "10000")],
)
def test_bad_input_is_refused_with_what_would_do(capsys, arguments, cause):
    assert main(["exam", "--lang", "en", *arguments]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out
