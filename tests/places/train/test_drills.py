"""The drills, through the window."""

import chess
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from pupil import Pupil, choose_file, open_drills
from touchmove.laws import Wing
from touchmove.laws.acts import Touch
from touchmove.play.picture import Sign
from touchmove.players.store import the_players
from touchmove.questions import move
from touchmove.questions.castling import CastlingQuestion
from touchmove.questions.examiner import Examiner
from touchmove.questions.kinds import FOR_PLAYERS, topics_in
from touchmove.questions.move import MoveQuestion
from touchmove.questions.score import ScoreQuestion
from touchmove.questions.touch import TouchQuestion
from touchmove.widgets import question_view
from touchmove.widgets.controls import Card
from touchmove.widgets.round_page import RoundPage
from touchmove.wording.review import Habit, habit_name

CASTLES = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
CROSSES = "4k3/8/8/8/2b5/8/PPPP1PPP/R3K2R w KQ - 0 1"
SHORT = chess.Move.from_uci("e1g1")
Key = Qt.Key


@pytest.fixture
def pupil(table, monkeypatch):
    monkeypatch.setattr(question_view, "THINKING_MS", (1, 1))
    return open_drills(table)


def test_every_topic_can_be_answered_rightly_by_mouse(pupil):
    topics = topics_in(FOR_PLAYERS, chess960=True)
    examiner = Examiner(5, topics)
    for topic in topics:
        pupil.page.ask(question := examiner.ask_about(topic.name))
        pupil.answer_rightly()
        assert pupil.panel.outcome.decision.text() == "Right.", topic.name
        assert pupil.view.picture.pieces == question.explanation.picture.pieces
    assert the_players().current.in_drills() == (len(topics), len(topics))


def test_a_round_on_one_habit_has_a_goal_and_an_end(table):
    table.shell.go("train").drill(Habit.KING_ON_ROOK)
    pupil = Pupil(table)
    king, rook = pupil.page.question.steps
    pupil.drag(king.from_square, rook.from_square)
    assert pupil.panel.outcome.decision.text() == "Not right."
    for _ in range(9):
        pupil.push(pupil.page.main)
        assert pupil.page.question.topic in ("castle-short", "castle-long")
        pupil.answer_rightly()
    pupil.push(pupil.page.main)
    assert pupil.panel.outcome.score.text() == "Right: 9 of 10"
    pupil.key(Key.Key_Escape)
    texts = [label.text() for label in table.shell.place.habits.findChildren(QLabel)]
    assert texts[texts.index(habit_name(Habit.KING_ON_ROOK)) + 1] == "9 of 10"


def test_a_round_can_lead_on_to_something_else(table):
    finished, pupil = [], Pupil(table)
    page = RoundPage(
        table.shell, topics_in(["blocked"]), length=2, then=lambda *score: finished.append(score)
    )
    table.shell.go("train").show_page(page)
    for _ in range(2):
        pupil.answer_rightly()
        pupil.push(page.main)
    assert not finished
    pupil.push(page.main)
    assert finished == [(2, 2)] and page.round.is_passed


def test_one_given_question_is_marked_and_leads_back(table):
    heard, pupil = [], Pupil(table)
    question = Examiner(1, topics_in(["blocked"])).ask()
    page = RoundPage(
        table.shell,
        given=[question],
        then=lambda *score: heard.append(score),
        back=lambda: heard.append("back"),
    )
    page.marked.connect(lambda *mark: heard.append(mark))
    table.shell.go("train").show_page(page)
    pupil.pick("Yes")
    pupil.push(page.main)
    pupil.key(Key.Key_Escape)
    assert heard == [(question, False), (0, 1), "back"]


def test_a_class_takes_turns_on_the_projector_and_each_answer_counts_for_its_child(table):
    players, pupil = the_players(), Pupil(table)
    for name in "An", "<b>Bo", "Cam", "Dua":
        players.add(name)
    page = RoundPage(table.shell, topics_in(["blocked"]), children=list(players.listed))
    table.shell.go("train").show_page(page)
    players.choose(players.named("Cam"))
    small = page.panel.facts.font().pixelSize()
    pupil.key(Key.Key_F11)
    assert table.window.isFullScreen() and not table.window.menuBar().isVisible()
    assert page.panel.facts.font().pixelSize() > 1.25 * small
    # A second click on "Next question" must not send the next child away.
    assert page.absent.geometry().bottom() < page.panel.mapTo(page.absent.parent(), QPoint()).y()
    called = []
    while not page.is_at_end:
        if page.child.text() == "Cam":
            pupil.push(page.absent)
        called.append(page.child.text())
        pupil.pick("Yes" if called[-1] == "An" else "No: a piece is in the way")
        pupil.push(page.main)
    assert called == ["<b>Bo", "An", "Dua"] * 2
    tallies = {each.name: each.in_drills() for each in players.listed.values()}
    assert tallies == {"An": (0, 2), "<b>Bo": (2, 2), "Cam": (0, 0), "Dua": (2, 2)}
    assert players.current.name == "Cam"
    pupil.key(Key.Key_Escape)
    assert pupil.page is page and not table.window.isFullScreen()
    pupil.push(page.full)
    table.shell.go("play")
    assert table.window.menuBar().isVisible() and not table.window.isFullScreen()


def test_on_the_projector_a_long_question_shrinks_until_it_needs_no_scrolling(pupil):
    pupil.page.set_projected(True)
    pupil.page.setFixedSize(1000, 620)
    pupil.ask(CastlingQuestion, CROSSES, Wing.KINGSIDE)
    bar = pupil.panel.verticalScrollBar()
    pupil.qtbot.waitUntil(lambda: bar.maximum() > 0)
    pupil.qtbot.waitUntil(lambda: bar.maximum() == 0)
    shrunk = pupil.panel.facts.font().pixelSize()
    pupil.page.end(Card())
    assert pupil.panel.facts.font().pixelSize() > shrunk


def test_a_screen_reader_hears_the_move_to_write(table, heard):
    pupil = open_drills(table)
    pupil.ask(ScoreQuestion, chess.STARTING_FEN, chess.Move.from_uci("g1f3"), ("Kf3", "Nf3"))
    assert "knight on g1" in heard[-1] and pupil.panel.facts.isHidden()


def test_a_wrong_choice_is_explained_on_the_board_and_remembered(pupil):
    pupil.ask(CastlingQuestion, CROSSES, Wing.KINGSIDE)
    assert not pupil.view.picture.marks
    pupil.qtbot.waitUntil(pupil.panel.answer.isVisible)
    with pupil.qtbot.waitSignal(pupil.page.marked):
        pupil.key(Key.Key_1)
    assert [line.text() for line in pupil.panel.outcome.lines] == [
        "✗ Your answer: Yes",
        "The right answer: No: the king would cross an attacked square",
    ]
    assert "bishop on c4" in pupil.panel.outcome.reason.text()
    assert (pupil.marked(Sign.ATTACK), pupil.marked(Sign.BARRED)) == ({"c4"}, {"e1"})
    assert the_players().current.missed == {"a-topic": 1}


def test_enter_goes_on_only_after_an_answer_and_both_pieces_are_drawn_where_they_end(pupil):
    pupil.ask(CastlingQuestion, CASTLES, Wing.KINGSIDE)
    question = pupil.page.question
    pupil.key(Key.Key_Return)
    assert pupil.page.question is question
    pupil.pick("Yes")
    ghosts = {(m.piece.symbol(), m.square) for m in pupil.view.picture.marks if m.piece}
    assert ghosts == {("K", chess.G1), ("R", chess.F1)}
    pupil.key(Key.Key_Return)
    assert pupil.page.question is not question and pupil.page.verdict is None


@pytest.mark.parametrize(
    ("kind", "asked"),
    [(MoveQuestion, chess.Move.from_uci("a7a8q")), (TouchQuestion, (Touch(chess.A7),))],
)
def test_a_promotion_that_begins_with_its_new_piece_is_right(pupil, kind, asked):
    pupil.ask(kind, "8/P6k/8/8/8/8/8/K7 w - - 0 1", asked)
    for square in "a8", "a8", "a7":
        pupil.click(square)
    if kind is MoveQuestion:
        pupil.key(Key.Key_Space)
    assert pupil.page.verdict.is_right


def test_castling_after_the_rook_was_touched_is_wrong_but_a_slip_is_no_answer(pupil):
    pupil.ask(TouchQuestion, CASTLES, (Touch(chess.H1), Touch(chess.E1)))
    assert pupil.marked(Sign.ORDER) == {"h1", "e1"}
    pupil.drag("h1", "h5")
    assert (pupil.page.verdict, pupil.piece_on("h1")) == (None, "R")
    pupil.click("e1")
    pupil.click("g1")
    assert pupil.page.verdict.remark == "O-O is not allowed."
    assert pupil.panel.outcome.articles.articles == ("4.4.2", "4.3.1")
    assert (pupil.marked(Sign.BARRED), pupil.marked(Sign.TARGET)) == ({"e1"}, {"f1", "g1"})


def test_the_rook_first_fails_a_move_question(pupil):
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    pupil.drag("h1", "f1")
    pupil.drag("e1", "g1")
    pupil.press_clock()
    assert "broke the touch-move rule" in pupil.page.verdict.remark
    question = pupil.page.question
    pupil.press_clock()
    assert pupil.page.question is question


def test_a_touch_while_the_opponent_thinks_is_a_premove(table):
    table.shell.go("train").drill(Habit.PREMOVE)
    pupil = Pupil(table)
    pupil.click(pupil.page.question.move.from_square)
    assert "before your opponent had moved" in pupil.page.verdict.remark


def test_time_runs_out_but_not_in_another_place(pupil, monkeypatch):
    monkeypatch.setattr(move, "SECONDS_TO_MOVE", 0.3)
    page = pupil.page
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    pupil.shell.go("play")
    assert page.board.table.paused
    pupil.shell.go("train")
    pupil.click("e1")
    pupil.qtbot.waitUntil(lambda: page.verdict is not None)
    assert page.verdict.remark == "Time ran out."


def test_the_game_on_the_board_is_left_alone(table):
    table.play("e2e4")
    table.shell.go("train").drill(Habit.CLOCK)
    Pupil(table).answer_rightly()
    assert table.sans == ["e4"]


def test_the_language_can_change_during_a_timed_question(pupil):
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    with pupil.qtbot.waitSignal(pupil.shell.closing):
        pupil.window.settings.update(language="ar")
    assert pupil.shell.place_name == "train" and not the_players().current.answers


def test_own_games_and_a_file_that_has_none(pupil, tmp_path):
    file = tmp_path / "empty.pgn"
    file.touch()
    source, question = pupil.page.source, pupil.page.question
    QTest.keyClick(source, Key.Key_End)
    choose_file(pupil, file)
    assert "the text is empty" in pupil.page.notice.text()
    assert (pupil.page.question, source.currentIndex()) == (question, 0)

    pupil.shell.place.drill(Habit.PEEK)
    file = tmp_path / "mine.pgn"
    file.write_text('[White "<i>Ann"]\n[Black "Bo"]\n\n1. e4 f5 2. Qh5+ g6 3. Be2 *')
    QTest.keyClick(pupil.page.source, Key.Key_End)
    choose_file(pupil, file)
    assert pupil.panel.source.text() == "From the game <i>Ann – Bo (no. 1 in the file)"
    pupil.shell.place.drill(Habit.PEEK)
    assert pupil.page.source.currentText() == "mine.pgn"


def test_a_screen_reader_hears_the_question_the_choices_and_the_verdict(table, heard):
    pupil = open_drills(table)
    assert pupil.panel.prompt.text() in heard[-1]
    pupil.ask(CastlingQuestion, CROSSES, Wing.KINGSIDE)
    assert "May White castle" in heard[-1] and "No: the king is in check" in heard[-1]
    pupil.pick("Yes")
    assert heard[-1].startswith("Not right.") and "3.8.2.2" in heard[-1]
    pupil.ask(TouchQuestion, CASTLES, (Touch(chess.H1),))
    pupil.drag("h1", "h5")
    assert heard[-1] == "That is not a legal move. Try again."


@pytest.fixture
def big_file(tmp_path):
    file = tmp_path / "big.pgn"
    file.write_text('[White "A"]\n[Black "B"]\n\n1. e4 d5 *\n\n' * 200)
    return file


def test_made_up_positions_can_be_chosen_again(pupil, big_file):
    source = pupil.page.source
    source.use(big_file)
    assert source.currentText() == "big.pgn"
    QTest.keyClick(source, Key.Key_Home)
    assert (source.games, source.count(), pupil.page.question.source) == (None, 2, "")


def test_esc_empties_the_hand_and_then_leaves(pupil):
    page = pupil.page
    pupil.ask(TouchQuestion, CASTLES, (Touch(chess.H1),))
    pupil.click("h1")
    pupil.key(Key.Key_Escape)
    assert pupil.page is page and page.board.hand.grip is None
    pupil.key(Key.Key_Escape)
    assert pupil.page is pupil.shell.place.home


def test_chess960_is_asked_only_once_it_is_ticked(table):
    place, pupil = table.shell.go("train"), Pupil(table)

    def topics():
        pupil.push(place.habits.findChildren(QPushButton)[list(Habit).index(Habit.KING_FIRST)])
        asked = {pupil.page.round.ask().topic for _ in range(20)}
        place.show_home()
        return asked

    assert "castle-chess960" not in topics()
    place.home.findChildren(QCheckBox)[-1].click()
    assert "castle-chess960" in topics()


def test_a_move_is_written_in_the_players_own_letters(pupil):
    pupil.window.settings.update(letters="vi")
    pupil.ask(ScoreQuestion, chess.STARTING_FEN, chess.Move.from_uci("g1f3"), ("Kf3", "Nf3"))
    pupil.pick("Mf3")
    assert pupil.page.verdict.is_right


@pytest.mark.parametrize("language", ["ar", "vi"])
@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Enter])
def test_enter_goes_on_in_every_language(pupil, language, key):
    with pupil.qtbot.waitSignal(pupil.shell.closing):
        pupil.window.settings.update(language=language)
    pupil.shell.place.drill()
    pupil.ask(TouchQuestion, CASTLES, (Touch(chess.H1),))
    with pupil.qtbot.waitSignal(pupil.page.marked):
        pupil.panel.other.click()
    pupil.qtbot.waitUntil(pupil.page.main.isVisible)
    pupil.key(key)
    assert pupil.page.verdict is None


def test_a_move_to_make_is_drawn_and_named_in_the_players_letters(pupil):
    pupil.window.settings.update(letters="vi")
    pupil.ask(MoveQuestion, chess.STARTING_FEN, chess.Move.from_uci("g1f3"))
    assert "Play Mf3" in pupil.panel.prompt.text() and pupil.marked(Sign.NEXT_STEP) == {"g1"}
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    assert "Castle kingside" in pupil.panel.prompt.text() and not pupil.marked(Sign.NEXT_STEP)


def test_on_a_wooden_board_the_verdict_speaks_of_lifting(pupil):
    pupil.page.board.is_on_wood = lambda: True
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    pupil.click("h1")
    pupil.drag("a2", "a3")
    pupil.press_clock()
    assert "lifted" in pupil.page.verdict.remark and "touched" not in pupil.page.verdict.remark


def test_the_clock_of_a_first_question_waits_even_after_the_opponents_move(pupil):
    pupil.shell.place.drill(Habit.PREMOVE)
    board = pupil.page.board
    pupil.qtbot.waitUntil(lambda: board.table is not None)
    assert board.table.paused


def test_the_clock_of_a_question_stops_while_another_window_is_active(pupil):
    pupil.ask(MoveQuestion, CASTLES, SHORT)
    pupil.click("e1")
    assert pupil.page.board.table.clock_runs
    pupil.qtbot.addWidget(other := QWidget())
    with pupil.qtbot.waitActive(other):
        other.show()
        other.activateWindow()
    assert pupil.page.isVisible()
    assert not pupil.page.board.table.clock_runs
