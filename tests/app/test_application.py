"""Starting on macOS, as far as another system can act it."""

import os
import subprocess
import sys

# Cocoa sends each word of the command line as a file to open, and Qt drops its own arguments.
LAUNCHER = """
import os, sys
from contextlib import contextmanager
from types import SimpleNamespace
from PySide6.QtGui import QFileOpenEvent
from touchmove import cli
from touchmove.app import application
from touchmove.app.main_window import MainWindow

@contextmanager
def no_napping():
    print("awake")
    yield

def cocoa(app):
    for word in *sys.orig_argv[1:], os.path.abspath(sys.argv[1]), "dropped.pgn":
        if word not in app.arguments():
            app.sendEvent(app, QFileOpenEvent(word))
    return 0

application.sys = SimpleNamespace(**vars(sys) | {"platform": "darwin"})
application.no_napping, application._MacApplication.exec = no_napping, cocoa
MainWindow.open_path = lambda self, path, letters="": print(path.name, flush=True)
os._exit(cli.main())
"""


def test_a_mac_opens_the_named_file_once_and_never_the_launcher(tmp_path):
    (launcher := tmp_path / "launcher").write_text(LAUNCHER)
    (tmp_path / "game.pgn").write_text('[White "A"]\n\n1. e4 *\n\n[White "B"]\n\n1. d4 *\n')
    command = [sys.executable, os.fspath(launcher), "game.pgn", "--lang", "en"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert ended.stdout.split() == ["awake", "game.pgn", "dropped.pgn"], ended.stderr
