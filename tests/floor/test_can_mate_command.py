"""touchmove can-mate"""

import json
from pathlib import Path

import pytest

from touchmove.cli import main

SHEETS = Path(__file__).parent / "sheets"
BLOCKED = "8/5k2/4p1p1/1pBpP1P1/1P1Pb3/4K3/8/8 b"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def answers(capsys, *arguments):
    status = main(["can-mate", "--json", "--lang", "en", *arguments])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_fen_needs_no_quotes(capsys):
    status, [answer] = answers(capsys, *BLOCKED.split())
    assert (status, answer["white"]) == (0, {"verdict": "impossible"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_position_does_not_stop_the_rest(capsys, tmp_path, encoding):
    file = tmp_path / "flags.txt"
    file.write_text(f"nonsense\r\n\r\n8/8/8/8/8/8/8/K7 w\r\n{BACK_RANK}\r\n", encoding=encoding)
    status, (first, second, third) = answers(capsys, str(file))
    assert status == 1 and first["error"] and "Black has no king" in second["error"]
    assert third["white"] == {"verdict": "possible", "line": ["a1a8"]}


def test_a_game_is_judged_by_its_last_position(capsys, tmp_path):
    file = tmp_path / "game.pgn"
    file.write_text("1. f3 e5 2. g4 *", encoding="utf-8")
    assert answers(capsys, str(file))[1][0]["black"]["line"] == ["d8h4"]


def test_in_words(capsys):
    assert main(["can-mate", "--lang", "en", BACK_RANK]) == 0
    assert "White can still mate. 1. Ra8#" in capsys.readouterr().out


def test_a_missing_file_is_named(capsys):
    assert main(["can-mate", "--lang", "en", "round/3.fen"]) == 2
    assert "3.fen" in capsys.readouterr().err


@pytest.mark.parametrize("is_file", [True, False])
@pytest.mark.parametrize(
    ("name", "position", "white", "said"),
    [
        ("can-mate-fen-moves.txt", "4k3/8/8/8/8/8/3K4/8 b", "impossible", "5.2.2"),
        ("can-mate-fen-tag-first.pgn", "R7/3k4/8/8/8/8/8/4K3 w", "possible", ""),
        ("can-mate-no-dots.txt", "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/", "possible", ""),
        ("can-mate-no-turn.fen", "7k/5Q2/6K1/8/8/8/8/8 w", "possible", "who has the move"),
        ("fivefold.pgn", "rnbqkbnr/pppppppp/8/8/8/8/", "impossible", "9.6.1"),
        ("claim-semicolon.txt", "rnbqkbnr/pppppppp/8/8/8/8/", "possible", "is not read"),
    ],
)
def test_sheets(capsys, is_file, name, position, white, said):
    source = str(SHEETS / name) if is_file else (SHEETS / name).read_text()
    status, [answer] = answers(capsys, source)
    assert (status, answer["white"]["verdict"]) == (0, white)
    assert answer["fen"].startswith(position) and said in json.dumps(answer)


@pytest.mark.parametrize(
    "moves", ["1.\tf3\te5\t2.\tg4", "f3 e5 g4", "١. ♙f3 e5 ٢. g4", "f2f3 e7e5 g2g4"]
)
def test_moves_in_any_spelling(capsys, moves):
    assert answers(capsys, moves)[1][0]["black"]["line"] == ["d8h4"]


@pytest.mark.parametrize("moves", ["moves e1d2", "e1d2", "Kxd2", "20 Kxd2", "20. ♔xd2", "\tKd2"])
def test_moves_after_a_fen_are_played(capsys, moves):
    _, [answer] = answers(capsys, f"4k3/8/8/8/8/8/3r4/4K3 w - - 3 20 {moves}")
    assert answer["fen"].startswith("4k3/8/8/8/8/8/3K4/8 b")


@pytest.mark.parametrize(
    ("text", "article"),
    [
        ("Nf3 Nf6 Ng1 Ng8 " * 4 + "f3 e5 g4 Qh4#", "9.6.1"),
        ("4k3/8/8/8/8/8/P7/R3K3 w - - 149 120 moves a1b1 e8e7 a2a4", "9.6.2"),
    ],
)
def test_moves_after_a_draw_win_nothing(capsys, text, article):
    _, [answer] = answers(capsys, text)
    assert (answer["over"]["result"], answer["over"]["article"]) == ("1/2-1/2", article)
    assert answer["white"] == answer["black"] == {"verdict": "impossible"}


@pytest.mark.parametrize("text", ["1. e4 (= e5 2. Ke3", "e4 e5 1/2 Nf3", f"{BACK_RANK} moves a1b3"])
def test_a_part_of_the_moves_is_not_judged(capsys, text):
    status, [answer] = answers(capsys, text)
    assert (status, set(answer)) == (1, {"fen", "error"})


def test_a_list_may_have_comments_moves_and_illegal_positions(capsys, tmp_path):
    lines = [
        "# 1. e4 e5",
        BACK_RANK,
        "# after Ra8",
        f"{BACK_RANK} moves a1a8",
        "P7/8/8/4k3/8/8/8/4K3 b",
    ]
    (file := tmp_path / "list.txt").write_text("\n".join(lines))
    status, found = answers(capsys, str(file))
    assert (status, [answer["fen"][:4] for answer in found]) == (0, ["6k1/", "R5k1", "P7/8"])
