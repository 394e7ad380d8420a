"""The position that a text leads to: a FEN, or the end of any moves."""

from collections.abc import Iterator

from touchmove.files.fen import Position
from touchmove.files.game_file import GameFile
from touchmove.files.score import Score, read_score
from touchmove.i18n import InputError


def read_position(
    text: str, chess960: bool | None = None, *, letters: str = "", irregular: bool = False
) -> Position:
    """The board has any moves on its stack. Otherwise as `read_fen`. Raises InputError."""
    return last_position(read_score(text, 0, 1, letters, chess960=chess960, irregular=irregular))


def last_position(score: Score) -> Position:
    """Raises InputError if the game could not be read to its end."""
    if score.board is None or score.unread:
        raise InputError(score.error or "")
    return Position(score.board, (*filter(None, [score.error]), *score.notes))


def listed_in(file: GameFile) -> Iterator[Score]:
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
