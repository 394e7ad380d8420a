"""Chooses the next question for a round or a paper, from made-up positions or the user's games."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

import chess

from touchmove.files.characters import one_line
from touchmove.i18n import InputError, tr
from touchmove.laws import Game
from touchmove.questions.positions import made_up
from touchmove.questions.question import Question, Topic

if TYPE_CHECKING:
    from touchmove.files.game_file import GameFile

_GAMES_KEPT = 30
_GAMES_TRIED = 200
# More than anyone answers at a sitting, and quick to draw from a million.
_GAMES_DRAWN = 5000
_LONGEST_GAME = 400
_NAME_LETTERS = 30
ROUND_LENGTH = 10
# As in FIDE's exam for arbiters.
PASS_SHARE = 0.8
# So many other questions come before a missed topic returns.
_BETWEEN = 2
_Kind = type[Question]


class OwnGames:
    """Holds a few games at a time, and takes in another for each question."""

    def __init__(self, file: "GameFile", rng: Random) -> None:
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


class Examiner:
    """The same seed, games and misses give the same questions."""

    def __init__(self, seed: int, topics: Sequence[Topic], games: OwnGames | None = None) -> None:
        self._rng = Random(seed)
        self.games = games
        self.topics = {topic.name: topic for topic in topics}
        # Those that have not been asked yet count as long overdue.
        self._waited = dict.fromkeys(self.topics, len(topics))
        self._seen: set[tuple[str, str]] = set()
        # For each area of each kind: how often it was asked, and when it is next due.
        self._turns = Counter[tuple[_Kind, str]]()
        shares = {(topic.kind, topic.area): topic.share for topic in topics}
        self._due = {area: self._rng.random() / share for area, share in shares.items()}

    @property
    def kinds(self) -> list[_Kind]:
        return list(dict.fromkeys(topic.kind for topic in self.topics.values()))

    def ask(self, missed: Mapping[str, int] | None = None, kind: _Kind | None = None) -> Question:
        """If no kind is given, one with a board is preferred."""
        topics, missed = list(self.topics.values()), missed or {}
        kind = kind or self._drawn([t for t in topics if t.kind.has_board] or topics, missed).kind
        # An area comes at a random moment in each of its turns, so even a short run has its share.
        due = min((t for t in topics if t.kind is kind), key=lambda t: self._due[kind, t.area])
        area = kind, due.area
        self._turns[area] += 1
        self._due[area] = (self._turns[area] + self._rng.random()) / due.share
        topic = self._drawn([t for t in topics if (t.kind, t.area) == area], missed)
        return self.ask_about(topic.name)

    def ask_about(self, name: str) -> Question:
        self._waited = {other: waited + 1 for other, waited in self._waited.items()}
        self._waited[name] = 0
        topic = self.topics[name]
        return self._from_games(topic) or self._made_up(topic)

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
        key = topic.name, game.turn.board.fen()
        if game.outcome or key in self._seen:
            return None
        question = topic.find(game, source, self._rng)
        if question and question.has_board:
            self._seen.add(key)
        return question

    def _from_games(self, topic: Topic) -> Question | None:
        if self.games is None or not topic.kind.has_board:
            return None
        positions = islice(self.games.positions(self._rng), topic.kind.positions_tried)
        return next(filter(None, (self._find(topic, *each) for each in positions)), None)

    def _made_up(self, topic: Topic) -> Question:
        while True:
            motif, plies = topic.motif, topic.kind.lead_up
            game = made_up(self._rng, motif, plies=plies) if motif else Game.start(chess.Board())
            if game and (question := self._find(topic, game)):
                return question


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
        owed = sorted(
            (name for name in missed if name in examiner.topics), key=lambda n: -missed[n]
        )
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
