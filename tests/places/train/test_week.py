"""The seven days, done with the mouse."""

from functools import partial
from random import Random

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from table import LEFT, Table, open_dialog
from touchmove.files.times import parse_time_control
from touchmove.i18n import LANGUAGES, set_language
from touchmove.laws import Reason, must_keep_score
from touchmove.laws.acts import Adjust, Claim, ClaimTouch, Matter, Put, Resign, Touch
from touchmove.lessons.library import shipped_in
from touchmove.lessons.playing import play
from touchmove.lessons.tasks import Stage, other_acts
from touchmove.lessons.week import Practice, days
from touchmove.places.play import computer
from touchmove.places.train.day import PairingsPage, ReportPage, SlipPage
from touchmove.places.train.offer import FirstDayOffer
from touchmove.places.train.paper import checklist
from touchmove.players.progress import NextEvent
from touchmove.players.store import the_players
from touchmove.questions.question import Assessment
from touchmove.widgets.dialogs import Standard
from touchmove.widgets.next_event import NextEventDialog
from touchmove.widgets.round_page import RoundPage
from touchmove.widgets.slides.learner_page import LearnerPage
from touchmove.wording.review import Habit


class Learner(Pupil):
    @property
    def view(self):
        page = self.page
        return page.slideshow.board.view if isinstance(page, LearnerPage) else page.view

    def open_day(self, number):
        QTest.mouseClick(self.shell.rail.buttons["train"], LEFT)
        self.push(self.shell.place.week.tiles[number - 1])

    def enter_event(self, clock, *, keep_score):
        dialog = open_dialog(self.window, NextEventDialog)
        self.push(dialog.fields.clock.choices.buttons[clock])
        dialog.fields.keep_score.setChecked(keep_score)
        self.push(dialog.buttons.button(Standard.Ok))
        self.window.activateWindow()

    def play_on(self, moves, *, is_careful=True):
        """A careful player writes the sheet, and calls the arbiter for a breach."""
        controller, card = self.controller, self.shell.places["train"].course.card
        color = controller.seats.lone_person
        while not self.game.outcome:
            self.qtbot.waitUntil(
                lambda: controller.may_point or bool(self.game.outcome), timeout=9000
            )
            if is_careful and controller.setup.keep_score:
                for ply, san in enumerate(self.sans):
                    controller.write_move(ply, san)
            if is_careful and self.game.breach:
                controller.act(ClaimTouch())
            elif is_careful and any(
                each.color != color and each.is_open for each in self.game.incidents
            ):
                controller.act(Claim(Matter.ILLEGAL))
            elif sum(ply.board.turn == color for ply in self.game.plies) >= moves:
                break
            elif allowed := sorted(m.uci() for m in self.game.allowed if not m.promotion):
                self.play(max(allowed, key=lambda uci: uci[0] in "ah"))
        return card

    def texts(self):
        return [label.text() for label in self.page.findChildren(QLabel)]

    def do_task(self, *, by_clicks=False):
        show = self.page.slideshow
        task, model = show.slide.task, show.slide.scenes[0]
        if task.choices:
            self.push(show.tasks.options[task.answer])
            return
        spoken = list(dict.fromkeys(other_acts(model)))
        for act in (beat.act for beat in model.beats):
            if isinstance(act, Put) and by_clicks:
                if not (grip := show.board.hand.grip) or grip.square != act.from_square:
                    self.click(act.from_square)
                self.click(act.to_square)
            elif isinstance(act, Put):
                self.drag(act.from_square, act.to_square)
            elif not isinstance(act, Touch):
                self.push(show.tasks.options[spoken.index(act)])
            if isinstance(act, Touch | Adjust):
                self.click(act.square)

    def do_lesson(self, *, by_clicks=False):
        page = self.page
        while self.page is page:
            if page.slideshow.is_waiting:
                self.do_task(by_clicks=by_clicks)
                assert page.slideshow.attempt.progress is Stage.DONE, page.slideshow.slide.task
            self.push(page.next)

    def do_round(self):
        page = self.page
        while self.page is page:
            if page.verdict is None:
                self.answer_rightly()
            self.push(page.main)

    def do_desk(self, *answers):
        page = self.page
        for question, answer in zip(page.questions, answers, strict=True):
            self.push(question.buttons[answer])
        self.push(page.go_on)


@pytest.fixture
def learner(table, monkeypatch):
    monkeypatch.setattr(computer, "PACE", 0.01)
    monkeypatch.setattr("random.Random", partial(Random, 1))
    # An engine cannot be seeded, and now and then it ends the game before the goal.
    monkeypatch.setattr("touchmove.play.stockfish.usual_folders", list)
    table.live.notify("")
    table.window.settings.update(animation=False)
    return Learner(table)


def test_every_lesson_of_the_week_is_used_and_is_mostly_done_by_hand():
    used = [part.lesson_id for day in days() for part in day.parts if isinstance(part, Practice)]
    assert used == [lesson.id for lesson in shipped_in("week")]
    assert all(
        sum(bool(s.task) for s in each.steps) > len(each.steps) / 2 for each in shipped_in("week")
    )


@pytest.mark.parametrize(
    ("lesson", "step", "reason"),
    [
        (0, 1, Reason.BREACH),
        (0, 2, Reason.CASTLED),
        (1, 2, Reason.CASTLING_FORFEITED),
        (2, 5, Reason.CLOCK_WITHOUT_MOVE),
        (4, 1, Reason.ILLEGAL_MOVE),
        (4, 5, Reason.CLAIMED_IN_TIME),
        (5, 3, Reason.CLAIM_UPHELD),
        (5, 6, Reason.THREEFOLD),
    ],
)
def test_the_laws_rule_as_the_captions_say(lesson, step, reason):
    scene = play(shipped_in("week")[lesson])[step].scenes[0]
    assert reason in {ruling.reason for beat in scene.beats for ruling in beat.rulings}


def test_a_new_user_castles_wrongly_and_then_rightly_at_once(learner):
    learner.push(learner.window.findChild(FirstDayOffer).take)
    learner.drag("h1", "f1")
    learner.drag("e1", "g1")
    assert (learner.piece_on("e1"), learner.piece_on("f1")) == ("K", "R")
    learner.push(learner.page.next)
    learner.drag("e1", "g1")
    learner.drag("h1", "f1")
    assert learner.page.slideshow.attempt.progress is Stage.DONE
    assert learner.window.settings.current.first_lesson_offered


@pytest.mark.parametrize("lesson", shipped_in("week"), ids=lambda lesson: lesson.title)
def test_every_task_can_be_done_by_clicks(learner, lesson):
    place = learner.shell.go("train")
    page = LearnerPage(learner.shell, lesson)
    page.finished.connect(place.show_home)
    place.show_page(page)
    learner.do_lesson(by_clicks=True)


def test_after_a_slip_the_hand_itself_tries_again(learner):
    learner.open_day(2)
    learner.push(learner.page.next)
    learner.drag("e1", "a1")
    assert learner.page.slideshow.attempt.progress is Stage.ASTRAY
    learner.drag("e1", "c1")
    learner.drag("a1", "d1")
    assert learner.page.slideshow.attempt.progress is Stage.DONE


def test_a_piece_that_was_touched_can_be_moved_at_once(learner):
    learner.open_day(1)
    show = learner.page.slideshow
    show.go_to(3, act=True)
    learner.click("b1")
    learner.drag("b1", "a3")
    assert (show.slide_index, show.attempt.progress) == (4, Stage.DONE)
    learner.click("e5")
    assert show.slide_index == 4


def test_a_second_click_on_next_does_not_close_the_lesson(learner):
    learner.open_day(2)
    page = learner.page
    QApplication.processEvents()
    where = page.next.geometry()
    learner.push(page.next)
    QApplication.processEvents()
    assert page.next.isHidden() and not page.leave.geometry().intersects(where)


def test_a_claim_is_not_offered_beside_a_press_of_the_clock(learner):
    learner.open_day(5)
    show = learner.page.slideshow
    show.go_to(5, act=True)
    (option,) = show.tasks.options
    assert option.text().startswith("Call the arbiter")


def test_a_short_game_tells_of_a_forgotten_clock(learner):
    learner.open_day(3)
    learner.do_lesson()
    learner.drag("a2", "a3")
    learner.qtbot.waitUntil(lambda: "press the clock" in learner.live.notice)


def test_a_day_goes_on_at_the_task_or_question_where_it_was_left(learner):
    learner.open_day(1)
    for _ in range(3):
        learner.do_task()
        learner.push(learner.page.next)
    learner.push(learner.page.leave)
    learner.push(learner.shell.place.week.start)
    assert learner.page.slideshow.slide_index == 4
    learner.do_lesson()
    for questions_left in 4, 3, 2, 1:
        assert learner.page.round.length == questions_left
        learner.answer_rightly()
        learner.open_day(1)
    assert isinstance(learner.page, ReportPage)
    assert any("11 of 11" in label.text() for label in learner.page.findChildren(QLabel))
    learner.qtbot.keyClick(learner.page.go_on, Qt.Key.Key_Escape)
    assert learner.page is learner.shell.place.home


def test_the_computer_does_not_keep_a_learner_waiting(learner, monkeypatch):
    monkeypatch.setattr("touchmove.places.play.computer.PATIENCE_MS", 10)
    monkeypatch.setattr(computer.manners.Person, "seconds_to_ponder", lambda *_: 10_000)
    learner.open_day(3)
    learner.do_lesson()
    learner.play("e2e4")
    learner.qtbot.waitUntil(lambda: len(learner.game.plies) == 2)
    assert learner.game.clock[chess.BLACK].seconds < 210


@pytest.mark.parametrize("number", [1, 2, 5])
def test_a_day_of_lessons_and_drills_has_an_end(learner, number):
    learner.open_day(number)
    learner.do_lesson()
    while isinstance(learner.page, RoundPage):
        learner.do_round()
    assert isinstance(learner.page, ReportPage)
    assert list(the_players().current.units) == [days()[number - 1].id]


def test_a_round_short_of_its_goal_goes_on_with_what_was_missed(learner):
    learner.open_day(5)
    learner.do_lesson()
    page = learner.page
    for is_right in True, False, False, True:
        learner.answer_rightly() if is_right else page.board.answered.emit(Assessment(False))
        learner.push(page.main)
    learner.push(page.main)
    assert (learner.page.round.length, the_players().current.units) == (2, {})
    assert "goal" in learner.shell.notice
    learner.page.board.answered.emit(Assessment(False))
    learner.open_day(5)
    assert learner.page.round.length == 2
    learner.do_round()
    assert list(the_players().current.units) == ["illegal-moves"]


def begin_game(learner, number):
    learner.open_day(number)
    learner.do_lesson()
    if isinstance(learner.page, RoundPage):
        learner.do_round()
    return days()[number - 1].parts[-1]


@pytest.mark.parametrize("number", [3, 4, 6])
def test_a_short_game_that_meets_its_goal_ends_its_day(learner, number):
    match = begin_game(learner, number)
    assert learner.shell.is_on_board
    assert not learner.shell.places["train"].course.card.go_on.isVisible()
    # A watching arbiter would leave the player nothing to catch.
    assert learner.game.watched != learner.controller.setup.opponent.mischief
    learner.push(learner.play_on(match.moves).go_on)
    assert list(the_players().current.units) == [days()[number - 1].id]
    if len(learner.game.plies) >= 2 * match.moves - 1:
        (game,) = the_players().current.games.values()
        assert game.habits[match.habit].right


@pytest.mark.parametrize("number", [4, 6], ids=["an empty sheet", "a breach let pass"])
def test_when_the_goal_is_missed_only_the_game_is_played_again(learner, number):
    match = begin_game(learner, number)
    learner.push(learner.play_on(match.moves, is_careful=False).go_on)
    assert {f"Day {number} is not done yet", f"The goal: {match.task}"} <= set(learner.texts())
    assert not the_players().current.units
    learner.push(learner.page.go_on)
    assert learner.shell.is_on_board and not learner.game.plies


def test_to_resign_at_once_does_not_finish_a_day(learner):
    begin_game(learner, 3)
    learner.play("e2e4")
    learner.controller.act(Resign(chess.WHITE))
    learner.push(learner.shell.places["train"].course.card.go_on)
    assert "The goal: Make at least 8 moves." in learner.texts()
    assert "Ready" not in learner.texts()
    assert not the_players().current.units


def test_day_seven_rehearses_a_blitz_event_with_no_scoresheet(learner):
    learner.open_day(7)
    learner.enter_event("3+2", keep_score=False)
    stop = learner.window.settings.recall("week first first-round", {})
    learner.do_desk(stop["board"], stop["color"])
    learner.do_lesson()
    setup = learner.controller.setup
    assert (setup.control, setup.keep_score) == (parse_time_control("3+2"), False)


@needs_pdftotext
def test_the_first_round_from_the_pairing_list_to_the_signed_slip(learner, monkeypatch, tmp_path):
    monkeypatch.setattr("touchmove.places.train.day._FEWEST_MOVES", 0)
    the_players().rename("<b>Mai</b>")
    learner.open_day(7)
    learner.enter_event("90+30", keep_score=True)
    assert isinstance(learner.page, PairingsPage)
    stop = learner.window.settings.recall("week first first-round", {})
    learner.push(learner.page.questions[0].buttons[1])
    assert learner.page.remark.text() and not learner.page.questions[1].isVisible()
    assert learner.page.questions[0].value is None
    learner.do_desk(stop["board"], stop["color"])
    learner.do_lesson()
    setup = learner.controller.setup
    assert (setup.keep_score, learner.game.watched) == (True, False)
    assert must_keep_score(learner.game, stop["color"])
    assert (setup.name(stop["color"]), setup.opponent.color) == ("<b>Mai</b>", not stop["color"])

    learner.controller.act(Resign(stop["color"]))
    learner.push(learner.shell.places["train"].course.card.go_on)
    assert isinstance(learner.page, SlipPage)
    learner.do_desk("0-1" if stop["color"] == chess.WHITE else "1-0", True, True)
    assert {*learner.page.ready, *learner.page.to_practise} == set(Habit)
    learner.push(learner.page.go_on)
    learner.push(open_dialog(learner.window, NextEventDialog).buttons.button(Standard.Ok))
    choose_file(learner, tmp_path / "list.pdf")
    assert "Standard 90+30 <b>Mai</b>" in text_of(tmp_path / "list.pdf")


@needs_pdftotext
@pytest.mark.parametrize(
    ("clock", "keep_score", "said", "unsaid"),
    [
        ("90+30", False, ["must write your", "even when", "two more"], ["may stop", "not have to"]),
        (
            "40/120,30",
            True,
            ["may stop", "Count your", "no time for each"],
            ["even when", "added seconds"],
        ),
        (
            "15+10",
            False,
            ["not have to", "one more minute.", "completes an illegal"],
            ["pens", "two more"],
        ),
        ("15+10", True, ["event asks", "pens", "added seconds"], ["not have to", "may stop"]),
        ("5d3", False, ["its own arbiter", "waits a little"], ["added seconds", "no time for"]),
    ],
)
def test_the_checklist_is_one_page_that_suits_the_event(
    qapp, tmp_path, clock, keep_score, said, unsaid
):
    pdf = checklist("Lan", NextEvent(clock, 800, keep_score)).pdf()
    (tmp_path / "list.pdf").write_bytes(pdf)
    text = text_of(tmp_path / "list.pdf")
    assert [words for words in said + unsaid if words in text] == said
    for language in LANGUAGES:
        set_language(language)
        assert (
            checklist("Lan", NextEvent(clock, 800, keep_score)).pdf().count(b"/Type /Page\n") == 1
        )


def test_a_day_that_was_left_goes_on_with_its_own_game(learner):
    learner.open_day(3)
    learner.do_lesson()
    learner.play("e2e4")
    path = learner.live.record.path
    learner.set_up()
    assert learner.shell.places["train"].course.card is None
    learner.open_day(1)
    learner.push(learner.page.leave)
    learner.push(learner.shell.place.week.start)
    assert (learner.live.record.path, learner.sans[0]) == (path, "e4")


def test_a_days_game_counts_for_the_player_whose_day_it_is(learner):
    the_players().add("Omar")
    omar = the_players().current_id
    learner.open_day(3)
    learner.do_lesson()
    learner.play("e2e4")
    the_players().add("Lan")
    learner.controller.act(Resign(chess.WHITE))
    assert [i for i, progress in the_players().all.items() if progress.games] == [omar]
    assert learner.shell.places["train"].course.card is None


def test_each_player_has_a_week_of_their_own(learner):
    the_players().change(lambda progress: progress.units.update({"touch-and-move": "2026-03-01"}))
    place = learner.shell.go("train")
    assert place.week.ahead.title.text() == "Castling by hand"
    the_players().add("Omar")
    learner.shell.place.refresh()
    assert place.week.ahead.title.text() == "Touch and move"


def test_a_days_game_is_continued_after_a_restart(learner, qtbot):
    learner.open_day(3)
    learner.do_lesson()
    learner.play("e2e4")
    learner.window.close()
    again = Table(qtbot)
    try:
        assert again.shell.is_on_board and again.sans[0] == "e4"
        assert again.shell.places["train"].course.card.count.text() == "1 of 8"
    finally:
        again.close()
