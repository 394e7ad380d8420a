"""The mistakes in each try at a move: of the hand, of claims and offers, and of the clock."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import chess
from msgspec.structs import replace

from touchmove.i18n import tr, trn
from touchmove.laws import DRAW, Kind, Reason, Rulings, Turn, draw_claim, why_no_draw_claim, win_for
from touchmove.laws.acts import ForgetClock, HandAct, PressClock, Put, Retract, Touch, Wait
from touchmove.play.controller import Controller
from touchmove.play.opponent import CLOCK_WAIT
from touchmove.play.review.findings import (
    BREACHES,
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
from touchmove.record.history import PREMOVE, Event
from touchmove.wording.pieces import duration
from touchmove.wording.review import Mistake
from touchmove.wording.rulings import paragraph, verdict

_ROOK_FIRST = (Reason.ROOK_MOVE_STANDS, Reason.ROOK_BEFORE_KING)
_UNFOUNDED = (Reason.WRONG_CLAIM, Reason.NO_BREACH, Reason.NO_ILLEGAL_MOVE, Reason.NO_FLAG)
_MISTIMED = {
    Reason.DRAW_CLAIM_LAPSED: Mistake.UNHEARD_CLAIM,
    Reason.CLAIMED_OFF_THE_CLOCK: Mistake.UNHEARD_CLAIM,
    Reason.OFFER_MISTIMED: Mistake.MISTIMED_OFFER,
    Reason.CLOCK_HIT_BACK: Mistake.CLOCK_HIT_BACK,
}
# In plies.
_SHORTEST_REPETITION = 8


def premoves(controller: Controller) -> Iterator[Finding]:
    for note in controller.notes:
        if note.what == PREMOVE:
            span, detail = range(note.index, note.index), Mistake.PREMOVE.explanation
            finding = Finding(Mistake.PREMOVE, note.color, note.ply + 1, span, no_penalty(), detail)
            yield replace(finding, article="1.3", square=note.square)


class MoveAttempt:
    """One try at a move: the events in `span`."""

    def __init__(self, controller: Controller, span: range) -> None:
        self.controller, self.span, self.events = controller, span, controller.events
        self.last = self.events[span[-1]]

    @cached_property
    def turn(self) -> Turn:
        """As the attempt began. This is slow in a long game, so ask only on suspicion."""
        return self.controller.game_before(self.span.start).turn

    def findings(self) -> list[Finding]:
        if among(self.last, *UNSEEN):
            return [*self._unseen(), *self._accidents()]
        found = list(self._completed_faults())
        is_over = self.last.plies != self.last.ply or self.controller.game.outcome
        if not (found or is_over or self.controller.hints):
            # The move is still in hand, and a tournament arbiter gives no hints.
            return list(self._accidents())
        found = found or list(self._mended_faults())
        if (peek := self._peek()) is not None:
            found = [replace(f, peeked=f.mistake is Mistake.BREACH) for f in found]
            if not any(finding.peeked for finding in found):
                found.append(self._habit(Mistake.PEEK, peek, "4.3", binds=True))
        if (drop := self._king_on_rook()) is not None:
            found.append(self._habit(Mistake.KING_ON_ROOK, drop, "3.8.2", binds=True))
        if not found and (back := self._put_back()) is not None:
            found.append(self._habit(Mistake.PUT_BACK, back, "4.3", binds=True))
        if early := among(self.last, Reason.CASTLING_FINISHED):
            found.append(self._ruled(Mistake.EARLY_CLOCK, self.span[-1], no_penalty(), (early,)))
        return [*found, *self._accidents()]

    def _completed_faults(self) -> Iterator[Finding]:
        last, end = self.last, self.span[-1]
        first = next(iter(self._faults().values()), end)
        # An offence that is found on a claim, or later, lies in an earlier attempt.
        is_fresh = isinstance(last.act, PressClock) and not among(last, Reason.FOUND_LATER)
        if is_fresh and (offence := among(last, *OFFENCES)):
            finding = self._ruled(Mistake.ILLEGAL_MOVE, end, "", last.rulings, first)
            yield _penalised(replace(finding, color=offence.color), last)
        if twice := among(last, Reason.TWO_MOVES):
            finding = self._ruled(Mistake.TWO_MOVES, end, "", (twice,))
            # After a forgotten clock, the second move is made in the opponent's turn.
            yield replace(finding, color=twice.color, ply=last.ply - (twice.color != last.color))
        if breach := among(last, *BREACHES):
            told, cost = breach.duty or breach, tr("The move was taken back.")
            if breach.reason is Reason.BREACH_STANDS and not was_claimed(self.events, end + 1):
                cost = tr("The opponent could have had the move taken back.")
            yield self._ruled(_breach_of((told,)), end, cost, (told,), first)

    def _unseen(self) -> Iterator[Finding]:
        last, end = self.last, self.span[-1]
        why, first = next(iter(self._faults().items()), (last.rulings, end))
        cost = tr("Nobody claimed it. With an arbiter there, it brings a penalty.")
        finding = self._ruled(Mistake.ILLEGAL_MOVE, end, cost, why, first)
        if undone := undoing(self.events, end):
            yield _penalised(finding, undone)
        elif not may_still_be_claimed(self.controller, last.ply):
            yield finding

    def _mended_faults(self) -> Iterator[Finding]:
        if self.controller.hints:
            cost = tr("Guided play stopped it.")
        else:
            cost = tr("You put it right in time, so there was no penalty.")
        faults, is_refusal = self._faults(), bool(among(self.last, Reason.REFUSED))
        for rulings, index in faults.items():
            illegal = any(ruling.kind is Kind.ILLEGAL for ruling in rulings)
            mistake = Mistake.ILLEGAL_MOVE if illegal else _breach_of(rulings)
            finding = self._ruled(mistake, index, cost, rulings, index)
            yield ended_the_game(finding) if is_refusal and not illegal else finding
        reached = next((i for i in self.span if self._is_king_after_rook(i)), None)
        if reached is not None and not faults:
            cost, rulings = tr("It cost the castling."), self.events[reached].rulings
            yield self._ruled(Mistake.ROOK_FIRST, reached, cost, rulings, reached)

    def _is_king_after_rook(self, index: int) -> bool:
        """With a mouse, a click on the rook and then on the king puts the one on the other."""
        event = self.events[index]
        if isinstance(event.act, Put) and among(event, Reason.CASTLING_FORFEITED):
            return event.act.to_square == self.turn.board.king(event.color)
        return bool(among(event, *_ROOK_FIRST))

    def _faults(self) -> dict[Rulings, int]:
        by_hand = (i for i in self.span if isinstance(self.events[i].act, HandAct))
        told = {self.events[index].rulings: index for index in by_hand}
        return {said: index for said, index in told.items() if any(r.is_fault for r in said)}

    def _accidents(self) -> Iterator[Finding]:
        for index in self.span:
            if among(self.events[index], Reason.ACCIDENT):
                yield self._habit(Mistake.ACCIDENT, index, Reason.ACCIDENT.article)

    def _peek(self) -> int | None:
        """Where the hand went from a piece of its own, which it had only clicked, to another."""
        if self.last.setup.wooden:
            return None
        handled = [i for i in self.span if isinstance(self.events[i].act, Touch | Put | Retract)]
        for before, index in pairwise(handled):
            match self.events[before].act, self.events[index].act:
                case Touch(one), Touch(other) | Put(other) if one != other:
                    if self._are_unrelated(one, other):
                        return index
                # The second click tries to set the first piece down on the second.
                case Touch(one), Put(_, int(other)) if among(self.events[index], Reason.OWN_PIECE):
                    if self._are_unrelated(one, other):
                        return index
        return None

    def _are_unrelated(self, one: chess.Square, other: chess.Square) -> bool:
        turn = self.turn
        is_king = turn.board.king(turn.color) in (one, other)
        castles = is_king and (turn.is_home_rook(one) or turn.is_home_rook(other))
        return turn.is_own(one) and turn.is_own(other) and not castles

    def _king_on_rook(self) -> int | None:
        """In Chess960 that is how the king is set aside, and no mistake."""
        for index in () if self.controller.setup.board.chess960 else self.span:
            match self.events[index].act:
                case Put(chess.E1 | chess.E8 as king, int(rook)) if chess.BB_CORNERS >> rook & 1:
                    turn = self.turn
                    if turn.board.king(turn.color) == king and turn.is_home_rook(rook):
                        return index
        return None

    def _put_back(self) -> int | None:
        """Where a piece that could move was lifted, and set down where it stood."""
        for index in self.span:
            match self.events[index].act:
                case Put(origin, square) if origin == square and not self.turn.board.chess960:
                    if any(move.from_square == origin for move in self.turn.legal):
                        return index
        return None

    def _ruled(
        self, mistake: Mistake, index: int, cost: str, rulings: Rulings, bound_at: int | None = None
    ) -> Finding:
        last, shown = self.last, range(self.span.start, index + 1)
        detail = paragraph(rulings, lifted=last.setup.wooden)
        if mistake is Mistake.ILLEGAL_MOVE:
            # Only the cause: the title and the cost tell the rest of what the arbiter said.
            causes = [r for r in rulings if r.is_fault or r.reason is Reason.CASTLING_BARRED]
            detail = verdict(causes or rulings[:1]).reason or detail
        return Finding(
            mistake, last.color, last.ply, shown, cost, detail, rulings, bound_at=bound_at
        )

    def _habit(self, mistake: Mistake, index: int, article: str, *, binds: bool = False) -> Finding:
        finding = self._ruled(mistake, index, no_penalty(), (), index if binds else None)
        return replace(finding, detail=mistake.explanation, article=article)


def _penalised(finding: Finding, event: Event) -> Finding:
    penalty = among(event, Reason.FIRST_OFFENCE, Reason.SECOND_OFFENCE)
    if penalty is None or penalty.color != finding.color:
        return replace(finding, cost=tr("The move was taken back."))
    if penalty.reason is Reason.SECOND_OFFENCE:
        return ended_the_game(finding)
    if not penalty.seconds:
        cost = tr("The arbiter counted this illegal move.")
    elif penalty.seconds % 60:
        cost = tr("It gave the opponent {time}.", time=duration(penalty.seconds))
    else:
        minutes = round(penalty.seconds / 60)
        cost = trn("It gave the opponent {n} minute.", "It gave the opponent {n} minutes.", minutes)
    return replace(finding, cost=cost)


def _breach_of(rulings: Rulings) -> Mistake:
    rook_first = any((ruling.duty or ruling).reason in _ROOK_FIRST for ruling in rulings)
    return Mistake.ROOK_FIRST if rook_first else Mistake.BREACH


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
    stood = tr("Your opponent’s move stayed.")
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
            cost = tr("The game went on.")
            detail = _how_to_claim(ground, "" if now else ply.san)
            yield Finding(mistake, color, index, made[index], cost, detail, article=ground.article)


def _how_to_claim(ground: Reason, declared: str) -> str:
    if ground is Reason.THREEFOLD:
        why = tr("The same position stood for the third time.")
    else:
        why = tr("Each player had made fifty moves with no capture or pawn move.")
    if declared:
        how = tr(
            "You could claim a draw: write {move} down first, and tell the arbiter.", move=declared
        )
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
    detail = tr("You moved but did not press the clock, so your time kept running.")
    if increment:
        detail += " " + trn(
            "You also lost the {n} extra second for that move.",
            "You also lost the {n} extra seconds for that move.",
            increment,
        )
    finding = Finding(Mistake.FORGOTTEN_CLOCK, last.color, last.ply, span, cost, detail)
    yield replace(finding, article="6.2.1", seconds=seconds, ended_game=fell)
