"""The mistakes in each try at a move: of the hand, of claims and offers, and of the clock."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import chess
from msgspec.structs import replace

from touchmove.i18n import tr, trn
from touchmove.laws import Kind, Reason, Ruling, Rulings, Turn, is_in_time, win_for
from touchmove.laws.acts import ForgetClock, HandAct, PressClock, Put, Retract, Touch, Wait
from touchmove.play.controller import Controller
from touchmove.play.opponent import CLOCK_WAIT
from touchmove.play.review.findings import OFFENCES, Finding, among
from touchmove.record.history import Event
from touchmove.wording.pieces import duration
from touchmove.wording.review import Mistake
from touchmove.wording.rulings import paragraph, verdict

_BREACHES = (Reason.BREACH_STANDS, Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME)
_ROOK_FIRST = (Reason.ROOK_MOVE_STANDS, Reason.ROOK_BEFORE_KING)
_UNFOUNDED = (Reason.WRONG_CLAIM, Reason.NO_BREACH, Reason.NO_ILLEGAL_MOVE, Reason.NO_FLAG)
_MISTIMED = {
    Reason.DRAW_CLAIM_LAPSED: Mistake.UNHEARD_CLAIM,
    Reason.CLAIMED_OFF_THE_CLOCK: Mistake.UNHEARD_CLAIM,
    Reason.OFFER_MISTIMED: Mistake.MISTIMED_OFFER,
    Reason.CLOCK_HIT_BACK: Mistake.CLOCK_HIT_BACK,
}


def attempts(controller: Controller) -> Iterator["Attempt"]:
    """Each lasts until the turn passes, the arbiter steps in, or the game ends."""
    start, events = 0, controller.events
    for index, event in enumerate(events):
        restored = among(event, *OFFENCES, *_BREACHES, Reason.TWO_MOVES)
        if event.plies != event.ply or restored or event.outcome or index == len(events) - 1:
            yield Attempt(controller, range(start, index + 1))
            start = index + 1


class Attempt:
    """One try at a move: the events in `span`, of which the `last` is at `end`."""

    def __init__(self, controller: Controller, span: range) -> None:
        self.controller, self.span, self.events = controller, span, controller.events
        self.end, self.last = span[-1], self.events[span[-1]]
        self.acts = {index: self.events[index].act for index in span}

    @cached_property
    def turn(self) -> Turn:
        """As the attempt began. This is slow in a long game, so ask only on suspicion."""
        return self.controller.game_before(self.span.start).turn

    def findings(self) -> list[Finding]:
        unseen = among(self.last, Reason.ILLEGAL_UNSEEN, Reason.ILLEGAL_CLAIMABLE)
        found = list(self._unseen_move(unseen) if unseen else self._of_the_hand())
        found += [*self._asides(), *self._missed_touch_claim(), *self._missed_flag_claims()]
        return [*found, *self._flag(), *self._forgotten_clock()]

    def _of_the_hand(self) -> list[Finding]:
        found = list(self._completed_faults())
        is_over = self.last.plies != self.last.ply or self.controller.game.outcome
        if not (found or is_over or self.controller.hints):
            return []  # The move is still in hand, and a tournament arbiter gives no hints.
        found = found or list(self._mended_faults())
        if (peek := self._peek()) is not None:
            found = [replace(f, peeked=f.mistake is Mistake.BREACH) for f in found]
            if not any(finding.peeked for finding in found):
                found.append(self._habit(Mistake.PEEK, peek, "4.3"))
        # In Chess960 these two are part of castling, and no mistakes.
        puts = {} if self.controller.setup.board.chess960 else self._puts()
        if drops := [index for index, put in puts.items() if self._is_king_on_rook(put)]:
            found.append(self._habit(Mistake.KING_ON_ROOK, drops[0], "3.8.2"))
        if not found and (backs := [i for i, put in puts.items() if self._is_put_back(put)]):
            found.append(self._habit(Mistake.PUT_BACK, backs[0], "4.3"))
        if early := among(self.last, Reason.CASTLING_FINISHED):
            found.append(self._ruled(Mistake.EARLY_CLOCK, self.end, no_penalty(), (early,)))
        return found

    def _completed_faults(self) -> Iterator[Finding]:
        last, end = self.last, self.end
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
        if breach := among(last, *_BREACHES):
            told, cost = breach.duty or breach, tr("The move was taken back.")
            if breach.reason is Reason.BREACH_STANDS and not self._was_claimed():
                cost = tr("The opponent could have had the move taken back.")
            yield self._ruled(_breach_of((told,)), end, cost, (told,), first)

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
            yield _ended_the_game(finding) if is_refusal and not illegal else finding
        reached = next(filter(self._is_king_after_rook, self.span), None)
        if reached is not None and not faults:
            cost, rulings = tr("It cost the castling."), self.events[reached].rulings
            yield self._ruled(Mistake.ROOK_FIRST, reached, cost, rulings, reached)

    def _unseen_move(self, unseen: Ruling) -> Iterator[Finding]:
        """The illegal move and the missed claim. Neither is told while that would be a hint."""
        last, game = self.last, self.controller.game
        why, first = next(iter(self._faults().items()), (last.rulings, self.end))
        cost = tr("Nobody claimed it. With an arbiter there, it brings a penalty.")
        finding = self._ruled(Mistake.ILLEGAL_MOVE, self.end, cost, why, first)
        later = self.events[self.span.stop :]
        undoings = (e for e in later if e.plies <= last.ply or among(e, Reason.SECOND_OFFENCE))
        may_be_claimed = any(i.ply == last.ply and is_in_time(game, i) for i in game.incidents)
        if undoing := next(undoings, None):
            yield _penalised(finding, undoing)
        elif game.outcome or not may_be_claimed:
            yield finding
            said = (ruling for index in self.span for ruling in self.events[index].rulings)
            cause = verdict(ruling for ruling in said if ruling.kind is Kind.ILLEGAL).reason
            detail = f"{cause} {Mistake.MISSED_ILLEGAL_CLAIM.explanation}".strip()
            yield self._missed(Mistake.MISSED_ILLEGAL_CLAIM, detail, unseen)

    def _missed_touch_claim(self) -> Iterator[Finding]:
        last, game = self.last, self.controller.game
        breach = among(last, Reason.BREACH_STANDS)
        still_open = game.breach and not game.turn.touches and last.plies == len(game.plies)
        if breach and breach.duty and not still_open and not self._was_claimed():
            duty = verdict([breach.duty], lifted=last.setup.wooden).decision
            detail = f"{Mistake.MISSED_TOUCH_CLAIM.explanation} {duty}"
            yield self._missed(Mistake.MISSED_TOUCH_CLAIM, detail, breach)

    def _missed_flag_claims(self) -> Iterator[Finding]:
        game, mistake = self.controller.game, Mistake.MISSED_FLAG_CLAIM
        if game.outcome is None or game.outcome.reason is Reason.FLAG_FELL:
            return
        for index in self.span:
            flag = among(self.events[index], Reason.FLAG_UNSEEN)
            if flag and game.result != win_for(not flag.color):
                finding = self._ruled(mistake, self.end, tr("The game went on."), ())
                yield replace(finding, color=not flag.color, article="6.8")

    def _asides(self) -> Iterator[Finding]:
        """Accidents, and claims and offers that were wrong or mistimed."""
        for index in self.span:
            event = self.events[index]
            if accident := among(event, Reason.ACCIDENT):
                yield replace(self._habit(Mistake.ACCIDENT, index, accident.article), bound_at=None)
            if told := among(event, *_UNFOUNDED):
                # The ruling itself names the time that was given.
                cost = "" if told.seconds else no_penalty()
                finding = self._ruled(Mistake.WRONG_CLAIM, index, cost, event.rulings)
            elif told := among(event, *_MISTIMED):
                cost = no_penalty() if _MISTIMED[told.reason] is Mistake.UNHEARD_CLAIM else ""
                finding = self._ruled(_MISTIMED[told.reason], index, cost, (told,))
            else:
                continue
            # The computer's claims are sound, so this was the person's even out of turn.
            yield replace(finding, color=event.setup.seats.speaker(told.color))

    def _flag(self) -> Iterator[Finding]:
        last, flag = self.last, among(self.last, Reason.FLAG_FELL)
        is_noticed = among(last, Reason.FLAG_NOTICED)
        if flag and not last.played and (flag.color == last.color or is_noticed):
            finding = self._ruled(Mistake.FLAG, self.end, "", (flag,))
            yield _ended_the_game(replace(finding, color=flag.color))

    def _forgotten_clock(self) -> Iterator[Finding]:
        last, setup, flag = self.last, self.controller.setup, among(self.last, Reason.FLAG_FELL)
        is_pressed = isinstance(last.act, PressClock) and setup.tournament and not flag
        is_suspect = isinstance(last.act, ForgetClock) or flag or is_pressed
        if not (setup.control and last.played and is_suspect):
            return
        made = max(self._puts().keys() - {self.end}, default=self.span.start) + 1
        passed, is_made_good, fell = 0.0, False, False
        for index, event in enumerate(self.events[made:], made):
            passed += event.elapsed + (event.act.seconds if isinstance(event.act, Wait) else 0)
            fell = bool(among(event, Reason.FLAG_FELL))
            is_made_good = bool(among(event, Reason.CLOCK_PRESSED_LATE, Reason.CLAIM_UPHELD))
            is_made_good |= bool(among(event, Reason.TWO_MOVES)) and not event.played
            is_made_good |= bool(event.outcome) or (is_pressed and event is last)
            if is_made_good or (index > self.end and (event.played or among(event, *OFFENCES))):
                break
        if is_pressed and passed < CLOCK_WAIT:
            return
        clock = self.controller.game_before(made).clock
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
        finding = Finding(Mistake.FORGOTTEN_CLOCK, last.color, last.ply, self.span, cost, detail)
        yield replace(finding, article="6.2.1", seconds=seconds, ended_game=fell)

    def _was_claimed(self) -> bool:
        """Whether the next turn ended in an upheld claim."""
        ending = next((e for e in self.events[self.span.stop :] if e.plies != e.ply), None)
        return bool(ending and among(ending, Reason.CLAIM_UPHELD, Reason.REFUSED))

    def _is_king_after_rook(self, index: int) -> bool:
        """With a mouse, a click on the rook and then on the king puts the one on the other."""
        event = self.events[index]
        if isinstance(event.act, Put) and among(event, Reason.CASTLING_FORFEITED):
            return event.act.to_square == self.turn.board.king(event.color)
        return bool(among(event, *_ROOK_FIRST))

    def _faults(self) -> dict[Rulings, int]:
        told = {self.events[i].rulings: i for i in self.span if isinstance(self.acts[i], HandAct)}
        return {said: index for said, index in told.items() if any(r.is_fault for r in said)}

    def _puts(self) -> dict[int, Put]:
        return {index: act for index, act in self.acts.items() if isinstance(act, Put)}

    def _peek(self) -> int | None:
        """Where the hand went from a piece of its own, which it had only clicked, to another."""
        handled = [i for i, act in self.acts.items() if isinstance(act, Touch | Put | Retract)]
        for before, index in () if self.last.setup.wooden else pairwise(handled):
            match self.acts[before], self.acts[index]:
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

    def _is_king_on_rook(self, put: Put) -> bool:
        king, rook = put.from_square, put.to_square
        if king not in (chess.E1, chess.E8) or rook not in (chess.A1, chess.H1, chess.A8, chess.H8):
            return False
        return self.turn.board.king(self.turn.color) == king and self.turn.is_home_rook(rook)

    def _is_put_back(self, put: Put) -> bool:
        """Whether a piece that could move was lifted, and set down where it stood."""
        origin = put.from_square
        return origin == put.to_square and any(m.from_square == origin for m in self.turn.legal)

    def _ruled(
        self, mistake: Mistake, index: int, cost: str, rulings: Rulings, bound_at: int | None = None
    ) -> Finding:
        """One of the player who has the move, which is plain at that event."""
        last, shown = self.last, range(self.span.start, index + 1)
        detail = paragraph(rulings, lifted=last.setup.wooden) or mistake.explanation
        if mistake is Mistake.ILLEGAL_MOVE:
            # Only the cause: the title and the cost tell the rest of what the arbiter said.
            causes = [r for r in rulings if r.is_fault or r.reason is Reason.CASTLING_BARRED]
            detail = verdict(causes or rulings[:1]).reason or detail
        return Finding(mistake, last.color, last.ply, shown, cost, detail, rulings, bound_at)

    def _habit(self, mistake: Mistake, index: int, article: str) -> Finding:
        return replace(self._ruled(mistake, index, no_penalty(), (), index), article=article)

    def _missed(self, mistake: Mistake, detail: str, *rulings: Ruling) -> Finding:
        last, cost = self.last, tr("Your opponent’s move stayed.")
        return Finding(mistake, not last.color, last.plies, self.span, cost, detail, rulings)


def no_penalty() -> str:
    return tr("There was no penalty.")


def _ended_the_game(finding: Finding) -> Finding:
    return replace(finding, cost=tr("It ended the game."), ended_game=True)


def _penalised(finding: Finding, event: Event) -> Finding:
    penalty = among(event, Reason.FIRST_OFFENCE, Reason.SECOND_OFFENCE)
    if penalty is None or penalty.color != finding.color:
        return replace(finding, cost=tr("The move was taken back."))
    if penalty.reason is Reason.SECOND_OFFENCE:
        return _ended_the_game(finding)
    if not penalty.seconds:
        return replace(finding, cost=tr("The arbiter counted this illegal move."))
    return replace(finding, cost=tr("It gave the opponent {time}.", time=duration(penalty.seconds)))


def _breach_of(rulings: Rulings) -> Mistake:
    rook_first = any((ruling.duty or ruling).reason in _ROOK_FIRST for ruling in rulings)
    return Mistake.ROOK_FIRST if rook_first else Mistake.BREACH
