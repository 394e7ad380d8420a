"""Time the review of a 40-move game in the real window, with it and its engine on one core."""

import os
import random
import sys
import tempfile
import time

import chess

PLIES = 80
LIMIT_SECONDS = 15


def novices_game():
    """Both sides blunder, so the engine has its full share of moments to look into."""
    from touchmove.play import novice

    for seed in range(100):
        board, chance = chess.Board(), random.Random(seed)
        while len(board.move_stack) < PLIES and not board.is_game_over():
            board.push(novice.choose(board, list(board.legal_moves), chance).move)
        if not board.is_game_over():
            return tuple(board.move_stack)
    raise SystemExit("Every game was over too soon.")


def measure():
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from touchmove.app.main_window import MainWindow
    from touchmove.record.setup import Setup
    from touchmove.widgets.settings import Settings

    application = QApplication([])
    window = MainWindow(Settings())
    window.resize(1366, 768)
    window.show()
    window.live.start(Setup(moves=novices_game()))
    application.processEvents()
    began, work = time.perf_counter(), sum(os.times()[:4])
    window.shell.play.review()
    application.processEvents()
    opened, review = time.perf_counter() - began, window.shell.current_page
    while review.work.is_busy:
        application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    done, analysis = time.perf_counter() - began, review.overview.analysis
    if len(analysis.scores) <= PLIES:
        raise SystemExit(review.overview.status.text())
    # The engine's processor time is counted once it has ended.
    window.close()
    return opened, done, sum(os.times()[:4]) - work, len(analysis.moments)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as home:
        os.environ["TOUCHMOVE_HOME"] = home
        opened, done, work, moments = measure()
    print(f"On show after {opened:.2f} s. Complete after {done:.1f} s, with {moments} moments.")
    print(f"Processor, with the engine: {work:.1f} s")
    sys.exit(done >= LIMIT_SECONDS)
