"""The board and its hand, when the arbiter puts pieces back or the clock is hit back."""

import chess
import pytest
from PySide6.QtTest import QTest

from table import LEFT
from touchmove.laws import Reason
from touchmove.laws.acts import Claim, Matter

OPEN = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"


def reasons(table):
    return [ruling.reason for ruling in table.controller.said]


def castle_rook_first(table, clock):
    table.set_up(OPEN, tournament=True, clock=clock)
    table.lift_and_replace("h1")
    table.drag("e1", "g1")
    table.drag("h1", "f1")


@pytest.mark.parametrize("clock", [None, "90+30"])
def test_after_he_steps_in_at_the_press_the_same_player_moves(table, clock):
    castle_rook_first(table, clock)
    table.click("f1")
    table.press_clock()
    assert Reason.BREACH_SEEN in reasons(table) and not table.shell.play.page.hand.grip
    assert [table.piece_on(square) for square in ("e1", "f1", "g1", "h1")] == ["K", None, None, "R"]
    table.drag("h1", "g1")
    assert table.sans == ["Rg1"]


@pytest.mark.parametrize("clock", [None, "90+30"])
def test_a_reply_that_he_stops_is_not_the_offenders_touch(table, clock):
    castle_rook_first(table, clock)
    touches = table.game.turn.touches
    table.drag("e7", "e5")
    assert Reason.BREACH_SEEN in reasons(table)
    assert (table.game.turn.touches, table.piece_on("e7")) == (touches, "p")


def test_after_two_moves_the_second_goes_back_and_the_opponent_replies(table):
    table.set_up(OPEN, tournament=True, clock="90+30")
    table.drag("a2", "a3")
    table.play("h2h3")
    assert Reason.TWO_MOVES in reasons(table)
    assert (table.piece_on("a3"), table.piece_on("h2")) == ("P", "P")
    table.drag("e7", "e5")
    assert table.sans == ["a3", "e5"]


def test_a_clock_that_is_hit_back_leaves_the_board_and_the_claim(table, monkeypatch):
    monkeypatch.setattr("touchmove.places.play.arbiter_menu.DOUBLE_SECONDS", 0)
    table.set_up(OPEN, tournament=True, clock="90+30", watched=False)
    table.play("a2a5")
    table.press_clock()
    assert (reasons(table), table.piece_on("a5")) == ([Reason.CLOCK_HIT_BACK], "P")
    assert table.game.clock.running == chess.WHITE
    menu = table.shell.play.arbiter_menu
    table.push(menu.call)
    QTest.mouseClick(menu.call_card.claims[Claim(Matter.ILLEGAL)], LEFT)
    table.play("a2a4")
    assert (table.sans, table.game.clock.running) == (["a4"], chess.BLACK)


def test_after_hitting_the_clock_back_the_player_may_still_reply(table, monkeypatch):
    monkeypatch.setattr("touchmove.places.play.arbiter_menu.DOUBLE_SECONDS", 0)
    table.set_up(OPEN, tournament=True, clock="90+30", watched=False)
    table.play("a2a5")
    table.press_clock()
    table.play("e7e5")
    assert (table.piece_on("e5"), table.game.turn.color) == ("p", chess.WHITE)
    assert table.game.clock.running == chess.WHITE
