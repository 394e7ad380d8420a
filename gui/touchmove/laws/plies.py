"""A ply holds the displacements that were made, and a legal move only if there was one."""

from collections.abc import Iterator

import chess
from msgspec import Struct

from touchmove.laws.acts import Put, make_act
from touchmove.laws.castling import Losses, Played, rights_lost
from touchmove.laws.moves import displacements

# Article 9.6.2 ends a game after so many plies, so no longer history can bear on a repetition.
LONGEST_HISTORY = 150


class Ply(Struct, frozen=True):
    """What was played, with the position and the lost castling rights before it."""

    # It has no move stack.
    board: chess.Board
    losses: Losses
    played: Played
    san: str
    # Article 6.2.1: by a press of the clock, or by the player's next move.
    is_completed: bool = True
    # The increment, and any new period's time, that completing it added to the clock.
    earned: float = 0

    @property
    def color(self) -> chess.Color:
        return self.board.turn

    @property
    def move(self) -> chess.Move | None:
        return self.played if isinstance(self.played, chess.Move) else None

    @property
    def puts(self) -> tuple[Put, ...]:
        if isinstance(self.played, chess.Move):
            return tuple(displacements(self.board, self.played).values())
        return self.played


def play(board: chess.Board, losses: Losses, played: Played) -> tuple[Ply, Losses]:
    """Change the board by one ply. Raises LookupError if a displacement names no piece."""
    before, lost = board.copy(stack=False), rights_lost(board, played)
    if isinstance(played, chess.Move):
        san = board.san_and_push(played)
    else:
        san = " ".join(_written_out(board, played)) or "--"
        _displace(board, played)
    return Ply(before, losses, played, san), {**losses, **lost} if lost else losses


def with_history(board: chess.Board) -> chess.Board:
    """A copy with the moves that could bear on a repetition: none before a capture or pawn move."""
    return board.copy(stack=min(board.halfmove_clock + 1, LONGEST_HISTORY))


def _displace(board: chess.Board, puts: tuple[Put, ...]) -> None:
    pieces = board.piece_map()
    lifted = [(put, pieces.pop(put.from_square)) for put in puts]
    rights = board.clean_castling_rights()
    board.push(chess.Move.null())
    for put, piece in lifted:
        rights &= ~chess.BB_SQUARES[put.from_square]
        if piece.piece_type == chess.KING:
            rights &= ~(chess.BB_RANK_1 if piece.color else chess.BB_RANK_8)
        if piece.piece_type == chess.PAWN or put.to_square is None:
            board.halfmove_clock = 0
        if put.to_square is not None:
            pieces[put.to_square] = chess.Piece(put.promotion or piece.piece_type, piece.color)
    board.set_piece_map(pieces)
    board.clear_stack()
    board.castling_rights = rights
    home, step = (6, -8) if board.turn else (1, 8)
    for put, piece in lifted:
        is_jump = put.from_square // 8 == home and put.to_square == put.from_square + 2 * step
        if is_jump and piece == chess.Piece(chess.PAWN, not board.turn):
            crossed = put.from_square + step
            board.ep_square = None if crossed in pieces or put.promotion else crossed


def _written_out(board: chess.Board, puts: tuple[Put, ...]) -> Iterator[str]:
    """Such as `Ng1-g3`, `Bc4xf8` or `Ke1-g1 Rh1-f1`."""
    targets = {put.to_square for put in puts}
    taken = {put.from_square for put in puts if put.to_square is None}
    for put in puts:
        if put.from_square not in taken & targets:
            letter = str(board.piece_at(put.from_square)).upper().replace("P", "")
            yield letter + make_act(put).replace("-", "x" if put.to_square in taken else "-")
