"""The earlier games: list them, and reopen one to go on with it."""

import errno
import json
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from io import FileIO
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from touchmove import storage
from touchmove.i18n import InputError, tr, unreadable
from touchmove.record import lines
from touchmove.record.file import Record, games_folder, latest_pointer
from touchmove.record.history import Amended, Entry, Event, History, TakeBack
from touchmove.record.setup import Setup
from touchmove.record.states import check_plies

# Several times the record of the longest game that the Laws allow.
_MOST_MB = 100


class InUseError(InputError):
    """Another window has the game."""


class Summary(Struct, frozen=True):
    path: Path
    # None for a record that this release cannot read.
    setup: Setup | None
    started: str = ""
    plies: int = 0
    result: str = "*"


class Reopened(Struct, frozen=True):
    history: History
    record: Record
    # What the user should know, if part of the record was damaged.
    message: str = ""


def latest() -> Path | None:
    with suppress(OSError, ValueError):
        path = games_folder() / Path(latest_pointer().read_text(encoding="utf-8")).name
        return path if path.is_file() else None
    return None


def summaries() -> Iterator[Summary]:
    """The games on disk, newest first."""
    return map(summary, sorted(games_folder().glob("*.jsonl"), reverse=True))


def summary(path: Path) -> Summary:
    try:
        return _summary(path)
    except (OSError, lines.NewerError, *lines.DAMAGE):
        return Summary(path, None)


def read(path: Path, *, whole: bool = False) -> History:
    """The game, only to look at. Raises InputError.

    It goes as far as its record is sound, unless the `whole` is needed.
    """
    try:
        history, sound = _restored(found := _lines(_content(path)))
        if whole and len(sound) < len(found):
            raise ValueError(path)
    except OSError as error:
        raise unreadable(str(path), error) from None
    except lines.NewerError:
        raise InputError(tr("This game was saved by a newer Touchmove.")) from None
    except lines.DAMAGE:
        raise InputError(tr("The record of this game is damaged.")) from None
    return history


def reopen(path: Path) -> Reopened:
    """The game, and its record to go on in. Raises InputError if none of it can be had."""
    file = _claim(path)
    try:
        with ExitStack() as closing:
            data = _content(path, file and closing.enter_context(file))
            history, sound = _restored(found := _lines(data))
            if file and sound == found:
                closing.pop_all()
                return Reopened(history, _continued(path, file, data, found[-1]))
    except (OSError, lines.NewerError, *lines.DAMAGE) as error:
        raise InputError(_refusal(path, error)) from None

    good = b"".join(line + b"\n" for line in sound)
    if len(sound) < len(found):
        message = tr(
            "The record of this game is damaged at line {line}. The game is restored up to "
            "there, and the damaged file is kept as {path}.",
            line=len(sound) + 1,
            path=_set_aside(path),
        )
        record = Record(good)
        record.flush()
        return Reopened(history, record, message)
    if file:
        # It was of version 1.
        with suppress(OSError):
            storage.keep_copy(path, "original")
            with storage.replacing(path) as converted:
                converted.write(good)
            return reopen(path)
    # It cannot be written, so play goes on in a copy.
    return Reopened(history, Record(good))


def _continued(path: Path, file: FileIO, data: bytes, last: bytes) -> Record:
    """Cut off a torn line, or end a whole one that lacks only its end."""
    end = data.rfind(b"\n") + 1
    is_whole = data[end:] == last
    if end < len(data) and not is_whole:
        with suppress(OSError):
            file.truncate(file.seek(end))
    record = Record(data + b"\n" if is_whole else data[:end], path, file)
    if latest() != path:
        record.make_latest()
    return record


def delete(path: Path) -> Callable[[], object]:
    """Take a game off the list, and return what undoes that. Both raise InputError.

    Its record stays beside the others, under another name.
    """
    if file := _claim(path):
        file.close()
    _rename(path, deleted := path.with_name(f"{path.name}.deleted"))
    return partial(_rename, deleted, path)


def _rename(path: Path, to: Path) -> None:
    try:
        storage.patiently(lambda: path.replace(to))
    except OSError as error:
        raise storage.unwritable(to, error) from None


def _restored(found: list[bytes]) -> tuple[History, list[bytes]]:
    """The game as far as its lines are sound, and those lines in today's version."""
    setup, started, opening = lines.parse_header(found[0])
    check_plies(setup.board, setup.moves)
    if "opening" not in json.loads(found[0]):
        from touchmove.record.from_version_1 import converted

        return _restored(converted(found))
    entries = list(_entries_in_step(setup, found[1:]))

    def up_to(count: int) -> History | None:
        with suppress(*lines.DAMAGE):
            return History.restored(setup, started, opening, entries[:count])
        return None

    count = len(entries)
    if not (history := up_to(count)):
        count = bisect_left(range(count), True, key=lambda fewer: not up_to(fewer + 1))
        history = History.restored(setup, started, opening, entries[:count])
    return history, found[: count + 1]


def _claim(path: Path) -> FileIO | None:
    try:
        file = FileIO(path, "r+")
    except OSError:
        return None
    if not storage.claim(file):
        file.close()
        raise InUseError(tr("That game is open in another window."))
    return file


def _content(path: Path, claimed: FileIO | None = None) -> bytes:
    if path.stat().st_size > _MOST_MB << 20:
        raise OSError(errno.EFBIG, tr("a game’s record may be at most {size} MB", size=_MOST_MB))
    return claimed.readall() if claimed else path.read_bytes()


def _lines(data: bytes) -> list[bytes]:
    found = data.split(b"\n")
    try:
        json.loads(found[-1])
    except lines.DAMAGE:
        # It is empty, or was torn by a crash before its act was finished.
        found.pop()
    return [line for line in found if line.strip()]


def _entries_in_step(setup: Setup, found: list[bytes]) -> Iterator[Entry]:
    """Those before the first that cannot be read, or cannot come after so many plies."""
    plies = len(setup.moves)
    with suppress(*lines.DAMAGE):
        for line in found:
            match entry := lines.parse_entry(line, setup.control):
                case Event(change=change):
                    after = change["kept"] + len(change["played"]) if "kept" in change else plies
                    if (entry.ply, entry.plies) != (plies, after):
                        return
                    plies = after
                case TakeBack(ply) if ply > plies:
                    return
                case TakeBack(ply):
                    plies = ply
            yield entry


def _summary(path: Path) -> Summary:
    header, *found = _lines(_content(path))
    setup, started, opening = lines.parse_header(header)
    # A long game is not read through: only its last turn, and what changed the set-up.
    for line in found:
        entry = None if line.startswith(b'{"act"') else lines.parse_entry(line, setup.control)
        if isinstance(entry, Amended):
            setup = replace(setup, **entry.changes)
    result = opening[0].result if opening else setup.result_as_opened
    for line in reversed(found):
        match entry := lines.parse_entry(line, setup.control):
            case Event(change={"outcome": {"result": str(last)}}):
                return Summary(path, setup, started, entry.plies, last)
            case Event() if entry.outcome:
                return Summary(path, setup, started, entry.plies, entry.outcome.result)
            case Event() if entry.plies != entry.ply or "outcome" in entry.change:
                return Summary(path, setup, started, entry.plies)
            case TakeBack(ply):
                return Summary(path, setup, started, ply)
            case Event() if not opening:
                result = "*"
    return Summary(path, setup, started, len(setup.moves), result)


def _refusal(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return str(unreadable(str(path), error))
    kept = _set_aside(path)
    if isinstance(error, lines.NewerError):
        return tr(
            "This game was saved by a newer Touchmove. Its record is kept, unchanged, as {path}.",
            path=kept,
        )
    return tr("The record of this game is damaged. It is kept, unchanged, as {path}.", path=kept)


def _set_aside(path: Path) -> str:
    with suppress(OSError):
        path = storage.set_aside(path)
    return str(path)
