"""Rows and columns, each written as the list of its parts."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QVBoxLayout,
    QWidget,
)

from touchmove.widgets import look

# A margin or a spacing that is left to the parent layout, or to Qt's style.
STYLED = -1


class Grow(Struct, frozen=True):
    """A part that takes a share of the spare room."""

    part: QWidget | QLayout | None
    share: int = 1


# None is empty space, which takes the room that no other part wants.
Part = QWidget | QLayout | Grow | None


def fill(box: QBoxLayout, *parts: Part) -> None:
    """Add the parts at the end of a row or a column."""
    for each in parts:
        part, share = (each.part, each.share) if isinstance(each, Grow) else (each, 0)
        if part is None:
            box.addStretch(share)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)


def row(*parts: Part, spacing: int | None = None) -> QHBoxLayout:
    """The parts side by side, as far apart as buttons unless a spacing is given."""
    made = QHBoxLayout()
    made.setSpacing(look.px(8) if spacing is None else spacing)
    fill(made, *parts)
    return made


def column(*parts: Part, spacing: int = STYLED) -> QVBoxLayout:
    made = QVBoxLayout()
    made.setSpacing(spacing)
    fill(made, *parts)
    return made


def row_in(
    holder: QWidget, *parts: Part, spacing: int | None = None, margin: int = 0
) -> QHBoxLayout:
    """A `row` that is the holder's layout."""
    holder.setLayout(made := row(*parts, spacing=spacing))
    made.setContentsMargins(margin, margin, margin, margin)
    return made


def column_in(holder: QWidget, *parts: Part, spacing: int = STYLED, margin: int = 0) -> QVBoxLayout:
    """A `column` that is the holder's layout."""
    holder.setLayout(made := column(*parts, spacing=spacing))
    made.setContentsMargins(margin, margin, margin, margin)
    return made


def dispose(widget: QWidget) -> None:
    """It leaves its layout now, and is deleted once its own slots have returned."""
    widget.hide()
    widget.deleteLater()


def refill(box: QBoxLayout, *widgets: QWidget) -> None:
    """Put these in the place of all the widgets that it holds."""
    while item := box.takeAt(0):
        if old := item.widget():
            dispose(old)
    fill(box, *widgets)


class WrappingRow(QHBoxLayout):
    """It takes more lines where the font or the language is too wide for one."""

    def __init__(self, holder: QWidget, spacing: int = 8) -> None:
        super().__init__(holder)
        self._holder = holder
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(look.px(spacing))

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return max(0, len(lines) * (self.sizeHint().height() + self.spacing()) - self.spacing())

    minimumHeightForWidth = heightForWidth

    def minimumSize(self) -> QSize:
        """Qt never asks for the height at a width below this."""
        return QSize(0, super().minimumSize().height())

    def maximumSize(self) -> QSize:
        return self._holder.maximumSize()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        if len(lines := self._lines(rect.width())) < 2:
            return
        gap, height = self.spacing(), self.sizeHint().height()
        for number, line in enumerate(lines):
            spare, left = rect.width() - self._width(line), rect.left()
            growing = [each for each in line if each.maximumSize().width() >= rect.width()]
            for item in line:
                width = item.sizeHint().width() + (spare // len(growing) if item in growing else 0)
                place = QRect(left, rect.top() + number * (height + gap), width, height)
                if self._holder.isRightToLeft():
                    place.moveRight(rect.right() - (left - rect.left()))
                item.setGeometry(place)
                left += width + gap

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        """Filled from the end, so that a small last button never has a line to itself."""
        lines: list[list[QLayoutItem]] = []
        for item in map(self.itemAt, reversed(range(self.count()))):
            if item and not item.isEmpty():
                if not lines or self._width([item, *lines[0]]) > width:
                    lines.insert(0, [])
                lines[0].insert(0, item)
        return lines

    def _width(self, line: list[QLayoutItem]) -> int:
        return sum(item.sizeHint().width() + self.spacing() for item in line) - self.spacing()
