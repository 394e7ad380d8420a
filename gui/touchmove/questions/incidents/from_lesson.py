"""A recorded lesson as a question."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from touchmove.i18n import InputError, tr
from touchmove.laws import Game, Kind, Reason, acts, step
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.teach.lesson import Lesson

_LEAVING, _COMING = acts.Arbiter(acts.Call.LEAVE), acts.Arbiter(acts.Call.COME)
# The trainee sits in the arbiter's chair, so these are not done for him.
_JUDGEMENTS = acts.Arbiter | acts.Warn | acts.Forfeit | acts.AddTime | acts.SetTime
_TAKEN_BACK = Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME
_RELEASES = acts.Put | acts.NewPiece


def question_of(lesson: Lesson) -> IncidentQuestion:
    """Its first incident, played as in a tournament with the rook-first switch off.

    Raises InputError if nothing happens in it, or if the Laws leave the answer open.
    """
    lesson = replace(lesson, regulations=replace(lesson.regulations, rook_first=False))
    start = lesson.game(lesson.steps[0].board if lesson.steps else None)
    hand, title = tuple(_first_incident(lesson, start)), lesson.shown_title
    if not hand or start.outcome:
        raise InputError(tr("Nothing happens in “{lesson}”.", lesson=title))
    is_watched = start.watched and _LEAVING not in hand
    first = _after_the_lead_up(start, hand)
    question = IncidentQuestion(start, "own-lesson", "", hand, first, first, is_watched, "")
    # Whether a touch was an accident is for the arbiter to judge.
    if acts.Retract() in hand or not question.solution.is_settled:
        raise InputError(
            tr("The Laws leave “{lesson}” open, so it cannot be marked.", lesson=title)
        )
    return question


def _after_the_lead_up(game: Game, hand: tuple[acts.Act, ...]) -> int:
    """Ordinary moves are left to the scoresheet, but for the last, which may be the incident."""
    first = following = 0
    for index, act in enumerate(hand[:-1], 1):
        game, rulings = step(game, act)
        if act == _LEAVING and index == 1:
            first = following = index
        elif not isinstance(act, _RELEASES | acts.PressClock) or any(r.is_fault for r in rulings):
            break
        elif isinstance(act, acts.PressClock):
            if len(game.moves) < len(game.plies):
                break
            first, following = following, index
    return first


def _first_incident(lesson: Lesson, game: Game) -> Iterator[acts.Act]:
    """With the clock press and the claim that a guided lesson does without."""
    # An act of a guided lesson may need a piece that only the guide would have put back.
    with suppress(InputError):
        for act in _first_run(lesson):
            before, (game, rulings) = game, step(game, act)
            yield act
            is_decided = any(ruling.kind in (Kind.PENALTY, Kind.RESULT) for ruling in rulings)
            is_undone = any(ruling.reason in _TAKEN_BACK for ruling in rulings)
            if is_decided or is_undone or len(game.plies) < len(before.plies):
                return
            # A guide would undo a faulty release at once, so what follows is another try.
            is_faulty = isinstance(act, _RELEASES) and any(ruling.is_fault for ruling in rulings)
            if game.breach or (is_faulty and not lesson.tournament):
                break
    if game.turn.is_begun:
        yield acts.PressClock()
        game, _ = step(game, acts.PressClock())
    if game.breach:
        yield acts.ClaimTouch()


def _first_run(lesson: Lesson) -> Iterator[acts.Act]:
    for index, each in enumerate(lesson.steps):
        if index and (each.restart or each.board is not None):
            return
        for act in each.acts:
            if isinstance(act, _JUDGEMENTS) and act not in (_LEAVING, _COMING):
                return
            yield act
