"""Making, presenting and sending seminars through the window."""

import re
import shutil
import subprocess

import pytest
from msgspec.structs import replace
from pptx import Presentation
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from pupil import needs_pdftotext
from support import TESTS
from touchmove.lessons.keeping import keep_new
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.library import own_folder
from touchmove.lessons.seminar import load_seminars, read_seminar, seminar_folder
from touchmove.places.lessons.place import LessonsPlace
from touchmove.places.lessons.seminar_panel import TitleDialog

SENT = TESTS / "lessons" / "seminar-2.touchmove"


def kept():
    return {
        one.title: [item.lesson_id for item in one.items] for one in load_seminars()[0].values()
    }


def add(arbiter, *lessons):
    for words in lessons:
        arbiter.find(words)
        arbiter.click("Add to the seminar")


def test_two_named_seminars_keep_their_own_order_and_notes(arbiter):
    add(arbiter, "fivefold", "flag-fall-draw", "jadoube")
    arbiter.click("Remove")
    arbiter.click("Move up")
    panel = arbiter.page.seminar
    arbiter.type(panel.notes, "Ask <b>first</b>")
    arbiter.click("New…")
    dialog = arbiter.dialog(TitleDialog)
    arbiter.type(dialog.title, "Juniors")
    arbiter.click("OK", dialog)
    arbiter.come_back()
    add(arbiter, "jadoube")
    assert kept() == {"Juniors": ["jadoube"], "My seminar": ["flag-fall-draw", "fivefold"]}
    panel.names.setFocus()
    arbiter.keys("Down")
    assert panel.notes.toPlainText() == "Ask <b>first</b>"

    arbiter.choose("Delete the seminar…")
    arbiter.click("Delete", arbiter.dialog(QMessageBox))
    assert list(kept()) == ["Juniors"]


def test_a_lesson_that_is_moved_takes_its_notes_along(arbiter):
    add(arbiter, "fivefold", "jadoube")
    panel = arbiter.page.seminar
    arbiter.type(panel.notes, "Mine")
    arbiter.click("Move up")
    assert kept() == {"My seminar": ["jadoube", "fivefold"]}
    assert [item.notes for item in panel.seminar.items] == ["Mine", ""]


def test_a_colleagues_seminar_is_presented_with_its_title_notes_and_jumps(arbiter):
    arbiter.place.open_path(SENT)
    arbiter.click("Present the seminar")
    page = arbiter.page
    arbiter.keys("N")
    assert "Huế, 3 May" in arbiter.slide.heading.accessibleName()
    assert arbiter.board.view.isHidden() and page.notes.isWindow()
    assert page.notes.text.toPlainText() == "Welcome them."
    assert page.notes.coming.text() == f"Next: {page.slideshow.lessons[1].title}"
    arbiter.keys("PgDown", "PgDown")
    assert (
        page.notes.text.toPlainText() == "Ask first.\nThen show." and "Ask" not in arbiter.caption
    )
    arbiter.keys("G")
    QApplication.activePopupWidget().close()
    arbiter.choose("2. Mine")
    assert page.place.text().startswith("Lesson 2 of 2 · The position")
    page.back.trigger()
    assert page.place.text().startswith("Lesson 1 of 2 · Step")


def test_the_notes_window_takes_the_clicker_and_tells_the_hidden_ruling(arbiter):
    arbiter.present("rook-then-king")
    arbiter.keys("N", "B")
    notes = arbiter.page.notes
    assert notes.coming.text() == "Next: White touches the rook first."
    QTest.keyClick(notes.focusWidget(), Qt.Key.Key_PageDown)
    assert arbiter.decision == "What is the ruling?"
    assert notes.place.text() == "Step 1 of 3 · Hide rulings"
    assert notes.coming.text() == "Next: Move the rook on h1."


def test_a_lesson_sent_from_a_seminar_leaves_the_seminars_notes_behind(arbiter, tmp_path):
    arbiter.place.open_path(SENT)
    arbiter.click("Present the seminar")
    arbiter.keys("PgDown", "Esc")
    arbiter.choose("A lesson file to send…")
    arbiter.answer_file_dialog(tmp_path / "sent")
    assert "Ask first" not in (tmp_path / "sent.touchmove").read_text(encoding="utf-8")


def test_a_click_in_the_seminar_shows_that_lesson_and_a_double_click_goes_on_from_it(arbiter):
    add(arbiter, "fivefold", "jadoube")
    order = arbiter.page.seminar.order
    first = order.visualItemRect(order.item(0)).center()
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert arbiter.page.lesson.id == "fivefold"
    QTest.mouseDClick(order.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert arbiter.page.place.text().startswith("Lesson 1 of 2")


def test_a_colleagues_lesson_is_kept_and_the_room_sees_no_notice(arbiter, tmp_path):
    (tmp_path / "a.touchmove").write_text('version = 2\ntitle = "A"\nmoves = "e4"')
    arbiter.place.open_path(tmp_path / "a.touchmove")
    assert arbiter.caption == "Black to move"
    arbiter.page.keep.trigger()
    assert "is saved" in arbiter.message and not arbiter.page.keep.isVisible()
    arbiter.keys("F5")
    assert not arbiter.place.notice.isVisible()


def test_two_lessons_of_one_name_are_told_apart_before_one_is_deleted(arbiter):
    for _ in range(2):
        keep_new(Lesson("Twin"))
    add(arbiter, "Twin")
    mine = arbiter.page.tree.topLevelItem(0)
    assert [mine.child(row).text(0) for row in range(2)] == ["Twin 2", "Twin"]
    arbiter.click("Delete…")
    assert "seminars uses it" in arbiter.dialog(QMessageBox).informativeText()


def test_the_toolbar_hides_in_full_screen_until_the_pointer_comes_down(arbiter):
    arbiter.present("jadoube")
    arbiter.keys("F5")
    page = arbiter.page
    assert not page.bar.isVisible()
    page.layout().activate()
    assert page.childAt(page.edge.geometry().center()) is page.edge
    for widget, is_shown in (page.edge, True), (page.slideshow, False):
        QApplication.sendEvent(widget, QEnterEvent(*[QPoint(1, 1)] * 3))
        assert page.bar.isVisible() == is_shown
    arbiter.keys("Esc")
    assert page.bar.isVisible()


def test_the_old_seminar_is_changed_in_place_and_keeps_a_missing_lesson(arbiter, home):
    shutil.copy(SENT.with_name("seminar-1.toml"), home / "seminar.toml")
    add(arbiter, "jadoube")
    assert kept() == {"My seminar": ["first-lesson", "Rook first.touchmove", "jadoube"]}


@pytest.mark.parametrize(
    ("answer", "lessons"),
    [
        ("Keep both", [["fivefold", "jadoube"], ["promotion"]]),
        ("Keep only mine", [["fivefold", "jadoube"]]),
        ("Keep only the other", [["promotion"]]),
    ],
)
def test_a_seminar_changed_in_another_window_is_not_overwritten_unasked(arbiter, answer, lessons):
    add(arbiter, "fivefold")
    (path,) = seminar_folder().iterdir()
    path.write_text(path.read_text().replace("fivefold", "promotion"))
    asked = arbiter.will_answer(answer)
    add(arbiter, "jadoube")
    names = arbiter.page.seminar.names
    assert len({names.itemText(row) for row in range(names.count())}) == len(lessons)
    assert "changed somewhere else" in asked[0]
    seminars = load_seminars()[0].values()
    assert sorted([item.lesson_id for item in one.items] for one in seminars) == lessons
    assert arbiter.page.seminar.seminar in seminars


def test_a_refused_seminar_is_not_called_unreadable_and_quit_asks(arbiter, table):
    seminar_folder().write_text("in the way")
    add(arbiter, "fivefold")
    assert re.fullmatch(r"My seminar\.touchmove could not be saved: [^.]+\.", arbiter.message)
    arbiter.will_answer("Cancel")
    assert not table.shell.may_quit()
    seminar_folder().unlink()
    assert table.shell.may_quit() and kept() == {"My seminar": ["fivefold"]}


def test_a_seminar_is_sent_as_one_file_and_as_slides_with_notes(arbiter, tmp_path):
    arbiter.place.open_path(SENT)
    arbiter.choose("A seminar file to send…")
    arbiter.answer_file_dialog(tmp_path / "sent")
    sent, received = read_seminar(tmp_path / "sent.touchmove"), read_seminar(SENT)
    assert replace(sent, items=tuple(replace(i, identity="") for i in sent.items)) == received
    arbiter.choose("PowerPoint slides…", arbiter.page.seminar)
    arbiter.answer_file_dialog(tmp_path / "slides")
    title, first, *_, last = Presentation(tmp_path / "slides.pptx").slides
    assert [shape.text for shape in title.shapes] == [
        "Castling for arbiters",
        "Nguyễn–أحمد",
        "Huế, 3 May",
    ]
    assert first.notes_slide.notes_text_frame.text == "Ask first.\nThen show."
    assert any("knight on g1" in shape.text for shape in last.shapes if shape.has_text_frame)


@needs_pdftotext
def test_the_handout_has_a_cover_and_no_speakers_notes(arbiter, tmp_path):
    arbiter.place.open_path(SENT)
    arbiter.choose("A PDF handout…", arbiter.page.seminar)
    arbiter.answer_file_dialog(tmp_path / "handout")
    text = subprocess.check_output(["pdftotext", tmp_path / "handout.pdf", "-"]).decode()
    cover = text.partition("\f")[0]
    assert "Castling for arbiters" in cover and "3 May" in cover and "Step" not in cover
    assert "Ask first" not in text


def test_the_column_of_seminars_comes_when_it_is_wanted(arbiter, table):
    arbiter.find("fivefold")
    panel = arbiter.page.seminar
    assert not panel.isVisible()
    arbiter.click("Add to the seminar")
    assert panel.isVisible() and LessonsPlace(table.shell).browser.seminars.isChecked()
    arbiter.click("Seminars")
    assert not panel.isVisible() and kept() == {"My seminar": ["fivefold"]}
    arbiter.place.open_path(SENT)
    assert panel.isVisible()


@pytest.mark.parametrize("fault", ['[[step]]\nacts = "e4"', "flipped = maybe"])
def test_a_faulty_lesson_is_named_and_left_out_of_the_talk(arbiter, fault):
    path = own_folder() / keep_new(Lesson("Zebra")).id
    add(arbiter, "fivefold", "Zebra", "jadoube")
    path.write_text(path.read_text() + fault)
    order = arbiter.page.seminar.order
    QApplication.processEvents()
    for click in QTest.mouseClick, QTest.mouseDClick:
        where = order.visualItemRect(order.item(2)).center()
        click(order.viewport(), Qt.MouseButton.LeftButton, pos=where)
    show = arbiter.page.slideshow
    assert [lesson.id for lesson in show.lessons[1:]] == ["fivefold", "jadoube"]
    assert show.lesson.id == "jadoube" and "Zebra.touchmove cannot be opened" in arbiter.message


def test_the_slide_has_its_whole_height_again_after_the_full_screen(arbiter):
    arbiter.present("jadoube")
    arbiter.keys("F5", "Esc")
    page = arbiter.page
    page.layout().activate()
    assert page.slideshow.height() + page.bar.height() == page.height()


@needs_pdftotext
def test_ctrl_e_in_a_seminar_makes_its_handout_without_the_notes(arbiter, tmp_path):
    arbiter.place.open_path(SENT)
    arbiter.click("Present the seminar")
    arbiter.keys("PgDown", "Ctrl+E")
    arbiter.answer_file_dialog(tmp_path / "handout")
    text = subprocess.check_output(["pdftotext", tmp_path / "handout.pdf", "-"]).decode()
    cover, *pages = text.split("\f")
    assert "Huế, 3 May" in cover and any("Mine" in page for page in pages)
    assert "Ask first" not in text and "Welcome them" not in text


def test_a_lesson_of_ones_own_is_shown_under_its_heading(arbiter):
    mine = keep_new(Lesson("Mine"))
    arbiter.find("")
    page = arbiter.page
    page.reload()
    page.choose("fivefold")
    page.choose(mine.id)
    assert page.tree.itemAt(5, 5).text(0) == "My lessons"
