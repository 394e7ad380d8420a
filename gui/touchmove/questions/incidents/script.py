"""Writing an incident into a position, act by act. A script never says what the ruling is."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from random import Random
from typing import TypeVar

import chess

from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Pace, Regulations, acts_of
from touchmove.laws.acts import Act, PressClock, Put, Wait, parse_act
from touchmove.lessons.playing import perform
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Topic

_T = TypeVar("_T")
_Write = Callable[..., None]
_CONTROLS = {
    Pace.CLASSICAL: ["90+30", "60+30", "120"],
    Pace.RAPID: ["15+10", "25+5", "10+5", "25"],
    Pace.BLITZ: ["3+2", "5+3", "5"],
}
# For short, in the plots.
PLAY_ON, PUT_BACK, OVER = Remedy.PLAY_ON, Remedy.PUT_BACK, Remedy.OVER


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

    def __init__(self, game: Game, rng: Random, seen: Seen) -> None:
        self.need(not game.turn.board.chess960 and len(game.plies) >= 2)
        self.before, self.rng, self._seen = game, rng, seen
        self.is_watched = seen is Seen.WATCHED or (seen is Seen.ANY and rng.random() < 0.6)
        self.board = game.turn.board.copy()
        # Whether the players are short of time.
        self.is_late = False
        self.acts: list[Act | Callable[[Game], Act]] = []
        # None stands for the move before the script's first.
        self.acted_from: int | None = None
        self.told_from = 0

    def pick(self, among: Iterable[_T]) -> _T:
        """Raises UnfitError if there is nothing, as does every method that chooses."""
        self.need(found := list(among))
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

    def question(self, topic: str, source: str, article: str) -> IncidentQuestion:
        """The game so far and then the script, under a time control drawn by lot."""
        start = self._start()
        acts, last_move = self._earlier_acts(start)
        acted_from = last_move if self.acted_from is None else len(acts) + self.acted_from
        told_from = len(acts) + self.told_from
        for act in self.acts:
            if not isinstance(act, Act):
                act = act(perform(start, acts, tournament=True).game)
            acts.append(act)
        return IncidentQuestion(
            start, topic, source, tuple(acts), acted_from, told_from, self.is_watched, article
        )

    def _start(self) -> Game:
        rng, seen = self.rng, self._seen
        pace = rng.choice(list(Pace)[seen is Seen.UNSUPERVISED :])
        by_lot = rng.random() < 0.3
        is_supervised = {Seen.SUPERVISED: True, Seen.UNSUPERVISED: False}.get(seen, by_lot)
        regulations = Regulations(supervised=is_supervised and pace is not Pace.CLASSICAL)
        control = parse_time_control(rng.choice(_CONTROLS[pace]))
        return Game.start(self.before.first_board, regulations, control)

    def _earlier_acts(self, start: Game) -> tuple[list[Act], int]:
        """The game so far, and where its last move begins. Only the last two moves take time."""
        assert start.clock
        control, plies, lot = start.clock.control, self.before.plies, self.rng.uniform
        acts: list[Act] = [] if self.is_watched else [parse_act("arbiter:leave")]
        share_left = max(0.15, 1 - self.board.fullmove_number / 50)
        for index, ply in enumerate(plies):
            assert ply.move
            if index >= len(plies) - 2:
                had = control.periods[0].seconds + control.increment * (1 + index // 2)
                left = lot(8, 25) if self.is_late else had * share_left * lot(0.7, 1)
                acts.append(Wait(round(had - left)))
            last_move = len(acts)
            acts += [*acts_of(ply.board, ply.move), PressClock()]
        return acts, last_move


class Plots(list[Topic]):
    """The kinds of incident in one file, in the order in which they are written."""

    def plot(
        self,
        name: str,
        article: str,
        remedy: Remedy,
        motif: Motif = Motif.OPENING,
        seen: Seen = Seen.ANY,
        **details: object,
    ) -> Callable[[_Write], _Write]:
        """Decorates the function that writes the incident, given a Script and the `details`.

        `remedy` only rejects a try that turned into another kind.
        """
        # Of several decorators the lowest is applied first, and the others go before it.
        place = len(self)

        def add(write: _Write) -> _Write:
            def find(game: Game, source: str, rng: Random) -> IncidentQuestion | None:
                try:
                    script = Script(game, rng, seen)
                    write(script, **details)
                except UnfitError:
                    return None
                question = script.question(name, source, article)
                is_fair = question.solution.is_settled and not question.told[0].before.outcome
                return question if is_fair and question.solution.remedy is remedy else None

            self.insert(place, Topic(name, IncidentQuestion, motif, find))
            return write

        return add
