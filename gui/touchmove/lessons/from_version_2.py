"""Lessons of versions 1 and 2, which were written for rulings that have since been corrected."""

from msgspec.structs import replace

from touchmove.i18n import InputError, tr, without_marks
from touchmove.laws import Reason
from touchmove.laws.acts import Act, ClaimTouch, make_act
from touchmove.lessons.lesson import Lesson, Step
from touchmove.lessons.playing import COME, LEAVE, perform, rules_alike

# Each of these may leave the pieces elsewhere than it once did.
_CORRECTED = {Reason.TWO_MOVES, Reason.CLOCK_HIT_BACK, Reason.DISPLACED}


def upgraded(lesson: Lesson) -> Lesson:
    """Their arbiter waited for a claim under Article 4, and today only one who is away does so.

    He is away throughout if that changes nothing else, and otherwise just for each breach.
    """
    mended = _on_one_board(_on_one_board(lesson, "acts"), "beside")
    away = replace(lesson, watched=False)
    return away if mended != lesson and rules_alike(away, mended) else mended


def _on_one_board(lesson: Lesson, key: str) -> Lesson:
    game = start = lesson.game()
    steps, is_away, is_corrected, is_stuck = [], False, False, False
    for step in lesson.steps:
        start = lesson.game(step.board) if step.board else start
        if step.begins_anew:
            game, is_away, is_corrected, is_stuck = start, False, False, False
        acts: list[Act] = []
        for act in () if is_stuck else getattr(step, key):
            back = [COME] * is_away
            try:
                beats = perform(game, [*back, act], tournament=lesson.tournament).beats
            except InputError:
                if not is_corrected:
                    # The fault is the author's own, and reading reports it.
                    return lesson
                is_stuck = True
                break
            reasons = {ruling.reason for ruling in beats[-1].rulings}
            is_last = Reason.REFUSED in reasons and not isinstance(act, ClaimTouch)
            if is_away := (is_last or Reason.BREACH_SEEN in reasons) and beats[-1].before.watched:
                beats = perform(game, [*back, LEAVE, act], tournament=lesson.tournament).beats
            acts += [beat.act for beat in beats]
            game, is_corrected = beats[-1].after, is_corrected or bool(reasons & _CORRECTED)
        steps.append(_in_notes(step, key) if is_stuck else replace(step, **{key: tuple(acts)}))
    return replace(lesson, steps=tuple(steps))


def _in_notes(step: Step, key: str) -> Step:
    """For a step that can no longer be acted out. Its words stay, and so the lesson opens."""
    if not (acts := getattr(step, key)):
        return step
    said = tr(
        "A ruling before this step has been corrected, so this is no longer shown: {acts}",
        acts=" ".join(map(make_act, acts)),
    )
    notes = [without_marks(said), step.notes]
    if key == "acts" and step.task and not step.task.choices:
        notes += [step.task.prompt, step.task.hint]
        step = replace(step, task=None)
    return replace(step, **{key: ()}, notes="\n".join(filter(None, notes)))
