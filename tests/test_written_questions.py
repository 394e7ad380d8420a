"""The questions with no board, as data: what each needs, and that guessing does not pay."""

import re
from collections import Counter

import pytest

from touchmove.i18n import text_tables
from touchmove.lessons.articles import cited

DATA = text_tables("questions.toml")
QUESTIONS = DATA["question"]


def choices(question):
    return [question["right"], *question["wrong"]]


def ids_of(is_faulty):
    return [question["id"] for question in QUESTIONS if is_faulty(question)]


def test_there_are_enough_on_each_subject():
    topics = Counter(question["topic"] for question in QUESTIONS)
    assert topics.total() >= 120
    assert set(topics) <= {topic["id"] for topic in DATA["topic"]}
    for topic in "conduct", "phones", "scoresheets", "disabled", "arbiter", "appeals":
        assert topics[topic] >= 10
    chapters = {question["articles"][0].split(".")[0] for question in QUESTIONS}
    assert chapters >= {"6", "8", "9", "10", "11", "12", "A", "B", "C", "D", "I", "II", "III"}


@pytest.mark.parametrize("key", ["id", "text"])
def test_none_comes_twice(key):
    assert len({question[key] for question in QUESTIONS}) == len(QUESTIONS)


def test_each_has_three_or_four_different_choices():
    assert ids_of(lambda q: not 3 <= len(set(choices(q))) == len(choices(q)) <= 4) == []


def test_each_article_opens_one_entry():
    assert ids_of(lambda q: {len(cited(number)) for number in q["articles"]} != {1}) == []


def test_none_gives_its_article_away():
    number = re.compile(r"\b(\d+|[A-D]|I+)\.\d|Article|Appendix")
    assert ids_of(lambda q: number.search(" ".join([q["text"], *choices(q)]))) == []


def test_one_that_asks_about_the_manual_says_so_in_its_reason_and_its_entry():
    def is_unmarked(question):
        [entry] = cited(question["articles"][0])
        return "Manual" in question["text"] and not ("Manual" in question["why"] and entry.manual)

    assert ids_of(is_unmarked) == []
    assert ids_of(lambda q: q.get("by_manual", False) != ("Manual" in q["why"])) == []


@pytest.mark.parametrize("pick", [max, min])
def test_neither_the_longest_nor_the_shortest_is_a_good_guess(pick):
    hits = ids_of(lambda q: pick(reversed(choices(q)), key=len) == q["right"])
    assert 0.15 < len(hits) / len(QUESTIONS) < 0.35


def test_the_only_yes_or_the_only_no_is_not_a_good_guess():
    guesses = []
    for question in QUESTIONS:
        words = [re.split(r"\W", choice)[0] for choice in choices(question)]
        guesses += [word == words[0] for word in ("Yes", "No") if words.count(word) == 1]
    assert sum(guesses) / len(guesses) < 0.5
