"""The keys of a lesson or seminar file, and the kinds of value that both hold."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from touchmove.files.characters import excerpt, one_line, plain
from touchmove.i18n import InputError, tr, unreadable
from touchmove.lessons import lesson as limits
from touchmove.lessons.toml_text import Layout, Table, at_line, split

T = TypeVar("T")


def file_bytes(path: Path, most: int) -> bytes:
    """One more than `most` at most, which shows a file to be too long. Raises InputError."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise unreadable(path.name, error) from None


def read_file(path: Path, most: int, parse: Callable[[bytes], T], failure: str) -> T:
    """Raises InputError, in which the cause follows `failure`."""
    data = file_bytes(path, most)
    try:
        return parse(data)
    except InputError as error:
        raise InputError(f"{failure} {error}") from None


class TomlTable:
    """The top of a file, or one of its [[tables]]. It notes which keys have been asked for."""

    def __init__(self, values: dict[str, object], text: str, layout: Layout | None = None) -> None:
        self._values = {key.lower(): value for key, value in values.items()}
        self._text, self._layout = text, layout or Layout()
        self._known: list[str] = []
        if twice := [key for key, count in Counter(map(str.lower, values)).items() if count > 1]:
            raise self.fault(twice[0], tr("“{key}” is given twice.", key=excerpt(twice[0])))

    def read(self, key: str, parse: Callable[[object], T], default: T, required: bool = False) -> T:
        self._known.append(key)
        if key not in self._values:
            if required:
                raise self.fault(key, tr("“{key}” is missing.", key=key))
            return default
        try:
            return parse(self._values[key])
        except InputError as error:
            raise self.fault(key, error) from None

    def tables(self, key: str, check: Callable[[list[Any]], object]) -> list["TomlTable"]:
        """Those under the heading [[key]]. `check` raises InputError if they are too many."""
        self._known.append(key)
        rows = self._values.get(key, [])
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            cause = tr("Each new part begins with the line {line}.", line=f"[[{key}]]")
            raise self.fault(key, cause)
        check(rows)
        self._layout, *layouts = split(self._text, len(rows))
        return [TomlTable(row, each.body, each) for row, each in zip(rows, layouts, strict=True)]

    def means(self, value: Table, *stale: str) -> Table:
        """What was read, with the lines that it was read from. Any key that is left is refused."""
        for key in (key for key in self._values if key not in self._known):
            names = {"key": excerpt(key), "keys": ", ".join(self._known)}
            raise self.fault(key, tr("“{key}” has no meaning here. These have: {keys}.", **names))
        meaning = value if self._layout.heading or self._layout.body else None
        stale = tuple(key for key in stale if key in self._values)
        return replace(value, layout=replace(self._layout, meaning=meaning, stale=stale))

    def fault(self, key: str, cause: object) -> InputError:
        return at_line(cause, self._text, key, self._layout.line)


def unquoted(value: object) -> Any:
    """A number or a switch, even if it was put between quotation marks."""
    text = plain(value).strip().lower() if isinstance(value, str) else ""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,3})?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text, value)


def version(value: object) -> int:
    if type(value := unquoted(value)) is not int or value < 1:
        raise InputError(tr("The version must be a whole number, such as 1."))
    if value > limits.VERSION:
        raise InputError(tr("This file needs a newer version of Touchmove."))
    return value


def number(value: object, least: int, most: int) -> int:
    value = unquoted(value)
    if type(value) is not int or not least <= value <= most:
        message = tr("This must be a whole number from {least} to {most}.", least=least, most=most)
        raise InputError(message)
    return value


def items(value: object, most: int) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(tr("This must be a list, between square brackets."))
    if len(value) > most:
        raise InputError(tr("This list may have at most {most} items.", most=most))
    return value


def string(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(tr("This must be text, between quotation marks."))
    return value


def short_line(value: object) -> str:
    return line(value, limits.LONGEST_TITLE)


def title(value: object) -> str:
    if text := short_line(value):
        return text
    raise InputError(tr("This text must not be empty."))


def line(value: object, longest: int = limits.LONGEST_CAPTION) -> str:
    return _at_most(" ".join(one_line(string(value)).split()), longest)


def notes(value: object, longest: int = limits.LONGEST_NOTES) -> str:
    """With its lines kept."""
    return _at_most("\n".join(map(one_line, string(value).strip().splitlines())), longest)


def slide_text(value: object) -> str:
    text = notes(value, limits.LONGEST_TEXT)
    if text.count("\n") >= limits.MOST_LINES:
        raise InputError(tr("A slide may have at most {most} lines.", most=limits.MOST_LINES))
    return text


def true_or_false(value: object) -> bool:
    value = unquoted(value)
    if not isinstance(value, bool):
        raise InputError(tr("This must be {yes} or {no}.", yes="true", no="false"))
    return value


def words(value: object, most: int) -> list[str]:
    """A list of texts, or one text with spaces or commas in it."""
    parts = value if isinstance(value, list) else [value]
    text = plain(" ".join(line(item, limits.MOST_BYTES) for item in parts))
    return items(re.findall(r"[^\s,;]+", re.sub(" ?- ?", "-", text)), most)


def articles(value: object) -> tuple[str, ...]:
    numbers = words(value, 20)
    for article in numbers:
        if not re.fullmatch(r"(?:[0-9]{1,2}|[A-D]|I{1,3})(?:\.[0-9]{1,2}){0,4}", article):
            message = tr("“{text}” is not the number of an article.", text=excerpt(article))
            raise InputError(message)
    return tuple(dict.fromkeys(numbers))


def _at_most(text: str, longest: int) -> str:
    if len(text) > longest:
        raise InputError(tr("This text may have at most {most} characters.", most=longest))
    return text
