"""The Laws in brief."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from touchmove.i18n import set_language
from touchmove.laws import Reason
from touchmove.lessons.articles import articles, cited, lessons_on, search
from touchmove.lessons.library import load_library, shipped_in
from touchmove.places.arbiter.laws_in_brief import ArticleDialog, Projector

# Every number in the Laws, as the Arbiters' Manual prints them. 3.1-3 is 3.1, 3.2 and 3.3.
LAWS = """
0.1-2 1.1-5 1.4.1-2 2.1-4 3.1-10 3.1.1-3 3.7.1-3 3.7.3.1-5 3.8.1-2 3.8.2.1-2 3.8.2.1.1-2
3.8.2.2.1-2 3.9.1-2 3.10.1-3 4.1-9 4.2.1-2 4.3.1-3 4.4.1-4 4.6.1-3 4.7.1-3 5.1.1-2 5.2.1-3
6.1-12 6.2.1-6 6.2.1.1-2 6.3.1-2 6.7.1-2 6.10.1-2 6.11.1-4 6.12.1-2 7.1-6 7.2.1-2 7.4.1-3 7.5.1-5
8.1-7 8.1.1-6 8.1.1.1-2 8.5.1-3 9.1-6 9.1.1-2 9.1.2.1-3 9.2.1-3 9.2.3.1-2 9.3.1-2 9.5.1-3 9.6.1-2
10.1-2 11.1-12 11.2.1-4 11.2.3.1-3 11.3.1-4 11.3.2.1-2 12.1-9 12.2.1-7 12.9.1-9
A.1-6 A.4.1-3 A.5.1-5 A.5.1.1-2 B.1-4 B.2.1-3 C.1-13 C.9.1-3 C.10.1-3 C.10.1.1-3 C.10.2.1-3
C.10.3.1-4 C.13.1-6 D.1-2 D.1.1-4 D.1.4.1-2 D.2.1-11 D.2.3.1-3 D.2.6.1-2 D.2.10.1-6
I.1-14 I.1.1-2 I.2.1-7 I.8.1-3 I.9.1-3 I.12.1-2 II.1-3 II.2.1-3 II.3.1-2 II.3.2.1-7
III.1-6 III.2.1-2 III.3.1-1 III.3.1.1-2 III.5.1-3 III.6.1-2 III.6.1.1-2
"""
NUMBERS = [
    f"{heading}.{last}"
    for heading, most in re.findall(r"(\S+)\.1-(\d+)", LAWS)
    for last in range(1, int(most) + 1)
]


def firsts(found):
    return [article.numbers[0] for article in found]


def test_every_number_of_the_laws_has_an_entry_nearer_than_its_chapter():
    def is_covered(number):
        owns = [own for article in cited(number) for own in article.numbers]
        return any("." in own for own in owns)

    assert len(NUMBERS) > 350
    assert [number for number in NUMBERS if not is_covered(number)] == []


def test_no_entry_has_a_number_that_the_laws_do_not():
    numbers = {number for article in articles() for number in article.numbers}
    assert numbers - set(NUMBERS) == {"C", "III", "10I2"}


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("1.3", "have the move"),
        ("5.2.2", "must have been legal"),
        ("6.7.2", "White loses all the time"),
        ("8.1.1.2", "electronic"),
        ("8.1.6", "disability"),
        ("8.3", "organiser"),
        ("9.1.1", "consent"),
        ("11.3.3", "gender"),
        ("11.3.4", "e-cigarettes"),
        ("12.4", "assistants"),
        ("12.7", "sent out of"),
        ("D.2.2", "hole"),
        ("III.5.2", "two minutes"),
    ],
)
def test_an_entry_states_the_rule_of_its_number(number, words):
    [article] = cited(number)
    assert words in article.text


def test_every_article_that_is_cited_has_its_paraphrase():
    numbers = {reason.article for reason in Reason if reason.article}
    numbers.update(*(lesson.articles for lesson in shipped_in("")))
    assert [number for number in numbers if not cited(number)] == []


def test_no_number_has_two_paraphrases():
    numbers = [number for article in articles() for number in article.numbers]
    assert len(numbers) == len(set(numbers))


@pytest.mark.parametrize(
    ("number", "found"),
    [
        ("9.2.3.2", ["9.2.3"]),
        ("9.2.1", ["9.2"]),
        ("II.3.2.4", ["II.3"]),
        ("5.1", ["5.1.1", "5.1.2"]),
        ("A5.2", ["A.5.2"]),
        ("13", []),
    ],
)
def test_a_number_finds_the_closest_or_all_under_it(number, found):
    assert firsts(cited(number)) == found


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("touch-move", "4.3"),
        ("touch move", "4.3"),
        ("resign", "5.1.2"),
        ("Phone", "11.3.2"),
        ("late", "6.6"),
        ("toilet", "11.2"),
        ("50 moves", "9.3"),
        ("75", "9.6"),
        ("wrong colours", "7.3"),
        ("castle rook first", "4.4.2"),
        ("both flags", "III.3"),
        ("illegal move rapid", "A.5.2"),
        ("my phone went off", "11.3.2"),
        ("zero tolerance", "6.6"),
        ("a.5.2", "A.5.2"),
        *((typed, "A.5.2") for typed in ("A5.2", "a 5.2", "أ.5.2")),
        *((typed, "7.5.5") for typed in ("7,5,5", "٧،٥،٥", "art7.5.5", "offense")),
        ("wrong clock setting", "6.10"),
        ("article 6.9", "6.9"),
        ("jadoube", "4.2"),
        ("appendix D", "D.1"),
        ("stalem", "5.2.1"),
        ("who owns the scoresheet?", "8.2"),
        ("fire alarm", "6.11"),  # Only in a comment of the Manual.
        ("مكفوف", "D.1"),
    ],
)
def test_search(query, first):
    assert search(query)[0].numbers[0] == first


@pytest.mark.parametrize(
    ("code", "queries", "number"),
    [
        ("ar", "مكفوف|المكفوفين|للمكفوفين|اللاعب الكفيف|أعمى|اعمي|عميان", "D"),
        ("ar", "الهاتف|هواتف|بالجوال|موبايل|هـاتِف|phone", "11.3.2"),
        ("ar", "استئناف|إستئناف|الاعتراض|اعتراضات", "11.10"),
        ("ar", "الغش|غش", "11.3"),
        ("ar", "ذوي الإعاقة|اعاقه", "4.9"),
        ("ar", "٦٫٩|المادة ٦.٩|۶.۹", "6.9"),
        ("ar", "٥٠ نقلة|خمسون نقله", "9.3"),
        ("vi", "khiếm thị|khiem thi|người mù|mù", "D"),
        ("vi", "điện thoại|dien thoai|ĐIỆN THOẠI|di động", "11.3.2"),
        ("vi", "khiếu nại|khieu nai|kháng cáo", "11.10"),
        ("vi", "xin hòa|xin hoà|cau hoa", "9.1"),
        ("vi", "Điều 6.9|dieu 6.9", "6.9"),
    ],
)
def test_search_in_each_language(code, queries, number):
    set_language(code)
    assert [q for q in queries.split("|") if search(q)[0] not in cited(number)] == []


@pytest.mark.parametrize("query", ["xyzzy", "?", "\u200f", "(*"])
def test_what_is_no_word_of_the_laws_finds_nothing(query):
    assert search(query) == []


def test_a_whole_word_does_not_find_longer_ones():
    assert firsts(search("phone")) == ["11.3.2", "12.8"]


def test_an_article_lists_its_own_lessons():
    lessons = lessons_on(cited("4.4.2")[0], load_library().entries)
    assert lessons and all({"4.4", "4.4.2"} & set(lesson.articles) for lesson in lessons)


def test_the_manual_is_marked_on_the_card_and_on_the_full_screen(table, qtbot):
    dialog = ArticleDialog(table.shell, "6.5", "6.6", "6.7.1")
    dialog.open()
    assert firsts(dialog.view.articles) == ["6.5", "6.6"]
    source = "From the Arbiters’ Manual 2025, page 23"
    assert source in [label.text() for label in dialog.findChildren(QLabel)]
    full = next(b for b in dialog.findChildren(QPushButton) if b.text() == "Full screen")
    QTest.mouseClick(full, Qt.MouseButton.LeftButton)
    projector = dialog.findChild(Projector)
    qtbot.waitUntil(projector.isActiveWindow)

    def shown():
        return [words.text for words in projector.paragraphs()][:3]

    assert projector.isFullScreen()
    assert shown() == ["6.5", "Where the clock stands", ""]
    for key in Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_Return:
        QTest.keyClick(projector, key)
    assert shown() == ["6.5", "Where the clock stands", source]
    QTest.mouseClick(projector.stepper.forward, Qt.MouseButton.LeftButton)
    assert shown()[0] == "6.6, 6.7"
    QTest.keyClick(projector, Qt.Key.Key_Escape)
    assert not projector.isVisible()
    assert dialog.isVisible()
    dialog.close()
