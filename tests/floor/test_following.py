"""A PGN that is rewritten under the arbiter's eyes."""

import json
import subprocess
import sys
from threading import Timer

import pytest

from touchmove.floor.board import FINDINGS
from touchmove.floor.hall import Hall

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
THREEFOLD, FIVEFOLD, ILLEGAL = SHUFFLE * 2, SHUFFLE * 4, "e4 e5 Ke3"
ENDING = "7r/8/3k4/8/8/4K3/8/R7 w - - 0 60"


def game(moves, white="Lê", result="*", **tags):
    tags = {"Event": "Open", "Round": "1", "White": white, "Black": "سمير", "Result": result} | tags
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    timed = "".join(f"{move} {{[%clk 1:29:{n % 60:02}]}} " for n, move in enumerate(moves.split()))
    return f"{head}\n{timed}{result}\n\n"


class Writer:
    def __init__(self, path):
        self.path, self.hall = path, Hall(path)

    def look(self):
        news = self.hall.look()
        return [(board.number, FINDINGS[found.reason], found.ply) for board, found in news]

    def write(self, *games):
        self.path.write_bytes(b"".join(g if isinstance(g, bytes) else g.encode() for g in games))
        return self.look()

    @property
    def calling(self):
        return [b.number for b in self.hall.boards if any(map(b.calls, b.findings))]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    return Writer(tmp_path / "games.pgn")


@pytest.mark.parametrize(
    ("moves", "fen", "found", "calls"),
    [
        (THREEFOLD[:-4], "", [], False),
        (THREEFOLD + "Nf3 Nf6", "", [("threefold", 8)], False),
        (THREEFOLD + "e4 e5 " + SHUFFLE * 2, "", [("threefold", 8), ("threefold", 18)], False),
        (FIVEFOLD + ILLEGAL, "", [("threefold", 8), ("fivefold", 16)], True),
        ("Ra2 Rh7 Ra3", ENDING.replace(" 0 ", " 98 "), [("fifty", 2)], False),
        ("Ra2 Rh7", ENDING.replace(" 0 ", " 148 "), [("fifty", 0), ("seventy-five", 2)], True),
        ("Kxa2 Kd7 Ka3", "4k3/8/8/8/8/8/r7/K5B1 w - - 0 1", [("dead", 1)], True),
        ("h4 Kd7", "4k3/8/8/1p1p1p1p/1P1P1P2/7P/8/4K3 w - - 0 1", [("dead", 1)], True),
        (ILLEGAL + " d5", "", [("illegal", 3)], True),
        ("e4 e5 O-O", "", [("illegal", 3)], True),
        ("e4 -- d4", "", [("illegal", 2)], True),
        ("f3 e5 g4 Qh4# Ke3", "", [], False),
        ("Sf3 Sf6 Sg1 Sg8 " * 2, "", [("threefold", 8)], False),
    ],
)
def test_each_finding_comes_once_move_by_move_and_all_at_once(file, moves, fen, found, calls):
    tags, moves = {"FEN": fen} if fen else {}, moves.split()
    expected = [(1, *each) for each in found]
    steps = (game(" ".join(moves[:count]), **tags) for count in range(1, len(moves) + 1))
    assert [news for text in steps for news in file.write(text)] == expected
    assert bool(file.calling) == calls
    assert Writer(file.path).look() == expected


def test_a_file_cut_at_any_byte_raises_no_alarm_and_repeats_none(file):
    castled = '[White "B"]\n\n1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O {Bé} O-O-O 0-1\n\n'
    promoted = '[FEN "7k/P7/8/8/8/8/8/1N2KN2 w - - 0 1"]\n\n1. a8=Q+ Kh7 2. Nb1d2 1/2-1/2\n\n'
    whole = (game(ILLEGAL) + castled + promoted + game(THREEFOLD, "C")).encode()
    growing = []
    for end in range(len(whole) + 1):
        growing += file.write(whole[:end])
        assert not file.hall.warnings
    assert growing == [(1, "illegal", 3), (4, "threefold", 8)]
    listed = [board.findings for board in file.hall.boards]
    for end in range(0, len(whole), 3):
        assert file.write(whole[:end]) == [] and not file.hall.warnings
        assert [board.findings for board in file.hall.boards] == listed
    assert file.write(whole) == []


def test_a_mixture_of_two_writes_is_not_believed(file, monkeypatch):
    whole = game(THREEFOLD) + game("e4 e5 d4", "B")
    monkeypatch.setattr("time.sleep", lambda _: file.path.write_bytes(whole.encode()))
    assert file.write(game(THREEFOLD), game("e4 e5 e5", "B")) == [(1, "threefold", 8)]
    assert file.look() == [] and len(file.hall.boards[1].sheet.moves) == 3


def test_a_missing_file_is_mentioned_only_if_it_stays_away(file):
    assert file.write(game(ILLEGAL))
    file.path.unlink()
    assert (file.look(), file.hall.warnings, file.calling) == ([], [], [1])
    for _ in range(20):
        file.look()
    assert "games.pgn" in file.hall.warnings[0]
    other = file.path.with_name("new")
    other.write_text(game(ILLEGAL) + game(THREEFOLD, "B"), "utf-8")
    other.replace(file.path)
    assert (file.look(), file.hall.warnings) == ([(2, "threefold", 8)], [])


def test_reordered_boards_and_corrected_tags_repeat_nothing(file):
    assert len(file.write(game(ILLEGAL, Round="1.1"), game(THREEFOLD, "B", Round="1.2"))) == 2
    assert file.write(game(THREEFOLD, "B", Round="1.2"), game(ILLEGAL, Round="1.1")) == []
    assert file.calling == [2]
    assert (
        file.write(game(ILLEGAL, "Lê Minh", Round="1.1"), game(THREEFOLD, "B", Round="1.2")) == []
    )
    assert (
        file.write(game(THREEFOLD, "B", Round="1.1"), game(ILLEGAL, "Lê Minh", Round="1.2")) == []
    )


def test_games_with_no_tags_may_change_places(file):
    repeated, quiet = f"1. {THREEFOLD}*\n\n", "1. d4 *\n\n"
    assert file.write(repeated, quiet) == [(1, "threefold", 8)]
    assert file.write(quiet, repeated) == []
    assert file.write(repeated, repeated) == [(1, "threefold", 8)]


@pytest.mark.parametrize(
    ("moves", "found"),
    [
        (THREEFOLD.strip(), [(1, "threefold", 8)]),
        ("e4 e5 2.Ke3", [(1, "illegal", 3)]),
        ("e4 e5 e5", [(1, "illegal", 3)]),
        ("e4 e5 Ng1", []),
        ("e4 e5 d2", []),
        ("e4 e5 O-O", []),
    ],
)
def test_the_last_word_of_the_file_counts_if_it_is_a_whole_move(file, moves, found):
    assert file.write(f'[White "A"]\n\n1. {moves}') == found
    assert not file.hall.warnings


def test_a_dead_position_still_calls_when_the_next_is_too_hard_to_prove(file):
    fen = "8/pp6/kp4p1/1p4Pp/1P6/6p1/6Pp/7K w - h6 0 1"
    assert file.write(game("", FEN=fen)) == [(1, "dead", 0)]
    assert (file.write(game("gxh6", FEN=fen)), file.calling) == ([], [1])


def test_twins_are_two_boards_and_a_new_round_starts_afresh(file):
    assert len(file.write(game(ILLEGAL), game(ILLEGAL))) == 2
    assert (file.write(game("", Round="2")), file.calling) == ([], [])
    assert file.write(game(ILLEGAL, Round="2")) == [(1, "illegal", 3)]


def test_a_move_that_is_taken_back_stops_calling_and_a_second_one_calls(file):
    assert file.write(game(ILLEGAL))
    assert (file.write(game("e4 e5")), file.calling) == ([], [])
    assert file.write(game("e4 e5 Kd3")) == [(1, "illegal", 3)]
    assert (file.write(game("e4 d5 Ke2 e6")), file.calling) == ([], [])


@pytest.mark.parametrize(
    ("moves", "result", "found"),
    [
        ("Ke4 Kd5", "1-0", []),
        ("Ke4 Kd5", "*", []),
        ("Ke4 Ke5", "1/2-1/2", []),
        ("Kf2 Ke7 Kd4", "*", []),
        ("Ra2 Rh4 Ke4", "1-0", []),
        # A step into check, with no result and no second king, may be just that.
        ("Ra2 Rh4 Ke4", "*", ["illegal"]),
        ("Kf2 Ke7 Kd4 Rh7", "*", ["illegal"]),
        # The stray move is legal, and would repeat the position.
        ("Ke4 Rh7 Ke3 Rh8 " * 2 + "Ke4", "1-0", ["threefold"]),
        ("Ra2 Rh7 " + "Ke4 Rh8 Kf3 Rh7 " * 2 + "Ke4", "1-0", []),
        ("Ra2 Rh7 " + "Ke4 Rh8 Kf3 Rh7 " * 2 + "Ke4", "0-1", ["threefold"]),
        ("Ra2 Rh7 " + "Ke4 Rh8 Kf3 Rh7 " * 2 + "Ke4", "*", ["threefold"]),
    ],
)
def test_kings_in_the_centre_are_a_result(file, moves, result, found):
    assert [kind for _, kind, _ in file.write(game(moves, result=result, FEN=ENDING))] == found


@pytest.mark.parametrize(("result", "calling"), [("1/2-1/2", []), ("1-0", [1])])
def test_a_wrong_result_still_calls(file, result, calling):
    file.write(game(FIVEFOLD, result=result))
    assert file.calling == calling


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1256"])
def test_windows_encodings_and_line_ends(file, encoding):
    text = (game(ILLEGAL) + game(THREEFOLD, "B")).replace("\n", "\r\n")
    assert file.write(text.encode(encoding)) == [(1, "illegal", 3), (2, "threefold", 8)]


def test_a_game_that_cannot_be_read_is_said_and_hides_no_other(file):
    assert file.write(game("e4 what", Board="7"), game(ILLEGAL, "B")) == [(2, "illegal", 3)]
    assert file.hall.warnings == ["Board 7 · Lê – سمير cannot be read to its end."]


def test_only_the_new_moves_are_read_and_the_file_is_left_alone(file, monkeypatch):
    from touchmove.floor import sheet

    file.write(game("e4 e5"), game("d4 d5", "B"))
    moves, read_move = [], sheet.read_move
    monkeypatch.setattr(sheet, "read_move", lambda *a: moves.append(a[1]) or read_move(*a))
    file.write(game("e4 e5"), game("d4 d5 c4", "B"))
    written = file.path.stat().st_mtime_ns
    monkeypatch.setattr("pathlib.Path.read_bytes", None)
    assert (file.look(), moves) == ([], ["c4"])
    assert (list(file.path.parent.iterdir()), file.path.stat().st_mtime_ns) == (
        [file.path],
        written,
    )


def test_the_command_prints_each_finding_at_once(file):
    file.write(game("e4"), game(THREEFOLD, "B"))
    command = [sys.executable, "-m", "touchmove", "check", "--follow", file.path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        watchdog = Timer(60, program.kill)
        watchdog.start()
        try:
            first = json.loads(program.stdout.readline())
            file.write(game(ILLEGAL), game(THREEFOLD, "B"))
            second = json.loads(program.stdout.readline())
        finally:
            watchdog.cancel()
            program.kill()
        assert program.stdout.read() == b""
    assert first.pop("tags")["White"] == "B" and second.pop("tags")["Black"] == "سمير"
    assert first == {"game": 2, "ply": 8, "finding": "threefold"}
    assert second == {"game": 1, "ply": 3, "finding": "illegal"}


def test_ctrl_c_ends_the_command_quietly(file, monkeypatch):
    from touchmove.cli import main

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", interrupt)
    assert main(["check", "--follow", str(file.path)]) == 0


@pytest.mark.parametrize("text", [None, "Round 3 starts at ten.\n"])
def test_the_command_gives_up_on_games_that_never_come(file, capsys, text):
    from touchmove.cli import main

    if text:
        file.path.write_text(text)
    assert main(["check", "--follow", str(file.path)]) == 2
    assert "games.pgn" in capsys.readouterr().err
