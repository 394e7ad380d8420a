"""A learner does a lesson's tasks by hand, in a place other than Lessons."""

import chess
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import TESTS
from touchmove.lessons.lesson_file import parse_lesson, read_lesson
from touchmove.lessons.library import shipped_in
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.slides.learner_page import LearnerPage

SAMPLE = TESTS / "lessons" / "version-2.touchmove"


@pytest.fixture
def scores(table):
    page, scores = LearnerPage(table.shell, read_lesson(SAMPLE)), []
    page.finished.connect(lambda *score: scores.append(score))
    table.shell.go("train").show_page(page)
    return scores


def remark(arbiter):
    return arbiter.page.slideshow.tasks.remark.text()


def test_a_wanted_mistake_a_slip_a_choice_and_the_end(arbiter, scores):
    arbiter.drag("e2", "e4")
    assert not arbiter.board.what_if
    arbiter.click("Next")
    arbiter.keys("PgDown")
    assert arbiter.caption == "Touch the rook, and then the king."
    arbiter.drag("h1", "h1")
    arbiter.drag("e1", "e1")
    assert (remark(arbiter), arbiter.caption) == ("Well done.", "Now you may not castle.")
    assert "4.4.2" in arbiter.articles[0]

    arbiter.click("Next")
    arbiter.drag("h1", "f1")
    assert remark(arbiter) == "Not like that. The king goes first."
    assert arbiter.piece_on("h1") == "R" and not arbiter.page.next.isVisible()
    arbiter.click("Try again")
    arbiter.drag("e1", "g1")
    arbiter.drag("h1", "f1")
    assert not arbiter.page.next.isVisible()
    QTest.mouseClick(arbiter.board.clock, Qt.MouseButton.LeftButton)

    arbiter.click("Next")
    choice = arbiter.page.slideshow.tasks.options[0]
    QApplication.processEvents()
    place = choice.mapTo(arbiter.page, QPoint())
    arbiter.click("Make my move")
    QApplication.processEvents()
    assert choice.mapTo(arbiter.page, QPoint()) == place
    assert arbiter.page.isAncestorOf(arbiter.focus)
    assert remark(arbiter).startswith("Not that one. Once you touch")
    arbiter.click("Call the arbiter")
    assert arbiter.piece_on("a6") == "p"
    arbiter.click("Next")
    assert not scores
    arbiter.click("Finish")
    assert scores == [(1, 3)]


def test_show_me_acts_it_out_and_the_learner_may_then_try(arbiter, scores):
    arbiter.click("Next")
    arbiter.click("Hint")
    assert remark(arbiter) == "The rook stands on h1."
    arbiter.click("Show me")
    assert "4.4.2" in arbiter.articles[0] and arbiter.page.next.isVisible()
    arbiter.click("Try again")
    assert not arbiter.board.game.turn.touches and not arbiter.page.next.isVisible()


def test_a_task_can_be_done_with_the_keys_alone(arbiter, scores):
    arbiter.keys("Return")
    arbiter.board.view.setFocus(Qt.FocusReason.TabFocusReason)
    arbiter.keys("Down", "Right", "Right", "Right", "Return", "Left", "Left", "Left", "Return")
    assert remark(arbiter) == "Well done."
    arbiter.keys("Return")
    assert arbiter.caption == "Castle, and press the clock."


@pytest.mark.parametrize("clicks", ["b1 c3", "b1 b1 c3"])
def test_a_click_that_was_the_task_may_be_the_first_of_two(arbiter, table, clicks):
    steps = "".join(f'[[step]]\ntask = "Do it."\nacts = "{acts}"\n' for acts in ("b1", "b1-c3"))
    lesson = parse_lesson(f'version = 2\ntitle = "Knight"\n{steps}'.encode())
    table.shell.go("train").show_page(LearnerPage(table.shell, lesson))
    for square in clicks.split():
        arbiter.drag(square, square)
    assert (arbiter.piece_on("c3"), remark(arbiter)) == ("N", "Well done.")


def test_a_learner_goes_on_from_the_slide_that_was_reached(arbiter, table):
    page, reached = LearnerPage(table.shell, read_lesson(SAMPLE), start=2), []
    page.reached.connect(lambda *place: reached.append(place))
    table.shell.go("train").show_page(page)
    assert arbiter.caption == "Castle, and press the clock."
    arbiter.drag("e1", "g1")
    arbiter.drag("h1", "f1")
    arbiter.keys("Space", "PgDown")
    assert reached == [(3, 1, 1)]


def test_a_lecturers_clicker_gives_the_answer_and_his_ruling_is_marked_as_his(arbiter):
    arbiter.place.open_path(SAMPLE)
    arbiter.keys("PgDown", "PgDown")
    assert "4.4.2" in arbiter.articles[0]
    arbiter.keys("End")
    said = arbiter.slide.cards[0].said
    assert (said.decision, said.reading) == ("Here I add a minute.", "The lecturer’s own ruling")


def test_escape_empties_the_hand_and_then_leaves_the_lesson(arbiter, table):
    lesson = parse_lesson(b'version = 3\ntitle = "A"\n[[step]]\ntask = "Do it."\nacts = "b1-c3"')
    page, left = LearnerPage(table.shell, lesson), []
    page.left.connect(lambda: left.append(True))
    table.shell.go("train").show_page(page)
    arbiter.drag("b1", "b1")
    arbiter.keys("Esc")
    assert not (left or arbiter.board.hand.grip)
    arbiter.keys("Esc")
    assert left


def test_ctrl_d_leads_from_a_lesson_to_the_drills(arbiter, scores):
    arbiter.keys("Ctrl+D")
    assert isinstance(arbiter.page, RoundPage)


def test_a_piece_is_crooked_until_the_learner_has_adjusted_it(arbiter, table):
    table.shell.go("train").show_page(LearnerPage(table.shell, shipped_in("week")[0], start=7))
    assert arbiter.board.view.picture.crooked == {chess.D1}
    arbiter.click("Say “j’adoube”")
    assert arbiter.board.view.picture.crooked == {chess.D1}
    arbiter.drag("d1", "d1")
    assert (remark(arbiter), arbiter.board.view.picture.crooked) == ("Well done.", set())
