"""The shipped lessons and the user's own, by topic, and searching them.

A shipped lesson is a `.toml` file in the resources. The number in its name sets the order, and the
rest is its id. It needs one of the `topics`, and in each step the rulings that the tests `expect`.
"""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import folded, stem
from touchmove.i18n import InputError, look_up, tr
from touchmove.lessons.fields import file_bytes
from touchmove.lessons.lesson import MOST_BYTES, SUFFIX, Lesson
from touchmove.lessons.lesson_file import parse_lesson, read_lesson
from touchmove.storage import data_folder
from touchmove_resources import ROOT

FIRST_LESSON = "first-lesson"
OWN = "own"

_LISTED = re.compile("^(?:title|topic|articles) = .*", re.MULTILINE)
_ARTICLE = re.compile(r"(?:[0-9]{1,2}|[a-d](?=\.)|iii?)(?:\.[0-9]+)*")
# One number alone, as in A5.2, a 5.2, أ.5.2, art7.5 or 7,5,5.
_TYPED_NUMBER = re.compile(r"^ *(?:art\.?)?([a-dابجد]?)[. ]?(\d+(?:\.\d+)+|\d+(?:,\d+)+)[. ]*$")


def topics() -> dict[str, str]:
    return {
        OWN: tr("My lessons"),
        "start": tr("Start here"),
        "castling": tr("Castling"),
        "myths": tr("Castling myths"),
        "touch": tr("Touching pieces"),
        "king-and-rook": tr("Touching king and rook"),
        "release": tr("Letting go"),
        "clock": tr("The clock and illegal moves"),
        "unseen": tr("When nobody is watching"),
        "irregular": tr("Wrong starts and knocked pieces"),
        "conduct": tr("Scoresheets, lateness and penalties"),
        "draws": tr("Draws"),
        "chess960": tr("Chess960"),
        "history": tr("Famous incidents"),
    }


class Entry(Struct, frozen=True):
    """A lesson as a list shows it. To read the moves of them all would keep the list waiting."""

    id: str
    shown_title: str
    topic: str
    articles: tuple[str, ...]
    own: Lesson | None = None

    @property
    def lesson(self) -> Lesson:
        return self.own or shipped_lesson(self.id)


class Library(Struct, frozen=True):
    entries: tuple[Entry, ...]
    # Why each unreadable file in the user's folder was left out.
    faults: tuple[str, ...] = ()

    @property
    def lessons(self) -> list[Lesson]:
        return [entry.lesson for entry in self.entries]

    @property
    def own(self) -> list[Lesson]:
        return [entry.own for entry in self.entries if entry.own]

    def find(self, lesson_id: str) -> Lesson | None:
        return next((entry.lesson for entry in self.entries if entry.id == lesson_id), None)

    def search(self, query: str) -> list[Entry]:
        """The lessons that match every word. An article also finds those under it."""
        words = query_words(query)
        return [entry for entry in self.entries if not words or _matches(entry, words)]


def best_match(found: Sequence[Entry], query: str) -> Entry | None:
    """The first of those whose title, or chief article, has the most words of the query."""
    words = query_words(query)

    def hits(entry: Entry) -> tuple[int, bool]:
        title = _folded(entry.shown_title)
        count = sum(stem(word) in title or word in entry.articles[:1] for word in words)
        return count, query_words(title) == words

    return max(found, key=hits, default=None)


def own_folder() -> Path:
    return data_folder() / "lessons"


def load_library() -> Library:
    entries, faults = [], []
    for lesson_id, path in _shipped_paths().items():
        keys = _listed_keys(path)
        title, articles = look_up(keys["title"]), tuple(keys["articles"])
        entries.append(Entry(lesson_id, title, keys["topic"], articles))
    for path in sorted(own_folder().rglob(f"*{SUFFIX}")):
        name = path.relative_to(own_folder())
        # Programs that synchronise a folder keep its old files in a hidden one.
        if any(part.startswith(".") for part in name.parent.parts):
            continue
        try:
            own = _read_own(path, name.as_posix(), file_bytes(path, MOST_BYTES))
        except InputError as error:
            faults.append(str(error))
        else:
            entries.append(Entry(own.id, own.shown_title, OWN, own.articles, own))
    return Library(tuple(entries), tuple(faults))


def shipped_lesson(lesson_id: str) -> Lesson:
    return _read_shipped(_shipped_paths()[lesson_id])


def shipped_in(folder: str) -> list[Lesson]:
    """Those in a folder under the shipped lessons, in order. The library does not list them."""
    return [_read_shipped(path) for path in sorted((ROOT / "lessons" / folder).glob("*.toml"))]


def by_topic(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """By the name of the topic, leaving out the empty ones."""
    return {
        name: group
        for topic, name in topics().items()
        if (group := [entry for entry in entries if entry.topic == topic])
    }


def source_note(lesson: Lesson) -> str:
    parts = [tr("The position is constructed.")] if lesson.constructed else []
    if lesson.source:
        parts.append(tr("Source: {source}", source=lesson.source))
    return " ".join(parts)


def _shipped_id(path: Path) -> str:
    return path.stem.partition("-")[2]


@cache
def _shipped_paths() -> dict[str, Path]:
    return {_shipped_id(path): path for path in sorted((ROOT / "lessons").glob("*.toml"), key=str)}


@cache
def _listed_keys(path: Path) -> dict[str, Any]:
    return tomllib.loads("\n".join(_LISTED.findall(path.read_text(encoding="utf-8"))))


@cache
def _read_shipped(path: Path) -> Lesson:
    # The tests play them all, which would double the wait for the first search.
    lesson = parse_lesson(path.read_bytes(), trusted=True)
    return replace(lesson, id=_shipped_id(path), shipped=True)


@cache
def _read_own(path: Path, lesson_id: str, contents: bytes) -> Lesson:
    """It is read again only when its `contents` are new."""
    return replace(read_lesson(path), id=lesson_id)


def query_words(query: str) -> list[str]:
    query = _TYPED_NUMBER.sub(_as_printed, _folded(query))
    words = [word.strip(".") for word in re.findall(r"[^\s,;]+", query)]
    if any(map(_ARTICLE.fullmatch, words)):
        noise = {"art", "article", *_folded(tr("Article")).split()}
        return [word for word in words if word not in noise]
    return words


def matches(words: Iterable[str], text: str, articles: Sequence[str]) -> bool:
    """Whether each of the `query_words` is in the text, or is one of the articles or above one."""
    text = _folded(text)
    return all(
        any(f"{article.lower()}.".startswith(f"{word}.") for article in articles)
        if _ARTICLE.fullmatch(word)
        else stem(word) in text
        for word in words
    )


def _matches(entry: Entry, words: Iterable[str]) -> bool:
    lesson = entry.lesson
    texts = [lesson.title, lesson.white, lesson.black, lesson.caption]
    texts += [
        text for step in lesson.steps for text in (step.caption, step.then, step.text) if text
    ]
    text = " ".join([*texts, *map(lesson.for_display, texts), topics()[entry.topic]])
    return matches((word for word in words if word != lesson.id), text, lesson.articles)


def _as_printed(typed: re.Match[str]) -> str:
    appendix = typed[1].translate(str.maketrans("ابجد", "abcd"))
    return f"{appendix}.{typed[2].replace(',', '.')}"


def _folded(text: str) -> str:
    """People leave out the apostrophe of “j’adoube”, or type another."""
    return re.sub("[’']", "", folded(text))
