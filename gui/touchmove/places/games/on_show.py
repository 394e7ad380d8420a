"""The game that the File menu acts on: the one that is being read, or else the one in play."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import chess
import chess.pgn

from touchmove.board.view import BoardView
from touchmove.files.alphabets import in_letters
from touchmove.files.notation import scoresheet_san
from touchmove.files.report import known
from touchmove.files.writing import WrittenMove
from touchmove.i18n import tr
from touchmove.play.pgn import moves_beyond_pgn, played_game
from touchmove.widgets.app import App
from touchmove.widgets.live_game import Slot
from touchmove.widgets.settings import Settings


class OnShow(NamedTuple):
    game: chess.pgn.Game
    board: chess.Board
    view: BoardView
    slot: Slot
    # What a scoresheet has after the moves that PGN can hold.
    rest: Sequence[WrittenMove]


@runtime_checkable
class ShowsGame(Protocol):
    def on_show(self) -> OnShow: ...


def on_show(app: App) -> OnShow:
    if isinstance(page := app.current_page, ShowsGame):
        return page.on_show()
    app.live.typing_ends.emit()
    live, controller = app.live, app.live.controller
    slot, rest = live.opened.slot_of(controller), moves_beyond_pgn(controller)
    return OnShow(played_game(controller), live.on_show.turn.board, app.view, slot, rest)


def spelled(settings: Settings, san: str) -> str:
    """A move in the user's piece letters and notation."""
    san = in_letters(san, settings.current.letters)
    return scoresheet_san(san) if settings.current.scoresheet_notation else san


def suggested_name(tags: Mapping[str, str], suffix: str) -> str:
    """From the players and the date, with nothing that a file system would refuse."""
    players = " - ".join(filter(None, (known(tags, "White"), known(tags, "Black"))))
    name = f"{players or tr('Game')} {known(tags, 'Date').replace('.', '-')}"
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*.]', " ", name).split()
    return f"{' '.join(words)[:60].strip() or tr('Game')}.{suffix}"
