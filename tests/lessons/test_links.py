"""A seminar keeps to its own lessons, whatever becomes of their files."""

import shutil

import pytest

from support import TESTS
from touchmove.lessons.keeping import keep_new, packed, part_from_copies, relinked, take_in
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.recording import Draft
from touchmove.lessons.seminar import (
    Item,
    Seminar,
    load_seminars,
    read_seminar,
    seminar_bytes,
    seminar_folder,
)

NAME = "My lesson.touchmove"
BY_NAME = f'version = 2\nseminar = "S"\n[[lesson]]\nid = "{NAME}"\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def link(name=NAME):
    library = load_library()
    seminar = Seminar("S", (Item(name, identity=library.find(name).identity),))
    write(seminar_folder() / "S.touchmove", seminar_bytes(relinked(seminar, library)).decode())


def shown():
    (seminar,) = load_seminars()[0].values()
    return [lesson.caption for lesson in seminar.lessons(load_library())]


def edit(name, caption):
    draft = Draft(load_library().find(name), load_library())
    draft.annotate(caption=caption)
    draft.save()
    return draft


@pytest.fixture(params=["recorded", "hand-written", "old, and edited since"])
def mine(request):
    """The file of a lesson that is in a seminar."""
    path = own_folder() / NAME
    if request.param == "recorded":
        keep_new(Lesson("My lesson", caption="mine"))
    else:
        write(path, 'version = 2\ntitle = "My lesson"\ncaption = "mine"')
    if request.param.startswith("old"):
        write(seminar_folder() / "S.touchmove", BY_NAME)
        edit(NAME, "mine")
    else:
        link()
    return path


@pytest.mark.parametrize("name", ["Other.touchmove", f"Club/{NAME}"])
def test_a_renamed_or_moved_lesson_keeps_its_link(mine, name):
    (own_folder() / "Club").mkdir()
    mine.rename(own_folder() / name)
    keep_new(Lesson("My lesson", caption="new"))
    edit(name, "still mine")
    assert shown() == ["still mine"]


def test_a_new_lesson_does_not_take_a_deleted_ones_place(mine):
    mine.unlink()
    keep_new(Lesson("My lesson", caption="new"))
    assert shown() == []


def test_a_copied_file_becomes_a_lesson_of_its_own(mine):
    shutil.copy(mine, mine.with_name("A copy.touchmove"))
    edit(NAME, "changed")
    assert shown() == ["changed"]
    edit("A copy.touchmove", "copy")
    mine.unlink()
    assert shown() == []


def test_a_copy_can_be_linked_in_the_originals_place(mine):
    write(mine.with_name("A copy.touchmove"), mine.read_text().replace('"mine"', '"copy"'))
    link("A copy.touchmove")
    mine.with_name("A copy.touchmove").rename(mine.with_name("Z.touchmove"))
    assert shown() == ["copy"]


def test_a_copy_does_not_take_a_deleted_ones_place(mine):
    shutil.copy(mine, mine.with_name("A copy.touchmove"))
    library = load_library()
    mine.unlink()
    part_from_copies(library.by_id[NAME], library)
    assert shown() == []


def test_keeping_both_makes_two_lessons(mine):
    draft = edit(NAME, "mine")
    draft.file.use(None)
    draft.save()
    draft.undo()
    draft.save()
    assert len({lesson.identity for lesson in load_library().own}) == 2


def test_a_colleagues_seminar_without_its_lessons_does_not_get_mine(mine, tmp_path):
    kept = read_seminar(take_in(read_seminar(write(tmp_path / "his", BY_NAME)), load_library()))
    assert kept.lessons(load_library()) == []
    assert b"mine" not in seminar_bytes(packed(kept, load_library()))


def test_a_colleagues_seminar_copied_into_the_folder_passes_on_his_lesson():
    keep_new(Lesson("Mine", notes="Private"))
    sent = read_seminar(TESTS / "lessons" / "seminar-2.touchmove")
    assert packed(relinked(sent, load_library()), load_library()) == sent


def test_a_seminar_may_name_a_recorded_lesson_by_its_file():
    keep_new(Lesson("My lesson", caption="mine"))
    write(seminar_folder() / "S.touchmove", BY_NAME)
    assert shown() == ["mine"]


@pytest.mark.parametrize(("release", "count"), [("8405b18", 7), ("5ee55c6", 9)])
def test_a_released_folder_keeps_its_links_and_opening_it_changes_nothing(home, release, count):
    shutil.copytree(TESTS / "released" / release, home)
    before = {path: path.read_bytes() for path in home.rglob("*.*")}
    library, (seminar,) = load_library(), load_seminars()[0].values()
    assert len(seminar.lessons(library)) == count
    assert [Draft(lesson, library).lesson for lesson in library.own] == library.own
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == before
    assert relinked(seminar, library).lessons(load_library()) == seminar.lessons(library)
