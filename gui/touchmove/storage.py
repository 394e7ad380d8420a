"""Where the user's own files live, and how to lock one and replace it safely."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count, filterfalse
from os.path import lexists
from pathlib import Path
from typing import BinaryIO, TypeVar

from touchmove.i18n import InputError, tr, without_marks

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

# How long to wait for another program's lock.
LOCK_SECONDS = 5
# Up to this size a file is known by its bytes, since a quick edit can keep its size and time.
_SMALL_BYTES = 1 << 20
# A draft this old was left by a process that died.
_STALE_SECONDS = 3600
# The waits for a file that another program holds, in seconds.
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.2, 0.25, 0.25)

_T = TypeVar("_T")


class ChangedOnDiskError(InputError):
    """Another window or program has written the file since it was read."""


class Guard:
    """A file as we last saw it, so that a stale copy never overwrites newer work.

    Make it just before reading the file. A file that is missing is a state like any other.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = _state(path)

    @property
    def has_changed(self) -> bool:
        return _state(self.path) != self._seen

    def check(self) -> None:
        """Raises ChangedOnDiskError."""
        if self.has_changed:
            raise ChangedOnDiskError(
                tr("{file} has changed since it was opened. Open it again.", file=self.path.name)
            )

    @contextmanager
    def replacing(self) -> Iterator[BinaryIO]:
        """Raises InputError, which may be ChangedOnDiskError, leaving the file as it was."""
        self.check()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path, last_check=self.check) as file:
                yield file
        except OSError as error:
            raise unwritable(self.path, error) from None
        self._seen = _state(self.path)

    def write(self, data: bytes) -> None:
        with self.replacing() as file:
            file.write(data)


def data_folder() -> Path:
    """The folder for games, lessons, progress and settings. It may not exist yet."""
    if chosen := os.environ.get("TOUCHMOVE_HOME"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home()) / "Touchmove"
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/Touchmove"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "touchmove"


def unwritable(path: Path, error: OSError) -> InputError:
    cause = error.strerror or str(error)
    return InputError(tr("{file} could not be saved: {cause}.", file=path.name, cause=cause))


def patiently(use: Callable[[], _T]) -> _T:
    """What `use` returns. On Windows, a file that is refused is tried again for a second.

    There, an antivirus or an indexer opens every new file, and shuts others out meanwhile.
    """
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return use()
        time.sleep(pause)
    return use()


@contextmanager
def replacing(
    path: Path, *, wait: bool = True, last_check: Callable[[], None] | None = None
) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` whole, or not at all. Raises OSError.

    The file keeps its permissions, owner and links. Without `wait` it does not wait for the
    disk, so only a kill is sure to leave it whole.
    """
    path = path.resolve()
    prefix = f".{path.name[:40]}."
    draft = path.with_name(f"{prefix}{os.urandom(4).hex()}.tmp")

    def stand_in() -> bool:
        # At each try, since whoever held the file may have written it.
        if last_check:
            last_check()
        if can := _can_stand_in(draft, path):
            draft.replace(path)
        return can

    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            if wait:
                sync(file.fileno())
        if not patiently(stand_in):
            _write_through(draft, path)
    finally:
        with suppress(OSError):
            patiently(draft.unlink)
    if wait:
        sync_folder(path.parent)
        _clear_stale_drafts(path.parent, prefix)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs waiting while a file is read, changed and replaced. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # On a file beside it, since a lock would not outlast the replacing.
    beside = path.with_name(f".{path.name}.lock")
    with FileIO(os.open(beside, os.O_RDONLY | os.O_CREAT, 0o666)) as file:
        deadline = time.monotonic() + LOCK_SECONDS
        while not claim(file):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            time.sleep(0.002)
        yield


def claim(file: FileIO) -> bool:
    """Lock a file until it is closed, or its process ends. Returns False if another has it."""
    try:
        if sys.platform == "win32":
            # A byte far past the end, so that others can still read the file.
            position = file.tell()
            file.seek(2**31 - 2)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(position)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks. On Windows all have, and the error's code varies.
        return sys.platform != "win32" and not isinstance(error, BlockingIOError)
    return True


def sync(descriptor: int) -> None:
    """Wait until the disk has what was written. Raises OSError."""
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Some file systems refuse the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Let a new or renamed file outlast a power cut. Windows cannot open a folder for this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def file_stem(title: str) -> str:
    """A name that every system allows."""
    words = re.sub(r'[\x00-\x1f\\/:*?"<>|]', " ", without_marks(title)).split()
    stem = " ".join(words)[:60].strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE)
    return "lesson" if reserved or not stem else stem


def unused_path(
    folder: Path, stem: str, suffix: str = "", *, joint: str = " ", taken: Container[str] = ()
) -> Path:
    """That name if it is free, or else the name with the first number that is."""
    names = (f"{stem}{joint}{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    # lexists does not raise for a folder that cannot be read; saving then says why.
    return folder / next(name for name in names if not (lexists(folder / name) or name in taken))


def set_aside(path: Path) -> Path:
    """Rename a file that cannot be read, so that nothing overwrites it. Raises OSError."""
    return patiently(lambda: path.rename(_free_name(path, "set-aside")))


def keep_copy(path: Path, label: str) -> None:
    """Copy a file to a free name beside it, before it is converted. Raises OSError."""
    with replacing(_free_name(path, label)) as copy:
        copy.write(path.read_bytes())


def _free_name(path: Path, label: str) -> Path:
    return next(filterfalse(lexists, (Path(f"{path}.{label}-{n}") for n in count(1))))


def _state(path: Path) -> object:
    try:
        status = path.stat()
        if status.st_size <= _SMALL_BYTES and path.is_file():
            return patiently(path.read_bytes)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


def _can_stand_in(draft: Path, path: Path) -> bool:
    """Give the draft the file's owner and permissions, and say whether a rename loses nothing."""
    try:
        # A rename would get past a file's being read-only.
        path.open("r+b").close()
    except FileNotFoundError:
        return True
    old, new = path.stat(), draft.stat()
    if sys.platform != "win32" and (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError:
            return False
    draft.chmod(old.st_mode)
    return old.st_nlink <= 1


def _write_through(draft: Path, path: Path) -> None:
    """Copy into the file itself. That can be cut short, so a whole copy stays until it is done."""
    whole = patiently(lambda: draft.rename(_free_name(path, "saved")))
    size = path.stat().st_size
    try:
        # Claim the room first, so that a full disk refuses before anything is overwritten.
        with patiently(lambda: path.open("ab")) as target:
            target.write(bytes(max(0, whole.stat().st_size - size)))
    except OSError:
        patiently(whole.unlink)
        os.truncate(path, size)
        raise
    with (
        patiently(lambda: whole.open("rb")) as source,
        patiently(lambda: path.open("r+b")) as target,
    ):
        target.writelines(source)
        target.truncate()
        sync(target.fileno())
    patiently(whole.unlink)


def _clear_stale_drafts(folder: Path, prefix: str) -> None:
    """Those of this file, and in Touchmove's own folders those of any file."""
    is_ours = folder.is_relative_to(data_folder().resolve())
    with suppress(OSError):
        for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
            is_stale = time.time() - draft.stat().st_mtime > _STALE_SECONDS
            if is_stale and (is_ours or draft.name.startswith(prefix)):
                draft.unlink()
