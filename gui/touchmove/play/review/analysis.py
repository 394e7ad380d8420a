"""The engine goes through a game: a score for each position, then one side's worst moments."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Future

import chess
from chess.engine import Cp, Limit, Mate, PovScore
from msgspec import Struct

from touchmove.i18n import tr
from touchmove.laws import Turn
from touchmove.play.controller import Controller
from touchmove.play.engine import Engine, Line
from touchmove.play.pgn import played_game
from touchmove.play.review import causes
from touchmove.play.review.findings import Finding

# No limit is a time, so a game has the same review on a busy computer. The first is for each
# position, and the second for all the moves of one that may be a moment.
_GLANCE, _CLOSE_LOOK = Limit(nodes=40_000), Limit(depth=12, nodes=600_000)
_MOMENTS, _CLOSE_LOOKS = 3, 5
# In `chances`. From a level position, these are about a pawn and half a pawn.
_MISTAKE, _AS_GOOD = 0.13, 0.08
# For each move, the score after it.
Evaluations = Sequence[PovScore | None]


class Turning(Struct, frozen=True):
    """A move that mattered, worded in the current language."""

    ply: int
    board: chess.Board
    played: chess.Move
    # The capture or check that punishes it, if there is one.
    answer: chess.Move | None
    # The other moves that are about as good as the engine's, the best first.
    good: list[chess.Move]
    # Such as "this lost a bishop", and then the touch and the time.
    cost: str
    circumstances: str
    # The pieces whose touch forced it.
    touches: Sequence[chess.Square]


def chances(score: PovScore, color: chess.Color) -> float:
    """From -1 to 1. Two pieces down, it still matters to lose a third, though less."""
    return math.tanh(score.pov(color).score(mate_score=100_000) / 700)


class Analysis:
    def __init__(self, controller: Controller, findings: Sequence[Finding]) -> None:
        self._controller, game = controller, controller.game.with_move_made()
        self.pgn, self.plies = played_game(controller), game.plies
        self.boards = [*(ply.board for ply in game.plies), game.turn.board.copy(stack=False)]
        # For the first of `boards`. None where an illegal move has left an impossible position.
        self.scores: list[PovScore | None] = []
        # In the order of the game.
        self.moments: list[Turning] = []
        turns = ((finding.ply, causes.bound_turn(controller, finding)) for finding in findings)
        self._bound: dict[int, Turn] = {ply: turn for ply, turn in turns if turn}

    def steps(self, engine: Engine, color: chess.Color) -> Iterator[Future[list[Line]]]:
        """Each question to the engine. Take the next once it is done. Raises EngineError.

        To begin again, as for the other side, keeps the scores.
        """
        self.moments = []
        for board in self.boards[len(self.scores) :]:
            if not board.is_valid():
                self.scores.append(None)
            elif not any(board.legal_moves):
                self.scores.append(PovScore(Mate(0) if board.is_check() else Cp(0), board.turn))
            else:
                yield (work := engine.analyse(board, _GLANCE, 1))
                self.scores.append(work.result()[0].score)
        for ply, played in self._suspects(color)[:_CLOSE_LOOKS]:
            board = self.boards[ply]
            yield (work := engine.analyse(board, _CLOSE_LOOK, board.legal_moves.count()))
            if moment := self._moment(ply, played, work.result()):
                self.moments = sorted([*self.moments, moment], key=lambda each: each.ply)
            if len(self.moments) == _MOMENTS:
                return

    def _suspects(self, color: chess.Color) -> list[tuple[int, chess.Move]]:
        """The plies and their moves: any in which a touch cost a castling, then the worst."""
        events = self._controller.events
        computers = {event.ply for event in events if event.setup.seats.is_computer(event.color)}
        ranked = []
        for index, ply in enumerate(self.plies):
            if self.scores[index] and ply.move and ply.color == color and index not in computers:
                weight = math.inf if self._castlings_lost(index, ply.move) else self._drop(index)
                if weight > _AS_GOOD:
                    ranked.append((-weight, index, ply.move))
        return [(index, move) for _, index, move in sorted(ranked)]

    def _drop(self, ply: int) -> float:
        """What the move cost its player at a glance, or 0 if that is not known."""
        match self.scores[ply : ply + 2], self.boards[ply].turn:
            case [PovScore() as before, PovScore() as after], color:
                return chances(before, color) - chances(after, color)
        return 0

    def _was_missed(self, ply: int, answer: chess.Move) -> bool:
        """Then "this lost a knight" needs a word more, for he still had the knight."""
        reply = self.plies[ply].move if self._drop(ply) > _AS_GOOD else None
        return bool(reply and reply.to_square != answer.to_square)

    def _castlings_lost(self, ply: int, played: chess.Move) -> list[chess.Move]:
        return causes.castlings_lost(self._bound[ply], played) if ply in self._bound else []

    def _moment(self, ply: int, played: chess.Move, lines: list[Line]) -> Turning | None:
        """None if the closer look finds nothing wrong with the move."""
        board, best, turn = self.boards[ply], lines[0], self._bound.get(ply)
        if not (line := next((each for each in lines if each.moves[0] == played), None)):
            return None
        most = chances(best.score, board.turn)
        drops = {each.moves[0]: most - chances(each.score, board.turn) for each in lines}
        # A player who meant to castle is right to, unless that is a mistake.
        castlings = [m for m in self._castlings_lost(ply, played) if drops.get(m, 1) < _MISTAKE]
        drop = drops.pop(played)
        is_mistake = drop >= _MISTAKE
        if not (is_mistake or castlings):
            return None
        # After a big mistake, whatever would not be called one is right.
        margin = min(max(_AS_GOOD, drop / 2), _MISTAKE)
        good = [move for move in drops if drops[move] < margin or move in castlings]
        cost = tr("a touch cost you castling") if castlings else tr("there was a better move")
        answer = None
        if is_mistake:
            cost, answer = causes.harm(board, best, line) or cost, causes.sharp_answer(board, line)
        node = dict(enumerate(self.pgn.mainline())).get(ply)
        said = [causes.touch_words(turn, played)] if turn else []
        said.append(causes.time_words(self._controller, ply, node))
        if answer and self._was_missed(ply + 1, answer):
            said.append(tr("Your opponent missed the best answer."))
        words = " ".join(filter(None, said))
        return Turning(ply, board, played, answer, good, cost, words, turn.touches if turn else ())
