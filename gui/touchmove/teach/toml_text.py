"""TOML as people save it, the line that each key is on, and its comments."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable
from typing import Any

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
