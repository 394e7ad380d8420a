"""The piece letters of each language (Appendix C.3)."""

import re
from collections.abc import Callable

import chess
from msgspec import Struct

from touchmove.i18n import tr

_PIECES = (chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)
_FIGURINES = dict(zip("♔♕♖♗♘♚♛♜♝♞", _PIECES * 2, strict=True))
# Russian is often typed with the Latin letters that look the same.
_TWINS = dict.fromkeys(("Kp", "Kр", "Кp"), chess.KING) | {"C": chess.BISHOP, "K": chess.KNIGHT}
# In abjad order. The first file is written with any form of alef.
ARABIC_FILES = dict(zip("أاإبجدهوزح", "aaabcdefgh", strict=True))


class Alphabet(Struct, frozen=True):
    """`letters` are those of the king, queen, rook, bishop and knight, parted by spaces."""

    # Translated when it is shown, since the user may change language.
    language: Callable[[], str]
    letters: str
    # Other letters that are met for the same pieces.
    others: dict[str, chess.PieceType] = {}
    files: dict[str, str] = {}

    @property
    def name(self) -> str:
        """Such as "German (K D T L S)"."""
        return f"{self.language()} ({self.letters})"

    def piece(self, letter: str) -> chess.PieceType | None:
        """What a letter in either case, or a figurine, stands for."""
        letters, letter = self.letters.split(), letter.capitalize()
        if letter in letters:
            return _PIECES[letters.index(letter)]
        return self.others.get(letter) or _FIGURINES.get(letter)

    def split(self, move: str) -> tuple[chess.PieceType | None, str]:
        """The piece whose letter begins the move, if any, and the rest."""
        for length in (2, 1):
            if piece := self.piece(move[:length]):
                return piece, move[length:]
        return None, move

    def with_latin_files(self, move: str) -> str:
        return "".join(self.files.get(c, c) for c in move) if self.files else move


ALPHABETS = {
    "en": Alphabet(lambda: tr("English"), "K Q R B N", {"Kt": chess.KNIGHT}),
    "ar": Alphabet(lambda: tr("Arabic"), "م و ر ف ح", {"ط": chess.ROOK}, ARABIC_FILES),
    "vi": Alphabet(lambda: tr("Vietnamese"), "V H X T M"),
    "fr": Alphabet(lambda: tr("French"), "R D T F C"),
    "es": Alphabet(lambda: tr("Spanish"), "R D T A C"),
    "it": Alphabet(lambda: tr("Italian"), "R D T A C"),
    "pt": Alphabet(lambda: tr("Portuguese"), "R D T B C"),
    "de": Alphabet(lambda: tr("German"), "K D T L S"),
    "nl": Alphabet(lambda: tr("Dutch"), "K D T L P"),
    "ru": Alphabet(lambda: tr("Russian"), "Кр Ф Л С К", _TWINS),
    "cs": Alphabet(lambda: tr("Czech"), "K D V S J"),
    "hu": Alphabet(lambda: tr("Hungarian"), "K V B F H"),
    "pl": Alphabet(lambda: tr("Polish"), "K H W G S"),
}
ENGLISH = ALPHABETS["en"]


def alphabet_names() -> dict[str, str]:
    return {code: alphabet.name for code, alphabet in ALPHABETS.items()}


def in_letters(san: str, letters: str) -> str:
    """SAN with the piece letters of a key of ALPHABETS. Any other key leaves it English."""
    own = ALPHABETS.get(letters, ENGLISH).letters.split()
    return re.sub("[KQRBN]", lambda letter: own["KQRBN".index(letter[0])], san)


def scoresheet_san(san: str) -> str:
    """SAN as Appendix C of the Laws writes it: 0-0, and e8Q with no equals sign."""
    return san.replace("O", "0").replace("=", "")
