"""A lesson in the recorder: its changes, their undoing, and its file."""

from typing import Any

from msgspec.structs import replace

from touchmove.i18n import InputError, tr
from touchmove.laws.acts import Act
from touchmove.lessons.lesson import Lesson, Step, check_length
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.links import keep, read_own
from touchmove.lessons.playing import StepError, articles_cited, play
from touchmove.lessons.reading import parse_lesson
from touchmove.lessons.recording import own_copy, with_act, with_steps_as_opening
from touchmove.lessons.toml_text import without
from touchmove.lessons.writing import KeptFile, make_lesson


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
    def step(self) -> Step | Lesson:
        return self.lesson.steps[self.row - 1] if self.row else self.lesson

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
        self._set_steps([*head, *steps[self.row :]], len(head), run=("acts", len(head)))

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
        """Set the caption, marks, notes or ruling of the current row."""
        steps, run = list(self.lesson.steps), (*values, self.row)
        if self.row:
            steps[self.row - 1] = replace(steps[self.row - 1], **values)
            self._set_steps(steps, self.row, run)
        else:
            self._change(replace(self.lesson, **values), 0, run)

    def rename(self, title: str) -> None:
        self._change(replace(self.lesson, title=title), self.row, "title")

    def adopt(self, lesson: Lesson) -> None:
        """The same steps in another kind of game."""
        self._change(lesson, self.row)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def save(self) -> None:
        """Raises InputError, which may be ChangedOnDiskError."""
        self.lesson = keep(self.lesson, self.file)

    def _set_steps(self, steps: list[Step], row: int, run: object = None) -> None:
        check_length(steps)
        self._change(replace(self.lesson, steps=tuple(steps)), row, run)

    def _change(self, lesson: Lesson, row: int, run: object = None) -> None:
        before = self.lesson, self.row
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
