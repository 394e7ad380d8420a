"""A draft reuses rulings, and must still say what the Laws would say afresh."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from touchmove.i18n import InputError
from touchmove.laws.acts import PressClock, Touch
from touchmove.lessons.lesson import Step
from touchmove.lessons.library import load_library
from touchmove.lessons.playing import play
from touchmove.lessons.recording import Draft


def course(slides):
    scenes = [scene for slide in slides for scene in slide.scenes]
    return [(s.acts, s.ahead, s.rulings, s.game.turn.table, s.game.clock) for s in scenes]


def edit_at_random(draft, chance):
    lesson = draft.lesson
    draft.row = chance.randint(1, len(lesson.steps))
    turn = draft.slides[draft.row].scenes[0].game.turn
    edits = [
        lambda: draft.insert(Step(restart=chance.random() < 0.5)),
        lambda: draft.insert(Step(board=turn.board)),
        lambda: draft.add_act(Touch(chance.choice(list(turn.table))), ruled=True),
        lambda: draft.add_act(PressClock(), ruled=False),
        lambda: draft.change(replace(lesson, tournament=not lesson.tournament)),
        lambda: draft.row > 1 and draft.move(-1),
        lambda: draft.row > 1 and draft.remove(),
        lambda: draft.past and draft.undo(),
    ]
    with suppress(InputError):
        chance.choice(edits)()


@pytest.mark.parametrize("name", ["rook-then-king", "order-side-by-side", "illegal-found-later"])
def test_after_any_edits_the_slides_are_those_of_a_fresh_play(name):
    library, chance = load_library(), random.Random(name)
    draft = Draft(library.find(name), library)
    for _ in range(60):
        edit_at_random(draft, chance)
        assert course(draft.slides) == course(play(draft.lesson))
