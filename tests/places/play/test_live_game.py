"""What must not harm the game on the board: a clock, a switch, or a machine that sleeps."""

import os
import signal
import subprocess
import sys
import time

import chess
import pytest

from touchmove.play import sleep
from touchmove.record import archive

MOVES = chess.Move.from_uci("e2e4"), chess.Move.from_uci("e7e5")


@pytest.mark.parametrize(("result", "timed"), [("1-0", False), ("1/2-1/2", False), ("*", True)])
def test_a_game_that_was_opened_finished_gets_no_clock(table, result, timed):
    source = f'[Result "{result}"]\n\n1. e4 e5 {result}'
    table.set_up(moves=MOVES, source=source, tournament=True, clock="0.05")
    assert bool(table.game.clock) == timed


def test_the_rook_first_switch_is_journalled_and_starts_no_new_game(table):
    table.set_up("4k3/8/8/8/8/8/8/4K2R w K - 0 1", clock="90", keep_score=True)
    controller, path = table.controller, table.live.record.path
    table.window.settings.update(rook_first=True)
    table.lift_and_replace("h1")
    table.drag("e1", "g1")
    table.drag("h1", "f1")
    assert (table.controller, table.sans) == (controller, ["O-O"])
    table.set_up()
    table.live.reopen(path)
    assert (table.controller.setup.regulations.rook_first, table.sans) == (True, ["O-O"])


def test_the_rook_first_switch_does_not_undo_a_touch(table):
    table.set_up("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    table.lift_and_replace("h1")
    table.window.settings.update(rook_first=True)
    assert chess.Move.from_uci("e1g1") not in table.game.allowed


@pytest.mark.parametrize("clocks", [["monotonic", "time"], ["time"]], ids=["Windows", "Linux"])
def test_a_move_made_at_once_after_a_sleep_does_not_lose_on_time(table, monkeypatch, clocks):
    table.set_up(tournament=True, clock="5")
    ahead = {name: 3600 * (name in clocks) for name in ("monotonic", "time")}
    late = {name: lambda name=name: getattr(time, name)() + ahead[name] for name in ahead}
    monkeypatch.setattr(sleep, "time", type("Late", (), late))
    table.drag("e2", "e4")
    table.qtbot.waitUntil(lambda: table.controller.paused)
    assert "asleep" in table.live.notice
    assert table.game.clock[chess.WHITE].seconds > 290
    table.press_clock()
    assert (table.controller.paused, table.live.notice) == (False, "")


STOPPED = """
from PySide6.QtCore import QCoreApplication
from touchmove.files.times import parse_time_control
from touchmove.record.setup import Setup
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings
app, live = QCoreApplication(), LiveGame(Settings())
live.start(Setup(tournament=True, control=parse_time_control("0.04")))
live.changed.connect(app.quit)
print(flush=True)
app.exec()
print(live.controller.game.result, live.controller.paused, live.notice)
"""


@pytest.mark.skipif(os.name != "posix", reason="it stops a process by a signal")
def test_a_process_stopped_for_longer_than_the_clock_has_does_not_lose():
    with subprocess.Popen([sys.executable, "-c", STOPPED], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGSTOP)
        time.sleep(2.6)
        process.send_signal(signal.SIGCONT)
        assert process.stdout.read().decode().startswith("* True This computer was asleep")


def test_a_record_that_another_program_edits_is_left_to_it(table):
    table.play("e2e4")
    path = table.live.record.path
    with path.open("ab") as file:
        file.write(b'{"written":"e4","ply":0}\n')
    edited = path.read_bytes()
    table.play("e7e5")
    assert path.read_bytes() == edited
    assert sorted(summary.plies for summary in archive.summaries()) == [1, 2]


def test_play_again_keeps_typed_names_but_nothing_of_a_file(table):
    tags = {"White": "Tal", "Event": "Riga"}
    table.set_up(moves=MOVES, tags=tags)
    table.live.play_again()
    assert (table.controller.setup.tags, table.sans) == (tags, [])
    table.set_up(moves=MOVES, tags=tags, source='[White "Tal"]\n[Event "Riga"]\n\n1. e4 e5 *')
    table.live.play_again()
    setup = table.controller.setup
    assert (setup.tags, setup.source, table.sans) == ({}, "", [])
