"""Guidelines III: games with no increment, in which the arbiter must use his judgement."""

import chess
from msgspec.structs import replace

from touchmove.laws import offers
from touchmove.laws.acts import Act, Arbiter, Call, Matter
from touchmove.laws.endings import DRAW
from touchmove.laws.game import Game, QuickplayClaim
from touchmove.laws.rulings import Reason, Ruling, Rulings

_TWO_MINUTES = 120
_INCREMENT = 5


def applies(game: Game, color: chess.Color) -> bool:
    """III.2: if announced, in the last period of a standard or rapid game with no increment."""
    clock = game.clock
    if clock is None or not game.regulations.quickplay or not clock.control.has_quickplay_finish:
        return False
    return clock.control.periods[clock.period(color)].moves is None and not clock.granted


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
    game = replace(game, quickplay_claim=QuickplayClaim(matter, color))
    if asks_for_time:
        return offers.with_offer(game, color), (Ruling(Reason.INCREMENT_ASKED, color),)
    return game, (Ruling(Reason.QUICKPLAY_CLAIMED, color),)


def answer(game: Game, call: Call) -> tuple[Game, Rulings]:
    waiting, clock = game.quickplay_claim, game.clock
    if waiting is None or clock is None:
        return game, (Ruling(Reason.NOTHING_TO_DECIDE, game.turn.color),)
    color = waiting.color
    closed = replace(game, quickplay_claim=None)
    compensated = clock.add(not color, _TWO_MINUTES)
    if waiting.matter is Matter.INCREMENT:
        # He answers only once the offer has been refused.
        closed = offers.without_offer(closed, color)
        if call is not Call.AGREE:
            return closed, (Ruling(Reason.INCREMENT_REFUSED, color),)
        granted = Ruling(Reason.INCREMENT_GRANTED, color, seconds=_TWO_MINUTES)
        return replace(closed, clock=replace(compensated, granted=_INCREMENT)), (granted,)
    if call is Call.AGREE:
        under = "III.5.2" if waiting.postponed else ""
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
    waiting = game.quickplay_claim
    if waiting is None or waiting.postponed:
        return game
    is_kept = waiting.matter is Matter.QUICKPLAY
    return replace(game, quickplay_claim=replace(waiting, postponed=True) if is_kept else None)


def awaits_decision(game: Game) -> Rulings:
    """III.5.2: a flag that falls after a postponement stops play until he has decided."""
    if game.quickplay_claim is None or game.clock is None or game.clock.flag is None:
        return ()
    return (Ruling(Reason.FLAG_AWAITS_DECISION, game.clock.flag),)


def open_answers(game: Game) -> list[Act]:
    """What the arbiter may answer to the claim that waits for him."""
    waiting = game.quickplay_claim
    if waiting is None:
        return []
    may_postpone = waiting.matter is Matter.QUICKPLAY and not waiting.postponed
    calls = [Call.AGREE, Call.REJECT, *([Call.POSTPONE] if may_postpone else [])]
    return [Arbiter(call) for call in calls]
