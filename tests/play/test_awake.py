"""Staying awake, on mocks of the three systems."""

import ctypes
import sys
import time
from types import SimpleNamespace

import pytest

from touchmove.play import sleep
from wood.emulator import inhibitor  # noqa: F401


def on(monkeypatch, platform):
    monkeypatch.setattr(sleep, "sys", SimpleNamespace(platform=platform))


@pytest.fixture
def activities(monkeypatch):
    """The options of the activities that macOS has begun and not ended."""
    begun, names = {}, []

    def named(name):
        names.append(name)
        return len(names)

    def send(target, selector, *arguments):
        name = names[selector.value - 1]
        if name == b"beginActivityWithOptions:reason:":
            assert names[target.value - 1] == b"NSProcessInfo"
            begun[named(b"activity")] = arguments[0].value
            return len(names)
        if name == b"endActivity:":
            del begun[arguments[0].value]
        return target.value

    objc = SimpleNamespace(objc_getClass=named, sel_registerName=named, objc_msgSend=send)
    monkeypatch.setattr(ctypes, "CDLL", lambda path: objc)
    on(monkeypatch, "darwin")
    return begun.values()


def test_a_mac_never_naps_and_sleeps_only_when_no_board_is_watched(activities):
    user_initiated, allowing_sleep, display = 0x00FFFFFF, 0x00EFFFFF, 1 << 40
    with sleep.no_napping():
        with sleep.no_idle_sleep():
            assert list(activities) == [allowing_sleep, user_initiated | display]
        assert list(activities) == [allowing_sleep]
    assert not activities


def test_windows_is_asked_and_released_even_after_an_error(monkeypatch):
    states = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda flags: states.append(flags.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    on(monkeypatch, "win32")
    with pytest.raises(OSError, match="cable"), sleep.no_idle_sleep():
        raise OSError("cable")
    assert states == [0x80000003, 0x80000000]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has systemd")
def test_linux_is_asked_through_systemd(inhibitor):  # noqa: F811
    with sleep.no_idle_sleep():
        deadline = time.monotonic() + 30
        while "--what=idle:sleep" not in inhibitor.read_text():
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_a_system_without_systemd_plays_on(monkeypatch, tmp_path):
    on(monkeypatch, "linux")
    monkeypatch.setenv("PATH", str(tmp_path))
    with sleep.no_idle_sleep() as entered:
        assert entered is None
