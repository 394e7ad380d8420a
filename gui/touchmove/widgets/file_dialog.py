"""Asking for a file, and showing how far its making has come."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os.path import lexists
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDir, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QProgressBar, QProgressDialog, QWidget

from touchmove.i18n import is_right_to_left, tr
from touchmove.storage import Guard
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.dialogs import may_discard
from touchmove.widgets.settings import Settings

_FOLDER = "folder"
# It hands out the parts of the work, one by one.
HandOut = Callable[[Sequence[Any]], Iterable[Any]]
_PATIENCE_MS = 300


def file_dialog(
    parent: QWidget,
    settings: Settings,
    title: str,
    then: Callable[[Path], None],
    kinds: Mapping[str, str] | None = None,
) -> QFileDialog:
    """For a file that exists. `kinds` gives patterns by their name. It is not yet open."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (settings.recall(_FOLDER, ""), documents)
    folder = next((f for f in folders if f and QDir(f).exists()), QDir.homePath())
    dialog = QFileDialog(parent, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if kinds:
        # The mark keeps the patterns in order after an Arabic name.
        mark = "\u200e" * is_right_to_left()
        dialog.setNameFilters([f"{kind} {mark}({patterns})" for kind, patterns in kinds.items()])

    def on_accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        settings.remember(_FOLDER, str(path if path.is_dir() else path.parent))
        then(path)

    dialog.accepted.connect(on_accepted)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def save_dialog(
    parent: QWidget, settings: Settings, title: str, then: Callable[[Path], None], name: str
) -> QFileDialog:
    """`name` is a suggestion, and its suffix is the kind of file."""
    suffix = name.rpartition(".")[2]
    kinds = {"pdf": tr("PDF files"), "touchmove": tr("Touchmove lessons")}

    def on_chosen(path: Path) -> None:
        # Qt would add the suffix only after GTK's dialog had looked for a file of that name.
        if not path.suffix[1:].isalpha():
            path = path.with_name(f"{path.name}.{suffix}")
            is_asked = lexists(path) and not dialog.testOption(dialog.Option.DontConfirmOverwrite)
            question = tr("{file} already exists. Replace it?", file=path.name)
            if is_asked and not may_discard(parent, question, tr("Replace the file")):
                return
        then(path)

    kind = {kinds.get(suffix, suffix.upper()): f"*.{suffix}"}
    dialog = file_dialog(parent, settings, title, on_chosen, kind)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    return dialog


def save_file(app: App, title: str, name: str, make: Callable[[], bytes]) -> None:
    """Ask where, write what `make` returns, and tell the user how it went."""

    def write(path: Path) -> None:
        with app.reporting():
            Guard(path).write(make())
            app.tell(tr("Saved {file} in {folder}", file=path.name, folder=str(path.parent)))

    save_dialog(app.window, app.settings, title, write, name).open()


class CancelledError(Exception):
    """The user gave up, and nothing was written."""


def progress_bar(parent: QWidget) -> HandOut:
    """The work stays on the window's thread, which alone may draw the pieces."""

    def hand_out(parts: Sequence[Any]) -> Iterator[Any]:
        bar = QProgressDialog(parent, labelText=tr("Export"), minimumDuration=_PATIENCE_MS)
        bar.setBar(QProgressBar(textVisible=False, maximum=len(parts)))
        bar.setMinimumWidth(look.px(320))
        bar.setWindowModality(Qt.WindowModality.ApplicationModal)
        try:
            for done, part in enumerate(parts):
                bar.setValue(done)
                if bar.wasCanceled():
                    raise CancelledError
                yield part
        finally:
            bar.reset()
            bar.deleteLater()

    return hand_out
