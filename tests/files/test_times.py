"""Time controls and clock readings as people write them. The meanings are model-labelled."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

from touchmove.files.times import as_stored, parse_clock_reading, parse_duration, parse_time_control
from touchmove.i18n import InputError
from touchmove.laws import Pace, Period, TimeControl
from touchmove.wording.clocks import make_time_control

CASES = (Path(__file__).parents[1] / "cases/clocks.jsonl").read_text("utf-8").splitlines()
SPELLINGS = {
    "90+30": [
        *[
            "۹۰ + ۳۰",
            "\u200f90+30\u200e",
            "９０＋３０",
            "90′+30″",
            "90’ + 30”",
            "90'+30''",
            "90m+30s",
        ],
        *["1h30+30", "1h 30min + 30s", "1:30:00+30", "1.5h+30", "1,5 h + 30 s", "1:30h+30"],
        *["90 minutes plus 30 seconds per move", "90 min, 30 sec increment", "90 mins + 30 secs."],
        *["90 minutes with an increment of 30 seconds per move from move 1", "90min+30sec/move"],
        *["G/90+30", "G90;+30", "G/90; inc30", "Game/90 inc 30", "g/90 +30 inc", "Standard 90+30"],
        *["90 phút + 30 giây", "90p+30s", "90p + 30g", "90 phut cong 30 giay moi nuoc di"],
        *["90 phút, cộng thêm 30 giây cho mỗi nước đi", "1 giờ 30 phút + 30 giây/nước", "1g30+30"],
        *["٩٠ دقيقة + ٣٠ ثانية", "90 دقيقة مع إضافة 30 ثانية لكل نقلة", "٩٠د+٣٠ث"],
        *["ساعة ونصف + ٣٠ ثانية", "90 دقيقة و30 ثانية لكل نقلة", "5400s+30", "90 min/30 sec"],
        '[TimeControl "5400+30"]',
    ],
    "40/90,30+30": [
        *["40/90, SD/30 +30", "40/90 SD/30 inc/30", "40/90, G/30; +30", "٤٠/٩٠،٣٠+٣٠"],
        *["40/5400+30:1800+30", "40/90:30+30", "90'/40 + 30' + 30\"", "40/90+30+30"],
        *["90 min/40 moves + 30 min + 30 sec/move", "40 moves in 90 min, then 30 min, +30 s"],
        "90 minutes for the first 40 moves followed by 30 minutes for the rest of the game with "
        "an addition of 30 seconds per move starting from move one",
        "90 phút cho 40 nước đầu, sau đó 30 phút, cộng 30 giây mỗi nước",
        "٩٠ دقيقة لأول ٤٠ نقلة ثم ٣٠ دقيقة مع زيادة ٣٠ ثانية لكل نقلة",
    ],
    "40/120,20/60,30": ["40/7200:20/3600:1800", "40/120:20/60:30", "40/2h, 20/1h, SD/30"],
    "3+2": ["3 | 2", "3 2", "3:00+2", "٣ دقائق + ثانيتان", "180s+2s", "Blitz 3+2", "3'2\"/move"],
    "25d5": ["G/25 d5", "G/25, d/5", "25 min, 5 sec delay", "25 delay 5", "25 phút trễ 5 giây"],
    "90": ["1h30m", "1 hour 30 minutes", "1 tiếng rưỡi", "ساعة ونصف", "G/90 d0", "90/0", "90:00"],
    "30": ["Game in 30", "SD/30", "نصف ساعة", "30 minutes each", "30 phút mỗi bên"],
    "0.75": ["45s", "45 giây", "٤٥ ثانية", "0:00:45"],
    "1.5+1": ["1,5+1", "1m30s+1", "1:30 min + 1"],
    "15/10min": ["15 moves in 10", "10 min for 15 moves"],
    "180min": ["G/180", "3h", "3 hours"],
}


def named(error):
    return re.findall(r"(\S+) means:", str(error.value))


@pytest.mark.parametrize(
    "row", [json.loads(row) for row in CASES], ids=lambda row: ascii(row["text"])
)
def test_cases(row):
    if row["means"]:
        assert make_time_control(parse_time_control(row["text"])) == row["means"]
    else:
        with pytest.raises(InputError) as error:
            parse_time_control(row["text"])
        assert len(set(map(parse_time_control, named(error)))) == 2


@pytest.mark.parametrize(
    ("text", "means"), [(text, means) for means, texts in SPELLINGS.items() for text in texts]
)
def test_ways_to_write_a_control(text, means):
    assert make_time_control(parse_time_control(text)) == means


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("15/10", "15+10 15/10min"),
        ("٣/٢", "3+2 3/2min"),
        ("90/40+30", "40/90+30 90/40min+30"),
        ("90/40+30+30", "40/90,30+30 90/40min,30min+30"),
        ("120/40, 60", "40/120,60 120/40min,60min"),
        ("600+5", "10+5 600min+5"),
        ("180+2", "3+2 180min+2"),
        ("300", "5 300min"),
        ("600d5", "10d5 600min;d5"),
        ("40/7200", "40/120 40/7200min"),
        ("40/2, SD/1", "40/120,60 40/2min,1min"),
        ("40/2 SD/30 d5", "40/120,30d5 40/2min,30min;d5"),
        ("1:30+30", "90+30 1.5+30"),
        ("1.30", "90 1.5"),
        ("3 phút 2 giây", "3+2 0:03:02"),
        ("15'/10", "15+10 10/15min"),
    ],
)
def test_two_readings_are_both_named(text, readings):
    with pytest.raises(InputError) as error:
        parse_time_control(text)
    assert named(error) == readings.split()
    assert [make_time_control(parse_time_control(each)) for each in named(error)] == named(error)


@pytest.mark.parametrize(
    "text",
    ["90+30 from move 41", "90+30 or so", "3 days", "5,3", "90-30", "5+3+2", "-5", "90+2 min", "٫"],
)
def test_no_part_of_a_control_is_passed_over(text):
    with pytest.raises(InputError, match="not a time control"):
        parse_time_control(text)


def test_what_is_written_reads_back_as_itself():
    lengths = [1, 1.2, 20, 90, 78, 120, 600, 1800, 2400, 6020, 7200, 10_800, 36_000, 599_940]
    for seconds, moves, later in product(lengths, [None, 1, 15, 40, 90], [None, 20, 1800, 36_000]):
        periods = (Period(seconds, moves), *([Period(later)] if later and moves else []))
        controls = [TimeControl(periods, *extras) for extras in [(0, 0), (2, 0), (30, 0), (0, 5)]]
        controls += [TimeControl(periods, 0, 0, (0, 30))] if periods[1:] else []
        assert [parse_time_control(make_time_control(each)) for each in controls] == controls


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("15/10", TimeControl((Period(600, 15),))),
        ("٦٠٠+٥", TimeControl((Period(36_000),), 5)),
        ("90/40 then 30, +30", TimeControl((Period(2400, 90), Period(1800)), 30)),
        ("40/5400:1800", TimeControl((Period(324_000, 40), Period(108_000)))),
        ("1.30d2", TimeControl((Period(78),), 0, 2)),
        ("0.333333", TimeControl((Period(20),))),
    ],
)
def test_a_stored_control_keeps_its_meaning(text, control):
    assert parse_time_control(as_stored(text)) == control


@pytest.mark.parametrize(
    "text", ["45+15", "40/90 then 30", "G/60;d5", "1:30:00", "soon", "", "1.2.3"]
)
def test_any_other_stored_text_stays_as_it_is(text):
    assert as_stored(text) == text


@pytest.mark.parametrize(
    ("pace", "seconds", "texts"),
    [
        (Pace.CLASSICAL, 5100, ["1h25", "1 h 25 min", "1:25:00", "85", "85'", "1g25", "١س ٢٥د"]),
        (Pace.CLASSICAL, 7170, ["1 59 30", "1.59.30", "1:59.30", "1h59m30s", "119:30"]),
        (Pace.CLASSICAL, 45, ["45s", "45 sec", '45"', "45 giây", "٤٥ ثانية", "0:00:45"]),
        (Pace.CLASSICAL, 19.8, ["19.8", "19,8", "١٩٫٨", "0:19.8", "19.8s", "0:00:19.8"]),
        (Pace.CLASSICAL, 1148, ["19:08", "19.08", "19 08", "19m08", "19'08\"", "19 phút 8 giây"]),
        (Pace.RAPID, 72, ["1:12", "1.12", "72"]),
        (Pace.BLITZ, 45, ["0:45", "45", "00:45"]),
        (Pace.BLITZ, 0, ["0", "0:00"]),
    ],
)
def test_ways_to_write_a_clock_reading(pace, seconds, texts):
    assert [parse_clock_reading(text, pace) for text in texts] == [seconds] * len(texts)


@pytest.mark.parametrize(
    ("text", "pace", "readings"),
    [
        ("1:12", Pace.CLASSICAL, [4320, 72]),
        ("0:25", Pace.RAPID, [1500, 25]),
        ("3", Pace.BLITZ, [180, 3]),
    ],
)
def test_a_reading_that_the_kind_of_game_does_not_settle(text, pace, readings):
    with pytest.raises(InputError) as error:
        parse_clock_reading(text, pace)
    assert [parse_clock_reading(each, pace) for each in named(error)] == readings


@pytest.mark.parametrize("text", ["2530", "5:70", "-3", "90+30", "1h75", "soon", "5 moves"])
def test_what_is_no_clock_reading(text):
    with pytest.raises(InputError, match="not a time"):
        parse_clock_reading(text, Pace.CLASSICAL)


@pytest.mark.parametrize(
    ("text", "means"), [("½+0", "0.5"), ("1½ h", "90"), ("1 ½+1", "1.5+1"), ("1/2 hour", "30")]
)
def test_a_fraction_is_not_moves_and_minutes(text, means):
    assert parse_time_control(text) == parse_time_control(means)


@pytest.mark.parametrize(
    ("text", "unit", "seconds"),
    [("30", 1, 30), ("٣٠", 60, 1800), ("1.5", 60, 90), ("45s", 60, 45), ("1h25", 1, 5100)],
)
def test_only_a_bare_number_takes_the_unit_of_its_field(text, unit, seconds):
    assert parse_duration(text, unit) == seconds


@pytest.mark.parametrize("text", ["1:30", "1.30"])
def test_a_duration_with_two_readings(text):
    with pytest.raises(InputError, match=r"1:30:00.*\n0:01:30"):
        parse_duration(text, 60)
