"""Incidents of Article 7: illegal moves seen and unseen, and games that began wrongly."""

import chess

from touchmove.laws.acts import Put, Touch
from touchmove.questions.incidents.script import OVER, PLAY_ON, PUT_BACK, Plots, Script, Seen
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif

TOPICS = Plots()
plot = TOPICS.plot
_STEPPERS = (chess.KING, chess.PAWN)
# Whether ten moves have been made is not left to a close count.
_EARLY, _LATE = range(4, 10), range(11, 16)
_WRONG = Motif.WRONG_ARRAY


@plot("misplaces-a-piece", "7.5.1", PUT_BACK)
def _misplaces(s: Script) -> None:
    s.force(_near_miss(s))
    s.call("claim:illegal")


@plot("ignores-a-check", "3.9.2", PUT_BACK, Motif.CHECK)
@plot("moves-a-pinned-piece", "3.9.2", PUT_BACK)
def _exposes_the_king(s: Script) -> None:
    board = s.board
    moves = board.generate_pseudo_legal_moves(~board.kings & ~board.pawns, ~board.occupied)
    s.force(s.pick(filter(board.is_into_check, moves)))
    s.call("claim:illegal")


@plot("corrects-in-time", "7.5.1", PLAY_ON)
def _corrects_in_time(s: Script) -> None:
    miss = _near_miss(s)
    s.do(Put(miss.from_square, miss.to_square))
    s.play(s.quiet_move(lambda move: move.from_square == miss.from_square))
    s.call("claim:illegal")


@plot("takes-en-passant", "3.7.3.1", PLAY_ON, Motif.EN_PASSANT)
def _takes_en_passant(s: Script) -> None:
    s.play(s.pick(s.board.generate_legal_ep()))
    s.call("claim:illegal")


@plot("underpromotes", "3.7.3.4", PLAY_ON, Motif.PROMOTION)
def _underpromotes(s: Script) -> None:
    s.play(s.move(lambda move: move.promotion in (chess.ROOK, chess.KNIGHT)))
    s.call("claim:illegal")


@plot("leaves-the-pawn", "7.5.2", Remedy.QUEEN, Motif.PROMOTION)
def _leaves_the_pawn(s: Script) -> None:
    move = s.move(lambda move: move.promotion)
    s.do(Put(move.from_square, move.to_square), "clock")
    s.call("claim:illegal")


@plot("presses-without-moving", "7.5.3", PLAY_ON, seen=Seen.WATCHED)
def _presses_without_moving(s: Script) -> None:
    s.do("clock")


@plot("moves-twice", "12.9", PUT_BACK, seen=Seen.WATCHED)
def _moves_twice(s: Script) -> None:
    first = s.quiet_move(lambda move: not s.board.gives_check(move))
    s.make(first)
    s.board.push(chess.Move.null())
    s.play(s.quiet_move(lambda move: move.from_square != first.to_square))


@plot("hits-the-clock-back", "A.5.2", PUT_BACK, seen=Seen.UNSUPERVISED)
def _hits_the_clock_back(s: Script) -> None:
    s.force(_near_miss(s))
    s.do("clock", "claim:illegal")


@plot("uses-two-hands", "7.5.4", PUT_BACK, seen=Seen.WATCHED)
def _castles_with_two_hands(s: Script) -> None:
    s.do("two-hands")
    s.play(s.pick(s.board.generate_castling_moves()))


@plot("offends-twice", "7.5.5", OVER)
@plot("offends-twice-against-a-king", "7.5.5", OVER, Motif.AGAINST_KING)
@plot("offends-after-the-opponent", "7.5.5", PUT_BACK, is_same_player=False)
@plot("corrects-after-a-penalty", "7.5.5", PLAY_ON, corrects=True)
def _slips_after_a_penalty(s: Script, is_same_player: bool = True, corrects: bool = False) -> None:
    miss = _near_miss(s)
    s.do(Put(miss.from_square, miss.to_square), "clock")
    s.call("claim:illegal")
    s.play(s.quiet_move(lambda move: move.from_square == miss.from_square))
    if is_same_player:
        s.play()
    s.show()
    if corrects:
        _corrects_in_time(s)
    else:
        _misplaces(s)


@plot("claims-with-piece-in-hand", "A.5.2", PUT_BACK, seen=Seen.UNSUPERVISED)
def _claims_with_a_piece_in_hand(s: Script) -> None:
    s.force(_near_miss(s))
    s.do(Touch(s.quiet_move().from_square), "claim:illegal")


@plot("claims-after-replying", "A.5.2", PLAY_ON, seen=Seen.UNSUPERVISED)
def _claims_after_replying(s: Script) -> None:
    s.force(_near_miss(s))
    s.play(s.quiet_move())
    s.do("claim:illegal")


@plot("found-later", "7.5.1", PUT_BACK, seen=Seen.SUPERVISED)
@plot("found-too-late", "A.5.2", PLAY_ON, seen=Seen.UNSUPERVISED)
@plot("found-after-the-game", "7.5.1", OVER, seen=Seen.TOLD, meanwhile=("resign",))
def _is_found_later(s: Script, meanwhile: tuple[str, ...] = ()) -> None:
    s.force(_near_miss(s))
    for _ in range(s.pick([2, 3, 4])):
        s.play(s.quiet_move())
    s.tell()
    s.do(*meanwhile, "claim:illegal")


@plot("pawn-stays-on-last-rank", "A.5.4", OVER, Motif.PROMOTION, Seen.UNSUPERVISED)
def _leaves_a_pawn_on_the_last_rank(s: Script) -> None:
    move = s.move(lambda move: move.promotion and not s.board.is_capture(move))
    s.force(chess.Move(move.from_square, move.to_square))
    s.play(s.quiet_move())
    s.tell()
    s.do("arbiter:come")
    s.play(s.quiet_move())


@plot("set-up-found-early", "7.2.1", Remedy.AGAIN, _WRONG, Seen.TOLD, moves=_EARLY)
@plot("set-up-found-late", "7.2.1", Remedy.AGAIN, _WRONG, Seen.SUPERVISED, moves=_LATE)
@plot("set-up-found-too-late", "A.5.1.2", PLAY_ON, _WRONG, Seen.UNSUPERVISED, moves=_LATE)
@plot("set-up-was-right", "7.2.1", PLAY_ON, seen=Seen.TOLD, moves=_EARLY)
@plot("colours-found-early", "7.3", Remedy.AGAIN, seen=Seen.TOLD, moves=_EARLY, what="colours")
@plot("colours-found-late", "7.3", PLAY_ON, seen=Seen.TOLD, moves=_LATE, what="colours")
def _finds_a_wrong_start(s: Script, moves: range, what: str = "setup") -> None:
    s.need(s.board.fullmove_number in moves and s.before.first_board.fullmove_number == 1)
    s.do(f"claim:{what}")


def _near_miss(s: Script) -> chess.Move:
    """A piece lands one square away from a move that it could have made."""
    board = s.board
    meant = s.quiet_move(lambda m: board.piece_type_at(m.from_square) not in _STEPPERS)
    empty = chess.SquareSet(chess.BB_KING_ATTACKS[meant.to_square] & ~board.occupied)
    beside = (to for to in empty if chess.square_manhattan_distance(to, meant.to_square) == 1)
    misses = (chess.Move(meant.from_square, square) for square in beside)
    return s.pick(m for m in misses if not board.is_legal(m) and not board.gives_check(m))
