"""A flag that fell, and a clock that was forgotten."""

from collections.abc import Iterator
from functools import partial

from touchmove.laws.acts import ForgetClock, PressClock, Put, Wait
from touchmove.laws.rulings import Reason
from touchmove.play.controller import Controller
from touchmove.play.opponent import CLOCK_WAIT
from touchmove.play.review.finding import OFFENCES, Finding, among
from touchmove.wording import review as words
from touchmove.wording.review import Fate, Mistake, fate
from touchmove.wording.rulings import paragraph


def of_the_clock(controller: Controller, span: range) -> Iterator[Finding]:
    events, control = controller.events, controller.setup.control
    last = events[span[-1]]
    if control is None:
        return
    flag = among(last, Reason.FLAG_FELL)
    finding = partial(Finding, color=last.color, ply=last.ply, span=span)
    if flag and not last.played and (flag.color == last.color or among(last, Reason.FLAG_NOTICED)):
        yield finding(
            Mistake.FLAG,
            color=flag.color,
            cost=fate(Fate.ENDED_GAME),
            detail=paragraph([flag]),
            rulings=(flag,),
            ended_game=True,
        )
    is_pressed = isinstance(last.act, PressClock) and controller.setup.tournament and not flag
    if not (last.played and (isinstance(last.act, ForgetClock) or flag or is_pressed)):
        return
    puts = (i for i in reversed(span[:-1]) if isinstance(events[i].act, Put))
    seconds, increment, fell = 0.0, control.increment, False
    for index in range(next(puts, span.start) + 1, len(events)):
        event, before = events[index], events[index - 1]
        passed = event.elapsed + (event.act.seconds if isinstance(event.act, Wait) else 0)
        if before.clock and event.clock:
            passed = min(passed, before.clock[last.color])
            if event.clock[not last.color] < before.clock[not last.color]:
                # The opponent had forgotten too, and it was that clock which ran.
                passed = 0
            elif (
                control.delay and (used := before.clock[last.color] - event.clock[last.color]) >= 0
            ):
                passed = used
        seconds += passed
        fell = bool(among(event, Reason.FLAG_FELL))
        is_made_good = among(event, Reason.CLOCK_PRESSED_LATE, Reason.CLAIM_UPHELD)
        if not event.played:
            is_made_good = is_made_good or among(event, Reason.TWO_MOVES)
        if event.outcome or is_made_good or (is_pressed and event is last):
            increment = 0
            break
        if index > span[-1] and (event.played or among(event, *OFFENCES)):
            break
    if is_pressed and seconds < CLOCK_WAIT:
        return
    seconds += increment
    yield finding(
        Mistake.FORGOTTEN_CLOCK,
        cost=" ".join([words.time_lost(seconds), *([fate(Fate.ENDED_GAME)] if fell else [])]),
        detail=words.clock_ran_on(increment),
        article="6.2.1",
        seconds=seconds,
        ended_game=fell,
    )
