"""What the scene is handed to draw: pieces and marks, worked out from the game."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple, Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import (
    Bar,
    Game,
    Placed,
    Reason,
    Ruling,
    Turn,
    Wing,
    barred_in_sight,
    first_step,
    king_target,
    touch_piece,
    victim_of,
    wing_of,
    wing_towards,
)
from touchmove.laws.acts import Act, Adjust

# The place beside the board where a Chess960 king waits while it castles.
BESIDE = 64
OFF_THE_BOARD = -1
_NEW_PIECES = chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT
_ROOK_FIRST = Reason.ROOK_BEFORE_KING, Reason.ROOK_MOVE_STANDS


class Sign(Enum):
    """From the lowest to the highest. Each has a shape of its own, not just a colour."""

    LAST_MOVE = auto()
    CHECK = auto()
    TOUCHED = auto()
    TARGET = auto()
    CAPTURE = auto()
    # A faint piece where that piece goes next, such as the king and then the rook in castling.
    GHOST = auto()
    # These stand above the pieces.
    CULPRIT = auto()
    LIFT_OFF = auto()
    ATTACK = auto()
    NEXT_STEP = auto()
    DRAWN = auto()
    YELLOW = auto()
    # A crossed 0-0 or 0-0-0, on the king.
    BARRED = auto()
    ORDER = auto()
    # The board is veiled behind the tiles from which a new piece is chosen.
    VEIL = auto()
    CHOICE = auto()
    CURSOR = auto()


class Mark(NamedTuple):
    """A sign on a square, or an arrow if it has a tip."""

    sign: Sign
    square: chess.Square
    tip: chess.Square | None = None
    number: int = 0
    faint: bool = False
    piece: chess.Piece | None = None
    wing: Wing | None = None


class Picture(Struct, frozen=True):
    pieces: Mapping[chess.Square, chess.Piece] = {}
    marks: frozenset[Mark] = frozenset()
    # Where the chooser is open, and for which side.
    promoting: Placed | None = None
    # Whether to leave room for BESIDE.
    chess960: bool = False
    # The pieces on these squares are drawn askew, until somebody adjusts them.
    crooked: frozenset[chess.Square] = frozenset()

    def with_marks(self, marks: Iterable[Mark]) -> Self:
        return replace(self, marks=self.marks.union(marks))

    def before(self, acts: Iterable[Act]) -> Self:
        """With each piece crooked that these acts are about to adjust."""
        adjusted = (act.square for act in acts if isinstance(act, Adjust))
        return replace(self, crooked=frozenset(adjusted))


def picture_of(
    game: Game, rulings: Iterable[Ruling] = (), *, hints: bool = True, numbered: bool = False
) -> Picture:
    """The table as it stands. Without hints it shows no more than a wooden board would."""
    turn = game.turn
    standing = (*filter(None, [turn.new_piece]), *turn.table.values())
    pieces = {now.square: now.piece for now in standing}
    if turn.parked_king is not None:
        pieces[BESIDE] = chess.Piece(chess.KING, turn.color)
    # Anybody can see a piece that lies on its side.
    marks = {Mark(Sign.CULPRIT, origin) for origin, to in turn.knocked.items() if to is None}
    if numbered or (hints and not game.outcome):
        marks.update(_touches(game, numbered=numbered))
    if hints:
        marks.update(_last_move(game), _causes(turn, rulings), () if game.outcome else _duty(turn))
    promoting = None if game.outcome else turn.promoting_pawn
    return Picture(pieces, frozenset(marks), promoting, turn.board.chess960)


def still(game: Game, rulings: Iterable[Ruling] = (), *, hints: bool = True) -> Picture:
    """A moment of a scene: the touches are numbered, and nobody is asked for a new piece."""
    picture = replace(picture_of(game, rulings, hints=hints, numbered=True), promoting=None)
    knocked = (place_of(game, origin) for origin in game.turn.knocked)
    return picture.with_marks(Mark(Sign.CULPRIT, square) for square in knocked)


def last_move_on(board: chess.Board) -> Iterator[Mark]:
    """The marks for the last move on its stack. Castling is the king's move."""
    if board.move_stack and (move := board.peek()):
        before = board.copy(stack=1)
        before.pop()
        is_castling = before.is_castling(move)
        end = king_target(before.turn, wing_of(move)) if is_castling else move.to_square
        yield from (Mark(Sign.LAST_MOVE, square) for square in (move.from_square, end))


def choices(pawn: Placed) -> dict[chess.Square, chess.PieceType]:
    """The square on which each new piece is offered."""
    way = -8 if pawn.piece.color else 8
    return {pawn.square + way * index: kind for index, kind in enumerate(_NEW_PIECES)}


def place_of(game: Game, origin: chess.Square) -> int:
    """Where the piece that began this turn on `origin` is now."""
    if now := game.turn.table.get(origin):
        return now.square
    return BESIDE if origin == game.turn.parked_king else OFF_THE_BOARD


def preview(game: Game, square: chess.Square) -> Iterator[Mark]:
    """The marks that a touch of the piece on this square would add."""
    turn = game.turn
    origin = turn.origin_at(square)
    if origin is None or game.outcome:
        return
    if turn.made and not turn.is_own(origin):
        turn, origin = game.with_move_made().turn, square
    if turn.is_own(origin):
        for mark in set(_duty(touch_piece(turn, origin)[0])) - set(_duty(turn)):
            yield mark._replace(faint=True)


def destinations(board: chess.Board, moves: Iterable[chess.Move]) -> Iterable[Mark]:
    """One mark for each square. In Chess960 a king's step may also be the start of castling."""
    marks: dict[chess.Square, Mark] = {}
    for move in sorted(moves, key=board.is_castling):
        if board.is_castling(move):
            mark = ghost(board, move.from_square, first_step(board, move))
        else:
            takes = victim_of(board, move) == move.to_square
            mark = Mark(Sign.CAPTURE if takes else Sign.TARGET, move.to_square)
        marks[mark.square] = mark
    return marks.values()


def ghost(board: chess.Board, origin: chess.Square, square: chess.Square) -> Mark:
    """The piece on `origin`, as it would stand on `square`. Only a frame, if that is not free."""
    piece = None if board.piece_at(square) else board.piece_at(origin)
    return Mark(Sign.GHOST, square, piece=piece)


def barred(turn: Turn, color: chess.Color, wing: Wing, bar: Bar | None) -> Iterator[Mark]:
    """The badge on the king, and the piece that is to blame, if there is one."""
    if (king := turn.board.king(color)) is not None:
        now = turn.table.get(king)
        yield Mark(Sign.BARRED, now.square if now else BESIDE, wing=wing)
    if bar and bar.culprit and bar.culprit.square == bar.square:
        yield Mark(Sign.CULPRIT, bar.culprit.square)
    elif bar and bar.culprit:
        yield Mark(Sign.ATTACK, bar.culprit.square, bar.square)


def _duty(turn: Turn) -> Iterator[Mark]:
    """What is left to do, whether or not the piece is still in the hand."""
    if turn.new_piece:
        yield from (Mark(Sign.LIFT_OFF, pawn) for pawn in turn.pawns_to_lift)
    elif (step := turn.next_step) and step.to_square is not None:
        yield Mark(Sign.GHOST, step.to_square, piece=turn.piece(step.from_square).piece)
    elif step:
        yield Mark(Sign.LIFT_OFF, step.from_square)
    elif turn.is_bound and not turn.displaced:
        yield from destinations(turn.board, turn.allowed)
    for wing, bar in barred_in_sight(turn).items():
        yield from barred(turn, turn.color, wing, bar)


def _causes(turn: Turn, rulings: Iterable[Ruling]) -> Iterator[Mark]:
    king = turn.board.king(turn.color)
    for ruling in (r.duty or r for r in rulings if r.color == turn.color):
        if ruling.bar and ruling.wing:
            yield from barred(turn, turn.color, ruling.wing, ruling.bar)
        elif ruling.reason in _ROOK_FIRST and ruling.piece and king is not None:
            yield from barred(turn, turn.color, wing_towards(king, ruling.piece.square), None)
        elif ruling.other and ruling.reason in (Reason.PATH_BLOCKED, Reason.KING_EXPOSED):
            yield Mark(Sign.CULPRIT, ruling.other.square)


def _touches(game: Game, *, numbered: bool) -> Iterator[Mark]:
    turn = game.turn
    touched = dict.fromkeys(turn.touches)
    if turn.is_settled and not numbered:
        return
    for number, origin in enumerate(touched, 1):
        if turn.next_step and origin in turn.displaced and not numbered:
            # It has done its part, and the eye belongs on the piece that follows.
            continue
        if (square := place_of(game, origin)) == OFF_THE_BOARD:
            continue
        yield Mark(Sign.TOUCHED, square)
        if numbered or (len(touched) > 1 and not turn.next_step):
            yield Mark(Sign.ORDER, square, number=number)


def _last_move(game: Game) -> Iterator[Mark]:
    made = game.with_move_made()
    board = made.turn.board
    # In castling the king comes first, unless it stays where it is.
    puts = made.plies[-1].puts if made.plies else ()
    for put in puts:
        if put.to_square is not None:
            yield from (Mark(Sign.LAST_MOVE, s) for s in (put.from_square, put.to_square))
            break
    king = board.king(board.turn)
    is_at_rest = game.turn.made or king not in game.turn.displaced
    if king is not None and board.is_check() and is_at_rest:
        yield Mark(Sign.CHECK, king)
