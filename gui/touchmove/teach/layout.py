"""A table of a lesson or seminar file as its author typed it, so that saving changes only what was
edited. Each step carries its own lines, and so its comments go wherever it goes.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touchmove.teach.toml_text import comments, key_lines, outline

T = TypeVar("T")
# A step, or an item of a seminar.
Table = TypeVar("Table", bound=Any)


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


def document(top: Layout, body: str, heading: str, tables: Sequence[tuple[Layout, str]]) -> str:
    """Each table comes with the `body_of` it."""
    for layout, lines in tables:
        body += (layout.apart + layout.heading or "\n") + ("" if layout.heading else f"{heading}\n")
        body += lines
    return body + top.apart


def body_of(value: T, layout: Layout, keys: Callable[[T], Mapping[str, object]]) -> str:
    """The author's lines, in which only those `keys` are written afresh that have changed.

    A value that is empty, zero or false is left out. No comment is.
    """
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
