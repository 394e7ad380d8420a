"""The players who share this computer, the file of their progress, and who plays a game."""

import os
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.characters import folded, one_line
from touchmove.i18n import InputError, listed, tr, trn
from touchmove.json_store import JsonStore
from touchmove.players.progress import (
    Answers,
    DrillsFile,
    Moment,
    NextEvent,
    PlayedGame,
    Progress,
    StoredTally,
    no_progress,
    today,
)
from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.storage import data_folder

LONGEST_NAME = 40
FIRST = "first"
_MOST_NAMED = 12


class _PlayersFile(Struct):
    # Who was chosen last, in any window.
    last: str
    players: dict[str, Progress]

    def __post_init__(self) -> None:
        self.keep_one_player()

    def keep_one_player(self) -> None:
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
        self._sitting = os.urandom(4).hex()
        self._chosen = self._store.content.last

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
        self._change(lambda file: setattr(file, "last", player_id))

    def add(self, name: str) -> None:
        """The new player becomes the current one. Raises InputError for a bad name."""
        name, player_id = self._free(name), os.urandom(4).hex()
        self._change(lambda file: file.players.setdefault(player_id, no_progress(name)))
        self.choose(player_id)

    def rename(self, name: str) -> None:
        """Raises InputError for a bad name."""
        name = self._free(name, besides=self.current_id)
        self._change_current(lambda progress: setattr(progress, "name", name))

    def enrol(self, names: Sequence[str], group: str) -> None:
        """Put the players of these names in a class. One who is not here yet is added."""
        self.refresh()
        known = {spelling(shown_name(p)): player_id for player_id, p in self.all.items()}
        ids = {name: known.get(spelling(name)) or os.urandom(4).hex() for name in names}

        def change(file: _PlayersFile) -> None:
            for name, player_id in ids.items():
                file.players.setdefault(player_id, no_progress(name)).group = group

        self._change(change)

    def remove(self, player_ids: Sequence[str] | None = None) -> None:
        """Those players, or else the current one, with all their progress."""
        removed = [self.current_id] if player_ids is None else player_ids

        def change(file: _PlayersFile) -> None:
            for player_id in removed:
                file.players.pop(player_id, None)
            file.keep_one_player()

        self._change(change)

    def passport(self) -> str:
        """The id that the first player has on other computers. It is made when first wanted."""
        if FIRST in self.all and not self.all[FIRST].passport:
            made = os.urandom(4).hex()
            self._change(
                self._for_player(FIRST, lambda p: setattr(p, "passport", p.passport or made))
            )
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

        self._change(change)
        # On a new computer, one who brings his own progress goes on with it.
        own = [i for i, progress in carried.items() if len(carried) == 1 or not progress.name]
        if own and not self.current.is_used:
            self.choose(own[0])

    def record_answer(
        self, subject: str, article: str, topic: str, is_right: bool, player_id: str = ""
    ) -> None:
        """For the current player, unless another is given."""
        answer = Answers(int(is_right), 1, today(), str(subject), article, self._sitting)
        self._change(
            self._for_player(player_id or self.current_id, lambda p: p.count(answer, topic))
        )

    def set_event(self, event: NextEvent | None) -> None:
        self._change_current(lambda progress: setattr(progress, "event", event))

    def finish_practice(self, right: int, asked: int) -> None:
        day, score = today(), StoredTally(right, asked)
        self._change_current(lambda progress: progress.practice.setdefault(day, score))

    def keep_moments(self, player_id: str, moments: Sequence[Moment]) -> None:
        """One that is kept already stays as it is, with its days of rest."""

        def change(progress: Progress) -> None:
            for moment in moments:
                progress.moments.setdefault(moment.topic, moment)

        self._store.change(self._for_player(player_id, change))

    def record_game(
        self, player_id: str, game_id: str, habits: Mapping[Any, tuple[int, int]]
    ) -> None:
        """For each habit, how often it was kept and how often it could have been.

        To record it again only corrects it.
        """
        scores = {
            str(h): StoredTally(min(max(r, 0), n), n) for h, (r, n) in habits.items() if n > 0
        }
        day = today()

        def change(progress: Progress) -> None:
            earlier = progress.games.get(game_id)
            progress.games[game_id] = PlayedGame(earlier.day if earlier else day, scores)

        # Not by `_change`: only Train tells of a problem, and it may not have been visited yet.
        self._store.change(self._for_player(player_id, change))

    def forget_game(self, player_id: str, game_id: str) -> None:
        if player_id in self.all and game_id in self.all[player_id].games:
            self._store.change(
                self._for_player(player_id, lambda each: each.games.pop(game_id, None))
            )

    def shared_games(self) -> dict[str, list[str]]:
        """Each game that counts for more than one player, with their ids."""
        holders: dict[str, list[str]] = {}
        for player_id, progress in self.all.items():
            for game_id in progress.games:
                holders.setdefault(game_id, []).append(player_id)
        return {game_id: ids for game_id, ids in holders.items() if len(ids) > 1}

    def finish_unit(self, unit: str) -> None:
        day = today()
        self._change_current(lambda progress: progress.units.setdefault(unit, day))

    def named(self, name: str) -> str:
        """The id of the player of that name, or nothing."""
        wanted = spelling(name)
        return next((i for i, p in self.all.items() if spelling(shown_name(p)) == wanted), "")

    def save(self) -> bool:
        """Try the disk with what it has not taken yet. Returns whether it now has everything."""
        return self._store.save()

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

    def _for_player(
        self, player_id: str, change: Callable[[Progress], object]
    ) -> Callable[[_PlayersFile], object]:
        name = self.all[player_id].name if player_id in self.all else ""
        # A player whom another window has removed comes back, sooner than lose an answer.
        return lambda file: change(file.players.setdefault(player_id, no_progress(name)))

    def _change_current(self, change: Callable[[Progress], object]) -> None:
        self._change(self._for_player(self.current_id, change))

    def _change(self, change: Callable[[_PlayersFile], object]) -> None:
        # By now the user has been told.
        self._store.set_aside = None
        self._store.change(change)


_opened: dict[Path, Players] = {}


def the_players() -> Players:
    """One for the whole program, so that drills and games agree on who is playing."""
    if (folder := data_folder()) not in _opened:
        _opened[folder] = Players(folder)
    return _opened[folder]


def save_progress() -> bool:
    """Try the disk once more. Returns whether it has all progress."""
    return data_folder() not in _opened or the_players().save()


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
