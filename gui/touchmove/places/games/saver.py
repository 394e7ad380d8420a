"""The game on show, and Save and Save as, neither of which loses another game unasked."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

import chess
import chess.pgn
from PySide6.QtCore import QFileInfo, QObject
from PySide6.QtWidgets import QFileDialog

from touchmove.board.view import BoardView
from touchmove.files import saving
from touchmove.files.characters import known
from touchmove.files.game_file import GameFile
from touchmove.i18n import InputError, tr
from touchmove.play.controller import Controller
from touchmove.play.pgn import played_game
from touchmove.players.store import player_of, the_players
from touchmove.record.setup import name_tag
from touchmove.storage import file_stem
from touchmove.widgets.app import App
from touchmove.widgets.background import on_window_thread
from touchmove.widgets.dialogs import Answer, Icon, ask
from touchmove.widgets.file_dialog import save_dialog
from touchmove.widgets.live_game import Slot

# A file larger than this takes long enough to copy that the window must not wait for it.
BIG_BYTES = 2_000_000


class OnShow(NamedTuple):
    game: chess.pgn.Game
    board: chess.Board
    view: BoardView
    slot: Slot
    # Unless it is a file's game.
    played: Controller | None


@runtime_checkable
class ShowsGame(Protocol):
    def on_show(self) -> OnShow: ...


def on_show(app: App) -> OnShow:
    """The game that is being read, or else the one in play."""
    if isinstance(page := app.current_page, ShowsGame):
        return page.on_show()
    app.live.typing_ends.emit()
    live, controller = app.live, app.live.controller
    slot = live.opened.slot_of(controller)
    return OnShow(named_game(controller), live.on_show.turn.board, app.view, slot, controller)


def named_game(controller: Controller) -> chess.pgn.Game:
    """With the name of a player who took one only after it began."""
    game, players = played_game(controller), the_players()
    for color in chess.COLORS:
        player = player_of(controller.setup, color, players)
        if player and not known(game.headers, name_tag(color)):
            game.headers[name_tag(color)] = players.all[player].name or "?"
    return game


def save(app: App) -> None:
    writer_of(app).finish()
    shown = on_show(app)
    if source := source_of(shown.slot):
        writer_of(app).start(shown, *source)
        return
    if shown.slot.file:
        app.tell(tr("The file has changed or moved since it was opened. Choose where to save."))
    save_as(app)


def save_as(app: App) -> None:
    writer_of(app).finish()
    name = suggested_name(on_show(app).game.headers, "pgn")
    dialog = save_dialog(
        app.window, app.settings, tr("Save the game"), partial(_save_to, app), name
    )
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.open()


def suggested_name(tags: Mapping[str, str], suffix: str) -> str:
    """From the players and the date, with nothing that a file system would refuse."""
    players = " - ".join(filter(None, (known(tags, "White"), known(tags, "Black"))))
    name = f"{players or tr('Game')} {known(tags, 'Date').replace('.', '-')}"
    return f"{file_stem(name.replace('.', ' '))}.{suffix}"


class Writer(QObject):
    """It puts a game into a file on another thread, one save at a time."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._app = app
        self._worker = ThreadPoolExecutor(1)
        self.pending: tuple[Future[int], Slot, GameFile, GameFile] | None = None
        app.closing.connect(self.finish)

    def start(self, shown: OnShow, file: GameFile, number: int | None) -> None:
        # The list goes on using the file's index, so the worker gets a copy.
        twin = file.copy()
        saved = self._worker.submit(saving.save_into, twin, shown.game, number)
        self.pending = saved, shown.slot, file, twin
        if file.size > BIG_BYTES:
            self._app.tell(tr("Saving…"))
            saved.add_done_callback(on_window_thread(self, lambda _: self.finish()))
        else:
            self.finish()

    def finish(self) -> None:
        """Wait for the save that is under way, if any, and say how it went."""
        if self.pending:
            (saved, slot, file, twin), self.pending = self.pending, None
            with self._app.reporting():
                number = saved.result()
                file.follow(twin)
                _saved(self._app, slot, file, number)


def writer_of(app: App) -> Writer:
    return app.only_child(Writer)


def _save_to(app: App, path: Path) -> None:
    if not QFileInfo(path).size():
        _replace(app, path)
        return
    text = tr(
        "{file} already exists. Add this game after the ones in it, or replace them all?",
        file=path.name,
    )
    add = Answer(tr("Add to the file"), partial(_add, app, path))
    replace = Answer(tr("Replace the file"), partial(_replace, app, path), is_risky=True)
    ask(app.window, text, add, replace, icon=Icon.Question).open()


def _add(app: App, path: Path) -> None:
    file = app.live.opened.file
    with app.reporting():
        if not file or file.path != path or file.has_changed:
            file = GameFile(path)
        writer_of(app).start(on_show(app), file, None)


def _replace(app: App, path: Path) -> None:
    shown = on_show(app)
    with app.reporting():
        saving.save_as(path, shown.game, source_of(shown.slot))
        _saved(app, shown.slot, GameFile(path).index_to(2), 0)


def _saved(app: App, slot: Slot, file: GameFile, number: int) -> None:
    assert file.path
    slot.file, slot.number, slot.text = file, number, file.score(number).text
    app.tell(tr("Saved as game {number} in {file}.", number=number + 1, file=file.path.name))


def source_of(slot: Slot) -> tuple[GameFile, int] | None:
    """None if another program wrote the file, or if the game was saved from the other place."""
    with suppress(InputError):
        if slot.file and slot.file.score(slot.number).text.strip() == slot.text.strip():
            return slot.file, slot.number
    return None
