"""A move as it comes from the user's keyboard, in whatever layout and piece letters."""

import re
import sys
import unicodedata
from contextlib import suppress

import chess

from touchmove.files.alphabets import ALPHABETS, ENGLISH, Alphabet
from touchmove.files.characters import excerpt, plain
from touchmove.files.notation import IllegalMoveError, LetterCase, read_move
from touchmove.i18n import InputError, language, tr

# What the Arabic layout types on the Latin keys. Each of the keys b and B types two letters.
_ARABIC_KEYS = str.maketrans(
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىةز" + "\u064e\u064c،ﻵآ\u0652×",
    "qwertyuiopasdfghjklzxcvbnm." + "QRKBNxO",
)
# Apple's Arabic layout has another bottom row.
_APPLE_KEYS = str.maketrans("طذزرو", "xcbnm")
_ARABIC = re.compile("[\u0621-\u063a\u0641-\u0652،ﻻﻵ]|^×")
# Vietnamese input methods take keys for accents. Telex takes f, x and a doubled vowel.
_TELEX = _GRAVE, _TILDE, _CIRCUMFLEX = "\u0300", "\u0303", "\u0302"
_VNI = str.maketrans("\u0301\u0300\u0309\u0303\u0323\u0302\u0306", "1234568")
_ACCENTED = re.compile("([aeoAEO])([\u0300-\u0323]+)((?:[a-hx](?![\u0300-\u0323]))*)([1-8]?)")
# The Vietnamese layout has these on its row of digits.
_DIGIT_ROW = dict(zip("ăâêô\u0300\u0309\u0303\u0301", "12345678", strict=True))

_AFTER_PIECE = r"[a-h]?[1-8]?[-x:]?[a-h][1-8]"
_PAWN_MOVE = re.compile(r"(?:ab|ba|bc|cb|cd|dc|de|ed|ef|fe|fg|gf|gh|hg)[1-8]|[a-h][1-8]")
_PROMOTION = re.compile(r"(?:(?<=[18])|(?<=[=/(]))[^\W\d_](?=\)?[+#!?]*$)")
_SOUND = re.compile(
    rf"(?:[kqrbn]?{_AFTER_PIECE}(?:=?[qrbn]|e\.?p\.?)?|[o0]-?[o0](?:-?[o0])?)[+#!?]*(?: ?\(=\))?"
    r"|(?:t|touch|j|adjust)[ :]*[a-h][1-8]|[a-h][1-8][-x ]?(?:off|[a-h][1-8]=?[qrbn]?)",
    re.IGNORECASE,
)


class TwoReadingsError(InputError):
    """The keyboard makes this text of two different moves, which are given in English."""

    def __init__(self, text: str, *readings: str) -> None:
        choices = " / ".join(readings)
        super().__init__(
            tr("“{move}” is ambiguous: it could be {choices}.", move=excerpt(text), choices=choices)
        )
        self.readings = readings


def read_typed(board: chess.Board, text: str, letters: str = "") -> chess.Move:
    """Like `read_move`, for what the user types."""
    rival = _rival(board, text, letters)
    try:
        move = _read(board, text, letters)
    except IllegalMoveError:
        if rival:
            return rival
        raise
    if rival and rival != move:
        raise TwoReadingsError(text, board.san(move), board.san(rival))
    return move


def _rival(board: chess.Board, text: str, letters: str) -> chess.Move | None:
    """A move with two files can look like another: Rgh8 like Rb8, or Rde6 in VNI like Rd3."""
    other = re.sub("(?<=[a-h])[âêă]", lambda vowel: _without_accents(vowel[0]), text.strip())
    if "لا" in other[1:]:
        other = re.sub("b(?=[1-8])", "gh", in_english(other, letters))
    if other != text.strip():
        with suppress(InputError):
            move = _read(board, other, letters)
            if board.san(move).rstrip("+#")[1:] == other.rstrip("+#")[1:]:
                return move
    return None


def _read(board: chess.Board, text: str, letters: str) -> chess.Move:
    english, alphabet = in_english(text, letters), ALPHABETS.get(letters or language(), ENGLISH)
    # Some piece letters are also a file, or the sign of a capture. Then only the board can tell.
    if english[:2] in ("Qx", "Q:", "Nx", "N:") and text.strip()[0] in "وح":
        return read_move(board, text.replace("هـ", "ه"), LetterCase.MEANINGLESS, ALPHABETS["ar"])
    looks_like_pawn = re.fullmatch("(?:[a-h]|x[a-h1-8]?)x?[a-h][1-8][+#]?", english)
    if looks_like_pawn and alphabet.piece(english[0]):
        case = LetterCase.MEANINGLESS if english[0] == "x" else LetterCase.PREFERRED
        return read_move(board, english, case, alphabet)
    typed_in = ALPHABETS.get(letters or ("ar" if _ARABIC.search(text) else "en"))
    return read_move(board, english, typed_in=typed_in)


def in_english(text: str, letters: str = "") -> str:
    """The text as a Latin keyboard and English piece letters would give it.

    `letters` is a key of ALPHABETS, or "" for English and the language of the window. What is
    no move, such as "t e2", keeps its letters. Raises InputError if it could mean two things.
    """
    text = text.strip()
    if _ARABIC.search(text):
        readings = arabic_readings(text, letters)
        if len(readings) == 2 and not letters:  # ب is the b-file, and is on the key of f.
            raise TwoReadingsError(text, *readings.values())
        chosen, written = readings.get("ar" if letters == "ar" else "en"), _as_notation(text)
        return chosen or next(iter(readings.values()), written if written.isascii() else text)
    text = plain(_without_accents(text)).strip()
    alphabet = ALPHABETS.get(letters or language(), ENGLISH)
    if not letters and text[:1] == "x":
        return text  # A capture, as in xd4, unless the user chose X for the rook.
    # Whoever writes N for a knight will go on to write R for a rook, and touch the king.
    has_false_friend = any(alphabet.piece(c) not in (None, ENGLISH.piece(c)) for c in "KQRBN")
    is_english = re.match(f"[KQRBNkqrn]{_AFTER_PIECE}", text) and not alphabet.split(text)[0]
    if has_false_friend and is_english:
        facts = {"move": excerpt(text), "letters": alphabet.name}
        raise InputError(
            tr("“{move}” is not in the piece letters that you chose: {letters}.", **facts)
        )
    return _translated(text, alphabet)


def _translated(text: str, alphabet: Alphabet) -> str:
    def english(piece: chess.PieceType | None, otherwise: str) -> str:
        return chess.piece_symbol(piece).upper() if piece else otherwise

    if alphabet is ENGLISH:
        return text
    text = _PROMOTION.sub(lambda letter: english(alphabet.piece(letter[0]), letter[0]), text)
    piece, rest = alphabet.split(text)
    rest, whole = alphabet.with_latin_files(rest), alphabet.with_latin_files(text)
    # A small c or d is a file wherever a pawn could be meant.
    is_pawn = text[:1] in chess.FILE_NAMES and _PAWN_MOVE.match(re.sub("[-x:]", "", text))
    if piece and not is_pawn and re.match(_AFTER_PIECE, rest, re.IGNORECASE):
        return english(piece, "") + rest
    return whole


def arabic_readings(text: str, letters: str = "") -> dict[str, str]:
    """The moves that Arabic text could be, under the `letters` that would settle it.

    "ar" is Arabic notation, and "en" is Latin keys pressed with the layout switched to Arabic.
    """
    if not _ARABIC.search(text):
        return {}
    keyed = text.strip().replace("لا", "b").replace("لآ", "B")
    if sys.platform == "darwin":
        keyed = keyed.translate(_APPLE_KEYS)
    keyed = _translated(plain(keyed.translate(_ARABIC_KEYS)), ALPHABETS.get(letters, ENGLISH))
    readings = {"ar": _as_notation(text), "en": keyed}
    return {way: move for way, move in readings.items() if _SOUND.fullmatch(move)}


def _as_notation(text: str) -> str:
    return _translated(plain(text.strip().replace("هـ", "ه")), ALPHABETS["ar"])


def _without_accents(text: str) -> str:
    """The keys that a Vietnamese keyboard turned into accents, as in "ẽd5" for exd5."""
    if text.isascii():
        return text
    row = "".join(_DIGIT_ROW)
    text = re.sub(f"(?<=[a-h])[{row}](?![1-8])", lambda key: _DIGIT_ROW[key[0]], text)
    text = text.replace("đx", "dxd").replace("đ", "dd").replace("Đ", "Dd")
    text = _ACCENTED.sub(_keys_of_accents, unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", text)


def _keys_of_accents(match: re.Match[str]) -> str:
    """An accent lands on the vowel, even if its key was pressed some letters later."""
    vowel, accents, rest, rank = match.groups()
    if vowel in "oO":
        return vowel * 2 + rest + rank if accents == _CIRCUMFLEX else match[0]
    if not (rank or match.start()) and rest[:1] not in ("", "x"):
        return match[0]  # Of e5d3, VNI keeps only the last rank, and ed3 would be a pawn's move.
    if not rank:  # VNI took the rank: "Rác" is Rac1.
        return vowel + rest + accents.translate(_VNI)
    if set(accents) - set(_TELEX) or rest == vowel or (rest and _TILDE not in accents):
        return vowel + accents.translate(_VNI) + rest + rank  # VNI took the first rank of e2e4.
    files = vowel * (1 + (_CIRCUMFLEX in accents)) + rest + "f" * (_GRAVE in accents)
    return files[:-1] + "x" * (_TILDE in accents) + files[-1] + rank
