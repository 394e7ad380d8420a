"""Opening, pasting and dropping, the list of games and the check report."""

from pathlib import Path

import chess
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from touchmove.files.game_file import GameFile
from touchmove.places.games import lists
from touchmove.places.games.lists import GameList
from touchmove.widgets.app import ShowPage
from touchmove.widgets.editor import PositionEditor


def game(white, moves="1. e4 e5"):
    return f'[Event "Club"]\n[White "{white}"]\n[Result "*"]\n\n{moves} *\n\n'


def findings(page):
    return [page.report.item(row).text() for row in range(page.report.count())]


def drop(window, data):
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(200, 200), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(200, 200), *how))


def test_one_game_is_shown_and_can_be_played_on(table, clerk):
    clerk.write(game("Lê", "1. e4 e5 2. Ke2 a6 3. Ke1"))
    clerk.control("O")
    clerk.name_file("games.pgn")
    assert (clerk.line, table.sans) == ("e4 e5 Ke2 a6 Ke1", [])
    clerk.click(clerk.page.play_button)
    assert (table.sans[-1], clerk.notice, table.controller.setup.tags["White"]) == ("Ke1", "", "Lê")
    assert table.game.turn.losses[chess.WHITE, "kingside"].move_number == 2


def test_a_pasted_placement_shows_what_was_assumed(table, clerk):
    clerk.paste("r3k3/8/8/8/8/8/8/4K2R")
    assert table.game.turn.board.fen() == "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"
    assert "Kq is assumed" in clerk.notice


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("see you at 8", "neither a game"), ("8/8/8/8/8/8/8/4K3 w", "no king")],
)
def test_a_bad_paste_leaves_the_game_alone(table, clerk, text, cause):
    table.play("e2e4")
    clerk.paste(text)
    assert cause in clerk.notice
    assert table.sans == ["e4"]


def test_text_and_files_can_be_dropped(table, clerk, qtbot):
    text, files = QMimeData(), QMimeData()
    text.setText("1. d4 d5")
    drop(table.window, text)
    qtbot.waitUntil(lambda: not table.shell.is_on_board and clerk.line == "d4 d5")
    files.setUrls([QUrl.fromLocalFile(clerk.write(game("A"), name)) for name in ("a.pgn", "b.pgn")])
    drop(table.window, files)
    qtbot.waitUntil(lambda: clerk.line == "e4 e5")
    assert "only a.pgn" in clerk.notice


def test_a_lesson_is_passed_on(table, clerk):
    clerk.open(
        (Path(__file__).parents[2] / "lessons/version-1.touchmove").read_text(), "a.touchmove"
    )
    assert table.shell.place_name == "lessons"


def test_a_faulty_game_is_reported_and_its_first_moves_can_be_played_on(table, clerk):
    clerk.paste("1. e4 e5 2. Ke3 Nc6")
    assert "Game 1, line 1: “Ke3” is illegal" in clerk.page.remark.text()
    assert "Not read: Ke3 Nc6" in clerk.page.tree.toPlainText()
    clerk.click(clerk.page.play_button)
    assert table.sans == ["e4", "e5"]


def test_a_level_and_clock_that_were_asked_for_take_the_game_straight_to_the_board(table, clerk):
    table.set_up(tournament=True, clock="5")
    clerk.open(game("A"))
    assert (table.shell.is_on_board, table.sans) == (True, ["e4", "e5"])
    assert table.game.clock


def test_the_list_is_searched_and_a_game_is_chosen(table, clerk, qtbot):
    clerk.open(game("Smith") * 30 + game("<b>Nguyễn</b>", "1. c4") + game("Jones"))
    games = clerk.page.games
    qtbot.waitUntil(lambda: games.count.text() == "32 games")
    QTest.keyClicks(table.window.focusWidget(), "nguyen")
    qtbot.waitUntil(lambda: games.count.text() == "1 game")
    assert [games.model.index(0, column).data() for column in (0, 1)] == ["31", "<b>Nguyễn</b>"]
    table.key(Qt.Key.Key_Return)
    assert (clerk.line, clerk.page.players[1].name.text()) == ("c4", "<b>Nguyễn</b>")
    clerk.click(clerk.page.neighbours[1])
    assert clerk.page.players[1].name.text() == "Jones"


def test_indexing_can_be_cancelled_and_finished(table, qtbot, monkeypatch):
    monkeypatch.setattr(lists, "_SLICE_SECONDS", -1)
    games = GameList(table.shell, GameFile(game("A") * 400), print)
    qtbot.addWidget(games)
    games.show()
    games.model.rowsInserted.connect(games.stop.click, Qt.ConnectionType.SingleShotConnection)
    qtbot.waitUntil(lambda: "so far" in games.count.text())
    assert 0 < games.model.rowCount() < 400
    assert 0 < games.progress.value() < games.progress.maximum()
    QTest.mouseClick(games.stop, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: games.count.text() == "400 games" and games.stop.isHidden())


def test_a_file_that_changes_under_the_list_is_not_misread(clerk, qtbot):
    path = clerk.open(game("A") + game("B"))
    games = clerk.page.games
    qtbot.waitUntil(lambda: games.count.text() == "2 games")
    path.write_text(game("C"))
    clerk.pick(games, 1)
    assert "has changed" in clerk.notice


def test_a_guessed_code_page_is_shown_and_can_be_changed(clerk):
    clerk.open(game("Müller"), encoding="cp1252")
    box = clerk.page.code_page
    assert (box.isVisible(), box.currentData()) == (True, "cp1252")
    QTest.keyClick(box, Qt.Key.Key_Down)
    assert clerk.page.draft.score.code_page == "cp1256"


def test_the_list_is_reopened_with_another_code_page(clerk, qtbot):
    clerk.open(game("محمد") * 2, encoding="cp1256")
    clerk.pick(clerk.page.games, 1)
    box = clerk.page.code_page
    assert box.currentData() == "cp1256"
    QTest.keyClick(box, Qt.Key.Key_Up)
    clerk.table.shell.show_home()
    model = clerk.page.games.model
    qtbot.waitUntil(lambda: model.rowCount() == 2)
    assert model.index(0, 1).data() == "ãÍãÏ"


def test_doubtful_piece_letters_are_chosen_and_the_game_is_played_on_in_them(table, clerk):
    path = clerk.open(game("A", "1. e4 e5 2. Hf3"))
    assert "Vietnamese" in clerk.page.remark.text()
    QTest.keyClick(clerk.page.letters, "H")
    assert clerk.line == "e4 e5 Nf3"
    clerk.click(clerk.page.play_button)
    table.play("b8c6")
    clerk.control("S")
    assert path.read_text().endswith("1. e4 e5 2. Nf3 Nc6 *\n\n")


def test_the_users_own_letters_settle_a_doubt_but_english_stays_english(table, clerk):
    table.window.settings.update(letters="vi")
    clerk.open(game("A", "1. e4 e5 2. Hf3"))
    assert clerk.line == "e4 e5 Qf3"
    clerk.open(game("A", "1. Nf3"))
    assert "Mf3" in clerk.page.tree.toPlainText()


def test_a_finding_leads_to_its_position(table, clerk):
    table.play("e2e4", "e7e5", "e1e2", "a7a6")
    clerk.control("K")
    items = clerk.page.report
    row = findings(clerk.page).index("White, kingside: The king moved on move 2.")
    point = items.visualItemRect(items.item(row)).center()
    QTest.mouseClick(items.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (clerk.line, len(table.sans)) == ("e4 e5 Ke2", 4)


def test_arrows_choose_a_game_whose_report_keeps_the_numbers_of_its_file(table, clerk, qtbot):
    clerk.open(game("A") + game("B", "1. e4 e4"))
    qtbot.waitUntil(lambda: clerk.page.games.count.text() == "2 games")
    table.key(Qt.Key.Key_Down)
    table.key(Qt.Key.Key_Return)
    clerk.control("K")
    assert any("Game 2, line 11:" in text for text in findings(clerk.page))


def test_an_earlier_game_is_listed_by_name_read_and_reopened(table, clerk):
    table.set_up(tags={"White": "Lê"})
    table.play("e2e4", "e7e5")
    table.set_up()
    earlier = clerk.whole(table.shell.go("games").lists.games)
    assert earlier.table.model().index(0, 0).data() == "Lê"
    clerk.pick(earlier, 0)
    assert (clerk.line, table.sans) == ("e4 e5", [])
    clerk.click(clerk.page.play_button)
    assert (table.shell.is_on_board, table.sans, table.controller.events != []) == (
        True,
        ["e4", "e5"],
        True,
    )


def test_what_was_assumed_is_in_sight(clerk):
    clerk.paste("1. e4 e5 2. Sf3 Sc6 3. Lb5")
    assert "German" in clerk.page.remark.text()


def test_games_in_which_nobody_moved_are_not_listed(table, clerk):
    table.set_up(clock="5")
    table.set_up(clock="5")
    table.set_up()
    assert clerk.whole(table.shell.go("games").lists.games).table.model().rowCount() == 0


def test_earlier_games_are_found_whatever_the_accents_and_the_order(table, clerk):
    clerk.play('[White "Đức"]\n[Black "Nguyễn (b)"]\n\n1. e4 *')
    table.play("e7e5")
    earlier = clerk.whole(table.shell.go("games").lists.games)
    table.shell.request(ShowPage("games", "earlier"))
    for query, rows in ("nguyen DUC (", 1), ("nguyen omar", 0):
        earlier.search.setText(query)
        assert clerk.whole(earlier).table.model().rowCount() == rows


def at_the_list(table):
    return table.shell.go("games").lists.games.search


@pytest.mark.parametrize("text", ["1. e4 e5 2. Nf3", game("Lê"), "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"])
def test_a_game_pasted_at_the_list_is_opened(table, clerk, text):
    search = at_the_list(table)
    clerk.paste(text)
    assert (search.text(), search.isVisible(), table.live.opened.file is None) == ("", False, False)


@pytest.mark.parametrize("text", ["Lê Quang", "2024.05.01", "2. Bundesliga", "1/2-1/2"])
def test_a_name_or_date_pasted_in_the_search_field_is_searched_for(table, clerk, text):
    clerk.click(search := at_the_list(table))
    clerk.paste(text)
    assert search.text() == text


def test_typing_at_the_list_begins_a_search(table):
    search = at_the_list(table)
    QTest.keyClick(table.window.focusWidget(), "f")
    assert (search.text(), table.window.focusWidget()) == ("f", search)


def test_the_list_leaves_the_menus_their_keys(table, clerk):
    at_the_list(table)
    clerk.control("U")
    clerk.dialog(PositionEditor).reject()
    clerk.control("D")
    assert table.shell.place_name == "train"


def test_the_next_game_is_of_the_same_file_whatever_was_opened_since(table, clerk):
    clerk.open(game("A") + game("B", "1. d4"))
    clerk.pick(clerk.page.games, 0)
    clerk.paste("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1")
    table.shell.go("games")
    clerk.click(clerk.page.neighbours[1])
    assert clerk.line == "d4"


def test_another_code_page_is_refused_once_the_game_may_have_left_its_file(clerk):
    path = clerk.open(game("Müller") * 3, encoding="cp1252")
    clerk.pick(clerk.page.games, 2)
    path.write_text(game("A"))
    QTest.keyClick(clerk.page.code_page, Qt.Key.Key_Down)
    assert "has changed" in clerk.notice and clerk.page.code_page.currentData() == "cp1252"
