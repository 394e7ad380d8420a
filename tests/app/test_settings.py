"""Settings survive a restart, a second window, a damaged file and a failing disk."""

import json

import pytest
from msgspec import Struct

from support import TESTS
from touchmove.widgets.settings import Preferences, Settings


def store(home, content):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(content)


def test_a_first_start_has_the_defaults_and_writes_nothing(home):
    settings = Settings()
    assert (settings.current, settings.problem) == (Preferences(), "")
    assert not home.exists()


def test_version_1_is_still_read(home):
    store(home, (TESTS / "app/samples/settings-1.json").read_bytes())
    settings = Settings()
    stored = json.loads((home / "settings.json").read_bytes())["preferences"]
    assert len(stored) == 10
    for name, value in stored.items():
        assert getattr(settings.current, name) == value != getattr(Preferences(), name)
    assert settings.recall("splitter", []) == [700, 400]


def test_only_a_real_change_is_signalled(qtbot):
    settings = Settings()
    with qtbot.waitSignal(settings.changed):
        settings.update(theme="blue")
    with qtbot.assertNotEmitted(settings.changed):
        settings.update(theme="blue")
        settings.remember("level", 3)


def test_two_windows_keep_each_others_changes():
    one, other = Settings(), Settings()
    one.update(theme="green")
    other.update(sound=False)
    one.remember("folder", "ván cờ")
    other.remember("size", [3, 4])
    later = Settings()
    assert later.current == Preferences(theme="green", sound=False)
    assert (later.recall("folder", ""), later.recall("size", [])) == ("ván cờ", [3, 4])


def test_the_language_follows_the_system_until_one_is_picked(monkeypatch):
    Settings().update(sound=False)
    monkeypatch.setenv("LANGUAGE", "ar")
    assert Settings().current.language == "ar"
    Settings().update(language="ar")
    monkeypatch.setenv("LANGUAGE", "vi")
    assert Settings().current.language == "ar"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "pre',
        b"\xff\x00\x01",
        b"[]",
        b'{"version": 2}',
        b"[" * 9999,
        b'{"version": 1, "preferences": 3}',
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_file_is_set_aside(home, content):
    store(home, content)
    settings = Settings()
    assert settings.current == Preferences()
    settings.update(sound=False)
    assert "settings.json.set-aside-1" in settings.problem
    assert (home / "settings.json.set-aside-1").read_bytes() == content


def test_one_bad_value_costs_only_itself(home):
    stored = {"theme": ["x"], "scheme": "sepia", "sound": 0, "animation": False, "later": 1}
    content = {"version": 1, "preferences": stored, "remembered": {"size": "big"}}
    store(home, json.dumps(content).encode())
    settings = Settings()
    assert settings.current == Preferences(animation=False)
    assert settings.recall("size", [1, 2]) == [1, 2]


def test_a_struct_is_recalled_field_by_field():
    class Choices(Struct):
        level: str = "guided"
        elo: int = 800
        mischief: bool = False

    Settings().remember("good", Choices(elo=500))
    Settings().remember("mixed", {"level": 3, "elo": 1400, "mischief": 1, "later": 1})
    Settings().remember("bad", "text")
    recalled = [Settings().recall(key, Choices()) for key in ("good", "mixed", "bad", "missing")]
    assert recalled == [Choices(elo=500), Choices(elo=1400), Choices(), Choices()]


def test_a_folder_whose_name_is_not_utf_8_is_remembered():
    Settings().remember("folder", "caf\udce9")
    assert Settings().recall("folder", "") == "caf\udce9"


def test_a_file_damaged_while_the_window_is_open_is_set_aside_by_the_next_change(home):
    settings = Settings()
    store(home, b"torn")
    settings.update(sound=False)
    assert (home / "settings.json.set-aside-1").read_bytes() == b"torn"
    assert Settings().current == Preferences(sound=False)


def test_changes_outlast_a_disk_that_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    settings = Settings()
    settings.update(theme="grey")
    assert settings.current.theme == "grey"
    home.unlink()
    settings.update(sound=False)
    assert Settings().current == Preferences(theme="grey", sound=False)


def test_an_unknown_preference_is_refused():
    with pytest.raises(ValueError, match="purple"):
        Settings().update(theme="purple")
