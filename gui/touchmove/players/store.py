"""The players who share this computer, the file of their progress, and who plays a game."""

import os
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any
from unicodedata import normalize

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import folded, one_line
from touchmove.i18n import InputError, listed, tr, trn
from touchmove.json_store import JsonStore
from touchmove.players.progress import DrillsFile, Moment, NextEvent, Progress, Tally, no_progress
from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.storage import data_folder, keep_copy

LONGEST_NAME = 40
FIRST = "first"
_MOST_NAMED = 12


class _PlayersFile(Struct):
    # Who was chosen last, in any window.
    last: str
    players: dict[str, Progress]

    def __post_init__(self) -> None:
        self.players = self.players or {FIRST: no_progress()}


class _PlayersStore(JsonStore[_PlayersFile]):
    def _read(self) -> _PlayersFile | None:
        """Release 1.0's file is only read, and only until ours exists."""
        if file := super()._read():
            return file
        drills = self._decode(self.path.with_name("drills.json"), DrillsFile)
        return _PlayersFile(FIRST, {FIRST: drills.as_progress()}) if drills else None


class Players:
    """A disk that fails never raises. `problem` then says so, and the next change tries again."""

    def __init__(self, folder: Path) -> None:
        self._store = _PlayersStore(folder / "players.json", _PlayersFile(FIRST, {}), version=2)
        self._sitting, self._chosen = _new_id(), self._store.content.last

    @property
    def problem(self) -> str:
        """What the user should know about the file, or nothing."""
        if error := self._store.write_error:
            return f"{tr('Your progress is not saved.')} {error}"
        if unread := self._store.read_error:
            return tr("Your drill progress cannot be read: {cause}.", cause=unread.strerror)
        if path := self._store.set_aside:
            return tr(
                "Your drill progress is damaged or from a newer version, so it starts afresh. "
                "The old file is kept as {path}",
                path=str(path),
            )
        return ""

    @property
    def all(self) -> Mapping[str, Progress]:
        """By an id that outlasts a change of name."""
        return self._store.content.players

    @property
    def listed(self) -> Mapping[str, Progress]:
        """In the order of the alphabet. The nameless first player is left out until used."""
        used = [(i, p) for i, p in self.all.items() if p.is_used or i == self.current_id]
        return dict(sorted(used, key=lambda player: folded(player[1].name)))

    @property
    def groups(self) -> list[str]:
        """The names of the classes, in the order of the alphabet."""
        return sorted({progress.group for progress in self.all.values()} - {""}, key=folded)

    @property
    def current_id(self) -> str:
        return self._chosen if self._chosen in self.all else next(iter(self.all))

    @property
    def current(self) -> Progress:
        return self.all[self.current_id]

    def refresh(self) -> None:
        """Take in what other windows have saved."""
        self._store.refresh()

    def choose(self, player_id: str) -> None:
        self._chosen = player_id
        self._store.change(lambda file: setattr(file, "last", player_id))

    def change(self, change: Callable[[Progress], object], player_id: str = "") -> None:
        """Alter that player's progress, or the current one's. It is done anew on a newer file."""
        key = player_id or self.current_id
        name = self.all[key].name if key in self.all else ""
        # A player whom another window has removed comes back, sooner than lose an answer.
        self._store.change(lambda file: change(file.players.setdefault(key, no_progress(name))))

    def add(self, name: str) -> None:
        """The new player becomes the current one. Raises InputError for a bad name."""
        self.rename(name, player_id := _new_id())
        self.choose(player_id)

    def rename(self, name: str, player_id: str = "") -> None:
        """Raises InputError for a bad name."""
        self.refresh()
        if not (name := tidy_name(name)):
            raise InputError(tr("Type a name."))
        if self.named(name) not in ("", player_id or self.current_id):
            raise InputError(tr("There is a player called {name} already.", name=name))
        self.change(lambda progress: setattr(progress, "name", name), player_id)

    def enrol(self, names: Sequence[str], group: str) -> None:
        """Put the players of these names in a class. One who is not here yet is added."""
        self.refresh()
        known = {spelling(shown_name(p)): player_id for player_id, p in self.all.items()}
        ids = {name: known.get(spelling(name)) or _new_id() for name in names}

        def change(file: _PlayersFile) -> None:
            for name, player_id in ids.items():
                file.players.setdefault(player_id, no_progress(name)).group = group

        self._store.change(change)

    def remove(self, player_ids: Sequence[str]) -> None:
        def change(file: _PlayersFile) -> None:
            left = {i: p for i, p in file.players.items() if i not in player_ids}
            file.players = left or {FIRST: no_progress()}

        self.back_up()
        self._store.change(change)

    def bring_back(self, removed: Mapping[str, Progress]) -> None:
        self._store.change(lambda file: file.players.update(deepcopy(removed)))

    def back_up(self) -> None:
        """Keep a copy of the file, before players are removed or joined."""
        with suppress(OSError):
            keep_copy(self._store.path, "before")

    def passport(self) -> str:
        """The id that the first player has on other computers. It is made when first wanted."""
        if FIRST in self.all and not self.all[FIRST].passport:
            made = _new_id()
            self.change(lambda first: setattr(first, "passport", first.passport or made), FIRST)
        return self.all[FIRST].passport if FIRST in self.all else "removed"

    def take_in(self, carried: Mapping[str, Progress]) -> None:
        """Merge players from another computer, by their ids. A name that is taken gets a number."""

        def change(file: _PlayersFile) -> None:
            taken = {spelling(shown_name(p)) for p in file.players.values() if p.is_used}
            for player_id, progress in carried.items():
                kept = file.players.setdefault(player_id, no_progress())
                if not kept.name and (progress.name or not kept.is_used):
                    kept.name = _numbered(progress, taken)
                    taken.add(spelling(shown_name(kept)))
                kept.merge(progress)

        self._store.set_aside = None
        self._store.change(change)
        # On a new computer, one who brings his own progress goes on with it.
        own = [i for i, progress in carried.items() if len(carried) == 1 or not progress.name]
        if own and not self.current.is_used:
            self.choose(own[0])

    def record_answer(
        self, subject: str, article: str, topic: str, is_right: bool, player_id: str = ""
    ) -> None:
        """For the current player, unless another is given."""
        # The user has been told of it, above the question.
        self._store.set_aside = None
        self.change(lambda p: p.count(subject, article, topic, is_right, self._sitting), player_id)

    def set_event(self, event: NextEvent) -> None:
        self.change(lambda progress: setattr(progress, "event", event))

    def keep_moments(self, player_id: str, moments: Sequence[Moment]) -> None:
        """One that is kept already stays as it is, with its days of rest."""
        new = {moment.topic: moment for moment in moments}
        self.change(lambda p: p.moments.update(new | p.moments), player_id)

    def record_game(self, player_id: str, game_id: str, habits: Mapping[Any, Tally]) -> None:
        self.change(lambda progress: progress.count_game(game_id, habits), player_id)

    def forget_game(self, player_id: str, game_id: str) -> None:
        if player_id in self.all and game_id in self.all[player_id].games:
            self.change(lambda progress: progress.games.pop(game_id, None), player_id)

    def named(self, name: str) -> str:
        """The id of the player of that name, or nothing."""
        wanted = spelling(name)
        return next((i for i, p in self.all.items() if spelling(shown_name(p)) == wanted), "")

    def save(self) -> bool:
        """Try the disk with what it has not taken yet. Returns whether it now has everything."""
        return self._store.save()


_opened: dict[Path, Players] = {}


def the_players() -> Players:
    """One for the whole program, so that drills and games agree on who is playing."""
    if (folder := data_folder()) not in _opened:
        _opened[folder] = Players(folder)
    return _opened[folder]


def save_progress() -> bool:
    """Try the disk once more. Returns whether it has all progress."""
    return data_folder() not in _opened or the_players().save()


def _new_id() -> str:
    return os.urandom(4).hex()


def tidy_name(typed: str) -> str:
    """Of a player or a class. Raises InputError if it is too long."""
    if len(name := " ".join(one_line(typed).split())) > LONGEST_NAME:
        raise InputError(tr("A name can have at most {most} letters.", most=LONGEST_NAME))
    return name


def shown_name(progress: Progress) -> str:
    return progress.name or tr("You")


def some_names(names: Collection[str]) -> str:
    """For a question about those players. If they are many, only how many."""
    if len(names) > _MOST_NAMED:
        return trn("{n} player", "{n} players", len(names))
    return listed(names)


def _numbered(progress: Progress, taken: Container[str]) -> str:
    """The player's name, with a number if its spelling is taken."""
    name = wanted = one_line(progress.name)[: 2 * LONGEST_NAME]
    number = 1
    while spelling(name or tr("You")) in taken:
        number += 1
        name = f"{wanted or tr('You')} {number}"
    return name


def spelling(name: str) -> str:
    """Keyboards differ in whether an accent is a character of its own."""
    return normalize("NFC", " ".join(one_line(name).split())).casefold()


def seated(setup: Setup, players: Players) -> Setup:
    """A new game with its players: the chosen one against the computer, or else those named."""
    players.refresh()
    tags, ids = dict(setup.tags), {}
    for color in setup.seats.people:
        side, before = name_tag(color), player_of(setup, color, players)
        player_id = players.current_id if setup.opponent else before
        if player_id:
            ids[side] = player_id
            name = players.all[player_id].name
            # A file keeps its names, and a nameless player keeps the one that was typed.
            if not setup.source and (name or before not in ("", player_id)):
                tags[side] = name or "?"
    return replace(setup, tags=tags, players=ids)


def player_of(setup: Setup, color: chess.Color, players: Players) -> str:
    """The player's id, or nothing: for the computer, a visitor, or one who has been removed."""
    if setup.seats.is_computer(color):
        return ""
    player_id = setup.player(color) or players.named(setup.name(color))
    return player_id if player_id in players.all else ""


def with_opponent(setup: Setup, opponent: Opponent | None, players: Players) -> Setup:
    """The same game against somebody else. A player who changes colour takes the name along."""
    old, new = setup.opponent, replace(setup, opponent=opponent)
    if opponent is None or (old and old.color == opponent.color):
        return new
    color = not opponent.color
    player_id = setup.player(opponent.color if old else color)
    new = replace(new, players={name_tag(color): player_id} if player_id else {})
    if old and not setup.source:
        names = {name_tag(each): setup.name(not each) or "?" for each in chess.COLORS}
        return replace(new, tags={**setup.tags, **names}) if setup.tags else new
    # Of two people, one with no name is now the chosen player, as in a new game.
    return new if old or new.name(color) else seated(new, players)


def with_name(setup: Setup, color: chess.Color, name: str, players: Players) -> dict[str, str]:
    """The game's players once this name is on a card.

    Against the computer, a name that is no player's is only another name for the same one.
    """
    side, player_id = name_tag(color), players.named(name)
    if setup.seats.is_computer(color):
        return dict(setup.players)
    if setup.opponent and not player_id:
        player_id = setup.player(color) or player_of(setup, color, players)
    others = {each: kept for each, kept in setup.players.items() if each != side}
    return {**others, side: player_id} if player_id else others
