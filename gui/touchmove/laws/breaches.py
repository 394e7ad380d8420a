"""Articles 4.8 and 11.7: a legal move that breaks Article 4, seen or claimed."""

import chess
from msgspec.structs import replace

from touchmove.laws.endings import win_for
from touchmove.laws.game import Game, Incident
from touchmove.laws.release import breached_duty, progress
from touchmove.laws.remedies import go_back
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings


def pass_turn(game: Game, move: chess.Move, *, pressed: bool) -> tuple[Game, Rulings]:
    """Complete a legal move. One that broke Article 4 unseen stands until it is claimed."""
    turn = game.turn
    after = game.with_ply(move, pressed=pressed)
    if move in turn.allowed and not turn.two_hands:
        return after, ()
    breach = _breach(game, move)
    [duty], is_one_hand = breach.why, move in turn.allowed
    if after.outcome and is_one_hand:
        return after, ()
    if after.outcome:
        # Only a move that kept Articles 4.2 to 4.7 can end the game, and nobody is left to claim.
        reading = Reading.BREACH_ENDS_NOTHING.when(not game.is_duty_seen)
        undone = Ruling(Reason.BREACH_CANNOT_END_GAME, turn.color, duty=duty, reading=reading)
        return _take_back(game, breach, replace(undone, under=after.outcome.article))
    if game.is_duty_seen or (game.is_attended and is_one_hand):
        return _take_back(game, breach, _at_no_cost(Reason.BREACH_SEEN, breach))
    return after.with_incident(breach), (Ruling(Reason.BREACH_STANDS, turn.color, duty=duty),)


def unpressed_breach(game: Game) -> Incident | None:
    """A breach that awaits the clock. Unless one came before it, a claim now is the opponent's."""
    turn = game.turn
    if game.breach or turn.table_move is None:
        return None
    is_broken = (turn.made and turn.two_hands) or not progress(turn)
    return _breach(game, turn.table_move) if is_broken else None


def claim_touch(game: Game) -> tuple[Game, Rulings]:
    color, fresh = game.turn.color, unpressed_breach(game)
    breach = game.breach or fresh
    if breach is None:
        reason = Reason.ALREADY_PUT_RIGHT if game.turn.refusals else Reason.NO_BREACH
        return game, (Ruling(reason, color),)
    if game.turn.touches and not fresh:
        return game, (Ruling(Reason.CLAIM_LAPSED, color),)
    return _take_back(game, breach, _at_no_cost(Reason.CLAIM_UPHELD, breach))


def _breach(game: Game, move: chess.Move) -> Incident:
    """For a legal move that a touch forbids, or else that was made with two hands."""
    turn, one_hand = game.turn, Ruling(Reason.ONE_HAND, game.turn.color)
    duty = one_hand if move in turn.allowed else breached_duty(turn, move)
    return Incident(Reason.BREACH, len(game.plies), turn.restored(), (duty,))


def _at_no_cost(reason: Reason, breach: Incident) -> Ruling:
    return Ruling(reason, breach.color, duty=breach.why[0], reading=Reading.BREACH_COSTS_NO_TIME)


def _take_back(game: Game, breach: Incident, ruling: Ruling) -> tuple[Game, Rulings]:
    """The move is taken back at no cost, but refusing again and again loses (Article 11.7)."""
    game, color = go_back(game, breach), breach.color
    if breach.why[0].reason is not Reason.ONE_HAND:
        game = replace(game, turn=replace(game.turn, refusals=game.turn.refusals + 1))
    if game.turn.refusals >= game.regulations.refusals_to_lose:
        return game.ended(Ruling(Reason.REFUSED, color, result=win_for(not color))), ()
    is_last_chance = 0 < game.turn.refusals == game.regulations.refusals_to_lose - 1
    warning = (Ruling(Reason.LAST_WARNING, color),) if is_last_chance else ()
    return game, (ruling, *warning, game.turn.remedy)
