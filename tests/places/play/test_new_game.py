"""The New Game dialog."""

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog

from table import LEFT, open_dialog
from touchmove.laws import Regulations
from touchmove.places.games.opener import open_dropped
from touchmove.places.play import opponent_fields
from touchmove.places.play.new_game import NewGameDialog
from touchmove.places.play.opponent_fields import COMPUTER, PERSON
from touchmove.play.stockfish import SHIPPED, how_to_get_stockfish
from touchmove.players.progress import NextEvent
from touchmove.players.store import Players, the_players
from touchmove.record import archive
from touchmove.record.setup import Opponent
from touchmove.widgets.lists import select
from touchmove.widgets.next_event import NextEventDialog
from touchmove.wording.clocks import make_time_control


@pytest.fixture(autouse=True)
def no_stockfish(monkeypatch):
    monkeypatch.setattr(opponent_fields, "find_stockfish", lambda: "")
    monkeypatch.setattr(opponent_fields, "shipped_engine", lambda: "")


def ask_new_game(shell):
    shell.play.game_menu.new_game.trigger()
    return open_dialog(shell.window, NewGameDialog)


def click(*buttons):
    for each in buttons:
        assert each.isVisible()
        QTest.mouseClick(each, LEFT)


def type_clock(field, text):
    click(field.choices.buttons["custom"])
    field.other.lineEdit().selectAll()
    QTest.keyClicks(field.other, text)


def test_every_choice_reaches_the_game_and_is_remembered(table, qtbot):
    table.key(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    dialog = table.window.findChild(NewGameDialog)
    assert not any(each.isVisible() for each in dialog.findChildren(QComboBox))
    click(dialog.tiles["tournament"], dialog.rival.color.buttons["black"], dialog.more)
    assert dialog.clock.text == "15+10"
    type_clock(dialog.clock, "40/90, then 30 +30")
    qtbot.keyClicks(dialog.variant, "C")
    for box in dialog.rival.mischief, dialog.keep_score:
        qtbot.keyClick(box, Qt.Key.Key_Space)
    chosen = dialog.choices(), dialog.rival.choices
    qtbot.keyClick(dialog.clock.other, Qt.Key.Key_Return)

    setup = table.controller.setup
    assert (setup.tournament, setup.keep_score, setup.board.chess960) == (True, True, True)
    assert setup.opponent == Opponent(chess.WHITE, mischief=True)
    assert make_time_control(setup.control) == "40/90,30+30"
    assert table.view.flipped
    again = ask_new_game(table.shell)
    assert (again.choices(), again.rival.choices) == chosen
    assert again.more.text() == "More (changed: 3)…"


def test_the_computers_button_lists_its_strengths(table, monkeypatch):
    monkeypatch.setattr(opponent_fields, "shipped_engine", lambda: "somewhere")
    dialog = ask_new_game(table.shell)
    click(pressed := dialog.rival.who.buttons[COMPUTER])
    assert dialog.rival.strengths.isVisible()
    table.pick(dialog.rival.strengths, "About 1400")
    assert pressed.text() == "Computer, 1400 ▾"
    assert dialog.setup().opponent == Opponent(chess.BLACK, SHIPPED, 1400)


@pytest.mark.parametrize(("color", "times"), [("white", (70, 910)), ("black", (910, 70))])
def test_time_odds_reach_the_clock_and_the_record(table, qtbot, color, times):
    dialog = ask_new_game(table.shell)
    click(dialog.rival.who.buttons[PERSON], dialog.rival.color.buttons[color], dialog.more)
    assert not dialog.odds.isVisible()
    click(dialog.tiles["tournament"])
    qtbot.keyClick(dialog.odds, Qt.Key.Key_Up)
    click(dialog.go)
    assert table.game.clock.remaining == times
    assert archive.summary(table.live.record.path).setup.seconds_left == times


def test_my_next_event_is_played_and_kept_for_its_player(table, qtbot, home):
    the_players().add("Mona")
    dialog = ask_new_game(table.shell)
    click(dialog.tiles["event"])
    assert not dialog.rival.who.isVisible()
    type_clock(dialog.next_event.clock, "25 min + 5 sec")
    qtbot.keyClick(dialog.next_event.strength, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.next_event.keep_score, Qt.Key.Key_Space)
    click(dialog.go)
    setup = table.controller.setup
    assert (make_time_control(setup.control), setup.opponent.elo) == ("25+5", 1100)
    assert (setup.tournament, setup.keep_score, setup.name(chess.WHITE)) == (True, True, "Mona")
    assert Players(home).current.event == NextEvent("25 min + 5 sec", 1100, keep_score=True)

    dialog = ask_new_game(table.shell)
    assert dialog.tiles["event"].words.text() == "Rapid 25+5, as last time."
    the_players().add("Ben")
    dialog.player.changed.emit()
    assert dialog.next_event.event == NextEvent("15+10", 800, keep_score=False)


def test_an_event_that_is_entered_outlasts_the_naming_of_its_player(table):
    dialog = ask_new_game(table.shell)
    click(dialog.tiles["event"], dialog.next_event.clock.choices.buttons["90+30"])
    the_players().rename("Mia")
    dialog.player.changed.emit()
    assert dialog.next_event.event.control == "90+30"


def test_the_events_own_dialog_takes_no_faulty_time_control(table, qtbot):
    (dialog := NextEventDialog(table.window)).open()
    type_clock(dialog.fields.clock, "none")
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert (dialog.isVisible(), the_players().current.event) == (True, None)
    click(dialog.fields.clock.choices.buttons["90+30"])
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert the_players().current.event.control == "90+30"


def test_both_readings_of_a_time_control_fit_in_the_dialog(table, qtbot):
    dialog = ask_new_game(table.shell)
    type_clock(dialog.clock, "15/10")
    note = dialog.clock.note
    assert "can mean two things" in note.text()
    qtbot.waitUntil(lambda: note.visibleRegion().boundingRect() == note.rect())
    qtbot.waitUntil(lambda: note.height() >= note.heightForWidth(note.width()))


def test_a_bad_time_control_is_explained_and_cancel_keeps_the_game(table, qtbot):
    table.play("e2e4")
    dialog = ask_new_game(table.shell)
    type_clock(dialog.clock, "x")
    assert "is not a time control" in dialog.clock.note.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.isVisible()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert table.sans == ["e4"]


def test_without_stockfish_it_says_how_to_get_it_and_takes_a_file(table, tmp_path, monkeypatch):
    engine = tmp_path / "lc0"
    engine.touch()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(engine), ""))
    dialog = ask_new_game(table.shell)
    click(dialog.more)
    assert dialog.rival.advice.isVisible()
    click(dialog.rival.browse)
    assert not dialog.rival.advice.isVisible()
    assert dialog.setup().opponent == Opponent(chess.BLACK, str(engine), 800)
    click(dialog.rival.who.buttons[PERSON])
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


@pytest.mark.parametrize("last", [{"clock": "25+10"}, {"clock": "custom", "custom": "25+10"}])
def test_a_clock_that_has_no_button_is_remembered(table, last):
    table.window.settings.remember("new_game", last)
    assert make_time_control(ask_new_game(table.shell).setup().control) == "25+10"


def test_the_default_time_is_typed_in_minutes_and_remembered(table, qtbot):
    table.window.settings.remember("new_game", {"level": "tournament", "clock": "90+30"})
    dialog = ask_new_game(table.shell)
    click(dialog.more)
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
    click(dialog.more)
    qtbot.keyClicks(dialog.arbiter, "Aw")
    select(dialog.rules.widgets["no_draw_before"], 30)
    for box in dialog.rules.widgets["supervised"], dialog.rules.widgets["quickplay"]:
        qtbot.keyClick(box, Qt.Key.Key_Space)
    click(dialog.tiles[level])
    type_clock(dialog.clock, clock)
    assert dialog.arbiter.isVisible() == bool(rules)
    qtbot.mouseClick(dialog.go, LEFT)
    assert (table.game.regulations, table.game.watched) == (rules or Regulations(), not rules)


def start_tournament(table, arbiter=None):
    dialog = ask_new_game(table.shell)
    click(dialog.tiles["tournament"], dialog.more)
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
    table.live.set_wooden(True)
    assert not start_tournament(table)


def test_he_stays_away_from_a_position_that_is_pasted_before_the_first_move(table):
    start_tournament(table)
    open_dropped(table.shell, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    assert (table.piece_on("e2"), table.game.watched) == (None, False)


def test_a_long_time_control_is_not_cut_short(table, qtbot):
    dialog = ask_new_game(table.shell)
    type_clock(dialog.clock, "90" + " " * 60 + "+30")
    assert make_time_control(dialog.setup().control) == "90+30"
