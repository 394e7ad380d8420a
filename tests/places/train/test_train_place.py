"""Train's first page: the players, their habits and the daily practice."""

from datetime import date, timedelta

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPushButton

from pupil import Pupil, choose_file, needs_pdftotext, text_of
from touchmove.places.train import daily
from touchmove.players.progress import Moment
from touchmove.players.store import the_players
from touchmove.record.setup import Opponent
from touchmove.widgets import player_chooser
from touchmove.widgets.dialogs import TextDialog
from touchmove.widgets.review_progress import name_player
from touchmove.wording.review import Habit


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


def test_each_player_sees_their_own_progress(place):
    the_players().record_game(the_players().current_id, "a-game", {Habit.CLOCK: (12, 22)})
    pick(place, "Change the name…")
    type_name(place, "Lan")
    pick(place, "New player…")
    assert "already" in type_name(place, "lan").labelText()
    type_name(place, "Tom & <b>")
    assert place.chooser.accessibleName() == "Player: Tom & <b>"
    assert place.habits.tallies[Habit.CLOCK].text() == "Not yet"
    pick(place, "Lan")
    assert place.habits.tallies[Habit.CLOCK].text() == "0 of 3"
    assert place.days.table.item(0, 1 + list(Habit).index(Habit.CLOCK)).text() == "0/3"


def green(place):
    buttons = place.current_page.findChildren(QPushButton, "primary")
    return [each for each in buttons if each.isVisible()]


def test_a_new_user_is_led_only_to_castling_by_hand(place):
    assert green(place) == [place.week.start]
    assert "Castle by hand" in place.week.goal.text()
    assert not any(card.isVisible() for card in (place.daily, place.next_event, place.days))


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
    assert place.days.table.item(0, len(Habit) + 1).text() == "2/2"

    monkeypatch.setattr(daily, "today", lambda: str(date.today() + timedelta(1)))
    place.refresh()
    assert place.daily.words.text() == "1 drill that you missed"


@needs_pdftotext
def test_a_player_prints_his_days(table, place, tmp_path):
    the_players().rename("Lan")
    the_players().record_answer("touch", "4.3", "own-piece", True)
    place.refresh()
    Pupil(table).push(place.days.print)
    choose_file(table, tmp_path / "lan.pdf")
    text = text_of(tmp_path / "lan.pdf")
    assert text.startswith("Lan") and "1/1" in text


def test_a_name_on_the_card_names_a_nameless_player(table):
    table.set_up(opponent=Opponent(chess.BLACK))
    name_player(table.live, chess.WHITE, "Lan")
    assert the_players().all["first"].name == "Lan"


@pytest.mark.parametrize("is_sure", [False, True])
def test_a_player_is_removed_only_after_a_question(place, monkeypatch, is_sure):
    monkeypatch.setattr(
        player_chooser, "may_discard", lambda _, text, verb: "Lan" in text and is_sure
    )
    the_players().add("Lan")
    place.refresh()
    pick(place, "Remove this player…")
    assert place.chooser.accessibleName() == ("Player: You" if is_sure else "Player: Lan")
