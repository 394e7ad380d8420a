"""A dialog that asks for a file, starting in the folder where the last one was chosen."""

from collections.abc import Callable
from os.path import lexists
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from touchmove.i18n import is_right_to_left, tr
from touchmove.widgets.questions import may_discard
from touchmove.widgets.settings import Settings

_FOLDER = "folder"
_SUFFIX = "suffix"


def file_dialog(
    parent: QWidget, settings: Settings, title: str, then: Callable[[Path], None]
) -> QFileDialog:
    """For a file that exists, until it is told otherwise. It is not yet open."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (settings.recall(_FOLDER, ""), documents)
    folder = next((f for f in folders if f and QDir(f).exists()), QDir.homePath())
    dialog = QFileDialog(parent, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def on_accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        settings.remember(_FOLDER, str(path if path.is_dir() else path.parent))
        # Qt would add the suffix only after GTK's dialog had looked for a file of that name.
        if (suffix := dialog.property(_SUFFIX)) and not path.suffix[1:].isalpha():
            path = path.with_name(f"{path.name}.{suffix}")
            is_asked = lexists(path) and not dialog.testOption(dialog.Option.DontConfirmOverwrite)
            question = tr("{file} already exists. Replace it?", file=path.name)
            if is_asked and not may_discard(parent, question, tr("Replace the file")):
                return
        then(path)

    dialog.accepted.connect(on_accepted)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def for_saving(dialog: QFileDialog, name: str, kind: str = "") -> QFileDialog:
    """`name` is a suggestion, and its suffix is the kind of file."""
    suffix = name.rpartition(".")[2]
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(name_filter(kind or suffix.upper(), f"*.{suffix}"))
    dialog.setProperty(_SUFFIX, suffix)
    dialog.selectFile(name)
    return dialog


def name_filter(kind: str, patterns: str) -> str:
    """For a file dialog. The mark keeps the patterns in order after an Arabic name."""
    return f"{kind} \u200e({patterns})" if is_right_to_left() else f"{kind} ({patterns})"
