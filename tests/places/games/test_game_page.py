"""Reading through a game in the Games place."""

import chess
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchmove.places.games import game_page
from touchmove.play.picture import Mark, Sign

Key = Qt.Key
ANNOTATED = """[White "A"]
[Black "B"]
[Result "1-0"]

{Before <b>it</b>} 1. e4! {[%clk 1:29:58] [%cal Ge2e4][%csl Gd5] Best by test} e5 $16
{[%clk 0:04:07]} (1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 1-0
"""


@pytest.fixture
def page(clerk):
    clerk.open(ANNOTATED)
    return clerk.page


def test_comments_signs_variations_and_clock_times_are_shown_as_text(page):
    text = " ".join(page.tree.toPlainText().translate({0x2066: "", 0x2068: "", 0x2069: ""}).split())
    for part in "Before <b>it</b>", "e4! 1:29:58", "Best by test", "e5 ± 4:07", "( 2.c3 ) 2...d6":
        assert part in text
    assert "%" not in text
    assert [card.clock.text() for card in page.players] == ["4:07", ""]


def test_the_arrow_keys_walk_through_the_game_and_its_variations(table, clerk, page):
    for key, line in [
        *[(Key.Key_Left, "e4 e5"), (Key.Key_Down, "e4 c5"), (Key.Key_Right, "e4 c5 Nf3")],
        *[(Key.Key_Down, "e4 c5 c3"), (Key.Key_Left, "e4 c5"), (Key.Key_Down, "e4 e6")],
        *[
            (Key.Key_Up, "e4 c5"),
            (Key.Key_End, "e4 e5 Nf3"),
            (Key.Key_Home, ""),
            (Key.Key_Right, "e4"),
        ],
    ]:
        table.key(key)
        assert clerk.line == line
    drawn = {mark for mark in page.view.picture.marks if mark.sign is Sign.DRAWN}
    assert drawn == {Mark(Sign.DRAWN, chess.E2, chess.E4), Mark(Sign.DRAWN, chess.D5)}


def test_the_wheel_walks_too(table, clerk, page):
    point = QPointF(page.view.mapTo(table.window, QPoint(99, 99)))
    for turn, line in (240, "e4"), (-60, "e4"), (-60, "e4 e5"):
        QTest.wheelEvent(table.window.windowHandle(), point, QPoint(0, turn))
        assert clerk.line == line


def test_a_click_on_a_move_shows_its_position(clerk, page):
    found = page.tree.document().find("c3")
    found.setPosition(found.selectionStart() + 1)
    point = page.tree.cursorRect(found).center()
    QTest.mouseClick(page.tree.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert clerk.line == "e4 c5 c3"


def test_a_tried_move_replaces_neither_the_game_nor_the_one_in_play(table, clerk):
    table.play("d2d4")
    path = clerk.open(ANNOTATED)
    clerk.drag("g8g6", "b8c6", "f1c4", "g8f6", "e1g1")
    assert clerk.line == "e4 e5 Nf3 Nc6 Bc4 Nf6 O-O"
    table.key(Key.Key_End)
    assert (clerk.line, table.sans, path.read_text()) == ("e4 e5 Nf3", ["d4"], ANNOTATED)


def test_a_pawn_is_promoted_in_a_trial(clerk):
    clerk.open('[FEN "8/1P6/8/8/8/2k5/7p/K7 b - - 0 1"]\n\n1... Kd3 *')
    clerk.drag("b7b8", "b8b8")
    assert clerk.line == "Kd3 b8=Q"


def test_playing_on_from_a_variation_leaves_the_file_alone(table, clerk, page):
    table.key(Key.Key_Left)
    table.key(Key.Key_Down)
    clerk.click(page.play_button)
    assert (table.shell.is_on_board, table.sans) == (True, ["e4", "c5"])
    assert table.live.opened.slot_of(table.controller).file is None


def test_the_file_menu_acts_on_the_game_that_is_being_read(table, clerk, page):
    table.key(Key.Key_Left)
    clerk.control("C")
    assert QApplication.clipboard().text() == page.board.fen() != chess.STARTING_FEN


def test_a_change_of_language_asks_about_what_was_tried(table, clerk, page, qtbot, monkeypatch):
    asked = []
    monkeypatch.setattr(game_page, "may_discard", lambda *_: asked.append(True))
    clerk.drag("b8c6")
    table.window.settings.update(language="vi")
    qtbot.waitUntil(lambda: bool(asked))
    assert clerk.line == "e4 e5 Nf3 Nc6"


def test_tried_moves_are_not_dropped_unasked_and_can_be_saved(table, clerk, monkeypatch):
    monkeypatch.setattr(game_page, "may_discard", lambda *_: False)
    path = clerk.open('[White "A"]\n\n1. e4 *\n')
    page = clerk.page
    clerk.drag("e7e5", "g1f3", "b8c6", "f1c4", "g8f6", "d2d3")
    table.shell.place.show_home()
    assert (clerk.page, table.shell.may_quit()) == (page, False)
    clerk.click(page.save_button)
    assert table.shell.may_quit()
    table.key(Key.Key_Left)
    clerk.drag("e1g1")
    clerk.control("S")
    table.key(Key.Key_End)
    clerk.click(page.play_button)
    table.play("f8c5")
    clerk.control("S")
    assert "4. d3 ( 4. O-O ) 4... Bc5 *" in path.read_text()


def test_the_last_move_of_a_long_game_is_in_view(clerk):
    clerk.open("{words} ".join(["Nf3 Nf6 Ng1 Ng8 "] * 20))
    QApplication.processEvents()
    tree = clerk.page.tree
    assert tree.verticalScrollBar().value() > 0
    assert tree.viewport().rect().contains(tree.cursorRect())


def test_a_game_with_an_error_is_saved_only_if_changed_and_with_its_unread_moves(clerk):
    text = '[White "A"]\n\n1. e4 e5 2. Ke3 Nc6 *\n'
    path = clerk.open(text)
    clerk.control("S")
    assert path.read_text() == text
    clerk.drag("g1f3")
    clerk.control("S")
    saved = path.read_text()
    assert saved.startswith(text)
    assert "Not read: Ke3 Nc6" in saved
    assert "Nf3" in saved


def test_a_running_tournament_game_is_neither_shown_nor_checked(table, clerk):
    table.set_up(tournament=True)
    table.play("e2e4")
    table.key(Key.Key_Space)
    clerk.control("K")
    assert table.shell.is_on_board
    clerk.pick(table.shell.go("games").lists.games, 0)
    assert table.shell.is_on_board
    assert "when the game is over" in clerk.notice


def test_notation_keeps_its_order_in_an_arabic_comment(clerk):
    clerk.open("1. e4 {ثم 1... e5 2. Nf3 وفاز 1-0} *")
    text = clerk.page.tree.toPlainText().replace("\u2060", "")
    assert "ثم \u20661... e5 2. Nf3\u2069 وفاز \u20661-0\u2069" in text


def test_marks_in_a_comment_keep_their_colours(clerk):
    clerk.paste("1. e4 {[%csl Ya3,Bb3,Rc3,Gd3] [%cal Yh2h4]} *")
    signs = {chess.square_name(mark.square): mark.sign for mark in clerk.page.view.picture.marks}
    colours = [Sign.YELLOW, Sign.NEXT_STEP, Sign.ATTACK, Sign.DRAWN, Sign.YELLOW]
    assert [signs[square] for square in ("a3", "b3", "c3", "d3", "h2")] == colours


@pytest.mark.parametrize("result", ["*", "1-0"])
def test_tried_moves_are_undone_and_the_games_own_are_not(table, clerk, result):
    table.play("d2d4")
    text = f'[White "A"]\n\n1. e4 e5 {result}\n'
    path = clerk.open(text)
    table.key(Key.Key_Left)
    clerk.drag("e7e5")
    assert not clerk.page.undo_button.isVisible()
    clerk.drag("g1f3", "b8c6")
    clerk.click(clerk.page.undo_button)
    clerk.control("Z")
    table.qtbot.waitUntil(clerk.page.undo_button.isHidden)
    assert table.sans == ["d4"]
    assert clerk.line == "e4 e5"
    clerk.control("S")
    assert path.read_text() == text


def test_the_report_stays_on_show_from_game_to_game(table, clerk):
    clerk.open(ANNOTATED + "\n" + ANNOTATED)
    clerk.pick(table.shell.place.lists.games, 0)
    clerk.control("K")
    clerk.click(clerk.page.neighbours[1])
    assert clerk.page.draft.number == 1 and clerk.page.report.isVisible()


def test_a_move_with_an_arabic_letter_keeps_to_its_column(table, clerk):
    table.window.settings.update(letters="ar")
    clerk.open("1. e4 e5 2. Nf3 *")
    tree = clerk.page.tree
    assert tree.document().find("f3").block().textDirection() == Qt.LayoutDirection.LeftToRight


@pytest.mark.parametrize("is_sure", [False, True])
@pytest.mark.parametrize("way", ["next game", "open", "letters", "code page", "quit"])
def test_one_tried_move_is_asked_about_once(table, clerk, monkeypatch, way, is_sure):
    asked = []
    monkeypatch.setattr(game_page, "may_discard", lambda *_: asked.append(way) or is_sure)
    clerk.open('[White "Müller"]\n\n1. Sf3 *\n\n[White "B"]\n\n1. d4 *\n', encoding="cp1252")
    table.shell.place.show_number(0, table.live.opened.file)
    page, file = clerk.page, table.live.opened.file
    before = page.letters.currentData(), page.code_page.currentData(), file.letters
    clerk.drag("e7e5")
    if way == "next game":
        clerk.click(page.neighbours[1])
    elif way == "open":
        clerk.open("1. c4 *", "other.pgn")
    elif way == "quit":
        clerk.control("Q")
    else:
        QTest.keyClick((page.letters if way == "letters" else page.code_page), Key.Key_Down)
    assert asked == [way]
    if is_sure:
        assert not page.isVisible()
    else:
        assert (page.isVisible(), clerk.line, table.live.opened.file) == (True, "Nf3 e5", file)
        assert (page.letters.currentData(), page.code_page.currentData()) == before[:2]
        assert file.letters == before[2]


def test_nobody_can_play_on_after_a_null_move(table, clerk):
    clerk.open("1. e4 e5 (1... -- 2. d4) 2. Nf3 *")
    page = clerk.page
    assert page.play_button.isEnabled()
    for key in Key.Key_Left, Key.Key_Down, Key.Key_Right:
        table.key(key)
    assert [move.uci() for move in page.board.move_stack] == ["e2e4", "0000", "d2d4"]
    clerk.click(page.play_button)
    assert (table.shell.is_on_board, table.sans) == (False, [])
