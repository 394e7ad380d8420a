"""The earlier games: list them, and reopen one to go on with it."""

import json
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import FileIO
from pathlib import Path

from touchmove import storage
from touchmove.frozen import Frozen
from touchmove.i18n import InputError, tr, unreadable
from touchmove.laws.acts import SignResult
from touchmove.locking import claim
from touchmove.play import journal
from touchmove.play.controller import Controller
from touchmove.play.events import Amended, Entry, Event, TakeBack
from touchmove.play.record import Record, games_folder, latest_pointer
from touchmove.play.setup import Setup


class InUseError(InputError):
    """Another window has the game."""


class Summary(Frozen):
    path: Path
    # None for a record that this release cannot read.
    setup: Setup | None
    started: str = ""
    plies: int = 0
    result: str = "*"


class Reopened(Frozen):
    controller: Controller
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
    except (OSError, journal.NewerError, *journal.DAMAGE):
        return Summary(path, None)


def read(path: Path) -> Controller:
    """The game as far as its record is sound, only to look at. Raises InputError."""
    return _read(path)[0]


def read_whole(path: Path) -> Controller:
    """As `read`, but a record that is damaged anywhere is refused."""
    controller, is_whole = _read(path)
    if not is_whole:
        raise InputError(tr("The record of this game is damaged."))
    return controller


def _read(path: Path) -> tuple[Controller, bool]:
    try:
        controller, sound = _restored(lines := _lines(path.read_bytes()), time.monotonic)
    except OSError as error:
        raise unreadable(str(path), error) from None
    except journal.NewerError:
        raise InputError(tr("This game was saved by a newer Touchmove.")) from None
    except journal.DAMAGE:
        raise InputError(tr("The record of this game is damaged.")) from None
    return controller, sound == len(lines)


def reopen(path: Path, now: Callable[[], float] = time.monotonic) -> Reopened:
    """The game, with its clock paused. Raises InputError if none of it can be had."""
    file = _claim(path)
    try:
        data = file.readall() if file else path.read_bytes()
        lines = _lines(data)
        controller, sound = _restored(lines, now)
    except (OSError, journal.NewerError, *journal.DAMAGE) as error:
        if file:
            file.close()
        raise InputError(_refusal(path, error)) from None

    good = b"".join(line + b"\n" for line in lines[:sound])
    if sound < len(lines):
        if file:
            file.close()
        message = tr(
            "The record of this game is damaged at line {line}. The game is restored up to "
            "there, and the damaged file is kept as {path}.",
            line=sound + 1,
            path=str(_set_aside(path)),
        )
        record = Record(good)
        record.flush()
        return Reopened(controller, record, message)
    if file is None:
        # It is read-only, so play goes on in a copy.
        return Reopened(controller, Record(good))
    # Cut off a torn line, and end a whole one that lacks only its end.
    end = data.rfind(b"\n") + 1
    if data[end:] == lines[-1]:
        record = Record(data + b"\n", path, file)
    else:
        if end < len(data):
            with suppress(OSError):
                file.truncate(file.seek(end))
        record = Record(data[:end], path, file)
    if latest() != path:
        record.make_latest()
    return Reopened(controller, record)


def _restored(lines: list[bytes], now: Callable[[], float]) -> tuple[Controller, int]:
    """The game with its clock paused, and how many of the lines are sound."""
    setup, started, opening = journal.parse_header(lines[0])
    entries = _readable_entries(setup, lines[1:])
    if opening is None or any(isinstance(entry, Event) and entry.is_old for entry in entries):
        from touchmove.play import version1

        entries = list(version1.migrated(setup, entries))
        opening = version1.opening_of(setup) if opening is None else opening

    def up_to(count: int) -> Controller | None:
        with suppress(*journal.DAMAGE):
            return Controller(setup, entries[:count], now, opening)
        return None

    count = len(entries)
    if not (controller := up_to(count)):
        count = bisect_left(range(count), True, key=lambda fewer: not up_to(fewer + 1))
        controller = Controller(setup, entries[:count], now, opening)
    controller.day_begun = started[:10]
    controller.paused = bool(controller.game.clock) and not controller.game.outcome
    return controller, count + 1


def _claim(path: Path) -> FileIO | None:
    try:
        file = FileIO(path, "r+")
    except OSError:
        return None
    if not claim(file):
        file.close()
        raise InUseError(tr("That game is open in another window."))
    return file


def _lines(data: bytes) -> list[bytes]:
    lines = data.split(b"\n")
    try:
        json.loads(lines[-1])
    except journal.DAMAGE:
        # It is empty, or was torn by a crash before its act was finished.
        lines.pop()
    return [line for line in lines if line.strip()]


def _readable_entries(setup: Setup, lines: list[bytes]) -> list[Entry]:
    """The entries before the first that is out of step. Raises ValueError for illegal moves."""
    board = setup.board.copy(stack=False)
    for move in setup.moves:
        if not board.is_legal(move):
            raise ValueError(move)
        board.push(move)
    entries: list[Entry] = []
    plies = len(setup.moves)
    with suppress(*journal.DAMAGE):
        for line in lines:
            entry = journal.parse_entry(line, setup.control)
            plies = _plies_after(plies, entry)
            entries.append(entry)
    return entries


def _plies_after(plies: int, entry: Entry) -> int:
    """Raises ValueError for an entry that cannot come after so many."""
    match entry:
        case Event(change=change):
            after = change["kept"] + len(change["played"]) if "kept" in change else plies
            if entry.ply != plies or not (entry.is_old or entry.plies == after):
                raise ValueError(entry)
            return entry.plies
        case TakeBack(ply):
            if ply > plies:
                raise ValueError(entry)
            return ply
    return plies


def _summary(path: Path) -> Summary:
    header, *lines = _lines(path.read_bytes())
    setup, started, opening = journal.parse_header(header)
    # A long game is not read through: only its last act, and what changed the set-up.
    entries = [
        journal.parse_entry(line, setup.control) for line in lines if not line.startswith(b'{"act"')
    ]
    for entry in entries:
        if isinstance(entry, Amended):
            setup = replace(setup, **entry.changes)
    for line in reversed(lines):
        match entry := journal.parse_entry(line, setup.control):
            case Event(change=change) if change.get("outcome"):
                return Summary(path, setup, started, entry.plies, str(change["outcome"]["result"]))
            # An act that changed nothing, or only signed, may have come after the end.
            case Event(act=act) if (entry.change or entry.is_old) and type(act) is not SignResult:
                result = entry.outcome.result if entry.outcome else "*"
                return Summary(path, setup, started, entry.plies, result)
            case TakeBack(ply):
                return Summary(path, setup, started, ply)
    result = opening[0].result if opening else setup.result_as_opened
    return Summary(path, setup, started, len(setup.moves), result)


def _refusal(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return str(unreadable(str(path), error))
    kept = str(_set_aside(path))
    if isinstance(error, journal.NewerError):
        return tr(
            "This game was saved by a newer Touchmove. Its record is kept, unchanged, as {path}.",
            path=kept,
        )
    return tr("The record of this game is damaged. It is kept, unchanged, as {path}.", path=kept)


def _set_aside(path: Path) -> Path:
    try:
        return storage.set_aside(path)
    except OSError:
        return path
