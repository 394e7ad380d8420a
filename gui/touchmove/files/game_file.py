"""The one reader: a file, bytes or pasted text, as a list of games read one at a time."""

import copy
import io
import os
import re
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO, Self

from touchmove.files import characters
from touchmove.files.characters import folded, one_line, plain, without_html
from touchmove.files.decoding import (
    code_pages,
    decode,
    guess_code_page,
    wide_encoding,
    without_false_ascii,
)
from touchmove.files.score import Score, read_score, too_long
from touchmove.files.splitting import Extent, split_games
from touchmove.files.tags import read_tags
from touchmove.i18n import InputError, tr, unreadable
from touchmove.laws import Wing
from touchmove.storage import Guard

_CASTLING = re.compile(r"[0Oo](?<![\w$-].)(?:(?: ?-{1,2}\s{0,2}[0Oo]){1,2}+|[0Oo]{1,2}\b)")
_COMMENT = re.compile(r"\{[^{}]*+\}|;(?! ?[0-9]+\.).*")
_BRACKET = re.compile(r"([()])")
_PIECE_BYTES = 1 << 20
_GAMES_IN_A_STEP = 20
_ARABIC_DIGIT = re.compile(rb"\xd9[\xa0-\xa9]|\xdb[\xb0-\xb9]")
_ARABIC_NOTATION = re.compile(
    rb"(?<![\w./-])(?:[\w./-]*+(?:%b)|(?!))++[\w./-]*" % _ARABIC_DIGIT.pattern
)
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!")
_DOCUMENTS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def wing_named(word: str) -> Wing | None:
    """For O-O or O-O-O in any spelling. Bare zeros are more likely part of a number."""
    return _wing(word) if _CASTLING.fullmatch(word) and not word.isdigit() else None


def wings_castled(movetext: str) -> set[Wing]:
    """By either player, in the main line."""
    depth, main_line = 0, []
    for part in _BRACKET.split(plain(_COMMENT.sub(" ", movetext))):
        if part in ("(", ")"):
            depth = max(0, depth + (1 if part == "(" else -1))
        elif not depth:
            main_line.append(part)
    moves = " ".join(main_line).strip()
    # Alone, it is the result of a game that both players forfeited.
    return set() if moves == "0-0" else set(map(_wing, _CASTLING.findall(moves)))


def _wing(castling: str) -> Wing:
    return Wing.KINGSIDE if sum(map(str.isalnum, castling)) == 2 else Wing.QUEENSIDE


class GameFile:
    """Games counted from 0. Those found so far can be read before `index` has finished.

    No file is held open. Every method raises InputError if the file cannot be read, or has
    changed since it was opened.
    """

    def __init__(
        self,
        source: Path | bytes | str,
        code_page: str | None = None,
        letters: str = "",
        *,
        irregular: bool = False,
    ) -> None:
        """A str is pasted text. Keys of `code_pages()` and of ALPHABETS replace the guesses.

        `irregular` is as for `read_fen`.
        """
        self.letters, self._irregular = letters, irregular
        self.path = source if isinstance(source, Path) else None
        self.chosen_code_page = code_page
        self.guessed_code_page: str | None = None
        self.is_indexed = False
        self._data = source.encode(errors="replace") if isinstance(source, str) else source
        self.guard = Guard(self.path) if self.path and self.path.is_file() else None
        self._extents: Iterator[Extent] | None = None
        self._ends, self._tag_ends, self._lines = array("L", [0]), array("L"), array("L", [1])
        if self.path and not self.guard:
            with self._opened() as file:  # A pipe can be read only once.
                self._data = file.read(characters.FILE_BYTES + 1)
        with self._opened() as file:
            start = file.read(4096)
            self.size = file.seek(0, os.SEEK_END)
        self.wide_encoding = wide_encoding(start)
        if self.size > characters.FILE_BYTES:
            raise InputError(tr("The file is larger than the limit of 1 GB."))
        is_binary = not self.wide_encoding and len(re.findall(b"[\x01-\x08\x0e-\x19]", start)) > 40
        if is_binary or start.startswith(_ARCHIVES + _DOCUMENTS):
            raise InputError(
                tr("This is not a plain text file. Unpack it, or export its games as PGN.")
            )
        if self.size <= len(start) and not plain(self.decoded(start)[0]).strip():
            raise InputError(tr("There is no game or position here: the text is empty."))

    def __len__(self) -> int:
        """How many games have been found so far."""
        return len(self._ends) - 1

    def __bool__(self) -> bool:
        """Even before its first game is found."""
        return True

    def __iter__(self) -> Iterator[Score]:
        self.index()
        return (self.score(number) for number in range(len(self)))

    @property
    def code_page(self) -> str | None:
        """The code page in use, or None if all that is indexed is Unicode."""
        return self.guessed_code_page and (self.chosen_code_page or self.guessed_code_page)

    def index(self, cancelled: Callable[[], bool] = lambda: False) -> bool:
        """Find the games, or go on from a cancelled attempt. Return whether all are found."""
        if self.is_indexed:
            return True
        # Kept only on a cancel, since a failure ends the generator.
        extents, self._extents = self._extents or self._split(), None
        for extent in extents:
            self._add(extent)
            if len(self) % _GAMES_IN_A_STEP == 1 and cancelled():
                self._extents = extents
                return False
        self.is_indexed = True
        return True

    def index_to(self, count: int) -> Self:
        """Find at least so many games, or all that there are."""
        self.index(cancelled=lambda: len(self) >= count)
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
        self.size += growth
        self._extents = None
        for extent in self._split():
            self._add(extent)
            if self._ends[-1] >= ends[0] + growth:
                break
        if self._ends[-1] == ends[0] + growth:
            more_lines = self._lines[-1] - lines[0]
            self._ends.extend(end + growth for end in ends[1:])
            self._tag_ends.extend(end + growth for end in tag_ends)
            self._lines.extend(line + more_lines for line in lines[1:])
        self.is_indexed = self._ends[-1] == self.size

    def copy(self) -> "GameFile":
        """With an index and a guard of its own, for another thread."""
        twin = copy.copy(self)
        twin._ends, twin._tag_ends, twin._lines = self._ends[:], self._tag_ends[:], self._lines[:]
        twin._extents, twin.guard = None, copy.copy(self.guard)
        return twin

    def follow(self, twin: "GameFile") -> None:
        """Take over what a copy knows, once a game has been saved through it."""
        vars(self).update(vars(twin), _extents=None)

    def span(self, number: int) -> tuple[int, int]:
        """The game's bytes in the file. The spans of all the games cover it."""
        if not 0 <= number < len(self):
            raise IndexError(number)
        return self._ends[number], self._ends[number + 1]

    def tags(self, number: int) -> dict[str, str]:
        """The game's tags alone, quickly, for a row of a list."""
        return self._tags(self.read(self.span(number)[0], self._tag_ends[number]))

    def score(self, number: int, letters: str = "") -> Score:
        start, end = self.span(number)
        if end - start > characters.GAME_CHARACTERS * self._unit:
            return too_long(number + 1, self._lines[number])
        text, code_page = self.decoded(self.read(start, end))
        line, letters = self._lines[number], letters or self.letters
        score = read_score(text, number + 1, line, letters, irregular=self._irregular)
        score.code_page = code_page
        if code_page and not self.chosen_code_page:
            name = code_pages()[code_page]
            score.notes += (tr("The text is not Unicode, and is read as {name}.", name=name),)
        return score

    def search(self, query: str, among: range | None = None) -> Iterator[int]:
        """The games whose tags hold every word of the query, whatever its case and accents.

        O-O and O-O-O are looked for in the moves instead.
        """
        asked = folded(query).split()
        words = [word for word in asked if not wing_named(word)]
        wings = {wing for word in asked if (wing := wing_named(word))}
        with self._opened() as file:
            for number in range(len(self)) if among is None else among:
                data = _read(file, self._ends[number], self._tag_ends[number])
                text = self.decoded(data)[0]
                parts = text.split('"')
                is_tidy = len(parts) == 2 * text.count("]") + 1
                values = folded(" ".join(parts[1::2] if is_tidy else self._tags(data).values()))
                if all(word in values for word in words) and (
                    not wings or wings <= wings_castled(self._movetext(file, number))
                ):
                    yield number

    def read(self, start: int, end: int) -> bytes:
        """Some of the bytes, as they were when the file was first opened."""
        with self._opened() as file:
            return _read(file, start, end)

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        if not isinstance(self._data, Path):
            yield io.BytesIO(self._data)
            return
        try:
            with self._data.open("rb") as file:
                if self.guard:
                    self.guard.check()
                yield file
        except OSError as error:
            raise _unreadable(self._data, error) from None

    @property
    def has_changed(self) -> bool:
        return bool(self.guard and self.guard.has_changed)

    def decoded(self, data: bytes) -> tuple[str, str | None]:
        """Some of the file's bytes as text, and the code page if one was needed."""
        if self.wide_encoding:
            return data.decode(self.wide_encoding, "replace"), None
        # Each game has its own say, since a file may be several that were joined.
        code_page = self.chosen_code_page or guess_code_page(data, self.guessed_code_page)
        return decode(data, code_page), code_page

    @property
    def _unit(self) -> int:
        return len(" ".encode(self.wide_encoding or "ascii"))

    def _add(self, extent: Extent) -> None:
        start, unit = self._ends[-1], self._unit
        self._tag_ends.append(start + extent.tags_length * unit)
        self._lines.append(self._lines[-1] + extent.lines)
        self._ends.append(min(self.size, start + extent.length * unit))

    def _movetext(self, file: BinaryIO, number: int) -> str:
        start = self._tag_ends[number]
        end = min(self._ends[number + 1], start + characters.GAME_CHARACTERS)
        return self.decoded(_read(file, start, end))[0].replace("\r", "\n")

    def _split(self) -> Iterator[Extent]:
        offsets = count(self._ends[-1], _PIECE_BYTES)
        return split_games(self._narrow(self.read(at, at + _PIECE_BYTES)) for at in offsets)

    def _tags(self, data: bytes) -> dict[str, str]:
        tags: dict[str, str] = {}
        for tag in read_tags(without_html(re.sub("\r\n?", "\n", self.decoded(data)[0]))):
            tags.setdefault(tag.name, tag.value)
        return tags

    def _narrow(self, piece: bytes) -> str:
        """One character for each unit of the file, so that offsets carry over."""
        if self.wide_encoding:
            unit = self._unit
            piece += bytes(-len(piece) % unit)
            text = piece.decode(self.wide_encoding, "surrogatepass" if unit == 2 else "replace")
            if unit == 2:
                text = re.sub("[\U00010000-\U0010ffff]", "\xa0\xa0", text)
            return re.sub("[^\x00-\xff]", "\xa0", re.sub("[٠-٩۰-۹]+", lambda n: plain(n[0]), text))
        if piece.isascii():
            return piece.decode()
        if not self.guessed_code_page:
            whole_lines = piece[piece.find(b"\n") + 1 : piece.rfind(b"\n") + 1]
            whole = len(piece) == self.size
            self.guessed_code_page = guess_code_page(piece if whole else whole_lines)
        piece = without_false_ascii(piece, self.code_page)
        if _ARABIC_DIGIT.search(piece):
            piece = _ARABIC_NOTATION.sub(_with_plain_digits, piece)
        return piece.decode("latin-1")


def _read(file: BinaryIO, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start)


def _with_plain_digits(word: re.Match[bytes]) -> bytes:
    return plain(word[0].decode()).encode().rjust(len(word[0]), b"\xa0")


def _unreadable(path: Path, error: OSError) -> InputError:
    file = one_line(str(path))
    if isinstance(error, FileNotFoundError):
        return InputError(tr("There is no file {file}.", file=file))
    if isinstance(error, IsADirectoryError):
        return InputError(tr("{file} is a folder, not a file.", file=file))
    return unreadable(file, error)
