"""A guess of the reader's, which the user can overrule."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import row_in


class Picker(QWidget):
    chosen = Signal(str)

    def __init__(self, caption: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.box = QComboBox(maxVisibleItems=20)
        self.box.setAccessibleName(caption)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for value, name in options.items():
            self.box.addItem(name, value)
        row_in(self, plain_label(caption, role="small"), self.box)
        self.box.activated.connect(lambda: self.chosen.emit(self.box.currentData()))

    def show_value(self, value: str | None) -> None:
        """With None, there is nothing to choose."""
        self.box.setCurrentIndex(self.box.findData(value))
        # A widget that is shown before it has a parent opens as a window.
        if value is None or self.parentWidget():
            self.setVisible(value is not None)
