"""DGT boards on a serial port. DGT forbids commercial use of this protocol without its consent."""

from collections.abc import Iterator

from touchmove.wood.reading import BoardReading, Device

# The first is that of a common serial adapter, which the boards have inside.
USB_IDS = {(0x0403, 0x6001), (0x045B, 0x8111)}
BAUD = 9600

_DUMP, _CLOCK, _CHANGE = 0x86, 0x8D, 0x8E
_LENGTHS = {_DUMP: 67, _CLOCK: 10, _CHANGE: 5}
# The last three are markers for the result, and no pieces.
_LETTERS = ".PRNBKQprnbkq..."
_RUNNING, _RIGHT_TO_MOVE, _NO_CLOCK = 0x01, 0x02, 0x20
_FLAG = 0x10 | 0x40


class Dgt(Device):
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
        if kind == _CLOCK:
            self._take_clock(body)
        elif kind == _DUMP and max(body) < len(_LETTERS):
            pieces = "".join(_LETTERS[body[_square(n)]] for n in range(64))
            yield from self._take_squares(pieces, at)
        elif kind == _CHANGE and body[0] < 64 and body[1] < len(_LETTERS):
            if self.pieces:
                square = _square(body[0])
                self.pieces = self.pieces[:square] + _LETTERS[body[1]] + self.pieces[square + 1 :]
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


def _square(number: int) -> int:
    """DGT counts from a8, and python-chess from a1."""
    return number ^ 56
