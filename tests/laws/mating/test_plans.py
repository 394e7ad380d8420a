"""A plan's weights are a matter of tuning. What it prefers, and how it adds up, are not."""

import random
from itertools import pairwise, product

import chess
import pytest
from chess import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, square_distance

from hands import random_board
from touchmove.laws.mating.plans import (
    _CHASE,
    _ESCAPE,
    _IDLE_CHECK,
    _LIKELY_MATE,
    _cornering,
    _hunt,
    plans,
)

CORNERS = chess.A1, chess.H1, chess.A8, chess.H8
PIECES = KNIGHT, BISHOP, ROOK, QUEEN


def step_of(costs, distance):
    """What each step of this distance costs. Nothing else may matter, and all steps are alike."""
    pairs = sorted({(distance(square), costs[square]) for square in chess.SQUARES})
    assert len(pairs) == len(dict(pairs))
    [step] = {further - nearer for (_, nearer), (_, further) in pairwise(pairs)}
    assert isinstance(step, int)
    return step


def rank_for(color):
    return lambda square: chess.square_rank(square if color else chess.square_mirror(square))


def from_the_edge(square):
    file, rank = chess.square_file(square), chess.square_rank(square)
    return min(file, rank, 7 - file, 7 - rank)


@pytest.mark.parametrize(("winner", "king"), list(product(chess.COLORS, [chess.D5, chess.H1])))
class TestTheHunt:
    def test_every_piece_closes_in_to_two_steps_and_the_king_most_of_all(self, winner, king):
        own = _hunt(winner, king, False)[winner]
        steps = {
            k: step_of(own[k], lambda s: max(2, square_distance(s, king))) for k in (*PIECES, KING)
        }
        assert steps == {**dict.fromkeys(PIECES, 1), KING: _CHASE}
        assert 1 < steps[KING] < _ESCAPE

    def test_the_hunted_king_walks_to_the_edge(self, winner, king):
        other = _hunt(winner, king, False)[not winner]
        assert 0 < step_of(other[KING], from_the_edge) < _ESCAPE
        assert min(other[KING]) == 0

    def test_each_step_of_a_pawn_gains_more_until_there_is_a_queen(self, winner, king):
        own = _hunt(winner, king, False)[winner]
        by_rank = sorted({(rank_for(winner)(s), own[PAWN][s]) for s in chess.SQUARES})
        gains = [before - after for (_, before), (_, after) in pairwise(by_rank)]
        assert 0 < gains[0] < _ESCAPE and gains == list(range(gains[0], gains[0] + 7))
        assert set(_hunt(winner, king, True)[winner][PAWN]) == {by_rank[0][1]}
        assert max(own[QUEEN]) < min(own[PAWN])

    def test_its_pieces_are_kept_and_the_defenders_taken_by_their_worth(self, winner, king):
        costs = _hunt(winner, king, True)
        own, other = (
            {k: costs[c][k][chess.E4] for k in (PAWN, *PIECES)} for c in (winner, not winner)
        )
        assert own[QUEEN] < own[ROOK] < own[BISHOP] == own[KNIGHT] < 0
        assert own[PAWN] < 0 < other[PAWN] < other[KNIGHT] == other[ROOK] < other[QUEEN]


@pytest.mark.parametrize(("winner", "corner"), list(product(chess.COLORS, CORNERS)))
class TestTheCorner:
    def square(self, corner, name):
        """The square that has this name when the corner is a1."""
        file, rank = "abc".index(name[0]), int(name[1]) - 1
        return chess.square(abs(corner % 8 - file), abs(corner // 8 - rank))

    def test_the_kings_go_to_a1_and_b3(self, winner, corner):
        costs, post = _cornering(winner, corner), self.square(corner, "b3")
        chaser = step_of(costs[winner][KING], lambda s: square_distance(s, post))
        chased = step_of(costs[not winner][KING], lambda s: square_distance(s, corner))
        assert 1 < chaser < chased < _ESCAPE
        assert costs[winner][KING][post] == costs[not winner][KING][corner] == 0

    def test_a_knight_waits_one_move_from_c2(self, winner, corner):
        knight, check = _cornering(winner, corner)[winner][KNIGHT], self.square(corner, "c2")
        step = step_of(knight, lambda s: abs(chess.square_knight_distance(s, check) - 1))
        assert 1 < step < _ESCAPE

    def test_a_blocker_goes_to_b1_and_is_best_a_knight(self, winner, corner):
        other, beside = _cornering(winner, corner)[not winner], self.square(corner, "b1")
        assert 1 < step_of(other[KNIGHT], lambda s: chess.square_knight_distance(s, beside)) < 6
        for kind in BISHOP, ROOK, QUEEN:
            assert step_of(other[kind], lambda s: square_distance(s, beside)) == 1
        knight, bishop, rook, queen = (other[kind][beside] for kind in PIECES)
        assert knight < bishop == 0 < rook < queen

    def test_both_sides_push_their_pawns_and_the_winner_keeps_its_pieces(self, winner, corner):
        costs = _cornering(winner, corner)
        own, other = (step_of(costs[c][PAWN], rank_for(c)) for c in (winner, not winner))
        assert -_ESCAPE < other < own < -1
        assert max(costs[not winner][KNIGHT]) < max(costs[not winner][PAWN]) < 50
        assert min(costs[not winner][PAWN]) > 0
        assert max(costs[winner][QUEEN]) < min(costs[winner][PAWN])
        assert max(max(costs[winner][kind]) for kind in (PAWN, *PIECES)) < -30


def guess(board, move, winner, corner):
    """Where the pieces stand after the move, and the king's flights by a look at the one piece."""
    king, after = board.king(not winner), board.copy(stack=False)
    after.push(move)
    has_queen = bool(board.pieces(QUEEN, winner))
    costs = _hunt(winner, king, has_queen) if corner is None else _cornering(winner, corner)
    cost = sum(costs[p.color][p.piece_type][square] for square, p in after.piece_map().items())

    def flights(square):
        free = (s for s in chess.SQUARES if square_distance(s, square) == 1)
        return {
            s for s in free if board.color_at(s) != (not winner) and not board.attackers(winner, s)
        }

    if board.turn == winner:
        after.set_piece_at(move.from_square, board.piece_at(move.from_square))
        after.remove_piece_at(king)
        hit = set(after.attacks(move.to_square))
        left = len(flights(king) - hit)
        cost += (_IDLE_CHECK if left else _LIKELY_MATE) * (king in hit)
    elif move.from_square == king:
        left = len(flights(move.to_square)) + 1
        gaps = [square_distance(s, board.king(winner)) for s in (king, move.to_square)]
        cost += _CHASE * (gaps[1] - gaps[0]) * (corner is None)
    else:
        left = len(flights(king) - {move.to_square}) + (
            square_distance(move.from_square, king) == 1
        )
    return cost + _ESCAPE * left


@pytest.mark.parametrize("seed", range(6))
def test_a_move_is_weighed_as_if_it_had_been_made(seed):
    rng = random.Random(seed)
    board = random_board(rng)
    for _ in range(6):
        moves = [
            m for m in board.legal_moves if not (board.is_castling(m) or board.is_en_passant(m))
        ]
        for winner in chess.COLORS:
            plan = rng.choice(plans(board, winner))
            assert list(plan(board, moves)) == [guess(board, m, *plan.args) for m in moves]
        board.push(rng.choice(moves or [chess.Move.null()]))


def test_a_mate_is_the_best_move_and_an_idle_check_is_worse_than_none():
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w")
    moves = list(board.legal_moves)
    for plan in plans(board, WHITE):
        assert (
            board.san(min(zip(plan(board, moves), moves, strict=True), key=lambda p: p[0])[1])
            == "Ra8#"
        )
    assert _LIKELY_MATE < -_ESCAPE < 0 < _IDLE_CHECK < _ESCAPE


@pytest.mark.parametrize(
    ("placement", "goals"),
    [
        ("8/1k6/8/8/8/8/8/4K2R", "hunt a8 a1"),
        ("8/6k1/8/8/8/8/8/Q3K3", "hunt h8 a1"),
        ("8/8/8/8/8/7k/1P6/K7", "hunt h1 h8"),
        ("8/8/8/8/8/7k/1P6/KQR5", "hunt h1 h8"),
        ("r7/p7/8/8/8/7k/8/KN6", "h1 h8 hunt"),
        ("8/8/8/8/8/7k/8/KNr5", "h1 h8 hunt"),
        ("8/8/8/8/8/7k/p7/rNN1K3", "h1 h8 hunt"),
        ("qr6/p7/8/8/8/7k/8/KN6", "h1 h8 hunt"),
        # A bishop mates only in a corner of its own colour, however far that is.
        ("k7/p7/8/8/8/8/8/2B1K3", "a1 h8 hunt"),
        ("k7/p7/8/8/8/8/8/4KB2", "a8 h1 hunt"),
        ("7k/p7/8/8/8/8/8/4KB2", "h1 a8 hunt"),
        ("kb6/p7/8/8/8/8/8/4KB2", "a8 h1 hunt"),
        ("8/8/8/8/8/7k/8/KBB5", "h1 h8 hunt"),
    ],
)
def test_a_major_piece_or_pawn_hunts_first_and_a_minor_piece_needs_a_corner(placement, goals):
    board = chess.Board(f"{placement} w")
    for position, winner, flip in (board, WHITE, 0), (board.mirror(), BLACK, 56):
        corners = [plan.args[1] for plan in plans(position, winner)]
        names = ["hunt" if each is None else chess.square_name(each ^ flip) for each in corners]
        # Of two corners that are equally far, either will do.
        distances = [
            [
                None if n == "hunt" else square_distance(chess.parse_square(n), board.king(BLACK))
                for n in row
            ]
            for row in (names, goals.split())
        ]
        assert distances[0] == distances[1]
        assert not board.bishops & board.occupied_co[WHITE] or set(names) == set(goals.split())
