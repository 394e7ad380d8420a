"""A label whose letters are as large as its space allows."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from touchmove.widgets.printing.text import Paragraph


class FittedLabel(QLabel):
    """Its owner sets its place, and the size that its letters may reach."""

    def __init__(self, parent: QWidget, *, bold: bool = False) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.largest = 24.0
        self._bold = bold

    @property
    def paragraph(self) -> Paragraph:
        return Paragraph(self.text(), self.largest, self._bold)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            self.paragraph.fitted(self.width(), self.height()).draw(painter, QRectF(self.rect()))
