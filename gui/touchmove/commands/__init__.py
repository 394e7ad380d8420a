"""The terminal commands. None of them loads Qt."""

import json

from touchmove.i18n import without_marks


def print_json(answer: object) -> None:
    """On one line, at once, and with no direction marks."""
    print(without_marks(json.dumps(answer, ensure_ascii=False)), flush=True)
