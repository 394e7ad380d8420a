"""Writing an incident into a position, act by act. A script never says what the ruling is."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from random import Random
from typing import TypeVar

import chess
from msgspec import Struct

from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Pace, Regulations, acts_of
from touchmove.laws.acts import Act, PressClock, Put, Wait, parse_act
from touchmove.lessons.playing import perform
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Topic

_T = TypeVar("_T")
_CONTROLS = {
    Pace.CLASSICAL: ["90+30", "60+30", "120"],
    Pace.RAPID: ["15+10", "25+5", "10+5", "25"],
    Pace.BLITZ: ["3+2", "5+3", "5"],
}


class UnfitError(Exception):
    """The position does not lend itself to this incident."""


class Seen(Enum):
    """Whether the arbiter watches an incident, or is told of it."""

    ANY = auto()
    WATCHED = auto()
    TOLD = auto()
    # Told, under the competition rules; and told, in rapid or blitz under Article A.5.
    SUPERVISED = auto()
    UNSUPERVISED = auto()


class Script:
    """Until the Laws are asked, it keeps only a bare board, so that a misfit costs little."""

    def __init__(self, game: Game, rng: Random, *, is_watched: bool) -> None:
        self.rng, self.is_watched = rng, is_watched
        self.before = game
        self.board = game.turn.board.copy()
        # Whether the players are short of time.
        self.is_late = False
        self.acts: list[Act | Callable[[Game], Act]] = []
        # None stands for the move before the script's first.
        self.acted_from: int | None = None
        self.told_from = 0

    def pick(self, among: Iterable[_T]) -> _T:
        """Raises UnfitError if there is nothing, as does every method that chooses."""
        if not (found := list(among)):
            raise UnfitError
        return self.rng.choice(found)

    def need(self, condition: object) -> None:
        if not condition:
            raise UnfitError

    def move(self, fits: Callable[[chess.Move], object] = bool) -> chess.Move:
        """A sensible legal move among those that fit."""
        move = sensible_move(self.board, self.rng, filter(fits, self.board.legal_moves))
        if move is None:
            raise UnfitError
        return move

    def quiet_move(self, fits: Callable[[chess.Move], object] = bool) -> chess.Move:
        """One that displaces a single piece, and leaves it what it was."""
        board = self.board
        return self.move(
            lambda m: not (board.is_capture(m) or board.is_castling(m) or m.promotion) and fits(m)
        )

    def do(self, *acts: Act | str | Callable[[Game], Act]) -> None:
        """A function is given the game as it then stands, clock and all."""
        self.acts += [parse_act(act) if isinstance(act, str) else act for act in acts]

    def make(self, move: chess.Move) -> None:
        self.do(*acts_of(self.board, move))
        self.board.push(move)

    def play(self, move: chess.Move | None = None) -> None:
        self.make(move or self.move())
        self.do(PressClock())

    def force(self, move: chess.Move) -> None:
        """Play a move that is not legal."""
        self.do(Put(move.from_square, move.to_square), PressClock())
        self.board.push(move)

    def call(self, claim: str) -> None:
        """A player calls the arbiter, unless he is there to see it."""
        if not self.is_watched:
            self.do(claim)

    def show(self) -> None:
        """What came before is only on the scoresheet."""
        self.acted_from = self.told_from = len(self.acts)

    def tell(self) -> None:
        """What came before is acted out, but not put into words."""
        self.told_from = len(self.acts)


class Plot(Struct, frozen=True):
    """A kind of incident. `remedy` only rejects a try that turned into another kind."""

    write: Callable[[Script], None]
    article: str
    remedy: Remedy
    motif: Motif = Motif.OPENING
    seen: Seen = Seen.ANY

    def find(self, topic: str, game: Game, source: str, rng: Random) -> IncidentQuestion | None:
        if game.turn.board.chess960 or len(game.plies) < 2:
            return None
        is_watched = self.seen is Seen.WATCHED or (self.seen is Seen.ANY and rng.random() < 0.6)
        script = Script(game, rng, is_watched=is_watched)
        try:
            self.write(script)
        except UnfitError:
            return None
        start = self._start(game.first_board, rng)
        acts, last_move = _earlier_acts(start, script)
        first = len(acts)
        for act in script.acts:
            if not isinstance(act, Act):
                act = act(perform(start, acts, tournament=True).game)
            acts.append(act)
        acted_from = last_move if script.acted_from is None else first + script.acted_from
        told_from = first + script.told_from
        question = IncidentQuestion(
            start, topic, source, tuple(acts), acted_from, told_from, is_watched, self.article
        )
        solution = question.solution
        is_fair = solution.is_settled and not question.told[0].before.outcome
        return question if is_fair and solution.remedy is self.remedy else None

    def _start(self, board: chess.Board, rng: Random) -> Game:
        pace = rng.choice(list(Pace)[self.seen is Seen.UNSUPERVISED :])
        is_supervised = {Seen.SUPERVISED: True, Seen.UNSUPERVISED: False}.get(
            self.seen, rng.random() < 0.3
        )
        regulations = Regulations(supervised=is_supervised and pace is not Pace.CLASSICAL)
        return Game.start(board, regulations, parse_time_control(rng.choice(_CONTROLS[pace])))


def topics_of(plots: dict[str, Plot]) -> list[Topic]:
    return [
        Topic(name, IncidentQuestion, p.motif, partial(p.find, name)) for name, p in plots.items()
    ]


def _earlier_acts(start: Game, script: Script) -> tuple[list[Act], int]:
    """The game so far, and where its last move begins. All the thinking falls on the last two."""
    assert start.clock
    control, plies, rng = start.clock.control, script.before.plies, script.rng
    acts: list[Act] = [] if script.is_watched else [parse_act("arbiter:leave")]
    share_left = max(0.15, 1 - script.board.fullmove_number / 50)
    last_move = 0
    for index, ply in enumerate(plies):
        assert ply.move
        if index >= len(plies) - 2:
            had = control.periods[0].seconds + control.increment * (1 + index // 2)
            left = rng.uniform(8, 25) if script.is_late else had * share_left * rng.uniform(0.7, 1)
            acts.append(Wait(round(had - left)))
        last_move = len(acts)
        acts += [*acts_of(ply.board, ply.move), PressClock()]
    return acts, last_move
