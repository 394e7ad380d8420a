"""`touchmove can-mate`: whether each side could still mate, with the mate as proof."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import chess

from touchmove.commands import print_json
from touchmove.files.fen import Position
from touchmove.files.game_file import GameFile
from touchmove.files.score import Score, last_position, read_score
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
    status, say = 0, print_json if given.json else partial(print, flush=True)
    for score in _scores(" ".join(given.position)):
        try:
            position = last_position(score)
        except InputError as error:
            status, text = 1, "" if score.tags else score.text.strip()
            say({"fen": text or None, "error": str(error)} if given.json else f"{text}\n  {error}")
        else:
            say(_as_json(position) if given.json else _in_words(position))
    return status


def _scores(source: str) -> Iterable[Score]:
    """Those of the file with this name, or else of the text itself."""
    if source == "-":
        return _listed_in(GameFile(sys.stdin.buffer.read(), irregular=True))
    # Unlike Path.exists, this takes a FEN that is too long for a file's name.
    if not (os.path.exists(source) or re.search(r"\w\.[A-Za-z]{3}$", source)):  # noqa: PTH110
        score = read_score(source, 0, irregular=True)
        if score.start or re.search(r"[/\s]", source):
            return [score]
    return _listed_in(GameFile(Path(source), irregular=True))


def _listed_in(file: GameFile) -> Iterator[Score]:
    """Each game or, in a list of irregular positions, each line that is no `#` comment."""
    for score in file:
        lines = [line.strip() for line in score.text.replace("\ufeff", "").splitlines()]
        kept = [line for line in lines if line and line[0] != "#"]
        if score.tags or not lines:
            yield score
            continue
        if len(kept) < len([line for line in lines if line]) or not score.tokens:
            score = read_score("\n".join(kept), 0, irregular=True)
        stands_alone = score.board and "\n" not in score.before + score.after.rstrip()
        if score.tokens or stands_alone:
            yield score
        else:
            yield from (read_score(line, 0, irregular=True) for line in kept)


def _doubts(position: Position) -> list[str]:
    """What was assumed or left unread, and why the position may have been copied wrongly."""
    return [*position.notes, *doubts_about(position.board)]


def _as_json(position: Position) -> dict[str, object]:
    board, ending = position.board, ending_in(position.board)
    found: dict[str, object] = {"fen": board.fen()}
    for color in chess.COLORS:
        answer = prospect(board, color, ending)
        side: dict[str, object] = {"verdict": answer.verdict}
        if answer.verdict is Possibility.POSSIBLE:
            side["line"] = [move.uci() for move in answer.line]
        found[chess.COLOR_NAMES[color]] = side
    if ending:
        ruling, text = ending.ruling, ending.verdict().reason
        found["over"] = {"result": ruling.result, "article": ruling.article, "text": text}
    if doubts := _doubts(position):
        found["notes"] = doubts
    return found


def _in_words(position: Position) -> str:
    board, lines = position.board, _doubts(position)
    if ending := ending_in(board):
        said = ending.verdict()
        article = tr("Article {number}", number=ending.ruling.article)
        lines.append(f"{said.decision} {said.reason} ({article})")
    for color in () if ending and ending.is_mate else chess.COLORS:
        answer = prospect(board, color, ending)
        line = isolate(board.variation_san(answer.line)) if answer.line else ""
        lines.append(f"{mate_sentence(answer, color)} {line}".rstrip())
    return "\n  ".join([board.fen(), *lines])
