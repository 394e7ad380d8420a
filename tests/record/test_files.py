"""The folder of games: what is written when, which game is the latest, and how each is listed."""

import errno
import json
import os
import threading

import chess
import pytest

from touchmove.i18n import InputError
from touchmove.laws.acts import parse_act
from touchmove.play.controller import Controller
from touchmove.record import archive, lines
from touchmove.record import file as recording
from touchmove.record.file import Record
from touchmove.record.history import Amended, TakeBack, Written
from touchmove.record.setup import Setup

E4 = chess.Move.from_uci("e2e4")
MATED = chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b")


def begun(setup=None):
    controller = Controller(setup or Setup(tournament=True, watched=False), now=lambda: 0)
    record = Record.begin(controller.setup, controller.opening)
    controller.keep = record.append
    record.flush()
    return controller, record


def play(controller, hand):
    for word in hand.split():
        controller.act(parse_act(word))


def stored(hand, *entries, setup=None):
    controller, record = begun(setup)
    play(controller, hand)
    for entry in entries:
        record.append(entry)
    record.close(keep_blank=True)
    return record.path


def refuse(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("setup", "entries", "is_kept"),
    [
        (Setup(), [], False),
        (Setup(), [Amended({"wooden": True})], False),
        (Setup(), [Amended({"tags": {"White": "An"}}), Amended({"wooden": True})], True),
        (Setup(), [Written(0, "e4"), Written(0, "d4")], True),
        (Setup(), [Written(0, "e4"), Amended({"wooden": True})], True),
        (Setup(moves=(E4,)), [], True),
        (Setup(tags={"White": "An"}), [], True),
        (Setup(board=MATED), [], True),
    ],
)
def test_a_game_in_which_nothing_was_set_up_or_done_leaves_no_file(setup, entries, is_kept):
    _, record = begun(setup)
    for entry in entries:
        record.append(entry)
    assert not record.is_unsaved and record.error is None
    record.close()
    assert record.path.exists() == is_kept


def test_a_blank_game_is_kept_on_request_and_is_never_called_unsaved():
    assert stored("").exists()
    record = Record.begin(Setup())
    record.close()
    assert (record.is_unsaved, record.path, record.pointer_failures) == (False, None, 0)


def test_what_the_disk_refused_is_written_at_the_close(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "FileIO", refuse)
        controller, record = begun()
        play(controller, "e2-e4 clock")
        record.make_latest()
        assert (record.is_unsaved, record.error.errno, archive.latest()) == (
            True,
            errno.ENOSPC,
            None,
        )
    record.close()
    assert (record.error, archive.summary(archive.latest()).plies) == (None, 1)


def test_a_write_that_takes_one_byte_is_finished_and_a_mended_fault_makes_the_game_latest(
    monkeypatch,
):
    class Slow(recording.FileIO):
        def write(self, data):
            return super().write(data[:1])

    monkeypatch.setattr(recording, "FileIO", Slow)
    controller, record = begun()
    other = stored("d2-d4")
    play(controller, "e2-e4")
    assert archive.latest() == other
    with monkeypatch.context() as patch:
        patch.setattr(Slow, "write", refuse)
        play(controller, "clock")
    play(controller, "e7")
    record.close()
    assert (archive.latest(), len(archive.read(record.path, whole=True).events)) == (record.path, 3)


@pytest.mark.skipif(os.name == "nt", reason="An open file cannot be deleted.")
@pytest.mark.parametrize("left", [None, b"", b"x" * 9999], ids=["deleted", "emptied", "longer"])
def test_after_another_program_has_been_at_the_file_the_game_goes_on_in_a_new_one(left):
    controller, record = begun()
    play(controller, "e2-e4 clock")
    first = record.path
    first.unlink() if left is None else first.write_bytes(left)
    play(controller, "e7-e5 clock")
    record.close()
    assert (first.read_bytes() if first.exists() else None) == left
    assert archive.latest() == record.path != first
    assert len(archive.read(record.path, whole=True).game.plies) == 2
    assert len(record.path.stem) == len("20261231-235959-01234567")


def test_the_pointer_is_tried_three_times_and_only_at_a_move(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("touchmove.storage.replacing", refuse)
        controller, record = begun()
        failures = []
        for act in ["e2-e4", "clock", "e7-e5", "clock", "a2-a3", "clock", "a7-a6", "clock"]:
            play(controller, act)
            failures.append(record.pointer_failures)
        assert failures == [1, 2, 2, 3, 3, 3, 3, 3]
    record.make_latest()
    record.close()
    assert record.pointer_failures == 0


def test_a_move_does_not_take_the_pointer_from_a_later_game():
    controller, record = begun()
    later = stored("d2-d4")
    play(controller, "e2-e4 clock")
    record.close()
    assert archive.latest() == later


@pytest.mark.parametrize(
    ("hand", "times"),
    [("e2 e2-e4 offer", 0), ("e2-e4 clock e7", 1), ("resign", 1), ("g1-g3 clock claim:illegal", 2)],
)
def test_the_disk_is_waited_for_only_when_the_moves_or_the_result_change(hand, times, monkeypatch):
    asked = []
    monkeypatch.setattr(recording, "_syncer", lambda: asked.append)
    path = stored(hand, Written(0, "e4"))
    assert asked == [(path, recording.latest_pointer())] * times


def test_that_wait_is_on_one_thread_which_outlasts_a_missing_file(monkeypatch, tmp_path):
    done, threads = threading.Semaphore(0), set()

    def synced(folder):
        if folder == tmp_path:
            threads.add(threading.current_thread())
            done.release()

    monkeypatch.setattr("touchmove.storage.sync_folder", synced)
    for _ in range(2):
        recording._syncer()((tmp_path / "gone", tmp_path / "latest"))
        assert done.acquire(timeout=10)
    assert [thread.daemon for thread in threads] == [True]


@pytest.mark.parametrize("content", [b"gone.jsonl", b"", b"\xff", b"\0"])
def test_a_pointer_to_nothing_is_no_latest_game(content):
    stored("e2")
    recording.latest_pointer().write_bytes(content)
    assert archive.latest() is None


def test_reopening_makes_a_game_the_latest_and_keeps_other_windows_out():
    path, _ = stored("e2"), stored("d2")
    record = archive.reopen(path).record
    for use in archive.reopen, archive.delete:
        with pytest.raises(archive.InUseError):
            use(path)
    record.close()
    assert archive.latest() == path


@pytest.mark.parametrize("other", ["0", "z"])
def test_whichever_game_was_the_latest(other):
    path = stored("e2")
    (recording.games_folder() / other).touch()
    recording.latest_pointer().write_text(other)
    archive.reopen(path).record.close()
    assert archive.latest() == path


def test_games_are_listed_newest_first_and_a_deleted_one_can_come_back():
    paths = [stored("e2").rename(recording.games_folder() / f"{day}.jsonl") for day in (2, 3, 1)]
    undo = archive.delete(paths[0])
    assert [each.path.stem for each in archive.summaries()] == ["3", "1"]
    assert paths[0].with_name("2.jsonl.deleted").exists()
    undo()
    assert [each.path.stem for each in archive.summaries()] == ["3", "2", "1"]
    with pytest.raises(InputError):
        archive.delete(paths[0].with_name("gone.jsonl"))


@pytest.mark.parametrize(
    ("hand", "entries", "setup", "listed"),
    [
        ("", [], None, (0, "*")),
        ("", [], Setup(board=MATED), (0, "1-0")),
        ("arbiter:come", [], Setup(board=MATED), (0, "1-0")),
        ("e7", [], Setup(moves=(E4,), source="1. e4 1-0"), (1, "*")),
        ("", [Written(0, "e4")], Setup(moves=(E4,), source="1. e4 1-0"), (1, "1-0")),
        ("e2-e4 clock e7-e5 clock", [TakeBack(1)], None, (1, "*")),
        ("e2-e4 clock e7-e5 clock g1", [], None, (2, "*")),
        ("e2-e4 clock g8-g6 clock claim:illegal", [], None, (1, "*")),
        ("e2-e4 clock resign", [Written(0, "e4")], None, (1, "1-0")),
    ],
)
def test_how_far_a_listed_game_has_got(hand, entries, setup, listed):
    summary = archive.summary(stored(hand, *entries, setup=setup))
    assert (summary.plies, summary.result) == listed


def test_a_listed_game_has_the_names_last_given():
    path = stored("e2", Amended({"tags": {"White": "An"}}), Amended({"tags": {"White": "Bao"}}))
    assert archive.summary(path).setup.name(chess.WHITE) == "Bao"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda p: p.unlink(), "cannot be read"),
        (lambda p: p.write_bytes(b""), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes().replace(b'"version":2', b'"version":3')), "newer"),
    ],
)
def test_a_record_that_cannot_be_read_is_listed_as_such_and_says_why(change, words):
    change(path := stored("e2"))
    assert archive.summary(path) == archive.Summary(path, None, "", 0, "*")
    was_there = path.exists()
    for use in archive.read, archive.reopen:
        with pytest.raises(InputError, match=words):
            use(path)
    assert path.with_name(f"{path.name}.set-aside-1").exists() == was_there


def test_a_damaged_record_that_cannot_be_set_aside_is_named_where_it_is(monkeypatch):
    (path := stored("e2")).write_bytes(b"[]\n")
    monkeypatch.setattr("touchmove.storage.set_aside", refuse)
    with pytest.raises(InputError, match=path.name):
        archive.reopen(path)


def test_a_record_of_exactly_100_mb_is_not_too_large(monkeypatch):
    path = stored("e2")
    monkeypatch.setattr(archive, "_MOST_MB", 1)
    path.write_bytes(path.read_bytes().ljust(2**20))
    assert archive.read(path).events
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(InputError, match="at most 1 MB"):
        archive.read(path)


@pytest.mark.parametrize("line", range(1, 8))
@pytest.mark.parametrize(
    "damage",
    [
        lambda row: row | {"ply": row["ply"] + 1},
        lambda row: row | {"plies": row["plies"] + 1},
        lambda row: row | {"plies": abs(row["plies"] - 1)},
        lambda row: (
            row
            | {
                "change": row["change"]
                | {"kept": 0, "played": ["a1a8"] * row["plies"] or ["--", "--"]}
            }
        ),
        lambda row: {"take_back": row["ply"] + 1},
        lambda row: [],
    ],
)
def test_a_game_is_had_up_to_the_line_that_is_damaged(line, damage):
    path = stored("e2-e4 clock e7-e5 clock g1-f3 clock b8")
    rows = [json.loads(each) for each in path.read_bytes().splitlines()]
    rows[line] = damage(rows[line])
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert len(archive.read(path).events) == line - 1
    with pytest.raises(InputError, match="damaged"):
        archive.read(path, whole=True)
    found = archive.reopen(path)
    found.record.close()
    assert f"line {line + 1}." in found.message
    assert len(archive.read(found.record.path, whole=True).events) == line - 1


@pytest.mark.parametrize("ply", [0, 1, 2])
def test_a_take_back_to_any_ply_so_far_is_in_step(ply):
    path = stored("e2-e4 clock e7-e5 clock", TakeBack(ply), TakeBack(ply))
    assert len(archive.read(path, whole=True).game.plies) == ply


@pytest.mark.parametrize("cut", [0, 1, 2, 9])
def test_a_torn_line_is_cut_off_and_a_whole_one_is_ended(cut):
    path = stored("e2 e2-e4")
    whole = path.read_bytes().splitlines(keepends=True)
    os.truncate(path, path.stat().st_size - cut)
    record = archive.reopen(path).record
    record.append(note := Written(0, "e4"))
    record.close()
    assert record.path == path
    assert path.read_bytes() == b"".join([*whole[: 3 if cut < 2 else 2], lines.make_entry(note)])
