"""Asking for a file, and telling what went wrong, without holding up the event loop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog

from touchmove.app.shell import Shell
from touchmove.i18n import InputError, tr
from touchmove.widgets.file_dialog import file_dialog, for_saving, name_filter


def present(shell: Shell, dialog: QDialog) -> None:
    shell.hand.cancel()
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # QPrintDialog hides this with an `open` that takes a slot.


@contextmanager
def reporting(shell: Shell) -> Iterator[None]:
    """Show bad input as a message."""
    try:
        yield
    except InputError as error:
        shell.tell(str(error))


def ask_to_open(shell: Shell, then: Callable[[Path], None]) -> None:
    dialog = file_dialog(shell.window, shell.settings, tr("Open a game, position or lesson"), then)
    patterns = "*.pgn *.fen *.epd *.txt *.touchmove"
    chess_files = name_filter(tr("Games, positions and lessons"), patterns)
    dialog.setNameFilters([chess_files, name_filter(tr("All files"), "*")])
    present(shell, dialog)


def ask_to_save(
    shell: Shell, title: str, name: str, then: Callable[[Path], None], *, confirm: bool = True
) -> None:
    dialog = for_saving(file_dialog(shell.window, shell.settings, title, then), name)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    present(shell, dialog)
