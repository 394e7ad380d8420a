"""A game in progress: takes acts, keeps the time, and knows which rulings the player is told."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import chess

from touchmove.laws import (
    Clock,
    Game,
    Kind,
    Rulings,
    acts,
    is_late_press,
    mate_in_question,
    move_stands,
    rule,
    second_step,
)
from touchmove.laws.acts import Act, PressClock, Put, Wait
from touchmove.laws.mating import can_mate
from touchmove.record.history import (
    COMMENT,
    PREMOVE,
    Amended,
    Entry,
    Event,
    History,
    Noted,
    TakeBack,
    Written,
)
from touchmove.record.setup import Seat, Seats, Setup, name_tag

_SAID_ALOUD = (Kind.DECISION, Kind.PENALTY, Kind.RESULT)
_EARLY_SECONDS = 4
# These can still change a result. Any other act after the end is a stray click or a late reply.
_AfterTheGame = acts.SignResult | acts.Arrive | acts.Decision


def spoken(rulings: Rulings, *, tournament: bool) -> Rulings:
    """What the player hears. A tournament arbiter is silent until there is something to decide."""
    if not tournament or any(ruling.kind in _SAID_ALOUD for ruling in rulings):
        return tuple(r for r in rulings if not tournament or r.kind is not Kind.UNSEEN)
    return ()


class Controller(History):
    def __init__(self, start: Setup | History, now: Callable[[], float] = time.monotonic) -> None:
        """A new game, or one that goes on from its history, with the clock paused."""
        past = History.begin(start) if isinstance(start, Setup) else start
        super().__init__(past.setup, past.game, past.opening, past.day_begun)
        self.events, self.sheet, self.notes = past.events, past.sheet, past.notes
        self.paused = isinstance(start, History) and bool(self.game.clock) and not self.game.outcome
        # Whether the board finishes castling and en passant by itself.
        self.finish_moves = False
        # Hears of each entry before `changed` does, so that saving comes first.
        self.keep: Callable[[Entry], None] | None = None
        # Hears of every change, once it is kept.
        self.changed: Callable[[], object] | None = None
        # A real board may take the player's presses of the clock, to put them in their order.
        self.press_by: Callable[[], object] | None = None
        # Runs a search on another thread. If it returns False, it calls `decide` when it is done.
        self.search_aside: Callable[[Callable[[], object]], bool] | None = None
        self._undecided: tuple[Act, float] | None = None
        self._in_gesture = self._untold = False
        self._now = now
        self._reached_early = -math.inf
        # What the player heard at the last act, and what still stands on display.
        self.rulings: Rulings = ()
        self.said: Rulings = ()
        if self.game.outcome:
            self.said = (self.game.outcome,)
        elif self.game.turn.is_bound and not self.is_computers_turn:
            # A player who comes back to a game is reminded of a touch, in tournament play too.
            self.said = (self.game.turn.duty,)
        self._since = now()

    @contextmanager
    def gesture(self) -> Iterator[None]:
        """`changed` hears once of all the acts in here. Each is still kept as it happens."""
        self._in_gesture, self._untold = True, False
        try:
            yield
        finally:
            self._in_gesture = False
            if self._untold:
                self._tell()

    @property
    def hints(self) -> bool:
        return not self.setup.tournament

    @property
    def seats(self) -> Seats:
        return self.setup.seats

    @property
    def is_computers_turn(self) -> bool:
        return self.seats.is_computer(self.game.turn.color)

    @property
    def may_point(self) -> bool:
        """Whether the pointer and the keys may touch a piece now."""
        is_open = not self.game.outcome and not self.is_deciding
        return is_open and self.seats[self.game.turn.color] is Seat.POINTER

    @property
    def awaits_reply(self) -> bool:
        """Whether a move stands, so that what the shared pointer does next may be the reply."""
        return self.seats.share_pointer and self._move_stands

    @property
    def color_to_move(self) -> chess.Color:
        """A finished guided move hands the turn over by itself."""
        return self.game.turn.color != self._is_between_turns

    @property
    def is_deciding(self) -> bool:
        """Whether an act waits for a long search. The clock stands, and no other act is taken."""
        return self._undecided is not None

    @property
    def clock_runs(self) -> bool:
        return self.game.clock_runs and not self.paused and not self.is_deciding

    def act(self, act: Act) -> Rulings:
        """Rule on an act, which also ends a pause. Raises InputError if it names no piece."""
        if self.is_deciding or (self.game.outcome and not isinstance(act, _AfterTheGame)):
            return ()
        # A guided move stops the mover's time at once, though the turn passes a little later.
        held = self._is_between_turns and not self.paused
        now = self._now()
        elapsed = 0 if self.paused or held else round(now - self._since, 3)
        if self.search_aside and (asked := mate_in_question(self.game, act, elapsed)):
            board, winner = asked
            if not self.search_aside(partial(can_mate, board.copy(stack=False), winner)):
                self._undecided = act, elapsed
                self._tell()
                return ()
        return self._rule(act, elapsed, self._since if held else now)

    def decide(self) -> None:
        """Rule on the act that waits, as at the moment when it was made."""
        waiting, self._undecided = self._undecided, None
        if waiting:
            self._rule(*waiting, self._now())

    def claim(self, act: Act) -> None:
        """A claim from the window, where one pointer may speak for both players."""
        if isinstance(act, acts.ClaimTouch):
            # It is the other player's, even if the mover forgot the clock.
            self.reach_for(not self.game.turn.color)
        elif isinstance(act, acts.ClaimDraw):
            self.let_guided_turn_pass()
        self.act(act)

    def let_guided_turn_pass(self) -> None:
        if self.hints and self.awaits_reply:
            self.hand_over()

    def put(self, put: Put) -> None:
        """A player's release, and the second step too if the board is to finish moves."""
        before = self.game.turn.displaced
        self.act(put)
        if self.finish_moves and self.game.turn.displaced != before:
            self.finish_move()

    def finish_move(self) -> None:
        """Finish a castling or en passant. Chess960 castling has two steps left at most."""
        for _ in range(2):
            if step := second_step(self.game.turn):
                self.act(step)

    def press_clock(self) -> None:
        """A player's press. While the computer has the move, only a forgotten press counts."""
        # The board ignored a move made too soon, so the press that follows it is no offence.
        misled = self._now() - self._reached_early < _EARLY_SECONDS and not self.game.turn.is_begun
        if self.press_by:
            self.press_by()
        elif is_late_press(self.game) or not (self.is_computers_turn or misled):
            self.act(PressClock())

    def hand_over(self) -> None:
        """Pass the turn, if a move stands, without the player's pressing the clock."""
        if self._move_stands:
            forgotten = self.setup.tournament and self.game.clock
            self.act(acts.ForgetClock() if forgotten else PressClock())

    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None:
        """One mouse serves both players: reaching for the other side's piece is their reply."""
        if color == self.game.turn.color:
            return
        if self.seats.share_pointer:
            self.hand_over()
        elif self.is_computers_turn:
            if self._move_stands and not self.game.turn.next_step:
                # The computer has moved, and gets to its clock before a quick reply.
                self.act(PressClock())
            else:
                self._reached_early = self._now()
                ply = len(self.game.plies)
                if not any(note.what == PREMOVE and note.ply == ply for note in self.notes):
                    self.note(PREMOVE, color, square)

    @property
    def seconds_to_hand_over(self) -> float | None:
        """How long a finished guided move waits, so that a late touch still gets its answer."""
        if not self._is_between_turns or self.paused or self.is_computers_turn:
            return None
        if self.game.turn.looks_like_half_a_castling:
            return 5  # A child's hand may be on its way to the king.
        return 2 if self.seats.lone_person is None else 1

    def clock_now(self) -> Clock | None:
        clock = self.game.clock
        if clock is None or self.game.outcome:
            return clock
        if self._undecided:
            return clock.run(self._undecided[1])
        if self._is_between_turns and (made := self.game.turn.made):
            clock = self.game.with_ply(made, pressed=True).clock or clock
        return clock.run(self._now() - self._since) if self.clock_runs else clock

    def check_flag(self) -> None:
        """Let the Laws know at once that the running clock has come to zero."""
        now, was = self.clock_now(), self.game.clock
        if now and was and self.clock_runs and was[now.running].seconds > 0 >= now.seconds_to_flag:
            if self._is_between_turns:
                self.hand_over()
            self.act(Wait(0))

    def pause(self) -> None:
        self.decide()
        if self.game.clock and not self.paused and not self.game.outcome:
            if self._is_between_turns:
                self.hand_over()
            self.act(Wait(0))
            self.decide()
            self.paused = not self.game.outcome
            self._tell()

    def resume(self) -> None:
        if self.paused:
            self.paused, self._since = False, self._now()
            self._tell()

    @property
    def ply_to_take_back(self) -> int | None:
        """Where a take-back would lead: the start of the player's own last turn."""
        if self.setup.tournament or self.is_deciding:
            return None
        game = self.game
        ply = len(game.plies)
        ended_by_hand = bool(game.outcome and self.events and not self.events[-1].played)
        if not (game.turn.touches or ended_by_hand):
            ply -= 1
        if ply >= 0 and self.seats.is_computer(game.at(ply).turn.color):
            ply -= 1
        return ply if ply >= 0 else None

    def take_back(self) -> None:
        if (ply := self.ply_to_take_back) is not None:
            with self.gesture():
                self._add(TakeBack(ply))
                self.game = self.game_before(len(self.events))
                self.rulings, self.said, self._since = (), (), self._now()

    def write_move(self, ply: int, text: str) -> None:
        self._add(Written(ply, text))

    def set_name(self, color: chess.Color, name: str) -> None:
        if (name := " ".join(name.split())) != self.setup.name(color):
            self.amend(tags={**self.setup.tags, name_tag(color): name or "?"})

    def amend(self, **changes: Any) -> None:
        """Change the set-up from now on: its opponent, rules, tags or wooden."""
        if "regulations" in changes:
            self.game = self.game.with_regulations(changes["regulations"])
        self._add(Amended(changes))

    def note(self, what: str, color: chess.Color, square: chess.Square | None = None) -> None:
        """Keep something for the review that is no act. It changes nothing in the game."""
        self._add(Noted(what, color, len(self.game.plies), square, len(self.events)))

    def comment(self, ply: int, text: str) -> None:
        """The user's own words on a move, in place of any earlier ones."""
        self._add(Noted(COMMENT, self.game.plies[ply].color, ply, None, len(self.events), text))

    @property
    def _move_stands(self) -> bool:
        return move_stands(self.game, tournament=self.setup.tournament)

    @property
    def _is_between_turns(self) -> bool:
        return not self.setup.tournament and not self.game.outcome and self.game.turn.is_settled

    def _rule(self, act: Act, elapsed: float, since: float) -> Rulings:
        before = self.game
        after, rulings = rule(before, act, elapsed, tournament=self.setup.tournament)
        heard = self._heard(act, rulings, after)
        if heard or not isinstance(act, Wait):
            self.rulings = heard
            if heard or self._outdates_said(after):
                self.said = heard
        self.game, self.paused, self._since = after, False, since
        self._add(Event.between(before, after, act, elapsed, rulings))
        return rulings

    def _heard(self, act: Act, rulings: Rulings, after: Game) -> Rulings:
        """Those of an act's rulings that the player is told."""
        # A piece that the board sends back needs a word, or it looks like the program's fault.
        sent_back = isinstance(act, Put) and self.game.turn.table == after.turn.table
        sent_back |= isinstance(act, acts.NewPiece) and self.game.turn is after.turn
        # An arbiter who sees Article 4 broken speaks at once, and does not wait for the press.
        steps_in = after.is_duty_seen and any(r.kind is Kind.BREACH for r in rulings)
        is_silent = self.setup.tournament and not (sent_back or steps_in)
        # Nobody needs telling that the computer must move the piece it touched.
        return spoken(rulings, tournament=is_silent or self.is_computers_turn)

    def _outdates_said(self, after: Game) -> bool:
        """Whether a silent act takes the words down, since they no longer hold."""
        completed = len(after.plies) > len(self.game.plies)
        is_obeyed = completed and any(ruling.kind is Kind.DUTY for ruling in self.said)
        if is_obeyed or (self.game.standing_offer is not None and after.standing_offer is None):
            return True
        if self.is_computers_turn:
            # A decision outlasts the computer's quick reply.
            return completed and all(ruling.kind is Kind.NOTE for ruling in self.said)
        if not self.setup.tournament or after.standing_offer is not None:
            return False
        if not spoken(self.said, tournament=True):
            return self.game.turn.table != after.turn.table
        return completed

    def _add(self, entry: Entry) -> None:
        self.enter(entry)
        if self.keep:
            self.keep(entry)
        self._tell()

    def _tell(self) -> None:
        self._untold = self._in_gesture
        if self.changed and not self._in_gesture:
            self.changed()
