"""The shipped lessons and the user's own, by topic, and searching them.

A shipped lesson is a `.toml` file in the resources. The number in its name sets the order, and the
rest is its id. It needs one of the `topics`, and in each step the rulings that the tests `expect`.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from touchmove.files.characters import folded, stem
from touchmove.i18n import InputError, look_up, text_tables, tr
from touchmove.lessons import fields, toml_text
from touchmove.lessons.lesson import MOST_BYTES, SUFFIX, Lesson, for_display
from touchmove.lessons.lesson_file import read_lesson
from touchmove.storage import data_folder
from touchmove_resources import ROOT

OWN = "own"

_LISTED = {"title", "topic", "articles", "identity", "formerly"}
_SEARCHED = {"title", "white", "black", "caption", "then", "text"}
_ARTICLE = re.compile(r"(?:[0-9]{1,2}|[a-d](?=\.)|iii?)(?:\.[0-9]+)*")
# One number alone, as in A5.2, a 5.2, أ.5.2, art7.5 or 7,5,5.
_TYPED_NUMBER = re.compile(r"^ *(?:art\.?)?([a-dابجد]?)[. ]?(\d+(?:\.\d+)+|\d+(?:,\d+)+)[. ]*$")


def topics() -> dict[str, str]:
    return {key: look_up(each["title"]) for key, each in text_tables("topics.toml").items()}


class Entry:
    """A lesson as a list shows it. To read the moves of them all would keep the list waiting."""

    def __init__(self, lesson_id: str, path: Path, data: bytes = b"") -> None:
        self.id, self.path, self.data = lesson_id, path, data
        self.shipped = path.suffix != SUFFIX
        # A faulty file is listed too, if need be by its name.
        self.shown_title, self.topic, self.identity = path.name, OWN, ""
        # That by which a seminar without identities knows it.
        self.first_name = path.name
        self.articles: tuple[str, ...] = ()
        self._typed = toml_text.ENTRY.findall(toml_text.decoded(data))
        listed = (f"{key} = {value}" for key, value in self._typed if key.lower() in _LISTED)
        with suppress(InputError):
            top = fields.TomlTable(*toml_text.parse("\n".join(listed), ""))
            self.identity = top.read("identity", fields.line, "")
            if self.identity:
                self.first_name = top.read("formerly", fields.string, "")
            title = top.read("title", fields.title, path.name)
            self.shown_title = for_display(title, shipped=self.shipped)
            self.topic = top.read("topic", fields.string, OWN) if self.shipped else OWN
            self.articles = top.read("articles", fields.articles, ())

    @cached_property
    def lesson(self) -> Lesson:
        """It has not been played. Raises InputError."""
        return replace(read_lesson(self.path, played=False), id=self.id, shipped=self.shipped)

    def fault(self, *, played: bool = False) -> str:
        """Why it cannot be opened, if it cannot. The tests have played the shipped ones."""
        try:
            _ = read_lesson(self.path) if played and not self.shipped else self.lesson
        except InputError as error:
            return str(error)
        return ""

    @cached_property
    def words(self) -> str:
        """What a search looks through: those of a shipped lesson both in English and as shown."""
        texts = [value.strip('"') for key, value in self._typed if key.lower() in _SEARCHED]
        shown = [look_up(text) for text in texts if self.shipped]
        return _folded(" ".join([*texts, *shown, topics()[self.topic]]))


class Library:
    """Lessons are read in full only as they are asked for."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.by_id: dict[str, Entry] = {}

    def refresh(self) -> None:
        """Look at the user's folder again. What was read from an unchanged file is kept."""
        paths, folder = _shipped_paths(), own_folder()
        for path in sorted(folder.rglob(f"*{SUFFIX}")):
            name = path.relative_to(folder).as_posix()
            # Programs that synchronise a folder keep its old files in a hidden one.
            if not re.search(r"(^|/)\..*/", name):
                paths[name] = path
        self.by_id = {name: self._entry(name, path) for name, path in paths.items()}
        self.entries = list(self.by_id.values())

    @property
    def mine(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.shipped]

    @property
    def own(self) -> list[Lesson]:
        """The user's that can be opened."""
        return [entry.lesson for entry in self.mine if not entry.fault()]

    @property
    def faults(self) -> tuple[str, ...]:
        """It takes long, since each of the user's lessons is played."""
        return tuple(filter(None, (entry.fault(played=True) for entry in self.mine)))

    def find(self, lesson_id: str) -> Lesson:
        """Raises InputError if its file is faulty."""
        return self.by_id[lesson_id].lesson

    def search(self, query: str) -> list[Entry]:
        """The lessons that match every word. An article also finds those under it."""
        words = query_words(query)
        return [
            entry
            for entry in self.entries
            if not words or matches(set(words) - {entry.id}, entry.words, entry.articles)
        ]

    def _entry(self, lesson_id: str, path: Path) -> Entry:
        data, known = b"", self.by_id.get(lesson_id)
        with suppress(InputError):
            data = fields.file_bytes(path, MOST_BYTES)
        return known if known and known.data == data else Entry(lesson_id, path, data)


def best_match(found: Sequence[Entry], query: str) -> Entry:
    """The first of those whose title, or chief article, has the most words of the query."""
    words = query_words(query)

    def hits(entry: Entry) -> tuple[int, bool]:
        title = _folded(entry.shown_title)
        count = sum(stem(word) in title or word in entry.articles[:1] for word in words)
        return count, query_words(title) == words

    return max(found, key=hits)


def own_folder() -> Path:
    return data_folder() / "lessons"


def load_library() -> Library:
    (library := Library()).refresh()
    return library


def shipped_in(folder: str) -> list[Lesson]:
    """Those in a folder under the shipped lessons, in order. The library does not list them."""
    return [Entry(*each).lesson for each in _shipped_paths(folder).items()]


def by_topic(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """By the name of the topic, leaving out the empty ones."""
    return {
        name: group
        for topic, name in topics().items()
        if (group := [entry for entry in entries if entry.topic == topic])
    }


def _shipped_paths(folder: str = "") -> dict[str, Path]:
    paths = sorted((ROOT / "lessons" / folder).glob("*.toml"), key=str)
    return {path.stem.partition("-")[2]: path for path in paths}


def query_words(query: str) -> list[str]:
    query = _TYPED_NUMBER.sub(_as_printed, _folded(query))
    words = [word.strip(".") for word in re.findall(r"[^\s,;]+", query)]
    if any(map(_ARTICLE.fullmatch, words)):
        noise = {"art", "article", *_folded(tr("Article")).split()}
        return [word for word in words if word not in noise]
    return words


def matches(words: Iterable[str], text: str, articles: Sequence[str]) -> bool:
    """Whether each of the `query_words` is in the folded text, or is an article or above one."""
    return all(
        any(f"{article.lower()}.".startswith(f"{word}.") for article in articles)
        if _ARTICLE.fullmatch(word)
        else stem(word) in text
        for word in words
    )


def _as_printed(typed: re.Match[str]) -> str:
    appendix = typed[1].translate(str.maketrans("ابجد", "abcd"))
    return f"{appendix}.{typed[2].replace(',', '.')}"


def _folded(text: str) -> str:
    """People leave out the apostrophe of “j’adoube”, or type another."""
    return re.sub("[’']", "", folded(text))
