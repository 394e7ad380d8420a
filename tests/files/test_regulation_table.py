"""What every regulation needs, so that a new one is not cut or lost on its way to a file."""

import pytest
from msgspec.structs import replace

from touchmove.files.regulation_table import regulation_table
from touchmove.laws import NEVER, Regulations
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.lesson_file import lesson_bytes, parse_lesson
from touchmove.record.lines import make_header, parse_header
from touchmove.record.setup import Setup

each_regulation = pytest.mark.parametrize("row", regulation_table(), ids=lambda row: row.key)


def test_every_regulation_has_a_row():
    assert sorted(row.key for row in regulation_table()) == sorted(Regulations.__struct_fields__)


def test_the_last_ban_on_draws_is_never():
    (row,) = (row for row in regulation_table() if row.key == "no_draw_before")
    assert row.most == NEVER and row.in_new_game.choices[NEVER] == "Never"
    assert row.in_new_game.choices[30] == "Not before move 30"


@each_regulation
def test_a_switch_is_usually_off_and_a_number_has_its_limits(row):
    if row.is_switch:
        assert row.usual is False
    else:
        assert row.least <= row.usual <= row.most and row.most > 1


@each_regulation
def test_both_extremes_come_back_from_a_lesson_and_a_record(row):
    for value in (False, True) if row.is_switch else (row.least, row.most):
        rules = replace(Regulations(), **{row.key: value})
        assert parse_header(make_header(Setup(regulations=rules), ""))[0].regulations == rules
        assert (
            parse_lesson(lesson_bytes(Lesson("A lesson", regulations=rules))).regulations == rules
        )
