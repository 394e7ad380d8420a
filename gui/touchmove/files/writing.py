"""A game as standard PGN, keeping all that was read with it."""

import codecs
import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple
from unicodedata import normalize

import chess
import chess.pgn
from msgspec import Struct

from touchmove.files.characters import one_line, without_html
from touchmove.files.decoding import encoding_of_line
from touchmove.files.score import Score, read_score
from touchmove.files.splitting import ROSTER
from touchmove.files.tags import read_tags, set_up, tag_name
from touchmove.files.tokens import BRACE_STAND_INS, TokenKind, tokenize
from touchmove.i18n import tr, without_marks

_BRACES = str.maketrans("{}", BRACE_STAND_INS)
_SET_UP_TAGS = ("FEN", "SetUp", "Variant")
# A command such as [%clk 0:05:00] stays on one line.
_WORD = re.compile(r"\[%[^\]]{0,70}\]\S*|[^ ]+")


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
    letters = _letters(data, code_page)
    text = without_html("".join(letter for letter, _ in letters))

    def piece(start: int, end: int) -> str:
        return b"".join(raw for _, raw in letters[start:end]).decode("ascii", "surrogateescape")

    kept = Original(before=piece(0, len(score.before)))
    kept.after = piece(len(text) - len(score.after), len(text))
    tags, others = read_tags(text), list(text)
    for tag in reversed(tags):
        # The reader's word for a variant or a position stands for whatever the file had.
        is_tidied = tag.name in ("Variant", "FEN")
        value = score.game.headers.get(tag.name, "") if is_tidied else tag.value
        kept.tags[tag.name, value] = piece(tag.start, tag.end)
        others[tag.start : tag.end] = "\n" * (tag.end - tag.start)
    for token in tokenize("".join(others), tags[0].end if tags else 0):
        raw = piece(token.start, token.end)
        if token.kind is TokenKind.COMMENT and raw[0] in "{;%" and not raw.isascii():
            kept.comments.setdefault(key_of(token.text), []).append(raw)
    for remark in re.finditer(r"\([^(){}]+\)|\[[^][{}]+\]", text):
        if not remark[0].isascii():
            kept.comments.setdefault(key_of(remark[0]), ["{" + piece(*remark.span()) + "}"])
    return kept


def _letters(data: bytes, code_page: str | None) -> list[tuple[str, bytes]]:
    """Each character as the reader sees it, with the bytes that made it."""
    letters: list[tuple[str, bytes]] = []
    for line in data.splitlines(keepends=True):
        body, raw = line.rstrip(b"\r\n"), b""
        decoder = codecs.getincrementaldecoder(encoding_of_line(body, code_page))("replace")
        for index in range(len(body)):
            raw += body[index : index + 1]
            for letter in decoder.decode(body[index : index + 1], final=index == len(body) - 1):
                if letters and len(composed := normalize("NFC", letters[-1][0] + letter)) == 1:
                    letter, raw = composed, letters.pop()[1] + raw
                letters.append((letter, raw))
                raw = b""
        if body != line:
            letters.append(("\n", b"\n"))
    return letters


class PlayedMove(NamedTuple):
    """A move, a comment on it such as a ruling, and the mover's seconds left after it."""

    move: chess.Move
    comment: str = ""
    clock: float | None = None


class WrittenMove(NamedTuple):
    """A move as a scoresheet has it, legal or not, and the mover's seconds left after it."""

    text: str
    clock: float | None = None
    # An illegal move that was penalised has no row of its own, so its text has its number.
    is_penalised: bool = False


def game_to_save(
    start: chess.Board,
    moves: Sequence[PlayedMove],
    tags: Mapping[str, str],
    result: str,
    opened_from: str | None = None,
) -> chess.pgn.Game:
    """The game whose main line is `moves`.

    `opened_from` is the `Score.text` that play began from. Its tags, comments and variations
    are kept; moves that were replaced become a variation, and unread text and a result that
    was replaced become comments.
    """
    score = read_score(opened_from) if opened_from else Score("")
    game, unread, opened = score.game, score.unread, score.start
    if opened is None or (opened.fen(), opened.chess960) != (start.fen(), start.chess960):
        unread = score.text if game.variations or unread else ""
        game = chess.pgn.Game(game.headers)
        game.setup(start)
        set_up(game.headers, start)

    if game.headers["Result"] not in ("*", result):
        # A game that is played on, or taken back, still tells how it had ended.
        game.end().comments.append(game.headers["Result"])

    is_as_opened = list(game.mainline_moves()) == [played.move for played in moves]
    node: chess.pgn.GameNode = game
    for played in moves:
        if node.has_variation(played.move):
            node.promote_to_main(played.move)
        else:
            node.add_main_variation(played.move)
        node = node.variations[0]
        comment = without_marks(played.comment).strip()
        if comment and not any(comment in old for old in node.comments):
            node.comments.append(comment)
        if played.clock is not None:
            node.set_clock(max(0.0, played.clock))
    node = _end_main_line(node)
    if unread:
        node.comments.append(not_read(unread))

    for name, value in tags.items():
        if name not in _SET_UP_TAGS and (value := one_line(value).strip()):
            game.headers[tag_name(name)] = value
    game.headers["Result"] = result
    if "PlyCount" in game.headers and not is_as_opened:
        game.headers["PlyCount"] = str(len(moves))
    return game


def pgn_text(game: chess.pgn.Game, original: Original | None = None) -> str:
    """The game in PGN's export format, ending in a line feed.

    A tag or comment that is in `original` is written as it stands there.
    """
    return game.accept(_Exporter(original)).strip() + "\n"


def not_read(unread: str) -> str:
    return tr("Not read:") + " " + unread.strip()


def with_unread(game: chess.pgn.Game, unread: str) -> chess.pgn.Game:
    """The game, or a copy of it whose last comment is the text that could not be read."""
    if unread:
        game = game.accept(chess.pgn.GameBuilder())
        game.end().comments.append(not_read(unread))
    return game


def english_text(score: Score) -> str:
    """The score's text, or the same game in English if it has other piece letters."""
    if score.letters == "en" or score.board is None:
        return score.text
    return pgn_text(with_unread(score.game, score.unread))


class _Exporter(chess.pgn.StringExporter):
    """python-chess's own neither sorts tags nor wraps comments, and drops braces from them."""

    def __init__(self, original: Original | None = None, *, headers: bool = True) -> None:
        super().__init__(headers=headers, columns=80 if headers else None)
        self._original = original or Original()
        self._kept = {key: cycle(pieces) for key, pieces in self._original.comments.items()}
        self._tags: list[tuple[str, str]] = []

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self._tags.append((tagname, tagvalue))

    def end_headers(self) -> None:
        def standard(name: str) -> str:
            return re.sub("[^A-Za-z0-9_]", "_", name)

        roster, others = self._tags[: len(ROSTER)], self._tags[len(ROSTER) :]
        for name, value in roster + sorted(others, key=lambda tag: standard(tag[0])):
            if kept := self._original.tags.get((name, value)):
                self.found_headers = True
                self.write_line(kept)
            else:
                super().visit_header(standard(name), one_line(without_marks(value)))
        super().end_headers()

    def visit_comment(self, comment: str | list[str]) -> None:
        for text in [comment] if isinstance(comment, str) else comment:
            text = without_marks(text).strip()
            if kept := self._kept.get(key_of(text)):
                # A line is in one encoding, and the next words may need another.
                self.write_line(next(kept))
            elif text:
                self._write_wrapped(f"{{ {text.translate(_BRACES)} }}")
            self.force_movenumber |= bool(text)

    def _write_wrapped(self, comment: str) -> None:
        if self.columns and len(comment) < self.columns and comment.isprintable():
            self.write_token(comment + " ")
            return
        for number, line in enumerate(comment.splitlines()):
            words = _WORD.findall(one_line(line))
            if not words:
                self.write_line()
            elif number:
                self.flush_current_line()
            for word in words:
                self.write_token(word + " ")
                # At the start of a line, other programs take these for a tag or an escape.
                if self.current_line[0] in "[%":
                    self.current_line = " " + self.current_line


def _end_main_line(node: chess.pgn.GameNode) -> chess.pgn.GameNode:
    """Keep the moves that once followed this node off the main line. Returns the line's end."""
    if node.variations and isinstance(node, chess.pgn.ChildNode):
        # A twin takes its place and its remarks, and the node goes on as the last variation.
        twin, siblings = node.parent.add_variation(node.move), node.parent.variations
        siblings[0], siblings[-1] = twin, node
        twin.comments, twin.starting_comments = node.comments, node.starting_comments
        twin.nags, node.nags, node.comments, node.starting_comments = node.nags, set(), [], []
        return twin
    if node.variations:
        # A variation must be an alternative to some move, and there is none.
        node.comments.append(node.accept(_Exporter(headers=False)).rsplit(" ", 1)[0])
        node.variations = []
    return node
