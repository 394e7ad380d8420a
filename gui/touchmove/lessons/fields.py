"""The keys of a lesson or seminar file, and the kinds of value that both hold."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from touchmove.files.characters import excerpt, one_line, plain
from touchmove.i18n import InputError, tr, unreadable
from touchmove.lessons import lesson as limits
from touchmove.lessons import toml_text

T = TypeVar("T")


def file_bytes(path: Path, most: int) -> bytes:
    """One more than `most` at most, which shows a file to be too long. Raises InputError."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise unreadable(path.name, error) from None


class TomlTable:
    """The top of a file, or its [[table]] with that index. Each key is taken out as it is read."""

    def __init__(self, values: Mapping[str, object], text: str, index: int | None = None) -> None:
        self._values = {key.lower(): value for key, value in values.items()}
        self._text, self._index = text, index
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
            return parse(self._values.pop(key))
        except InputError as error:
            raise self.fault(key, error) from None

    def refuse_the_rest(self) -> None:
        if (key := next(iter(self._values), None)) is not None:
            cause = tr(
                "“{key}” has no meaning here. These have: {keys}.",
                key=excerpt(key),
                keys=", ".join(self._known),
            )
            raise self.fault(key, cause)

    def fault(self, key: str, cause: object) -> InputError:
        lines = toml_text.key_lines(self._text)
        places = [(self._index, key), (self._index, "")]
        if self._index is not None:
            places.append((None, "step"))
        return toml_text.at_line(next((lines[at] for at in places if at in lines), 1), cause)


def unquoted(value: object) -> Any:
    """A number or a switch, even if it was put between quotation marks."""
    text = plain(value).strip().lower() if isinstance(value, str) else ""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,3})?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text, value)


def version(value: object) -> int:
    value = unquoted(value)
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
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


def notes(value: object) -> str:
    """With its lines kept."""
    lines = map(one_line, string(value).strip().splitlines())
    return _at_most("\n".join(lines), limits.LONGEST_NOTES)


def slide_text(value: object) -> str:
    text = _at_most(notes(value), limits.LONGEST_TEXT)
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


def _at_most(text: str, longest: int) -> str:
    if len(text) > longest:
        raise InputError(tr("This text may have at most {most} characters.", most=longest))
    return text
