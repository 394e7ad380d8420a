"""A flag that fell, and a clock that was forgotten."""

from collections.abc import Iterator
from functools import partial

from touchmove.laws import Reason
from touchmove.laws.acts import ForgetClock, PressClock, Put, Wait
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
    made, passed, is_made_good, fell = next(puts, span.start) + 1, 0.0, False, False
    for index, event in enumerate(events[made:], made):
        passed += event.elapsed + (event.act.seconds if isinstance(event.act, Wait) else 0)
        fell = bool(among(event, Reason.FLAG_FELL))
        is_made_good = bool(among(event, Reason.CLOCK_PRESSED_LATE, Reason.CLAIM_UPHELD))
        is_made_good |= bool(among(event, Reason.TWO_MOVES)) and not event.played
        is_made_good |= bool(event.outcome) or (is_pressed and event is last)
        if is_made_good or (index > span[-1] and (event.played or among(event, *OFFENCES))):
            break
    if is_pressed and passed < CLOCK_WAIT:
        return
    clock = controller.game_before(made).clock
    assert clock
    seconds = clock[last.color].seconds - clock.run(passed)[last.color].seconds
    if is_pressed and seconds < CLOCK_WAIT:
        return
    increment = 0 if is_made_good else clock.count_move(last.color).increment(last.color)
    seconds += increment
    yield finding(
        Mistake.FORGOTTEN_CLOCK,
        cost=" ".join([words.time_lost(seconds), *([fate(Fate.ENDED_GAME)] if fell else [])]),
        detail=words.clock_ran_on(increment),
        article="6.2.1",
        seconds=seconds,
        ended_game=fell,
    )
