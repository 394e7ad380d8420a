"""What the Laws decide about an incident, and the choices that an arbiter is offered."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property

import chess
from msgspec import Struct

from touchmove import laws
from touchmove.i18n import tr, trn
from touchmove.laws import Game, Kind, Placed, Reading, Reason, Rulings, Turn, Wing
from touchmove.laws.acts import Adjust, ClaimDraw, NewPiece, Put, Touch, Wait
from touchmove.lessons.playing import Beat, Scene
from touchmove.questions.question import Choice
from touchmove.wording.pieces import piece_name, piece_on, player_name

# These readings leave only the penalty in doubt.
_ON_THE_PENALTY = {Reading.BREACH_COSTS_NO_TIME, Reading.MILDEST_PENALTY}
# And these bear on nothing that is asked.
_BESIDE_THE_POINT = {Reading.NONE, Reading.CLOCKS_STAY}
_Moves = set[chess.Move]


class Remedy(Enum):
    PLAY_ON = auto()
    PUT_BACK = auto()
    QUEEN = auto()
    OVER = auto()
    AGAIN = auto()


class Solution(Struct, frozen=True, dict=True):
    # The incident, up to the moment at which the arbiter has to speak.
    beats: tuple[Beat, ...]

    @cached_property
    def found(self) -> Game:
        """The board and the clocks before he speaks. Nothing on it says that the game is over."""
        last = self.beats[-1]
        return last.unruled.before_ruling(last.act.seconds if isinstance(last.act, Wait) else 0)

    @property
    def left(self) -> Game:
        return self.beats[-1].after

    @cached_property
    def rulings(self) -> Rulings:
        """Those on the last act, and the result if the game was over before it."""
        rulings, outcome = self.beats[-1].rulings, self.left.outcome
        return rulings if outcome is None or outcome in rulings else (outcome, *rulings)

    @cached_property
    def remedy(self) -> Remedy:
        if self.left.outcome:
            return Remedy.AGAIN if self.left.cancelled else Remedy.OVER
        if self.has(Reason.PAWN_NOT_REPLACED):
            return Remedy.QUEEN
        found, left = ({*g.turn.table.values(), g.turn.new_piece} for g in (self.found, self.left))
        return Remedy.PLAY_ON if found == left else Remedy.PUT_BACK

    @property
    def penalty(self) -> tuple[chess.Color, int] | None:
        """Who gains time, and how many minutes."""
        penalties = (r for r in self.rulings if r.kind is Kind.PENALTY and r.seconds)
        return next(((not r.color, round(r.seconds / 60)) for r in penalties), None)

    @property
    def is_nothing(self) -> bool:
        return self.remedy is Remedy.PLAY_ON and not self.penalty

    @property
    def is_settled(self) -> bool:
        """Whether the Laws leave no doubt about the position and the result."""
        is_unproved = any(ruling.unproved for ruling in self.rulings)
        return self._readings <= _ON_THE_PENALTY and not (is_unproved or self.left.quickplay_claim)

    @property
    def is_penalty_settled(self) -> bool:
        return not self._readings

    def has(self, reason: Reason) -> bool:
        return any(ruling.reason is reason for ruling in self.rulings)

    @property
    def _readings(self) -> set[Reading]:
        duties = (ruling.duty for ruling in self.rulings if ruling.duty)
        return {ruling.reading for ruling in (*self.rulings, *duties)} - _BESIDE_THE_POINT


def choices_for(solution: Solution, acted: Scene) -> Iterator[Choice]:
    names = {
        Remedy.PLAY_ON: tr("Play on"),
        Remedy.PUT_BACK: tr("Put it back"),
        Remedy.QUEEN: tr("Make the pawn a queen"),
        Remedy.OVER: tr("The game is over"),
        Remedy.AGAIN: tr("Start a new game"),
    }
    found, left = solution.found, solution.left
    has_stranded_pawn = any(
        now.piece.piece_type == chess.PAWN and chess.square_rank(now.square) in (0, 7)
        for now in found.turn.table.values()
    )
    offered = [name for r, name in names.items() if r is not Remedy.QUEEN or has_stranded_pawn]
    right = [names[solution.remedy]]
    if right[0] not in offered:
        offered += right
    # A move made with two hands has to be made again, so to let it stand comes to the same.
    is_either = solution.has(Reason.TWO_HANDS) and solution.remedy is Remedy.PUT_BACK
    if is_either:
        right.append(names[Remedy.PLAY_ON])
    yield Choice(tuple(offered), tuple(right), tr("The position"))

    going_on = names[Remedy.PLAY_ON], names[Remedy.PUT_BACK], names[Remedy.QUEEN]
    duties = _duties(solution, acted)
    is_marked = not (left.turn.obligation.ruling.is_reading or is_either)
    allowed = left.with_move_made().allowed
    kept = [name for name, moves in duties.items() if moves == allowed and is_marked]
    if len(duties) > 1:
        yield Choice(tuple(duties), tuple(kept), tr("The next move"), going_on)

    if found.clock:
        penalties = [None, *((color, minutes) for minutes in (1, 2) for color in chess.COLORS)]
        given = (_penalty_name(solution.penalty),) if solution.is_penalty_settled else ()
        yield Choice(tuple(map(_penalty_name, penalties)), given, tr("Penalty time"), going_on)

    results = {"1-0": tr("White wins"), laws.DRAW: tr("Draw"), "0-1": tr("Black wins")}
    if left.result == laws.BOTH_LOSE:
        results[laws.BOTH_LOSE] = tr("Both players lose")
    result = (results[left.result],) if left.result in results else ()
    yield Choice(tuple(results.values()), result, tr("The result"), (names[Remedy.OVER],))


def _penalty_name(penalty: tuple[chess.Color, int] | None) -> str:
    if penalty is None:
        return tr("No extra time")
    color, minutes = penalty
    return trn(
        "{n} minute to {player}", "{n} minutes to {player}", minutes, player=player_name(color)
    )


def _duties(solution: Solution, acted: Scene) -> dict[str, _Moves]:
    """A duty for whatever a hand did, with the moves that it would leave after the decision."""
    turn = solution.left.with_move_made().turn
    told = [duty for beat in solution.beats for duty in _duties_from(beat, turn, is_told=True)]
    seen = (duty for beat in acted.beats for duty in _duties_from(beat, turn, is_told=False))
    duties = dict(told or seen)
    return {tr("Any legal move"): set(turn.legal), **dict(sorted(duties.items()))}


def _duties_from(beat: Beat, then: Turn, *, is_told: bool) -> Iterator[tuple[str, _Moves]]:
    turn, act = beat.before.turn, beat.act
    if isinstance(act, ClaimDraw) and act.declared:
        act = Put.of(act.declared)
    if isinstance(act, NewPiece):
        new = Placed(chess.Piece(act.piece_type, turn.color), act.square)
        yield _promotion_name(act.square, act.piece_type), set(laws.promotions(then.legal, new))
    if not isinstance(act, Touch | Adjust | Put):
        return
    origin = act.from_square if isinstance(act, Put) else act.square
    piece, touched = turn.piece(origin), [*turn.touches, origin]
    if not turn.is_own(origin):
        yield tr("Take {piece}", piece=piece_on(piece)), _taking(then, piece)
    else:
        yield tr("Move {piece}", piece=piece_on(piece)), _moving(then, piece)
    if not is_told:
        return
    own = [turn.piece(square) for square in touched if turn.is_own(square)]
    enemy = [turn.piece(square) for square in touched if not turn.is_own(square)]
    if own and enemy:
        name = tr("Take {piece} with {other}", piece=piece_on(enemy[0]), other=piece_on(own[0]))
        yield name, _taking(then, enemy[0]) & _moving(then, own[0])
    if wing := _wing_tried(turn, touched, act):
        name = tr("Castle kingside") if wing is Wing.KINGSIDE else tr("Castle queenside")
        yield name, set(filter(None, [laws.castling_move(then.board, wing)]))
    elif isinstance(act, Put) and act.to_square is not None and turn.is_own(origin):
        square = chess.square_name(act.to_square)
        name = tr("Move {piece} to {square}", piece=piece_on(piece), square=square)
        if act.promotion:
            name = _promotion_name(act.to_square, act.promotion)
        move = chess.Move(origin, act.to_square, act.promotion)
        yield name, _moving(then, piece) & {move}


def _promotion_name(square: chess.Square, piece_type: chess.PieceType) -> str:
    name = piece_name(piece_type)
    return tr("Promote on {square}: {name}", square=chess.square_name(square), name=name)


def _wing_tried(turn: Turn, touched: list[chess.Square], act: Touch | Adjust | Put) -> Wing | None:
    king = turn.board.king(turn.color)
    if king is None or king not in touched:
        return None
    if isinstance(act, Put) and act.from_square == king and act.to_square is not None:
        is_leap = chess.square_distance(king, act.to_square) > 1
        return laws.wing_towards(king, act.to_square) if is_leap else None
    return next(
        (laws.wing_towards(king, rook) for rook in touched if turn.is_home_rook(rook)), None
    )


def _moving(turn: Turn, piece: Placed) -> _Moves:
    is_there = turn.board.piece_at(piece.square) == piece.piece
    return {move for move in turn.legal if is_there and move.from_square == piece.square}


def _taking(turn: Turn, piece: Placed) -> _Moves:
    is_there = turn.board.piece_at(piece.square) == piece.piece
    return {
        move for move in turn.legal if is_there and laws.victim_of(turn.board, move) == piece.square
    }
