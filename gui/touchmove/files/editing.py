"""What a position that is being set up allows: castling rights and en passant squares."""

from collections.abc import Mapping

import chess

from touchmove.laws import RIGHTS, Wing, castling_rook, wing_towards


def rook_for(board: chess.Board, color: chess.Color, wing: Wing) -> chess.Square | None:
    """The rook that has this right, or else the outermost one that could be given it."""
    king = board.king(color)
    held = castling_rook(board, color, wing)
    if king is None or held is not None:
        return held
    trial = board.copy(stack=False)
    rooks = [rook for rook in board.pieces(chess.ROOK, color) if wing_towards(king, rook) is wing]
    for rook in sorted(rooks, reverse=wing is Wing.KINGSIDE):
        trial.castling_rights = chess.BB_SQUARES[rook]
        if castling_rook(trial, color, wing) == rook:
            return rook
    return None


def en_passant_squares(board: chess.Board) -> list[chess.Square]:
    """Where the player to move could take a pawn that may just have advanced two squares."""
    trial, squares = board.copy(stack=False), []
    for square in chess.SquareSet(chess.BB_RANK_6 if board.turn else chess.BB_RANK_3):
        trial.ep_square = square
        if trial.has_legal_en_passant() and not trial.status() & chess.Status.INVALID_EP_SQUARE:
            squares.append(square)
    return squares


def set_pieces(board: chess.Board, pieces: Mapping[chess.Square, chess.Piece]) -> None:
    """In ordinary chess, a king and a rook that have just come home may castle."""
    impossible = [right for right in RIGHTS if rook_for(board, *right) is None]
    board.set_piece_map(pieces)
    for right in impossible:
        if not board.chess960 and (rook := rook_for(board, *right)) is not None:
            board.castling_rights |= chess.BB_SQUARES[rook]


def drop_stale_rights(board: chess.Board) -> None:
    """Take away the castling and en passant rights that the pieces no longer bear out."""
    board.castling_rights = board.clean_castling_rights()
    if board.ep_square not in en_passant_squares(board):
        board.ep_square = None
