"""The rules that the computer breaks with the arbiter away, for the player to notice and claim."""

import random
from collections.abc import Iterator, Sequence

import chess

from touchmove.laws import Game, Turn, acts, acts_of, displacements, step, victim_of
from touchmove.laws.acts import Act, Put, Touch

# How often it breaks Article 4, and how often it only adjusts a piece.
BREACH_RATE = 1 / 7
ADJUST_RATE = 1 / 14
ILLEGAL_RATE = 1 / 10
FORGET_RATE = 1 / 10


def careful_hand(turn: Turn, move: chess.Move) -> list[Act]:
    """Take hold of the piece and make the move: in castling the king, then the rook."""
    return [Touch(move.from_square), *acts_of(turn.board, move)]


def breaches(game: Game, move: chess.Move) -> list[list[list[Act]]]:
    """For each kind of breach of Article 4 that could end in this move, the ways to commit it."""
    kinds = ([hand for hand in kind if _is_breach(game, hand, move)] for kind in _tries(game, move))
    return [kind for kind in kinds if kind]


def _tries(game: Game, move: chess.Move) -> Iterator[Sequence[list[Act]]]:
    turn, board = game.turn, game.turn.board
    proper = careful_hand(turn, move)
    if board.is_castling(move):
        king, *rook = displacements(board, move).values()
        # The rook first: the very mistake that the player is here to unlearn.
        yield [[Touch(put.from_square), put, Touch(king.from_square), king] for put in rook]
        return
    others = sorted(turn.legal - {move}, key=chess.Move.uci)
    movers = {other.from_square for other in others} - {move.from_square}
    yield [[Touch(square), *proper] for square in sorted(movers)[:: max(1, len(movers) // 3)]]
    victims = {victim_of(board, other) for other in others} - {victim_of(board, move)}
    yield [[Touch(square), *proper] for square in sorted(s for s in victims if s is not None)]
    quiet = [
        other
        for other in others
        if other.from_square == move.from_square
        and not (other.promotion or board.is_capture(other) or board.is_castling(other))
    ]
    yield [[*careful_hand(turn, other), *proper] for other in quiet[:3]]


def _is_breach(game: Game, hand: list[Act], move: chess.Move) -> bool:
    after = _completed(game, hand)
    return after.breach is not None and after.plies[-1].move == move


def _completed(game: Game, hand: list[Act]) -> Game:
    """The game after these acts and a press of the clock."""
    for act in (*hand, acts.PressClock()):
        game, _ = step(game, act)
    return game


def illegal_moves(game: Game, move: chess.Move) -> list[list[list[Act]]]:
    """For each kind of illegal move that a person makes, the ways to make it unseen."""
    board, origin = game.turn.board, move.from_square
    pseudo_legal = sorted(set(board.pseudo_legal_moves) - game.turn.legal, key=chess.Move.uci)
    into_check: list[list[Act]] = [
        [Touch(each.from_square), Put(each.from_square, each.to_square)]
        for each in pseudo_legal
        if not (each.promotion or board.is_en_passant(each) or board.kings >> each.to_square & 1)
    ]
    # The piece that it means to move lands one square off.
    near = chess.BB_KING_ATTACKS[move.to_square] & ~board.occupied & ~chess.BB_BACKRANKS
    astray: list[list[Act]] = [[Touch(origin), Put(origin, to)] for to in chess.SquareSet(near)]
    kinds = ([hand for hand in kind if _goes_unseen(game, hand)] for kind in (into_check, astray))
    return [kind for kind in kinds if kind]


def _goes_unseen(game: Game, hand: list[Act]) -> bool:
    after = _completed(game, hand)
    return not after.outcome and len(after.plies) > len(game.plies) and after.plies[-1].move is None


def _can_afford_an_illegal_move(game: Game) -> bool:
    """The last one would lose the game, and so end the player's practice."""
    is_spare = game.offences[game.turn.color] + 1 < game.regulations.illegal_moves_to_lose
    return is_spare and not any(incident.is_open for incident in game.incidents)


def forgets_the_clock(game: Game, chance: random.Random) -> bool:
    is_running = game.clock is not None and game.clock.running == game.turn.color
    return is_running and chance.random() < FORGET_RATE


def mischievous_hand(game: Game, move: chess.Move, chance: random.Random) -> list[Act] | None:
    turn, roll = game.turn, chance.random()
    may_slip = _can_afford_an_illegal_move(game)
    if may_slip and chance.random() < ILLEGAL_RATE and (kinds := illegal_moves(game, move)):
        return chance.choice(chance.choice(kinds))
    # Castling comes once a game, so its chance is better.
    if roll < (0.5 if turn.board.is_castling(move) else BREACH_RATE):
        kinds = breaches(game, move)
        return chance.choice(chance.choice(kinds)) if kinds else None
    if roll > 1 - ADJUST_RATE:
        # Lawful, so that not every hand on a piece is worth a claim.
        own = list(chess.SquareSet(turn.board.occupied_co[turn.color]))
        return [acts.Adjust(chance.choice(own)), *careful_hand(turn, move)]
    return None
