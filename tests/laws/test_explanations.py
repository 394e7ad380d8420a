"""Article 3: why a move is illegal, what bars a castling, and what an illegal move leaves."""

import chess
import pytest
from chess import BLACK, WHITE

from hands import CASTLES, Played
from touchmove import laws
from touchmove.laws import Cause, Reason, Status, Wing
from touchmove.laws.acts import make_act, parse_act

OPEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 7"
both_colors = pytest.mark.parametrize("flip", [0, 56], ids=["white", "black"])


def board_of(fen, flip, chess960=False):
    board = chess.Board(fen, chess960=chess960)
    return board.mirror() if flip else board


def square(name, flip):
    return chess.parse_square(name) ^ flip


def name(found, flip=0):
    found = found.square if isinstance(found, laws.Placed) else found
    return "-" if found is None else chess.square_name(found ^ flip)


@both_colors
@pytest.mark.parametrize(
    ("placement", "move", "article", "other"),
    [
        ("4k3/8/8/8/8/8/8/R3K3", "e8 e7", "3.10.2", "-"),
        ("4k3/8/8/8/8/8/P7/R3K3", "a1 a2", "3.1", "a2"),
        ("R3k3/8/8/8/8/8/8/4K3", "a8 e8", "1.4.1", "-"),
        ("4k3/8/p7/8/P7/P7/8/R3K3", "a1 a8", "3.5", "a3"),
        ("R7/7k/p7/8/P7/P7/8/4K3", "a8 a1", "3.5", "a6"),
        ("4k3/8/8/8/1NNN1R2/8/8/4K3", "f4 a4", "3.5", "d4"),
        ("4k3/8/8/8/2R1NNN1/8/8/4K3", "c4 h4", "3.5", "e4"),
        ("4k3/6B1/5P2/4P3/3P4/8/8/4K3", "g7 a1", "3.5", "f6"),
        ("4k3/4r3/8/8/8/8/4N3/4K3", "e2 c3", "3.9.2", "e7"),
        ("4k3/3r4/8/8/8/8/8/4K3", "e1 d1", "3.9.2", "d7"),
        ("4k3/P7/8/8/8/8/8/4K3", "a7 a8", "3.7.3.3", "-"),
        ("4k3/8/8/8/8/8/8/P3K3", "a1 a3", "3.7", "-"),
        ("4k3/8/8/8/8/8/P7/4K3", "a2 b3", "3.7", "-"),
        ("4k3/8/8/8/8/8/8/R3K3", "a1 b2", "3.3", "-"),
        ("4k3/8/8/8/8/8/8/B3K3", "a1 a2", "3.2", "-"),
        ("4k3/8/8/8/8/8/8/Q3K3", "a1 b3", "3.4", "-"),
        ("4k3/8/8/8/8/8/8/N3K3", "a1 a2", "3.6", "-"),
        ("4k3/8/8/8/8/8/8/4K3", "e1 e3", "3.8", "-"),
        ("4k3/8/8/8/8/8/8/4K3", "e1 g1", "3.8.2.1", "-"),
        ("4k3/8/8/8/8/8/8/4K3", "e1 b1", "3.8", "-"),
        ("4k3/8/8/8/8/8/8/K7", "a1 c1", "3.8", "-"),
        ("4k3/8/8/8/8/8/4K3/8", "e2 g1", "3.8", "-"),
        ("4k3/8/8/8/8/8/8/K3N3", "e1 g1", "3.6", "-"),
        ("4k3/8/8/8/8/8/8/4N2K", "e1 c1", "3.6", "-"),
    ],
)
def test_an_illegal_move_has_its_article_and_its_culprit(placement, move, article, other, flip):
    origin, target = (square(each, flip) for each in move.split())
    ruling = laws.why_illegal(board_of(f"{placement} w", flip), origin, target, {})
    assert (ruling.article, name(ruling.other, flip), ruling.color) == (article, other, not flip)


@both_colors
@pytest.mark.parametrize(
    ("king", "to", "wing"),
    [
        ("b1", "g1", "kingside"),
        ("f1", "c1", "queenside"),
        ("e1", "c1", "queenside"),
        ("f1", "g1", None),
        ("d1", "c1", None),
        ("b1", "c1", None),
        ("g1", "g1", None),
        ("b2", "g1", None),
    ],
)
def test_in_chess960_only_a_jump_can_be_nothing_but_castling(king, to, wing, flip):
    board = chess.Board.empty(chess960=True)
    board.turn = not flip
    board.set_piece_at(square(king, flip), chess.Piece(chess.KING, not flip))
    assert laws.castling_tried(board, square(king, flip), square(to, flip)) == wing


@both_colors
@pytest.mark.parametrize(
    ("fen", "rook", "bars"),
    [
        ("4k3/8/8/8/8/8/8/RNBQK2R w KQ", "a1", "blocked:d1 blocked:c1 blocked:b1"),
        ("4k3/8/8/8/8/8/8/R3KBNR w KQ", "h1", "blocked:f1 blocked:g1"),
        ("k3rrr1/8/8/8/8/8/8/4K2R w K", "h1", "in-check:e1 crosses-attack:f1 lands-in-check:g1"),
        ("rr5k/8/8/8/8/8/8/R3K3 w Q", "a1", ""),
        (
            "k2rrr2/8/8/8/8/8/8/RK5R w H",
            "h1",
            "crosses-attack:d1 crosses-attack:e1 crosses-attack:f1",
        ),
        (
            "k2rrr2/8/8/8/8/8/8/R5KR w A",
            "a1",
            "crosses-attack:f1 crosses-attack:e1 crosses-attack:d1",
        ),
        ("7k/8/8/8/8/8/8/qR2K3 w B", "b1", "lands-in-check:c1"),
        ("7k/8/8/8/8/8/8/RKNB4 w A", "a1", "blocked:c1 blocked:d1"),
    ],
)
def test_every_bar_to_castling_is_found_from_the_king_outwards(fen, rook, bars, flip):
    found = laws.bars_for_now(board_of(fen, flip, chess960=True), not flip, square(rook, flip))
    named = (f"{bar.cause.replace('_', '-')}:{name(bar.square, flip)}" for bar in found)
    assert " ".join(named) == bars


@pytest.mark.parametrize(
    ("played", "lost"),
    [
        ("e1e2", {"K": Cause.KING_MOVED, "Q": Cause.KING_MOVED}),
        ("e1g1", {"K": Cause.CASTLED, "Q": Cause.CASTLED}),
        ("a1a8", {"Q": Cause.ROOK_MOVED, "q": Cause.ROOK_CAPTURED}),
        ("e1-g1 h1-f1", {"K": Cause.KING_MOVED, "Q": Cause.KING_MOVED}),
        ("h1-a8 a8-off", {"K": Cause.ROOK_MOVED, "q": Cause.ROOK_CAPTURED}),
        ("e8-e6", {"k": Cause.KING_MOVED, "q": Cause.KING_MOVED}),
    ],
)
def test_a_ply_ends_these_castling_rights_and_no_others(played, lost):
    ply = tuple(map(parse_act, played.split())) if "-" in played else chess.Move.from_uci(played)
    _, losses = laws.play(board := chess.Board(OPEN), {}, ply)
    letters = dict(zip(laws.RIGHTS, "KQkq", strict=True))
    assert {letters[right]: bar.cause for right, bar in losses.items()} == lost
    assert {bar.move_number for bar in losses.values()} == {7}
    assert set(board.castling_xfen()) == set("KQkq") - set(lost)


@pytest.mark.parametrize(
    ("puts", "san", "count"),
    [
        ("b1-b3", "Nb1-b3", 6),
        ("b1-b7 b7-off", "Nb1xb7", 0),
        ("b7-off b1-b3", "b7-off Nb1-b3", 0),
        ("b8-off", "Nb8-off", 0),
        ("a2-a5", "a2-a5", 0),
        ("a2-a8=Q a8-off", "a2xa8=Q", 0),
        ("", "--", 6),
    ],
)
def test_an_illegal_move_is_written_out_and_counts_for_fifty_moves(puts, san, count):
    board = chess.Board(chess.STARTING_FEN.replace("0 1", "5 9"))
    ply, _ = laws.play(board, {}, tuple(map(parse_act, puts.split())))
    assert (ply.san, board.halfmove_clock, board.turn, ply.earned) == (san, count, BLACK, 0)


@both_colors
@pytest.mark.parametrize("file", "abdh")
@pytest.mark.parametrize(
    ("pieces", "put", "is_open"),
    [
        ("P2", "2-4", True),
        ("P2", "2-3", False),
        ("P2", "2-5", False),
        ("P3", "3-5", False),
        ("P1", "1-3", False),
        ("R2", "2-4", False),
        ("p2", "2-4", False),
        ("P2 n3", "2-4", False),
        ("P2", "2-4=Q", False),
    ],
)
def test_in_an_illegal_move_only_a_true_double_step_opens_en_passant(
    pieces, put, is_open, file, flip
):
    board = board_of("5k2/8/8/8/8/8/8/5K2 w", flip)
    for symbol, rank in pieces.split():
        piece = chess.Piece.from_symbol(symbol.swapcase() if flip else symbol)
        board.set_piece_at(square(file + rank, flip), piece)
    start, end = (name(square(file + rank, flip)) for rank in (put[0], put[2]))
    laws.play(board, {}, (parse_act(f"{start}-{end}{put[3:]}"),))
    assert board.ep_square == (square(f"{file}3", flip) if is_open else None)


@both_colors
def test_a_pawn_jumps_only_from_its_second_rank_and_no_other_piece_is_hindered(flip):
    board = board_of("4k3/8/8/8/8/8/1P5R/P1R1K3 w", flip)
    moves = {name(m.from_square, flip) + name(m.to_square, flip) for m in laws.legal_moves(board)}
    assert {"a1a2", "b2b4", "c1c3", "h2h4"} <= moves and "a1a3" not in moves


@pytest.mark.parametrize(
    ("fen", "move", "hand"),
    [
        (OPEN, "e1g1", "e1-g1 h1-f1"),
        (OPEN, "a1a8", "a1-a8"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "e5-d6 d5-off"),
        ("4k3/8/8/8/8/8/8/RK6 w A", "b1a1", "b1-a1 a1-d1 b1-c1"),
        ("4k3/8/8/8/8/8/8/3RK3 w D", "e1d1", "e1-d1 e1-c1"),
    ],
)
def test_how_a_careful_player_makes_a_move(fen, move, hand):
    board = chess.Board(fen, chess960=fen.endswith(("A", "D")))
    assert " ".join(map(make_act, laws.acts_of(board, chess.Move.from_uci(move)))) == hand


@both_colors
@pytest.mark.parametrize(
    ("fen", "put", "second"),
    [
        (OPEN, "e1 g1", "h1 f1"),
        (OPEN, "e1 c1", "a1 d1"),
        ("4k3/8/8/8/8/8/8/R3K2R w -", "e1 c1", "a1 d1"),
        ("4k3/8/8/8/8/8/8/R2QK2R w -", "e1 c1", None),
        ("4k3/8/8/8/8/8/8/R3K3 w -", "e1 g1", None),
        ("4k3/8/8/8/8/8/8/R3K2R w -", "e1 f1", None),
        ("4k3/8/8/3pP3/8/8/8/4K3 w -", "e5 d6", "d5 -"),
        ("4k3/8/8/6Pp/8/8/8/4K3 w -", "g5 h6", "h5 -"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w -", "e5 d7", None),
        ("4k3/8/8/3nP3/8/8/8/4K3 w -", "e5 d6", None),
        ("4k3/8/8/3PP3/8/8/8/4K3 w -", "e5 d6", None),
        ("4k3/8/8/8/3pP3/8/8/4K3 w -", "e4 d5", None),
        ("4k3/8/3pP3/8/8/8/8/4K3 w -", "e6 d7", None),
        ("4k3/4r3/8/3pB3/8/8/8/4K3 w -", "e5 d6", None),
    ],
)
def test_the_second_step_goes_by_looks_alone(fen, put, second, flip):
    hand = "-".join(name(square(each, flip)) for each in put.split())
    step = laws.second_step(Played(hand, board_of(fen, flip).fen()).game.turn)
    assert (step and f"{name(step.from_square, flip)} {name(step.to_square, flip)}") == second


@pytest.mark.parametrize(
    ("hand", "rights", "second"),
    [
        ("b1-g1", "HA", "h1-f1"),
        ("b1-g1", "A", None),
        ("b1-h1", "HA", "h1-f1"),
        ("b1-h1", "A", None),
        ("b1-h1 h1-f1", "HA", "b1-g1"),
        ("", "HA", None),
        ("a1-a2 h1-h2", "HA", None),
    ],
)
def test_the_second_step_in_chess960(hand, rights, second):
    turn = Played(hand, f"4k3/8/8/8/8/8/8/RK5R w {rights}", chess960=True).game.turn
    assert laws.second_step(turn) == (second and parse_act(second))


@pytest.mark.parametrize(
    ("hand", "is_chosen"),
    [
        ("", False),
        ("e1", True),
        ("e1 a2", True),
        ("e1 a7", True),
        ("a2 e1", False),
        ("h2 e1", False),
        ("e1 h1", False),
        ("e1-f1", False),
        ("e1-e3", False),
    ],
)
def test_the_king_is_chosen_while_it_must_move_and_has_not(hand, is_chosen):
    assert laws.is_king_chosen(Played(hand, CASTLES).game.turn) is is_chosen


@pytest.mark.parametrize(
    ("hand", "is_chosen"), [("e1", True), ("a1 c1 e1", True), ("e1 d1", False), ("f1", False)]
)
def test_a_king_with_no_move_is_chosen_only_while_it_is_the_last_touched(hand, is_chosen):
    assert laws.is_king_chosen(Played(hand).game.turn) is is_chosen


@pytest.mark.parametrize(
    ("hand", "barred"),
    [
        ("", {}),
        ("b2", {}),
        ("e1", {"kingside": Cause.CROSSES_ATTACK}),
        ("e1-d1", {}),
        ("h1-g1", {}),
        ("h1", {"kingside": None}),
        ("a1", {"queenside": None}),
        ("b2 h1", {}),
    ],
)
def test_a_castling_that_only_looks_open_is_marked_for_the_piece_that_was_touched(hand, barred):
    turn = Played(hand, "4kr2/8/8/8/8/8/1P6/R3K2R w KQ").game.turn
    assert {wing: bar and bar.cause for wing, bar in laws.barred_in_sight(turn).items()} == barred


def test_a_castling_with_a_piece_between_is_not_marked_but_the_other_still_is():
    turn = Played("e1", "4kr2/8/8/8/8/8/8/RN2K2R w KQ").game.turn
    assert list(laws.barred_in_sight(turn)) == [Wing.KINGSIDE]


@both_colors
def test_a_touch_binds_only_its_own_players_castling(flip):
    turn = Played(name(chess.H1, flip), board_of(OPEN, flip).fen()).game.turn
    states = [
        laws.state_of(turn, color, wing).status for color in (not flip, bool(flip)) for wing in Wing
    ]
    assert states == [Status.FORFEITED, Status.BOUND, Status.OPEN, Status.OPEN]


@pytest.mark.parametrize(
    ("rank", "hand", "remark"),
    [
        ("RK6 w A", "b1 a1", Reason.KING_AND_ROOK_MOVE),
        ("5KR1 w G", "f1 g1", Reason.KING_AND_ROOK_SWAP),
        ("2RK4 w C", "d1 c1", Reason.KING_AND_ROOK_SWAP),
        ("4K1R1 w G", "e1 g1", Reason.KING_AND_ROOK_MOVE),
        ("5K1R w H", "f1 h1", Reason.KING_AND_ROOK_MOVE),
        ("3RK3 w D", "e1 d1", Reason.ONLY_KING_MOVES),
        ("6KR w H", "g1 h1", Reason.ONLY_ROOK_MOVES),
    ],
)
def test_the_four_forms_of_chess960_castling_are_named_once(rank, hand, remark):
    played = Played(f"{hand} {hand}", f"4k3/8/8/8/8/8/8/{rank}", chess960=True)
    assert [r.reason for r in played.rulings if r.article.startswith("II.3")] == [remark]


@pytest.mark.parametrize(
    ("top", "hand", "count"),
    [
        ("r3k3", "e1 a1", 1),
        ("1r2k3", "e1-c1 a1-d1", 1),
        ("4k2r", "e1 a1", 0),
        ("r3k3", "e1", 0),
        ("r3k3", "e1-d1", 0),
    ],
)
def test_an_attack_on_the_rook_or_its_path_is_said_once_to_be_no_bar(top, hand, count):
    played = Played(hand, f"{top}/8/8/8/8/8/8/R3K3 w Q")
    assert [r.reason for r in played.rulings].count(Reason.ROOK_ATTACK_NO_BAR) == count


@pytest.mark.parametrize(
    ("hand", "remarks"),
    [
        ("a7-a8=Q", "straight-promotion"),
        ("a7-a8 a7-a8=Q", "either-order"),
        ("a7-off a7-a8=Q", "either-order"),
        ("a7-b8 a7-a8=Q", "corrected straight-promotion"),
        ("a7-a8=Q a7-a8=Q", ""),
        ("e1-e3 e1-e2", "corrected"),
        ("e1-off e1-e2", ""),
        ("e1-e2", ""),
    ],
)
def test_a_lawful_release_that_looks_like_a_fault_gets_a_remark(hand, remarks):
    assert Played(hand, "8/P7/7k/8/8/8/8/4K3 w").reasons[1:] == remarks.split()


@pytest.mark.parametrize(
    ("placement", "squares"),
    [
        ("P3k2P/8/8/8/8/8/8/4K3", "a8 h8"),
        ("4k3/8/8/8/8/8/8/p3K3", "a1"),
        ("p3k3/P7/8/8/8/8/p7/P3K3", ""),
        ("P3k3/8/8/8/8/8/8/p3K3", "a1 a8"),
    ],
)
def test_only_a_pawn_on_its_own_last_rank_makes_a_position_illegal(placement, squares):
    board = chess.Board(f"{placement} w")
    assert " ".join(map(name, laws.pawns_on_last_rank(board))) == squares
    assert laws.is_illegal_position(board) == bool(squares)


def test_the_king_goes_to_its_square_or_to_its_rook_if_that_square_is_taken():
    standard, swap = chess.Board(OPEN), chess.Board("4k3/8/8/8/8/8/8/6KR w H", chess960=True)
    assert laws.first_step(standard, chess.Move.from_uci("e1c1")) == chess.C1
    assert laws.first_step(swap, chess.Move.from_uci("g1h1")) == chess.H1


@pytest.mark.parametrize("hand", ["e5-off", "e5-d6", "e5-e6"])
def test_a_piece_that_is_lifted_off_or_takes_on_its_square_has_no_second_step(hand):
    assert laws.second_step(Played(hand, "4k3/8/3n4/3pP3/8/8/8/4K3 w").game.turn) is None


def test_an_empty_square_has_no_piece_to_name():
    with pytest.raises(LookupError, match="e4"):
        laws.placed(chess.Board(), chess.E4)


def test_a_legal_ply_has_its_displacements_too():
    ply, _ = laws.play(chess.Board(OPEN), {}, chess.Move.from_uci("e1c1"))
    assert [*map(make_act, ply.puts)] == ["e1-c1", "a1-d1"]


def test_a_claim_by_declaring_and_one_for_the_board_have_their_own_articles():
    found = [laws.Moment(9, WHITE, Reason.THREEFOLD, moves) for moves in (("Ng1",), ())]
    assert [moment.article for moment in found] == ["9.2.1", "9.2.2"]


def moments(fen, moves):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return [(m.ply, m.color, m.reason, *m.declared) for m in laws.moments(board)]


def test_a_repetition_can_be_claimed_one_move_early_by_declaring_it():
    found = moments(chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4")
    assert found == [(7, BLACK, "threefold", "Ng8"), (8, WHITE, "threefold")]


def test_lost_castling_rights_make_a_near_miss_of_the_third_time():
    found = moments(OPEN, "Rb1 Rb8 Ra1 Ra8 Rb1 Rb8 Ra1 Ra8")
    assert found == [(8, WHITE, "rights-differ")]


def test_fifty_moves_can_be_claimed_from_the_last_half_move_on():
    found = moments("7k/8/8/8/8/8/PP6/KB6 w - - 97 90", "Bc2 Kg8 Bb1 Kh8 a3")
    assert [each[:3] for each in found] == [(n, n % 2 == 0, "fifty-moves") for n in (2, 3, 4)]
    assert [len(each) > 3 for each in found] == [True, False, False] and "a3" not in found[0]


def test_nothing_is_found_before_the_third_time_or_after_the_end():
    assert moments(OPEN, "Rb1 Rb8 Ra1 Ra8") == []
    found = moments(OPEN, "Rb1 Rb8 Ra1 Ra8 " * 4)
    assert (12, WHITE, "threefold") in found and (16, WHITE, "rights-differ") not in found
    assert moments(chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 " * 5)[-1] == (16, WHITE, "fivefold")


def test_a_fourth_time_is_still_a_near_miss_if_the_rights_differed_twice():
    found = moments(OPEN, "Rb1 Kd8 Ra1 Ke8 Rg1 Kd7 Rh1 Ke8 Rb1 Kf8 Ra1 Ke8")
    assert [each for each in found if each[0] % 4 == 0] == [
        (n, WHITE, "rights-differ") for n in (8, 12)
    ]
