"""Moves as the players have written them."""

from collections.abc import Iterable

import chess

from touchmove.i18n import tr
from touchmove.laws import Ply
from touchmove.laws.acts import Put
from touchmove.wording.pieces import numbered_move, player_name

# After fewer half-moves than this with no capture or pawn move, no draw is near.
_LONG_QUIET = 40


def numbered(plies: Iterable[Ply]) -> str:
    words, expected = [], None
    for ply in plies:
        board = ply.board
        follows = board.ply() == expected
        if expected is not None and not follows:
            words.append("…")
        # A line is never broken between a move and its number.
        move = written(ply)
        words.append(
            move if follows and not board.turn else numbered_move(board.ply(), move, "\xa0")
        )
        expected = board.ply() + 1
    return " ".join(words)


def before_the_sheet(board: chess.Board) -> str:
    """For a game whose moves are given only from this position on."""
    if not board.ply():
        return ""
    ply = board.ply() - board.halfmove_clock - 1
    if board.halfmove_clock > _LONG_QUIET and ply >= 0:
        return tr(
            "Before these moves, the last capture or pawn move was move {number} by {player}.",
            number=ply // 2 + 1,
            player=player_name(not ply % 2),
        )
    return tr("Nothing before these moves matters.")


def written(ply: Ply) -> str:
    """As a player writes it, so that an illegal move looks like any other."""
    return ply.san.rstrip("+#") if ply.move else _as_written(ply.board, ply.puts[0], len(ply.puts))


def _as_written(board: chess.Board, put: Put, displaced: int) -> str:
    piece_type = board.piece_type_at(put.from_square) or chess.PAWN
    if put.to_square is None:
        return "?"
    if piece_type == chess.KING and displaced > 1 and not board.piece_at(put.to_square):
        return "O-O" if put.to_square > put.from_square else "O-O-O"
    takes = "x" if board.piece_at(put.to_square) else ""
    letter = chess.piece_symbol(piece_type).upper()
    if piece_type == chess.PAWN:
        letter = chess.square_name(put.from_square)[0] if takes else ""
    return f"{letter}{takes}{chess.square_name(put.to_square)}"
