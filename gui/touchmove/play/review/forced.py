"""What a touch cost: the engine's best move against the best that the touch still allowed."""

from collections import Counter

import chess
from msgspec import Struct

from touchmove.i18n import tr
from touchmove.laws import placed, victim_of
from touchmove.play.controller import Controller
from touchmove.play.novice import MATE, ScoredMove
from touchmove.play.review.findings import Finding
from touchmove.wording.pieces import piece_on

# In hundredths of a pawn. Less than this is a matter of taste.
_HARMLESS = 70
_PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
# So far is an engine's line followed, and then to the end of an exchange.
_PLIES = 6


class Forced(Struct, frozen=True):
    board: chess.Board
    legal: frozenset[chess.Move]
    allowed: frozenset[chess.Move]

    @property
    def duty(self) -> str:
        board, some = self.board, min(self.allowed, key=chess.Move.uci)
        victims = {victim_of(board, move) for move in self.allowed}
        of_that_piece = {move for move in self.legal if move.from_square == some.from_square}
        if self.allowed <= of_that_piece and (len(self.allowed) > 1 or len(of_that_piece) == 1):
            return tr("You had to move {piece}.", piece=piece_on(placed(board, some.from_square)))
        if len(victims) == 1 and (victim := victims.pop()) is not None:
            return tr("You had to capture {piece}.", piece=piece_on(placed(board, victim)))
        return tr("You had to play {move}.", move=board.san(some)) if len(self.allowed) == 1 else ""

    def cost(self, free: ScoredMove, bound: ScoredMove) -> str:
        """From the engine's choice among all moves, and among those allowed."""
        if free.score is None or bound.score is None:
            return ""
        return f"{self.duty} {self._harm(free, bound, free.score, bound.score)}".strip()

    def _harm(self, free: ScoredMove, bound: ScoredMove, could: int, got: int) -> str:
        if free.move in self.allowed or could - got < _HARMLESS:
            return tr("That did no harm.")
        if got == -MATE:
            return tr("That let your opponent force checkmate.")
        if could == MATE:
            return tr("Another move would have led to checkmate.")
        lost, hoped = _net_loss(self.board, bound.line), _net_loss(self.board, free.line)
        piece = _chief(lost)
        # It is no fault of the touch if the best move would have lost that piece too.
        if piece and lost[piece] > hoped[piece] and _worth(lost) > _worth(hoped):
            return {
                chess.PAWN: tr("That lost a pawn."),
                chess.KNIGHT: tr("That lost a knight."),
                chess.BISHOP: tr("That lost a bishop."),
                chess.ROOK: tr("That lost a rook."),
                chess.QUEEN: tr("That lost the queen."),
            }[piece]
        if _worth(hoped) < min(0, _worth(lost)):
            return tr("Another move would have won material.")
        return tr("That made your position worse.")


def forced_by(controller: Controller, finding: Finding) -> Forced | None:
    """None unless a touch narrowed the player's choice, and he then kept within it."""
    plies = controller.game.with_move_made().plies
    if finding.bound_at is None or finding.ply >= len(plies):
        return None
    turn, played = controller.game_before(finding.bound_at + 1).turn, plies[finding.ply]
    kept = turn.board.epd() == played.board.epd() and played.move in turn.allowed
    if kept and turn.allowed < turn.legal and turn.board.is_valid():
        return Forced(turn.board.copy(stack=False), turn.legal, turn.allowed)
    return None


def _net_loss(board: chess.Board, line: tuple[chess.Move, ...]) -> dict[chess.PieceType, int]:
    """For each kind of piece, how many more the player loses along this line than he takes."""
    end, lost = board.copy(stack=False), Counter[chess.PieceType]()
    for ply, move in enumerate(line):
        if ply >= _PLIES and not end.is_capture(move):
            break
        end.push(move)
    for kind in _PAWNS:
        for color, sign in (board.turn, 1), (not board.turn, -1):
            lost[kind] += sign * (len(board.pieces(kind, color)) - len(end.pieces(kind, color)))
    return lost


def _worth(pieces: dict[chess.PieceType, int]) -> int:
    return sum(_PAWNS[kind] * count for kind, count in pieces.items())


def _chief(lost: dict[chess.PieceType, int]) -> chess.PieceType | None:
    """The greatest piece that is lost, unless about half its worth comes back."""
    gone = [kind for kind, count in lost.items() if count > 0]
    piece = max(gone, key=_PAWNS.__getitem__, default=None)
    return piece if piece and 2 * _worth(lost) > _PAWNS[piece] else None
