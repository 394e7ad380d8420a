"""The one command that starts the board from a checkout."""

import subprocess
import sys

import pytest

import run


@pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheel is complete on other systems")
def test_without_apt_the_missing_libraries_are_named(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert not run.install_libraries({"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"})
    said = capsys.readouterr().err
    assert "missing: libabsent.so.1\n" in said
    assert "apt-get install libabsent1\n" in said


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have fonts")
def test_without_apt_the_want_of_any_font_is_named(tmp_path):
    (empty := tmp_path / "fonts.conf").write_text("<fontconfig/>")
    command = [sys.executable, "-B", "-c", "import run; print(run.install_font())"]
    variables = {"PATH": "", "FONTCONFIG_FILE": str(empty)}
    ended = subprocess.run(
        command, cwd=run.ROOT / "packaging", env=variables, capture_output=True, text=True
    )
    assert ended.stdout == "False\n" and "no fonts" in ended.stderr


def test_the_engine_is_asked_for_once_and_a_refusal_is_only_a_hint(monkeypatch, capsys, tmp_path):
    asked = []
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "apt_install", asked.append)
    run.install_engine()
    run.install_engine()
    assert asked == ["stockfish"] and capsys.readouterr().err.count("Stockfish") == 1
