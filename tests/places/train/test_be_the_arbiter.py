"""Be the arbiter, and exam papers, through the window."""

from unittest.mock import patch

import chess
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from table import LEFT
from touchmove.files.times import parse_time_control
from touchmove.laws import Game
from touchmove.laws.acts import parse_act
from touchmove.lessons.keeping import keep_new
from touchmove.lessons.lesson import Lesson, Step
from touchmove.lessons.playing import perform
from touchmove.play.picture import Sign
from touchmove.players.store import the_players
from touchmove.questions.examiner import Examiner
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.kinds import topics_in
from touchmove.questions.law import LawQuestion
from touchmove.widgets.exam_dialog import ExamDialog
from touchmove.widgets.paper_dialog import Preview


@pytest.fixture
def trainee(table):
    pupil = Pupil(table)
    pupil.push(table.shell.go("arbiter").start)
    return pupil


def acts(hand):
    return tuple(map(parse_act, hand.split()))


def ask(trainee, hand, *, clock="15+10"):
    game = Game.start(chess.Board(), control=parse_time_control(clock))
    beats = perform(game, acts(hand), tournament=True).beats
    trainee.page.ask(IncidentQuestion(beats, game=game, topic="a-topic"))


def test_every_kind_of_incident_can_be_decided_by_mouse(trainee):
    topics = topics_in([IncidentQuestion])
    examiner = Examiner(3, topics)
    trainee.shell.settings.update(animation=False)
    for topic in topics:
        trainee.page.ask(examiner.ask_about(topic.name))
        assert not trainee.view.picture.marks
        trainee.answer_rightly()
        assert trainee.page.verdict.is_right, topic.name
    assert the_players().current.in_drills("arbiter") == (len(topics), len(topics))


def test_each_part_is_marked_and_the_decision_is_shown_on_the_board(trainee):
    ask(trainee, "arbiter:leave g1-g3 clock claim:illegal")
    assert trainee.page.chip.text() == "Rapid 15+10 · Unsupervised"
    assert trainee.piece_on("g3") == "N" and trainee.panel.watch.isHidden()
    trainee.pick("Put it back", "Move the knight on g1")
    assert not trainee.page.main.isEnabled()
    trainee.pick("2 minutes to Black")
    trainee.push(trainee.page.main)
    lines = [line.text() for line in trainee.panel.outcome.lines]
    assert [line[0] for line in lines] == ["✓", "✓", "✗", "P"] and "1 minute to Black" in lines[3]
    assert trainee.piece_on("g1") == "N" and trainee.marked(Sign.TARGET) == {"f3", "h3"}
    assert trainee.panel.watch.isVisible() and the_players().current.missed == {"a-topic": 1}


def test_no_cross_stands_by_a_right_answer(trainee):
    ask(trainee, "arbiter:leave g1-g3 clock claim:illegal")
    trainee.pick("Start a new game")
    trainee.push(trainee.page.main)
    assert [line.text() for line in trainee.panel.outcome.lines][:3] == [
        "✗ Your answer: Start a new game",
        "The position: Put it back",
        "The next move by White: Move the knight on g1",
    ]


def test_the_parts_on_show_follow_the_trainees_own_answer(trainee):
    ask(trainee, "e2-e4 clock")
    trainee.pick("The game is over")
    assert [part.title for part in trainee.panel.chosen] == ["The position", "The result"]


def test_an_answered_part_folds_up_and_can_be_changed(trainee):
    def on_show():
        groups = trainee.panel.groups.values()
        return [name for g in groups for name, button in g.buttons.items() if button.isVisible()]

    ask(trainee, "e2-e4 clock")
    trainee.pick("The game is over")
    assert on_show() == ["The game is over", "White wins", "Draw", "Black wins"]
    trainee.pick("Draw", "The game is over")
    assert "Play on" in on_show() and "Draw" not in on_show() and not trainee.page.main.isEnabled()
    trainee.answer_rightly()
    assert trainee.page.verdict.is_right


def test_the_scoresheet_shows_earlier_positions(trainee):
    hand = "arbiter:leave g1-g3 clock e7-e5 clock claim:illegal"
    ask(trainee, hand, clock="90+30")
    trainee.push(trainee.panel.show_sheet)
    moves = trainee.panel.sheet.moves
    trainee.qtbot.waitUntil(moves.isVisible)
    QTest.mouseClick(moves.viewport(), LEFT, pos=moves.visualItemRect(moves.item(0)).center())
    assert trainee.piece_on("g1") == "N"
    trainee.push(trainee.panel.show_sheet)
    assert trainee.piece_on("g3") == "N"


def test_ones_own_lesson_is_a_question(trainee):
    keep_new(Lesson("Mine", (Step(acts("b1 e2-e4")),)))
    menu = trainee.page.lessons.menu()
    menu.popup(trainee.page.pos())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    trainee.pick("Put it back", "Move the knight on b1")
    trainee.push(trainee.page.main)
    assert trainee.page.verdict.is_right


@pytest.fixture
def dialog(table):
    QTest.mouseClick(table.shell.go("arbiter").tiles["exam"], LEFT)
    dialog = table.window.findChild(ExamDialog)
    dialog.count.setValue(4)
    dialog.number.setValue(7)
    yield dialog
    dialog.close()


def save(table, dialog, path):
    QTest.mouseClick(dialog.save, LEFT)
    choose_file(table, path)
    return dialog.message.text()


@needs_pdftotext
def test_a_paper_has_a_title_marks_and_a_limit_and_only_the_key_has_answers(
    table, dialog, tmp_path
):
    QTest.keyClicks(dialog.title, "<b>Spring {course}")
    QTest.keyClick(dialog.minutes, Qt.Key.Key_Up)
    save(table, dialog, tmp_path / "exam.pdf")
    paper, key = text_of(tmp_path / "exam.pdf"), text_of(tmp_path / "exam-key.pdf")
    for text in "<b>Spring {course}", "8 marks", "35 minutes", "Paper 7", "do you decide?":
        assert text in paper
    assert "Article" not in paper and key.count("Article") == 4 and "The position:" in key


@needs_pdftotext
def test_a_paper_keeps_to_its_topics_and_can_ask_for_the_article(table, dialog, tmp_path):
    dialog.areas["appeals"].click()
    dialog.asks_article.click()
    dialog.count.setValue(60)
    save(table, dialog, tmp_path / "exam.pdf")
    paper, count = text_of(tmp_path / "exam.pdf"), len(topics_in([LawQuestion], areas=["appeals"]))
    # No article decides a question that is put by the Manual.
    articles = count - paper.count("Manual")
    assert dialog.count.value() == count > paper.count("Which article says so?") == articles > 0
    assert f"{count + articles} marks" in paper
    dialog.kinds[LawQuestion].click()
    assert not dialog.save.isEnabled()


def test_the_preview_shows_the_paper_beside_its_key(table, dialog):
    QTest.mouseClick(dialog.preview, LEFT)
    preview = dialog.findChild(Preview)
    table.qtbot.waitUntil(lambda: all(view.pageCount() for view in preview.views))
    names = [view.accessibleName() for view in preview.views]
    assert names == ["The Laws of Chess", "Answers: The Laws of Chess"]
    preview.close()


def test_a_question_with_no_board_shows_none_and_is_answered_by_key(trainee):
    question = Examiner(1, topics_in([LawQuestion])).ask()
    trainee.page.ask(question)
    [choice] = question.choices
    trainee.qtbot.waitUntil(trainee.panel.answer.isVisible)
    assert not trainee.view.isVisible()
    with trainee.qtbot.waitSignal(trainee.page.marked):
        trainee.key(str(choice.options.index(choice.right[0]) + 1))
    assert trainee.page.verdict.is_right
    trainee.key(Qt.Key.Key_Return)
    assert trainee.view.isVisible()


def test_the_players_can_be_asked_before_the_decision(trainee):
    ask(trainee, "arbiter:leave g1-g3 clock claim:illegal")
    question, inquiries = trainee.page.question, [("Ask White", "Yes."), ("Ask Black", "No.")]
    posed = replace(question.posed, inquiries=inquiries, has_sheet=False)
    with patch.object(IncidentQuestion, "posed", posed):
        trainee.page.ask(question)
    white, black = trainee.panel.inquiries
    trainee.push(white)
    assert (white.words.text(), black.words.text()) == ("Yes.", "Ask Black")
    assert trainee.panel.show_sheet.isHidden()
    trainee.answer_rightly()
    assert black.words.text() == "No."


def test_an_exam_replaces_only_the_file_that_was_chosen(table, dialog, tmp_path):
    for name in "exam.pdf", "exam-key.pdf":
        (tmp_path / name).write_text("mine")
    assert f"exam-key-2.pdf, in {tmp_path}" in save(table, dialog, tmp_path / "exam.pdf")
    assert (tmp_path / "exam.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "exam-key.pdf").read_text() == "mine"
    assert "could not be saved" in save(table, dialog, tmp_path / "exam.pdf" / "inside.pdf")
