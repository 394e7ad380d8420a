"""Finding boards, and opening their ports. Looking for them writes to nothing."""

import errno
import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

import serial
from msgspec import Struct
from serial.tools import list_ports

from touchmove.i18n import InputError, tr
from touchmove.wood import devices

# The longest wait for bytes, and so the time between two readings of a board at rest.
_WAIT_MS = 40


class Port(Struct, frozen=True):
    """Once the cable is pulled, each of these may raise, and not always OSError."""

    read: Callable[[], bytes]
    write: Callable[[bytes], object]
    close: Callable[[], object]


class Address(Struct, frozen=True):
    path: str
    device: type[devices.Device] = devices.Dgt
    model: str = ""
    # Whether it was found by its identity, and not typed.
    is_found: bool = False

    @property
    def name(self) -> str:
        return f"{self.device.name} {self.model}".strip()

    def open(self) -> Port:
        """Raises InputError, with the cause."""
        return _open_usb(self.path) if self.device is devices.Chessnut else _open_serial(self.path)


def find_boards() -> list[Address]:
    """The devices whose USB identity is a board's."""
    ports = [p for p in _listed(list_ports.comports) if (p.vid, p.pid) in devices.DGT_USB_IDS]
    return _chessnuts() + [Address(port.device, is_found=True) for port in ports]


def address_of(typed: str) -> Address:
    """A port that the user has named: a DGT board's, unless it is known as a Chessnut's."""
    path = typed.strip()
    return next((found for found in _chessnuts() if found.path == path), Address(path))


def untried() -> str:
    return tr("This has been tried on recordings and an emulator, and never on a real board.")


def no_board() -> str:
    return tr("No board was found. Check the cable, or type the name of its port.")


def _chessnuts() -> list[Address]:
    return [
        Address(os.fsdecode(found["path"]), devices.Chessnut, model, is_found=True)
        for found in _listed(lambda: _hid().enumerate(devices.CHESSNUT_VENDOR))
        # Some systems do not tell the usage page.
        if found["usage_page"] in (devices.CHESSNUT_USAGE_PAGE, 0)
        and (model := devices.CHESSNUT_MODELS.get(found["product_id"] >> 8)) is not None
    ]


def _listed(listing: Callable[[], Iterable[Any]]) -> list[Any]:
    """None, if one is pulled out meanwhile: pyserial then raises TypeError, among others."""
    try:
        return list(listing())
    except (OSError, TypeError, ValueError):
        return []


def _hid() -> ModuleType:
    return import_module("hidraw" if sys.platform == "linux" else "hid")


def _open_serial(path: str) -> Port:
    try:
        line = serial.Serial(
            path, devices.DGT_BAUD, timeout=_WAIT_MS / 1000, write_timeout=1, exclusive=True
        )
    except Exception as error:  # Such as termios.error, which is no OSError.
        raise InputError(_why_closed(path, error)) from None
    return Port(lambda: line.read(line.in_waiting or 1), line.write, line.close)


def _why_closed(port: str, error: Exception) -> str:
    number = error.args[0] if error.args else None
    # On Windows pyserial gives only a text, and a port in use is refused like a forbidden one.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return tr("Another program is using {port}. Close that program.", port=port)
    if number in (errno.EACCES, errno.EPERM):
        return tr(
            "You are not allowed to use {port}. On Linux, join the group “{group}” and log in "
            "again.",
            port=port,
            group="dialout",
        )
    gone = errno.ENOENT, errno.ENXIO, errno.ENODEV, errno.EIO
    if number in gone or "FileNotFoundError" in str(error):
        return tr("There is no port {port}. Check the cable.", port=port)
    return tr("{port} is not a serial port.", port=port)


def _open_usb(path: str) -> Port:
    """A write that fails raises nothing. The board is then missed for its silence."""
    device = _hid().device()
    try:
        device.open_path(os.fsencode(path))
    except OSError:
        text = tr(
            "{port} cannot be opened. Check the cable, and close other chess programs. "
            "On Linux the board needs the udev rule {rule}: see the manual.",
            port=path,
            rule="70-touchmove.rules",
        )
        raise InputError(text) from None
    return Port(lambda: bytes(device.read(256, _WAIT_MS)), device.write, device.close)
