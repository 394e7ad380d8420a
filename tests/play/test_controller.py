"""The controller's time-keeping, and going back in a game."""

import chess
import pytest

from touchmove.files.times import parse_time_control
from touchmove.laws.acts import parse_act
from touchmove.play.controller import Controller
from touchmove.record.setup import Opponent, Setup


class Players:
    def __init__(self, **setup):
        self.now = 0
        self.controller = Controller(Setup(**setup), now=lambda: self.now)

    def do(self, script):
        """Acts, and numbers for the seconds that pass between them."""
        for word in script.split():
            if word.isdigit():
                self.now += int(word)
            else:
                self.controller.act(parse_act(word))

    @property
    def times(self):
        black, white = self.controller.clock_now().remaining
        return white, black


def test_a_paused_clock_takes_no_time():
    players = Players(tournament=True, control=parse_time_control("5"))
    players.do("10")
    players.controller.pause()
    players.do("100")
    assert players.times == (290, 300)
    players.controller.resume()
    players.do("5 e2-e4 clock 7")
    assert players.times == (285, 293)


def test_the_wait_before_a_guided_turn_passes_is_not_the_movers_time():
    players = Players(control=parse_time_control("5+2"))
    players.do("10 e2-e4 2")
    assert players.times == (294, 300)
    players.controller.hand_over()
    assert players.times == (294, 300)


def test_a_chess960_step_that_may_be_castling_never_passes_on_a_timer():
    players = Players(board=chess.Board("4k3/8/8/8/8/8/8/5K1R w H - 0 1", chess960=True))
    players.do("f1-g1")
    assert players.controller.seconds_to_hand_over is None
    players.controller.reach_for(chess.BLACK)
    assert players.controller.game.plies[0].san == "Kg1"


@pytest.mark.parametrize(("hand", "seconds"), [("h1-f1", 5), ("h1-g1", 1), ("e1-g1 h1-f1", 1)])
def test_the_computer_waits_for_the_king_to_follow_a_rook_that_went_first(hand, seconds):
    board = chess.Board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    players = Players(board=board, opponent=Opponent(chess.BLACK))
    players.do(hand)
    assert players.controller.seconds_to_hand_over == seconds


def test_take_back_against_the_computer_returns_to_the_players_turn():
    players = Players(opponent=Opponent(chess.BLACK))
    players.do("e2-e4 clock e7-e5 clock g1-f3 clock b8-c6 clock")
    players.controller.take_back()
    assert [ply.san for ply in players.controller.game.plies] == ["e4", "e5"]


def test_a_quick_reply_need_not_wait_for_the_computers_clock():
    players = Players(tournament=True, opponent=Opponent(chess.WHITE))
    players.do("e2-e4")
    players.controller.reach_for(chess.BLACK)
    assert not players.controller.is_computers_turn


def test_the_clock_press_after_a_move_that_came_too_soon_is_no_offence():
    players = Players(tournament=True, opponent=Opponent(chess.WHITE))
    players.controller.reach_for(chess.BLACK)
    players.do("e2-e4 clock 1")
    players.controller.press_clock()
    assert players.controller.game.offences == (0, 0)
    players.do("10")
    players.controller.press_clock()
    assert players.controller.game.offences == (1, 0)


def test_nobody_is_told_that_a_stopped_clock_keeps_running():
    players = Players(tournament=True, control=parse_time_control("5"))
    players.do("e2-e4 no-clock e7-e5 10 no-clock")
    assert (players.controller.events[-1].rulings, players.times) == ((), (290, 300))


@pytest.mark.parametrize(("script", "left"), [("resign", 2), ("g2-g4 clock d8-h4", 3)])
def test_take_back_reopens_a_finished_game(script, left):
    players = Players(moves=(chess.Move.from_uci("f2f3"), chess.Move.from_uci("e7e5")))
    players.do(script)
    players.controller.take_back()
    assert (players.controller.game.result, len(players.controller.game.plies)) == ("*", left)


def test_the_game_before_an_upheld_claim_still_has_the_breach():
    players = Players(tournament=True)
    players.do("arbiter:leave g1 e2-e4 clock claim:touch g1-f3 clock")
    assert [move.uci() for move in players.controller.game_before(4).moves] == ["e2e4"]
    assert players.controller.game_before(5).moves == []


def test_a_take_back_rubs_out_the_written_move():
    players = Players(keep_score=True)
    players.do("e2-e4 clock e7-e5 clock")
    players.controller.write_move(0, "e4")
    players.controller.write_move(1, "e5")
    players.controller.take_back()
    assert players.controller.sheet == {0: "e4"}


def test_each_event_knows_who_sat_where():
    players = Players(opponent=Opponent(chess.BLACK))
    players.do("e2-e4 clock")
    players.controller.amend(opponent=Opponent(chess.WHITE))
    players.do("e7")
    people = [event.setup.seats.lone_person for event in players.controller.events]
    assert people == [chess.WHITE, chess.WHITE, chess.BLACK]


def test_the_pointer_does_not_play_for_somebody_at_a_real_board():
    players = Players(wooden=True)
    players.do("e2-e4")
    players.controller.reach_for(chess.BLACK)
    assert (players.controller.may_point, players.controller.game.plies) == (False, ())


def test_a_premove_is_noted_once_a_turn():
    controller = Players(opponent=Opponent(chess.WHITE)).controller
    controller.reach_for(chess.BLACK, chess.E7)
    controller.reach_for(chess.BLACK, chess.D7)
    assert [(note.what, note.square) for note in controller.notes] == [("premove", chess.E7)]


def test_a_take_back_forgets_the_premoves_of_the_moves_that_go():
    players = Players(opponent=Opponent(chess.BLACK))
    for move, reply in ("e2-e4", "e7-e5"), ("d2-d4", "d7-d5"):
        players.do(f"{move} clock")
        players.controller.reach_for(chess.WHITE, chess.G1)
        players.do(f"{reply} clock")
    assert [note.ply for note in players.controller.notes] == [1, 3]
    players.controller.take_back()
    assert [note.ply for note in players.controller.notes] == [1]


def test_the_arbiter_may_overrule_a_signed_result_but_no_hand_acts_after_the_end():
    players = Players(tournament=True)
    players.do("sign:1-0 e2-e4 arbiter:draw")
    controller = players.controller
    assert (controller.game.result, len(controller.events)) == ("1/2-1/2", 2)


@pytest.mark.parametrize(
    ("tournament", "before", "after"),
    [
        (True, "e2-e4 clock g8 e7-e5 clock claim:touch g8-f6", "clock"),
        (True, "e2-e4 clock g8-g6 clock claim:illegal g8-f6", "clock"),
        (True, "e2-e4 offer:white clock", "e7"),
        (False, "e2-e4 offer:white clock", "e7"),
        (True, "g1 e2-e4 offer:white clock claim:touch g1-f3", "clock"),
    ],
)
def test_a_ruling_is_taken_down_once_it_no_longer_holds(tournament, before, after):
    setup = Setup(tournament=tournament, watched=not tournament, opponent=Opponent(chess.BLACK))
    controller = Controller(setup)
    for word in before.split():
        controller.act(parse_act(word))
    assert controller.said
    controller.act(parse_act(after))
    assert not controller.said
