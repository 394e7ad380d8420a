"""The bytes of a game's names and comments, so that a wrong guess at a code page harms none."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from touchmove.files.characters import without_html
from touchmove.files.decoding import encoding_of_line
from touchmove.files.score import Score
from touchmove.files.tags import read_tags
from touchmove.files.tokens import TokenKind, tokenize
from touchmove.i18n import without_marks


class Original(Struct):
    """Pieces of a file, by the text that was read from them.

    Each piece holds its bytes beyond ASCII as the "surrogateescape" error handler does.
    """

    tags: dict[tuple[str, str], str] = {}
    # In their order, since different bytes may have been read as the same text.
    comments: dict[str, list[str]] = {}
    before: str = ""
    after: str = ""


def key_of(comment: str) -> str:
    """The same however the comment is wrapped."""
    return " ".join(without_marks(comment).split())


def original_of(score: Score, data: bytes, code_page: str | None) -> Original:
    """`data` is what the score was read from, in UTF-8 or that code page."""
    letters = list(_letters(data, code_page))
    text = without_html("".join(letter for letter, _ in letters))

    def piece(start: int, end: int) -> str:
        return b"".join(raw for _, raw in letters[start:end]).decode("ascii", "surrogateescape")

    kept = Original(before=piece(0, len(score.before)))
    kept.after = piece(len(text) - len(score.after), len(text))
    tags = read_tags(text)
    for tag in reversed(tags):
        # The reader's word for a variant or a position stands for whatever the file had.
        is_tidied = tag.name in ("Variant", "FEN")
        value = score.game.headers.get(tag.name, "") if is_tidied else tag.value
        kept.tags[tag.name, value] = piece(tag.start, tag.end)
    gaps = zip([tag.end for tag in tags] or [0], [*(t.start for t in tags[1:]), None], strict=True)
    for start, end in gaps:
        for token in tokenize(text[:end], start):
            raw = piece(token.start, token.end)
            if token.kind is TokenKind.COMMENT and raw[0] in "{;%" and not raw.isascii():
                kept.comments.setdefault(key_of(token.text), []).append(raw)
    for remark in re.finditer(r"\([^(){}]+\)|\[[^][{}]+\]", text):
        if not remark[0].isascii():
            kept.comments.setdefault(key_of(remark[0]), ["{" + piece(*remark.span()) + "}"])
    return kept


def _letters(data: bytes, code_page: str | None) -> Iterator[tuple[str, bytes]]:
    """Each character as the reader sees it, with the bytes that made it."""
    for line in data.splitlines(keepends=True):
        body = line.rstrip(b"\r\n")
        decoder = codecs.getincrementaldecoder(encoding_of_line(body, code_page))("replace")
        letter, raw, pending = "", b"", b""
        for index in range(len(body)):
            pending += body[index : index + 1]
            for new in decoder.decode(body[index : index + 1], final=index == len(body) - 1):
                if letter and len(composed := unicodedata.normalize("NFC", letter + new)) == 1:
                    letter, raw = composed, raw + pending
                else:
                    if letter:
                        yield letter, raw
                    letter, raw = new, pending
                pending = b""
        if letter:
            yield letter, raw
        if body != line:
            yield "\n", b"\n"
