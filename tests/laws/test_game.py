"""What the rest of the program asks of a game and its turn."""

import chess
import pytest
from chess import BLACK, WHITE
from msgspec.structs import replace

from hands import CASTLES, Played
from touchmove import laws
from touchmove.files.times import parse_time_control
from touchmove.laws import Conditions, Dial, Game, Reason
from touchmove.laws.acts import make_act, parse_act
from touchmove.laws.mishaps import looks_like_an_array

AWAY = "arbiter:leave "
ROOKS = "8/8/3k4/8/8/2r5/4R3/4K3 w - - 0 70"
PAWNS = "3r4/2P1P3/7k/8/8/8/P7/K7 w - - 0 30"
PASSANT = "4k3/7p/8/3pP3/8/8/P7/4K3 w - d6 0 2"
SHUFFLE = "g1-f3 clock g8-f6 clock f3-g1 clock f6-g8 clock "
WRONG_ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/{} w - - 0 {}"


@pytest.mark.parametrize(
    ("hand", "act", "elapsed", "winner"),
    [
        ("", "e2", 0, None),
        ("", "e2", 301, BLACK),
        ("e2-e4 clock", "e7", 301, WHITE),
        (AWAY, "e2", 301, None),
        *((AWAY, call, 301, BLACK) for call in ("claim:flag", "claim:touch", "arbiter:come")),
        ("", "resign", 0, BLACK),
        ("", "resign:black", 0, WHITE),
        ("", "resign:black", 301, BLACK),
        ("e2-e4 clock", "resign", 0, WHITE),
        ("g1-g3", "clock", 0, None),
        ("clock g1-g3", "clock", 0, BLACK),
        ("clock g1-g3", "g1", 0, None),
        ("clock g1-f3", "clock", 0, None),
        ("clock two-hands g1-f3", "clock", 0, BLACK),
        ("clock g1-f3 clock", "clock", 0, None),
        (f"clock {AWAY} g1-g3", "clock", 0, None),
        (f"clock {AWAY} g1-g3 clock", "claim:illegal", 0, BLACK),
        (f"clock {AWAY} g1-g3 clock", "e7", 0, None),
        (f"clock {AWAY} g1-g3 clock e7-e5 clock", "claim:illegal", 0, None),
    ],
)
def test_the_mating_search_is_asked_ahead_only_where_a_loss_may_come(hand, act, elapsed, winner):
    asked = laws.mate_in_question(Played(hand, clock="5").game, parse_act(act), elapsed)
    assert (asked and asked[1]) is winner


@pytest.mark.parametrize("to_lose", [1, 2, 3, 4, 5])
def test_only_the_last_illegal_move_asks_ahead(to_lose):
    rules = laws.Regulations(illegal_moves_to_lose=to_lose)
    for count in range(to_lose + 1):
        game = Conditions(regulations=rules, offences=(0, count)).game()
        assert bool(laws.mate_in_question(game, parse_act("clock"), 0)) == (count + 1 >= to_lose)


@pytest.mark.parametrize(
    ("to_lose", "presses", "result", "said"),
    [(1, 1, "0-1", (1, 0)), (3, 2, "*", (2, 3)), (3, 3, "0-1", (3, 0)), (5, 4, "*", (4, 5))],
)
def test_an_event_may_say_which_illegal_move_loses(to_lose, presses, result, said):
    played = Played("clock " * presses, ROOKS, illegal_moves_to_lose=to_lose)
    [ruling] = [ruling for ruling in played.last if ruling.offence]
    assert (played.result, (ruling.offence, ruling.losing_offence)) == (result, said)


@pytest.mark.parametrize("to_lose", [1, 2, 4, 5])
def test_the_last_warning_comes_just_before_the_refusal_that_loses(to_lose):
    played = [
        Played("g1 " + "e2-e4 clock " * n, refusals_to_lose=to_lose) for n in range(1, to_lose + 1)
    ]
    assert [each.result for each in played] == ["*"] * (to_lose - 1) + ["0-1"]
    warned = [n + 1 for n, each in enumerate(played) if Reason.LAST_WARNING in each.reasons]
    assert warned == [to_lose - 1] * (to_lose > 1)
    two_hands = Played("two-hands e2-e4 no-clock", refusals_to_lose=to_lose)
    assert two_hands.reasons == [Reason.BREACH_SEEN, Reason.REMEDY]


@pytest.mark.parametrize("default_time", [0, 1, 900, 901])
def test_the_late_arrival_on_offer_is_one_second_past_the_default_time(default_time):
    game = Played("late:white:999", default_time=default_time).game
    late = default_time + 1
    offered = {f"late:white:{late}:excused", f"late:black:{late}", "arbiter:forfeit:black"}
    assert set(map(make_act, laws.overrulings(game))) == offered
    assert game.outcome.seconds == default_time


@pytest.mark.parametrize(
    ("hand", "offered"),
    [
        ("", ""),
        ("resign", ""),
        ("resign sign:0-1", "arbiter:draw arbiter:forfeit:black"),
        ("resign sign:1-0", "arbiter:reject arbiter:draw arbiter:forfeit:white"),
        ("arbiter:forfeit:black", "arbiter:forfeit:white"),
        ("late:white:9 late:black:9", "late:white:1:excused late:black:1:excused"),
        ("late:white:9 arbiter:forfeit:black", "late:white:1:excused"),
        ("claim:colours", ""),
    ],
)
def test_only_decisions_that_would_change_the_result_are_on_offer(hand, offered):
    assert " ".join(map(make_act, laws.overrulings(Played(hand).game))) == offered


@pytest.mark.parametrize("row", ["RNBKQBNR", "RNBQKBRN", "RBNQKBNR"])
@pytest.mark.parametrize(
    ("clock", "move", "article", "is_cancelled"),
    [
        ("90", 30, "7.2.1", True),
        ("15", 10, "A.5.1.2", True),
        ("15", 11, "A.5.1.2", False),
        ("15", 12, "A.5.1.2", False),
    ],
)
def test_a_wrong_array_cancels_the_game_if_it_is_found_in_time(
    row, clock, move, article, is_cancelled
):
    played = Played("claim:setup", WRONG_ARRAY.format(row, move), clock=clock)
    assert (played.game.cancelled, played.last[0].article) == (is_cancelled, article)


@pytest.mark.parametrize(
    ("move", "is_cancelled"), [(1, True), (10, True), (11, False), (12, False)]
)
def test_reversed_colours_cancel_the_game_until_blacks_tenth_move(move, is_cancelled):
    game = Played("claim:colours", WRONG_ARRAY.format("RNBQKBNR", move)).game
    assert game.cancelled == is_cancelled
    assert laws.step(game, parse_act("sign:1-0"))[0].result == ("*" if is_cancelled else "1-0")


@pytest.mark.parametrize(
    ("placement", "is_array"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBN1", True),
        ("rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R", False),
        ("rnbqkbnr/ppppppp1/8/8/8/8/PPPPPPPP/RNBQKBNR", False),
        ("rnbqkbnp/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", False),
    ],
)
def test_only_a_position_with_every_piece_at_the_back_was_meant_as_the_start(placement, is_array):
    assert looks_like_an_array(chess.Board(f"{placement} w")) == is_array


@pytest.mark.parametrize(
    ("first", "move", "is_banned"),
    [(30, 29, True), (30, 30, False), (30, 31, False), (0, 1, False)],
)
def test_a_ban_on_draws_ends_at_its_move(first, move, is_banned):
    for hand in "offer", "accept", "sign:1/2-1/2", "e2 claim:draw":
        played = Played(hand, ROOKS.replace("70", str(move)), no_draw_before=first)
        is_refused = played.reasons in ([Reason.DRAWS_BANNED], [Reason.DRAW_CLAIM_LAPSED])
        assert is_refused == is_banned


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("e2-e4 offer accept", "too-early-to-agree"),
        ("e2-e4 clock e7-e5 offer accept", "draw-agreed"),
        ("e2-e4 sign:1/2-1/2", "too-early-to-agree"),
        ("e2-e4 sign:0-0", "ended-by-signing"),
    ],
)
def test_a_draw_is_agreed_only_when_both_have_moved(hand, reason):
    assert Played(hand).reasons == [reason]


def test_an_ending_by_a_king_that_might_still_castle_comes_before_an_agreement():
    played = Played("b1-c1 offer:black accept", "1k6/8/8/8/8/8/8/RK6 w A - 149 90", chess960=True)
    assert played.game.outcome.reason is Reason.SEVENTY_FIVE_MOVES


@pytest.mark.parametrize(
    ("hand", "fen", "has_moved"),
    [
        ("e2", CASTLES, False),
        ("e2-e5", CASTLES, False),
        ("e2-e4 e2-off", CASTLES, True),
        ("a2 e2-e4", CASTLES, True),
        ("e1-g1", CASTLES, False),
        ("e5-d6", PASSANT, False),
        ("e7-e8", PAWNS, False),
        ("e8=Q", PAWNS, False),
        ("e7-e8=Q e7-off", PAWNS, True),
    ],
)
def test_a_move_is_made_when_its_last_piece_is_released(hand, fen, has_moved):
    assert Played(hand, fen).game.turn.has_moved is has_moved


@pytest.mark.parametrize(
    ("hand", "is_breach", "is_half", "guided", "tournament"),
    [
        ("", False, False, False, False),
        ("e2-e4", False, False, True, True),
        ("a2 e2-e4", True, False, False, True),
        ("h1-f1", False, True, True, True),
        ("h1-g1", False, False, True, True),
        ("e1-g1 h1-f1", False, False, True, True),
        ("e2-e4 resign", False, False, False, False),
    ],
)
def test_what_the_table_shows(hand, is_breach, is_half, guided, tournament):
    game = Played(hand, CASTLES).game
    assert (game.turn.shows_breach, game.turn.looks_like_half_a_castling) == (is_breach, is_half)
    assert [laws.move_stands(game, tournament=t) for t in (False, True)] == [guided, tournament]


@pytest.mark.parametrize(
    ("hand", "step"),
    [("", None), ("e8=Q", "e7-off"), ("d8=Q", None), ("d8=Q e7", "e7-off"), ("a1 e8=Q", None)],
)
def test_after_the_new_piece_its_pawn_is_lifted_if_only_one_can_be_meant(hand, step):
    assert Played(hand, PAWNS).game.turn.next_step == (step and parse_act(step))


def test_both_pawns_are_named_if_either_may_be_lifted():
    [either], [only] = Played("d8=Q", PAWNS).last, Played("e8=Q", PAWNS).last
    assert (either.piece.square, either.other.square, only.other) == (chess.C7, chess.E7, None)
    assert [Played(hand, PAWNS).game.turn.duty.san for hand in ("d8=Q", "e8=Q")] == ["d8=Q", "e8=Q"]
    assert Played("d8=N", PAWNS.replace("2P1P3", "4P3")).game.turn.duty.san == "exd8=N"


@pytest.mark.parametrize(
    ("hand", "placement"),
    [
        ("d8=Q e8=Q", "3r4/2P1P3/7k/8/8/8/P7/K7"),
        ("d8=Q a1-b1", "3r4/2P1P3/7k/8/8/8/P7/1K6"),
        ("d8=Q a1-a1", "8/2P1P3/7k/8/8/8/P7/K7"),
        ("d8=Q h6-h5", "8/2P1P3/8/7k/8/8/P7/K7"),
        ("d8=Q e7-d8", "3Q4/2P5/7k/8/8/8/P7/K7"),
        ("d8=Q e7-d8=N", "3N4/2P5/7k/8/8/8/P7/K7"),
        ("e7-d8 e7-e8", "3rP3/2P5/7k/8/8/8/P7/K7"),
        ("e7-d8 e7-off", "8/2P5/7k/8/8/8/P7/K7"),
        ("a1-d8 a1-off", "3r4/2P1P3/7k/8/8/8/P7/8"),
        ("a1-h6 a2-d8 a1-b1", "3P4/2P1P3/7k/8/8/8/8/1K6"),
        ("a2-off a1-b3 a1-b1", "3r4/2P1P3/7k/8/8/8/8/1K6"),
        ("d8-off h6-h5 h6-h4", "8/2P1P3/8/8/7k/8/P7/K7"),
        ("a2-a3 a1-a2 a2-a2", "3r4/2P1P3/7k/8/8/P7/K7/8"),
        ("a2-a5 d8-a2 a2-a2", "8/2P1P3/7k/8/8/8/P7/K7"),
        ("knock:a2-b3 knock:a1", "3r4/2P1P3/7k/8/8/1P6/8/K7"),
    ],
)
def test_what_stands_on_the_table_after_second_thoughts(hand, placement):
    table, board = Played(hand, PAWNS).game.turn.table, chess.BaseBoard.empty()
    board.set_piece_map({now.square: now.piece for now in table.values()})
    assert board.board_fen() == placement


@pytest.mark.parametrize("flip", [0, 56])
@pytest.mark.parametrize(
    ("origin", "target", "is_promoting"),
    [
        (chess.A2, chess.A8, True),
        (chess.A2, chess.A7, False),
        (chess.A2, chess.B1, False),
        (chess.A1, chess.A8, False),
        (chess.H7, chess.H8, False),
    ],
)
def test_a_pawn_is_promoting_on_its_own_last_rank_whether_legally_or_not(
    origin, target, is_promoting, flip
):
    board = chess.Board("4k3/7p/8/8/8/8/P7/R3K3 w")
    hand = f"{chess.square_name(origin ^ flip)}-{chess.square_name(target ^ flip)}"
    turn = Played(hand, (board.mirror() if flip else board).fen()).game.turn
    assert bool(turn.promoting_pawn) == is_promoting


@pytest.mark.parametrize(
    ("fen", "rooks"),
    [
        (CASTLES, "a1 h1"),
        (CASTLES.replace(" w", " b"), "a8 h8"),
        ("4k3/8/8/8/8/8/8/R3K1RN w -", "a1"),
        ("4k3/8/8/8/8/8/8/r1N1K2R w -", "h1"),
        ("R1n1k3/8/8/8/8/8/8/4K3 w -", ""),
        ("4k3/8/8/8/8/8/8/R2K3R w -", ""),
        ("4k3/8/8/8/8/8/8/R6K w -", ""),
        ("4k3/8/8/8/8/8/8/1RK2R1R w BF", "b1 f1"),
    ],
)
def test_a_rook_is_at_home_with_its_king_whether_or_not_it_has_its_right(fen, rooks):
    turn = Played("", fen, chess960=fen.endswith("BF")).game.turn
    assert " ".join(map(chess.square_name, filter(turn.is_home_rook, chess.SQUARES))) == rooks


def test_the_pieces_that_a_move_involves():
    turn = Played("", CASTLES).game.turn
    found = [turn.involves(chess.Move.from_uci(uci)) for uci in ("e1c1", "e1d1", "h1g1")]
    assert found == [{chess.E1, chess.A1}, {chess.E1}, {chess.H1}]


@pytest.mark.parametrize(
    ("hand", "san"), [("e2-e4 d2-d4 clock", ""), ("d2 e2-e4 d2-d4 clock", "d4")]
)
def test_of_two_moves_the_one_that_kept_article_4_stays(hand, san):
    played = Played(hand, clock="90+30")
    assert (played.last[0].san, played.board.peek().uci()) == (san, "d2d4" if san else "e2e4")
    assert played.seconds == (5460, 5430)
    assert Played(hand.replace("clock", "no-clock"), clock="90+30").seconds == (5430, 5430)


@pytest.mark.parametrize(
    ("clock", "hand", "lost"),
    [
        ("90+30", "", 30),
        ("1/90+10,30+25", "", 25),
        ("2/90+10,30+25", "", 10),
        ("2/90+10,30+25", "e2-e4 clock e7-e5 clock", 25),
        ("3/90+10,30+25", "e2-e4 clock e7-e5 clock d2-d4 clock d7-d5 clock", 25),
        ("1/90+0,30+0", "", None),
    ],
)
def test_an_illegal_move_found_later_loses_its_increment_but_no_periods_time(clock, hand, lost):
    played = Played(f"{AWAY} {hand} g1-g3 clock a7-a6 clock claim:illegal", clock=clock)
    docked = [ruling.seconds for ruling in played.last if ruling.reason is Reason.INCREMENT_LOST]
    assert docked == ([lost] if lost else [])


def test_no_flag_falls_by_that():
    played = Played(
        f"{AWAY} g1-g3 clock a7-a6 clock arbiter:set:white:7.25 claim:illegal", clock="90+30"
    )
    assert (played.seconds[0], played.last[-2].seconds) == (1, 6.25)


def test_going_back_keeps_the_incidents_before_and_names_the_move():
    hand = f"{AWAY} g1-g3 clock e7-e5 clock b1-b3 clock a7-a6 clock agree:undo"
    played = Played(hand, clock="15")
    assert ([each.ply for each in played.game.incidents], played.last[0].move_number) == ([0], 2)
    assert (played.game.clock.white.moves, played.game.clock.black.moves) == (1, 1)


def test_time_is_added_to_what_is_left_or_set_in_its_place():
    assert Played("wait:7 arbiter:add:white:5 arbiter:set:black:5", clock="5").seconds == (298, 5)


def test_the_time_that_has_passed_is_added_to_a_wait():
    game = Played("", clock="5").game
    assert laws.step(game, parse_act("wait:7"), 5)[0].clock.remaining == (300, 288)
    assert laws.step(game, parse_act("e2"))[0].clock.remaining == (300, 300)
    assert laws.rule(game, parse_act("clock"), 5, tournament=False)[0].clock.remaining == (300, 295)
    assert laws.rule(game, parse_act("clock"), 301, tournament=False)[1][0].reason == "flag-fell"


@pytest.mark.parametrize(
    ("clock", "must"),
    [("90+29", False), ("90+30", True), ("90+31", True), ("90d29", False), ("90d30", True)],
)
def test_thirty_seconds_a_move_are_enough_to_keep_score(clock, must):
    assert laws.must_keep_score(Played("arbiter:set:white:9", clock=clock).game, WHITE) is must


@pytest.mark.parametrize(
    ("hand", "written"),
    [
        ("", 0),
        ("e2-e4", 1),
        ("e2-e4 clock", 1),
        ("e2-e4 clock e7-e5", 2),
        (SHUFFLE + "e2-e4 clock e7-e5", 6),
    ],
)
def test_every_move_that_is_made_may_be_written(hand, written):
    game = Played(hand).game
    assert [ply for ply in range(9) if laws.may_write(game, ply)] == list(range(written))


@pytest.mark.parametrize(
    ("hand", "mover"),
    [("", "white"), ("e2-e4", "black"), ("e2-e4 clock", "black"), ("e2-e4 clock e7-e5", "white")],
)
@pytest.mark.parametrize("clock", [None, "90"])
def test_the_player_to_move_may_be_three_plies_behind_and_the_other_two(hand, mover, clock):
    for side in "white", "black":
        said = [
            Played(f"{hand} score:behind:{side}:{n}", clock=clock).reasons[0] for n in range(1, 6)
        ]
        most = 3 if side == mover else 2
        assert said == ["sheet-in-order"] * most + ["must-catch-up"] * (5 - most)


def test_a_game_at_odds_counts_the_moves_that_it_began_with():
    moves = tuple(map(chess.Move.from_uci, ["e2e4", "e7e5", "g1f3"]))
    game = Conditions(moves=moves, control=parse_time_control("90"), seconds_left=(10, 20)).game()
    assert (game.clock.black, game.clock.white) == (Dial(10, 1, 1), Dial(20, 2, 2))
    assert game.first_board == chess.Board() and all(ply.is_completed for ply in game.plies)
    assert Conditions(seconds_left=(10, 20)).game().clock is None


def test_an_earlier_position_keeps_the_moves_that_could_repeat():
    game = Played(
        f"{AWAY} e2-e4 clock e7-e5 clock {SHUFFLE} b1-b3 clock b8-c6 clock g1", clock="90"
    ).game
    assert [len(game.at(ply).turn.board.move_stack) for ply in range(8)] == [0, 1, 1, 2, 3, 4, 5, 0]
    assert [game.at(ply).clock.running for ply in (2, 3)] == [WHITE, BLACK]
    assert all(game.at(ply).turn.board == game.plies[ply].board for ply in range(8))
    assert game.at(8) is game.at(9) is game and not game.at(3).watched
    assert game.untouched().allowed == game.turn.legal != game.allowed


@pytest.mark.parametrize(
    ("hand", "kept"),
    [("e2-e4 clock", 1), (SHUFFLE, 4), ("e2-e4 clock e7-e5 clock " + SHUFFLE * 2, 9)],
)
def test_the_board_forgets_the_moves_before_the_last_pawn_move(hand, kept):
    assert len(Played(hand).board.move_stack) == kept


def test_another_position_keeps_the_times_and_the_offences():
    game = Played(f"clock {AWAY} wait:5", clock="90").game.rearranged(
        chess.Board(ROOKS.replace("w", "b"))
    )
    assert (game.clock.remaining, game.clock.running) == ((5520, 5395), BLACK)
    assert (game.offences, game.watched, game.plies) == ((0, 1), False, ())


def test_a_game_before_its_ruling_is_not_over():
    game = Played("resign", clock="5").game
    assert (game.before_ruling().clock, game.before_ruling().result) == (game.clock, "*")
    assert game.before_ruling(7).clock.remaining == (300, 293)


def test_a_game_from_a_final_position_is_over():
    game = Game.start(chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b"))
    assert (game.result, game.outcome.color, game.watched, game.signed) == (
        "1-0",
        BLACK,
        True,
        False,
    )
    assert game.lost_by(WHITE, Reason.RESIGNED) is game


def test_a_signed_result_of_release_2_can_be_overruled():
    game = replace(Played("resign sign:1-0").game, signed=False)
    assert laws.step(game, parse_act("arbiter:draw"))[0].result == "1/2-1/2"


def test_two_hands_do_not_undo_a_move_that_ended_the_game():
    fen = "1k6/8/8/8/8/8/8/RK6 w A - 149 90"
    assert Played("two-hands b1-c1 no-clock", fen, chess960=True).result == "1/2-1/2"


def test_in_chess960_the_king_on_its_rook_is_an_illegal_castling_if_that_is_barred():
    played = Played("b1-h1", "4k3/8/8/8/8/8/8/RK3N1R w HA", chess960=True)
    assert played.reasons == [Reason.ILLEGAL_CASTLING, Reason.CASTLING_BARRED, Reason.REMEDY]


@pytest.mark.parametrize(
    ("hand", "fen"),
    [
        pytest.param("e1-g1 h1-f1 knock:a2-f1", CASTLES, id="its square is taken"),
        pytest.param("knock:a2-f1 e1-g1", CASTLES, id="the rook's square"),
        pytest.param("knock:a1-a8 e1-e2", "6k1/5ppp/8/8/8/8/8/R3K3 w", id="it would mate"),
    ],
)
def test_a_knocked_piece_never_shares_a_square_or_ends_the_game(hand, fen):
    played = Played(f"{AWAY} {hand} clock", fen)
    assert (played.result, played.reasons[-1], played.game.incidents) == ("*", "left-knocked", ())


def test_a_breach_is_told_from_every_other_incident():
    for hand in "g1-g3 clock", "clock", "two-hands g1-f3 clock", "knock:a2-a3 e2-e4 clock":
        assert Played(AWAY + hand).game.breach is None
    assert Played(AWAY + "g1-g3 clock g8 e7-e5 clock").game.breach.ply == 1


def test_a_refusal_past_a_limit_that_was_lowered_loses_too():
    game = Played("g1 e2-e4 clock e2-e4").game.with_regulations(
        laws.Regulations(refusals_to_lose=1)
    )
    assert laws.step(game, parse_act("clock"))[0].result == "0-1"


def test_an_arbiter_who_watches_an_illegal_position_stays_when_he_is_asked_something():
    played = Played(f"{AWAY} e7-e8 clock arbiter:come claim:flag", PAWNS, clock="5")
    assert (played.reasons, played.game.watched) == ([Reason.NO_FLAG], True)


@pytest.mark.parametrize(
    ("hand", "offerer"),
    [("offer:black a1 offer", BLACK), ("e2-e4 clock offer:white a8 offer", WHITE)],
)
def test_to_decline_one_offer_leaves_the_other(hand, offerer):
    assert Played(f"{hand} decline accident").game.standing_offer == offerer
    assert Played(f"{hand} decline").game.standing_offer is None


@pytest.mark.parametrize(
    ("one", "other", "why"),
    [("K -", "K -", None), ("K -", "- -", "rights-differ"), ("K d6", "K -", "en-passant-differs")],
)
def test_positions_differ_by_their_rights_whichever_came_first(one, other, why):
    boards = [chess.Board(f"4k3/8/8/3pP3/8/8/8/4K2R w {rights}") for rights in (one, other)]
    assert laws.why_different(*boards) == laws.why_different(*boards[::-1]) == why
