"""The terminal commands. None of them loads Qt."""

import json

import chess

from touchmove.i18n import without_marks


def print_json(answer: object) -> None:
    """On one line, at once, and with no direction marks."""
    print(without_marks(json.dumps(answer, ensure_ascii=False)), flush=True)


def position_keys(board: chess.Board) -> dict[str, object]:
    """The rights in `fen` are X-FEN's, which do not always show that the game is Chess960."""
    return {"fen": board.fen(), "chess960": True} if board.chess960 else {"fen": board.fen()}
