"""A JSON file that several windows may change at once: settings, players or engines."""

import json
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct, convert, to_builtins

from touchmove import storage
from touchmove.i18n import InputError

_Content = TypeVar("_Content", bound=Struct)
_Format = TypeVar("_Format", bound=Struct)


class JsonStore(Generic[_Content]):
    """Each change is made anew to what the file holds, under a lock, so two windows lose nothing.

    The type of `empty` declares the format, to which the store adds the key `version`. A disk that
    fails never raises: the change is kept in `content`, and the next `save` tries again.

    A new version only adds keys, so older files are read as they are. Its number stops an older
    release, which would save the file without those keys.

    The text is read and written by `json`, since msgspec refuses a path that is not UTF-8.
    """

    def __init__(
        self, path: Path, empty: _Content, *, version: int, indent: int | None = None
    ) -> None:
        self.path, self._empty, self._version, self._indent = path, empty, version, indent
        self.content = deepcopy(empty)
        # Where a damaged or newer file is now kept.
        self.set_aside: Path | None = None
        self.read_error: OSError | None = None
        self.write_error: InputError | None = None
        self._unsaved: list[Callable[[_Content], object]] = []
        # The file as it was when `content` was read or saved.
        self._guard: storage.Guard | None = None
        self.refresh()

    def refresh(self) -> None:
        """Take in what other windows have saved."""
        try:
            self._catch_up()
        except OSError as error:
            self.read_error = error

    def change(self, change: Callable[[_Content], object]) -> None:
        """Alter the content in place, and save. `change` is called again on any newer content."""
        change(self.content)
        self._unsaved.append(change)
        self.save()

    def save(self) -> bool:
        """Try the disk with what it has not taken yet. Returns whether it now has everything."""
        if self._unsaved:
            try:
                with storage.locked(self.path):
                    guard = self._catch_up()
                    stored = {"version": self._version, **to_builtins(self.content)}
                    guard.write(json.dumps(stored, indent=self._indent).encode() + b"\n")
                    self._unsaved, self.write_error = [], None
            except OSError as error:
                self.write_error = storage.unwritable(self.path, error)
            except InputError as error:
                self.write_error = error
        return not self._unsaved

    def _catch_up(self) -> storage.Guard:
        """Read the file if it has changed, which setting it aside also does. Raises OSError."""
        while self._guard is None or self._guard.has_changed:
            guard = storage.Guard(self.path)
            content = self._read() or deepcopy(self._empty)
            for change in self._unsaved:
                change(content)
            self.content, self._guard, self.read_error = content, guard, None
        return self._guard

    def _read(self) -> _Content | None:
        return self._decode(self.path, type(self._empty))

    def _decode(self, path: Path, kind: type[_Format]) -> _Format | None:
        """None if the file is missing, or has just been set aside. Raises OSError."""
        try:
            stored = json.loads(path.read_bytes())
            if 1 <= convert(convert(stored, dict).get("version"), int) <= self._version:
                return convert(stored, kind)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, RecursionError):
            pass
        self.set_aside = storage.set_aside(path)
        return None
