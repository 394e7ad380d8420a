"""Train's first page: the players, their habits and the daily practice."""

from datetime import date, timedelta

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QTableWidget

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from table import open_dialog
from touchmove.lessons.week import DayProgress, days
from touchmove.places.train import cards, daily
from touchmove.players.progress import Moment
from touchmove.players.store import the_players
from touchmove.questions.castling import CastlingQuestion
from touchmove.questions.kinds import FOR_PLAYERS
from touchmove.questions.move import MoveQuestion
from touchmove.questions.touch import TouchQuestion
from touchmove.record.setup import Opponent
from touchmove.widgets.dialogs import Standard, TextDialog
from touchmove.widgets.next_event import NextEventDialog
from touchmove.widgets.review_progress import name_player
from touchmove.wording.review import Habit, habit_name


@pytest.fixture
def place(table):
    return table.shell.go("train")


def pick(place, text):
    menu = place.chooser.menu()
    menu.popup(place.chooser.mapToGlobal(place.chooser.rect().bottomLeft()))
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def type_name(place, name):
    dialog = next(d for d in place.findChildren(TextDialog) if d.isVisible())
    field = dialog.findChild(QLineEdit)
    field.selectAll()
    QTest.keyClicks(field, name)
    QTest.keyClick(field, Qt.Key.Key_Return)
    return dialog


def tally_text(place, habit):
    texts = [label.text() for label in place.habits.findChildren(QLabel)]
    return texts[texts.index(habit_name(habit)) + 1]


def test_each_player_sees_their_own_progress(place):
    the_players().record_game(the_players().current_id, "a-game", {Habit.CLOCK: (12, 22)})
    pick(place, "Change the name…")
    type_name(place, "Lan")
    pick(place, "New player…")
    assert "already" in type_name(place, "lan").labelText()
    type_name(place, "Tom & <b>")
    assert place.chooser.accessibleName() == "Player: Tom & <b>"
    assert tally_text(place, Habit.CLOCK) == "Not yet"
    pick(place, "Lan")
    assert tally_text(place, Habit.CLOCK) == "0 of 3"
    assert (
        place.days.findChild(QTableWidget).item(0, 1 + list(Habit).index(Habit.CLOCK)).text()
        == "0/3"
    )


def green(place):
    buttons = place.current_page.findChildren(QPushButton, "primary")
    return [each for each in buttons if each.isVisible()]


def test_a_new_user_is_led_only_to_castling_by_hand(place):
    assert green(place) == [place.week.start]
    assert "Castle by hand" in place.week.ahead.words.text()
    assert (place.daily, place.disputed, place.days) == (None, None, None)


def test_moments_and_missed_drills_come_back_once_a_day(table, place, monkeypatch):
    players, pupil = the_players(), Pupil(table)
    moment = Moment("4k3/8/8/8/8/8/r7/R3K3 w - - 0 1", False, "e1f1", ["a1a2"], "Lan – Computer")
    players.keep_moments("first", [Moment("damaged", False, "e1e2", ["a1a2"], ""), moment])
    for topic in "blocked", "blocked", "one-that-is-gone":
        players.record_answer("legal", "3.8.2", topic, False)
    place.refresh()
    assert place.daily.words.text() == "1 moment from your games  ·  1 drill that you missed"
    assert green(place) == [place.daily.start]
    pupil.push(place.daily.start)
    pupil.drag("a1", "a2")
    pupil.push(pupil.page.main)
    assert pupil.page.question.topic == "blocked"
    pupil.answer_rightly()
    for _ in range(2):
        pupil.push(pupil.page.main)
    assert "2 of 2" in place.daily.words.text() and green(place) == [place.week.start]
    assert place.days.findChild(QTableWidget).item(0, len(Habit) + 1).text() == "2/2"

    for module in cards, daily:
        monkeypatch.setattr(module, "today", lambda: str(date.today() + timedelta(1)))
    place.refresh()
    assert place.daily.words.text() == "1 drill that you missed"


@needs_pdftotext
def test_the_checklist_is_for_the_event_that_is_entered(table, place, tmp_path):
    pupil = Pupil(table)
    pupil.push(place.checklist)
    dialog = open_dialog(table.window, NextEventDialog)
    pupil.push(dialog.fields.clock.choices.buttons["90+30"])
    pupil.push(dialog.buttons.button(Standard.Ok))
    choose_file(table, tmp_path / "list.pdf")
    assert "Standard 90+30" in text_of(tmp_path / "list.pdf")
    assert the_players().current.event.control == "90+30"


def test_a_name_on_the_card_names_a_nameless_player(table):
    table.set_up(opponent=Opponent(chess.BLACK))
    name_player(table.live, chess.WHITE, "Lan")
    assert the_players().all["first"].name == "Lan"


def test_a_drill_leads_back_to_where_the_page_was_scrolled(table, place, qtbot):
    the_players().record_answer("touch", "4.3", "own-piece", True)
    place.refresh()
    bar = place.home.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 50)
    bar.setValue(50)
    place.drill(Habit.CLOCK)
    place.show_home()
    qtbot.wait(1)
    assert bar.value() == 50


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("A bit of everything", FOR_PLAYERS),
        ("May this side castle?", [CastlingQuestion]),
        ("What must you move?", [TouchQuestion]),
        ("Make the move properly", [MoveQuestion]),
    ],
)
def test_each_mixed_drill_asks_its_kinds_of_question(table, place, text, kinds):
    Pupil(table).push(next(each for each in place.findChildren(QPushButton) if each.text() == text))
    assert type(place.current_page.question) in kinds


def test_tab_reaches_the_cards_before_the_buttons_below_them(table, place, qtbot):
    place.refresh()
    qtbot.waitUntil(place.week.start.isVisible)
    place.chooser.setFocus()
    QTest.keyClick(place.chooser, Qt.Key.Key_Tab)
    assert table.window.focusWidget() is place.week.start


def test_each_day_that_was_left_says_so(place):
    for day in days()[0], days()[6]:
        place.app.settings.remember(cards.day_key(day), DayProgress(part=1))
    place.refresh()
    words = [tile.words.text() for tile in place.week.tiles]
    assert (words[0], words[1], words[6]) == ("Continue", "6 minutes", "Continue")


@pytest.mark.parametrize(("clock", "writes"), [("3+2", False), ("90+30", True)])
def test_a_standard_event_is_rehearsed_with_a_scoresheet(table, place, clock, writes):
    pupil = Pupil(table)
    pupil.push(place.week.tiles[6])
    dialog = open_dialog(table.window, NextEventDialog)
    for each in "custom", clock:
        pupil.push(dialog.fields.clock.choices.buttons[each])
    assert dialog.fields.event.keep_score == writes
    dialog.reject()
