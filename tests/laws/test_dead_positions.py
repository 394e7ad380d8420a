"""Article 5.2.2, and whether a player could ever mate."""

import chess
import pytest

from hands import Played
from touchmove.laws import Reason
from touchmove.laws.endings import ending_of

WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    "fen",
    [
        WALL,
        "8/8/k7/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1",
        "4k3/8/8/8/8/8/8/4KN2 w - - 0 1",
        "4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1",
    ],
)
def test_dead(fen):
    assert ending_of(chess.Board(fen)) is Reason.DEAD_POSITION


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - - 0 1", id="a gap"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - - 0 1", id="bishop takes"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3 w - - 0 1", id="knight jumps"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w - - 0 1", id="a free pawn"),
        pytest.param("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - b3 0 1", id="en passant"),
        pytest.param("4kn2/8/8/8/8/8/8/4KN2 w - - 0 1", id="knight each"),
        pytest.param("2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1", id="opposite bishops"),
    ],
)
def test_alive(fen):
    assert ending_of(chess.Board(fen)) is None


def test_closing_the_wall_ends_the_game():
    played = Played("g3-g4", "4k3/8/8/p1p1p1p1/P1P1P3/6P1/8/4K3 w - - 0 1")
    assert (played.result, played.reasons[-1]) == ("1/2-1/2", Reason.DEAD_POSITION)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        pytest.param("4kn2/8/8/8/8/8/P7/4K3 w - - 0 1", "0-1", id="knight against a pawn"),
        pytest.param("4kn2/8/8/8/8/8/8/3QK3 w - - 0 1", "1/2-1/2", id="knight against a queen"),
        pytest.param("4kb2/8/8/8/8/8/8/R3K3 w - - 0 1", "1/2-1/2", id="bishop against a rook"),
        pytest.param("4k3/8/8/8/8/8/P5q1/7K w - - 0 1", "1/2-1/2", id="the queen must be taken"),
    ],
)
def test_a_flag_loses_only_if_the_opponent_could_mate(fen, result):
    assert Played("wait:61", fen, clock="1").result == result


def test_a_flag_in_a_blocked_position_is_a_draw():
    assert Played("wait:61", "8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8 b", clock="1").result == "1/2-1/2"
