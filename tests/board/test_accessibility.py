"""The board as a screen reader finds it, and under a finger."""

import chess
import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleInterface
from PySide6.QtTest import QTest

from touchmove.board import accessibility


@pytest.fixture(autouse=True)
def forget_interfaces(table):
    """PySide does not see Qt delete them, and would mistake later objects for them."""
    yield
    for wrapper in shiboken6.getAllValidWrappers():
        if isinstance(wrapper, QAccessibleInterface | QAccessibleActionInterface):
            shiboken6.invalidate(wrapper)


@pytest.fixture(autouse=True)
def reader_is_running(monkeypatch):
    monkeypatch.setattr(accessibility, "has_listener", lambda: True)


def leaves(interface):
    if interface.role() == QAccessible.Role.Button:
        yield interface
    for index in range(interface.childCount()):
        yield from leaves(interface.child(index))


def squares(table):
    board = QAccessible.queryAccessibleInterface(table.view)
    table.qtbot.waitUntil(lambda: any(leaves(board)))
    return {name(square)[:2]: square for square in leaves(board)}


def name(interface):
    return interface.text(QAccessible.Text.Name)


def test_all_64_squares_are_read_in_order_with_their_pieces(table):
    found = squares(table)
    assert list(found) == [file + rank for rank in "87654321" for file in "abcdefgh"]
    assert [name(found[s]) for s in ("a8", "e4", "e1")] == [
        "a8, black rook",
        "e4, empty",
        "e1, white king",
    ]


def test_a_board_that_never_rests_still_gets_its_squares(table):
    board = QAccessible.queryAccessibleInterface(table.view)

    def has_squares():
        table.view.show_picture(table.view.picture)
        return len(list(leaves(board))) == 64

    table.qtbot.waitUntil(has_squares)


def test_each_square_is_where_it_is_drawn(table):
    found = squares(table)
    table.key(Qt.Key.Key_F)
    for square, interface in found.items():
        assert interface.rect().contains(table.view.viewport().mapToGlobal(table.point(square)))


@pytest.mark.parametrize(
    ("tournament", "e4"), [(False, "e4, empty, move here"), (True, "e4, empty")]
)
def test_hints_are_read_only_where_they_are_drawn(table, tournament, e4):
    table.set_up(tournament=tournament)
    found = squares(table)
    table.click("e2")
    assert (name(found["e2"]), name(found["e4"])) == ("e2, white pawn, touched", e4)


def test_the_focus_follows_the_cursor(table):
    table.key(Qt.Key.Key_Up)
    table.key(Qt.Key.Key_Up)
    assert [s for s, interface in squares(table).items() if interface.state().focused] == ["e3"]


def test_a_screen_reader_can_press_the_squares(table, qtbot):
    for square in "e2", "e4":
        with qtbot.waitSignal(table.live.changed):
            squares(table)[square].actionInterface().doAction(
                QAccessibleActionInterface.pressAction()
            )
    assert table.sans == ["e4"]


def test_one_finger_drags_taps_and_touches(table, qtbot):
    device, viewport = QTest.createTouchDevice(), table.view.viewport()

    def stroke(*names):
        for step, square in zip(("press", "move", "release"), names, strict=True):
            sequence = QTest.touchEvent(table.window.windowHandle(), device, False)
            getattr(sequence, step)(0, viewport.mapTo(table.window, table.point(square)))
            sequence.commit()

    stroke("e2", "e3", "e4")
    stroke("e7", "e7", "e7")
    stroke("e5", "e5", "e5")
    stroke("g1", "g3", "g1")
    assert table.sans == ["e4", "e5"]
    assert {move.from_square for move in table.game.allowed} == {chess.G1}


def test_the_castling_marks_are_read(table):
    table.set_up("4k3/8/8/8/2b5/8/8/R3K2R w KQ -")
    found = squares(table)
    table.click("e1")
    assert name(found["e1"]) == "e1, white king, touched, no castling kingside"
    assert name(found["c1"]) == "c1, empty, castle here"
    table.click("c1")
    assert name(found["d1"]) == "d1, empty, the rook goes here"
