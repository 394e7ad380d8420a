"""Every test runs with no screen, in English, with a home folder of its own."""

import os
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from touchmove.i18n import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("TOUCHMOVE_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    yield folder
    set_language("en")


@pytest.fixture
def table(qtbot, qapp, monkeypatch):
    """The main window, and a hand to play on it with. It never opens the sound device."""
    from table import Table
    from touchmove.widgets.settings import apply_language

    monkeypatch.setattr("touchmove.places.play.speaker.Speaker.play", lambda *_: None)
    # A loss is then ruled on at once, however slow the machine.
    monkeypatch.setattr("touchmove.widgets.live_game.BLINK_SECONDS", 60)
    table = Table(qtbot)
    yield table
    table.close()
    apply_language(qapp, "en")


@pytest.fixture
def heard(table, monkeypatch):
    """What a screen reader is told, from the time the window is open."""
    messages = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda event: messages.append(event.message())
    )
    monkeypatch.setattr("PySide6.QtGui.QAccessible", reader)
    return messages
