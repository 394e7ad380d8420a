"""The pointer and the keys as a hand: turns presses and releases into acts."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

import chess
from msgspec import Struct, field
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from touchmove.board.keyboard import Cursor, latin_key
from touchmove.board.view import BoardView
from touchmove.laws import Game, Placed, Turn, promotions, second_step
from touchmove.laws.acts import Act, Adjust, NewPiece, Put, Touch
from touchmove.play.picture import BESIDE, Mark, Picture, Sign, choices, preview

# A press that lasts longer than this is no accident.
BRIEF_SECONDS = 1.0
_BACK_RANKS = set(chess.SquareSet(chess.BB_BACKRANKS))


class Table(Protocol):
    """What a hand acts on. A `Controller` is one."""

    @property
    def game(self) -> Game: ...
    @property
    def hints(self) -> bool: ...
    @property
    def may_point(self) -> bool: ...
    def reach_for(self, color: chess.Color, square: chess.Square | None = None) -> None: ...
    def act(self, act: Act) -> object: ...
    def put(self, put: Put) -> None: ...
    def gesture(self) -> AbstractContextManager[None]: ...


class Grip(Struct, frozen=True):
    """A piece in the hand, by its square when the turn began, and the square it was taken from."""

    origin: chess.Square
    square: chess.Square
    # Whether it was already in the hand at this press, so that a click puts it down.
    again: bool = False
    # Another of the player's pieces, under this press. A drag moves that one instead.
    over: chess.Square | None = None
    since: float = field(default_factory=lambda: time.monotonic())


class Hand(QObject):
    """Its owner calls `follow` when the game changes, and `show` when the hand has `changed`."""

    changed = Signal()
    # A piece was pressed while `looking_back`. A listener may set another table.
    reaching = Signal()
    # With its square: a piece was carried, or held, and then put back where it stood.
    put_back = Signal(int)

    def __init__(
        self, view: BoardView, table: Table, *, clicks_touch: bool = False, spares: bool = False
    ) -> None:
        """With `clicks_touch`, to click two pieces is to touch both, unless that is a move.

        With `spares`, a promotion may begin with its new piece.
        """
        super().__init__(view)
        self.view, self.table, self._clicks_touch = view, table, clicks_touch
        self._spares = spares
        self.grip: Grip | None = None
        # Where the chooser is open for a new piece that comes before its pawn. It binds nothing.
        self.offer: Placed | None = None
        self._offered_in = table.game.turn
        # Whether "j'adoube" has been said, for the next press.
        self.adjusting = False
        # Whether the board shows an earlier position, and not the table's.
        self.looking_back = False
        # For somebody else who marks the board, such as the wood with its squares astray.
        self.more_marks: Callable[[], Iterable[Mark]] = tuple
        self.keys = Cursor(view, self._on_key)
        self._pointed: chess.Square | None = None
        self._choosing: chess.Square | None = None
        self._drawn: set[Mark] = set()
        self._turn = table.game.turn.board
        self._busy = False
        view.pressed.connect(self.press)
        view.released.connect(self.release)
        view.hovered.connect(self._on_hover)
        view.interrupted.connect(self.cancel)
        self.keys.moved.connect(self._on_cursor)
        self.keys.clicked.connect(self._on_enter)

    def set_table(self, table: Table, *, looking_back: bool = False) -> None:
        # A press that brought this table goes on, so the view keeps hold of the pointer.
        if self.grip:
            self.view.let_go()
        self.table, self.looking_back = table, looking_back
        self._drawn.clear()
        self.grip, self.offer, self.adjusting = None, None, False
        self.follow()

    def follow(self) -> None:
        """Let go of a piece that the game no longer leaves in the hand."""
        if self._busy:
            return
        game = self.table.game
        if game.turn.board is not self._turn or not game.turn.touches or game.outcome:
            if self.grip:
                self.view.let_go()
            self._turn, self.grip = game.turn.board, None
        if game.turn is not self._offered_in or game.outcome:
            self.offer = None
        shape = Qt.CursorShape.PointingHandCursor if self.adjusting else Qt.CursorShape.ArrowCursor
        if self.view.viewport().cursor().shape() != shape:
            self.view.viewport().setCursor(shape)
        self.changed.emit()

    def show(self, picture: Picture, game: Game, idle: chess.Color | None = None) -> None:
        """Show a picture of `game` with what the hand adds. The `idle` side gets no preview."""
        if self.offer and self._may_act:
            picture = replace(picture, promoting=self.offer)
        marks = [*self._drawn, *self.keys.marks, *self.more_marks(), *self._marks(game, idle)]
        if pawn := picture.promoting:
            marks += (Mark(Sign.VEIL, square) for square in chess.SQUARES)
            for square, kind in choices(pawn).items():
                marks.append(Mark(Sign.CHOICE, square, piece=chess.Piece(kind, pawn.piece.color)))
        self.view.show_picture(picture.with_marks(marks))

    def _marks(self, game: Game, idle: chess.Color | None) -> Iterator[Mark]:
        if self.grip:
            # On a real board one can see which piece is in the hand.
            yield Mark(Sign.TOUCHED, self.grip.square)
        elif self.table.hints and self._pointed is not None and self.keys.enabled:
            piece = self.view.picture.pieces.get(self._pointed)
            if piece and piece.color != idle:
                yield from preview(game, self._pointed)

    def press(self, square: chess.Square | None, adjust: bool = False) -> None:
        self._drawn.clear()
        if self.keys.enabled:
            with self._as_one_change():
                self._press(square, adjust or self.adjusting)

    def release(self, square: chess.Square | None, travelled: bool = False) -> None:
        with self._as_one_change():
            self._release(square, travelled)

    def cancel(self) -> None:
        """Empty the hand. The touch stays."""
        grip, carried = self.grip, self.view.board.lifted
        self.view.let_go()
        self.grip, self.offer, self.adjusting = None, None, False
        if grip and carried:
            self._note_return(grip, self.view.travelled)
        self.follow()

    def say_adjust(self) -> None:
        """Say "j'adoube", or take it back."""
        adjusting = not self.adjusting
        self.cancel()
        self.adjusting = adjusting
        self.follow()

    def promote(self, piece_type: chess.PieceType) -> None:
        turn = self.table.game.turn
        pawn = turn.promoting_pawn
        if self.offer and self._may_act:
            square, self.offer = self.offer.square, None
            self.table.act(NewPiece(square, piece_type))
            self.follow()
        elif pawn and self._may_act and (origin := turn.origin_at(pawn.square)) is not None:
            self.table.put(Put(origin, pawn.square, piece_type))

    def sketch(self, tail: chess.Square, tip: chess.Square) -> None:
        """For the view's `sketched`, where the user's arrows last until the next press."""
        if self.table.hints:
            self._drawn ^= {Mark(Sign.DRAWN, tail, None if tail == tip else tip)}
            self.follow()

    @property
    def _may_act(self) -> bool:
        return not self.looking_back and self.table.may_point

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """A gesture may be several acts."""
        self._busy = True
        try:
            with self.table.gesture():
                yield
        finally:
            self._busy = False
        self.follow()

    def _press(self, square: chess.Square | None, adjust: bool) -> None:
        piece = self.view.picture.pieces.get(square) if square is not None else None
        if self.looking_back and piece:
            before = self.table
            self.reaching.emit()
            if self.table is before:
                # The piece that was pressed belongs to another position than the game's.
                return
        grip, self.grip, self._choosing = self.grip, None, None
        if self.offer:
            # A press beside the chooser only closes it.
            self._choosing = square if square in choices(self.offer) else None
            self.offer = None if self._choosing is None else self.offer
            return
        if not (grip or adjust) and (new := self._spare_for(square)):
            self.table.reach_for(new.piece.color, square)
            if self._may_act and self.table.game.turn.color == new.piece.color:
                self.offer, self._offered_in = new, self.table.game.turn
            return
        if grip and piece and self._is_another_touch(grip, square):
            grip = None
        if piece and not grip and not self.looking_back and not self.view.picture.promoting:
            had_moved = self.table.game.turn.table_move
            self.table.reach_for(piece.color, square)
            turn = self.table.game.turn
            if had_moved and not turn.is_begun and turn.color != piece.color:
                # The arbiter took the move back, and this was the other player's hand.
                return
        if square is None or not self._may_act:
            return
        if (pawn := self.table.game.turn.promoting_pawn) and square in choices(pawn):
            # The choice is made on release, so that the pawn can still be dragged away.
            self._choosing = square
        elif grip:
            # The second click of two carries the piece, which lands where it is let go.
            is_own = piece and piece.color == self.table.game.turn.color
            over = square if is_own and square != grip.square else None
            self._take(Grip(grip.origin, grip.square, again=True, over=over))
        elif piece:
            self.adjusting = False
            self._touch(square, adjust=adjust)

    def _spare_for(self, square: chess.Square | None) -> Placed | None:
        """The queen that a press here would offer. A piece that stands here is touched first."""
        if square is None or square not in _BACK_RANKS or not self._spares or self.looking_back:
            return None
        game = self.table.game
        turn = game.with_move_made().turn if game.turn.table_move else game.turn
        victim = turn.origin_at(square)
        queen = Placed(chess.Piece(chess.QUEEN, turn.color), square)
        is_free = victim is None or (victim in turn.touches and not turn.is_own(victim))
        is_open = is_free and not (turn.table_move or turn.promoting_pawn)
        return queen if is_open and _pawns_behind(turn, queen) else None

    def _is_another_touch(self, grip: Grip, square: chess.Square | None) -> bool:
        turn = self.table.game.turn
        if self.table.hints and turn.is_settled:
            # The piece in the hand has nothing left to capture.
            return square != grip.square
        if not self._clicks_touch or square == grip.square or turn.displaced:
            return False
        # A Chess960 castling is listed as the king's move to its rook.
        return not any((m.from_square, m.to_square) == (grip.origin, square) for m in turn.legal)

    def _touch(self, square: chess.Square, *, adjust: bool) -> None:
        turn = self.table.game.turn
        origin = turn.parked_king if square == BESIDE else turn.origin_at(square)
        if origin is None:
            return
        lift_off = Put(origin, None)
        if adjust:
            self.table.act(Adjust(origin))
        elif second_step(turn) == lift_off or origin in _pawns_behind(turn, turn.new_piece):
            self.table.put(lift_off)
        else:
            self.table.act(Touch(origin))
            self._turn = self.table.game.turn.board
            if self._may_act:
                self._take(Grip(origin, square))

    def _take(self, grip: Grip) -> None:
        self.grip = grip
        self.view.lift(grip.square if grip.over is None else grip.over)

    def _release(self, square: chess.Square | None, travelled: bool) -> None:
        grip, self.grip = self.grip, None
        choosing, self._choosing = self._choosing, None
        if not self._may_act:
            return
        if grip and grip.over is not None and square != grip.over:
            self._touch(grip.over, adjust=False)
            grip, self.grip = self.grip, None
        turn = self.table.game.turn
        is_on_board = square not in (None, BESIDE)
        if choosing is not None and (pawn := self.offer or turn.promoting_pawn):
            is_dragged_away = is_on_board and choosing == pawn.square and not self.offer
            if square == choosing:
                self.promote(choices(pawn)[choosing])
            elif is_dragged_away and (origin := turn.origin_at(choosing)) is not None:
                self.table.put(Put(origin, square))
        elif grip and is_on_board and square != grip.square:
            self.table.put(Put(grip.origin, square))
        elif grip:
            travelled |= square != grip.square
            self._note_return(grip, travelled)
            # A click keeps the piece in the hand.
            is_done = travelled or grip.again
            self.grip = grip if turn.is_own(grip.origin) and not is_done else None

    def _note_return(self, grip: Grip, travelled: bool) -> None:
        was_held = time.monotonic() - grip.since > BRIEF_SECONDS
        if (travelled or was_held) and grip.square == grip.origin and self._may_act:
            self.put_back.emit(grip.origin)

    def _on_hover(self, square: chess.Square | None) -> None:
        if square != self._pointed:
            self._pointed = square
            self.follow()

    def _on_cursor(self) -> None:
        self._pointed = self.keys.square
        self.follow()

    def _on_enter(self, square: chess.Square, adjust: bool) -> None:
        self.press(square, adjust)
        self.release(square)

    def _on_key(self, event: QKeyEvent) -> bool:
        """A new piece is also chosen by its English letter."""
        pawn = self.view.picture.promoting
        for kind in choices(pawn).values() if pawn else ():
            if latin_key(event) == ord(chess.piece_symbol(kind).upper()):
                self.promote(kind)
                return True
        return False


def _pawns_behind(turn: Turn, new: Placed | None) -> list[chess.Square]:
    """The pawns that could reach the square of a new piece, legally or not."""
    moves = promotions(turn.board.pseudo_legal_moves, new) if new else ()
    return [move.from_square for move in moves]
