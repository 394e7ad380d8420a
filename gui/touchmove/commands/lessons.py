"""`touchmove lessons`: the lessons by topic, or those that match a search."""

import json
import sys
from argparse import ArgumentParser, Namespace

from touchmove.i18n import is_right_to_left, isolate, tr, without_marks
from touchmove.lessons.library import by_topic, load_library


def description() -> str:
    return tr("List the lessons.")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*", help=tr("a word or article to find"))


def main(given: Namespace) -> int:
    search = " ".join(given.words)
    library = load_library()
    for fault in library.faults:
        print(fault, file=sys.stderr)
    lessons = library.search(search)
    if not lessons:
        print(tr("No lesson matches “{words}”.", words=search), file=sys.stderr)
        return 1
    if given.json:
        for lesson in lessons:
            title = without_marks(lesson.shown_title)
            row = {"id": lesson.id, "title": title, "articles": lesson.articles}
            print(json.dumps(row, ensure_ascii=False))
        return 0
    for topic, group in by_topic(lessons).items():
        print(topic)
        for lesson in group:
            comma = "، " if is_right_to_left() else ", "
            articles = f" ({comma.join(map(isolate, lesson.articles))})" if lesson.articles else ""
            print(f"  {lesson.shown_title}{articles}")
    return 0
