"""Find every text that a user can see: in the source, in the TOML resources and in Qt's dialogs."""

import ast
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import Formatter

# How many leading arguments of each function are texts.
_TEXT_ARGUMENTS = {"tr": 1, "trc": 2, "trn": 2}
# The keys that hold texts in the lessons, the articles, the questions and the week.
_LESSON_KEYS = {"caption", "task", "hint", "choices", "then", "white", "black"}
_TEXT_KEYS = {"title", "text", "right", "wrong", "why", *_LESSON_KEYS}

# The English, and the context.
Key = tuple[str, str | None]


@dataclass
class Text:
    english: str
    context: str | None = None
    plural: str | None = None
    # The placeholders that the code fills. A text with none is shown as it stands.
    values: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)

    @property
    def key(self) -> Key:
        return self.english, self.context


def extract(root: Path) -> tuple[dict[Key, Text], list[str]]:
    """The texts by key, in the order of their files, and the calls that are wrongly written."""
    texts: dict[Key, Text] = {}
    faults: list[str] = []
    resources = root.glob("resources/**/*.toml")
    sources = [*sorted(root.glob("gui/**/*.py")), *root.glob("packaging/translation/qt_texts.py")]
    for path in [*sources, *sorted(resources)]:
        name, content = path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")
        if path.suffix == ".py":
            found = _in_source(content, name, faults)
        elif path.name in ("reasons.toml", "deeds.toml"):
            found = _in_reasons(tomllib.loads(content))
        elif path.name == "incidents.toml":
            plain = _in_toml(tomllib.loads(content))
            found = (Text(text.english, values=_placeholders(text.english)) for text in plain)
        else:
            found = _in_toml(tomllib.loads(content))
        for text in found:
            kept = texts.setdefault(text.key, text)
            if kept.plural != text.plural:
                faults.append(f"{name}: {text.english!r} has another plural elsewhere")
            kept.values &= text.values
            kept.notes = list(dict.fromkeys(kept.notes + text.notes))
            kept.paths = list(dict.fromkeys([*kept.paths, name]))
    return texts, faults


def _in_source(source: str, name: str, faults: list[str]) -> Iterator[Text]:
    lines = source.splitlines()
    nodes = [n for n in ast.walk(ast.parse(source, name)) if isinstance(n, ast.Call | ast.Assign)]
    for node in sorted(nodes, key=lambda n: (n.lineno, n.col_offset)):
        if isinstance(node, ast.Assign):
            if getattr(node.targets[0], "id", "") == "QT_TEXTS":
                yield from (Text(text, "Qt") for text in ast.literal_eval(node.value))
            continue
        function = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if function not in _TEXT_ARGUMENTS:
            continue
        literals = [getattr(a, "value", None) for a in node.args[: _TEXT_ARGUMENTS[function]]]
        if not all(isinstance(literal, str) for literal in literals):
            faults.append(f"{name}:{node.lineno}: {function}() needs literal strings")
            continue
        context = literals.pop(0) if function == "trc" else None
        text = Text(literals[0], context, *literals[1:])
        wanted = _placeholders(*literals)
        given = {keyword.arg for keyword in node.keywords} | ({"n"} if text.plural else set())
        if None not in given and wanted - given:
            faults.append(f"{name}:{node.lineno}: nothing fills {sorted(wanted - given)}")
        text.values = wanted | given - {None}
        if (above := lines[node.lineno - 2].strip()).startswith("# Translators:"):
            text.notes.append(above.removeprefix("# "))
        yield text


def _placeholders(*texts: str) -> set[str]:
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def _in_reasons(tables: dict[str, dict[str, str | list[str]]]) -> Iterator[Text]:
    for table in tables.values():
        for entry in table.values():
            for text in entry if isinstance(entry, list) else [entry]:
                if text and not text.startswith("@"):
                    yield Text(text, values=_placeholders(text))


def _in_toml(table: object) -> Iterator[Text]:
    if isinstance(table, dict):
        for key, value in table.items():
            for each in value if isinstance(value, list) else [value]:
                if key in _TEXT_KEYS and isinstance(each, str) and each.strip():
                    yield Text(" ".join(each.split()))
                else:
                    yield from _in_toml(each)
