"""A board's raw bytes with their times, for an owner to send with the report of a fault.

docs/interface.md describes the format. Touchmove only writes it.
"""

import json
import time
from pathlib import Path

from touchmove.i18n import InputError, tr
from touchmove.storage import unwritable

VERSION = 1


class Capture:
    """A JSON object a line, each written at once. It never replaces a file."""

    def __init__(self, path: Path, **about: object) -> None:
        """Raises InputError if the file exists, or cannot be made."""
        self._path, self._began = path, time.monotonic()
        try:
            self._file = path.open("xb", buffering=0)
        except FileExistsError:
            raise InputError(tr("{file} exists already. Choose another name.", file=path)) from None
        except OSError as error:
            raise unwritable(path, error) from None
        # Set when the disk fails. The game matters more, and goes on.
        self.failure: InputError | None = None
        self._write({"format": "touchmove-capture", "version": VERSION, **about})

    def add(self, what: str, value: str) -> None:
        self._write({"at": round(time.monotonic() - self._began, 3), what: value})

    def close(self) -> None:
        self._file.close()

    def _write(self, line: dict[str, object]) -> None:
        try:
            if not self.failure:
                self._file.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            self.failure = unwritable(self._path, error)
