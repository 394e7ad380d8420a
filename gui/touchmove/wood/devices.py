"""The makes of board, each of which turns its own bytes into readings."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import ClassVar

import chess

from touchmove.wood.reading import BoardReading, Placement

# The first is that of a common serial adapter, which the boards have inside.
DGT_USB_IDS = {(0x0403, 0x6001), (0x045B, 0x8111)}
DGT_BAUD = 9600
_DUMP, _CLOCK, _CHANGE = 0x86, 0x8D, 0x8E
_LENGTHS = {_DUMP: 67, _CLOCK: 10, _CHANGE: 5}
# The last three are markers for the result, and no pieces.
_DGT_LETTERS = ".PRNBKQprnbkq..."
_RUNNING, _RIGHT_TO_MOVE, _NO_CLOCK = 0x01, 0x02, 0x20
_FLAG = 0x10 | 0x40

CHESSNUT_VENDOR = 0x2D80
CHESSNUT_USAGE_PAGE = 0xFF00
# By the high byte of the product's number. The maker lists two families without their names.
CHESSNUT_MODELS = dict(enumerate(["Air", "Pro", "Air+", "Evo", "", "Go", ""], start=0x80))
_CHESSNUT_POSITION = 0x01
_CHESSNUT_LETTERS = ".qkbpnRPrBNQK"


class Device(ABC):
    name: ClassVar[str]
    # What makes the board report, and what makes it report all its squares again.
    opening: ClassVar[bytes]
    refresh: ClassVar[bytes]
    # The seconds that it needs between two commands.
    rest: ClassVar[float] = 0

    def __init__(self) -> None:
        self.pieces: Placement | None = None
        self.lever: chess.Color | None = None
        self.ticks: int | None = None
        self.stopped = False
        # From a garbled message until all the squares have been reported again.
        self.is_in_doubt = False
        # The message that has begun to arrive.
        self.partial = bytearray()

    @abstractmethod
    def read(self, data: bytes, at: float) -> Iterator[BoardReading]:
        """A reading for each message that these bytes complete. No bytes can make it raise."""

    def lights(self, squares: Collection[chess.Square]) -> bytes:
        """The command that lights these squares alone, if the board has lights."""
        return b""

    def _take_squares(self, pieces: Placement, at: float) -> Iterator[BoardReading]:
        """All the squares have been reported, which ends any doubt."""
        self.pieces = pieces
        if self.is_in_doubt:
            yield from self.reading(at)
        self.is_in_doubt = False

    def reading(self, at: float) -> Iterator[BoardReading]:
        """The board as last reported, once it has been."""
        if self.pieces:
            yield BoardReading(
                at, self.pieces, self.lever, self.ticks, self.stopped, self.is_in_doubt
            )


class Dgt(Device):
    """On a serial port. DGT forbids commercial use of this protocol without its consent."""

    name = "DGT"
    # Be idle, send the squares, send the clock, and then send each change. Nothing else is ever
    # sent: other commands start the bootloader, or change what the board has stored.
    opening = bytes([0x40, 0x42, 0x41, 0x4B])
    refresh = bytes([0x42])

    def read(self, data: bytes, at: float) -> Iterator[BoardReading]:
        message = self.partial
        for byte in data:
            # Only the first byte of a message has its top bit set.
            is_first = byte >= 0x80
            if is_first == bool(message):
                self.is_in_doubt = True
                message.clear()
            if is_first or message:
                message.append(byte)
            if len(message) < 3:
                continue
            length = message[1] << 7 | message[2]
            if length != _LENGTHS.get(message[0], length) or length < 3:
                self.is_in_doubt = True
                message.clear()
            elif len(message) == length:
                kind, body = message[0], bytes(message[3:])
                message.clear()
                yield from self._take(kind, body, at)

    def _take(self, kind: int, body: bytes, at: float) -> Iterator[BoardReading]:
        """DGT counts its squares from a8, and python-chess from a1."""
        if kind == _CLOCK:
            self._take_clock(body)
        elif kind == _DUMP and max(body) < len(_DGT_LETTERS):
            pieces = "".join(_DGT_LETTERS[body[chess.square_mirror(s)]] for s in chess.SQUARES)
            yield from self._take_squares(pieces, at)
        elif kind == _CHANGE and body[0] < 64 and body[1] < len(_DGT_LETTERS):
            square, letter = chess.square_mirror(body[0]), _DGT_LETTERS[body[1]]
            if self.pieces:
                self.pieces = self.pieces[:square] + letter + self.pieces[square + 1 :]
        elif kind in _LENGTHS:
            self.is_in_doubt = True
        yield from self.reading(at)

    def _take_clock(self, body: bytes) -> None:
        is_acknowledgement = 0x0A in (body[0] & 0x0F, body[3] & 0x0F)
        if is_acknowledgement or not any(body):
            return
        status = body[6]
        lever = None if status & _NO_CLOCK else not status & _RIGHT_TO_MOVE
        if lever is None or not status & _RUNNING:
            self.ticks = None
            self.stopped = lever is not None and not (body[0] | body[3]) & _FLAG
        else:
            self.ticks, self.stopped = (self.ticks or 0) + (lever == self.lever), False
        self.lever = lever


class Chessnut(Device):
    """On USB. It sends all its squares in each report."""

    name = "Chessnut"
    opening = refresh = bytes([0x21, 0x01, 0x00])
    rest = 0.2

    def read(self, data: bytes, at: float) -> Iterator[BoardReading]:
        """`data` is one whole report."""
        if data[:1] == bytes([_CHESSNUT_POSITION]):
            # From h8 to a1, the low half of each byte first.
            codes = [code for byte in data[2:34] for code in (byte & 0x0F, byte >> 4)]
            is_whole = len(codes) == 64 and 32 <= data[1] <= len(data) - 2
            if is_whole and max(codes) < len(_CHESSNUT_LETTERS):
                pieces = "".join(_CHESSNUT_LETTERS[code] for code in reversed(codes))
                yield from self._take_squares(pieces, at)
            else:
                self.is_in_doubt = True
        yield from self.reading(at)

    def lights(self, squares: Collection[chess.Square]) -> bytes:
        # From rank 8 down, with file a in the top bit.
        mask = chess.flip_horizontal(int(chess.SquareSet(squares)))
        return bytes([0x0A, 0x08]) + mask.to_bytes(8, "big")
