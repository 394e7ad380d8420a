"""Saving, quitting and changing the language lose nothing, unless the user agrees."""

import errno

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from table import LEFT, name_file
from touchmove import storage
from touchmove.places.games.opener import open_dropped
from touchmove.players.store import Players, the_players
from touchmove.record import archive
from touchmove.widgets.settings import Settings

CONTROL = Qt.KeyboardModifier.ControlModifier
Role = QAction.MenuRole


def half_type(table, name):
    field = table.shell.play.panels.players[chess.WHITE].name
    table.window.activateWindow()
    table.qtbot.waitUntil(table.window.isActiveWindow)
    QTest.mouseClick(field, LEFT)
    QTest.keyClicks(field, name)


def refuse(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def quit_from_outside():
    """What Qt does on QEvent.Quit, short of ending the tests' application."""
    QApplication.closeAllWindows()


def test_save_takes_a_name_that_is_still_being_typed(table, tmp_path):
    table.play("e2e4")
    table.key(Qt.Key.Key_S, CONTROL)
    name_file(table.window, path := tmp_path / "game.pgn")
    half_type(table, name := "Maximilian" * 9)
    table.key(Qt.Key.Key_S, CONTROL)
    assert f'[White "{name}"]' in path.read_text()


@pytest.mark.parametrize(
    "leave",
    [
        lambda table: table.key(Qt.Key.Key_Q, CONTROL),
        lambda table: quit_from_outside(),
        lambda table: table.key(Qt.Key.Key_N, CONTROL),
        lambda table: table.key(Qt.Key.Key_2, CONTROL),
        lambda table: table.window.settings.update(language="vi"),
        lambda table: open_dropped(table.shell, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
    ],
    ids=["quit", "quit from outside", "new game", "another place", "language", "drop"],
)
def test_a_half_typed_name_stays_with_its_game(table, leave):
    table.play("e2e4")
    path = table.live.record.path
    half_type(table, "Mai")
    leave(table)
    table.qtbot.waitUntil(lambda: archive.summary(path).setup.name(chess.WHITE) == "Mai")


@pytest.mark.parametrize(
    "leave",
    [lambda table: table.key(Qt.Key.Key_Q, CONTROL), lambda _: quit_from_outside()],
    ids=["menu", "outside"],
)
@pytest.mark.parametrize("work", ["answer", "setting"])
def test_quit_after_a_full_disk_asks_and_then_saves(table, home, monkeypatch, work, leave):
    asked = []
    monkeypatch.setattr("touchmove.widgets.dialogs.may_discard", lambda _, text: asked.append(text))
    with monkeypatch.context() as full:
        full.setattr(storage, "sync", refuse)
        if work == "answer":
            the_players().record_answer("touch", "4.5", "nothing-binds", True)
        else:
            table.window.settings.remember("kept", 1)
        leave(table)
    assert (len(asked), table.window.isVisible()) == (1, True)
    table.play("e2e4")
    assert archive.summary(table.live.record.path).plies == 1
    leave(table)
    assert (len(asked), table.window.isVisible()) == (1, False)
    assert Players(home).current.in_drills().asked + Settings().recall("kept", 0) == 1


TYPED = [
    ("claim", "e4 e5"),
    ("irregularity", "e4 Ke6"),
    ("can_mate", "8/8/8/8/8/k7/8/K6R w - - 0 1"),
]


def floor_field(table, job):
    if table.shell.place_name != "arbiter":
        QTest.mouseClick(table.shell.rail.buttons["arbiter"], LEFT)
    if table.shell.current_page is table.shell.place.home:
        QTest.mouseClick(table.shell.place.tiles[job], LEFT)
    page = table.shell.current_page
    return page.box.text


def type_on_the_floor(table, job, text):
    field = floor_field(table, job)
    field.selectAll()
    QTest.keyClicks(field, text)


@pytest.mark.parametrize(("job", "text"), TYPED)
def test_what_is_typed_on_the_floor_outlasts_a_change_of_language(table, job, text):
    type_on_the_floor(table, job, text)
    old = table.shell
    table.window.settings.update(language="vi")
    table.qtbot.waitUntil(lambda: table.shell is not old)
    field = floor_field(table, job)
    assert field.toPlainText() == text


@pytest.mark.parametrize(("job", "text"), TYPED)
def test_quit_keeps_what_is_typed_on_the_floor_or_asks(table, home, monkeypatch, job, text):
    asked = []
    monkeypatch.setattr("touchmove.widgets.dialogs.may_discard", lambda _, text: asked.append(text))
    floor_field(table, job)
    with monkeypatch.context() as full:
        full.setattr(storage, "sync", refuse)
        type_on_the_floor(table, job, text)
        table.key(Qt.Key.Key_Q, CONTROL)
    assert (len(asked), table.window.isVisible()) == (1, True)
    table.key(Qt.Key.Key_Q, CONTROL)
    assert (len(asked), table.window.isVisible()) == (1, False)
    assert text in (home / "settings.json").read_text()


def test_only_quit_about_and_settings_go_to_the_application_menu_of_macos(table):
    roles = {
        action.text(): action.menuRole()
        for menu in table.shell.menus.values()
        for action in menu.actions()
        if action.menuRole() not in (Role.NoRole, Role.TextHeuristicRole)
    }
    assert roles == {
        "&Quit": Role.QuitRole,
        "Settings": Role.PreferencesRole,
        "&About Touchmove": Role.AboutRole,
    }
