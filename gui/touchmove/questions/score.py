"""Write the move. A move is played, and one of four spellings is chosen."""

from functools import cached_property
from random import Random
from typing import ClassVar

import chess

from touchmove.i18n import isolate, tr
from touchmove.laws import Game, acts_of, king_target, wing_of
from touchmove.lessons.playing import perform
from touchmove.play.picture import Mark, Sign
from touchmove.questions.move import MoveTest, is_castling, is_plain, is_plain_capture
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Choice, EasyForm, Explanation, Posed, Question, Topic
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import player_name


class ScoreQuestion(Question, frozen=True):
    move: chess.Move
    # The right way, among slips that each mean another move or none.
    spellings: tuple[str, ...]

    is_main: ClassVar[bool] = False

    @staticmethod
    def kind_name() -> str:
        return tr("Write the move")

    @property
    def san(self) -> str:
        """Without the sign for check, which a scoresheet may leave out."""
        return self.spelled(self.board.san(self.move).rstrip("+#"))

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
        return [Choice(options, (isolate(self.san),))]

    @cached_property
    def explanation(self) -> Explanation:
        return Explanation(self.posed.spoken, ["8.1.1"], self.posed.picture)

    @property
    def easy_form(self) -> EasyForm:
        [choice] = self.choices
        ticks = "    ".join(f"◯\xa0{option}" for option in choice.options)
        return EasyForm(self.posed.picture, f"{self.posed.prompt}\u2028{ticks}", choice.right[0])


def _topic(name: str, motif: Motif, fits: MoveTest) -> Topic:
    def find(game: Game, source: str, rng: Random) -> Question | None:
        board = game.turn.board
        move = sensible_move(board, rng, (m for m in board.legal_moves if fits(board, m)))
        if move is None:
            return None
        spellings = _spellings(board.san(move).rstrip("+#"), rng)
        return ScoreQuestion(game, name, source, move, tuple(sorted(spellings)))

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


def _is_by_a_pawn(board: chess.Board, move: chess.Move) -> bool:
    return board.piece_type_at(move.from_square) == chess.PAWN and not move.promotion


def _has_a_twin(board: chess.Board, move: chess.Move) -> bool:
    """Whether another piece of its kind could go to the same square."""
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    rivals = board.generate_legal_moves(board.pieces_mask(kind, board.turn), 1 << move.to_square)
    return kind != chess.PAWN and len(list(rivals)) > 1


TOPICS = (
    _topic("write-a-move", Motif.OPENING, is_plain),
    _topic("write-a-pawn-move", Motif.OPENING, _is_by_a_pawn),
    _topic("write-a-capture", Motif.OPENING, is_plain_capture),
    _topic("write-castling", Motif.MIDDLEGAME, is_castling),
    _topic("write-which-piece", Motif.OPENING, _has_a_twin),
)
