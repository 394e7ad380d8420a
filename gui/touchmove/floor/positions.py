"""What an arbiter is told about a position, and about a game that was over before he came."""

from collections import deque
from typing import NamedTuple

import chess

from touchmove.files.fen import why_impossible
from touchmove.files.report import after, move_labels
from touchmove.i18n import tr
from touchmove.laws import Game, Reason, Ruling, moments, outcome_of, pawns_on_last_rank
from touchmove.laws.mating import Answer, Possibility, can_mate
from touchmove.wording.rulings import Verdict, happened


class Ending(NamedTuple):
    """What ended a game with no claim, and the position in which it did."""

    ruling: Ruling
    board: chess.Board

    @property
    def is_mate(self) -> bool:
        return self.ruling.reason is Reason.CHECKMATE

    def verdict(self, when: str = "") -> Verdict:
        """`when` names the last move, if not in English."""
        if self.board.move_stack:
            when = when or after(move_labels(self.board)[-1])
        reason = f"{when} {happened(self.ruling)}".strip()
        return Verdict(tr("The game is already over."), reason, (self.ruling.article,), "")


def ending_in(board: chess.Board) -> Ending | None:
    """For this position, or the first on the board's stack that ended the game."""
    for last in deque(moments(board), 1):
        final = board.copy()
        while len(final.move_stack) > last.ply:
            final.pop()
        if outcome := outcome_of(final):
            return Ending(outcome, final)
    return None


def doubts_about(board: chess.Board) -> list[str]:
    """Why the position may have been copied wrongly, or may not be the one that counts."""
    doubts = why_impossible(board)
    if any(board.color_at(pawn) != board.turn for pawn in pawns_on_last_rank(board)):
        doubts.append(
            tr(
                "If the pawn has just arrived and has had no reply, put a queen there first "
                "(Article 7.5.2)."
            )
        )
    return doubts


def prospect(board: chess.Board, color: chess.Color, ending: Ending | None) -> Answer:
    """Whether this side can still mate. Nobody can in a game that is drawn."""
    if ending and not ending.is_mate:
        return Answer(Possibility.IMPOSSIBLE)
    return can_mate((ending.board if ending else board).copy(stack=False), color)


def flag_fall(board: chess.Board, color: chess.Color, ending: Ending | None) -> tuple[Answer, str]:
    """Whether this side can mate, and the result if the other side's flag falls."""
    answer = prospect(board, color, ending)
    if ending:
        return answer, ending.ruling.result
    return answer, Game.start(board.copy(stack=False)).lost_by(not color, Reason.FLAG_FELL).result
