"""Start Qt, show the window, and keep an unexpected error from ending the game."""

import atexit
import gc
import linecache
import os
import signal
import sys
from collections import deque
from pathlib import Path
from types import TracebackType

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from touchmove.app.main_window import MainWindow
from touchmove.i18n import tr
from touchmove.play.sleep import no_napping
from touchmove.record.setup import Setup
from touchmove.widgets.settings import Settings, apply_language, load_fonts
from touchmove_resources import ROOT

_warnings: deque[str] = deque(maxlen=20)


class _MacApplication(QApplication):
    """The Finder hands over a file in an event, not as an argument."""

    def __init__(self, arguments: list[str]) -> None:
        # Cocoa sends such an event for each word of the command line too, even for the script
        # that Python runs. Qt drops those that it finds among its own arguments.
        words = sys.orig_argv[1:]
        super().__init__([*arguments, *words, *map(os.path.abspath, words)])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, MainWindow):
                    window.open_path(Path(event.file()))
        return super().event(event)


def run(setup: Setup | None = None, path: Path | None = None, note: str = "", **given: str) -> int:
    """Preferences that are `given`, such as the language, hold for this run unless empty."""
    # PySide reads the source of each module that is imported after it, and Python keeps them all.
    linecache.clearcache()
    qInstallMessageHandler(_on_qt_message)
    # Qt outlives the interpreter, and must not call into it then.
    atexit.register(qInstallMessageHandler, None)
    # The look is laid over Fusion on every system. Asked for here, it is never loaded in Python.
    arguments = ["touchmove", "-style", "fusion"]
    app = (_MacApplication if sys.platform == "darwin" else QApplication)(arguments)
    app.setApplicationName("Touchmove")
    app.setDesktopFileName("touchmove")
    load_fonts()
    settings = Settings()
    settings.current = replace(settings.current, **{key: it for key, it in given.items() if it})
    apply_language(app, settings.current.language)
    app.setWindowIcon(QIcon(str(ROOT / "icons" / "touchmove.svg")))
    window = MainWindow(settings, setup)

    def on_error(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        from touchmove import crash

        log = crash.write_log(error)
        lines = [tr("Something went wrong, and that action was not finished. The game is saved.")]
        if log:
            lines.append(tr("The details are in {path}", path=str(log)))
        window.shell.tell(" ".join(lines))

    sys.excepthook = on_error
    # Every act is already on disk, so Ctrl+C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with no_napping():
        window.show()
        if note:
            window.live.notify(note)
        if path:
            window.open_path(path, given.get("letters", ""))
        # No later collection need go through all that start-up made, in the middle of a drag.
        gc.freeze()
        gc.enable()
        return app.exec()


def _on_qt_message(kind: QtMsgType, context: object, message: str) -> None:
    """When Qt cannot reach the screen it aborts the process, which no `except` can catch."""
    if kind == QtMsgType.QtFatalMsg:
        from touchmove import crash

        crash.report(crash.QtAbortError(message, list(_warnings)), in_a_box=True)
        os._exit(1)
    _warnings.append(message)
    if sys.stderr:
        print(message, file=sys.stderr)
