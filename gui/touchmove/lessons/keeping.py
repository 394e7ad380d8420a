"""Keeping the user's lessons and seminars in files, and which lesson a seminar means.

A link holds the lesson's identity. An old or hand-written lesson is given one when it is first
saved, or put in a seminar; until its seminars are saved too, they go by the name of its file.
"""

import os
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from touchmove.i18n import InputError
from touchmove.lessons.fields import T
from touchmove.lessons.lesson import SUFFIX, Lesson
from touchmove.lessons.lesson_file import lesson_bytes, read_lesson
from touchmove.lessons.library import Entry, Library, own_folder
from touchmove.lessons.seminar import Item, Seminar, load_seminars, seminar_bytes, seminar_folder
from touchmove.lessons.toml_text import comments
from touchmove.storage import Guard, file_stem, unused_path

# Of a lesson that a colleague did not send. No file has it.
_UNKNOWN = "unknown"


class KeptFile:
    """Make it just before reading `path`. With no path, the first write names a new file."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self.use(path)

    def use(self, path: Path | None) -> None:
        """The next write replaces whatever that file holds now."""
        self.path, self._guard = path, Guard(path) if path else None

    def write(self, data: bytes, title: str, taken: Container[str] = ()) -> Path:
        """A new file avoids `taken` names. Raises InputError, which may be ChangedOnDiskError."""
        path = self.path or unused_path(self._folder, file_stem(title), SUFFIX, taken=taken)
        guard = self._guard or Guard(path)
        guard.write(data)
        self.path, self._guard = path, guard
        return path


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
    lesson = replace(read_lesson(own_folder() / lesson_id, played=False), id=lesson_id)
    if not lesson.identity:
        return replace(_new(lesson), formerly=Path(lesson_id).name)
    is_copy = _copies(lesson, library) and not is_used(lesson_id, library)
    return _new(lesson) if is_copy else lesson


def is_used(lesson_id: str, library: Library) -> bool:
    """Whether a seminar links to it."""
    found = (item.entry(library) for item in _items())
    return any(each and each.id == lesson_id for each in found)


def part_from_copies(deleted: Entry, library: Library) -> None:
    """So that no copy takes its place. `library` still holds it."""
    for copy in _copies(deleted, library):
        _identity_of(copy, library)


def relinked(seminar: Seminar, library: Library) -> Seminar:
    """With the identity and present name of each lesson. One that lacks an identity is saved."""

    def link(item: Item) -> Item:
        entry = item.entry(library)
        if entry is None or entry.shipped:
            return item
        is_sure = entry.identity and not _copies(entry, library)
        identity = entry.identity if is_sure else _identity_of(entry, library)
        return replace(item, lesson_id=entry.id, identity=identity)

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
        same = (each for each in own if _is_same(each, sent, lesson_bytes))
        if (kept := next(same, None)) is None:
            own.append(kept := keep_new(sent))
        return replace(item, lesson_id=kept.id, identity=_identity_of(kept, library), carried=None)

    seminar = replace(seminar, items=tuple(map(unpack, seminar.items)))
    known = load_seminars()[0].items()
    same = next((path for path, each in known if _is_same(each, seminar, seminar_bytes)), None)
    return same or KeptFile(seminar_folder()).write(seminar_bytes(seminar), seminar.title)


def _is_same(one: T, other: T, saved: Callable[[T], bytes]) -> bool:
    return one == other and comments(saved(one).decode()) == comments(saved(other).decode())


def _identity_of(lesson: Lesson | Entry, library: Library) -> str:
    """One of its own, which is put in its file, or what it had if that cannot be written."""
    file = KeptFile(own_folder(), own_folder() / lesson.id)
    with suppress(InputError):
        if (read := read_own(lesson.id, library)).identity != lesson.identity:
            return keep(read, file).identity
    return lesson.identity


def _new(lesson: Lesson) -> Lesson:
    return replace(lesson, identity=os.urandom(8).hex(), formerly="")


def _copies(lesson: Lesson | Entry, library: Library) -> list[Entry]:
    others = (each for each in library.mine if each.id != lesson.id)
    return [each for each in others if lesson.identity and each.identity == lesson.identity]


def _items() -> list[Item]:
    return [item for seminar in load_seminars()[0].values() for item in seminar.items]
