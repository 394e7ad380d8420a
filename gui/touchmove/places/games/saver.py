"""Save and Save as, neither of which loses another game unasked."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

from PySide6.QtCore import QFileInfo, QObject

from touchmove.files import saving
from touchmove.files.game_file import GameFile
from touchmove.i18n import InputError, tr
from touchmove.places.games.on_show import OnShow, on_show, suggested_name
from touchmove.places.games.opener import partly_indexed
from touchmove.places.games.parts import ask_to_save, present, reporting
from touchmove.widgets.app import App
from touchmove.widgets.background import on_window_thread
from touchmove.widgets.dialogs import Answer, Icon, ask
from touchmove.widgets.live_game import Slot

# A file larger than this takes long enough to copy that the window must not wait for it.
BIG_BYTES = 2_000_000


class Saver(QObject):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._app = app
        self._worker = ThreadPoolExecutor(1)
        self._pending: tuple[Future[int], Slot, GameFile, GameFile] | None = None
        app.closing.connect(self._finish)

    @property
    def is_busy(self) -> bool:
        return self._pending is not None

    def save(self) -> None:
        self._finish()
        shown = on_show(self._app)
        slot = shown.slot
        if slot.file and _is_as_read(slot):
            self._save_into(shown, slot.file, slot.number)
            return
        if slot.file:
            text = tr("The file has changed or moved since it was opened. Choose where to save.")
            self._app.tell(text)
        self.save_as()

    def save_as(self) -> None:
        self._finish()
        name = suggested_name(on_show(self._app).game.headers, "pgn")
        ask_to_save(self._app, tr("Save the game"), name, self._on_path, confirm=False)

    def _on_path(self, path: Path) -> None:
        if not QFileInfo(path).size():
            self._replace(path)
            return
        text = tr(
            "{file} already exists. Add this game after the ones in it, or replace them all?",
            file=path.name,
        )
        add = Answer(tr("Add to the file"), lambda: self._add(path))
        replace = Answer(tr("Replace the file"), lambda: self._replace(path), is_risky=True)
        present(ask(self._app.window, text, add, replace, icon=Icon.Question))

    def _add(self, path: Path) -> None:
        file = self._app.live.opened.file
        with reporting(self._app):
            is_open = file and file.path == path and not file.has_changed
            self._save_into(on_show(self._app), file if file and is_open else GameFile(path), None)

    def _replace(self, path: Path) -> None:
        shown = on_show(self._app)
        slot = shown.slot
        with reporting(self._app):
            source = (slot.file, slot.number) if slot.file and _is_as_read(slot) else None
            saving.save_as(path, shown.game, source)
            self._saved(slot, partly_indexed(path), 0)

    def _save_into(self, shown: OnShow, file: GameFile, number: int | None) -> None:
        # The list goes on using the file's index, so the worker gets a copy.
        twin = file.copy()
        saved = self._worker.submit(saving.save_into, twin, shown.game, number)
        self._pending = saved, shown.slot, file, twin
        if file.size > BIG_BYTES:
            self._app.tell(tr("Saving…"))
            saved.add_done_callback(on_window_thread(self, lambda _: self._finish()))
        else:
            self._finish()

    def _finish(self) -> None:
        """Wait for the save that is under way, if any, and say how it went."""
        if self._pending:
            (saved, slot, file, twin), self._pending = self._pending, None
            with reporting(self._app):
                number = saved.result()
                file.follow(twin)
                self._saved(slot, file, number)

    def _saved(self, slot: Slot, file: GameFile, number: int) -> None:
        assert file.path
        slot.file, slot.number, slot.text = file, number, file.score(number).text
        text = tr("Saved as game {number} in {file}.", number=number + 1, file=file.path.name)
        self._app.tell(text)


@cache
def saver_of(app: App) -> Saver:
    """The menu and the game's page share one, so that one save waits for another."""
    return Saver(app)


def _is_as_read(slot: Slot) -> bool:
    """Not if another program wrote the file, nor if the game was saved from the other place."""
    try:
        file = slot.file
        return file is not None and file.score(slot.number).text.strip() == slot.text.strip()
    except InputError:
        return False
