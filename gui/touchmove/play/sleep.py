"""Keeping the machine awake, and the time of a game, which stands still while it sleeps."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress

# Foundation's NSActivityOptions.
_NO_NAP, _NO_IDLE_SLEEP, _NO_DARK_SCREEN = 0x00EFFFFF, 1 << 20, 1 << 40
# The flags of SetThreadExecutionState.
_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
# Somebody must ask the time this often while it is watched. A far longer gap was sleep.
BEAT_SECONDS = 0.5
_ASLEEP_SECONDS = 2.0


def no_napping() -> AbstractContextManager[None]:
    """App Nap holds back a hidden program's timers for so long that it looks like sleep."""
    return _mac_activity(_NO_NAP) if sys.platform == "darwin" else nullcontext()


@contextmanager
def no_idle_sleep() -> Iterator[None]:
    """For when the user is busy, but not with this computer's mouse or keys."""
    with ExitStack() as stack:
        if sys.platform == "darwin":
            stack.enter_context(_mac_activity(_NO_NAP | _NO_IDLE_SLEEP | _NO_DARK_SCREEN))
        elif sys.platform == "win32":
            import ctypes

            ask = ctypes.windll.kernel32.SetThreadExecutionState
            ask(ctypes.c_uint(_CONTINUOUS | _SYSTEM_REQUIRED | _DISPLAY_REQUIRED))
            stack.callback(ask, ctypes.c_uint(_CONTINUOUS))
        else:
            import subprocess

            # The request lasts as long as `cat`, which ends when our end of its pipe closes.
            command = ["systemd-inhibit", "--what=idle:sleep", "--who=Touchmove", "cat"]
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            with suppress(OSError):
                holder = subprocess.Popen(command, stdin=pipe, stdout=nowhere, stderr=nowhere)
                # It may still be waiting for an answer, and closing must never hang.
                stack.enter_context(holder)
                stack.callback(holder.kill)
        yield


@contextmanager
def _mac_activity(options: int) -> Iterator[None]:
    from ctypes import CDLL, c_uint64, c_void_p

    objc = CDLL("/System/Library/Frameworks/Foundation.framework/Foundation")
    for function in objc.objc_getClass, objc.sel_registerName, objc.objc_msgSend:
        function.restype = c_void_p

    def send(target: int, selector: bytes, *arguments: object) -> int:
        name = c_void_p(objc.sel_registerName(selector))
        return int(objc.objc_msgSend(c_void_p(target), name, *arguments) or 0)

    process = send(objc.objc_getClass(b"NSProcessInfo"), b"processInfo")
    reason = send(objc.objc_getClass(b"NSString"), b"stringWithUTF8String:", b"A game of chess")
    begin = b"beginActivityWithOptions:reason:"
    activity = send(send(process, begin, c_uint64(options), c_void_p(reason)), b"retain")
    try:
        yield
    finally:
        send(process, b"endActivity:", c_void_p(activity))
        send(activity, b"release")


class WakingTime:
    def __init__(self) -> None:
        self._watched = self._slept = False
        self._lost = 0.0
        self._seen = time.monotonic(), time.time()

    def now(self) -> float:
        """In seconds. Whoever asks first after a sleep already gets the time without the gap."""
        (steady, wall), self._seen = self._seen, (time.monotonic(), time.time())
        # On some systems the steady clock stops in sleep, and only the wall clock shows a gap.
        gap = self._seen[0] - steady
        if self._watched and max(gap, self._seen[1] - wall) > _ASLEEP_SECONDS:
            self._lost += gap
            self._slept = True
        return self._seen[0] - self._lost

    def watch(self, watched: bool) -> None:
        self.now()
        self._watched = watched
        self._slept &= watched

    def has_slept(self) -> bool:
        """Since this was last asked."""
        self.now()
        slept, self._slept = self._slept, False
        return slept
