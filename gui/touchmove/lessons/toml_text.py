"""TOML as people save it: the line of each key, its comments, and each table as it was typed.

Saving changes only what was edited. A step carries its own lines, so its comments go with it.
"""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from textwrap import indent
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import INVISIBLE, SPACES, plain
from touchmove.files.decoding import decode, guess_code_page, wide_encoding
from touchmove.i18n import InputError, tr

_QUOTED = r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\''
_COMMENT = re.compile(rf"(#[^\n]*)|{_QUOTED}", re.DOTALL)
_LINE = re.compile(rf"((?:#[^\n]*|{_QUOTED}|[^\n])*)\n", re.DOTALL)
# A key, and its value as it was typed: a text, a list, or else the rest of the line.
ENTRY = re.compile(
    rf"^[^\w#\n]*(\w+)[^\w=\n]*=[ \t]*({_QUOTED}|\[(?:#[^\n]*|[^\]])*\]?|[^\n]*)",
    re.DOTALL | re.MULTILINE,
)
_BLANK = SPACES + INVISIBLE + " "
_CURLY = re.compile(r"[“”„«»‘’](.*?)[“”«»‘’](\s*#.*)?")
_HEADING = re.compile(r"""^\s*\[\[?\s*["']?[^\s\]"',]+["']?\s*\]""")
# What has a `layout`: a lesson or a seminar, or one of its steps or items.
Table = TypeVar("Table", bound=Any)
Keys = Callable[[Any], Mapping[str, object]]


def at_line(cause: object, text: str, key: str, after: int = 0) -> InputError:
    """At a key or a heading in a text that follows line `after`. tomllib does not keep lines."""
    lines = _lines(text)
    is_key = re.compile(rf"""[\s\["']*{re.escape(key)}(?!\w)""", re.IGNORECASE).match
    found = next((at for at, line in enumerate(lines, 1) if is_key(line)), 0)
    number = after + found + "".join(lines[: max(0, found - 1)]).count("\n")
    return InputError(tr("Line {line}: {cause}", line=max(1, number), cause=cause))


def decoded(data: bytes) -> str:
    wide = wide_encoding(data[:1024])
    text = data.decode(wide, "replace") if wide else decode(data, guess_code_page(data))
    text = re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    return unicodedata.normalize("NFC", text)


def parse(text: str, heading: str) -> tuple[dict[str, Any], str]:
    """The values, and the text as proper TOML. Raises InputError with the line and the cause."""
    # To TOML, [[Step]] and [[step]] would be two lists.
    lines = [_HEADING.sub(lambda found: found[0].lower(), line) for line in _lines(text)]
    text = "\n".join(lines)
    try:
        try:
            return tomllib.loads(text), text
        except tomllib.TOMLDecodeError:
            text = "\n".join(map(_tidied, lines))
            return tomllib.loads(text), text
    except tomllib.TOMLDecodeError as error:
        rows = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(rows)) if found else len(rows)
        cause = _cause(str(error), rows[number - 1], heading)
        raise InputError(tr("Line {line}: {cause}", line=number, cause=cause)) from None
    except (RecursionError, ValueError):
        raise InputError(tr("This is not a lesson file.")) from None


def comments(text: str) -> str:
    """Each on a line of its own."""
    return "".join(f"{found}\n" for found in _COMMENT.findall(text) if found)


def _lines(text: str) -> list[str]:
    """A long text stays in the line of its key, whatever its inside may look like."""
    return _LINE.findall(f"{text}\n")


def _tidied(line: str) -> str:
    """Undo what a word processor or a mail program does around a value, never inside it."""
    with suppress(tomllib.TOMLDecodeError):
        tomllib.loads(line)
        return line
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
    # That of the heading.
    line: int = 0
    # The lesson, step, seminar or item that these lines meant.
    meaning: Any = None
    # Keys that an older version spelled in another way.
    stale: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        """Always true, so that lessons which differ only in how they were typed are equal."""
        return isinstance(other, Layout)


def split(text: str, count: int) -> list[Layout]:
    """The top of a file, and then each of its `count` tables."""
    found, apart, heading, body = [], "", "", list[str]()
    number = 0
    for line in [*(f"{line}\n" for line in _lines(text.removesuffix("\n"))), ""]:
        if line and not line.lstrip().startswith("[["):
            body.append(line)
            continue
        gap = [*takewhile(lambda each: each.strip()[:1] in ("", "#"), reversed(body))][::-1]
        end = len(body) - len(gap)
        if not line or not all(map(str.strip, gap)):
            # Comments that follow a value directly are about that value.
            end += len([*takewhile(str.strip, gap)])
        found.append(Layout(apart, heading, "".join(body[:end]), number))
        number += 1 + "".join(body).count("\n")
        apart, heading, body = "".join(body[end:]), line, []
    # Tables that are written as one list have no lines of their own to keep.
    return [replace(found[0], apart=apart), *found[1:], *[Layout()] * count][: 1 + count]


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

    def written(value: Any) -> Any:
        is_long = isinstance(value, str) and "\n" in value
        return tomlkit.string(value, multiline=True) if is_long else tomlkit.item(value)

    lines, unwritten = [], {name: new for name, new in now.items() if new}
    for key, item in tomlkit.parse(layout.body).body:
        name, entry = key.key.lower() if key else "", tomlkit.document()
        entry.append(key, item)
        text, new = entry.as_string(), unwritten.pop(name, None)
        if key and (name not in now or now[name] != before.get(name)):
            if name in layout.stale and isinstance(item, str) and item != new:
                # The author did not ask for this, and may have put a remark after a FEN.
                lines.append(indent(f"{name} = {item.as_string()}\n", "# "))
            if new:
                entry[key] = written(new)
            text = comments(item.as_string()) + entry.as_string() if new else comments(text)
        lines.append(text)
    lines += [f"{name} = {written(new).as_string()}\n" for name, new in unwritten.items()]
    return "".join(lines)
