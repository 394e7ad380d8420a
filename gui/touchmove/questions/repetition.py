"""Claim a draw. Two pieces go to and fro, and the player says when and how to claim."""

from functools import cached_property
from random import Random
from typing import ClassVar

import chess

from touchmove.i18n import tr
from touchmove.laws import Game, draw_claim
from touchmove.laws.acts import Act, PressClock
from touchmove.lessons.playing import perform
from touchmove.play.picture import Mark, Sign
from touchmove.questions.positions import Motif, after, sensible_move
from touchmove.questions.question import Choice, Explanation, Posed, Question, Topic
from touchmove.wording.pieces import player_name


class RepetitionQuestion(Question, frozen=True):
    # So many of the game's last plies went to and fro, and `move` would go on with that.
    shown: int
    move: chess.Move

    is_main: ClassVar[bool] = False

    @cached_property
    def posed(self) -> Posed:
        plies, start = self.game.plies[-self.shown :], len(self.game.plies) - self.shown
        acts: list[Act] = [act for ply in plies for act in (*ply.puts, PressClock())]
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


def _to_and_fro(board: chess.Board, rng: Random) -> list[chess.Move]:
    """A quiet move by each side, and the two back. Empty if a side has none."""
    moves = []
    for _ in chess.COLORS:
        # A king or a rook might lose the right to castle, and the position would then differ.
        movers = board.queens | board.bishops | board.knights
        quiet = board.generate_legal_moves(movers, chess.BB_ALL & ~board.occupied)
        move = sensible_move(board, rng, (each for each in quiet if not board.gives_check(each)))
        if move is None:
            return []
        moves.append(move)
        board = after(board, move)
    return moves + [chess.Move(move.to_square, move.from_square) for move in moves]


def _topic(name: str, *lengths: int) -> Topic:
    def find(game: Game, rng: Random) -> Question | None:
        board, shown = game.turn.board, rng.choice(lengths)
        # After a capture or a pawn move, no earlier position can come again.
        is_new = not (board.halfmove_clock or board.has_legal_en_passant() or board.is_check())
        if not (is_new and (cycle := _to_and_fro(board, rng))):
            return None
        *played, following = (3 * cycle)[: shown + 1]
        for move in played:
            if move not in game.allowed:
                return None
            game = game.after(move)
        return RepetitionQuestion(shown, following, game=game)

    return Topic(name, RepetitionQuestion, Motif.OPENING, find)


TOPICS = (
    _topic("repeated-twice", 4, 5, 6),
    _topic("about-to-repeat", 7),
    _topic("repeated-three-times", 8),
)
