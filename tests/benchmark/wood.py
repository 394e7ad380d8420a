"""Time a wooden board's settled reading to its ruling, painted in the real window."""

import os
import statistics
import sys
import tempfile
import time

import chess

FEN = "r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w KQkq - 0 8"
ROUNDS = 50


def measure():
    from PySide6.QtWidgets import QApplication

    from touchmove.app.main_window import MainWindow
    from touchmove.laws import Reason
    from touchmove.record.setup import Setup
    from touchmove.widgets.settings import Settings
    from touchmove.wood.reading import EMPTY, BoardReading, placement

    application = QApplication([])
    window = MainWindow(Settings())
    live = window.live
    window.resize(1366, 768)
    window.show()
    application.processEvents()
    card = window.shell.play.watch_wood()
    connection = card.seat.connection
    connection.is_connected = True
    connection.news.emit(None)
    # The sounds are loaded meanwhile, as they are while a real board is being connected.
    time.sleep(1)
    start = placement(chess.Board(FEN))
    lifted = start[: chess.H1] + EMPTY + start[chess.H1 + 1 :]
    walls, works = [], []
    for _ in range(ROUNDS):
        live.start(Setup(board=chess.Board(FEN)))
        for reading in BoardReading(0, start), BoardReading(1, lifted), BoardReading(2, lifted):
            wall, work = time.perf_counter(), time.process_time()
            connection.news.emit(reading)
            application.processEvents()
            application.processEvents()
        walls.append(1000 * (time.perf_counter() - wall))
        works.append(1000 * (time.process_time() - work))
        assert Reason.CASTLING_FORFEITED in [ruling.reason for ruling in card.rulings]
    window.close()
    return walls, works


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TOUCHMOVE_HOME"] = home
        walls, works = measure()
    for name, taken in ("Elapsed", walls), ("Processor", works):
        print(f"{name}: median {statistics.median(taken):.1f} ms, worst {max(taken):.1f} ms")
    sys.exit(statistics.median(walls) >= 20)
