"""Locks between programs. The system frees each one when its process ends."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

WAIT_SECONDS = 5


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs waiting while a file is read, changed and replaced. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # On a file beside it, since a lock would not outlast the replacing.
    beside = path.with_name(f".{path.name}.lock")
    with FileIO(os.open(beside, os.O_RDONLY | os.O_CREAT, 0o666)) as file:
        deadline = time.monotonic() + WAIT_SECONDS
        while not claim(file):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            time.sleep(0.002)
        yield


def claim(file: FileIO) -> bool:
    """Lock a file until it is closed. Returns False if somebody else has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # A byte far past the end, so that others can still read the file.
            position = file.tell()
            file.seek(2**31 - 2)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(position)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks. On Windows all have, and the error's code varies.
        return sys.platform != "win32" and not isinstance(error, BlockingIOError)
    return True
