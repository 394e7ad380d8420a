"""Presenting lessons through the window."""

import subprocess
import sys

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchmove.lessons import playing
from touchmove.lessons.library import shipped_in
from touchmove.lessons.playing import play
from touchmove.play.picture import Sign
from touchmove.widgets import look
from touchmove.widgets.editor import PositionEditor
from touchmove.wording.rulings import verdict


def test_the_menu_loads_no_lesson_code_at_start_up():
    code = "import sys, touchmove.app.main_window; print('touchmove.lessons.lesson' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_a_clicker_steps_forward_and_back_and_touches_are_numbered(arbiter, table):
    arbiter.present("rook-then-king")
    arbiter.keys("PgDown", "Right")
    assert arbiter.articles == ["4.4.2 4.3.1"]
    assert arbiter.marked(Sign.ORDER) == {("h1", 1), ("e1", 2)}
    assert arbiter.piece_on("e1") == "K"
    arbiter.keys("PgUp")
    assert arbiter.caption == "White touches the rook first."
    assert arbiter.board.view.geometry().contains(arbiter.board.replay.sprite.tip.toPoint())
    assert not table.controller.events


def test_the_hand_carries_the_piece_and_presses_the_clock(arbiter, table, qtbot, monkeypatch):
    for name in "_REACH_MS", "_CARRY_MS", "_LINGER_MS":
        monkeypatch.setattr(f"touchmove.lessons.gestures.{name}", 40)
    table.window.settings.update(animation=True)
    arbiter.present("pawn-not-replaced")
    board, seen = arbiter.board, set()
    sprite, show = board.replay.sprite, board.replay.sprite.show

    def watch():
        show()
        seen.add((sprite.pose.holding, board.clock.geometry().contains(sprite.tip.toPoint())))

    monkeypatch.setattr(sprite, "show", watch)
    arbiter.keys("PgDown")
    assert arbiter.decision == ""
    qtbot.waitUntil(lambda: not board.replay.is_acting)
    assert {(chess.Piece.from_symbol("P"), False), (None, True)} <= seen
    assert arbiter.piece_on("a8") == "Q"
    assert "7.5.2" in arbiter.articles[0]


def test_a_hidden_ruling_gives_nothing_away_until_the_next_press(arbiter):
    arbiter.present("through-check")
    arbiter.keys("H", "PgDown")
    assert (arbiter.decision, arbiter.articles) == ("What is the ruling?", [""])
    assert (arbiter.piece_on("g1"), arbiter.marked(Sign.BARRED)) == ("K", set())
    arbiter.keys("PgDown")
    assert "3.8.2.2" in arbiter.articles[0]
    assert (arbiter.piece_on("e1"), arbiter.marked(Sign.BARRED)) == ("K", {("e1", 0)})


def test_the_arbiter_takes_over_and_returns_to_the_script(arbiter, table):
    arbiter.present("rook-then-king")
    arbiter.keys("PgDown", "Backspace")
    arbiter.touch("e1")
    arbiter.touch("h1")
    assert arbiter.articles == ["4.4.1"]
    arbiter.click("Return to the script")
    assert arbiter.marked(Sign.ORDER) == {("h1", 1)}
    arbiter.drag("h1", "f1")
    arbiter.keys("Space")
    assert arbiter.board.game.turn.color == chess.BLACK
    arbiter.keys("PgDown")
    assert (arbiter.piece_on("h1"), arbiter.caption) == ("R", "White touches the rook first.")
    assert not table.controller.events


def test_a_ruling_stays_hidden_when_the_arbiter_takes_over(arbiter):
    arbiter.present("rook-then-king")
    arbiter.keys("H")
    arbiter.touch("e1")
    assert arbiter.decision == "What is the ruling?"
    arbiter.keys("PgDown")
    assert arbiter.articles == ["4.3.1"]
    arbiter.touch("h1")
    assert arbiter.decision == "What is the ruling?"


def test_the_right_button_draws_and_touches_nothing(arbiter):
    arbiter.present("touch-own-piece")
    for squares in ("g1", "f3"), ("e4", "e4"), ("d4", "d4"), ("d4", "d4"):
        arbiter.drag(*squares, Qt.MouseButton.RightButton)
    assert arbiter.marked(Sign.DRAWN) == {("g1", 0), ("e4", 0)}
    assert not arbiter.board.game.turn.touches


def test_a_double_click_presses_the_clock_once(arbiter):
    arbiter.present("illegal-move")
    arbiter.drag("c2", "c3")
    QTest.mouseClick(arbiter.board.clock, Qt.MouseButton.LeftButton)
    QTest.mouseDClick(arbiter.board.clock, Qt.MouseButton.LeftButton)
    assert (arbiter.board.game.turn.color, arbiter.board.game.offences) == (chess.BLACK, (0, 0))


def test_two_orders_side_by_side(arbiter):
    arbiter.present("order-side-by-side")
    arbiter.keys("PgDown", "PgDown")
    assert arbiter.articles == ["4.4.1", "4.4.2 4.3.1"]
    arbiter.present("king-then-rook")
    arbiter.keys("PgDown", "S")
    assert len(arbiter.articles) == 1
    arbiter.keys("PgDown", "S")
    assert arbiter.articles == ["4.4.1", "4.4.2 4.3.1"]
    assert arbiter.slide.heading.accessibleName().endswith("First touched: the rook on h1")
    arbiter.keys("S")
    assert arbiter.articles == ["4.4.1"]


def test_a_lesson_plays_by_itself_to_its_end(arbiter, qtbot, monkeypatch):
    monkeypatch.setattr(playing, "GLANCE_MS", 0)
    monkeypatch.setattr(playing, "LETTER_MS", 0)
    arbiter.present("king-then-rook")
    arbiter.keys("H")
    arbiter.choose("Autoplay")
    qtbot.waitUntil(lambda: not arbiter.page.play.isChecked())
    assert "castled kingside" in arbiter.decision


def test_the_full_screen_ends_with_esc_or_with_the_page(arbiter, table):
    arbiter.present("jadoube")
    for leave in "Esc", "Ctrl+L":
        arbiter.keys("F5")
        assert table.window.isFullScreen() and not table.window.menuBar().isVisible()
        assert not table.shell.rail.isVisible()
        if leave == "Esc":
            arbiter.keys(leave)
        else:
            table.shell.go("lessons").show_home()
        assert not table.window.isFullScreen() and table.window.menuBar().isVisible()
    assert arbiter.page.lesson.id == "jadoube"


def test_a_click_on_a_topic_keeps_the_lesson_on_show(arbiter):
    arbiter.find("jadoube")
    tree = arbiter.page.tree
    heading = tree.visualItemRect(tree.topLevelItem(0)).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=heading)
    assert arbiter.page.lesson.id == "jadoube" and arbiter.page.present.isVisible()


def test_a_search_that_finds_nothing_says_so(arbiter):
    arbiter.present("zugzwang")
    assert "zugzwang" in arbiter.page.about.text()
    assert not arbiter.page.present.isVisible()


@pytest.mark.parametrize("size", [(1024, 768), (3840, 2160)])
def test_every_shipped_lesson_reads_from_the_back_of_a_room(arbiter, table, qtbot, size):
    table.window.resize(*size)
    arbiter.present("jadoube")
    qtbot.waitUntil(lambda: arbiter.slide.width() > 0.9 * size[0])
    lessons = shipped_in("")
    arbiter.place.present(lessons)
    QApplication.processEvents()
    for lesson in lessons:
        for slide in play(lesson):
            assert arbiter.caption == slide.caption
            assert arbiter.decision == verdict(slide.scenes[0].rulings).decision
            view = arbiter.slide
            sizes = {w.text: w.size for each in (view.heading, *view.cards) for w, _ in each.placed}
            for text in filter(None, [slide.caption, *(card.said.decision for card in view.cards)]):
                assert sizes[text] >= size[1] / 48, text
            arbiter.keys("PgDown")
    assert not arbiter.page.next.isVisible()


@pytest.mark.parametrize(
    ("lesson", "squares", "article"),
    [
        ("king-then-rook", "e1 h1", "4.4.1"),
        ("king-then-rook", "h1 e1", "4.4.2"),
        ("both-colours-no-capture", "g1 d5", "4.3.3"),
        ("both-colours-no-capture", "e4 d5", "4.7.1"),
        ("chess960-castling", "d1 h1", "II.3.2.1"),
    ],
)
def test_a_click_on_a_second_piece_touches_it_unless_it_makes_a_move(
    arbiter, lesson, squares, article
):
    arbiter.present(lesson)
    for square in squares.split():
        arbiter.drag(square, square)
    assert article in arbiter.articles[0]


def test_a_screen_reader_hears_each_caption_and_ruling_once(arbiter, heard):
    arbiter.present("both-wings")
    assert heard == [f"Both wings, both colours\n{arbiter.caption}"]
    arbiter.keys("PgDown", "PgDown", "PgDown", "F")
    assert len(heard) == 4
    assert heard[-1] == f"{arbiter.caption}\n{arbiter.slide.cards[0].spoken}"
    assert "queenside" in heard[-1] and heard[-1].endswith("Article 4.7.2")


def test_a_screen_reader_hears_a_hidden_ruling_only_when_the_room_does(arbiter, heard):
    arbiter.present("order-side-by-side")
    arbiter.keys("H", "PgDown")
    assert "What is the ruling?" in heard[-1] and "must" not in "".join(heard)
    arbiter.keys("PgDown")
    assert "First touched: the rook on h1\nMove the rook on h1" in heard[-1]


@pytest.mark.parametrize(
    ("words", "lesson"),
    [("j'adoube", "jadoube"), ("4.4.2", "rook-then-king"), ("castle", "what-castling-is")],
)
def test_enter_presents_the_lesson_that_is_about_the_words(arbiter, words, lesson):
    arbiter.present(words)
    assert arbiter.page.slideshow.lesson.id == lesson


def test_finish_takes_the_place_of_next_at_the_end(arbiter):
    arbiter.present("first-lesson")
    assert not arbiter.page.finish.isVisible()
    arbiter.keys("End", "PgDown")
    assert "Press Finish" in arbiter.caption and not arbiter.page.next.isVisible()
    arbiter.click("Finish")
    assert arbiter.page.lesson.id == "first-lesson"


def test_a_refused_move_stays_in_sight_as_an_arrow_and_a_castling_as_its_badge(arbiter):
    arbiter.present("illegal-found-later")
    arbiter.keys(*["PgDown"] * 3)
    assert ("c3", 0) in arbiter.marked(Sign.ATTACK)
    arbiter.present("through-check")
    arbiter.keys("PgDown")
    assert (arbiter.marked(Sign.BARRED), arbiter.marked(Sign.ATTACK)) == ({("e1", 0)}, {("a6", 0)})


def test_the_position_is_changed_while_presenting(arbiter):
    arbiter.present("through-check")
    arbiter.keys("E")
    editor = arbiter.dialog(PositionEditor)
    arbiter.type(editor.fen, "4k3/1b6/8/8/8/8/8/4K2R w K - 0 1")
    arbiter.click("Use this position", editor)
    arbiter.come_back()
    arbiter.drag("e1", "g1")
    arbiter.drag("h1", "f1")
    assert (arbiter.piece_on("b7"), arbiter.piece_on("g1")) == ("b", "K")
    assert "castled" in arbiter.decision
    arbiter.keys("R")
    assert arbiter.piece_on("e1") == "K"


def test_ctrl_c_copies_the_slide(arbiter):
    arbiter.present("through-check")
    arbiter.keys("Ctrl+C")
    opening = QApplication.clipboard().image()
    arbiter.keys("PgDown", "Ctrl+C")
    assert opening.size() == arbiter.page.slideshow.size()
    assert QApplication.clipboard().image() != opening
    QApplication.clipboard().clear()


def test_the_list_follows_the_theme_after_a_change_of_language_elsewhere(table, qtbot):
    window = table.window
    window.settings.update(scheme="dark")
    window.shell.go("lessons")
    old = window.shell.go("settings").app
    window.settings.update(language="vi")
    qtbot.waitUntil(lambda: window.shell is not old and window.shell.body.isVisible())
    window.settings.update(scheme="light")
    first = window.shell.go("lessons").current_page.tree.topLevelItem(0).child(0)
    assert first.foreground(1).color().name() == look.LIGHT.quiet


def test_tab_reaches_the_toolbars_buttons(arbiter):
    arbiter.present("rook-then-king")
    QApplication.processEvents()
    reached = set()
    for _ in range(20):
        arbiter.keys("Tab")
        reached.add(arbiter.focus)
    page = arbiter.page
    assert {page.bar.widgetForAction(page.next), page.place} <= reached


def test_a_single_lesson_jumps_to_any_step(arbiter):
    arbiter.present("rook-then-king")
    arbiter.choose("Step 2")
    assert arbiter.page.place.text().startswith("Step 2 of 3")
