"""The About box credits what the licences require."""

import shutil

from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit

from touchmove import __version__
from touchmove.app import help as about


def test_it_gives_the_version_and_the_credits(qtbot):
    qtbot.addWidget(dialog := about.AboutDialog())
    shown = " ".join(label.text() for label in dialog.findChildren(QLabel))
    for name in (__version__, "General Public", "PySide6", "python-chess", "Burnett", "Noto"):
        assert name in shown


def test_a_package_shows_each_licence_that_it_brought(qtbot, tmp_path, monkeypatch):
    shutil.copytree(about.ROOT / "icons", tmp_path / "icons")
    (tmp_path / "licences").mkdir()
    for name in ("Touchmove", "cffi"):
        (tmp_path / f"licences/{name}.txt").write_text(f"The terms of {name}")
    monkeypatch.setattr(about, "ROOT", tmp_path)
    qtbot.addWidget(dialog := about.AboutDialog())
    reader = dialog.findChild(QPlainTextEdit)
    assert reader.toPlainText() == "The terms of Touchmove"
    qtbot.keyClicks(dialog.findChild(QComboBox), "c")
    assert reader.toPlainText() == "The terms of cffi"
