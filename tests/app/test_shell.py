"""The rail, the places and the manual."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from support import TESTS
from touchmove.app.help import Manual, pages
from touchmove.widgets import look

PLACES = ["play", "train", "lessons", "arbiter", "games", "settings"]


def visit(table, name):
    QTest.mouseClick(table.shell.rail.buttons[name], Qt.MouseButton.LeftButton)
    return table.shell.place


def test_the_program_opens_on_the_board_and_builds_no_other_place(table):
    assert table.shell.is_on_board
    assert list(table.shell.places) == ["play"]
    assert list(table.shell.rail.buttons) == PLACES


@pytest.mark.parametrize("name", PLACES[1:])
def test_a_visit_stops_the_clock_and_keeps_the_game_and_the_place(table, name):
    table.set_up(tournament=True, clock="5")
    table.play("e2e4")
    place = visit(table, name)
    assert table.controller.paused
    assert [n for n, button in table.shell.rail.buttons.items() if button.isChecked()] == [name]
    visit(table, "play")
    assert (table.shell.is_on_board, table.sans) == (True, ["e4"])
    assert visit(table, name) is place


@pytest.mark.parametrize("number", range(1, 6))
def test_each_place_has_a_key(table, number):
    table.key(Qt.Key[f"Key_{number}"], Qt.KeyboardModifier.ControlModifier)
    assert table.shell.place_name == PLACES[number - 1]


@pytest.mark.parametrize("code", ["en", "ar", "vi"])
def test_every_place_fits_a_small_window_and_outlives_a_change_of_language(table, code):
    for name in PLACES:
        visit(table, name)
    visit(table, "games")
    table.speak(code)
    assert table.shell.place_name == "games"
    table.window.resize(1024, 700)
    for name in PLACES:
        visit(table, name)
        table.qtbot.wait(0)
        assert table.window.size().toTuple() == (1024, 700), name
    # Nothing of the old window may still be listening.
    table.set_up()
    table.play("e2e4")
    table.prefer("theme", "green")
    assert table.sans == ["e4"]


def test_the_type_grows_with_the_window(table):
    small = look.px(10)
    table.window.resize(3840, 2160)
    table.qtbot.waitUntil(lambda: look.px(10) >= 2 * small)


def luminance(colour):
    parts = QColor(colour).getRgbF()[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("scheme", [look.LIGHT, look.DARK])
def test_every_ink_has_the_contrast_that_small_text_needs(scheme):
    inks = scheme.text, scheme.quiet, scheme.accent, scheme.touch, scheme.fault
    pairs = [(ink, scheme.card) for ink in inks] + [(ink, scheme.page) for ink in inks[:3]]
    for pair in [*pairs, (scheme.on_accent, scheme.accent), (scheme.accent, scheme.tint)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_the_manual_opens_at_the_place_on_show_and_follows_its_links(table):
    visit(table, "games")
    table.shell.menus["help"].actions()[0].trigger()
    manual = table.window.findChild(Manual)
    assert manual.contents.currentRow() == list(pages()).index("games")
    manual.text.anchorClicked.emit(QUrl("../rules.md#readings"))
    assert "4.4.2" in manual.text.toPlainText()
    manual.close()


def test_every_link_in_the_docs_leads_to_a_file():
    for page in [TESTS.parent / "README.md", *(TESTS.parent / "docs").rglob("*.md")]:
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
            assert "releases" in link or (page.parent / link).exists(), (page.name, link)


def test_the_first_window_reads_no_table_of_words():
    """Reading the rulings' words would add a tenth to the launch."""
    script = """
import os, sys
from PySide6.QtWidgets import QApplication
from touchmove import cli

def loop(app):
    app.processEvents()
    print("tomllib" in sys.modules, flush=True)
    os._exit(0)

QApplication.exec = loop
cli.main([])
"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
