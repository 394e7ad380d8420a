"""Finding castling in a game's text without playing its moves, which is quick enough to search."""

import re

from touchmove.files.characters import plain
from touchmove.laws import Wing

_CASTLING = re.compile(r"[0Oo](?<![\w$-].)(?:(?: ?-{1,2}\s{0,2}[0Oo]){1,2}+|[0Oo]{1,2}\b)")
_COMMENT = re.compile(r"\{[^{}]*+\}|;(?! ?[0-9]+\.).*")
_BRACKET = re.compile(r"([()])")


def wing_named(word: str) -> Wing | None:
    """For O-O or O-O-O in any spelling. Bare zeros are more likely part of a number."""
    return _wing(word) if _CASTLING.fullmatch(word) and not word.isdigit() else None


def wings_castled(movetext: str) -> set[Wing]:
    """By either player, in the main line."""
    depth, main_line = 0, []
    for part in _BRACKET.split(plain(_COMMENT.sub(" ", movetext))):
        if part in ("(", ")"):
            depth = max(0, depth + (1 if part == "(" else -1))
        elif not depth:
            main_line.append(part)
    moves = " ".join(main_line).strip()
    # Alone, it is the result of a game that both players forfeited.
    return set() if moves == "0-0" else set(map(_wing, _CASTLING.findall(moves)))


def _wing(castling: str) -> Wing:
    return Wing.KINGSIDE if sum(map(str.isalnum, castling)) == 2 else Wing.QUEENSIDE
