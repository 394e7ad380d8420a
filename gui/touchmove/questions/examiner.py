"""Chooses the next question for a round or a paper, from made-up positions or the user's games."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import chess
from msgspec.structs import replace

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr
from touchmove.laws import Game
from touchmove.questions.positions import made_up
from touchmove.questions.question import Question, Topic

# About a thousand games, which is more than anyone gets through, and quick to index.
_BYTES_READ = 1 << 20
_GAMES_CHECKED = 200
# Beyond these, a rare case is made up instead.
_GAMES_TRIED, _POSITIONS_TRIED = 3, 30
_LONGEST_GAME = 200
_NAME_LETTERS = 30
ROUND_LENGTH = 10
# As in FIDE's exam for arbiters.
PASS_SHARE = 0.8
# So many other questions come before a missed topic returns.
_BETWEEN = 2
_Kind = type[Question]


class OwnGames:
    """The start of a file is held in memory, so it still serves if the file changes."""

    def __init__(self, path: Path) -> None:
        """Raises InputError if it has no game that can be read."""
        from touchmove.files.game_file import GameFile  # chess.pgn is heavy, and seldom wanted.

        self.name = one_line(path.name)
        self._file = GameFile(GameFile(path).read(0, _BYTES_READ))
        first = islice(self._file, _GAMES_CHECKED)
        if not any(s.board and (s.board.move_stack or not s.error) for s in first):
            raise InputError(tr("{file} has no game that can be read.", file=self.name))

    def positions(self, rng: Random) -> Iterator[tuple[Game, str]]:
        """Some from a few games, each with its game's players and number."""
        for index in rng.choices(range(len(self._file)), k=_GAMES_TRIED):
            score = self._file.score(index)
            if score.board is None or (score.error and not score.board.move_stack):
                continue
            game = Game.start(score.board.root(), moves=score.board.move_stack[:_LONGEST_GAME])
            names = [one_line(score.tags.get(s, "?"))[:_NAME_LETTERS] for s in ("White", "Black")]
            players = self.name if set(names) <= {"?", ""} else " – ".join(names)
            source = tr("{players} (no. {number} in the file)", players=players, number=index + 1)
            plies = range(len(game.plies) + 1)
            for ply in rng.sample(plies, min(len(plies), _POSITIONS_TRIED)):
                yield game.at(ply), source


class Examiner:
    """The same seed, games and misses give the same questions."""

    def __init__(self, seed: int, topics: Sequence[Topic], games: OwnGames | None = None) -> None:
        self._rng = Random(seed)
        self.games = games
        self.topics = {topic.name: topic for topic in topics}
        # Those that have not been asked yet count as long overdue.
        self._waited = dict.fromkeys(self.topics, len(topics))
        self._seen: set[tuple[str, str]] = set()
        # When each area of each kind is next due, counted in its own turns.
        self._due = {(topic.kind, topic.area): self._rng.random() for topic in topics}

    @property
    def kinds(self) -> list[_Kind]:
        return list(dict.fromkeys(topic.kind for topic in self.topics.values()))

    def ask(self, missed: Mapping[str, int] | None = None, kind: _Kind | None = None) -> Question:
        """If no kind is given, one with a board is preferred."""
        topics, missed = list(self.topics.values()), missed or {}
        kind = kind or self._drawn([t for t in topics if t.kind.has_board] or topics, missed).kind
        topics = [topic for topic in topics if topic.kind is kind]
        area = min(topics, key=lambda topic: self._due[kind, topic.area] / topic.share).area
        # An area comes at a random moment in each of its turns, so even a short run has its share.
        self._due[kind, area] = int(self._due[kind, area]) + 1 + self._rng.random()
        return self.ask_about(self._drawn([t for t in topics if t.area == area], missed).name)

    def ask_about(self, name: str) -> Question:
        self._waited = {other: waited + 1 for other, waited in self._waited.items()}
        self._waited[name] = 0
        topic = self.topics[name]
        own = self.games.positions(self._rng) if self.games and topic.motif else ()
        question = next(filter(None, (self._find(topic, *each) for each in own)), None)
        while question is None:
            game = made_up(self._rng, topic.motif) if topic.motif else Game.start(chess.Board())
            question = self._find(topic, game) if game else None
        return question

    def paper(
        self, count: int, progress: Callable[[range], Iterable[int]] = iter
    ) -> Iterator[Question]:
        """The kinds come in turn, and no question twice. So there may be fewer than `count`."""
        for number in progress(range(count)):
            if not (kinds := self.kinds):
                return
            yield (question := self.ask(kind=kinds[number % len(kinds)]))
            if not question.has_board:
                del self.topics[question.topic]

    def _drawn(self, topics: Sequence[Topic], missed: Mapping[str, int]) -> Topic:
        """A topic's turn grows nearer with every question, and faster for each miss."""
        turns = (self._waited[t.name] * (1 + 2 * missed.get(t.name, 0)) for t in topics)
        return self._rng.choices(topics, [max(0.1, turn) ** 4 for turn in turns])[0]

    def _find(self, topic: Topic, game: Game, source: str = "") -> Question | None:
        """None if the position has no such question, or has been asked already."""
        question = None if game.outcome else topic.find(game, self._rng)
        if question is None or (key := (topic.name, game.turn.board.fen())) in self._seen:
            return None
        if question.has_board:
            self._seen.add(key)
        # A plot may bring a game of its own.
        is_from_it = question.game.first_board is game.first_board
        return replace(question, topic=topic.name, source=source if is_from_it else "")


class Round:
    """What is missed comes back, in a new position: in this round if there is room, or the next."""

    def __init__(
        self,
        examiner: Examiner,
        missed: Mapping[str, int],
        length: int = ROUND_LENGTH,
        given: Iterable[Question] = (),
    ) -> None:
        """`missed` is the player's, and `given` are questions to ask before any other."""
        self.length = length
        self.marks: list[tuple[Question, bool]] = []
        self._examiner, self._missed, self._given = examiner, missed, list(given)
        owed = sorted(filter(examiner.topics.get, missed), key=lambda name: -missed[name])
        # By the number of the question. Old misses take every third place at most.
        self._due = dict(zip(range(1, length, 3), owed, strict=False))

    @property
    def right(self) -> int:
        return sum(is_right for _, is_right in self.marks)

    @property
    def goal(self) -> int:
        return round(PASS_SHARE * self.length)

    @property
    def is_over(self) -> bool:
        return len(self.marks) >= self.length

    @property
    def is_passed(self) -> bool:
        return self.right >= self.goal

    def ask(self) -> Question:
        if self._given:
            return self._given.pop(0)
        if name := self._due.get(len(self.marks)):
            return self._examiner.ask_about(name)
        # Every third question has no board, if there are such.
        plain = next((kind for kind in self._examiner.kinds if not kind.has_board), None)
        return self._examiner.ask(self._missed, plain if len(self.marks) % 3 == 2 else None)

    def mark(self, question: Question, is_right: bool) -> None:
        self.marks.append((question, is_right))
        # Only once, or a player who struggles would meet the same three cases all round.
        is_back = question.topic in self._due.values()
        if not (is_right or is_back) and question.topic in self._examiner.topics:
            self._due[len(self.marks) + _BETWEEN] = question.topic
