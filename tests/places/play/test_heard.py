"""What the player hears: announcements for a screen reader, and sounds."""

import pytest
from PySide6.QtCore import Qt

from touchmove.places.play.speaker import Speaker

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


@pytest.fixture
def played(table, monkeypatch):
    names = []
    monkeypatch.setattr(Speaker, "play", lambda _, name: names.append(name))
    return names


def test_a_capture_with_check_is_announced(table, heard):
    table.set_up(CASTLES)
    table.play("h1h8")
    assert heard[-2].startswith("white rook from h1 to h8, capturing: black rook.\nCheck.")
    assert "Black to move" in heard[-1]


def test_a_ruling_is_announced_once_with_its_article(table, heard):
    table.set_up(CASTLES)
    heard.clear()
    table.lift_and_replace("h1")
    table.move("a1")
    assert len(heard) == 1
    assert table.sentence in heard[0] and "4.4.2" in heard[0]


def test_an_illegal_tournament_move_is_told_as_seen_until_the_clock(table, heard):
    table.set_up(tournament=True)
    table.drag("g1", "g3")
    assert heard == ["white knight from g1 to g3."]
    table.press_clock()
    assert "7.5.1" in heard[-1]


def test_promotion_and_notices_are_announced(table, heard):
    table.set_up("8/P6k/8/8/8/8/8/K7 w - - 0 1")
    table.drag("a7", "a8")
    assert "Q, R, B or N" in heard[-1]
    table.key(Qt.Key.Key_R)
    assert heard[-1].startswith("white rook placed on a8.")
    table.live.notify("The disk is full.")
    assert heard[-1] == "The disk is full."


def test_each_sound_has_its_moment(table, played):
    def sound_of(gesture, *squares):
        played.clear()
        gesture(*squares)
        table.qtbot.waitUntil(lambda: bool(played))
        return played[0]

    table.set_up(CASTLES, tournament=True, clock="5+3")
    assert sound_of(table.drag, "a1", "a2") == "move"
    assert sound_of(table.press_clock) == "clock"
    assert sound_of(table.drag, "a8", "a2") == "capture"
    table.set_up(CASTLES)
    assert sound_of(table.click, "h1") == "ruling"


def test_mute_and_a_plain_touch_are_silent(table, qtbot, played):
    table.lift_and_replace("e2")
    table.window.settings.update(sound=False)
    table.drag("e2", "e4")
    qtbot.wait(40)
    assert played == []
