"""`touchmove check`: an arbiter's report on each game or position in a file."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from touchmove.commands import position_keys, print_json
from touchmove.files.alphabets import ALPHABETS
from touchmove.files.fen import make_fen
from touchmove.files.game_file import scores_in
from touchmove.files.report import report_on, title_of
from touchmove.files.score import Score
from touchmove.i18n import InputError, tr


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = tr("Check every game in a file as an arbiter would.")
    parser.add_argument("file", metavar="FILE", help=tr("a PGN or FEN file"))
    parser.add_argument(
        "--letters", choices=ALPHABETS, default="", help=tr("the language of the piece letters")
    )
    parser.add_argument(
        "--follow", action="store_true", help=tr("watch a PGN that another program rewrites")
    )


def main(given: Namespace) -> int:
    """Return 1 if any game has an error. Raises InputError if the file cannot be read."""
    if given.follow:
        with suppress(KeyboardInterrupt):
            _follow(Path(given.file), given.letters, as_json=given.json)
        return 0
    status = 0
    for number, score in enumerate(scores_in(given.file, given.letters), 1):
        if given.json:
            position = position_keys(score.board) if score.board else {"fen": None}
            print_json({"tags": score.tags, **position, "error": score.error, "notes": score.notes})
        else:
            print(_in_words(score, number), flush=True)
        status |= score.error is not None
    return status


def _follow(path: Path, letters: str, *, as_json: bool) -> None:
    """Until it is interrupted. Raises InputError if the file cannot be read at the start."""
    from touchmove.floor.board import FINDINGS
    from touchmove.floor.hall import LOOK_SECONDS, Hall

    hall, warned = Hall(path, letters), set[str]()
    while True:
        for board, finding in hall.look():
            if as_json:
                found = {"ply": finding.ply, "finding": FINDINGS[finding.reason]}
                print_json({"game": board.number, "tags": board.tags, **found})
            else:
                when = time.strftime("%H:%M:%S")
                print(f"{when} {board.heading(finding)} · {finding.words}", flush=True)
        if hall.trouble and hall.boards is None:
            raise InputError(hall.trouble)
        for warning in hall.warnings:
            if warning not in warned:
                print("touchmove:", warning, file=sys.stderr, flush=True)
        warned = set(hall.warnings)
        time.sleep(LOOK_SECONDS)


def _in_words(score: Score, number: int) -> str:
    title = filter(None, [tr("Game {number}", number=number), title_of(score.tags)])
    lines = [""] * (number > 1) + [" · ".join(title)]
    for heading, findings in report_on(score):
        lines += [f"  {heading}", *(f"    {finding.text}" for finding in findings)]
    if score.board is not None:
        lines.append("  " + tr("Last position: {fen}", fen=make_fen(score.board)))
    return "\n".join(lines)
