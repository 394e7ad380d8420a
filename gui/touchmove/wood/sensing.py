"""The one function that turns timed readings into acts. When in doubt, the player is innocent.

An act cannot be unsaid, so each waits until it is certain: by time, or by what follows it.
"""

from itertools import groupby

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import DRAW, Game, acts, displacements, is_late_press, victim_of
from touchmove.wood import shapes
from touchmove.wood.memory import CENTRE, Lift, Memory, Times
from touchmove.wood.reading import BoardReading, Displaced, color_of, differing, placement, table_of

Sensed = tuple[Memory, list[acts.Act]]


def sense(
    memory: Memory, reading: BoardReading, game: Game, times: Times, *, listening: bool = True
) -> Sensed:
    """The acts that this reading makes certain, up to the end of the turn at most.

    Rule on them, and ask again with the same reading until there are none. If the game's table
    is not what they led to, as after a penalty or a take-back, nothing but a result is read
    until the wood agrees. Unless `listening`, no act is made.
    """
    turn, before, table = game.turn, memory.last, table_of(game.turn)
    memory = memory.with_kings(reading, turn.board, times)
    if memory.mover != turn.color:
        # A claim or a button can end the turn too.
        memory = replace(memory.passed(), mover=turn.color)
    if memory.table != table or before is None:
        is_same = before and before.pieces == reading.pieces and not reading.gap
        changed = memory.changed if is_same else reading
        memory = replace(memory.waiting(), last=reading, changed=changed)
        if reading.pieces == table and not reading.gap:
            # The piece that was put right last may still be straightened.
            last_put = frozenset(differing(before.pieces, table) if before else ())
            memory = replace(memory, turn_ended_at=reading.at, just_put=last_put)
            return replace(memory, table=table, changed=reading, has_agreed=True), []
        may_end = memory.has_agreed and listening and not game.outcome
        result = memory.signalled_result(turn.board, reading.pieces)
        if result and may_end and memory.is_still(times.slide):
            return replace(memory, has_agreed=False), _acts_for_result(result, game)
        return memory, []

    if reading.ticks is not None:
        memory = replace(memory, clock_in_use=True)
    memory = memory.with_lifts(reading, placement(turn.board), times)
    if game.outcome or not listening:
        return memory, []
    shape = shapes.shape_of(turn.board, reading.pieces)
    moved = bool(shape.displaced or shape.in_hand or shape.new_piece)
    memory = memory.with_press(before, turn.color, moved=moved)
    if reading.has_lever_moved(before) and not shape.displaced and is_late_press(game):
        return replace(memory, press=None), [acts.PressClock()]

    evidence = _Evidence(memory, reading, game, turn.board, shape, times)
    if sensed := evidence.result() or evidence.unpressed_reply():
        return sensed
    evidence = replace(evidence, memory=evidence.with_move_made())
    if memory.is_clock_stopped and memory.changed and memory.changed.stopped:
        # The game is over or interrupted, and since then the pieces may have been tidied.
        return evidence.press() or (evidence.memory, [])
    return evidence.press() or evidence.touch() or evidence.release() or (evidence.memory, [])


def _acts_for_result(result: str, game: Game) -> list[acts.Act]:
    if result != DRAW:
        return [acts.Resign(result == "0-1")]
    if game.is_attended:
        # The board cannot tell when the offer was made, so nobody may be warned for it.
        return [acts.SignResult(DRAW)]
    return [acts.OfferDraw(game.turn.color), acts.AcceptDraw()]


class _Evidence(Struct, frozen=True):
    """What is known at one reading. Each question returns None while it is too early to say."""

    memory: Memory
    reading: BoardReading
    game: Game
    board: chess.Board
    shape: shapes.Shape
    times: Times

    def with_move_made(self) -> Memory:
        memory, shape = self.memory, self.shape
        is_settled = memory.is_settled(self.times)
        if shape.move and (is_settled or not self._is_taken(memory.made)):
            return replace(memory, made=shape.move, stood=memory.stood | {shape.move})
        away = shape.in_hand.union(() if is_settled else shape.displaced)
        if memory.made and memory.made.from_square in away:
            return memory
        is_back = is_settled and not shape.in_hand
        return replace(memory, made=None, stood=frozenset() if is_back else memory.stood)

    def result(self) -> Sensed | None:
        """The kings stand in the centre."""
        shown = self.memory.signalled_result(self.board, self.reading.pieces)
        memory, result = self.memory, shown or self.memory.signal
        if result is None:
            return None
        if not memory.is_still(self.times.noise):
            # A king may yet slide to another square of the centre.
            return replace(memory, signal=result), []
        if shown is None and self._has_king_in_centre():
            return replace(memory, signal=None), []
        found: list[acts.Act] = []
        turn, king = self.game.turn, self.board.king(self.board.turn)
        if (made := memory.made) and (made.from_square != king or self.board.is_castling(made)):
            memory, found = self._put(displacements(self.board, made), made)
        elif king in turn.displaced and (not turn.made or turn.made.to_square in CENTRE):
            found = [acts.WaveAway()]
        found += _acts_for_result(result, self.game)
        return replace(memory.waiting(), has_agreed=False), found

    def unpressed_reply(self) -> Sensed | None:
        """The opponent goes on, and nobody has pressed the clock."""
        memory, board, made = self.memory, self.board, self.memory.made
        displaced = displacements(board, made) if made else self.shape.displaced
        if not displaced and not memory.stood:
            return None
        is_released = placement(board, displaced) == memory.table

        def is_in_doubt(square: chess.Square) -> bool:
            is_final = made and (is_released or memory.is_settled(self.times))
            return not is_final and shapes.may_be_taken(board, displaced, square)

        # An earlier stay counts only once the piece has left the board.
        earlier = () if self.shape.move else memory.stood - {made}
        for move in (made, *earlier) if made else earlier:
            after = self._after(move)
            reply = shapes.standing_move(after, self.reading.pieces)
            if reply is None or (move != made and victim_of(after, reply) != move.to_square):
                continue
            # Once he lifts another piece, the player was not on his way to a capture.
            goes_on = self.shape.in_hand - displaced.keys()
            if goes_on or memory.press or not is_in_doubt(reply.from_square):
                return self._end(displacements(board, move), move, pressed=bool(memory.press))
        if self.reading.lever is not None or self.shape.in_hand:
            return None
        if not made and (not is_released or shapes.is_half_a_move(board, displaced)):
            return None
        if memory.stood - {made} and not memory.is_still(self.times.noise):
            # This may be the reply's victim, seen as it is carried off.
            return None
        for lift in memory.lifts:
            is_theirs = color_of(lift.letter) != board.turn and lift.square not in displaced
            is_for_result = lift.letter in "Kk" and self._has_king_in_centre()
            is_certain = self._is_long(lift) and not is_in_doubt(lift.square)
            if is_theirs and is_certain and not is_for_result:
                return self._end(displaced, made, pressed=False)
        return None

    def press(self) -> Sensed | None:
        memory, shape, press = self.memory, self.shape, self.memory.press
        if press is None:
            return None
        if not shape.is_just_the_move:
            then = shapes.shape_of(self.board, press.pieces)
            if then.displaced and not (then.in_hand or shape.displaced or shape.in_hand):
                # What he pressed the clock on has been taken back already.
                return self._end(then.displaced, then.move, pressed=True)
            noise = self.times.noise
            if self.reading.at - press.at < noise or not memory.is_still(noise):
                return memory, []
            is_begun = shape.displaced or shape.new_piece
            is_bare = not is_begun and (press.key or not memory.lever_known)
            if is_bare or (not shape.move and (shape.in_hand or memory.is_clock_stopped)):
                return replace(memory, press=None), []
        memory, found = self._end(shape.displaced, shape.move, pressed=True)
        if shape.move is None:
            return memory, found
        # A missing piece would spoil the next turn, unless it is being lifted for a quick reply.
        assert memory.table
        after = self._after(shape.move)
        victims = {victim_of(after, move) for move in after.generate_legal_captures()}
        missing = differing(memory.table, self.reading.pieces) - victims
        if any(after.color_at(square) == self.board.turn for square in missing):
            return memory.waiting(), found
        # Either player may be holding such a victim.
        return memory.without([x for x in memory.lifts if x.square in shape.in_hand]), found

    def touch(self) -> Sensed | None:
        """A piece has been off its square too long for noise."""
        batch = next(iter(self._batches()), [])
        if not batch or not all(map(self._is_long, batch)):
            return None
        memory = self.memory.without(batch)
        if len(batch) > 1:
            colors = [color_of(lift.letter) for lift in batch if lift.letter not in "Kk"]
            is_knocked = len(colors) > len(set(colors))
            return memory.waiting() if is_knocked else memory, []
        return memory, [acts.Touch(batch[0].square)]

    def release(self) -> Sensed | None:
        """The pieces have stood too long for a slide."""
        shape = self.shape
        if shape.in_hand or not self.memory.is_settled(self.times):
            return None
        if self._has_king_in_centre() and not shape.is_just_the_move:
            return None
        return self._put(shape.displaced, shape.move)

    def _batches(self) -> list[list[Lift]]:
        """The lifts that can be touches of this turn, with those that have no order together."""
        lifts, turn = self.memory.lifts, self.game.turn
        if made := self.memory.made:
            # The opponent's lifts wait for his turn, and nothing may come before the move itself.
            own = turn.involves(made)
            own.update(filter(turn.is_own, chess.SQUARES) if turn.displaced else ())
            lifts = tuple(lift for lift in lifts if lift.square in own)
        elif self.shape.displaced:
            lifts = tuple(lift for lift in lifts if turn.is_own(lift.square))
        return [list(batch) for _, batch in groupby(lifts, lambda lift: lift.batch)]

    def _put(self, displaced: Displaced, move: chess.Move | None) -> Sensed:
        turn, table = self.game.turn, placement(self.board, displaced)
        if not displaced and ((new := self.shape.new_piece) or turn.new_piece):
            if new is None or new == turn.new_piece:
                # One that is taken off again is only in the hand, and stays chosen (Article 4.4.4).
                return self.memory, []
            back = [] if turn.new_piece else shapes.puts_to(turn, {}, None)
            memory = replace(self.memory, table=placement(self.board, new_piece=new))
            return memory, [*back, acts.NewPiece(new.square, new.piece.piece_type)]
        if table == self.memory.table:
            return self.memory, []
        used = [lift for lift in self.memory.lifts if lift.square in displaced]
        own = [lift for lift in used if turn.is_own(lift.square)]
        found: list[acts.Act] = []
        if len({lift.batch for lift in own}) > 1:
            # Two pieces, and which came first is known.
            found.append(acts.Touch(own[0].square))
        found += shapes.puts_to(turn, displaced, move)
        return replace(self.memory.without(used), table=table), found

    def _end(self, displaced: Displaced, move: chess.Move | None, *, pressed: bool) -> Sensed:
        memory, found = self._put(displaced, move)
        is_forgotten = not pressed and self.game.clock and self.reading.lever is not None
        squares = frozenset(put.to_square for put in displaced.values())
        memory = replace(memory.passed(), clock_in_use=False)
        memory = replace(memory, turn_ended_at=self.reading.at, just_put=squares)
        return memory, [*found, acts.ForgetClock() if is_forgotten else acts.PressClock()]

    def _after(self, move: chess.Move) -> chess.Board:
        board = self.board.copy(stack=False)
        board.push(move)
        return board

    def _is_taken(self, move: chess.Move | None) -> bool:
        """Whether an opponent's piece has come to the square that this move reached."""
        if move is None:
            return False
        now, was = self.reading.pieces[move.to_square], placement(self.board)[move.to_square]
        return now != was and color_of(now) == (not self.board.turn)

    def _is_long(self, lift: Lift) -> bool:
        return self.reading.at - lift.at >= self.times.noise

    def _has_king_in_centre(self) -> bool:
        """Whether the player's king has been put there in this turn."""
        king, puts = self.board.king(self.board.turn), self.shape.displaced.values()
        return any(put.from_square == king and put.to_square in set(CENTRE) for put in puts)
