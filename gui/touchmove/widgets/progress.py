"""A bar that shows how far a long export has come, and lets the user give it up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from touchmove.i18n import tr
from touchmove.widgets import look

# It hands out the parts of the work, one by one.
HandOut = Callable[[Sequence[Any]], Iterable[Any]]
_PATIENCE_MS = 300


class CancelledError(Exception):
    """The user gave up, and nothing was written."""


def progress_bar(parent: QWidget) -> HandOut:
    """The work stays on the window's thread, which alone may draw the pieces."""

    def hand_out(parts: Sequence[Any]) -> Iterator[Any]:
        bar = QProgressDialog(parent, labelText=tr("Export"))
        bar.setBar(QProgressBar(textVisible=False, maximum=len(parts)))
        bar.setMinimumWidth(look.px(320))
        bar.setMinimumDuration(_PATIENCE_MS)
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
