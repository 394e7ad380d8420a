"""Boards for the tests: hands on a wooden board, and a DGT board behind a pseudo-terminal."""

import base64
import os
import select
import tempfile
import threading
from pathlib import Path

import chess
import pytest

from support import SHARED
from touchmove.files.times import parse_time_control
from touchmove.laws import Kind, Reason
from touchmove.laws.acts import make_act
from touchmove.play.controller import Controller
from touchmove.record.setup import Setup
from touchmove.wood.devices import Dgt
from touchmove.wood.memory import Times
from touchmove.wood.reading import placement
from touchmove.wood.watcher import Watcher

RECORDINGS = SHARED / "eboards"
CASTLING = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
_CODES = ".PRNBKQprnbkq"


@pytest.fixture(autouse=True)
def inhibitor(tmp_path_factory, monkeypatch):
    """The file in which a stand-in for systemd-inhibit notes how it was called."""
    folder = tmp_path_factory.mktemp("bin")
    (program := folder / "systemd-inhibit").write_text('#!/bin/sh\necho "$@" >> "$0.log"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    (log := program.with_suffix(".log")).touch()
    return log


def dump(pieces):
    return bytes([0x86, 0, 67, *(_CODES.index(pieces[n ^ 56]) for n in range(64))])


def change(square, letter):
    return bytes([0x8E, 0, 5, square ^ 56, _CODES.index(letter)])


def clock(right_to_move, running=False):
    return bytes([0x8D, 0, 10, 1, 0x30, 0, 1, 0x30, 0, 2 * right_to_move | running])


def recording(number):
    """The messages of a recorded DGT game, and its moves."""
    lines = (RECORDINGS / "dgtdriver" / f"{number}.inbytes").read_text().split()
    words = (RECORDINGS / "dgtdriver" / f"{number}.uci").read_text().split()
    return [base64.b64decode(line) for line in lines], [w for w in words if w[0].isalpha()]


class Hands:
    """Scripts such as "e2. 0.3 e4P clock": e2 is emptied, time passes, a pawn arrives on e4."""

    def __init__(self, fen=chess.STARTING_FEN, *, turned=False, chess960=False):
        self.board = chess.Board(fen, chess960=chess960)
        self.pieces, self.turned = list(placement(self.board)), turned
        self.right_to_move = self.board.turn == turned

    def dump(self):
        return dump(self.pieces[::-1] if self.turned else self.pieces)

    def play(self, script):
        for word in script.split():
            if word == "clock":
                self.right_to_move = not self.right_to_move
            # Only "tick" says that the clock runs, so "stop" follows it.
            if word in ("clock", "tick", "stop"):
                self.send(clock(self.right_to_move, running=word == "tick"))
            elif word[0].isdigit():
                self.wait(float(word))
            else:
                square = chess.parse_square(word[:2])
                self.pieces[square] = word[2]
                self.send(change(63 - square if self.turned else square, word[2]))
        return self


class Bench(Hands):
    """A game on the wood, with no port and no real time."""

    def __init__(self, fen=chess.STARTING_FEN, *, lever=True, control=None, setup=None, **how):
        super().__init__(fen, **how)
        self.now, self.device = 0.0, Dgt()
        setup = {"tournament": True, "control": control and parse_time_control(control)} | (
            setup or {}
        )
        self.controller = Controller(
            Setup(board=self.board, wooden=True, **setup), now=lambda: self.now
        )
        self.watcher = Watcher(self.controller, Times())
        self.send(self.dump() + (clock(self.right_to_move) if lever else b""))

    def send(self, data):
        for reading in self.device.read(data, self.now):
            self.watcher.read(reading)

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + 0.125)
            for reading in self.device.reading(self.now):
                self.watcher.read(reading)

    @property
    def game(self):
        return self.controller.game

    @property
    def moves(self):
        return " ".join(move.uci() for move in self.game.moves)

    @property
    def hand(self):
        return " ".join(make_act(event.act) for event in self.controller.events)

    @property
    def reasons(self):
        return [ruling.reason for event in self.controller.events for ruling in event.rulings]

    @property
    def accusations(self):
        faults = Kind.BREACH, Kind.ILLEGAL, Kind.PENALTY, Kind.DECISION
        return [r for r in self.reasons if r.kind in faults or r is Reason.BREACH_STANDS]

    @property
    def astray(self):
        return " ".join(sorted(map(chess.square_name, self.watcher.astray)))


class Emulator(Hands):
    """A DGT board on the pseudo-terminal `path`. With `answers` off it only listens.

    A script, like an answer, goes out in one piece and takes no time, however busy the machine is.
    """

    def __init__(self, fen=chess.STARTING_FEN, *, answers=True, **how):
        import pty
        import tty

        super().__init__(fen, **how)
        self._master, self._slave = pty.openpty()
        tty.setraw(self._slave)
        # A lost board is looked for again, and by then its number may be another terminal's.
        self._folder = tempfile.TemporaryDirectory()
        (link := Path(self._folder.name, "port")).symlink_to(os.ttyname(self._slave))
        self.path = str(link)
        self.heard, self.asked = bytearray(), threading.Event()
        self.answers, self._unplugged = answers, threading.Event()
        self._lock, self._unsent = threading.Lock(), bytearray()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def play(self, script):
        # Or an answer could show the squares as they were before a change that is already sent.
        with self._lock:
            super().play(script)
            self.write(self._unsent)
            self._unsent.clear()
        return self

    def send(self, data):
        self._unsent += data

    def write(self, data):
        while data:
            data = data[os.write(self._master, data) :]

    def close(self):
        """Pull the cable."""
        if not self._unplugged.is_set():
            self._unplugged.set()
            self._thread.join()
            self._folder.cleanup()
            os.close(self._master)
            os.close(self._slave)

    def _listen(self):
        while not self._unplugged.is_set():
            if select.select([self._master], [], [], 0.02)[0]:
                commands = os.read(self._master, 64)
                self.heard += commands
                with self._lock:
                    squares = self.dump() if 0x42 in commands else b""
                    lever = clock(self.right_to_move) if 0x41 in commands else b""
                    self.write(squares + lever if self.answers else b"")
                self.asked.set()
