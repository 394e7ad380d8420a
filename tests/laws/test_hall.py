"""Incidents that nobody saw, and the rest of the playing hall, beyond cases/hall.jsonl."""

import random

import chess
import pytest

from hands import CASTLES, Played
from touchmove.laws import (
    NEVER,
    Reading,
    Reason,
    may_write,
    must_keep_score,
    open_answers,
    open_claims,
    overrulings,
    step,
)
from touchmove.laws.acts import make_act, parse_act
from touchmove.laws.mating import MatingAnswer, Possibility
from touchmove.play.controller import spoken

AWAY = "arbiter:leave "
ILLEGAL = AWAY + "g1-g3 clock "
ANSWERED = ILLEGAL + "e7-e5 clock "
CHECKS = "4k3/7p/8/8/1b6/8/7P/4KB2 w - - 0 30"
PAWN = "7k/7p/8/8/8/7K/4p3/R7 b - - 0 50"
ROOKS = "8/8/3k4/8/8/2r5/4R3/4K3 w - - 0 70"


def articles(played):
    return [ruling.article for ruling in played.last]


class TestAnIllegalMoveThatNobodySaw:
    def test_is_a_ply_with_no_move(self):
        game = Played(AWAY + "e2-e4 clock d8-d2 clock e1-d2 clock").game
        assert [ply.san for ply in game.plies] == ["e4", "Qd8xd2", "Kxd2"]
        assert [ply.move is None for ply in game.plies] == [False, True, False]
        assert [make_act(put) for put in game.plies[1].puts] == ["d8-d2", "d2-off"]
        assert game.moves == [chess.Move.from_uci("e2e4")]
        assert game.at(2).turn.board == game.plies[2].board

    @pytest.mark.parametrize(
        ("hand", "state"),
        [
            ("e1-e3", "b kq - 1 1"),
            ("h1-h4", "b Qkq - 1 1"),
            ("a2-a8", "b KQk - 0 1"),
            ("a1-a3 h1-h3", "b kq - 1 1"),
            ("a2-a5", "b KQkq - 0 1"),
            ("", "b KQkq - 1 1"),
        ],
    )
    def test_keeps_the_rights_and_the_counts(self, hand, state):
        played = Played(f"{AWAY} {hand} clock", CASTLES)
        assert played.board.fen().split(" ", 1)[1] == state

    def test_may_be_taken_en_passant(self):
        played = Played(AWAY + "e2-e4 e1-d1 clock", "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1")
        assert "d4e3" in played.allowed

    @pytest.mark.parametrize(("push", "may"), [("e7-e5", True), ("c6-c4", False), ("e7-e4", False)])
    def test_only_a_double_step_may_be_taken_en_passant(self, push, may):
        played = Played(f"{AWAY} {push} e8-d8 clock", "4k3/4p3/2p5/3P4/1P6/8/8/4K3 b - - 0 1")
        assert played.board.ep_square == (chess.E6 if may else None)

    def test_an_earlier_one_is_found_with_a_pawn_that_was_not_replaced(self):
        played = Played(AWAY + "h7-h4 clock h3-g2 clock e2-e1 clock arbiter:come", PAWN, clock="90")
        assert (played.allowed, played.game.offences) == ("h7h5 h7h6", (1, 0))

    def test_a_press_that_the_arbiter_sees_completes_it_before_his_eyes(self):
        unpressed = AWAY + "g1-g3 no-clock arbiter:come "
        assert Played(unpressed + "clock", clock="15").seconds == (900, 960)
        assert Played(unpressed + "e7-e5 clock:white", clock="15").seconds == (900, 900)

    def test_a_pawn_on_its_first_rank_cannot_jump(self):
        played = Played(AWAY + "a2-a1 clock h7-h6 clock a1", "4k3/7p/8/8/8/8/P7/4K3 w - - 0 1")
        assert played.allowed == "a1a2"

    def test_is_never_told_to_a_tournament_player(self):
        played = Played(AWAY + "wait:301 offer", clock="5")
        assert Reason.FLAG_UNSEEN not in [r.reason for r in spoken(played.rulings, tournament=True)]
        assert spoken(Played(ILLEGAL).last, tournament=True) == ()

    @pytest.mark.parametrize("fault", ["clock", "two-hands e2-e4 clock", "e2-e4 g1-g3 clock"])
    def test_of_any_kind_can_be_claimed(self, fault):
        assert Played(AWAY + fault, clock="15").board.turn == chess.BLACK
        played = Played(f"{AWAY} {fault} claim:illegal", clock="15")
        assert (played.board, played.seconds) == (chess.Board(), (900, 960))
        assert not played.game.watched

    def test_is_found_by_a_claim_about_the_touch(self):
        assert Played(ILLEGAL + "claim:touch", clock="15").seconds == (900, 960)
        assert Played(ANSWERED + "claim:touch", clock="15").reasons == [Reason.NO_BREACH]

    def test_is_found_when_a_draw_claim_is_checked(self):
        played = Played(ANSWERED + "claim:draw", clock="90")
        assert (played.allowed, played.seconds) == ("g1f3 g1h3", (5400, 5520))

    def test_found_later_leaves_the_clocks_but_for_its_increment(self):
        played = Played(ANSWERED + "wait:100 claim:illegal wait:1", clock="90+30")
        assert played.seconds == (5329, 5580)
        assert played.last == () and played.rulings[-6].reading is Reading.CLOCKS_STAY

    def test_found_after_a_reply_that_awaits_the_clock_loses_its_increment(self):
        assert Played(ILLEGAL + "e7-e5 arbiter:come", clock="90+30").seconds == (5430, 5550)

    def test_going_back_does_not_add_a_period_twice(self):
        again = "arbiter:come g1-f3 clock e7-e5 clock"
        assert Played(ANSWERED + again, clock="1/90,30").seconds == (7200, 7320)
        assert Played(ILLEGAL + again, clock="1/90,30").seconds == (7200, 7320)

    def test_an_illegal_reply_is_a_reply(self):
        played = Played(ILLEGAL + "g8-g6 clock claim:illegal claim:illegal", clock="15")
        assert (played.reasons, played.game.offences) == ([Reason.ILLEGAL_STANDS], (1, 0))

    def test_the_players_may_undo_it_between_themselves(self):
        played = Played(ANSWERED + "agree:undo", clock="15")
        assert (played.allowed, played.seconds) == ("g1f3 g1h3", (900, 900))
        assert Played(ANSWERED + "agree:undo", clock="90").seconds == (5400, 5520)

    def test_a_pawn_found_later_becomes_a_queen(self):
        played = Played(AWAY + "e2-e1 clock h3-g3 clock arbiter:come", PAWN, clock="90")
        assert played.board.fen() == "7k/7p/8/8/8/7K/8/R3q3 w - - 0 51"

    def test_a_later_legal_mate_stands(self):
        played = Played(AWAY + "f2-f3 clock e7-e4 clock g2-g4 clock d8-h4 claim:illegal")
        assert (played.result, played.reasons) == ("0-1", [Reason.RESULT_STANDS])

    def test_that_stalemates_brings_the_arbiter(self):
        played = Played(AWAY + "b1-c7 clock", "k7/8/8/8/8/8/8/1Q2K3 w - - 0 1", clock="5")
        assert (played.result, played.seconds) == ("*", (300, 360))
        assert "5.2.1" in articles(played)

    @pytest.mark.parametrize(("clock", "offences"), [("5", (1, 0)), ("90", (0, 1))])
    def test_taking_the_king(self, clock, offences):
        """In standard chess the first illegal move was leaving it in check."""
        played = Played(AWAY + "h2-h3 clock b4-e1 clock", CHECKS, clock=clock)
        assert played.game.offences == offences
        assert "b4e1" not in played.allowed

    def test_with_no_press_it_is_not_completed(self):
        played = Played(AWAY + "g1-g3 no-clock claim:illegal", clock="15")
        assert (played.allowed, played.seconds) == ("g1f3 g1h3", (900, 900))

    @pytest.mark.parametrize("then", ["clock", "e7-e5 clock e2-e4 clock"])
    def test_a_late_press_or_the_next_move_completes_it(self, then):
        played = Played(f"{AWAY} g1-g3 no-clock {then} claim:illegal", clock="90")
        assert (played.allowed, played.seconds) == ("g1f3 g1h3", (5400, 5520))

    @pytest.mark.parametrize("hand", ["e1-g1", "e1-off", "a2-off"])
    def test_half_a_move_does_not_pass_the_turn(self, hand):
        assert Played(f"{AWAY} {hand} no-clock", CASTLES, clock="5").board.turn == chess.WHITE


class TestAnIllegalPosition:
    def test_an_arbiter_who_was_called_stays_for_one_move(self):
        called = AWAY + "e2-e1 clock h3-g3 clock claim:illegal "
        assert Played(called + "h7-h6 clock", PAWN, clock="5").result == "1/2-1/2"
        assert Played(called + "arbiter:leave h7-h6 clock", PAWN, clock="5").result == "*"

    def test_capturing_the_pawn_ends_his_wait(self):
        played = Played(AWAY + "e2-e1 clock arbiter:come a1-e1 clock", PAWN, clock="5")
        assert (played.result, played.game.is_arbiter_waiting) == ("*", False)

    def test_the_opponent_may_still_claim_while_he_waits(self):
        played = Played(AWAY + "f1-b5 clock arbiter:come claim:illegal", CHECKS, clock="5")
        assert (played.board.fen(), played.seconds) == (CHECKS, (300, 360))

    @pytest.mark.parametrize(
        ("hand", "offences"),
        [("b4-c5 clock", (1, 0)), ("clock", (0, 0)), ("e8-f7 clock h2-h3 clock", (0, 1))],
    )
    def test_staying_in_check_alone_is_an_illegal_move(self, hand, offences):
        played = Played(f"{AWAY} f1-b5 clock arbiter:come {hand}", CHECKS, clock="5")
        assert (played.result, played.game.offences) == ("*", offences)


class TestAFlag:
    def test_a_mate_before_it_is_seen_stands(self):
        hand = AWAY + "f2-f3 clock e7-e5 clock g2-g4 clock wait:301 d8-h4 claim:flag"
        assert Played(hand, clock="5").result == "0-1"

    def test_the_first_to_fall_loses(self):
        hand = AWAY + "e2-e4 clock wait:301 e7-e5 clock wait:301 claim:flag"
        assert Played(hand, clock="5").result == "1-0"

    def test_is_seen_by_an_arbiter_called_for_something_else(self):
        assert Played(ILLEGAL + "wait:301 claim:illegal", clock="5").result == "1-0"

    def test_is_not_raised_by_a_new_period(self):
        played = Played(AWAY + "wait:61 e2-e4 clock claim:flag", clock="1/1,30")
        assert (played.result, played.seconds) == ("0-1", (0, 60))

    def test_can_be_raised_by_the_arbiter(self):
        played = Played(AWAY + "wait:301 arbiter:set:white:10 claim:flag", clock="5")
        assert (played.result, played.reasons) == ("*", [Reason.NO_FLAG])

    def test_falls_if_he_takes_all_the_time_away(self):
        assert Played("arbiter:set:black:0", clock="5").result == "1-0"

    def test_a_loss_says_when_it_is_unproved(self, monkeypatch):
        assert not Played("wait:301", clock="5").game.outcome.unproved
        monkeypatch.setattr(
            "touchmove.laws.game.can_mate", lambda *_: MatingAnswer(Possibility.UNKNOWN)
        )
        outcome = Played("wait:301", clock="5").game.outcome
        assert (outcome.result, outcome.unproved) == ("0-1", True)

    def test_behind_locked_pawns_it_draws(self):
        fen = "8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8 b - - 0 1"
        assert Played("wait:301", fen, clock="5").result == "1/2-1/2"


class TestTheStart:
    def test_a_right_array_cannot_be_claimed(self):
        assert Played("e2-e4 clock claim:setup").reasons == [Reason.SETUP_RIGHT]
        fen = chess.Board.from_chess960_pos(7).fen()
        assert Played("claim:setup", fen, chess960=True).reasons == [Reason.SETUP_RIGHT]

    def test_black_need_not_have_pressed_after_the_tenth_move(self):
        fen = chess.STARTING_FEN.replace("w KQkq - 0 1", "b KQkq - 0 10")
        assert Played("e7-e5 claim:colours", fen).reasons == [Reason.COLOURS_STAND]

    def test_a_finished_game_stands(self):
        played = Played("resign claim:colours")
        assert (played.result, played.game.cancelled, articles(played)) == ("0-1", False, ["7.3"])

    @pytest.mark.parametrize(
        ("clock", "move", "claim", "reason"),
        [
            ("15", 10, "clock", Reason.CLOCK_CORRECTED),
            ("15", 11, "clock", Reason.CLOCK_STANDS),
            ("90", 30, "clock", Reason.CLOCK_CORRECTED),
            ("15", 30, "clock-fault", Reason.CLOCK_REPLACED),
            (None, 1, "clock", Reason.NO_CLOCK),
            ("90", 1, "board", Reason.BOARD_TURNED),
        ],
    )
    def test_the_equipment(self, clock, move, claim, reason):
        fen = chess.STARTING_FEN.removesuffix("1") + str(move)
        assert Played(f"claim:{claim}", fen, clock=clock).reasons == [reason]

    @pytest.mark.parametrize(
        ("hand", "default_time", "result"),
        [
            ("late:black:0", 0, "*"),
            ("late:black:1", 0, "1-0"),
            ("late:white:901", 900, "0-1"),
            ("late:white:901:excused", 900, "*"),
            ("late:white:901 late:white:901:excused", 900, "*"),
            ("late:white:901 late:black:901:excused", 900, "0-1"),
            ("late:white:901 sign:0-1 late:white:901:excused", 900, "0-1"),
            ("late:white:901 late:black:901 late:white:901:excused", 900, "1-0"),
            ("late:white:901 late:black:901 late:black:901:excused", 900, "0-1"),
            ("arbiter:forfeit:white late:white:901:excused", 900, "0-1"),
            ("late:white:901 arbiter:forfeit:black late:white:901:excused", 900, "1-0"),
            ("arbiter:forfeit:black late:white:901 late:white:901:excused", 900, "1-0"),
            ("late:white:901 arbiter:forfeit:black late:black:901:excused", 900, "0-0"),
        ],
    )
    def test_the_default_time(self, hand, default_time, result):
        assert Played(hand, default_time=default_time).result == result

    def test_a_default_is_lifted_and_play_goes_on(self):
        offered = overrulings(Played("late:white:60").game)
        assert {"late:white:1:excused", "late:black:1"} <= set(map(make_act, offered))
        played = Played("late:white:60 late:white:60:excused e2-e4 clock")
        assert (played.result, len(played.game.plies)) == ("*", 1)


def test_hitting_the_clock_back_is_excused_by_a_reading():
    [ruling] = Played(AWAY + "g1-g3 clock clock", clock="90").last
    assert (ruling.reason, ruling.reading) == (Reason.CLOCK_HIT_BACK, Reading.HIT_BACK_IS_EXCUSED)


class TestEndlessTouches:
    FIDGET = "a1 " + "c1 d1 " * 200

    def test_none_is_forgotten_in_an_ordinary_turn(self):
        touches = Played("a1 c1 a1 c1 a1 offer:black d1 accident").game.turn.touches
        assert touches == (chess.A1, chess.C1, chess.A1, chess.C1, chess.A1)

    def test_only_the_oldest_repeats_are_forgotten(self):
        touches = Played(self.FIDGET + "g1 b1 c1").game.turn.touches
        assert (len(touches), touches[-3:]) == (100, (chess.G1, chess.B1, chess.C1))
        assert [*dict.fromkeys(touches)] == [chess.A1, chess.C1, chess.D1, chess.G1, chess.B1]

    @pytest.mark.parametrize(
        ("hand", "offerer"),
        [
            ("c1", None),
            ("c1 accident", chess.BLACK),
            ("c1 d1 accident adjust:b1", None),
            ("d1", None),
            ("d1 accident", chess.BLACK),
            ("d1 c1 accident accident", chess.BLACK),
        ],
    )
    def test_an_offer_still_goes_by_the_touch_that_rejected_it(self, hand, offerer):
        assert Played(f"{self.FIDGET} offer:black {hand}").game.standing_offer == offerer

    @pytest.mark.parametrize("seed", range(4))
    def test_forgetting_changes_no_ruling(self, seed, monkeypatch):
        words = "e1 h1 e1 h1 a1 b2 e8 accident offer:black adjust:h1 claim:draw e1-e1"
        hand = " ".join(random.Random(seed).choices(words.split(), k=150))

        def rulings(most):
            monkeypatch.setattr("touchmove.laws.arbiter._MOST_TOUCHES", most)
            game, said = Played("", CASTLES).game, []
            for act in map(parse_act, hand.split()):
                game, ruled = step(game, act)
                said.append((ruled, game.allowed, game.standing_offer))
            return said

        assert rulings(20) == rulings(1000)


class TestAKnockedPiece:
    def test_is_no_touch_and_costs_nothing_if_put_back(self):
        played = Played("knock:g1 adjust:g1 e2-e4 clock")
        assert (played.last, played.game.breach) == ((), None)

    @pytest.mark.parametrize("knock", ["knock:g1", "knock:g1-g4", "arbiter:leave knock:g1"])
    def test_left_lying_earns_a_warning(self, knock):
        played = Played(f"{knock} e2-e4 clock", clock="90")
        assert (played.reasons, played.seconds) == ([Reason.LEFT_KNOCKED], (5400, 5400))
        assert played.board.piece_at(chess.G1)

    @pytest.mark.parametrize("clock", ["5", "90"])
    def test_found_on_a_wrong_square_takes_the_game_back(self, clock):
        hand = AWAY + "knock:a2-a3 e2-e4 clock e7-e5 clock "
        assert Played(hand, clock=clock).board.piece_at(chess.A3)
        played = Played(hand + "claim:displaced", clock=clock)
        assert (played.board, played.allowed) == (chess.Board(), "e2e4")
        assert played.game.offences == (0, 0)

    def test_is_not_set_up_by_an_accident(self):
        assert Played("e2 knock:g1 accident").game.turn.knocked == {chess.G1: None}

    def test_is_put_back_by_the_hand_that_needs_its_square(self):
        played = Played(AWAY + "knock:g1-e4 e2-e4 clock")
        assert played.game.moves == [chess.Move.from_uci("e2e4")]


class TestConduct:
    @pytest.mark.parametrize(
        ("hand", "reason"),
        [
            ("e2-e4 clock:other-hand", Reason.OTHER_HAND),
            ("e2-e4 no-clock adjust:e4:white", Reason.ADJUSTED_OUT_OF_TURN),
            ("e2-e4 no-clock adjust:e7:black", Reason.ADJUSTED_OFF_THE_CLOCK),
            ("pause:no-reason:black", Reason.PAUSED_FOR_NOTHING),
            ("pause:no-reason", Reason.PAUSED_FOR_NOTHING),
            ("score:ahead", Reason.WROTE_AHEAD),
        ],
    )
    def test_a_warning_is_no_illegal_move(self, hand, reason):
        played = Played(hand, clock="90")
        assert (played.reasons, played.last[0].reading) == ([reason], Reading.MILDEST_PENALTY)
        assert (played.game.offences, played.seconds) == ((0, 0), (5400, 5400))

    def test_adjusting_out_of_turn_cites_article_4_first(self):
        played = Played("adjust:e7:black", clock="90")
        assert [ruling.article for ruling in played.last] == ["4.2.1", "6.2.5"]

    def test_adjusting_in_turn(self):
        assert Played("adjust:e7:white", clock="90").reasons == [Reason.ADJUSTED]

    @pytest.mark.parametrize("restart", ["resume", "e2", "claim:illegal"])
    def test_a_paused_clock_stands_still(self, restart):
        played = Played(f"pause wait:60 arbiter:come wait:60 {restart} wait:1", clock="5")
        assert played.seconds == (299, 300)

    def test_a_signed_result_stands_unless_he_overrules_it(self):
        assert Played("sign:1-0").result == "1-0"
        assert Played("sign:1-0 arbiter:draw").result == "1/2-1/2"
        assert Played("resign arbiter:draw").result == "0-1"
        assert Played("resign sign:0-1").reasons == [Reason.SIGNED]
        assert Played("resign sign:1-0").result == "1-0"
        assert Played("resign sign:1-0 sign:1/2-1/2 arbiter:reject").result == "0-1"

    def test_his_own_results(self):
        assert Played("arbiter:draw").result == "1/2-1/2"
        assert Played("arbiter:forfeit:white", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1").result == "0-1"


class TestKeepingScore:
    @pytest.mark.parametrize(
        ("clock", "hand", "must"),
        [
            ("90", "wait:5100", True),
            ("90", "wait:5101", False),
            ("90+30", "wait:5400", True),
            ("90+29", "wait:5130 e2-e4 clock", False),
            ("1/90,30", "wait:5101 e2-e4 clock", True),
            ("1/90+0,30+30", "e2-e4 no-clock wait:7100", True),
            ("15", "", False),
        ],
    )
    def test_who_must(self, clock, hand, must):
        assert must_keep_score(Played(hand, clock=clock).game, chess.WHITE) is must

    @pytest.mark.parametrize(("hand", "may"), [("", False), ("e2", False), ("e2-e4", True)])
    def test_a_move_is_written_once_it_is_made(self, hand, may):
        game = Played(hand).game
        assert (may_write(game, 0), may_write(game, 1)) == (may, False)

    @pytest.mark.parametrize(
        ("hand", "reason"),
        [
            ("score:behind:white:3", Reason.SHEET_IN_ORDER),
            ("score:behind:white:4", Reason.MUST_CATCH_UP),
            ("e2-e4 score:behind:white:2", Reason.SHEET_IN_ORDER),
            ("e2-e4 score:behind:white:3", Reason.MUST_CATCH_UP),
            ("e2-e4 score:behind:black:3", Reason.SHEET_IN_ORDER),
            ("wait:5200 score:behind:white:9", Reason.SHORT_OF_TIME),
            ("wait:5200 e2-e4 clock score:behind:white:9", Reason.CATCH_UP_AFTER_FLAG),
            ("e2-e4 score:ahead", Reason.SHEET_IN_ORDER),
        ],
    )
    def test_a_sheet_that_is_behind(self, hand, reason):
        assert Played(hand, clock="1/90,30").reasons == [reason]


class TestDraws:
    @pytest.mark.parametrize(("first", "result"), [(2, "1/2-1/2"), (3, "*"), (NEVER, "*")])
    def test_a_ban(self, first, result):
        hand = "e2-e4 clock e7-e5 offer clock accept"
        assert Played(hand, no_draw_before=first).result == result

    def test_a_ban_leaves_claims_alone_but_a_wrong_one_is_no_offer(self):
        fifty = ROOKS.replace("0 70", "100 70")
        assert Played("claim:draw", fifty, no_draw_before=NEVER).result == "1/2-1/2"
        assert Played("claim:draw accept", ROOKS, no_draw_before=NEVER).result == "*"

    @pytest.mark.parametrize(
        ("clock", "announced"),
        [("15", False), ("10", True), ("15+1", True), ("15d1", True), ("40/15,15", True)],
    )
    def test_where_guidelines_iii_do_not_apply(self, clock, announced):
        hand = "arbiter:set:white:60 claim:quickplay"
        played = Played(hand, ROOKS, clock=clock, quickplay=announced)
        assert played.reasons == [Reason.NO_GUIDELINES]

    @pytest.mark.parametrize(
        ("hand", "result", "seconds"),
        [
            ("claim:quickplay wait:500", "*", (100, 900)),
            ("claim:quickplay accept", "*", (100, 900)),
            ("claim:quickplay arbiter:postpone wait:500 e2-e3 clock", "*", (0, 900)),
            ("claim:quickplay arbiter:postpone wait:500 arbiter:reject", "0-1", (0, 900)),
            ("claim:quickplay e2-e3 clock wait:5 arbiter:agree", "1/2-1/2", (100, 895)),
            ("claim:quickplay arbiter:reject wait:100", "0-1", (0, 1020)),
            ("e2 claim:quickplay arbiter:agree", "1/2-1/2", (100, 900)),
            ("e2-e3 claim:quickplay arbiter:agree", "*", (100, 900)),
            ("e2-e3 claim:quickplay arbiter:reject wait:5", "*", (95, 900)),
            ("e2-e3 claim:increment arbiter:agree clock", "*", (100, 900)),
            ("claim:increment accept", "1/2-1/2", (100, 900)),
            ("claim:increment decline arbiter:agree e2-e3 clock c3-c4 clock", "*", (105, 1025)),
            ("claim:increment arbiter:agree claim:quickplay arbiter:agree", "*", (100, 1020)),
            ("claim:increment arbiter:reject e2-e3 clock", "*", (100, 900)),
            ("claim:increment e2-e3 clock arbiter:agree", "*", (100, 900)),
            ("arbiter:add:white:20 claim:increment arbiter:agree", "*", (120, 900)),
            (AWAY + "wait:100 claim:quickplay arbiter:agree", "0-1", (0, 900)),
        ],
    )
    def test_guidelines_iii(self, hand, result, seconds):
        played = Played(f"wait:800 {hand}", ROOKS, clock="15", quickplay=True)
        assert (played.result, played.seconds) == (result, seconds)


def test_the_claims_on_offer_give_nothing_away():
    def offered(hand, fen=chess.STARTING_FEN, **more):
        return " ".join(map(make_act, open_claims(Played(hand, fen, **more).game)))

    usual = "claim:touch claim:illegal claim:flag claim:draw claim:displaced claim:setup"
    for hand in ("e2-e4 clock", ILLEGAL, "g1 e2-e4 clock", AWAY + "wait:999"):
        assert offered(hand, clock="15") == usual
    assert offered("", ROOKS) == "claim:touch claim:illegal claim:draw claim:displaced"
    assert offered("", clock="15", quickplay=True) == usual + " claim:quickplay claim:increment"
    assert offered("resign") == ""


@pytest.mark.parametrize(
    ("hand", "answers"),
    [
        ("", ""),
        ("claim:quickplay", "agree reject postpone"),
        ("claim:quickplay arbiter:postpone", "agree reject"),
        ("claim:increment", "agree reject"),
    ],
)
def test_the_answers_open_to_the_arbiter(hand, answers):
    game = Played(f"wait:800 {hand}", ROOKS, clock="15", quickplay=True).game
    assert [answer.call for answer in open_answers(game)] == answers.split()


@pytest.mark.parametrize(
    ("clock", "number", "reason"),
    [("15", 10, "board-turned"), ("15", 11, "board-stands"), ("90", 11, "board-turned")],
)
def test_under_a5_a_sideways_board_stays_after_ten_moves_each(clock, number, reason):
    fen = f"4k3/8/8/8/8/8/8/R3K3 w - - 0 {number}"
    assert Played("claim:board", fen, clock=clock).reasons == [reason]
