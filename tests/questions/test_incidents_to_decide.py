"""Incidents for the arbiter's chair, checked against `touchmove rule`."""

import json
import subprocess
import sys
from collections import Counter
from random import Random

import chess
import pytest
from msgspec.structs import replace

from support import SHARED, needs_shared
from touchmove.commands import exam
from touchmove.files.game_file import GameFile
from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError
from touchmove.laws import Game
from touchmove.laws.acts import parse_act
from touchmove.lessons.lesson import Lesson, Step
from touchmove.lessons.library import load_library
from touchmove.questions.examiner import Examiner, OwnGames
from touchmove.questions.incidents import touches
from touchmove.questions.incidents.incident import IncidentQuestion, question_of
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.kinds import topics_in
from touchmove.questions.question import numbered

INCIDENTS = topics_in([IncidentQuestion])
CASTLES = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
RESULTS = {"1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw"}


def touchmove(*arguments, given=""):
    command = [sys.executable, "-m", "touchmove", *arguments, "--lang", "en"]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def questions():
    examiner = Examiner(1, INCIDENTS)
    return [examiner.ask() for _ in range(1000)]


def key_of(question):
    return {choice.title: choice.right for choice in question.choices_due}


def incident(hand, fen=CASTLES, clock="15+10"):
    game = Game.start(chess.Board(fen), control=parse_time_control(clock))
    return IncidentQuestion(game, "", "", tuple(map(parse_act, hand.split())), 0, 0, True, "")


def moves_meant(option, board):
    """Worked out afresh from the words on the button."""
    squares = [
        chess.parse_square(w.strip(":")) for w in option.split() if w.strip(":")[1:].isdigit()
    ]
    match option.split()[0], squares:
        case "Any", _:
            return list(board.legal_moves)
        case "Castle", _:
            return [board.parse_san("O-O" if "kingside" in option else "O-O-O")]
        case "Promote", [square]:
            return [
                m
                for m in board.legal_moves
                if board.san(m).rstrip("+#")[-4:] == f"{chess.square_name(square)}=Q"
            ]
        case "Move", [origin, *target]:
            return [
                m
                for m in board.legal_moves
                if m.from_square == origin and target in ([], [m.to_square])
            ]
        case "Take", [victim, *taker]:
            return [
                m
                for m in board.legal_moves
                if m.to_square == victim and taker in ([], [m.from_square])
            ]


def test_a_thousand_questions_agree_with_rule(questions):
    cases = "".join(json.dumps(exam.case_of(question)) + "\n" for question in questions)
    lines = touchmove("rule", "--batch", "-", given=cases).stdout.splitlines()
    for question, ruled in zip(questions, map(json.loads, lines), strict=True):
        key, found = key_of(question), question.solution.found
        position, board = key["The position"][0], chess.Board(ruled["fen"])
        assert ruled["fen"] == question.solution.left.turn.board.fen()
        assert (position == "Start a new game") == ruled.get("cancelled", False)
        assert key.get("The result", [None])[0] == RESULTS.get(ruled["result"])
        as_found = {now.square: now.piece for now in found.turn.table.values()}
        if position == "Put it back":
            assert board.piece_map() != as_found
        elif position == "Play on" and not question.solution.left.turn.displaced:
            assert board.piece_map() == as_found
        for option in key.get("The next move", ()) * (not question.solution.left.turn.displaced):
            assert sorted(m.uci() for m in moves_meant(option, board)) == ruled["allowed"]
        for penalty in key.get("Penalty time", ()):
            for color, name in (chess.WHITE, "White"), (chess.BLACK, "Black"):
                gain = ruled["clock"][name.lower()] - found.clock[color].seconds
                minutes = int(penalty[0]) if penalty.endswith(name) else 0
                assert abs(gain - 60 * minutes) <= found.clock.control.increment


def test_every_kind_comes_up_at_every_speed_and_a_third_need_nothing(questions):
    assert {q.topic for q in questions} == {topic.name for topic in INCIDENTS}
    assert 300 < sum(q.solution.is_nothing for q in questions) < 370
    assert 300 < sum(q.is_watched for q in questions) < 600
    assert min(Counter(q.game.clock.control.pace for q in questions).values()) > 200
    assert {q.solution.remedy for q in questions} == set(Remedy)


def test_titles_and_first_choices_give_nothing_away(questions):
    by_title, by_choices = {}, {}
    for question in questions:
        by_title.setdefault(question.posed.prompt, set()).add(question.solution.remedy)
        by_choices.setdefault(question.choices[0].options, set()).add(question.solution.remedy)
    assert min(map(len, [*by_title.values(), *by_choices.values()])) > 1


def test_an_earlier_penalty_does_not_give_the_answer_away(questions):
    remedies = {q.solution.remedy for q in questions if "had a penalty" in q.posed.facts}
    assert remedies == {Remedy.OVER, Remedy.PUT_BACK, Remedy.PLAY_ON}


def test_a_penalty_that_is_not_marked_is_explained_as_a_reading(questions):
    unmarked = [q for q in questions if key_of(q).get("Penalty time") == ()]
    assert unmarked
    for question in unmarked:
        assert any(why in question.explanation.text for why in ("Another arbiter", "The Laws set"))


def test_every_answer_is_explained_and_the_duty_is_among_the_choices(questions):
    for question in questions:
        assert question.explanation.text and question.explanation.articles and question.posed.facts
        if question.topic != "uses-two-hands":
            assert key_of(question).get("The next move", True), question.topic


def test_an_arbiter_who_watches_a_touch_is_never_called(questions):
    names = [topic.name for topic in touches.TOPICS]
    watched = [q for q in questions if q.is_watched and q.topic in names]
    assert {q.solution.remedy for q in watched} == {Remedy.PLAY_ON, Remedy.PUT_BACK}
    assert not any(parse_act("claim:touch") in question.acts for question in watched)


@pytest.mark.parametrize(
    ("topic", "position", "penalty", "words"),
    [
        ("castles-rook-first", "Put it back", (), "The rook came before the king"),
        ("touches-and-claims", "Play on", ("No extra time",), "It is too late to claim"),
        ("moves-twice", "Put it back", (), "The second move is taken back"),
    ],
)
def test_the_key_follows_the_manual(questions, topic, position, penalty, words):
    for question in (asked := [q for q in questions if q.topic == topic]):
        key = key_of(question)
        assert (key["The position"], key["Penalty time"]) == ((position,), penalty)
        assert words in question.explanation.text
    assert asked


def test_the_key_names_the_increment_that_is_lost():
    question = incident("arbiter:leave h1-h3 clock a7-a6 clock claim:illegal", clock="90+30")
    assert question.explanation.text.count("White loses the") == 1


def test_both_players_may_lose():
    assert key_of(incident("sign:0-0"))["The result"] == ("Both players lose",)


@pytest.mark.parametrize(
    "hand", ["h1 e1-g1 h1-f1 clock", "arbiter:leave h1 e1-g1 h1-f1 clock claim:touch"]
)
def test_a_reading_is_asked_but_never_marked(hand):
    question = incident(hand)
    position, duty, penalty, _ = question.choices
    for time in penalty.options:
        chosen = {position: "Put it back", duty: "Move the rook on h1", penalty: time}
        assert question.mark_choices(chosen).is_right
        assert not question.mark_choices(chosen | {duty: "Move the king on e1"}).is_right


@pytest.mark.parametrize(("clock", "time"), [("90+30", "2 minutes"), ("15+10", "1 minute")])
def test_each_part_of_an_illegal_move_is_marked(clock, time):
    assert key_of(incident("h1-h3 clock", clock=clock)) == {
        "The position": ("Put it back",),
        "The next move": ("Move the rook on h1",),
        "Penalty time": (f"{time} to Black",),
    }


def test_an_unproved_verdict_is_not_settled():
    solution = incident("wait:999").solution
    assert solution.is_settled
    [beat] = solution.beats
    unproved = tuple(replace(ruling, unproved=True) for ruling in beat.rulings)
    assert not replace(solution, beats=(replace(beat, rulings=unproved),)).is_settled


def test_the_scoresheet_does_not_point_at_an_illegal_move():
    found = incident("arbiter:leave h1-h3 clock a7-a6 clock claim:illegal").solution.found
    assert numbered(found.plies) == "1.\xa0Rh3 a6"


def lesson_of(hand):
    return Lesson("Mine", (Step(tuple(map(parse_act, hand.split()))),), board=chess.Board(CASTLES))


def test_a_lesson_becomes_a_question_with_the_clock_and_the_claim_that_it_lacks():
    assert key_of(question_of(lesson_of("h1 e1-g1 h1-f1"))) == {
        "The position": ("Put it back",),
        "The next move": ("Move the rook on h1",),
    }


def test_a_lesson_is_asked_up_to_where_its_arbiter_steps_in():
    lesson = replace(lesson_of("h1 e1-g1 h1-f1 clock h1-g1 clock"), tournament=True)
    assert key_of(question_of(lesson))["The next move"] == ("Move the rook on h1",)


def test_a_new_piece_whose_pawn_was_left_standing_is_asked_about():
    lesson = replace(lesson_of("a8=R"), board=chess.Board("8/P6k/8/8/8/8/8/K7 w - - 0 1"))
    assert key_of(question_of(lesson)) == {
        "The position": ("Put it back",),
        "The next move": ("Promote on a8: Rook",),
    }


def test_a_guided_lesson_is_asked_up_to_its_first_faulty_release():
    assert key_of(question_of(lesson_of("h1-h5 h1-g1")))["The position"] == ("Put it back",)


@pytest.mark.parametrize("hand", ["", "e1-g1 clock", "h1 accident", "arbiter:forfeit:white"])
def test_a_lesson_that_is_empty_or_rests_on_a_reading_is_refused(hand):
    with pytest.raises(InputError, match="Mine"):
        question_of(lesson_of(hand))


def test_most_of_the_shipped_lessons_could_be_questions():
    lessons, refused = load_library().lessons, 0
    for lesson in lessons:
        try:
            question = question_of(lesson)
        except InputError:
            refused += 1
        else:
            assert key_of(question)["The position"] and question.explanation.text, lesson.id
    assert refused < len(lessons) / 3


@needs_shared
def test_incidents_come_from_real_games():
    games = OwnGames(GameFile(SHARED / "games" / "masters.pgn"), Random(2))
    examiner = Examiner(2, INCIDENTS, games)
    assert sum(bool(examiner.ask().source) for _ in range(30)) > 15


def test_the_command_prints_what_rule_reads_and_answers(questions):
    printed = touchmove("exam", "--seed", "1", "--count", "5", "--json").stdout
    rows = [json.loads(line) for line in printed.splitlines()]
    ruled = touchmove("rule", "--batch", "-", given=printed).stdout.splitlines()
    assert [row["answer"] for row in rows] == [json.loads(line) for line in ruled]
    assert [row["hand"] for row in rows] == [exam.case_of(q)["hand"] for q in questions[:5]]
    assert all(row["text"] and row["articles"] for row in rows)


def test_the_command_in_words_and_with_a_bad_count():
    paper, key = touchmove("exam", "--count", "2").stdout.split("Answers")
    assert "Question 2" in paper and "Article" not in paper and key.count("The position:") == 2
    refused = touchmove("exam", "--count", "0")
    assert refused.returncode == 2 and "--count" in refused.stderr
