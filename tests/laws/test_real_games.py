"""Real games, played as acts, draw no false ruling."""

import chess.pgn
import pytest

from support import SHARED, needs_shared
from touchmove.laws import Game, Kind, acts_of, rule
from touchmove.laws.acts import PressClock


@needs_shared
@pytest.mark.parametrize("name", ["masters", "chess960"])
def test_every_game_reaches_its_final_position(name):
    finals = (SHARED / "games" / f"{name}.fens").read_text().splitlines()
    with (SHARED / "games" / f"{name}.pgn").open(encoding="utf-8") as file:
        for number, final in enumerate(finals):
            score = chess.pgn.read_game(file)
            game = Game.start(score.board())
            for move in score.mainline_moves():
                assert not game.outcome, (number, game.turn.board.fen())
                for act in [*acts_of(game.turn.board, move), PressClock()]:
                    game, rulings = rule(game, act, tournament=bool(number % 2))
                    assert {r.kind for r in rulings} <= {Kind.NOTE, Kind.DUTY, Kind.RESULT}
            assert game.turn.board.fen() == final
            assert game.result in ("*", score.headers["Result"])
