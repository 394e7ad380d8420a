"""Putting one game into a file, atomically, with all that was not edited left byte for byte."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from unicodedata import normalize

import chess.pgn

from touchmove.files.characters import GAME_CHARACTERS
from touchmove.files.decoding import decode, encode, guess_code_page
from touchmove.files.game_file import PIECE_BYTES, GameFile
from touchmove.files.score import Score
from touchmove.files.writing import Original, original_of, pgn_text, with_unread
from touchmove.i18n import InputError, tr
from touchmove.storage import Guard


def save_as(path: Path, game: chess.pgn.Game, source: tuple[GameFile, int] | None = None) -> None:
    """Make `path` a file of this game alone, replacing whatever it held.

    It is in UTF-8, unless the game's `source` is in a code page that was only guessed.
    """
    original, code_page = Original(), None
    if source and not source[0].chosen_code_page and not source[0].has_changed:
        original, code_page = _original(*source, source[0].score(source[1]))
    Guard(path).write(_encoded(_checked_text(game, original if code_page else None), code_page))


def save_into(file: GameFile, game: chess.pgn.Game, number: int | None = None) -> int:
    """Replace game `number`, or add the game at the end, and return the number it now has.

    A game that has an error is never replaced: the new one goes after it. `file` stays up to
    date, with its index. Raises InputError, leaving the file as it was.
    """
    assert file.guard, "pasted text has no file to save into"
    file.index_to(None if number is None else number + 2)
    original, code_page, replaced = Original(), None, None
    if number is not None:
        old = file.score(number)
        if old.board and pgn_text(with_unread(old.game, old.unread)) == pgn_text(game):
            return number
        original, code_page = _original(file, number, old)
        replaced = None if old.error else old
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
        is_at_line_start = file.read(max(0, start - 4), start).strip(b"\0").endswith((b"\n", b"\r"))
        text = ("\n" if is_at_line_start else "\n\n") + text
    if end < file.size and not text.endswith("\n\n"):
        text += "\n"
    if line_end := re.search(b"\r\n?|\n", file.read(0, 4096).replace(b"\0", b"")):
        text = text.replace("\n", line_end[0].decode())
    data = _encoded(text, code_page or file.code_page, is_chosen=bool(file.chosen_code_page))
    if file.wide_encoding:
        data = data.decode(errors="replace").encode(file.wide_encoding)
    _require_apart(file, number, following, data)
    _splice(file.guard, start, end, data)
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
    _require_apart(file, number, number + 1, b"")
    gone = file.read(start, end)
    _splice(guard, start, end, b"")
    return partial(_splice, guard, start, start, gone)


def _splice(guard: Guard, start: int, end: int, data: bytes) -> None:
    """Put the data in place of these bytes of the file."""
    with guard.replacing() as draft, guard.path.open("rb") as old:
        for offset in range(0, start, PIECE_BYTES):
            draft.write(old.read(min(PIECE_BYTES, start - offset)))
        draft.write(data)
        old.seek(end)
        copyfileobj(old, draft)


def _ends_alike(one: chess.pgn.Game, other: chess.pgn.Game) -> bool:
    same_moves = list(one.mainline_moves()) == list(other.mainline_moves())
    return same_moves and one.headers["Result"] == other.headers["Result"]


def _original(file: GameFile, number: int, score: Score) -> tuple[Original, str | None]:
    text, code_page = file.decoded(data := file.game_bytes(number))
    data = text.encode(errors="replace") if file.wide_encoding else data
    return original_of(score, data, code_page), code_page


def _checked_text(game: chess.pgn.Game, original: Original | None) -> str:
    text = pgn_text(game, original)
    if len(text.encode(errors="surrogateescape")) >= GAME_CHARACTERS:
        raise InputError(tr("The game is longer than the limit of 1 MB."))
    return text


def _encoded(text: str, code_page: str | None, *, is_chosen: bool = False) -> bytes:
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


def _require_apart(file: GameFile, number: int, following: int, data: bytes) -> None:
    """Refuse if a damaged neighbour would run into the saved game, or with none into the other."""
    parts = [data] if data else []
    for neighbour, place in ((following, 1), (number - 1, 0)):
        other = file.game_bytes(neighbour) if 0 <= neighbour < len(file) else b""
        if 0 < len(other) <= GAME_CHARACTERS:
            parts.insert(place, other)
    mark = "\ufeff".encode(file.wide_encoding or "utf-8")
    trial = GameFile(mark + b"".join(parts), file.chosen_code_page).index_to(4)
    if len(trial) != len(parts) or (data and trial.score(parts.index(data)).error):
        raise InputError(
            tr("The text beside this game is too damaged to save next to. Save to a new file.")
        )
