"""`touchmove check`, in words and as JSON."""

import json
from argparse import Namespace

import chess
import pytest

from touchmove.commands import check
from touchmove.i18n import InputError, set_language

GOOD = '[White "Lê"]\n[Black "محمد"]\n[Result "*"]\n\n1. e4 *\n\n'
BAD = '[White "B"]\n\n1. Ke2 *\n'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "games.pgn"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize("language", ["en", "ar"])
def test_json_has_an_object_a_game(saved, capsys, language):
    set_language(language)
    assert run(saved(GOOD + BAD + GOOD), as_json=True) == 1
    good, bad, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert (good["tags"]["Black"], good["error"], last) == ("محمد", None, good)
    assert bad["fen"] == chess.STARTING_FEN
    assert "Ke2" in bad["error"]
    assert "\u2066" not in bad["error"]


def run(path, as_json, letters=""):
    return check.main(Namespace(file=str(path), json=as_json, letters=letters, follow=False))


def test_a_fen_counts_as_one_game(saved, capsys):
    assert run(saved(chess.STARTING_BOARD_FEN), as_json=True) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["fen"] == chess.STARTING_FEN
    assert any("castling rights" in note for note in answer["notes"])


def test_the_report_in_words(saved, capsys):
    assert run(saved(GOOD), as_json=False) == 0
    assert capsys.readouterr().out.startswith(
        "Game 1 · Lê – محمد\n  Moves\n    Every move is legal."
    )


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        run(tmp_path / "none.pgn", as_json=False)
