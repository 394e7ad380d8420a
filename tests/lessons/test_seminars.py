"""Seminar files: the old one, a colleague's, and damaged ones."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support import TESTS
from touchmove.i18n import InputError
from touchmove.lessons.keeping import keep_new, packed, take_in
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.seminar import (
    Seminar,
    is_seminar,
    load_seminars,
    read_seminar,
    seminar_bytes,
)

OLD, SENT = TESTS / "lessons" / "seminar-1.toml", TESTS / "lessons" / "seminar-2.touchmove"


def test_the_version_1_seminar_opens_whole(home):
    home.mkdir()
    shutil.copy(OLD, home / "seminar.toml")
    seminars, faults = load_seminars()
    items = seminars[home / "seminar.toml"].items
    assert [item.lesson_id for item in items] == ["first-lesson", "Rook first.touchmove"]
    assert not faults


def test_version_2_is_read_and_written():
    seminar = read_seminar(SENT)
    first, second = seminar.lessons(load_library())
    assert (first.id, first.notes, second.title) == (
        "rook-then-king",
        "Ask first.\nThen show.",
        "Mine",
    )
    assert seminar_bytes(seminar) == SENT.read_bytes().replace(b"version = 2", b"version = 3", 1)
    assert is_seminar(SENT) and is_seminar(OLD)
    assert not is_seminar(SENT.with_name("version-2.touchmove"))


def test_a_colleagues_seminar_overwrites_nothing_and_is_kept_once():
    mine = keep_new(Lesson("Mine", caption="Not the colleague’s"))
    paths = {take_in(read_seminar(SENT), load_library()) for _ in range(2)}
    (kept,) = map(read_seminar, paths)
    assert kept.items[1].lesson_id == "Mine 2.touchmove"
    assert load_library().find(mine.id) == mine and len(list(own_folder().iterdir())) == 2
    assert packed(kept, load_library()).items[1].carried == read_seminar(SENT).items[1].carried


@pytest.mark.parametrize(
    "text",
    ["version = 4\nlessons = []", "version = 1\nlessons = [1]", "version = 2\nlesson = 1", ""],
)
def test_a_damaged_or_newer_seminar_is_reported_and_left_alone(home, text):
    home.mkdir()
    (home / "seminar.toml").write_text(text)
    seminars, (fault,) = load_seminars()
    assert not seminars and "seminar.toml" in fault and "Line " in fault
    assert (home / "seminar.toml").read_text() == text


@given(st.text("\"'\\\n #[]=aé{}\x7f\t", max_size=12))
def test_any_notes_can_be_saved(notes):
    assert seminar_bytes(Seminar("A", notes=notes)).startswith(b"version = 3")


def test_a_seminar_that_could_not_be_reopened_is_not_saved():
    with pytest.raises(InputError):
        seminar_bytes(replace(read_seminar(SENT), title=""))
