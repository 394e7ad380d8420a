"""Mistakes away from the pieces: claims that were wrong or missed, offers, and the clock."""

from collections.abc import Iterator

import chess
from msgspec.structs import replace

from touchmove.i18n import tr, trn
from touchmove.laws import DRAW, Kind, Reason, draw_claim, why_no_draw_claim, win_for
from touchmove.laws.acts import ForgetClock, HandAct, PressClock, Put, Wait
from touchmove.play.controller import Controller
from touchmove.play.opponent import CLOCK_WAIT
from touchmove.play.review.findings import (
    OFFENCES,
    UNSEEN,
    Finding,
    among,
    ended_the_game,
    may_still_be_claimed,
    no_penalty,
    undoing,
    was_claimed,
)
from touchmove.wording.review import Mistake
from touchmove.wording.rulings import paragraph, verdict

_UNFOUNDED = (Reason.WRONG_CLAIM, Reason.NO_BREACH, Reason.NO_ILLEGAL_MOVE, Reason.NO_FLAG)
_MISTIMED = {
    Reason.DRAW_CLAIM_LAPSED: Mistake.UNHEARD_CLAIM,
    Reason.CLAIMED_OFF_THE_CLOCK: Mistake.UNHEARD_CLAIM,
    Reason.OFFER_MISTIMED: Mistake.MISTIMED_OFFER,
    Reason.CLOCK_HIT_BACK: Mistake.CLOCK_HIT_BACK,
}
# In plies.
_SHORTEST_REPETITION = 8


def wrong_claims(controller: Controller, span: range) -> Iterator[Finding]:
    for index in span:
        event = controller.events[index]
        if told := among(event, *_UNFOUNDED):
            mistake, rulings = Mistake.WRONG_CLAIM, event.rulings
            # The ruling itself names the time that was given.
            cost = "" if told.seconds else no_penalty()
        elif told := among(event, *_MISTIMED):
            mistake, rulings = _MISTIMED[told.reason], (told,)
            cost = no_penalty() if mistake is Mistake.UNHEARD_CLAIM else ""
        else:
            continue
        # The computer's claims are sound, so this was the person's even out of turn.
        color, shown = event.setup.seats.speaker(told.color), range(span.start, index + 1)
        detail = paragraph(rulings, lifted=event.setup.wooden)
        yield Finding(mistake, color, event.ply, shown, cost, detail, rulings)


def missed_claims(controller: Controller, span: range) -> Iterator[Finding]:
    """An illegal move, a breach or a flag that no arbiter saw, and that the opponent let pass."""
    events, game, last = controller.events, controller.game, controller.events[span[-1]]
    stood = tr("The opponent’s move was allowed to stand.")
    illegal = among(last, *UNSEEN)
    if illegal and not (undoing(events, span[-1]) or may_still_be_claimed(controller, last.ply)):
        mistake = Mistake.MISSED_ILLEGAL_CLAIM
        why = verdict(r for i in span for r in events[i].rulings if r.kind is Kind.ILLEGAL)
        detail = f"{why.reason} {mistake.explanation}".strip()
        yield Finding(mistake, not last.color, last.plies, span, stood, detail, (illegal,))
    breach = among(last, Reason.BREACH_STANDS)
    still_open = game.breach and not game.turn.touches and last.plies == len(game.plies)
    if breach and breach.duty and not still_open and not was_claimed(events, span.stop):
        mistake = Mistake.MISSED_TOUCH_CLAIM
        duty = verdict([breach.duty], lifted=last.setup.wooden).decision
        detail = f"{mistake.explanation} {duty}"
        yield Finding(mistake, not last.color, last.plies, span, stood, detail, (breach,))
    if game.outcome is None or game.outcome.reason is Reason.FLAG_FELL:
        return
    for index in span:
        flag = among(events[index], Reason.FLAG_UNSEEN)
        if flag and game.result != win_for(not flag.color):
            mistake, cost = Mistake.MISSED_FLAG_CLAIM, tr("The game went on.")
            detail = mistake.explanation
            yield Finding(mistake, not flag.color, last.ply, span, cost, detail, article="6.8")


def missed_draw_claims(controller: Controller, made: dict[int, range]) -> Iterator[Finding]:
    """The first chance of each player since a capture or a pawn move, unless that player won."""
    game, told = controller.game, set[chess.Color]()
    for index, ply in enumerate(game.plies):
        color = ply.board.turn
        if not ply.board.halfmove_clock:
            told.clear()
        if index not in made or color in told or game.result == win_for(color):
            continue
        if ply.board.halfmove_clock < _SHORTEST_REPETITION - 1:
            continue
        now = draw_claim(game.at(index).turn.board)
        drawn_at_once = game.outcome and game.result == DRAW and index == len(game.plies) - 1
        ground = now or draw_claim(game.at(index + 1).turn.board)
        if ground and not drawn_at_once and _had_own_clock(controller, made[index]):
            told.add(color)
            mistake = Mistake.MISSED_DRAW_CLAIM
            cost = tr("The game went on instead of being drawn.")
            detail = _how_to_claim(ground, "" if now else ply.san)
            yield Finding(mistake, color, index, made[index], cost, detail, article=ground.article)


def _how_to_claim(ground: Reason, declared: str) -> str:
    if ground is Reason.THREEFOLD:
        why = tr("The same position stood for the third time.")
    else:
        why = tr("Each player had made fifty moves with no capture or pawn move.")
    if declared:
        how = tr("You could have claimed a draw by declaring {move} first.", move=declared)
    else:
        how = tr("You could have claimed a draw before touching a piece.")
    return f"{why} {how}"


def _had_own_clock(controller: Controller, span: range) -> bool:
    """Whether the opponent had pressed before this move was begun, so that a claim is heard."""
    begun = next((i for i in span if isinstance(controller.events[i].act, HandAct)), span.start)
    return why_no_draw_claim(controller.game_before(begun)) is not Reason.CLAIMED_OFF_THE_CLOCK


def of_the_clock(controller: Controller, span: range) -> Iterator[Finding]:
    events, control = controller.events, controller.setup.control
    last = events[span[-1]]
    if control is None:
        return
    flag = among(last, Reason.FLAG_FELL)
    if flag and not last.played and (flag.color == last.color or among(last, Reason.FLAG_NOTICED)):
        detail = paragraph([flag])
        yield ended_the_game(Finding(Mistake.FLAG, flag.color, last.ply, span, "", detail, (flag,)))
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
    cost = trn("It cost {n} second.", "It cost {n} seconds.", round(seconds))
    if fell:
        cost += " " + tr("It ended the game.")
    detail = tr("The move was made and the clock was not pressed, so it kept running.")
    if increment:
        detail += " " + trn(
            "The cost includes the increment of {n} second.",
            "The cost includes the increment of {n} seconds.",
            increment,
        )
    finding = Finding(Mistake.FORGOTTEN_CLOCK, last.color, last.ply, span, cost, detail)
    yield replace(finding, article="6.2.1", seconds=seconds, ended_game=fell)
