"""A user's folder, as each release wrote it, opens whole."""

import json
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import chess
import pytest
from msgspec import to_builtins

from table import Table
from touchmove.laws import Reason
from touchmove.laws.acts import make_act
from touchmove.lessons.library import load_library
from touchmove.lessons.playing import play, replayed
from touchmove.lessons.recording import from_incident
from touchmove.lessons.seminar import load_seminars
from touchmove.play.controller import Controller
from touchmove.players.store import Players
from touchmove.record import archive
from touchmove.widgets.settings import Settings

HERE = Path(__file__).parent


def having(name):
    return sorted(path.parent.name for path in HERE.glob(f"*/{name}"))


@pytest.fixture(params=having("games.expected.jsonl"))
def release(request, home):
    shutil.copytree(HERE / request.param, home)
    return HERE / request.param


def read_toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def expected_games(release):
    return map(json.loads, (release / "games.expected.jsonl").read_text().splitlines())


def as_listed(path, game):
    return {
        "file": path.name,
        "fen": game.turn.board.fen(),
        "plies": len(game.plies),
        "result": game.result,
        "touched": [chess.square_name(square) for square in game.turn.touches],
    }


@pytest.mark.parametrize("stricter", [False, True], ids=["today", "if all positions were dead"])
def test_every_game_reopens_as_it_was_and_its_file_is_kept(release, home, monkeypatch, stricter):
    if stricter:
        monkeypatch.setattr(
            "touchmove.laws.endings.ending_of",
            lambda board, *_: Reason.CHECKMATE if board.is_checkmate() else Reason.DEAD_POSITION,
        )
    for row in expected_games(release):
        path = home / "games" / row["file"]
        if stricter and len(path.read_bytes().splitlines()) == 1:
            continue  # With no act, version 1 did not say whether the game was over.
        found = archive.reopen(path)
        found.record.close()
        assert (as_listed(path, found.history.game), found.message) == (row, "")
        kept = path.with_name(f"{path.name}.original-1") if release.name == "8405b18" else path
        assert kept.read_bytes() == (release / "games" / row["file"]).read_bytes()


def test_every_game_is_listed_and_comes_to_the_board(release, home, qtbot):
    rows = list(expected_games(release))
    listed = {summary.path.name: summary.plies for summary in archive.summaries()}
    assert listed == {row["file"]: row["plies"] for row in rows}
    with closing(Table(qtbot)) as table:
        for row in rows:
            table.live.reopen(path := home / "games" / row["file"])
            assert as_listed(path, table.game) == row


def test_a_breach_that_stood_still_stands_in_the_review_and_in_its_lesson(release, home):
    count = 0
    for row in expected_games(release):
        found = archive.reopen(home / "games" / row["file"])
        found.record.close()
        controller = Controller(found.history)
        for index, event in enumerate(controller.events):
            if any(ruling.reason is Reason.BREACH_STANDS for ruling in event.rulings):
                before = controller.game_before(index)
                count += before.watched
                assert replayed(before, [event], tournament=True).game.breach
                slides = play(from_incident(controller, index))
                assert any(slide.scenes[0].game.breach for slide in slides)
    assert count


def test_every_lesson_is_still_there_and_plays(release, home):
    library = load_library()
    assert library.faults == ()
    for lesson_id in (release / "lesson-ids.txt").read_text(encoding="utf-8").splitlines():
        assert play(library.find(lesson_id)), lesson_id
    for path in (release / "lessons").iterdir():
        stored, lesson = read_toml(path), library.find(path.name)
        assert (lesson.title, lesson.caption) == (stored["title"], stored.get("caption", ""))
        assert [step.caption for step in lesson.steps] == [
            step.get("caption", "") for step in stored["step"]
        ]
        assert [" ".join(map(make_act, step.acts)) for step in lesson.steps] == [
            step.get("acts", "") for step in stored["step"]
        ]
        assert (home / "lessons" / path.name).read_bytes() == path.read_bytes()


def test_the_seminar_keeps_its_lessons_in_their_order(release):
    (path,) = *release.glob("seminar.toml"), *release.glob("seminars/*")
    stored, library = read_toml(path), load_library()
    links = stored.get("lessons") or [row["id"] for row in stored["lesson"]]
    seminars, faults = load_seminars()
    (seminar,) = seminars.values()
    assert faults == []
    assert [lesson.title for lesson in seminar.lessons(library)] == [
        read_toml(own)["title"]
        if (own := release / "lessons" / link).exists()
        else library.find(link).title
        for link in links
    ]
    assert (seminar.title, seminar.lecturer, seminar.date) == (
        stored.get("seminar", "My seminar"),
        stored.get("lecturer", ""),
        stored.get("date", ""),
    )


@pytest.mark.parametrize("release", having("drills.json"), indirect=True)
def test_the_drill_progress_is_kept(release, home):
    stored, players = json.loads((release / "drills.json").read_text()), Players(home)
    progress = players.current
    articles = {row.article: {"right": row.right, "asked": row.asked} for row in progress.answers}
    assert (articles, progress.missed) == (stored["articles"], stored["missed"])
    assert not players.problem


@pytest.mark.parametrize("release", having("players.json"), indirect=True)
def test_every_player_is_kept_and_is_saved_again_whole(release, home):
    stored, players = json.loads((release / "players.json").read_text()), Players(home)
    assert (players.current_id, players.problem) == (stored["last"], "")
    assert to_builtins(players.all) == stored["players"]
    players.choose("first")
    assert json.loads((home / "players.json").read_text()) == stored | {
        "last": "first",
        "version": 2,
    }


def test_the_settings_are_kept(release):
    stored, settings = json.loads((release / "settings.json").read_text()), Settings()
    assert not settings.problem
    for name, value in stored["preferences"].items():
        assert getattr(settings.current, name) == value
    for name, value in stored["remembered"].items():
        assert settings.recall(name, type(value)()) == value
