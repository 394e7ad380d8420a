import chess
import pytest

from touchmove.laws import Reason, Regulations
from touchmove.laws.acts import parse_act
from touchmove.record.setup import Opponent
from touchmove.wood.reading import placement
from wood.emulator import CASTLING, Bench, clock

CAPTURE = "4k3/8/8/4n3/8/8/8/B3K2R w K - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1"
START = chess.STARTING_FEN
AWAY = {"watched": False}


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("fen", "script", "move"),
    [
        (START, "e2. 0.3 e3P 0.9 e3. 0.2 e4P", "e2e4"),
        (START, "e4P 0.1 e2.", "e2e4"),
        (START, "g1. 0.4 g1N 1 e2. 1 e4P", "e2e4"),
        (START, "e2. 1 e4P 2 e4. 0.4 e4P 2", "e2e4"),
        (START, "tick e2. e3P 1.5 tick e3. e4P", "e2e4"),
        (CAPTURE, "a1. 1 e5B", "a1e5"),
        (CAPTURE, "e5. 1 a1. 1 e5B", "a1e5"),
        (CAPTURE, "a1. 1 e5. 1 e5B f5n 0.3 f5.", "a1e5"),
        (CAPTURE, "e5. g6n 0.3 g6. a1. e5B", "a1e5"),
        (CAPTURE, "a1. d4B 0.2 e5. 0.6 g6n 0.2 g6. d4. e5B", "a1e5"),
        (CAPTURE, "a1. e5. 2 e5B", "a1e5"),
        (EN_PASSANT, "e5. 1 d6P 2 d5. 1", "e5d6"),
        (EN_PASSANT, "d5. 1 e5. 1 d6P", "e5d6"),
        (PROMOTION, "a7. a8P 2 a8. 1 a8N", "a7a8n"),
        (PROMOTION, "a8Q 2 a7.", "a7a8q"),
        (PROMOTION, "a8Q 0.5 a8. a8R 5 a7.", "a7a8r"),
        (PROMOTION, "a8Q 2 a8. 2 a8Q 2 a7.", "a7a8q"),
        (PROMOTION, "b8. 1 b8R 2 a7.", "a7b8r"),
        (PROMOTION, "b8R 2 a7. 2", "a7b8r"),
        (PROMOTION, "b8. 1 a7. 1 b8P 2 b8R", "a7b8r"),
        (CASTLING, "e1. f1K 0.3 f1. g1K 2 h1. 1 f1R", "e1g1"),
        (CASTLING, "h1. 0.4 h1R 1 e1. g1K h1. f1R", "e1g1"),
        (CASTLING, "h1. 0.1 e1. 2 f1R g1K", "e1g1"),
        (CASTLING, "e1. 1 h1. 1 f1R 2 g1K", "e1g1"),
        (CASTLING, "a1. c1K d1R e1.", "e1c1"),
        (CASTLING, "e1. g1K h1. f1R 2 g1. 2 g1K", "e1g1"),
    ],
)
def test_an_honest_move_is_no_fault(fen, script, move, turned):
    with_lever = Bench(fen, turned=turned).play(f"{script} clock")
    without = Bench(fen, turned=turned, lever=False, setup=AWAY)
    without.play(f"{script.replace('tick', '')} 0.1").watcher.press()
    assert (with_lever.moves, with_lever.accusations) == (move, [])
    assert without.moves == move
    assert without.accusations == [] or "tick" in script


@pytest.mark.parametrize(
    "script",
    [
        "h1. 0.6 h1R 1 e1. g1K h1. f1R",
        "h1. 0.6 e1. 1 g1K f1R",
        "h1. f1R e1. g1K",
        "h1. 1 f1R 2 e1. 1 g1K",
    ],
)
@pytest.mark.parametrize("watched", [True, False])
def test_castling_with_the_rook_first_is_taken_back_at_once_or_on_a_claim(script, watched):
    bench = Bench(CASTLING, control="5", setup={"watched": watched}).play(f"{script} clock")
    assert (Reason.BREACH_SEEN if watched else Reason.BREACH_STANDS) in bench.reasons
    if not watched:
        bench.watcher.claim()
    assert (bench.moves, bench.astray, bench.controller.paused) == ("", "e1 f1 g1 h1", True)
    bench.play("g1. 1 e1K f1. 1 h1R 1 h1. f1R clock clock")
    assert bench.moves == "h1f1"


def test_with_no_clock_the_arbiter_steps_in_at_the_opponents_lift_which_binds_nobody():
    bench = Bench(CASTLING, lever=False).play("h1. f1R e1. g1K 1 a7. 1")
    assert (bench.reasons.count(Reason.BREACH_SEEN), bench.astray) == (1, "a7 e1 f1 g1 h1")
    bench.play("a7p g1. e1K f1. h1R 2 h1. f1R 2 b7. b6p 2 a2. 1")
    assert (bench.moves, bench.reasons.count(Reason.BREACH_SEEN)) == ("h1f1 b7b6", 1)


def test_a_claim_before_a_watching_arbiter_is_answered():
    bench = Bench(CASTLING, lever=False).play("h1. f1R e1. g1K 2")
    bench.watcher.claim()
    assert Reason.BREACH_SEEN in bench.reasons and Reason.ALREADY_PUT_RIGHT not in bench.reasons
    bench.watcher.claim()
    assert bench.reasons[-1] is Reason.ALREADY_PUT_RIGHT


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("lever", "before", "after"),
    [
        (True, "clock 2", "a7. a6p clock"),
        (True, "clock 2 clock 2", "2 clock a7. a6p clock"),
        (False, "1 a7. 1", "a6p 2 a2. 1"),
    ],
)
def test_a_move_taken_back_for_a_misread_lift_stands_once_that_is_waved_away(
    lever, before, after, turned
):
    bench = Bench(CASTLING, lever=lever, control="5", turned=turned)
    assert bench.play(f"h1. 1 h1R e1. g1K h1. f1R {before}").watcher.shows_refused_move
    bench.watcher.wave_away()
    assert (bench.astray, bench.controller.paused) == ("", False)
    assert (bench.play(after).moves, bench.game.offences) == ("e1g1 a7a6", (0, 0))


def test_a_wave_makes_no_move_of_pieces_that_are_half_put_back():
    bench = Bench(CASTLING).play("h1. 1 h1R e1. g1K h1. f1R clock 1 g1. e1K 2")
    bench.watcher.wave_away()
    assert (bench.play("2").moves, bench.astray) == ("", "f1 h1")
    assert bench.play("f1. h1R clock 2 e1. g1K h1. f1R clock").moves == "e1g1"


def test_a_new_piece_that_has_stood_on_its_square_is_chosen():
    bench = Bench(PROMOTION).play("a8Q 5")
    assert (bench.game.allowed, bench.astray) == ({chess.Move.from_uci("a7a8q")}, "")
    bench.play("a8. 1 a8R 2 a7. clock")
    assert (Reason.BREACH_SEEN in bench.reasons, bench.astray) == (True, "a7 a8")
    assert bench.play("a8. a7P clock 2 a8Q a7. clock").moves == "a7a8q"


@pytest.mark.parametrize("square", ["a8", "b8"])
def test_a_press_with_the_pawn_left_beside_its_new_piece_is_an_illegal_move(square):
    bench = Bench(PROMOTION).play(f"{square}Q 2 clock 1")
    assert Reason.ILLEGAL_MOVE in bench.reasons
    assert (bench.game.offences, bench.astray) == ((0, 1), square)


@pytest.mark.parametrize("pause", ["", "2"])
def test_the_second_of_two_moves_must_go_back(pause):
    bench = Bench().play(f"g1. 0.6 f3N {pause} e2. 0.6 e4P clock 1")
    assert (bench.moves, bench.astray, bench.game.offences) == ("g1f3", "e2 e4", (0, 0))
    assert bench.play("e4. e2P 2 e7. e5p clock").moves == "g1f3 e7e5"


def test_a_lifted_rook_forfeits_castling_while_it_is_in_the_air():
    bench = Bench(CASTLING).play("h1. 0.5")
    assert Reason.CASTLING_FORFEITED in bench.reasons


def test_a_long_stay_is_a_release():
    bench = Bench(setup=AWAY).play("e2. e3P 1.2 e3. e4P clock")
    assert bench.game.breach and bench.game.breach.turn.allowed == {chess.Move(chess.E2, chess.E3)}


def test_chess960_castling_with_the_king_in_the_hand():
    bench = Bench("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", chess960=True)
    bench.play("f1. 1 g1. 1 f1R 2 g1K clock")
    assert (bench.moves, bench.accusations) == ("f1g1", [])


def test_with_no_clock_the_opponents_first_lift_is_the_press():
    bench = Bench(lever=False).play("e2. e4P 0.2 e7. 0.4 e7p")
    assert bench.moves == ""
    bench.play("g8. 0.6")
    assert bench.hand == "e2 e2-e4 clock g8"


def test_with_no_clock_the_reply_may_begin_with_its_victim():
    bench = Bench(lever=False).play("e2. e4P d7. d5p d5. e4. d5P 2 d5. 1 d8. 1 d5q b1. c3N")
    assert (bench.moves, bench.accusations) == ("e2e4 d7d5 e4d5 d8d5", [])


@pytest.mark.parametrize("seen", ["d4P 0.2 d4.", "e4P 0.2 e4.", "e6P 0.2 e6."])
def test_with_no_clock_the_replys_victim_may_be_seen_as_it_is_carried_off(seen):
    bench = Bench(lever=False).play(f"e2. e4P d7. d5p e4. d5P 2 d5. 0.5 {seen} d8. 1 d5q 2")
    assert (bench.moves, bench.game.turn.made.uci()) == ("e2e4 d7d5 e4d5", "d8d5")


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        ("a6. b6Q 0.7 b6. 0.7 a7. 1 b6p b5Q 0.2 b5.", "a6b6 a7b6"),
        ("a6. c8Q 0.5 c8. 1 f8. 0.8 c8r b7Q 0.1 b7.", "a6c8 f8c8"),
    ],
)
def test_with_no_clock_a_victim_seen_after_the_reply_has_made_no_other_move(script, moves):
    bench = Bench("5r1k/p7/Qp6/8/8/8/8/4K3 w - - 0 1", lever=False)
    assert bench.play(f"{script} 2 e1. 1").moves == moves


@pytest.mark.parametrize("reply", ["c5. b6P 0.3 b5.", "b5. c5. b6P"])
def test_with_no_clock_a_pawn_that_slid_is_still_taken_en_passant(reply):
    bench = Bench("4k3/1p6/8/2P5/8/8/8/4K3 b - - 0 1", lever=False)
    assert bench.play(f"b7. b6p b6. b5p {reply} 2").moves == "b7b5"


def test_a_breach_can_be_claimed_until_the_reply_is_made():
    bench = Bench(CASTLING, lever=False, setup=AWAY).play("h1. f1R e1. g1K 1 a7. 1")
    assert bench.watcher.may_claim
    bench.watcher.claim()
    assert Reason.CLAIM_UPHELD in bench.reasons
    late = Bench(CASTLING, lever=False, setup=AWAY).play("h1. f1R e1. g1K 1 a7. a6p 1.5")
    assert not late.watcher.may_claim


def test_a_forgotten_press_is_not_made_up():
    bench = Bench(control="5").play("e2. e4P 2 e7. 1")
    assert bench.moves == ""
    bench.play("e5p")
    assert (bench.moves, bench.game.clock.running) == ("e2e4", chess.WHITE)


def test_starting_the_clock_is_no_press():
    bench = Bench().play("clock 1 clock 1 e2. e3P e3. e4P clock")
    assert (bench.moves, bench.accusations) == ("e2e4", [])


def test_the_clock_may_stand_on_either_side():
    bench = Bench().play("clock 1 e2. e4P clock e7. e5p clock g1. f3N clock 2")
    assert (bench.moves, bench.accusations) == ("e2e4 e7e5 g1f3", [])
    assert Reason.CLOCK_WITHOUT_MOVE in bench.play("clock 1").reasons


def test_a_press_may_be_reported_before_the_piece():
    bench = Bench().play("e2. clock 0.2 e4P")
    assert (bench.moves, bench.accusations) == ("e2e4", [])


@pytest.mark.parametrize("pause", ["1", ""])
def test_an_illegal_move_is_penalised_once(pause):
    bench = Bench().play(f"e2. e5P clock {pause} clock {pause} e5. e2P 1 e2. e4P clock")
    assert bench.reasons.count(Reason.ILLEGAL_MOVE) == 1
    assert (bench.moves, bench.game.offences) == ("e2e4", (0, 1))


def test_the_clock_waits_until_the_wood_agrees():
    bench = Bench(control="5").play("e2. e5P clock 1 30")
    assert (bench.astray, bench.controller.paused) == ("e2 e5", True)
    bench.play("d2. 2 d2P e5. 2 e2P 1")
    assert (bench.astray, bench.controller.paused) == ("", False)
    assert bench.controller.clock_now().remaining[chess.WHITE] > 297
    assert bench.game.turn.touches == (chess.E2,)


def test_toppled_pieces_are_no_touches():
    bench = Bench().play("g1. h2. 0.1 g2. 2")
    assert bench.astray == "g1 g2 h2"
    bench.play("g3P 3 g3. g2P h2P g1N e2. e4P clock")
    assert bench.hand == "e2-e4 clock"


def test_nothing_is_inferred_across_a_reconnection():
    bench = Bench(CASTLING).play("h1. 0.2")
    bench.watcher.lose()
    bench.play("5 h1R 1 e1. g1K h1. f1R clock")
    assert (bench.moves, bench.accusations) == ("e1g1", [])


def test_a_lost_message_makes_no_lift():
    bench = Bench(CASTLING, control="5").play("h1.")
    bench.pieces[chess.H1] = "R"
    bench.send(b"\x8e\x00" + clock(False))
    assert bench.play("1").controller.paused
    bench.send(bench.dump())
    bench.play("1 e1. g1K h1. f1R clock")
    assert (bench.moves, bench.accusations) == ("e1g1", [])


@pytest.mark.parametrize("when", ["h1. 1 h1R | e1. g1K h1. f1R clock", "h1. f1R e1. g1K 2 | clock"])
def test_a_lift_can_be_waved_away(when):
    before, after = when.split("|")
    bench = Bench(CASTLING).play(before)
    bench.watcher.wave_away()
    bench.play(after)
    assert "wave-away" in bench.hand
    assert (bench.moves, bench.game.breach) == ("e1g1", None)


@pytest.mark.parametrize("watched", [True, False])
def test_one_key_waves_a_breach_away_though_the_reply_has_begun(watched):
    bench = Bench(CASTLING, lever=False, setup={"watched": watched}).play("h1. f1R e1. g1K 1 a7. 1")
    bench.watcher.wave_away()
    assert not bench.watcher.may_claim
    assert bench.play("a6p 1 a2. 1").moves == "e1g1 a7a6"


@pytest.mark.parametrize("lever", [True, False])
@pytest.mark.parametrize(
    ("kings", "result"),
    [
        ("e1. 1 e4K 2 e8. 1 d5k", "1-0"),
        ("e8. 1 e5k 2 e1. 1 d4K", "0-1"),
        ("e1. e8. 1 e4K e5k", "1/2-1/2"),
        ("e1. e8. e4K e5k 0.2 e5. d5k", "1-0"),
    ],
)
def test_kings_in_the_centre_give_the_result(kings, result, lever):
    bench = Bench(lever=lever).play("a2. a3P clock a7. a6p clock" if lever else "a2. a3P a7. a6p")
    bench.play(f"2 {kings} 1")
    assert (bench.moves, bench.game.result) == ("a2a3 a7a6", result)
    assert not {Reason.ILLEGAL_MOVE, Reason.WRONG_WAY} & set(bench.reasons)


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        ("e1. d1K 2 d1. 1 e4K e8. d5k", "e1d1"),
        ("e1. g1K h1. f1R 2 g1. 1 e4K 1 e8. d5k", "e1g1"),
        ("e1. g1K h1. f1R g1. e4K e8. d5k", "e1g1"),
    ],
)
def test_the_last_move_may_be_the_kings(script, moves):
    bench = Bench(CASTLING, lever=False).play(f"{script} 1")
    assert (bench.moves, bench.game.result, bench.accusations) == (moves, "1-0", [])


@pytest.mark.parametrize("before", ["e2. e5P clock 1", "a2. b2. 1"])
def test_the_kings_give_the_result_even_while_squares_differ(before):
    bench = Bench().play(before)
    assert bench.astray
    assert bench.play("e1. e4K e8. d5k 1.5").game.result == "1-0"


def test_kings_left_in_the_centre_do_not_end_the_next_game():
    bench = Bench()
    bench.watcher.lose()
    bench.device.pieces = placement(chess.BaseBoard("8/8/8/3k4/4K3/8/8/8"))
    assert bench.play("5").game.result == "*"


@pytest.mark.parametrize("pause", ["", "1"])
@pytest.mark.parametrize("reply", ["d5. clock | e4. d5P", "e4. clock | d5P"])
def test_a_reply_may_begin_before_the_press(reply, pause):
    bench = Bench().play(f"e2. e4P clock d7. d5p {reply.replace('|', pause)} clock 1")
    assert (bench.moves, bench.accusations) == ("e2e4 d7d5 e4d5", [])


def test_pieces_tidied_after_the_clock_is_stopped_accuse_nobody():
    bench = Bench(control="5").play("e2. e4P clock e7. e5p clock tick stop")
    bench.play("e4. 1 e2P 2 g1. 1 g1N e5. 1 e7p 2 clock 1")
    assert (bench.hand.count("clock"), bench.game.turn.touches, bench.accusations) == (2, (), [])
    assert bench.controller.paused
    assert not bench.play("e2. e4P e7. e5p tick").controller.paused


def test_a_mate_counts_though_the_clock_is_stopped_at_once():
    bench = Bench("7k/8/6K1/8/8/8/8/R7 w - - 0 1").play("tick a1. a8R stop 1.5")
    assert bench.game.result == "1-0"


def test_a_king_that_reaches_the_centre_legally_for_the_result_has_not_moved():
    bench = Bench("7k/p7/8/8/8/4K3/P7/8 w - - 0 9").play("e3. e4K 2 h8. 1 d5k 1")
    assert (bench.moves, bench.game.result) == ("", "1-0")


@pytest.mark.parametrize(
    "script",
    [
        "e3. e4K",
        "e3. 1 d5. 0.2 d5k 1 e4K",
        "d5. 1 d5k 1 e3. 1 e4K",
        "e3. d5. 1 d5k e3K 2 e3. 1 e4K",
        "e3. 1 e4K 1 d5. 1 d5k",
    ],
)
def test_a_king_that_steps_up_to_the_other_gives_no_result(script):
    bench = Bench("8/p7/8/3k4/8/4K3/P7/8 w - - 0 9").play(f"{script} 3 clock 1")
    assert (bench.game.result, bench.game.offences) == ("*", (0, 1))


@pytest.mark.parametrize("lever", [True, False])
@pytest.mark.parametrize("mover", "wb")
@pytest.mark.parametrize(
    ("script", "result"),
    [
        ("e3. d5. 1 e4K d5k", "1-0"),
        ("e3. 1 d5. 1 d5k 2 e4K", "1-0"),
        ("d5. 1 e3. 0.2 d4K 2 d5k", "1/2-1/2"),
        ("e3. d5. 1 d5k e3K 0.2 e3. e4K", "1-0"),
    ],
)
def test_of_two_lifted_kings_one_may_return_to_its_own_square(script, result, mover, lever):
    bench = Bench(f"8/p7/8/3k4/8/4K3/P7/8 {mover} - - 0 9", lever=lever).play(f"2 {script} 2")
    assert (bench.moves, bench.game.result) == ("", result)
    assert set(bench.accusations) <= {Reason.DRAW_OFFERED}


@pytest.mark.parametrize("watched", [True, False])
def test_a_draw_by_the_kings_earns_no_warning_and_keeps_to_a_ban(watched):
    script = "a2. a3P clock a7. a6p clock 2 e1. e8. 1 e4K e5k 1"
    bench = Bench(setup={"watched": watched}).play(script)
    assert bench.game.result == "1/2-1/2" and Reason.OFFER_MISTIMED not in bench.reasons
    banned = Bench(setup={"watched": watched, "regulations": Regulations(no_draw_before=30)})
    assert banned.play(script).game.result == "*"


def test_two_lifted_kings_give_the_result_while_squares_differ():
    bench = Bench("8/p7/8/3k4/8/4K3/P7/8 w - - 0 9").play("a2. a5P clock 1")
    assert bench.astray
    assert bench.play("e3. d5. 1 e4K d5k 2").game.result == "1-0"


def test_guided_play_waits_for_a_refused_move_to_go_back():
    bench = Bench(CASTLING, setup={"tournament": False}).play("h1. 1 h1R e1. g1K 2")
    assert bench.astray == "e1 g1"
    bench.play("g1. e1K h1. g1R clock")
    assert bench.moves == "h1g1"


def test_a_take_back_waits_for_the_wood():
    bench = Bench(setup={"tournament": False}).play("e2. e4P clock 2")
    bench.controller.take_back()
    assert bench.play("1").astray == "e2 e4"
    assert bench.play("e4. 2 e2P clock d2. d4P clock").moves == "d2d4"


def test_making_the_computers_move_is_no_touch():
    bench = Bench(control="5", turned=True, setup={"opponent": Opponent(chess.BLACK)})
    bench.play("e2. e4P clock 1")
    for act in "g8-f6", "clock":
        bench.controller.act(parse_act(act))
    assert (bench.play("1").astray, bench.controller.paused) == ("f6 g8", True)
    assert bench.watcher.lights == {63 - chess.F6, 63 - chess.G8}
    bench.play("g8. 2 f6n 0.3 f6. 0.8 f6n clock 2")
    assert (bench.game.turn.touches, bench.accusations, bench.controller.paused) == ((), [], False)


def test_a_turn_that_ends_by_a_button_leaves_no_move_behind():
    bench = Bench(START, lever=False).play("e2. e4P 2")
    bench.controller.hand_over()
    bench.play("0.2 e7. 0.6 e5p 2 g1. 1")
    assert (bench.moves, bench.accusations) == ("e2e4 e7e5", [])


def test_the_wood_waits_while_a_loss_is_being_decided():
    bench = Bench(START, lever=False).play("g1. g3N 2 e7. 1 e7p g3. g1N 2")
    bench.controller.search_aside = lambda search: False
    bench.play("g1. g3N 2 e7. 1")
    assert bench.controller.is_deciding
    bench.controller.decide()
    assert bench.game.result == "0-1"
