"""Every command reads a position, its moves and a time in the same way."""

import io
import json
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from touchmove.cli import main
from touchmove.commands.launch import prepare
from touchmove.files.game_file import GameFile, scores_in

FEN = "4k3/8/8/8/8/8/3r4/R3K3 w Q - 3 20"
AFTER = "4k3/8/8/8/8/8/3K4/R7 b - - 0 20"
TWICE = "1 Nf3 Nf6 2 Ng1 Ng8 3 Nf3 Nf6 4 Ng1 Ng8 "


@pytest.fixture
def ask(capsys):
    def answer(command, *arguments):
        assert main([command, "--lang", "en", "--json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return answer


@pytest.fixture
def batch(ask, tmp_path):
    def answer(**row):
        (tmp_path / "rows").write_text(json.dumps({"hand": [], **row}))
        return ask("rule", "--batch", str(tmp_path / "rows"))

    return answer


def launched(text, *, chess960=False):
    return prepare(None, text, None, chess960=chess960, tournament=False)[0].game()


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        (f"{FEN} moves e1d2", AFTER),
        (f"position fen {FEN} moves e1d2", AFTER),
        (f"{FEN} Kxd2", AFTER),
        (f"{FEN} 20 Kxd2", AFTER),
        (f"{FEN} 20. ♔xd2", AFTER),
        (f'[FEN "{FEN}"]', FEN),
        (f"https://lichess.org/analysis/{FEN.replace(' ', '_')}", FEN),
        (f"https://www.chess.com/analysis?fen={FEN.replace(' ', '+')}", FEN),
        (f"“{FEN}”", FEN),
        ("position startpos moves g1f3 g8f6 f3g1 f6g8", chess.STARTING_FEN[:-3] + "4 3"),
    ],
)
def test_each_command_reaches_the_same_position(ask, batch, text, fen):
    for answer in ask("rule", "--fen", text), batch(fen=text), ask("can-mate", text):
        assert (answer["fen"], answer.get("notes")) == (fen, None)
    assert launched(text).turn.board.fen() == fen


def test_the_moves_given_count_towards_a_repetition(batch):
    assert batch(fen=TWICE, hand=["claim:draw"])["result"] == "1/2-1/2"
    assert launched(TWICE).turn.board.is_repetition(3)


def test_no_act_is_ruled_on_after_the_moves_have_ended_the_game(batch):
    answer = batch(fen="Nf3 Nf6 Ng1 Ng8 " * 4 + "e4", hand=["e7-e5"])
    assert (answer["result"], answer["rulings"][0]["article"]) == ("1/2-1/2", "9.6.1")


@pytest.mark.parametrize("operation", ["bm 20. Kxd2", "pv 20. Kxd2 Ke7;", "acd 12 Kxd2"])
def test_the_solution_in_an_epd_is_not_played(batch, operation):
    answer = batch(fen=f"{FEN} {operation}")
    assert answer["fen"] == FEN and "no part of it" in answer["notes"][0]


def test_the_flag_for_chess960_holds_for_a_fen_tag():
    assert launched(f'[FEN "{chess.STARTING_FEN}"]', chess960=True).turn.board.chess960


def test_a_batch_says_what_it_assumed_or_could_not_read(batch):
    assert "who has the move" in batch(fen="4k3/8/8/8/8/8/8/R3K3")["notes"][0]
    assert "Nf3" in batch(fen="1. e4 e5 ; 2. Nf3")["notes"][0]
    assert "illegal" in batch(fen=f"{FEN} moves e1e3")["error"]


@pytest.mark.parametrize("time", ["900", 900, 900.0, "15 min", "0:15:00", "15:00", "٩٠٠"])
def test_a_default_time_as_people_write_it(ask, batch, time):
    for late, result in (900, "*"), (901, "0-1"):
        act = f"late:white:{late}"
        assert batch(default_time=time, hand=[act])["result"] == result
        assert ask("rule", "--default-time", str(time), act)["result"] == result


def test_a_time_with_two_readings_is_refused_with_both(batch):
    error = batch(default_time="0:30")["error"]
    assert "default_time" in error and "0:30:00" in error and "0:00:30" in error
    assert "15+10" in (error := batch(clock="15/10")["error"]) and "15/10min" in error


@pytest.mark.parametrize("command", ["check", "can-mate"])
def test_chess960_is_said_where_the_rights_would_not_show_it(ask, batch, capsys, tmp_path, command):
    fen = "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1"
    (path := tmp_path / "a.fen").write_text(fen)
    answer = ask(command, str(path))
    assert (answer["fen"], answer["chess960"]) == (fen.replace("B", "Q"), True)
    assert "e1b1" in batch(fen=answer["fen"], chess960=answer["chess960"])["allowed"]
    assert main([command, str(path)]) == 0
    assert fen in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "line"),
    [("check", FEN), ("can-mate", FEN), ("rule --batch", json.dumps({"hand": [], "fen": FEN}))],
)
def test_an_answer_comes_while_the_input_is_still_open(command, line):
    words = [sys.executable, "-m", "touchmove", *command.split(), "-", "--json"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        print(line, line, sep="\n", file=run.stdin, flush=True)
        assert json.loads(run.stdout.readline())["fen"] == FEN
        run.stdin.close()
        assert json.loads(run.stdout.read())["fen"] == FEN


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_slow_pipe_gives_the_games_of_the_file(monkeypatch, encoding):
    forms = sorted((Path(__file__).parents[1] / "files/forms").glob("*.[pf][ge]n"))
    texts = [score.text for form in forms for score in GameFile(form)]
    texts.insert(0, f'[White "A"]\n\n1. e4 {{As in\n{FEN}\n[Event "x"]\n1. d4 d5 2. c4\n}} *')
    data = "\n\n".join(texts).encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Trickle(data)))
    piped = [(score.text, score.error) for score in scores_in("-")]
    assert piped == [(score.text, score.error) for score in GameFile(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_slow_pipe_that_opens_with_a_blank_line_is_not_empty(monkeypatch, encoding):
    data = f"\ufeff\r\n{FEN}\r\n".encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Trickle(data)))
    assert [score.board.fen() for score in scores_in("-")] == [FEN]
