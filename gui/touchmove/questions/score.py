"""Write the move. A move is played, and one of four spellings is chosen."""

from functools import cached_property
from random import Random

import chess

from touchmove.i18n import isolate, tr
from touchmove.laws import Game, acts_of, king_target, wing_of
from touchmove.lessons.playing import perform
from touchmove.play.picture import Mark, Sign
from touchmove.questions.move_kinds import moves_of_kind
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Choice, EasyForm, Explanation, Posed, Question, Topic
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name


class ScoreQuestion(Question, frozen=True):
    move: chess.Move
    # The right way, among slips that each mean another move or none.
    spellings: tuple[str, ...]

    @cached_property
    def posed(self) -> Posed:
        game, move = self.game, self.move
        acts, castles = acts_of(self.board, move), self.board.is_castling(move)
        target = king_target(self.color, wing_of(move)) if castles else move.to_square
        return Posed(
            tr("{player} makes this move. How do you write it?", player=player_name(self.color)),
            self._facts(),
            self._picture(Mark(Sign.NEXT_STEP, move.from_square, target)),
            scene=perform(game, acts, tournament=True),
            spoken=" ".join(deed(game, act) for act in acts),
        )

    @property
    def choices(self) -> list[Choice]:
        options = tuple(isolate(self.spelled(spelling)) for spelling in self.spellings)
        # A scoresheet may leave out the sign for check.
        return [Choice(options, (isolate(self._san(self.move).rstrip("+#")),))]

    @cached_property
    def explanation(self) -> Explanation:
        return Explanation(self.posed.spoken, ["8.1.1"], self.posed.picture)

    @property
    def easy_form(self) -> EasyForm:
        [choice] = self.choices
        ticks = "    ".join(f"◯\xa0{option}" for option in choice.options)
        return EasyForm(self.posed.picture, f"{self.posed.prompt}\u2028{ticks}", choice.right[0])


def _topic(name: str, kind: str, motif: Motif = Motif.OPENING) -> Topic:
    def find(game: Game, rng: Random) -> Question | None:
        board = game.turn.board
        if (move := sensible_move(board, rng, moves_of_kind(kind, game))) is None:
            return None
        spellings = _spellings(board.san(move).rstrip("+#"), rng)
        return ScoreQuestion(move, tuple(sorted(spellings)), game=game)

    return Topic(name, ScoreQuestion, motif, find, "scoresheets")


def _spellings(san: str, rng: Random) -> list[str]:
    """With one slip, with another, and with both, so that the right one does not stand out."""
    if san.startswith("O"):
        return ["O-O", "O-O-O", "K-R", "R-K"]
    piece, which = san[0], san[1:-2].rstrip("x")
    slips = [san.translate(str.maketrans("abcdefgh", "hgfedcba"))]
    if piece.isupper() and which:
        slips = [san.replace(which, "", 1)]
    elif piece.isupper():
        slips.append(("Q" if piece == "K" else "K") + san[1:])
    # The rank is off by one, or counted from the other side.
    ranks = san[-1], chess.RANK_NAMES[(int(san[-1]) - 1) ^ rng.choice((1, 7))]
    return [text[:-1] + rank for text in (san, rng.choice(slips)) for rank in ranks]


TOPICS = (
    _topic("write-a-move", "plain"),
    _topic("write-a-pawn-move", "pawn_move"),
    _topic("write-a-capture", "capture"),
    _topic("write-castling", "standard_castling", Motif.MIDDLEGAME),
    _topic("write-which-piece", "with_a_twin"),
)
