"""Making a lesson: acts become steps as they are performed, or are cut from a game."""

from collections.abc import Sequence

import chess
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import tr, without_marks
from touchmove.laws import Game, Reason, acts
from touchmove.lessons import lesson as limits
from touchmove.lessons.from_version_2 import upgraded
from touchmove.lessons.lesson import Lesson, Step, check_length
from touchmove.lessons.playing import Slide, articles_cited, play
from touchmove.play.controller import Controller


def with_act(
    steps: Sequence[Step], act: acts.Act, *, ruled: bool, elapsed: float = 0
) -> list[Step]:
    """One gesture is one step. `ruled` says whether the Laws had anything to say about the act."""
    waited = (acts.Wait(elapsed),) if elapsed else ()
    new = (*waited, act) if act != acts.Wait(0) else waited
    *earlier, last = steps or (Step(),)
    if (
        isinstance(act, acts.Put)
        and last.acts[-1:] == (acts.Touch(act.from_square),)
        and not last.caption
    ):
        # A drag is a touch and then a release, and the release implies the touch.
        last, joins = replace(last, acts=last.acts[:-1]), True
    elif last.acts:
        is_plain_press = isinstance(act, acts.PressClock | acts.ForgetClock) and not ruled
        joins = is_plain_press and len(last.acts) + 2 <= limits.MOST_ACTS
    else:
        joins = last.restart or last.board is not None
    if joins:
        return [*earlier, replace(last, acts=(*last.acts, *new), expect=())]
    return [*steps, Step(new)]


def own_copy(lesson: Lesson) -> Lesson:
    """A shipped lesson as the user's own, in the words that the user was reading."""
    if not lesson.shipped:
        return lesson

    def words(text: str) -> str:
        return without_marks(lesson.for_display(text))

    return replace(
        lesson,
        title=words(lesson.title),
        caption=words(lesson.caption),
        steps=tuple(step.worded(words) for step in lesson.steps),
        id="",
        shipped=False,
    )


def opening_of(game: Game) -> tuple[chess.Board, tuple[chess.Move, ...]]:
    """A position and moves for a lesson. They say why a right was lost, and what is repeated."""
    plies = game.plies[-limits.MOST_MOVES :]
    moves = tuple(ply.move for ply in plies if ply.move)
    if plies and len(moves) == len(plies):
        return plies[0].board.copy(stack=False), moves
    return game.turn.board.copy(stack=False), ()


def with_steps_as_opening(lesson: Lesson, played: Sequence[Slide]) -> Lesson | None:
    """With the steps of its first slides as moves before the lesson, since they only lead up to it.

    None unless they are plain moves, and nothing that the author wrote would be lost or changed.
    """
    lead, rest = lesson.steps[: len(played) - 1], lesson.steps[len(played) - 1 :]
    beats = [beat for slide in played for beat in slide.scenes[0].beats]
    game = played[-1].scenes[0].game
    game = game if rest else game.with_move_made()
    worded = [slide for slide in played if slide.caption or slide.marks or slide.notes]
    if (
        not beats
        or game.turn.touches
        or game.outcome
        or worded not in ([], [played[-1]])
        or not all(
            isinstance(beat.act, acts.Touch | acts.Put | acts.NewPiece | acts.PressClock)
            for beat in beats
        )
        or any(ruling.is_fault for beat in beats for ruling in beat.rulings)
        or any(step.task or step.ruling or step.board for step in lead)
        or any(step.restart or step.beside for step in lesson.steps)
    ):
        return None
    (board, moves), last = opening_of(game), lead[-1]
    lesson = replace(lesson, caption=last.caption, marks=last.marks, notes=last.notes)
    body = lesson.layout.body + "".join(step.layout.comments for step in lead)
    layout = replace(lesson.layout, body=body)
    return replace(lesson, board=board, moves=moves, steps=rest, layout=layout)


def from_incident(controller: Controller, index: int) -> Lesson:
    """The turn that holds `events[index]`, with whatever it needs before and after.

    Raises InputError if that is too long for a lesson.
    """
    events, setup = controller.events, controller.setup
    first = _turn_start(controller, index)
    while first and not _is_fresh(controller.game_before(first)):
        first = _turn_start(controller, first - 1)
    last = _turn_end(controller, index)
    if last + 1 < len(events):
        reply = range(last + 1, _turn_end(controller, last + 1) + 1)
        last = next(
            (i for i in reply if isinstance(events[i].act, acts.ClaimTouch | acts.Claim)), last
        )
    # An illegal move that nobody saw comes with its being found, if that was soon enough.
    soon = range(last + 1, min(len(events), first + limits.MOST_STEPS))
    last = next((i for i in soon if events[i].plies <= events[index].ply < events[i].ply), last)

    game = controller.game_before(first)
    board, moves = opening_of(game)
    number = controller.game_before(index).turn.board.fullmove_number
    steps: list[Step] = []
    elapsed = 0.0
    for event in events[first : last + 1]:
        elapsed += event.elapsed if game.clock else 0
        # A pause is recorded as a wait, and is no step.
        if event.act != acts.Wait(0) or event.rulings:
            steps = with_act(steps, event.act, ruled=bool(event.rulings), elapsed=round(elapsed, 3))
            elapsed = 0
    check_length(steps)
    lesson = Lesson(
        title=_title(controller, number),
        steps=tuple(steps),
        board=board,
        moves=moves,
        regulations=game.regulations,
        watched=game.watched,
        tournament=setup.tournament,
        control=setup.control,
        seconds_left=game.clock.remaining if game.clock else None,
        offences=game.offences,
        flipped=not game.turn.color,
    )
    reasons = {ruling.reason for event in events[first : last + 1] for ruling in event.rulings}
    if Reason.BREACH_STANDS in reasons and Reason.BREACH_SEEN not in reasons:
        # In an old record, a breach stood before a watching arbiter too.
        lesson = upgraded(lesson)
    return replace(lesson, articles=articles_cited(play(lesson)))


def _turn_start(controller: Controller, index: int) -> int:
    events = controller.events
    while index and events[index - 1].ply == events[index - 1].plies:
        index -= 1
    return index


def _turn_end(controller: Controller, index: int) -> int:
    events = controller.events
    while index + 1 < len(events) and events[index].ply == events[index].plies:
        index += 1
    return index


def _is_fresh(game: Game) -> bool:
    """Whether a lesson could begin here: nothing is left over from the turn before."""
    turn, clock = game.turn, game.clock
    on_the_clock = clock and (clock.running != turn.color or clock.has_fallen or clock.granted)
    in_the_hand = turn.touches or turn.obligation.is_binding or turn.knocked
    is_open = any(incident.is_open for incident in game.incidents)
    is_undecided = is_open or game.standing_offer is not None or game.is_attended != game.watched
    is_undecided |= game.quickplay_claim is not None
    return not (on_the_clock or in_the_hand or is_undecided) and turn.board.is_valid()


def _title(controller: Controller, number: int) -> str:
    white, black = (controller.setup.tags.get(tag, "").strip("? ") for tag in ("White", "Black"))
    if white and black:
        title = tr("{white}–{black}, move {number}", white=white, black=black, number=number)
    else:
        title = tr("An incident at move {number}", number=number)
    return one_line(without_marks(title))[: limits.LONGEST_TITLE]
