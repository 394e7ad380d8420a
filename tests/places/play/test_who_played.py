"""A game knows who played it, and counts once."""

import json
import shutil
from contextlib import closing

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from support import TESTS
from table import LEFT, Table
from touchmove.laws.acts import Resign
from touchmove.places.play.new_game import NewGameDialog
from touchmove.places.play.opponent_fields import NOVICE, PERSON, OpponentDialog
from touchmove.places.train import cards
from touchmove.play.pgn import played_game
from touchmove.players.store import Players, the_players
from touchmove.record import archive
from touchmove.record.setup import Opponent
from touchmove.widgets.lists import select

COMPUTER = Opponent(chess.BLACK)
DISPUTED = "20261231-033306-1ef3541f"


@pytest.fixture
def players(home):
    """Ben is the chosen one."""
    for name in "Eva", "Đức", "Ben":
        the_players().add(name)
    return the_players()


@pytest.fixture
def released(home):
    shutil.copytree(TESTS / "released" / "5ee55c6", home)


def choose(name):
    the_players().choose(the_players().named(name))


def type_name(table, color, name):
    field = table.shell.play.panels.players[color].name
    QTest.mouseClick(field, LEFT)
    field.selectAll()
    field.insert(name)
    QTest.keyClick(field, Qt.Key.Key_Return)


def finish(table):
    table.controller.act(Resign(table.controller.seats.people[0]))


def review(table):
    table.shell.play.review()
    table.shell.show_board()


def counted(home):
    return {p.name: len(p.games) for p in Players(home).all.values() if p.games}


def names(table):
    return [table.shell.play.panels.players[color].name.text() for color in chess.COLORS]


def change_opponent(table, who, color="white"):
    dialog = OpponentDialog(table.shell)
    dialog.rival.who.check(PERSON if who == PERSON else "computer")
    select(dialog.rival.engine, who)
    dialog.rival.color.check(color)
    QTest.mouseClick(dialog.go, LEFT)


def play_a_friend(table, color="white"):
    dialog = NewGameDialog(table.shell)
    for each in dialog.rival.who.buttons[PERSON], dialog.rival.color.buttons[color], dialog.go:
        QTest.mouseClick(each, LEFT)


def test_with_a_friend_the_player_is_named_and_the_game_faces_him_when_it_is_reopened(
    table, players
):
    play_a_friend(table, "black")
    type_name(table, chess.WHITE, "A visitor")
    table.play("e2e4")
    path = table.live.record.path
    assert (names(table), table.view.flipped) == (["A visitor", "Ben"], True)
    assert played_game(table.controller).headers["Black"] == "Ben"
    play_a_friend(table)
    assert (names(table), table.view.flipped) == (["Ben", "A visitor"], False)
    table.live.reopen(path)
    assert table.view.flipped
    assert table.shell.play.game_menu.review.isEnabled()


def test_two_others_who_have_just_played_each_other_stay(table, players):
    type_name(table, chess.WHITE, "Eva")
    type_name(table, chess.BLACK, "Đức")
    play_a_friend(table)
    assert names(table) == ["Eva", "Đức"]


def test_a_game_counts_for_the_player_who_began_it_whoever_reviews_it(table, players, home):
    table.set_up(opponent=COMPUTER, keep_score=True)
    assert names(table) == ["Ben", ""]
    table.play("e2e4")
    choose("Eva")
    finish(table)
    for name in "Eva", "Đức":
        choose(name)
        review(table)
    assert counted(home) == {"Ben": 1}
    table.live.play_again()
    assert names(table) == ["Đức", ""]


def test_it_still_knows_after_a_restart_and_a_change_of_name(table, players, home, qtbot):
    table.set_up(opponent=COMPUTER)
    table.play("e2e4")
    table.window.close()
    players.rename("Benjamin")
    players.add("Ben")
    with closing(Table(qtbot)) as again:
        finish(again)
    assert counted(home) == {"Benjamin": 1}


def test_the_game_of_a_removed_player_counts_for_nobody(table, players, home):
    table.set_up(opponent=COMPUTER)
    table.play("e2e4")
    players.remove([players.current_id])
    players.add("Ben")
    finish(table)
    assert (counted(home), len(Players(home).all)) == ({}, 4)


def test_two_people_are_those_on_the_cards_and_stay_for_the_next_game(table, players, home):
    type_name(table, chess.WHITE, "eva")
    type_name(table, chess.BLACK, "Đu\u031b\u0301c")
    assert "counts for" in table.live.notice
    table.play("e2e4", "e7e5", "g1f3")
    choose("Eva")
    players.rename("Eve")
    finish(table)
    moves = {
        p.name: p.by_habit(["touch"])["touch"].asked for p in Players(home).all.values() if p.games
    }
    assert moves == {"Eve": 1, "Đức": 1}
    play_a_friend(table)
    assert names(table) == ["Eve", "Đức"]
    assert table.shell.go("train").disputed is None


def test_a_finished_game_follows_the_name_on_the_card(table, players, home):
    table.play("e2e4", "e7e5")
    finish(table)
    assert counted(home) == {}
    for name, then in ("Eva", {"Eva": 1}), ("Ben", {"Ben": 1}), ("A visitor", {}):
        type_name(table, chess.WHITE, name)
        assert counted(home) == then
    assert "no longer counts" in table.live.notice


@pytest.mark.parametrize(("typed", "player"), [("Eva", "Eva"), ("Ben Okri", "Ben")])
def test_against_the_computer_only_another_players_name_takes_over(
    table, players, home, typed, player
):
    table.set_up(opponent=COMPUTER)
    type_name(table, chess.WHITE, typed)
    type_name(table, chess.BLACK, "Đức")
    table.play("e2e4")
    finish(table)
    assert (counted(home), players.current.name) == ({player: 1}, player)


@pytest.mark.parametrize(("who", "color"), [(NOVICE, "black"), (PERSON, "white")])
def test_the_player_stays_through_a_change_of_opponent(table, players, home, who, color):
    table.set_up(opponent=COMPUTER)
    table.play("e2e4")
    choose("Eva")
    change_opponent(table, who, color)
    finish(table)
    assert counted(home) == {"Ben": 1}
    setup = archive.summary(table.live.record.path).setup
    assert setup.players == {color.title(): players.named("Ben")}


@pytest.mark.parametrize(("white", "then"), [("", {"Ben": 1}), ("Eva", {"Eva": 1}), ("Tal", {})])
def test_when_the_computer_takes_a_side_the_other_side_counts(table, players, home, white, then):
    type_name(table, chess.WHITE, white)
    type_name(table, chess.BLACK, "Đức")
    table.play("e2e4", "e7e5")
    change_opponent(table, NOVICE)
    finish(table)
    assert (counted(home), names(table)[0]) == (then, white or "Ben")


def test_an_old_record_that_names_nobody_is_credited_to_nobody(released, table, home):
    before = (home / "players.json").read_bytes()
    for game in archive.summaries():
        table.live.reopen(game.path)
        review(table)
    assert (home / "players.json").read_bytes() == before


def test_an_old_game_that_is_finished_now_is_credited_to_nobody(table, players, home, qtbot):
    table.set_up(opponent=COMPUTER, tags={})
    table.play("e2e4")
    path = table.live.record.path
    table.window.close()
    header, *acts = path.read_text().splitlines(keepends=True)
    old = {key: value for key, value in json.loads(header).items() if key != "players"}
    path.write_text(json.dumps(old | {"tags": {}}) + "\n" + "".join(acts))
    with closing(Table(qtbot)) as again:
        finish(again)
        assert again.sans[0] == "e4"
    assert counted(home) == {}


def take_from(place, name):
    card = place.disputed
    menu = next(each.menu() for each in card.findChildren(QPushButton) if each.menu())
    menu.popup(card.mapToGlobal(card.rect().center()))
    action = next(action for action in menu.actions() if name in action.text())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


@pytest.mark.parametrize("has_record", [True, False])
def test_the_coach_takes_a_game_from_the_wrong_players(
    released, table, home, monkeypatch, has_record
):
    if not has_record:
        (home / "games" / f"{DISPUTED}.jsonl").unlink()
    answers = iter([False, True, True])
    monkeypatch.setattr(cards, "may_discard", lambda *_: next(answers))
    place = table.shell.go("train")
    take_from(place, "Eva")
    assert counted(home) == {"": 3, "Ben": 1, "Eva": 1}
    take_from(place, "Eva")
    take_from(place, "You")
    assert (counted(home), place.disputed) == ({"": 2, "Ben": 1}, None)
    assert Players(home).all[the_players().named("Eva")].in_drills() == (4, 10)
