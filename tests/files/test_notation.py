"""One typed move."""

import subprocess
import sys

import chess
import pytest

from touchmove.files.alphabets import scoresheet_san
from touchmove.files.notation import IllegalMoveError, read_move


def test_capitals_tell_the_bishop_from_the_pawn():
    board = chess.Board("4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1")
    assert read_move(board, "bxc3").uci() == "b2c3"
    assert read_move(board, "Bxc3").uci() == "d2c3"
    assert read_move(board, "be3").uci() == "d2e3"


def test_a_pinned_pawns_capture_is_not_given_to_the_bishop():
    with pytest.raises(IllegalMoveError) as caught:
        read_move(chess.Board("1r2k3/8/8/8/8/2b5/1P1B4/1K6 w - - 0 1"), "bxc3")
    assert caught.value.move.uci() == "b2c3"


@pytest.mark.parametrize(
    ("text", "uci"),
    [("Ke3", "e1e3"), ("Bc4", "f1c4"), ("e5", "e2e5"), ("0-0", "e1g1"), ("Nd5", None)],
)
def test_an_illegal_move_still_gives_its_squares(text, uci):
    with pytest.raises(IllegalMoveError) as caught:
        read_move(chess.Board(), text)
    assert caught.value.move == (uci and chess.Move.from_uci(uci))


def test_a_scoresheet_has_zeros_and_no_equals_sign():
    assert [scoresheet_san(san) for san in ("O-O-O+", "exd8=Q#")] == ["0-0-0+", "exd8Q#"]


def test_start_up_does_not_pay_for_the_pgn_module():
    imports = "import sys, touchmove.files.fen, touchmove.files.notation"
    check = f"{imports}; sys.exit('chess.pgn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("text", ["a8=K", "g4K", "g2", "Kg1", "O-O"])
def test_what_no_act_could_record_is_no_move(text):
    with pytest.raises(IllegalMoveError) as raised:
        read_move(chess.Board("4k3/P7/8/8/8/8/6P1/6K1 w - - 0 1"), text)
    assert raised.value.move is None
