"""Guidelines III: games with no increment, in which the arbiter must use his judgement."""

import chess
from msgspec.structs import replace

from touchmove.laws.acts import Call, Matter
from touchmove.laws.clock import Pace
from touchmove.laws.game import DRAW, Game, Question
from touchmove.laws.rulings import Reason, Ruling, Rulings

_TWO_MINUTES = 120
_INCREMENT = 5


def applies(game: Game, color: chess.Color) -> bool:
    """III.2: if announced, in the last period of a standard or rapid game with no increment."""
    clock = game.clock
    if clock is None or not game.regulations.quickplay or game.pace is Pace.BLITZ:
        return False
    is_last_period = clock.control.periods[clock.period(color)].moves is None
    return is_last_period and not clock.increment(color) and not clock.control.delay


def claim(game: Game, matter: Matter) -> tuple[Game, Rulings]:
    """III.4, which is also an offer of a draw, and III.5, which is not."""
    color = game.turn.color
    if game.clock is None or not applies(game, color):
        return game, (Ruling(Reason.NO_GUIDELINES, color),)
    if game.clock.has_fallen:
        return game, ()
    asks_for_time = matter is Matter.INCREMENT
    under = "III.4" if asks_for_time else ""
    if game.turn.has_moved:
        # The opponent has the move from then on, whichever clock is running (Article 1.3).
        return game, (Ruling(Reason.ALREADY_MOVED, color, under=under),)
    if game.clock.remaining[color] >= _TWO_MINUTES:
        return game, (Ruling(Reason.TOO_MUCH_TIME, color, under=under),)
    game = replace(game, question=Question(matter, color))
    if asks_for_time:
        game = replace(game, offered_by=color)
    return game, (
        Ruling(Reason.INCREMENT_ASKED if asks_for_time else Reason.QUICKPLAY_CLAIMED, color),
    )


def answer(game: Game, call: Call) -> tuple[Game, Rulings]:
    question, clock = game.question, game.clock
    if question is None or clock is None:
        return game, (Ruling(Reason.NOTHING_TO_DECIDE, game.turn.color),)
    color = question.color
    closed = replace(game, question=None)
    compensated = clock.add(not color, _TWO_MINUTES)
    if question.matter is Matter.INCREMENT:
        # He answers only once the offer has been refused.
        closed = replace(closed, offered_by=None) if game.offered_by == color else closed
        if call is not Call.AGREE:
            return closed, (Ruling(Reason.INCREMENT_REFUSED, color),)
        granted = Ruling(Reason.INCREMENT_GRANTED, color, seconds=_TWO_MINUTES)
        return replace(closed, clock=replace(compensated, granted=_INCREMENT)), (granted,)
    if call is Call.AGREE:
        under = "III.5.2" if question.postponed else ""
        defender = color if clock.flag is None else clock.flag
        drawn = Ruling(Reason.QUICKPLAY_DRAW, defender, result=DRAW, under=under)
        return game.with_move_made().ended(drawn), ()
    if call is Call.POSTPONE:
        postponed = () if clock.has_fallen else (Ruling(Reason.QUICKPLAY_POSTPONED, color),)
        return play_on(game), postponed
    if clock.flag is not None:
        return closed.with_move_made().lost_by(clock.flag, Reason.FLAG_FELL), ()
    rejected = Ruling(Reason.QUICKPLAY_REJECTED, color, seconds=_TWO_MINUTES)
    return replace(closed, clock=compensated), (rejected,)


def play_on(game: Game) -> Game:
    """If play goes on with no answer, a claim is postponed, and a request for time has lapsed."""
    question = game.question
    if question is None or question.postponed:
        return game
    is_kept = question.matter is Matter.QUICKPLAY
    return replace(game, question=replace(question, postponed=True) if is_kept else None)


def awaits_decision(game: Game) -> Rulings:
    """III.5.2: a flag that falls after a postponement stops play until he has decided."""
    if game.question is None or game.clock is None or game.clock.flag is None:
        return ()
    return (Ruling(Reason.FLAG_AWAITS_DECISION, game.clock.flag),)
