"""`touchmove rule`, on every row of cases/ and on bad input."""

import json
from argparse import ArgumentParser

import pytest

from support import cases
from touchmove import cli
from touchmove.commands.rule import add_arguments, main, run_batch
from touchmove.i18n import InputError

# That row names a US Chess rule; with the switch on, a release is still judged by the FIDE Laws.
CITED_AS = {"9A": "4.7"}


@pytest.fixture
def batch(tmp_path, capsys):
    def answers(*lines):
        file = tmp_path / "cases.jsonl"
        file.write_bytes(
            b"\n".join(x if type(x) is bytes else json.dumps(x).encode() for x in lines)
        )
        assert run_batch(str(file)) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return answers


@pytest.mark.parametrize("row", cases("touch") + cases("games") + cases("hall"))
def test_the_ruling_and_its_articles(batch, row):
    [answer] = batch(row)
    answer["position"] = " ".join(answer["fen"].split()[:2])
    assert {key: answer[key] for key in row["expect"]} == row["expect"]
    cited = {ruling["article"] for ruling in answer["rulings"]}
    for article in row["article"].split(", "):
        assert CITED_AS.get(article, article) in cited


@pytest.mark.parametrize("row", cases("manual"))
def test_the_ruling_of_the_arbiters_manual(batch, row):
    [answer] = batch(row)
    answer["position"] = " ".join(answer["fen"].split()[:2])
    assert {key: answer[key] for key in row["expect"]} == row["expect"]
    if "cites" in row:
        assert {ruling["article"] for ruling in answer["rulings"]} & set(row["cites"])
    if "names" in row:
        assert row["names"] in answer["rulings"][-1]["text"]


@pytest.mark.parametrize(
    "row", [case for case in cases("exam") + cases("borders") if "hand" in case.values[0]]
)
def test_the_examiners_answer(batch, row):
    """In `exam` the answers are published ones. All the rest is model-labelled."""
    [answer] = batch(row)
    answer["position"] = " ".join(answer["fen"].split()[:2])
    assert {key: answer[key] for key in row["expect"]} == row["expect"]
    if "article" in row:
        assert row["article"] in {ruling["article"] for ruling in answer["rulings"]}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--supervised --clock 5 clock", {"clock": {"white": 300, "black": 420}}),
        ("--quickplay --clock 15 wait:800 claim:quickplay arbiter:agree", {"result": "1/2-1/2"}),
        ("--no-draw-before 9 e2-e4 clock e7-e5 offer clock accept", {"result": "*"}),
        ("--default-time 60 late:white:60 late:black:61", {"result": "1-0"}),
        ("claim:colours", {"result": "*", "cancelled": True, "allowed": []}),
    ],
)
def test_the_flags(capsys, words, expected):
    parser = ArgumentParser()
    add_arguments(parser)
    given = parser.parse_args(["--tournament", *words.split()])
    given.json = True
    assert main(given) == 0
    answer = json.loads(capsys.readouterr().out)
    assert {key: answer[key] for key in expected} == expected


@pytest.mark.parametrize("row", cases("touch"))
def test_a_touch_binds_in_tournament_play_too(batch, row):
    [answer] = batch({**row, "tournament": True})
    assert answer["allowed"] == row["expect"]["allowed"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "JSON"),
        (b"\xff\xfe", "JSON"),
        (b"[" * 100_000, "JSON"),
        ([], "JSON"),
        ({}, "hand"),
        ({"hand": [1]}, "hand"),
        ({"hand": "\ud800"}, "missing or wrong"),
        ({"hand": [], "tournament": "\ud800"}, "missing or wrong"),
        ({"hand": ["e9"]}, "not an act"),
        ({"hand": ["\ud800"]}, "not an act"),
        ({"hand": ["e4"]}, "no piece on e4"),
        ({"hand": [], "fen": 3}, "fen"),
        ({"hand": [], "fen": "8/8/8/8/8/8/8/8 w - - 0 1"}, "king"),
        ({"hand": [], "fen": "\ud800/8/8/8/8/8/8/8 w - - 0 1"}, ""),
        ({"hand": [], "clock": "soon"}, "time control"),
        ({"hand": [], "tournament": "yes"}, "tournament"),
        ({"hand": [], "supervised": 1}, "supervised"),
        ({"hand": [], "no_draw_before": -1}, "no_draw_before"),
        ({"hand": [], "no_draw_before": True}, "no_draw_before"),
        ({"hand": [], "default_time": 1.5}, "default_time"),
        ({"hand": ["g1"] * 10_001}, "at most 10000 acts"),
        ({"hand": [], "note": "x" * 9_000_000}, "4 MB"),
        ({"hand": ["knock:e4"]}, "no piece on e4"),
        ({"hand": ["arbiter:add:white:-5"]}, "not an act"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_line_is_named_and_the_rest_go_on(batch, line, cause):
    bad, good = batch(line, b"", {"hand": ["g1"]})
    assert cause in bad["error"]
    assert good["allowed"] == ["g1f3", "g1h3"]


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        run_batch(str(tmp_path / "none.jsonl"))


def test_a_position_that_is_already_over(batch):
    [answer] = batch({"fen": "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", "hand": ["g8"]})
    assert (answer["allowed"], answer["result"]) == ([], "1-0")
    assert [ruling["article"] for ruling in answer["rulings"]] == ["5.1.1", "5.1.1"]
    assert "changes nothing" in answer["rulings"][-1]["text"]


def test_in_words(capsys):
    assert cli.main(["--lang", "en", "rule", "--clock", "5", "g1", "wait:5"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "g1: Move the knight on g1. You touched it, and it has a legal move. (Article 4.3.1)",
        "Seconds left: White 295, Black 300.",
        "Allowed moves: Nf3 Nh3",
    ]
