"""The games that the benchmark plays. Run by the measured Python: games.py FOLDER"""

import random
import sys
from pathlib import Path

import chess

from touchmove.laws import acts_of
from touchmove.laws.acts import PressClock, Touch
from touchmove.play.controller import Controller
from touchmove.record import lines as journal
from touchmove.record.setup import Setup

# Morphy's game at the opera: captures, checks, castling and mate.
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)
# Légal's mate, short enough to be played a hundred times.
MINIATURE = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"
LONG, SHORT, TIMED = 2000, 20, 24


def moves_of(game):
    board = chess.Board()
    return [board.push_san(san) for san in game.split()]


def long_game():
    """Legal and not over: no position comes twice, and a pawn moves before fifty moves are up."""
    chance, board, seen = random.Random(8), chess.Board(), set()
    while board.ply() < LONG + TIMED:
        moves = [m for m in board.legal_moves if not board.is_capture(m) and not m.promotion]
        chance.shuffle(moves)
        pawn_is_due = board.halfmove_clock >= 80
        moves.sort(key=lambda m: (board.is_zeroing(m) != pawn_is_due, board.gives_check(m)))
        for move in moves:
            is_castling = board.is_castling(move)
            board.push(move)
            if not is_castling and board.epd() not in seen and not board.is_game_over():
                seen.add(board.epd())
                break
            board.pop()
        else:
            raise SystemExit(f"The long game is stuck at ply {board.ply()}.")
    return board.move_stack


def record_of(board, moves):
    """The record that playing these moves by hand leaves: a touch, the puts and a press each."""
    setup = Setup(board=board)
    controller, lines = Controller(setup), [journal.make_header(setup, "2020-01-01T12:00:00")]
    controller.keep = lambda entry: lines.append(journal.make_entry(entry))
    for move in moves:
        puts = acts_of(controller.game.turn.board, move)
        for act in Touch(move.from_square), *puts, PressClock():
            controller.act(act)
    if list(controller.game.moves) != moves:
        raise SystemExit("The arbiter did not accept the benchmark's game.")
    return b"".join(lines)


def write(folder):
    """The short game is the long one's last plies, so the two differ only in their history."""
    moves, board = long_game(), chess.Board()
    for move in moves[: LONG - SHORT]:
        board.push(move)
    board = chess.Board(board.fen())
    board.fullmove_number = 1
    (folder / "ply-20.jsonl").write_bytes(record_of(board, moves[LONG - SHORT : LONG]))
    (folder / "ply-2000.jsonl").write_bytes(record_of(chess.Board(), moves[:LONG]))
    (folder / "next-moves").write_text(" ".join(move.uci() for move in moves[LONG:]))
    (folder / "opera.jsonl").write_bytes(record_of(chess.Board(), moves_of(OPERA)))


if __name__ == "__main__":
    write(Path(sys.argv[1]))
