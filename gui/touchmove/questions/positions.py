"""Made-up positions, with the moves that led to them."""

from collections.abc import Iterable
from enum import Enum, auto
from random import Random

import chess
from chess import Board, Move

from touchmove.laws import Game
from touchmove.play import novice
from touchmove_resources import ROOT

# One to a line. A change to them changes the questions that a seed gives.
OPENINGS = (ROOT / "openings.txt").read_text("utf-8").splitlines()
_MOVES_WEIGHED = 8


class Motif(Enum):
    """What a position should lean towards. Whether it has worked is for the Laws to say."""

    # Middlegames in which the player may still hope to castle.
    MIDDLEGAME = auto()
    OPEN_FILES = auto()
    KING_TRIP = auto()
    ROOK_TRIP = auto()
    EARLIER_CHECK = auto()
    CHECK = auto()
    PIN = auto()
    EN_PASSANT = auto()
    PROMOTION = auto()
    CHESS960 = auto()
    # Games from their first move.
    CRAMPED = auto()
    OPENING = auto()
    WRONG_ARRAY = auto()
    # Endings.
    ENDING = auto()
    NEAR_FIFTY = auto()
    NEAR_SEVENTY_FIVE = auto()
    AGAINST_KING = auto()
    AGAINST_KNIGHT = auto()
    AGAINST_PAWN = auto()


_FROM_THE_START = Motif.CRAMPED, Motif.OPENING, Motif.WRONG_ARRAY
_CHESS960_HOMES = ["afh", "bfg", "agh", "aef", "bcg", "cdh", "deg", "abe", "bdg"]
_WRONG_ARRAYS = ["rnbkqbnr", "rnbkqbnr", "rbnqknbr", "rbnkqnbr"]
# The player's pieces, and in small letters the opponent's, besides the kings.
_LEVEL = "Rr Rr Bn Nb RBrn RNrn Qq"
_ENDINGS = {
    Motif.ENDING: _LEVEL,
    Motif.NEAR_FIFTY: _LEVEL,
    Motif.NEAR_SEVENTY_FIVE: _LEVEL,
    Motif.AGAINST_KING: "Q R QP RP",
    Motif.AGAINST_KNIGHT: "Rn Qn PPn",
    Motif.AGAINST_PAWN: "Np Bp",
}
_HALFMOVES = {Motif.NEAR_FIFTY: 82, Motif.NEAR_SEVENTY_FIVE: 134}
_EDGE = chess.BB_BACKRANKS | chess.BB_FILE_A | chess.BB_FILE_H


def after(board: Board, move: Move) -> Board:
    then = board.copy(stack=False)
    then.push(move)
    return then


def sensible_move(board: Board, rng: Random, among: Iterable[Move]) -> Move | None:
    """The novice's choice of these legal moves. For speed he sees the captures and a few more."""
    seen = sorted(among, key=lambda move: rng.random() - board.is_capture(move))[:_MOVES_WEIGHED]
    return novice.choose(board.copy(stack=False), seen, rng).move if seen else None


def made_up(rng: Random, motif: Motif) -> Game | None:
    """None if this try came to nothing."""
    if motif is Motif.WRONG_ARRAY:
        board, plies = _wrong_array(rng), rng.randrange(8, 28)
    elif motif in _FROM_THE_START:
        board, plies = _opening(rng, is_early=motif is Motif.CRAMPED), rng.randrange(4)
    else:
        board = _ending(rng, motif) if motif in _ENDINGS else _middlegame(rng, motif)
        # So far White is the player. The opponent moves first, and last.
        board.turn, plies = chess.BLACK, 5
        board = board.mirror() if rng.random() < 0.5 else board
        if not board.is_valid() or board.is_check() or _has_a_loose_piece(board):
            return None
    for left in range(plies, 0, -1):
        fitting = (move for move in board.legal_moves if _fits(board, move, motif, left))
        if (move := sensible_move(board, rng, fitting)) is None:
            return None
        board.push(move)
    return Game.start(board.root(), moves=board.move_stack)


def _opening(rng: Random, *, is_early: bool = False) -> Board:
    board, plies = Board(), rng.randrange(4, 10) if is_early else rng.randrange(10, 28)
    for san in rng.choice(OPENINGS).split()[:plies]:
        board.push_san(san)
    return board


def _wrong_array(rng: Random) -> Board:
    array = rng.choice(_WRONG_ARRAYS)
    black, white = rng.choice([(array, array), (array, "rnbqkbnr"), ("rnbqkbnr", array)])
    board = Board(f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{white.upper()} w KQkq")
    board.castling_rights = board.clean_castling_rights()
    return board


def _middlegame(rng: Random, motif: Motif) -> Board:
    """An opening after some exchanges, with White's king and rooks back at home."""
    source, board = _opening(rng), Board.empty(chess960=motif is Motif.CHESS960)
    homes = [*map(chess.FILE_NAMES.index, rng.choice(_CHESS960_HOMES) if board.chess960 else "aeh")]
    files = rng.sample(chess.BB_FILES, 4 if motif is Motif.OPEN_FILES else 2)
    gone = source.pawns & sum(files)
    gone |= source.occupied_co[chess.WHITE] & (source.kings | source.rooks)
    for pieces in source.knights, source.bishops, source.queens:
        if rng.random() < 0.25 or chess.SquareSet(homes) & pieces:
            gone |= pieces
    board.set_piece_map(source.piece_map(mask=~gone))
    for square, symbol in zip(homes, "RKR", strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    if rank := {Motif.PROMOTION: chess.BB_RANK_7, Motif.EN_PASSANT: chess.BB_RANK_5}.get(motif):
        board.set_piece_at(chess.lsb(files[0] & rank), chess.Piece(chess.PAWN, chess.WHITE))
    board.castling_rights = board.rooks & chess.BB_RANK_1
    board.fullmove_number = rng.randrange(12, 25)
    return board


def _ending(rng: Random, motif: Motif) -> Board:
    board, is_level = Board.empty(), _ENDINGS[motif] == _LEVEL
    if is_level:
        source, files = _opening(rng), rng.sample(chess.BB_FILES, 4)
        board.set_piece_map(source.piece_map(mask=source.pawns & sum(files)))
    board.halfmove_clock = _HALFMOVES.get(motif, 0)
    board.fullmove_number = rng.randrange(40, 60) + board.halfmove_clock // 2
    for piece in map(chess.Piece.from_symbol, "kK" + rng.choice(_ENDINGS[motif].split())):
        squares = ~chess.SquareSet(board.occupied)
        if piece.piece_type == chess.PAWN:
            squares -= chess.BB_BACKRANKS
        elif piece.piece_type == chess.KING and motif is Motif.AGAINST_KING:
            # The lone king has been driven to the edge, so mate is often near.
            lone = board.king(chess.BLACK)
            squares &= _EDGE if lone is None else chess.BB_KNIGHT_ATTACKS[lone]
        elif is_level:
            squares &= range(32) if piece.color else range(32, 64)
        board.set_piece_at(rng.choice(list(squares)), piece)
    return board


def _has_a_loose_piece(board: Board) -> bool:
    """Nobody leaves one where it can be taken for nothing."""
    men, attackers = board.piece_map(mask=~board.pawns & ~board.kings), board.attackers
    return any(attackers(not p.color, s) and not attackers(p.color, s) for s, p in men.items())


def _fits(board: Board, move: Move, motif: Motif, left: int) -> bool:
    """Whether it may be played with so many plies left. The player moves when that is even."""
    piece, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    if motif in _FROM_THE_START:
        return True
    # The position stays as it was made: nothing is taken or promoted, and nobody castles.
    if board.is_capture(move) or board.is_castling(move) or move.promotion:
        return False
    if motif in _ENDINGS:
        is_escape = motif is Motif.AGAINST_KING and left % 2 and not target & _EDGE
        return not (piece & board.pawns or is_escape)
    match motif, left:
        case (Motif.CHECK, 1) | (Motif.EARLIER_CHECK, 5) | (Motif.OPEN_FILES, 1):
            home = chess.BB_RANK_8 if board.turn else chess.BB_RANK_1
            aim = home & (~board.kings if motif is Motif.OPEN_FILES else board.kings)
            is_safe = not board.is_attacked_by(not board.turn, move.to_square)
            return is_safe and bool(after(board, move).attacks_mask(move.to_square) & aim)
        case Motif.PIN, 1:
            then = after(board, move)
            return any(map(then.is_into_check, then.generate_pseudo_legal_moves(then.knights)))
        case Motif.EN_PASSANT, 1:
            return after(board, move).has_legal_en_passant()
        case Motif.KING_TRIP | Motif.ROOK_TRIP, 4:
            return bool(piece & (board.kings if motif is Motif.KING_TRIP else board.rooks))
        case Motif.KING_TRIP | Motif.ROOK_TRIP, 2:
            return board.move_stack[-2] == Move(move.to_square, move.from_square)
    return not piece & (board.kings if left % 2 else board.kings | board.rooks)
