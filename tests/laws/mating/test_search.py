"""How far the search goes, which short cuts it takes, and that none changes a verdict."""

import random
from itertools import product

import chess
import pytest

from hands import nearly_locked, random_board
from support import SHARED, needs_shared
from touchmove.laws import mating
from touchmove.laws.mating import MatingAnswer, Possibility, can_mate, deadline, is_dead
from touchmove.laws.mating.search import _has_free_piece, _has_runner, _is_blocked, _is_wide, search

W, B = chess.WHITE, chess.BLACK
WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"
ROOK = "7k/8/5K2/8/8/8/8/R7 w - - {} 90"


@pytest.fixture
def asked(monkeypatch):
    """The limit of each search, and whether it has the mobility test. Each then gives up."""
    calls = []

    def give_up(board, winner, plan, nodes, mobility=True):
        calls.append((plan and plan.args, nodes, mobility))
        return MatingAnswer(Possibility.UNKNOWN)

    monkeypatch.setattr(mating, "search", give_up)
    mating._can_mate.cache_clear()
    yield calls
    mating._can_mate.cache_clear()


def test_each_plan_has_a_short_try_and_the_first_a_long_one_in_126000_moves(asked):
    assert can_mate(chess.Board(), W) == MatingAnswer(Possibility.UNKNOWN, (), is_too_late=False)
    goals, limits, _ = zip(*asked, strict=True)
    assert (sum(limits), len(set(goals)), goals[-1]) == (126_000, 3, goals[0])
    assert limits[0] == limits[2] < limits[3]


@pytest.mark.parametrize(("count", "is_settled"), [(146, False), (147, True), (149, True)])
def test_with_three_half_moves_left_every_line_is_tried(asked, count, is_settled):
    answer = can_mate(chess.Board(f"7k/8/8/8/8/8/8/KNB5 w - - {count} 90"), W)
    assert answer.is_too_late == is_settled


@pytest.mark.parametrize(
    ("placement", "search"),
    [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", (200, True)),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3", (200, True)),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3", (50, True)),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1R2K3", (50, True)),
        ("3qk3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", (50, True)),
        # More than half of the pawns stand head to head, or only half.
        ("4k3/7p/8/p7/P7/8/8/4K3", (200, True)),
        ("4k3/7p/8/p7/P7/8/7P/4K3", (50, True)),
        ("4k3/5ppp/8/p1p5/P1P5/8/8/4K3", (200, True)),
        ("4k3/4pppp/8/p1p5/P1P5/8/8/4K3", (50, True)),
        ("4k3/7p/8/8/8/8/P7/2B1K3", (50, True)),
        # With a heavy piece, only play that is nearly forced is worth a look.
        ("r3k3/7p/8/8/8/8/P7/4K3", None),
        ("r3k3/8/8/8/8/8/P7/7K", None),
        ("r3k3/8/8/8/8/8/6PP/q6K", (50, False)),
        ("4k1r1/8/8/8/8/7P/8/7K", (50, False)),
        ("k7/8/p7/8/8/8/8/KR6", (50, False)),
    ],
)
def test_after_a_move_the_search_has_50_moves_or_200_with_locked_pawns(asked, placement, search):
    assert not is_dead(chess.Board(f"{placement} w"))
    assert asked == ([(None, *search)] if search else [])


def test_the_search_queues_as_many_moves_as_it_may_and_no_more():
    def flat(board, moves):
        queued.append(len(moves))
        return [0] * len(moves)

    # A position after a pawn move or a capture also pays 8 for the mobility test.
    for nodes, expected in (27, []), (28, [20]), (47, [20]):
        queued = []
        assert search(chess.Board(), W, flat, nodes).verdict is Possibility.UNKNOWN
        assert queued == expected
    # White's king has three moves, and then Black has five. A king's move costs no such test.
    for nodes, expected in (8 + 3 + 4, [3]), (8 + 3 + 5, [3, 5]):
        queued = []
        search(chess.Board("7k/p7/8/8/8/8/8/K7 w"), B, flat, nodes)
        assert queued == expected


def test_of_equal_moves_the_last_that_was_queued_is_tried_first():
    def flat(board, moves):
        offered.append((board.copy(), moves))
        return [0] * len(moves)

    offered = []
    search(chess.Board(), W, flat, 60)
    assert offered[1][0].peek() == offered[0][1][-1]


def test_the_search_follows_its_plan():
    line = [chess.Move.from_uci(uci) for uci in ("f2f3", "e7e5", "g2g4", "d8h4")]

    def fools_mate(board, moves):
        return [-100 * (board.ply() + 1) if move == line[board.ply()] else 0 for move in moves]

    assert list(search(chess.Board(), B, fools_mate, 200).line) == line


@pytest.mark.parametrize(("cost", "plies"), [(9, [0, 1, 2, 1, 1]), (11, [0, 1, 2, 1, 2])])
def test_a_move_that_is_queued_again_goes_back_by_six(cost, plies):
    """The reply h6 costs 4, and so 10 the second time. It then competes with c3."""
    costs, visited = {"a2a3": 0, "b2b3": 8, "c2c3": cost, "h7h6": 4}, []

    def plan(board, moves):
        visited.append(board.ply())
        return [costs.get(move.uci(), 99) if board.ply() < 2 else 99 for move in moves]

    search(chess.Board(), W, plan, 150)
    assert visited[:5] == plies


@pytest.mark.parametrize(("cost", "depth"), [(2, 4), (3, 6), (5, 10)])
def test_each_whole_move_of_a_line_costs_one(cost, depth):
    """A line of free moves is followed until it costs more than another first move."""
    line = [f"{file}{ranks[0]}{file}{ranks[1]}" for file in "abcdefgh" for ranks in ("23", "76")]
    visited = []

    def plan(board, moves):
        visited.append(board.ply())
        costs = {"g1f3": cost - 1} if board.ply() == 0 else {}
        return [
            0 if move.uci() == line[board.ply()] else costs.get(move.uci(), 99) for move in moves
        ]

    search(chess.Board(), W, plan, 35 * (depth + 2))
    assert visited[: depth + 2] == [*range(depth + 1), 1]


@pytest.mark.parametrize(
    ("fen", "verdict"),
    [
        pytest.param("4k3/8/8/8/8/8/P5q1/7K w", "impossible", id="one move"),
        pytest.param("4k3/8/8/8/8/8/8/5rK1 w", "unknown", id="a choice on both sides"),
    ],
)
def test_with_no_plan_only_forced_play_is_followed(fen, verdict):
    assert search(chess.Board(fen), B, None, 10**4).verdict == verdict


@pytest.mark.parametrize(("king", "has_choice"), [("K7", True), ("K6r", False)])
def test_play_is_wide_when_both_sides_have_three_moves_or_more(king, has_choice):
    before = chess.Board(f"7k/8/8/8/8/8/8/{king} w")
    wide = [_is_wide(before, [chess.Move.null()] * replies) for replies in range(1, 6)]
    assert wide == [False, False, *[has_choice] * 3]


def test_a_pawn_that_awaits_its_new_piece_keeps_the_position_alive_though_it_must_be_taken():
    board = chess.Board("kP6/8/1K6/8/8/8/8/8 b")
    assert not is_dead(board) and not is_dead(board.mirror())


def test_a_mate_in_one_counts_though_no_last_move_could_have_led_to_it():
    board = chess.Board("8/8/7p/5p1P/3b1p1K/5Pp1/6Pk/6b1 b")
    assert can_mate(board, B).line == (chess.Move.from_uci("d4f6"),)


def boards():
    rng = random.Random(4)
    return [make(rng) for _ in range(60) for make in (nearly_locked, random_board)]


def test_a_runner_has_a_clear_file_or_a_pawn_to_take():
    def runs(board, square, color):
        ahead = range(square + 8, 64, 8) if color else range(square - 8, -1, -8)
        can_take = board.attacks(square) & board.pieces(chess.PAWN, not color)
        return bool(can_take) or not any(map(board.piece_at, ahead))

    lone = [chess.Board(None) for _ in range(4)]
    for board, (symbol, square) in zip(lone, product("Pp", [chess.A2, chess.H7]), strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    for board in *boards(), *lone:
        if not board.pawns & chess.BB_BACKRANKS:
            pawns = ((s, color) for color in chess.COLORS for s in board.pieces(chess.PAWN, color))
            assert _has_runner(board) == any(runs(board, *pawn) for pawn in pawns), board.fen()


@pytest.mark.parametrize(
    ("placement", "is_free"),
    [
        ("8/8/8/8/8/8/P7/R2K4", False),
        ("8/8/8/8/8/8/P7/R3K3", True),
        ("8/8/8/8/8/8/8/N7", False),
        ("8/8/8/8/8/8/8/1N6", True),
        ("8/8/8/8/8/8/8/1Q6", True),
        ("8/8/8/8/8/8/8/1B6", False),
    ],
)
def test_a_free_piece_is_a_queen_rook_or_knight_with_three_empty_squares(placement, is_free):
    assert _has_free_piece(chess.Board(f"{placement} w")) == is_free


@pytest.mark.parametrize(
    ("fen", "is_blocked"),
    [
        (WALL, True),
        ("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b -", True),
        ("4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - b3", False),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/P3K3 w", False),
        ("4k3/8/8/8/8/8/8/4K3 w", False),
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/8/3BK3 b", True),
        ("8/8/8/pkp1p1p1/P1P1P1P1/8/8/4K3 w", False),
    ],
)
def test_mobility_gives_up_at_en_passant_or_an_illegal_position(fen, is_blocked):
    board = chess.Board(fen)
    assert _is_blocked(board, W) == _is_blocked(board.mirror(), B) == is_blocked


class TestNearTheDraw:
    def test_the_150th_half_move_is_still_in_time(self):
        line = [chess.Move.from_uci(uci) for uci in ("f6g6", "h8g8", "a1a8")]
        in_time = [deadline.is_in_time(chess.Board(ROOK.format(n)), line) for n in range(146, 153)]
        assert in_time == [True, True, False, False, False, False, False]

    @pytest.mark.parametrize("count", [150, 151])
    def test_a_mate_in_one_is_too_late_once_the_game_is_drawn(self, count):
        board = chess.Board(f"7k/8/6K1/8/8/8/8/R7 w - - {count} 90")
        assert deadline.mate_in_time(board, W, None).is_too_late

    @pytest.mark.parametrize("color", chess.COLORS)
    def test_being_mated_is_no_mate(self, color):
        board = chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 148 90")
        board = board if color else board.mirror()
        assert deadline.mate_in_time(board, color, None).verdict is Possibility.POSSIBLE
        assert deadline.mate_in_time(board, not color, None).verdict is Possibility.IMPOSSIBLE

    @pytest.mark.parametrize(("verdict", "color"), list(product(Possibility, chess.COLORS)))
    def test_a_pawn_move_by_either_side_hands_over_to_the_whole_search(self, verdict, color):
        board = chess.Board("7k/8/8/8/8/P7/8/K7 w - - 149 90")
        assert (
            deadline.mate_in_time(board, color, lambda _: MatingAnswer(verdict)).verdict is verdict
        )

    @pytest.mark.parametrize(("most", "verdict"), [(11, "unknown"), (12, "impossible")])
    def test_it_gives_up_past_its_limit(self, monkeypatch, most, verdict):
        """Each king has three moves, which makes 3 + 9."""
        monkeypatch.setattr(deadline, "_MOST_MOVES", most)
        board = chess.Board("7k/8/8/8/8/8/8/K7 w - - 148 90")
        assert deadline.mate_in_time(board, B, None).verdict == verdict


@needs_shared
@pytest.mark.parametrize("part", range(4))
def test_no_verdict_contradicts_ambronas_analyser(part):
    rows = (SHARED / "can-mate/composed.txt").read_text(encoding="utf-8").splitlines()
    for row in rows[part::16]:
        board = chess.Board(row[3:])
        assert row[:2] == "--" or not is_dead(board), row
        for color, label in zip(chess.COLORS, row, strict=False):
            assert label == "-" or board.is_checkmate() or not _is_blocked(board, color), row


@needs_shared
@pytest.mark.parametrize("part", range(2))
def test_real_games_that_were_wrongly_lost_on_time_are_proved_drawn(part):
    for fen in (SHARED / "can-mate/flags.txt").read_text(encoding="utf-8").splitlines()[part::40]:
        board = chess.Board(fen)
        assert can_mate(board, not board.turn).verdict is Possibility.IMPOSSIBLE, fen
