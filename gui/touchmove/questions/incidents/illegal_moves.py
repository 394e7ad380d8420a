"""Incidents of Article 7: illegal moves seen and unseen, and games that began wrongly."""

from functools import partial

import chess

from touchmove.laws.acts import Put, Touch
from touchmove.questions.incidents.script import Plot, Script, Seen, topics_of
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif


def _near_miss(s: Script) -> chess.Move:
    """A piece lands one square away from a move that it could have made."""
    board = s.board
    meant = s.quiet_move(lambda m: board.piece_type_at(m.from_square) not in _STEPPERS)
    empty = chess.SquareSet(chess.BB_KING_ATTACKS[meant.to_square] & ~board.occupied)
    beside = (to for to in empty if chess.square_manhattan_distance(to, meant.to_square) == 1)
    misses = (chess.Move(meant.from_square, square) for square in beside)
    return s.pick(m for m in misses if not board.is_legal(m) and not board.gives_check(m))


def _exposing(s: Script) -> chess.Move:
    """It leaves the king in check."""
    board = s.board
    moves = board.generate_pseudo_legal_moves(~board.kings & ~board.pawns, ~board.occupied)
    return s.pick(filter(board.is_into_check, moves))


def _misplaces(s: Script) -> None:
    s.force(_near_miss(s))
    s.call("claim:illegal")


def _exposes_the_king(s: Script) -> None:
    s.force(_exposing(s))
    s.call("claim:illegal")


def _corrects_in_time(s: Script) -> None:
    miss = _near_miss(s)
    s.do(Put(miss.from_square, miss.to_square))
    s.play(s.quiet_move(lambda move: move.from_square == miss.from_square))
    s.call("claim:illegal")


def _takes_en_passant(s: Script) -> None:
    s.play(s.pick(s.board.generate_legal_ep()))
    s.call("claim:illegal")


def _underpromotes(s: Script) -> None:
    s.play(s.move(lambda move: move.promotion in (chess.ROOK, chess.KNIGHT)))
    s.call("claim:illegal")


def _leaves_the_pawn(s: Script) -> None:
    move = s.move(lambda move: move.promotion)
    s.do(Put(move.from_square, move.to_square), "clock")
    s.call("claim:illegal")


def _presses_without_moving(s: Script) -> None:
    s.do("clock")


def _moves_twice(s: Script) -> None:
    first = s.quiet_move(lambda move: not s.board.gives_check(move))
    s.make(first)
    s.board.push(chess.Move.null())
    s.play(s.quiet_move(lambda move: move.from_square != first.to_square))


def _hits_the_clock_back(s: Script) -> None:
    s.force(_near_miss(s))
    s.do("clock", "claim:illegal")


def _castles_with_two_hands(s: Script) -> None:
    s.do("two-hands")
    s.play(s.pick(s.board.generate_castling_moves()))


def _is_penalised(s: Script) -> None:
    miss = _near_miss(s)
    s.do(Put(miss.from_square, miss.to_square), "clock")
    s.call("claim:illegal")
    s.play(s.quiet_move(lambda move: move.from_square == miss.from_square))


def _offends_twice(s: Script) -> None:
    _is_penalised(s)
    s.play()
    s.show()
    _misplaces(s)


def _offends_after_the_opponent(s: Script) -> None:
    _is_penalised(s)
    s.show()
    _misplaces(s)


def _corrects_after_a_penalty(s: Script) -> None:
    _is_penalised(s)
    s.play()
    s.show()
    _corrects_in_time(s)


def _claims_with_a_piece_in_hand(s: Script) -> None:
    s.force(_near_miss(s))
    s.do(Touch(s.quiet_move().from_square), "claim:illegal")


def _claims_after_replying(s: Script) -> None:
    s.force(_near_miss(s))
    s.play(s.quiet_move())
    s.do("claim:illegal")


def _plays_on_unnoticed(s: Script) -> None:
    s.force(_near_miss(s))
    for _ in range(s.pick([2, 3, 4])):
        s.play(s.quiet_move())
    s.tell()


def _is_found_later(s: Script) -> None:
    _plays_on_unnoticed(s)
    s.do("claim:illegal")


def _is_found_after_the_game(s: Script) -> None:
    _plays_on_unnoticed(s)
    s.do("resign", "claim:illegal")


def _leaves_a_pawn_on_the_last_rank(s: Script) -> None:
    move = s.move(lambda move: move.promotion and not s.board.is_capture(move))
    s.force(chess.Move(move.from_square, move.to_square))
    s.play(s.quiet_move())
    s.tell()
    s.do("arbiter:come")
    s.play(s.quiet_move())


def _finds(claim: str, moves: range, s: Script) -> None:
    s.need(s.board.fullmove_number in moves and s.before.first_board.fullmove_number == 1)
    s.do(claim)


_STEPPERS = (chess.KING, chess.PAWN)
_BACK, _ON, _OVER, _AGAIN = Remedy.PUT_BACK, Remedy.PLAY_ON, Remedy.OVER, Remedy.AGAIN
# Whether ten moves have been made is not left to a close count.
_EARLY, _LATE = range(4, 10), range(11, 16)

PLOTS = {
    "misplaces-a-piece": Plot(_misplaces, "7.5.1", _BACK),
    "ignores-a-check": Plot(_exposes_the_king, "3.9.2", _BACK, Motif.CHECK),
    "moves-a-pinned-piece": Plot(_exposes_the_king, "3.9.2", _BACK),
    "corrects-in-time": Plot(_corrects_in_time, "7.5.1", _ON),
    "takes-en-passant": Plot(_takes_en_passant, "3.7.3.1", _ON, Motif.EN_PASSANT),
    "underpromotes": Plot(_underpromotes, "3.7.3.4", _ON, Motif.PROMOTION),
    "leaves-the-pawn": Plot(_leaves_the_pawn, "7.5.2", Remedy.QUEEN, Motif.PROMOTION),
    "presses-without-moving": Plot(_presses_without_moving, "7.5.3", _ON, seen=Seen.WATCHED),
    "moves-twice": Plot(_moves_twice, "12.9", _BACK, seen=Seen.WATCHED),
    "hits-the-clock-back": Plot(_hits_the_clock_back, "A.5.2", _BACK, seen=Seen.UNSUPERVISED),
    "uses-two-hands": Plot(_castles_with_two_hands, "7.5.4", _BACK, seen=Seen.WATCHED),
    "offends-twice": Plot(_offends_twice, "7.5.5", _OVER),
    "offends-twice-against-a-king": Plot(_offends_twice, "7.5.5", _OVER, Motif.AGAINST_KING),
    "offends-after-the-opponent": Plot(_offends_after_the_opponent, "7.5.5", _BACK),
    "corrects-after-a-penalty": Plot(_corrects_after_a_penalty, "7.5.5", _ON),
    "claims-with-piece-in-hand": Plot(
        _claims_with_a_piece_in_hand, "A.5.2", _BACK, seen=Seen.UNSUPERVISED
    ),
    "claims-after-replying": Plot(_claims_after_replying, "A.5.2", _ON, seen=Seen.UNSUPERVISED),
    "found-later": Plot(_is_found_later, "7.5.1", _BACK, seen=Seen.SUPERVISED),
    "found-too-late": Plot(_is_found_later, "A.5.2", _ON, seen=Seen.UNSUPERVISED),
    "found-after-the-game": Plot(_is_found_after_the_game, "7.5.1", _OVER, seen=Seen.TOLD),
    "pawn-stays-on-last-rank": Plot(
        _leaves_a_pawn_on_the_last_rank, "A.5.4", _OVER, Motif.PROMOTION, Seen.UNSUPERVISED
    ),
    "set-up-found-early": Plot(
        partial(_finds, "claim:setup", _EARLY), "7.2.1", _AGAIN, Motif.WRONG_ARRAY, Seen.TOLD
    ),
    "set-up-found-late": Plot(
        partial(_finds, "claim:setup", _LATE), "7.2.1", _AGAIN, Motif.WRONG_ARRAY, Seen.SUPERVISED
    ),
    "set-up-found-too-late": Plot(
        partial(_finds, "claim:setup", _LATE), "A.5.1.2", _ON, Motif.WRONG_ARRAY, Seen.UNSUPERVISED
    ),
    "set-up-was-right": Plot(partial(_finds, "claim:setup", _EARLY), "7.2.1", _ON, seen=Seen.TOLD),
    "colours-found-early": Plot(
        partial(_finds, "claim:colours", _EARLY), "7.3", _AGAIN, seen=Seen.TOLD
    ),
    "colours-found-late": Plot(partial(_finds, "claim:colours", _LATE), "7.3", _ON, seen=Seen.TOLD),
}
TOPICS = topics_of(PLOTS)
