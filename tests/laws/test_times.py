"""Articles 6.10 and 7.1, with the worked examples of the Arbiters' Manual of 2025."""

from itertools import combinations

import chess
import pytest
from chess import BLACK, WHITE

from touchmove.files.times import parse_time_control
from touchmove.laws import Conditions, Proposal, Readings, Reason, Regulations, Term, step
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


@pytest.mark.parametrize(
    ("control", "ply", "elapsed", "is_sound"),
    [
        *(("90", 24, elapsed, True) for elapsed in (1080, 1320)),
        *(("90", 24, elapsed, False) for elapsed in (1079, 1321)),
        # Sixty delays of five seconds may add five minutes, or nothing.
        *(("90d5", 60, elapsed, True) for elapsed in (1080, 1620)),
        *(("90d5", 60, elapsed, False) for elapsed in (1079, 1621)),
    ],
)
def test_the_clocks_may_be_two_minutes_out(control, ply, elapsed, is_sound):
    assert (read(control, ply, 80, 80).replaced(elapsed, None).ruling is None) == is_sound


@pytest.mark.parametrize(
    ("shown", "expected"),
    [(92, (92, 68)), (92.1, (80, 80)), (68, (68, 90)), (67.9, (80, 80)), (70.5, (70.5, 89.5))],
)
def test_a_reading_is_believed_up_to_two_minutes_past_the_possible(shown, expected):
    assert minutes(read("90", 24, shown, None).replaced(1200, None)) == expected
    assert minutes(read("90", 24, None, shown).replaced(1200, None)) == expected[::-1]


@pytest.mark.parametrize(
    ("elapsed", "slower", "expected"),
    [
        (1800, WHITE, (74.5, 75.5)),
        (1800, BLACK, (75.5, 74.5)),
        (1800, None, (75, 75)),
        (600, WHITE, (84.5, 85.5)),
        (600, BLACK, (85.5, 84.5)),
    ],
)
def test_the_slower_player_loses_more_of_a_gap_and_gets_less_back(elapsed, slower, expected):
    assert minutes(read("90", 24, 80, 80).replaced(elapsed, slower)) == expected


def test_the_delays_are_not_taken_from_a_clock_that_cannot_be_read():
    assert minutes(read("90d5", 24).replaced(1320, None)) == (80, 80)
    assert minutes(read("90d5", 24).replaced(100, None)) == (90, 90)


def test_a_line_of_the_sum_is_in_tenths_and_one_of_nothing_is_left_out():
    made = Proposal(0, "7.1").plus(Term.USED, lambda color: 1.26 * color)
    assert made.plus(Term.DELAY, lambda _: 0.04).terms == {Term.USED: (0, 1.3)}


def clocks_of_a_game(control):
    """After each of twelve plies. White thinks for 7 seconds a move, and Black for 11."""
    game = Conditions(control=parse_time_control(control)).game()
    clocks = [game.clock]
    for move in (f"{f}{start}-{f}{end}" for f in "abcdef" for start, end in ("23", "76")):
        game = step(game, parse_act(move), 7 if game.turn.color else 11)[0]
        game = step(game, parse_act("clock"))[0]
        clocks.append(game.clock)
    return [dict(enumerate(clock.remaining)) for clock in clocks]


def times(proposal):
    return {color: proposal.time(color) for color in chess.COLORS}


@pytest.mark.parametrize("text", ["90+30", "3/90+10,30+25", "2/60+0,2/30+5,15+30", "2/60"])
class TestAgainstAGameThatWasPlayed:
    def test_going_back_at_an_even_pace_finds_the_clocks_as_they_were(self, text):
        control, shown = parse_time_control(text), clocks_of_a_game(text)
        for then, now in combinations(range(13), 2):
            readings, offender = Readings(control, now, shown[now]), then % 2 == 0
            assert times(readings.restored(then, None, gives_back=True)) == shown[then]
            expected = shown[then] | {not offender: shown[then][not offender] + 120}
            assert times(readings.restored(then, offender, gives_back=True)) == expected

    def test_a_wrong_setting_is_corrected_to_the_clocks_of_the_right_one(self, text):
        wrong = dict.fromkeys(chess.COLORS, parse_time_control("1/100,20+3"))
        right = clocks_of_a_game(text)
        for ply, shown in enumerate(clocks_of_a_game("1/100,20+3")):
            assert (
                times(Readings(parse_time_control(text), ply, shown).corrected(wrong)) == right[ply]
            )

    def test_one_side_and_the_time_of_day_give_the_other_side(self, text):
        for ply, shown in enumerate(clocks_of_a_game(text)):
            elapsed = 7 * ((ply + 1) // 2) + 11 * (ply // 2)
            readings = Readings(parse_time_control(text), ply, {WHITE: shown[WHITE]})
            assert times(readings.replaced(elapsed, None)) == shown


@pytest.mark.parametrize(("now", "lost"), [(4, 10), (5, 25), (9, 25)])
def test_the_increment_that_is_lost_is_that_of_the_illegal_moves_own_period(now, lost):
    """White's third move ends the first period. With no ply to undo, it was his second."""
    made = read("3/90+10,30+25", now, 50, 50).restored(4, WHITE, gives_back=False)
    assert made.terms[Term.INCREMENT_LOST] == (0, -lost)


def test_of_several_moves_that_are_undone_the_first_was_the_illegal_one():
    made = read("3/90+10,30+25", 9, 50, 50).restored(1, BLACK, gives_back=False)
    assert made.terms[Term.INCREMENT_LOST] == (-10, 0)


@pytest.mark.parametrize("ply", [2, 20, 21, 37])
def test_under_a5_it_is_too_late_after_one_reply(ply):
    made = [
        read("15", ply + n, 9, 9).restored(ply, ply % 2 == 0, gives_back=False) for n in range(4)
    ]
    assert [each.article for each in made] == ["7.1", "7.1", "A.5.2", "A.5.2"]
    assert read("15", ply + 3, 9, 9).restored(ply, None, gives_back=False).article == "7.1"


def test_a_correction_leaves_a_minute_or_what_was_shown_if_that_is_less():
    made = read("40/90,30", 84, 0.5, 30.5).restored(76, None, gives_back=False)
    assert minutes(made) == (0.5, 1)


def test_a_clock_that_shows_too_much_gets_nothing_back():
    assert minutes(read("90", 20, 95, 90).restored(10, None, gives_back=True)) == (95, 90)
    wrong = dict.fromkeys(chess.COLORS, parse_time_control("60"))
    assert minutes(read("60d5", 48, 61, 60).corrected(wrong)) == (61, 60)
