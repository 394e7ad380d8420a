"""A game's record on disk, to which every entry is appended as it happens."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import FileIO
from pathlib import Path
from typing import Self

from touchmove import storage
from touchmove.laws import Rulings
from touchmove.record import lines
from touchmove.record.history import Amended, Entry, Event
from touchmove.record.setup import Setup

# Each try that fails may hold up a move for a second.
_POINTER_TRIES = 3


def games_folder() -> Path:
    return storage.data_folder() / "games"


def latest_pointer() -> Path:
    """Names the game to come back to, so that start-up need not list the folder."""
    return games_folder() / "latest"


class Record:
    """What the disk refuses is kept in memory, and written with the next entry that it takes."""

    def __init__(self, data: bytes, path: Path | None = None, file: FileIO | None = None):
        """`data` is the whole record. An open `file` holds as much of it as its position says."""
        self.path = path
        # Why the last write failed, or None.
        self.error: OSError | None = None
        # How many times in a row it could not be made the latest game.
        self.pointer_failures = 0
        self._file = file
        self._data = bytearray(data)
        self._written = file.tell() if file else 0
        self._is_blank = False

    @classmethod
    def begin(cls, setup: Setup, opening: Rulings = ()) -> Self:
        record = cls(lines.make_header(setup, time.strftime("%Y-%m-%dT%H:%M:%S"), opening))
        record._is_blank = not setup.moves and not setup.tags and setup.board == Setup().board
        return record

    def append(self, entry: Entry) -> None:
        self._data += lines.make_entry(entry)
        self._is_blank &= isinstance(entry, Amended) and "tags" not in entry.changes
        self.flush()
        if self.path and isinstance(entry, Event) and (entry.plies != entry.ply or entry.outcome):
            if 0 < self.pointer_failures < _POINTER_TRIES:
                self.make_latest()
            # A write survives a kill. Surviving a power cut takes a wait, so it is done aside.
            _syncer()((self.path, latest_pointer()))

    def flush(self) -> None:
        try:
            if self._file and self._has_changed(self._file):
                # What another program left there stays, and the game goes on in a new file.
                self._file.close()
                self._file, self._written = None, 0
            is_new = self._file is None
            file = self._file or self._create()
            while self._written < len(self._data):
                self._written += file.write(self._data[self._written :])
        except OSError as error:
            self.error = error
            return
        if is_new or self.error:
            self.make_latest()
        self.error = None

    @property
    def is_unsaved(self) -> bool:
        return self._written < len(self._data) and not self._is_blank

    def make_latest(self) -> None:
        if self.path is None:
            return
        try:
            with storage.replacing(latest_pointer(), wait=False) as pointer:
                pointer.write(self.path.name.encode())
        except OSError:
            self.pointer_failures += 1
        else:
            self.pointer_failures = 0

    def close(self, *, keep_blank: bool = False) -> None:
        """A game in which nothing was set up or done leaves no file, unless that is asked for."""
        if self.is_unsaved:
            self.flush()
        if self._file:
            self._file.close()
            self._file = None
        if self.path and self._is_blank and not keep_blank:
            with suppress(OSError):
                self.path.unlink()

    def _has_changed(self, file: FileIO) -> bool:
        """Whether it was deleted, replaced or edited. Its size stands in for its bytes."""
        status = os.fstat(file.fileno())
        return not status.st_nlink or status.st_size != self._written

    def _create(self) -> FileIO:
        games_folder().mkdir(parents=True, exist_ok=True)
        path = games_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.jsonl"
        self._file, self.path, self._written = FileIO(path, "x+"), path, 0
        storage.claim(self._file)
        return self._file


@cache
def _syncer() -> Callable[[tuple[Path, Path]], None]:
    """Takes a record and its pointer. One thread serves it, since starting one holds up a move."""
    from queue import SimpleQueue

    queue: SimpleQueue[tuple[Path, Path]] = SimpleQueue()

    def serve() -> None:
        while True:
            # One wait serves all the moves that came during the last.
            for record, pointer in {queue.get() for _ in range(queue.qsize() or 1)}:
                _sync(record, pointer)

    threading.Thread(target=serve, daemon=True).start()
    return queue.put


def _sync(record: Path, pointer: Path) -> None:
    for path in record, pointer:
        with suppress(OSError), FileIO(path, "r+") as file:
            storage.sync(file.fileno())
    storage.sync_folder(record.parent)
