"""The state of a game: its plies, the turn in progress, its incidents, the clock and the result."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import takewhile
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws.acts import Matter
from touchmove.laws.castling import Losses, Played
from touchmove.laws.clock import Clock, Dial, Pace, TimeControl
from touchmove.laws.endings import DRAW, is_illegal_position, outcome_of, win_for
from touchmove.laws.mating import Possibility, can_mate
from touchmove.laws.plies import LONGEST_HISTORY, Ply, play, with_history
from touchmove.laws.regulations import Regulations
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings
from touchmove.laws.turn import Turn

_STANDARD_HOMES = chess.SquareSet(chess.BB_CORNERS | chess.BB_E1 | chess.BB_E8)


class Presence(Enum):
    """Where the arbiter is."""

    AWAY = auto()
    # He was called, and stays for one move because the position is illegal (Article A.5.4).
    CALLED = auto()
    WATCHING = auto()


class Offer(Struct, frozen=True):
    """One player's offer of a draw."""

    color: chess.Color
    # The plies and the touches there were once a touch had rejected it. That may be an accident.
    rejected_at: tuple[int, int] | None = None

    @property
    def stands(self) -> bool:
        return self.rejected_at is None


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

    @property
    def color(self) -> chess.Color:
        return self.turn.color

    @property
    def is_illegal_move(self) -> bool:
        return self.reason not in (Reason.BREACH, Reason.DISPLACED)


class QuickplayClaim(Struct, frozen=True):
    """A claim under Guidelines III, which waits for the arbiter's judgement."""

    matter: Matter
    color: chess.Color
    postponed: bool = False


class Game(Struct, frozen=True, eq=False):
    turn: Turn
    plies: tuple[Ply, ...] = ()
    clock: Clock | None = None
    # Illegal moves that were penalised, indexed by colour.
    offences: tuple[int, int] = (0, 0)
    incidents: tuple[Incident, ...] = ()
    offers: tuple[Offer, ...] = ()
    outcome: Ruling | None = None
    arbiter: Presence = Presence.WATCHING
    paused: bool = False
    quickplay_claim: QuickplayClaim | None = None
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
        arbiter = Presence.WATCHING if watched else Presence.AWAY
        return cls(turn, tuple(plies), clock, outcome=outcome_of(turn.board), arbiter=arbiter)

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
    def watched(self) -> bool:
        return self.arbiter is Presence.WATCHING

    @property
    def is_attended(self) -> bool:
        """Whether the arbiter is at the board just now."""
        return self.arbiter is not Presence.AWAY or self.quickplay_claim is not None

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
        claim = self.quickplay_claim
        return claim is None or (claim.postponed and not self.clock.has_fallen)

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
        """Who made the latest offer of a draw that has not been rejected."""
        standing = (offer.color for offer in reversed(self.offers) if offer.stands)
        return None if self.outcome else next(standing, None)

    def awaits_press(self, color: chess.Color) -> bool:
        """Whether the player's last move passed the turn, and is still not completed."""
        return any(ply.color == color and not ply.is_completed for ply in self.plies[-2:])

    def is_unanswered(self, incident: Incident) -> bool:
        """Whether the opponent has made no move since."""
        since = len(self.plies) - incident.ply
        return since == 0 or (since == 1 and not self.turn.has_moved)

    def after(self, played: Played) -> Self:
        """With a ply made, and the game over if the new position ends it. The clock is left."""
        ply, turn, outcome = _next_turn(self.turn, played)
        answered = self.without_breach().with_move_completed(ply.color).with_claims_lapsed()
        return replace(
            answered,
            turn=turn,
            plies=(*answered.plies, replace(ply, is_completed=False)),
            outcome=outcome,
            arbiter=Presence.WATCHING if self.watched else Presence.AWAY,
        )

    def with_move_made(self) -> Self:
        """The game as a scoresheet has it: a move that awaits the clock is already made."""
        return self.after(self.turn.made) if self.turn.made and not self.outcome else self

    def with_ply(self, played: Played, *, pressed: bool) -> Self:
        """With a ply made and counted by the clock, and the draw of Article A.5.4 if it is due."""
        color, after = self.turn.color, self.after(played)
        if after.clock:
            after = replace(after, clock=after.clock.count_move(color))
        if pressed:
            after = after.with_clock_pressed(color)
        if self.is_arbiter_waiting and not after.outcome and is_illegal_position(after.turn.board):
            return after.ended(Ruling(Reason.STILL_ILLEGAL, color, result=DRAW))
        return after

    def with_move_completed(self, color: chess.Color, increment: float = 0) -> Self:
        """Article 6.2.1: the player's last ply is completed, which may begin a period."""
        if not self.awaits_press(color):
            return self
        clock, earned = self.clock, increment
        if clock:
            earned += clock.period_due(color)
            clock = clock.complete_move(color).add(color, increment)
        last = (
            replace(ply, is_completed=True, earned=earned) if ply.color == color else ply
            for ply in self.plies[-2:]
        )
        return replace(self, plies=(*self.plies[:-2], *last), clock=clock)

    def with_clock_pressed(self, color: chess.Color) -> Self:
        """The player's last ply is completed and earns its increment, and the other clock runs."""
        increment = self.clock.increment(color) if self.clock else 0
        return self.with_move_completed(color, increment).with_clock_running(not color)

    def with_clock_running(self, color: chess.Color) -> Self:
        return replace(self, clock=self.clock.start_for(color)) if self.clock else self

    def with_times(self, seconds: tuple[float, float]) -> Self:
        """As if it had begun with these seconds left, by colour, and counted all its moves."""
        clock = self.clock
        if clock is None:
            return self
        for color in chess.COLORS:
            moves = sum(ply.color == color for ply in self.plies)
            clock = clock.with_dial(color, Dial(seconds[color], moves, moves))
        return replace(self, clock=clock)

    def with_offences(self, offences: tuple[int, int]) -> Self:
        return replace(self, offences=offences)

    def with_arbiter(self, arbiter: Presence) -> Self:
        return replace(self, arbiter=arbiter)

    def with_claims_lapsed(self) -> Self:
        """Article A.5.2: the illegal moves so far stand. Under the competition rules none does."""
        if self.has_competition_rules:
            return self
        lapsed = (replace(i, is_open=False) if i.is_illegal_move else i for i in self.incidents)
        return replace(self, incidents=tuple(lapsed))

    def with_incident(self, incident: Incident) -> Self:
        return replace(self, incidents=(*self.incidents, incident))

    def without_breach(self) -> Self:
        others = (i for i in self.incidents if i.reason is not Reason.BREACH)
        return replace(self, incidents=tuple(others))

    def with_regulations(self, regulations: Regulations) -> Self:
        """They apply from now on. A duty that a touch has already made stays."""
        return replace(self, turn=replace(self.turn, rules=regulations))

    def at(self, ply: int) -> Self:
        """The game as it stood after this many plies, with nothing touched."""
        if ply >= len(self.plies):
            return self
        then = self.plies[ply]
        # Only the legal moves since the last capture or pawn move can bear on a repetition.
        recent = self.plies[:ply][-min(then.board.halfmove_clock + 1, LONGEST_HISTORY) :]
        moves = list(takewhile(bool, (earlier.move for earlier in reversed(recent))))
        board = self.plies[ply - len(moves)].board.copy()
        for move in filter(None, reversed(moves)):
            board.push(move)
        turn = Turn.begin(board, self.regulations, then.losses, self.turn.homes)
        game = type(self)(turn, self.plies[:ply], self.clock, self.offences, arbiter=self.arbiter)
        return game.with_clock_running(turn.color)

    def untouched(self) -> Self:
        """As if nothing had been touched in this turn."""
        return replace(self, turn=self.turn.untouched())

    def rearranged(self, position: chess.Board) -> Self:
        """The same kind of game, with the same times and offences, from another position."""
        fresh = self.start(position, self.regulations, watched=self.watched)
        fresh = replace(fresh, clock=self.clock, offences=self.offences)
        return fresh.with_clock_running(position.turn)

    def before_ruling(self, seconds: float = 0) -> Self:
        """The board and the clocks so many seconds later, with nothing to say that it is over."""
        return replace(self, clock=self.clock.run(seconds) if self.clock else None, outcome=None)

    def lost_by(self, color: chess.Color, reason: Reason, offence: int = 0) -> Self:
        """Articles 5.1.2, 6.9 and 7.5.5: a loss, but a draw if the opponent could never mate."""
        if self.outcome:
            return self
        mate = can_mate(self.turn.board, not color)
        result = DRAW if mate.verdict is Possibility.IMPOSSIBLE else win_for(not color)
        reading = Reading.MATE_MUST_BE_IN_TIME.when(mate.is_too_late)
        lost = Ruling(reason, color, result=result, reading=reading, offence=offence)
        return self.ended(replace(lost, unproved=mate.verdict is Possibility.UNKNOWN))

    def ended(self, outcome: Ruling) -> Self:
        turn = self.turn.restored()
        return replace(self.without_breach(), turn=turn, outcome=outcome, quickplay_claim=None)


@lru_cache(maxsize=2)  # It is asked at the release, at the press, and for each picture between.
def _next_turn(turn: Turn, played: Played) -> tuple[Ply, Turn, Ruling | None]:
    board = with_history(turn.board)
    ply, losses = play(board, turn.losses, played)
    return ply, Turn.begin(board, turn.rules, losses, turn.homes), outcome_of(board)
