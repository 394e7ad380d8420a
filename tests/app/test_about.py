"""The About box credits what the licences require."""

from touchmove import __version__
from touchmove.app import help as about


def test_it_gives_the_version_and_the_credits(table):
    shown = about.AboutDialog(table.shell).text.toPlainText()
    for name in (__version__, "General Public", "PySide6", "python-chess", "Burnett", "Noto"):
        assert name in shown


def test_a_package_says_where_the_licences_that_it_brought_are(table, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    monkeypatch.setattr(about, "ROOT", tmp_path)
    assert str(tmp_path / "licences") in about.AboutDialog(table.shell).text.toPlainText()
