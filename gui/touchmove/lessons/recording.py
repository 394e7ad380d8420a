"""Making a lesson: the draft in the recorder, and steps from acts or from a game."""

from collections.abc import Sequence
from typing import Any

import chess
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr, without_marks
from touchmove.laws import Game, Reason, acts
from touchmove.laws.acts import Act
from touchmove.lessons import lesson as limits
from touchmove.lessons.from_version_2 import upgraded
from touchmove.lessons.keeping import KeptFile, keep, read_own
from touchmove.lessons.lesson import Lesson, Step, check_length
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.playing import Slide, StepError, articles_cited, play, rules_alike
from touchmove.lessons.toml_text import without
from touchmove.play.controller import Controller


class Draft:
    """Row 0 is the opening position, and row n is step n.

    A change that would leave the lesson unplayable raises InputError, and changes nothing.
    """

    def __init__(self, lesson: Lesson) -> None:
        """One of the user's own is read again, as it is now. Raises InputError."""
        lesson = own_copy(lesson)
        path = own_folder() / lesson.id if lesson.id else None
        self.file = KeptFile(own_folder(), path)
        self.lesson = read_own(lesson.id, load_library()) if path else lesson
        self.slides = play(self.lesson)
        self.row = len(self.lesson.steps)
        # Articles that the author named are left alone.
        self._cites = self.lesson.articles == articles_cited(self.slides)
        self._past: list[tuple[Lesson, int]] = []
        self._future: list[tuple[Lesson, int]] = []
        # What the last change was, if more of the same is undone along with it.
        self._run: object = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.row - 1] if self.row else self.lesson.opening

    @property
    def may_undo(self) -> bool:
        return bool(self._past)

    @property
    def may_redo(self) -> bool:
        return bool(self._future)

    @property
    def may_begin_here(self) -> bool:
        return with_steps_as_opening(self.lesson, self.slides[: self.row + 1]) is not None

    def begin_here(self) -> None:
        """Make the current row the opening position."""
        if lesson := with_steps_as_opening(self.lesson, self.slides[: self.row + 1]):
            self._change(lesson, 0)

    def add_act(self, act: Act, *, ruled: bool) -> None:
        """After the current row. `ruled` says whether the Laws had anything to say."""
        steps = self.lesson.steps
        head = with_act(steps[: self.row], act, ruled=ruled)
        if len(head) > self.row:
            self._run = None
        lesson = _as_tournament(self.lesson) if isinstance(act, acts.TwoHands) else self.lesson
        lesson = replace(lesson, steps=(*head, *steps[self.row :]))
        self._change(lesson, len(head), run=("acts", len(head)))

    def insert(self, step: Step) -> None:
        if step.board is not None and step.board.chess960 != self.lesson.board.chess960:
            raise InputError(tr("One lesson cannot hold both Chess960 and ordinary chess."))
        steps = list(self.lesson.steps)
        steps.insert(self.row, step)
        self._set_steps(steps, self.row + 1)

    def remove(self) -> None:
        layout, steps = without(self.lesson.layout, self.lesson.steps, self.row - 1)
        self._change(replace(self.lesson, layout=layout, steps=steps), self.row - 1)

    def move_to(self, row: int) -> None:
        steps = list(self.lesson.steps)
        if self.row and row != self.row and 1 <= row <= len(steps):
            steps.insert(row - 1, steps.pop(self.row - 1))
            self._set_steps(steps, row)

    def annotate(self, **values: Any) -> None:
        """Set the marks, or any of the words, of the current row."""
        steps, run = list(self.lesson.steps), (*values, self.row)
        if self.row:
            steps[self.row - 1] = replace(steps[self.row - 1], **values)
            self._set_steps(steps, self.row, run)
        else:
            self._change(replace(self.lesson, **values), 0, run)

    def rename(self, title: str) -> None:
        self._change(replace(self.lesson, title=title), self.row, "title")

    def adopt(self, lesson: Lesson) -> None:
        """The same steps with other players, or in another kind of game."""
        self._change(lesson, self.row)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def save(self) -> None:
        """Raises InputError, which may be ChangedOnDiskError."""
        self.lesson = keep(self.lesson, self.file)

    def _set_steps(self, steps: list[Step], row: int, run: object = None) -> None:
        self._change(replace(self.lesson, steps=tuple(steps)), row, run)

    def _change(self, lesson: Lesson, row: int, run: object = None) -> None:
        before = self.lesson, self.row
        check_length(lesson.steps)
        # What is past a limit of the file is refused now, and not when it comes to be saved.
        parse_lesson(make_lesson(lesson).encode(errors="replace"), trusted=True)
        try:
            self._show(lesson, row)
        except StepError as error:
            message = tr("That would spoil a later step. {cause}", cause=error)
            raise InputError(message) from None
        if run is None or run != self._run:
            self._past.append(before)
        self._future, self._run = [], run

    def _travel(self, source: list[tuple[Lesson, int]], sink: list[tuple[Lesson, int]]) -> None:
        if source:
            sink.append((self.lesson, self.row))
            self._show(*source.pop())
            self._run = None

    def _show(self, lesson: Lesson, row: int) -> None:
        self.slides = play(lesson)
        cited = articles_cited(self.slides) if self._cites else lesson.articles
        # Undo does not take back which file it is in.
        kept = {name: getattr(self.lesson, name) for name in ("id", "identity", "formerly")}
        self.lesson = replace(lesson, articles=cited, **kept)
        self.row = row


def _as_tournament(lesson: Lesson) -> Lesson:
    """In tournament play, where two hands are not stopped, unless that would change a ruling."""
    changed = replace(lesson, tournament=True)
    return changed if rules_alike(changed, lesson) else lesson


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
        # The two hands of a player move at once.
        done = [type(each) for each in last.acts if not isinstance(each, acts.Wait)]
        has_free_hand = acts.TwoHands in done[-2:] and done[-1] in (acts.TwoHands, acts.Put)
        is_with_it = has_free_hand and isinstance(act, acts.Touch | acts.Put) and not last.caption
        joins = (is_plain_press or is_with_it) and len(last.acts) + 2 <= limits.MOST_ACTS
    else:
        joins = last.restart or last.board is not None or last == Step()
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
        white=words(lesson.white),
        black=words(lesson.black),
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
        or any(step.task or step.ruling or step.then or step.board for step in lead)
        or any(step.text is not None for step in lead)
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
    white, black = (_short(setup.name(color).strip("? ")) for color in chess.COLORS)
    if white and black:
        title = tr("{white}–{black}, move {number}", white=white, black=black, number=number)
    else:
        title = tr("An incident at move {number}", number=number)
    lesson = Lesson(
        title=_short(title),
        white=white,
        black=black,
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


def _short(text: str) -> str:
    return " ".join(one_line(without_marks(text))[: limits.LONGEST_TITLE].split())
