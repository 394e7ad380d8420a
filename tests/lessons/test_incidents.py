"""A lesson cut from a game gets the rulings that the game got."""

import random

import chess
import pytest

from touchmove.files.times import parse_time_control
from touchmove.laws import acts_of
from touchmove.laws.acts import (
    ClaimDraw,
    ClaimTouch,
    ForgetClock,
    PressClock,
    Put,
    Touch,
    parse_act,
)
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.playing import play
from touchmove.lessons.recording import from_incident
from touchmove.play.controller import Controller
from touchmove.questions.incidents.incident import question_of
from touchmove.record.setup import Setup
from touchmove.storage import file_stem


def played(hand, seconds=1.25, **setup):
    now = [0.0]
    controller = Controller(Setup(**setup), now=lambda: now[0])
    for text in hand.split():
        now[0] += seconds
        controller.act(parse_act(text))
    return controller


def reopened(controller, index):
    return parse_lesson(make_lesson(from_incident(controller, index)).encode())


def rulings_of(lesson):
    return [beat.rulings for slide in play(lesson) for beat in slide.scenes[0].beats]


def test_a_breach_comes_with_its_claim_whichever_is_chosen():
    controller = played(
        "e2-e4 clock g8 e7 e7-e5 clock claim:touch g8-f6 clock",
        tournament=True,
        watched=False,
        tags={"White": "Anna", "Black": "Binh"},
    )
    lesson = reopened(controller, 4)
    assert lesson.title == "Anna–Binh, move 1"
    assert [len(step.acts) for step in lesson.steps] == [1, 1, 1, 1]
    assert "4.8" in lesson.articles
    assert reopened(controller, 6).steps == lesson.steps


def test_a_breach_that_was_seen_is_seen_in_its_lesson():
    controller = played("g1 e2-e4 clock g1-f3 clock", tournament=True)
    assert rulings_of(reopened(controller, 2)) == [event.rulings for event in controller.events]


@pytest.mark.parametrize("index", [2, 8])
def test_an_unseen_illegal_move_comes_with_its_being_found(index):
    hand = "e2-e4 clock g8-g6 clock d2-d4 clock d7-d5 clock claim:illegal"
    controller = played(hand, tournament=True, watched=False)
    lesson = reopened(controller, index)
    assert not lesson.watched
    assert rulings_of(lesson) == [event.rulings for event in controller.events[2:]]


def test_an_incident_after_an_illegal_move_that_stood_begins_from_its_position():
    hand = "g1-g3 clock e7-e5 clock b1 e2-e4 clock claim:touch"
    controller = played(hand, tournament=True, watched=False, control=parse_time_control("15+10"))
    lesson = reopened(controller, 5)
    assert lesson.board.piece_type_at(chess.G3) == chess.KNIGHT and not lesson.moves
    assert rulings_of(lesson)[-1] == controller.events[-1].rulings


def test_a_second_illegal_move_still_loses():
    controller = played("clock e2-e4 clock e7-e5 clock e4-e6 clock", tournament=True)
    lesson = reopened(controller, 6)
    assert len(lesson.moves) == 2
    assert play(lesson)[-1].scenes[0].game.result == "0-1"


def test_the_flag_still_falls():
    controller = played("e2-e4 clock e7-e5 clock d2 wait:0", 17, control=parse_time_control("0.7"))
    index = len(controller.events) - 1
    assert controller.game.outcome.article == "6.9"
    assert play(reopened(controller, index))[-1].scenes[0].game.outcome == controller.game.outcome


@pytest.mark.parametrize("seed", range(12))
def test_any_incident_of_a_careless_game_is_ruled_alike(seed):
    dice, now = random.Random(seed), [0.0]
    setup = Setup(tournament=bool(seed % 3), control=parse_time_control("15+10"))
    controller = Controller(setup, now=lambda: now[0])
    while len(controller.events) < 50 and not controller.game.outcome:
        turn = controller.game.turn
        move = dice.choice(sorted(turn.legal, key=chess.Move.uci))
        slip = [Touch(dice.choice(sorted(turn.table))), ClaimTouch(), ClaimDraw()]
        slip.append(Put(move.from_square, dice.randrange(64)))
        end = dice.choice([PressClock(), PressClock(), ForgetClock()])
        for act in [*dice.sample(slip, dice.randrange(2)), *acts_of(turn.board, move), end]:
            now[0] += dice.random()
            controller.act(act)
    for index, event in enumerate(controller.events):
        if event.rulings and not isinstance(event.act, Touch):
            assert event.rulings in rulings_of(from_incident(controller, index))


@pytest.mark.parametrize(
    ("title", "stem"), [("../a: b?", "a b"), ("CON", "lesson"), ("...", "lesson"), ("درس", "درس")]
)
def test_a_title_gives_a_safe_file_name(title, stem):
    assert file_stem(title) == stem


@pytest.mark.parametrize(
    ("hand", "told"),
    [
        ("e2-e4 clock e7-e5 clock g1-f3 clock b8 d7-d6", "g1-f3 clock b8 d7-d6 clock"),
        (
            "arbiter:leave e2-e4 clock e7-e5 clock g1-f3 clock b8 d7-d6",
            "g1-f3 clock b8 d7-d6 clock claim:touch",
        ),
        ("e2-e4 clock e7-e5 clock claim:illegal", "e7-e5 clock claim:illegal"),
        (
            "arbiter:leave e2-e5 clock a7-a6 clock a2-a3 clock claim:illegal",
            "e2-e5 clock a7-a6 clock a2-a3 clock claim:illegal",
        ),
    ],
)
def test_a_lesson_as_a_question_leaves_its_lead_up_to_the_scoresheet(hand, told):
    text = f'version = 2\ntitle = "Mine"\ntournament = true\n[[step]]\nacts = "{hand}"'
    question = question_of(parse_lesson(text.encode()))
    assert [beat.act for beat in question.told] == [*map(parse_act, told.split())]


@pytest.mark.parametrize(("hand", "count"), [("c6-a5 clock", 1), ("g8-g6 clock", 0)])
def test_the_trainee_is_told_why_an_illegal_move_leaves_any_move_open(hand, count):
    top = 'version = 2\ntitle = "Pin"\nmoves = "e4 e5 Nf3 Nc6 Bb5 d6 d4"'
    question = question_of(parse_lesson(f'{top}\n[[step]]\nacts = "{hand}"'.encode()))
    assert question.explanation.text.count("no legal move for the knight") == count
