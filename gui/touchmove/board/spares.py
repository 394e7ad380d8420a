"""A promotion that begins with its new piece, as it looks, so that the board gives nothing away."""

import chess

from touchmove.laws import Game, Placed, Turn, promotions


def pawns_behind(turn: Turn, new: Placed | None) -> list[chess.Square]:
    """The pawns that could reach the square of a new piece, legally or not."""
    moves = promotions(turn.board.pseudo_legal_moves, new) if new else ()
    return [move.from_square for move in moves]


def new_piece_on(game: Game, square: chess.Square) -> Placed | None:
    """A queen, if one could be put here next. A piece that stands here must be touched first."""
    if square not in chess.SQUARES or not chess.BB_SQUARES[square] & chess.BB_BACKRANKS:
        return None
    turn = game.turn
    if turn.table_move:
        turn = game.with_move_made().turn
    victim, queen = turn.origin_at(square), Placed(chess.Piece(chess.QUEEN, turn.color), square)
    is_free = victim is None or (victim in turn.touches and not turn.is_own(victim))
    is_open = is_free and not (turn.table_move or turn.promoting_pawn)
    return queen if is_open and pawns_behind(turn, queen) else None
