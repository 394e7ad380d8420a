"""What every kind of question has. Pages, papers and commands know nothing else of a question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

import chess
from msgspec import Struct

from touchmove.files.alphabets import in_letters
from touchmove.i18n import tr
from touchmove.laws import Game, TimeControl, Turn
from touchmove.play.picture import Mark, Picture, Sign, picture_of
from touchmove.questions.positions import Motif
from touchmove.questions.scoresheet import numbered
from touchmove.record.entries import Event
from touchmove.record.setup import Setup
from touchmove.teach.playing import Scene
from touchmove.wording.rulings import articles_named

# More arrows than this hide the position, so the squares are marked instead.
_MOST_ARROWS = 4


class Assessment(Struct, frozen=True):
    is_right: bool
    # What the player did instead.
    remark: str = ""


class Choice(Struct, frozen=True):
    """Options of which the user chooses one."""

    options: tuple[str, ...]
    # Empty where the Laws do not settle it. The choice is then asked, but not marked.
    right: tuple[str, ...]
    title: str = ""
    # The answers to the first choice after which this one is asked. Empty for the first itself.
    follows: tuple[str, ...] = ()

    def is_asked(self, first: str | None) -> bool:
        return not self.follows or first in self.follows


class EasyForm(Struct, frozen=True):
    """A question as a picture tells it whole, for a child's worksheet."""

    picture: Picture
    prompt: str
    answer: str


class ImpossibleMoveError(Exception):
    """It is more likely a slip of the mouse than an answer."""


class _Spelled(Struct, frozen=True, kw_only=True, dict=True):
    # The player's piece letters, if they are not English.
    letters: str = ""

    def spelled(self, moves: str) -> str:
        """SAN, or several moves of it, in the player's letters."""
        if self.letters == "ar" and " " in moves:
            # Otherwise a square would join the next move, and part from its own piece.
            moves = " ".join(f"\u2068{word}\u2069" for word in moves.split())
        return in_letters(moves, self.letters)


class Question(_Spelled, frozen=True):
    """A kind is a subclass. It stores no answer, but asks `laws` for it.

    It defines what raises NotImplementedError here, and either `choices`, or `setup` and
    `mark_hand`. The rest it overrides only where it differs.
    """

    # Nothing is touched yet. The plies are what led to the position.
    game: Game
    topic: str
    # The players and number of the user's game that it comes from, or nothing.
    source: str

    # Whether Train asks it.
    is_for_players: ClassVar[bool] = True
    # Whether it has a button of its own there, and is ticked for a new exam paper.
    is_main: ClassVar[bool] = True
    exam_marks: ClassVar[int] = 1
    # How many plies lead up to a made-up position, an odd number.
    lead_up: ClassVar[int] = 1
    # Beyond this many of the user's positions, a rare case is made up instead.
    positions_tried: ClassVar[int] = 600

    @staticmethod
    def kind_name() -> str:
        raise NotImplementedError

    @property
    def color(self) -> chess.Color:
        return self.game.turn.color

    # What is shown.

    @property
    def is_flipped(self) -> bool:
        return self.color == chess.BLACK

    @property
    def marks(self) -> list[Mark]:
        """Those that set the question. They give nothing away, not even a check."""
        return [mark for mark in picture_of(self.game).marks if mark.sign is Sign.LAST_MOVE]

    @property
    def picture(self) -> Picture:
        return picture_of(self.game, hints=False).with_marks(self.marks)

    @property
    def scene(self) -> Scene | None:
        """What is acted out, with no ruling, when the question is asked."""
        return None

    @property
    def scoresheet(self) -> Game | None:
        """The game whose moves the user may look through."""
        return None

    @property
    def conditions(self) -> list[str]:
        """At most two short labels on the kind of game."""
        return []

    def clocks(self, *, answered: bool) -> Game | None:
        """The game whose clocks stand beside the board."""
        return None

    # What is asked.

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    @property
    def facts(self) -> str:
        """What one has to know, besides the position."""
        last = self.spelled(numbered(self.game.plies[-1:]))
        return self._facts(tr("Last move: {move}", move=last) if last else "")

    @property
    def source_line(self) -> str:
        return tr("From the game {game}", game=self.source) if self.source else ""

    @property
    def how_to_answer(self) -> str:
        return ""

    # An answer by choosing.

    @property
    def choices(self) -> list[Choice]:
        """A single one is marked at once. Several are marked when the user has made them all."""
        return []

    @property
    def choices_due(self) -> list[Choice]:
        """Of several choices, those that the right answer to the first leads to."""
        choices = self.choices
        return [c for c in choices if c.is_asked(choices[0].right[0])] if choices[1:] else []

    def mark_choices(self, chosen: Mapping[Choice, str]) -> Assessment:
        choices = self.choices
        asked = [each for each in choices if each.is_asked(chosen[choices[0]])]
        wrong = [chosen[each] for each in asked if each.right and chosen[each] not in each.right]
        if wrong and len(choices) == 1:
            return Assessment(False, tr("You answered “{answer}”.", answer=wrong[0]))
        return Assessment(not wrong)

    # An answer by hand.

    @property
    def setup(self) -> Setup | None:
        """The board on which to answer. If it has a clock, the answer is timed."""
        return None

    @property
    def before_reply(self) -> Game | None:
        """The game on show while the opponent thinks, if the hand has to wait for that."""
        return None

    @property
    def other_answer(self) -> tuple[str, Assessment] | None:
        """A button for the answer that a hand cannot show, and its mark."""
        return None

    def mark_hand(
        self, game: Game, events: Sequence[Event], *, lifted: bool = False
    ) -> Assessment | None:
        """None until the hand has answered. A wooden board senses only what is `lifted`.

        Raises ImpossibleMoveError if the board is to be set up again.
        """
        return None

    # The explanation.

    @property
    def explanation(self) -> str:
        raise NotImplementedError

    @property
    def articles(self) -> list[str]:
        """The one that it turns on comes first."""
        raise NotImplementedError

    @property
    def answer_picture(self) -> Picture:
        return self.picture

    @property
    def ruled_scene(self) -> Scene | None:
        """What can be watched after the answer, with its rulings, in place of `scene`."""
        return None

    # On paper, where nothing can be acted out.

    @property
    def position(self) -> chess.Board:
        return self.game.turn.board

    @property
    def diagram(self) -> Picture:
        return self.picture

    @property
    def on_paper(self) -> list[str]:
        """Paragraphs, of which the last is the question itself."""
        return [*self.facts.splitlines(), self.prompt]

    @property
    def key(self) -> list[str]:
        """The paragraphs of the answer."""
        lines, unmarked = [], tr("Not marked: the Laws leave it open")
        for choice in self.choices_due:
            answer = " / ".join(choice.right) or unmarked
            lines.append(tr("{part}: {answer}", part=choice.title, answer=answer))
        cited = articles_named(self.articles) if self.articles else ""
        return list(filter(None, [*lines, *self.explanation.splitlines(), cited]))

    @property
    def easy_form(self) -> EasyForm | None:
        return None

    @property
    def whole_scene(self) -> Scene:
        """Every act from `game` on, for a program that checks the answer."""
        return Scene(self.game)

    # For the kinds.

    def _facts(self, *lines: str) -> str:
        variant = tr("This is a Chess960 game.") if self.game.turn.board.chess960 else ""
        return "\n".join(filter(None, [variant, *lines]))

    def _setup(self, control: TimeControl | None = None) -> Setup:
        """A board that neither hints nor stops a mistake."""
        board, moves = self.game.first_board, tuple(self.game.moves)
        return Setup(board=board, moves=moves, tournament=True, control=control)

    def _allowed(self, moves: Iterable[chess.Move]) -> str:
        listed = " ".join(sorted(map(self.game.turn.board.san, moves)))
        return tr("Allowed moves: {moves}", moves=self.spelled(listed))


class Topic(Struct, frozen=True):
    """One case that a kind of question covers."""

    # Stored in the progress file, so it never changes.
    name: str
    kind: type[Question]
    motif: Motif
    # Given a game and its source, a question on this case, if the position has one.
    find: Callable[[Game, str, Random], Question | None]
    suits_paper: bool = True


def arrows(turn: Turn) -> list[Mark]:
    """For the allowed moves whose piece is not marked as touched, if they are few."""
    moves = [m for m in turn.allowed if m.from_square not in turn.touches]
    plain = (
        [m for m in moves if not turn.board.is_castling(m)] if len(moves) <= _MOST_ARROWS else []
    )
    return [Mark(Sign.DRAWN, move.from_square, move.to_square) for move in plain]
