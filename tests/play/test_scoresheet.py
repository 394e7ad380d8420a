"""The scoresheet against the game."""

import chess
import pytest

from touchmove.laws import Game
from touchmove.play.review.sheet import check_sheet

MOVES = "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1 c6e7 b1c3 e7g8"
PLIES = Game.start(chess.Board(), moves=map(chess.Move.from_uci, MOVES.split())).plies


def kind_of(error):
    if not error.written:
        return "missing"
    if not error.count:
        return "extra"
    return "unreadable" if error.why else "other move"


def errors(text, first=0):
    sheet = {ply: word for ply, word in enumerate(text.split()) if word != "_"}
    return [(kind_of(e), e.ply, e.count) for e in check_sheet(PLIES, sheet, "", first)]


def test_any_clear_spelling_is_right():
    assert errors("e2-e4 e5 ♘f3 nc6 Bc4! Nf6(=) 0-0 Ne7 Nc3 Neg8") == []


def test_each_kind_of_slip():
    assert errors("e3 _ _ _ Bc4 Sf6 O-O _ Nc3 Ng8") == [
        ("other move", 0, 1),
        ("missing", 1, 3),
        ("unreadable", 5, 1),
        ("missing", 7, 1),
        ("unreadable", 9, 1),
    ]


def test_moves_that_came_with_an_opened_game_need_not_be_written():
    assert errors("_ _ _ _ _ _ _ _ Nc3 Neg8", first=8) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("e4 e5 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [("missing", 2, 1)]),
        ("e4 Nf6 O-O Ne7 Nc3 Neg8", [("missing", 1, 4)]),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 O-O Ne7 Neg8", [("missing", 8, 1)]),
        ("e4 e5 e5 Nf3 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [("extra", 2, 0)]),
        ("e4 Nf3 Nc6 Bb5 Nf6 O-O Ne7 Nc3 Neg8", [("missing", 1, 1), ("other move", 4, 1)]),
        ("e4 e5 Nc3 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [("other move", 2, 1)]),
    ],
)
def test_a_skipped_or_doubled_entry_is_one_error(text, found):
    assert errors(text) == found
