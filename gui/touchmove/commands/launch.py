"""The options that set up a game, and what the window opens with. Bad ones are refused at once."""

import random
from argparse import ArgumentParser
from pathlib import Path

import chess

from touchmove.i18n import InputError, tr, unreadable
from touchmove.record.setup import Setup


def add_game_options(parser: ArgumentParser) -> None:
    parser.add_argument("--fen", help=tr("the position to start from"))
    parser.add_argument("--chess960", action="store_true", help=tr("play Chess960"))
    parser.add_argument(
        "--tournament", action="store_true", help=tr("let mistakes happen, and apply the Laws")
    )
    parser.add_argument("--clock", metavar="90+30", help=tr("the time control"))


def prepare(
    path: Path | None, fen: str | None, clock: str | None, *, chess960: bool, tournament: bool
) -> tuple[Setup | None, str]:
    """The game, or None for the last one, and what was assumed about it. Raises InputError."""
    if path:
        if fen is not None or chess960:
            # A file says for itself whether it is Chess960.
            option = "--chess960" if fen is None else "--fen"
            raise InputError(tr("Give either a file or {option}, not both.", option=option))
        try:
            path.open("rb").close()
        except OSError as error:
            raise unreadable(str(path), error) from None
    if fen is None and clock is None and not (chess960 or tournament):
        return None, ""

    # Slow to import, and the usual start has no use for it.
    from touchmove.files.times import parse_time_control

    control = None if clock is None else parse_time_control(clock)
    board, note = chess.Board(), ""
    if fen is not None:
        from touchmove.files.score import read_position

        position = read_position(fen, chess960 or None)
        board, note = position.board, " ".join(position.notes)
    elif chess960:
        board = chess.Board.from_chess960_pos(random.randrange(960))
    # As in a real hall, the arbiter of a tournament is away until he is called.
    start, moves = board.root(), tuple(board.move_stack)
    setup = Setup(
        board=start, moves=moves, tournament=tournament, control=control, watched=not tournament
    )
    return setup, note
