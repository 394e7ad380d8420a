"""The computer's hand, claims and answers, and the novice's moves."""

import random

import chess
import pytest

from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Reason, step
from touchmove.laws.acts import ClaimTouch, PressClock, Wait, make_act, parse_act
from touchmove.play import novice, opponent
from touchmove.play.novice import ScoredMove
from touchmove.record.setup import Opponent

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 10"
SHUFFLE = "g1-f3 clock g8-f6 clock f3-g1 clock f6-g8 clock "


def game_after(hand="", fen=chess.STARTING_FEN, clock=None, chess960=False):
    control = parse_time_control(clock) if clock else None
    game = Game.start(chess.Board(fen, chess960=chess960), control=control)
    for word in hand.split():
        game, _ = step(game, parse_act(word))
    return game


def words(acts):
    return " ".join(map(make_act, acts))


def person(elo=1400, chance=None):
    return opponent.Person(Opponent(chess.WHITE, "engine", elo), chance or random.Random(1))


def plan(game, uci, score=0):
    return words(person().plan(game, ScoredMove(chess.Move.from_uci(uci), score)))


def plans(scores, number=40, elo=1400, clock=None):
    """White's plan at each turn, as both sides push their pawns."""
    fen = f"4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 {number}"
    game, white, made = game_after(fen=fen, clock=clock), person(elo), []
    for file, score in zip("abcdefgh", scores, strict=False):
        move = chess.Move.from_uci(f"{file}2{file}3")
        made.append(words(white.plan(game, ScoredMove(move, score))))
        game = game.after(move).after(chess.Move.from_uci(f"{file}7{file}6"))
    return made


def test_castling_is_king_then_rook_then_clock():
    assert plan(game_after(fen=CASTLES), "e1g1") == "e1 e1-g1 h1-f1 clock"


def test_a_breach_is_claimed_before_anything_else():
    unseen = game_after("arbiter:leave g1 e2-e4 clock")
    assert words(opponent.without_thought(unseen)) == "claim:touch"
    assert opponent.without_thought(game_after("arbiter:leave e2-e4 clock")) == []
    assert opponent.without_thought(game_after("g1 e2-e4 clock g1-f3 clock")) == []


@pytest.mark.parametrize(
    ("fen", "begun", "move"),
    [
        (CASTLES, "e1-g1", "e1g1"),
        (CASTLES, "e1-g1 h1-f1", "e1g1"),
        (CASTLES, "arbiter:leave h1 h1-f1 e1-g1", "e1g1"),
        (CASTLES, "h1 h1-f1 e1-g1", "h1f1"),
        (chess.STARTING_FEN, "e2-e4 g1-f3", "e2e4"),
        ("1n5k/P1P5/8/8/8/8/8/4K3 w - - 0 9", "b8=R", "a7b8r"),
        ("8/P6k/8/8/8/8/8/4K3 w - - 0 9", "a8=R", "a7a8r"),
        ("8/P6k/8/8/8/8/8/4K3 w - - 0 9", "a8=R h7-h1", "a7a8r"),
        (chess.STARTING_FEN, "f8-f4 a2-a4", "a2a4"),
        ("7k/P7/8/8/8/8/6r1/r6K w - - 0 9", "a8=Q", "h1g2"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9", "e5-d6", "e5d6"),
        ("8/P6k/8/8/8/8/8/4K3 w - - 0 9", "a7-a8", "a7a8q"),
    ],
)
def test_a_move_that_was_interrupted_is_finished(fen, begun, move):
    game = game_after(begun, fen)
    for _ in range(6):
        first = ScoredMove(min(game.allowed, key=chess.Move.uci), 0)
        for act in (
            () if game.plies else opponent.without_thought(game) or person().plan(game, first)
        ):
            game, _ = step(game, act)
    assert (game.moves[0].uci(), game.offences) == (move, (0, 0))


def test_an_illegal_move_left_by_a_person_is_put_back():
    assert words(opponent.without_thought(game_after("e2-e5"))) == "e2-e2"


def test_it_claims_a_repetition_unless_it_is_ahead():
    thrice = game_after(SHUFFLE * 2)
    assert plan(thrice, "e2e4") == "claim:draw"
    assert plan(thrice, "e2e4", score=200) == "e2 e2-e4 clock"
    nearly = game_after(SHUFFLE + "g1-f3 clock g8-f6 clock f3-g1 clock")
    assert plan(nearly, "f6g8") == "claim:draw:f6g8"
    assert plan(game_after(SHUFFLE * 2 + "e2"), "e2e4") == "e2 e2-e4 clock"


def test_it_claims_no_draw_that_would_not_be_heard():
    unpressed = (SHUFFLE * 2).removesuffix("clock ") + "no-clock"
    assert plan(game_after(unpressed, clock="5"), "e2e4") == "e2 e2-e4 clock"
    assert plan(game_after(f"{unpressed} clock", clock="5"), "e2e4") == "claim:draw"


@pytest.mark.parametrize(
    ("hand", "answer"), [("claim:draw a1-a2 clock", "a8"), ("a1-a2 claim:draw clock", "accept")]
)
def test_a_claim_is_an_offer_only_while_it_is_unchecked(hand, answer):
    assert plan(game_after(hand, CASTLES), "a8b8", -300).split()[0] == answer


def test_its_offer_draws_no_warning():
    game, said = game_after(clock="5"), []
    for word in plans([0] * 3)[2].split():
        game, rulings = step(game, parse_act(word))
        said += [ruling.reason for ruling in rulings]
    assert Reason.DRAW_OFFERED in said and Reason.OFFER_MISTIMED not in said


@pytest.mark.parametrize(
    ("number", "score", "answer"),
    [(9, 0, "decline"), (9, -300, "accept"), (40, 0, "accept"), (40, 90, "decline")],
)
def test_an_offer_is_judged_by_the_position(number, score, answer):
    game = game_after("a1-a2 offer clock", CASTLES.replace("0 10", f"0 {number}"))
    assert plan(game, "a8b8", score).split()[0] == answer


def test_it_hurries_when_short_of_time():
    assert opponent.share_of_time(game_after("wait:58", clock="1"), chess.WHITE) < 0.1


def test_it_offers_a_draw_between_its_move_and_the_clock_and_does_not_pester():
    made = plans([0] * 8)
    assert made[2] == "c2 c2-c3 offer:white clock"
    assert sum("offer" in each for each in made) == 1
    for quiet in plans([0] * 8, number=9), plans([200] * 8), plans([None] * 8):
        assert not any("offer" in each for each in quiet)


def test_it_resigns_once_it_has_been_lost_for_three_moves():
    assert plans([-900] * 3)[1:] == ["b2 b2-b3 clock", "resign:white"]
    assert plans([-2000] * 3, elo=500)[-1] == "resign:white"
    for goes_on in (
        plans([-900, -900, -100, -900, -900]),
        plans([-900] * 5, elo=500),
        plans([-900, -900, None]),
        plans([-900] * 5, clock="0.4"),
    ):
        assert "resign:white" not in goes_on


@pytest.mark.parametrize("control", ["60+30", "90+30", "15+10", "3+2", "5", "1", "40/90,30+30"])
def test_it_spends_its_clock_in_proportion_and_never_runs_out(control):
    chance = random.Random(2)
    game, white = game_after(clock=control), person(chance=chance)
    start, left = game.clock[chess.WHITE].seconds, []
    while len(left) < 39 and not game.outcome:
        if game.turn.color:
            game, _ = step(game, Wait(white.seconds_to_ponder(game)))
            left.append(game.clock[chess.WHITE].seconds / start)
        move = chance.choice(sorted(game.allowed, key=chess.Move.uci))
        for act in (*opponent.careful_hand(game.turn, move), PressClock()):
            game, _ = step(game, act)
    assert len(left) == 39
    assert 0.15 < left[-1] < 0.7
    assert max(left) < 1.1


def test_its_castling_mischief_is_rook_first():
    ((hand,),) = opponent.breaches(
        game_after("arbiter:leave", CASTLES), chess.Move.from_uci("e1g1")
    )
    assert words(hand) == "h1 h1-f1 e1 e1-g1"


def test_it_keeps_the_rules_while_the_arbiter_watches():
    game, choice = game_after(fen=CASTLES, clock="5"), ScoredMove(chess.Move.from_uci("e1g1"), 0)
    white = person()
    hands = {words(white.plan(game, choice, mischief=True)) for _ in range(50)}
    assert hands == {"e1 e1-g1 h1-f1 clock"}


@pytest.mark.parametrize("seed", range(4))
def test_whole_games_hold_no_illegal_move_and_every_breach_can_be_claimed(seed, monkeypatch):
    monkeypatch.setattr(opponent, "ILLEGAL_RATE", 0)
    monkeypatch.setattr(opponent, "FIRST_BREACH", (0, 4))
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if seed % 2 else chess.Board()
    game, claims = Game.start(board, watched=False), 0
    while not game.outcome and len(game.plies) < 120:
        acts = opponent.without_thought(game)
        if not acts:
            choice = novice.choose(game.turn.board.copy(), game.allowed, chance)
            acts = person(chance=chance).plan(game, choice, mischief=True)
        for act in acts:
            game, rulings = step(game, act)
            if act == ClaimTouch():
                assert rulings[0].reason is Reason.CLAIM_UPHELD
                claims += 1
    assert game.offences == (0, 0)
    assert claims


@pytest.mark.parametrize("seed", range(12))
def test_it_breaks_a_rule_within_twelve_moves_and_seldom_after(seed):
    chance = random.Random(seed)
    game, white, caught = game_after("arbiter:leave"), person(chance=chance), []
    while not game.outcome and len(game.plies) < 50:
        move = chance.choice(sorted(game.allowed, key=chess.Move.uci))
        if game.turn.color:
            acts = white.plan(game, ScoredMove(move, None), mischief=True)
        elif acts := opponent.without_thought(game):
            caught.append(game.turn.board.fullmove_number)
        for act in acts or (*opponent.careful_hand(game.turn, move), PressClock()):
            game, _ = step(game, act)
    assert caught[0] < 12
    assert len(caught) <= 3


def test_the_novice_mates_in_one_and_takes_a_free_queen():
    for fen, best in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
        ("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "e4d5"),
    ]:
        board = chess.Board(fen)
        assert novice.choose(board, set(board.legal_moves), random.Random(1)).move.uci() == best


@pytest.mark.parametrize(
    ("hand", "clock", "claim"),
    [
        ("g1-g3 clock", "5", "claim:illegal"),
        ("g1-g3 clock", "90", "claim:illegal"),
        ("clock", "5", "claim:illegal"),
        ("e2-e4 g1-f3 clock", "5", ""),
        ("wait:301 e2-e4 clock", "5", "claim:flag"),
        ("e2-e4 clock wait:301", "5", ""),
        ("e2-e4 clock g8-g6 clock d2-d4 clock", "90", ""),
    ],
)
def test_with_no_arbiter_it_claims_what_it_has_just_seen(hand, clock, claim):
    game = game_after(f"arbiter:leave {hand}", clock=clock)
    assert words(opponent.without_thought(game)) == claim


def test_it_may_ignore_a_check_or_miss_a_square_but_only_unseen():
    checked, move = "4k3/8/8/8/7b/8/P7/4K3 w - - 0 9", chess.Move.from_uci("e1e2")
    ignoring, astray = opponent.illegal_moves(game_after("arbiter:leave", checked), move)
    assert "a2 a2-a3" in map(words, ignoring)
    assert "e1 e1-e3" in map(words, astray)
    assert opponent.illegal_moves(game_after("", checked), move) == []


@pytest.mark.parametrize("clock", ["5", "90"])
@pytest.mark.parametrize("seed", range(3))
def test_it_plays_on_whether_or_not_its_illegal_moves_are_claimed(seed, clock, monkeypatch):
    monkeypatch.setattr(opponent, "ILLEGAL_RATE", 1)
    monkeypatch.setattr(opponent, "FIRST_BREACH", (0, 3))
    monkeypatch.setattr(opponent, "FORGET_RATE", 0.1)
    chance, said = random.Random(seed), set()
    game = game_after("arbiter:leave", clock=clock)
    while not game.outcome and len(game.plies) < 100:
        is_alert = game.turn.color == chess.WHITE or len(game.plies) > 60
        acts = opponent.without_thought(game) if is_alert else []
        if not acts:
            choice = novice.choose(game.turn.board.copy(), game.allowed, chance)
            acts = person(chance=chance).plan(game, choice, mischief=True)
        for act in acts:
            game, rulings = step(game, act)
            said |= {ruling.reason for ruling in rulings}
    assert said & {Reason.ILLEGAL_UNSEEN, Reason.ILLEGAL_CLAIMABLE}
    assert Reason.CLOCK_FORGOTTEN in said
    assert not said & {Reason.SECOND_OFFENCE, Reason.NO_ILLEGAL_MOVE, Reason.ILLEGAL_STANDS}
