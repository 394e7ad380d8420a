"""The system's language, and notation beside Arabic."""

import plistlib
from unittest.mock import Mock

import pytest

from touchmove import i18n


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "ar_EG.UTF-8"}, "ar"),
        ({"LANG": "ar_EG.UTF-8", "LC_ALL": "vi_VN"}, "vi"),
        ({"LANG": "en_GB", "LC_MESSAGES": "vi_VN@x"}, "vi"),
        ({"LANG": "en_GB", "LANGUAGE": "fr:ar_MA:en"}, "ar"),
        ({"LANG": "arn_CL"}, "en"),
        ({"LANG": "C"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_of_a_linux_session(monkeypatch, environment, code):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert i18n.system_language() == code


@pytest.mark.parametrize(
    ("identifier", "code"), [(0x0401, "ar"), (0x0C01, "ar"), (0x042A, "vi"), (0x1400, "en")]
)
def test_the_display_language_of_windows(monkeypatch, identifier, code):
    windows = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": identifier})
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.delenv("LANGUAGE", raising=False)
    assert i18n.system_language() == code


@pytest.mark.parametrize(
    ("stored", "code"), [({"AppleLanguages": ["fr-MA", "ar-MA", "en"]}, "ar"), ({}, "vi")]
)
def test_the_languages_of_macos_come_before_the_terminals(monkeypatch, tmp_path, stored, code):
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(
        plistlib.dumps(stored, fmt=plistlib.FMT_BINARY)
    )
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "vi_VN")
    assert i18n.system_language() == code


@pytest.mark.parametrize(
    "notation",
    ["1-0", "½-½", "1/2-1/2", "90+30", "1. e4", "12... O-O-O", "Qh5+", "4.3–4.7", "e8=Q#"],
)
def test_notation_in_an_arabic_sentence_keeps_its_order(notation):
    i18n.set_language("ar")
    sentence = f"مثل {notation}."
    assert i18n.tr(sentence) == f"مثل \u2066{notation}\u2069."
    assert i18n.without_marks(i18n.tr(sentence)) == sentence


def test_an_arabic_sentence_that_opens_in_latin_still_runs_from_the_right():
    i18n.set_language("ar")
    assert i18n.tr("PGN ملف") == "\u200fPGN ملف"
    assert i18n.tr("{name} ملف", name="a") == "\u2066a\u2069 ملف"


def test_a_verb_agrees_with_its_noun_and_plain_text_is_masculine():
    assert i18n.tr("{p} {p:his|her}", p=i18n.Noun("rook", feminine=True)) == "rook her"
    assert i18n.tr("{p} {p:his|her}", p="Anand") == "Anand his"


def test_white_stays_on_the_left_of_a_pairing():
    assert i18n.pairing("Lê", "Omar") == "Lê – Omar"
    i18n.set_language("ar")
    assert i18n.pairing("ليلى", "Omar") == "\u2066\u2067ليلى\u2069 – \u2066Omar\u2069\u2069"


def test_notation_keeps_its_order_in_a_users_arabic():
    assert i18n.notation_in_order("1-0 after Qh5+") == "1-0 after Qh5+"
    assert i18n.notation_in_order("1-0 بعد Qh5+") == "\u20661-0\u2069 بعد \u2066Qh5+\u2069"
