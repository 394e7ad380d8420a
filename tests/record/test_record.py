"""Nothing is lost: not by a kill, a second window, a damaged file or a full disk."""

import errno
import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing

import chess
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from support import TESTS
from table import Table
from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError
from touchmove.laws import Reason, Regulations
from touchmove.laws.acts import parse_act
from touchmove.play.controller import Controller
from touchmove.record import archive, lines
from touchmove.record import file as recording
from touchmove.record.file import Record
from touchmove.record.history import Noted, Written
from touchmove.record.setup import Opponent, Setup
from touchmove.record.spelling import make_regulations, parse_regulations

TIMED = Setup(tournament=True, control=parse_time_control("40/90,30+30"))


def recorded(script, setup=TIMED):
    controller, record = Controller(setup, now=lambda: 0), Record.begin(setup)
    controller.keep = record.append
    for word in script.split():
        controller.act(parse_act(word))
    record.close()
    return controller, record.path


def as_stored(events):
    return [json.loads(lines.make_entry(event)) for event in events]


def reopened(path):
    found = archive.reopen(path)
    found.record.close()
    return found


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_no_finished_act(seed):
    command = [sys.executable, TESTS / "record" / "play_until_killed.py", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        lines = [process.stdout.readline() for _ in range(random.Random(seed).randrange(2, 60))]
        process.kill()
        finished = int(b"".join([*lines, process.stdout.read()]).split()[-1])
    found = reopened(archive.latest())
    assert finished <= len(found.history.events) <= finished + 1
    assert not found.message


def test_the_window_comes_back_paused_with_the_touch_binding(table, qtbot):
    table.set_up(tournament=True, clock="90+30")
    table.play("e2e4")
    table.click("g8")
    table.window.close()
    with closing(Table(qtbot)) as again:
        assert (again.sans, again.controller.paused) == (["e4"], True)
        assert {move.uci() for move in again.game.allowed} == {"g8f6", "g8h6"}
        assert "the knight on g8" in again.sentence


def test_two_windows_keep_two_games(table, qtbot):
    table.play("e2e4")
    with closing(Table(qtbot)) as second:
        assert second.sans == []
        second.play("d2d4", "d7d5")
        with pytest.raises(InputError, match="another window"):
            second.live.reopen(table.live.record.path)
    assert sorted(summary.plies for summary in archive.summaries()) == [1, 2]


@pytest.mark.parametrize(
    "script",
    [
        "wait:12.5 e2-e4 clock e7-e5 no-clock g1",
        "g1 e2-e4 clock",
        "g1 e2-e4 clock claim:touch",
        "e2-e5 clock e2-e4 offer clock",
        "claim:draw:g1f3",
        "e2-e4 resign",
        "e2-e4 resign sign:1/2-1/2",
        "arbiter:leave g1-g3 clock e7-e5 clock b1",
        "arbiter:leave g1-g3 clock e7-e5 clock arbiter:come",
        "arbiter:leave wait:9000 e2-e4 clock arbiter:add:black:60",
        "f2-f3 clock e7-e5 clock g2-g4 clock d8-h4",
    ],
)
def test_a_record_leads_back_to_the_same_state(script):
    controller, path = recorded(script)
    found = reopened(path).history
    assert as_stored(found.events) == as_stored(controller.events)
    for field in "moves", "allowed", "arbiter", "clock", "offences", "standing_offer", "outcome":
        assert getattr(found.game, field) == getattr(controller.game, field)
    assert [ply.san for ply in found.game.plies] == [ply.san for ply in controller.game.plies]
    assert found.game.plies[-1:] == controller.game.plies[-1:]
    assert [i.reason for i in found.game.incidents] == [i.reason for i in controller.game.incidents]
    assert next(archive.summaries()).result == controller.game.result


def test_a_change_in_the_rules_cannot_rewrite_an_old_game():
    _, path = recorded("e2-e4 clock e7-e5 clock resign")
    # As if today's rules made something else of every act.
    path.write_text(
        path.read_text().replace('"act":"e2-e4"', '"act":"a2"').replace('"resign"', '"a2"')
    )
    game = reopened(path).history.game
    assert ([ply.san for ply in game.plies], game.result) == (["e4", "e5"], "0-1")


@pytest.mark.parametrize("script", ["", "e2-e4", "e2-e4 clock", "e2-e4 clock g8 e7-e5 clock a2"])
def test_a_stronger_dead_position_test_does_not_end_an_unfinished_record(script, monkeypatch):
    controller, path = recorded(script or "offer")
    monkeypatch.setattr("touchmove.laws.endings.ending_of", lambda *_: Reason.DEAD_POSITION)
    game = reopened(path).history.game
    assert (game.result, game.moves) == ("*", controller.game.moves)
    assert game.turn.table == controller.game.turn.table
    assert game.turn.touches == controller.game.turn.touches


def test_a_move_is_synced_to_the_disk_aside(monkeypatch, qtbot):
    synced = set()
    monkeypatch.setattr("touchmove.storage.sync", lambda file: synced.add(os.fstat(file).st_ino))
    _, path = recorded("e2-e4 clock")
    qtbot.waitUntil(lambda: path.stat().st_ino in synced)


def test_a_torn_last_line_loses_nothing_else():
    _, path = recorded("e2-e4 clock e7-e5 clock")
    path.write_bytes(path.read_bytes()[:-9])
    found = archive.reopen(path)
    controller = Controller(found.history)
    controller.keep = found.record.append
    controller.act(parse_act("clock"))
    found.record.close()
    assert len(reopened(path).history.game.plies) == 2


@pytest.mark.parametrize("ending", [b"", b"\r\n\r\n \r\n"])
def test_a_record_that_an_editor_has_saved_is_whole(ending):
    _, path = recorded("e2-e4 clock e7-e5 clock")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().strip() + ending)
    found = archive.reopen(path)
    found.record.append(Written(1, "e5"))
    found.record.close()
    controller = reopened(path).history
    assert (len(controller.game.plies), controller.sheet) == (2, {1: "e5"})


def test_a_damaged_record_is_set_aside_and_restored_as_far_as_it_goes():
    _, path = recorded("e2-e4 clock e7-e5 clock g1-f3 clock")
    path.write_bytes(
        damaged := path.read_bytes().replace(b'"played":["e7e5"]', b'"played":["e7e4"]')
    )
    found = reopened(path)
    assert "line 5" in found.message
    assert len(found.history.game.plies) == 1
    assert path.with_name(f"{path.name}.set-aside-1").read_bytes() == damaged
    assert archive.latest() == found.record.path


@pytest.mark.parametrize(
    ("old", "new", "words"), [(b'"version":2', b'"version":3', "newer"), (b"{", b"\xff", "damaged")]
)
def test_an_unreadable_record_is_set_aside_with_a_message(qtbot, old, new, words):
    _, path = recorded("e2-e4 clock")
    path.write_bytes(content := path.read_bytes().replace(old, new))
    with closing(Table(qtbot)) as table:
        assert words in table.shell.play.panels.notice.label.text()
        table.play("d2d4")
    assert path.with_name(f"{path.name}.set-aside-1").read_bytes() == content


def test_a_file_too_large_for_a_record_is_refused_and_left_alone():
    _, path = recorded("e2-e4 clock")
    os.truncate(path, size := (100 << 20) + 1)
    for use in archive.read, archive.reopen:
        with pytest.raises(InputError, match="at most 100 MB"):
            use(path)
    assert (archive.summary(path).setup, path.stat().st_size) == (None, size)


def test_no_wrong_value_in_a_record_gets_past_the_reader():
    _, path = recorded("e1-g1 clock e2-e4 clock g8 e7-e5 clock claim:touch g8")
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    chance = random.Random(1)
    refused = 0
    for _ in range(300):
        changed = json.loads(json.dumps(rows))
        row = chance.choice(changed)
        row[chance.choice(list(row))] = chance.choice([None, -1, 0, 7, "", "x", [], {}, [1], 1e99])
        path.write_text("".join(json.dumps(row) + "\n" for row in changed))
        try:
            assert reopened(path).history.game.turn.board.is_valid()
        except InputError:
            refused += 1
    assert 0 < refused < 100


def test_a_full_disk_is_reported_and_the_record_catches_up(table, monkeypatch):
    class FullFile(recording.FileIO):
        room = 500

        def write(self, data):
            if not FullFile.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            written = super().write(data[: FullFile.room])
            FullFile.room -= written
            return written

    monkeypatch.setattr(recording, "FileIO", FullFile)
    table.set_up()
    table.play("e2e4", "e7e5")
    assert "No space left on device" in table.live.notice
    FullFile.room = 10**6
    table.play("g1f3")
    path = table.live.record.path
    table.window.close()
    assert len(reopened(path).history.game.plies) == 3


def test_play_goes_on_where_nothing_can_be_written(qtbot, home):
    home.write_text("a file is in the folder's way")
    with closing(Table(qtbot)) as table:
        table.play("e2e4")
        assert "cannot be saved" in table.live.notice
        assert table.sans == ["e4"]


def test_an_unsaved_game_outlasts_a_new_game_and_a_quit(qtbot, home, monkeypatch):
    home.write_text("a file is in the folder's way")
    monkeypatch.setattr("touchmove.widgets.dialogs.may_discard", lambda *_: False)
    with closing(Table(qtbot)) as table:
        table.play("e2e4", "e7e5")
        table.set_up()
        table.key(Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier)
        assert table.window.isVisible()
        home.unlink()
        table.play("d2d4")
        assert archive.latest() == table.live.record.path
    assert sorted(summary.plies for summary in archive.summaries()) == [1, 2]


def test_a_game_that_cannot_be_marked_as_the_latest_says_so_and_tries_again(table):
    pointer = recording.latest_pointer()
    pointer.unlink()
    pointer.mkdir()
    table.set_up(tournament=True)
    assert "Earlier games" in table.live.notice
    pointer.rmdir()
    table.play("e2e4")
    assert archive.latest() == table.live.record.path


@pytest.mark.parametrize(
    ("script", "result"),
    [
        ("resign:black sign:1-0", "1-0"),
        ("resign:black arbiter:draw", "1-0"),
        ("resign:black sign:0-1 arbiter:come", "0-1"),
        ("resign:black sign:0-1 arbiter:reject", "1-0"),
        ("sign:1-0", "1-0"),
        ("sign:1-0 arbiter:draw arbiter:come", "1/2-1/2"),
        ("arbiter:forfeit:white arbiter:forfeit:black sign:0-0", "0-0"),
        ("claim:flag", "*"),
        ("late:white:9 late:white:9:excused", "*"),
    ],
)
def test_the_list_has_the_result_that_stands_after_the_end(script, result):
    controller, path = recorded(f"e2-e4 clock e7-e5 clock {script}")
    summary = archive.summary(path)
    assert (summary.result, summary.plies) == (result, 2)
    assert controller.game.result == reopened(path).history.game.result == result


def test_the_sample_of_version_1_opens_whole(tmp_path):
    found = reopened(shutil.copy(TESTS / "record" / "record-1.jsonl", tmp_path / "1.jsonl"))
    controller = found.history
    assert not found.message
    assert [ply.san for ply in controller.game.plies] == ["e4", "e5", "Nf3", "Nc6"]
    assert controller.setup == replace(
        TIMED,
        moves=(chess.Move.from_uci("e2e4"),),
        opponent=Opponent(chess.BLACK, "", 1500, True),
        keep_score=True,
        tags={"White": "نادي"},
        source="1. e4 {King's pawn} *",
    )
    assert controller.day_begun == "2026-12-25"
    assert controller.sheet == {2: "Nf3"}
    assert controller.game.offences == (0, 1)
    assert controller.game.clock.remaining == (5597.5, 5460)
    assert {move.from_square for move in controller.game.allowed} == {chess.E1}
    reasons = {ruling.reason for event in controller.events for ruling in event.rulings}
    assert {Reason.CASTLING_BARRED, Reason.CLAIM_UPHELD} <= reasons


def test_a_game_of_version_1_is_converted_once_and_its_original_kept(tmp_path, monkeypatch):
    path = shutil.copy(TESTS / "record" / "record-1.jsonl", tmp_path / "1.jsonl")
    old = path.read_bytes()
    found = archive.reopen(path)
    controller = Controller(found.history)
    controller.keep = found.record.append
    for word in "e1-e2", "clock":
        controller.act(parse_act(word))
    found.record.close()
    monkeypatch.delattr("touchmove.record.from_version_1.converted")
    game = reopened(path).history.game
    assert (game.plies[-1].san, game.clock) == ("Ke2", controller.game.clock)
    assert [kept.read_bytes() for kept in tmp_path.glob("1.jsonl.*")] == [old]


def test_a_game_of_version_1_that_went_on_in_release_2_opens_whole():
    history = archive.read(TESTS / "record" / "record-1-and-2.jsonl", whole=True)
    assert [ply.san for ply in history.game.plies] == ["e4", "e5", "Nf3", "Nc6", "Ke2"]
    assert (history.game.offences, history.game.turn.touches) == ((0, 1), (chess.G8,))


def test_a_game_of_version_1_that_cannot_be_converted_goes_on_in_a_copy(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = shutil.copy(TESTS / "record" / "record-1.jsonl", tmp_path / "1.jsonl")
    monkeypatch.setattr("touchmove.storage.keep_copy", full)
    found = archive.reopen(path)
    found.record.append(Written(1, "e5"))
    found.record.close()
    assert path.read_bytes() == (TESTS / "record" / "record-1.jsonl").read_bytes()
    assert archive.read(found.record.path, whole=True).sheet == {1: "e5", 2: "Nf3"}


def test_what_is_written_is_the_sample_to_the_letter():
    """Only a new key or a corrected ruling may change the sample, never a key's meaning."""
    header, *rows = (TESTS / "record" / "as-written.jsonl").read_bytes().splitlines()
    setup, started, _ = lines.parse_header(header)
    controller, written = Controller(setup, now=lambda: 0), [lines.make_header(setup, started)]
    controller.keep = lambda entry: written.append(lines.make_entry(entry))
    for row in rows:
        controller.act(parse_act(json.loads(row)["act"]))
    assert list(map(json.loads, written)) == list(map(json.loads, [header, *rows]))


def test_the_sample_of_version_2_opens_whole():
    controller = archive.read(TESTS / "record" / "record-2.jsonl")
    game, setup = controller.game, controller.setup
    assert [ply.san for ply in game.plies] == ["Ng1-g3", "e5"]
    assert (game.watched, [incident.ply for incident in game.incidents]) == (False, [0])
    assert (game.turn.touches, game.clock.remaining) == ((chess.B1,), (7200, 7190))
    assert setup.regulations == Regulations(rook_first=True, quickplay=True, no_draw_before=30)
    assert setup.control == parse_time_control("40/120+0,15+30")
    assert (setup.name(chess.WHITE), controller.sheet) == ("Nguyễn", {0: "Ng3"})
    assert [event.setup.seats.lone_person for event in controller.events[-2:]] == [None, True]
    assert controller.notes == [Noted("premove", chess.WHITE, 1, chess.D2, 3)]


def test_a_game_from_a_wrong_set_up_reopens():
    board = chess.Board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RBNQKBNR w KQkq - 0 1")
    controller, path = recorded("e2-e4 clock", replace(TIMED, board=board))
    assert reopened(path).history.game.turn.board == controller.game.turn.board


@pytest.mark.parametrize(("moves", "result"), [("e2e4 e7e5", "1-0"), ("e2e4", "*")])
def test_an_opened_game_is_listed_with_its_result_only_at_its_end(moves, result):
    line = tuple(map(chess.Move.from_uci, moves.split()))
    record = Record.begin(Setup(moves=line, source='[Result "1-0"]\n\n1. e4 e5 1-0'))
    record.close()
    assert [summary.result for summary in archive.summaries()] == [result]


def test_a_version_1_record_with_no_act_keeps_the_result_that_it_had(tmp_path):
    header = json.loads((TESTS / "record/record-1.jsonl").read_text().splitlines()[0])
    path, fen = tmp_path / "old.jsonl", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"
    path.write_text(json.dumps(header | {"fen": fen, "moves": "", "source": ""}) + "\n")
    assert reopened(path).history.game.result == "1/2-1/2"


def test_the_regulations_keep_their_keys_and_what_a_missing_key_means():
    released = {
        "rook_first": False,
        "illegal_moves_to_lose": 2,
        "supervised": False,
        "quickplay": False,
        "no_draw_before": 0,
        "default_time": 0,
        "penalty": 120,
        "short_penalty": 60,
        "refusals_to_lose": 3,
    }
    assert make_regulations(parse_regulations({})).items() >= released.items()
    usual = make_regulations(Regulations())
    changed = {key: not old if isinstance(old, bool) else old + 1 for key, old in usual.items()}
    assert make_regulations(parse_regulations(changed | {"of_a_later_release": "x"})) == changed
    for damaged in {"penalty": -1}, {"penalty": True}, {"quickplay": 1}:
        with pytest.raises(ValueError, match="Expected"):
            parse_regulations(damaged)


def test_a_converted_game_reopens_under_the_regulations_last_chosen(tmp_path):
    header, *rest = (TESTS / "record" / "record-1.jsonl").read_text().splitlines()
    path = tmp_path / "1.jsonl"
    path.write_text("\n".join([header, '{"rules":{"rook_first":true}}', *rest, ""]))
    found = archive.reopen(path)
    controller = Controller(found.history)
    controller.keep = found.record.append
    assert controller.game.regulations.rook_first
    controller.amend(regulations=Regulations())
    controller.act(parse_act("e1-e2"))
    found.record.close()
    assert reopened(path).history.game.regulations == Regulations()
