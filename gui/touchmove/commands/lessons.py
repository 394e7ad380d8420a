"""`touchmove lessons`: the lessons by topic, or those that match a search."""

import sys
from argparse import ArgumentParser, Namespace

from touchmove.commands import print_json
from touchmove.i18n import listed, tr
from touchmove.lessons.fields import short_line
from touchmove.lessons.library import by_topic, load_library


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("List the lessons.")
    parser.add_argument("words", metavar="WORD", nargs="*", help=tr("a word or article to find"))


def main(given: Namespace) -> int:
    search = short_line(" ".join(given.words))
    library = load_library()
    for fault in library.faults:
        print(fault, file=sys.stderr)
    lessons = [entry for entry in library.search(search) if entry.shipped or not entry.fault()]
    if not lessons:
        print(tr("No lesson matches “{words}”.", words=search), file=sys.stderr)
        return 1
    if given.json:
        for lesson in lessons:
            print_json({"id": lesson.id, "title": lesson.shown_title, "articles": lesson.articles})
        return 0
    for topic, group in by_topic(lessons).items():
        print(topic)
        for lesson in group:
            articles = f" ({listed(lesson.articles)})" if lesson.articles else ""
            print(f"  {lesson.shown_title}{articles}")
    return 0
