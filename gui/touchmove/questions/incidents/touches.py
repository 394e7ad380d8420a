"""Incidents of castling, and of the rest of Article 4."""

from collections.abc import Callable

import chess

from touchmove import laws
from touchmove.laws import Cause, Wing
from touchmove.laws.acts import Adjust, Put, Touch
from touchmove.questions.incidents.script import PLAY_ON, PUT_BACK, Plots, Script, Seen
from touchmove.questions.positions import Motif

TOPICS = Plots()
plot = TOPICS.plot
_ATTACKED = [Cause.CROSSES_ATTACK, Cause.LANDS_IN_CHECK]


@plot("castles-through-check", "3.8.2.2", PUT_BACK, Motif.OPEN_FILES, causes=_ATTACKED)
@plot("castles-out-of-check", "3.8.2.2", PUT_BACK, Motif.CHECK, causes=[Cause.IN_CHECK])
@plot("castles-with-a-moved-king", "3.8.2.1", PUT_BACK, Motif.KING_TRIP, causes=[Cause.KING_MOVED])
@plot("castles-with-a-moved-rook", "3.8.2.1", PUT_BACK, Motif.ROOK_TRIP, causes=[Cause.ROOK_MOVED])
def _castles_illegally(s: Script, causes: list[Cause]) -> None:
    board, color, wing = s.board, s.board.turn, s.pick(Wing)
    king = chess.E1 if color else chess.E8
    rook = king + (3 if wing is Wing.KINGSIDE else -4)
    bar = laws.why_barred(board, color, wing, s.before.turn.losses)
    s.need(bar and bar.cause in causes and king == board.king(color))
    s.need(s.before.turn.is_home_rook(rook) and not board.occupied & chess.between(king, rook))
    s.do(Put(king, laws.king_target(color, wing)), Put(rook, laws.rook_target(color, wing)))
    s.do("clock")
    s.call("claim:illegal")


@plot("castles-with-rook-attacked", "3.8.2", PLAY_ON, Motif.OPEN_FILES)
def _castles_with_the_rook_attacked(s: Script) -> None:
    move = _castling(s)
    s.need(laws.is_rook_under_fire(s.board, move))
    s.play(move)
    s.call("claim:illegal")


@plot("castles-after-a-check", "3.8.2", PLAY_ON, Motif.EARLIER_CHECK)
def _castles_after_a_check(s: Script) -> None:
    color, wing = s.board.turn, s.pick(Wing)
    s.need(any(p.board.turn == color and p.board.is_check() for p in s.before.plies[-6:]))
    s.play(s.pick(filter(None, [laws.castling_move(s.board, wing)])))
    s.call("claim:illegal")


@plot("castles-rook-first", "4.4.2", PUT_BACK, contact=Touch)
@plot("castles-after-adjusting", "4.2.1", PLAY_ON, contact=Adjust)
def _castles_after(s: Script, contact: type[Touch | Adjust]) -> None:
    move = _castling(s)
    s.do(contact(laws.rook_of(s.board, move)))
    s.play(move)
    s.call("claim:touch")


@plot("takes-king-and-rook", "4.4.1", PUT_BACK)
def _takes_king_and_rook_and_does_not_castle(s: Script) -> None:
    castling = _castling(s)
    king, rook = castling.from_square, laws.rook_of(s.board, castling)
    s.do(Touch(king), Touch(rook))
    s.play(s.quiet_move(lambda move: move.from_square in (king, rook)))
    s.call("claim:touch")


@plot("releases-the-king", "4.7.2", PUT_BACK)
def _releases_the_king_and_does_not_castle(s: Script) -> None:
    castling = _castling(s)
    s.do(laws.acts_of(s.board, castling)[0])
    s.play(s.quiet_move(lambda move: move.from_square == castling.from_square))
    s.call("claim:touch")


def _castling(s: Script) -> chess.Move:
    return s.pick(s.board.generate_castling_moves())


def _movable(s: Script) -> chess.Square:
    return s.quiet_move(lambda move: move.from_square != s.board.king(s.board.turn)).from_square


def _capture(s: Script) -> chess.Move:
    return s.move(lambda move: s.board.piece_at(move.to_square) and not move.promotion)


def _plays_another_piece(s: Script, square: chess.Square) -> None:
    s.play(s.quiet_move(lambda move: move.from_square != square))


@plot("touches-own-piece", "4.3.1", PUT_BACK, find=_movable)
@plot("touches-enemy-piece", "4.3.2", PUT_BACK, find=lambda s: _capture(s).to_square)
def _touches(s: Script, find: Callable[[Script], chess.Square]) -> None:
    square = find(s)
    s.do(Touch(square))
    _plays_another_piece(s, square)
    s.call("claim:touch")


@plot("touches-both-colours", "4.3.3", PUT_BACK)
def _touches_both_colours(s: Script) -> None:
    capture = _capture(s)
    s.do(*s.rng.sample([Touch(capture.from_square), Touch(capture.to_square)], 2))
    s.play(s.quiet_move(lambda move: move.from_square == capture.from_square))
    s.call("claim:touch")


@plot("touches-immovable", "4.5", PLAY_ON, is_own=True)
@plot("touches-uncapturable", "4.5", PLAY_ON, is_own=False)
def _touches_a_piece_out_of_play(s: Script, is_own: bool) -> None:
    board = s.board
    pieces = chess.SquareSet(board.occupied_co[board.turn == is_own] & ~board.kings)
    in_play = chess.SquareSet(m.from_square if is_own else m.to_square for m in board.legal_moves)
    _touches(s, lambda _: s.pick(pieces - in_play))


@plot("adjusts", "4.2.1", PLAY_ON, contacts=[Adjust])
@plot("adjusts-too-late", "4.2.1", PUT_BACK, contacts=[Touch, Adjust])
def _adjusts(s: Script, contacts: list[type[Touch | Adjust]]) -> None:
    square = _movable(s)
    s.do(*(contact(square) for contact in contacts))
    _plays_another_piece(s, square)
    s.call("claim:touch")


@plot("plays-first-touched", "4.3.1", PLAY_ON, index=0)
@plot("plays-second-touched", "4.3.1", PUT_BACK, index=1)
def _touches_two_and_plays(s: Script, index: int) -> None:
    first = s.quiet_move(lambda move: move.from_square != s.board.king(s.board.turn))
    moves = first, s.quiet_move(lambda move: move.from_square != first.from_square)
    s.do(*(Touch(move.from_square) for move in moves))
    s.play(moves[index])
    s.call("claim:touch")


@plot("moves-a-released-piece", "4.7", PUT_BACK)
def _releases_and_moves_again(s: Script) -> None:
    first = s.quiet_move()
    s.do(Put(first.from_square, first.to_square))
    s.play(s.quiet_move(lambda move: move.from_square == first.from_square and move != first))
    s.call("claim:touch")


@plot("changes-the-new-piece", "4.4.4", PUT_BACK, Motif.PROMOTION)
def _changes_the_new_piece(s: Script) -> None:
    move = s.move(lambda move: move.promotion == chess.QUEEN)
    s.do(Put.of(move))
    s.play(chess.Move(move.from_square, move.to_square, s.pick([chess.ROOK, chess.KNIGHT])))
    s.call("claim:touch")


@plot("lifts-the-victim-first", "4.7.1", PLAY_ON)
def _lifts_the_victim_first(s: Script) -> None:
    capture = _capture(s)
    s.do(Put(capture.to_square, None))
    s.play(capture)
    s.call("claim:touch")


# An arbiter who had seen the breach would step in, whether or not the claim was in time.
@plot("claims-after-touching", "4.8", PLAY_ON, seen=Seen.TOLD)
def _claims_after_touching(s: Script) -> None:
    square = _movable(s)
    s.do(Touch(square))
    _plays_another_piece(s, square)
    s.do(Touch(_movable(s)), "claim:touch")
