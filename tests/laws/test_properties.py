"""What holds after any run of acts, at both levels."""

import os
import random

import chess
import pytest

from hands import random_board, random_steps
from touchmove.laws import Game, Kind, Reason, Wing, acts, acts_of, castling_move, rule, why_barred
from touchmove.wording.rulings import citation, happened

SEEDS = range(int(os.environ.get("TOUCHMOVE_SEEDS", "200")))


@pytest.fixture(scope="module", params=[False, True], ids=["guided", "tournament"])
def run(request):
    tournament = request.param
    return tournament, [s for seed in SEEDS for s in random_steps(seed, tournament=tournament)]


def test_allowed_moves_are_legal_never_empty_and_never_grow(run):
    for before, act, after, _ in run[1]:
        if after.outcome:
            assert not after.allowed
            continue
        assert after.allowed
        assert after.allowed <= set(after.turn.board.legal_moves)
        if after.turn.board is before.turn.board and not isinstance(act, acts.Retract):
            assert after.allowed <= before.allowed


def test_no_two_pieces_share_a_square(run):
    for _, _, after, _ in run[1]:
        squares = [placed.square for placed in after.turn.table.values()]
        assert len(squares) == len(set(squares))


def test_every_ruling_has_words_and_an_article(run):
    for _, act, _, rulings in run[1]:
        assert rulings or not isinstance(act, acts.HandAct)
        for ruling in rulings:
            text = happened(ruling)
            assert text.endswith(".") and "  " not in text and " ." not in text, text
            assert ruling.article and citation([ruling])


def test_a_forbidden_move_stands_only_in_tournament_play_and_can_be_claimed(run):
    tournament, steps = run
    for before, _, after, rulings in steps:
        if len(after.plies) > len(before.plies):
            move = after.moves[-1]
            assert move in before.turn.legal
            if move not in before.allowed and not after.outcome:
                assert tournament and after.breach
        if not tournament:
            assert after.offences == (0, 0)
        is_upheld = any(ruling.reason is Reason.CLAIM_UPHELD for ruling in rulings)
        if is_upheld and not before.breach:
            assert after.moves == before.moves and not after.turn.displaced
            assert before.turn.two_hands or before.turn.table_move not in after.allowed
        elif is_upheld:
            assert after.moves == before.moves[:-1]
            two_hands = before.breach.why[0].reason is Reason.ONE_HAND
            assert (before.moves[-1] in after.allowed) == two_hands


def test_the_clock_gains_time_only_by_a_move_or_a_penalty(run):
    for before, act, after, rulings in run[1]:
        if before.clock is None:
            continue
        assert min(after.clock.remaining) >= 0
        penalised = any(ruling.kind is Kind.PENALTY for ruling in rulings)
        # The next move completes one that was never pressed (Article 6.2.1.2).
        completes = before.awaits_press(before.turn.color) and isinstance(act, acts.HandAct)
        if not (penalised or completes or isinstance(act, acts.PressClock | acts.ForgetClock)):
            assert all(after.clock[c].seconds <= before.clock[c].seconds for c in chess.COLORS)
        assert after.outcome or not after.clock.has_fallen


def test_a_turn_can_always_be_finished_without_a_fault(run):
    """No run of acts leaves guided play stuck, or a restored tournament position."""
    tournament, steps = run
    for _, _, game, _ in steps[::3]:
        turn = game.turn
        if game.outcome or (tournament and turn.displaced):
            continue
        if not turn.made:
            move = min(turn.allowed, key=chess.Move.uci)
            for act in acts_of(turn.board, move):
                if game.turn.displaced.get(act.from_square) == act or game.turn.is_settled:
                    continue
                if turn.displaced and turn.board.is_castling(move) and turn.board.chess960:
                    act = game.turn.next_step or act
                game, rulings = rule(game, act, tournament=tournament)
                assert not any(r.is_fault for r in rulings), (turn.board.fen(), turn.touches, act)
        assert game.outcome or game.turn.made, (turn.board.fen(), turn.touches, turn.displaced)


def test_acts_survive_their_notation(run):
    for _, act, _, _ in run[1]:
        assert acts.parse_act(acts.make_act(act)) == act


def test_the_castling_explanation_agrees_with_python_chess():
    rng, causes = random.Random(1), set()
    for _ in range(10 * len(SEEDS)):
        board = random_board(rng)
        for wing in Wing:
            bar = why_barred(board, board.turn, wing, {})
            assert (bar is None) == (castling_move(board, wing) is not None), board.fen()
            causes.add(bar and bar.cause)
    assert len(causes) == 6


def test_every_legal_move_can_be_made_by_hand():
    rng = random.Random(2)
    for _ in range(len(SEEDS) // 4):
        start = Game.start(random_board(rng))
        for move in start.allowed:
            game = start
            for act in [*acts_of(start.turn.board, move), acts.PressClock()]:
                game, rulings = rule(game, act, tournament=True)
                assert not any(r.is_fault or r.kind is Kind.PENALTY for r in rulings)
            assert game.moves == [move]
