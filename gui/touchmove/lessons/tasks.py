"""Whether a learner's hand has done what a step asks. The step's own acts are the model."""

from enum import Enum, auto

from msgspec import Struct

from touchmove.laws import Kind, Reason
from touchmove.laws.acts import Act, NewPiece, Put, Touch, Wait
from touchmove.lessons.lesson import Task
from touchmove.lessons.playing import Scene

_MISTAKES = (Kind.BREACH, Kind.ILLEGAL, Kind.PENALTY, Kind.RESULT)


class Stage(Enum):
    GOING = auto()
    DONE = auto()
    # It cannot be done from here, so the learner tries again.
    ASTRAY = auto()
    # The learner asked for the answer.
    SHOWN = auto()


class Attempt(Struct):
    """A learner's tries at one task."""

    task: Task
    model: Scene
    progress: Stage = Stage.GOING
    is_begun: bool = False
    is_hinted: bool = False
    tries: int = 0
    wrong_choices: set[int] = set()

    @property
    def is_open(self) -> bool:
        return self.progress in (Stage.GOING, Stage.ASTRAY)

    @property
    def wants_hand(self) -> bool:
        return self.progress is Stage.GOING and not self.task.choices

    @property
    def is_clean(self) -> bool:
        """Done at the first try, with no help."""
        return self.progress is Stage.DONE and self.tries == 1 and not self.is_hinted

    def begin(self) -> None:
        self.progress, self.is_begun, self.tries = Stage.GOING, False, self.tries + 1

    def judge(self, done: Scene) -> None:
        """A slip brings the hint."""
        self.progress, self.is_begun = judge(self.task, self.model, done), True
        self.is_hinted |= self.progress is Stage.ASTRAY

    def choose(self, index: int) -> bool:
        if index == self.task.answer:
            self.progress = Stage.DONE
        else:
            self.wrong_choices.add(index)
            self.is_hinted = True
        return not self.is_open


def judge(task: Task, model: Scene, attempt: Scene) -> Stage:
    """Both scenes begin from the same game. A mistake that the model makes too is wanted."""
    if not attempt.beats:
        return Stage.GOING
    if any(ruling.reason in task.goal for beat in attempt.beats for ruling in beat.rulings):
        return Stage.DONE
    if not _mistakes(attempt) <= _mistakes(model):
        return Stage.ASTRAY
    if task.goal:
        # Any piece may serve, so only the end of the model's turns is too late.
        game, ply = attempt.game, len(model.beats[-1].before.plies)
        has_more = len(other_acts(attempt)) < len(other_acts(model))
        is_late = len(game.plies) + (game.turn.is_settled and not has_more) > ply
        return Stage.ASTRAY if game.outcome or is_late else Stage.GOING
    if _state(attempt) == _state(model):
        return Stage.DONE
    return Stage.GOING if _follows(model, attempt) else Stage.ASTRAY


def _follows(model: Scene, attempt: Scene) -> bool:
    """Whether the attempt has so far touched, moved and said only what the model does."""
    words, touches = other_acts(attempt), _touches(attempt)
    # A Chess960 king's step may still become castling, and a claim may take a move back.
    game = attempt.game
    moves = (game.with_move_made() if game.turn.is_settled else game).moves
    models = [beat.after.with_move_made().moves for beat in model.beats]
    return (
        words == other_acts(model)[: len(words)]
        and touches == _touches(model)[: len(touches)]
        and _handled(attempt) <= _handled(model)
        and any(moves == each[: len(moves)] for each in models)
    )


def _state(scene: Scene) -> object:
    game = scene.game
    table = {*game.turn.table.values(), game.turn.new_piece}
    # Unless a move is on the board, a touch of the opponent's piece counts as well.
    touched = None if game.turn.displaced else set(game.turn.touches)
    return table, game.turn.color, touched, other_acts(scene), _touches(scene), _mistakes(scene)


def other_acts(scene: Scene) -> list[Act]:
    """What was done besides handling pieces."""
    return [act for act in scene.acts if not isinstance(act, Touch | Put | NewPiece | Wait)]


def _touches(scene: Scene) -> list[tuple[int, int]]:
    """In order, each with its ply. A piece that is captured may be lifted first or not at all."""
    found = []
    for beat in scene.beats:
        act, turn = beat.act, beat.before.turn
        if isinstance(act, Touch | Put):
            square = act.square if isinstance(act, Touch) else act.from_square
            if turn.is_own(square):
                found.append((len(beat.before.plies), square))
    return list(dict.fromkeys(found))


def _handled(scene: Scene) -> set[tuple[int, ...]]:
    """Every piece that was touched or chosen, and where it was let go. Chess960 has many ways."""
    found: set[tuple[int, ...]] = set()
    for beat in scene.beats:
        ply, turn, put = len(beat.before.plies), beat.before.turn, beat.act
        found |= {(ply, square) for square in (*turn.touches, *beat.unruled.turn.touches)}
        if isinstance(put, Put) and put.to_square is not None and not turn.board.chess960:
            found.add((ply, put.from_square, put.to_square))
        if isinstance(put, NewPiece):
            found.add((ply, put.square, put.square, put.piece_type))
        elif isinstance(put, Put) and put.to_square is not None and put.promotion:
            found.add((ply, put.to_square, put.to_square, put.promotion))
    return found


def _mistakes(scene: Scene) -> set[Reason]:
    return {r.reason for beat in scene.beats for r in beat.rulings if r.kind in _MISTAKES}
