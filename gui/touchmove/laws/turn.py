"""One turn: the position when it began, the pieces touched and the pieces displaced."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.i18n import InputError, tr
from touchmove.laws.acts import Put
from touchmove.laws.castling import Losses, Placed, Wing, king_target, placed, wing_towards
from touchmove.laws.moves import displacements, legal_moves, promotions, rook_of, wing_of
from touchmove.laws.regulations import Regulations
from touchmove.laws.rulings import Reason, Ruling

_FREE = Reason.UNTOUCHED, Reason.CANNOT_MOVE, Reason.CANNOT_CAPTURE, Reason.KING_HAS_NO_MOVE


class Turn(Struct, frozen=True, eq=False, dict=True):
    """The board is shared between states, so nothing may push a move on it."""

    board: chess.Board
    rules: Regulations
    losses: Losses
    # The squares on which the kings and rooks began the game.
    homes: chess.SquareSet
    legal: frozenset[chess.Move]
    # The moves that the touches still allow, and the reason.
    allowed: frozenset[chess.Move]
    duty: Ruling
    touches: tuple[chess.Square, ...] = ()
    # Where each displaced piece is now, by its square when the turn began.
    displaced: Mapping[chess.Square, Put] = {}
    was_displaced: bool = False
    two_hands: bool = False
    # What an accident returns to.
    before_last_touch: "Turn | None" = None
    # Whether the last piece touched left its square, which is then no accident.
    carried: bool = False
    # Pieces knocked over, with None, or on to another square.
    knocked: Mapping[chess.Square, chess.Square | None] = {}
    # How often a move that broke Article 4 has been taken back.
    refusals: int = 0
    # The move of a draw claim that failed.
    declared: chess.Move | None = None
    # The piece that was put on the square of promotion, while its pawn is still on the board.
    new_piece: Placed | None = None
    # Whether a piece was touched with no arbiter there, so that he cannot know the duty.
    touched_unseen: bool = False

    @classmethod
    def begin(
        cls, board: chess.Board, rules: Regulations, losses: Losses, homes: chess.SquareSet
    ) -> Self:
        legal = frozenset(legal_moves(board))
        return cls(board, rules, losses, homes, legal, legal, Ruling(Reason.UNTOUCHED, board.turn))

    @property
    def color(self) -> chess.Color:
        return self.board.turn

    @property
    def is_bound(self) -> bool:
        return self.duty.reason not in _FREE

    @property
    def remedy(self) -> Ruling:
        return Ruling(Reason.REMEDY, self.color, duty=self.duty)

    @property
    def king(self) -> chess.Square:
        """The square of the player's king when the turn began."""
        return chess.msb(self.board.pieces_mask(chess.KING, self.color))

    @cached_property
    def table(self) -> dict[chess.Square, Placed]:
        """What stands on the board now, by its square when the turn began."""
        table = {square: Placed(piece, square) for square, piece in self.board.piece_map().items()}
        for origin, put in self.displaced.items():
            piece = table.pop(origin).piece
            if put.to_square is not None:
                new = chess.Piece(put.promotion or piece.piece_type, piece.color)
                table[origin] = Placed(new, put.to_square)
        for origin, square in self.knocked.items():
            if square is not None:
                table[origin] = Placed(table[origin].piece, square)
        return table

    @property
    def is_begun(self) -> bool:
        """Whether the hand has changed anything on the board."""
        return bool(self.displaced or self.new_piece)

    @property
    def misplaced(self) -> tuple[Put, ...]:
        """The pieces that were knocked on to another square."""
        return tuple(Put(origin, to) for origin, to in self.knocked.items() if to is not None)

    @property
    def may_be_accident(self) -> bool:
        """Article 4.2.2: only a bare touch can be one, before any piece has been moved."""
        return self.before_last_touch is not None and not (self.was_displaced or self.carried)

    @cached_property
    def table_move(self) -> chess.Move | None:
        """The legal move that the table shows in full, allowed or not."""
        # In Chess960 the king may castle without leaving its square.
        movers = {*self.displaced, self.king} if self.displaced else set()
        moves = (move for move in self.legal if move.from_square in movers)
        return next((m for m in moves if displacements(self.board, m) == self.displaced), None)

    @cached_property
    def made(self) -> chess.Move | None:
        """The allowed move that the table shows in full (Article 4.7)."""
        return self.table_move if self.table_move in self.allowed else None

    @property
    def shows_breach(self) -> bool:
        """Whether the table shows a legal move that Article 4 does not allow."""
        return self.table_move is not None and self.made is None

    @property
    def has_moved(self) -> bool:
        """Whether a legal move has been made. Taking the piece away again does not unmake it."""
        is_final = self.duty.reason in (Reason.RELEASED, Reason.PIECE_CHOSEN)
        if self.table_move or self.new_piece or not is_final or len(self.allowed) > 1:
            return self.table_move is not None
        [move] = self.allowed
        return not (self.board.is_castling(move) or self.board.is_en_passant(move))

    @property
    def is_settled(self) -> bool:
        """Whether a move is made and cannot still turn into castling."""
        return self.made is not None and len(self.allowed) == 1

    @property
    def looks_like_half_a_castling(self) -> bool:
        """As when the rook has gone first, to the square where castling would put it."""
        castlings = (displacements(self.board, m) for m in self.legal if self.board.is_castling(m))
        return bool(self.displaced) and any(self.displaced.items() < c.items() for c in castlings)

    @property
    def parked_king(self) -> chess.Square | None:
        """The square of the player's king, if it waits beside the board."""
        return self.king if self.displaced.get(self.king) == Put(self.king, None) else None

    @cached_property
    def next_step(self) -> Put | None:
        """What is left to do of a castling, an en passant capture or a promotion."""
        if self.new_piece:
            pawns = self.pawns_to_lift
            return Put(pawns[0], None) if len(pawns) == 1 else None
        moves = [m for m in self.allowed if m != self.made] if self.displaced else []
        if len(moves) != 1:
            return None
        steps = displacements(self.board, moves[0])
        left = [put for origin, put in steps.items() if self.displaced.get(origin) != put]
        if (king := self.parked_king) is not None and self.board.is_castling(moves[0]):
            target = king_target(self.color, wing_of(moves[0]))
            left = [*(put for put in left if put.from_square != king), Put(king, target)]
        return left[0] if left else None

    @property
    def pawns_to_lift(self) -> list[chess.Square]:
        """The pawns that are allowed to become the new piece."""
        moves = promotions(self.allowed, self.new_piece) if self.new_piece else ()
        return sorted(move.from_square for move in moves)

    @property
    def unreplaced_pawn(self) -> Put | None:
        """A pawn that has legally reached the last rank, and waits for its new piece."""
        bare = {Put(move.from_square, move.to_square) for move in self.legal if move.promotion}
        return next((put for put in self.displaced.values() if put in bare), None)

    @property
    def promoting_pawn(self) -> Placed | None:
        """The player's pawn that was just put on the last rank, whether legally or not."""
        pawn, last_rank = chess.Piece(chess.PAWN, self.color), 7 if self.color else 0
        moved = (self.table[origin] for origin in self.displaced if origin in self.table)
        pawns = (now for now in moved if now.piece == pawn)
        return next((now for now in pawns if chess.square_rank(now.square) == last_rank), None)

    def piece(self, origin: chess.Square) -> Placed:
        """Raises InputError if no piece stood there."""
        if self.board.piece_at(origin):
            return placed(self.board, origin)
        message = tr(
            "There was no piece on {square} when this turn began. A piece is named by "
            "the square where it stood then.",
            square=chess.square_name(origin),
        )
        raise InputError(message)

    def origin_at(self, square: chess.Square | None) -> chess.Square | None:
        """The name of the piece that stands on this square now."""
        return next((origin for origin, now in self.table.items() if now.square == square), None)

    def is_own(self, origin: chess.Square) -> bool:
        return self.board.color_at(origin) == self.color

    def is_home_rook(self, origin: chess.Square) -> bool:
        """Whether this is the player's rook, and both it and the king are on their home squares."""
        back_rank = chess.BB_RANK_1 if self.color else chess.BB_RANK_8
        home = self.homes & back_rank & self.board.occupied_co[self.color]
        # The king's home lies between its rooks', unless it has wandered on to one of those.
        at_home = self.king in home and (self.board.chess960 or self.king in (chess.E1, chess.E8))
        return at_home and origin in home & self.board.rooks

    def wing(self, rook: chess.Square) -> Wing:
        return wing_towards(self.king, rook)

    def involves(self, move: chess.Move) -> set[chess.Square]:
        """The player's own pieces that take part in a move."""
        if self.board.is_castling(move):
            return {move.from_square, rook_of(self.board, move)}
        return {move.from_square}

    def narrowed(self, moves: Iterable[chess.Move], ruling: Ruling) -> Self | None:
        """Bound to those of `moves` that are still allowed; None if there are none."""
        left = self.allowed.intersection(moves)
        return replace(self, allowed=left, duty=ruling) if left else None

    def untouched(self) -> Self:
        return self.begin(self.board, self.rules, self.losses, self.homes)

    def restored(self) -> Self:
        """With every piece back on its square, and every touch still binding."""
        return replace(
            self, displaced={}, two_hands=False, before_last_touch=None, knocked={}, new_piece=None
        )
