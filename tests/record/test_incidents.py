"""Which games have something for an arbiter's report, and which moves were penalised."""

import chess
import pytest

from touchmove.files.times import parse_time_control
from touchmove.laws.acts import parse_act
from touchmove.play.controller import Controller
from touchmove.record.incidents import has_incident, illegal_moves
from touchmove.record.setup import Setup


def played(acts, clock="90+30", fen=chess.STARTING_FEN, **setup):
    control = parse_time_control(clock)
    game = Controller(Setup(board=chess.Board(fen), control=control, tournament=True, **setup))
    for act in acts.split():
        game.act(parse_act(act))
    return game


def penalised(game):
    return [(ply.board.ply(), ply.san) for ply in illegal_moves(game).values()]


def test_an_ordinary_game_has_no_incident():
    assert not has_incident(played("f2-f3 clock e7-e5 clock g2-g4 clock d8-h4"))


def test_an_illegal_move_that_nobody_saw_is_not_given_away():
    game = played("g1-g3 clock", watched=False)
    assert not has_incident(game) and not penalised(game)


def test_both_moves_of_a_loss_are_found():
    game = played("g1-g3 clock g1-f3 clock e7-e5 clock clock")
    assert has_incident(game) and game.game.result == "0-1"
    assert penalised(game) == [(0, "Ng1-g3"), (2, "--")]


@pytest.mark.parametrize(("clock", "move"), [("90+30", (0, "Ng1-g3")), ("3+2", (2, "Nb1-b3"))])
def test_a_move_that_is_claimed_later_is_the_one_that_was_ruled_on(clock, move):
    game = played("g1-g3 clock e7-e5 clock b1-b3 clock claim:illegal", clock, watched=False)
    assert penalised(game) == [move]


def test_a_pawn_left_on_the_last_rank_is_found():
    assert penalised(played("a7-a8 clock", fen="4k3/P7/8/8/8/8/7P/4K3 w - - 0 1")) == [(0, "a7-a8")]
