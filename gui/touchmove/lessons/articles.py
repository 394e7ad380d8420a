"""The Laws in brief, from `articles.toml`: a paraphrase of each, by number and by search."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct, convert
from msgspec.structs import replace

from touchmove.i18n import language, look_up, text_tables, tr
from touchmove.lessons.library import Entry, matches, query_words


class Article(Struct, frozen=True, forbid_unknown_fields=True):
    """One paraphrase, which stands for each of its numbers and all that is under them."""

    numbers: tuple[str, ...]
    title: str
    text: str
    # Further words that find it in any language. They are never shown.
    keywords: str = ""


def articles() -> list[Article]:
    """All of them in order, in the current language."""
    return list(_articles_in(language()))


@cache
def _articles_in(code: str) -> list[Article]:
    """`code` is the current language, and only keeps each translation apart."""
    return [
        replace(article, title=look_up(article.title), text=look_up(" ".join(article.text.split())))
        for article in convert(text_tables("articles.toml")["article"], list[Article])
    ]


def cited(number: str) -> list[Article]:
    """The one that covers this number most closely, or all under a heading such as 7.5."""
    number, known = (number.split() or [""])[0].upper(), articles()
    exact = [article for article in known if number in article.numbers]
    under = [a for a in known if any(_is_under(own, number) for own in a.numbers)]
    above = {own: a for a in known for own in a.numbers if _is_under(number, own)}
    return exact or ([above[max(above, key=len)]] if above else under)


def search(query: str) -> list[Article]:
    """Those with the most words of the query, the ones that have them in the title first."""
    words = query_words(query)
    if len(words) == 1 and (found := cited(words[0])):
        return list(dict.fromkeys(found + [a for a in articles() if matches(words, "", a.numbers)]))
    counts = {article: sum(_has(article, word) for word in words) for article in articles()}
    most = max(1, *counts.values())
    found = [article for article, count in counts.items() if count == most]

    def rank(article: Article) -> tuple[bool, int]:
        in_title = sum(matches([word], article.title, article.numbers) for word in words)
        return article.numbers == ("10I2",), -in_title  # FIDE's rule before the US variation.

    return sorted(found, key=rank)


def lessons_on(article: Article, lessons: Sequence[Entry]) -> list[Entry]:
    numbers = {number for lesson in lessons for number in lesson.articles}
    chapters = {own.partition(".")[0] for own in article.numbers}
    near = (number for number in numbers if number.partition(".")[0] in chapters)
    ours = {number for number in near if article in cited(number)}
    return [lesson for lesson in lessons if ours.intersection(lesson.articles)]


def _has(article: Article, word: str) -> bool:
    also = tr("Rapid and blitz") if article.numbers[0].startswith("A.") else article.keywords
    # A word such as 50 is taken for an article's number.
    numbers = [*article.numbers, *also.split()]
    return matches([word], f"{article.title} {article.text} {also}", numbers)


def _is_under(number: str, heading: str) -> bool:
    return number.startswith(f"{heading}.")
