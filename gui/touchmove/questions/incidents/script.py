"""Writing a plot of incidents.toml into a position. A plot never says what the ruling is."""

from collections import defaultdict
from functools import cached_property
from random import Random
from typing import Literal

import chess
from msgspec import Struct

from touchmove import laws
from touchmove.files.times import parse_time_control
from touchmove.laws import Game, Pace, Presence, Regulations
from touchmove.laws.acts import Act, Arbiter, PressClock, Put, Wait, make_act, parse_act
from touchmove.lessons.playing import perform
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.incidents.moves import FOLLOWING, KINDS, corner
from touchmove.questions.incidents.solution import Remedy
from touchmove.questions.incidents.story import Account
from touchmove.questions.positions import sensible_move

_CONTROLS = {
    Pace.CLASSICAL: ["90+30", "60+30", "120"],
    Pace.RAPID: ["15+10", "25+5", "10+5", "25"],
    Pace.BLITZ: ["3+2", "5+3", "5"],
}


class Plot(Account, frozen=True, kw_only=True):
    """incidents.toml explains the fields."""

    hand: str
    remedy: Remedy
    alleged: str = ""
    motif: str = "opening"
    opening: str | None = None
    watched: bool | None = None
    rules: Literal["competition", "unsupervised", ""] = ""
    control: str = ""
    seconds: tuple[int, int] | None = None
    moves: tuple[int, int] | None = None
    default_time: int = 0


class UnfitError(Exception):
    """The position does not lend itself to this plot."""


class _Words(Struct, frozen=True):
    """A move and its squares, in the notation of acts."""

    acts: str
    uci: str
    origin: str
    target: str
    rook: str
    rook_target: str

    def __str__(self) -> str:
        return self.acts


class Script:
    """Nothing is ruled on until a later move is needed, so that a misfit costs little."""

    def __init__(self, plot: Plot, game: Game, rng: Random) -> None:
        if plot.opening is not None:
            board = chess.Board()
            game = Game.start(board.copy(), moves=map(board.push_san, plot.opening.split()))
        self._plot, self._before, self._rng = plot, game, rng
        self._is_watched = rng.random() < 0.6 if plot.watched is None else plot.watched
        # The game with no clock, and the acts that it has yet to follow.
        self._game = game.with_arbiter(Presence.WATCHING if self._is_watched else Presence.AWAY)
        self._pending: list[Act] = []
        # By ply, the moves that have been named.
        self._named: dict[int, dict[str, chess.Move]] = defaultdict(dict)

    def question(self, topic: str, source: str) -> IncidentQuestion:
        """The game so far, and then the plot. Raises UnfitError."""
        plot = self._plot
        if plot.opening is None and not self._suits():
            raise UnfitError
        alleged = tuple(map(parse_act, plot.alleged.format_map(self).split()))
        hand: list[Act] = []
        shown_from = told_from = 0
        for word in plot.hand.split():
            if word == "tell":
                told_from = len(hand)
            elif "*" in word:
                move, times = word.split("*")
                for _ in range(int(times)):
                    hand += self._do(f"{move} clock")
                shown_from = told_from = len(hand)
            elif not (word.startswith("call:") and self._is_watched):
                hand += self._do(word.replace("call:", "claim:"))
        earlier = self._earlier_acts()
        return IncidentQuestion(
            self._start,
            topic,
            source if plot.opening is None else "",
            (*earlier, *hand),
            len(earlier) + shown_from,
            len(earlier) + told_from,
            self._is_watched,
            plot,
            alleged,
        )

    def __getitem__(self, name: str) -> object:
        """What a placeholder of the hand stands for. Raises UnfitError if there is no such move."""
        color = self._before.turn.color
        match name:
            case "side":
                return chess.COLOR_NAMES[color]
            case "loss":
                return laws.win_for(not color)
            case "time_left":
                return self._seconds_left[color]
            case "nearly_all_time":
                return self._seconds_left[color] - 2
        self._game = game = perform(self._game, self._pending, tournament=True).game
        self._pending = []
        board, named = game.turn.board, self._named[len(game.plies)]
        if name not in named:
            first = next(iter(named.values()), chess.Move.null())
            moves = list(KINDS[name](game) if name in KINDS else FOLLOWING[name](board, first))
            if game.outcome or not moves:
                raise UnfitError
            is_legal = board.is_legal(moves[0])
            chosen = sensible_move(board, self._rng, moves) if is_legal else None
            named[name] = chosen or self._rng.choice(moves)
        return _words(board, named[name])

    def _suits(self) -> bool:
        board, moves = self._before.turn.board, self._plot.moves
        if board.chess960 != (self._plot.motif == "chess960"):
            return False
        if moves is None:
            # A story may speak of the last four moves, and time runs short only late in a game.
            earliest = 31 if self._plot.seconds else 5
            # The clocks are set during the last two half-moves.
            return len(self._before.plies) >= 2 and board.fullmove_number >= earliest
        return not self._before.first_board.ply() and moves[0] <= board.fullmove_number <= moves[1]

    def _do(self, words: str) -> list[Act]:
        acts = [parse_act(word) for word in words.format_map(self).split()]
        # What the arbiter does on coming depends on the clock, and moves no piece in any plot.
        self._pending += (act for act in acts if not isinstance(act, Arbiter))
        return acts

    @cached_property
    def _start(self) -> Game:
        """Under a time control drawn by lot."""
        plot, rng = self._plot, self._rng
        is_supervised = plot.rules == "competition" or (not plot.rules and rng.random() < 0.3)
        paces = [Pace.RAPID] if plot.rules == "unsupervised" else [Pace.CLASSICAL, Pace.RAPID]
        # Supervised blitz has an arbiter for each game, so nobody has to tell him anything.
        if self._is_watched or not is_supervised:
            paces.append(Pace.BLITZ)
        control = parse_time_control(plot.control or rng.choice(_CONTROLS[rng.choice(paces)]))
        is_supervised = is_supervised and control.pace is not Pace.CLASSICAL
        regulations = Regulations(supervised=is_supervised, default_time=plot.default_time)
        return Game.start(self._before.first_board, regulations, control)

    @cached_property
    def _seconds_left(self) -> dict[chess.Color, int]:
        assert self._start.clock
        control = self._start.clock.control
        share = max(0.15, 1 - self._before.turn.board.fullmove_number / 50)
        most = round(control.periods[0].seconds * share)
        least, most = self._plot.seconds or (round(0.7 * most), most)
        return {c: self._rng.randint(least, most) + round(control.increment) for c in chess.COLORS}

    def _earlier_acts(self) -> list[Act]:
        """The game so far. Only its last two moves take time."""
        assert self._start.clock
        control, plies = self._start.clock.control, self._before.plies
        acts: list[Act] = [] if self._is_watched else [parse_act("arbiter:leave")]
        for index, ply in enumerate(plies):
            assert ply.move
            if index >= len(plies) - 2:
                earned = control.periods[0].seconds + control.increment * (2 + index // 2)
                acts.append(Wait(earned - self._seconds_left[ply.color]))
            acts += [*laws.acts_of(ply.board, ply.move), PressClock()]
        return acts


def _words(board: chess.Board, move: chess.Move) -> _Words:
    wing = laws.wing_of(move)
    rook = move.to_square if board.chess960 else corner(board.turn, wing)
    crossed = laws.rook_target(board.turn, wing)
    acts: list[Act] = [Put.of(move)]
    if board.is_legal(move):
        acts = laws.acts_of(board, move)
    elif board.is_castling(move):
        acts.append(Put(rook, crossed))
    squares = map(chess.square_name, (move.from_square, move.to_square, rook, crossed))
    return _Words(" ".join(map(make_act, acts)), move.uci(), *squares)
