"""Incidents at the end of a game: flags, offers, claims, and draws that need no claim."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice

import chess

from touchmove.laws import Game
from touchmove.laws.acts import Act, ClaimDraw, Touch, Wait
from touchmove.questions.incidents.script import Plot, Script, Seen, topics_of
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif


def _thinks_until(seconds_left: int) -> Callable[[Game], Act]:
    return lambda game: Wait(game.clock.seconds_to_flag - seconds_left if game.clock else 0)


def _runs_out(s: Script) -> None:
    s.is_late = True
    s.do(_thinks_until(0))
    s.call("claim:flag")


def _moves_just_in_time(s: Script) -> None:
    s.is_late = True
    s.do(_thinks_until(s.pick([1, 2])))
    s.play()
    s.call("claim:flag")


def _leading_to(s: Script, holds: Callable[[chess.Board], bool]) -> chess.Move:
    def fits(move: chess.Move) -> bool:
        after = s.board.copy(stack=False)
        after.push(move)
        return holds(after)

    return s.pick(filter(fits, s.board.legal_moves))


def _mates_before_the_flag_is_seen(s: Script) -> None:
    s.is_late = True
    s.do(_thinks_until(0))
    s.make(_leading_to(s, chess.Board.is_checkmate))
    s.do("claim:flag")


def _stalemates_and_the_other_resigns(s: Script) -> None:
    s.make(_leading_to(s, chess.Board.is_stalemate))
    s.do("resign")


def _takes_the_last_pawn(s: Script) -> None:
    s.make(_leading_to(s, chess.Board.is_insufficient_material))


def _shuffle(s: Script, plies: int, *, loses_a_right: bool = False) -> chess.Move:
    """Both sides go to and fro. Returns the move that would come next."""
    board, there = s.board, []
    s.need(not board.is_check() and not board.has_legal_en_passant())
    for is_irreversible in loses_a_right, False:
        fits = [m for m in board.legal_moves if board.is_irreversible(m) == is_irreversible]
        there.append(s.quiet_move([m for m in fits if not board.is_zeroing(m)].count))
        board.push(there[-1])
    board.pop(), board.pop()
    back = [chess.Move(move.to_square, move.from_square) for move in there]
    *moves, following = islice(cycle(there + back), plies + 1)
    for index, move in enumerate(moves):
        s.need(board.is_legal(move))
        if index == plies - 2:
            s.show()
        s.play(move)
    s.tell()
    return following


def _repeats_and_claims(plies: int, s: Script, *, loses_a_right: bool = False) -> None:
    _shuffle(s, plies, loses_a_right=loses_a_right)
    s.do("claim:draw")


def _repeats_and_declares(plies: int, s: Script) -> None:
    s.do(ClaimDraw(_shuffle(s, plies)))


def _repeats_touches_and_claims(s: Script) -> None:
    s.do(Touch(_shuffle(s, 8).from_square), "claim:draw")


def _repeats(plies: int, s: Script) -> None:
    s.make(_shuffle(s, plies - 1))


def _manoeuvre(s: Script, halfmoves: int) -> None:
    """Until this many half-moves have passed with no capture and no pawn move."""
    board = s.board
    s.need(0 < halfmoves - board.halfmove_clock < 20)
    while board.halfmove_clock < halfmoves:
        s.show()
        s.play(s.move(lambda move: not board.is_zeroing(move)))
        s.need(not board.is_repetition(2))
    s.tell()


def _manoeuvres_and_claims(halfmoves: range, s: Script) -> None:
    _manoeuvre(s, s.pick(halfmoves))
    s.do("claim:draw")


def _manoeuvres(halfmoves: int, s: Script) -> None:
    _manoeuvre(s, halfmoves - 1)
    s.make(s.move(lambda move: not s.board.is_zeroing(move)))


def _accepts(s: Script, *, touches_first: bool) -> None:
    offer = "offer:white" if s.board.turn else "offer:black"
    s.make(s.quiet_move())
    s.do(offer, "clock")
    if touches_first:
        s.do(Touch(s.move().from_square))
    s.do("accept")


_ON, _OVER = Remedy.PLAY_ON, Remedy.OVER

PLOTS = {
    "flag-falls": Plot(_runs_out, "6.9", _OVER, Motif.ENDING),
    "flag-falls-against-a-king": Plot(_runs_out, "6.9", _OVER, Motif.AGAINST_KING),
    "flag-falls-against-a-knight": Plot(_runs_out, "6.9", _OVER, Motif.AGAINST_KNIGHT),
    "moves-just-in-time": Plot(_moves_just_in_time, "6.8", _ON, Motif.ENDING),
    "mates-before-the-flag-is-seen": Plot(
        _mates_before_the_flag_is_seen, "6.8", _OVER, Motif.AGAINST_KING, Seen.TOLD
    ),
    "resigns-in-stalemate": Plot(
        _stalemates_and_the_other_resigns, "5.2.1", _OVER, Motif.AGAINST_KING
    ),
    "takes-the-last-pawn": Plot(
        _takes_the_last_pawn, "5.2.2", _OVER, Motif.AGAINST_PAWN, Seen.WATCHED
    ),
    "claims-third-time": Plot(partial(_repeats_and_claims, 8), "9.2", _OVER),
    "declares-third-time": Plot(partial(_repeats_and_declares, 7), "9.2", _OVER, Motif.ENDING),
    "claims-second-time": Plot(partial(_repeats_and_claims, 6), "9.5.3", _ON, Motif.ENDING),
    "declares-second-time": Plot(partial(_repeats_and_declares, 6), "9.5.3", _ON),
    "claims-with-other-rights": Plot(
        partial(_repeats_and_claims, 8, loses_a_right=True), "9.2.3.2", _ON, Motif.MIDDLEGAME
    ),
    "touches-and-claims": Plot(_repeats_touches_and_claims, "9.4", _ON),
    "repeats-three-times": Plot(partial(_repeats, 8), "9.2", _ON, Motif.ENDING, Seen.WATCHED),
    "repeats-five-times": Plot(partial(_repeats, 16), "9.6.1", _OVER, Motif.ENDING, Seen.WATCHED),
    "claims-fifty": Plot(
        partial(_manoeuvres_and_claims, range(100, 104)), "9.3", _OVER, Motif.NEAR_FIFTY
    ),
    "claims-fifty-too-soon": Plot(
        partial(_manoeuvres_and_claims, range(92, 99)), "9.5.3", _ON, Motif.NEAR_FIFTY
    ),
    "passes-fifty": Plot(partial(_manoeuvres, 102), "9.3", _ON, Motif.NEAR_FIFTY, Seen.WATCHED),
    "reaches-seventy-five": Plot(
        partial(_manoeuvres, 150), "9.6.2", _OVER, Motif.NEAR_SEVENTY_FIVE, Seen.WATCHED
    ),
    "accepts-an-offer": Plot(partial(_accepts, touches_first=False), "5.2.3", _OVER),
    "accepts-too-late": Plot(partial(_accepts, touches_first=True), "9.1.2.1", _ON),
}
TOPICS = topics_of(PLOTS)
