"""Seeded games by careless but honest hands, and the recorded ones at several paces."""

import random

import chess
import pytest

from touchmove.laws import Reason, victim_of
from touchmove.wood.reading import placement
from wood.emulator import CASTLING, RECORDINGS, Bench, recording

name = chess.square_name


def carry(random, board, origin, target, letter):
    """The words for one piece's way, over the squares between now and then."""
    words = [f"{name(origin)}.", f"{random.uniform(0.05, 1.5)}"]
    way = sorted(chess.SquareSet.between(origin, target), key=lambda s: abs(s - origin))
    for square in way if random.random() < 0.3 else ():
        if not board.piece_at(square):
            words += [f"{name(square)}{letter}", f"{random.uniform(0, 0.8)}", f"{name(square)}."]
    if len(words) == 2 and not board.piece_at(target) and random.random() < 0.1:
        return [f"{name(target)}{letter}", "0.05", words[0]]
    return [*words, f"{name(target)}{letter}"]


def hands_for(random, board, move, rook_first):
    after = board.copy()
    after.push(move)
    letter = after.piece_at(move.to_square).symbol()
    words = carry(random, board, move.from_square, move.to_square, letter)
    if board.is_castling(move):
        rook = chess.square(7 * board.is_kingside_castling(move), move.from_square // 8)
        target = (move.from_square + move.to_square) // 2
        rook_letter = board.piece_at(rook).symbol()
        second = [f"{name(rook)}.", f"{random.uniform(0.1, 1)}", f"{name(target)}{rook_letter}"]
        if rook_first:
            words = [words[-1] if words[0][2] == "." else words[0]]
            return [*second, "0.1", f"{name(move.from_square)}.", "0.3", *words]
        return [*words, "0.1", *second]
    if (victim := victim_of(board, move)) is not None:
        lift, order = [f"{name(victim)}.", f"{random.uniform(0, 1)}"], random.randrange(3)
        beside = chess.SquareSet(chess.BB_KING_ATTACKS[victim] & ~board.occupied & ~after.occupied)
        beside -= chess.SquareSet.between(move.from_square, move.to_square)
        stray = []
        if beside and random.random() < 0.3:
            square = name(random.choice(list(beside)))
            stray = [f"{square}{board.piece_at(victim).symbol()}", "0.2", f"{square}."]
        if order == 0:
            return [*lift, *stray, *words]
        if order == 1 and words[0][2] == ".":
            return [*words[:-1], *lift, *stray, words[-1]]
        return [*words, *(lift if victim != move.to_square else ()), *stray]
    return words


def with_flicker(random, board, move, words):
    after = board.copy()
    after.push(move)
    still = [s for s, piece in board.piece_map().items() if after.piece_at(s) == piece]
    # Not inside a slide, whose stay it would lengthen.
    for at in len(words), 1, 0:
        if random.random() < 0.2 and (at != 1 or words[0][2] == "."):
            square = random.choice(still)
            back = f"{name(square)}{board.piece_at(square).symbol()}"
            words[at:at] = [f"{name(square)}.", f"{random.uniform(0, 0.4)}", back]
    return words


def play_noisy_game(seed, plies=40):
    chance = random.Random(seed)
    lever = seed % 2 == 0
    fen = chance.choice([chess.STARTING_FEN, CASTLING, CASTLING.replace("pppppppp", "p1p2p1p")])
    # The arbiter is away, so that the game goes on after a breach.
    bench = Bench(fen, lever=lever, turned=chance.random() < 0.5, setup={"watched": False})
    board = chess.Board(fen)
    cheats = []
    while len(board.move_stack) < plies and not board.is_game_over():
        legal = list(board.legal_moves)
        keen = [m for m in legal if board.is_castling(m) or board.is_capture(m) or m.promotion]
        move = chance.choice(keen if keen and chance.random() < 0.5 else legal)
        rook_first = board.is_castling(move) and chance.random() < 0.5
        if rook_first:
            cheats.append(len(board.move_stack))
        words = with_flicker(chance, board, move, hands_for(chance, board, move, rook_first))
        bench.play(" ".join([*words, f"{chance.uniform(0, 1.3)}", "clock" * lever]))
        board.push(move)
    bench.watcher.finish()
    assert bench.game.moves == board.move_stack
    faulty = {Reason.BREACH_STANDS, *bench.accusations}
    accused = {e.ply for e in bench.controller.events if faulty & {r.reason for r in e.rulings}}
    assert sorted(accused) == cheats
    return len(board.move_stack), len(cheats)


@pytest.mark.parametrize("seed", [*range(10), 21, 51, 71])
def test_only_rook_first_castling_is_accused(seed):
    play_noisy_game(seed)


@pytest.mark.skipif(not RECORDINGS.exists(), reason="the recordings are not here")
@pytest.mark.parametrize("pace", ["at once", "by the clock", "slow", "without its clock"])
@pytest.mark.parametrize("number", [1, 2])
def test_a_recorded_game_gives_its_moves_at_any_pace(number, pace):
    messages, moves = recording(number)
    bench = Bench(lever=False)
    bench.watcher.lose()
    for message in messages:
        is_clock = message[0] == 0x8D
        bench.wait({"by the clock": is_clock, "slow": 1.1}.get(pace, 0))
        if not (is_clock and pace == "without its clock"):
            bench.send(message)
    bench.watcher.finish()
    assert (bench.moves.split(), bench.accusations) == (moves, [])


@pytest.mark.skipif(not RECORDINGS.exists(), reason="the recordings are not here")
def test_the_recorded_air_game_with_its_vanishing_queen():
    bench = Bench(lever=False)
    for line in (RECORDINGS / "chessnut" / "chessnut-air-game.txt").read_text().split():
        bench.device.pieces = placement(chess.BaseBoard(line))
        bench.wait(0.25)
    bench.watcher.finish()
    assert bench.game.turn.board.board_fen() == line
    assert (len(bench.game.moves), bench.accusations) == (19, [])
