"""Whether what a learner does is what the step asks."""

import chess
import pytest

from touchmove.laws import Game, Reason
from touchmove.laws.acts import parse_act
from touchmove.lessons.lesson import Task
from touchmove.lessons.library import shipped_in
from touchmove.lessons.playing import perform, play
from touchmove.lessons.tasks import Stage, judge

FEN = "r3k2r/1P6/8/3p4/4P3/8/8/R3K2R w KQkq - 0 1"
GOING, DONE, ASTRAY = Stage.GOING, Stage.DONE, Stage.ASTRAY


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize(
    ("model", "goal", "done", "progress"),
    [
        ("e1-g1 h1-f1 clock", "", "e1 e1 e1-g1 h1 h1-f1 clock", DONE),
        ("e1-g1 h1-f1 clock", "", "e1-g1 h1-f1", GOING),
        ("e1-g1 h1-f1", "", "h1", ASTRAY),
        ("e1-g1 h1-f1", "", "e1-f1", ASTRAY),
        ("e1-g1 h1-f1", "", "e1-c1", ASTRAY),
        ("e1-g1 h1-f1", "", "e1 clock", ASTRAY),
        ("e4-d5", "", "d5 e4-d5", DONE),
        ("b7-b8=Q", "", "b7-b8 b7-b8=Q", DONE),
        ("b7-b8=Q", "", "b7-b8 b7-b8=N", ASTRAY),
        ("b7-b8=Q", "", "b8=Q b7-off", DONE),
        ("b7-b8=Q", "", "b8=N", ASTRAY),
        ("b8=Q b7-off", "", "b7-b8", ASTRAY),
        ("b8=Q", "", "b8=Q", DONE),
        ("b8=Q", "", "b8=N", ASTRAY),
        ("d5", "", "d5", DONE),
        ("d5", "", "a8", ASTRAY),
        ("adjust:a1", "", "a1", ASTRAY),
        ("h1 e1-g1", "", "h1 e1", GOING),
        ("h1 e1-g1", "", "h1 e1 e1-g1", DONE),
        ("h1 e1", "rook-before-king", "a1 e1", DONE),
        ("e1-g1 h1-f1", "castled", "e1-c1", GOING),
        ("e1-g1 h1-f1", "castled", "e1-c1 a1-d1", DONE),
        ("e1-g1 h1-f1", "castled", "e4-e5", ASTRAY),
        ("e4-e5 offer clock", "", "e4-e5 clock", ASTRAY),
    ],
)
def test_an_attempt_is_judged(model, goal, done, progress, tournament):
    def scene(words):
        acts = map(parse_act, words.split())
        return perform(Game.start(chess.Board(FEN)), acts, tournament=tournament)

    task = Task("", goal=tuple(map(Reason, goal.split())))
    *earlier, _ = done.split()
    assert judge(task, scene(model), scene(" ".join(earlier))) is GOING
    assert judge(task, scene(model), scene(done)) is progress


def test_whoever_copies_a_shipped_step_is_never_told_that_it_is_wrong():
    for lesson in shipped_in(""):
        for slide in play(lesson):
            model = slide.scenes[0]
            acts = [beat.act for beat in model.beats]
            for count in range(1, len(acts) + 1):
                done = perform(model.start, acts[:count], tournament=lesson.tournament)
                assert judge(Task(""), model, done) is not ASTRAY, (lesson.id, acts[:count])
            assert not acts or judge(Task(""), model, model) is DONE
