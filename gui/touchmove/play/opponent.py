"""The computer as a person at the board: its time, claims and offers, and its hand's mischief."""

import math
import random
from collections.abc import Callable

import chess

from touchmove.laws import (
    Game,
    Turn,
    acts,
    acts_of,
    displacements,
    draw_claim,
    is_in_time,
    step,
    victim_of,
    why_no_draw_claim,
)
from touchmove.laws.acts import Act, Claim, Matter, PressClock, Put, Touch
from touchmove.play.novice import ScoredMove
from touchmove.record.setup import Opponent

# In hundredths of a pawn: how far from level a position has to be to count as won or lost.
_LEVEL = 50
_LONG_GAME = 30
_MOVES_TO_BE_SURE = 3
# More often would annoy (Article 11.5).
_PLIES_BETWEEN_OFFERS = 24
# After so many seconds, a move that stands unpressed is a forgotten clock.
CLOCK_WAIT = 10.0
# How many of its moves pass before it first breaks a rule, which is soon enough for a short
# game, and then between one time and the next.
FIRST_BREACH, NEXT_BREACH = (2, 7), (12, 20)
# Of those times, the share that are illegal moves. The rest break Article 4.
ILLEGAL_RATE = 1 / 3
# In any other move, how often it only adjusts a piece, and forgets its clock.
ADJUST_RATE = 1 / 20
FORGET_RATE = 1 / 40
# For each kind of fault, the ways in which a hand can commit it.
_Kinds = list[list[list[Act]]]


def search_seconds(elo: int) -> float:
    """How long an engine searches: two seconds at the top, and half for each 400 below."""
    return max(0.2, 2 * 2 ** (min(0, (elo or 2800) - 2800) / 400))


def share_of_time(game: Game, color: chess.Color) -> float:
    """The seconds that the computer can afford for a whole move, hand included."""
    if game.clock is None:
        return 60.0
    left, delay = game.clock[color].seconds, game.clock.control.delay
    return min(left / 3, left / 35 + 0.9 * (game.clock.increment(color) + delay))


def without_thought(game: Game) -> list[Act]:
    """What the player on move has to do before, or instead of, choosing a move."""
    turn = game.turn
    if game.clock and game.clock.flag == (not turn.color):
        return [Claim(Matter.FLAG)]
    for incident in game.incidents:
        # Like a person, it sees what was done under its eyes, and does not go through the score.
        is_fresh = incident.ply == len(game.plies) - 1 and is_in_time(game, incident)
        if is_fresh and incident is not game.breach and not turn.is_begun:
            return [Claim(Matter.ILLEGAL if incident.is_illegal_move else Matter.DISPLACED)]
    if game.breach and not turn.touches:
        return [acts.ClaimTouch()]
    # Any move that it chooses deals with a new piece that waits for its pawn.
    if not turn.displaced:
        return []
    # The game was closed, or handed to the computer, in the middle of a move.
    if turn.table_move and not (turn.made and turn.next_step):
        return [PressClock()]
    parts = (turn.involves(m) | displacements(turn.board, m).keys() for m in turn.allowed)
    is_one_move = any(turn.displaced.keys() <= part for part in parts)
    if is_one_move and turn.next_step:
        return [turn.next_step]
    if is_one_move and turn.unreplaced_pawn:
        pawn = turn.unreplaced_pawn
        return [Put(pawn.from_square, pawn.to_square, chess.QUEEN), PressClock()]
    # The last piece first, since of two moves in a row the first one stands.
    for origin in reversed(list(turn.displaced)):
        if turn.origin_at(origin) is None:
            return [Put(origin, origin)]
    return [PressClock()]


class Person:
    """What the computer remembers of one game, and what it makes of that."""

    def __init__(self, opponent: Opponent, chance: random.Random) -> None:
        self._chance = chance
        is_beginner = not opponent.engine or 0 < opponent.elo < 1000
        # A beginner plays on for longer, which also lets the player practise mating.
        self._hopeless = -1500 if is_beginner else -700
        # Its own judgement of each position in which it had the move, by ply.
        self._scores: dict[int, int | None] = {}
        self._offered_at = -_PLIES_BETWEEN_OFFERS
        self._moves_to_breach = chance.randint(*FIRST_BREACH)
        self._castles_rook_first = chance.random() < 0.5

    def is_tempted(self, game: Game, move: chess.Move) -> bool:
        """Whether, if it may break rules at all, it means to break one with this move."""
        is_rook_first = self._castles_rook_first and game.turn.board.is_castling(move)
        return _is_unobserved(game) and (is_rook_first or self._moves_to_breach <= 0)

    def seconds_to_ponder(self, game: Game) -> float:
        """How long it sits over this move. On average that is its share of the clock."""
        turn = game.turn
        if game.clock is None or turn.touches:
            return 0
        # The first moves are known by heart, and an only move needs no thought.
        weight = 0.1 if len(turn.allowed) == 1 else min(1, turn.board.fullmove_number / 10) ** 2
        seconds = share_of_time(game, turn.color) * weight * self._chance.triangular(0.2, 2.2, 0.6)
        return min(seconds, game.clock[turn.color].seconds / 4)

    def plan(self, game: Game, choice: ScoredMove, *, mischief: bool = False) -> list[Act]:
        """The whole turn: a claim or an answer, then the move, perhaps an offer, and the clock."""
        turn, clock, score, chance = game.turn, game.clock, choice.score, self._chance
        self._scores[len(game.plies)] = score
        if not why_no_draw_claim(game) and (score is None or score <= _LEVEL):
            if draw_claim(turn.board):
                return [acts.ClaimDraw()]
            if draw_claim(game.after(choice.move).turn.board):
                return [acts.ClaimDraw(choice.move)]
        answer: list[Act] = []
        if game.standing_offer == (not turn.color):
            is_long = turn.board.fullmove_number > _LONG_GAME
            enough = _LEVEL if is_long else -3 * _LEVEL
            if score is not None and score <= enough and turn.board.ply() >= 2:
                return [acts.AcceptDraw()]
            answer = [acts.DeclineDraw()]
        may_win_on_time = clock and clock[not turn.color].seconds < 30
        is_lost = self._has_lately_judged(game, -math.inf, self._hopeless)
        if is_lost and not (turn.touches or may_win_on_time):
            return [acts.Resign(turn.color)]
        hand = careful_hand(turn, choice.move)
        is_tempted = mischief and self.is_tempted(game, choice.move)
        if is_tempted and (kinds := self._faults(game, choice.move)):
            hand = chance.choice(chance.choice(kinds))
            self._moves_to_breach = chance.randint(*NEXT_BREACH)
            self._castles_rook_first &= not turn.board.is_castling(choice.move)
            return [*answer, *hand, PressClock()]
        self._moves_to_breach -= 1
        if mischief and _is_unobserved(game):
            if chance.random() < ADJUST_RATE:
                # Lawful, so that not every hand on a piece is worth a claim.
                own = list(chess.SquareSet(turn.board.occupied_co[turn.color]))
                hand = [acts.Adjust(chance.choice(own)), *hand]
            elif clock and clock.running == turn.color and chance.random() < FORGET_RATE:
                return [*answer, *hand, acts.ForgetClock()]
        if not answer and self._offers_draw(game):
            self._offered_at = len(game.plies)
            # Article 9.1.2.1: after the move, and before the clock.
            hand = [*hand, acts.OfferDraw(turn.color)]
        return [*answer, *hand, PressClock()]

    def _has_lately_judged(self, game: Game, least: float, most: float) -> bool:
        scores = [self._scores.get(len(game.plies) - 2 * ago) for ago in range(_MOVES_TO_BE_SURE)]
        return all(score is not None and least <= score <= most for score in scores)

    def _offers_draw(self, game: Game) -> bool:
        return (
            game.turn.board.fullmove_number > max(_LONG_GAME, game.regulations.no_draw_before)
            and len(game.plies) - self._offered_at >= _PLIES_BETWEEN_OFFERS
            and self._has_lately_judged(game, -_LEVEL, _LEVEL)
        )

    def _faults(self, game: Game, move: chess.Move) -> _Kinds:
        """What it might do instead of making this move properly."""
        # The last illegal move would lose the game, and so end the player's practice.
        is_spare = game.offences[game.turn.color] + 1 < game.regulations.illegal_moves_to_lose
        is_calm = not any(incident.is_open for incident in game.incidents)
        may_slip = is_spare and is_calm and not game.turn.board.is_castling(move)
        slips = may_slip and self._chance.random() < ILLEGAL_RATE
        return (illegal_moves(game, move) if slips else []) or breaches(game, move)


def _is_unobserved(game: Game) -> bool:
    """An arbiter at the board would step in, and leave the player nothing to claim."""
    return not (game.is_attended or game.turn.touches)


def careful_hand(turn: Turn, move: chess.Move) -> list[Act]:
    """Take hold of the piece and make the move: in castling the king, then the rook."""
    return [Touch(move.from_square), *acts_of(turn.board, move)]


def breaches(game: Game, move: chess.Move) -> _Kinds:
    """The breaches of Article 4 that could end in this move."""
    turn, board, origin = game.turn, game.turn.board, move.from_square
    if board.is_castling(move):
        king, *rook = displacements(board, move).values()
        # The rook first: the very mistake that the player is here to unlearn.
        kinds: _Kinds = [[[Touch(put.from_square), put, Touch(origin), king] for put in rook]]
    else:
        proper, others = careful_hand(turn, move), sorted(turn.legal - {move}, key=chess.Move.uci)
        movers = sorted({other.from_square for other in others} - {origin})
        victims = {victim_of(board, other) for other in others} - {victim_of(board, move)}
        quiet = [
            other
            for other in others
            if other.from_square == origin
            and not (other.promotion or board.is_capture(other) or board.is_castling(other))
        ]
        kinds = [
            [[Touch(square), *proper] for square in movers[:: max(1, len(movers) // 3)]],
            [[Touch(square), *proper] for square in sorted(s for s in victims if s is not None)],
            [[*careful_hand(turn, other), *proper] for other in quiet[:3]],
        ]
    return _ending_in(game, kinds, lambda after: after.breach and after.plies[-1].move == move)


def illegal_moves(game: Game, move: chess.Move) -> _Kinds:
    """Those that a person makes, and that would go unseen."""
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

    def is_unseen(after: Game) -> bool:
        stands = len(after.plies) > len(game.plies) and after.plies[-1].move is None
        return stands and not after.outcome

    return _ending_in(game, [into_check, astray], is_unseen)


def _ending_in(game: Game, kinds: _Kinds, is_wanted: Callable[[Game], object]) -> _Kinds:
    """Only the hands that leave such a game, once the clock is pressed."""

    def works(hand: list[Act]) -> bool:
        after = game
        for act in (*hand, PressClock()):
            after, _ = step(after, act)
        return bool(is_wanted(after))

    return [hands for kind in kinds if (hands := list(filter(works, kind)))]
