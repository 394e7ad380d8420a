"""Try again: a moment of the player's own game, as a puzzle in which the first touch counts."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import chess

from touchmove.i18n import tr
from touchmove.laws import Game, Kind
from touchmove.play.picture import Mark, Sign
from touchmove.players.progress import MOMENTS, Moment
from touchmove.questions.question import Assessment, ByHand, Explanation, Posed, Question
from touchmove.record.history import Event
from touchmove.record.setup import Setup
from touchmove.wording.pieces import player_name
from touchmove.wording.rulings import citation, paragraph

_MOST_NAMED = 4


class MomentQuestion(Question, frozen=True):
    played: chess.Move
    # The best first.
    good: tuple[chess.Move, ...]

    subject: ClassVar[str] = MOMENTS

    @cached_property
    def posed(self) -> Posed:
        prompt = tr("You are {player}. Find a good move.", player=player_name(self.color))
        facts = tr("In the game you played {move}. Try another move.", move=self._san(self.played))
        how = tr("Think first. If you touch a piece, you must move it.")
        return Posed(prompt, self._facts(facts), self._picture(), how)

    @cached_property
    def by_hand(self) -> ByHand:
        # Guided play sends an illegal move back, and keeps its touch.
        return ByHand(Setup(board=self.board), self._mark_hand)

    def _mark_hand(self, game: Game, events: Sequence[Event], lifted: bool) -> Assessment | None:
        last = events[-1].rulings if events else ()
        if broken := [r for r in last if r.kind is Kind.BREACH]:
            duty = f"{paragraph(broken, lifted=lifted)} ({citation(broken)})"
            return Assessment(False, f"{tr('That broke the touch-move rule.')} {duty}")
        if not (moves := game.with_move_made().moves):
            return None
        san = self._san(moves[0])
        if moves[0] in self.good:
            return Assessment(True, tr("You found {move}.", move=san))
        if moves[0] == self.played:
            return Assessment(False, tr("That is the move that you played in the game."))
        return Assessment(False, tr("You played {move}. There is a better move.", move=san))

    @cached_property
    def explanation(self) -> Explanation:
        best, *others = self.good
        text = tr("The engine’s choice is {move}.", move=self._san(best))
        if others:
            named = self.spelled(" ".join(map(self.board.san, others[:_MOST_NAMED])))
            named += " …" * (len(others) > _MOST_NAMED)
            text += "\n" + tr("Also good: {moves}", moves=named)
        arrow = Mark(Sign.DRAWN, best.from_square, best.to_square)
        return Explanation(text, [], self._picture(arrow))


def moment_question(moment: Moment) -> MomentQuestion | None:
    """None if what was stored is no position with its moves."""
    try:
        board = chess.Board(moment.fen, chess960=moment.chess960)
        played, *good = map(board.parse_uci, [moment.played, *moment.good])
    except ValueError:
        return None
    if not (board.is_valid() and played and good and all(good)):
        return None
    game = Game.start(board)
    return MomentQuestion(played, tuple(good), game=game, topic=moment.topic, source=moment.game)
