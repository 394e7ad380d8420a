"""Positions from the user's own PGN file."""

from collections import deque
from collections.abc import Iterator
from random import Random

from touchmove.files.characters import one_line
from touchmove.files.game_file import GameFile
from touchmove.i18n import InputError, tr
from touchmove.laws import Game

_GAMES_KEPT = 30
_GAMES_TRIED = 200
# More than anyone answers at a sitting, and quick to draw from a million.
_GAMES_DRAWN = 5000
_LONGEST_GAME = 400
_NAME_LETTERS = 30


class OwnGames:
    """Holds a few games at a time, and takes in another for each question."""

    def __init__(self, file: GameFile, rng: Random) -> None:
        """Finishes the file's index. Raises InputError if it has no game that can be read."""
        self.file, self.name = file, one_line(file.path.name if file.path else "")
        file.index()
        self._unread = rng.sample(range(len(file)), min(len(file), _GAMES_DRAWN))
        self._games: deque[tuple[Game, str]] = deque(maxlen=_GAMES_KEPT)
        for _ in range(_GAMES_TRIED):
            if len(self._games) < _GAMES_KEPT // 3:
                self._read_one()
        if not self._games:
            raise InputError(tr("{file} has no game that can be read.", file=self.name))

    def positions(self, rng: Random) -> Iterator[tuple[Game, str]]:
        """Every position held, in a random order, with its game's players and number."""
        try:
            self._read_one()
        except InputError:
            # The file has gone or changed. The games already read still serve.
            self._unread.clear()
        places = [(held, ply) for held in self._games for ply in range(len(held[0].plies) + 1)]
        rng.shuffle(places)
        for (game, players), ply in places:
            yield game.at(ply), players

    def _read_one(self) -> None:
        if not self._unread:
            return
        index = self._unread.pop()
        score = self.file.score(index)
        if score.board is None or (score.error and not score.board.move_stack):
            return
        game = Game.start(score.board.root(), moves=score.board.move_stack[:_LONGEST_GAME])
        names = [one_line(score.tags.get(side, "?"))[:_NAME_LETTERS] for side in ("White", "Black")]
        players = self.name if set(names) <= {"?", ""} else " – ".join(names)
        source = tr("{players} (no. {number} in the file)", players=players, number=index + 1)
        self._games.append((game, source))
