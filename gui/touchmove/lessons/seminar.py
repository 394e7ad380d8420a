"""Seminars: lessons in an order, with a title slide and the speaker's notes."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr
from touchmove.lessons import fields, toml_text
from touchmove.lessons.fields import TomlTable
from touchmove.lessons.lesson import SUFFIX, VERSION, Lesson
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.library import Library
from touchmove.lessons.toml_text import Layout, document, split, typed_as
from touchmove.storage import data_folder

MOST_LESSONS = 500
_MOST_BYTES = 8 * 1024 * 1024


class Item(Struct, frozen=True):
    # A shipped lesson's id, or the name that the file of one of the user's had when last seen.
    lesson_id: str
    notes: str = ""
    # The lesson itself, in a file for a colleague.
    carried: Lesson | None = None
    identity: str = ""
    layout: Layout = Layout()

    def lesson(self, library: Library) -> Lesson | None:
        """Of several files with its identity, the one that still has its name."""
        if self.carried:
            return self.carried
        name = one_line(self.lesson_id)
        if self.identity:
            found = [each for each in library.own if each.identity == self.identity]
        else:
            found = [each for each in library.own if _first_name(each) == name]
        named = (each for each in found if one_line(each.id) == name)
        by_name = None if self.identity else library.find(self.lesson_id)
        return next(named, found[0] if found else by_name)


class Seminar(Struct, frozen=True):
    title: str
    items: tuple[Item, ...] = ()
    lecturer: str = ""
    # As the lecturer writes it, perhaps with the place.
    date: str = ""
    # For the title slide.
    notes: str = ""
    layout: Layout = Layout()

    @property
    def subtitle(self) -> str:
        return f"{self.lecturer}\n{self.date}".strip()

    def lessons(self, library: Library) -> list[Lesson]:
        """Those that can be found, each with the seminar's notes before its own."""
        found = []
        for item in self.items:
            if lesson := item.lesson(library):
                found.append(replace(lesson, notes=f"{item.notes}\n\n{lesson.notes}".strip()))
        return found


def seminar_folder() -> Path:
    return data_folder() / "seminars"


def load_seminars() -> tuple[dict[Path, Seminar], list[str]]:
    """The user's seminars, and why each unreadable file was left out."""
    # Version 1 had one seminar, in a file of its own, where it stays.
    paths = [*data_folder().glob("seminar.toml"), *sorted(seminar_folder().glob(f"*{SUFFIX}"))]
    seminars, faults = {}, []
    for path in paths:
        try:
            seminars[path] = read_seminar(path)
        except InputError as error:
            faults.append(str(error))
    return seminars, faults


def is_seminar(path: Path) -> bool:
    """Seminars and lessons share a suffix. Raises InputError."""
    lines = toml_text.key_lines(toml_text.decoded(fields.file_bytes(path, _MOST_BYTES)))
    return any((None, key) in lines for key in ("seminar", "lesson", "lessons"))


def read_seminar(path: Path) -> Seminar:
    """Raises InputError, naming the file."""
    data = fields.file_bytes(path, _MOST_BYTES)
    try:
        return _parse(data)
    except InputError as error:
        message = tr("The seminar {file} cannot be opened.", file=path.name)
        raise InputError(f"{message} {error}") from None


def seminar_bytes(seminar: Seminar) -> bytes:
    """Raises InputError for a seminar that could not be opened again."""
    text = document(seminar, _top_keys, "[[lesson]]", seminar.items, _item_keys)
    data = text.encode(errors="replace")
    _parse(data)
    return data


def _top_keys(seminar: Seminar) -> dict[str, object]:
    return {
        "version": VERSION,
        "seminar": seminar.title,
        "lecturer": seminar.lecturer,
        "date": seminar.date,
        "notes": seminar.notes,
    }


def _item_keys(item: Item) -> dict[str, object]:
    return {
        "id": item.lesson_id,
        "identity": item.identity,
        "notes": item.notes,
        "file": item.carried and make_lesson(item.carried),
    }


def _first_name(lesson: Lesson) -> str:
    """That by which a seminar without identities knows it."""
    return one_line(lesson.formerly if lesson.identity else Path(lesson.id).name)


def _parse(data: bytes) -> Seminar:
    if len(data) > _MOST_BYTES:
        raise InputError(tr("A seminar file may be at most {size} MB.", size=_MOST_BYTES >> 20))
    values, text = toml_text.parse(toml_text.decoded(data), "[[lesson]]")
    top = TomlTable(values, text)
    if top.read("version", fields.version, VERSION, required=True) == 1:
        # It had no name.
        listed: tuple[Item, ...] = top.read("lessons", _first_kind, (), required=True)
        return Seminar(tr("My seminar"), listed, layout=Layout(body=f"{text.rstrip()}\n"))
    rows: list[dict[str, object]] = top.read("lesson", _rows, [])
    layout, *others = split(text, len(rows))
    items = (_item(TomlTable(row, text, index)) for index, row in enumerate(rows))
    seminar = Seminar(
        title=top.read("seminar", fields.title, "", required=True),
        lecturer=top.read("lecturer", fields.short_line, ""),
        date=top.read("date", lambda value: fields.short_line(str(value)), ""),
        notes=top.read("notes", fields.notes, ""),
        items=tuple(map(typed_as, items, others)),
    )
    top.refuse_the_rest()
    return typed_as(seminar, replace(layout, stale=("version",)))


def _item(table: TomlTable) -> Item:
    item = Item(
        table.read("id", fields.string, "", required=True),
        table.read("notes", fields.notes, ""),
        table.read("file", lambda value: parse_lesson(fields.string(value).encode()), None),
        table.read("identity", fields.line, ""),
    )
    table.refuse_the_rest()
    return item


def _first_kind(value: object) -> tuple[Item, ...]:
    """Version 1 was a list of ids, of any length."""
    return tuple(Item(fields.string(each)) for each in fields.items(value, _MOST_BYTES))


def _rows(value: object) -> list[dict[str, object]]:
    rows = fields.items(value, MOST_LESSONS)
    if not all(isinstance(row, dict) for row in rows):
        raise InputError(tr("Each lesson begins with the line {line}.", line="[[lesson]]"))
    return rows
