"""Bytes to text: Unicode where the bytes say so, and otherwise the likeliest code page."""

import codecs
import re
import unicodedata
from functools import lru_cache

from touchmove.files.characters import plain
from touchmove.i18n import InputError, look_up, text_tables, tr

START_BYTES = 4096
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!")
_DOCUMENTS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_ARABIC_DIGIT = rb"\xd9[\xa0-\xa9]|\xdb[\xb0-\xb9]"
_ARABIC_NOTATION = rb"(?<![\w./-])(?:[\w./-]*+(?:%b)|(?!))++[\w./-]*" % _ARABIC_DIGIT
# Given more code pages, chardet is more often wrong on a name or two. The rest can be chosen.
_GUESSED = ["cp1252", "cp1250", "cp1258", "cp1256", "cp1251", "cp1254", "cp1253", "cp1255"]
_GUESSED += ["cp866", "cp932"]
# A character of two bytes, whose second may be that of a brace or a backslash.
_TWO_BYTES = dict.fromkeys(("cp936", "cp949", "cp950"), rb"[\x81-\xfe][\x40-\xfe]")
_TWO_BYTES["cp932"] = rb"[\x81-\x9f\xe0-\xfc][\x40-\xfc]"
# Notation is in no language that chardet knows.
_NOTATION = re.compile("½[-–]½|(?:Кр|[КФЛСمورفحط])[a-h1-8]?[-x:]?[a-hасе][1-8]")
_SIGNS = "‘’“”„–—…\xa0½×±²³".encode("cp1252")
_SAMPLE_BYTES = 4000
# One game is read otherwise than the rest of its file only if that is this much likelier.
_FAVOUR = 10
_TONES = "\u0300\u0301\u0303\u0309\u0323"


class Decoder:
    """How the bytes of one file are read, as far as they have been seen."""

    def __init__(self, start: bytes, code_page: str | None = None) -> None:
        """From its first START_BYTES. Raises InputError if it is empty, or no text."""
        self.wide_encoding, self.chosen_code_page = wide_encoding(start), code_page
        self.unit = len(" ".encode(self.wide_encoding or "ascii"))
        self._guessed: str | None = None
        is_binary = not self.wide_encoding and len(re.findall(b"[\x01-\x08\x0e-\x19]", start)) > 40
        if is_binary or start.startswith(_ARCHIVES + _DOCUMENTS):
            raise InputError(
                tr("This is not a plain text file. Unpack it, or export its games as PGN.")
            )
        if len(start) < START_BYTES and not plain(self.decoded(start)[0]).strip():
            raise InputError(tr("There is no game or position here: the text is empty."))

    @property
    def code_page(self) -> str | None:
        """The code page in use, or None if all so far is Unicode."""
        return self._guessed and (self.chosen_code_page or self._guessed)

    def decoded(self, data: bytes) -> tuple[str, str | None]:
        """Some of the file's bytes as text, and the code page if one was needed."""
        if self.wide_encoding:
            return data.decode(self.wide_encoding, "replace"), None
        # Each game has its own say, since a file may be several that were joined.
        code_page = self.chosen_code_page or guess_code_page(data, self._guessed)
        return decode(data, code_page), code_page

    def narrow(self, piece: bytes) -> str:
        """For `split_games`: one character for each `unit`, so that offsets carry over."""
        if self.wide_encoding:
            text = (piece + bytes(-len(piece) % self.unit)).decode(self.wide_encoding, "replace")
            text = re.sub("[\U00010000-\U0010ffff]", "\xa0" * (4 // self.unit), text)
            return re.sub("[^\x00-\xff]", "\xa0", re.sub("[٠-٩۰-۹]+", lambda n: plain(n[0]), text))
        if piece.isascii():
            return piece.decode()
        # A piece of a long file may begin or end in the middle of a character.
        whole = piece.strip(bytes(range(128, 256))) if len(piece) > START_BYTES else piece
        self._guessed = self._guessed or guess_code_page(whole)
        if pair := _TWO_BYTES.get(self.code_page or ""):
            lines = piece.splitlines(keepends=True)
            piece = b"".join(x if _is_utf8(x) else re.sub(pair, b"\xa0\xa0", x) for x in lines)
        if re.search(_ARABIC_DIGIT, piece):
            piece = re.sub(_ARABIC_NOTATION, _with_plain_digits, piece)
        return piece.decode("latin-1")


def _with_plain_digits(word: re.Match[bytes]) -> bytes:
    return plain(word[0].decode()).encode().rjust(len(word[0]), b"\xa0")


def code_pages() -> dict[str, str]:
    """The code pages that a file can be reopened with, and their names."""
    pages = text_tables("notation.toml")["code_pages"]
    return {name: look_up(page["title"]) for name, page in pages.items()}


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32 with its byte order, if a file that starts like this is in one."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(name)):
            return name
    # With no byte-order mark, ASCII shows as a zero in every other byte.
    start = start.rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) * 8 > len(start) and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def guess_code_page(data: bytes, favourite: str | None = None) -> str | None:
    """The likeliest code page of the lines that are not UTF-8, or None if there are none."""
    if _is_utf8(data):
        return None
    lines = b" ".join(line for line in data.splitlines() if not _is_utf8(line))
    sample = b" ".join(word for word in lines.split() if not word.isascii())
    return _likeliest(sample[:_SAMPLE_BYTES], favourite or "cp1252", _FAVOUR if favourite else 1)


@lru_cache(maxsize=4096)
def _likeliest(sample: bytes, usual: str, favour: int) -> str:
    """chardet's choice among the code pages that make the most notation of the sample."""
    import chardet  # Heavy, and most files are UTF-8.

    texts = {page: sample.decode(page, "replace") for page in (usual, *_GUESSED)}
    notation = {page: len(_NOTATION.findall(text)) for page, text in texts.items()}
    pages = [page for page in texts if notation[page] == max(notation.values())]
    words = b" ".join(w for w in sample.split() if not w.translate(None, _SIGNS).isascii())
    found = chardet.detect_all(
        words,
        ignore_threshold=True,
        include_encodings=pages,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding=None,
    )
    odds = {result["encoding"]: result["confidence"] for result in found}
    best = max(pages, key=lambda page: odds.get(page, 0) * (favour if page == usual else 1))
    # Many code pages have the same ü.
    return usual if texts[usual] == texts[best] else best


def decode(data: bytes, code_page: str | None) -> str:
    """Line by line, because files that were joined or edited mix UTF-8 with a code page."""
    if _is_utf8(data):
        return data.decode()
    lines = data.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
    return "".join(line.decode(encoding_of_line(line, code_page), "replace") for line in lines)


def encoding_of_line(line: bytes, code_page: str | None) -> str:
    return "utf-8" if _is_utf8(line) else code_page or "cp1252"


def encode(text: str, code_page: str) -> bytes:
    """Escaped bytes pass through. Raises UnicodeEncodeError."""

    def tone_apart(match: re.Match[str]) -> str:
        parts = unicodedata.normalize("NFD", match[0])
        toneless = unicodedata.normalize("NFC", re.sub(f"[{_TONES}]", "", parts))
        return toneless + "".join(part for part in parts if part in _TONES)

    if code_page == "cp1258":  # It has few letters with their tones, and writes the rest in two.
        text = re.sub("[ãÃìÌòÒõÕýÝĩĨũŨ\u1ea0-\u1ef9]", tone_apart, text)
    return text.encode(code_page, "surrogateescape")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
