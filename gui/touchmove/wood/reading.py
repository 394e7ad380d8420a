"""What a board of any make reports, and what is kept of it until it becomes acts."""

import math
from collections.abc import Mapping
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Placed
from touchmove.laws.acts import Put

# A FEN letter or EMPTY for each square, from a1 to h8.
Placement = str
# Where each displaced piece is now, by its square when the turn began.
Displaced = Mapping[chess.Square, Put]
EMPTY = "."


class Times(Struct, frozen=True):
    """In seconds. A shorter stay on a square is a slide, and a shorter absence is noise."""

    slide: float = 1.0
    noise: float = 0.5


class BoardReading(Struct, frozen=True):
    """The whole board at one moment. Readings repeat while nothing changes."""

    at: float
    pieces: Placement
    # Who has the move by the clock's lever, if the clock stands in its usual place.
    lever: chess.Color | None = None
    # The seconds that the board's own clock has counted, while it runs.
    ticks: int | None = None
    # Whether that clock stands, and not because a flag has fallen.
    stopped: bool = False
    # Whether something was lost just before this.
    gap: bool = False
    # Whether the key that stands for the clock was pressed.
    key: bool = False

    def turned(self) -> Self:
        """As read by a board that stands the other way round."""
        lever = None if self.lever is None else not self.lever
        return replace(self, pieces=self.pieces[::-1], lever=lever)


def placement(
    board: chess.BaseBoard, displaced: Displaced | None = None, new_piece: Placed | None = None
) -> Placement:
    squares = [EMPTY] * 64
    pieces, displaced = board.piece_map(), displaced or {}
    for square in pieces.keys() - displaced.keys():
        squares[square] = pieces[square].symbol()
    for origin, put in displaced.items():
        if put.to_square is not None:
            piece = pieces[origin]
            new = chess.Piece(put.promotion or piece.piece_type, piece.color)
            squares[put.to_square] = new.symbol()
    if new_piece:
        squares[new_piece.square] = new_piece.piece.symbol()
    return "".join(squares)


def differing(one: Placement, other: Placement) -> set[chess.Square]:
    return {square for square in chess.SQUARES if one[square] != other[square]}


def color_of(letter: str) -> chess.Color | None:
    return None if letter == EMPTY else letter.isupper()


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
    kings_away: tuple[tuple[str, float], ...] = ()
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


def with_lifts(memory: Memory, reading: BoardReading, start: Placement, times: Times) -> Memory:
    """Note which pieces have left the squares that they had at `start`, and which are back."""
    assert memory.last
    before, now = memory.last.pieces, reading.pieces
    if reading.gap:
        return replace(memory, last=reading, changed=reading, lifts=())
    lifts = [lift for lift in memory.lifts if start[lift.square] == lift.letter != now[lift.square]]
    left = [s for s in sorted(differing(before, now)) if before[s] == start[s] != EMPTY]
    if reading.at - memory.turn_ended_at < times.slide:
        # Whoever has just moved may still be straightening his piece.
        left = [square for square in left if square not in memory.just_put]

    def is_down(letter: str, pieces: Placement) -> bool:
        return pieces.count(letter) >= start.count(letter)

    batch = lifts[-1].batch if lifts else 0
    if lifts and left:
        was_first = is_down(lifts[-1].letter, before) and not is_down(start[left[0]], now)
        if was_first or reading.at - lifts[-1].at >= times.noise:
            batch += 1
    lifts += [Lift(square, start[square], reading.at, batch) for square in left]
    changed = memory.changed if before == now else reading
    return replace(memory, last=reading, changed=changed, lifts=tuple(lifts))


def with_press(memory: Memory, before: BoardReading, mover: chess.Color, *, moved: bool) -> Memory:
    """Note a press since `before`, if it can be the mover's, and learn whose lever is whose."""
    now = memory.last
    assert now
    if now.key and not before.key and moved:
        return replace(memory, press=now)
    if not lever_moved(before, now):
        return memory
    is_movers = (now.lever != mover) != memory.lever_swapped
    if memory.lever_known:
        return replace(memory, press=now) if is_movers else memory
    if not moved:
        # Such as Black starting White's clock.
        return memory
    swapped = memory.lever_swapped == is_movers
    return replace(memory, press=now, lever_swapped=swapped, lever_known=is_movers)


def lever_moved(before: BoardReading, now: BoardReading) -> bool:
    return None not in (before.lever, now.lever) and before.lever != now.lever
