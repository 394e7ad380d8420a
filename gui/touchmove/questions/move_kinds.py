"""The kinds of move that a drill, or a hand in incidents.toml, can ask for by name."""

from collections.abc import Iterable, Iterator

import chess

from touchmove import laws
from touchmove.laws import Cause, Game, Turn, Wing
from touchmove.questions.positions import after

_NO_MOVE = chess.Move.null()
# After so many half-moves with no capture and no pawn move, a claim is about fifty moves.
NEAR_FIFTY = 80


def moves_of_kind(name: str, game: Game, first: chess.Move = _NO_MOVE) -> list[chess.Move]:
    """Some kinds depend on the `first` move that was named in this turn."""
    turn, board = game.turn, game.turn.board
    legal = list(board.legal_moves)
    origins, targets = [m.from_square for m in legal], [m.to_square for m in legal]
    plain = (m for m in legal if not (board.is_zeroing(m) or board.is_castling(m)))
    captures = (m for m in legal if laws.victim_of(board, m) == m.to_square and not m.promotion)
    promotions = (m for m in legal if not board.is_capture(m) and m.promotion)
    castlings = filter(board.is_castling, legal)
    standard = (m for m in castlings if not board.chess960)
    to_empty = board.generate_pseudo_legal_moves(~board.kings & ~board.pawns, ~board.occupied)
    takers = board.attackers_mask(turn.color, first.to_square)
    was_in_check = any(p.color == turn.color and p.board.is_check() for p in game.plies[-6:])
    may_repeat = not (board.is_check() or board.has_legal_en_passant())
    reversible = (m for m in plain if may_repeat and board.halfmove_clock <= NEAR_FIFTY / 2)
    is_manoeuvring = board.halfmove_clock >= NEAR_FIFTY and not board.is_repetition(2)
    # They are all lazy, so only the one that is named is worked out.
    kinds: dict[str, Iterable[chess.Move]] = {
        "any": legal,
        "quiet": _quiet(board, ~board.kings),
        "plain": plain,
        "pawn_move": (m for m in board.generate_legal_moves(board.pawns) if not m.promotion),
        "with_a_twin": (m for m in legal if _has_a_twin(board, m)),
        "out_of_check": legal if board.is_check() else (),
        "capture": captures,
        "only_capture": (m for m in captures if targets.count(m.to_square) == 1),
        "en_passant": board.generate_legal_ep(),
        "any_promotion": (m for m in legal if m.promotion),
        "promotion": (m for m in promotions if m.promotion == chess.QUEEN),
        "underpromotion": (m for m in promotions if m.promotion in (chess.ROOK, chess.KNIGHT)),
        "castling": castlings,
        "standard_castling": standard,
        "short_castling": filter(board.is_kingside_castling, standard),
        "long_castling": filter(board.is_queenside_castling, standard),
        "chess960_castling": castlings if board.chess960 else (),
        "castling_after_check": castlings if was_in_check else (),
        "castling_with_last_rook": castlings if has_moved_a_rook(game) else (),
        "castling_with_attacked_rook": (m for m in castlings if laws.is_rook_under_fire(board, m)),
        "mate": (m for m in legal if after(board, m).is_checkmate()),
        "stalemate": (m for m in legal if after(board, m).is_stalemate()),
        "last_capture": (m for m in captures if after(board, m).is_insufficient_material()),
        # None is from where a right to castle could be in doubt.
        "reversible": (m for m in reversible if m.from_square not in turn.homes),
        "losing_a_right": filter(board.is_irreversible, reversible),
        "back": (m for m in legal if game.moves[-2] == chess.Move(m.to_square, m.from_square)),
        "manoeuvre": plain if is_manoeuvring else (),
        "same_piece": (m for m in _quiet(board, 1 << first.from_square) if m != first),
        "other_piece": _quiet(board, ~(1 << first.from_square)),
        # Its piece cannot take what the first move takes.
        "bystander": _quiet(board, ~takers & ~board.kings),
        # The rest are illegal.
        "castling_through_attack": _barred(turn, Cause.CROSSES_ATTACK, Cause.LANDS_IN_CHECK),
        "castling_in_check": _barred(turn, Cause.IN_CHECK),
        "castling_with_moved_king": _barred(turn, Cause.KING_MOVED),
        "castling_with_moved_rook": _barred(turn, Cause.ROOK_MOVED),
        "near_miss": _near_misses(board),
        "exposing_the_king": filter(board.is_into_check, to_empty),
        "second_move": _second_moves(board, first),
        "immovable": _out_of_play(board, turn.color, origins),
        "uncapturable": _out_of_play(board, not turn.color, targets),
    }
    return list(kinds[name])


def home_rooks(turn: Turn) -> list[tuple[chess.Square, Wing]]:
    return [(rook, turn.wing(rook)) for rook in turn.homes if turn.is_home_rook(rook)]


def corner(color: chess.Color, wing: Wing) -> chess.Square:
    return chess.square(7 if wing is Wing.KINGSIDE else 0, 0 if color else 7)


def has_moved_a_rook(game: Game) -> bool:
    losses = (game.turn.losses.get((game.turn.color, wing)) for wing in Wing)
    return any(bar and bar.cause is Cause.ROOK_MOVED for bar in losses)


def _quiet(board: chess.Board, origins: chess.Bitboard) -> Iterator[chess.Move]:
    """Those that displace a single piece, and leave it what it was."""
    moves = board.generate_legal_moves(origins)
    return (m for m in moves if not (board.is_capture(m) or board.is_castling(m) or m.promotion))


def _has_a_twin(board: chess.Board, move: chess.Move) -> bool:
    """Whether another piece of its kind could go to the same square."""
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    rivals = board.generate_legal_moves(board.pieces_mask(kind, board.turn), 1 << move.to_square)
    return kind != chess.PAWN and len(list(rivals)) > 1


def _barred(turn: Turn, *causes: Cause) -> Iterator[chess.Move]:
    """Castlings that are illegal for one of these causes, with no piece in the way."""
    board, king = turn.board, turn.king
    for rook, wing in () if board.chess960 else home_rooks(turn):
        bar = laws.why_barred(board, turn.color, wing, turn.losses)
        if bar and bar.cause in causes and not board.occupied & chess.between(king, rook):
            yield chess.Move(king, laws.king_target(turn.color, wing))


def _near_misses(board: chess.Board) -> Iterator[chess.Move]:
    """A piece lands one square away from a move that it could have made."""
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


def _second_moves(board: chess.Board, first: chess.Move) -> Iterator[chess.Move]:
    again = after(after(board, first), _NO_MOVE)
    if again.is_valid():
        yield from _quiet(again, ~(1 << first.to_square))


def _out_of_play(
    board: chess.Board, color: chess.Color, in_play: list[chess.Square]
) -> Iterator[chess.Move]:
    """That side's other pieces, each as a move to its own square."""
    pieces = chess.SquareSet(board.occupied_co[color] & ~board.kings)
    return (chess.Move(square, square) for square in pieces if square not in in_play)
