"""The mock exam, through the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar

from pupil import Pupil
from touchmove.places.arbiter import mock_exam
from touchmove.players.store import the_players


@pytest.fixture
def candidate(table):
    table.shell.settings.update(animation=False)
    table.shell.go("arbiter").show_page(mock_exam.MockExamPage(table.shell))
    return Pupil(table)


def answer_wrongly(candidate):
    """Returns the first option that was chosen."""
    first, *_ = candidate.panel.groups
    wrong = next(option for option in first.options if option not in first.right)
    candidate.push(candidate.panel.groups[first].buttons[wrong])
    for choice, given in candidate.panel.chosen.items():
        if not given:
            candidate.push(candidate.panel.groups[choice].buttons[choice.options[0]])
    candidate.push(candidate.page.main)
    return wrong


def test_nothing_is_marked_until_the_end_and_then_the_misses_are_explained(candidate):
    page, asked, given = candidate.page, [], []
    for number in range(1, 31):
        assert page.count.text() == f"Question {number} of 30"
        assert page.panel.outcome is None and not page.main.isEnabled()
        assert page.view.isVisible() == page.question.has_board
        asked.append(page.question)
        if number in (3, 4):
            given.append(answer_wrongly(candidate))
        else:
            candidate.answer_rightly()
    assert len({(q.posed.prompt, q.posed.facts, str(q.posed.picture)) for q in asked}) == 30
    assert sum(question.has_board for question in asked) == 15
    results = page.panel.outcome
    assert results.score.text() == "Right: 28 of 30"
    assert "You have passed." in [label.text() for label in results.findChildren(QLabel)]
    bars = [(bar.value(), bar.maximum()) for bar in results.findChildren(QProgressBar)]
    assert tuple(map(sum, zip(*bars, strict=True))) == (28, 30) and bars[0][0] < bars[0][1]
    for question, wrong in zip(asked[2:4], given, strict=True):
        candidate.push(page.main)
        assert page.question == question
        assert page.panel.outcome.lines[0].text() == f"✗ Your answer: {wrong}"
    candidate.push(page.main)
    assert page.panel.outcome.score.text() == "Right: 28 of 30"
    assert the_players().current.in_drills("arbiter") == (28, 30)


def test_a_question_can_be_left_for_later_and_time_runs_out(candidate, monkeypatch):
    page, first = candidate.page, candidate.page.question
    candidate.push(page.later)
    assert page.question != first and page.count.text() == "Question 2 of 30"
    # An answer that is chosen counts, though it was not handed in.
    [choice] = page.question.choices
    candidate.pick(choice.right[0])
    now = mock_exam.monotonic()
    monkeypatch.setattr(mock_exam, "monotonic", lambda: now + 45 * 60)
    candidate.qtbot.waitUntil(lambda: page.is_at_end)
    assert page.panel.outcome.score.text() == "Right: 1 of 30"
    assert page.notice.text() == "Time ran out." and page.answers[-1][0] == first
    candidate.push(page.main)
    assert page.panel.outcome.reason.text().startswith("Time ran out.")


def test_an_exam_that_has_begun_is_not_left_by_a_slip(candidate, monkeypatch):
    page, replies = candidate.page, [True, False]
    monkeypatch.setattr(mock_exam, "may_discard", lambda *_: replies.pop())
    candidate.answer_rightly()
    candidate.key(Qt.Key.Key_Escape)
    assert candidate.page is page
    candidate.key(Qt.Key.Key_Escape)
    assert candidate.page is candidate.shell.place.home
