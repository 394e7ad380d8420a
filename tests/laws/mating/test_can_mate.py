"""Whether a side can still mate."""

import random

import chess
import pytest

from hands import nearly_locked
from touchmove.laws.mating import MatingAnswer, Possibility, can_mate, is_dead
from touchmove.laws.mating.reach import reaches, steps

W, B = chess.WHITE, chess.BLACK
WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"


def ends_in_mate(board, color, line):
    board = board.copy()
    for move in line:
        assert board.is_legal(move) and board.piece_type_at(move.to_square) != chess.KING
        board.push(move)
    return board.is_checkmate() and board.turn != color


@pytest.mark.parametrize(
    ("fen", "color"),
    [
        pytest.param(chess.STARTING_FEN, B, id="the starting position"),
        pytest.param("4kn2/8/8/8/8/8/P7/4K3 w", B, id="the pawn promotes and blocks"),
        pytest.param("2b1k3/8/8/8/8/8/8/2B1K3 w", W, id="opposite bishops"),
        pytest.param("R5k1/5ppp/8/8/8/8/8/4K3 b", W, id="mate already"),
        pytest.param("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - b3", B, id="en passant"),
        pytest.param("4k2R/8/8/8/8/8/8/r3K3 w", W, id="both kings in check"),
        pytest.param("P3k3/8/8/8/8/8/8/R3K3 b", W, id="a pawn on the last rank"),
    ],
)
def test_a_possible_mate_comes_with_its_line(fen, color):
    board = chess.Board(fen)
    answer = can_mate(board, color)
    assert answer.verdict is Possibility.POSSIBLE
    assert ends_in_mate(board, color, answer.line)
    assert board == chess.Board(fen)


@pytest.mark.parametrize(
    ("fen", "color"),
    [
        pytest.param(WALL, W, id="a wall"),
        pytest.param("8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8 b", W, id="checks, but no net"),
        pytest.param("4kn2/8/8/8/8/8/8/3QK3 w", B, id="knight against a queen"),
        pytest.param("4k3/8/8/8/8/8/P5q1/7K w", B, id="the queen must be taken"),
        pytest.param("R5k1/5ppp/8/8/8/8/8/4K3 b", B, id="mated already"),
        pytest.param("k1b5/1p1p4/1P1P4/8/8/B1B5/1B6/K7 w", B, id="the way in stalemates"),
        pytest.param("8/8/7p/5p1P/3b1p1K/5Pp1/6P1/5kb1 b", B, id="no last move leads to the net"),
        pytest.param("P3k3/8/8/8/8/8/8/4K3 b", B, id="a bare king, in an illegal position"),
    ],
)
def test_an_impossible_mate_is_proved(fen, color):
    assert can_mate(chess.Board(fen), color).verdict is Possibility.IMPOSSIBLE


@pytest.mark.parametrize(
    "fen", ["P3k3/8/8/8/8/8/8/4K3 b", "8/8/8/8/8/8/8/R3K3 w", "k6k/8/8/8/8/8/8/R3K3 w"]
)
def test_nothing_is_proved_from_a_pawn_not_yet_replaced_or_without_two_kings(fen):
    board = chess.Board(fen)
    assert can_mate(board, W).verdict is Possibility.UNKNOWN
    assert not is_dead(board)


def test_a_mate_by_chess960_castling():
    board = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A", chess960=True)
    answer = can_mate(board, W)
    assert ends_in_mate(board, W, answer.line)


def test_steps_are_those_of_python_chess():
    for square, mask in enumerate(chess.BB_SQUARES):
        assert steps(chess.KNIGHT, W, mask) == chess.BB_KNIGHT_ATTACKS[square]
        assert steps(chess.KING, W, mask) == chess.BB_KING_ATTACKS[square]
        assert steps(chess.PAWN, B, mask) == chess.BB_PAWN_ATTACKS[B][square]


def test_no_piece_ever_leaves_its_reach():
    rng, tried = random.Random(3), 0
    while tried < 60:
        board = nearly_locked(rng)
        if not board.is_valid() or not (pieces := reaches(board)):
            continue
        tried += 1
        fen, standing = board.fen(), {chess.lsb(piece.home): piece for piece in pieces}
        while board.ply() < 120 and (moves := list(board.legal_moves)):
            move = rng.choice([move for move in moves if board.is_capture(move)] or moves)
            board.push(move)
            standing[move.to_square] = piece = standing.pop(move.from_square)
            assert (piece.reach | piece.last_stops) & chess.BB_SQUARES[move.to_square], fen


def test_the_quick_test_never_raises_on_a_jumble_of_pieces():
    rng = random.Random(5)
    for _ in range(300):
        board = chess.Board.empty(chess960=rng.random() < 0.5)
        for symbol in "Kk" + "".join(rng.choices("PPPpppNbRrq", k=rng.randrange(12))):
            board.set_piece_at(rng.randrange(64), chess.Piece.from_symbol(symbol))
        board.castling_rights, board.ep_square = board.rooks, rng.choice([None, chess.D6])
        if is_dead(board):
            assert {can_mate(board, color).verdict for color in chess.COLORS} == {"impossible"}


def test_chess960_castling_frees_a_king_and_rook_that_nothing_else_could_move():
    pieces = "4k3/8/8/8/8/p1p1p1p1/P1PpP1P1/3B1KRB b"
    may_castle = chess.Board(f"{pieces} G", chess960=True)
    assert is_dead(chess.Board(f"{pieces} -", chess960=True))
    assert not is_dead(may_castle)
    assert ends_in_mate(may_castle, W, can_mate(may_castle, W).line)


@pytest.mark.parametrize(
    ("fen", "is_possible"),
    [
        pytest.param("7k/8/5K2/8/8/8/8/R7 w - - 147 90", True, id="mate on the last move"),
        pytest.param("7k/8/5K2/8/8/8/8/R7 w - - 148 90", False, id="one half-move short"),
        pytest.param("8/8/4k3/8/3n4/8/8/R3K3 w - - 146 90", True, id="a capture starts afresh"),
        pytest.param("8/8/4k3/3R4/8/8/8/4K3 b - - 149 90", False, id="a capture that is no help"),
        pytest.param("8/8/4k3/8/8/8/P7/4K3 w - - 149 90", True, id="a pawn move"),
        pytest.param("8/8/4k3/8/8/8/P7/4K3 b - - 149 90", False, id="not that side's move"),
        pytest.param("8/8/4k3/8/8/8/P7/4K3 w - - 150 90", False, id="drawn already"),
    ],
)
def test_the_mate_must_come_before_the_seventy_five_move_draw(fen, is_possible):
    board = chess.Board(fen)
    answer = can_mate(board, W)
    assert (answer.verdict is Possibility.POSSIBLE) == is_possible != answer.is_too_late
    for move in answer.line:
        assert board.is_legal(move) and not board.is_seventyfive_moves()
        board.push(move)
    assert board.is_checkmate() == is_possible


def test_a_near_draw_settles_what_the_search_cannot(monkeypatch):
    monkeypatch.setattr(
        "touchmove.laws.mating._by_plans", lambda *_: MatingAnswer(Possibility.UNKNOWN)
    )
    assert can_mate(chess.Board("7k/8/8/8/8/8/8/KNB5 w - - 147 90"), W).is_too_late
