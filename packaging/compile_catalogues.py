"""Compile each translation's .po file to a .mo file for gettext, and a .qm file for Qt."""

import io
import struct
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

_QM_MAGIC = bytes.fromhex("3cb86418caef9c95cd211cbf60a1bddd")
_HASHES, _MESSAGES = 0x42, 0x69
_END, _TRANSLATION, _SOURCE = 1, 3, 6
# They stay as keyboards print them. Half in Arabic, Ctrl+Left would be shown out of order.
_KEY_CAPS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter"} | {
    key: key for key in ("Enter", "Home", "End", "Backspace")
}


def compile_catalogues(root: Path) -> None:
    for source in root.glob("resources/*/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        compiled = io.BytesIO()
        write_mo(compiled, catalogue)
        source.with_suffix(".mo").write_bytes(compiled.getvalue())
        table = {m.id: m.string for m in catalogue if m.context == "Qt" and not m.fuzzy}
        source.with_suffix(".qm").write_bytes(_qm(table | _KEY_CAPS))


def _qm(table: dict[str, str]) -> bytes:
    """The table in Qt's format. Qt's lrelease would make every build download all of PySide6."""
    messages, index = b"", []
    for source, translation in table.items():
        index.append((_elf_hash(source.encode()), len(messages)))
        messages += _block(_TRANSLATION, (translation or source).encode("utf-16-be"))
        messages += _block(_SOURCE, source.encode()) + bytes([_END])
    hashes = b"".join(struct.pack(">II", *entry) for entry in sorted(index))
    return _QM_MAGIC + _block(_HASHES, hashes) + _block(_MESSAGES, messages)


def _block(tag: int, content: bytes) -> bytes:
    return struct.pack(">BI", tag, len(content)) + content


def _elf_hash(text: bytes) -> int:
    value = 0
    for byte in text:
        value = ((value << 4) + byte) & 0xFFFFFFFF
        value = (value ^ (value >> 24 & 0xF0)) & 0x0FFFFFFF
    return value or 1


if __name__ == "__main__":
    compile_catalogues(Path(__file__).resolve().parent.parent)
