"""Keeping the user's lessons and seminars in files, and which lesson a seminar means.

A link holds the lesson's identity. An old or hand-written lesson is given one when it is first
saved, or put in a seminar; until its seminars are saved too, they go by the name of its file.
"""

import os
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from touchmove.i18n import InputError
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import lesson_bytes, make_lesson, read_lesson
from touchmove.lessons.library import Library, own_folder
from touchmove.lessons.seminar import Item, Seminar, load_seminars, seminar_bytes, seminar_folder
from touchmove.lessons.toml_text import comments
from touchmove.storage import Guard, file_stem, unused_path

# Of a lesson that a colleague did not send. No file has it.
_UNKNOWN = "unknown"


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


def keep(lesson: Lesson, file: KeptFile) -> Lesson:
    """Save it, and return it as saved. In a new file it is a new lesson. Raises InputError."""
    if file.path is None:
        lesson = _new(lesson)
        # A link by name would take the newcomer for the lesson that was deleted.
        linked = {item.lesson_id for item in _items() if not item.identity}
        return replace(lesson, id=file.write(lesson_bytes(lesson), lesson.title, linked).name)
    file.write(lesson_bytes(lesson), lesson.title)
    return lesson


def keep_new(lesson: Lesson) -> Lesson:
    """Save it in a new file among the user's lessons. Raises InputError."""
    return keep(lesson, KeptFile(own_folder()))


def read_own(lesson_id: str, library: Library) -> Lesson:
    """As its file is now, with the identity under which to save it. Raises InputError."""
    lesson = replace(read_lesson(own_folder() / lesson_id), id=lesson_id)
    if not lesson.identity:
        return replace(_new(lesson), formerly=Path(lesson_id).name)
    return _new(lesson) if _copies(lesson, library) and not is_used(lesson, library) else lesson


def is_used(lesson: Lesson, library: Library) -> bool:
    """Whether a seminar links to it."""
    found = (item.lesson(library) for item in _items())
    return any(each and each.id == lesson.id for each in found)


def part_from_copies(lesson: Lesson, library: Library) -> None:
    """When it is deleted, so that no copy takes its place. `library` still holds it."""
    for copy in _copies(lesson, library):
        _identified(copy, library)


def relinked(seminar: Seminar, library: Library) -> Seminar:
    """With the identity and present name of each lesson. One that lacks an identity is saved."""

    def link(item: Item) -> Item:
        lesson = item.lesson(library)
        if lesson is None or lesson.shipped or item.carried:
            return item
        if not lesson.identity or _copies(lesson, library):
            lesson = _identified(lesson, library)
        return replace(item, lesson_id=lesson.id, identity=lesson.identity)

    return replace(seminar, items=tuple(map(link, seminar.items)))


def packed(seminar: Seminar, library: Library) -> Seminar:
    """Carrying the user's own lessons. A colleague has the shipped ones, in his own language."""

    def pack(item: Item) -> Item:
        lesson = item.lesson(library)
        return replace(item, carried=lesson) if lesson and not lesson.shipped else item

    return replace(seminar, items=tuple(map(pack, seminar.items)))


def take_in(seminar: Seminar, library: Library) -> Path:
    """Keep a colleague's seminar and its lessons. Nothing is overwritten, or kept twice.

    Raises InputError.
    """
    own = library.own

    def unpack(item: Item) -> Item:
        if (sent := item.carried) is None:
            # The name of a file on another computer says nothing about the files on this one.
            is_by_name = not item.identity and item.lesson_id.endswith(SUFFIX)
            return replace(item, identity=_UNKNOWN) if is_by_name else item
        same = (each for each in own if each == sent and _comments(each) == _comments(sent))
        if (kept := next(same, None)) is None:
            own.append(kept := keep_new(sent))
        kept = _identified(kept, library)
        return replace(item, lesson_id=kept.id, identity=kept.identity, carried=None)

    seminar = replace(seminar, items=tuple(map(unpack, seminar.items)))
    data = seminar_bytes(seminar)
    same = (
        path
        for path, kept in load_seminars()[0].items()
        if kept == seminar and comments(seminar_bytes(kept).decode()) == comments(data.decode())
    )
    return next(same, None) or KeptFile(seminar_folder()).write(data, seminar.title)


def _identified(lesson: Lesson, library: Library) -> Lesson:
    """With an identity of its own in its file, or as it was if that cannot be written."""
    file = KeptFile(own_folder(), own_folder() / lesson.id)
    with suppress(InputError):
        read = read_own(lesson.id, library)
        return lesson if read.identity == lesson.identity else keep(read, file)
    return lesson


def _new(lesson: Lesson) -> Lesson:
    return replace(lesson, identity=os.urandom(8).hex(), formerly="")


def _copies(lesson: Lesson, library: Library) -> list[Lesson]:
    others = (each for each in library.own if each.id != lesson.id)
    return [each for each in others if lesson.identity and each.identity == lesson.identity]


def _items() -> list[Item]:
    return [item for seminar in load_seminars()[0].values() for item in seminar.items]


def _comments(lesson: Lesson) -> str:
    return comments(make_lesson(lesson))
