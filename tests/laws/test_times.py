"""Articles 6.10 and 7.1, with the worked examples of the Arbiters' Manual of 2025."""

import chess
import pytest
from chess import BLACK, WHITE

from touchmove.files.times import parse_time_control
from touchmove.laws import Conditions, Readings, Reason, Regulations, Term, step
from touchmove.laws.acts import parse_act


def read(control, ply, *minutes, supervised=False):
    shown = {c: 60 * m for c, m in zip(chess.COLORS, minutes, strict=False) if m is not None}
    return Readings(parse_time_control(control), ply, shown, supervised)


def minutes(proposal):
    return tuple(proposal.time(color) / 60 for color in chess.COLORS)


def counters(proposal):
    return tuple(map(proposal.counter, chess.COLORS))


@pytest.mark.parametrize(
    ("white", "black", "move"), [(80, 85, 15), (90, 70, 10), (87, 79, 16), (65, 90, 5)]
)
def test_the_four_boards_of_the_manuals_check_are_in_order(white, black, move):
    readings = read("30/90,30+30", 2 * move, white, black)
    checked = readings.replaced(30 * 60, None)
    assert (checked.ruling, minutes(checked)) == (None, (white, black))
    assert readings.replaced(35 * 60, None).ruling.reason is Reason.CLOCK_REPLACED


def test_the_manuals_clock_that_fails_after_twenty_minutes():
    """Its answer takes 8 or 9 minutes from one, and 11 or 12 from him who used a little more."""
    failed = read("90", 24)
    assert minutes(failed.replaced(1200, BLACK)) == (81, 79)
    assert minutes(failed.replaced(1200, WHITE)) == (79, 81)
    assert minutes(failed.replaced(1200, None)) == (80, 80)
    assert counters(failed.replaced(1200, None)) == (12, 12)


def test_the_side_that_can_be_read_is_believed():
    assert minutes(read("90+30", 24, 91.5, None).replaced(1200, None)) == (91.5, 81.5)


@pytest.mark.parametrize("white", [5, 120])
def test_a_side_that_shows_the_impossible_is_not_believed(white):
    made = read("90", 24, white, 82).replaced(1200, None)
    assert (made.ruling.reason, minutes(made)) == (Reason.CLOCK_REPLACED, (78, 82))


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("60d5", "60", (42, 60)),
        ("60", "60d5", (38, 57)),
        ("60d5", "60+5", (40 - 1 / 12, 59 - 1 / 12)),
    ],
)
def test_a_wrong_delay_is_estimated_for_every_move(right, wrong, expected):
    made = read(right, 48, 40, 59).corrected(dict.fromkeys(chess.COLORS, parse_time_control(wrong)))
    assert minutes(made) == pytest.approx(expected) and Term.DELAY in made.terms


def test_a_delay_is_no_defect():
    assert read("90d5", 60, 80, 80).replaced(25 * 60, None).ruling is None


@pytest.mark.parametrize(
    ("control", "penalty", "increment"), [("90+30", 2, 0.5), ("15+15", 1, 0.25)]
)
def test_the_manual_takes_the_offenders_increment_and_gives_the_penalty(
    control, penalty, increment
):
    made = read(control, 21, 10, 12).restored(20, WHITE, gives_back=False)
    assert (minutes(made), counters(made)) == ((10 - increment, 12 + penalty), (10, 10))


@pytest.mark.parametrize("control", ["90+30", "2/90,30+30", "2/120+0,15+30", "15+10", "3+2"])
@pytest.mark.parametrize("supervised", [False, True])
def test_the_sum_is_what_a_played_game_gets(control, supervised):
    rules = Regulations(supervised=supervised)
    game = Conditions(control=parse_time_control(control), regulations=rules, watched=False).game()
    for act in ["e2-e4", "clock", "e7-e5", "clock", "g1-g3", "clock"]:
        game = step(game, parse_act(act), 7)[0]
    shown = dict(enumerate(game.clock.remaining))
    made = Readings(game.clock.control, 3, shown, supervised).restored(2, WHITE, gives_back=False)
    clock = step(game, parse_act("claim:illegal"))[0].clock
    assert [(made.time(c), made.counter(c)) for c in chess.COLORS] == [
        (clock[c].seconds, clock[c].moves) for c in chess.COLORS
    ]


def test_the_times_may_stay_but_not_the_counter():
    made = read("90+30", 59, 30, 60).restored(39, None, gives_back=False)
    assert (minutes(made), counters(made)) == ((30, 60), (20, 19))


def test_time_is_given_back_in_proportion_to_the_moves():
    made = read("40/120,60", 60, 30, 60).restored(40, None, gives_back=True)
    assert minutes(made) == (60, 80)
    assert made.terms[Term.GIVEN_BACK] == (20 * 60, 30 * 60)


def test_an_increment_is_not_taken_twice():
    made = read("90+30", 20, 85.5, 85.5).restored(10, WHITE, gives_back=True)
    assert minutes(made) == (88, 90)


def test_going_back_over_a_control_takes_off_its_time_but_drops_no_flag():
    made = read("40/90,30+30", 84, 35, 25).restored(76, None, gives_back=False)
    assert minutes(made) == (5, 1) and Term.TO_PLAY_ON in made.terms


def test_no_flag_falls_by_a_lost_increment_and_none_rises_by_a_penalty():
    assert minutes(read("90+30", 21, 1 / 3, 0).restored(20, WHITE, gives_back=False)) == (1 / 60, 0)


def test_a_reply_in_unsupervised_rapid_leaves_the_clocks_alone():
    made = read("15+10", 22, 10, 12).restored(20, WHITE, gives_back=True)
    assert (made.ruling.article, minutes(made), counters(made)) == ("A.5.2", (10, 12), (11, 11))


def test_a_forgotten_increment_is_given_for_every_move():
    wrong = dict.fromkeys(chess.COLORS, parse_time_control("90"))
    made = read("90+30", 29, 70, 80).corrected(wrong)
    assert (made.article, minutes(made), counters(made)) == ("6.10.2", (78, 87.5), (15, 14))


def test_one_side_alone_may_have_been_set_wrongly():
    wrong = {WHITE: parse_time_control("90+30"), BLACK: parse_time_control("120+30")}
    assert minutes(read("90+30", 20, 70, 100).corrected(wrong)) == (70, 70)


@pytest.mark.parametrize(
    ("ply", "supervised", "article"),
    [(19, False, "6.10.2"), (20, False, "A.5.1.1"), (20, True, "6.10.2")],
)
def test_after_ten_moves_each_an_unsupervised_setting_stands(ply, supervised, article):
    wrong = dict.fromkeys(chess.COLORS, parse_time_control("25"))
    assert (
        read("15+10", ply, 20, 20, supervised=supervised).corrected(wrong).ruling.article == article
    )
