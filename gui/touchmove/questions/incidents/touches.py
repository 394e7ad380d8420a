"""Incidents of castling, and of the rest of Article 4."""

from collections.abc import Callable
from functools import partial

import chess

from touchmove.laws import (
    Cause,
    Wing,
    acts_of,
    castling_move,
    is_rook_under_fire,
    king_target,
    rook_of,
    rook_target,
    why_barred,
)
from touchmove.laws.acts import Adjust, Put, Touch
from touchmove.questions.incidents.script import Plot, Script, Seen, topics_of
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif


def _castling(s: Script) -> tuple[chess.Move, chess.Square, chess.Square]:
    """A legal castling, with its king and its rook."""
    move = s.pick(s.board.generate_castling_moves())
    return move, move.from_square, rook_of(s.board, move)


def _castles_illegally(causes: tuple[Cause, ...], s: Script) -> None:
    board, color, wing = s.board, s.board.turn, s.pick(Wing)
    king = chess.E1 if color else chess.E8
    rook = king + (3 if wing is Wing.KINGSIDE else -4)
    bar = why_barred(board, color, wing, s.before.turn.losses)
    s.need(bar and bar.cause in causes and king == board.king(color))
    s.need(s.before.turn.is_home_rook(rook) and not board.occupied & chess.between(king, rook))
    s.do(Put(king, king_target(color, wing)), Put(rook, rook_target(color, wing)), "clock")
    s.call("claim:illegal")


def _castles_with_the_rook_attacked(s: Script) -> None:
    move, _, _ = _castling(s)
    s.need(is_rook_under_fire(s.board, move))
    s.play(move)
    s.call("claim:illegal")


def _castles_after_a_check(s: Script) -> None:
    color, wing = s.board.turn, s.pick(Wing)
    s.need(any(p.board.turn == color and p.board.is_check() for p in s.before.plies[-6:]))
    s.play(s.pick(filter(None, [castling_move(s.board, wing)])))
    s.call("claim:illegal")


def _castles_after(contact: type[Touch | Adjust], s: Script) -> None:
    move, _, rook = _castling(s)
    s.do(contact(rook))
    s.play(move)
    s.call("claim:touch")


def _takes_king_and_rook_and_does_not_castle(s: Script) -> None:
    _, king, rook = _castling(s)
    s.do(Touch(king), Touch(rook))
    s.play(s.quiet_move(lambda move: move.from_square in (king, rook)))
    s.call("claim:touch")


def _releases_the_king_and_does_not_castle(s: Script) -> None:
    move, king, _ = _castling(s)
    s.do(acts_of(s.board, move)[0])
    s.play(s.quiet_move(lambda other: other.from_square == king))
    s.call("claim:touch")


def _movable(s: Script) -> chess.Square:
    return s.quiet_move(lambda move: move.from_square != s.board.king(s.board.turn)).from_square


def _immovable(s: Script) -> chess.Square:
    own = chess.SquareSet(s.board.occupied_co[s.board.turn] & ~s.board.kings)
    return s.pick(own - chess.SquareSet(move.from_square for move in s.board.legal_moves))


def _capture(s: Script) -> chess.Move:
    return s.move(lambda move: s.board.piece_at(move.to_square) and not move.promotion)


def _capturable(s: Script) -> chess.Square:
    return _capture(s).to_square


def _uncapturable(s: Script) -> chess.Square:
    enemy = chess.SquareSet(s.board.occupied_co[not s.board.turn] & ~s.board.kings)
    return s.pick(enemy - chess.SquareSet(move.to_square for move in s.board.legal_moves))


def _plays_another_piece(s: Script, square: chess.Square) -> None:
    s.play(s.quiet_move(lambda move: move.from_square != square))


def _handles(
    find: Callable[[Script], chess.Square], *contacts: type[Touch | Adjust]
) -> Callable[[Script], None]:
    def write(s: Script) -> None:
        square = find(s)
        s.do(*(contact(square) for contact in contacts))
        _plays_another_piece(s, square)
        s.call("claim:touch")

    return write


def _touches_both_colours(s: Script) -> None:
    capture = _capture(s)
    s.do(*s.rng.sample([Touch(capture.from_square), Touch(capture.to_square)], 2))
    s.play(s.quiet_move(lambda move: move.from_square == capture.from_square))
    s.call("claim:touch")


def _touches_two_and_plays(index: int, s: Script) -> None:
    first = s.quiet_move(lambda move: move.from_square != s.board.king(s.board.turn))
    moves = first, s.quiet_move(lambda move: move.from_square != first.from_square)
    s.do(*(Touch(move.from_square) for move in moves))
    s.play(moves[index])
    s.call("claim:touch")


def _releases_and_moves_again(s: Script) -> None:
    first = s.quiet_move()
    s.do(Put(first.from_square, first.to_square))
    s.play(s.quiet_move(lambda move: move.from_square == first.from_square and move != first))
    s.call("claim:touch")


def _changes_the_new_piece(s: Script) -> None:
    move = s.move(lambda move: move.promotion == chess.QUEEN)
    s.do(Put(move.from_square, move.to_square, move.promotion))
    s.play(chess.Move(move.from_square, move.to_square, s.pick([chess.ROOK, chess.KNIGHT])))
    s.call("claim:touch")


def _lifts_the_victim_first(s: Script) -> None:
    capture = _capture(s)
    s.do(Put(capture.to_square, None))
    s.play(capture)
    s.call("claim:touch")


def _claims_after_touching(s: Script) -> None:
    square = _movable(s)
    s.do(Touch(square))
    _plays_another_piece(s, square)
    s.do(Touch(_movable(s)), "claim:touch")


_BACK, _ON = Remedy.PUT_BACK, Remedy.PLAY_ON
_ATTACKED = (Cause.CROSSES_ATTACK, Cause.LANDS_IN_CHECK)

PLOTS = {
    "castles-through-check": Plot(
        partial(_castles_illegally, _ATTACKED), "3.8.2.2", _BACK, Motif.OPEN_FILES
    ),
    "castles-out-of-check": Plot(
        partial(_castles_illegally, (Cause.IN_CHECK,)), "3.8.2.2", _BACK, Motif.CHECK
    ),
    "castles-with-a-moved-king": Plot(
        partial(_castles_illegally, (Cause.KING_MOVED,)), "3.8.2.1", _BACK, Motif.KING_TRIP
    ),
    "castles-with-a-moved-rook": Plot(
        partial(_castles_illegally, (Cause.ROOK_MOVED,)), "3.8.2.1", _BACK, Motif.ROOK_TRIP
    ),
    "castles-with-rook-attacked": Plot(
        _castles_with_the_rook_attacked, "3.8.2", _ON, Motif.OPEN_FILES
    ),
    "castles-after-a-check": Plot(_castles_after_a_check, "3.8.2", _ON, Motif.EARLIER_CHECK),
    "castles-rook-first": Plot(partial(_castles_after, Touch), "4.4.2", _BACK),
    "castles-after-adjusting": Plot(partial(_castles_after, Adjust), "4.2.1", _ON),
    "takes-king-and-rook": Plot(_takes_king_and_rook_and_does_not_castle, "4.4.1", _BACK),
    "releases-the-king": Plot(_releases_the_king_and_does_not_castle, "4.7.2", _BACK),
    "touches-own-piece": Plot(_handles(_movable, Touch), "4.3.1", _BACK),
    "touches-enemy-piece": Plot(_handles(_capturable, Touch), "4.3.2", _BACK),
    "touches-both-colours": Plot(_touches_both_colours, "4.3.3", _BACK),
    "touches-immovable": Plot(_handles(_immovable, Touch), "4.5", _ON),
    "touches-uncapturable": Plot(_handles(_uncapturable, Touch), "4.5", _ON),
    "adjusts": Plot(_handles(_movable, Adjust), "4.2.1", _ON),
    "adjusts-too-late": Plot(_handles(_movable, Touch, Adjust), "4.2.1", _BACK),
    "plays-first-touched": Plot(partial(_touches_two_and_plays, 0), "4.3.1", _ON),
    "plays-second-touched": Plot(partial(_touches_two_and_plays, 1), "4.3.1", _BACK),
    "moves-a-released-piece": Plot(_releases_and_moves_again, "4.7", _BACK),
    "changes-the-new-piece": Plot(_changes_the_new_piece, "4.4.4", _BACK, Motif.PROMOTION),
    "lifts-the-victim-first": Plot(_lifts_the_victim_first, "4.7.1", _ON),
    # An arbiter who had seen the breach would step in, whether or not the claim was in time.
    "claims-after-touching": Plot(_claims_after_touching, "4.8", _ON, seen=Seen.TOLD),
}
TOPICS = topics_of(PLOTS)
