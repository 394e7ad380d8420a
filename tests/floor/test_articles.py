"""The Laws in brief."""

import pytest

from touchmove.laws import Reason
from touchmove.lessons.articles import articles, cited, lessons_on, search
from touchmove.lessons.library import load_library


def test_every_article_that_is_cited_has_its_paraphrase():
    numbers = {reason.article for reason in Reason if reason.article}
    numbers.update(*(lesson.articles for lesson in load_library().lessons))
    assert [number for number in numbers if not cited(number)] == []


def test_no_number_has_two_paraphrases():
    numbers = [number for article in articles() for number in article.numbers]
    assert len(numbers) == len(set(numbers))


@pytest.mark.parametrize(
    ("number", "found"),
    [("9.2.3.2", ["9.2.3"]), ("9.2.1", ["9.2"]), ("II.3.2.4", ["II"]), ("5.1", ["5.1.1", "5.1.2"])],
)
def test_a_number_finds_the_closest_or_all_under_it(number, found):
    assert [article.numbers[0] for article in cited(number)] == found


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("touch-move", "4.3"),
        ("touch move", "4.3"),
        ("resign", "5.1.2"),
        ("Phone", "11.3"),
        ("late", "6.6"),
        ("toilet", "11.2"),
        ("50 moves", "9.3"),
        ("75", "9.6"),
        ("wrong colours", "7.3"),
        ("castle rook first", "4.4.2"),
        ("both flags", "III.3"),
        ("illegal move rapid", "A.5.2"),
        ("my phone went off", "11.3"),
        ("zero tolerance", "6.6"),
        ("a.5.2", "A.5.2"),
        ("article 6.9", "6.9"),
    ],
)
def test_search(query, first):
    assert search(query)[0].numbers[0] == first


def test_an_article_lists_its_own_lessons():
    lessons = lessons_on(cited("4.4.2")[0], load_library().entries)
    assert lessons and all({"4.4", "4.4.2"} & set(lesson.articles) for lesson in lessons)
