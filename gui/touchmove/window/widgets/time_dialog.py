"""Asking for a time, written as people write it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLabel, QWidget

from touchmove.files.times import parse_duration
from touchmove.i18n import InputError, tr
from touchmove.laws import Pace
from touchmove.wording.clocks import exact_digits

_MOST_SECONDS = 10 * 3600


class TimeDialog(QInputDialog):
    """A bare number counts `unit` seconds. It stays open until the text has one meaning."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        question: str,
        text: str,
        unit: int,
        then: Callable[[int], None],
        pace: Pace = Pace.CLASSICAL,
    ) -> None:
        super().__init__(parent)
        self._question, self._unit, self._then, self._pace = question, unit, then, pace
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setLabelText(question)
        self.setTextValue(text)
        for label in self.findChildren(QLabel):
            label.setTextFormat(Qt.TextFormat.PlainText)

    def accept(self) -> None:
        try:
            seconds = parse_duration(self.textValue(), self._unit, self._pace)
            if seconds > _MOST_SECONDS:
                raise InputError(tr("The most is {time}.", time=exact_digits(_MOST_SECONDS)))
        except InputError as error:
            self.setLabelText(f"{error}\n\n{self._question}")
        else:
            super().accept()
            self._then(round(seconds))
