"""The players, and the file of their progress."""

import json
import shutil
import sys
from datetime import date
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from touchmove import storage
from touchmove.i18n import InputError
from touchmove.players.progress import MOMENTS, Moment, NextEvent
from touchmove.players.store import Players

SAMPLES = Path(__file__).parent / "samples"
TODAY = date.today().isoformat()
MOMENT = Moment("4k3/8/8/8/8/8/r7/R3K3 w Q - 0 1", False, "e1e2", ["a1a2"], "Lan – Computer")


def tally(progress, habit, day=None):
    return progress.by_habit([habit], day)[habit]


def answer(players, is_right=True):
    players.record_answer("touch", "4.5", "nothing-binds", is_right)


def test_version_1_is_read(tmp_path):
    shutil.copy(SAMPLES / "players-1.json", tmp_path / "players.json")
    lan = Players(tmp_path).current
    assert (lan.name, tally(lan, "touch"), lan.missed) == ("Lan", (3, 5), {"own-piece": 1})
    assert lan.days == ["2026-03-03", "2026-03-02", "2026-03-01"]


def test_version_1_gains_keys_under_a_number_that_its_release_will_not_save_over(tmp_path):
    path = shutil.copy(SAMPLES / "players-1.json", tmp_path / "players.json")
    expected = json.loads(path.read_text()) | {"version": 2}
    expected["players"]["0a1b2c3d"]["event"] = {"control": "15+10", "elo": 900, "keep_score": False}
    Players(tmp_path).set_event(NextEvent("15+10", 900, keep_score=False))
    assert json.loads(path.read_text()) == expected


def test_version_2_is_read_and_saved_whole(tmp_path):
    path = shutil.copy(SAMPLES / "players-2.json", tmp_path / "players.json")
    players = Players(tmp_path)
    assert players.current.event == NextEvent("15+10", 900, keep_score=False)
    assert [moment.played for moment in players.current.moments.values()] == ["e1e2"]
    players.choose(players.current_id)
    assert json.loads(path.read_text()) == json.loads((SAMPLES / "players-2.json").read_text())


def test_a_moment_rests_longer_each_time_it_is_solved_and_a_miss_starts_it_again():
    moment, asked = MOMENT, []
    for day in range(1, 31):
        if moment.is_due(today := f"2026-03-{day:02}"):
            asked.append(day)
            moment = moment.after(today, day != 4).after(today, True)
    assert asked == [1, 4, 5, 8, 15]


def test_a_moment_that_is_kept_twice_keeps_its_rest(tmp_path):
    players = Players(tmp_path)
    players.keep_moments(players.current_id, [MOMENT])
    players.record_answer(MOMENTS, "", MOMENT.topic, False)
    players.keep_moments(players.current_id, [MOMENT])
    progress = Players(tmp_path).current
    assert ([m.tried for m in progress.moments.values()], progress.missed) == ([TODAY], {})


def test_the_routine_moves_of_an_old_game_do_not_swamp_a_habit(tmp_path):
    players = Players(tmp_path)
    stored = {"touch": (40, 40), "clock": (38, 40), "score": (0, 80), "claims": (1, 7)}
    players.record_game("first", "one", stored)
    assert [tally(players.current, habit) for habit in stored] == [(1, 1), (0, 2), (0, 3), (1, 7)]


def test_the_older_drill_progress_becomes_the_first_players_whole(tmp_path):
    old = shutil.copy(SAMPLES / "drills-1.json", tmp_path / "drills.json")
    Players(tmp_path).add("Omar")
    first, omar = Players(tmp_path).all.values()
    content = json.loads(old.read_text())
    articles = {row.article: {"right": row.right, "asked": row.asked} for row in first.answers}
    assert articles == content["articles"]
    assert (first.missed, tally(first, "king-first")) == (content["missed"], (2, 5))
    assert not omar.answers
    assert old.read_bytes() == (SAMPLES / "drills-1.json").read_bytes()


def test_each_player_has_dated_progress_from_drills_games_and_units(tmp_path):
    players = Players(tmp_path)
    players.rename("Lan")
    answer(players)
    players.add("Omar")
    players.change(lambda progress: progress.units.update(castling=TODAY))
    for _ in range(2):
        players.record_game(players.current_id, "one", {"touch": (8, 9), "score": (0, 0)})
        players.record_game(players.named("lan"), "one", {"touch": (9, 9)})
    lan, omar = Players(tmp_path).all.values()
    assert (tally(lan, "touch"), lan.in_drills(), lan.units) == ((2, 2), (1, 1), {})
    assert (tally(lan, "touch", TODAY), tally(lan, "touch", "2026-03-01")) == ((2, 2), (0, 0))
    assert (tally(omar, "touch", TODAY), omar.units) == ((0, 1), {"castling": TODAY})
    assert Players(tmp_path).current.name == "Omar"


@pytest.mark.parametrize("name", ["", " \n", "LAN ", "N" * 41])
def test_a_name_is_not_empty_taken_or_cut_short(tmp_path, name):
    players = Players(tmp_path)
    players.add("Lan")
    with pytest.raises(InputError):
        players.add(name)
    assert len(Players(tmp_path).all) == 2


def test_removing_the_last_player_leaves_a_fresh_one(tmp_path):
    shutil.copy(SAMPLES / "drills-1.json", tmp_path / "drills.json")
    Players(tmp_path).remove(["first"])
    assert not Players(tmp_path).current.answers


def test_right_answers_work_off_the_misses(tmp_path):
    players = Players(tmp_path)
    for is_right in [False] * 5 + [True] * 2:
        answer(players, is_right)
    progress = Players(tmp_path).current
    assert (tally(progress, "touch"), progress.missed) == ((2, 7), {"nothing-binds": 1})


def test_two_windows_lose_nothing_and_keep_their_own_players(tmp_path):
    one, other = Players(tmp_path), Players(tmp_path)
    other.add("Omar")
    for players in one, other, one:
        answer(players)
    assert [tally(p, "touch") for p in Players(tmp_path).all.values()] == [(2, 2), (1, 1)]


def test_programs_that_write_at_once_keep_every_answer(tmp_path):
    program = f"""
from pathlib import Path
from touchmove.players.store import Players
players = Players(Path({str(tmp_path)!r}))
print(flush=True)
input()
for _ in range(200):
    players.record_answer("touch", "4.5", "nothing-binds", True)
"""
    start = partial(Popen, [sys.executable, "-c", program], stdin=PIPE, stdout=PIPE)
    with start() as one, start() as other:
        for each in one, other:
            each.stdout.readline()
        for each in one, other:
            each.stdin.write(b"\n")
            each.stdin.flush()
    assert tally(Players(tmp_path).current, "touch") == (400, 400)


def test_an_answer_waits_for_a_program_that_keeps_the_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0)
    players = Players(tmp_path)
    with storage.locked(tmp_path / "players.json"):
        answer(players)
        assert "not saved" in players.problem
        assert not players.save()
    assert players.save()
    assert (players.problem, tally(Players(tmp_path).current, "touch")) == ("", (1, 1))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("players.json", b""),
        ("players.json", b"\xff"),
        ("players.json", b"[]"),
        ("players.json", b'{"version": 3, "last": "", "players": {}}'),
        ("players.json", (SAMPLES / "players-1.json").read_bytes().replace(b"03-01", b"13-01")),
        ("players.json", (SAMPLES / "players-1.json").read_bytes().replace(b'"Lan"', b"7")),
        ("players.json", (SAMPLES / "players-1.json").read_bytes().replace(b"units", b"unit")),
        ("drills.json", b'{"version": 1, "articles": [], "missed": {}}'),
        ("drills.json", b'{"version": 1, "articles": {"4.5": {"right": 3, "asked": 2}}}'),
        ("drills.json", b'{"version": 1, "articles": {}, "missed": {"capture": -1}}'),
    ],
)
def test_a_damaged_or_newer_file_is_set_aside(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    players = Players(tmp_path)
    assert f"{name}.set-aside-1" in players.problem
    answer(players)
    assert (tmp_path / f"{name}.set-aside-1").read_bytes() == content
    assert tally(Players(tmp_path).current, "touch") == (1, 1)


def test_an_answer_that_could_not_be_saved_is_saved_with_the_next(tmp_path):
    folder = tmp_path / "data"
    players = Players(folder)
    folder.write_text("a file in place of the folder")
    answer(players)
    assert "could not be saved" in players.problem
    assert tally(players.current, "touch") == (1, 1)
    folder.unlink()
    answer(players)
    assert (players.problem, tally(Players(folder).current, "touch")) == ("", (2, 2))


def test_a_class_is_listed_by_the_alphabet_without_an_unused_first_player(tmp_path):
    players = Players(tmp_path)
    for name in "Zoe", "Đức", "Ân", "Bo":
        players.add(name)
    assert [player.name for player in players.listed.values()] == ["Ân", "Bo", "Đức", "Zoe"]


def test_a_game_does_not_hide_that_the_file_was_set_aside(tmp_path):
    (tmp_path / "players.json").write_text("[]")
    players = Players(tmp_path)
    players.record_game(players.current_id, "one", {"touch": (8, 9)})
    assert "set-aside" in players.problem


def test_a_copy_of_the_file_outlasts_a_removal(tmp_path):
    players = Players(tmp_path)
    players.add("Lan")
    answer(players)
    players.remove([players.current_id])
    assert not Players(tmp_path).named("Lan")
    (tmp_path / "players.json.before-1").replace(tmp_path / "players.json")
    assert tally(Players(tmp_path).current, "touch") == (1, 1)
