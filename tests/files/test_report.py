"""What an arbiter is told about a score."""

import random

import chess
import pytest

from touchmove.files.report import report_on
from touchmove.files.score import read_score
from touchmove.laws import Reason, moments

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
ROOKS = "r3k3/8/8/8/8/8/4P3/R3K3 w - - {} 80"


def said(text, heading):
    return [finding.text for finding in dict(report_on(read_score(text)))[heading]]


def draws(text):
    return said(text, "Draws and the result")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("1. e4 e5 2. Ke3", "(Article 3.8). That piece cannot go from e1 to e3"),
        ("1. Bc4", "blocked by the pawn on e2"),
        ("1. e4 e5 2. d4 Bb4+ 3. Nf3", "in check from the bishop on b4"),
        ("1. e4 e5 2. O-O", "castling is barred (Article 3.8.2.2). The way is blocked"),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. Kg1", "Write castling as O-O"),
    ],
)
def test_the_first_illegal_move_is_explained(moves, why):
    assert why in said(moves, "Moves")[0]


def test_each_castling_right_has_its_history():
    text = '[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQq - 0 9"]\n9. Rb1 Rh7 10. O-O *'
    assert said(text, "Castling rights") == [
        "White, kingside: White castled kingside on move 10.",
        "White, queenside: The a1 rook moved on move 9.",
        "Black, kingside: There is no such right in the starting position.",
        "Black, queenside: The right still stands.",
    ]


def test_a_repetition_is_claimed_by_declaring_and_then_on_the_board():
    declared, standing = draws(SHUFFLE * 2)
    assert declared.startswith(
        "After 4.Ng1: Black could claim a draw by repetition by declaring Ng8"
    )
    assert standing.startswith("After 4...Ng8: White could claim a draw by repetition:")


def test_lost_castling_rights_make_another_position():
    none, near_miss = draws("e4 e5 " + "Ke2 Ke7 Ke1 Ke8 " * 2)[:2]
    assert "declaring" not in none
    assert "other castling rights" in near_miss


def test_moves_after_a_fivefold_repetition_do_not_count():
    *_, end, surplus, result = draws('[Result "1-0"]\n' + SHUFFLE * 4 + "e4 e5 1-0")
    assert end.startswith(
        "After 8...Ng8: The game is drawn. The same position has stood five times."
    )
    assert "2 half-moves" in surplus
    assert "as 1-0, but on the board it is 1/2-1/2" in result


def test_a_fifty_move_claim_lasts_until_a_pawn_moves():
    declared, standing = draws(f'[FEN "{ROOKS.format(98)}"]\n80. Rb1 Rb8 81. Rc1 Rc8 82. e4 Rd8 *')
    assert declared.startswith("After 80.Rb1: Black could claim")
    assert standing.startswith("After 80...Rb8: White could claim")
    assert standing.endswith("up to 81...Rc8.")


def test_seventy_five_moves_end_the_game():
    assert (
        "After 80.Rb1: The game is drawn. There were seventy-five"
        in draws(f"{ROOKS.format(149)}\n80. Rb1")[-1]
    )


def test_an_impossible_position_has_only_its_error():
    ((_, (finding,)),) = report_on(read_score("8/8/8/8/8/8/8/4K3 w - - 0 1"))
    assert finding.is_fault
    assert "Black has no king" in finding.text


@pytest.mark.parametrize("seed", range(6))
def test_claims_agree_with_python_chess(seed):
    rng, board = random.Random(seed), chess.Board("k7/p7/P7/8/8/7p/7P/N6K w - - 70 1")
    expected = set()
    while board.ply() < 60 and not board.is_game_over():
        if board.can_claim_draw():
            expected.add(board.ply())
        board.push(rng.choice(list(board.legal_moves)[:3]))
    grounds = (Reason.THREEFOLD, Reason.FIFTY_MOVES)
    assert {m.ply for m in moments(board) if m.reason in grounds} - {board.ply()} == expected


def test_repetition_claims_cite_the_laws_of_2023():
    score = read_score("Nf3 Nf6 Ng1 Ng8 " * 2)
    declared, on_the_board = report_on(score)[-1][1]
    assert declared.text.endswith("(Article 9.2.1).")
    assert on_the_board.text.endswith("(Article 9.2.2).")


def test_castling_is_named_by_its_player_and_wing_under_both_rights():
    text = '[FEN "r3k2r/8/8/8/8/8/8/4K3 b kq - 0 20"]\n20... O-O-O *'
    assert said(text, "Castling rights")[2:] == [
        "Black, kingside: Black castled queenside on move 20.",
        "Black, queenside: Black castled queenside on move 20.",
    ]


def test_after_an_unreadable_move_the_rest_is_said_to_be_unchecked():
    score = read_score("1. Nf3 Nf6 2. Ng9 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")
    text = " ".join(each.text for _, statements in report_on(score) for each in statements)
    assert "The rest of the game, after 1...Nf6, was not checked." in text
    assert "No draw" not in text
    assert "still stands" not in text
