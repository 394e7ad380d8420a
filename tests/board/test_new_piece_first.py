"""A promotion that begins with the new piece, by mouse and by keyboard."""

import chess
import pytest
from PySide6.QtCore import Qt

from touchmove.laws import Reason
from touchmove.laws.acts import parse_act
from touchmove.lessons.playing import perform
from touchmove.play.picture import OFF_THE_BOARD, Sign
from touchmove.record.setup import Setup
from touchmove.widgets.replay import gestures

PROMOTION = "3r3k/4P3/8/8/8/8/p7/4K1N1 w - - 0 1"
PINNED = "7k/r3PK2/8/8/8/8/8/8 w - - 0 1"
BOTH_LEVELS = pytest.mark.parametrize("tournament", [False, True])


@BOTH_LEVELS
def test_the_new_piece_is_placed_and_then_the_pawn_is_lifted(table, tournament):
    table.set_up(PROMOTION, tournament=tournament)
    table.click("e8")
    assert table.view.picture.promoting and not table.controller.events
    table.choose("n")
    assert (table.piece_on("e8"), table.piece_on("e7"), table.sans) == ("N", "P", [])
    assert table.sentence.startswith("Now lift off the pawn")
    assert table.marked(Sign.LIFT_OFF) == (set() if tournament else {"e7"})
    table.click("e7")
    assert (table.piece_on("e8"), table.piece_on("e7"), table.sans) == ("N", None, ["e8=N"])


@BOTH_LEVELS
@pytest.mark.parametrize("gone_before", [False, True])
def test_a_captured_piece_is_touched_before_it_makes_way(table, tournament, gone_before):
    table.set_up(PROMOTION, tournament=tournament)
    table.click("d8")
    assert not table.view.picture.promoting
    if gone_before:
        table.pick(table.shell.play.arbiter_menu.slips, "d8-off")
    table.click("d8")
    table.choose("r")
    table.drag("e7", None)
    assert table.sans == ["exd8=R+"]


def test_either_of_two_pawns_may_be_lifted(table):
    table.set_up("3r3k/2P1P3/8/8/8/8/8/4K3 w - - 0 1")
    table.click("d8")
    table.click("d8")
    table.choose("b")
    assert table.marked(Sign.LIFT_OFF) == {"c7", "e7"}
    table.click("e7")
    assert table.sans == ["exd8=B"]


def test_the_choice_is_final(table):
    table.set_up(PROMOTION)
    for symbol in "rq":
        table.click("e8")
        table.choose(symbol)
    assert (table.piece_on("e8"), table.ruling.reason) == ("R", Reason.BREACH)


@pytest.mark.parametrize("close", [lambda t: t.click("g1"), lambda t: t.key(Qt.Key.Key_Escape)])
def test_the_chooser_binds_nothing(table, close):
    table.set_up(PROMOTION)
    table.click("e8")
    close(table)
    assert not table.view.picture.promoting and not table.controller.events


@pytest.mark.parametrize("square", ["f8", "a1", "e6"])
def test_no_other_square_opens_the_chooser(table, square):
    table.set_up(PROMOTION)
    table.click(square)
    assert not table.view.picture.promoting


def test_it_may_be_the_reply_that_passes_the_turn(table):
    table.set_up(PROMOTION)
    table.drag("g1", "f3")
    table.click("a1")
    table.choose("n")
    table.click("a2")
    assert table.sans == ["Nf3", "a1=N"]


def test_guided_play_says_how_and_refuses_a_pinned_pawn(table):
    table.set_up(PROMOTION)
    assert "click e8" in table.sentence.replace("\u2066", "").replace("\u2069", "")
    table.set_up(PINNED)
    assert "promote" not in table.sentence
    table.click("e8")
    table.choose("q")
    assert (table.piece_on("e8"), table.ruling.reason) == (None, Reason.KING_EXPOSED)


def test_tournament_play_lets_an_illegal_one_happen_and_be_mended(table):
    table.set_up(PINNED, tournament=True)
    table.click("e8")
    table.choose("q")
    assert table.piece_on("e8") == "Q"
    table.play("f7f6")
    assert (table.piece_on("e8"), table.sans) == (None, ["Kf6"])


def test_by_keyboard(table):
    table.set_up(PROMOTION)
    for key in *["Up"] * 7, "Return", "B", "Down", "Return":
        table.key(Qt.Key[f"Key_{key}"])
    assert table.sans == ["e8=B"]


def test_the_replayed_hand_brings_the_new_piece_and_then_takes_the_pawn():
    game = Setup(board=chess.Board(PROMOTION)).game()
    scene = perform(game, map(parse_act, ["e8=N", "e7-off"]), tournament=True)
    found = gestures(scene, revealed=True, clock=False)
    carried = [(h.holding.symbol(), h.place) for g in found for h in g.hands if h.holding]
    assert carried == [("N", chess.E8), ("P", OFF_THE_BOARD)]
    assert {found[2].picture.pieces[s].symbol() for s in (chess.E7, chess.E8)} == {"P", "N"}
