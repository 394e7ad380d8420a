"""Log an unexpected error and tell the user of it, without Qt, which may be what failed."""

import ctypes
import html
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from touchmove import __version__, storage
from touchmove.i18n import tr, without_marks

_LOG_LIMIT = 1_000_000
_OUR_LIBRARIES = "/|Qt6|pyside|shiboken|libicu"


class QtAbortError(RuntimeError):
    """Qt gave up. The warnings that led to it are the notes."""

    def __init__(self, message: str, warnings: list[str]) -> None:
        super().__init__(message)
        self.__notes__ = warnings


def write_log(error: BaseException) -> Path | None:
    """Add the error to the log, and return the log's path, or None if none can be written."""
    entry = (
        f"{time.strftime('%Y-%m-%d %H:%M:%S %z')}  Touchmove {__version__}, "
        f"Python {sys.version.split()[0]}, {sys.platform}\n"
        f"{''.join(traceback.format_exception(error))}\n"
    )
    with suppress(OSError, RuntimeError):
        return _append(storage.data_folder() / "errors.log", entry)
    with suppress(OSError):
        # The data folder may be the very trouble.
        return _append(Path(tempfile.mkdtemp(prefix="touchmove-"), "errors.log"), entry)
    return None


def report(error: BaseException, *, in_a_box: bool) -> None:
    """Log an error that ends the program, and say so on standard error and in a message box."""
    log = write_log(error)
    lines = [tr("Touchmove cannot run."), _cause(error)]
    if log:
        lines.append(tr("The details are in {path}", path=str(log)))
    if sys.stderr:
        with suppress(OSError, ValueError):
            print(without_marks("\n".join(lines)), file=sys.stderr, flush=True)
    if in_a_box and os.environ.get("QT_QPA_PLATFORM") != "offscreen":  # Or nobody could close it.
        _show_box("\n\n".join(lines))


def _append(log: Path, entry: str) -> Path:
    log.parent.mkdir(parents=True, exist_ok=True)
    if log.exists() and log.stat().st_size > _LOG_LIMIT:
        log.replace(log.with_suffix(".old.log"))
    with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
        file.write(entry)
    return log


def _cause(error: BaseException) -> str:
    no_platform = isinstance(error, QtAbortError) and "platform plugin" in str(error)
    loader = _plugin_failure() if no_platform else str(error)
    library, is_missing, _ = loader.partition(": cannot open shared object file")
    if is_missing and not re.search(_OUR_LIBRARIES, library):
        return tr(
            "The system library {library} is missing. "
            "Install it with your system's package manager, then try again.",
            library=library,
        )
    if no_platform and any("connect to display" in n for n in getattr(error, "__notes__", [])):
        return tr("There is no screen to open the window on.")
    if no_platform or isinstance(error, ImportError):
        return tr("A part of the program is missing or damaged. Please install Touchmove again.")
    return tr("The cause is: {cause}", cause=f"{type(error).__name__}: {error}"[:400])


def _plugin_failure() -> str:
    """Why the X11 plugin will not load. Qt blames libxcb-cursor0 whatever the cause."""
    pyside = sys.modules.get("PySide6")
    if sys.platform != "linux" or not pyside or not os.environ.get("DISPLAY"):
        return ""
    try:
        ctypes.CDLL(f"{pyside.__path__[0]}/Qt/plugins/platforms/libqxcb.so")
    except OSError as failure:
        return str(failure)
    return ""


def _show_box(message: str) -> None:
    """The message is passed as data, never as code."""
    if sys.platform == "win32":
        error_icon, to_the_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, message, "Touchmove", error_icon | to_the_front)
    elif sys.platform == "darwin":
        alert = 'display alert "Touchmove" message (item 1 of texts) as critical'
        subprocess.call(["osascript", "-e", "on run texts", "-e", alert, "-e", "end run", message])
    elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        commands = (
            ["zenity", "--error", "--no-markup", "--title=Touchmove", f"--text={message}"],
            ["notify-send", "--urgency=critical", "Touchmove", html.escape(message, quote=False)],
            ["xmessage", "-center", "-title", "Touchmove", without_marks(message)],
        )
        if installed := [command for command in commands if shutil.which(command[0])]:
            subprocess.call(installed[0], stderr=subprocess.DEVNULL)
