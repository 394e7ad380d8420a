"""What a placement shows: a move, or part of one."""

import chess
from msgspec import Struct

from touchmove.laws import Placed, Turn, acts_of, displacements, promotions, victim_of
from touchmove.laws.acts import Act, Put
from touchmove.wood.reading import EMPTY, Displaced, Placement, color_of, differing, placement


class Shape(Struct, frozen=True):
    """What the player who has the move has done. The opponent's stray pieces are left out."""

    displaced: Displaced
    # The squares of the player's pieces that are nowhere on the board.
    in_hand: frozenset[chess.Square]
    # The one legal move that stands on the board, whatever else has changed.
    move: chess.Move | None
    # Whether the player's pieces show that move and nothing else.
    is_just_the_move: bool
    # A piece on a square of promotion, while the pawn and all the others are still in place.
    new_piece: Placed | None = None


def shape_of(board: chess.Board, pieces: Placement) -> Shape:
    before = placement(board)
    changed = sorted(differing(before, pieces))
    left = [square for square in changed if color_of(before[square]) == board.turn]
    arrived = [square for square in changed if color_of(pieces[square]) == board.turn]
    move = standing_move(board, pieces)
    displaced = displacements(board, move) if move else {}
    left = [square for square in left if square not in displaced]
    arrived = [s for s in arrived if all(put.to_square != s for put in displaced.values())]
    if len(arrived) == 1 and not (left or move):
        new = Placed(chess.Piece.from_symbol(pieces[arrived[0]]), arrived[0])
        if promotions(board.pseudo_legal_moves, new):
            return Shape({}, frozenset(), None, False, new)
    is_just_the_move = move is not None and not left
    for origin in left:
        if put := _landing(origin, before[origin], arrived, pieces):
            assert put.to_square is not None
            arrived.remove(put.to_square)
            displaced[origin] = put
            if board.color_at(put.to_square) == (not board.turn):
                displaced[put.to_square] = Put(put.to_square, None)
    return Shape(displaced, frozenset(left) - displaced.keys(), move, is_just_the_move)


def standing_move(board: chess.Board, pieces: Placement) -> chess.Move | None:
    """The legal move that explains most of the changes; None if there is none, or two."""
    before = placement(board)
    changed = differing(before, pieces)
    movers = chess.SquareSet(changed) | board.kings
    found = []
    for move in board.generate_legal_moves(int(movers)) if changed else ():
        if move.to_square in changed or board.is_castling(move):
            after = placement(board, displacements(board, move))
            if all(pieces[square] == after[square] for square in differing(before, after)):
                found.append(move)
    # The rook's half of castling is a legal move too, but not while the king is away.
    halves = [
        put
        for castling in board.generate_castling_moves(int(chess.SquareSet(changed)))
        for put in displacements(board, castling).values()
        if put.from_square != castling.from_square
    ]
    others = [move for move in found if Put(move.from_square, move.to_square) not in halves]
    best = list(filter(board.is_castling, found)) or others
    return best[0] if len(best) == 1 else None


def puts_to(turn: Turn, displaced: Displaced, move: chess.Move | None) -> list[Act]:
    """The releases that bring the turn's table to `displaced`, in the most innocent order."""
    board = turn.board
    if move and not turn.displaced and displaced == displacements(board, move):
        return acts_of(board, move)
    back = [Put(origin, origin) for origin in turn.displaced if origin not in displaced]
    taken = {put.to_square for put in displaced.values()}
    new = [
        put
        for origin, put in displaced.items()
        if turn.displaced.get(origin) != put and (put.to_square is not None or origin not in taken)
    ]
    new.sort(key=lambda put: put.from_square != board.king(board.turn))
    return [*sorted([*back, *new], key=lambda put: not turn.is_own(put.from_square))]


def may_be_taken(board: chess.Board, displaced: Displaced, victim: chess.Square) -> bool:
    """Whether a displaced piece may only be on its way to capture on this square."""
    for move in board.generate_legal_captures(int(chess.SquareSet(displaced))):
        now = displaced[move.from_square].to_square
        if now is not None and victim_of(board, move) == victim:
            way = chess.SquareSet.between(move.from_square, victim)
            if now in way or chess.square_distance(now, victim) <= 1:
                return True
    return False


def is_half_a_move(board: chess.Board, displaced: Displaced) -> bool:
    """Whether this is how a castling, an en passant capture or a promotion begins."""
    done = {(origin, put.to_square) for origin, put in displaced.items()}
    return any(
        done <= {(origin, put.to_square) for origin, put in displacements(board, move).items()}
        for move in board.legal_moves
    )


def _landing(
    origin: chess.Square, letter: str, arrived: list[chess.Square], pieces: Placement
) -> Put | None:
    for square in sorted(arrived, key=lambda square: chess.square_distance(origin, square)):
        if pieces[square] == letter:
            return Put(origin, square)
    if letter in "Pp":
        for square in arrived:
            if chess.square_rank(square) in (0, 7) and pieces[square] not in f"Kk{EMPTY}":
                return Put(origin, square, chess.Piece.from_symbol(pieces[square]).piece_type)
    return None
