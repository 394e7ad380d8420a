"""Putting one game into a file, atomically, with all that was not edited left byte for byte."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from typing import BinaryIO
from unicodedata import normalize

import chess.pgn

from touchmove.files.characters import GAME_CHARACTERS
from touchmove.files.decoding import decode, encode, guess_code_page
from touchmove.files.game_file import GameFile
from touchmove.files.score import Score
from touchmove.files.writing import Original, original_of, pgn_text, with_unread
from touchmove.i18n import InputError, tr
from touchmove.storage import Guard

_PIECE_BYTES = 1 << 20


def save_as(path: Path, game: chess.pgn.Game, source: tuple[GameFile, int] | None = None) -> None:
    """Make `path` a file of this game alone, replacing whatever it held.

    It is in UTF-8, unless the game's `source` is in a code page that was only guessed.
    """
    data = _checked_text(game).encode()
    if source and not source[0].chosen_code_page and not source[0].has_changed:
        original, code_page = _original(*source, source[0].score(source[1]))
        if code_page:
            data = _encoded(_checked_text(game, original), code_page, is_chosen=False)
    Guard(path).write(data)


def save_into(file: GameFile, game: chess.pgn.Game, number: int | None = None) -> int:
    """Replace game `number`, or add the game at the end, and return the number it now has.

    A game that has an error is never replaced: the new one goes after it. `file` stays up to
    date, with its index. Raises InputError, leaving the file as it was.
    """
    if file.guard is None:
        raise ValueError("pasted text has no file to save into")
    file.index(cancelled=lambda: number is not None and len(file) > number + 1)
    old = None if number is None else file.score(number)
    if number is not None and old and pgn_text(with_unread(old.game, old.unread)) == pgn_text(game):
        return number
    original, code_page = (
        _original(file, number, old) if number is not None and old else (Original(), None)
    )
    replaced = old if old and not old.error else None
    result_sign = replaced and original.tags.get(("Result", replaced.result))
    if replaced and result_sign and _ends_alike(replaced.game, game):
        # Such as a forfeit, for which the game itself can only say "*".
        original.tags["Result", game.headers["Result"]] = result_sign
    text = _checked_text(game, original)
    if number is not None and replaced:
        start, end = file.span(number)
        text = original.before + text.rstrip("\n") + (original.after or "\n")
        following = number + 1
    else:
        number = following = len(file) if number is None else number + 1
        start = end = file.span(number - 1)[1]
        text = "\n" + text
    if end < file.size and not text.endswith("\n\n"):
        text += "\n"

    with file.guard.replacing() as draft:
        line_end = re.search(b"\r\n?|\n", file.read(0, 4096).replace(b"\0", b""))
        just_before = file.read(max(0, start - 4), start).strip(b"\0")
        if start == end and not just_before.endswith((b"\n", b"\r")):
            text = "\n" + text
        text = text.replace("\n", line_end[0].decode() if line_end else "\n")
        data = _encoded(text, code_page or file.code_page, is_chosen=bool(file.chosen_code_page))
        if file.wide_encoding:
            data = data.decode(errors="replace").encode(file.wide_encoding)
        _require_apart(file, number, following, data)
        _copy(file, draft, 0, start)
        draft.write(data)
        _copy(file, draft, end, file.size)
    # The games on either side are found afresh, since blank lines may now belong to another.
    file.reindex(range(max(0, number - 1), following + 1), len(data) - (end - start))
    return number


def delete_from(file: GameFile, number: int) -> Callable[[], object]:
    """Take one of several games out of the file, and return what puts its bytes back.

    Both raise InputError, as they do if the file has changed meanwhile.
    """
    assert file.guard
    guard, (start, end) = Guard(file.guard.path), file.index_to(number + 2).span(number)
    mark = "\ufeff".encode(file.wide_encoding or "utf-8")
    if file.read(0, len(mark)) == mark and not start:
        start = len(mark)
    _require_apart(file, number, number + 1, None)
    gone = file.read(start, end)

    def splice(data: bytes, until: int) -> None:
        with guard.replacing() as draft, guard.path.open("rb") as old:
            draft.write(old.read(start) + data)
            old.seek(until)
            copyfileobj(old, draft)

    splice(b"", end)
    return partial(splice, gone, start)


def _ends_alike(one: chess.pgn.Game, other: chess.pgn.Game) -> bool:
    same_moves = list(one.mainline_moves()) == list(other.mainline_moves())
    return same_moves and one.headers["Result"] == other.headers["Result"]


def _original(file: GameFile, number: int, score: Score) -> tuple[Original, str | None]:
    start, end = file.span(number)
    data = file.read(start, min(end, start + 4 * GAME_CHARACTERS))
    text, code_page = file.decoded(data)
    data = text.encode(errors="replace") if file.wide_encoding else data
    return original_of(score, data, code_page), code_page


def _checked_text(game: chess.pgn.Game, original: Original | None = None) -> str:
    text = pgn_text(game, original)
    if len(text.encode(errors="surrogateescape")) >= GAME_CHARACTERS:
        raise InputError(tr("The game is longer than the limit of 1 MB."))
    return text


def _encoded(text: str, code_page: str | None, *, is_chosen: bool) -> bytes:
    """New words go in the code page if they would be read back from it, and otherwise in UTF-8."""
    unicode = text.encode(errors="surrogateescape")
    if code_page:
        with suppress(UnicodeEncodeError):
            data = encode(text, code_page)
            guesses = guess_code_page(data), guess_code_page(data, code_page)
            readings = [decode(data, code_page if is_chosen else guess) for guess in guesses]
            meant = normalize("NFC", decode(unicode, code_page))
            if all(normalize("NFC", reading) == meant for reading in readings):
                return data
    return unicode


def _require_apart(file: GameFile, number: int, following: int, data: bytes | None) -> None:
    """Refuse if a damaged neighbour would run into the saved game, or with none into the other."""
    parts = [data] if data else []
    for neighbour, place in ((following, 1), (number - 1, 0)):
        if 0 <= neighbour < len(file):
            start, end = file.span(neighbour)
            if end - start <= GAME_CHARACTERS:
                parts.insert(place, file.read(start, end))
    mark = "\ufeff".encode(file.wide_encoding or "utf-8")
    trial = GameFile(mark + b"".join(parts), file.chosen_code_page)
    trial.index()
    if len(trial) != len(parts) or (data and trial.score(parts.index(data)).error):
        raise InputError(
            tr("The text beside this game is too damaged to save next to. Save to a new file.")
        )


def _copy(file: GameFile, draft: BinaryIO, start: int, end: int) -> None:
    for offset in range(start, end, _PIECE_BYTES):
        draft.write(file.read(offset, min(end, offset + _PIECE_BYTES)))
