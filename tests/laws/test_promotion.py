"""Articles 4.4.4, 4.6 and 4.7.3: the new piece may come before the pawn goes."""

import pytest

from hands import Played
from touchmove.laws import Reason

ONE_PAWN = "3r3k/4P3/8/8/8/8/P7/K7 w - - 0 30"
TWO_PAWNS = "3r3k/2P1P3/8/8/8/8/P7/K7 w - - 0 30"


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize(
    ("hand", "san"),
    [
        ("e8=N e7-off", "e8=N"),
        ("e7-off e8=N", "e8=N"),
        ("e7-e8 e8=N", "e8=N"),
        ("d8-off d8=B e7-off", "exd8=B"),
        ("d8=B e7-off", "exd8=B"),
    ],
)
def test_either_order_makes_the_same_move(hand, san, tournament):
    played = Played(f"{hand} clock", ONE_PAWN, tournament=tournament)
    assert ([ply.san for ply in played.game.plies], played.game.offences) == ([san], (0, 0))


def test_the_new_piece_is_final_once_it_touches_its_square():
    assert Played("e8=N", ONE_PAWN).allowed == "e7e8n"
    assert Played("e8=N e8=Q", ONE_PAWN).allowed == "e7e8n"


def test_either_of_two_pawns_may_be_lifted():
    assert Played("d8-off d8=N", TWO_PAWNS).allowed == "c7d8n e7d8n"


def test_a_press_with_the_pawn_still_there_is_an_illegal_move():
    played = Played("e8=N clock", ONE_PAWN)
    assert (played.game.offences, played.allowed) == ((0, 1), "e7e8n")


def test_the_new_piece_rejects_an_offer_and_ends_the_right_to_claim():
    assert Played("offer:black e8=N accept", ONE_PAWN).reasons == [Reason.NO_OFFER]
    assert Played("e8=N claim:draw", ONE_PAWN).reasons[0] is Reason.DRAW_CLAIM_LAPSED


@pytest.mark.parametrize("tournament", [False, True])
def test_the_new_piece_is_no_accident(tournament):
    assert Played("e8=N accident", ONE_PAWN, tournament=tournament).allowed == "e7e8n"
