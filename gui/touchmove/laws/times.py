"""Articles 6.10 and 7.1: the sum behind the times that an arbiter puts on a clock.

The Laws leave the times to his judgement, so each result is only a proposal.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws.clock import TimeControl, without_increment
from touchmove.laws.game import Game
from touchmove.laws.mishaps import claim_clock
from touchmove.laws.regulations import Regulations
from touchmove.laws.remedies import penalise
from touchmove.laws.rulings import Reason, Ruling

# The Manual's check of the clocks lets them differ by this much from the time played.
_TOLERANCE = 120
# The share of a player who used a little more. The Manual's exam takes 11 minutes of 20.
_LARGER_SHARE = 0.55
# No flag should fall by a correction.
_LEAST_SECONDS = 60


class Term(Enum):
    """A line of the sum."""

    SHOWN = auto()
    ALLOTTED = auto()
    WRONGLY_ALLOTTED = auto()
    USED = auto()
    CANCELLED = auto()
    INCREMENT_LOST = auto()
    PENALTY = auto()
    # These are estimates.
    UNEXPLAINED = auto()
    GIVEN_BACK = auto()
    DELAY = auto()
    TO_PLAY_ON = auto()


class Proposal(Struct, frozen=True):
    """The clocks for the position after `ply` half-moves. Each term has its seconds by colour."""

    ply: int
    article: str
    ruling: Ruling | None = None
    terms: Mapping[Term, tuple[float, float]] = {}

    def time(self, color: chess.Color) -> float:
        return sum(seconds[color] for seconds in self.terms.values())

    def counter(self, color: chess.Color) -> int:
        return _moves(self.ply, color)

    def plus(self, term: Term, seconds: Callable[[chess.Color], float]) -> Self:
        """With one more line, unless it is a correction that comes to nothing."""
        both = round(seconds(chess.BLACK), 1), round(seconds(chess.WHITE), 1)
        return replace(self, terms={**self.terms, term: both}) if any(both) else self


class Readings(Struct, frozen=True):
    """What the clocks show after `ply` half-moves, of a game that should have this control."""

    control: TimeControl
    ply: int
    shown: Mapping[chess.Color, float]
    supervised: bool = False

    def restored(self, ply: int, offender: chess.Color | None, *, gives_back: bool) -> Proposal:
        """For going back to `ply`, after the offender's first illegal move if there was one.

        With `gives_back`, every move is taken to have cost a player the same time.
        """
        control, game = self.control, self._game()
        if offender is not None and self.ply > ply + 1 and not game.has_competition_rules:
            stands = Proposal(self.ply, "A.5.2", Ruling(Reason.ILLEGAL_STANDS, offender))
            return stands.plus(Term.SHOWN, self.shown.__getitem__)

        def undone(color: chess.Color) -> range:
            return range(_moves(ply, color) + 1, _moves(self.ply, color) + 1)

        def cancelled(color: chess.Color) -> float:
            # A period's time goes in any case, or the counter would add it a second time.
            periods = sum(map(control.added_after, undone(color)))
            return -periods - gives_back * sum(_increment(control, n) for n in undone(color))

        def given_back(color: chess.Color) -> float:
            used = max(0, _allotted(control, self.ply, color) - self.shown[color])
            return gives_back * round(used * len(undone(color)) / max(1, _moves(self.ply, color)))

        made = Proposal(ply, "7.1").plus(Term.SHOWN, self.shown.__getitem__)
        made = made.plus(Term.CANCELLED, cancelled).plus(Term.GIVEN_BACK, given_back)
        made = self._playable(made)
        if offender is None:
            return made
        if not (gives_back and undone(offender)):
            move, left = min(undone(offender), default=made.counter(offender)), made.time(offender)
            lost = without_increment(left, _increment(control, move)) - left
            made = made.plus(Term.INCREMENT_LOST, lambda color: lost * (color == offender))
        # A flag that is down gains no time.
        game = game.with_times((self.shown[chess.BLACK], self.shown[chess.WHITE]))
        penalty = penalise(game, Ruling(Reason.FIRST_OFFENCE, offender))[1][0].seconds
        return made.plus(Term.PENALTY, lambda color: penalty * (color != offender))

    def corrected(self, wrong: Mapping[chess.Color, TimeControl]) -> Proposal:
        """For clocks that were set to the `wrong` controls. Each player keeps the time he used."""
        made = Proposal(self.ply, "6.10.2", claim_clock(self._game(), is_faulty=False))
        made = made.plus(Term.SHOWN, self.shown.__getitem__)
        made = made.plus(Term.WRONGLY_ALLOTTED, lambda c: -_allotted(wrong[c], self.ply, c))
        made = made.plus(Term.ALLOTTED, lambda c: _allotted(self.control, self.ply, c))

        def delay(color: chess.Color) -> float:
            """As if every move took the whole delay. No more comes back than was used."""
            used = max(0, _allotted(wrong[color], self.ply, color) - self.shown[color])
            return min(used, (self.control.delay - wrong[color].delay) * made.counter(color))

        return self._playable(made.plus(Term.DELAY, delay))

    def replaced(self, elapsed: float, slower: chess.Color | None) -> Proposal:
        """For a doubtful clock, `elapsed` seconds into the game. Either reading may be missing."""
        made = Proposal(self.ply, "6.10.1")
        made = made.plus(Term.ALLOTTED, lambda c: _allotted(self.control, self.ply, c))
        used = {color: made.time(color) - seconds for color, seconds in self.shown.items()}
        # A side that shows more time than it was given, or lost more than has passed, is at fault.
        used = {c: time for c, time in used.items() if -_TOLERANCE <= time <= elapsed + _TOLERANCE}
        made = made.plus(Term.USED, lambda color: -used.get(color, 0))
        unread = [color for color in chess.COLORS if color not in used]
        gap = elapsed - sum(used.values())
        gap -= max(0, min(gap, self.control.delay * self.ply))  # No clock shows a delay.
        if not unread and abs(gap) <= _TOLERANCE:
            return made
        if len(unread) == 1:
            white = float(unread[0])
        else:
            larger = _LARGER_SHARE if slower == (gap > 0) else 1 - _LARGER_SHARE
            white = 0.5 if slower is None else larger
        gap = max(0, gap) if unread else gap
        made = made.plus(Term.UNEXPLAINED, lambda c: -round(gap * (white if c else 1 - white)))
        return self._playable(replace(made, ruling=claim_clock(self._game(), is_faulty=True)))

    def _playable(self, made: Proposal) -> Proposal:
        def lacking(color: chess.Color) -> float:
            shown, time = self.shown.get(color), made.time(color)
            least = min(_LEAST_SECONDS, shown or _LEAST_SECONDS)
            return max(0, least - time) if time != shown else 0

        return made.plus(Term.TO_PLAY_ON, lacking)

    def _game(self) -> Game:
        board = chess.Board()
        board.fullmove_number += self.ply // 2
        return Game.start(board, Regulations(supervised=self.supervised), self.control)


def _moves(ply: int, color: chess.Color) -> int:
    return (ply + color) // 2


def _increment(control: TimeControl, move: int) -> int:
    """What the press after a player's move with this number adds."""
    return control.increment_in(control.period_after(move))


def _allotted(control: TimeControl, ply: int, color: chess.Color) -> float:
    """All the time that a player has been given."""
    moves = range(1, _moves(ply, color) + 1)
    earned = sum(control.added_after(move) + _increment(control, move) for move in moves)
    return control.starting_seconds + earned
