"""The command line: its refusals, and what it opens the window with."""

import subprocess
import sys

import chess
import pytest

from touchmove import cli
from touchmove.commands.launch import prepare


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--fen", "8/8/8/8/8/8/8/8 w - - 0 1"], "king"),
        (["--clock", "soon"], "time control"),
        (["--lang", "xx"], "xx"),
        (["--no-such-flag"], "--no-such-flag"),
        (["missing.pgn"], "missing.pgn"),
        (["games.pgn", "--chess960"], "--chess960"),
        (["rule", "e2-e9"], "e2-e9"),
        (["rule", "--batch", "-", "h1"], "--batch"),
        (["check"], "FILE"),
        (["check", "missing.pgn"], "missing.pgn"),
    ],
)
def test_bad_arguments_get_one_line_and_exit_2(capsys, arguments, cause):
    assert cli.main(arguments) == 2
    output = capsys.readouterr()
    assert (output.out, len(output.err.splitlines())) == ("", 1)
    assert cause in output.err


@pytest.mark.parametrize("command", [["rule", "--json", "g1"], ["lessons"], ["--version"]])
def test_commands_do_not_load_qt(command):
    script = [sys.executable, "-X", "importtime", "-m", "touchmove", *command]
    done = subprocess.run(script, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout
    assert "PySide6" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"), [(["check"], "thiếu đối số:"), (["rule", "-x"], "không nhận ra:")]
)
def test_a_missing_or_unknown_argument_is_told_in_the_users_language(capsys, arguments, said):
    assert cli.main([*arguments, "--lang", "vi"]) == 2
    assert said in capsys.readouterr().err


def test_with_no_arguments_the_last_game_comes_back():
    assert prepare(None, None, None, chess960=False, tournament=False)[0] is None


def test_chess960_alone_draws_a_starting_position():
    board = prepare(None, None, None, chess960=True, tournament=False)[0].board
    assert board.chess960
    assert board.chess960_pos() is not None


def test_the_flags_set_the_game_up():
    setup = prepare(None, chess.STARTING_FEN, "90+30", chess960=False, tournament=True)[0]
    assert (setup.tournament, setup.watched, setup.control.increment) == (True, False, 30)
