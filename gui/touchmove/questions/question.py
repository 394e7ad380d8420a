"""What every kind of question has. Pages, papers and commands know nothing else of a question."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

import chess
from msgspec import Struct

from touchmove.files.alphabets import in_letters
from touchmove.i18n import listed, tr
from touchmove.laws import Game, Ply, TimeControl, Turn
from touchmove.lessons.playing import Scene
from touchmove.play.picture import Mark, Picture, Sign, picture_of
from touchmove.questions.move_kinds import NEAR_FIFTY
from touchmove.questions.positions import Motif
from touchmove.record.history import Event
from touchmove.record.setup import Setup
from touchmove.wording.pieces import as_written, numbered_move, player_name
from touchmove.wording.rulings import articles_line

# More arrows than this hide the position, so the squares are marked instead.
_MOST_ARROWS = 4


def sheet_of(plies: Iterable[Ply]) -> Iterator[str]:
    for index, ply in enumerate(plies):
        move, is_reply = as_written(ply), index and ply.color == chess.BLACK
        # A line is never broken between a move and its number.
        yield move if is_reply else numbered_move(ply.board.ply(), move, "\xa0")


def before_the_sheet(board: chess.Board) -> str:
    """For a game whose moves are given only from this position on."""
    if not board.ply():
        return ""
    ply = board.ply() - board.halfmove_clock - 1
    if board.halfmove_clock > NEAR_FIFTY / 2 and ply >= 0:
        return tr(
            "Before these moves, the last capture or pawn move was move {number} by {player}.",
            number=ply // 2 + 1,
            player=player_name(not ply % 2),
        )
    return tr("Nothing before these moves matters.")


class Posed(Struct, frozen=True):
    """What is shown and asked. It gives nothing away."""

    prompt: str
    # What one has to know, besides the position.
    facts: str
    picture: Picture
    how_to_answer: str = ""
    # It is acted out, with no ruling.
    scene: Scene | None = None
    # The game whose clocks stand beside the board, and whose moves can be looked through.
    game: Game | None = None
    # A few words on the kind of game.
    conditions: str = ""
    # What the user may ask before he decides, each with its reply. They are not marked.
    inquiries: Sequence[tuple[str, str]] = ()
    # Whether the players of `game` keep score.
    has_sheet: bool = True
    # What only the board shows, for a screen reader. On the screen it would tell the answer.
    spoken: str = ""


class Choice(Struct, frozen=True):
    """Options of which the user chooses one."""

    options: tuple[str, ...]
    # Any one of them is right. Empty for a choice that only a wrong first answer leads to.
    right: tuple[str, ...]
    title: str = ""
    # The answers to the first choice after which this one is asked. Empty for the first itself.
    follows: tuple[str, ...] = ()

    def is_asked(self, first: str) -> bool:
        return not self.follows or first in self.follows

    def titled(self, *answers: str) -> str:
        """A line of the answer."""
        part = self.title or tr("The right answer")
        return tr("{part}: {answer}", part=part, answer=" / ".join(answers))


class Assessment(Struct, frozen=True):
    is_right: bool
    # What the player did instead.
    remark: str = ""
    # His answer to each choice that he was asked.
    chosen: Mapping[Choice, str] = {}


class ByHand(Struct, frozen=True):
    """How a question is answered on the board."""

    # If it has a clock, the answer is timed.
    setup: Setup
    # Given the game, its events, and whether the board is wooden and so senses only lifts.
    # It returns None until the hand has answered, and may raise ImpossibleMoveError.
    mark: Callable[[Game, Sequence[Event], bool], Assessment | None]
    # The game on show while the opponent thinks, if the hand has to wait for that.
    before_reply: Game | None = None
    # A button for the answer that a hand cannot show, and its mark.
    other_answer: tuple[str, Assessment] | None = None


class Explanation(Struct, frozen=True):
    text: str
    # The one that the question turns on comes first.
    articles: list[str]
    picture: Picture
    # These take the place of those that were posed. The scene is acted out with its rulings.
    scene: Scene | None = None
    game: Game | None = None
    # Whether it rests on the Arbiters' Manual, so that it is unfair to ask for the article.
    by_manual: bool = False


class EasyForm(Struct, frozen=True):
    """A question as a picture tells it whole, for a child's worksheet."""

    picture: Picture
    prompt: str
    answer: str


class ImpossibleMoveError(Exception):
    """It is more likely a slip of the mouse than an answer, so the board is set up again."""


class Question(Struct, frozen=True, kw_only=True, dict=True):
    """A kind is a subclass. It stores no answer, but asks `laws` for it.

    It defines `posed`, `explanation`, and either `choices` or `by_hand`.
    """

    # Nothing is touched yet. The plies are what led to the position.
    game: Game
    topic: str = ""
    # The players and number of the user's game that it comes from.
    source: str = ""
    # The player's piece letters, if they are not English.
    letters: str = ""

    # What its answers count for in a player's progress, if that is no habit.
    subject: ClassVar[str] = ""
    # Without one, `game` means nothing, and a topic has only one question.
    has_board: ClassVar[bool] = True

    @cached_property
    def posed(self) -> Posed:
        raise NotImplementedError

    @property
    def choices(self) -> list[Choice]:
        """A single one is marked at once. Several are marked when the user has made them all."""
        return []

    @property
    def choices_due(self) -> list[Choice]:
        """Those that the right answer to the first leads to."""
        choices = self.choices
        return [each for each in choices if each.is_asked(choices[0].right[0])]

    def mark_choices(self, chosen: Mapping[Choice, str]) -> Assessment:
        return Assessment(all(given in each.right for each, given in chosen.items()), "", chosen)

    @cached_property
    def by_hand(self) -> ByHand | None:
        return None

    @cached_property
    def explanation(self) -> Explanation:
        raise NotImplementedError

    @property
    def printed(self) -> Posed:
        """For paper, where nothing can be acted out. Its picture is of `board`."""
        return self.posed

    @property
    def key(self) -> list[str]:
        """The paragraphs of the answer."""
        lines = [choice.titled(*choice.right) for choice in self.choices_due]
        cited = articles_line(self.explanation.articles)
        return list(filter(None, [*lines, *self.explanation.text.splitlines(), cited]))

    @property
    def easy_form(self) -> EasyForm | None:
        return None

    @property
    def source_line(self) -> str:
        return tr("From the game {game}", game=self.source) if self.source else ""

    @property
    def board(self) -> chess.Board:
        return self.game.turn.board

    @property
    def color(self) -> chess.Color:
        return self.game.turn.color

    def spelled(self, moves: str) -> str:
        """SAN, or several moves of it, in the player's letters."""
        if self.letters == "ar" and " " in moves:
            # Otherwise a square would join the next move, and part from its own piece.
            moves = " ".join(f"\u2068{word}\u2069" for word in moves.split())
        return in_letters(moves, self.letters)

    def numbered(self, plies: Iterable[Ply]) -> str:
        return self.spelled(" ".join(sheet_of(plies)))

    def _san(self, move: chess.Move) -> str:
        return self.spelled(self.board.san(move))

    def _picture(self, *marks: Mark) -> Picture:
        """With the last move, but not even a check."""
        last_move = (mark for mark in picture_of(self.game).marks if mark.sign is Sign.LAST_MOVE)
        return picture_of(self.game, hints=False).with_marks([*last_move, *marks])

    @staticmethod
    def _arrows(turn: Turn) -> list[Mark]:
        """For the allowed moves whose piece is not marked as touched, if they are few."""
        moves = [m for m in turn.allowed if m.from_square not in turn.touches]
        plain = (m for m in moves if len(moves) <= _MOST_ARROWS and not turn.board.is_castling(m))
        return [Mark(Sign.DRAWN, move.from_square, move.to_square) for move in plain]

    def _facts(self, *lines: str) -> str:
        variant = tr("This is a Chess960 game.") if self.board.chess960 else ""
        return "\n".join(filter(None, [variant, *lines]))

    def _unmoved(self) -> str:
        """Which pieces still have the right to castle, if any do. The board cannot show it."""
        board = self.board
        rooks = chess.SquareSet(board.clean_castling_rights() & board.occupied_co[board.turn])
        names = listed(map(chess.square_name, [*board.pieces(chess.KING, board.turn), *rooks]))
        return tr("The pieces on {squares} have never moved.", squares=names) if rooks else ""

    def _last_move(self) -> str:
        last = self.numbered(self.game.plies[-1:])
        return tr("Last move: {move}", move=last) if last else ""

    def _setup(self, control: TimeControl | None = None) -> Setup:
        """A board that neither hints nor stops a mistake."""
        board, moves = self.game.first_board, tuple(self.game.moves)
        return Setup(board=board, moves=moves, tournament=True, control=control)

    def _allowed(self, moves: Iterable[chess.Move]) -> str:
        sans = " ".join(sorted(map(self.board.san, moves)))
        return tr("Allowed moves: {moves}", moves=self.spelled(sans))


class Topic(Struct, frozen=True):
    """One case that a kind of question covers."""

    # Stored in the progress file, so it never changes.
    name: str
    kind: type[Question]
    # None for a question with no board.
    motif: Motif | None
    # It returns a question on this case, if the game's position has one.
    find: Callable[[Game, Random], Question | None]
    # What an exam calls its topic: a key of `law.areas`.
    area: str = ""
    # How often that area is asked, against the other areas of its kind.
    share: int = 1
