"""Making a lesson: the draft in the recorder, and steps from acts or from a game."""

from collections.abc import Sequence
from typing import Any

import chess
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr, without_marks
from touchmove.laws import Conditions, Game, Reason, acts
from touchmove.laws.acts import Act
from touchmove.lessons import lesson as limits
from touchmove.lessons.from_version_2 import upgraded
from touchmove.lessons.keeping import KeptFile, keep, read_own
from touchmove.lessons.lesson import Lesson, Step, check_length
from touchmove.lessons.lesson_file import lesson_bytes
from touchmove.lessons.library import Library, own_folder
from touchmove.lessons.playing import articles_cited, play, rules_alike
from touchmove.lessons.toml_text import without
from touchmove.play.controller import Controller


class Draft:
    """Row 0 is the opening position, and row n is step n.

    A change that would leave the lesson unplayable raises InputError, and changes nothing.
    """

    def __init__(self, lesson: Lesson, library: Library) -> None:
        """One of the user's own is read again, as it is now. Raises InputError."""
        lesson = own_copy(lesson)
        self.file = KeptFile(own_folder(), own_folder() / lesson.id if lesson.id else None)
        self.lesson = read_own(lesson.id, library) if lesson.id else lesson
        self.slides = play(self.lesson)
        self.row = len(self.lesson.steps)
        # What can be undone and redone, each with the row that was chosen.
        self.past: list[tuple[Lesson, int]] = []
        self.future: list[tuple[Lesson, int]] = []
        # Articles that the author named are left alone.
        self._cites = self.lesson.articles == articles_cited(self.slides)
        # What the last change was, if more of the same is undone along with it.
        self._run: object = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.row - 1] if self.row else self.lesson.opening

    def add_act(self, act: Act, *, ruled: bool) -> None:
        """After the current row. `ruled` says whether the Laws had anything to say."""
        lesson, steps = self.lesson, self.lesson.steps
        head = with_act(steps[: self.row], act, ruled=ruled)
        if len(head) > self.row:
            self._run = None
        # Tournament play does not stop two hands. It begins, unless that would change a ruling.
        if isinstance(act, acts.TwoHands) and not lesson.tournament:
            changed = replace(lesson, tournament=True)
            lesson = changed if rules_alike(changed, lesson) else lesson
        self.change(replace(lesson, steps=(*head, *steps[self.row :])), len(head), len(head))

    def insert(self, step: Step) -> None:
        steps, row = self.lesson.steps, self.row
        self.change(replace(self.lesson, steps=(*steps[:row], step, *steps[row:])), row + 1)

    def remove(self) -> None:
        layout, steps = without(self.lesson.layout, self.lesson.steps, self.row - 1)
        self.change(replace(self.lesson, layout=layout, steps=steps), self.row - 1)

    def move(self, by: int) -> None:
        steps, row = list(self.lesson.steps), self.row + by
        steps.insert(row - 1, steps.pop(self.row - 1))
        self.change(replace(self.lesson, steps=tuple(steps)), row)

    def annotate(self, **values: Any) -> None:
        """Set the lesson's title, or the marks or any of the words of the current row."""
        steps, run = list(self.lesson.steps), (*values, self.row)
        if self.row and "title" not in values:
            steps[self.row - 1] = replace(self.step, **values)
            values = {"steps": tuple(steps)}
        self.change(replace(self.lesson, **values), run=run)

    def change(self, lesson: Lesson, row: int | None = None, run: object = None) -> None:
        before = self.lesson, self.row
        check_length(lesson.steps)
        if any(step.board.chess960 != lesson.board.chess960 for step in lesson.steps if step.board):
            raise InputError(tr("One lesson cannot hold both Chess960 and ordinary chess."))
        # What is past a limit of the file is refused now, and not when it comes to be saved.
        lesson_bytes(lesson)
        try:
            self._show(lesson, self.row if row is None else row)
        except InputError as error:
            message = tr("That would spoil a later step. {cause}", cause=error.__cause__)
            raise InputError(message) from None
        if run is None or run != self._run:
            self.past.append(before)
        self.future, self._run = [], run

    def undo(self) -> None:
        self.future.append((self.lesson, self.row))
        self._show(*self.past.pop())
        self._run = None

    def redo(self) -> None:
        self.past.append((self.lesson, self.row))
        self._show(*self.future.pop())

    def save(self) -> None:
        """Raises InputError, which may be ChangedOnDiskError."""
        self.lesson = keep(self.lesson, self.file)

    def _show(self, lesson: Lesson, row: int) -> None:
        is_alike = _conditions(lesson) == _conditions(self.lesson)
        self.slides = play(lesson, self.slides if is_alike else ())
        cited = articles_cited(self.slides) if self._cites else lesson.articles
        # Undo does not take back which file it is in.
        kept = {name: getattr(self.lesson, name) for name in ("id", "identity", "formerly")}
        self.lesson, self.row = replace(lesson, articles=cited, **kept), row


def _conditions(lesson: Lesson) -> str:
    """As text, since boards are equal whether or not they are of Chess960."""
    return repr([getattr(lesson, name) for name in Conditions.__struct_fields__])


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
        joins = last.begins_anew or last == Step()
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


def from_incident(controller: Controller, index: int) -> Lesson:
    """The turn that holds `events[index]`, with whatever it needs before and after.

    Raises InputError if that is too long for a lesson.
    """
    events, setup = controller.events, controller.setup
    turns = [0, *(at for at, event in enumerate(events, 1) if event.ply != event.plies)]
    earlier = (at for at in reversed(turns) if at <= index)
    first = next((at for at in earlier if _is_fresh(controller.game_before(at))), 0)
    # A claim in the next turn belongs to it.
    end, after, *_ = *(at for at in turns if at > index), len(events), len(events)
    claim = acts.ClaimTouch | acts.Claim
    last = next((at for at in range(end, after) if isinstance(events[at].act, claim)), end - 1)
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


def _is_fresh(game: Game) -> bool:
    """Whether a lesson could begin here: nothing is left over from the turn before."""
    turn, clock = game.turn, game.clock
    on_the_clock = clock and (clock.running != turn.color or clock.has_fallen or clock.granted)
    in_the_hand = turn.touches or turn.is_bound or turn.knocked
    is_open = any(incident.is_open for incident in game.incidents)
    is_undecided = is_open or game.standing_offer is not None or game.is_attended != game.watched
    is_undecided |= game.quickplay_claim is not None
    return not (on_the_clock or in_the_hand or is_undecided) and turn.board.is_valid()


def _short(text: str) -> str:
    return " ".join(one_line(without_marks(text))[: limits.LONGEST_TITLE].split())
