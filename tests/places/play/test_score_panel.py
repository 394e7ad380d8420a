"""Keeping score."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from table import LEFT
from touchmove.laws import Reason
from touchmove.laws.acts import parse_act


def write(table, text):
    """At whatever has the focus."""
    for letter in text:
        QTest.keyClicks(table.window.focusWidget(), letter)
    table.key(Qt.Key.Key_Return)


@pytest.fixture
def score(table):
    table.set_up(tournament=True, clock="90+30", keep_score=True)
    return table.shell.play.score


def test_the_moves_are_hidden_until_the_sheet_is_checked(table, score):
    for move, text in ("f2f3", "f3"), ("e7e5", "e6"), ("g2g4", "g4"), ("d8h4", "Qh4#"):
        table.play(move)
        write(table, text)
    assert not table.shell.play.panels.moves.isVisible()
    table.push(table.shell.play.game_menu.review_end)
    (slips,) = table.shell.current_page.overview.slips.values()
    slips.click()
    (finding,) = table.shell.current_page.currentWidget().findings
    assert "e6" in finding.cost
    table.shell.show_board()
    assert table.shell.play.panels.moves.isVisible()


@pytest.mark.parametrize(("reply", "is_right"), [("e5", True), ("e6", False), ("", False)])
def test_the_review_says_when_the_sheet_is_right(table, score, reply, is_right):
    for move, text in ("f2f3", "f3"), ("e7e5", reply), ("g2g4", "g4"), ("d8h4", "Qh4#"):
        table.play(move)
        write(table, text)
    table.push(table.shell.play.game_menu.review_end)
    assert ("scoresheet is right" in table.shell.current_page.overview.summary.text()) == is_right


@pytest.mark.parametrize(("move", "text"), [("g1f3", "Nf3"), ("a2a3", "a3"), ("c2c5", "c5")])
def test_typing_before_the_clock_goes_to_the_sheet_legal_or_not(table, score, move, text):
    table.drag(move[:2], move[2:])
    events = len(table.controller.events)
    write(table, text)
    assert (table.controller.sheet, table.view.flipped) == ({0: text}, False)
    assert (len(table.controller.events), table.controller.paused) == (events, False)


def test_a_piece_letter_that_is_also_a_shortcut_goes_to_the_sheet(table, score):
    table.window.settings.update(letters="vi")
    table.play("g1f3")
    write(table, "Mf3")
    assert table.controller.sheet == {0: "Mf3"}


def test_a_move_may_not_be_written_before_it_is_made(table, score):
    write(table, "e4")
    assert (table.ruling.reason, table.controller.sheet) == (Reason.WROTE_AHEAD, {})


def test_space_is_the_clock_only_when_a_move_waits_for_it(table, score):
    table.play("e2e4")
    score.pen.setFocus()
    QTest.keyClicks(score.pen, "1. e4 (=)")
    assert (score.pen.text(), table.game.offences) == ("1. e4 (=)", (0, 0))
    table.drag("e7", "e5")
    score.pen.setFocus()
    table.press_clock()
    assert len(table.game.plies) == 2


def test_an_entry_can_be_corrected_and_a_move_taken_back_is_written_again(table, score):
    table.play("e2e4")
    write(table, "e5")
    cell = score.sheet.visualItemRect(score.sheet.item(0, 1))
    QTest.mouseClick(score.sheet.viewport(), LEFT, pos=cell.center())
    write(table, "e4")
    table.lift_and_replace("g8")
    table.play("e7e5")
    write(table, "e5")
    table.key(Qt.Key.Key_T)
    table.play("g8f6")
    write(table, "Nf6")
    assert table.controller.sheet == {0: "e4", 1: "Nf6"}


@pytest.mark.parametrize(("clock", "warnings"), [("90+30", 1), ("15+10", 0)])
def test_a_player_who_falls_behind_is_told_once_unless_the_laws_excuse_him(table, clock, warnings):
    table.set_up(tournament=True, clock=clock, keep_score=True)
    for move in "e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5":
        table.play(move)
        table.qtbot.wait(1)
    reasons = [ruling.reason for event in table.controller.events for ruling in event.rulings]
    assert reasons.count(Reason.MUST_CATCH_UP) == warnings
    # Excused or not, he chose to keep score, and the review counts what he leaves out.
    assert table.shell.play.score.pen.placeholderText() == "Type it, then Enter"


def test_enter_at_the_board_leaves_a_gap(table):
    table.set_up(tournament=True, keep_score=True)
    table.play("e2e4", "e7e5")
    table.key(Qt.Key.Key_Return)
    for key in Qt.Key.Key_E, Qt.Key.Key_5, Qt.Key.Key_Return:
        table.key(key)
    assert (table.controller.sheet.get(0, ""), table.controller.sheet[1]) == ("", "e5")


def test_a_p_for_pawn_in_the_field_does_not_pause(table):
    table.set_up(tournament=True, keep_score=True, clock="90+30")
    table.play("e2e4")
    table.shell.play.score.pen.setFocus()
    table.key(Qt.Key.Key_P)
    assert (table.shell.play.score.pen.text(), table.controller.paused) == ("p", False)


def test_the_pen_moves_on_from_a_move_that_a_claim_has_written(table, score):
    table.controller.write_move(0, "Nf3")
    table.controller.claim(parse_act("claim:draw:g1f3"))
    table.play("g1f3", "e7e5")
    write(table, "e5")
    assert table.controller.sheet == {0: "Nf3", 1: "e5"}
