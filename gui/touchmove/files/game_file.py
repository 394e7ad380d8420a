"""The one reader: a file, bytes or pasted text, as a list of games read one at a time."""

import io
import os
import re
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from itertools import count, islice
from pathlib import Path
from typing import IO, Self

from touchmove.files import characters
from touchmove.files.characters import GAME_CHARACTERS, folded, one_line, plain, without_html
from touchmove.files.decoding import START_BYTES, Decoder, code_pages
from touchmove.files.score import Score, read_score, too_long
from touchmove.files.splitting import Extent, split_games
from touchmove.files.tags import read_tags
from touchmove.i18n import InputError, tr, unreadable
from touchmove.storage import Guard

PIECE_BYTES = 1 << 20
_CASTLING = re.compile(r"[0Oo](?<![\w$-].)(?:(?: ?-{1,2}\s{0,2}[0Oo]){1,2}+|[0Oo]{1,2}\b)")
_NOT_PLAYED = re.compile(r"\{[^{}]*+\}|;(?! ?[0-9]+\.).*")


class GameFile(Decoder):
    """Games counted from 0. Those found so far can be read before the rest are.

    No file is held open. Every method raises InputError if the file cannot be read, or has
    changed since it was opened.
    """

    def __init__(
        self, source: Path | bytes | str, code_page: str | None = None, letters: str = ""
    ) -> None:
        """A str is pasted text. Keys of `code_pages()` and of ALPHABETS replace the guesses."""
        self.letters, self.path = letters, source if isinstance(source, Path) else None
        self.guard = Guard(self.path) if self.path else None
        self._data = source.encode(errors="replace") if isinstance(source, str) else source
        self._extents: Iterator[Extent] | None = None
        self._ends, self._tag_ends, self._lines = array("L", [0]), array("L"), array("L", [1])
        with _opened(self._data) as file:
            self.size = _within_limit(file.seek(0, os.SEEK_END))
        super().__init__(self.read(0, START_BYTES), code_page)

    def __len__(self) -> int:
        """How many games have been found so far."""
        return len(self._ends) - 1

    def __bool__(self) -> bool:
        """Even before its first game is found."""
        return True

    def __iter__(self) -> Iterator[Score]:
        return map(self.score, range(len(self.index_to())))

    @property
    def is_indexed(self) -> bool:
        return self._ends[-1] == self.size

    @property
    def has_changed(self) -> bool:
        return bool(self.guard and self.guard.has_changed)

    def index_to(self, count: int | None = None) -> Self:
        """Find so many games, or all that there are."""
        # Put back only at the end, since a failure ends the generator.
        extents, self._extents = self._extents or self._split(), None
        for extent in islice(extents, None if count is None else max(0, count - len(self))):
            start = self._ends[-1]
            self._tag_ends.append(start + extent.tags_length * self.unit)
            self._lines.append(self._lines[-1] + extent.lines)
            self._ends.append(min(self.size, start + extent.length * self.unit))
        self._extents = extents
        return self

    def reopened(self, code_page: str | None) -> "GameFile":
        """The file as it is now, in this code page or a guessed one."""
        return GameFile(self._data, code_page, self.letters).index_to(2)

    def reindex(self, games: range, growth: int) -> None:
        """After our own save, which changed only these games, by so many bytes."""
        stop = min(games.stop, len(self))
        ends, tag_ends, lines = self._ends[stop:], self._tag_ends[stop:], self._lines[stop:]
        del self._ends[games.start + 1 :], self._lines[games.start + 1 :]
        del self._tag_ends[games.start :]
        self.size, self._extents = self.size + growth, None
        while self._ends[-1] < ends[0] + growth:
            self.index_to(len(self) + 1)
        if self._ends[-1] == ends[0] + growth:
            self._extents = None
            more_lines = self._lines[-1] - lines[0]
            self._ends.extend(end + growth for end in ends[1:])
            self._tag_ends.extend(end + growth for end in tag_ends)
            self._lines.extend(line + more_lines for line in lines[1:])

    def copy(self) -> Self:
        """With an index and a guard of its own, for another thread."""
        self._extents = None  # A generator cannot be copied.
        return deepcopy(self)

    def follow(self, twin: Self) -> None:
        """Take over what a copy knows, once a game has been saved through it."""
        vars(self).update(vars(twin), _extents=None)

    def span(self, number: int) -> tuple[int, int]:
        """The game's bytes in the file. The spans of all the games cover it."""
        if not 0 <= number < len(self):
            raise IndexError(number)
        return self._ends[number], self._ends[number + 1]

    def read(self, start: int, end: int) -> bytes:
        """Some of the bytes, as they were when the file was first opened."""
        with _opened(self._data, self.guard) as file:
            file.seek(start)
            return file.read(end - start)

    def game_bytes(self, number: int) -> bytes:
        """Of a game that is too long, only enough to show that."""
        start, end = self.span(number)
        return self.read(start, min(end, start + (GAME_CHARACTERS + 1) * self.unit))

    def tags(self, number: int) -> dict[str, str]:
        """The game's tags alone, quickly, for a row of a list."""
        return _tags(self.decoded(self.read(self.span(number)[0], self._tag_ends[number]))[0])

    def score(self, number: int, letters: str = "") -> Score:
        data, line = self.game_bytes(number), self._lines[number]
        return _score(self, data, number + 1, line, letters or self.letters, irregular=False)

    def search(self, query: str, among: range | None = None) -> Iterator[int]:
        """The games whose tags hold every word of the query, whatever its case and accents.

        O-O and O-O-O are looked for in the moves instead. Bare zeros are more likely a number.
        """
        asked = folded(query).split()
        words = [word for word in asked if word.isdigit() or not _CASTLING.fullmatch(word)]
        castlings = {_zeros(word) for word in asked if word not in words}

        def text_of(start: int, end: int) -> str:
            file.seek(start)
            return self.decoded(file.read(min(end - start, GAME_CHARACTERS)))[0]

        with _opened(self._data, self.guard) as file:
            for number in range(len(self)) if among is None else among:
                (start, end), tags_end = self.span(number), self._tag_ends[number]
                tags = text_of(start, tags_end)
                parts = tags.split('"')
                is_tidy = len(parts) == 2 * tags.count("]") + 1
                values = folded(" ".join(parts[1::2] if is_tidy else _tags(tags).values()))
                is_named = all(word in values for word in words)
                if is_named and (not castlings or castlings <= _castlings(text_of(tags_end, end))):
                    yield number

    def _split(self) -> Iterator[Extent]:
        offsets = count(self._ends[-1], PIECE_BYTES)
        return split_games(self.narrow(self.read(at, at + PIECE_BYTES)) for at in offsets)


def scores_in(name: str, letters: str = "", *, irregular: bool = False) -> Iterator[Score]:
    """The games of a file or a pipe, or of standard input for "-". Raises InputError.

    Each is read as soon as the next begins, and is then forgotten.
    """

    def pieces(piece: bytes) -> Iterator[str]:
        while True:
            piece += file.read(-len(piece) % decoder.unit)
            held.extend(piece)
            _within_limit(len(held))
            yield decoder.narrow(piece)
            piece = _arrived(file)

    with nullcontext(sys.stdin.buffer) if name == "-" else _opened(Path(name)) as file:
        if name != "-":
            _within_limit(os.fstat(file.fileno()).st_size)
        held, line, start = bytearray(), 1, _arrived(file)
        if len(start.replace(b"\0", b"").split()) < 2:  # Too little to tell the kind of text.
            start += file.read(START_BYTES)
        decoder = Decoder(start[:START_BYTES])
        for number, extent in enumerate(split_games(pieces(start)), 1):
            data = bytes(held[: extent.length * decoder.unit])
            del held[: len(data)]
            yield _score(decoder, data, number, line, letters, irregular=irregular)
            line += extent.lines


def _arrived(file: IO[bytes]) -> bytes:
    """Whole lines, without waiting for more than have been sent."""
    assert isinstance(file, io.BufferedIOBase)
    piece: bytes = file.read1(PIECE_BYTES)
    return piece if piece.endswith(b"\n") else piece + file.readline(PIECE_BYTES)


def _score(
    decoder: Decoder, data: bytes, number: int, line: int, letters: str, *, irregular: bool
) -> Score:
    if len(data) > GAME_CHARACTERS * decoder.unit:
        return too_long(number, line)
    text, code_page = decoder.decoded(data)
    score = read_score(text, number, line, letters, irregular=irregular)
    score.code_page = code_page
    if code_page and not decoder.chosen_code_page:
        name = code_pages()[code_page]
        score.notes += (tr("The text is not Unicode, and is read as {name}.", name=name),)
    return score


def _tags(text: str) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in read_tags(without_html(re.sub("\r\n?", "\n", text))):
        tags.setdefault(tag.name, tag.value)
    return tags


def _castlings(moves: str) -> set[int]:
    """The `_zeros` of each in the main line. To read every move would slow a search."""
    depth, found = 0, set[int]()
    moves = plain(_NOT_PLAYED.sub(" ", moves.replace("\r", "\n")))
    for part in re.split("([()])", moves):
        depth = max(0, depth + (part == "(") - (part == ")"))
        found.update(() if depth else map(_zeros, _CASTLING.findall(part)))
    # Alone, it is the result of a game that both players forfeited.
    return set() if moves.strip() == "0-0" else found


def _zeros(castling: str) -> int:
    return sum(map(str.isalnum, castling))


def _within_limit(size: int) -> int:
    if size > characters.FILE_BYTES:
        raise InputError(tr("The file is larger than the limit of 1 GB."))
    return size


@contextmanager
def _opened(source: Path | bytes, guard: Guard | None = None) -> Iterator[IO[bytes]]:
    name = one_line(str(source)) if isinstance(source, Path) else ""
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            if guard:
                guard.check()
            yield file
    except FileNotFoundError:
        raise InputError(tr("There is no file {file}.", file=name)) from None
    except IsADirectoryError:
        raise InputError(tr("{file} is a folder, not a file.", file=name)) from None
    except OSError as error:
        raise unreadable(name, error) from None
