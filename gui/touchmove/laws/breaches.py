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
    one_hand = Ruling(Reason.ONE_HAND, turn.color)
    duty = one_hand if move in turn.allowed else breached_duty(turn, move)
    breach = Incident(Reason.BREACH, len(game.plies), turn.restored(), (duty,))
    if after.outcome and duty is one_hand:
        return after, ()
    if not after.outcome:
        if game.is_duty_seen or (game.is_attended and duty is one_hand):
            reading = Reading.BREACH_COSTS_NO_TIME
            seen = Ruling(Reason.BREACH_SEEN, turn.color, duty=duty, reading=reading)
            return _take_back(game, breach, seen)
        return after.with_incident(breach), (Ruling(Reason.BREACH_STANDS, turn.color, duty=duty),)
    # Only a move that kept Articles 4.2 to 4.7 can end the game, and nobody is left to claim.
    undone = Ruling(
        Reason.BREACH_CANNOT_END_GAME,
        turn.color,
        duty=duty,
        reading=Reading.BREACH_ENDS_NOTHING.when(not game.is_duty_seen),
        under=after.outcome.article,
    )
    return _take_back(game, breach, undone)


def unpressed_breach(game: Game) -> Incident | None:
    """A breach that awaits the clock. Unless one came before it, a claim now is the opponent's."""
    turn = game.turn
    if game.breach or turn.table_move is None:
        return None
    if turn.made and turn.two_hands:
        duty = Ruling(Reason.ONE_HAND, turn.color)
    elif progress(turn):
        return None
    else:
        duty = breached_duty(turn, turn.table_move)
    return Incident(Reason.BREACH, len(game.plies), turn.restored(), (duty,))


def claim_touch(game: Game) -> tuple[Game, Rulings]:
    color, fresh = game.turn.color, unpressed_breach(game)
    breach = game.breach or fresh
    if breach is None:
        reason = Reason.ALREADY_PUT_RIGHT if game.turn.refusals else Reason.NO_BREACH
        return game, (Ruling(reason, color),)
    if game.turn.touches and not fresh:
        return game, (Ruling(Reason.CLAIM_LAPSED, color),)
    reading = Reading.BREACH_COSTS_NO_TIME
    upheld = Ruling(Reason.CLAIM_UPHELD, breach.color, duty=breach.why[0], reading=reading)
    return _take_back(game, breach, upheld)


def _take_back(game: Game, breach: Incident, ruling: Ruling) -> tuple[Game, Rulings]:
    """The move is taken back at no cost, but refusing again and again loses (Article 11.7)."""
    game, color = go_back(game, breach), breach.color
    if breach.why[0].reason is not Reason.ONE_HAND:
        game = replace(game, turn=replace(game.turn, refusals=game.turn.refusals + 1))
    if game.turn.refusals >= game.regulations.refusals_to_lose:
        return game.ended(Ruling(Reason.REFUSED, color, result=win_for(not color))), ()
    is_last_chance = 0 < game.turn.refusals == game.regulations.refusals_to_lose - 1
    warning = (Ruling(Reason.LAST_WARNING, color),) if is_last_chance else ()
    return game, (ruling, *warning, game.turn.obligation.remedy)
