"""A file of the user's that is saved again and again, and never over somebody else's change."""

import re
from collections.abc import Container
from pathlib import Path

from touchmove.i18n import without_marks
from touchmove.storage import Guard
from touchmove.teach.lesson import SUFFIX
from touchmove.teach.writing import unused_path


class KeptFile:
    """Make it just before reading `path`. With no path, the first write names a new file."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self._guard = Guard(path) if path else None

    @property
    def path(self) -> Path | None:
        return self._guard.path if self._guard else None

    @property
    def has_changed(self) -> bool:
        return self._guard is not None and self._guard.has_changed

    def write(self, data: bytes, title: str, taken: Container[str] = ()) -> Path:
        """A new file avoids `taken` names. Raises InputError, which may be ChangedOnDiskError."""
        guard = self._guard or Guard(
            unused_path(self._folder, file_stem(title), SUFFIX, taken=taken)
        )
        guard.write(data)
        self._guard = guard
        return guard.path

    def keep_both(self) -> None:
        """Leave the file to whoever changed it: the next write makes a new one."""
        self._guard = None

    def allow_overwriting(self) -> None:
        if self._guard:
            self._guard = Guard(self._guard.path)


def file_stem(title: str) -> str:
    """A name that every system allows."""
    words = re.sub(r'[\x00-\x1f\\/:*?"<>|]', " ", without_marks(title)).split()
    stem = " ".join(words)[:60].strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE)
    return "lesson" if reserved or not stem else stem
