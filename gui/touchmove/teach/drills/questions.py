"""The kinds of question. None stores its answer: each asks `laws` for it."""

from enum import StrEnum, auto
from functools import cached_property

import chess
from msgspec import Struct

from touchmove.files.alphabets import in_letters
from touchmove.laws import (
    Bar,
    Cause,
    Game,
    Ply,
    Reason,
    Ruling,
    Rulings,
    Wing,
    acts_of,
    castling_move,
    is_rook_under_fire,
    progress,
    step,
    why_barred,
)
from touchmove.laws.acts import Act, Adjust, Touch
from touchmove.teach.drills.incidents.decision import Decision
from touchmove.teach.playing import Beat, Scene, perform

_RECENT_PLIES = 5


class MoveTask(StrEnum):
    """How much a player is told about the move to make."""

    NAMED = auto()
    # It is named, but the opponent has yet to move.
    AFTER_WAITING = auto()
    # Only the piece to take is named.
    CAPTURE = auto()
    ANY_LEGAL = auto()


class CastlingAnswer(StrEnum):
    """The answers to "may this side castle?". The last two are myths, and never right."""

    YES = auto()
    MOVED = auto()
    IN_CHECK = auto()
    BLOCKED = auto()
    CROSSES_ATTACK = auto()
    LANDS_IN_CHECK = auto()
    ROOK_ATTACKED = auto()
    WAS_IN_CHECK = auto()


_CHOICES = {
    Cause.IN_CHECK: CastlingAnswer.IN_CHECK,
    Cause.BLOCKED: CastlingAnswer.BLOCKED,
    Cause.CROSSES_ATTACK: CastlingAnswer.CROSSES_ATTACK,
    Cause.LANDS_IN_CHECK: CastlingAnswer.LANDS_IN_CHECK,
}
_TASK_ARTICLES = {
    MoveTask.AFTER_WAITING: "1.3",
    MoveTask.CAPTURE: "4.3.1",
    MoveTask.ANY_LEGAL: "3.9.2",
}


class _Spelled(Struct, frozen=True, kw_only=True, dict=True):
    # The player's piece letters, if they are not English.
    letters: str = ""


class Asked(_Spelled, frozen=True):
    # Nothing is touched yet. The plies are what led to the position.
    game: Game
    topic: str
    # The players and number of the user's game that it comes from, or nothing.
    source: str

    def spelled(self, moves: str) -> str:
        """SAN, or several moves of it, in the player's letters."""
        if self.letters == "ar" and " " in moves:
            # Otherwise a square would join the next move, and part from its own piece.
            moves = " ".join(f"\u2068{word}\u2069" for word in moves.split())
        return in_letters(moves, self.letters)

    @property
    def color(self) -> chess.Color:
        return self.game.turn.color


class CastlingQuestion(Asked, frozen=True):
    wing: Wing

    @cached_property
    def bar(self) -> Bar | None:
        turn = self.game.turn
        return why_barred(turn.board, turn.color, self.wing, turn.losses)

    @property
    def choice(self) -> CastlingAnswer:
        return (
            _CHOICES.get(self.bar.cause, CastlingAnswer.MOVED) if self.bar else CastlingAnswer.YES
        )

    @property
    def rulings(self) -> Rulings:
        if self.bar:
            return (Ruling(Reason.CASTLING_BARRED, self.color, wing=self.wing, bar=self.bar),)
        board = self.game.turn.board
        move = castling_move(board, self.wing)
        if move and is_rook_under_fire(board, move):
            return (Ruling(Reason.ROOK_ATTACK_NO_BAR, self.color),)
        return ()

    @property
    def article(self) -> str:
        return self.bar.article if self.bar else Reason.CASTLING_BARRED.article

    @property
    def history(self) -> list[Ply]:
        """The last moves, and an older one if it ended the right."""
        plies = self.game.plies
        lost_at = self.bar.move_number if self.bar else None
        older = (p for p in plies[:-_RECENT_PLIES] if p.board.turn == self.color)
        return [p for p in older if p.board.fullmove_number == lost_at] + [*plies[-_RECENT_PLIES:]]

    @property
    def was_in_check(self) -> bool:
        return any(ply.board.turn == self.color and ply.board.is_check() for ply in self.history)


class TouchQuestion(Asked, frozen=True):
    hand: tuple[Touch | Adjust, ...]

    @cached_property
    def _ruled(self) -> tuple[Game, Rulings]:
        game, found = self.game, list[Rulings]()
        for act in self.hand:
            game, rulings = step(game, act)
            found.append(rulings)
        # A piece that bound nothing is worth a word; a duty that was narrowed later is not.
        idle = (Reason.ADJUSTED, Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE)
        earlier = [r for rulings in found[:-1] for r in rulings if r.reason in idle]
        if game.turn.obligation.ruling.reason is Reason.KING_HAS_NO_MOVE:
            earlier = []
        return game, (*earlier, *found[-1])

    @property
    def touched(self) -> Game:
        return self._ruled[0]

    @property
    def rulings(self) -> Rulings:
        return self._ruled[1]

    @property
    def is_free(self) -> bool:
        return self.touched.allowed == self.game.allowed

    @property
    def point(self) -> Ruling:
        """The ruling that the question turns on."""
        catches = (Reason.ADJUSTED, Reason.ROOK_BEFORE_KING)
        duty = self.touched.turn.obligation.ruling
        return next((ruling for ruling in self.rulings if ruling.reason in catches), duty)

    @property
    def article(self) -> str:
        return self.point.article


class MoveQuestion(Asked, frozen=True):
    move: chess.Move
    task: MoveTask = MoveTask.NAMED

    @property
    def san(self) -> str:
        return self.spelled(self.game.turn.board.san(self.move))

    @property
    def steps(self) -> list[Act]:
        return acts_of(self.game.turn.board, self.move)

    @cached_property
    def article(self) -> str:
        if self.task in _TASK_ARTICLES:
            return _TASK_ARTICLES[self.task]
        game = self.game
        for act in self.steps:
            game, _ = step(game, act)
        return progress(game.turn)[0].article


class ScoreQuestion(Asked, frozen=True):
    """A move is played. How is it written?"""

    move: chess.Move
    # The right way, among slips that each mean another move or none.
    spellings: tuple[str, ...]
    article = "8.1.1"

    @property
    def san(self) -> str:
        """Without the sign for check, which a scoresheet may leave out."""
        return self.spelled(self.game.turn.board.san(self.move).rstrip("+#"))


class IncidentQuestion(Asked, frozen=True):
    """What does the arbiter decide? Here `game` is the game before the first of `acts`."""

    acts: tuple[Act, ...]
    # The acts from here on are acted out, and those from `told_from` on are put into words.
    shown_from: int
    told_from: int
    # Whether the arbiter saw it happen. If not, he has only the players' word.
    is_watched: bool
    # What it turns on, even where the right decision is to say nothing.
    article: str

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        return perform(self.game, self.acts, tournament=True).beats

    @property
    def scene(self) -> Scene:
        return Scene(self.beats[-1].after, self.beats[self.shown_from :])

    @property
    def told(self) -> tuple[Beat, ...]:
        return self.beats[self.told_from :]

    @cached_property
    def decision(self) -> Decision:
        return Decision(self.told)


Question = CastlingQuestion | TouchQuestion | MoveQuestion | ScoreQuestion | IncidentQuestion
