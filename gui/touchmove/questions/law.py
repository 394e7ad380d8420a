"""A question on the Laws that has no board, from `questions.toml`. One option is chosen."""

from functools import cached_property
from random import Random
from typing import ClassVar

from msgspec import Struct, convert

from touchmove.i18n import look_up, text_tables, tr
from touchmove.laws import Game
from touchmove.play.picture import Picture
from touchmove.questions.question import Choice, Explanation, Posed, Question, Topic


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """As the file has it, in English."""

    id: str
    topic: str
    articles: tuple[str, ...]
    text: str
    right: str
    wrong: tuple[str, ...]
    why: str


class LawQuestion(Question, frozen=True):
    entry: Entry
    # The right answer among the wrong ones.
    options: tuple[str, ...]

    is_for_players: ClassVar[bool] = False
    has_board: ClassVar[bool] = False

    @staticmethod
    def kind_name() -> str:
        return tr("Questions with no board")

    @cached_property
    def posed(self) -> Posed:
        return Posed(look_up(self.entry.text), "", Picture())

    @property
    def choices(self) -> list[Choice]:
        return [Choice(tuple(map(look_up, self.options)), (look_up(self.entry.right),))]

    @cached_property
    def explanation(self) -> Explanation:
        return Explanation(look_up(self.entry.why), list(self.entry.articles), Picture())

    @property
    def is_decided_by_article(self) -> bool:
        """One that rests on the Arbiters' Manual names it in its reason."""
        return "Manual" not in self.entry.why


def areas() -> dict[str, str]:
    """The titles of an exam's topics, by their ids."""
    return {each["id"]: look_up(each["title"]) for each in text_tables("questions.toml")["topic"]}


def _topic(entry: Entry) -> Topic:
    """Each question is a topic of its own, so that it is the one that comes back after a miss."""
    name, options = f"law-{entry.id}", (entry.right, *entry.wrong)

    def find(game: Game, source: str, rng: Random) -> Question:
        return LawQuestion(game, name, source, entry, tuple(rng.sample(options, len(options))))

    return Topic(name, LawQuestion, None, find, entry.topic)


TOPICS = tuple(map(_topic, convert(text_tables("questions.toml")["question"], list[Entry])))
