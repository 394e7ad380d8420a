"""The New Game dialog."""

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from touchmove.laws import Regulations
from touchmove.places.games.opener import open_dropped
from touchmove.places.play import new_game
from touchmove.places.play.new_game import (
    PERSON,
    NewGameDialog,
    ask_new_game,
    how_to_get_stockfish,
)
from touchmove.record.setup import Opponent
from touchmove.widgets.lists import select
from touchmove.wording.clocks import make_time_control

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def no_stockfish(monkeypatch):
    monkeypatch.setattr(new_game, "find_stockfish", lambda: "")
    monkeypatch.setattr(new_game, "shipped_engine", lambda: "")


def test_every_choice_reaches_the_game_and_is_remembered(table, qtbot):
    table.key(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    dialog = table.window.findChild(NewGameDialog)
    assert not dialog.mischief.isEnabled()
    qtbot.keyClicks(dialog.level, "T")
    qtbot.keyClicks(dialog.color, "B")
    qtbot.keyClicks(dialog.clock, "Cu")
    dialog.custom.selectAll()
    qtbot.keyClicks(dialog.custom, "40/90, then 30 +30")
    qtbot.keyClicks(dialog.variant, "C")
    dialog.number.setValue(7)
    for box in dialog.mischief, dialog.keep_score:
        qtbot.keyClick(box, Qt.Key.Key_Space)
    chosen = dialog.choices()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)

    setup = table.controller.setup
    assert (setup.tournament, setup.keep_score, setup.board.chess960_pos()) == (True, True, 7)
    assert setup.opponent == Opponent(chess.WHITE, mischief=True)
    assert make_time_control(setup.control) == "40/90,30+30"
    assert table.view.flipped
    assert ask_new_game(table.shell).choices() == chosen


def test_both_readings_of_a_time_control_fit_in_the_dialog(table, qtbot):
    dialog = ask_new_game(table.shell)
    qtbot.keyClicks(dialog.level, "T")
    qtbot.keyClicks(dialog.clock, "Cu")
    dialog.custom.selectAll()
    qtbot.keyClicks(dialog.custom, "15/10")
    note = dialog.about_clock
    assert "can mean two things" in note.text()
    qtbot.waitUntil(lambda: dialog.rect().contains(note.geometry()))
    assert note.height() >= note.heightForWidth(note.width())


def test_a_bad_time_control_is_explained_and_cancel_keeps_the_game(table, qtbot):
    table.play("e2e4")
    dialog = ask_new_game(table.shell)
    select(dialog.clock, "custom")
    qtbot.keyClicks(dialog.custom, "x")
    assert "is not a time control" in dialog.about_clock.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.isVisible()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert table.sans == ["e4"]


def test_without_stockfish_it_says_how_to_get_it_and_takes_a_file(table, tmp_path, monkeypatch):
    engine = tmp_path / "lc0"
    engine.touch()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(engine), ""))
    dialog = ask_new_game(table.shell)
    assert dialog.advice.isVisible()
    table.qtbot.mouseClick(dialog.browse, LEFT)
    assert not dialog.advice.isVisible()
    assert dialog.setup().opponent == Opponent(chess.BLACK, str(engine), 800)
    select(dialog.who, PERSON)
    assert dialog.setup().opponent is None


@pytest.mark.parametrize(
    ("system", "tool"), [("win32", "winget"), ("darwin", "brew"), ("linux", "apt")]
)
def test_the_advice_fits_the_system(system, tool):
    assert tool in how_to_get_stockfish(system)


def test_remembered_nonsense_is_ignored(table):
    nonsense = {"who": "/gone", "engine": "\0", "elo": [], "clock": 3, "custom": None, "level": {}}
    table.window.settings.remember("new_game", nonsense)
    setup = ask_new_game(table.shell).setup()
    assert (setup.opponent, setup.control, setup.tournament) == (Opponent(chess.BLACK), None, False)


def test_the_default_time_is_typed_in_minutes_and_remembered(table, qtbot):
    table.window.settings.remember("new_game", {"level": "tournament", "clock": "90+30"})
    dialog = ask_new_game(table.shell)
    dialog.rules.widgets["default_time"].selectAll()
    qtbot.keyClicks(dialog.rules.widgets["default_time"], "15")
    qtbot.mouseClick(dialog.go, LEFT)
    assert table.game.regulations.default_time == 900
    assert ask_new_game(table.shell).rules.widgets["default_time"].value() == 15


def test_the_clock_stops_behind_the_dialog(table, qtbot):
    table.set_up(tournament=True, clock="1")
    dialog = ask_new_game(table.shell)
    assert table.controller.paused
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not table.controller.paused


@pytest.mark.parametrize(
    ("level", "clock", "rules"),
    [
        ("guided", "15", None),
        ("tournament", "15", Regulations(supervised=True, quickplay=True, no_draw_before=30)),
        ("tournament", "5", Regulations(supervised=True, no_draw_before=30)),
        ("tournament", "90+30", Regulations(no_draw_before=30)),
    ],
)
def test_only_the_regulations_that_bear_on_the_game_are_offered(table, qtbot, level, clock, rules):
    last = {"level": "tournament", "who": PERSON, "clock": "custom", "custom": "15"}
    table.window.settings.remember("new_game", last)
    table.push(table.shell.play.game_menu.new_game)
    dialog = table.window.findChild(NewGameDialog)
    qtbot.keyClicks(dialog.arbiter, "Aw")
    select(dialog.rules.widgets["no_draw_before"], 30)
    for box in dialog.rules.widgets["supervised"], dialog.rules.widgets["quickplay"]:
        qtbot.keyClick(box, Qt.Key.Key_Space)
    select(dialog.level, level)
    dialog.custom.setText(clock)
    assert dialog.arbiter.isVisible() == bool(rules)
    qtbot.mouseClick(dialog.go, LEFT)
    assert (table.game.regulations, table.game.watched) == (rules or Regulations(), not rules)


def start_tournament(table, arbiter=None):
    dialog = ask_new_game(table.shell)
    select(dialog.level, "tournament")
    if arbiter:
        table.qtbot.keyClicks(dialog.arbiter, arbiter)
    table.qtbot.mouseClick(dialog.go, LEFT)
    return table.game.watched


@pytest.mark.parametrize("last", [{}, {"arbiter": "watching"}], ids=["new user", "old default"])
def test_a_tournament_starts_with_the_arbiter_away_until_he_is_asked_for(table, last):
    table.window.settings.remember("new_game", last)
    assert not start_tournament(table)
    assert start_tournament(table, "At")
    assert start_tournament(table)


def test_he_is_away_from_a_wooden_board_too(table):
    table.window.settings.remember("new_game", {"watched": False, "watched_on_wood": True})
    table.controller.amend(wooden=True)
    assert not start_tournament(table)


def test_he_stays_away_from_a_position_that_is_pasted_before_the_first_move(table):
    start_tournament(table)
    open_dropped(table.shell, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    assert (table.piece_on("e2"), table.game.watched) == (None, False)


def test_a_long_time_control_is_not_cut_short(table, qtbot):
    dialog = ask_new_game(table.shell)
    select(dialog.clock, "custom")
    dialog.custom.selectAll()
    dialog.custom.insert("90" + " " * 60 + "+30")
    assert make_time_control(dialog.setup().control) == "90+30"
