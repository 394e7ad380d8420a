"""A private X screen with a window manager, a pointer and a keyboard."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bundle.tools import BUILD, PackagingError, call, expect, write
from trial.picture import Picture

PACKAGES = ("xvfb", "openbox", "xdotool")
SCREENSHOTS = BUILD / "screenshots"
# Only a failure waits this long. On a busy machine, Wine's first start can take a minute.
PATIENCE = 180
# To see whether a click is bound, Openbox holds back the pointer's events. When it is starved of
# time, a release then lands wherever the pointer has gone since.
_NO_BINDINGS = "<openbox_config><mouse/><keyboard/></openbox_config>"
T = TypeVar("T")


def wait_for(what: str, probe: Callable[[], T | None]) -> T:
    """Ask `probe` again and again, and return its first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := probe()):
        expect(time.monotonic() < deadline, f"Waited {PATIENCE} s in vain for {what}.")
        time.sleep(0.1)
    return answer


@contextmanager
def running(
    command: Sequence[object],
    env: Mapping[str, str] | None = None,
    keep: Sequence[int] = (),
    quiet: bool = False,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command for the length of a block. If the block fails, say what it printed."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output:
        # Python under Wine cannot start if its output goes straight to a file.
        relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=output)
        process = subprocess.Popen(
            words,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=relay.stdin,
            stderr=relay.stdin,
            start_new_session=True,
            pass_fds=keep,
        )
        try:
            yield process
        except PackagingError as error:
            output.seek(0)
            printed = output.read()[-2000:].decode(errors="replace").strip()
            if printed and not quiet:
                raise PackagingError(f"{error}\nThe program printed:\n{printed}") from None
            raise
        finally:
            for ending in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, ending)
                    process.wait(10)
            relay.kill()
            relay.communicate()


@dataclass(frozen=True)
class Screen:
    display: str
    frame_buffer: Path

    def picture(self) -> Picture:
        return Picture.from_xwd(self.frame_buffer.read_bytes())

    def photograph(self, name: str) -> Path:
        return write(SCREENSHOTS / f"{name}.png", self.picture().png())

    def active_window(self) -> str | None:
        with suppress(PackagingError):
            # The manager may still name a window that has gone, but that has no geometry.
            return self._xdotool("getactivewindow", "getwindowgeometry").split()[1]
        return None

    def activate(self, window: str) -> bool:
        """Ask for the focus, and tell whether the window has it by now."""
        self._xdotool("windowactivate", window)
        return self.active_window() == window

    def drag(self, start: tuple[int, int], *path: tuple[int, int]) -> None:
        pause = ["sleep", 0.1]
        moves = [word for point in path for word in ("mousemove", *point, *pause)]
        press = ["mousemove", *start, *pause, "mousedown", 1, *pause]
        self._xdotool(*press, *moves, "mouseup", 1, *pause)

    def point_at(self, point: tuple[int, int]) -> None:
        self._xdotool("mousemove", *point)

    def press(self, keys: str) -> None:
        self._xdotool("key", keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--delay", 25, text)

    def _xdotool(self, *words: object) -> str:
        return call("xdotool", *words, env={"DISPLAY": self.display}, timeout=PATIENCE)


@contextmanager
def private_screen(size: str = "1366x768") -> Iterator[Screen]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        reader, writer = os.pipe()
        # Without -noreset the server starts afresh whenever its last client leaves.
        server = ["Xvfb", "-screen", 0, f"{size}x24", "-nolisten", "tcp", "-noreset"]
        stack.enter_context(
            running([*server, "-fbdir", folder, "-displayfd", writer], keep=[writer], quiet=True)
        )
        os.close(writer)
        with os.fdopen(reader) as ready:
            number = ready.readline().strip()
        expect(number, "Xvfb did not start.")
        screen = Screen(f":{number}", Path(folder, "Xvfb_screen0"))
        managed = Path(folder, "managed")
        write(Path(folder, "openbox/rc.xml"), _NO_BINDINGS)
        manager = ["openbox", "--sm-disable", "--startup", f"touch '{managed}'"]
        variables = {"DISPLAY": screen.display, "XDG_CONFIG_HOME": folder, "XDG_CACHE_HOME": folder}
        stack.enter_context(running(manager, variables, quiet=True))
        wait_for("the window manager", managed.exists)
        yield screen
