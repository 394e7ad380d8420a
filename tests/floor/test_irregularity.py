"""From a score with an illegal move to the position, the touched piece and the clocks."""

import chess
import pytest

from touchmove.files.notation import IllegalMoveError
from touchmove.floor.irregularity import settle
from touchmove.floor.sheet import read_sheet, with_move
from touchmove.i18n import InputError
from touchmove.laws import Pace, Reason

PINNED = "1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. d4 Nxd4"
BOTH_IN_CHECK = "4k2R/8/8/8/8/8/8/r3K3 w - - 0 1\n"


def settled(text, **given):
    return settle(read_sheet(text), **given)


def reasons(settlement):
    return {ruling.reason for ruling in settlement.rulings}


def added(ruled):
    clock = ruled.game.clock
    return tuple(seconds - clock.control.starting_seconds for seconds in clock.remaining)


@pytest.mark.parametrize(
    ("later", "given", "seconds"),
    [
        ("", {}, 120),
        (" 5. Nxd4 exd4 6. Qxd4", {}, 120),
        ("", {"pace": Pace.RAPID}, 60),
        (" 5. Nxd4", {"pace": Pace.RAPID, "supervised": True}, 60),
        (" 5. Nxd4", {"pace": Pace.BLITZ, "supervised": True}, 120),
    ],
)
def test_the_game_goes_back_and_the_touched_piece_binds(later, given, seconds):
    ruled = settled(PINNED + later, **given)
    assert len(ruled.game.plies) == 7
    # The knight is pinned, so the pawn that it touched must be taken.
    assert {move.uci() for move in ruled.game.allowed} == {"e5d4"}
    assert added(ruled) == (0, seconds)


def test_in_unsupervised_rapid_a_reply_lets_it_stand():
    ruled = settled(PINNED + " 5. Nxd4", pace=Pace.RAPID)
    assert Reason.ILLEGAL_STANDS in reasons(ruled)
    assert (len(ruled.game.plies), added(ruled)) == (9, (0, 0))


def test_a_second_illegal_move_loses():
    assert settled(PINNED, is_second=True).game.result == "1-0"


def test_illegal_castling_binds_the_king():
    ruled = settled("1. e4 e5 2. Ke2 a6 3. Ke1 a5 4. Nf3 a4 5. Bc4 a3 6. O-O b6")
    assert {move.from_square for move in ruled.game.allowed} == {chess.E1}
    assert added(ruled) == (120, 0)


def test_the_arbiter_says_which_piece_if_the_sheet_does_not():
    with pytest.raises(IllegalMoveError):
        settled("1. Nd4")
    chosen = with_move(read_sheet("1. Nd4"), chess.Board(), chess.Move(chess.G1, chess.D4))
    assert {move.from_square for move in settled(chosen).game.allowed} == {chess.G1}


@pytest.mark.parametrize("text", ["1. Kd1", "1. O-O", "1. e4 e5 2. Ke2 a6 3. O-O"])
def test_a_move_that_no_hand_could_make_is_a_slip_of_the_pen(text):
    with pytest.raises(InputError, match="illegal"):
        settled(text)


def test_an_unreadable_reply_is_not_taken_for_no_reply():
    with pytest.raises(InputError):
        settled(PINNED + " 5. ?", pace=Pace.RAPID)


@pytest.mark.parametrize("fen", [BOTH_IN_CHECK, "P7/8/8/4k3/8/8/8/4K3 b - - 0 1\n"])
def test_an_illegal_position_makes_the_arbiter_wait(fen):
    assert Reason.ARBITER_WAITS in reasons(settled(fen, pace=Pace.BLITZ))


def test_it_is_drawn_if_the_next_move_leaves_it_illegal():
    assert settled(BOTH_IN_CHECK + "1. Rg8", pace=Pace.BLITZ).game.result == "1/2-1/2"


def test_a_legal_game_has_nothing_to_settle():
    assert settled("1. e4 e5") is None


@pytest.mark.parametrize(("pace", "entry"), [(Pace.CLASSICAL, 3), (Pace.BLITZ, 4)])
def test_the_entry_that_was_ruled_on_is_named(pace, entry):
    assert settled("1. e4 e5 2. Qh5 f6 3. Qxe8", pace=pace).at_fault == entry


@pytest.mark.parametrize(("pace", "offender"), [(Pace.CLASSICAL, chess.BLACK), (Pace.RAPID, None)])
def test_an_illegal_move_that_stands_has_no_offender(pace, offender):
    assert settled(PINNED + " 5. Nxd4", pace=pace).offender == offender


@pytest.mark.parametrize("later", ["", " 3. d3"])
def test_hitting_the_clock_back_is_no_reply(later):
    ruled = settled("1. e4 e5 2. Ke3 --" + later, pace=Pace.RAPID)
    assert (ruled.offender, ruled.at_fault, added(ruled)) == (chess.WHITE, 2, (60, 0))


def test_moves_after_a_clock_hit_back_are_not_given_to_the_wrong_player():
    with pytest.raises(InputError, match="no reply"):
        settled("1. e4 e5 2. Ke3 -- 3. d3 d6", pace=Pace.RAPID)
