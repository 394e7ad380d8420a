"""The line to one board: a thread that reads it, times what it says, and finds it again.

Its bytes can be kept as a capture, for the report of a fault. docs/interface.md has the format.
"""

import json
import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path

import chess
from msgspec import Struct

from touchmove import crash
from touchmove.i18n import InputError, tr
from touchmove.play.sleep import no_idle_sleep
from touchmove.storage import unwritable
from touchmove.wood.ports import Address, Port, find_boards
from touchmove.wood.reading import BoardReading

VERSION = 1
# In seconds: for a board's first answer, for any other, and between two tries at a lost board.
_FIRST_ANSWER, _ANSWER, _RETRY = 5.0, 2.0, 0.5
# A board that is quiet for this long is asked for its squares. It is less than a slide, so that a
# piece is not taken as released where it was passing when the board fell silent.
_QUIET = 0.8
# If the computer stalls, the board was not watched, and nothing is known to have lasted.
_LONGEST_STEP = 0.1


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


class Trouble(Struct, frozen=True):
    """The board cannot be read. Unless `is_final`, the link keeps trying."""

    message: str
    is_final: bool


class Link:
    """`deliver` is called on the link's own thread. The computer stays awake for the board."""

    def __init__(
        self,
        address: Address,
        deliver: Callable[[BoardReading | Trouble], None],
        capture: Capture | None = None,
    ) -> None:
        self.address = address
        self._deliver, self._capture = deliver, capture
        self.lights: Collection[chess.Square] = ()
        self._has_answered = False
        # The link's own time, in seconds. It runs only while the board is watched.
        self._now = 0.0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        is_logged = False
        while not self._stop.is_set():
            try:
                if self._has_answered and self.address.is_found:
                    # It may come back under another path.
                    same = [found for found in find_boards() if found.name == self.address.name]
                    self.address = same[0] if len(same) == 1 else self.address
                with closing(self.address.open()) as port, no_idle_sleep():
                    self.note("open", self.address.name)
                    self._talk(port)
                return
            except InputError as error:
                message = str(error)
            except Exception as error:
                # Whatever a driver raises, the thread must not end with the clock still running.
                if not (isinstance(error, OSError) or is_logged):
                    is_logged = bool(crash.write_log(error))
                message = tr("The board was disconnected. Plug it in again.")
                self.note("lost", self.address.name)
            self._deliver(Trouble(message, is_final=not self._has_answered))
            if not self._has_answered or self._stop.wait(_RETRY):
                return

    def _talk(self, port: Port) -> None:
        device, read_at = self.address.device(), time.monotonic()
        lit = dark = device.lights(())
        began = heard = sent = self._send(port, device.opening)
        # When the board was asked about a garbled message.
        doubted: float | None = None
        while not self._stop.is_set():
            data = port.read()
            then, read_at = read_at, time.monotonic()
            now = self._now = self._now + min(read_at - then, _LONGEST_STEP)
            if data:
                heard = now
                self.note("in", data.hex())
            elif device.partial and now - heard > _ANSWER:
                device.partial.clear()
                device.is_in_doubt = True
            is_quiet = now > heard + _QUIET
            # Half a message may be about to say that a piece is back.
            at_rest = () if device.partial or is_quiet else device.reading(now)
            for reading in device.read(data, now) if data else at_rest:
                self._has_answered = True
                self._deliver(reading)

            if device.pieces is None:
                is_answering = device.partial and not device.is_in_doubt
                if now - began > _FIRST_ANSWER and not is_answering:
                    raise InputError(tr("No chessboard answers on {port}.", port=self.address.path))
                if now - sent > _ANSWER and not is_answering:
                    sent = self._send(port, device.opening)
            elif now - sent < device.rest:
                continue
            elif is_quiet and not device.partial:
                if sent <= heard + _QUIET:
                    sent = self._send(port, device.refresh)
                elif now - sent > _ANSWER:
                    self.note("lost", self.address.name)
                    raise InputError(tr("The board has stopped answering. Check its cable."))
            elif not device.is_in_doubt:
                doubted = None
                if (lights := device.lights(self.lights)) != lit:
                    lit, sent = lights, self._send(port, lights)
            elif doubted is None:
                doubted = sent = self._send(port, device.refresh)
            elif now - doubted > _ANSWER:
                # No answer. What is wrong will show as squares that differ.
                device.is_in_doubt = False
        if lit != dark:
            time.sleep(device.rest)
            self._send(port, dark)

    def _send(self, port: Port, command: bytes) -> float:
        self.note("out", command.hex())
        port.write(command)
        return self._now

    def note(self, what: str, value: str) -> None:
        """Add to the capture, if there is one."""
        if self._capture:
            self._capture.add(what, value)
