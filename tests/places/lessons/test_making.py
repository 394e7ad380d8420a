"""Recording, saving, reopening and exporting lessons through the window."""

import shutil
import subprocess
from pathlib import Path
from typing import get_args

import chess
import pytest
from PIL import Image, ImageChops, ImageSequence
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QMessageBox, QProgressDialog

from pupil import needs_pdftotext
from support import TESTS
from touchmove.i18n import text_tables
from touchmove.laws import Reason
from touchmove.laws.acts import (
    Act,
    Arbiter,
    Call,
    Claim,
    Matter,
    NewPiece,
    Put,
    Touch,
    WaveAway,
    make_act,
    parse_act,
)
from touchmove.lessons.lesson_file import lesson_bytes, parse_lesson, read_lesson
from touchmove.lessons.library import load_library, own_folder, shipped_in
from touchmove.lessons.playing import verdict_on
from touchmove.places.lessons.opening_dialog import OpeningDialog
from touchmove.places.lessons.recorder import RecorderPage
from touchmove.play.picture import Sign
from touchmove.widgets.act_menu import ActMenu
from touchmove.widgets.app import MakeLesson
from touchmove.widgets.editor import PositionEditor

CASTLES = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
SAMPLE = TESTS / "lessons" / "version-1.touchmove"


def ask_to_record(arbiter):
    arbiter.keys("Ctrl+L")
    arbiter.click("Record a lesson…")
    return next(d for d in arbiter.window.findChildren(OpeningDialog) if d.isVisible())


def record(arbiter, title, *, tournament=False):
    dialog = ask_to_record(arbiter)
    arbiter.type(dialog.title, title)
    dialog.tournament.setChecked(tournament)
    arbiter.click("OK", dialog)
    arbiter.come_back()


def acts_of(lesson):
    return [" ".join(map(make_act, step.acts)) for step in lesson.steps]


def test_record_save_reopen_and_replay(arbiter, table, tmp_path):
    table.set_up(CASTLES)
    record(arbiter, "<b>Rook</b> & king")
    arbiter.touch("h1")
    arbiter.type(arbiter.page.caption, "Just the rook, <i>first</i>.")
    arbiter.drag("e1", "g1", Qt.MouseButton.RightButton)
    arbiter.drag("e1", "g1")
    arbiter.choose("Start again")
    arbiter.drag("e1", "g1")
    arbiter.drag("h1", "f1")
    arbiter.keys("Space")
    arbiter.drag("a7", "a6")
    arbiter.click("Remove the step")
    arbiter.choose("A lesson file to send…")
    arbiter.answer_file_dialog(tmp_path / "sent")
    arbiter.click("Done")

    sent = read_lesson(tmp_path / "sent.touchmove")
    assert acts_of(sent) == ["h1", "e1-g1", "e1-g1", "h1-f1 clock"]
    assert "4.4.2" in sent.articles
    assert arbiter.page.lesson == sent

    arbiter.click("Open a file…")
    arbiter.answer_file_dialog(tmp_path / "sent.touchmove")
    arbiter.keys("PgDown")
    assert arbiter.caption == "Just the rook, <i>first</i>."
    assert arbiter.marked(Sign.DRAWN) == {("e1", 0)}
    arbiter.keys("PgDown")
    assert arbiter.caption == "White lifts the king on e1 and releases it on g1."
    assert arbiter.articles == ["4.4.2 4.3.1"]
    arbiter.keys("End")
    assert (arbiter.piece_on("g1"), arbiter.piece_on("f1")) == ("K", "R")


def test_a_claim_is_recorded_and_closing_the_window_loses_nothing(arbiter, table):
    record(arbiter, "Claim", tournament=True)
    arbiter.choose("The arbiter leaves")
    arbiter.touch("g1")
    arbiter.drag("e2", "e4")
    arbiter.keys("Space")
    arbiter.choose("Touch-move was broken")
    assert Reason.CLAIM_UPHELD in [ruling.reason for ruling in arbiter.board.current_scene.rulings]
    table.window.close()
    saved = read_lesson(own_folder() / "Claim.touchmove")
    assert acts_of(saved) == ["arbiter:leave", "g1", "e2-e4", "clock", "claim:touch"]


def test_a_promotion_may_be_tried_with_its_new_piece_first(arbiter):
    arbiter.present("choosing new piece")
    for square in "f8", "f7", "f7":  # The chooser opens, and has the rook under the queen.
        arbiter.drag(square, square)
    assert [make_act(beat.act) for beat in arbiter.board.current_scene.beats] == ["f8=R", "f7-off"]
    assert (arbiter.piece_on("f8"), arbiter.piece_on("f7")) == ("R", None)


def test_the_moves_of_the_game_lead_up_to_the_lesson_until_its_position_is_changed(arbiter, table):
    table.play("e2e4", "e7e5")
    record(arbiter, "Lead-up")
    arbiter.touch("b1")
    draft = arbiter.page.draft
    for fen, moves in ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", 2), (chess.STARTING_FEN, 0):
        arbiter.click("Players and rules…")
        arbiter.type((dialog := arbiter.dialog(OpeningDialog)).fen, fen)
        arbiter.click("OK", dialog)
        arbiter.come_back()
        assert len(draft.lesson.moves) == moves and "later step" in arbiter.message


@pytest.mark.parametrize(("title", "files"), [("Only a position", 1), ("", 0)])
def test_a_new_lesson_with_no_step_is_kept_unless_nothing_was_chosen(arbiter, title, files):
    record(arbiter, title)
    arbiter.click("Done")
    assert len(list(own_folder().glob("*"))) == files


def test_the_kind_of_game_is_changed_after_the_steps_are_recorded(arbiter):
    record(arbiter, "Forgot")
    arbiter.drag("e2", "e5")
    assert arbiter.piece_on("e2") == "P"
    arbiter.click("Players and rules…")
    dialog = arbiter.dialog(OpeningDialog)
    arbiter.type(dialog.clock, "3+2")
    dialog.tournament.setChecked(True)
    arbiter.click("OK", dialog)
    arbiter.come_back()
    assert arbiter.piece_on("e5") == "P" and "\nBlitz 3+2\n" in arbiter.heading
    arbiter.click("Undo")
    assert arbiter.piece_on("e2") == "P" and not arbiter.board.clock.isVisible()


def test_the_dialog_alone_changes_no_shipped_lesson(table):
    for lesson in shipped_in(""):
        dialog = OpeningDialog(table.window, table.shell.settings, table.game, lesson)
        dialog.accept()
        assert dialog.lesson == lesson, lesson.id


def test_space_presses_the_clock_after_a_step_is_chosen_in_the_list(arbiter):
    record(arbiter, "Space")
    arbiter.drag("e2", "e4")
    arbiter.page.steps.setFocus()
    arbiter.keys("Space")
    assert acts_of(arbiter.page.draft.lesson) == ["e2-e4 clock"]


def test_a_second_click_on_undo_does_not_land_on_redo(arbiter):
    record(arbiter, "Undo")
    arbiter.drag("e2", "e4")
    QApplication.processEvents()
    place = arbiter.page.undo.geometry()
    arbiter.click("Undo")
    QApplication.processEvents()
    assert arbiter.page.undo.geometry() == place


def test_editing_a_shipped_lesson_makes_a_copy(arbiter):
    arbiter.find("letting-go")
    arbiter.click("Edit a copy")
    arbiter.page.steps.setFocus()
    arbiter.keys("Up")
    arbiter.type(arbiter.page.caption, "Mine")
    arbiter.click("Done")
    copy = arbiter.page.lesson
    assert (acts_of(copy), copy.steps[0].caption) == (["g1-h3", "g1-f3"], "Mine")

    arbiter.click("Delete…")
    arbiter.click("Delete", arbiter.page.findChild(QMessageBox))
    assert not list(own_folder().iterdir())


def test_editing_a_colleagues_file_overwrites_nothing(arbiter, table):
    own_folder().mkdir(parents=True)
    mine = shutil.copy(SAMPLE, own_folder())
    arbiter.place.open_path(SAMPLE)
    arbiter.choose("Edit this lesson")
    arbiter.type(arbiter.page.title, "version-1")
    arbiter.click("Done")
    assert arbiter.page.lesson.id == "version-1 2.touchmove"
    assert read_lesson(own_folder() / mine) == read_lesson(SAMPLE)


def test_a_bad_position_keeps_the_dialog_open(arbiter):
    dialog = ask_to_record(arbiter)
    arbiter.type(dialog.fen, "8/8/8/8/8/8/8/K7 w - - 0 1")
    arbiter.click("OK", dialog)
    assert dialog.isVisible() and "Black has no king" in dialog.fault.text()


def test_a_faulty_file_gets_its_line_and_cause(arbiter, tmp_path):
    path = tmp_path / "bad.touchmove"
    path.write_bytes(SAMPLE.read_bytes().replace(b"h1 e1", b"h1 e9"))
    arbiter.place.open_path(path)
    assert "Line 14: “e9” is not an act" in arbiter.message


def test_an_incident_of_a_finished_game_becomes_a_lesson_in_one_step(arbiter, table):
    table.set_up(tournament=True, clock="90+30")
    table.play("e2e4", "e7e4", "e7e5", "g1f3", "b8b6")
    assert table.game.result == "1-0"
    events = table.controller.events
    index = next(at for at, event in enumerate(events) if any(r.is_fault for r in event.rulings))
    table.shell.request(MakeLesson(table.controller, index))
    arbiter.keys("PgDown", "PgDown")
    assert "7.5.1" in arbiter.articles[0]
    (saved,) = own_folder().iterdir()
    assert read_lesson(saved).moves == (chess.Move.from_uci("e2e4"),)
    arbiter.click("Close")
    assert table.shell.is_on_board


@needs_pdftotext
def test_ctrl_e_makes_a_handout_of_the_lesson_on_show(arbiter, tmp_path):
    arbiter.present("first-lesson")
    arbiter.keys("Ctrl+E")
    arbiter.answer_file_dialog(tmp_path / "handout")
    text = subprocess.check_output(["pdftotext", tmp_path / "handout.pdf", "-"]).decode()
    words = " ".join(text.split())
    for expected in "From the screen to the board", "Step 9", "castled", "4.4.2", "page 1":
        assert expected in words


def test_a_picture_is_saved_for_each_step_in_a_new_folder(arbiter, tmp_path):
    (tmp_path / "Letting go is final").mkdir()
    arbiter.present("letting-go")
    arbiter.choose("A PNG picture for each step…")
    arbiter.answer_file_dialog(tmp_path)
    images = [QImage(path) for path in sorted((tmp_path / "Letting go is final 2").iterdir())]
    assert [(image.width(), image.height()) for image in images] == [(1920, 1080)] * 3
    assert images[0] != images[1] != images[2]


def test_the_position_editor_gives_the_recorder_its_position(arbiter, table):
    dialog = ask_to_record(arbiter)
    arbiter.click("Set &up a position…", dialog)
    editor = dialog.findChild(PositionEditor)
    assert editor.position == chess.Board()
    arbiter.type(editor.fen, "1r1k3r/8/8/8/8/8/8/1R1K3R b HBhb - 0 9")
    arbiter.click("Use this position", editor)
    arbiter.click("OK", dialog)
    board = arbiter.page.draft.lesson.board
    assert board.chess960 and board.fen() == "1r1k3r/8/8/8/8/8/8/1R1K3R b KQkq - 0 9"
    assert table.controller.game.turn.board == chess.Board()


@pytest.mark.parametrize("caption", ["a few more words", "just a touch", "Just so"])
@pytest.mark.parametrize("from_the_list", [False, True])
def test_typing_after_an_act_is_its_caption(arbiter, caption, from_the_list):
    record(arbiter, "Typed")
    arbiter.drag("e2", "e4")
    if from_the_list:
        arbiter.page.steps.setFocus()
    for letter in caption:
        held = Qt.KeyboardModifier
        QTest.keyClick(
            arbiter.focus, letter, held.ShiftModifier if letter.isupper() else held.NoModifier
        )
    lesson = arbiter.page.draft.lesson
    assert (acts_of(lesson), lesson.steps[0].caption) == (["e2-e4"], caption)
    arbiter.keys("Return", "Space")
    assert acts_of(arbiter.page.draft.lesson) == ["e2-e4 clock"]


def test_starting_again_is_said_when_presenting_and_when_editing(arbiter):
    record(arbiter, "Twice")
    arbiter.touch("g1")
    arbiter.choose("Start again")
    arbiter.touch("b1")
    again = "From the position again. White touches the knight on b1."
    arbiter.click("Done")
    arbiter.click("Present")
    arbiter.keys("End")
    assert arbiter.caption == again
    arbiter.choose("Edit this lesson")
    assert arbiter.page.steps.item(2).text() == f"2. {again}"
    arbiter.type(arbiter.page.caption, "Mine")
    assert arbiter.caption == "From the position again. Mine"
    arbiter.click("Done")
    assert len(list(own_folder().iterdir())) == 1


def test_steps_are_inserted_moved_removed_and_undone(arbiter):
    def steps():
        return acts_of(arbiter.page.draft.lesson)

    record(arbiter, "Order")
    arbiter.touch("g1")
    arbiter.touch("b1")
    arbiter.page.steps.setFocus()
    arbiter.keys("Up")
    arbiter.touch("d2")
    assert steps() == ["g1", "d2", "b1"]
    arbiter.click("Move up")
    assert steps() == ["d2", "g1", "b1"]
    arbiter.click("Remove the step")
    arbiter.click("Undo")
    assert steps() == ["d2", "g1", "b1"]
    arbiter.keys("Ctrl+Z", "Ctrl+Z")
    assert steps() == ["g1", "b1"]
    arbiter.click("Redo")
    arbiter.click("Done")
    assert acts_of(arbiter.page.lesson) == ["g1", "d2", "b1"]


def test_a_change_that_would_spoil_a_later_step_is_refused(arbiter):
    arbiter.find("illegal-move")
    arbiter.page.choose("illegal-move")
    arbiter.click("Edit a copy")
    before = arbiter.page.draft.lesson
    arbiter.click("Move up")
    assert "later step" in arbiter.message and arbiter.page.draft.lesson == before


def test_an_unseen_illegal_move_and_the_arbiters_acts_are_recorded_by_mouse(arbiter, table):
    def answer(choose):
        dialog = arbiter.dialog(QInputDialog)
        choose(dialog)
        arbiter.click("OK", dialog)

    dialog = ask_to_record(arbiter)
    arbiter.type(dialog.clock, "3+2")
    for box in dialog.unwatched, dialog.rules.widgets["supervised"]:
        box.click()
    arbiter.click("OK", dialog)
    arbiter.come_back()
    arbiter.drag("g1", "g3")
    arbiter.drag("e7", "e5")
    arbiter.choose("Press the clock")
    arbiter.choose("An illegal move was made")
    assert arbiter.piece_on("g1") == "N" and "B.2" in arbiter.articles[0]
    arbiter.type(arbiter.page.ruling, "I put the clocks back too.")
    assert arbiter.decision == "I put the clocks back too."
    arbiter.choose("Give Black more time…")
    answer(lambda dialog: dialog.setTextValue("a while"))
    answer(lambda dialog: dialog.setTextValue("45 s"))
    path = "Black knocks a piece", "White pieces", "Pawn a2", "It slides to a3"
    table.pick(arbiter.page.findChild(ActMenu), *path)
    arbiter.click("Done")
    saved = read_lesson(own_folder() / "My lesson.touchmove")
    hand = "g1-g3 clock e7-e5 clock claim:illegal arbiter:add:black:45 knock:a2-a3:black"
    assert " ".join(acts_of(saved)) == hand
    assert saved.regulations.supervised and not saved.watched


def test_the_lecturer_cannot_replace_what_the_laws_settle(arbiter):
    record(arbiter, "Settled")
    arbiter.touch("g1")
    assert not arbiter.page.ruling.isVisible()
    said = verdict_on(arbiter.board.current_scene, "Play on.")
    assert said.decision == arbiter.decision and "Play on." in said.reading


@pytest.mark.parametrize(
    ("answer", "files"),
    [
        ("Keep both", [["a2"], ["g1", "b1"]]),
        ("Keep only mine", [["g1", "b1"]]),
        ("Keep only the other", [["a2"]]),
        ("Cancel", [["a2"]]),
    ],
)
def test_a_lesson_changed_in_a_text_editor_is_not_overwritten_unasked(
    arbiter, qtbot, answer, files
):
    record(arbiter, "Shared")
    arbiter.touch("g1")
    path = own_folder() / "Shared.touchmove"
    qtbot.waitUntil(path.exists)
    path.write_text(path.read_text().replace('"g1"', '"a2"'))
    arbiter.touch("b1")
    arbiter.will_answer(answer)
    arbiter.click("Done")
    assert sorted(acts_of(read_lesson(path)) for path in own_folder().iterdir()) == files
    assert isinstance(arbiter.page, RecorderPage) == (answer == "Cancel")


def test_editing_begins_from_the_file_as_it_is_now(arbiter):
    own_folder().mkdir(parents=True)
    path = Path(shutil.copy(SAMPLE, own_folder()))
    arbiter.find("Nguyen")
    path.write_bytes(path.read_bytes().replace(b"means to", b"wants to"))
    arbiter.click("Edit")
    assert arbiter.page.draft.lesson.caption == "White wants to castle."


def test_quit_asks_about_a_lesson_that_the_disk_refused(arbiter, table):
    own_folder().write_text("in the way")
    record(arbiter, "Stuck")
    arbiter.touch("g1")
    table.shell.go("play")
    asked = arbiter.will_answer("Cancel")
    assert not table.shell.may_quit()
    assert "could not be saved" in asked[0] and "Stuck" in asked[0]
    arbiter.will_answer("Discard")
    assert table.shell.may_quit()


def test_a_gif_shows_the_hand_moving_and_is_small(arbiter, tmp_path):
    arbiter.present("pawn-not-replaced")
    arbiter.choose("An animated GIF…")
    arbiter.answer_file_dialog(tmp_path / "clip")
    places = set()
    with Image.open(tmp_path / "clip.gif") as gif:
        for frame in ImageSequence.Iterator(gif):
            difference = ImageChops.difference(
                frame.convert("RGB"), Image.new("RGB", gif.size, "#e8b98d")
            )
            places.add(difference.convert("L").point(lambda level: level < 4).getbbox())
    assert len(places) > 10
    assert (tmp_path / "clip.gif").stat().st_size < 300_000


def test_a_long_export_can_be_given_up(arbiter, tmp_path, monkeypatch):
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda bar: bar.value() == 2)
    arbiter.present("pawn-not-replaced")
    arbiter.choose("An animated GIF…")
    arbiter.answer_file_dialog(tmp_path / "clip")
    assert not list(tmp_path.glob("clip*"))


def test_the_menu_records_every_kind_of_act_and_each_is_saved_and_narrated(arbiter):
    arbiter.find("illegal-found-later")
    arbiter.click("Edit a copy")
    page, kinds = arbiter.page, set()
    menu = page.findChild(ActMenu)
    for each in menu.findChildren(QMenu):
        each.aboutToShow.emit()
    # Of the many pieces, one stands for the others.
    pieces = [each for each in menu.findChildren(QMenu) if each.title().endswith(" pieces")]
    others = {inner for each in pieces for inner in each.findChildren(QMenu)[1:]}
    menus = [each for each in (menu, *menu.findChildren(QMenu)) if each not in others]
    actions = [a for each in menus for a in each.actions()[: 1 if each in pieces else None]]
    for action in actions:
        if action.isSeparator() or action.menu() or "j’adoube" in action.text():
            continue
        action.trigger()
        while asking := [d for d in page.findChildren(QInputDialog) if d.isVisible()]:
            asking[0].accept()
        lesson = page.draft.lesson
        assert parse_lesson(lesson_bytes(lesson)) == lesson and arbiter.caption, action.text()
        kinds.add(type(lesson.steps[-1].acts[-1]))
        page.undo.click()
    # The first three are made by hand, and the last is for electronic boards.
    assert set(get_args(Act)) - kinds == {Touch, Put, NewPiece, WaveAway}


def press_arabic(arbiter, letter):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter), Qt.KeyboardModifier.NoModifier, letter)
    QApplication.sendEvent(arbiter.focus, event)


def test_an_arabic_keyboard_gives_commands_and_begins_a_caption(arbiter):
    arbiter.present("jadoube")
    press_arabic(arbiter, "ب")
    assert arbiter.board.view.flipped
    arbiter.choose("Edit this lesson")
    arbiter.board.view.setFocus()
    for letter in "تم":
        press_arabic(arbiter, letter)
    assert arbiter.page.caption.text().endswith("تم")


def test_the_typed_title_is_chosen_and_enter_presses_the_focused_button(arbiter):
    arbiter.find("rook then king")
    arbiter.page.edit.setFocus()
    arbiter.keys("Return")
    assert arbiter.page.draft.lesson.title == "Rook, then king"


def test_moves_after_a_typed_fen_lead_up_to_the_lesson(table):
    dialog = OpeningDialog(table.window, table.shell.settings, table.game)
    dialog.fen.selectAll()
    QTest.keyClicks(dialog.fen, "4k3/8/8/8/8/8/3r4/R3K3 moves e1d2")
    assert "who has the move" in dialog.fault.text()
    dialog.accept()
    assert [move.uci() for move in dialog.lesson.moves] == ["e1d2"]


def test_j_adjusts_a_piece_in_the_recorder(arbiter):
    record(arbiter, "Adjusted")
    arbiter.touch("g1")
    arbiter.keys("J")
    arbiter.touch("b1")
    assert acts_of(arbiter.page.draft.lesson) == ["g1", "adjust:b1"]


def test_a_colleagues_lesson_is_copied_only_once_it_is_changed(arbiter):
    arbiter.place.open_path(SAMPLE)
    arbiter.choose("Edit this lesson")
    arbiter.click("Done")
    assert not load_library().own


def test_the_menus_table_has_every_claim_and_every_call():
    words = " ".join(each["acts"] for each in text_tables("other_acts.toml").values()).split()
    assert {*map(Claim, Matter), *map(Arbiter, Call)} <= set(map(parse_act, words))
