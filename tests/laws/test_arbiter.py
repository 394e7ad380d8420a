"""Articles 5 to 9, beyond the rows of cases/games.jsonl."""

import chess
import pytest

from hands import CASTLES, Played
from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError
from touchmove.laws import Game, Pace, Reason, Regulations, Status, Wing, state_of, step
from touchmove.laws.acts import Touch
from touchmove.wording.clocks import make_time_control

AWAY = "arbiter:leave "
SHUFFLE = "g1-f3 clock g8-f6 clock f3-g1 clock f6-g8 clock "
PROMOTION = "8/4P3/8/8/8/p6k/8/K7 w - - 0 1"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.mark.parametrize(
    ("clock", "hand", "seconds"),
    [
        ("90+30", "", (5430, 5430)),
        ("90+30", "wait:10 e2-e4 clock wait:5", (5450, 5425)),
        ("5d3", "wait:2 e2-e4 clock wait:5", (300, 298)),
        ("2/10,5", SHUFFLE, (900, 900)),
        ("1/10", SHUFFLE, (1800, 1800)),
        ("90+30", "e2-e4 no-clock wait:10", (5420, 5430)),
        ("90+30", "e2-e4 no-clock wait:10 clock wait:5", (5450, 5425)),
        ("90", "e2-e4 no-clock wait:10 e7-e5 clock wait:5", (5385, 5400)),
        ("90+30", "g1-g3 clock", (5430, 5550)),
        ("3+2", "g1-g3 clock", (182, 242)),
        ("90", "two-hands g1-g3 clock", (5400, 5520)),
        ("90", "two-hands g1-f3 clock", (5400, 5520)),
        ("90", "e2-e4 d2-d4 clock", (5400, 5400)),
        ("90+30", AWAY + "g1 e2-e4 clock wait:5 claim:touch wait:1", (5429, 5425)),
        ("90+30", "g1 e2-e4 clock wait:5", (5425, 5430)),
        ("90+30", AWAY + "g1 e2-e4 no-clock clock claim:touch", (5430, 5430)),
        ("90+30", AWAY + "e2-e4 no-clock g8 e7-e5 clock clock:white claim:touch", (5460, 5430)),
        ("1/90,30", AWAY + "g1 e2-e4 clock claim:touch", (5400, 5400)),
        ("1/90+0,30+30", "e2-e4 clock", (7230, 5400)),
        ("2/90+10,30+0", SHUFFLE, (7220, 7220)),
        ("90+30", "e2-e4 no-clock e7-e5 clock:black clock:white wait:1", (5459, 5460)),
        ("5+3", "e2-e4 no-clock e7-e5 clock clock wait:1", (305, 306)),
        ("5+3", "e2-e4 no-clock e7-e5 clock clock clock", (306, 366)),
        ("90+30", "e2-e4 no-clock e7-e5 no-clock clock:white clock:black wait:1", (5459, 5460)),
        ("90+30", "e2-e4 clock clock:white wait:1", (5460, 5429)),
        ("90+30", "e2-e4 no-clock clock:black", (5550, 5430)),
        ("15+10", AWAY + "g1-g3 clock clock clock wait:1", (920, 909)),
        ("90+30", "e2-e4 no-clock e7-e5 clock g1-f3 g1-g1 clock:white", (5430, 5580)),
        ("1/90+10,30+30", AWAY + "g1-g3 clock e7-e5 clock claim:illegal", (7210, 7360)),
        ("15", "claim:draw", (900, 960)),
        ("90", "e2 claim:draw", (5400, 5400)),
    ],
)
def test_the_time_left(clock, hand, seconds):
    assert Played(hand, clock=clock).seconds == seconds


@pytest.mark.parametrize(
    ("text", "pace"),
    [
        ("10", Pace.BLITZ),
        ("5+5", Pace.BLITZ),
        ("10+1", Pace.RAPID),
        ("45+14", Pace.RAPID),
        ("30+30", Pace.CLASSICAL),
        ("40/90,30+30", Pace.CLASSICAL),
        ("10d5", Pace.RAPID),
        ("40/5+0,4+3", Pace.BLITZ),
        ("40/5+0,4+4", Pace.RAPID),
        ("0.5d3", Pace.BLITZ),
    ],
)
def test_the_kind_of_game(text, pace):
    control = parse_time_control(text)
    assert (control.pace, make_time_control(control)) == (pace, text)


@pytest.mark.parametrize("text", ["", "0", "+30", "90,30", "40/90,20/60+0,30+10", "5+3d2", "ten"])
def test_a_bad_time_control_is_bad_input(text):
    with pytest.raises(InputError, match="not a time control"):
        parse_time_control(text)


@pytest.mark.parametrize("hand", ["no-clock", "e1-g1 no-clock", "a2-a5 no-clock"])
def test_the_turn_does_not_pass_without_a_whole_legal_move(hand):
    played = Played(hand, CASTLES, clock="90")
    assert (played.board.turn, played.game.offences) == (chess.WHITE, (0, 0))


def test_a_guided_clock_press_waits_for_the_move():
    played = Played("e1-g1 clock", CASTLES, clock="90", tournament=False)
    assert (played.board.turn, played.seconds) == (chess.WHITE, (5400, 5400))


def test_the_player_who_forgot_the_clock_can_lose_on_time():
    assert Played("e2-e4 no-clock wait:61", clock="1").result == "0-1"


def test_each_player_has_one_illegal_move():
    assert Played("clock e2-e4 clock clock", clock="90").result == "*"


def test_a_breach_is_no_illegal_move():
    played = Played("g1-g3 clock e2-e4 clock claim:touch", clock="90")
    assert (played.result, played.allowed) == ("*", "g1f3 g1h3")


def test_a_pawn_left_standing_after_en_passant_is_an_illegal_move():
    played = Played("e5-d6 clock", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", clock="90")
    assert (played.allowed, played.seconds) == ("e5d6", (5400, 5520))


def test_an_unreplaced_pawn_earns_no_increment_and_can_be_the_second_offence():
    assert Played("e7-e8 clock wait:5", PROMOTION, clock="90+30").seconds == (5430, 5545)
    assert Played("clock e7-e8 clock", PROMOTION, clock="90").result == "0-1"


def test_the_opponent_need_not_wait_for_the_clock_to_claim_a_breach():
    played = Played("wait:5 g1 d2-d4 claim:touch", clock="90+30")
    assert (played.last[0].reason, played.last[0].color) == (Reason.CLAIM_UPHELD, chess.WHITE)
    assert (played.game.turn.displaced, played.allowed) == ({}, "g1f3 g1h3")
    assert played.seconds == (5425, 5430)
    assert Played("two-hands g1-f3 claim:touch").last[0].duty.reason is Reason.ONE_HAND
    assert Played("g1-f3 claim:touch").reasons == [Reason.NO_BREACH]
    assert Played("e1 h1-f1 claim:touch", CASTLES).reasons == [Reason.NO_BREACH]


def test_a_mate_that_breaks_article_4_does_not_end_the_game():
    played = Played("e1 a1-a8 clock", BACK_RANK)
    assert (played.result, played.board.fen()) == ("*", BACK_RANK)
    assert played.allowed == "e1d1 e1d2 e1e2 e1f1 e1f2"


@pytest.mark.parametrize(
    ("fen", "move"),
    [(BACK_RANK.replace("0 1", "99 90"), "a1a8"), ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 90", "f1f7")],
)
def test_a_fifty_move_claim_may_declare_a_move_that_would_end_the_game(fen, move):
    played = Played(f"claim:draw:{move}", fen)
    assert (played.result, played.reasons) == ("1/2-1/2", [Reason.FIFTY_MOVES])


def test_a_flag_draws_if_the_seventy_five_moves_run_out_before_any_mate():
    fen = "8/8/4k3/8/8/8/R7/4K3 b - - {} 120"
    drawn, lost = (Played("wait:301", fen.format(n), clock="5").game.outcome for n in (144, 140))
    assert (drawn.result, drawn.is_reading) == ("1/2-1/2", True)
    assert (lost.result, lost.is_reading, lost.unproved) == ("1-0", False, False)


def test_mate_takes_precedence_over_seventy_five_moves():
    assert Played("a1-a8", BACK_RANK.replace("0 1", "149 90")).result == "1-0"


@pytest.mark.parametrize("end", ["wait:61", "resign"])
def test_castling_that_mates_ends_the_game_at_once(end):
    fen = "4rkr1/4p1p1/8/8/8/8/8/R4K1R w H - 0 1"
    assert Played(f"f1-g1 h1-f1 {end}", fen, clock="1", chess960=True).result == "1-0"


@pytest.mark.parametrize("end", ["wait:61", "resign"])
def test_a_made_move_stands_when_the_game_ends(end):
    played = Played(f"e1-e2 {end}", "4k3/8/8/8/8/8/P3r3/4K3 w - - 0 1", clock="1")
    assert (played.result, played.game.plies[0].san) == ("1/2-1/2", "Kxe2")


def test_fivefold_repetition_needs_no_claim():
    assert Played(SHUFFLE * 3).result == "*"
    assert Played(SHUFFLE * 4).game.outcome.reason is Reason.FIVEFOLD


def test_a_claim_one_move_early_is_wrong_unless_the_move_is_declared():
    fen = "4k3/8/8/8/8/8/P7/R3K3 w - - 99 90"
    assert Played("claim:draw", fen).result == "*"
    assert Played("claim:draw:a1b1", fen).result == "1/2-1/2"
    assert Played("claim:draw:a2a3 e1", fen).allowed == "a2a3"


def test_an_en_passant_right_makes_the_position_different():
    shuffle = "e8-d8 clock e1-d1 clock d8-e8 clock d1-e1 clock "
    played = Played(f"e2-e4 clock {shuffle * 2} claim:draw", "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1")
    assert (played.result, played.reasons[0]) == ("*", Reason.EN_PASSANT_DIFFERS)


@pytest.mark.parametrize(
    ("hand", "result"),
    [
        ("offer accept", "*"),
        ("e2-e4 offer clock accept", "*"),
        ("e2-e4 clock e7-e5 offer clock accept", "1/2-1/2"),
        ("e2-e4 clock e7-e5 offer clock g1 accept", "*"),
        ("e2-e4 clock e7-e5 offer clock decline accept", "*"),
        ("e2-e4 clock e7-e5 clock g1 offer:black accept", "1/2-1/2"),
        ("e2-e4 clock e7-e5 clock claim:draw accept", "*"),
        ("e2-e4 clock e7-e5 offer clock claim:draw:g1g3 accept", "1/2-1/2"),
        ("e2-e4 clock e7-e5 offer clock g1 offer accident decline accept", "1/2-1/2"),
        ("e2-e4 clock e7-e5 clock g1 claim:draw accept", "1/2-1/2"),
        (AWAY + "e2-e4 clock e7-e5 clock g1-g3 clock a7-a6 offer clock arbiter:come accept", "*"),
        (AWAY + "e2-e4 clock e7-e5 clock g1-g3 offer clock arbiter:come accept", "1/2-1/2"),
    ],
)
def test_draw_offers(hand, result):
    assert Played(hand).result == result


def test_nothing_changes_once_the_game_is_over():
    played = Played("resign e2-e4 clock wait:9 e5", clock="5")
    assert (played.result, played.seconds) == ("0-1", (300, 300))
    assert played.reasons == [Reason.GAME_IS_OVER]


def test_a_two_handed_move_may_be_put_back_unless_it_has_ended_the_game():
    castled = Played("two-hands e1-g1 h1-f1", CASTLES)
    assert castled.reasons == [Reason.CASTLED, Reason.TWO_HANDS_PUT_BACK]
    assert Reason.TWO_HANDS_PUT_BACK not in Played("two-hands a1-a8", BACK_RANK).reasons


def test_two_hands_do_not_outlast_the_restored_turn():
    played = Played("two-hands e2-e4 clock e2-e4 clock", clock="90")
    assert (played.result, played.game.offences, played.board.turn) == ("*", (0, 1), chess.BLACK)


def test_a_declared_move_does_not_hide_a_repetition_on_the_board():
    outcome = Played(SHUFFLE * 2 + "claim:draw:e2e4").game.outcome
    assert (outcome.reason, outcome.san) == (Reason.THREEFOLD, "")


def test_a_successful_declared_move_is_kept_for_the_sheet():
    hand = (SHUFFLE * 2).removesuffix("f6-g8 clock ") + "claim:draw:f6g8"
    assert Played(hand).game.outcome.san == "Ng8"


def test_a_second_offence_loses_even_if_it_would_mate():
    fen = "6k1/4Pppp/8/8/8/8/8/K7 w - - 0 1"
    assert Played("e7-e8 clock", fen, clock="90").result == "1-0"
    assert Played("clock e7-e8 clock", fen, clock="90").result == "0-1"


def test_an_upheld_claim_takes_the_move_off_the_periods_count():
    hand = "g1 e2-e4 clock claim:touch g1-f3 clock "
    assert Played(hand, clock="2/90,30").seconds == (5400, 5400)
    assert Played(hand, clock="1/90,30").seconds == (7200, 5400)


def test_time_that_a_taken_back_move_had_earned_and_used_is_a_fallen_flag():
    played = Played(AWAY + "g1 e2-e4 no-clock wait:120 claim:touch", clock="1/1,30")
    assert (played.result, played.seconds) == ("0-1", (0, 60))


def test_a_move_with_two_hands_and_no_press_is_only_a_breach():
    played = Played(AWAY + "two-hands e2-e4 no-clock claim:touch", clock="90")
    assert (played.allowed, played.seconds, played.game.offences) == ("e2e4", (5400, 5400), (0, 0))
    assert played.last[0].article == "4.1"
    pressed = Played(AWAY + "two-hands e2-e4 no-clock arbiter:come clock", clock="90")
    assert pressed.seconds == (5400, 5520)


def test_a_stalemating_breach_cites_its_own_article():
    played = Played("e1 b1-b6 clock", "k7/8/8/8/8/8/8/1Q2K3 w - - 0 1")
    assert (played.result, played.last[0].article) == ("*", "5.2.1")


@pytest.mark.parametrize(
    ("start", "refusal"), [("b1 ", "d2-d4 clock "), (AWAY + "b1 ", "d2-d4 clock claim:touch ")]
)
def test_refusals_are_counted_on_one_move(start, refusal):
    twice = Played(start + refusal * 2)
    assert (twice.result, twice.reasons[1]) == ("*", Reason.LAST_WARNING)
    assert Played(f"{start}{refusal * 2} b1-c3 clock e7-e5 clock g1 {refusal}").result == "*"


def test_an_illegal_declared_move_is_no_accident():
    assert Played("claim:draw:g1g3 accident").allowed == "g1f3 g1h3"
    assert len(Played("claim:draw:e7e5").game.allowed) == 20


@pytest.mark.parametrize(
    ("hand", "position"),
    [
        ("a7-b8 a7-off", "1Q6/7k/8/8/8/8/8/4K3"),
        ("a7-off", "1r6/P6k/8/8/8/8/8/4K3"),
        ("a7-a8=N a7-off", "1r6/P6k/8/8/8/8/8/4K3"),
    ],
)
def test_a_removed_pawn_is_a_queen_only_if_it_was_pushed_and_not_replaced(hand, position):
    played = Played(f"{hand} clock", "1r6/P6k/8/8/8/8/8/4K3 w - - 0 1")
    assert (played.board.board_fen(), played.game.offences) == (position, (0, 1))


@pytest.mark.parametrize(
    ("hand", "excused"),
    [("g1", True), ("g1-g1", False), ("g1 g1-e2", False), ("h1-h1 g1", True), ("g1-g3", False)],
)
def test_only_a_piece_that_never_left_its_square_is_an_accident(hand, excused):
    assert Played(hand).game.turn.may_be_accident is excused
    assert (len(Played(f"{hand} accident").game.allowed) == 20) is excused


def test_waving_away_what_a_board_misread():
    assert len(Played("g1-f3 wave-away").game.allowed) == 20
    assert Played("claim:draw:e2e4 g1 wave-away").allowed == "e2e4"
    assert Played(AWAY + "g1 e2-e4 clock e7 wave-away claim:touch").allowed == "g1f3 g1h3"
    assert Played(AWAY + "g1 e2-e4 clock wave-away claim:touch").reasons == [Reason.NO_BREACH]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("40/90+30, 30", "40/90,30+30"),
        ("40/90 then 30, + 30", "40/90,30+30"),
        ("40/90+30:30+30", "40/90,30+30"),
        ("40/120+0,20/60+0,15+30", "40/120+0,20/60+0,15+30"),
    ],
)
def test_the_spellings_of_a_time_control(text, meaning):
    assert make_time_control(parse_time_control(text)) == meaning


@pytest.mark.parametrize(
    ("text", "why"),
    [("0+5", "no time to start"), pytest.param(" " * 20_000, "minutes", id="spaces")],
)
def test_a_refused_time_control_says_why(text, why):
    with pytest.raises(InputError, match=why):
        parse_time_control(text)


def test_a_long_game_keeps_no_history_for_each_ply():
    moves = [chess.Move.from_uci(uci) for uci in ("g1f3", "g8f6", "f3g1", "f6g8")] * 100
    game = Game.start(chess.Board(), moves=moves)
    assert sum(len(ply.board.move_stack) for ply in game.plies) == 0
    assert len(game.turn.board.move_stack) == 150
    assert [game.at(ply).turn.board.is_repetition(3) for ply in (7, 8)] == [False, True]


def test_new_regulations_apply_from_now_on():
    game = Played("", CASTLES).game.with_regulations(Regulations(rook_first=True))
    assert chess.Move.from_uci("e1g1") in step(game, Touch(chess.H1))[0].allowed


@pytest.mark.parametrize(
    ("hand", "statuses"),
    [
        ("", (Status.OPEN, Status.OPEN)),
        ("h1", (Status.FORFEITED, Status.BOUND)),
        ("e1 h1", (Status.OPEN, Status.BOUND)),
        ("h1-g1 clock a7-a6 clock a1-b1 clock", (Status.LOST, Status.LOST)),
    ],
)
def test_how_the_castling_rights_stand(hand, statuses):
    turn = Played(hand, CASTLES).game.turn
    assert tuple(state_of(turn, chess.WHITE, wing).status for wing in Wing) == statuses
    assert state_of(Played("").game.turn, chess.BLACK, Wing.KINGSIDE).status is Status.NOT_NOW


def test_what_the_board_asks_of_a_turn():
    turn = Played("e5-d6", "4k3/8/8/2ppP3/8/8/8/4K3 w - d6 0 2").game.turn
    assert turn.promoting_pawn is None
    assert Played("e7-d8", PROMOTION).game.turn.promoting_pawn.square == chess.D8
