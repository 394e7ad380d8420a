"""`touchmove can-mate`: whether each side could still mate, with the mate as proof."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import chess

from touchmove.commands import position_keys, print_json
from touchmove.files.fen import Position, make_fen
from touchmove.files.game_file import scores_in
from touchmove.files.score import Score, read_score
from touchmove.floor.draws import doubts_about, ending_in, prospect
from touchmove.i18n import InputError, isolate, tr
from touchmove.laws.mating import Possibility
from touchmove.wording.reasons import mate_sentence


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("Say whether each side can still mate.")
    parser.add_argument(
        "position", metavar="FEN|FILE", nargs="+", help=tr("a FEN, or a file with one on each line")
    )


def main(given: Namespace) -> int:
    """Return 1 if a position is bad. Raises InputError if the file cannot be read."""
    status = 0
    for score in _scores(" ".join(given.position)):
        try:
            answer, words = _answer(score.last_position())
        except InputError as error:
            status, text = 1, "" if score.tags else score.text.strip()
            answer, words = {"fen": text or None, "error": str(error)}, [text, str(error)]
        if given.json:
            print_json(answer)
        else:
            print(*words, sep="\n  ", flush=True)
    return status


def _scores(source: str) -> Iterator[Score]:
    """Those of the file with this name, or else that of the text itself."""
    # Unlike Path.exists, this takes a FEN that is too long for a file's name.
    if not (os.path.exists(source) or re.search(r"\w\.[A-Za-z]{3}$", source)):  # noqa: PTH110
        score = read_score(source, 0, irregular=True)
        if score.start or re.search(r"[/\s]", source):
            yield score
            return
    for score in scores_in(source, irregular=True):
        yield from [score] if score.tags or not score.text else _listed_in(score)


def _listed_in(score: Score) -> list[Score]:
    """The game or, in a list of irregular positions, each line that is no `#` comment."""
    lines = [line.strip() for line in score.text.replace("\ufeff", "").splitlines() if line.strip()]
    kept = [line for line in lines if line and line[0] != "#"]
    if kept != lines or not score.tokens:
        score = read_score("\n".join(kept), 0, irregular=True)
    if score.tokens or (score.board and "\n" not in score.before + score.after.rstrip()):
        return [score]
    return [read_score(line, 0, irregular=True) for line in kept]


def _answer(position: Position) -> tuple[dict[str, object], list[str]]:
    """For JSON, and as lines of words."""
    board, doubts = position.board, [*position.notes, *doubts_about(position.board)]
    answer, words = position_keys(board), [make_fen(board), *doubts]
    if doubts:
        answer["notes"] = doubts
    if ending := ending_in(board):
        said, article = ending.verdict(), ending.ruling.article
        answer["over"] = {"result": ending.ruling.result, "article": article, "text": said.reason}
        words.append(f"{said.decision} {said.reason} ({tr('Article {number}', number=article)})")
    for color in chess.COLORS:
        found = prospect(board, color, ending)
        side: dict[str, object] = {"verdict": found.verdict}
        if found.verdict is Possibility.POSSIBLE:
            side["line"] = [move.uci() for move in found.line]
        answer[chess.COLOR_NAMES[color]] = side
        if not (ending and ending.is_mate):
            line = isolate(board.variation_san(found.line)) if found.line else ""
            words.append(f"{mate_sentence(found, color)} {line}".rstrip())
    return answer, words
