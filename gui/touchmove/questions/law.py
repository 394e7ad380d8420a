"""A question on the Laws that has no board, from `questions.toml`. One option is chosen."""

from functools import cached_property, partial
from random import Random
from typing import ClassVar

from msgspec import Struct, convert

from touchmove.i18n import look_up, text_tables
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
    by_manual: bool = False


class LawQuestion(Question, frozen=True):
    entry: Entry
    # The right answer among the wrong ones.
    options: tuple[str, ...]

    has_board: ClassVar[bool] = False

    @cached_property
    def posed(self) -> Posed:
        return Posed(look_up(self.entry.text), "", Picture())

    @property
    def choices(self) -> list[Choice]:
        return [Choice(tuple(map(look_up, self.options)), (look_up(self.entry.right),))]

    @cached_property
    def explanation(self) -> Explanation:
        why, articles = look_up(self.entry.why), list(self.entry.articles)
        return Explanation(why, articles, Picture(), by_manual=self.entry.by_manual)


def areas() -> dict[str, str]:
    """The titles of an exam's topics, by their ids."""
    return {each["id"]: look_up(each["title"]) for each in text_tables("questions.toml")["topic"]}


def topics() -> list[Topic]:
    """Each question is a topic of its own, so that it is the one that comes back after a miss."""
    entries = convert(text_tables("questions.toml")["question"], list[Entry])
    return [Topic(f"law-{e.id}", LawQuestion, None, partial(_find, e), e.topic) for e in entries]


def _find(entry: Entry, game: Game, rng: Random) -> Question:
    options = entry.right, *entry.wrong
    return LawQuestion(entry, tuple(rng.sample(options, len(options))), game=game)
