"""Following a PGN that another program keeps rewriting, and telling each finding once."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from touchmove.files.characters import known, one_line
from touchmove.files.game_file import GameFile
from touchmove.floor.board import RESULT, Board, Finding, read_board
from touchmove.floor.sheet import round_and_board
from touchmove.i18n import InputError, tr, unreadable

LOOK_SECONDS = 0.25
# A file that cannot be read is mentioned only after so many looks.
_PATIENCE = 20
_SECOND_READING_SECONDS = 0.05
_MOST_BYTES, _MOST_GAMES = 20 << 20, 5000


class _Identity(NamedTuple):
    round: str
    board: str
    white: str
    black: str
    # How many games before it have the same four tags.
    twins: int = 0

    def may_be(self, other: Self) -> bool:
        """Whether it could be that game, moved in the file or with one tag corrected."""
        changed = (self.board != other.board, self.white != other.white, self.black != other.black)
        return self.round == other.round and sum(changed) <= 1


class Hall:
    """The file is open only for the moment that it takes to read it, and only after a change."""

    def __init__(self, path: Path, letters: str = "") -> None:
        self.path, self._letters = path, letters
        # None until the file has been read.
        self.boards: list[Board] | None = None
        # Why the file has not been read for some seconds.
        self.trouble = ""
        # When the file was last written, in seconds since the epoch.
        self.written = 0.0
        self._failures = 0
        self._state: object = None
        # By a game's identity, which outlasts a change of order or a time out of the file.
        self._listed: dict[_Identity, Board] = {}
        self._told: set[tuple[_Identity, Finding]] = set()

    @property
    def warnings(self) -> list[str]:
        """What is not being checked."""
        unread = [board.title for board in self.boards or () if board.is_unread]
        said = [tr("{game} cannot be read to its end.", game=title) for title in unread]
        return [self.trouble, *said] if self.trouble else said

    def look(self) -> Iterator[tuple[Board, Finding]]:
        """What is new. Call it every LOOK_SECONDS."""
        try:
            data, again = self._read_if_changed()
            file = GameFile(data).index_to(_MOST_GAMES + 1) if data.strip() else None
            if file and len(file) > _MOST_GAMES:
                raise _too_large()
            if file:
                before = self._findings()
                self._take(file, None if again == data else again)
                # A game that has only begun to be written has no move yet, but it has a tag.
                if not self._listed and b"[" not in data:
                    name = one_line(self.path.name)
                    raise InputError(tr("{file} has no game that can be read.", file=name))
                yield from self._news(before)
        except InputError as error:
            self._failures, self._state = self._failures + 1, None
            self.trouble = str(error) if self._failures >= _PATIENCE else ""
            return
        self._failures, self.trouble = 0, ""
        self.boards = list(self._listed.values())

    def _read_if_changed(self) -> tuple[bytes, bytes]:
        """Twice, since half an old text and half a new one can look like an illegal move."""
        try:
            status = self.path.stat()
            state = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
            if state == self._state:
                return b"", b""
            if status.st_size > _MOST_BYTES or not self.path.is_file():
                raise _too_large()
            data = self.path.read_bytes()
            time.sleep(_SECOND_READING_SECONDS)
            again = self.path.read_bytes()
        except OSError as error:
            raise unreadable(one_line(str(self.path)), error) from None
        self._state, self.written = state if again == data else None, status.st_mtime
        return data, again

    def _take(self, file: GameFile, later: bytes | None) -> None:
        """If the file has changed again, a game that its `later` bytes lack waits for a look."""
        listed: dict[_Identity, Board] = {}
        twins: Counter[_Identity] = Counter()
        for index in range(len(file)):
            tags, data = file.tags(index), file.read(*file.span(index))
            name = _Identity(*round_and_board(tags), known(tags, "White"), known(tags, "Black"))
            key = name._replace(twins=twins[name])
            twins[name] += 1
            board = self._listed.get(key, Board(tags, ""))
            text = re.sub("\r\n?", "\n", file.decoded(data)[0])
            is_cut = index == len(file) - 1 and not RESULT.search(text)
            if later is None or data in later:
                board = read_board(tags, text, self._letters, board, is_cut=is_cut)
            sheet = board.sheet
            if is_cut and not (sheet and sheet.moves and sheet.entries[0].start < len(text)):
                break  # Before its first move, even its tags may be incomplete.
            listed[key] = replace(board, number=index + 1)
        # Boards that are only missing from the end have not been written yet.
        is_start = list(listed) == list(self._listed)[: len(listed)]
        self._listed = self._listed | listed if is_start else listed

    def _findings(self) -> list[tuple[_Identity, Finding]]:
        return [(key, found) for key, board in self._listed.items() for found in board.findings]

    def _news(self, before: list[tuple[_Identity, Finding]]) -> Iterator[tuple[Board, Finding]]:
        """A finding that leaves one board just as it comes to a like one has only moved."""
        now = self._findings()
        left = set(before).difference(now)
        for key, found in now:
            if (key, found) not in self._told:
                moved = {(old, was) for old, was in left if was == found and old.may_be(key)}
                self._told -= moved
                self._told.add((key, found))
                if not moved:
                    yield self._listed[key], found


def _too_large() -> InputError:
    return InputError(tr("Only a PGN file of up to 20 MB and 5000 games can be followed."))
