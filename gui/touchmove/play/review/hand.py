"""The mistakes of the hand in one try at a move, the habits of online play among them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import chess
from msgspec.structs import replace

from touchmove.i18n import tr, trn
from touchmove.laws import Kind, Reason, Rulings, Turn
from touchmove.laws.acts import HandAct, PressClock, Put, Retract, Touch
from touchmove.play.controller import Controller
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


def premoves(controller: Controller) -> Iterator[Finding]:
    for note in controller.notes:
        if note.what == PREMOVE:
            span, detail = range(note.index, note.index), Mistake.PREMOVE.explanation
            finding = Finding(Mistake.PREMOVE, note.color, note.ply + 1, span, no_penalty(), detail)
            yield replace(finding, article="1.3", square=note.square)


class Attempt:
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
            cost = tr("It was not completed, so there was no penalty.")
        faults, is_refusal = self._faults(), bool(among(self.last, Reason.REFUSED))
        for rulings, index in faults.items():
            illegal = any(ruling.kind is Kind.ILLEGAL for ruling in rulings)
            mistake = Mistake.ILLEGAL_MOVE if illegal else _breach_of(rulings)
            finding = self._ruled(mistake, index, cost, rulings, index)
            yield ended_the_game(finding) if is_refusal and not illegal else finding
        reached = next((i for i in self.span if among(self.events[i], *_ROOK_FIRST)), None)
        if reached is not None and not faults:
            cost, rulings = tr("It cost the castling."), self.events[reached].rulings
            yield self._ruled(Mistake.ROOK_FIRST, reached, cost, rulings, reached)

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
