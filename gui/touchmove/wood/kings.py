"""The result, as players give it: both kings are put in the centre."""

import chess
from msgspec.structs import replace

from touchmove.wood.memory import Memory
from touchmove.wood.reading import BoardReading, Placement, Times, placement
from touchmove.wood.shapes import CENTRE


def with_kings(memory: Memory, reading: BoardReading, board: chess.Board, times: Times) -> Memory:
    """Note which kings have been lifted since both last stood on the board."""
    if reading.gap:
        return replace(memory, kings_away=(), kings_lifted=frozenset())
    pieces, was_away = reading.pieces, dict(memory.kings_away)
    away = {king: was_away.get(king, reading.at) for king in "Kk" if king not in pieces}
    lifted = memory.kings_lifted.union(
        (king for king, since in away.items() if reading.at - since >= times.noise),
        (
            king
            for king in was_away.keys() - away.keys()
            if pieces.find(king) != board.king(king == "K")
        ),
    )
    # Two that were lifted together may yet slide into the centre.
    changed = memory.changed
    is_settled = changed and changed.pieces == pieces and reading.at - changed.at >= times.slide
    if not away and (len(lifted) < 2 or (is_settled and not _are_in_centre(pieces))):
        lifted = frozenset()
    return replace(memory, kings_away=tuple(away.items()), kings_lifted=lifted)


def signalled_result(memory: Memory, board: chess.Board, pieces: Placement) -> str | None:
    """On light squares White has won, on dark ones Black, and on one of each it is a draw."""
    if not _are_in_centre(pieces):
        return None
    kings, homes = ([each.find(king) for king in "Kk"] for each in (pieces, placement(board)))
    # One step of one king, up to the other that stood still, is an illegal move and no signal.
    steps = sum(map(chess.square_distance, kings, homes))
    if steps == 0 or (steps == 1 and len(memory.kings_lifted) < 2):
        return None
    on_light = sum(square in chess.SquareSet(chess.BB_LIGHT_SQUARES) for square in kings)
    return ("0-1", "1/2-1/2", "1-0")[on_light]


def _are_in_centre(pieces: Placement) -> bool:
    return all(king in pieces and pieces.find(king) in CENTRE for king in "Kk")
