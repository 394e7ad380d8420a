"""Plays a board's readings into a game, and knows when the wood and the game differ."""

import chess
from msgspec.structs import replace

from touchmove.i18n import tr
from touchmove.laws import Ply, acts
from touchmove.play.controller import Controller
from touchmove.wood.memory import Memory, Times
from touchmove.wood.reading import EMPTY, BoardReading, Placement, differing, placement, table_of
from touchmove.wood.sensing import sense
from touchmove.wood.shapes import standing_move


class Watcher:
    def __init__(self, controller: Controller, times: Times) -> None:
        self.controller, self.times = controller, times
        self.is_lost = False
        # Whether the board stands with its a1 where the game has h8.
        self.is_turned = False
        self._memory = Memory()
        self._has_paused = False
        controller.press_by = self.press

    @property
    def holds_clock(self) -> bool:
        """Whether nobody can play on the wood, or the players have stopped their own clock."""
        return self.is_lost or self.is_in_doubt or self.is_waiting or self._memory.is_clock_stopped

    @property
    def is_waiting(self) -> bool:
        """Whether nothing is read until the wood agrees with the game."""
        return self._memory.table != self.wanted and not self.controller.game.outcome

    @property
    def is_in_doubt(self) -> bool:
        """Whether a message was garbled, and the board has been asked again."""
        return bool(self._memory.last and self._memory.last.gap)

    @property
    def has_lever(self) -> bool:
        return bool(self._memory.last and self._memory.last.lever is not None)

    @property
    def wanted(self) -> Placement:
        return table_of(self.controller.game.turn)

    @property
    def astray(self) -> set[chess.Square]:
        """The squares to put right. A piece in the hand, or on its way, is not astray."""
        last, game = self._memory.last, self.controller.game
        if last is None or self.is_lost or game.outcome:
            return set()
        squares = differing(self.wanted, last.pieces)
        if self.is_waiting:
            return squares
        has_stranger = any(last.pieces[square] != EMPTY for square in squares)
        return squares if has_stranger and self._memory.is_still(3 * self.times.slide) else set()

    @property
    def lights(self) -> set[chess.Square]:
        """The squares astray, as the board itself counts them."""
        return {63 - square if self.is_turned else square for square in self.astray}

    @property
    def computers_move(self) -> Ply | None:
        """The computer's last move, if that is all that the wood lacks."""
        plies = self.controller.game.with_move_made().plies if self.is_waiting else ()
        if not plies or not self.controller.seats.is_computer(plies[-1].board.turn):
            return None
        squares = differing(placement(plies[-1].board), self.wanted)
        return plies[-1] if set() < self.astray <= squares else None

    @property
    def request(self) -> str:
        """What must happen on the wood before play goes on, if anything."""
        if self.is_in_doubt:
            return tr("A message from the board was garbled. Reading the board again.")
        if ply := self.computers_move:
            return tr("Make the computer’s move: {move}", move=ply.san)
        if not self.astray or (self.controller.is_computers_turn and not self.is_waiting):
            return ""
        squares = "\N{NO-BREAK SPACE}".join(sorted(map(chess.square_name, self.astray)))
        return tr("Put these squares right: {squares}", squares=squares)

    def read(self, reading: BoardReading) -> None:
        if self.is_lost:
            self.is_lost, self._memory = False, Memory()
        if self.is_waiting:
            straight = len(differing(self.wanted, reading.pieces))
            turned = len(differing(self.wanted, reading.turned().pieces))
            if straight != turned and self.is_turned != (turned < straight):
                self.is_turned, self._memory = turned < straight, Memory()
        self._sense(reading.turned() if self.is_turned else reading)

    def lose(self) -> None:
        """The board has gone. Nothing is inferred from how it comes back."""
        self.is_lost = True
        self._hold_clock()

    def press(self) -> None:
        """The key that stands for the clock. With nothing moved, it does nothing."""
        if self.controller.may_point and (self.is_waiting or self.is_lost):
            # In a drill the mouse can still answer, and its move is not on the wood.
            self.controller.act(acts.PressClock())
        elif (last := self._memory.last) and not self.is_lost:
            self._sense(replace(last, key=True))
            self._sense(last)

    @property
    def may_wave_away(self) -> bool:
        game = self.controller.game
        return not game.outcome and bool(game.turn.touches or game.breach)

    @property
    def shows_refused_move(self) -> bool:
        """Whether the arbiter has taken back a breach of Article 4 that is still on the wood."""
        turn, last = self.controller.game.turn, self._memory.last
        if not (turn.refusals and last and self.is_waiting) or self.is_lost or self.is_in_doubt:
            return False
        return standing_move(turn.board, last.pieces) not in (None, *turn.allowed)

    def wave_away(self) -> None:
        """Nothing read in this turn binds. A move that stands is read again, in a lawful order."""
        was_waiting, was_refused = self.is_waiting, self.shows_refused_move
        game, last = self.controller.game, self._memory.last
        if game.breach and game.turn.touches:
            # The reply has begun. Its lifts go first, and then the breach that is on show.
            self.controller.act(acts.WaveAway())
        self.controller.act(acts.WaveAway())
        if was_refused or not was_waiting:
            self._memory = replace(self._memory, table=self.wanted, lifts=(), changed=last)
        if was_refused and last:
            # Its press counts again too, unless the lever has been pushed back.
            is_back = last.lever == (game.turn.color != self._memory.lever_swapped)
            self._memory = replace(self._memory, press=None if is_back else last)
            self._sense(last)

    @property
    def may_claim(self) -> bool:
        """Whether there is a breach of Article 4, and no reply to it has been made."""
        game = self.controller.game
        return game.turn.shows_breach or bool(game.breach and not game.turn.table_move)

    def claim(self) -> None:
        is_unpressed = self.controller.game.turn.shows_breach
        if is_unpressed:
            self.controller.act(acts.PressClock())
        elif self.may_claim and self.controller.game.turn.touches:
            # With no clock, it was this very lift that ended the turn.
            self.controller.act(acts.WaveAway())
        # A watching arbiter has stepped in at that press.
        if self.controller.game.breach or not is_unpressed:
            self.controller.act(acts.ClaimTouch())
        self._hold_clock()

    def finish(self) -> None:
        """Watching ends, so a move or a result that stands on the board is final."""
        if (last := self._memory.last) and (self._memory.made or self._memory.signal):
            self._memory = replace(self._memory, lifts=())
            later = last.at + self.times.slide + self.times.noise
            self._sense(replace(last, at=later, ticks=None, gap=False))
            if self.controller.game.turn.table_move and not self.controller.game.outcome:
                self.controller.act(acts.PressClock())

    def _sense(self, reading: BoardReading) -> None:
        controller = self.controller
        with controller.gesture():
            while True:
                listening = not (controller.is_computers_turn or controller.is_deciding)
                self._memory, found = sense(
                    self._memory, reading, controller.game, self.times, listening=listening
                )
                if not found:
                    break
                for act in found:
                    controller.act(act)
        # Only now, so that the ruling is the last event when the window hears of it.
        self._hold_clock()

    def _hold_clock(self) -> None:
        controller = self.controller
        if self.holds_clock:
            if not controller.paused and not controller.is_computers_turn:
                controller.pause()
                self._has_paused = controller.paused
        elif self._has_paused:
            self._has_paused = False
            controller.resume()
