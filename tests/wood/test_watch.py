"""The real program, at the other end of a pseudo-terminal."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from support import needs_shared
from touchmove import cli
from touchmove.commands.rule import Case, judge
from touchmove.wood import link, ports
from wood.emulator import CASTLING, Emulator, recording

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")


@pytest.fixture
def watch():
    started = []

    def start(board, *options):
        command = [sys.executable, "-m", "touchmove", "watch", board.path, "--lang=en", *options]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        # A shell's background job ignores Ctrl+C, and so would its children.
        was = signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append((program := subprocess.Popen(command, text=True, **pipes), board))
        signal.signal(signal.SIGINT, was)
        assert board.asked.wait(60)
        return program

    yield start
    for program, board in started:
        board.close()
        with program:
            program.kill()


def wait_for(program, words):
    assert any(words in line for line in program.stderr)


@needs_shared
@pytest.mark.parametrize("number", [1, 2])
def test_a_recorded_game_sent_byte_by_byte(watch, number):
    messages, moves = recording(number)
    board = Emulator(answers=False)
    program = watch(board, "--json")
    # The second game ends with no press. A stray byte shows when all has been read. It follows at
    # once, since a board that answers nothing is soon given up.
    for byte in b"".join(messages) + b"\x00":
        board.write(bytes([byte]))
    turns = [json.loads(program.stdout.readline()) for _ in moves[:-1]]
    wait_for(program, "garbled")
    board.close()
    turns += map(json.loads, program.stdout)
    position = chess.Board()
    for move, turn in zip(moves, turns, strict=True):
        position.push_uci(move)
        assert turn["fen"] == position.fen()
    hand = [act for turn in turns for act in turn["hand"]]
    verdict = judge(Case(hand, tournament=True))
    assert not any(r.is_fault for _, rulings in verdict.rulings for r in rulings)
    assert verdict.game.moves == position.move_stack
    assert set(board.heard) == {0x40, 0x41, 0x42, 0x4B}


def test_a_breach_is_taken_back_at_once_and_captured(watch, tmp_path):
    board, file = Emulator(CASTLING), tmp_path / "fault.jsonl"
    program = watch(board, "--json", "--fen", CASTLING, "--capture", str(file))
    wait_for(program, "agrees")
    board.play("h1. f1R e1. g1K clock")
    turn = json.loads(program.stdout.readline())
    assert turn["hand"] == ["h1", "e1-g1", "h1-f1", "clock"]
    texts = " ".join(ruling["text"] for ruling in turn["rulings"])
    assert "lifted" in texts and "touched" not in texts
    assert "4.4.2" in {ruling["article"] for ruling in turn["rulings"]}
    assert "takes the move back" in texts and turn["allowed"] == ["h1f1", "h1g1"]
    wait_for(program, "e1 f1 g1 h1")
    print("c", file=program.stdin, flush=True)
    assert "No claim is needed" in program.stdout.readline()
    print("w", file=program.stdin, flush=True)
    assert json.loads(program.stdout.readline())["hand"][0] == "wave-away"
    wait_for(program, "agrees")
    program.send_signal(signal.SIGINT)
    assert program.wait(30) == 0

    header, *lines = map(json.loads, file.read_text().splitlines())
    sample = Path(__file__).with_name("capture-1.jsonl").read_text().splitlines()
    assert header == json.loads(sample[0])
    assert "".join(line.get("in", "") for line in lines).startswith("860043")
    assert [line["key"] for line in lines if "key" in line] == ["c", "w"]


def test_a_pulled_cable_keeps_the_game(watch):
    board = Emulator()
    program = watch(board)
    wait_for(program, "agrees")
    board.play("e2. e4P clock")
    assert program.stdout.readline() == "1. e4\n"
    board.close()
    said = program.stderr.read()
    assert "disconnected" in said and "4P3/8/PPPP1PPP/RNBQKBNR b" in said
    assert program.wait(30) == 2


def test_what_is_no_board_is_refused_in_one_line(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(link, "_FIRST_ANSWER", 0.2)
    monkeypatch.setattr(ports, "_chessnuts", list)
    monkeypatch.setattr(ports.list_ports, "comports", list)
    monkeypatch.setattr("touchmove.commands.watch._read_keys", lambda _: None)
    (text := tmp_path / "notes").write_text("mine")
    silent, busy = Emulator(answers=False), Emulator()
    holder = ports.Address(busy.path).open()
    for arguments, cause in (
        ([], "No board was found"),
        ([silent.path], "No chessboard answers"),
        ([busy.path], "Another program"),
        ([os.fspath(tmp_path / "absent")], "There is no port"),
        ([os.fspath(text)], "not a serial port"),
        ([silent.path, "--capture", os.fspath(text)], "exists already"),
        ([silent.path, "--noise", "-1"], "milliseconds"),
    ):
        assert cli.main(["watch", "--lang", "en", *arguments]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
    assert (text.read_text(), busy.heard) == ("mine", b"")
    for each in holder, silent, busy:
        each.close()


def test_the_position_to_go_on_from_still_says_chess960(watch, tmp_path):
    fen, file = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1", tmp_path / "960.jsonl"
    program = watch(Emulator(fen), "--fen", fen, "--capture", str(file))
    wait_for(program, "agrees")
    program.send_signal(signal.SIGINT)
    wait_for(program, f'--fen "{fen}"')
    assert json.loads(file.read_text().splitlines()[0])["fen"] == fen
