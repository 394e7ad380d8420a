"""Lessons and games that were stored when a watching arbiter waited for a claim."""

import chess
import pytest

from touchmove.i18n import InputError
from touchmove.laws import Reason
from touchmove.laws.acts import make_act
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.playing import play


def stored(*steps, version=2, key="acts"):
    text = f'version = {version}\ntitle = "Mine"\ntournament = true\nclock = "90+30"\n'
    for number, acts in enumerate(steps, 1):
        text += f'\n[[step]]\n# Why {number}\n{key} = "{acts}"\ncaption = "Step {number}"\n'
    return parse_lesson(text.encode())


def said(lesson, board=0):
    return [{r.reason for r in slide.scenes[board].rulings} for slide in play(lesson)[1:]]


def acts_in(lesson):
    return [" ".join(map(make_act, step.acts)) for step in lesson.steps]


def assert_survives_saving(lesson):
    text = make_lesson(lesson)
    assert "version = 3" in text and text.count("# Why") == len(lesson.steps)
    assert parse_lesson(text.encode()) == lesson


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("key", "board"), [("acts", 0), ("beside", 1)])
def test_a_breach_still_waits_for_its_claim(version, key, board):
    lesson = stored("g1 e2-e4 clock", "claim:touch", version=version, key=key)
    assert said(lesson, board) == [{Reason.BREACH_STANDS}, {Reason.CLAIM_UPHELD, Reason.REMEDY}]
    assert not lesson.watched
    assert_survives_saving(lesson)


def test_the_last_refusal_waits_for_its_claim_too():
    lesson = stored(*["g1 e2-e4 clock", "claim:touch"] * 3)
    assert said(lesson)[-2:] == [{Reason.BREACH_STANDS}, {Reason.REFUSED}]


def test_in_a_lesson_of_today_the_arbiter_steps_in():
    assert Reason.BREACH_SEEN in said(stored("g1 e2-e4 clock", version=3))[0]


def test_a_lesson_with_no_breach_keeps_its_arbiter_and_its_acts():
    lesson = stored("e2-e4 clock", "e7-e4 clock")
    assert lesson.watched and acts_in(lesson) == ["e2-e4 clock", "e7-e4 clock"]


def test_an_arbiter_who_is_needed_later_is_away_only_for_the_breach():
    lesson = stored("g1 e2-e4 clock", "e7-e5 clock", "e4-e6 clock")
    assert acts_in(lesson) == [
        "g1 e2-e4 arbiter:leave clock",
        "arbiter:come e7-e5 clock",
        "e4-e6 clock",
    ]
    stands, _, punished = said(lesson)
    assert stands == {Reason.BREACH_STANDS} and Reason.FIRST_OFFENCE in punished
    assert play(lesson)[-1].scenes[0].game.turn.board.piece_type_at(chess.E4) == chess.PAWN
    assert_survives_saving(lesson)


def test_a_step_that_a_corrected_ruling_makes_impossible_keeps_its_words():
    # Both moves were once put back, so the pawn stood on e2 again.
    lesson = stored("e2-e4 d2-d4 clock", "e2-e4 clock")
    assert acts_in(lesson) == ["e2-e4 d2-d4 clock", ""]
    assert lesson.steps[1].caption == "Step 2"
    assert lesson.steps[1].notes.endswith("no longer shown: e2-e4 clock")
    assert_survives_saving(lesson)


def test_a_fault_of_the_authors_is_still_reported_with_its_line():
    with pytest.raises(InputError, match=r"Line 13.*e3"):
        stored("g1 e2-e4 clock", "e3-e4")
