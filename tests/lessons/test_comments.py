"""The author's comments and layout outlast whatever is done to a lesson or a seminar."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support import TESTS
from touchmove.i18n import InputError
from touchmove.lessons.keeping import keep_new, packed, take_in
from touchmove.lessons.lesson import Lesson, Step
from touchmove.lessons.lesson_file import lesson_bytes, make_lesson, parse_lesson, read_lesson
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.recording import Draft
from touchmove.lessons.seminar import read_seminar, seminar_bytes
from touchmove.lessons.toml_text import comments

SAMPLE, SEMINAR = (
    TESTS / "lessons" / "version-3.touchmove",
    TESTS / "lessons" / "seminar-3.touchmove",
)
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def draft():
    own_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, own_folder())
    return Draft(read_lesson(SAMPLE), load_library())


def saved(draft):
    draft.save()
    return draft.file.path.read_text(encoding="utf-8")


def test_version_3_is_read_and_written_as_it_was():
    lesson, seminar = read_lesson(SAMPLE), read_seminar(SEMINAR)
    assert (lesson.identity, len(lesson.steps)) == (seminar.items[1].identity, 3)
    assert make_lesson(lesson) == TEXT
    assert seminar_bytes(seminar).decode() == SEMINAR.read_text(encoding="utf-8")


def test_an_edit_changes_only_its_value(draft):
    draft.row = 1
    draft.annotate(caption="Look.")
    draft.annotate(title="White's")
    assert saved(draft) == TEXT.replace("White's knight.", "Look.").replace(
        "'Knights'", '"White\'s"'
    )


def test_the_comment_on_a_cleared_or_rewritten_value_stays(draft):
    draft.row = 1
    draft.annotate(caption="")
    draft.change(replace(draft.lesson, articles=("4.4",)))
    assert comments(saved(draft)) == comments(TEXT)


def test_a_comment_travels_with_its_step(draft):
    draft.move(-2)
    text = saved(draft)
    assert '[[step]]\n# Only words.\ncaption = "That is all."\n\n# ---- Part one' in text
    assert text.endswith('# Black answers.\n[[step]]\nacts = "g8-f6"\n\n# Written in May.\n')


def test_a_new_step_comes_between_the_comments_of_its_neighbours(draft):
    draft.row = 1
    draft.insert(Step(caption="New"))
    assert saved(draft) == TEXT.replace("# Black", '[[step]]\ncaption = "New"\n\n# Black')


def test_a_removed_step_takes_only_its_own_comments_and_undo_brings_them_back(draft):
    for row in 2, 1:
        draft.row = row
        draft.remove()
    assert saved(draft).endswith(
        '# ---- Part one ----\n\n[[step]]\n# Only words.\ncaption = "That is all."\n\n'
        "# Written in May.\n"
    )
    draft.undo()
    draft.undo()
    assert saved(draft) == TEXT


def test_a_copy_and_a_seminar_to_send_keep_every_comment(draft, tmp_path):
    (sent := tmp_path / "sent").write_bytes(
        seminar_bytes(packed(read_seminar(SEMINAR), load_library()))
    )
    draft.file.path.unlink()
    keep_new(replace(draft.lesson, layout=Lesson("").layout))
    kept = take_in(read_seminar(sent), load_library())
    lesson = read_seminar(kept).items[1].lesson(load_library())
    assert comments((own_folder() / lesson.id).read_text()) == comments(TEXT)
    assert comments(kept.read_text()) == comments(SEMINAR.read_text())


@pytest.mark.parametrize(
    "text",
    [
        'version = 1 # a\ntitle = "T"\nstep = [ # b\n {acts = "g1"}, # c\n]\n# d',
        'Version = 2 # a\r\nTitle = “T” # b\r\n# c\r\n[["Step"]] # d\r\nActs = "g1"',
        '# a\nversion = 2\ntitle = "T" # b\n# c\n\n[[step]] # d',
    ],
)
def test_other_ways_of_writing_keep_their_comments(text):
    lesson = parse_lesson(text.encode())
    lesson = replace(lesson, title="U", steps=(replace(lesson.steps[0], caption="V"), Step()))
    data = lesson_bytes(lesson)
    assert parse_lesson(data) == lesson and comments(data.decode()) == "# a\n# b\n# c\n# d\n"


def test_the_first_kind_of_seminar_keeps_its_comments(tmp_path):
    (path := tmp_path / "old").write_text('# a\nversion = 1\nlessons = [\n"jadoube", # b\n]')
    seminar = read_seminar(path)
    path.write_bytes(seminar_bytes(seminar))
    assert read_seminar(path) == seminar and comments(path.read_text()) == "# a\n# b\n"


@given(st.text("\"'\\\n #[]=a“”", max_size=12).map(str.strip))
def test_any_notes_are_read_back_and_are_no_comment(notes):
    data = lesson_bytes(replace(read_lesson(SAMPLE), notes=notes))
    assert parse_lesson(data).notes == notes and comments(data.decode()) == comments(TEXT)


def test_a_change_that_the_file_could_not_hold_is_refused_at_once():
    draft = Draft(Lesson("Full", (Step(notes="x" * 4000),) * 65 + (Step(),)), load_library())
    with pytest.raises(InputError, match="256 kB"):
        draft.annotate(notes="x" * 4000)
    assert "[[step]]" in saved(draft) and not draft.past
