"""In tournament play, an illegal castling or en passant is finished just as a legal one is."""

import chess
import pytest

from touchmove.laws.acts import Put
from touchmove.play.controller import Controller
from touchmove.play.typed_moves import play_typed
from touchmove.record.setup import Setup

CASES = [
    ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "e1g1", {"e8", "f8", "f1", "g1"}),
    ("r3k3/8/8/8/8/8/8/4K3 b - - 0 1", "O-O-O", "e8c8", {"c8", "d8", "e1"}),
    ("4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1", "e5d6", "e5d6", {"e8", "d6", "e1"}),
]


def occupied(controller):
    return {chess.square_name(now.square) for now in controller.game.turn.table.values()}


@pytest.mark.parametrize(("fen", "text", "first", "squares"), CASES)
def test_the_board_finishes_an_illegal_move_and_the_arbiter_sees_it(fen, text, first, squares):
    typed, dragged = (Controller(Setup(board=chess.Board(fen), tournament=True)) for _ in range(2))
    play_typed(typed, text)
    dragged.finish_moves = True
    dragged.put(Put(chess.parse_square(first[:2]), chess.parse_square(first[2:])))
    for controller in typed, dragged:
        assert occupied(controller) == squares
        assert not controller.said
        controller.press_clock()
        assert "7.5.1" in [ruling.article for ruling in controller.rulings]
        assert controller.game.turn.board.fen() == fen


def test_the_board_never_turns_an_illegal_move_into_the_only_legal_one():
    controller = Controller(
        Setup(board=chess.Board("4k3/8/8/4P3/8/8/8/4K3 w - - 0 1"), tournament=True)
    )
    controller.finish_moves = True
    controller.put(Put(chess.E5, chess.E7))
    assert occupied(controller) == {"e8", "e7", "e1"}
