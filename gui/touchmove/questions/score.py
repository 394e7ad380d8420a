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
from touchmove.questions.question import Choice, Explanation, Posed, Question, Topic
from touchmove.wording.deeds import deed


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
            tr("How do you write this move?"),
            " ".join(deed(game, act) for act in acts),
            self._picture(Mark(Sign.NEXT_STEP, move.from_square, target)),
            scene=perform(game, acts, tournament=True),
        )

    @property
    def choices(self) -> list[Choice]:
        options = tuple(isolate(self.spelled(spelling)) for spelling in self.spellings)
        return [Choice(options, (isolate(self.san),))]

    @cached_property
    def explanation(self) -> Explanation:
        return Explanation(tr("Write {move}.", move=self.san), ["8.1.1"], self.posed.picture)


def _topic(name: str, motif: Motif, fits: MoveTest) -> Topic:
    def find(game: Game, source: str, rng: Random) -> Question | None:
        board = game.turn.board
        move = sensible_move(board, rng, (m for m in board.legal_moves if fits(board, m)))
        if move is None:
            return None
        right = board.san(move).rstrip("+#")
        slips = sorted(slip for slip in _slips(right) if not _may_mean(board, slip, move))
        # The shortest is always offered: it leaves out which of two pieces moved.
        rng.shuffle(slips)
        spellings = sorted([right, *sorted(slips, key=len)[:3]])
        return ScoreQuestion(game, name, source, move, tuple(spellings))

    return Topic(name, ScoreQuestion, motif, find)


def _slips(san: str) -> set[str]:
    """The square read from the other side, or off by one; the wrong letter; a missing one."""
    if san.startswith("O"):
        return {"O-O", "O-O-O", "K-R", "R-K"}
    head, square = san[:-2], chess.parse_square(san[-2:])
    others = [square ^ flip for flip in (1, 7, 8, 56)]
    slips = {head + chess.square_name(other) for other in others}
    if head[:1].isupper():
        slips |= {"K" + san[1:], san[0] + san[-2:]}
    return slips


def _may_mean(board: chess.Board, text: str, move: chess.Move) -> bool:
    try:
        return board.parse_san(text) == move
    except ValueError:
        return False


def _has_a_twin(board: chess.Board, move: chess.Move) -> bool:
    """Whether another piece of its kind could go to the same square."""
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    rivals = board.generate_legal_moves(board.pieces_mask(kind, board.turn), 1 << move.to_square)
    return kind != chess.PAWN and len(list(rivals)) > 1


TOPICS = (
    _topic("write-a-move", Motif.OPENING, is_plain),
    _topic("write-a-pawn-move", Motif.OPENING, lambda b, m: b.is_zeroing(m) and not m.promotion),
    _topic("write-a-capture", Motif.OPENING, is_plain_capture),
    _topic("write-castling", Motif.MIDDLEGAME, is_castling),
    _topic("write-which-piece", Motif.OPENING, _has_a_twin),
)
