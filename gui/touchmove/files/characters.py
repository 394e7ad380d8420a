"""What any reader of text needs: the characters that stand in for plain ones, and its limits."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

FILE_BYTES = 1 << 30
GAME_CHARACTERS = 1 << 20
PLIES_IN_A_LINE = 2000
PLIES_IN_A_GAME = 20_000
VARIATION_DEPTH = 100
INVISIBLE = "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x00\x1a" + "".join(
    map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFE0E, 0xFE0F))
)
SPACES = "\t\v\f\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u0640\u2043\u2500\ufe58\ufe63"
_SHOWN_LENGTH = 40

_PLAIN = str.maketrans(
    dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys(SPACES, " ")
    | dict.fromkeys(_DASHES, "-")
    | {chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
    | {chr(full_width): chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)}
    | {"…": "...", "×": "x", "⁄": "/", "؟": "?", "،": ",", "٫": ".", "†": "+", "‡": "#"}
    | {"✕": "x", "✖": "x", "⨯": "x", "۔": ".", "。": ".", "∕": "/", "؛": ";"}
    # Cyrillic and Greek twins of Latin letters. Not К: it looks like a king and is a knight.
    | dict(zip("асехОоΟο", "acexOoOo", strict=True))
)
# Letters that Unicode does not take apart, and the stroke that draws out an Arabic word.
_UNADORNED = str.maketrans("đłøıىة", "dloiيه", "\u0640")
_STEM = re.compile(
    "([a-z]{4,}?)(?:ing|ed|es|e|s)"
    "|(?:[وفبك]?ال|و?لل)?([ء-ي]{3,}?|[ء-ي]{2}$)(?:ات|ون|ين|ان|يه|ه|ي|ا)?"
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
MARKUP = (
    r"</?(?i:br|p|div|span|pre|code|b|i|u|em|strong|font|a|li|ul|ol|t[dr]|table|h[1-6]|body|html)"
    r"(?:[ /][^<>\r\n]{0,200})?>"
)
# Comments and tag values are the user's own words, whatever they look like.
_HTML = re.compile(
    rf'\{{[^{{}}]*+\}}|\[\w+ ".*?(?<!\\)"\]|(?P<markup>{MARKUP})|(?P<entity>&#?\w{{2,8}};)|;.*'
)


def plain(notation: str) -> str:
    """Notation in ASCII wherever a character has one clear meaning. Not for names."""
    return notation.translate(_PLAIN)


def one_line(text: str) -> str:
    """A name with its letters kept and composed, and nothing that could break a line."""
    return unicodedata.normalize("NFC", _CONTROL.sub(" ", text))


def folded(text: str) -> str:
    """For searching and sorting: without case, accents or Arabic vowel marks."""
    return re.sub("[^\x00-\x7f]", lambda letter: _bare_letter(letter[0]), text.casefold())


def stem(word: str) -> str:
    """A `folded` word without its English or Arabic ending, or Arabic's article."""
    match = _STEM.fullmatch(word)
    return match[1] or match[2] if match else word


@cache
def _bare_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.translate(_UNADORNED))
    return plain("".join(c for c in parts if not unicodedata.combining(c)))


def excerpt(token: str) -> str:
    """A piece of the user's input, short enough to quote in a message."""
    token = token.strip()
    token = one_line(token).strip() or " ".join(f"U+{ord(c):04X}" for c in token[:8])
    return token if len(token) <= _SHOWN_LENGTH else token[:_SHOWN_LENGTH] + "…"


def known(tags: Mapping[str, str], name: str) -> str:
    """A tag's value, less the question marks that PGN writes for what is unknown."""
    value = tags.get(name, "")
    if name == "Date":
        value = value.replace(".??", "")
    return value if value.strip("?.*- ") else ""


def without_html(text: str) -> str:
    """Text copied from a web page's source, with blanks for its markup, at the same length."""
    import html

    def blank(match: re.Match[str]) -> str:
        if match["entity"]:
            return html.unescape(match[0]).ljust(len(match[0]), "\u200b")
        return " " * len(match[0]) if match["markup"] else match[0]

    return _HTML.sub(blank, text) if "<" in text or "&" in text else text
