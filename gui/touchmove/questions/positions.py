"""Made-up positions, with the moves that led to them."""

from collections.abc import Iterable
from enum import Enum, auto
from random import Random

import chess
from chess import Move

from touchmove.laws import Game
from touchmove_resources import ROOT

# One to a line. A change to them changes the questions that a seed gives.
OPENINGS = (ROOT / "openings.txt").read_text("utf-8").splitlines()
_WORTH: dict[chess.PieceType | None, int] = dict(
    zip((None, *chess.PIECE_TYPES), (0, 1, 3, 3, 5, 9, 20), strict=True)
)


def after(board: chess.Board, move: Move) -> chess.Board:
    then = board.copy(stack=False)
    then.push(move)
    return then


def loss_on(board: chess.Board, square: chess.Square) -> int:
    """Roughly what its owner loses, in pawns, if the piece on this square is taken."""
    color, worth = bool(board.color_at(square)), _WORTH[board.piece_type_at(square)]
    takers = [_WORTH[board.piece_type_at(s)] for s in board.attackers(not color, square)]
    if not takers or square == board.king(color):
        return 0
    return max(0, worth - min(takers)) if board.is_attacked_by(color, square) else worth


def sensible_move(board: chess.Board, rng: Random, among: Iterable[Move]) -> Move | None:
    """The most inviting of these legal moves that loses nothing, or else the least bad."""
    moves = sorted(among, key=lambda move: _appeal(board, move) + 3 * rng.random(), reverse=True)
    losses = {}
    for move in moves:
        losses[move] = loss_by(board, move)
        if losses[move] <= 0:
            return move
    return min(losses, key=losses.__getitem__, default=None)


def _appeal(board: chess.Board, move: Move) -> float:
    if board.is_castling(move) or move.promotion == chess.QUEEN:
        return 3
    if board.piece_at(move.to_square):
        return 5 * loss_on(board, move.to_square)
    appeal = (_from_centre(move.from_square) - _from_centre(move.to_square)) / 2
    piece_type = board.piece_type_at(move.from_square)
    is_crowded = chess.popcount(board.occupied) > 16
    if is_crowded and piece_type in (chess.KING, chess.ROOK, chess.QUEEN):
        return appeal / 2 - (4 if piece_type == chess.KING else 1)
    if piece_type == chess.PAWN:
        return appeal + 1 - abs(chess.square_file(move.from_square) - 3.5) / 2
    return appeal + bool(chess.BB_SQUARES[move.from_square] & chess.BB_BACKRANKS) / 2


def _from_centre(square: chess.Square) -> float:
    return abs(chess.square_file(square) - 3.5) + abs(chess.square_rank(square) - 3.5)


def loss_by(board: chess.Board, move: Move) -> int:
    """Roughly what the move gives away, in pawns, less what it takes."""
    then = after(board, move)
    own = chess.SquareSet(then.occupied_co[board.turn])
    return max(loss_on(then, s) for s in own) - _WORTH[board.piece_type_at(move.to_square)]


class Motif(Enum):
    """What a position should lean towards. Whether it has worked is for the Laws to say."""

    # Middlegames in which the player may still hope to castle.
    MIDDLEGAME = auto()
    OPEN_FILES = auto()
    CRAMPED = auto()
    KING_TRIP = auto()
    ROOK_TRIP = auto()
    EARLIER_CHECK = auto()
    CHECK = auto()
    PIN = auto()
    EN_PASSANT = auto()
    PROMOTION = auto()
    CHESS960 = auto()
    # Games from their first move.
    OPENING = auto()
    WRONG_ARRAY = auto()
    # Endings.
    ENDING = auto()
    NEAR_FIFTY = auto()
    NEAR_SEVENTY_FIVE = auto()
    AGAINST_KING = auto()
    AGAINST_KNIGHT = auto()
    AGAINST_PAWN = auto()


# Where each of White's pieces may stand, the home square first.
_POSTS = [
    (piece_type, [chess.parse_square(name) for name in names.split()])
    for piece_type, names in (
        (chess.QUEEN, "d1 d2 c2 e2 b3 d3 f3 a4 g4 h5 g3 d4"),
        (chess.BISHOP, "c1 d2 e3 f4 g5 b2 a3 h4 h6"),
        (chess.BISHOP, "f1 e2 d3 c4 b5 g2 h3 b3 a6"),
        (chess.KNIGHT, "b1 c3 d2 a3 d5 b5 e4 c4"),
        (chess.KNIGHT, "g1 f3 e2 g3 e5 d4 g5 f5"),
    )
]
_CHESS960_HOMES = ["afh", "bfg", "agh", "aef", "bcg", "cdh", "deg", "abe", "bdg"]
_WRONG_ARRAYS = ["rnbkqbnr", "rnbkqbnr", "rbnqknbr", "rbnkqnbr"]
# The player's pieces and the opponent's, besides the kings.
_LEVEL = ["R r", "R r", "B n", "N b", "RB rn", "RN rn", "Q q"]
_ENDINGS = {
    Motif.ENDING: _LEVEL,
    Motif.NEAR_FIFTY: _LEVEL,
    Motif.NEAR_SEVENTY_FIVE: _LEVEL,
    Motif.AGAINST_KING: ["Q ", "R ", "QP ", "RP "],
    Motif.AGAINST_KNIGHT: ["R n", "Q n", "PP n", "BP n", "RP n"],
    Motif.AGAINST_PAWN: ["N p", "B p"],
}
_HALFMOVES = {Motif.NEAR_FIFTY: 84, Motif.NEAR_SEVENTY_FIVE: 136}
_FROM_THE_START = Motif.OPENING, Motif.WRONG_ARRAY
_TRIPS = Motif.KING_TRIP, Motif.ROOK_TRIP
_EDGE = chess.BB_BACKRANKS | chess.BB_FILE_A | chess.BB_FILE_H


def made_up(rng: Random, motif: Motif) -> Game | None:
    """None if this try came to nothing."""
    if motif in _FROM_THE_START:
        board = _opening(rng) if motif is Motif.OPENING else _wrong_array(rng)
        plies = rng.randrange(6) if motif is Motif.OPENING else rng.randrange(8, 28)
    else:
        board = _ending(rng, motif) if motif in _ENDINGS else _scatter(rng, motif)
        board = board.mirror() if rng.random() < 0.5 else board
        plies = 5 if motif in (*_TRIPS, Motif.EARLIER_CHECK) else 3
        if not board.is_valid() or board.is_check():
            return None
    for left in range(plies, 0, -1):
        fitting = (move for move in board.legal_moves if _fits(board, move, motif, left))
        if (move := sensible_move(board, rng, fitting)) is None:
            return None
        board.push(move)
    return Game.start(board.root(), moves=board.move_stack)


def _opening(rng: Random) -> chess.Board:
    board = chess.Board()
    for san in rng.choice(OPENINGS).split()[: rng.randrange(10, 28)]:
        board.push_san(san)
    return board


def _wrong_array(rng: Random) -> chess.Board:
    array = rng.choice(_WRONG_ARRAYS)
    black, white = rng.choice([(array, array), (array, "rnbqkbnr"), ("rnbqkbnr", array)])
    board = chess.Board(f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{white.upper()} w KQkq")
    board.castling_rights = board.clean_castling_rights()
    return board


def _ending(rng: Random, motif: Motif) -> chess.Board:
    """White is the player, and Black moves first."""
    board = chess.Board.empty()
    board.turn, board.halfmove_clock = chess.BLACK, _HALFMOVES.get(motif, 0)
    board.fullmove_number = rng.randrange(40, 60) + board.halfmove_clock // 2
    is_level = _ENDINGS[motif] is _LEVEL
    if is_level:
        _add_pawns(board, rng, motif)
    for symbol in "kK" + rng.choice(_ENDINGS[motif]).replace(" ", ""):
        piece = chess.Piece.from_symbol(symbol)
        squares = chess.SquareSet(chess.BB_ALL & ~board.occupied)
        if piece.piece_type == chess.PAWN:
            squares -= chess.BB_BACKRANKS
        elif piece.piece_type == chess.KING and motif is Motif.AGAINST_KING:
            # The lone king has been driven to the edge, so mate is often near.
            lone = board.king(chess.BLACK)
            squares &= _EDGE if lone is None else chess.BB_KNIGHT_ATTACKS[lone]
        elif is_level:
            squares &= chess.SquareSet(range(32) if piece.color else range(32, 64))
        board.set_piece_at(rng.choice(list(squares)), piece)
    if motif is not Motif.AGAINST_PAWN and any(loss_on(board, s) for s in board.piece_map()):
        return _ending(rng, motif)
    return board


def _scatter(rng: Random, motif: Motif) -> chess.Board:
    """White is the player, and Black moves first."""
    board = chess.Board.empty(chess960=motif is Motif.CHESS960)
    board.turn, board.fullmove_number = chess.BLACK, rng.randrange(12, 25)
    homes = rng.choice(_CHESS960_HOMES) if board.chess960 else "aeh"
    for color in chess.COLORS:
        files = homes if color or rng.random() < 0.4 else rng.choice(["agf", "dch", "cge"])
        for name, symbol in zip(files, "RKR", strict=True):
            square = chess.square(chess.FILE_NAMES.index(name), 0 if color else 7)
            board.set_piece_at(square, chess.Piece.from_symbol(symbol if color else symbol.lower()))
            if symbol == "R" and files == homes:
                board.castling_rights |= chess.BB_SQUARES[square]
    _add_pawns(board, rng, motif)
    for piece_type, posts in _POSTS:
        if rng.random() < (0.1 if motif is Motif.CRAMPED else 0.3):
            continue
        before = board.occupied
        for color in chess.COLORS:
            at_home = rng.random() < (0.6 if motif is Motif.CRAMPED else 0.1)
            free = [s if color else chess.square_mirror(s) for s in posts[0 if at_home else 1 :]]
            if free := [square for square in free if not board.piece_at(square)]:
                square = free[0] if at_home else rng.choice(free)
                board.set_piece_at(square, chess.Piece(piece_type, color))
        # As if they had been exchanged: nobody leaves a piece where it can be taken for nothing.
        placed = list(chess.SquareSet(board.occupied & ~before))
        if any(loss_on(board, square) > 1 for square in board.piece_map()):
            for square in placed:
                board.remove_piece_at(square)
    return board


def _add_pawns(board: chess.Board, rng: Random, motif: Motif) -> None:
    missing = {Motif.OPEN_FILES: 0.45, Motif.CRAMPED: 0.05}.get(motif, 0.25)
    missing *= 2 if motif in _ENDINGS else 1
    special = rng.randrange(8)
    for file in range(8):
        white = rng.choices([1, 2, 3, 4], [9 if motif is Motif.CRAMPED else 5, 2, 2, 0.5])[0]
        black = max(white + 1, rng.choices([6, 5, 4], [5, 2, 2])[0])
        ranks = {chess.WHITE: white, chess.BLACK: black}
        ranks = {color: rank for color, rank in ranks.items() if rng.random() > missing}
        if file == special and motif is Motif.PROMOTION:
            ranks = {chess.WHITE: 6}
        elif file == special and motif is Motif.EN_PASSANT:
            ranks = {chess.WHITE: 4}
        for color, rank in ranks.items():
            board.set_piece_at(chess.square(file, rank), chess.Piece(chess.PAWN, color))


def _fits(board: chess.Board, move: Move, motif: Motif, left: int) -> bool:
    """Whether it may be played with so many plies left. The player moves when that is even."""
    piece, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    if motif in _FROM_THE_START:
        return True
    if motif in _ENDINGS:
        is_escape = motif is Motif.AGAINST_KING and left % 2 and not target & _EDGE
        return not (board.is_zeroing(move) or is_escape)
    if (motif, left) in ((Motif.CHECK, 1), (Motif.EARLIER_CHECK, 5)):
        return not board.is_attacked_by(not board.turn, move.to_square) and board.gives_check(move)
    if (motif, left) == (Motif.PIN, 1):
        then = after(board, move)
        return any(map(then.is_into_check, then.generate_pseudo_legal_moves(then.knights)))
    if (motif, left) == (Motif.EN_PASSANT, 1):
        return after(board, move).has_legal_en_passant()
    if motif in _TRIPS and left == 2:
        return board.move_stack[-2] == Move(move.to_square, move.from_square)
    if motif in _TRIPS and left == 4:
        movers = board.kings if motif is Motif.KING_TRIP else board.rooks
    else:
        movers = ~board.kings if left % 2 else ~board.kings & ~board.rooks
    # The position stays as it was made: nothing is taken or promoted, and nobody castles.
    is_quiet = not (board.is_capture(move) or board.is_castling(move) or move.promotion)
    return bool(piece & movers) and is_quiet
