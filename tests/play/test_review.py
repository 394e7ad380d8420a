"""Each kind of mistake, what it cost, and its replay."""

import chess
import pytest
from chess.engine import Cp, Mate, PovScore
from msgspec.structs import replace

from fake_engine import DIE, STOCKFISH, fake_engine, needs_stockfish, say
from touchmove.files.score import read_score
from touchmove.files.times import parse_time_control
from touchmove.laws import Regulations
from touchmove.laws.acts import SheetBehind, WriteAhead, parse_act
from touchmove.lessons.playing import replayed
from touchmove.play.controller import Controller
from touchmove.play.engine import Engine, EngineError, Line
from touchmove.play.review import review
from touchmove.play.review.analysis import Analysis
from touchmove.play.review.causes import bound_turn, harm, time_words, touch_words
from touchmove.play.review.findings import by_habit, tallies
from touchmove.players.progress import counted
from touchmove.record.setup import Opponent, Setup
from touchmove.wording.deeds import deed
from touchmove.wording.review import Habit, Mistake

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 10"
SHUFFLE = "g1-f3 clock g8-f6 clock f3-g1 clock f6-g8 clock "


def played(hand, fen=chess.STARTING_FEN, clock="90+30", tournament=True, **more):
    more.setdefault("opponent", Opponent(chess.BLACK))
    control = parse_time_control(clock) if clock else None
    setup = Setup(board=chess.Board(fen), tournament=tournament, control=control, **more)
    controller = Controller(setup, now=lambda: 0)
    for word in hand.split():
        controller.act(parse_act(word))
    return controller


def found(*args, **more):
    return review(played(*args, **more))


def counts(controller, findings, color):
    turns = tallies(controller, findings, color)
    return {habit: counted(habit, *turns[habit]) for habit in turns}


def scene_of(controller, finding):
    events = [controller.events[index] for index in finding.span]
    start = controller.game_before(finding.span.start)
    return replayed(start, events, tournament=controller.setup.tournament)


def captions(controller, finding):
    return [deed(beat.before, beat.act) for beat in scene_of(controller, finding).beats]


def test_a_clean_game_has_nothing():
    assert found("adjust:g1 e2 e2-e4 clock e7-e5 clock resign") == []


@pytest.mark.parametrize(("claim", "watched"), [("claim:touch", False), ("", True)])
def test_a_breach_that_was_claimed_or_seen(claim, watched):
    controller = played(f"g1 e2-e4 clock {claim} g1-f3 clock", watched=watched)
    (breach,) = review(controller)
    assert (breach.mistake, breach.cost) == (Mistake.BREACH, "The move was taken back.")
    assert "4.3.1" in breach.articles
    assert captions(controller, breach) == [
        "White touches the knight on g1.",
        "White lifts the pawn on e2 and releases it on e4.",
        "White presses the clock.",
    ]


@pytest.mark.parametrize(
    ("hand", "tournament", "cost"),
    [
        ("h1-f1 e1-g1 clock", True, "The move was taken back."),
        ("arbiter:leave h1-f1 e1-g1 clock claim:touch", True, "The move was taken back."),
        ("h1 e1-g1", False, "Guided play stopped it."),
        ("h1-f1 e1 clock", False, "It cost the castling."),
        ("h1 h1-e1 h1-f1 clock", False, "It cost the castling."),
        ("a1 a1-e1 a1-d1 clock", True, "It cost the castling."),
    ],
)
def test_rook_first(hand, tournament, cost):
    (finding,) = found(hand, CASTLES, tournament=tournament)
    assert (finding.mistake, finding.cost) == (Mistake.ROOK_FIRST, cost)


def test_a_clock_pressed_before_the_rook_has_castled():
    controller = played("e1-g1 clock", CASTLES)
    (early,) = review(controller)
    assert (early.mistake, early.cost) == (Mistake.EARLY_CLOCK, "There was no penalty.")
    assert "4.7.2" in early.articles
    assert captions(controller, early) == [
        "White lifts the king on e1 and releases it on g1.",
        "White presses the clock.",
    ]
    assert found("e1-g1 h1-f1 clock", CASTLES) == []


def test_a_pawn_left_unreplaced_is_an_illegal_move():
    (slip,) = found("a7-a8 clock", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1")
    assert (slip.mistake, slip.cost) == (Mistake.ILLEGAL_MOVE, "It gave the opponent 2 minutes.")


def test_two_illegal_moves():
    first, second = found("e2-e5 clock clock", clock="5")
    assert (first.cost, second.cost) == ("It gave the opponent 1 minute.", "It ended the game.")
    assert (first.span, second.span) == (range(2), range(2, 3))


def test_a_move_in_hand_is_not_given_away_and_a_corrected_one_is_listed_later():
    assert found("e2-e5") == []
    (slip,) = found("e2-e5 e2-e4 clock")
    assert slip.mistake is Mistake.ILLEGAL_MOVE
    assert "no penalty" in slip.cost


def test_a_guided_replay_shows_where_the_piece_went():
    controller = played("e2-e5", tournament=False)
    (slip,) = review(controller)
    assert scene_of(controller, slip).unruled.turn.table[chess.E2].square == chess.E5


@pytest.mark.parametrize(
    ("clock", "then", "seconds"),
    [
        ("90+30", "wait:7 e7-e5 wait:1 clock wait:50", 5 + 8 + 30),
        ("90+30", "wait:7 clock wait:50 e7-e5 clock", 5 + 7),
        ("5d23", "wait:7 e7-e5 clock", 5 + 7 - 3),
        ("1", "wait:100", 40),
    ],
)
def test_a_forgotten_clock_costs_what_a_prompt_press_would_have_saved(clock, then, seconds):
    (forgot,) = found(f"wait:20 e2-e4 wait:5 no-clock {then}", clock=clock)
    assert (forgot.mistake, forgot.seconds) == (Mistake.FORGOTTEN_CLOCK, seconds)


def test_a_press_that_comes_late_is_a_forgotten_clock():
    assert found("e2-e4 wait:9 clock") == found("e2-e4 wait:30 clock", tournament=False) == []
    (forgot,) = found("wait:20 e2-e4 wait:12 clock wait:7 e7-e5 clock")
    assert (forgot.mistake, forgot.seconds) == (Mistake.FORGOTTEN_CLOCK, 12)


@pytest.mark.parametrize(
    ("hand", "detail"),
    [
        ("h1-g3 clock", "That piece cannot go from h1 to g3."),
        ("clock", "White pressed the clock without moving."),
        ("e1-g1 h1-f1 clock", "f1"),
    ],
)
def test_an_illegal_move_has_its_cause_and_its_cost_once_each(hand, detail):
    (illegal,) = found(hand, "4kr2/8/8/8/8/8/8/4K2R w K - 0 1")
    assert detail in illegal.detail and "minute" in illegal.cost
    assert "minute" not in illegal.detail and "must" not in illegal.detail


@pytest.mark.parametrize("more", [{"watched": False}, {"tournament": False}])
def test_an_illegal_move_that_no_arbiter_saw_has_only_its_cause_too(more):
    (illegal,) = found("g1-g3 clock claim:illegal", **more)[:1]
    assert illegal.detail == "That piece cannot go from g1 to g3."


def test_habits_follow_the_player_through_a_change_of_colours():
    controller = played("g1 e2-e4 clock claim:touch g1-f3 clock")
    controller.amend(opponent=Opponent(chess.WHITE))
    findings = go_on(controller, "e7-e5 clock a2-a3 clock d7-d5 clock resign")
    assert counts(controller, findings, chess.BLACK)[Habit.TOUCH] == (0, 1)


def test_a_sheet_from_an_arabic_keyboard_may_be_in_notation_or_in_latin_keys():
    controller = played("f2-f3 clock b7-b6 clock a2-a3 clock resign", keep_score=True)
    for ply, text in enumerate(["ب3", "ب6", "ب3"]):
        controller.write_move(ply, text)
    assert [finding.ply for finding in review(controller)] == [2]


def test_a_flag_that_falls_before_and_after_the_move():
    assert [f.mistake for f in found("wait:61", clock="1")] == [Mistake.FLAG]
    (forgot,) = found("wait:50 e2-e4 wait:20", clock="1")
    assert forgot.cost == "It cost 10 seconds. It ended the game."


def test_a_missed_touch_claim_is_told_only_once_it_has_lapsed():
    breach = "arbiter:leave e2-e4 clock g8 e7-e5 clock"
    assert found(breach) == []
    assert found(f"{breach} claim:touch") == []
    (missed,) = found(f"{breach} d2")
    assert (missed.mistake, missed.color, missed.span) == (
        Mistake.MISSED_TOUCH_CLAIM,
        chess.WHITE,
        range(3, 6),
    )
    both = found(f"{breach} d2", opponent=None)
    assert [f.mistake for f in both] == [Mistake.BREACH, Mistake.MISSED_TOUCH_CLAIM]


def test_a_missed_draw_claim_is_told_once_and_not_to_a_winner():
    black, white = found(SHUFFLE * 3, opponent=None)
    assert (black.ply, white.ply) == (7, 8)
    assert "write Ng8 down first" in black.detail
    assert found(SHUFFLE * 3 + "resign:black") == []


def test_wrong_claims():
    draw, touch = found("claim:draw claim:touch")
    assert "2 extra minutes" in draw.detail
    assert (draw.cost, touch.cost) == ("", "There was no penalty.")


@pytest.mark.parametrize(
    ("hand", "mistake", "ply", "article"),
    [
        ("e2 claim:draw e2-e4 clock", Mistake.UNHEARD_CLAIM, 0, "9.4"),
        ("e2-e4 clock e7-e5 no-clock claim:draw", Mistake.UNHEARD_CLAIM, 2, "9.2"),
        ("offer e2-e4 clock", Mistake.MISTIMED_OFFER, 0, "12.9"),
        ("e2-e4 clock offer:white e7-e5 clock", Mistake.MISTIMED_OFFER, 1, "12.9"),
        ("e2-e4 g1-f3 clock e7-e5 clock", Mistake.TWO_MOVES, 0, "12.9"),
        (
            "arbiter:leave e2-e4 clock e7-e4 clock clock claim:illegal",
            Mistake.CLOCK_HIT_BACK,
            2,
            "7.5.3",
        ),
    ],
)
def test_what_was_done_at_the_wrong_moment(hand, mistake, ply, article):
    (finding,) = found(hand)
    assert (finding.mistake, finding.color, finding.ply) == (mistake, chess.WHITE, ply)
    assert (finding.articles, bool(finding.detail)) == ([article], True)


def test_a_second_move_after_a_forgotten_clock_is_not_the_opponents_mistake():
    hand = "e2-e4 no-clock wait:4 g1-f3 clock wait:9 e7-e5 clock"
    forgot, twice = found(hand, opponent=None)
    assert (forgot.mistake, forgot.seconds) == (Mistake.FORGOTTEN_CLOCK, 4)
    assert (twice.mistake, twice.color, twice.ply) == (Mistake.TWO_MOVES, chess.WHITE, 0)


def test_a_draw_claim_that_would_not_be_heard_is_not_missed():
    unpressed = (SHUFFLE * 2).removesuffix("clock ") + "no-clock"
    assert found(f"{unpressed} e2-e4 clock") == []
    assert [f.mistake for f in found(f"{unpressed} clock e2-e4 clock")] == [
        Mistake.MISSED_DRAW_CLAIM
    ]


def test_the_refusal_that_loses_is_told_as_such():
    findings = found("g1 " + "e2-e4 clock " * 3)
    assert [f.cost for f in findings] == ["The move was taken back."] * 2 + ["It ended the game."]
    claimed = found("g1 " + "e2-e4 clock claim:touch " * 3, watched=False, opponent=None)
    assert [f.cost for f in claimed] == ["The move was taken back."] * 3


@pytest.mark.parametrize(("penalty", "time"), [(30, "30 seconds"), (90, "1 minute and 30 seconds")])
def test_a_penalty_need_not_be_whole_minutes(penalty, time):
    (illegal,) = found("e2-e5 clock", regulations=Regulations(penalty=penalty))
    assert illegal.cost == f"It gave the opponent {time}."


@pytest.mark.parametrize("hand", ["wait:61", "e2-e5 clock e2-e5 clock"])
def test_signing_hides_nothing_of_how_the_game_ended(hand):
    before, after = (found(hand + then, clock="1") for then in ("", " sign:0-1"))
    assert [f.cost for f in after] == [f.cost for f in before]
    assert after[-1].ended_game


def test_a_promotion_may_begin_with_the_new_piece():
    assert found("a8=Q a7-off clock", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1") == []


def test_a_sheet_that_is_right_was_written_too_early_and_too_late():
    controller = played("e2-e4 clock e7-e5 clock", keep_score=True)
    controller.act(WriteAhead())
    go_on(controller, "g1-f3 clock b8-c6 clock f1-c4 clock")
    controller.act(SheetBehind(chess.WHITE, 5))
    early, late = review(controller)
    assert (early.ply, early.articles, late.ply, late.color) == (2, ["8.1.2"], 4, chess.WHITE)
    assert early.habit is late.habit is Habit.SCORE


def test_an_illegal_move_that_stood_is_explained_and_is_no_error_on_the_sheet():
    controller = played(
        "e2-e4 clock e7-d6 clock d2-d4 clock resign", keep_score=True, watched=False
    )
    for ply, text in enumerate(["e4", "e7-d6", "d4"]):
        controller.write_move(ply, text)
    (missed,) = review(controller)
    assert missed.mistake is Mistake.MISSED_ILLEGAL_CLAIM and "e7 to d6" in missed.detail


def test_the_sheet_is_checked_at_the_end():
    controller = played("e2-e4 clock e7-e5 clock g1-f3 clock", keep_score=True)
    controller.write_move(0, "e4")
    controller.write_move(1, "e6")
    assert review(controller) == []
    controller.act(parse_act("resign"))
    assert [f.cost for f in review(controller)] == [
        "The sheet says “e6”, but the move was e5.",
        "1 move was not written down.",
    ]


def test_the_sheet_is_read_in_the_players_letters_and_may_stop_when_time_is_short():
    hand = "g1-f3 clock e7-e5 clock wait:5200 e2-e4 clock d7-d6 clock resign"
    controller = played(hand, clock="90", keep_score=True)
    controller.write_move(0, "Mf3")
    assert [f.cost for f in review(controller, "vi")] == ["1 move was not written down."]


def test_when_both_forget_only_the_running_clock_loses_time():
    hand = "e2-e4 no-clock wait:4 e7-e5 wait:5 no-clock wait:6 g1-f3 clock"
    assert [f.seconds for f in found(hand, clock="5", opponent=None)] == [9, 0]


def go_on(controller, hand):
    for word in hand.split():
        controller.act(parse_act(word))
    return review(controller)


def test_after_a_swap_of_colours_each_mistake_stays_with_whoever_made_it():
    controller = played("e2-e5 e2-e4 clock g8 e7-e5 clock claim:touch g8-f6 clock")
    controller.amend(opponent=Opponent(chess.WHITE))
    findings = go_on(controller, "d2-d5 d2-d3 clock a7-a4 a7-a6 clock")
    assert [(f.color, f.ply) for f in findings] == [(chess.WHITE, 0), (chess.BLACK, 3)]


@pytest.mark.parametrize(
    ("hand", "fen", "expected"),
    [
        ("g1 accident e2 e2-e4 clock", None, [(Mistake.ACCIDENT, Habit.TOUCH)]),
        ("g1 g1-g1 g1-f3 clock", None, [(Mistake.PUT_BACK, Habit.TOUCH)]),
        ("g1 b1 g1 g1-f3 clock", None, [(Mistake.PEEK, Habit.PEEK)]),
        ("g1 g1-e2 g1 g1-f3 clock", None, [(Mistake.PEEK, Habit.PEEK)]),
        ("d1 e2 e2-e4 clock", None, [(Mistake.PEEK, Habit.PEEK)]),
        ("g1 e2 e2-e4 clock", None, [(Mistake.BREACH, Habit.PEEK)]),
        ("g1 g1-g1 e2 e2-e4 clock", None, [(Mistake.BREACH, Habit.TOUCH)]),
        ("e1 e1-h1 e1-g1 h1-f1 clock", CASTLES, [(Mistake.KING_ON_ROOK, Habit.KING_ON_ROOK)]),
        ("e1 h1 e1-g1 h1-f1 clock", CASTLES, []),
        ("e1 e1-g1 h1 h1-f1 clock", CASTLES, []),
        ("a8 a1 a1-a8 clock", CASTLES, []),
        ("g1 b1", None, []),
    ],
)
def test_the_habits_of_the_hand(hand, fen, expected):
    findings = found(hand, fen or chess.STARTING_FEN)
    assert [(f.mistake, f.habit) for f in findings] == expected


def test_a_premove_is_listed_once_for_a_turn():
    controller = played("e2-e4 clock")
    for square in chess.D2, chess.G1:
        controller.reach_for(chess.WHITE, square)
    (premove,) = go_on(controller, "e7-e5 clock d2-d4 clock")
    assert (premove.mistake, premove.ply, premove.square) == (Mistake.PREMOVE, 2, chess.D2)


def test_habits_come_worst_first_and_routine_moves_are_one_occasion():
    controller = played(
        "a2-a3 no-clock a7-a6 clock g1 g1-g1 b2-b3 clock claim:touch g1-f3 clock b7-b6 clock "
        "c2-c3 clock c7-c6 clock"
    )
    assert list(by_habit(review(controller))) == [Habit.TOUCH, Habit.CLOCK]
    findings = go_on(controller, "wait:9999")
    assert list(by_habit(findings)) == [Habit.CLOCK, Habit.TOUCH]
    assert counts(controller, findings, chess.WHITE) == {
        Habit.TOUCH: (0, 1),
        Habit.CLOCK: (0, 2),
        **dict.fromkeys([Habit.PEEK, Habit.PREMOVE, Habit.LEGAL], (1, 1)),
    }


@pytest.mark.parametrize(
    ("hand", "tally"),
    [
        ("e2-e4 clock g8 e7-e5 clock claim:touch", (1, 1)),
        ("e2-e4 clock g8 e7-e5 claim:touch", (1, 1)),
        ("e2-e4 clock g8-g6 clock claim:illegal", (1, 1)),
        ("e2-e4 clock wait:301 claim:flag", (1, 1)),
        (SHUFFLE * 2 + "claim:draw", (1, 1)),
        ("e2-e4 clock e7-e5 clock claim:touch", (0, 1)),
        # These are the computer's.
        ("wait:301 claim:flag", None),
        ("g1 e2-e4 claim:touch", None),
    ],
)
def test_a_right_claim_counts_for_the_one_who_made_it_in_either_turn(hand, tally):
    controller = played(hand, clock="5", watched=False)
    assert counts(controller, review(controller), chess.WHITE).get(Habit.CLAIMS) == tally


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        (
            "a8 h1-h2 clock claim:touch a1-a8 clock",
            "You touched the rook on a8, so you had to take it.",
        ),
        ("a1-a2 a1-a3 clock claim:touch a1-a2 clock", "You touched the rook first."),
        (
            "e1-e3 clock e1-e2 clock",
            "You touched the king on e1, so you had to move it.",
        ),
        ("arbiter:leave a8 h1-h2 clock a8-a7 clock", None),
    ],
)
def test_a_touch_forced_a_move_only_if_the_player_kept_to_it(hand, words):
    controller = played(hand, CASTLES)
    turn = bound_turn(controller, review(controller)[0])
    assert (turn and touch_words(turn, controller.game.moves[0])) == words


UNSEEN = "Nobody claimed it. With an arbiter there, it brings a penalty."
STOOD = "Your opponent’s move stayed."


@pytest.mark.parametrize(
    ("hand", "clock", "expected"),
    [
        ("g1-g3 clock", "5", []),
        (
            "g1-g3 clock claim:illegal",
            "5",
            [(Mistake.ILLEGAL_MOVE, "It gave the opponent 1 minute.")],
        ),
        ("g1-g3 clock e7-e5 clock", "5", [(Mistake.ILLEGAL_MOVE, UNSEEN)]),
        ("g1-g3 clock e7-e5 clock", "90", []),
        (
            "g1-g3 clock e7-e5 clock e2-e4 clock arbiter:come",
            "90",
            [(Mistake.ILLEGAL_MOVE, "It gave the opponent 2 minutes.")],
        ),
        ("e2-e4 clock g8-g6 clock d2", "5", []),
        ("e2-e4 clock g8-g6 clock claim:illegal", "5", []),
        ("e2-e4 clock g8-g6 clock d2-d4 clock", "5", [(Mistake.MISSED_ILLEGAL_CLAIM, STOOD)]),
        ("e2-e4 clock g8-g6 clock d2-d4 clock", "90", []),
        ("e2-e4 clock g8-g6 clock resign", "90", [(Mistake.MISSED_ILLEGAL_CLAIM, STOOD)]),
        ("e2-e4 clock wait:301 e7-e5 clock", "5", []),
        ("e2-e4 clock wait:301 claim:flag", "5", []),
        (
            "e2-e4 clock wait:301 resign:white",
            "5",
            [(Mistake.MISSED_FLAG_CLAIM, "The game went on.")],
        ),
        ("wait:301 e2-e4 clock claim:flag", "5", [(Mistake.FLAG, "It ended the game.")]),
        ("e2-e4 clock claim:flag", "5", [(Mistake.WRONG_CLAIM, "There was no penalty.")]),
    ],
)
def test_with_no_arbiter_nothing_is_told_while_it_can_be_claimed(hand, clock, expected):
    findings = found(f"arbiter:leave {hand}", clock=clock)
    assert [(f.mistake, f.cost) for f in findings] == expected
    assert all(finding.color == chess.WHITE for finding in findings)


def test_on_a_wooden_board_a_piece_is_lifted_and_not_touched():
    (breach,) = found("g1 e2-e4 clock claim:touch g1-f3 clock", wooden=True)
    assert "lifted" in breach.detail
    assert "touched" not in breach.detail


# The pawn on e5 attacks the knight, which nothing defends.
HANGING = "r3k3/8/8/4p3/3N4/8/8/R3K3 w - - 0 20"
ITALIAN = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq - 1 5"


def analysed(controller, color=chess.WHITE, program=STOCKFISH):
    analysis, engine = Analysis(controller, review(controller)), Engine(program)
    try:
        for work in analysis.steps(engine, color):
            work.exception(120)
    finally:
        engine.close()
    return analysis


def line(score, moves):
    score = Cp(score) if isinstance(score, int) else score
    return Line([*map(chess.Move.from_uci, moves.split())], PovScore(score, chess.WHITE))


@pytest.mark.parametrize(
    ("best", "chosen", "words"),
    [
        ((0, "d4f3 e5e4"), (-400, "a1b1 e5d4"), "this lost a knight"),
        ((0, "d4f3 e5e4"), (-900, "d4f3 a8a1"), "this lost a rook"),
        ((0, "d4f3 e5e4"), (-200, "a1b1 e8e7"), ""),
        # The best move loses it too.
        ((-300, "a1b1 e5d4"), (-600, "a1c1 e5d4"), ""),
        # An exchange is followed to its end.
        ((0, "d4f3 e5e4"), (-200, "d4b3 a8a1 b3a1"), ""),
        ((0, "d4f3 e5e4"), (-200, "d4c6 e8d7 c6e5 d7e6 a1b1 e6e5"), "this lost a knight"),
        ((900, "a1a8 e8e7"), (0, "d4b3 e8e7"), "you could win a piece"),
        ((200, "d4c6 a8c8 c6e5"), (0, "d4b3 e8e7"), "you could win a pawn"),
        ((0, "d4b3 e8e7"), (-300, "a1a7 a8a7 d4c6 e8d7 c6a7 e5e4"), ""),
        # It breaks off before the rook is taken back.
        ((0, "d4f3 e5e4"), (-200, "d4b3 a8a1"), ""),
        # A check comes before the knight is won back.
        ((0, "d4f3 e5e4"), (-200, "e1e2 e8e7 a1a2 e5d4 a2a7 e7e6 a7a8"), ""),
        # What is thrown away later is not this move's doing.
        ((0, "d4f3 e5e4"), (-200, "d4b3 e8e7 e1e2 e7e6 e2e3 e6e7 a1a7 a8a7"), ""),
        ((Mate(3), "a1a8"), (700, "d4b3"), "this missed a checkmate"),
        ((0, "a1a8"), (Mate(-2), "d4b3"), "this allowed checkmate"),
    ],
)
def test_a_loss_is_named_only_if_the_engines_line_shows_it(best, chosen, words):
    assert harm(chess.Board(HANGING), line(*best), line(*chosen)) == words


@pytest.mark.parametrize(
    ("fen", "best", "chosen", "words"),
    [
        # There is no queen to lose, and none to win.
        ("8/8/8/8/8/p7/2K5/7k w", "c2b3", "c2d3 a3a2 d3c2 a2a1q c2b3", ""),
        ("8/P1k5/8/8/8/8/8/7K w", "a7a8q c7d6", "h1h2 c7d7", ""),
        # The pawn is the engine's own gambit.
        (chess.STARTING_FEN, "e2e4", "a2a3 f7f5 a3a4 g7g6 g2g4 f5g4", ""),
        # An even trade of that piece in the best line does not hide its loss.
        (ITALIAN, "c1g5 h7h6 g5f6 d8f6", "c1h6 g7h6", "this lost a bishop"),
        # Later trades leave him a knight short, but it is the bishop that he gave away.
        (ITALIAN, "c1g5", "c4f7 e8f7 f3e5 c6e5 d3d4 f6e4 d4c5 h7h6 h2h3", "this lost a bishop"),
        ("7k/8/8/6Q1/8/8/8/K7 w", "a1b2", "g5g6", "this was stalemate"),
    ],
)
def test_the_words_are_true_of_the_pieces_on_the_board(fen, best, chosen, words):
    assert harm(chess.Board(fen), line(300, best), line(0, chosen)) == words


@pytest.mark.parametrize(("clock", "words"), [("90", "You thought for 10 minutes."), ("", "")])
def test_a_long_absence_from_a_game_with_no_clock_is_not_called_thought(clock, words):
    controller = played("e2-e4", clock=clock)
    controller.events[:] = [replace(controller.events[0], elapsed=600)]
    assert time_words(controller, 0, None) == words


@needs_stockfish
@pytest.mark.parametrize(("reply", "is_missed"), [("b7-a6", False), ("h7-h6", True)])
def test_a_piece_that_was_not_taken_is_said_to_be_missed(reply, is_missed):
    controller = played(f"e2-e4 clock e7-e5 clock f1-a6 clock {reply} clock", opponent=None)
    (moment,) = analysed(controller).moments
    assert moment.answer.to_square == chess.A6
    assert moment.circumstances.endswith("missed the best answer.") == is_missed


@pytest.mark.parametrize(
    ("control", "last", "words"),
    [
        ("180+2", "[%clk 0:02:50]", "You thought for 12 seconds."),
        ("180", "[%clk 0:00:30]", "2 minutes and 30 seconds. You had less than a minute left."),
        ("?", "[%clk 0:02:50]", ""),
        ("?", "[%emt 0:00:04]", "You thought for 4 seconds."),
        ("2/180:600", "[%clk 0:12:00]", ""),
    ],
)
def test_the_time_spent_is_read_from_a_files_clock_times(control, last, words):
    text = f'[TimeControl "{control}"]\n1. e4 {{[%clk 0:03:00]}} e5 2. Nf3 {{{last}}} *'
    said = time_words(played(""), 2, read_score(text).game.end())
    assert said.endswith(words) and bool(said) == bool(words)


@needs_stockfish
def test_a_hung_bishop_is_a_moment_with_every_good_move_and_the_same_each_time():
    controller = played("e2-e4 clock e7-e5 clock f1-a6 clock b7-a6 clock resign", opponent=None)
    analysis = analysed(controller)
    (moment,) = analysis.moments
    assert (moment.ply, moment.cost) == (2, "this lost a bishop")
    good = {moment.board.san(move) for move in moment.good}
    assert good >= {"Nf3", "Nc3", "Bc4"} and not good & {"Ba6", "Qg4", "Ke2"}
    assert analysis.scores == analysed(controller).scores
    assert analysed(controller, chess.BLACK).moments == []


@needs_stockfish
def test_a_castling_that_a_touch_cost_is_a_moment_and_castling_solves_it():
    controller = played("h1-f1 e1-g1 clock", ITALIAN, tournament=False)
    (moment,) = analysed(controller).moments
    assert moment.cost == "a touch cost you castling"
    assert moment.circumstances.startswith("You touched the rook first.")
    assert chess.Move.from_uci("e1g1") in moment.good and moment.played not in moment.good


@needs_stockfish
def test_a_checkmate_and_an_impossible_position_are_not_put_to_the_engine():
    mate = analysed(played("f2-f3 clock e7-e5 clock g2-g4 clock d8-h4"))
    assert [score.white().mate() for score in mate.scores[3:]] == [-1, 0]
    assert mate.moments[-1].cost == "this allowed checkmate"
    hand = "e2-e4 clock f7-f6 clock d1-h5 clock a7-a6 clock a2-a3 clock g7-g6 clock resign"
    unseen = played(hand, watched=False, clock="5")
    assert [score is None for score in analysed(unseen).scores].count(True) == 1


@pytest.mark.parametrize("on_go", [DIE, say("bestmove e2e4"), say("info pv e2e5", "bestmove e2e5")])
def test_an_engine_that_fails_is_named(tmp_path, on_go):
    with pytest.raises(EngineError, match="patzer"):
        analysed(played("e2-e4 clock"), program=fake_engine(tmp_path, on_go))
