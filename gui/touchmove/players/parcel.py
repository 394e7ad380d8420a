"""One file that carries players with their games, or the whole folder, to another computer.

It is one JSON object, compressed with gzip, whose checksum shows any damage.
"""

import gzip
import json
import re
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

import chess
from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from touchmove import storage
from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr, unreadable
from touchmove.players.progress import Progress
from touchmove.players.store import FIRST, player_of, the_players
from touchmove.record import archive
from touchmove.record.setup import Setup

_FORMAT, _VERSION = "touchmove-parcel", 1
# Of the JSON, before it is compressed.
_MOST_BYTES = 256 << 20
_MOST_PLAYERS, _MOST_FILES = 2000, 20_000
# All that is carried besides the players. Settings and engines belong to their computer.
_PART = r"[^./][^/]*"
_CARRIED = re.compile(
    rf"games/{_PART}\.jsonl|reports/{_PART}\.json|seminar\.toml"
    rf"|(seminars|lessons(/{_PART}){{0,8}})/{_PART}\.touchmove"
)
# Where a game's record says for whom it counts. Inside a text, the quotes would be escaped.
_RECORDS_PLAYERS = re.compile(rb'"players":\{[^{}]*\}')


class _Header(Struct):
    format: str
    version: int


class Parcel(_Header):
    # Here and in the records, the first player goes by his passport.
    players: dict[str, Progress]
    # By their paths in the folder.
    files: dict[str, bytes]


def pack(player_ids: Collection[str] | None) -> bytes:
    """Those players and their games or, for None, the whole folder. Raises InputError."""
    players = the_players()
    players.refresh()
    away = {FIRST: players.passport()}
    ids = players.all if player_ids is None else player_ids
    chosen = {i: p for i, p in players.all.items() if i in ids and p.is_used}
    played = {game_id for progress in chosen.values() for game_id in progress.games}

    def is_wanted(path: Path) -> bool:
        if path.suffix != ".jsonl":
            return player_ids is None
        game = archive.summary(path)
        if game.setup == Setup() and not game.plies:
            return False
        seated = (player_of(game.setup, color, players) for color in chess.COLORS if game.setup)
        return player_ids is None or path.stem in played or any(each in ids for each in seated)

    paths = {
        name: p for name, p in _own_files().items() if _CARRIED.fullmatch(name) and is_wanted(p)
    }
    parcel = Parcel(
        _FORMAT,
        _VERSION,
        {p.passport or i: replace(p, passport="") for i, p in chosen.items()},
        {one_line(name): _with_ids(_bytes(path), away) for name, path in paths.items()},
    )
    text = json.dumps(to_builtins(parcel)).encode()
    _check_size(len(text), len(chosen), len(paths))
    return gzip.compress(text, compresslevel=1)


def namesakes(parcel: Parcel) -> dict[str, str]:
    """For each stranger who comes under the name of a player here, the id of that player."""
    players = the_players()
    players.refresh()
    here = {progress.passport or i: i for i, progress in players.all.items()}
    stayed = {here[each] for each in here.keys() - parcel.players.keys()}
    strangers = {i: p.name for i, p in parcel.players.items() if p.name and i not in here}
    named = {stranger: players.named(name) for stranger, name in strangers.items()}
    return {stranger: known for stranger, known in named.items() if known in stayed}


def take_in(parcel: Parcel, file_name: str, joined: Mapping[str, str]) -> str:
    """Merge it into the folder. Returns what to tell the user. Raises InputError.

    `joined` holds those of its namesakes who are the same players.
    """
    players = the_players()
    players.refresh()
    ids, before = {players.passport(): FIRST, **joined}, len(players.all)
    added = _add_files({name: _with_ids(data, ids) for name, data in parcel.files.items()})
    if joined:
        players.back_up()
    players.take_in({ids.get(i, i): progress for i, progress in parcel.players.items()})
    games = sum(path.suffix == ".jsonl" for path in added)
    return players.problem or tr(
        "{file} was opened. Players in it: {players}. New players: {new}. "
        "New games: {games}. New lessons, seminars and reports: {others}.",
        file=file_name,
        players=len(parcel.players),
        new=len(players.all) - before,
        games=games,
        others=len(added) - games,
    )


def read(path: Path) -> Parcel:
    """All of it is checked before anything is changed. Raises InputError."""
    try:
        with gzip.open(path) as file:
            text = file.read(_MOST_BYTES + 1)
        _check_size(len(text))
        header = convert(stored := json.loads(text), _Header)
        if header.format == _FORMAT and header.version > _VERSION:
            raise InputError(tr("{file} was saved by a newer Touchmove.", file=path.name))
        parcel = convert(stored, Parcel)
        _check_size(len(text), len(parcel.players), len(parcel.files))
        is_ours = (parcel.format, parcel.version) == (_FORMAT, _VERSION)
        if is_ours and all(map(_CARRIED.fullmatch, parcel.files)) and FIRST not in parcel.players:
            return parcel
    except InputError:
        raise
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        pass
    except OSError as error:
        raise unreadable(path.name, error) from None
    raise InputError(
        tr("{file} is damaged, or Touchmove did not save it. Nothing was changed.", file=path.name)
    )


def _check_size(size: int, players: int = 0, files: int = 0) -> None:
    if size > _MOST_BYTES or players > _MOST_PLAYERS or files > _MOST_FILES:
        text = tr(
            "One file holds at most {size} MB, {players} players and {files} games and lessons.",
            size=_MOST_BYTES >> 20,
            players=_MOST_PLAYERS,
            files=_MOST_FILES,
        )
        raise InputError(text)


def _add_files(files: dict[str, bytes]) -> list[Path]:
    """Those that the folder has, under any name, are passed over. Returns the paths of the rest."""
    here = {_bytes(path): path for path in _own_files().values()}
    folder, added = storage.data_folder() / "lessons", list[Path]()
    # The name that each lesson has here, by the one that it came with.
    links: dict[bytes, bytes] = {}
    # Lessons come before the seminars that link to them.
    for name, data in sorted(files.items()):
        if name.startswith("seminar"):
            data = _swapped(data, links)
        if not (path := here.get(data)):
            path, is_new = _keep(_place_of(name), data)
            added += [path] * is_new
        if path.is_relative_to(folder):
            old, new = name.removeprefix("lessons/"), path.relative_to(folder).as_posix()
            links[_quoted(old)] = _quoted(new)
    return added


def _keep(path: Path, data: bytes) -> tuple[Path, bool]:
    """Where the data now is, and whether that file is new. A name that is taken gets a number."""
    try:
        if path.suffix == ".jsonl" and _continues(path, data):
            return path, False
        path.parent.mkdir(parents=True, exist_ok=True)
        path = storage.unused_path(path.parent, path.stem, path.suffix)
        with storage.replacing(path, wait=False) as file:
            file.write(data)
    except OSError as error:
        raise storage.unwritable(path, error) from None
    return path, True


def _continues(record: Path, data: bytes) -> bool:
    """Whether one is the beginning of the other. The record is then given what it lacks."""
    with suppress(OSError), record.open("r+b", buffering=0) as file:
        known = file.readall()
        # A window that has the game on its board has claimed the file.
        if data.startswith(known) and storage.claim(file):
            return file.write(data[len(known) :]) == len(data) - len(known)
        return known.startswith(data)
    return False


def _place_of(name: str) -> Path:
    """With no sign in it that could lead out of the folder, on any system."""
    carried = PurePosixPath("seminars/seminar.touchmove" if name == "seminar.toml" else name)
    parts = map(storage.file_stem, map(one_line, [*carried.parent.parts, carried.stem]))
    return Path(f"{storage.data_folder().joinpath(*parts)}{carried.suffix}")


def _own_files() -> dict[str, Path]:
    """With the deleted games and the originals of converted ones, which must not come again."""
    folder = storage.data_folder()
    patterns = "games/*.jsonl*", "lessons/**/*.touchmove", "seminar.toml", "seminars/*", "reports/*"
    paths = (path for each in patterns for path in sorted(folder.glob(each)))
    files = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    # Programs that synchronise a folder hide its old files there.
    return {name: path for name, path in files.items() if "/." not in name}


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(str(path), error) from None


def _with_ids(data: bytes, ids: Mapping[str, str]) -> bytes:
    """A record in which some players have other ids."""
    new = {_quoted(old): _quoted(other) for old, other in ids.items()}
    return _RECORDS_PLAYERS.sub(lambda found: _swapped(found[0], new), data)


def _swapped(data: bytes, new: Mapping[bytes, bytes]) -> bytes:
    """With those of its quoted texts exchanged that are keys of `new`."""
    return re.sub(rb'"[^"\n]*"', lambda text: new.get(text[0], text[0]), data)


def _quoted(text: str) -> bytes:
    return f'"{text}"'.encode(errors="replace")
