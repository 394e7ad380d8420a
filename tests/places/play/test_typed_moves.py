"""Typed moves obey the touch rules."""

import chess
import pytest

from touchmove.i18n import InputError
from touchmove.play.controller import Controller
from touchmove.play.typed_moves import play_typed
from touchmove.record.setup import Opponent, Setup

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def typed(*texts, fen=chess.STARTING_FEN, chess960=False, **setup):
    controller = Controller(Setup(board=chess.Board(fen, chess960=chess960), **setup))
    for text in texts:
        play_typed(controller, text)
    return controller


def moves(controller):
    return " ".join(ply.san for ply in controller.game.with_move_made().plies)


def articles(controller):
    return {ruling.article for ruling in controller.rulings}


@pytest.mark.parametrize("tournament", [False, True])
def test_a_game_with_en_passant_promotion_and_castling(tournament):
    game = "e4 Nf6 e5 d5 exd6 Nc6 dxc7 e6 cxd8=N Be7 Nf3 O-O"
    assert moves(typed(*game.split(), tournament=tournament)) == game


@pytest.mark.parametrize("castling", ["O-O", "0-0", "o-o", "e1g1", "E1-G1", "٠-٠"])
def test_castling_is_made_king_first(castling):
    assert moves(typed(castling, fen=CASTLES)) == "O-O"


def test_the_rook_touched_first_must_move():
    controller = typed("touch h1", "O-O", fen=CASTLES)
    assert (moves(controller), controller.game.turn.displaced) == ("", {})
    assert "4.4.2" in articles(controller)


@pytest.mark.parametrize("words", ["j'adoube h1", "adjust:h1", "j h1"])
def test_an_adjusted_rook_may_still_castle(words):
    assert moves(typed(words, "O-O", fen=CASTLES)) == "O-O"


def test_the_king_cannot_follow_a_released_rook():
    controller = typed("Rf1", "e1g1", fen=CASTLES)
    assert moves(controller) == "Rf1"
    assert any(ruling.is_fault for ruling in controller.rulings)


def test_an_illegal_move_touches_its_piece():
    controller = typed("g1g3", "e4")
    assert moves(controller) == ""
    assert {move.from_square for move in controller.game.allowed} == {chess.G1}


def test_an_illegal_move_stands_in_a_tournament_and_can_be_corrected():
    controller = typed("g1g3", tournament=True)
    assert controller.game.turn.table[chess.G1].square == chess.G3
    play_typed(controller, "g3-f3")
    assert moves(controller) == "Nf3"


@pytest.mark.parametrize("text", ["", "hello", "touch e5", "Nd5", "--", "e5e6", "\0" * 999])
def test_a_typing_error_touches_nothing_and_ends_no_turn(text):
    controller = typed("e4")
    with pytest.raises(InputError):
        play_typed(controller, text)
    assert len(controller.events) == 1


def test_impossible_castling_is_not_taken_for_a_step_of_the_king():
    with pytest.raises(InputError):
        typed("O-O", fen="4k3/8/8/8/8/8/8/5K1R w - - 0 1")


def test_a_pawn_is_never_queened_unasked():
    controller = typed("a8", fen="8/P6k/8/8/8/8/8/K7 w - - 0 1")
    assert moves(controller) == ""
    play_typed(controller, "a8=R")
    assert moves(controller) == "a8=R"


@pytest.mark.parametrize("rank", ["1K5R", "5KR1", "6KR", "3K1R2"])
def test_chess960_castling_in_its_four_forms(rank):
    assert moves(typed("O-O", fen=f"k7/8/8/8/8/8/8/{rank} w K - 0 1", chess960=True)) == "O-O"


def test_the_computers_pieces_cannot_be_moved():
    with pytest.raises(InputError, match="computer"):
        typed("e4", opponent=Opponent(chess.WHITE))


def test_moves_are_typed_in_the_chosen_piece_letters():
    controller = Controller(Setup())
    for text in "Cf3", "e5", "Tg1", "Re7":
        play_typed(controller, text, "fr")
    sans = [ply.san for ply in controller.game.with_move_made().plies]
    assert sans == ["Nf3", "e5", "Rg1", "Ke7"]
