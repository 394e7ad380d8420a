"""The names of pieces, players, moves, results and lengths of time."""

import re

import chess

from touchmove.i18n import Noun, tr, trc, trn
from touchmove.laws import Placed, Ply


def player_name(color: chess.Color) -> str:
    return tr("White") if color else tr("Black")


def piece_name(piece_type: chess.PieceType) -> str:
    """The bare name, for a label."""
    return {
        chess.PAWN: tr("Pawn"),
        chess.KNIGHT: tr("Knight"),
        chess.BISHOP: tr("Bishop"),
        chess.ROOK: tr("Rook"),
        chess.QUEEN: tr("Queen"),
        chess.KING: tr("King"),
    }[piece_type]


def piece_on(placed: Placed) -> Noun:
    """Such as "the rook on h1", with its gender in the current language."""
    square = chess.square_name(placed.square)
    # Translators: translate each gender as "m" or "f".
    match placed.piece.piece_type:
        case chess.PAWN:
            text, gender = tr("the pawn on {square}", square=square), trc("gender of pawn", "m")
        case chess.KNIGHT:
            text, gender = tr("the knight on {square}", square=square), trc("gender of knight", "m")
        case chess.BISHOP:
            text, gender = tr("the bishop on {square}", square=square), trc("gender of bishop", "m")
        case chess.ROOK:
            text, gender = tr("the rook on {square}", square=square), trc("gender of rook", "m")
        case chess.QUEEN:
            text, gender = tr("the queen on {square}", square=square), trc("gender of queen", "m")
        case _:
            text, gender = tr("the king on {square}", square=square), trc("gender of king", "m")
    return Noun(text, gender == "f")


def numbered_move(ply: int, move: str, gap: str = "") -> str:
    """Such as "12.Kg1" or "12...Kg8", with `gap` after the dots. White's first move is ply 0."""
    number, is_black = divmod(ply, 2)
    return f"{number + 1}{'...' if is_black else '.'}{gap}{move}"


def as_written(ply: Ply) -> str:
    """With no sign of check, and an illegal move spelt like any other."""
    san = ply.san.rstrip("+#")
    if ply.move is not None:
        return san
    if castling := re.fullmatch(r"K\w\d-([cg])([18]) R\w\d-[df]\2", san):
        return "O-O" if castling[1] == "g" else "O-O-O"
    return re.sub(r"(?<=[KQRBN])[a-h][1-8]-?|[a-h][1-8]-|[1-8](?=x)", "", san)


def result_sign(result: str) -> str:
    """As it is shown: ½-½ for PGN's 1/2-1/2."""
    return result.replace("1/2", "½")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    whole, odd = trn("{n} minute", "{n} minutes", minutes), trn("{n} second", "{n} seconds", rest)
    if minutes and rest:
        return tr("{minutes} and {seconds}", minutes=whole, seconds=odd)
    return whole if minutes else odd


def to_move(color: chess.Color) -> str:
    return tr("White to move") if color else tr("Black to move")
