"""The file that carries players, games and lessons to another computer."""

import base64
import gzip
import json
import shutil
from pathlib import Path
from random import Random

import chess
import pytest
from msgspec import to_builtins
from PySide6.QtWidgets import QMessageBox

from pupil import Pupil, choose_file
from support import TESTS
from table import open_dialog
from touchmove.i18n import InputError
from touchmove.lessons.library import load_library
from touchmove.lessons.seminar import load_seminars
from touchmove.players import parcel
from touchmove.players.progress import MOMENTS, Moment
from touchmove.players.store import player_of, the_players
from touchmove.record import archive, lines
from touchmove.record.setup import Opponent, Setup

SAMPLE = Path(__file__).with_name("parcel-1.touchpack")
LESSON = (TESTS / "lessons" / "version-1.touchmove").read_bytes()


def take_in(path, *, join=False):
    carried = parcel.read(path)
    return parcel.take_in(carried, path.name, parcel.namesakes(carried) if join else {})


@pytest.fixture
def at(tmp_path, monkeypatch):
    """Go to the computer of that name. Returns its folder."""

    def at(name):
        monkeypatch.setenv("TOUCHMOVE_HOME", str(tmp_path / name))
        return tmp_path / name

    return at


@pytest.fixture
def carry(at, tmp_path):
    def carry(source, target, ids=None, *, join=False):
        at(source)
        (path := tmp_path / "stick.touchpack").write_bytes(parcel.pack(ids))
        at(target)
        return take_in(path, join=join)

    return carry


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def game(folder, name, player_id):
    setup = Setup(opponent=Opponent(chess.BLACK), players={"White": player_id})
    return write(
        folder / "games" / f"{name}.jsonl", lines.make_header(setup, "2026-03-01T10:00:00")
    )


def answer(times):
    for _ in range(times):
        the_players().record_answer("touch", "4.3", "own-piece", True)


def counts():
    return {p.name: p.in_drills().asked for p in the_players().listed.values()}


def contents(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_version_1_is_read(home):
    assert "New games: 1." in take_in(SAMPLE)
    assert (counts(), the_players().groups) == ({"Lan": 4}, ["5A"])
    assert [lesson.id for lesson in load_library().own] == ["mine.touchmove"]


def test_there_and_back_counts_each_answer_once_wherever_it_was_given(at, carry):
    at("home")
    the_players().rename("Lan")
    answer(3)
    at("club")
    answer(1)
    carry("home", "club")
    the_players().choose(the_players().named("Lan"))
    answer(2)
    at("home")
    answer(4)
    for _ in range(2):
        carry("club", "home")
        assert counts() == {"": 1, "Lan": 9}
        carry("home", "club")
        assert counts() == {"": 1, "Lan": 9}


def test_a_moment_rests_from_its_latest_try(at, carry):
    moment = Moment("4k3/8/8/8/8/8/r7/R3K3 w - - 0 1", False, "e1f1", ["a1a2"], "")
    at("home")
    the_players().keep_moments("first", [moment])
    carry("home", "club")
    the_players().record_answer(MOMENTS, "", moment.topic, True)
    for way in ("home", "club"), ("club", "home"):
        carry(*way)
        assert the_players().current.moments[moment.topic].solved == 1


def test_two_children_of_one_name_stay_two(at, carry):
    for place, times in ("home", 1), ("club", 2):
        at(place)
        the_players().add("Lan")
        answer(times)
    for _ in range(2):
        carry("home", "club")
        assert counts() == {"Lan": 2, "Lan 2": 1}


def test_one_child_who_was_entered_on_both_computers_is_joined_with_her_games(at, carry):
    home = at("home")
    the_players().rename("Lan")
    answer(3)
    mine = game(home, "mine", "first").read_bytes()
    club = at("club")
    the_players().enrol(["Lan", "Omar"], "5A")
    the_players().choose(lan := the_players().named("Lan"))
    answer(2)
    for _ in range(2):
        carry("home", "club", join=True)
        assert (counts(), the_players().current.group) == ({"Lan": 5, "Omar": 0}, "5A")
        (summary,) = archive.summaries()
        assert player_of(summary.setup, chess.WHITE, the_players()) == lan
        carry("club", "home", [lan], join=True)
        assert counts() == {"Lan": 5}
    assert [path.read_bytes() for path in (home / "games").iterdir()] == [mine]
    assert len(list((club / "games").iterdir())) == 1


def test_two_who_were_kept_apart_are_never_joined_on_the_way_back(at, carry):
    for place in "home", "club":
        at(place)
        the_players().add("Lan")
    carry("home", "club")
    carry("club", "home", join=True)
    assert list(counts()) == ["Lan", "Lan 2"]


@pytest.mark.parametrize(
    ("pressed", "after"),
    [
        ("Yes, join their progress", {"Lan": 5}),
        ("No, keep both", {"Lan": 1, "Lan 2": 4}),
        ("Cancel", {"Lan": 1}),
    ],
)
def test_the_user_says_whether_a_namesake_is_the_same_child(table, home, pressed, after):
    the_players().rename("Lan")
    answer(1)
    table.window.open_path(SAMPLE)
    box = open_dialog(table.window, QMessageBox)
    assert "both have Lan." in box.text()
    Pupil(table).push(next(each for each in box.buttons() if each.text().endswith(pressed)))
    assert counts() == after
    assert (home / "players.json.before-1").exists() == pressed.startswith("Yes")


def test_a_player_takes_his_own_games_and_they_stay_his(at, carry):
    home = at("home")
    the_players().rename("Lan")
    the_players().add("Omar")
    mine = game(home, "mine", "first").read_bytes()
    game(home, "omars", the_players().current_id)
    write(home / "lessons" / "a.touchmove", LESSON)
    club = at("club")
    the_players().rename("Coach")
    carry("home", "club", ["first"])
    assert set(contents(club)) == {"players.json", "games/mine.jsonl"}
    (summary,) = archive.summaries()
    assert player_of(summary.setup, chess.WHITE, the_players()) == the_players().named("Lan")

    more = b'{"tags":{"Event":"Club night"}}\n'
    write(summary.path, summary.path.read_bytes() + more)
    assert "New games: 0." in carry("home", "club", ["first"])
    assert "New games: 0." in carry("club", "home")
    assert (home / "games" / "mine.jsonl").read_bytes() == mine + more


def test_a_released_folder_arrives_whole_and_once_without_its_settings(at, carry):
    home = shutil.copytree(TESTS / "released" / "5ee55c6", at("home"))
    write(home / "engines.json", b'{"version": 1, "engines": ["/opt/engine"]}')
    write(home / "reports" / "a.json", b"{}")
    write(home / "games" / "old.jsonl.deleted", b"gone")
    before = contents(home)
    progress = [to_builtins(player) for player in the_players().all.values()]
    club = at("club")
    for _ in range(2):
        carry("home", "club")
        carry("club", "home")
    folders = "games/2", "lessons/", "seminars/", "reports/"
    assert set(contents(club)) == {"players.json", *(n for n in before if n.startswith(folders))}
    assert contents(home) | {"players.json": before["players.json"]} == before
    at("club")
    assert [to_builtins(player) for player in the_players().all.values()][1:] == progress


def test_a_clashing_file_keeps_both_and_a_seminar_keeps_its_own_lesson(at, carry):
    home, club = at("home"), at("club")
    write(home / "lessons" / "a.touchmove", LESSON)
    write(home / "seminar.toml", b'version = 1\nlessons = ["a.touchmove"]\n')
    write(club / "lessons" / "a.touchmove", b"# The club's own.\n" + LESSON)
    write(club / "lessons" / ".old" / "a.touchmove", LESSON)
    for place in home, club:
        write(place / "reports" / "r.json", place.name.encode())
    assert "reports: 3." in carry("home", "club")
    assert "reports: 0." in carry("home", "club")
    (seminar,) = load_seminars()[0].values()
    assert [lesson.id for lesson in seminar.lessons(load_library())] == ["a 2.touchmove"]
    assert [contents(club)[f"reports/{n}.json"] for n in ("r", "r 2")] == [b"club", b"home"]
    assert "reports: 2." in carry("club", "home")


def altered(**keys):
    return gzip.compress(
        json.dumps(json.loads(gzip.decompress(SAMPLE.read_bytes())) | keys).encode()
    )


def holding(name):
    return altered(files={name: base64.b64encode(LESSON).decode()})


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"1. e4 e5 *", "damaged"),
        (lambda: SAMPLE.read_bytes()[:-5], "damaged"),
        (lambda: gzip.compress(b"[" * 100_000), "damaged"),
        (lambda: altered(format="another"), "damaged"),
        (lambda: altered(players={"a": {"name": "Lan"}}), "damaged"),
        (lambda: altered(version=2, players=7), "newer"),
        (lambda: holding("settings.json"), "damaged"),
        (lambda: holding("engines/stockfish"), "damaged"),
        (lambda: holding("lessons/../../a.touchmove"), "damaged"),
        (lambda: holding("/lessons/a.touchmove"), "damaged"),
        (lambda: altered(files={f"games/{n}.jsonl": "" for n in range(20_001)}), "at most"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_changes_nothing(tmp_path, data, said):
    path = write(tmp_path / "a.touchpack", data())
    with pytest.raises(InputError, match=said):
        take_in(path)
    assert set(contents(tmp_path)) == {"a.touchpack"}


def test_a_file_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(parcel, "_MOST_BYTES", 100)
    with pytest.raises(InputError, match="at most"):
        take_in(SAMPLE)


def test_a_name_that_another_system_would_misread_stays_in_its_folder(tmp_path, home):
    take_in(write(tmp_path / "a.touchpack", holding("lessons/C:\\..\\x?/nul.touchmove")))
    assert set(contents(home)) == {"players.json", "lessons/C .. x/lesson.touchmove"}


def test_a_changed_byte_is_noticed_and_a_changed_text_never_crashes(at, tmp_path):
    chance, whole = Random(0), SAMPLE.read_bytes()
    text = gzip.decompress(whole)
    for number in range(150):
        folder, data = at(f"home-{number}"), bytearray(text if number % 2 else whole)
        data[chance.randrange(10, len(data))] ^= 1 << chance.randrange(7)
        path = write(tmp_path / "a.touchpack", gzip.compress(data) if number % 2 else data)
        try:
            take_in(path)
        except InputError:
            assert not folder.exists()
        else:
            assert number % 2 or counts() == {"Lan": 4}


def test_a_class_is_saved_by_mouse_and_opens_from_the_file_menu(table, tmp_path):
    players, pupil = the_players(), Pupil(table)
    players.enrol(["Lan", "Omar"], "5A")
    pupil.push(table.shell.go("train").coach)
    table.pick(pupil.page.carry.menu(), "Save this class…")
    choose_file(table, tmp_path / "5A")
    players.remove([players.named("Lan")])
    table.shell.show_board()
    table.window.open_path(tmp_path / "5A.touchpack")
    assert "Players in it: 2. New players: 1." in table.shell.notice
    assert pupil.page.table.item(0, 0).text() == "Lan"
