"""Article 4, beyond the rows of cases/touch.jsonl."""

import chess
import pytest

from hands import CASTLES, Played
from touchmove.i18n import InputError
from touchmove.laws import Cause, Reason, Wing, why_barred
from touchmove.laws.acts import parse_act

CAPTURES = "4k3/7p/8/3p1p2/4P3/2N5/P7/4K1N1 w - - 0 1"
STEP_OR_CASTLE = "4k3/8/8/8/8/8/PPPPPPPP/R4K1R w HA - 0 1"


@pytest.mark.parametrize(
    ("hand", "fen", "reading"),
    [
        ("e1 h1", "4k3/8/8/8/2b5/8/PPPP1PPP/RN1QK2R w KQ - 0 1", 1),
        ("a2 e1 h1", CASTLES, 2),
        ("e1 a1 h1", CASTLES, 3),
        ("e1 h1 b1", "4k3/8/8/8/2b5/8/PPPP1PPP/RN1QK2R w KQ - 0 1", 4),
        ("d5 g1 c3", CAPTURES, 0),
        ("e7-e8=Q", "3rn2k/4P3/8/8/8/8/P7/K7 w - - 0 1", 6),
        ("arbiter:leave a2 b2-b3 clock claim:touch", CASTLES, 7),
        ("e1-g1 clock", CASTLES, 8),
        ("h1-f1 e1", CASTLES, 0),
        ("a2 b2-b3 clock", CASTLES, 7),
        ("e1 a1-a8 clock", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 0),
        ("arbiter:leave e1 a1-a8 clock", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 13),
        ("h1 e1 a1", CASTLES, 0),
        ("h1 e1", CASTLES, 0),
        ("e1 h1", CASTLES, 0),
    ],
)
def test_a_ruling_says_which_reading_it_rests_on(hand, fen, reading):
    assert max(ruling.reading for ruling in Played(hand, fen).last) == reading


def test_a_touch_alone_does_not_end_the_castling_right():
    assert Played("h1", CASTLES).board.has_kingside_castling_rights(chess.WHITE)


def test_the_rook_move_ends_its_own_right_and_no_other():
    turn = Played("h1 h1-g1 clock a7-a6 clock g1-h1 clock a6-a5 clock", CASTLES).game.turn
    bar = why_barred(turn.board, chess.WHITE, Wing.KINGSIDE, turn.losses)
    assert (bar.cause, bar.move_number) == (Cause.ROOK_MOVED, 1)
    assert why_barred(turn.board, chess.WHITE, Wing.QUEENSIDE, turn.losses) is None


def test_the_king_dropped_on_its_rook_touches_only_the_king():
    played = Played("e1-h1", CASTLES)
    assert (played.allowed, played.reasons[0]) == ("e1c1 e1d1 e1f1 e1g1", Reason.TWO_STEPS)


def test_the_rook_first_switch_never_speaks_of_a_forfeit():
    played = Played("h1", "4k3/8/8/8/2b5/8/PPPP1PPP/R3K2R w KQ - 0 1", rook_first=True)
    assert "4.4.2" not in [ruling.article for ruling in played.rulings]


@pytest.mark.parametrize("tournament", [False, True])
def test_an_accident_withdraws_a_bare_touch_but_never_a_release(tournament):
    assert Played("e2 g1 accident", tournament=tournament).allowed == "e2e3 e2e4"
    assert len(Played("e2 accident", tournament=tournament).game.allowed) == 20
    released = Played("e2-e4 accident", tournament=tournament)
    assert (released.allowed, released.reasons) == ("e2e4", [Reason.NO_ACCIDENT])


def test_only_guided_play_excuses_a_touch_after_a_displacement():
    assert len(Played("g1-g3 accident", tournament=False).game.allowed) == 20
    assert Played("g1-g3 accident").allowed == "g1f3 g1h3"
    hand = "f1-g1 h1 accident"
    assert Played(hand, STEP_OR_CASTLE, chess960=True, tournament=False).allowed == "f1g1 f1h1"
    assert Played(hand, STEP_OR_CASTLE, chess960=True).allowed == "f1h1"


def test_the_captured_piece_may_be_lifted_first():
    assert Played("d5-off c3-d5 clock", CAPTURES, tournament=False).game.plies[0].san == "Nxd5"


def test_guided_play_puts_back_a_piece_that_need_not_leave_the_board():
    assert not Played("e1-off", CASTLES, tournament=False).game.turn.displaced
    assert not Played("g1 d5-off", CAPTURES, tournament=False).game.turn.displaced


def test_correcting_a_capture_restores_the_captured_piece():
    played = Played("g1-d5 g1-f3 clock", CAPTURES)
    assert played.board.piece_type_at(chess.D5) == chess.PAWN
    assert played.game.offences == (0, 0)


@pytest.mark.parametrize("hand", ["e2-e4=Q e2-e4 clock", "e2-e2=Q e2-e2 e2-e4 clock"])
def test_a_false_promotion_can_be_corrected(hand):
    assert Played(hand).game.plies[0].san == "e4"


@pytest.mark.parametrize(
    ("hand", "san"),
    [("f1-g1 clock", "Kg1"), ("f1-g1 h1-f1 clock", "O-O"), ("f1 h1 f1-g1 clock", "O-O")],
)
def test_a_chess960_step_is_castling_only_if_the_rook_joins_in(hand, san):
    assert Played(hand, STEP_OR_CASTLE, chess960=True).game.plies[0].san == san


def test_announcing_chess960_castling_binds_even_after_the_rook_was_touched():
    played = Played("h1 f1-h1", STEP_OR_CASTLE, chess960=True, rook_first=True)
    assert played.allowed == "f1h1"


@pytest.mark.parametrize("tournament", [False, True])
def test_half_a_castling_does_not_pass_as_a_king_move(tournament):
    played = Played("f1-g1 h1 no-clock", STEP_OR_CASTLE, chess960=True, tournament=tournament)
    assert (played.game.moves, played.reasons[0]) == ([], Reason.UNFINISHED)


def test_a_released_king_stays_on_the_board():
    assert Played("e1-g1 h1-f1 e1-off", CASTLES, tournament=False).game.turn.made


def test_an_act_on_an_empty_square_is_bad_input():
    with pytest.raises(InputError, match="no piece on e4"):
        Played("e2-e4 e4-e5")


@pytest.mark.parametrize(
    "text", ["", "e9", "e2e4", "e7-e8=K", "wait:-1", "wait:nan", "claim:draw:e2e2", "e2-off=Q"]
)
def test_an_unknown_act_is_bad_input(text):
    with pytest.raises(InputError, match="is not an act"):
        parse_act(text)
