"""Asking for a file, and telling what went wrong, without holding up the event loop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog

from touchmove.i18n import InputError, tr
from touchmove.widgets.app import App
from touchmove.widgets.file_dialog import file_dialog, for_saving, name_filter


def present(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # QPrintDialog hides this with an `open` that takes a slot.


@contextmanager
def reporting(app: App) -> Iterator[None]:
    """Show bad input as a message."""
    try:
        yield
    except InputError as error:
        app.tell(str(error))


def ask_to_open(app: App, then: Callable[[Path], None]) -> None:
    dialog = file_dialog(app.window, app.settings, tr("Open a game, position or lesson"), then)
    patterns = "*.pgn *.fen *.epd *.txt *.touchmove"
    chess_files = name_filter(tr("Games, positions and lessons"), patterns)
    dialog.setNameFilters([chess_files, name_filter(tr("All files"), "*")])
    present(dialog)


def ask_to_save(
    app: App, title: str, name: str, then: Callable[[Path], None], *, confirm: bool = True
) -> None:
    dialog = for_saving(file_dialog(app.window, app.settings, title, then), name)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    present(dialog)
