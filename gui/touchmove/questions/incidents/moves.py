"""The kinds of move that a hand in incidents.toml can name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import chess

from touchmove import laws
from touchmove.laws import Cause, Game, Wing
from touchmove.questions.castling import home_rooks
from touchmove.questions.positions import after

_Moves = Iterable[chess.Move]
_CASTLING_HOMES = chess.SquareSet(chess.BB_CORNERS | chess.BB_E1 | chess.BB_E8)
# After so many half-moves with no capture and no pawn move, a claim is about fifty moves.
NEAR_FIFTY = 80


def corner(color: chess.Color, wing: Wing) -> chess.Square:
    return chess.square(7 if wing is Wing.KINGSIDE else 0, 0 if color else 7)


def _quiet(board: chess.Board, origins: chess.Bitboard = chess.BB_ALL) -> _Moves:
    """Those that displace a single piece, and leave it what it was."""
    moves = board.generate_legal_moves(origins)
    return (m for m in moves if not (board.is_capture(m) or board.is_castling(m) or m.promotion))


def _others(board: chess.Board, square: chess.Square) -> _Moves:
    return _quiet(board, chess.BB_ALL & ~chess.BB_SQUARES[square])


def _barred(game: Game, *causes: Cause) -> Iterator[chess.Move]:
    """Castlings that are illegal for one of these causes, with no piece in the way."""
    board, color = game.turn.board, game.turn.color
    king = chess.E1 if color else chess.E8
    for rook, wing in home_rooks(game.turn) if board.king(color) == king else ():
        bar = laws.why_barred(board, color, wing, game.turn.losses)
        if bar and bar.cause in causes and not board.occupied & chess.between(king, rook):
            yield chess.Move(king, laws.king_target(color, wing))


def _castlings(game: Game, provided: object = True) -> _Moves:
    return game.turn.board.generate_castling_moves() if provided else ()


def _was_in_check(game: Game) -> bool:
    return any(ply.color == game.turn.color and ply.board.is_check() for ply in game.plies[-6:])


def _has_moved_a_rook(game: Game) -> bool:
    losses = (game.turn.losses.get((game.turn.color, wing)) for wing in Wing)
    return any(bar and bar.cause is Cause.ROOK_MOVED for bar in losses)


def _out_of_play(game: Game, *, is_own: bool) -> _Moves:
    """Pieces that cannot move or cannot be taken, each as a move to its own square."""
    board = game.turn.board
    pieces = chess.SquareSet(board.occupied_co[board.turn == is_own] & ~board.kings)
    in_play = chess.SquareSet(m.from_square if is_own else m.to_square for m in board.legal_moves)
    return (chess.Move(square, square) for square in pieces - in_play)


def _near_misses(game: Game) -> Iterator[chess.Move]:
    """A piece lands one square away from a move that it could have made."""
    board = game.turn.board
    moves = list(_quiet(board, ~board.kings & ~board.pawns))
    # On a scoresheet, a move that a like piece could make would look legal.
    legal = {(board.piece_type_at(move.from_square), move.to_square) for move in moves}
    for meant in moves:
        for to in chess.SquareSet(chess.BB_KING_ATTACKS[meant.to_square] & ~board.occupied):
            miss = chess.Move(meant.from_square, to)
            is_beside = chess.square_manhattan_distance(to, meant.to_square) == 1
            looks_legal = (board.piece_type_at(meant.from_square), to) in legal
            if is_beside and not looks_legal and not board.gives_check(miss):
                yield miss


def _exposing(game: Game) -> _Moves:
    board = game.turn.board
    moves = board.generate_pseudo_legal_moves(~board.kings & ~board.pawns, ~board.occupied)
    return filter(board.is_into_check, moves)


def _promotions(game: Game, *to: chess.PieceType) -> _Moves:
    board = game.turn.board
    return (m for m in board.legal_moves if m.promotion in to and not board.is_capture(m))


def _bringing(holds: Callable[[chess.Board], bool], game: Game) -> _Moves:
    board = game.turn.board
    return (move for move in board.legal_moves if holds(after(board, move)))


def _reversible(game: Game, *, loses_a_right: bool = False) -> _Moves:
    """Otherwise none is from where a right to castle could be in doubt."""
    board = game.turn.board
    if board.is_check() or board.has_legal_en_passant() or board.halfmove_clock > NEAR_FIFTY / 2:
        return ()
    moves = _quiet(board, ~board.pawns)
    if loses_a_right:
        return filter(board.is_irreversible, moves)
    return (move for move in moves if move.from_square not in _CASTLING_HOMES)


def _back(game: Game) -> _Moves:
    """The player's last move, undone."""
    last = game.moves[-2]
    return filter(game.turn.board.is_legal, [chess.Move(last.to_square, last.from_square)])


def _manoeuvres(game: Game) -> _Moves:
    board = game.turn.board
    is_fit = board.halfmove_clock >= NEAR_FIFTY and not board.is_repetition(2)
    return _quiet(board, ~board.pawns) if is_fit else ()


def _second_moves(board: chess.Board, first: chess.Move) -> _Moves:
    again = after(after(board, first), chess.Move.null())
    return _others(again, first.to_square) if again.is_valid() else ()


KINDS: dict[str, Callable[[Game], _Moves]] = {
    "any": lambda game: game.turn.board.legal_moves,
    "quiet": lambda game: _quiet(game.turn.board, ~game.turn.board.kings),
    "capture": lambda game: (
        m for m in game.turn.board.legal_moves if game.turn.board.piece_at(m.to_square)
    ),
    "en_passant": lambda game: game.turn.board.generate_legal_ep(),
    "promotion": lambda game: _promotions(game, chess.QUEEN),
    "underpromotion": lambda game: _promotions(game, chess.ROOK, chess.KNIGHT),
    "castling": _castlings,
    "castling_after_check": lambda game: _castlings(game, _was_in_check(game)),
    "castling_with_last_rook": lambda game: _castlings(game, _has_moved_a_rook(game)),
    "castling_with_attacked_rook": lambda game: (
        move for move in _castlings(game) if laws.is_rook_under_fire(game.turn.board, move)
    ),
    "castling_through_attack": lambda g: _barred(g, Cause.CROSSES_ATTACK, Cause.LANDS_IN_CHECK),
    "castling_in_check": lambda game: _barred(game, Cause.IN_CHECK),
    "castling_with_moved_king": lambda game: _barred(game, Cause.KING_MOVED),
    "castling_with_moved_rook": lambda game: _barred(game, Cause.ROOK_MOVED),
    "immovable": partial(_out_of_play, is_own=True),
    "uncapturable": partial(_out_of_play, is_own=False),
    "near_miss": _near_misses,
    "exposing_the_king": _exposing,
    "mate": partial(_bringing, chess.Board.is_checkmate),
    "stalemate": partial(_bringing, chess.Board.is_stalemate),
    "last_capture": partial(_bringing, chess.Board.is_insufficient_material),
    "reversible": _reversible,
    "losing_a_right": partial(_reversible, loses_a_right=True),
    "back": _back,
    "manoeuvre": _manoeuvres,
}
# These depend on the first move that was named in the turn.
FOLLOWING: dict[str, Callable[[chess.Board, chess.Move], _Moves]] = {
    "same_piece": lambda board, first: (
        move for move in _quiet(board, chess.BB_SQUARES[first.from_square]) if move != first
    ),
    "other_piece": lambda board, first: _others(board, first.from_square),
    # Its piece cannot take what the first move takes.
    "bystander": lambda board, first: _quiet(
        board, ~board.attackers_mask(board.turn, first.to_square) & ~board.kings
    ),
    "second_move": _second_moves,
}
