"""The panels beside the board, and the Game and Arbiter menus."""

import random

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from touchmove.app.main_window import MainWindow
from touchmove.laws import Reason, Wing
from touchmove.places.play.player_card import clock_text
from touchmove.play.pgn import played_game
from touchmove.play.picture import Sign
from touchmove.players.store import the_players
from touchmove.record import archive
from touchmove.widgets.app import WriteReport
from touchmove.widgets.settings import Settings

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


def right(table, color, wing):
    return table.shell.play.panels.castling.chips[color, wing].accessibleDescription()


def listed(table):
    moves = table.shell.play.panels.moves
    cells = (moves.item(row, column) for row in range(moves.rowCount()) for column in range(3))
    return [cell.text() for cell in cells if cell]


def test_the_castling_chips_say_why_and_when(table):
    table.set_up("r3k2r/8/8/8/2b5/8/8/R3K2R w KQkq - 0 12")
    assert "f1 is attacked by the bishop on c4" in right(table, chess.WHITE, Wing.KINGSIDE)
    table.lift_and_replace("h1")
    assert right(table, chess.WHITE, Wing.KINGSIDE).startswith("Lost by the touch")
    table.play("h1g1")
    assert "The h1 rook moved on move 12" in right(table, chess.WHITE, Wing.KINGSIDE)
    assert right(table, chess.WHITE, Wing.QUEENSIDE) == "Available"


def test_stepping_through_a_game_and_playing_on(table):
    table.play("e2e4", "e7e5", "g1f3")
    assert listed(table) == ["1.", "e4", "e5", "2.", "Nf3"]
    first = table.live.record.path
    table.key(Qt.Key.Key_Home)
    assert table.piece_on("e2") == "P"
    table.key(Qt.Key.Key_PageDown)
    table.drag("c7", "c5")
    assert listed(table) == ["1.", "e4", "c5"]
    table.live.reopen(first)
    assert listed(table) == ["1.", "e4", "e5", "2.", "Nf3"]


def test_the_move_list_scrolls_only_once_its_moves_overflow(table, qtbot):
    moves = table.shell.play.panels.moves
    table.play("e2e4", "e7e5")
    blank = moves.visualRect(moves.model().index(2, 1)).center()
    QTest.mouseClick(moves.viewport(), LEFT, pos=blank)
    assert (moves.currentItem().text(), table.live.viewed) == ("e5", None)
    assert not moves.verticalScrollBar().isVisible()
    board = chess.Board()
    while board.ply() < 120:
        board.push(random.Random(board.ply()).choice(sorted(board.legal_moves, key=str)))
    table.set_up(moves=tuple(board.move_stack))
    qtbot.waitUntil(moves.verticalScrollBar().isVisible)
    assert moves.viewport().rect().contains(moves.visualItemRect(moves.currentItem()).center())
    table.set_up()
    assert listed(table) == []
    qtbot.waitUntil(lambda: not moves.verticalScrollBar().isVisible())


def test_choosing_a_move_shows_it_when_black_began(table):
    table.set_up("4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 7")
    table.play("e7e5", "e2e4", "e8e7")
    assert listed(table) == ["7.", "e5", "8.", "e4", "Ke7"]
    moves = table.shell.play.panels.moves
    QTest.mouseClick(moves.viewport(), LEFT, pos=moves.visualItemRect(moves.item(1, 1)).center())
    assert table.marked(Sign.LAST_MOVE) == {"e2", "e4"}
    table.key(Qt.Key.Key_Left)
    assert table.marked(Sign.LAST_MOVE) == {"e7", "e5"}


def test_a_tournament_game_cannot_be_taken_back_or_branched(table):
    table.set_up(tournament=True)
    table.play("e2e4", "e7e5")
    table.key(Qt.Key.Key_Z, CONTROL)
    table.key(Qt.Key.Key_Home)
    table.click("d2")
    assert (table.sans, table.live.viewed) == (["e4", "e5"], None)
    assert not table.game.turn.touches


def test_take_back_frees_a_touch_and_then_a_move(table):
    table.play("e2e4")
    table.click("g8")
    table.key(Qt.Key.Key_Z, CONTROL)
    assert (table.sans, len(table.game.allowed)) == (["e4"], 20)
    table.key(Qt.Key.Key_Z, CONTROL)
    assert (listed(table), table.piece_on("e2")) == ([], "P")


def test_checkmate_ends_the_game_on_the_board(table):
    table.play("f2f3", "e7e5", "g2g4", "d8h4")
    assert table.shell.play.panels.ruling.heading.text() == "Result: 0-1"
    assert "5.1.1" in table.articles
    assert table.marked(Sign.CHECK) == {"e1"}


@pytest.fixture
def quick_hands(monkeypatch):
    """Every second press counts as part of a double click, however slow the machine."""
    monkeypatch.setattr("touchmove.places.play.arbiter_menu.DOUBLE_SECONDS", 3600)


def test_a_draw_is_offered_and_accepted_but_not_by_a_double_click(table, quick_hands):
    menu = table.shell.play.arbiter_menu
    table.set_up(tournament=True)
    table.play("e2e4", "e7e5")
    table.drag("g1", "f3")
    table.push(menu.offer)
    table.push(menu.accept)
    table.press_clock()
    assert "White offers a draw" in table.sentence
    table.push(menu.accept)
    assert table.game.outcome.reason is Reason.DRAW_AGREED


def test_a_double_tap_on_space_is_no_offence(table, quick_hands):
    table.set_up(tournament=True, clock="5+3")
    table.play("e2e4")
    table.press_clock()
    assert (table.sans, table.game.offences) == (["e4"], (0, 0))


def test_a_piece_that_is_sent_back_gets_a_word_in_tournament_play_too(table):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", tournament=True)
    table.drag("e1", "h1")
    assert table.ruling.reason is Reason.TWO_STEPS
    table.drag("e1", "g1")
    assert not table.articles


def test_clicking_the_rook_and_then_the_king_is_told_of_the_forfeit(table):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    table.click("h1")
    table.click("e1")
    assert "4.4.2" in table.articles
    assert table.game.turn.touches == (chess.H1,)


def test_only_the_movers_side_of_the_clock_can_be_pressed(table):
    table.set_up(tournament=True, clock="90+30")
    faces = {color: card.face for color, card in table.shell.play.panels.players.items()}
    table.drag("e2", "e4")
    QTest.mouseClick(faces[chess.BLACK], LEFT)
    assert table.game.clock.running == chess.WHITE
    QTest.mouseClick(faces[chess.WHITE], LEFT)
    assert table.game.clock.running == chess.BLACK


def test_the_opponent_may_reply_when_the_clock_is_forgotten(table):
    table.set_up(tournament=True, clock="90+30")
    table.drag("e2", "e4")
    table.drag("e7", "e5")
    assert table.sans == ["e4", "e5"]
    assert table.game.clock.running == chess.WHITE


@pytest.mark.parametrize("keys", ["F1", "Ctrl+N"])
@pytest.mark.parametrize("was_paused", [False, True])
def test_the_clock_stops_for_as_long_as_a_dialog_is_open(table, keys, was_paused):
    table.set_up(tournament=True, clock="5+3")
    if was_paused:
        table.key(Qt.Key.Key_P)
    QTest.keySequence(table.view, QKeySequence(keys))
    assert table.controller.paused
    QApplication.activeModalWidget().reject()
    assert table.controller.paused == was_paused


def test_a_chip_gives_its_reason_on_focus(table):
    table.shell.play.panels.castling.chips[chess.BLACK, Wing.KINGSIDE].setFocus()
    assert "Black, kingside" in QToolTip.text() and "blocked" in QToolTip.text()


def test_tournament_play_gives_nothing_away(table):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", tournament=True, watched=False)
    assert not table.shell.play.panels.castling.isVisible()
    table.play("a1a8", "h8g6")
    assert listed(table) == ["1.", "Rxa8", "Rg6"]
    assert (table.articles, table.marked(Sign.CHECK)) == ([], set())
    table.key(Qt.Key.Key_R, CONTROL)
    assert table.shell.is_on_board


@pytest.mark.parametrize("square", ["f3", "g3"])
def test_previous_and_next_do_not_tell_whether_an_unpressed_move_is_legal(table, square):
    table.set_up(tournament=True)
    table.play("e2e4", "e7e5")
    table.drag("g1", square)
    table.key(Qt.Key.Key_PageUp)
    assert table.live.viewed == 1
    table.key(Qt.Key.Key_PageDown)
    assert (table.live.viewed, table.piece_on(square)) == (None, "N")
    assert listed(table) == ["1.", "e4", "e5"]


def test_accident_is_only_for_a_press_that_never_left_its_square(table):
    table.set_up(tournament=True)
    accident = table.shell.play.arbiter_menu.accident
    table.click("g1")
    table.push(accident)
    assert len(table.game.allowed) == 20
    table.lift_and_replace("b1")
    table.key(Qt.Key.Key_A)
    assert not table.shell.play.panels.buttons[accident].isVisible()
    assert len(table.game.allowed) == 2


def test_a_typed_name_is_kept_and_goes_on_to_the_next_game(table):
    card = table.shell.play.panels.players[chess.BLACK]
    QTest.mouseClick(card.name, LEFT)
    QTest.keyClicks(card.name, "Fatima  <b>Jaf</b>")
    table.key(Qt.Key.Key_Return)
    assert (table.view.hasFocus(), table.view.flipped) == (True, False)
    assert next(archive.summaries()).setup.name(chess.BLACK) == "Fatima <b>Jaf</b>"
    assert played_game(table.controller).headers["Black"] == "Fatima <b>Jaf</b>"
    table.play("f2f3", "e7e5", "g2g4", "d8h4")
    table.push(table.shell.play.game_menu.again)
    assert (table.sans, card.name.text()) == ([], "Fatima <b>Jaf</b>")


def test_a_name_can_be_picked_from_the_players_in_train(table):
    the_players().add("Đặng Minh Đức")
    field = table.shell.play.panels.players[chess.WHITE].name
    QTest.mouseClick(field, LEFT)
    QTest.keyClicks(field, "minh")
    offered = field.completer().popup()
    first = offered.visualRect(offered.model().index(0, 0))
    QTest.mouseClick(offered.viewport(), LEFT, pos=first.center())
    assert table.controller.setup.name(chess.WHITE) == "Đặng Minh Đức"


def test_the_ruling_stays_still_when_a_button_comes_beside_its_heading(table):
    decision = table.shell.play.panels.ruling.decision
    top = decision.y()
    table.press("e2")
    assert table.shell.play.panels.buttons[table.shell.play.arbiter_menu.accident].isVisible()
    assert decision.y() == top


def test_each_card_shows_its_captures_and_follows_the_board_round(table, qtbot):
    table.play("e2e4", "d7d5", "e4d5", "d8d5", "b1c3", "a7a6", "c3d5")
    white, black = table.shell.play.panels.players.values()
    assert white.captured.accessibleName() == "Captured: Queen, Pawn"
    assert black.captured.pieces == [chess.Piece.from_symbol("P")]
    qtbot.waitUntil(lambda: white.y() > black.y())
    table.key(Qt.Key.Key_F)
    qtbot.waitUntil(lambda: white.y() < black.y())


def test_the_end_of_a_game_offers_the_review_in_place_of_the_claims(table):
    play, buttons = table.shell.play, table.shell.play.panels.buttons
    assert not buttons[play.game_menu.review_end].isVisible()
    table.play("f2f3", "e7e5", "g2g4", "d8h4")
    assert not buttons[play.arbiter_menu.call].isVisible()
    assert buttons[play.game_menu.new_game].isVisible()
    table.push(play.game_menu.review_end)
    assert not table.shell.current_page.overview.slips


def test_a_new_game_can_begin_from_the_position_on_the_board(table):
    table.play("e2e4")
    table.key(Qt.Key.Key_N, CONTROL)
    dialog = QApplication.activeModalWidget()
    QTest.mouseClick(dialog.more, LEFT)
    QTest.keyClick(dialog.variant, Qt.Key.Key_End)
    QTest.mouseClick(dialog.go, LEFT)
    assert (table.sans, table.piece_on("e4")) == ([], "P")


def test_resigning_is_one_step_and_a_question_which_enter_does_not_answer(table):
    table.push(table.shell.play.arbiter_menu.resign)
    QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Return)
    assert not table.game.outcome
    table.resign(chess.BLACK)
    assert table.game.result == "1-0"


def test_a_report_is_offered_once_the_game_has_had_an_incident(table, monkeypatch):
    asked, menu = [], table.shell.menus["arbiter"]
    report = table.shell.play.arbiter_menu.report
    table.set_up(tournament=True)
    menu.popup(table.window.pos())
    assert not report.isVisible()
    menu.close()
    table.window.activateWindow()
    table.play("e2e5")
    monkeypatch.setattr(table.shell, "request", asked.append)
    table.pick(menu, report)
    assert asked == [WriteReport(table.controller)]


def test_a_held_space_bar_presses_the_clock_once(table):
    assert not table.shell.play.arbiter_menu.clock.autoRepeat()


def test_space_resumes_a_paused_clock_and_is_no_offence(table):
    table.set_up(tournament=True, clock="90+30")
    table.pick(table.shell.menus["game"], table.shell.play.game_menu.pause)
    assert table.controller.paused
    table.press_clock()
    assert (table.controller.paused, table.game.offences) == (False, (0, 0))


def test_the_flag_falls_with_nobody_at_the_board(table, qtbot):
    table.set_up(tournament=True, clock="0.02")
    qtbot.waitUntil(lambda: table.game.result == "0-1", timeout=20_000)
    assert table.shell.play.panels.players[chess.WHITE].face.text() == "0:00.0"


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(5430, "1:30:30"), (59.2, "1:00"), (10, "0:10"), (9.95, "0:10"), (0.01, "0:00.1")],
)
def test_clock_text(seconds, text):
    assert clock_text(seconds) == text


def test_the_board_stands_still_while_the_words_change(table, qtbot):
    table.set_up("r3k2r/8/8/8/2b5/8/8/R3K2R w KQkq - 0 1")
    qtbot.wait(1)
    before = table.view.geometry(), table.shell.play.panels.players[chess.WHITE].geometry()
    table.drag("e1", "g1")
    qtbot.wait(1)
    assert (
        table.view.geometry(),
        table.shell.play.panels.players[chess.WHITE].geometry(),
    ) == before


def test_the_windows_size_is_remembered(table):
    table.window.resize(790, 610)
    table.window.close()
    again = MainWindow(Settings())
    assert again.size().toTuple() == (790, 610)
    again.close()
    again.deleteLater()


def test_a_tournament_game_has_no_review_that_would_show_what_to_claim(table):
    table.set_up(tournament=True)
    table.lift_and_replace("g1")
    table.play("e2e4")
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert table.shell.is_on_board
    table.resign(chess.WHITE)
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert not table.shell.is_on_board


def test_captured_pieces_follow_the_game_forwards_and_back(table):
    def captured():
        players = table.shell.play.panels.players
        return ["".join(p.symbol() for p in players[c].captured.pieces) for c in chess.COLORS]

    table.play("e2e4", "d7d5", "e4d5", "d8d5", "b1c3", "g8f6", "c3d5")
    assert captured() == ["qp", "P"]
    table.live.view(3)
    assert captured() == ["p", ""]
    table.live.view(None)
    assert captured() == ["qp", "P"]
    table.set_up()
    assert captured() == ["", ""]


def test_a_game_from_a_file_can_be_reviewed_before_any_act(table):
    moves = tuple(map(chess.Move.from_uci, ["e2e4", "e7e5"]))
    table.set_up(source="1. e4 e5 1-0", moves=moves)
    table.push(table.shell.play.game_menu.review_end)
    assert type(table.shell.current_page).__name__ == "Review"


def test_what_cannot_matter_is_hidden(table):
    play = table.shell.play
    assert not any(a.isVisible() for a in (*play.game_menu.steps, play.arbiter_menu.claim_touch))
    table.set_up("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert not play.panels.castling.isVisible()
    table.set_up(tournament=True)
    assert not any(a.isVisible() for a in (play.game_menu.take_back, play.game_menu.review))


def test_the_article_of_a_result_leads(table):
    table.set_up("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    table.drag("a1", "a8")
    assert table.shell.play.panels.ruling.articles.chip.text() == "Why? 5.1.1"


def test_a_name_past_the_limit_is_refused_and_the_old_one_stays(table):
    table.set_up(tags={"White": "Mai"})
    field = table.shell.play.panels.players[chess.WHITE].name
    QTest.mouseClick(field, LEFT)
    field.insert("x" * 256)
    table.key(Qt.Key.Key_Return)
    assert "at most 255 letters" in table.live.notice
    assert field.text() == table.controller.setup.name(chess.WHITE) == "Mai"


def test_a_pawn_that_is_promoted_is_not_among_the_captured(table):
    table.set_up("1r5k/P7/8/8/8/8/8/K7 w - - 0 1")
    table.drag("a7", "b8")
    table.choose("Q")
    white, black = table.shell.play.panels.players.values()
    assert (white.captured.pieces, black.captured.pieces) == ([chess.Piece.from_symbol("r")], [])


@pytest.mark.parametrize("move", ["e1g1", "e5d6", "a7a8", "a7b8"])
def test_a_piece_that_was_released_is_not_offered_as_an_accident(table, move):
    table.set_up("1n2k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 1")
    table.drag(move[:2], move[2:])
    order = table.sentence
    table.key(Qt.Key.Key_A)
    assert not table.shell.play.panels.buttons[table.shell.play.arbiter_menu.accident].isVisible()
    assert table.sentence == order
