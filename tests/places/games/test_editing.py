"""Reviewing, editing and deleting in Games, which must lose nothing."""

import chess
import pytest
from chess.engine import Cp, Mate, PovScore
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog

from fake_engine import needs_stockfish
from touchmove.files.writing import pgn_text
from touchmove.laws.acts import Resign
from touchmove.places.games.editing import LONGEST_COMMENT, EditDialog
from touchmove.play.pgn import played_game
from touchmove.players.store import the_players
from touchmove.record import archive
from touchmove.record.setup import Opponent
from touchmove.widgets.app import ShowPage

FIRST = '[White "Müller"]\n[Black "B"]\n[Result "0-1"]\n\n1. e4 {[%eval 0.11]} e5 2. Ba6 {[%clk 0:04:07] Schön} bxa6 0-1\n\n'  # noqa: E501
OTHERS = '[White "C"]\n[Result "*"]\n\n1.d4   d5 *\n\n[White "É"]\n[Result "*"]\n\n1.c4 *\n'


def edit(clerk, white=None, comment=None):
    clerk.click(clerk.page.edit_button)
    dialog = clerk.dialog(EditDialog)
    if white is not None:
        dialog.names[chess.WHITE].selectAll()
        QTest.keyClicks(dialog.names[chess.WHITE], white)
    if comment is not None:
        dialog.comment.setPlainText(comment)
    clerk.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    return dialog


def open_game(clerk, number=0, encoding="utf-8"):
    path = clerk.open(FIRST + OTHERS, encoding=encoding)
    clerk.pick(clerk.page.games, number)
    return path


def open_record(clerk, row=0):
    clerk.table.shell.request(ShowPage("games", "earlier"))
    clerk.pick(clerk.page.games, row)


def listed(clerk):
    return [game.path for game in clerk.whole(clerk.page.games).model.games]


def lost_game(table, **setup):
    table.set_up(**setup)
    table.play("e2e4", "e7e5")
    table.controller.act(Resign(chess.WHITE))
    return table.live.record.path


def test_a_files_name_and_comment_are_edited_undone_and_saved(table, clerk):
    path = open_game(clerk, encoding="cp1252")
    table.key(Qt.Key.Key_Left)
    edit(clerk, "Nobody", "")
    clerk.click(clerk.page.undo_button)
    assert clerk.page.players[1].name.text() == "Müller"
    edit(clerk, 'Lina "L" <b>', "A {bad} move")
    assert clerk.page.players[1].name.text() == 'Lina "L" <b>'
    clerk.click(clerk.page.save_button)
    text = " ".join(path.read_bytes().decode("latin-1").split())
    assert '[White "Lina \\"L\\" <b>"]' in text and "{ [%clk 0:04:07] } { A " in text
    assert path.read_bytes().endswith(OTHERS.encode("cp1252"))


def test_too_long_a_comment_is_refused_and_kept_in_the_dialog(clerk):
    open_game(clerk)
    dialog = edit(clerk, comment="x" * (LONGEST_COMMENT + 1))
    assert dialog.isVisible() and "at most" in dialog.error.text() and not clerk.page.draft.changes
    dialog.reject()


@pytest.mark.parametrize("is_in_play", [True, False])
def test_a_record_is_edited_by_adding_to_it_and_then_counts_for_the_one_named(
    table, clerk, is_in_play
):
    the_players().add("Lina")
    path = lost_game(table)
    if not is_in_play:
        table.set_up()
    before, in_play = path.read_bytes(), table.live.record.path
    open_record(clerk)
    edit(clerk, comment="Too quick")
    edit(clerk, "Lina", "Too slow")
    assert "Too slow" in clerk.page.tree.toPlainText()
    assert "quick" not in clerk.page.tree.toPlainText()
    history = archive.read(path, whole=True)
    assert (history.setup.name(chess.WHITE), history.comments) == ("Lina", {1: "Too slow"})
    assert path.read_bytes().startswith(before) and archive.latest() == in_play
    assert list(the_players().current.games) == [path.stem]
    assert "This game counts for Lina." in clerk.notice


def test_a_game_faces_its_player_and_has_the_name_that_he_took_later(table, clerk):
    table.set_up(opponent=Opponent(chess.WHITE))
    table.controller.act(Resign(chess.BLACK))
    the_players().rename("Lina")
    open_record(clerk)
    assert clerk.page.view.flipped and clerk.page.draft.game.headers["Black"] == "Lina"
    assert table.shell.place.lists.games.model.index(0, 1).data() == "Lina"
    clerk.open('[White "X"]\n[Black "Lina"]\n\n1. e4 *')
    assert clerk.page.view.flipped


@pytest.mark.parametrize("is_in_play", [True, False])
def test_a_record_is_deleted_and_comes_back_whole(table, clerk, is_in_play):
    path = lost_game(table)
    if not is_in_play:
        table.set_up()
    before = path.read_bytes()
    open_record(clerk)
    table.pick(clerk.page.more, "Delete this game")
    assert not path.exists() and listed(clerk) == [] and table.sans == []
    clerk.click(clerk.page.undo)
    assert path.read_bytes() == before and listed(clerk) == [path]
    assert not clerk.page.undo.isVisible()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_games_are_deleted_from_a_file_and_come_back_byte_for_byte(table, clerk, encoding):
    path = open_game(clerk, encoding=encoding)
    table.pick(clerk.page.more, "Delete this game")
    assert path.read_bytes() == OTHERS.encode(encoding)
    clerk.pick(clerk.page.games, 1)
    table.pick(clerk.page.more, "Delete this game")
    assert path.read_bytes().decode(encoding).strip().endswith("d5 *")
    for _ in range(2):
        clerk.click(clerk.page.undo)
    assert path.read_bytes() == (FIRST + OTHERS).encode(encoding)


def test_undo_never_overwrites_what_was_written_since(table, clerk, home):
    path = open_game(clerk)
    table.pick(clerk.page.more, "Delete this game")
    path.write_text(OTHERS + "\n1. a3 *\n", encoding="utf-8")
    clerk.click(clerk.page.undo)
    assert path.read_text(encoding="utf-8").endswith("1. a3 *\n")
    (copy,) = home.glob("games/*.pgn.deleted")
    assert copy.read_text(encoding="utf-8").strip() == FIRST.strip()


@needs_stockfish
def test_a_files_game_is_reviewed_for_either_side_and_saved_with_scores(table, clerk, qtbot):
    path = open_game(clerk, encoding="cp1252")
    clerk.click(clerk.page.review_button)
    pages = clerk.page
    for color, moments in (chess.BLACK, 0), (chess.WHITE, 1):
        clerk.click(pages.overview.sides.buttons[color])
        qtbot.waitUntil(lambda: not pages.work.is_busy, timeout=120_000)
        assert len(pages.overview.cards) == moments
    clerk.click(pages.save)
    data = path.read_bytes()
    assert data.count(b"[%eval") == 4 and b"[%eval 0.11]" in data
    assert "{[%clk 0:04:07] Schön}".encode("cp1252") in data
    assert data.endswith(OTHERS.encode("cp1252"))


def test_no_game_is_reviewed_during_a_tournament_game(table, clerk):
    open_game(clerk)
    clerk.click(clerk.page.review_button)
    table.set_up(tournament=True)
    table.play("e2e4")
    table.shell.go("games")
    assert clerk.page is table.shell.place.home
    clerk.paste(pgn_text(played_game(table.controller)))
    clerk.click(clerk.page.review_button)
    assert table.shell.place.reading and "Finish your tournament game" in clerk.notice
    # Nor can it be put aside, to be reviewed and then played on.
    table.set_up()
    open_record(clerk)
    clerk.click(clerk.page.review_button)
    assert table.shell.place.reading and "Open it in Play, and finish it or resign" in clerk.notice
    clerk.click(clerk.page.play_button)
    table.controller.act(Resign(chess.WHITE))
    open_record(clerk)
    clerk.click(clerk.page.review_button)
    assert clerk.page.overview.result.text() == "Lost in 1 move"


def test_a_review_can_be_left_after_its_file_has_changed(table, clerk):
    path = open_game(clerk)
    clerk.click(clerk.page.review_button)
    path.write_text(OTHERS, encoding="utf-8")
    table.key(Qt.Key.Key_Escape)
    assert clerk.line == "e4 e5 Ba6 bxa6"
    clerk.control("S")
    clerk.dialog(QFileDialog).reject()
    assert "has changed" in clerk.notice and path.read_text(encoding="utf-8") == OTHERS


def test_a_game_with_an_incident_leads_to_the_report(table, clerk, monkeypatch):
    lost_game(table)
    open_record(clerk)
    assert "Write a report" not in [action.text() for action in clerk.page.more.actions()]
    table.set_up(tournament=True)
    table.play("e2e5")
    table.controller.act(Resign())
    asked = []
    monkeypatch.setattr(table.shell, "request", asked.append)
    table.shell.go("games").show_record(table.live.record.path)
    table.pick(clerk.page.more, "Write a report")
    assert asked[-1].controller is table.controller


def test_a_record_that_was_edited_is_reviewed_with_its_new_name(table, clerk):
    lost_game(table)
    table.set_up()
    open_record(clerk)
    edit(clerk, "Lina")
    clerk.click(clerk.page.review_button)
    assert clerk.page.overview.analysis.pgn.headers["White"] == "Lina"


def test_a_move_that_was_discarded_is_gone_after_the_review(table, clerk, monkeypatch):
    monkeypatch.setattr("touchmove.places.games.game_page.may_discard", lambda *_: True)
    clerk.open("1. e4 e5 *")
    clerk.drag("g1f3")
    clerk.click(clerk.page.review_button)
    clerk.click(clerk.page.go_through)
    assert clerk.line == "e4 e5" and "Nf3" not in clerk.page.tree.toPlainText()


def offered(clerk):
    clerk.page.more.aboutToShow.emit()
    return [action.text() for action in clerk.page.more.actions() if action.isVisible()]


def test_a_save_from_play_that_shifts_the_games_never_has_another_one_deleted(table, clerk):
    path = clerk.open('[White "Faulty"]\n\n1. e4 e5 2. Ke3 *\n\n' + OTHERS)
    clerk.pick(clerk.page.games, 0)
    clerk.click(clerk.page.play_button)
    table.play("g1f3")
    table.shell.go("games").show_home()
    clerk.pick(clerk.page.games, 2)
    table.shell.show_board()
    clerk.control("S")
    saved = path.read_bytes()
    table.shell.go("games")
    table.pick(clerk.page.more, "Delete this game")
    assert b"Nf3" in saved and path.read_bytes() == saved and "has changed" in clerk.notice


@pytest.mark.parametrize("name", ["games.txt", "games.pgn"])
def test_a_game_that_was_saved_elsewhere_is_not_deleted_from_where_it_came(table, clerk, name):
    clerk.open(OTHERS, name)
    clerk.pick(clerk.page.games, 0)
    assert ("Delete this game" in offered(clerk)) == (name == "games.pgn")
    clerk.control("S", shift=True)
    clerk.name_file("other.pgn")
    clerk.click(clerk.page.review_button)
    clerk.click(clerk.page.go_through)
    assert "Delete this game" not in offered(clerk)


def test_the_page_of_a_tournament_game_goes_once_it_is_played_on(table, clerk):
    table.set_up(tournament=True)
    table.play("e2e4")
    table.set_up()
    open_record(clerk)
    clerk.click(clerk.page.play_button)
    table.shell.go("games")
    assert clerk.page is table.shell.place.home


def test_a_review_leads_back_to_the_moves_that_it_went_through(table, clerk):
    table.play("e2e4")
    open_record(clerk)
    table.shell.show_board()
    table.controller.take_back()
    table.play("d2d4")
    table.shell.go("games")
    clerk.click(clerk.page.review_button)
    clerk.click(clerk.page.go_through)
    assert clerk.line == "d4"


def test_a_checkmate_is_offered_for_review_and_gets_no_score(clerk):
    path = clerk.open("1. f3 e5 2. g4 Qh4# 0-1\n")
    assert clerk.page.review_button.objectName() == "primary"
    scores = Cp(-50), Cp(-60), Mate(-1), Mate(0)
    clerk.page.save_with([PovScore(score, chess.WHITE) for score in scores])
    text = " ".join(path.read_text(encoding="utf-8").split())
    assert text.endswith("2. g4 { [%eval #-1] } 2... Qh4# 0-1")


def test_the_key_for_review_works_in_games_too(table, clerk):
    lost_game(table)
    open_record(clerk)
    table.key(Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    table.qtbot.waitUntil(lambda: not table.shell.place.reading)
    assert table.shell.place_name == "games" and "Lost" in clerk.page.overview.result.text()


def test_there_is_a_choice_of_lists_only_while_a_file_is_open(table, clerk):
    lists = table.shell.go("games").lists
    assert not lists.tabs.isVisible()
    clerk.open(FIRST + OTHERS)
    assert lists.tabs.isVisible()


@pytest.mark.parametrize("is_saved_again", [True, False])
def test_an_undo_after_a_save_is_a_change_to_save(clerk, monkeypatch, is_saved_again):
    asked = []
    may_discard = "touchmove.places.games.game_page.may_discard"
    monkeypatch.setattr(may_discard, lambda *_: asked.append(True) or True)
    path = clerk.open("1. e4 e5 *")
    clerk.drag("g1f3")
    clerk.click(clerk.page.save_button)
    clerk.click(clerk.page.undo_button)
    if is_saved_again:
        clerk.click(clerk.page.save_button)
    clerk.click(clerk.page.review_button)
    clerk.click(clerk.page.go_through)
    assert bool(asked) == ("Nf3" in path.read_text()) == (not is_saved_again)
    assert clerk.line == ("e4 e5" if is_saved_again else "e4 e5 Nf3")
