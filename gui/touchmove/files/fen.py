"""Positions from FEN as people type it, why one is impossible, and what one being set up allows."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import chess

from touchmove.files.characters import excerpt, plain
from touchmove.i18n import InputError, tr
from touchmove.laws import RIGHTS, Wing, castling_rook, wing_towards

_LONGEST = 2000
_WRAPPING = re.compile(r"""^\[?\s*(?:position\s+)?fen\b\s*[:=]?|["'“”„‘’«»`]""", re.IGNORECASE)
_LINK = re.compile(r"^\S*?(?:/(?:analysis|editor)/(?:standard/|chess960/)?|[?&]fen=)")
_LETTERS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\\_", "KQRBNPkqrbnp/ ")
_FIELDS = re.compile(
    r"""(?:\ (?P<turn>[wWbB]|(?i:white|black))(?![^ ]))?
        (?:\ (?P<castling>-|[KQkqA-Ha-h-]{1,4})(?![^ ]))?
        (?:\ (?P<en_passant>-|[a-hA-H][1-8])(?![^ ]))?
        (?:\ (?P<halfmoves>-|[0-9]{1,5})(?![^ ]))?
        (?:\ (?P<number>-|[0-9]{1,5})(?![^ ]))?""",
    re.VERBOSE,
)
_OPERATIONS = re.compile(r"[ ;]*(?:[abps][mv]|id|c[0-9e]|ac[dns]|dm|eco|hmvc|fmvn|D[0-9])\b")
_TO_MOVE = re.compile(r"^([^ ,]+)[ ,;(-]+(white|black) to (?:move|play)\b[.)]*", re.IGNORECASE)
_REMARK = re.compile(r"[;#({]|//")


class Position(NamedTuple):
    """A position, and a sentence for each thing assumed in reading it."""

    board: chess.Board
    notes: tuple[str, ...] = ()


def read_fen(text: str, chess960: bool | None = None, *, irregular: bool = False) -> Position:
    """Read FEN, X-FEN, Shredder-FEN or EPD. With `chess960` None, the castling rights decide.

    Raises InputError if the text is malformed or the position impossible. An `irregular` position
    needs only its two kings, since an illegal move may have stood.
    """
    position = parse_fen(text, chess960, irregular=irregular)
    if not irregular or any(len(position.board.pieces(chess.KING, c)) != 1 for c in chess.COLORS):
        refuse_impossible(position.board)
    return position


def refuse_impossible(board: chess.Board, *, irregular: bool = False) -> None:
    """Raises InputError with the reasons of `why_impossible`, if there are any."""
    if reasons := why_impossible(board, irregular=irregular):
        raise InputError(tr("This position is impossible. {reasons}", reasons=" ".join(reasons)))


def make_fen(board: chess.Board) -> str:
    """Naming the rooks' files is how a FEN says that it is Chess960."""
    return board.fen(shredder=board.chess960)


def parse_fen(text: str, chess960: bool | None = None, *, irregular: bool = False) -> Position:
    """Like `read_fen`, but an impossible position is returned, for an editor to put right.

    In an `irregular` game, a swapped king and queen are a wrong set-up, and not Chess960.
    """
    if len(text) > _LONGEST:
        raise InputError(tr("This text is too long to be a FEN."))
    placement, _, tail = _tidied(text).partition(" ")
    board = _read_placement(placement)
    fields = next(_FIELDS.finditer(" " + tail))
    notes, rest = [], fields.string[fields.end() :].strip()
    # After its four fields, EPD may have an operation of any name.
    is_epd = fields["en_passant"] and re.match(r"[A-Za-z_][\w-]+(?: |$)", rest)
    is_aside = is_epd or _OPERATIONS.match(rest) or _REMARK.match(rest)
    if rest and not (fields["turn"] and (is_aside or (fields["number"] and rest[0].isalpha()))):
        field = excerpt(rest.lstrip("; ").split()[0])
        raise InputError(tr("The FEN has “{field}” where it does not belong.", field=field))
    if rest:
        notes.append(tr("“{text}” follows the position and is no part of it.", text=excerpt(rest)))

    if fields["turn"]:
        board.turn = fields["turn"][0] in "wW"
    else:
        notes.append(tr("The FEN does not say who has the move, so White is assumed."))
    names_files = re.search("[a-hA-H]", fields["castling"] or "")
    if irregular and chess960 is None and not names_files and _looks_orthodox(board):
        chess960 = False
    notes += _set_castling(board, fields["castling"], chess960)
    notes += _set_en_passant(board, fields["en_passant"])
    notes += _set_counters(board, fields, rest)
    return Position(board, tuple(notes))


def why_impossible(board: chess.Board, *, irregular: bool = False) -> list[str]:
    """A sentence for each reason that no game could reach this position.

    An `irregular` game may have had an illegal move, which explains checks and stray pawns.
    """
    status = board.status()
    if irregular:
        status &= ~(chess.Status.OPPOSITE_CHECK | chess.Status.IMPOSSIBLE_CHECK)
    if status & chess.Status.EMPTY_BOARD:
        return [tr("The board is empty: each side needs a king.")]
    reasons = []
    for color, none, many in (
        (chess.WHITE, tr("White has no king."), tr("White has more than one king.")),
        (chess.BLACK, tr("Black has no king."), tr("Black has more than one king.")),
    ):
        if (kings := len(board.pieces(chess.KING, color))) != 1:
            reasons.append(many if kings else none)
    for square in chess.SquareSet(0 if irregular else board.pawns & chess.BB_BACKRANKS):
        reasons.append(tr("A pawn cannot stand on {square}.", square=chess.square_name(square)))
    if status & chess.Status.TOO_MUCH_MATERIAL and not _has_the_usual_pieces(board, irregular):
        reasons.append(tr("One side has more pawns or pieces than promotion could explain."))
    if status & chess.Status.OPPOSITE_CHECK and board.turn:
        reasons.append(tr("Black's king is in check, but White has the move."))
    elif status & chess.Status.OPPOSITE_CHECK:
        reasons.append(tr("White's king is in check, but Black has the move."))
    if status & chess.Status.IMPOSSIBLE_CHECK:
        reasons.append(tr("No legal move could have given this check to the king."))
    if status & chess.Status.INVALID_CASTLING_RIGHTS:
        reasons.append(tr("A castling right needs its king and rook on their original squares."))
    if status & chess.Status.INVALID_EP_SQUARE:
        reasons.append(tr("No pawn can just have advanced two squares past the en passant square."))
    return reasons


def _has_the_usual_pieces(board: chess.Board, irregular: bool) -> bool:
    """A wrong set-up (Article 7.2.1) may leave a player's two bishops on one colour."""
    usual = chess.BaseBoard()
    is_array = board.occupied_co == usual.occupied_co and board.pawns == usual.pawns
    return (irregular or is_array) and all(
        len(board.pieces(kind, color)) <= len(usual.pieces(kind, color))
        for kind in chess.PIECE_TYPES
        for color in chess.COLORS
    )


def _tidied(text: str) -> str:
    text = _LINK.sub("", plain(text).strip())
    if " " not in text:  # As in a link.
        text = re.sub("[?&].*=.*", "", text).replace("+", " ")
    text = re.sub("%2[Ff]", "/", text).replace("%20", " ")
    text = _WRAPPING.sub(" ", text).translate(_LETTERS).replace(";", " ;")
    text = " ".join(text.split()).rstrip(" ;,.])*")
    return _TO_MOVE.sub(r"\1 \2", re.sub(" ?/ (?![wbWB](?: |$))", "/", text))


def _read_placement(placement: str) -> chess.Board:
    if not placement:
        raise InputError(tr("The FEN is empty."))
    if stray := re.search("[^pnbrqkPNBRQK1-8/]", placement):
        sentence = tr(
            "The FEN has “{letter}” among its pieces. Only K, Q, R, B, N, P and the numbers 1 to 8 "
            "belong there.",
            letter=excerpt(stray[0]),
        )
        raise InputError(sentence)
    ranks = placement.strip("/").split("/")
    if len(ranks) != 8:
        raise InputError(tr("A FEN needs 8 ranks, and this one has {count}.", count=len(ranks)))
    for index, row in enumerate(ranks):
        if (count := sum(int(c) if c.isdigit() else 1 for c in row)) != 8:
            facts = {"rank": 8 - index, "row": excerpt(row), "count": count}
            raise InputError(
                tr("Rank {rank} of the FEN, “{row}”, needs 8 squares and has {count}.", **facts)
            )
    # python-chess would refuse two numbers in a row.
    return chess.Board(re.sub(r"\d+", lambda gaps: str(sum(map(int, gaps[0]))), "/".join(ranks)))


def _set_castling(board: chess.Board, field: str | None, chess960: bool | None) -> list[str]:
    notes, claims = [], {}
    for letter in "KQkq" if field is None else field.replace("-", ""):
        board.set_castling_fen(letter)
        claims[letter] = board.castling_rights
    board.castling_rights = sum(set(claims.values()))
    board.chess960 = _is_chess960(board, field) if chess960 is None else chess960
    if board.chess960 and chess960 is None:
        notes.append(tr("The castling rights are those of Chess960, so its rules are assumed."))
    if not board.chess960:
        # K and Q mean the corner rooks here, whichever other rook stands on the rank.
        corners = {"K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8}
        claims = {letter: corners.get(letter, rook) for letter, rook in claims.items()}
        board.castling_rights = sum(set(claims.values()))
    board.castling_rights = board.clean_castling_rights()

    false = "".join(letter for letter, rook in claims.items() if not rook & board.castling_rights)
    if field is None and board.castling_rights:
        sentence = tr(
            "The FEN gives no castling rights, so {rights} is assumed from where the kings and "
            "rooks stand.",
            rights=board.castling_xfen(),
        )
    elif field and false:
        sentence = tr(
            "The FEN claims castling rights ({rights}) whose king or rook is not on its original "
            "square. They are dropped.",
            rights=false,
        )
    else:
        return notes
    return [*notes, sentence]


def _is_chess960(board: chess.Board, field: str | None) -> bool:
    """Whether the rights are Chess960's, and not an ordinary game's that were left standing."""
    if not board.has_chess960_castling_rights():
        return False
    if re.search("[a-hA-H]", field or "") or chess.BaseBoard.chess960_pos(board) is not None:
        return True
    trial = board.copy()
    trial.chess960 = True
    rights = trial.clean_castling_rights()
    homes = rights | (board.kings & chess.BB_BACKRANKS)
    return bool(field) and rights == board.castling_rights and homes == chess.flip_vertical(homes)


def _looks_orthodox(board: chess.Board) -> bool:
    """Whether the end ranks are those of ordinary chess, but for the king and queen."""
    usual = chess.BaseBoard()
    strays = (board.knights & ~usual.knights) | (board.bishops & ~usual.bishops)
    return not (strays | (board.kings & ~(usual.kings | usual.queens))) & chess.BB_BACKRANKS


def _set_en_passant(board: chess.Board, field: str | None) -> list[str]:
    if field is None or field == "-":
        return []
    board.ep_square = chess.parse_square(field.lower())
    if board.ep_square != chess.A1 and not board.status() & chess.Status.INVALID_EP_SQUARE:
        return []
    board.ep_square = None
    sentence = tr(
        "The FEN allows en passant on {square}, but no pawn can just have passed that square. "
        "It is dropped.",
        square=field,
    )
    return [sentence]


def _set_counters(board: chess.Board, fields: re.Match[str], operations: str) -> list[str]:
    counters = dict(re.findall(r"\b(hmvc|fmvn) ([0-9]{1,5})\b", operations))
    halfmoves = (fields["halfmoves"] or counters.get("hmvc", "")).strip("-")
    number = (fields["number"] or counters.get("fmvn", "")).lstrip("-0")
    board.halfmove_clock, board.fullmove_number = int(halfmoves or 0), int(number or 1)
    notes = []
    if not halfmoves:
        notes.append(tr("The FEN has no count for the fifty-move rule, so it starts at 0."))
    if not number:
        notes.append(tr("The FEN has no move number, so move 1 is assumed."))
    return notes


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
