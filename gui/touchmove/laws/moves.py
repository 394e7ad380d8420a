"""Article 3: where a legal move leaves each piece, and why another move is illegal."""

from collections.abc import Iterable, Iterator

import chess

from touchmove.laws.acts import Act, Put
from touchmove.laws.castling import (
    Losses,
    Placed,
    Wing,
    castling_rook,
    king_target,
    placed,
    rook_target,
    why_barred,
    wing_towards,
)
from touchmove.laws.rulings import Reason, Ruling


def legal_moves(board: chess.Board) -> Iterator[chess.Move]:
    """Also after an illegal move: no king is taken, and a pawn jumps only from its second rank."""
    strays = board.pawns & chess.BB_BACKRANKS
    targets = chess.BB_ALL & ~board.pieces_mask(chess.KING, not board.turn)
    for move in board.generate_legal_moves(to_mask=targets):
        is_jump = abs(move.to_square - move.from_square) == 16
        if not (is_jump and strays & chess.BB_SQUARES[move.from_square]):
            yield move


def castling_tried(
    board: chess.Board, from_square: chess.Square, to_square: chess.Square | None
) -> Wing | None:
    """The wing, if this is the king's jump in castling and can be nothing else."""
    if to_square is None or from_square != board.king(board.turn):
        return None
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    if not board.chess960:
        home &= chess.BB_FILE_E
    if not home & chess.BB_SQUARES[from_square] or abs(to_square - from_square) < 2:
        return None
    return next((wing for wing in Wing if king_target(board.turn, wing) == to_square), None)


def castling_barred(board: chess.Board, wing: Wing, losses: Losses) -> Ruling:
    bar = why_barred(board, board.turn, wing, losses)
    return Ruling(Reason.CASTLING_BARRED, board.turn, wing=wing, bar=bar)


def why_illegal(
    board: chess.Board, from_square: chess.Square, to_square: chess.Square, losses: Losses
) -> Ruling:
    """Explain an illegal move by the piece on `from_square`."""
    color, piece = board.turn, placed(board, from_square)

    def because(reason: Reason, other: Placed | None = None) -> Ruling:
        return Ruling(reason, color, piece, other, to_square)

    if piece.piece.color != color:
        return because(Reason.NOT_YOUR_PIECE)
    if wing := castling_tried(board, from_square, to_square):
        return castling_barred(board, wing, losses)
    if board.color_at(to_square) == color:
        return because(Reason.OWN_PIECE, placed(board, to_square))
    if to_square == board.king(not color):
        return because(Reason.KING_TAKEN)

    moves = board.generate_pseudo_legal_moves(chess.BB_SQUARES[from_square])
    if move := next((m for m in moves if m.to_square == to_square), None):
        after = board.copy(stack=False)
        after.push(move)
        king = after.king(color)
        for attacker in after.attackers(not color, king) if king is not None else ():
            return because(Reason.KING_EXPOSED, placed(after, attacker))
        is_stray = board.pawns & chess.BB_BACKRANKS & chess.BB_SQUARES[from_square]
        return because(Reason.WRONG_WAY if is_stray else Reason.WRONG_PROMOTION)

    alone = chess.BaseBoard.empty()
    alone.set_piece_at(from_square, piece.piece)
    if to_square in alone.attacks(from_square):
        between = chess.SquareSet.between(from_square, to_square) & board.occupied
        for square in sorted(between, key=lambda s: abs(s - from_square)):
            return because(Reason.PATH_BLOCKED, placed(board, square))
    return because(Reason.WRONG_WAY)


def promotions(moves: Iterable[chess.Move], new: Placed) -> list[chess.Move]:
    """Those of the moves that bring this new piece to its square."""
    return [m for m in moves if (m.to_square, m.promotion) == (new.square, new.piece.piece_type)]


def wing_of(castling: chess.Move) -> Wing:
    return wing_towards(castling.from_square, castling.to_square)


def rook_of(board: chess.Board, castling: chess.Move) -> chess.Square:
    rook = castling_rook(board, board.turn, wing_of(castling))
    assert rook is not None
    return rook


def victim_of(board: chess.Board, move: chess.Move) -> chess.Square | None:
    if board.is_en_passant(move):
        return chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return move.to_square if board.color_at(move.to_square) == (not board.turn) else None


def displacements(board: chess.Board, move: chess.Move) -> dict[chess.Square, Put]:
    """Where a legal move leaves each piece that it displaces, the moving piece first."""
    puts = [Put.of(move)]
    if board.is_castling(move):
        king = Put(move.from_square, king_target(board.turn, wing_of(move)))
        puts = [king, Put(rook_of(board, move), rook_target(board.turn, wing_of(move)))]
    elif (victim := victim_of(board, move)) is not None:
        puts.append(Put(victim, None))
    return {put.from_square: put for put in puts if put.from_square != put.to_square}


def acts_of(board: chess.Board, move: chess.Move) -> list[Act]:
    """How a careful player makes a legal move, short of pressing the clock."""
    steps = displacements(board, move)
    if board.chess960 and board.is_castling(move):
        king, rook = move.from_square, move.to_square
        place_king = Put(king, king_target(board.turn, wing_of(move)))
        return [Put(king, rook), *([steps[rook]] if rook in steps else []), place_king]
    return [put for origin, put in steps.items() if origin != move.to_square]
