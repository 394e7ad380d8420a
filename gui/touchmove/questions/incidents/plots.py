"""Writing the plots of incidents.toml into positions. A plot never says what the ruling is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random

import chess
from msgspec import convert
from msgspec.structs import replace

from touchmove import laws
from touchmove.files.times import parse_time_control
from touchmove.i18n import text_tables
from touchmove.laws import Clock, Game, Pace, Presence, Regulations
from touchmove.laws.acts import Act, Put, make_act, parse_act
from touchmove.lessons.playing import Beat, perform
from touchmove.questions.incidents.incident import IncidentQuestion
from touchmove.questions.incidents.story import Plot
from touchmove.questions.move_kinds import corner, moves_of_kind
from touchmove.questions.positions import Motif, sensible_move
from touchmove.questions.question import Topic

_CONTROLS = {
    Pace.CLASSICAL: ["90+30", "60+30", "120"],
    Pace.RAPID: ["15+10", "25+5", "10+5", "25"],
    Pace.BLITZ: ["3+2", "5+3", "5"],
}


@cache
def plots() -> dict[str, list[Plot]]:
    """The cases of each, by its name."""
    file = text_tables("incidents.toml")
    return {
        name: [convert(table | case | {"area": area}, Plot) for case in table.get("cases", [{}])]
        for area in file["shares"]
        for name, table in file[area].items()
    }


def topics() -> Iterator[Topic]:
    for name, cases in plots().items():
        area, motif = cases[0].area, Motif[cases[0].motif.upper().replace("-", "_")]
        share = text_tables("incidents.toml")["shares"][area]
        yield Topic(name, IncidentQuestion, motif, partial(incident_in, cases), area, share)


def incident_in(cases: Sequence[Plot], game: Game, rng: Random) -> IncidentQuestion | None:
    """None unless the case drawn by lot makes a fair question in this position."""
    plot = rng.choice(cases)
    if plot.opening is not None:
        board = chess.Board()
        game = Game.start(board.copy(), moves=map(board.push_san, plot.opening.split()))
    elif not _suits(plot, game):
        return None
    try:
        question = _Script(_at_an_event(plot, game, rng), rng).question(plot)
    except _UnfitError:
        return None
    solution = question.solution
    if question.told[0].before.outcome or not solution.is_settled:
        return None
    # Two duties that come to the same in this position would not be a fair choice.
    is_clear = all(len(choice.right) == 1 for choice in question.choices_due[1:])
    return question if is_clear and solution.remedy is plot.remedy else None


def _suits(plot: Plot, game: Game) -> bool:
    board = game.turn.board
    if board.chess960 != (plot.motif == "chess960"):
        return False
    if plot.moves:
        first, last = plot.moves
        return not game.first_board.ply() and first <= board.fullmove_number <= last
    # Each player has moved, and so used time. A story may speak of the last four moves, and time
    # runs short only late in a game.
    return len(game.plies) >= 2 and board.fullmove_number >= (31 if plot.seconds else 5)


def _at_an_event(plot: Plot, game: Game, rng: Random) -> Game:
    """The game with its arbiter, its rules and its clock, as far as the plot leaves them to lot."""
    is_watched = rng.random() < 0.6 if plot.watched is None else plot.watched
    is_supervised = plot.rules == "competition" or (not plot.rules and rng.random() < 0.3)
    paces = [Pace.RAPID] if plot.rules == "unsupervised" else [Pace.CLASSICAL, Pace.RAPID]
    # Supervised blitz has an arbiter for each game, so nobody has to tell him anything.
    if is_watched or not is_supervised:
        paces.append(Pace.BLITZ)
    control = parse_time_control(plot.control or rng.choice(_CONTROLS[rng.choice(paces)]))
    is_supervised = is_supervised and control.pace is not Pace.CLASSICAL
    rules = Regulations(supervised=is_supervised, default_time=plot.default_time)
    game = replace(game, clock=Clock.start(control, game.turn.color)).with_regulations(rules)
    game = game.with_arbiter(Presence.WATCHING if is_watched else Presence.AWAY)
    most = round(control.periods[0].seconds * max(0.15, 1 - game.turn.board.fullmove_number / 50))
    least, most = plot.seconds or (round(0.7 * most), most)
    black, white = (rng.randint(least, most) + control.increment for _ in chess.COLORS)
    return game.with_times((black, white)) if game.plies else game


class _UnfitError(Exception):
    """The position has no move of a kind that the plot names."""


class _Script:
    """It acts a hand out, and fills each placeholder from the position that has been reached."""

    def __init__(self, start: Game, rng: Random) -> None:
        assert start.clock
        self._start, self._game, self._rng = start, start, rng
        self._beats: list[Beat] = []
        # By ply, the moves that have been named.
        self._named: dict[int, dict[str, chess.Move]] = defaultdict(dict)
        color, seconds = start.turn.color, round(start.clock[start.turn.color].seconds)
        self._facts = {
            "side": chess.COLOR_NAMES[color],
            "loss": laws.win_for(not color),
            "time_left": seconds,
            "nearly_all_time": seconds - 2,
        }

    def question(self, plot: Plot) -> IncidentQuestion:
        """Raises _UnfitError."""
        alleged, start, beats = self._acts(plot.alleged), self._start, self._beats
        acted_from = told_from = 0
        for word in plot.hand.split():
            if word == "tell":
                told_from = len(beats)
            elif "*" in word:
                move, times = word.split("*")
                for _ in range(int(times)):
                    self._do(f"{move} clock")
                acted_from = told_from = len(beats)
            elif not (word.startswith("call:") and start.watched):
                self._do(word.replace("call:", "claim:"))
        return IncidentQuestion(tuple(beats), acted_from, told_from, plot, alleged, game=start)

    def __getitem__(self, name: str) -> object:
        """What a placeholder stands for."""
        if name in self._facts:
            return self._facts[name]
        game, board = self._game, self._game.turn.board
        named = self._named[len(game.plies)]
        if name not in named:
            moves = moves_of_kind(name, game, *list(named.values())[:1])
            if game.outcome or not moves:
                raise _UnfitError
            chosen = sensible_move(board, self._rng, moves) if board.is_legal(moves[0]) else None
            named[name] = chosen or self._rng.choice(moves)
        return _Words(board, named[name])

    def _acts(self, words: str) -> tuple[Act, ...]:
        return tuple(map(parse_act, words.format_map(self).split()))

    def _do(self, words: str) -> None:
        scene = perform(self._game, self._acts(words), tournament=True)
        self._game = scene.game
        self._beats += scene.beats


class _Words:
    """A move and its squares, in the notation of acts."""

    def __init__(self, board: chess.Board, move: chess.Move) -> None:
        wing, self.uci = laws.wing_of(move), move.uci()
        rook = move.to_square if board.chess960 else corner(board.turn, wing)
        crossed = laws.rook_target(board.turn, wing)
        self.origin, self.target = map(chess.square_name, (move.from_square, move.to_square))
        self.rook, self.rook_target = map(chess.square_name, (rook, crossed))
        self._acts = laws.acts_of(board, move) if board.is_legal(move) else [Put.of(move)]
        if board.is_castling(move) and not board.is_legal(move):
            self._acts.append(Put(rook, crossed))

    def __str__(self) -> str:
        return " ".join(map(make_act, self._acts))
