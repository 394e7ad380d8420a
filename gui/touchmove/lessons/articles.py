"""The Laws in brief, from `articles.toml`: a paraphrase of each, by number and by search."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log

from msgspec import Struct, convert
from msgspec.structs import replace

from touchmove.files.characters import stem
from touchmove.i18n import language, look_up, text_tables, tr
from touchmove.lessons.library import Entry, matches, query_words

# What a word counts for in an entry's heading or keywords, in its text, and in its comments.
_WEIGHTS = 6, 2, 1
# To be listed, an entry needs this much of the best score for each word, up to three.
_SHARE_OF_THE_BEST = 0.1


class Comment(Struct, frozen=True, forbid_unknown_fields=True):
    """What the Arbiters' Manual adds to a Law, on that printed page."""

    page: int
    text: str

    @property
    def source(self) -> str:
        return tr("From the Arbiters’ Manual 2025, page {page}", page=self.page)


class Article(Struct, frozen=True, forbid_unknown_fields=True):
    """One paraphrase, which stands for each of its numbers and all that is under them."""

    numbers: tuple[str, ...]
    title: str
    text: str
    # Further words that find it in any language. They are never shown.
    keywords: str = ""
    manual: tuple[Comment, ...] = ()


def articles() -> list[Article]:
    """All of them in order, in the current language."""
    return list(_articles_in(language()))


@cache
def _articles_in(code: str) -> dict[Article, tuple[str, ...]]:
    """Each with the texts that `_WEIGHTS` weighs. `code` only keeps each translation apart."""
    known: dict[Article, tuple[str, ...]] = {}
    for english in convert(text_tables("articles.toml")["article"], list[Article]):
        manual = tuple(replace(each, text=look_up(each.text)) for each in english.manual)
        title, text = look_up(english.title), look_up(english.text)
        known[replace(english, title=title, text=text, manual=manual)] = (
            _stems(title, english.title, english.keywords, *english.numbers),
            _stems(text),
            _stems(*(comment.text for comment in manual)),
        )
    return known


def cited(number: str) -> list[Article]:
    """The one that covers this number most closely, or all under a heading such as 7.5."""
    number, known = (number.split() or [""])[0].upper(), articles()
    number = re.sub(r"^([A-D])(?=\d)", r"\1.", number)  # FIDE also prints A.5.2 as A5.2.
    exact = [article for article in known if number in article.numbers]
    under = [a for a in known if any(_is_under(own, number) for own in a.numbers)]
    above = {own: a for a in known for own in a.numbers if _is_under(number, own)}
    return exact or ([above[max(above, key=len)]] if above else under)


def search(query: str) -> list[Article]:
    """The best first. A rare word counts for more than a common one, and most in a heading."""
    words, known = query_words(query), _articles_in(language())
    if len(words) == 1 and (found := cited(words[0])):
        return list(dict.fromkeys(found + [a for a in known if matches(words, "", a.numbers)]))
    stems, scores = _stems(*words).split(), dict.fromkeys(known, 0.0)
    # Neighbours count again as a pair, since Vietnamese writes most words as two.
    for term in [*stems, *map(" ".join, pairwise(stems))]:
        # A word that no entry has may be half typed, or have an Arabic prefix in the text.
        hits = _hits(f" {term} ") or _hits(f" {term}" if term.isascii() else term)
        for article, weight in hits.items():
            scores[article] += weight * log(1 + len(known) / len(hits))
    least = max(scores.values()) * _SHARE_OF_THE_BEST * min(len(stems), 3)
    return sorted((a for a in known if scores[a] > least), key=lambda a: -scores[a])


def lessons_on(article: Article, lessons: Sequence[Entry]) -> list[Entry]:
    numbers = {number for lesson in lessons for number in lesson.articles}
    chapters = {own.partition(".")[0] for own in article.numbers}
    near = (number for number in numbers if number.partition(".")[0] in chapters)
    ours = {number for number in near if article in cited(number)}
    return [lesson for lesson in lessons if ours.intersection(lesson.articles)]


def _stems(*texts: str) -> str:
    """Each word's stem, between spaces."""
    words = re.findall(r"\w+(?:\.\w+)*", " ".join(query_words(" ".join(texts))))
    return f" {' '.join(map(stem, words))} "


def _hits(term: str) -> dict[Article, int]:
    """The entries that hold it, each with what it counts for there."""
    return {
        article: weight
        for article, texts in _articles_in(language()).items()
        if (weight := sum(w for w, text in zip(_WEIGHTS, texts, strict=True) if term in text))
    }


def _is_under(number: str, heading: str) -> bool:
    return number.startswith(f"{heading}.")
