"""What a paper of questions and its answer key share: their head, and being saved as a pair."""

from collections.abc import Callable
from itertools import count
from os.path import lexists
from pathlib import Path

from touchmove.i18n import InputError, tr
from touchmove.storage import Guard
from touchmove.teach.writing import unused_path
from touchmove.widgets.printing.pages import LETTERS, Block, Row, Rule, Space, Stack, Text
from touchmove.widgets.printing.text import Paragraph


def paper_head(title: str, note: str, *, is_key: bool) -> Block:
    heading = Text([Paragraph(title, 1.4 * LETTERS, bold=True)], room=90)
    below = Text([Paragraph(note, 0.8 * LETTERS)], room=100)
    name = Stack([Text([Paragraph(tr("Name:"), LETTERS)], room=126), Rule(2)])
    return Row([(62, Stack([heading, below])), 3, (35, Space(0) if is_key else name)])


def save_with_key(pdf: Callable[[bool], bytes], chosen: Path) -> str:
    """`pdf` is told whether it makes the key. No key of another paper is left under its name.

    A key that Touchmove made is replaced with its paper. No other file is, but the one that the
    user chose. Returns what to tell the user. Raises InputError.
    """
    paper = chosen if chosen.suffix.lower() == ".pdf" else _unused(chosen.parent, chosen.name)
    questions, answers = pdf(False), pdf(True)
    # The first name that is free, or that holds a key.
    names = (f"{paper.stem}-key{f'-{number}' * (number > 1)}.pdf" for number in count(1))
    key = next(k for k in map(paper.with_name, names) if not lexists(k) or _made_here(k))
    said = tr(
        "Saved {paper}, and the answer key {key}, in {folder}",
        paper=paper.name,
        key=key.name,
        folder=str(paper.parent),
    )
    old_key, guard = _made_here(key), Guard(key)
    if old_key and not lexists(paper):
        # Its paper was moved or handed out, and may still have to be marked.
        aside = _unused(paper.parent, f"old-{key.stem}")
        Guard(aside).write(old_key)
        said += "\n" + tr("The key that was there before is now {file}.", file=aside.name)
    guard.write(answers)
    try:
        Guard(paper).write(questions)
    except InputError:
        if old_key:
            guard.write(old_key)
        else:
            key.unlink()
        raise
    return said


def _made_here(path: Path) -> bytes:
    """The bytes of a PDF that Touchmove wrote. Empty for any other file."""
    try:
        data = path.read_bytes()
    except OSError:
        return b""
    return data if data.startswith(b"%PDF") and "Touchmove".encode("utf-16-be") in data else b""


def _unused(folder: Path, stem: str) -> Path:
    return unused_path(folder, stem, ".pdf", joint="-")
