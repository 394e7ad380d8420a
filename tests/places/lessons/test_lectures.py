"""Players and their times, what was decided then, slides of text, and the handout."""

import re
import shutil
import subprocess

import chess
import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence
from pptx import Presentation
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from pupil import needs_pdftotext
from support import TESTS
from touchmove.i18n import InputError
from touchmove.laws.acts import make_act, parse_act
from touchmove.lessons import library, playing
from touchmove.lessons.lesson import Step
from touchmove.lessons.lesson_file import lesson_bytes, parse_lesson, read_lesson
from touchmove.lessons.library import load_library, own_folder, shipped_in
from touchmove.lessons.recording import Draft, from_incident
from touchmove.lessons.toml_text import comments
from touchmove.places.lessons.exports import handout
from touchmove.places.lessons.opening_dialog import OpeningDialog

SAMPLE = TESTS / "lessons" / "version-3-lecture.touchmove"
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def path():
    own_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, own_folder())
    return own_folder() / SAMPLE.name


def test_a_lecture_is_made_by_mouse(arbiter, table):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    arbiter.keys("Ctrl+L")
    arbiter.click("Record a lesson…")
    dialog = arbiter.dialog(OpeningDialog)
    assert not dialog.times[chess.WHITE].isVisible()
    arbiter.type(dialog.clock, "3+2")
    arbiter.type(dialog.names[chess.WHITE], "Player A")
    arbiter.type(dialog.times[chess.WHITE], "0:00")
    arbiter.click("OK", dialog)
    assert "more than 0" in dialog.fault.text()
    arbiter.type(dialog.times[chess.WHITE], "0:12")
    arbiter.click("OK", dialog)
    arbiter.come_back()
    page = arbiter.page
    arbiter.choose("A slide of text")
    for line, key in ("Heading", "Tab"), ("One", "Return"), ("Two", "Return"):
        QTest.keyClicks(arbiter.focus, line)
        arbiter.keys(key)
    assert page.board.view.isHidden() and not page.then.isVisible()
    arbiter.click("Go on at the board")
    arbiter.choose("Use both hands")
    arbiter.drag("e1", "g1")
    arbiter.drag("h1", "f1")
    assert (arbiter.decision, arbiter.articles) == ("Use one hand.", ["4.1"])
    arbiter.type(page.then, "A warning.")
    assert "Decided then\nA warning.\n" in arbiter.slide.cards[0].accessibleName()
    arbiter.click("Done")
    lesson = read_lesson(own_folder() / "My lesson.touchmove")
    assert (lesson.white, lesson.black, lesson.seconds_left) == ("Player A", "", (182, 12))
    text, castling = lesson.steps
    assert text == Step(caption="Heading", text="One\nTwo")
    assert " ".join(map(make_act, castling.acts)) == "two-hands e1-g1 h1-f1"
    assert castling.then == "A warning." and lesson.tournament


@pytest.mark.parametrize(("before", "article"), [("h1", "7.5.4"), ("e1-e3", "4.1")])
def test_two_hands_bring_tournament_play_unless_that_changes_a_ruling(before, article):
    top = 'version = 3\ntitle = "A"\nfen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"\nclock = "90"'
    draft = Draft(parse_lesson(f'{top}\n[[step]]\nacts = "{before}"'.encode()), load_library())
    draft.insert(Step(restart=True))
    for word in "two-hands", "e1-g1", "h1-f1", "clock":
        draft.add_act(parse_act(word), ruled=False)
    assert draft.slides[-1].scenes[0].rulings[0].article == article
    assert draft.lesson.tournament == (article == "7.5.4")


def test_editing_them_keeps_the_comments_and_the_time_that_was_not_edited(arbiter, path):
    arbiter.keys("Ctrl+L")
    arbiter.page.choose(path.name)
    arbiter.click("Edit")
    page = arbiter.page
    arbiter.type(page.then, "Nothing.")
    page.steps.setFocus()
    arbiter.keys("Up")
    page.text.setFocus()
    arbiter.keys("Ctrl+A", "Backspace")
    arbiter.click("Players and rules…")
    dialog = arbiter.dialog(OpeningDialog)
    arbiter.type(dialog.names[chess.WHITE], "Player C")
    arbiter.type(dialog.times[chess.BLACK], "1 min")
    arbiter.click("OK", dialog)
    arbiter.come_back()
    arbiter.click("Done")
    lesson = read_lesson(path)
    assert (lesson.white, lesson.seconds_left) == ("Player C", (60, 12.5))
    assert (lesson.steps[0].text, lesson.steps[1].then) == ("", "Nothing.")
    assert comments(path.read_text(encoding="utf-8")) == comments(TEXT)


def test_they_are_presented_and_a_hidden_ruling_hides_the_old_one_too(arbiter):
    arbiter.place.open_path(SAMPLE)
    assert " ".join(arbiter.board.clock.accessibleName().split()) == (
        "White: Player <b>A</b> 0:13 · Black: Player B 1:35"
    )
    arbiter.board.view.setFocus()
    arbiter.keys("H", "PgDown", "J")
    assert arbiter.slide.heading.accessibleName().startswith("Three questions\nWas the clock")
    assert not (arbiter.board.view.isVisible() or arbiter.board.what_if)
    arbiter.keys("PgDown")
    panel = arbiter.slide.cards[0]
    assert arbiter.board.view.isVisible() and panel.spoken == "What is the ruling?"
    arbiter.keys("PgDown")
    assert panel.spoken.startswith("Decided then\nThe arbiter gave a warning.\nUnder today’s Laws")
    assert "7.5.4" in arbiter.articles[0]
    arbiter.slide.setFixedSize(520, 280)
    assert panel.geometry().bottom() < arbiter.board.clock.y()


def test_the_step_after_a_slide_of_text_is_acted_out(arbiter, table):
    table.window.settings.update(animation=True)
    arbiter.place.open_path(SAMPLE)
    arbiter.keys("PgDown", "PgDown")
    assert arbiter.board.replay.is_acting and arbiter.board.replay.sprite.isVisible()


@needs_pdftotext
def test_they_are_in_the_exports(arbiter, tmp_path):
    arbiter.place.open_path(SAMPLE)
    for item in "A PDF handout…", "PowerPoint slides…", "An animated GIF…":
        arbiter.choose(item)
        arbiter.answer_file_dialog(tmp_path / "out")
    paper = subprocess.check_output(["pdftotext", "-raw", tmp_path / "out.pdf", "-"]).decode()
    slides = Presentation(tmp_path / "out.pptx").slides
    deck = " ".join(each.text for slide in slides for each in slide.shapes if each.has_text_frame)
    for expected in "Player <b>A</b> 0:13", "Who saw it?", "Decided then The arbiter gave":
        assert all(expected in " ".join(words.split()) for words in (deck, paper))
    assert all(shape.has_text_frame for shape in slides[1].shapes)
    with Image.open(tmp_path / "out.gif") as gif:
        feet = [
            frame.convert("L").crop((0, gif.height * 2 // 3, *gif.size)).getextrema()
            for frame in ImageSequence.Iterator(gif)
        ]
    # Only the slide of text has neither a clock nor a board down there.
    assert [darkest > 240 for darkest, _ in feet[:3]] == [False, True, False]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('text = "A"\nacts = "e2"', "Line 5: “acts” has no meaning here"),
        (f'text = "{"a" * 801}"', "at most 800 characters"),
        ('text = "' + "a\\n" * 17 + '"', "at most 16 lines"),
    ],
)
def test_a_slide_of_text_has_its_limits(lines, cause):
    with pytest.raises(InputError, match=cause):
        parse_lesson(f'version = 3\ntitle = "A"\n[[step]]\n{lines}'.encode())


def test_a_lesson_made_from_a_game_takes_its_names(table):
    table.play("e2e4")
    table.controller.amend(tags={"White": "Player\tA", "Black": "?"})
    lesson = parse_lesson(lesson_bytes(from_incident(table.controller, 0)))
    assert (lesson.white, lesson.black) == ("Player A", "")


def test_each_shipped_lesson_is_one_page_of_a_handout(qapp):
    for lesson in *shipped_in(""), *shipped_in("week"):
        assert len(re.findall(rb"/Type /Page\b", handout([lesson]))) == 1, lesson.id


def test_only_what_has_changed_is_ruled_on_or_read_again(path, monkeypatch):
    shelf, calls = load_library(), []
    draft = Draft(shelf.own[0], shelf)
    for module, name in (playing, "rule"), (library, "read_lesson"):
        spied = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, f=spied, **k: calls.append(f) or f(*a, **k))
    draft.annotate(caption="New")
    draft.save()
    draft.row = 0
    draft.insert(Step(caption="A remark changes no ruling after it."))
    assert not calls
    shelf.refresh()
    assert not calls and shelf.own[0].steps[1].caption == "New"
    calls.clear()
    shelf.refresh()
    assert shelf.own and not calls
    draft.undo()
    draft.change(replace(draft.lesson, seconds_left=(5, 6)))
    assert draft.slides[1].scenes[0].game.clock.remaining == (5, 6)


@pytest.mark.parametrize(
    ("text", "title", "cause"),
    [
        ('title = "Lost"\n[[step]]\nacts = "e4"', "Lost", "Line 4: There was no piece on e4"),
        ("title = Oops", "bad.touchmove", "Line 2: Text goes between"),
    ],
)
def test_a_faulty_lesson_is_listed_says_its_fault_and_can_be_deleted(arbiter, text, title, cause):
    own_folder().mkdir(parents=True)
    (own_folder() / "bad.touchmove").write_text(f"version = 3\n{text}")
    arbiter.keys("Ctrl+L", "Return")
    page = arbiter.page
    assert page.tree.currentItem().text(0) == title and cause in page.about.text() + arbiter.message
    arbiter.click("Delete…")
    arbiter.click("Delete", arbiter.dialog(QMessageBox))
    assert not list(own_folder().iterdir())
