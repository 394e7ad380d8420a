"""Follow a hall of 200 games in the real window: the delay, the idle cost and the longest stall."""

import gc
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import chess

GAMES, PLIES, WRITES, IDLE_SECONDS = 200, 80, 6, 10


def made_up(seed):
    """Moves that end nothing, with clock comments as LiveChess writes them."""
    board, chance, moves = chess.Board(), random.Random(seed), []
    while len(moves) < PLIES + WRITES:
        san = board.san_and_push(chance.choice(list(board.legal_moves)))
        if board.is_game_over() or board.is_repetition(2):
            return made_up(seed + GAMES)
        number = f"{board.fullmove_number}. " * (board.turn == chess.BLACK)
        moves.append(f"{number}{san} {{[%clk 1:{len(moves) % 60:02}:00]}}")
    return moves


def write(path, games, more):
    """Every game has `more` new moves. The last ones of the file end in an illegal move instead."""
    texts = []
    for number, moves in enumerate(games, 1):
        fault = number - (GAMES - WRITES)
        moves = (
            [*moves[:PLIES], "Nb1-b5"]
            if 0 < fault <= more
            else moves[: PLIES + more * (fault <= 0)]
        )
        tags = f'[Round "1.{number}"]\n[White "W{number}"]\n[Black "B{number}"]\n[Result "*"]'
        texts.append(f"{tags}\n\n{' '.join(moves)} *\n\n")
    path.write_text("".join(texts), "utf-8")


def measure(path):
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from touchmove.app.main_window import MainWindow
    from touchmove.widgets.settings import Settings

    application = QApplication([])
    window = MainWindow(Settings())
    window.resize(1366, 768)
    window.show()
    gc.freeze()  # As the program does, once it has started.
    page = window.shell.go("arbiter").open("hall")
    application.processEvents()
    stalls = []

    def run(seconds):
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()

    def time_until(is_shown):
        start = time.perf_counter()
        while not is_shown():
            before = time.perf_counter()
            run(0.005)
            stalls.append(time.perf_counter() - before)
        return time.perf_counter() - start

    games = [made_up(seed) for seed in range(GAMES)]
    write(path, games, 0)
    page.open_path(path)
    first, delays = time_until(lambda: f"{GAMES} games" in page.status.text()), []
    for more in range(1, WRITES + 1):
        run(0.3 + more / 25)
        write(path, games, more)
        delays.append(time_until(lambda more=more: page.list.count() == more))
    run(1)
    work = time.process_time()
    run(IDLE_SECONDS)
    idle = (time.process_time() - work) / IDLE_SECONDS
    window.close()
    return first, delays, idle, max(stalls)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TOUCHMOVE_HOME"] = home
        first, delays, idle, stall = measure(Path(home, "games.pgn"))
    print(f"First reading of {GAMES} games: {first:.2f} s")
    median, worst = statistics.median(delays), max(delays)
    print(f"From a write in every game to the finding: median {median:.2f} s, worst {worst:.2f} s")
    print(f"An unchanged file: {idle:.2%} of a core")
    print(f"Longest stall of the window: {1000 * stall:.0f} ms")
    sys.exit(worst >= 2 or idle >= 0.01)
