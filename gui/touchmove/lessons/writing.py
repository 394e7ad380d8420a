"""Writing a lesson file that a person can read and edit, and never over somebody else's work."""

import re
from collections.abc import Container, Iterable, Mapping
from os.path import lexists
from pathlib import Path

import chess
from msgspec.structs import asdict

from touchmove.i18n import without_marks
from touchmove.laws import Regulations
from touchmove.laws.acts import make_act
from touchmove.lessons.lesson import SUFFIX, VERSION, Arrow, Lesson, Step, Task
from touchmove.lessons.reading import parse_lesson
from touchmove.lessons.toml_text import document
from touchmove.storage import Guard
from touchmove.wording.clocks import make_time_control


def lesson_bytes(lesson: Lesson) -> bytes:
    """Raises InputError for a lesson that could not be opened again."""
    data = make_lesson(lesson).encode(errors="replace")
    parse_lesson(data)
    return data


def unused_path(
    folder: Path, stem: str, suffix: str = "", *, joint: str = " ", taken: Container[str] = ()
) -> Path:
    """That name if it is free, or else the name with the first number that is."""
    path, number = folder / f"{stem}{suffix}", 1
    # lexists does not raise for a folder that cannot be read; saving then says why.
    while lexists(path) or path.name in taken:
        number += 1
        path = folder / f"{stem}{joint}{number}{suffix}"
    return path


def make_lesson(lesson: Lesson) -> str:
    return document(lesson, _top_keys, "[[step]]", lesson.steps, _step_keys)


def _top_keys(lesson: Lesson) -> Mapping[str, object]:
    board, usual = lesson.board, asdict(Regulations())
    return {
        "version": VERSION,
        "identity": lesson.identity,
        "formerly": lesson.formerly,
        "title": lesson.title,
        "topic": lesson.topic,
        "articles": lesson.articles,
        "source": lesson.source,
        "constructed": lesson.constructed,
        "fen": "" if board.fen() == chess.STARTING_FEN else board.fen(),
        "chess960": board.chess960,
        "moves": board.variation_san(lesson.moves),
        **{key: value != usual[key] and value for key, value in asdict(lesson.regulations).items()},
        "unwatched": not lesson.watched,
        "tournament": lesson.tournament,
        "clock": make_time_control(lesson.control) if lesson.control else "",
        "seconds_left": lesson.seconds_left and lesson.seconds_left[::-1],
        "illegal_moves": lesson.offences[::-1] if any(lesson.offences) else (),
        "flipped": lesson.flipped,
        "caption": lesson.caption,
        "marks": _marks_text(lesson.marks),
        "notes": lesson.notes,
    }


def _step_keys(step: Step) -> Mapping[str, object]:
    task = step.task or Task("")
    return {
        "restart": step.restart,
        "fen": "" if step.board is None else step.board.fen(),
        "task": task.prompt,
        "choices": task.choices,
        "answer": task.answer + 1 if task.choices else None,
        "hint": task.hint,
        "goal": " ".join(task.goal),
        "acts": " ".join(map(make_act, step.acts)),
        "beside": " ".join(map(make_act, step.beside)),
        "caption": step.caption,
        "marks": _marks_text(step.marks),
        "ruling": step.ruling,
        "notes": step.notes,
        "expect": " ".join(step.expect),
    }


def _marks_text(marks: Iterable[Arrow]) -> str:
    return " ".join("-".join(map(chess.square_name, dict.fromkeys(mark))) for mark in marks)


class KeptFile:
    """Make it just before reading `path`. With no path, the first write names a new file."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self._guard = Guard(path) if path else None

    @property
    def path(self) -> Path | None:
        return self._guard.path if self._guard else None

    @property
    def has_changed(self) -> bool:
        return self._guard is not None and self._guard.has_changed

    def write(self, data: bytes, title: str, taken: Container[str] = ()) -> Path:
        """A new file avoids `taken` names. Raises InputError, which may be ChangedOnDiskError."""
        guard = self._guard or Guard(
            unused_path(self._folder, file_stem(title), SUFFIX, taken=taken)
        )
        guard.write(data)
        self._guard = guard
        return guard.path

    def keep_both(self) -> None:
        """Leave the file to whoever changed it: the next write makes a new one."""
        self._guard = None

    def allow_overwriting(self) -> None:
        if self._guard:
            self._guard = Guard(self._guard.path)


def file_stem(title: str) -> str:
    """A name that every system allows."""
    words = re.sub(r'[\x00-\x1f\\/:*?"<>|]', " ", without_marks(title)).split()
    stem = " ".join(words)[:60].strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE)
    return "lesson" if reserved or not stem else stem
