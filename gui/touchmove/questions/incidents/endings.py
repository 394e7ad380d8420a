"""Incidents at the end of a game: flags, offers, claims, and draws that need no claim."""

from collections.abc import Callable
from itertools import cycle, islice

import chess

from touchmove.laws.acts import ClaimDraw, Touch, Wait
from touchmove.questions.incidents.script import OVER, PLAY_ON, Plots, Script, Seen
from touchmove.questions.positions import Motif, after

TOPICS = Plots()
plot = TOPICS.plot


@plot("flag-falls", "6.9", OVER, Motif.ENDING)
@plot("flag-falls-against-a-king", "6.9", OVER, Motif.AGAINST_KING)
@plot("flag-falls-against-a-knight", "6.9", OVER, Motif.AGAINST_KNIGHT)
def _runs_out(s: Script) -> None:
    _thinks(s, seconds_left=0)
    s.call("claim:flag")


@plot("moves-just-in-time", "6.8", PLAY_ON, Motif.ENDING)
def _moves_just_in_time(s: Script) -> None:
    _thinks(s, seconds_left=s.pick([1, 2]))
    s.play()
    s.call("claim:flag")


@plot("mates-before-the-flag-is-seen", "6.8", OVER, Motif.AGAINST_KING, Seen.TOLD)
def _mates_before_the_flag_is_seen(s: Script) -> None:
    _thinks(s, seconds_left=0)
    _brings_about(s, chess.Board.is_checkmate)
    s.do("claim:flag")


@plot("resigns-in-stalemate", "5.2.1", OVER, Motif.AGAINST_KING)
def _stalemates_and_the_other_resigns(s: Script) -> None:
    _brings_about(s, chess.Board.is_stalemate)
    s.do("resign")


@plot("takes-the-last-pawn", "5.2.2", OVER, Motif.AGAINST_PAWN, Seen.WATCHED)
def _takes_the_last_pawn(s: Script) -> None:
    _brings_about(s, chess.Board.is_insufficient_material)


@plot("claims-third-time", "9.2", OVER, plies=8)
@plot("declares-third-time", "9.2", OVER, Motif.ENDING, plies=7, declares=True)
@plot("claims-second-time", "9.5.3", PLAY_ON, Motif.ENDING, plies=6)
@plot("declares-second-time", "9.5.3", PLAY_ON, plies=6, declares=True)
def _repeats_and_claims(s: Script, plies: int, declares: bool = False) -> None:
    following = _shuffle(s, plies)
    s.do(ClaimDraw(following) if declares else "claim:draw")


@plot("claims-with-other-rights", "9.2.3.2", PLAY_ON, Motif.MIDDLEGAME)
def _loses_a_right_and_claims(s: Script) -> None:
    _shuffle(s, 8, loses_a_right=True)
    s.do("claim:draw")


@plot("touches-and-claims", "9.4", PLAY_ON)
def _repeats_touches_and_claims(s: Script) -> None:
    s.do(Touch(_shuffle(s, 8).from_square), "claim:draw")


@plot("repeats-three-times", "9.2", PLAY_ON, Motif.ENDING, Seen.WATCHED, plies=8)
@plot("repeats-five-times", "9.6.1", OVER, Motif.ENDING, Seen.WATCHED, plies=16)
def _repeats(s: Script, plies: int) -> None:
    s.make(_shuffle(s, plies - 1))


@plot("claims-fifty", "9.3", OVER, Motif.NEAR_FIFTY, halfmoves=range(100, 104))
@plot("claims-fifty-too-soon", "9.5.3", PLAY_ON, Motif.NEAR_FIFTY, halfmoves=range(92, 99))
def _manoeuvres_and_claims(s: Script, halfmoves: range) -> None:
    _manoeuvre(s, s.pick(halfmoves))
    s.do("claim:draw")


@plot("passes-fifty", "9.3", PLAY_ON, Motif.NEAR_FIFTY, Seen.WATCHED, halfmoves=102)
@plot("reaches-seventy-five", "9.6.2", OVER, Motif.NEAR_SEVENTY_FIVE, Seen.WATCHED, halfmoves=150)
def _manoeuvres(s: Script, halfmoves: int) -> None:
    _manoeuvre(s, halfmoves - 1)
    s.make(s.move(lambda move: not s.board.is_zeroing(move)))


@plot("accepts-an-offer", "5.2.3", OVER, touches_first=False)
@plot("accepts-too-late", "9.1.2.1", PLAY_ON, touches_first=True)
def _accepts(s: Script, touches_first: bool) -> None:
    offer = "offer:white" if s.board.turn else "offer:black"
    s.make(s.quiet_move())
    s.do(offer, "clock")
    if touches_first:
        s.do(Touch(s.move().from_square))
    s.do("accept")


def _thinks(s: Script, seconds_left: int) -> None:
    s.is_late = True
    s.do(lambda game: Wait(game.clock.seconds_to_flag - seconds_left if game.clock else 0))


def _brings_about(s: Script, holds: Callable[[chess.Board], bool]) -> None:
    s.make(s.pick(move for move in s.board.legal_moves if holds(after(s.board, move))))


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


def _manoeuvre(s: Script, halfmoves: int) -> None:
    """Until this many half-moves have passed with no capture and no pawn move."""
    board = s.board
    s.need(0 < halfmoves - board.halfmove_clock < 20)
    while board.halfmove_clock < halfmoves:
        s.show()
        s.play(s.move(lambda move: not board.is_zeroing(move)))
        s.need(not board.is_repetition(2))
    s.tell()
