"""Claim a draw. Two pieces go to and fro, and the player says when and how to claim."""

from functools import cached_property
from random import Random

import chess

from touchmove.i18n import tr
from touchmove.laws import Game, draw_claim
from touchmove.laws.acts import Act, PressClock
from touchmove.lessons.playing import perform
from touchmove.play.picture import Mark, Sign
from touchmove.questions.move_kinds import moves_of_kind
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Choice, Explanation, Posed, Question, Topic
from touchmove.wording.pieces import player_name


class RepetitionQuestion(Question, frozen=True):
    # So many of the game's last plies went to and fro, and `move` would go on with that.
    shown: int
    move: chess.Move

    @cached_property
    def posed(self) -> Posed:
        plies, start = self.game.plies[-self.shown :], len(self.game.plies) - self.shown
        acts: list[Act] = []
        for ply in plies:
            acts += [*ply.puts, PressClock()]
        player = player_name(self.color)
        prompt = tr("You are {player}, and want a draw. What do you do?", player=player)
        earlier = tr("Earlier moves: {moves}", moves=self.numbered(plies))
        facts = self._facts(earlier, tr("Nothing before these moves matters."))
        scene = perform(self.game.at(start), acts, tournament=True)
        return Posed(prompt, facts, self._picture(), scene=scene)

    @property
    def choices(self) -> list[Choice]:
        san, wait = self._san(self.move), tr("I cannot claim yet, so I play on")
        claims = {
            tr("I claim a draw now, with no move"): self._may_claim_now,
            tr("I write {move}, and claim before I play it", move=san): self._may_declare,
            # Only the player who has the move may claim.
            tr("I play {move}, press the clock, and then claim", move=san): False,
        }
        return [Choice((*claims, wait), tuple(filter(claims.get, claims)) or (wait,))]

    @cached_property
    def explanation(self) -> Explanation:
        picture = self._picture(Mark(Sign.NEXT_STEP, self.move.from_square, self.move.to_square))
        if self._may_claim_now:
            why, article = tr("The same position stood for the third time."), "9.2.2"
        elif self._may_declare:
            why, article = tr("That move brings the same position for the third time."), "9.2.1"
        else:
            why = tr("The third time has not come. A wrong claim gives your opponent extra time.")
            return Explanation(why, ["9.2", "9.5.3"], picture)
        how = tr("Pause the clock, and call the arbiter.")
        when = tr("Once you touch a piece, it is too late to claim.")
        return Explanation(f"{why}\n{how} {when}", [article, "9.4"], picture)

    @property
    def _may_claim_now(self) -> bool:
        return draw_claim(self.board) is not None

    @property
    def _may_declare(self) -> bool:
        return draw_claim(self.game.after(self.move).turn.board) is not None


def _topic(name: str, *lengths: int) -> Topic:
    def find(game: Game, rng: Random) -> Question | None:
        # After a capture or a pawn move, no earlier position can come again.
        if game.turn.board.halfmove_clock:
            return None
        shown = rng.choice(lengths)
        for kind in ["reversible"] * 2 + ["back"] * (shown - 1):
            move = sensible_move(game.turn.board, rng, moves_of_kind(kind, game))
            if move is None or game.outcome:
                return None
            question, game = RepetitionQuestion(shown, move, game=game), game.after(move)
        return question

    return Topic(name, RepetitionQuestion, Motif.OPENING, find)


TOPICS = (
    _topic("repeated-twice", 4, 5, 6),
    _topic("about-to-repeat", 7),
    _topic("repeated-three-times", 8),
)
