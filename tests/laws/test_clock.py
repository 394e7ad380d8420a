"""Article 6.3 and Appendices A.1 and B.1: periods, increments and delays, to the second."""

import pytest
from chess import BLACK, WHITE

from hands import Played
from touchmove.laws import Clock, Dial, Pace, Period, TimeControl, idle_regulations
from touchmove.laws.clock import without_increment


def control(*periods, **bonus):
    return TimeControl(tuple(Period(*period) for period in periods), **bonus)


@pytest.mark.parametrize(
    ("periods", "added", "last"),
    [
        ([(5400,)], {}, 0),
        ([(7200, 40), (3600, 20), (900,)], {40: 3600, 60: 900}, 2),
        ([(7200, 40), (3600, 20)], {40: 3600, 60: 3600, 80: 3600}, 1),
        ([(600, 30)], {30: 600, 60: 600, 90: 600}, 0),
        ([(90, 7), (60, 5), (30, 3), (10,)], {7: 60, 12: 30, 15: 10}, 3),
        ([(90, 7), (60, 5), (30, 35)], {7: 60, 12: 30, 47: 30, 82: 30}, 2),
    ],
)
def test_each_period_begins_when_the_last_ones_moves_are_made(periods, added, last):
    made = control(*periods)
    assert {n: made.added_after(n) for n in range(100) if made.added_after(n)} == added
    for moves in range(100):
        assert made.period_after(moves) == min(last, sum(moves >= first for first in added))


@pytest.mark.parametrize(
    ("made", "pace"),
    [
        (control((600,)), Pace.BLITZ),
        (control((601,)), Pace.RAPID),
        (control((3599,)), Pace.RAPID),
        (control((3600,)), Pace.CLASSICAL),
        (control((420,), increment=3), Pace.BLITZ),
        (control((421,), increment=3), Pace.RAPID),
        (control((420,), delay=3), Pace.BLITZ),
        (control((421,), delay=3), Pace.RAPID),
        (control((100, 59), (100,), increments=(0, 400)), Pace.BLITZ),
        (control((100, 59), (100,), increments=(0, 401)), Pace.RAPID),
        (control((100, 60), (100,), increments=(0, 999)), Pace.BLITZ),
    ],
)
def test_the_pace_is_that_of_sixty_moves(made, pace):
    assert made.pace is pace


@pytest.mark.parametrize(
    ("made", "idle"),
    [
        (None, "default_time quickplay supervised"),
        (control((300,)), "quickplay"),
        (control((900,)), ""),
        (control((5400,)), "supervised"),
        (control((900,), delay=1), "quickplay"),
        (control((5400, 40)), "quickplay supervised"),
        (control((600, 9), (600,), increments=(5, 0)), ""),
        (control((600, 9), (600, 9), (600,), increments=(5, 5, 0)), ""),
        (control((600, 9), (600, 9), (600,), increments=(0, 0, 5)), "quickplay"),
        (control((600, 9), (60, 9), (60, 9), (60,), increments=(5, 5, 5, 0)), ""),
    ],
)
def test_guidelines_iii_need_a_last_period_with_no_bonus_and_no_blitz(made, idle):
    assert sorted(idle_regulations(made)) == idle.split()


def test_a_delay_is_used_up_before_the_time_and_comes_afresh_with_each_move():
    clock = Clock.start(control((60,), delay=5), WHITE)
    assert (clock.seconds_to_flag, clock.run(2).seconds_to_flag) == (65, 63)
    assert (clock.run(2).run(2).remaining, clock.run(2).run(4.5).remaining) == (
        (60, 60),
        (60, 58.5),
    )
    assert (clock.run(7).delay_left, clock.run(7).start_for(WHITE).delay_left) == (0, 0)
    assert clock.run(7).start_for(BLACK).seconds_to_flag == 65


def test_a_flag_falls_at_zero_and_not_a_moment_before():
    clock = Clock.start(control((60,)), WHITE)
    nearly, fallen = clock.run(59.999999), clock.run(60)
    assert (nearly.has_fallen, nearly.flag, nearly.add(WHITE, 2).remaining) == (
        False,
        None,
        (60, 2.000001),
    )
    assert (fallen.has_fallen, fallen.flag, fallen.add(WHITE, 2).remaining) == (
        True,
        WHITE,
        (60, 0),
    )
    assert clock.run(59.9999999).remaining == clock.run(99).remaining == (60, 0)


@pytest.mark.parametrize("first", [WHITE, BLACK])
def test_of_two_flags_the_first_is_remembered_until_it_is_raised(first):
    clock = Clock.start(control((60,)), WHITE).set(first, 0).set(not first, 0)
    assert (clock.flag, clock.set(first, 0.5).flag) == (first, not first)


@pytest.mark.parametrize(("seconds", "is_short"), [(300, False), (299.5, True)])
def test_five_minutes_are_not_less_than_five_minutes(seconds, is_short):
    assert Dial(seconds).has_been_short is is_short


def test_the_increment_is_that_of_the_period_and_any_that_was_granted():
    made = control((60, 2), (30,), increment=3, increments=(3, 6))
    clock = Clock(made, Dial(9, moves=2), Dial(9, moves=1), WHITE, 0, granted=5)
    assert (made.starting_seconds, clock.increment(WHITE), clock.increment(BLACK)) == (63, 11, 8)


def test_the_counter_never_goes_below_zero():
    clock = Clock.start(control((60,)), WHITE)
    assert [clock.count_move(WHITE, n).white.moves for n in (-1, 0, 1, 2)] == [0, 0, 1, 2]
    assert clock.count_move(WHITE).count_move(WHITE).black == Dial(60, 0, 0, was_short=False)


@pytest.mark.parametrize(
    ("moves", "most", "due"), [(3, 2, 600), (3, 3, 0), (3, 4, 0), (2, 1, 0), (4, 3, 0)]
)
def test_a_periods_time_is_given_once(moves, most, due):
    clock = Clock(control((900, 3), (600,)), Dial(100, moves, most), Dial(9), WHITE, 0)
    assert clock.complete_move(WHITE).white == Dial(100 + due, moves, max(moves, most), not due)


@pytest.mark.parametrize(
    ("moves", "most", "earned", "most_after"),
    [(3, 3, 630, 2), (3, 3, 600, 2), (3, 3, 30, 3), (3, 5, 630, 5), (2, 2, 30, 1), (3, 2, 600, 2)],
)
def test_a_move_that_is_taken_back_gives_up_what_it_earned(moves, most, earned, most_after):
    clock = Clock(control((900, 3), (600,)), Dial(1000, moves, most), Dial(9), WHITE, 0)
    assert clock.take_back(WHITE, earned).white == Dial(1000 - earned, moves - 1, most_after)


@pytest.mark.parametrize(
    ("seconds", "left"), [(100, 70), (31, 1), (30, 1), (7, 1), (1, 1), (0.5, 0.5), (0, 0)]
)
def test_no_flag_falls_by_a_lost_increment(seconds, left):
    assert without_increment(seconds, 30) == left


@pytest.mark.parametrize(
    ("clock", "rules", "gain", "article"),
    [
        ("90", {}, 120, None),
        ("90", {"supervised": True}, 120, None),
        ("15", {}, 60, "A.3"),
        ("15", {"supervised": True}, 60, "A.3"),
        ("5", {}, 60, "B.3"),
        ("5", {"supervised": True}, 120, "B.2"),
        ("90", {"penalty": 30}, 30, None),
        ("15", {"short_penalty": 30}, 30, None),
        ("15", {"short_penalty": 90}, 90, None),
        ("5", {"supervised": True, "penalty": 180}, 180, None),
    ],
)
def test_the_penalty_and_the_article_that_sets_it(clock, rules, gain, article):
    played = Played("g1-g3 clock", clock=clock, **rules)
    assert played.seconds[1] - played.seconds[0] == gain
    cited = {ruling.article for ruling in played.last} & {"A.3", "B.2", "B.3"}
    assert cited == {article} - {None}


@pytest.mark.parametrize(("left", "after", "gain"), [(0, 0, 0), (0.5, 120.5, 120)])
def test_a_flag_that_is_down_gets_no_penalty_time(left, after, gain):
    played = Played(f"arbiter:leave arbiter:set:black:{left} claim:draw", clock="90")
    [wrong] = [ruling for ruling in played.last if ruling.reason == "wrong-claim"]
    assert (played.seconds[1], wrong.seconds) == (after, gain)
