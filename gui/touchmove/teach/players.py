"""The players who share this computer, and the file that keeps their progress."""

import json
import os
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import Struct, field

from touchmove import storage
from touchmove.files.characters import folded, one_line
from touchmove.i18n import InputError, tr
from touchmove.locking import locked
from touchmove.teach.drills.progress import Heading, PlayedGame, Progress, Tally

LONGEST_NAME = 40
_VERSION = 1
_FIRST = "first"


class _Roll(Struct):
    """What the file holds. It is never without a player."""

    players: dict[str, Progress] = field(default_factory=lambda: {_FIRST: Progress()})
    # Who was chosen last, in any window.
    last: str = _FIRST


_Change = Callable[[_Roll], object]


class Players:
    """Each change is made anew to what the file holds, under a lock, so two windows lose nothing.

    A disk that fails never raises. `problem` then says so, and the next change tries again.
    """

    def __init__(self, folder: Path) -> None:
        self.problem = ""
        self._path = folder / "players.json"
        self._roll = _Roll()
        self._unsaved: list[_Change] = []
        # The file as it was when `_roll` was read or saved.
        self._guard: storage.Guard | None = None
        self.refresh()
        self._chosen = self._roll.last

    @property
    def all(self) -> Mapping[str, Progress]:
        """By an id that outlasts a change of name."""
        return self._roll.players

    @property
    def listed(self) -> Mapping[str, Progress]:
        """In the order of the alphabet. The nameless first player is left out until used."""
        used = [(i, p) for i, p in self.all.items() if p.name or p.days or i == self.current_id]
        return dict(sorted(used, key=lambda player: folded(player[1].name)))

    @property
    def current_id(self) -> str:
        return self._chosen if self._chosen in self.all else next(iter(self.all))

    @property
    def current(self) -> Progress:
        return self.all[self.current_id]

    def refresh(self) -> None:
        """Take in what other windows have saved."""
        try:
            self._catch_up()
        except OSError as error:
            self.problem = tr("Your drill progress cannot be read: {cause}.", cause=error.strerror)

    def choose(self, player_id: str) -> None:
        self._chosen = player_id
        self._change(lambda roll: setattr(roll, "last", player_id))

    def add(self, name: str) -> None:
        """The new player becomes the current one. Raises InputError for a bad name."""
        name, player_id = self._free(name), os.urandom(4).hex()
        self._change(lambda roll: roll.players.setdefault(player_id, Progress(name)))
        self.choose(player_id)

    def rename(self, name: str) -> None:
        """Raises InputError for a bad name."""
        name = self._free(name, besides=self.current_id)
        self._change_player(lambda progress: setattr(progress, "name", name))

    def remove(self) -> None:
        """The current player, with all of that player's progress."""
        player_id = self.current_id

        def change(roll: _Roll) -> None:
            roll.players.pop(player_id, None)
            roll.players = roll.players or _Roll().players

        self._change(change)

    def record_answer(self, subject: str, article: str, topic: str, is_right: bool) -> None:
        heading = Heading(_today(), str(subject), article)
        self._change_player(lambda progress: progress.count(heading, topic, is_right))

    def record_game(
        self, player_id: str, game_id: str, habits: Mapping[Any, tuple[int, int]]
    ) -> None:
        """For each habit, how often it was kept and how often it could have been.

        To record it again only corrects it.
        """
        tallies = {str(h): Tally(min(max(r, 0), n), n) for h, (r, n) in habits.items() if n > 0}
        day = _today()

        def change(progress: Progress) -> None:
            earlier = progress.games.get(game_id)
            progress.games[game_id] = PlayedGame(earlier.day if earlier else day, tallies)

        # Only Train tells of a problem, and it may not have been visited yet.
        untold = self.problem
        self._change_player(change, player_id)
        self.problem = self.problem or untold

    def forget_game(self, player_id: str, game_id: str) -> None:
        if player_id in self.all and game_id in self.all[player_id].games:
            self._change_player(lambda progress: progress.games.pop(game_id, None), player_id)

    def shared_games(self) -> dict[str, list[str]]:
        """Each game that counts for more than one player, with their ids."""
        holders: dict[str, list[str]] = {}
        for player_id, progress in self.all.items():
            for game_id in progress.games:
                holders.setdefault(game_id, []).append(player_id)
        return {game_id: ids for game_id, ids in holders.items() if len(ids) > 1}

    def finish_unit(self, unit: str) -> None:
        day = _today()
        self._change_player(lambda progress: progress.units.setdefault(unit, day))

    def named(self, name: str) -> str:
        """The id of the player of that name, or nothing."""
        wanted = _spelling(name)
        return next((i for i, p in self.all.items() if _spelling(shown_name(p)) == wanted), "")

    def save(self) -> bool:
        """Try the disk with what it has not taken yet. Returns whether it now has everything."""
        if self._unsaved:
            self.problem = ""
            try:
                with locked(self._path):
                    self._write()
            except (OSError, InputError) as error:
                why = storage.unwritable(self._path, error) if isinstance(error, OSError) else error
                self.problem = f"{tr('Your progress is not saved.')} {why}"
        return not self._unsaved

    def _free(self, name: str, besides: str = "") -> str:
        name = one_line(name).strip()
        if not name:
            raise InputError(tr("Type a name."))
        if len(name) > LONGEST_NAME:
            raise InputError(tr("A name can have at most {most} letters.", most=LONGEST_NAME))
        self.refresh()
        if self.named(name) not in ("", besides):
            raise InputError(tr("There is a player called {name} already.", name=name))
        return name

    def _change_player(self, change: Callable[[Progress], object], player_id: str = "") -> None:
        player_id = player_id or self.current_id
        name = self.all[player_id].name if player_id in self.all else ""
        # A player whom another window has removed comes back, sooner than lose an answer.
        self._change(lambda roll: change(roll.players.setdefault(player_id, Progress(name))))

    def _change(self, change: _Change) -> None:
        change(self._roll)
        self._unsaved.append(change)
        self.save()

    def _write(self) -> None:
        guard, roll = self._catch_up(), self._roll
        players = {player_id: progress.as_json() for player_id, progress in roll.players.items()}
        content = {"version": _VERSION, "last": roll.last, "players": players}
        guard.write(json.dumps(content).encode() + b"\n")
        self._unsaved = []

    def _catch_up(self) -> storage.Guard:
        """A class's year is slow to read, so that is done only if the file has changed."""
        if self._guard is None or self._guard.has_changed:
            guard = storage.Guard(self._path)
            self._roll, self._guard = self._read(), guard
        return self._guard

    def _read(self) -> _Roll:
        """With the unsaved changes. The older file is only read, and only until ours exists."""
        roll = (
            self._parsed(self._path, _from_json)
            or self._parsed(self._path.with_name("drills.json"), _from_drills_json)
            or _Roll()
        )
        for change in self._unsaved:
            change(roll)
        return roll

    def _parsed(self, path: Path, parse: Callable[[Any], _Roll]) -> _Roll | None:
        try:
            content = json.loads(path.read_bytes())
            if content["version"] != _VERSION:
                raise ValueError("another version")
            return parse(content)
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self.problem = tr(
                "Your drill progress is damaged or from a newer version, so it starts afresh. "
                "The old file is kept as {path}",
                path=str(storage.set_aside(path)),
            )
            return None


_opened: dict[Path, Players] = {}


def the_players() -> Players:
    """One for the whole program, so that drills and games agree on who is playing."""
    if (folder := storage.data_folder()) not in _opened:
        _opened[folder] = Players(folder)
    return _opened[folder]


def save_progress() -> bool:
    """Try the disk once more. Returns whether it has all progress."""
    return storage.data_folder() not in _opened or the_players().save()


def shown_name(progress: Progress) -> str:
    return progress.name or tr("You")


def _spelling(name: str) -> str:
    """Keyboards differ in whether an accent is a character of its own."""
    return normalize("NFC", " ".join(one_line(name).split())).casefold()


def _from_json(content: Any) -> _Roll:
    players = {player_id: Progress.from_json(row) for player_id, row in content["players"].items()}
    return _Roll(players or _Roll().players, str(content["last"]))


def _from_drills_json(content: Any) -> _Roll:
    return _Roll({_FIRST: Progress.from_drills_json(content)})


def _today() -> str:
    return date.today().isoformat()
