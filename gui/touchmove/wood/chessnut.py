"""Chessnut boards on USB, which send all their squares in each report."""

from collections.abc import Collection, Iterator

import chess

from touchmove.wood.reading import BoardReading, Device

VENDOR = 0x2D80
USAGE_PAGE = 0xFF00
# By the high byte of the product's number. The maker lists two families without their names.
MODELS = {0x80: "Air", 0x81: "Pro", 0x82: "Air+", 0x83: "Evo", 0x84: "", 0x85: "Go", 0x86: ""}

_POSITION = 0x01
_LETTERS = ".qkbpnRPrBNQK"


class Chessnut(Device):
    name = "Chessnut"
    opening = refresh = bytes([0x21, 0x01, 0x00])
    rest = 0.2

    def read(self, data: bytes, at: float) -> Iterator[BoardReading]:
        """`data` is one whole report."""
        if data[:1] == bytes([_POSITION]):
            # From h8 to a1, the low half of each byte first.
            codes = [code for byte in data[2:34] for code in (byte & 0x0F, byte >> 4)]
            is_whole = len(codes) == 64 and 32 <= data[1] <= len(data) - 2
            if is_whole and max(codes) < len(_LETTERS):
                yield from self._take_squares("".join(_LETTERS[n] for n in reversed(codes)), at)
            else:
                self.is_in_doubt = True
        yield from self.reading(at)

    def lights(self, squares: Collection[chess.Square]) -> bytes:
        # From rank 8 down, with file a in the top bit.
        mask = chess.flip_horizontal(int(chess.SquareSet(squares)))
        return bytes([0x0A, 0x08]) + mask.to_bytes(8, "big")
