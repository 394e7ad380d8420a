"""What is kept of a board's readings until they become acts."""

import math
from collections.abc import Mapping
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.wood.reading import EMPTY, BoardReading, Placement, differing, placement

CENTRE = chess.SquareSet(chess.BB_CENTER)


class Times(Struct, frozen=True):
    """In seconds. A shorter stay on a square is a slide, and a shorter absence is noise."""

    slide: float = 1.0
    noise: float = 0.5


class Lift(Struct, frozen=True):
    square: chess.Square
    letter: str
    at: float
    # Lifts that came too close together to have an order share a number.
    batch: int


class Memory(Struct, frozen=True):
    """While `table` is None, nothing is read until the wood agrees with the game."""

    last: BoardReading | None = None
    # The game's table, as the acts made so far should have left it.
    table: Placement | None = None
    # The reading at which the pieces last changed.
    changed: BoardReading | None = None
    # The pieces that are off their squares and not yet touched, in the order of their lifts.
    lifts: tuple[Lift, ...] = ()
    # Whose turn `made`, `stood` and `press` belong to.
    mover: chess.Color | None = None
    # The last legal move that stood on the board, and all that did. The reply may capture its
    # piece, which can be seen on another square as it is carried off.
    made: chess.Move | None = None
    stood: frozenset[chess.Move] = frozenset()
    # A press that came before the board showed a move: the pieces can be reported later.
    press: BoardReading | None = None
    # When the last turn ended, or the wood came to agree, and where pieces were put then.
    turn_ended_at: float = -math.inf
    just_put: frozenset[chess.Square | None] = frozenset()
    # The result that the kings have shown.
    signal: str | None = None
    # By their letters: since when a king has been off the board, and those surely lifted.
    kings_away: Mapping[str, float] = {}
    kings_lifted: frozenset[str] = frozenset()
    # Kings that the last game left in the centre, before the wood ever agreed, give no result.
    has_agreed: bool = False
    # Whether the board's own clock has run in this game, and no turn has been played without it.
    clock_in_use: bool = False
    # Whether the clock stands on the unusual side, and whether a move has borne that out.
    lever_swapped: bool = False
    lever_known: bool = False

    def waiting(self) -> Self:
        """With the turn forgotten."""
        return replace(self.passed(), table=None, lifts=(), turn_ended_at=-math.inf, signal=None)

    def passed(self) -> Self:
        """With the move forgotten. The opponent's lifts remain, for his turn."""
        return replace(self, made=None, stood=frozenset(), press=None)

    @property
    def is_clock_stopped(self) -> bool:
        return bool(self.clock_in_use and self.last and self.last.stopped)

    def without(self, lifts: list[Lift]) -> Self:
        return replace(self, lifts=tuple(lift for lift in self.lifts if lift not in lifts))

    def is_still(self, seconds: float) -> bool:
        assert self.last and self.changed
        return self.last.at - self.changed.at >= seconds

    def is_settled(self, times: Times) -> bool:
        """Whether the pieces have stood too long for a slide.

        A delay on the line makes a stay look longer, so a clock that runs must agree: only two
        of its ticks prove a second.
        """
        assert self.last and self.changed
        then, now = self.changed.ticks, self.last.ticks
        return self.is_still(times.slide) and (then is None or now is None or now - then >= 2)

    def with_lifts(self, reading: BoardReading, start: Placement, times: Times) -> Self:
        """Note which pieces have left the squares that they had at `start`, and which are back."""
        assert self.last
        before, now = self.last.pieces, reading.pieces
        if reading.gap:
            return replace(self, last=reading, changed=reading, lifts=())
        lifts = [up for up in self.lifts if start[up.square] == up.letter != now[up.square]]
        left = [s for s in sorted(differing(before, now)) if before[s] == start[s] != EMPTY]
        if reading.at - self.turn_ended_at < times.slide:
            # Whoever has just moved may still be straightening his piece.
            left = [square for square in left if square not in self.just_put]

        def is_down(letter: str, pieces: Placement) -> bool:
            return pieces.count(letter) >= start.count(letter)

        batch = lifts[-1].batch if lifts else 0
        if lifts and left:
            was_first = is_down(lifts[-1].letter, before) and not is_down(start[left[0]], now)
            if was_first or reading.at - lifts[-1].at >= times.noise:
                batch += 1
        lifts += [Lift(square, start[square], reading.at, batch) for square in left]
        changed = self.changed if before == now else reading
        return replace(self, last=reading, changed=changed, lifts=tuple(lifts))

    def with_press(self, before: BoardReading, mover: chess.Color, *, moved: bool) -> Self:
        """Note a press since `before`, if it can be the mover's, and learn whose lever is whose."""
        now = self.last
        assert now
        if now.key and not before.key and moved:
            return replace(self, press=now)
        if not now.has_lever_moved(before):
            return self
        is_movers = (now.lever != mover) != self.lever_swapped
        if self.lever_known:
            return replace(self, press=now) if is_movers else self
        if not moved:
            # Such as Black starting White's clock.
            return self
        swapped = self.lever_swapped == is_movers
        return replace(self, press=now, lever_swapped=swapped, lever_known=is_movers)

    def with_kings(self, reading: BoardReading, board: chess.Board, times: Times) -> Self:
        """Note which kings have been lifted since both last stood on the board."""
        if reading.gap:
            return replace(self, kings_away={}, kings_lifted=frozenset())
        pieces, was_away = reading.pieces, self.kings_away
        away = {king: was_away.get(king, reading.at) for king in "Kk" if king not in pieces}
        lifted = self.kings_lifted.union(
            (king for king, since in away.items() if reading.at - since >= times.noise),
            (k for k in was_away if k in pieces and pieces.find(k) != board.king(k == "K")),
        )
        # Two that were lifted together may yet slide into the centre.
        changed = self.changed
        is_settled = changed and changed.pieces == pieces and reading.at - changed.at >= times.slide
        if not away and (len(lifted) < 2 or (is_settled and not _are_in_centre(pieces))):
            lifted = frozenset()
        return replace(self, kings_away=away, kings_lifted=lifted)

    def signalled_result(self, board: chess.Board, pieces: Placement) -> str | None:
        """On light squares White has won, on dark ones Black, and on one of each it is a draw."""
        if not _are_in_centre(pieces):
            return None
        kings, homes = ([each.find(king) for king in "Kk"] for each in (pieces, placement(board)))
        # One step of one king, up to the other that stood still, is an illegal move and no signal.
        steps = sum(map(chess.square_distance, kings, homes))
        if steps == 0 or (steps == 1 and len(self.kings_lifted) < 2):
            return None
        on_light = sum(square in chess.SquareSet(chess.BB_LIGHT_SQUARES) for square in kings)
        return ("0-1", "1/2-1/2", "1-0")[on_light]


def _are_in_centre(pieces: Placement) -> bool:
    return all(king in pieces and pieces.find(king) in CENTRE for king in "Kk")
