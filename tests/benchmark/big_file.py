"""Whether the cost of games follows their size: python tests/benchmark/big_file.py [MEGABYTES]"""

import os
import random
import resource
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import chess
import chess.pgn
from PySide6.QtWidgets import QApplication

from touchmove.app.main_window import MainWindow
from touchmove.files.game_file import GameFile
from touchmove.files.writing import PlayedMove, game_to_save, pgn_text
from touchmove.places.games.saver import save, writer_of
from touchmove.record.setup import Setup
from touchmove.widgets.settings import Settings

SIZE = int(sys.argv[1] if len(sys.argv) > 1 else 100) * 1_000_000
UNTIDY = {
    "tidy": lambda game: game,
    "; comments": lambda game: game.replace("\n", " ; a remark\n").replace("\n ; a remark", "\n"),
    "a tag with no closing quote": lambda game: game.replace('Open"]', "Open]"),
    "quotes inside a tag": lambda game: game.replace("Open", 'The "Open"'),
    "curly quotes in every tag": lambda game: game.replace(' "', " “").replace('"]', "”]"),
    "a tag given twice": lambda game: game.replace("[Site", '[Event "Open"]\n[Site'),
    "no tags": lambda game: game.partition("\n\n")[2],
}


def random_games(with_clocks):
    rng = random.Random(1)
    for _ in range(100):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        clock = rng.randrange(5400) if with_clocks else None
        moves = [PlayedMove(move, clock=clock) for move in board.move_stack]
        tags = {"Event": "Open", "White": "Player @", "Black": "Lê Văn", "WhiteElo": "2100"}
        yield pgn_text(game_to_save(chess.Board(), moves, tags, "1/2-1/2")) + "\n"


def write(path, games, size):
    rng = random.Random(1)
    with path.open("wb") as file:
        while file.tell() < size:
            file.write(rng.choice(games).replace("@", str(rng.randrange(10_000))).encode())


def quiet_game(plies):
    """No capture, and a pawn move only where the seventy-five-move rule needs one."""
    rng, board = random.Random(1), chess.Board()
    while board.ply() < plies:
        moves = [m for m in board.legal_moves if not (board.is_capture(m) or board.gives_check(m))]
        pawns = [m for m in moves if board.is_zeroing(m) and abs(m.from_square - m.to_square) == 8]
        others = [m for m in moves if not board.is_zeroing(m)]
        is_due = board.halfmove_clock > 120 or board.ply() < 4
        board.push(rng.choice((pawns if is_due else others) or moves))
    return chess.Board().variation_san(board.move_stack)


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def seconds(work):
    """Of processor time."""
    start = time.process_time()
    work()
    return time.process_time() - start


def show(label, figure, unit="s"):
    print(f"  {label:<40}{figure:8.3f} {unit}")


def run_while(condition):
    """Return the longest time, by the wall clock, for which the window did not answer."""
    longest = 0
    while condition():
        start = time.perf_counter()
        QApplication.processEvents()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - start)
    return longest


def read_headers(path):
    with path.open(encoding="utf-8") as file:
        while chess.pgn.read_headers(file) is not None:
            pass


def measure_list(window, path):
    def first_games():
        window.open_path(path)
        run_while(lambda: not window.shell.current_page.games.model.rowCount())

    memory = peak_megabytes()
    show("first games on show", seconds(first_games))
    games = window.shell.current_page.games
    show("the rest of the list", seconds(lambda: run_while(games.timer.isActive)))
    show("python-chess's read_headers", seconds(lambda: read_headers(path)))
    games.search.setText("player 1234")
    show("a search", seconds(lambda: run_while(games.timer.isActive)))
    window.shell.place.show_number(5, games.file)
    QApplication.processEvents()
    page, writer = window.shell.current_page, writer_of(window.shell)
    page.try_move(next(iter(page.board.legal_moves)))
    start = time.perf_counter()
    save(window.shell)
    stall = max(time.perf_counter() - start, run_while(lambda: writer.pending))
    show("a save, by the wall clock", time.perf_counter() - start)
    show("its longest stall, by the wall clock", stall)
    assert games.file.is_indexed
    print(f"  {len(games.file)} games; peak memory grew by {peak_megabytes() - memory:.0f} MB")


def measure_long_game(window, path, plies):
    def open_and_check():
        window.open_path(path)
        window.shell.current_page.show_sheet("report")
        QApplication.processEvents()

    def play_on():
        window.shell.current_page.play_button.click()
        QApplication.processEvents()

    path.write_text(quiet_game(plies))
    show(f"{plies} half-moves: open and check", seconds(open_and_check))
    show(f"{plies} half-moves: play on", seconds(play_on))
    tracemalloc.start()
    open_and_check()
    play_on()
    show(
        f"{plies} half-moves: Python's peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB"
    )
    tracemalloc.stop()


def main(folder):
    os.environ["TOUCHMOVE_HOME"] = str(folder)
    window = MainWindow(Settings(), Setup())
    window.show()
    path = folder / "big.pgn"
    for with_clocks in (False, True):
        print("With a clock comment on every move" if with_clocks else "Bare scores")
        write(path, list(random_games(with_clocks)), SIZE)
        measure_list(window, path)
    print("The index of 10 MB")
    games = list(random_games(with_clocks=False))
    for label, spoil in UNTIDY.items():
        write(path, [spoil(game) for game in games], 10_000_000)
        show(label, seconds(lambda path=path: GameFile(path).index_to(10**9)))
    print("A game with no capture")
    for plies in (200, 2000):
        measure_long_game(window, folder / "long.pgn", plies)
    window.close()


if __name__ == "__main__":
    application = QApplication(["benchmark", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
