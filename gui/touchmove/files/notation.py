"""One move, in any everyday spelling of algebraic notation."""

import re
from enum import Enum, auto

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.alphabets import ENGLISH, Alphabet
from touchmove.files.characters import excerpt, plain
from touchmove.i18n import InputError, tr
from touchmove.laws import Wing, castling_move, castling_rook, king_target

_SILENT = str.maketrans("", "", "♙♟ \n")
_MARKS = re.compile(
    r"(?P<move>.+?)(?P<marks>(?:\(?e\.?p\.?\)?|[+#!?]|ch|(?:check)?mate)*)[.,]?", re.IGNORECASE
)
_CASTLING = re.compile(r"[0Oo](?:-{0,2}[0Oo]){1,2}")
# Each has the file and rank of departure, the link, the arrival, a late colon and the promotion.
_BODY = re.compile(r"([a-h])??([1-8])?([-x:*]|->|→)?([a-h][1-8])(:)?(?:[-=/]?\(?([qrbnk])\)?)?")
_FILES_ONLY = re.compile(r"([a-h])()([x:])?([a-h])()(?:=([qrbn]))?")
_LINES = dict(zip("abcdefgh12345678", [*chess.BB_FILES, *chess.BB_RANKS], strict=True))
_PROMOTING = re.compile(r"(.*(?:[18][-=/]?|=)\(?)([^\W\d_]|[♔-♞])(\)?)")
_SHAPED = re.compile(r"[^\W\d_]{1,3}[1-8]?[-x:]?[^\W\d_]?[1-8](?:=?[^\W\d_])?")
NULL_MOVES = ("--", "Z0", "0000", "@@@@", "null", "pass", "<>")


class LetterCase(Enum):
    """How far capitals can be trusted to tell the bishop (Bxc3) from the b-pawn (bxc3)."""

    TRUSTED = auto()
    PREFERRED = auto()
    MEANINGLESS = auto()


class IllegalMoveError(InputError):
    """A move that is written clearly, and is not legal.

    `move` has its squares and promotion, or is None if no one piece can be meant. For a
    castling, `wing` is set, and `move` is the king's: onto its rook in Chess960.
    """

    def __init__(self, message: str, move: chess.Move | None, wing: Wing | None = None) -> None:
        super().__init__(message)
        # No act puts a second king on the board, or moves a piece to its own square.
        is_act = move and move.promotion != chess.KING and move.from_square != move.to_square
        self.move = move if is_act else None
        self.wing = wing


class _Spelling(Struct, frozen=True):
    """What a written move says. With a whole departure square it need not name the piece."""

    piece_type: chess.PieceType | None
    from_mask: chess.Bitboard
    to_mask: chess.Bitboard
    promotion: chess.PieceType | None = None
    captures: bool = False


def read_move(
    board: chess.Board,
    text: str,
    case: LetterCase = LetterCase.PREFERRED,
    alphabet: Alphabet = ENGLISH,
    *,
    typed_in: Alphabet | None = None,
) -> chess.Move:
    """The legal move that the text means. Raises IllegalMoveError, or else InputError.

    If the text was translated, a message advises the letters that it was `typed_in`.
    """
    body, marks = split_marks(text)
    token = excerpt(text)
    if body in NULL_MOVES:
        raise InputError(tr("“{move}” is a null move, and a player may not pass.", move=token))
    if _CASTLING.fullmatch(body):
        wing = Wing.KINGSIDE if len(body.replace("-", "")) == 2 else Wing.QUEENSIDE
        return _castle(board, wing, token)
    spellings = _spellings(body, alphabet)
    # In Dutch, P is the knight.
    knights = _spellings("N" + body[1:], alphabet) if _is_p(body, alphabet) else []
    if not spellings or any(_able(board, knight) for knight in knights):
        raise InputError(_why_unreadable(body, token, typed_in or alphabet))
    if case is not LetterCase.MEANINGLESS and len(spellings) > 1:
        first = spellings[0]
        if _able(board, first) or (case is LetterCase.TRUSTED and first.captures):
            spellings = [first]

    found = {move: spelling for spelling in spellings for move in _legal(board, spelling)}
    if len(found) > 1:
        choices = " / ".join(sorted(board.san(move) for move in found))
        raise InputError(
            tr("“{move}” is ambiguous: it could be {choices}.", move=token, choices=choices)
        )
    if not found:
        spelling = next((s for s in spellings if _able(board, s)), spellings[0])
        return _castle_or_refuse(board, spelling, token)
    ((move, spelling),) = found.items()
    if spelling.captures and not board.is_capture(move):
        sentence = tr(
            "“{move}” is written as a capture, but there is nothing to capture on {square}.",
            move=token,
            square=chess.square_name(move.to_square),
        )
        raise InputError(sentence)
    if "p" in marks and not board.is_en_passant(move):
        raise InputError(tr("“{move}” is marked en passant, but is no such capture.", move=token))
    return move


def split_marks(text: str) -> tuple[str, str]:
    """The move in plain characters, and the marks after it, such as "+!" or "e.p."."""
    text = plain(text).strip().translate(_SILENT)
    match = _MARKS.fullmatch(text) if len(text) < 30 else None
    return (match["move"], match["marks"].lower()) if match else (text, "")


def is_spelled_in(text: str, alphabet: Alphabet) -> bool:
    """Whether the text could be a move in these letters, in some position."""
    body = split_marks(text)[0]
    is_pawn = _is_p(body, alphabet)  # More often it is a Dutch knight.
    return bool(_CASTLING.fullmatch(body) or (not is_pawn and _spellings(body, alphabet)))


def _is_p(body: str, alphabet: Alphabet) -> bool:
    return body[:1] in ("P", "p") and alphabet is ENGLISH


def _why_unreadable(body: str, token: str, alphabet: Alphabet) -> str:
    if re.match("[KQRBNP]{1,3}(?:-[KQ]?[RBN]?[1-8]|x[KQ]?[RBNPQ]$)", body):
        return tr("“{move}” is in descriptive notation. Only algebraic is read.", move=token)
    if _SHAPED.fullmatch(body) and not re.fullmatch("[a-hx1-8]+", body):
        return tr(
            "“{move}” has a typing error or a piece letter of another language. Write the pieces "
            "as {letters}, and a pawn with no letter.",
            move=token,
            letters=alphabet.letters,
        )
    return tr("“{move}” is not a move.", move=token)


def _spellings(body: str, alphabet: Alphabet) -> list[_Spelling]:
    """Each way to take the text, the one that its capitals suggest first."""
    if promoting := _PROMOTING.fullmatch(body):
        if not (promoted := alphabet.piece(promoting[2])):
            return []
        body = promoting[1] + chess.piece_symbol(promoted) + promoting[3]
    piece, rest = (chess.PAWN, body[1:]) if _is_p(body, alphabet) else alphabet.split(body)
    as_piece = piece and _spell(piece, alphabet.with_latin_files(rest).lower())
    # Cxd4 and Dxe5 are a French knight and a German queen, never pawns.
    is_piece = body[:1].isupper() and re.match(r".(?!\d)(?:.*[a-h][1-8]|[a-h]$)", body)
    as_pawn = not is_piece and _spell(None, alphabet.with_latin_files(body).lower())
    ordered = (as_pawn, as_piece) if body[:1].islower() else (as_piece, as_pawn)
    return [spelling for spelling in ordered if spelling]


def _spell(piece_type: chess.PieceType | None, text: str) -> _Spelling | None:
    match = _BODY.fullmatch(text) or (piece_type is None and _FILES_ONLY.fullmatch(text))
    if not match:
        return None
    file, rank, link, to, colon, promotion = match.groups("")
    captures = link in ("x", ":", "*") or bool(colon) or len(to) == 1
    if piece_type is None and not (file and rank):
        piece_type = chess.PAWN
        is_step = not (file or rank or link)
        is_capture = abs(ord(file) - ord(to[0])) == 1 if file else captures and not rank
        if not (is_step or is_capture):
            return None
    if piece_type == chess.PAWN and not (file or captures):
        file = to[0]
    promoted = chess.PIECE_SYMBOLS.index(promotion) if promotion else None
    return _Spelling(piece_type, _mask(file + rank), _mask(to), promoted, captures)


def _mask(name: str) -> chess.Bitboard:
    """The squares whose names hold this file, rank or both."""
    mask = chess.BB_ALL
    for line in name:
        mask &= _LINES[line]
    return mask


def _candidates(board: chess.Board, spelling: _Spelling) -> chess.Bitboard:
    if spelling.piece_type is None:
        return spelling.from_mask & board.occupied_co[board.turn]
    return spelling.from_mask & board.pieces_mask(spelling.piece_type, board.turn)


def _legal(board: chess.Board, spelling: _Spelling) -> list[chess.Move]:
    to_mask = spelling.to_mask & ~board.occupied_co[board.turn]
    moves = board.generate_legal_moves(_candidates(board, spelling), to_mask)
    return [move for move in moves if move.promotion == spelling.promotion]


def _able(board: chess.Board, spelling: _Spelling) -> list[chess.Square]:
    """The named pieces that move in that way, were nothing in the way and no king in danger."""
    able = []
    for square in chess.SquareSet(_candidates(board, spelling)):
        alone = chess.BaseBoard(None)
        alone.set_piece_at(square, board.piece_at(square))
        reach = alone.attacks_mask(square)
        if alone.pawns:
            ahead = chess.shift_up if board.turn else chess.shift_down
            reach |= ahead(alone.pawns) | ahead(ahead(alone.pawns))
        if reach & spelling.to_mask:
            able.append(square)
    return able


def _castle(board: chess.Board, wing: Wing, token: str) -> chess.Move:
    if move := castling_move(board, wing):
        return move
    king, rook = board.king(board.turn), castling_rook(board, board.turn, wing)
    target = rook if board.chess960 and rook is not None else king_target(board.turn, wing)
    message = tr("“{move}” is illegal: that castling is not possible.", move=token)
    raise IllegalMoveError(message, None if king is None else chess.Move(king, target), wing)


def _castle_or_refuse(board: chess.Board, spelling: _Spelling, token: str) -> chess.Move:
    """No ordinary move fits. It may be castling written as the king's move, such as e1g1."""
    candidates = chess.SquareSet(_candidates(board, spelling))
    whole_square = chess.popcount(spelling.from_mask) == 1
    if whole_square and candidates & board.kings and not spelling.promotion:
        king = chess.lsb(spelling.from_mask)
        for wing in Wing:
            target, rook = king_target(board.turn, wing), castling_rook(board, board.turn, wing)
            at_home = rook is not None or king == (chess.E1 if board.turn else chess.E8)
            leaps = chess.square_distance(king, target) > 1
            if at_home and chess.lsb(spelling.to_mask) in (rook, target if leaps else None):
                return _castle(board, wing, token)

    move = None
    if chess.popcount(spelling.to_mask) == 1:
        unblocked = board.generate_pseudo_legal_moves(int(candidates), spelling.to_mask)
        squares = {m.from_square for m in unblocked} or _able(board, spelling) or candidates
        if len(squares) == 1:
            move = chess.Move(min(squares), chess.lsb(spelling.to_mask), spelling.promotion)
    if _legal(board, replace(spelling, promotion=chess.QUEEN)):
        message = tr(
            "“{move}” is illegal: the promotion must name a queen, rook, bishop or knight.",
            move=token,
        )
    elif _legal(board, replace(spelling, promotion=None)):
        message = tr("“{move}” is illegal: only a pawn on the last rank is promoted.", move=token)
    elif move is None:
        message = tr("“{move}” is illegal: no such piece can move there.", move=token)
    else:
        message = tr("“{move}” is illegal.", move=token)
    raise IllegalMoveError(message, move)
