"""What the Laws decide about an incident, and the choices that an arbiter is offered."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove import laws
from touchmove.i18n import look_up, text_tables, tr, trn
from touchmove.laws import Game, Kind, Placed, Reading, Reason, Rulings, Turn, Wing, acts
from touchmove.laws.acts import Act, Put
from touchmove.lessons.playing import Beat
from touchmove.questions.question import Choice
from touchmove.wording.pieces import piece_name, piece_on, player_name

# These readings bear on nothing that is marked: what is asked is the time that the Laws require.
_HARMLESS = {
    Reading.NONE,
    Reading.CLOCKS_STAY,
    Reading.BREACH_COSTS_NO_TIME,
    Reading.MILDEST_PENALTY,
    Reading.CASTLING_IS_FINISHED,
}
_REMINDERS = Reason.WARNED, Reason.MUST_CATCH_UP, Reason.CATCH_UP_AFTER_FLAG


class Remedy(Enum):
    PLAY_ON = "play-on"
    WARN = "warn"
    PUT_BACK = "put-back"
    FINISH = "finish"
    QUEEN = "queen"
    OVER = "over"
    AGAIN = "again"


class Solution(Struct, frozen=True, dict=True):
    # The incident, up to the moment at which the arbiter has to speak.
    beats: tuple[Beat, ...]

    @cached_property
    def found(self) -> Game:
        """The board and the clocks before he speaks. Nothing on it says that the game is over."""
        last = self.beats[-1]
        seconds = last.act.seconds if isinstance(last.act, acts.Wait) else 0
        found = last.unruled.before_ruling(seconds)
        if found.clock and isinstance(last.act, acts.PressClock):
            return replace(found, clock=found.clock.start_for(not found.turn.color))
        return found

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
        if self.has(Reason.CASTLING_FINISHED):
            return Remedy.FINISH
        found, left = ({*g.turn.table.values(), g.turn.new_piece} for g in (self.found, self.left))
        if found != left:
            return Remedy.PUT_BACK
        return Remedy.WARN if self.is_warned else Remedy.PLAY_ON

    @property
    def alternative(self) -> Remedy | None:
        """Another remedy that is just as right, since it leads to the same move."""
        if self.remedy is Remedy.PUT_BACK and self.has(Reason.TWO_HANDS):
            return Remedy.PLAY_ON
        return Remedy.PUT_BACK if self.remedy is Remedy.FINISH else None

    @property
    def is_warned(self) -> bool:
        mildest = Reading.MILDEST_PENALTY
        return any(r.reason in _REMINDERS or r.reading is mildest for r in self.rulings)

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
        duties = (ruling.duty for ruling in self.rulings if ruling.duty)
        readings = {ruling.reading for ruling in (*self.rulings, *duties)}
        return readings <= _HARMLESS and not (is_unproved or self.left.quickplay_claim)

    def has(self, reason: Reason) -> bool:
        return any(ruling.reason is reason for ruling in self.rulings)


def choices_for(
    solution: Solution, acted: Sequence[Beat], alleged: Sequence[Act], *, is_conduct: bool
) -> Iterator[Choice]:
    """What is offered follows from what the arbiter sees, and not from the answer."""
    remedies = text_tables("incidents.toml")["remedies"]
    names = {Remedy(key): look_up(each["title"]) for key, each in remedies.items()}
    left, remedy = solution.left, solution.remedy
    right = [each for each in (remedy, solution.alternative) if each]
    offered = {*right, *_conceivable(solution, is_conduct=is_conduct)}
    options = tuple(name for each, name in names.items() if each in offered)
    title = tr("Your decision") if is_conduct else tr("The position")
    yield Choice(options, tuple(names[each] for each in right), title)

    for first, game, done in _turns_to_come(solution, acted, alleged):
        duties = _duties(game.turn, done)
        allowed = set(left.with_move_made().allowed) if first is remedy else None
        kept = tuple(name for name, moves in duties.items() if moves == allowed)
        is_open = first in right and (not kept or left.turn.duty.is_reading)
        if len(duties) > 1 and not is_open:
            title = tr("The next move by {player}", player=player_name(game.turn.color))
            yield Choice(tuple(duties), kept, title, (names[first],))

    # Half a castling may or may not be called an illegal move.
    if solution.found.clock and remedy is not Remedy.FINISH:
        penalties = [None, *((color, minutes) for minutes in (1, 2) for color in chess.COLORS)]
        going_on = [name for r, name in names.items() if r not in (Remedy.OVER, Remedy.AGAIN)]
        yield Choice(
            tuple(map(_penalty_name, penalties)),
            () if left.outcome else (_penalty_name(solution.penalty),),
            tr("Penalty time that the Laws require"),
            tuple(going_on),
        )

    results = {"1-0": tr("White wins"), laws.DRAW: tr("Draw"), "0-1": tr("Black wins")}
    if is_conduct or left.result == laws.BOTH_LOSE:
        results[laws.BOTH_LOSE] = tr("Both players lose")
    result = (results[left.result],) if left.result in results else ()
    yield Choice(tuple(results.values()), result, tr("The result"), (names[Remedy.OVER],))


def _conceivable(solution: Solution, *, is_conduct: bool) -> Iterator[Remedy]:
    turn, done = solution.found.turn, [beat.act for beat in solution.beats]
    yield from (Remedy.PLAY_ON, Remedy.OVER, Remedy.AGAIN)
    if is_conduct:
        yield Remedy.WARN
    if any(isinstance(act, Put) or act == acts.Claim(acts.Matter.ILLEGAL) for act in done):
        yield Remedy.PUT_BACK
    match list(turn.displaced.values()):
        case [Put(origin, target)] if laws.castling_tried(turn.board, origin, target):
            yield Remedy.FINISH
    pawns = (now.square for now in turn.table.values() if now.piece.piece_type == chess.PAWN)
    if chess.SquareSet(pawns) & chess.BB_BACKRANKS:
        yield Remedy.QUEEN


def _turns_to_come(
    solution: Solution, acted: Sequence[Beat], alleged: Sequence[Act]
) -> Iterator[tuple[Remedy, Game, list[Act]]]:
    """The game that each remedy would leave, and what the player to move has done in its turn."""
    told, found = solution.beats, solution.found.with_move_made()
    if not isinstance(told[-1].act, acts.PressClock):
        yield Remedy.PLAY_ON, found, acts_in_turn(told, found)
    moved = [beat.before for beat in told if isinstance(beat.act, Put)]
    for back in [solution.left] if solution.remedy is Remedy.PUT_BACK else moved[:1]:
        yield Remedy.PUT_BACK, back, [*alleged, *acts_in_turn(acted, back)]


def acts_in_turn(beats: Sequence[Beat], game: Game) -> list[Act]:
    return [beat.act for beat in beats if len(beat.before.plies) == len(game.plies)]


def square_of(act: Act) -> chess.Square | None:
    """That of the piece which the act handles."""
    if isinstance(act, Put):
        return act.from_square
    return act.square if isinstance(act, acts.Touch | acts.Adjust) else None


def wing_tried(turn: Turn, done: Sequence[Act]) -> Wing | None:
    """Where the player has handled the king and a rook, or made the king's jump."""
    king, handled = turn.board.king(turn.color), [square_of(act) for act in done]
    puts = [act for act in done if isinstance(act, Put) and act.from_square == king]
    if king is None or king not in handled or king not in turn.homes:
        return None
    rooks = [rook for rook in (*handled, *(put.to_square for put in puts)) if rook is not None]
    wings = [laws.castling_tried(turn.board, king, put.to_square) for put in puts]
    wings += [laws.wing_towards(king, rook) for rook in rooks if turn.is_home_rook(rook)]
    return next(filter(None, wings), None)


def _penalty_name(penalty: tuple[chess.Color, int] | None) -> str:
    if penalty is None:
        return tr("No extra time")
    color, minutes = penalty
    player = player_name(color)
    return trn("{n} minute to {player}", "{n} minutes to {player}", minutes, player=player)


def _duties(turn: Turn, done: Sequence[Act]) -> dict[str, set[chess.Move]]:
    """A duty for whatever the hand did in this turn, with the moves that it would leave."""
    done = [Put.of(a.declared) if isinstance(a, acts.ClaimDraw) and a.declared else a for a in done]
    pieces = [turn.piece(square) for square in map(square_of, done) if square is not None]
    own = [piece for piece in pieces if turn.is_own(piece.square)]
    enemy = [piece for piece in pieces if piece not in own]
    moving = {each: {m for m in turn.legal if m.from_square == each.square} for each in own}
    victims = {move: laws.victim_of(turn.board, move) for move in turn.legal}
    taking = {each: {m for m in turn.legal if victims[m] == each.square} for each in enemy}
    duties = {tr("Move {piece}", piece=piece_on(each)): moving[each] for each in own}
    duties |= {tr("Take {piece}", piece=piece_on(each)): taking[each] for each in enemy}
    if own and enemy:
        name = tr("Take {piece} with {other}", piece=piece_on(enemy[0]), other=piece_on(own[0]))
        duties[name] = taking[enemy[0]] & moving[own[0]]
    if wing := wing_tried(turn, done):
        name = tr("Castle kingside") if wing is Wing.KINGSIDE else tr("Castle queenside")
        duties[name] = set(filter(None, [laws.castling_move(turn.board, wing)]))
    for act in done:
        match act:
            case acts.NewPiece(square, new) | Put(_, int(square), int(new)):
                placed = Placed(chess.Piece(new, turn.color), square)
                to = chess.square_name(square)
                name = tr("Promote on {square}: {name}", square=to, name=piece_name(new))
                duties[name] = set(laws.promotions(turn.legal, placed))
            # The king's part in castling is offered as castling.
            case Put(origin, int(square)) if not (wing and origin == turn.board.king(turn.color)):
                piece, to = piece_on(turn.piece(origin)), chess.square_name(square)
                name = tr("Move {piece} to {square}", piece=piece, square=to)
                duties[name] = {chess.Move(origin, square)} & turn.legal
    return {tr("Any legal move"): set(turn.legal), **dict(sorted(duties.items()))}
