"""Verdicts and processor time on Ambrona's test sets: python tests/benchmark/can_mate.py"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess

from touchmove.laws.mating import Possibility, can_mate, is_dead

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "can-mate"
GAMES = FOLDER.with_name("games") / "masters.pgn"


def questions(path, every):
    """Each position and side, and whether that side can mate."""
    for line in path.read_text(encoding="utf-8").splitlines()[::every]:
        if line[2] == " ":
            board = chess.Board(line[3:])
            yield board, chess.WHITE, line[0] == "W"
            yield board, chess.BLACK, line[1] == "B"
        else:
            board = chess.Board(line)
            yield board, not board.turn, False


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def mates(board, color, line):
    board = board.copy()
    for move in line:
        if not board.is_legal(move):
            return False
        board.push(move)
    return board.is_checkmate() and board.turn != color


def measure(path, every):
    """Print the file's figures, and return its number of false verdicts."""
    proved, times, quick, dead, false = {True: 0, False: 0}, {True: [], False: []}, [], 0, 0
    for board, color, can in questions(path, every):
        answer, milliseconds = timed(can_mate, board, color)
        times[can].append(milliseconds)
        found_dead, milliseconds = timed(is_dead, board)
        quick.append(milliseconds)
        dead += found_dead
        if answer.verdict is Possibility.POSSIBLE:
            is_right = can and mates(board, color, answer.line)
        else:
            is_right = not can or answer.verdict is Possibility.UNKNOWN
        if not is_right or (can and found_dead):
            false += 1
            print(f"  FALSE for {chess.COLOR_NAMES[color]}: {board.fen()}")
        proved[can] += is_right and answer.verdict is not Possibility.UNKNOWN
    print(f"{path.name}: {false} false verdicts")
    for can, taken in times.items():
        if taken:
            print(
                f"  {'possible' if can else 'impossible'}: {proved[can]} of {len(taken)} proved"
                f" ({proved[can] / len(taken):.2%}); median {statistics.median(taken):.1f} ms,"
                f" worst {max(taken):.0f} ms"
            )
    print(
        f"  dead-position test: true for {dead} of {len(quick)}; mean {statistics.mean(quick):.2f}"
        f" ms, 99th percentile {statistics.quantiles(quick, n=100)[-1]:.2f} ms",
        flush=True,
    )
    return false


def measure_command(count):
    """`can-mate FILE` on so many real games. It needs Linux, which counts memory in KiB."""
    games = GAMES.read_bytes().split(b"[Event ")[1:]
    with tempfile.NamedTemporaryFile(suffix=".pgn") as file:
        file.writelines(b"[Event " + games[number % len(games)] for number in range(count))
        file.flush()
        command = [sys.executable, "-m", "touchmove", "can-mate", "--json", file.name]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            times = [time.perf_counter() - start for _ in process.stdout]
            peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    print(
        f"{len(times)} of {count} games: the first answer after {times[0]:.2f} s,"
        f" the last after {times[-1]:.0f} s; peak memory {peak:.1f} MiB",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    files = [FOLDER / f"{name}.txt" for name in ("flags", "ordinary", "composed")]
    parser.add_argument("files", nargs="*", type=Path, default=files)
    parser.add_argument("--every", type=int, default=1, help="take one line in so many")
    parser.add_argument("--command", action="store_true", help="time can-mate FILE instead")
    given = parser.parse_args()
    if given.command:
        if not GAMES.exists():
            print(f"Skipped, since there is no {GAMES}.")
            sys.exit()
        for count in 300, 3000:
            measure_command(count // given.every)
        sys.exit()
    sys.exit(sum(measure(path, given.every) for path in given.files) > 0)
