"""Asking the system not to sleep, and not to slow the program. Each request dies with it."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress

# Foundation's NSActivityOptions.
_NO_NAP, _NO_IDLE_SLEEP, _NO_DARK_SCREEN = 0x00EFFFFF, 1 << 20, 1 << 40
# The flags of SetThreadExecutionState.
_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2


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
