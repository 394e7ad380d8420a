"""The scoresheet against the game."""

import chess
import pytest

from touchmove.laws import Game
from touchmove.play.review.sheet import Slip, check_sheet

MOVES = "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1 c6e7 b1c3 e7g8"
PLIES = Game.start(chess.Board(), moves=map(chess.Move.from_uci, MOVES.split())).plies


def errors(text, first=0):
    sheet = {ply: word for ply, word in enumerate(text.split()) if word != "_"}
    return [(e.slip, e.ply, e.count) for e in check_sheet(PLIES, sheet, "", first)]


def test_any_clear_spelling_is_right():
    assert errors("e2-e4 e5 ♘f3 nc6 Bc4! Nf6(=) 0-0 Ne7 Nc3 Neg8") == []


def test_each_kind_of_slip():
    assert errors("e3 _ _ _ Bc4 Sf6 O-O _ Nc3 Ng8") == [
        (Slip.OTHER_MOVE, 0, 1),
        (Slip.MISSING, 1, 3),
        (Slip.UNREADABLE, 5, 1),
        (Slip.MISSING, 7, 1),
        (Slip.UNREADABLE, 9, 1),
    ]


def test_moves_that_came_with_an_opened_game_need_not_be_written():
    assert errors("_ _ _ _ _ _ _ _ Nc3 Neg8", first=8) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("e4 e5 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [(Slip.MISSING, 2, 1)]),
        ("e4 Nf6 O-O Ne7 Nc3 Neg8", [(Slip.MISSING, 1, 4)]),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 O-O Ne7 Neg8", [(Slip.MISSING, 8, 1)]),
        ("e4 e5 e5 Nf3 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [(Slip.EXTRA, 2, 1)]),
        ("e4 Nf3 Nc6 Bb5 Nf6 O-O Ne7 Nc3 Neg8", [(Slip.MISSING, 1, 1), (Slip.OTHER_MOVE, 4, 1)]),
        ("e4 e5 Nc3 Nc6 Bc4 Nf6 O-O Ne7 Nc3 Neg8", [(Slip.OTHER_MOVE, 2, 1)]),
    ],
)
def test_a_skipped_or_doubled_entry_is_one_error(text, found):
    assert errors(text) == found
