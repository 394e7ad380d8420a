"""The state of a game: its plies, the turn in progress, its incidents, the clock and the result."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws.acts import Matter
from touchmove.laws.castling import Losses
from touchmove.laws.clock import Clock, Pace, TimeControl
from touchmove.laws.ending import ending_of, is_illegal_position
from touchmove.laws.mating import Possibility, can_mate
from touchmove.laws.plies import LONGEST_HISTORY, Played, Ply, play, with_history
from touchmove.laws.readings import Reading
from touchmove.laws.regulations import Regulations
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

__all__ = ["BOTH_LOSE", "DRAW", "Game", "Incident", "Ply", "Question", "win_for"]

DRAW = "1/2-1/2"
BOTH_LOSE = "0-0"
_STANDARD_HOMES = chess.SquareSet(chess.BB_CORNERS | chess.BB_E1 | chess.BB_E8)


class Incident(Struct, frozen=True):
    """Something that went wrong after `ply` plies, and has not been put right."""

    reason: Reason
    ply: int
    # The turn to return to, with its touches.
    turn: Turn
    # The findings that say what was wrong. For a breach of Article 4, the duty that was broken.
    why: Rulings = ()
    # For a pawn that was not replaced.
    queening: chess.Move | None = None
    # False once it is too late to claim it (Article A.5.2).
    is_open: bool = True
    # False for an illegal move until the clock press, or the player's next move (Article 6.2.1).
    is_completed: bool = True
    # Whether a press completed it, and so earned an increment.
    is_pressed: bool = True

    @property
    def color(self) -> chess.Color:
        return self.turn.color

    @property
    def is_illegal_move(self) -> bool:
        return self.reason not in (Reason.BREACH, Reason.DISPLACED)


class Question(Struct, frozen=True):
    """A claim under Guidelines III, which waits for the arbiter's judgement."""

    matter: Matter
    color: chess.Color
    postponed: bool = False


class Game(Struct, frozen=True, eq=False, dict=True):
    turn: Turn
    plies: tuple[Ply, ...] = ()
    clock: Clock | None = None
    # Illegal moves that were penalised, indexed by colour.
    offences: tuple[int, int] = (0, 0)
    incidents: tuple[Incident, ...] = ()
    offered_by: chess.Color | None = None
    outcome: Ruling | None = None
    # Touches made this turn before the offer, which do not reject it.
    touches_at_offer: int = 0
    watched: bool = True
    # An arbiter who was only called stays for one move if the position is illegal.
    called: bool = False
    paused: bool = False
    question: Question | None = None
    # Whether the result has been signed, which lets the arbiter overrule it (Article 8.7).
    signed: bool = False

    @classmethod
    def start(
        cls,
        board: chess.Board,
        regulations: Regulations | None = None,
        control: TimeControl | None = None,
        moves: Iterable[Played] = (),
        *,
        watched: bool = True,
    ) -> Self:
        """A game from a valid position, after some plies that are taken as they are."""
        homes = _STANDARD_HOMES
        if board.chess960:
            homes = chess.SquareSet(board.clean_castling_rights() | board.kings)
        board, plies = board.copy(stack=False), []
        losses: Losses = {}
        for played in moves:
            ply, losses = play(board, losses, played)
            plies.append(ply)
        turn = Turn.begin(with_history(board), regulations or Regulations(), losses, homes)
        clock = Clock.start(control, board.turn) if control else None
        return cls(turn, tuple(plies), clock, outcome=_outcome(turn.board), watched=watched)

    @property
    def regulations(self) -> Regulations:
        return self.turn.rules

    @property
    def first_board(self) -> chess.Board:
        return self.plies[0].board if self.plies else self.turn.board

    @property
    def moves(self) -> list[chess.Move]:
        """The moves up to the first ply that was no legal move."""
        return [ply.move for ply in takewhile(lambda ply: ply.move, self.plies) if ply.move]

    @property
    def allowed(self) -> frozenset[chess.Move]:
        return frozenset() if self.outcome else self.turn.allowed

    @property
    def result(self) -> str:
        return self.outcome.result if self.outcome else "*"

    @property
    def cancelled(self) -> bool:
        """Whether the game must be played again (Articles 7.2.1 and 7.3)."""
        return self.outcome is not None and self.result == "*"

    @property
    def pace(self) -> Pace:
        return self.clock.control.pace if self.clock else Pace.CLASSICAL

    @property
    def has_competition_rules(self) -> bool:
        """Articles A.4 and B.2. Other games are played under Article A.5."""
        return self.pace is Pace.CLASSICAL or self.regulations.supervised

    @property
    def is_attended(self) -> bool:
        """Whether the arbiter is at the board just now."""
        return self.watched or self.called or self.question is not None

    @property
    def is_arbiter_waiting(self) -> bool:
        """Article A.5.4: he has seen an illegal position, and waits for the next move."""
        under_a5 = not self.has_competition_rules
        return self.is_attended and under_a5 and is_illegal_position(self.turn.board)

    @property
    def clock_runs(self) -> bool:
        """False while it is paused, or the arbiter has a claim to decide before play goes on."""
        if self.clock is None or self.outcome or self.paused:
            return False
        return self.question is None or (self.question.postponed and not self.clock.has_fallen)

    @property
    def is_duty_seen(self) -> bool:
        """Whether an arbiter is there who knows what the player has touched."""
        return self.is_attended and not self.turn.touched_unseen

    @property
    def breach(self) -> Incident | None:
        """The last move's breach of Article 4, if it made one."""
        return next((i for i in self.incidents if i.reason is Reason.BREACH), None)

    @property
    def standing_offer(self) -> chess.Color | None:
        """Who has offered a draw, unless the opponent has rejected it by touching a piece."""
        touched_since = len(self.turn.touches) > self.touches_at_offer
        rejected = self.offered_by != self.turn.color and touched_since
        return None if rejected or self.outcome else self.offered_by

    def after(self, played: Played) -> Self:
        """With a ply completed, and the game over if the new position ends it."""
        turn, board = self.turn, with_history(self.turn.board)
        ply, losses = play(board, turn.losses, played)
        answered = self.without_breach().with_moves_completed(turn.color)
        return replace(
            answered if self.has_competition_rules else answered.with_claims_lapsed(),
            turn=Turn.begin(board, turn.rules, losses, turn.homes),
            plies=(*self.plies, ply),
            offered_by=self.offered_by if self.offered_by == turn.color else None,
            touches_at_offer=0,
            outcome=_outcome(board),
            called=False,
        )

    def with_claims_lapsed(self) -> Self:
        """Article A.5.2: the illegal moves so far stand."""
        lapsed = (replace(i, is_open=False) if i.is_illegal_move else i for i in self.incidents)
        return replace(self, incidents=tuple(lapsed))

    def with_moves_completed(self, color: chess.Color) -> Self:
        """Article 6.2.1: the player has pressed the clock, or made the next move."""
        clock = self.clock.with_moves_completed(color) if self.clock else None
        if clock is self.clock and all(i.is_completed for i in self.incidents):
            return self
        done = (replace(i, is_completed=True) if i.color == color else i for i in self.incidents)
        return replace(self, incidents=tuple(done), clock=clock)

    def with_incident(self, incident: Incident) -> Self:
        return replace(self, incidents=(*self.incidents, incident))

    def without_breach(self) -> Self:
        others = (i for i in self.incidents if i.reason is not Reason.BREACH)
        return replace(self, incidents=tuple(others))

    def with_regulations(self, regulations: Regulations) -> Self:
        """They apply from now on. A duty that a touch has already made stays."""
        return replace(self, turn=replace(self.turn, rules=regulations))

    def with_move_made(self) -> Self:
        """The game as a scoresheet has it: a move that awaits the clock is already made."""
        return self._after_made or self

    @cached_property
    def _after_made(self) -> Self | None:
        return self.after(self.turn.made) if self.turn.made and not self.outcome else None

    def at(self, ply: int) -> Self:
        """The game as it stood after this many plies, with nothing touched."""
        if ply >= len(self.plies):
            return self
        then = self.plies[ply]
        first = max(0, ply - min(then.board.halfmove_clock + 1, LONGEST_HISTORY))
        while first < ply and not all(earlier.move for earlier in self.plies[first:ply]):
            first += 1
        board = self.plies[first].board.copy()
        for earlier in self.plies[first:ply]:
            board.push(earlier.move or chess.Move.null())
        turn = Turn.begin(board, self.regulations, then.losses, self.turn.homes)
        clock = self.clock.start_for(turn.color) if self.clock else None
        return type(self)(turn, self.plies[:ply], clock, self.offences, watched=self.watched)

    def lost_by(self, color: chess.Color, reason: Reason) -> Self:
        """Articles 5.1.2, 6.9 and 7.5.5: a loss, but a draw if the opponent could never mate."""
        if self.outcome:
            return self
        mate = can_mate(self.turn.board, not color)
        result = DRAW if mate.verdict is Possibility.IMPOSSIBLE else win_for(not color)
        reading = Reading.MATE_MUST_BE_IN_TIME.when(mate.is_too_late)
        unproved = mate.verdict is Possibility.UNKNOWN
        return self.ended(Ruling(reason, color, result=result, reading=reading, unproved=unproved))

    def ended(self, outcome: Ruling) -> Self:
        turn = self.turn.restored()
        return replace(self.without_breach(), turn=turn, outcome=outcome, question=None)


def win_for(color: chess.Color) -> str:
    return "1-0" if color else "0-1"


def _outcome(board: chess.Board) -> Ruling | None:
    reason = ending_of(board)
    if reason is None:
        return None
    result = win_for(not board.turn) if reason is Reason.CHECKMATE else DRAW
    return Ruling(reason, board.turn, result=result)
