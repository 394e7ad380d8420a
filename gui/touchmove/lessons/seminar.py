"""Seminars: lessons in an order, with a title slide and the speaker's notes."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr
from touchmove.lessons import fields, toml_text
from touchmove.lessons.fields import TomlTable
from touchmove.lessons.lesson import SUFFIX, VERSION, Lesson, Step
from touchmove.lessons.lesson_file import make_lesson, parse_lesson
from touchmove.lessons.library import Entry, Library
from touchmove.lessons.toml_text import Layout, document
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

    def entry(self, library: Library) -> Entry | None:
        """Of several files with its identity, the one that still has its name."""
        name = one_line(self.lesson_id)
        if self.identity:
            found = [each for each in library.mine if each.identity == self.identity]
        else:
            found = [each for each in library.mine if one_line(each.first_name) == name]
        named = (each for each in found if one_line(each.id) == name)
        by_name = None if self.identity else library.by_id.get(self.lesson_id)
        return None if self.carried else next(named, found[0] if found else by_name)

    def lesson(self, library: Library) -> Lesson | None:
        """Raises InputError if its file is faulty."""
        return entry.lesson if (entry := self.entry(library)) else self.carried


class TitleSlide(Lesson, frozen=True):
    """A seminar's, which is shown as its first lesson."""

    @property
    def opening(self) -> Step:
        return Step(caption=self.title, text=self.caption, notes=self.notes)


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
    def title_slide(self) -> TitleSlide:
        subtitle = f"{self.lecturer}\n{self.date}".strip()
        return TitleSlide(self.title, caption=subtitle, notes=self.notes)

    def lessons(self, library: Library) -> list[Lesson]:
        """Those that are found, with the seminar's notes before their own. Raises InputError."""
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
    typed = toml_text.ENTRY.findall(toml_text.decoded(fields.file_bytes(path, _MOST_BYTES)))
    return any(key.lower() in ("seminar", "lessons") for key, _ in typed)


def read_seminar(path: Path) -> Seminar:
    """Raises InputError, naming the file."""
    failure = tr("The seminar {file} cannot be opened.", file=path.name)
    return fields.read_file(path, _MOST_BYTES, _parse, failure)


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


def _parse(data: bytes) -> Seminar:
    if len(data) > _MOST_BYTES:
        raise InputError(tr("A seminar file may be at most {size} MB.", size=_MOST_BYTES >> 20))
    values, text = toml_text.parse(toml_text.decoded(data), "[[lesson]]")
    top = TomlTable(values, text)
    if top.read("version", fields.version, VERSION, required=True) == 1:
        # It had no name.
        listed: tuple[Item, ...] = top.read("lessons", _first_kind, (), required=True)
        return Seminar(tr("My seminar"), listed, layout=Layout(body=f"{text.rstrip()}\n"))
    tables = top.tables("lesson", lambda rows: fields.items(rows, MOST_LESSONS))
    seminar = Seminar(
        title=top.read("seminar", fields.title, "", required=True),
        lecturer=top.read("lecturer", fields.short_line, ""),
        date=top.read("date", lambda value: fields.short_line(str(value)), ""),
        notes=top.read("notes", fields.notes, ""),
        items=tuple(map(_item, tables)),
    )
    return top.means(seminar, "version")


def _item(table: TomlTable) -> Item:
    item = Item(
        table.read("id", fields.string, "", required=True),
        table.read("notes", fields.notes, ""),
        table.read("file", lambda value: parse_lesson(fields.string(value).encode()), None),
        table.read("identity", fields.line, ""),
    )
    return table.means(item)


def _first_kind(value: object) -> tuple[Item, ...]:
    """Version 1 was a list of ids, of any length."""
    return tuple(Item(fields.string(each)) for each in fields.items(value, _MOST_BYTES))
