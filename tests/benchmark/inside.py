"""Time the real window from within, as the X server's own pointer plays on it.

Run by the measured Python: inside.py SCENE GAMES_FOLDER. It prints its samples as JSON.
"""

import gc
import json
import os
import shutil
import sys
import time
import traceback
from collections import defaultdict
from pathlib import Path

import chess
from games import MINIATURE, OPERA, moves_of
from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from screen import NoFigureError, Screen
from Xlib import X
from Xlib.display import Display
from Xlib.ext import xtest

from touchmove import cli
from touchmove.laws import acts_of
from touchmove.record.file import games_folder
from touchmove.record.setup import Setup

GAMES, WARM_UP_GAMES = 100, 10
_BUTTON = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


def rest(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def resident_mib():
    """Not PSS, which moves whenever another process loads or drops one of the same libraries."""
    return int(Path("/proc/self/smaps_rollup").read_text().split("Rss:")[1].split()[0]) / 1024


class Player(QObject):
    def __init__(self, window):
        super().__init__()
        self.live, self.view = window.live, window.shell.view
        self.screen = Screen(os.environ["DISPLAY"], Display())
        self.samples = defaultdict(list)
        self._heard = self._painted = False
        self.view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        kind = event.type()
        if kind in _BUTTON or kind == QEvent.Type.MouseButtonRelease:
            self._heard, self._painted = True, False
        elif kind == QEvent.Type.Paint:
            self._painted = True
        return False

    def play(self, moves, pause):
        """Nobody presses the clock, so each press also hands the turn over, as in quick play."""
        before = self._moves()
        board = self.live.controller.game.turn.board.copy(stack=False)
        for move in moves:
            for put in acts_of(board, move):
                if put.to_square is not None:
                    for gesture, square in ("press", put.from_square), ("release", put.to_square):
                        self._point(square, pause)
                        self._gesture(gesture)
                        if pause:
                            rest(pause)
            board.push(move)
        if self._moves() != before + moves:
            raise NoFigureError("the window did not play the moves that the pointer made")

    def _moves(self):
        return [ply.move for ply in self.live.controller.game.with_move_made().plies]

    def _point(self, square, pause):
        at = self.view.viewport().mapToGlobal(self.view.point_of(square))
        at *= self.view.devicePixelRatioF()
        self.screen.point((at.x(), at.y()))
        if pause:
            rest(pause)

    def _gesture(self, name):
        """From the button to the X server's having drawn all that followed from it."""
        dispatcher, display = QAbstractEventDispatcher.instance(), self.screen.display
        flags = QEventLoop.ProcessEventsFlag
        self._heard = False
        xtest.fake_input(display, X.ButtonPress if name == "press" else X.ButtonRelease, 1)
        patience = QTimer(singleShot=True, interval=5000)
        patience.start()
        start, cpu = time.perf_counter(), time.thread_time()
        display.flush()
        while not (self._heard and self._painted):
            if not patience.isActive():
                raise NoFigureError(f"a {name} did not repaint the board")
            dispatcher.processEvents(flags.WaitForMoreEvents)
        # The panels may be laid out and painted a turn of the loop after the board.
        while dispatcher.processEvents(flags.AllEvents):
            pass
        QApplication.sync()
        self.samples[name].append((time.perf_counter() - start) * 1000)
        self.samples[f"{name} cpu"].append((time.thread_time() - cpu) * 1000)


def timed(player, moves):
    player.play(moves, pause=0.025)
    return player.samples


def while_thinking(player):
    """No touch counts on the computer's turn, so the engine thinks beside a game for two."""
    from touchmove.play.engine import Engine
    from touchmove.play.stockfish import find_stockfish

    if not (path := find_stockfish()):
        raise NoFigureError("Stockfish is not installed (sudo apt install stockfish)")
    engine, board = Engine(path), chess.Board()
    try:
        engine.think(board, list(board.legal_moves), 0.01).result()
        thought = engine.think(board, list(board.legal_moves), 600)
        samples = timed(player, moves_of(OPERA))
        if thought.done():
            raise NoFigureError("Stockfish stopped thinking too soon")
        return samples
    finally:
        engine.close()


def going_on(player, record):
    path = Path(shutil.copy(record, games_folder()))
    player.live.reopen(path)
    rest(0.5)
    moves = record.with_name("next-moves").read_text().split()
    return timed(player, [chess.Move.from_uci(move) for move in moves])


def hundred_games(player, window):
    readings, moves = {"rss": [], "python": [], "qt": []}, moves_of(MINIATURE)
    for number in range(1, WARM_UP_GAMES + GAMES + 1):
        player.live.start(Setup())
        rest(0.01)
        player.play(moves, pause=0)
        player.samples.clear()
        if number in (WARM_UP_GAMES, WARM_UP_GAMES + GAMES // 2, WARM_UP_GAMES + GAMES):
            rest(0.5)
            # Counted first, since the first count makes PySide load its classes.
            items = window.shell.view.scene().items()
            readings["qt"].append(len(window.findChildren(QObject)) + len(items))
            gc.collect()
            readings["rss"].append(resident_mib())
            readings["python"].append(sys.getallocatedblocks())
    return readings


def first_visits(window):
    """From the rail's button to the X server's having drawn the place."""
    samples = {}
    for name, button in window.shell.rail.buttons.items():
        if name != "play":
            start = time.perf_counter()
            button.click()
            while QAbstractEventDispatcher.instance().processEvents(QEventLoop.AllEvents):
                pass
            QApplication.sync()
            samples[name] = [(time.perf_counter() - start) * 1000]
            rest(0.3)
    return samples


def act_out(scene, games):
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    if scene.startswith("4k"):
        rest(0.3)
        window.showMaximized()
    rest(1)
    if scene == "places":
        return first_visits(window)
    player = Player(window)
    if scene == "games":
        return hundred_games(player, window)
    if scene == "engine":
        samples = while_thinking(player)
    elif scene.startswith("ply"):
        samples = going_on(player, games / f"{scene}.jsonl")
    else:
        samples = timed(player, moves_of(OPERA))
    return {**samples, "square": [player.view.board.grid.pixels]}


def in_place_of_the_event_loop(*_):
    """The program starts as it always does, and then finds this where its loop would be."""
    try:
        print(json.dumps(act_out(sys.argv[1], Path(sys.argv[2]))), flush=True)
    except NoFigureError as error:
        print(error, file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()
    return 0


if __name__ == "__main__":
    QApplication.exec = in_place_of_the_event_loop
    cli.main([])
