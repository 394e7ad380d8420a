"""Whatever happens with nobody watching, the window shows it and the record leads back to it."""

import random

import chess
import pytest

from touchmove.laws import Regulations, acts, acts_of
from touchmove.record import archive

WORDS = """clock no-clock clock:white clock:black two-hands accident offer decline pause resume
wait:200 claim:illegal claim:touch claim:draw claim:displaced claim:quickplay claim:increment
arbiter:come arbiter:leave arbiter:leave arbiter:postpone arbiter:reject agree:undo
arbiter:set:white:100 arbiter:add:black:60"""


def some_acts(turn, chance):
    origin, roll = chance.choice(list(turn.table)), chance.random()
    if roll < 0.35 and turn.legal:
        return [*acts_of(turn.board, chance.choice(sorted(turn.legal, key=str))), acts.PressClock()]
    if roll < 0.6:
        return [acts.Put(origin, chance.choice(chess.SQUARES)), acts.PressClock()]
    if roll < 0.65:
        return [acts.Knock(origin, (origin + 8) % 64)]
    return [acts.parse_act(chance.choice(WORDS.split()))]


def state(game):
    turn, incidents = game.turn, [(i.reason, i.ply) for i in game.incidents]
    return (
        game.plies,
        turn.table,
        game.allowed,
        game.clock,
        game.outcome,
        incidents,
        game.quickplay_claim,
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_acts(table, seed):
    chance, rules = random.Random(seed), Regulations(illegal_moves_to_lose=9, quickplay=True)
    clock, keep_score = chance.choice(["15", "90"]), bool(seed % 2)
    table.set_up(
        tournament=True, watched=False, clock=clock, regulations=rules, keep_score=keep_score
    )
    for _ in range(40):
        for act in some_acts(table.game.turn, chance):
            if getattr(act, "from_square", None) in (None, *table.game.turn.board.piece_map()):
                table.controller.act(act)
        table.live.view(chance.randrange(10))
        table.live.view(None)
        assert state(archive.read(table.live.record.path).game) == state(table.game)
    table.controller.act(acts.Resign())
    table.shell.play.review()
    assert not table.shell.is_on_board
