"""TOML as people save it: the line of each key, its comments, and each table as it was typed.

Saving changes only what was edited. A step carries its own lines, so its comments go with it.
"""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import INVISIBLE, SPACES, plain
from touchmove.files.decoding import decode, guess_code_page, wide_encoding
from touchmove.i18n import InputError, tr

# The index of a [[table]], or None for the top of the file, and a key or "" for the heading.
Place = tuple[int | None, str]

_LONG_STRING = re.compile(
    r'#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'', re.DOTALL
)
_KEY = re.compile(r"""\s*["']?([^\s"'=.#]+)["']?\s*[=.]""")
_BLANK = SPACES + INVISIBLE + " "
_CURLY = re.compile(r"[“”„«»‘’](.*?)[“”«»‘’](\s*#.*)?")
_HEADING = re.compile(r"""\s*(\[\[?)\s*["']?([^\s\]"',]+)["']?\s*\]""")
# What has a `layout`: a lesson or a seminar, or one of its steps or items.
Table = TypeVar("Table", bound=Any)
Keys = Callable[[Any], Mapping[str, object]]


def at_line(line: int, cause: object) -> InputError:
    return InputError(tr("Line {line}: {cause}", line=line, cause=cause))


def decoded(data: bytes) -> str:
    wide = wide_encoding(data[:1024])
    text = data.decode(wide, "replace") if wide else decode(data, guess_code_page(data))
    text = re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    return unicodedata.normalize("NFC", text)


def parse(text: str, heading: str) -> tuple[dict[str, Any], str]:
    """The values, and the text as proper TOML. Raises InputError with the line and the cause."""
    text = _each_line(text, _with_small_heading)
    try:
        try:
            return tomllib.loads(text), text
        except tomllib.TOMLDecodeError:
            text = _each_line(text, lambda line: line if _is_sound(line) else _tidied(line))
            return tomllib.loads(text), text
    except tomllib.TOMLDecodeError as error:
        rows = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(rows)) if found else len(rows)
        raise at_line(number, _cause(str(error), rows[number - 1], heading)) from None
    except (RecursionError, ValueError):
        raise InputError(tr("This is not a lesson file.")) from None


def outline(text: str) -> list[str]:
    """Its lines, with the inside of long texts left out: that may look like a key or a comment."""

    def masked(found: re.Match[str]) -> str:
        return '""' + '\n""' * count if (count := found[0].count("\n")) else found[0]

    return _LONG_STRING.sub(masked, text).split("\n")


def comments(text: str) -> str:
    """Each on a line of its own."""
    return "".join(f"{found}\n" for found in _LONG_STRING.findall(text) if found[0] == "#")


def key_lines(text: str) -> dict[Place, int]:
    """The line of each key and heading. tomllib does not keep them."""
    lines: dict[Place, int] = {}
    table: int | None = None
    for number, line in enumerate(map(_tidied, outline(text)), 1):
        if heading := _HEADING.match(line):
            lines.setdefault((None, heading[2].lower()), number)
            if heading[1] == "[[":
                table = 0 if table is None else table + 1
                lines[table, ""] = number
        elif key := _KEY.match(line):
            lines.setdefault((table, key[1].lower()), number)
    return lines


def _each_line(text: str, change: Callable[[str], str]) -> str:
    """The lines inside a long text stay as they are."""
    pairs = zip(text.split("\n"), outline(text), strict=True)
    return "\n".join(line if bare.startswith('""') else change(line) for line, bare in pairs)


def _with_small_heading(line: str) -> str:
    """To TOML, [[Step]] and [[step]] would be two lists."""
    heading = _HEADING.match(line)
    return line.replace(heading[2], heading[2].lower(), 1) if heading else line


def _is_sound(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _tidied(line: str) -> str:
    """Undo what a word processor or a mail program does around a value, never inside it."""
    if line.lstrip().startswith("```"):
        # Copied from a chat or a web page.
        return ""
    key, equals, value = line.strip(_BLANK).partition("=")
    if not equals or key.startswith("#"):
        return line.strip(_BLANK)
    value = value.strip(_BLANK)
    if quoted := _CURLY.fullmatch(value):
        value = json.dumps(quoted[1], ensure_ascii=False) + (quoted[2] or "")
    elif not value.startswith(('"', "'")):
        # A list, a number or a switch.
        value, sign, comment = value.partition("#")
        value = re.sub("[“”„«»‘’]", '"', plain(value if value.startswith("[") else value.lower()))
        value += sign + comment
    return f"{key.strip(_BLANK)} = {value}"


def _cause(message: str, line: str, heading: str) -> str:
    if "overwrite" in message or "twice" in message:
        return tr("This is given twice. Each new part begins with the line {line}.", line=heading)
    if "Unescaped" in message or "hex" in message or "Escaped" in message:
        return tr("A backslash in text must be written twice.")
    if "Unclosed array" in message:
        return tr("A list needs commas between its items, and a closing bracket.")
    if "Unterminated" in message or "Illegal character" in message or line.count('"') == 1:
        return tr("The text has no closing quotation mark, or holds a character that it cannot.")
    if "Invalid value" in message or ("Expected newline" in message and "=" in line):
        return tr(
            "Text goes between one pair of quotation marks, like this: {example}",
            example='caption = "White touches the king."',
        )
    return tr(
        "A line must be {heading}, or a name and a value, like this: {example}",
        heading=heading,
        example='notes = "Ask the room."',
    )


class Layout(Struct, frozen=True):
    """Empty for what was never in a file."""

    # Comments and empty lines before the heading. The top has no heading, and these end the file.
    apart: str = ""
    heading: str = ""
    body: str = ""
    # The lesson, step, seminar or item that these lines meant.
    meaning: Any = None
    # Keys that an older version spelled in another way.
    stale: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        """Always true, so that lessons which differ only in how they were typed are equal."""
        return isinstance(other, Layout)

    def __hash__(self) -> int:
        return 0

    @property
    def comments(self) -> str:
        return comments(self.apart + self.heading + self.body)


def split(text: str, count: int) -> list[Layout]:
    """The top of a file, and then each of its `count` tables."""
    text = text.removesuffix("\n")
    lines, bare = [f"{line}\n" for line in text.split("\n")], outline(text)
    starts = [line - 1 for (_, key), line in key_lines(text).items() if not key]
    if len(starts) != count:
        # They are written as one list, which has no lines of their own to keep.
        return [Layout(body=f"{text}\n"), *[Layout()] * count]
    found, first, apart, heading = [], 0, "", ""
    for start in [*starts, len(lines)]:
        gap = [*takewhile(_is_filler, reversed(bare[first:start]))][::-1]
        end = start - len(gap)
        if start == len(lines) or not all(map(str.strip, gap)):
            # Comments that follow a value directly are about that value.
            end += len([*takewhile(str.strip, gap)])
        found.append(Layout(apart, heading, "".join(lines[first:end])))
        first, apart = start + 1, "".join(lines[end:start])
        heading = "".join(lines[start:first])
    return [replace(found[0], apart=apart), *found[1:]]


def typed_as(value: Table, layout: Layout) -> Table:
    """With the lines that it was read from, if it had any of its own."""
    has_lines = layout.heading or layout.body
    return replace(value, layout=replace(layout, meaning=value) if has_lines else layout)


def without(top: Layout, tables: Sequence[Table], index: int) -> tuple[Layout, tuple[Table, ...]]:
    """One table fewer. Comments that stood alone above it, such as the name of a part, stay."""
    rest = list(tables)
    alone, gap, _ = rest.pop(index).layout.apart.rpartition("\n\n")

    def heir(layout: Layout) -> Layout:
        apart = alone + gap + layout.apart.lstrip("\n")
        return replace(layout, apart=apart) if comments(alone) else layout

    if index == len(rest):
        return heir(top), tuple(rest)
    rest[index] = replace(rest[index], layout=heir(rest[index].layout))
    return top, tuple(rest)


def document(
    top: Any, top_keys: Keys, heading: str, tables: Sequence[Any], table_keys: Keys
) -> str:
    """The text of a lesson or a seminar. The functions give the keys and values of each part."""
    text = _body_of(top, top_keys)
    for table in tables:
        above = table.layout.apart + table.layout.heading
        text += above if table.layout.heading else (above or "\n") + f"{heading}\n"
        text += _body_of(table, table_keys)
    return str(text + top.layout.apart)


def _body_of(value: Any, keys: Keys) -> str:
    """The author's lines, in which only those `keys` are written afresh that have changed.

    A value that is empty, zero or false is left out. No comment is.
    """
    layout: Layout = value.layout
    now, before = keys(value), keys(layout.meaning) if layout.meaning else {}
    before = {name: old for name, old in before.items() if name not in layout.stale}
    if now == before:
        return layout.body
    import tomlkit

    def written(value: object) -> object:
        is_long = isinstance(value, str) and "\n" in value
        return tomlkit.string(str(value), multiline=True) if is_long else value

    names, lines = [], []
    for key, item in tomlkit.parse(layout.body).body:
        name, entry = key.key.lower() if key else "", tomlkit.document()
        entry.append(key, item)
        text = entry.as_string()
        if key and (name not in now or now[name] != before.get(name)):
            if now.get(name):
                entry[key] = written(now[name])
                text = comments(item.as_string()) + entry.as_string()
            else:
                text = comments(text)
        names.append(name)
        lines.append(text)
    at = 0
    for name, new in now.items():
        if name in names:
            at = names.index(name) + 1
        elif new:
            names.insert(at, name)
            lines.insert(at, tomlkit.dumps({name: written(new)}))
            at += 1
    return "".join(lines)


def _is_filler(line: str) -> bool:
    return line.strip()[:1] in ("", "#")
