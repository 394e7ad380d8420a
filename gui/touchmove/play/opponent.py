"""The computer as a person at the board: its time, claims, offers and the acts of its hand."""

import math
import random

import chess

from touchmove.laws import Game, acts, displacements, draw_claim, is_in_time, why_no_draw_claim
from touchmove.laws.acts import Act, Claim, Matter, Put
from touchmove.play.mischief import careful_hand, forgets_the_clock, mischievous_hand
from touchmove.play.novice import Brain, Choice, Novice
from touchmove.play.stockfish import program_of
from touchmove.record.setup import Opponent

# In hundredths of a pawn: how far from level a position has to be to count as won or lost.
_LEVEL = 50
_LONG_GAME = 30
_MOVES_TO_BE_SURE = 3
# More often would annoy (Article 11.5).
_PLIES_BETWEEN_OFFERS = 24
# After so many seconds, a move that stands unpressed is a forgotten clock.
CLOCK_WAIT = 10.0


def brain_for(engine: str, elo: int = 0) -> Brain:
    if program := program_of(engine):
        from touchmove.play.engine import Engine  # It loads asyncio.

        return Engine(program, elo)
    return Novice()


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
        return [acts.PressClock()]
    parts = (turn.involves(m) | displacements(turn.board, m).keys() for m in turn.allowed)
    is_one_move = any(turn.displaced.keys() <= part for part in parts)
    if is_one_move and turn.next_step:
        return [turn.next_step]
    if is_one_move and turn.unreplaced_pawn:
        pawn = turn.unreplaced_pawn
        return [Put(pawn.from_square, pawn.to_square, chess.QUEEN), acts.PressClock()]
    # The last piece first, since of two moves in a row the first one stands.
    for origin in reversed(list(turn.displaced)):
        if turn.origin_at(origin) is None:
            return [Put(origin, origin)]
    return [acts.PressClock()]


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

    def seconds_to_ponder(self, game: Game) -> float:
        """How long it sits over this move. On average that is its share of the clock."""
        turn = game.turn
        if game.clock is None or turn.touches:
            return 0
        # The first moves are known by heart, and an only move needs no thought.
        weight = 0.1 if len(turn.allowed) == 1 else min(1, turn.board.fullmove_number / 10) ** 2
        seconds = share_of_time(game, turn.color) * weight * self._chance.triangular(0.2, 2.2, 0.6)
        return min(seconds, game.clock[turn.color].seconds / 4)

    def plan(self, game: Game, choice: Choice, *, mischief: bool = False) -> list[Act]:
        """The whole turn: a claim or an answer, then the move, perhaps an offer, and the clock."""
        turn = game.turn
        self._scores[len(game.plies)] = choice.score
        if not why_no_draw_claim(game) and not _is_ahead(choice):
            if draw_claim(turn.board):
                return [acts.ClaimDraw()]
            if draw_claim(game.after(choice.move).turn.board):
                return [acts.ClaimDraw(choice.move)]
        answer: list[Act] = []
        if game.standing_offer == (not turn.color):
            if _wants_draw(turn.board, choice):
                return [acts.AcceptDraw()]
            answer = [acts.DeclineDraw()]
        if not turn.touches and self._gives_up(game):
            return [acts.Resign(turn.color)]
        hand = careful_hand(turn, choice.move)
        # An arbiter at the board would step in, and leave the player nothing to claim.
        if mischief and not (game.is_attended or turn.touches) and turn.board.fullmove_number > 2:
            if naughty := mischievous_hand(game, choice.move, self._chance):
                return [*answer, *naughty, acts.PressClock()]
            if forgets_the_clock(game, self._chance):
                return [*answer, *hand, acts.ForgetClock()]
        if not answer and self._offers_draw(game):
            self._offered_at = len(game.plies)
            # Article 9.1.2.1: after the move, and before the clock.
            hand = [*hand, acts.OfferDraw(turn.color)]
        return [*answer, *hand, acts.PressClock()]

    def _has_lately_judged(self, game: Game, least: float, most: float) -> bool:
        scores = [self._scores.get(len(game.plies) - 2 * ago) for ago in range(_MOVES_TO_BE_SURE)]
        return all(score is not None and least <= score <= most for score in scores)

    def _gives_up(self, game: Game) -> bool:
        clock = game.clock
        may_win_on_time = clock is not None and clock[not game.turn.color].seconds < 30
        return self._has_lately_judged(game, -math.inf, self._hopeless) and not may_win_on_time

    def _offers_draw(self, game: Game) -> bool:
        return (
            game.turn.board.fullmove_number > max(_LONG_GAME, game.regulations.no_draw_before)
            and len(game.plies) - self._offered_at >= _PLIES_BETWEEN_OFFERS
            and self._has_lately_judged(game, -_LEVEL, _LEVEL)
        )


def _is_ahead(choice: Choice) -> bool:
    return choice.score is not None and choice.score > _LEVEL


def _wants_draw(board: chess.Board, choice: Choice) -> bool:
    if choice.score is None or board.ply() < 2:
        return False
    return choice.score <= (_LEVEL if board.fullmove_number > _LONG_GAME else -3 * _LEVEL)
