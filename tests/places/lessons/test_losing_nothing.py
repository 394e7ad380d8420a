"""Text past a limit, comments and old files, through the window."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from support import TESTS
from touchmove.lessons.library import load_library, own_folder
from touchmove.lessons.seminar import load_seminars, seminar_folder
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.seminar_panel import TitleDialog

LESSON, SEMINAR = (
    TESTS / "lessons" / "version-3.touchmove",
    TESTS / "lessons" / "seminar-3.touchmove",
)


@pytest.fixture(autouse=True)
def files():
    for sample, folder in (LESSON, own_folder()), (SEMINAR, seminar_folder()):
        folder.mkdir(parents=True)
        shutil.copy(sample, folder)


def overfill(arbiter, field, most):
    """Returns the text that must stay."""

    def press(*keys):
        for key in keys:
            arbiter.table.qtbot.keySequence(field, key)

    def paste(text):
        QApplication.clipboard().setText(text)
        press("Ctrl+V")

    is_line = isinstance(field, QLineEdit)
    text = field.text if is_line else field.toPlainText
    field.setFocus()
    field.selectAll()
    paste(old := "😀" + "x" * (most - 6) + "end")
    press("Home" if is_line else "Ctrl+Home", "a")
    paste("too long")
    press("b", "c")
    field.selectAll()
    paste("y" * 40_000)
    assert text() == f"ab{old}"
    return text()


@pytest.mark.parametrize(("name", "most"), [("title", 120), ("caption", 400), ("notes", 4000)])
def test_the_recorder_refuses_what_is_too_long_and_keeps_the_ending(arbiter, name, most):
    arbiter.find("Knights")
    arbiter.click("Edit")
    text = overfill(arbiter, getattr(arbiter.page, name), most)
    assert f"The most is {most} " in arbiter.message
    arbiter.click("Done")
    (lesson,) = load_library().own
    assert getattr(lesson if name == "title" else lesson.steps[-1], name) == text


@pytest.mark.parametrize(
    ("name", "most"), [("title", 120), ("lecturer", 120), ("date", 120), ("notes", 4000)]
)
def test_the_title_slide_refuses_what_is_too_long(arbiter, name, most):
    arbiter.keys("Ctrl+L")
    arbiter.click("Title slide…")
    dialog = arbiter.dialog(TitleDialog)
    text = overfill(arbiter, getattr(dialog, name), most)
    assert f"The most is {most} " in dialog.fault.text()
    arbiter.click("OK", dialog)
    assert [getattr(each, name) for each in load_seminars()[0].values()] == [text]


def test_a_new_lessons_title_refuses_what_is_too_long(arbiter):
    arbiter.keys("Ctrl+L")
    arbiter.click("Record a lesson…")
    dialog = arbiter.dialog(OpeningDialog)
    overfill(arbiter, dialog.title, 120)
    assert "too long" in dialog.fault.text()


def test_one_click_and_an_undo_leave_the_file_as_it_was(arbiter):
    arbiter.find("Knights")
    arbiter.click("Edit")
    arbiter.touch("b8")
    assert arbiter.page.may_leave() and '"b8"' in (own_folder() / LESSON.name).read_text()
    arbiter.click("Undo")
    arbiter.click("Done")
    assert (own_folder() / LESSON.name).read_text() == LESSON.read_text()


def test_a_seminars_comments_move_with_their_lesson_and_go_only_when_asked(arbiter):
    arbiter.keys("Ctrl+L")
    asked = arbiter.will_answer("Cancel")
    arbiter.click("Remove")
    arbiter.click("Move down")
    text = (seminar_folder() / SEMINAR.name).read_text()
    assert asked and text.endswith('know\n\n# Before the break.\n[[lesson]]\nid = "jadoube"\n')


def test_a_hand_written_lesson_that_is_added_may_then_be_renamed(arbiter):
    (path := own_folder() / "a.touchmove").write_text('version = 2\ntitle = "Zebra" # mine')
    arbiter.find("Zebra")
    arbiter.click("Add to the seminar")
    assert arbiter.page.seminar.order.item(2).text() == "Zebra" and "# mine" in path.read_text()
    path.rename(path.with_name("b.touchmove"))
    arbiter.page.reload()
    assert arbiter.page.seminar.order.item(2).text() == "Zebra"


def test_opening_my_own_seminar_file_makes_no_second_one(arbiter):
    path = seminar_folder() / "old.touchmove"
    path.write_text(f'version = 2\nseminar = "Old"\n[[lesson]]\nid = "{LESSON.name}"')
    arbiter.place.open_path(path)
    assert len(load_seminars()[0]) == 2 and arbiter.page.seminar.order.item(0).text() == "Knights"


@pytest.mark.parametrize("answer", ["Cancel", "Replace the file"])
def test_an_export_named_without_its_suffix_asks_before_replacing(arbiter, tmp_path, answer):
    (path := tmp_path / "Article 4.4.touchmove").write_text("old")
    arbiter.find("Knights")
    arbiter.choose("A lesson file to send…")
    asked = arbiter.will_answer(answer)
    arbiter.answer_file_dialog(tmp_path / "Article 4.4")
    assert asked and path.read_text() == ("old" if answer == "Cancel" else LESSON.read_text())


@pytest.mark.parametrize("then", ["Present", "Add to the seminar", "Delete…"])
def test_a_lesson_that_goes_while_it_is_on_show_breaks_no_button(arbiter, then):
    arbiter.find("Knights")
    (own_folder() / LESSON.name).unlink()
    arbiter.click("Edit")
    assert "cannot be read" in arbiter.message
    arbiter.click(then)
    assert not list(own_folder().iterdir())
