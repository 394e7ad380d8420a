"""Saving from the window."""

import io

import chess
import chess.pgn
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from touchmove.files.game_file import GameFile
from touchmove.files.writing import pgn_text
from touchmove.laws.acts import parse_act
from touchmove.places.games import saver
from touchmove.places.games.saver import suggested_name
from touchmove.play.pgn import moves_beyond_pgn, played_game
from touchmove.record.setup import Opponent

FIRST = '[White "First"]\n[Result "*"]\n\n1.d4   {untidy} *\n\n'
SECOND = '[White "Second"]\n[Result "1-0"]\n[Board "7"]\n\n1. e4 {best} (1. c4) e5 1-0\n\n'


def test_rulings_and_clock_times_are_saved_as_comments(table, clerk):
    table.set_up("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", clock="40/90,30")
    table.lift_and_replace("h1")
    table.drag("e1", "g1")
    table.play("h1h2")
    table.controller.act(parse_act("resign"))
    clerk.control("S")
    clerk.name_file("mine")
    (score,) = GameFile(clerk.folder / "mine.pgn")
    assert (score.error, score.tags["Result"]) == (None, "1-0")
    assert score.tags["TimeControl"] == "40/5400:1800"
    node = score.game.next()
    assert "4.4.2" in node.comments[0]
    assert "resigns" in node.comments[-1]
    assert 5000 < node.clock() <= 5400


@pytest.mark.parametrize(
    ("breach", "words"),
    [
        ("arbiter:leave b8 e7-e5 clock claim:touch", "The claim is right"),
        ("b8 e7-e5 clock", "The arbiter takes the move back"),
    ],
)
def test_a_tournament_ruling_is_noted_once_on_the_move_that_it_decided(table, breach, words):
    table.set_up(tournament=True)
    for act in ["e2-e5", "clock", "e2-e4", "clock", *breach.split()]:
        table.controller.act(parse_act(act))
    table.play("b8c6")
    white, black = (
        " ".join(n.comments[0].split()) for n in played_game(table.controller).mainline()
    )
    assert white.count("cannot go from e2 to e5") == 1
    assert black.count(words) == 1


def test_ordinary_moves_carry_no_comments_and_saving_again_adds_no_game(table, clerk):
    table.drag("e2", "e4")
    clerk.control("S")
    clerk.name_file("mine.pgn")
    table.play("e7e5")
    clerk.control("S")
    (score,) = GameFile(clerk.folder / "mine.pgn")
    assert score.text.endswith("\n1. e4 e5 *\n")


def test_saving_one_game_keeps_its_notes_and_the_other_games(table, clerk, qtbot):
    path = clerk.open(FIRST + SECOND + FIRST)
    clerk.pick(clerk.page.games, 1)
    clerk.click(clerk.page.play_button)
    clerk.control("S")
    assert path.read_text() == FIRST + SECOND + FIRST
    table.play("g1f3")
    clerk.control("S")
    text = path.read_text()
    assert text.startswith(FIRST)
    assert text.endswith(FIRST)
    assert '[Board "7"]\n\n1. e4 { best } ( 1. c4 ) 1... e5 { 1-0 } 2. Nf3 *' in text
    table.shell.go("games").show_home()
    qtbot.waitUntil(lambda: clerk.page.games.model.index(1, 3).data() == "")
    assert clerk.whole(clerk.page.games).count.text() == "3 games"


@pytest.mark.parametrize(("answer", "games"), [("Add", 3), ("Replace", 1), ("Cancel", 2)])
def test_saving_to_a_file_that_has_games_asks_first(table, clerk, answer, games):
    path = clerk.write(FIRST + SECOND)
    clerk.control("S", shift=True)
    clerk.name_file(path.name)
    clerk.click(next(b for b in clerk.dialog(QMessageBox).buttons() if answer in b.text()))
    assert len(list(GameFile(path))) == games


def test_a_new_game_is_not_saved_over_the_one_that_was_opened(table, clerk):
    path = clerk.open(SECOND)
    table.set_up()
    clerk.control("S")
    clerk.dialog(QFileDialog).reject()
    assert path.read_text() == SECOND


def test_a_file_that_changed_meanwhile_is_left_alone(clerk):
    path = clerk.open(SECOND)
    path.write_text(FIRST)
    clerk.control("S")
    clerk.dialog(QFileDialog).reject()
    assert "has changed" in clerk.notice
    assert path.read_text() == FIRST


def test_the_place_in_the_file_outlasts_a_change_of_language(table, clerk, qtbot):
    path = clerk.play(SECOND)
    shell = table.shell
    table.window.settings.update(language="vi")
    qtbot.waitUntil(lambda: table.shell is not shell)
    qtbot.wait(1)
    table.play("g1f3")
    clerk.control("S")
    assert "2. Nf3" in path.read_text()


def test_a_suggested_name_is_one_that_any_system_takes():
    tags = {"White": '../A: "B"', "Black": "Lê", "Date": "2024.05.??"}
    assert suggested_name(tags, "pgn") == "A B - Lê 2024-05.pgn"


@pytest.mark.parametrize(
    ("engine", "tags", "name"),
    [
        ("", {}, "Computer (Touchmove)"),
        ("/nowhere/stockfish-17", {"Black": "?"}, "Computer (Stockfish 1500)"),
        ("", {"Black": "Lê"}, "Lê"),
    ],
)
def test_the_computer_is_named(table, engine, tags, name):
    table.set_up(opponent=Opponent(chess.BLACK, engine, 1500), tags=tags)
    assert played_game(table.controller).headers["Black"] == name


def test_saving_does_not_overrule_the_result_in_the_file(clerk):
    path = clerk.open('[Result "1-0"]\n\n' + "Nf3 Nf6 Ng1 Ng8 " * 4 + "1-0\n")
    clerk.control("S")
    assert "Saved" in clerk.notice
    assert next(iter(GameFile(path))).tags["Result"] == "1-0"


def test_a_fen_and_its_remark_are_not_saved_over(clerk):
    text = f"{chess.STARTING_FEN} ; board 4\n"
    path = clerk.open(text)
    clerk.control("S")
    clerk.dialog(QFileDialog).reject()
    assert path.read_text() == text


def test_a_game_that_was_opened_finished_keeps_its_result_whatever_the_clock(table, clerk):
    table.set_up(tournament=True, clock="0.05")
    path = clerk.open(SECOND)
    clerk.control("S")
    assert (table.game.clock, path.read_text()) == (None, SECOND)


def test_a_game_saved_from_one_place_is_not_overwritten_from_the_other(table, clerk):
    path = clerk.play(SECOND)
    table.shell.go("games")
    clerk.drag("d2d4")
    clerk.control("S")
    table.shell.show_board()
    table.play("g1f3")
    clerk.control("S")
    clerk.dialog(QFileDialog).reject()
    assert "2. d4" in path.read_text()


def test_a_big_file_is_saved_behind_the_window(table, clerk, qtbot, monkeypatch):
    monkeypatch.setattr(saver, "BIG_BYTES", 0)
    path = clerk.open(FIRST + SECOND)
    clerk.pick(clerk.page.games, 0)
    clerk.drag("d7d5")
    clerk.control("S")
    assert "Saving" in clerk.notice
    qtbot.waitUntil(lambda: "Saved as game 1" in clerk.notice)
    clerk.click(clerk.page.neighbours[1])
    assert (clerk.line, "1... d5" in path.read_text()) == ("e4 e5", True)


@pytest.mark.parametrize(
    ("clock", "standard", "ours"),
    [
        (None, "-", None),
        ("3+2", "180+2", None),
        ("40/120+0,20/60+0,15+30", "40/7200:20/3600:900+30", None),
        ("40/90,30+30", "?", "40/5400+30:1800+30"),
        ("10d5", "?", "600d5"),
    ],
)
def test_the_time_control_is_in_a_form_that_pgn_defines(table, clock, standard, ours):
    table.set_up(clock=clock)
    tags = played_game(table.controller).headers
    assert (tags["TimeControl"], tags.get("TimeControlText")) == (standard, ours)


@pytest.mark.parametrize(
    ("hand", "termination"),
    [
        ("e2-e4 clock", "unterminated"),
        ("resign", "normal"),
        ("e2-e4 clock sign:1-0", "normal"),
        ("wait:301", "time forfeit"),
        ("e2-e5 clock e2-e5 clock", "rules infraction"),
    ],
)
def test_the_termination(table, hand, termination):
    table.set_up(tournament=True, clock="5")
    for act in hand.split():
        table.controller.act(parse_act(act))
    assert played_game(table.controller).headers["Termination"] == termination


@pytest.mark.parametrize(
    ("hand", "termination"),
    [
        ("late:white:60 late:black:60", "abandoned"),
        ("e2-e4 clock arbiter:forfeit:white arbiter:forfeit:black", "rules infraction"),
    ],
)
def test_a_game_that_both_lose_is_saved_as_a_forfeit_is(table, clerk, hand, termination):
    table.set_up(tournament=True, clock="5")
    for act in hand.split():
        table.controller.act(parse_act(act))
    clerk.control("S")
    clerk.name_file("both.pgn")
    (score,) = GameFile(clerk.folder / "both.pgn")
    tags = score.game.headers
    assert (score.error, tags["Result"], tags["Termination"]) == (None, "*", termination)
    assert score.game.end().comments[-1].endswith("0-0")


def test_the_moves_from_an_illegal_one_that_stood_are_a_comment_and_on_the_scoresheet(table):
    table.set_up(tournament=True, clock="15")
    hand = "arbiter:leave e2-e4 clock g8-g6 clock d2-d4 clock d7-d5 clock"
    for act in hand.split():
        table.controller.act(parse_act(act))
    game = chess.pgn.read_game(io.StringIO(pgn_text(played_game(table.controller))))
    assert (game.errors, [node.san() for node in game.mainline()]) == ([], ["e4"])
    assert "1... Ng8-g6 2. d4 d5" in " ".join(" ".join(game.end().comments).split())
    assert [move.text for move in moves_beyond_pgn(table.controller)] == ["Ng8-g6", "d4", "d5"]


def test_a_move_declared_to_draw_is_on_the_scoresheet(table):
    table.set_up()
    table.play(*["g1f3", "g8f6", "f3g1", "f6g8"] * 2)
    table.controller.take_back()
    table.controller.act(parse_act("claim:draw:f6g8"))
    assert [move.text for move in moves_beyond_pgn(table.controller)] == ["Ng8"]


def test_the_signs_of_a_saved_game_are_written_as_pgn_has_them_and_read_as_before(clerk):
    path = clerk.open("1. e4?! e5!! 2. Nf3 ± *")
    clerk.drag("b8c6")
    before = clerk.page.tree.toPlainText()
    clerk.control("S")
    assert "1. e4 $6 e5 $3 2. Nf3 $16 Nc6" in path.read_text()
    clerk.table.window.open_path(path)
    assert clerk.page.tree.toPlainText() == before
