"""Plays on the real window for ever, and prints the number of finished acts after each."""

import random
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).parents[1]))
from table import Table

app = QApplication([])
table = Table(SimpleNamespace(waitActive=nullcontext, wait=lambda _: app.processEvents()))
table.set_up(tournament=True, clock="90+30")
table.live.changed.connect(lambda: print(len(table.controller.events), flush=True))
chance = random.Random(sys.argv[1])
while True:
    if not table.game.allowed:
        # It waits here to be killed, and ends if the test has gone.
        sys.exit(sys.stdin.read())
    move = chance.choice(sorted(table.game.allowed, key=str))
    table.drag(move.from_square, move.to_square)
    if move.promotion:
        table.choose("q")
    if step := table.game.turn.next_step:
        table.drag(step.from_square, step.to_square)
    table.shell.play.arbiter_menu.clock.trigger()
