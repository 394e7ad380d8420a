"""A game that a release saved in the middle of an incident goes on as it would have."""

import json
from pathlib import Path

import pytest

from touchmove import cli

HERE = Path(__file__).parent
ROWS = [
    pytest.param(row, id=row["id"])
    for path in HERE.glob("*/go-on.jsonl")
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(ROWS[1].values[0]["record"].encode())
    return path


@pytest.mark.parametrize("row", ROWS)
def test_it_goes_on_and_its_file_is_only_read(row, record, capsys):
    record.write_bytes(row["record"].encode())
    assert cli.main(["rule", "--json", "--from", str(record), *row["hand"]]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert {key: answer[key] for key in row["expect"]} == row["expect"]
    assert record.read_bytes() == row["record"].encode()
    assert list(record.parent.glob("game*")) == [record]


def test_every_released_game_can_be_gone_on_from_in_a_batch(tmp_path, capsys):
    rows = [
        (path.parent / "games" / row["file"], row)
        for path in HERE.glob("*/games.expected.jsonl")
        for row in map(json.loads, path.read_text().splitlines())
    ]
    batch = tmp_path / "batch.jsonl"
    batch.write_text("".join(json.dumps({"from": str(p), "hand": []}) + "\n" for p, _ in rows))
    assert cli.main(["rule", "--batch", str(batch)]) == 0
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(a["fen"], a["result"]) for a in answers] == [(r["fen"], r["result"]) for _, r in rows]


def test_other_conditions_are_refused_beside_it(record, capsys):
    assert cli.main(["rule", "--from", str(record), "--clock", "5"]) == 2
    assert "its own" in capsys.readouterr().err


def test_no_ruling_is_given_on_part_of_a_record(record, capsys):
    record.write_bytes(record.read_bytes().replace(b'"act":"clock"', b'"act":"cl"'))
    assert cli.main(["rule", "--from", str(record), "claim:illegal"]) == 2
    assert "damaged" in capsys.readouterr().err
