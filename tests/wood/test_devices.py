import random
import time
from contextlib import closing, contextmanager
from queue import SimpleQueue
from types import SimpleNamespace

import chess
import pytest

from support import needs_shared
from touchmove.wood import link, ports
from touchmove.wood.devices import Chessnut, Dgt
from touchmove.wood.link import Link, Trouble
from touchmove.wood.reading import placement
from wood.emulator import RECORDINGS, Bench, change, clock, dump

START = placement(chess.Board())


def report(pieces, length=0x3D):
    codes = [".qkbpnRPrBNQK".index(letter) for letter in reversed(pieces)]
    body = bytes(low | high << 4 for low, high in zip(codes[::2], codes[1::2], strict=True))
    return bytes([1, length]) + body.ljust(length, b"\0")


@pytest.mark.parametrize(
    "garbage", [b"\x05", b"\x8e\x00", b"\x8e\x00\x06", b"\x8e\x00\x05\x40\x01", b"\x91\x00\x01"]
)
def test_dgt_doubts_its_squares_after_garbage_until_the_next_dump(garbage):
    board = Dgt()
    readings = list(board.read(dump(START) + garbage + change(chess.E2, "."), 0))
    assert (readings[-1].gap, readings[-1].pieces[chess.E2]) == (True, ".")
    assert [reading.gap for reading in board.read(dump(START), 1)] == [True, False]


@pytest.mark.parametrize(
    ("body", "lever"),
    [("00000000000000", True), ("0a100b0a000002", True), ("01300001300022", None)],
)
def test_dgt_takes_no_press_from_what_is_no_time(body, lever):
    data = dump(START) + clock(False) + bytes.fromhex("8d000a" + body)
    assert list(Dgt().read(data, 0))[-1].lever is lever


@needs_shared
def test_the_chessnut_recordings_decode():
    board, seen = Chessnut(), []
    for line in (RECORDINGS / "chessnut" / "go-capture.tsv").read_text().splitlines():
        seen += board.read(bytes.fromhex(line.split("\t")[1]), 0)
    assert not any(reading.gap for reading in seen)
    assert seen[0].pieces == placement(chess.BaseBoard("8/1p6/r7/5PK1/8/8/1k4P1/R7"))
    assert seen[-1].pieces == placement(chess.BaseBoard("8/1p6/r4P2/6K1/8/8/6P1/k7"))
    for fen in (RECORDINGS / "chessnut" / "chessnut-air-game.txt").read_text().split():
        pieces = placement(chess.BaseBoard(fen))
        assert [reading.pieces for reading in board.read(report(pieces), 0)] == [pieces]


@pytest.mark.parametrize(
    "bad", [report(START)[:20], report(START)[:40], b"\x01\x24" + b"\xff" * 36]
)
def test_chessnut_keeps_its_squares_after_a_bad_report(bad):
    board = Chessnut()
    *_, last = *board.read(report(START, 0x22), 0), *board.read(bad, 1)
    assert (last.pieces, last.gap) == (START, True)


def test_chessnut_lights_count_from_a8():
    assert Chessnut().lights({chess.A8, chess.H1}).hex() == "0a088000000000000001"


@pytest.mark.parametrize("seed", range(5))
def test_no_readings_can_break_the_arbiter(seed):
    chance, bench = random.Random(seed), Bench(control="90")
    for _ in range(300):
        square, letter = chance.randrange(64), chance.choice("....PpKkRrQn")
        bench.send(chance.choice([change(square, letter), clock(square % 2), chance.randbytes(2)]))
        bench.wait(chance.choice([0, 0, 0.6]))
        if chance.random() < 0.15:
            bench.send(dump(bench.watcher.wanted))
    assert bench.game.turn.board.is_valid()


class FakeHid:
    """Stands for the hidapi module, and for its one device."""

    def __init__(self):
        self.written, self.is_plugged, self.product = [], True, 0x8002

    def enumerate(self, vendor):
        pages = {b"keyboard": 1, b"board": 0xFF00}
        found = [{"path": p, "usage_page": n, "product_id": self.product} for p, n in pages.items()]
        return found if vendor == 0x2D80 and self.is_plugged else []

    def device(self):
        return self

    def open_path(self, path):
        if not self.is_plugged:
            raise OSError("open failed")

    def read(self, size, timeout):
        time.sleep(0.01)
        if not self.is_plugged:
            raise OSError("read error")
        return list(report(START)) if self.written else []

    def write(self, data):
        self.written.append(data.hex())
        return len(data)

    def close(self):
        pass


@pytest.fixture
def hid(monkeypatch):
    fake = FakeHid()
    monkeypatch.setattr(ports, "_hid", lambda: fake)
    monkeypatch.setattr(ports.list_ports, "comports", list)
    return fake


def test_only_a_boards_identity_is_found_and_nothing_is_written(hid, monkeypatch):
    identities = {"modem": (0x1234, 1), "dgt": (0x0403, 0x6001), "built-in": (None, None)}
    found = [SimpleNamespace(device=d, vid=v, pid=p) for d, (v, p) in identities.items()]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: found)
    boards = [(board.name, board.path) for board in ports.find_boards()]
    assert (boards, hid.written) == ([("Chessnut Air", "board"), ("DGT", "dgt")], [])


class Inbox(SimpleQueue):
    def wait_for(self, is_it):
        deadline = time.monotonic() + 30
        while not is_it(item := self.get(timeout=30)):
            assert time.monotonic() < deadline
        return item

    def trouble(self):
        return self.wait_for(lambda item: isinstance(item, Trouble))

    def reading(self):
        return self.wait_for(lambda item: not isinstance(item, Trouble))


def test_a_chessnut_is_lit_and_found_again(hid):
    inbox = Inbox()
    wait_for = inbox.wait_for
    link = Link(ports.find_boards()[0], inbox.put)
    try:
        link.lights = {chess.A8}
        assert wait_for(lambda _: len(hid.written) == 2).pieces == START
        assert hid.written == ["210100", "0a088000000000000000"]
        hid.is_plugged = False
        assert not wait_for(lambda item: isinstance(item, Trouble)).is_final
        hid.is_plugged = True
        assert wait_for(lambda item: not isinstance(item, Trouble)).pieces == START
        assert hid.written[2] == "210100"
    finally:
        link.close()


def test_a_forbidden_port_names_the_cure(hid, monkeypatch):
    def refuse(*_, **__):
        raise ports.serial.SerialException(13, "could not open port")

    monkeypatch.setattr(ports.serial, "Serial", refuse)
    chessnut, hid.is_plugged = ports.find_boards()[0], False
    for address, cure in (ports.Address("port"), "dialout"), (chessnut, "udev"):
        with pytest.raises(ValueError, match=cure):
            address.open()


@pytest.mark.parametrize("family", range(0x80, 0x88))
def test_every_family_that_chessnut_lists_is_found(hid, family):
    hid.product = family << 8 | 1
    assert len(ports.find_boards()) == (family <= 0x86)


class TermiosError(Exception):
    """Like termios.error, it is no OSError."""


class FakeSerial:
    """Stands for pyserial's port, with a DGT board that answers only when it is asked."""

    in_waiting = stall = 0

    def __init__(self):
        self.to_send, self.asked, self.answers, self.failing = SimpleQueue(), 0, True, ()

    def __call__(self, *_, **__):
        self._try("open")
        return self

    def read(self, size):
        time.sleep(0.01)
        if self.stall and self.to_send.empty():
            time.sleep(self.stall)
            self.stall = 0
        self._try("read")
        return b"" if self.to_send.empty() else self.to_send.get()

    def write(self, data):
        self._try("write")
        self.asked += 1
        if self.answers:
            self.to_send.put(dump(START))

    def close(self):
        self._try("close")

    def comports(self):
        if "list" in self.failing:
            raise TypeError("int() can't convert non-string with explicit base")
        return [SimpleNamespace(device="dgt", vid=0x0403, pid=0x6001)]

    def _try(self, step):
        if step in self.failing:
            raise TermiosError(5, "Input/output error")


@pytest.fixture
def dgt(monkeypatch):
    fake = FakeSerial()
    monkeypatch.setattr(ports, "_chessnuts", list)
    monkeypatch.setattr(ports.serial, "Serial", fake)
    monkeypatch.setattr(ports.list_ports, "comports", fake.comports)
    monkeypatch.setattr(link, "_RETRY", 0.01)
    return fake


@pytest.mark.parametrize("failing", ["read", "write", "read close", "read open", "read list"])
def test_whatever_pyserial_raises_the_board_is_missed_and_found_again(dgt, failing):
    with closing(Link(ports.find_boards()[0], (inbox := Inbox()).put)):
        inbox.reading()
        dgt.failing = failing.split()
        assert "disconnected" in inbox.trouble().message
        assert not inbox.trouble().is_final
        dgt.failing = ()
        assert inbox.reading().pieces == START


def test_a_port_that_fails_as_it_is_listed_or_opened_is_no_crash(dgt):
    dgt.failing = "list", "open"
    assert ports.find_boards() == []
    with pytest.raises(ValueError, match="Check the cable"):
        ports.Address("dgt").open()


def test_a_board_at_rest_is_asked_and_not_missed(dgt, monkeypatch):
    monkeypatch.setattr(link, "_QUIET", 0.05)
    monkeypatch.setattr(link, "_ANSWER", 0.3)
    with closing(Link(ports.Address("dgt"), (inbox := Inbox()).put)):
        last = inbox.wait_for(lambda item: isinstance(item, Trouble) or dgt.asked > 12)
    assert not isinstance(last, Trouble)


@pytest.mark.parametrize("stall", [0, 1])
def test_a_piece_is_not_released_where_it_was_when_the_board_fell_silent(dgt, stall):
    bench = Bench(lever=False)
    with closing(Link(ports.Address("dgt"), (inbox := Inbox()).put)):
        bench.watcher.read(inbox.reading())
        dgt.answers = False
        dgt.to_send.put(change(chess.E2, ".") + change(chess.E3, "P"))
        dgt.stall = stall
        while not isinstance(item := inbox.get(timeout=30), Trouble):
            bench.watcher.read(item)
    assert "stopped answering" in item.message and not item.is_final
    assert bench.hand == "e2"


def test_a_chessnut_that_falls_silent_is_missed(hid, monkeypatch):
    monkeypatch.setattr(link, "_ANSWER", 0.1)
    with closing(Link(ports.find_boards()[0], (inbox := Inbox()).put)):
        inbox.reading()
        hid.read = lambda *_: time.sleep(0.01) or []
        assert "stopped answering" in inbox.trouble().message


def test_the_computer_stays_awake_while_a_board_is_read(dgt, monkeypatch):
    calls = []

    @contextmanager
    def no_idle_sleep():
        calls.append("awake")
        yield
        calls.append("may sleep")

    monkeypatch.setattr(link, "no_idle_sleep", no_idle_sleep)
    with closing(Link(ports.Address("dgt"), (inbox := Inbox()).put)):
        inbox.reading()
        assert calls == ["awake"]
    assert calls == ["awake", "may sleep"]
