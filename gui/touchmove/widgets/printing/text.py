"""Plain text, as large as its space allows, for a projector or a page."""

import unicodedata
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QTextLayout, QTextOption

from touchmove.board.painting import pixel_font
from touchmove.i18n import is_right_to_left, unbroken

_SMALLEST = 8
# A line's height and its baseline, in ems. Arabic fonts differ widely in the room left for marks.
_ARABIC_LINE, _ARABIC_BASELINE = 1.5, 1.1


class Paragraph(Struct, frozen=True):
    text: str
    # In pixels.
    size: float
    bold: bool = False
    # A colour of its own, in place of the painter's.
    ink: str = ""

    def height(self, width: float) -> float:
        if not self.text:
            return 0
        layout = self._laid_out(width)
        if is_right_to_left():
            return layout.lineCount() * _ARABIC_LINE * self.size
        return layout.boundingRect().height()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        painter.save()
        if self.ink:
            painter.setPen(self.ink)
        self._laid_out(area.width()).draw(painter, area.topLeft())
        painter.restore()

    def _laid_out(self, width: float) -> QTextLayout:
        font = pixel_font(int(self.size), bold=self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        side = Qt.AlignmentFlag.AlignRight if is_right_to_left() else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(direction_of(self.text))
        layout = QTextLayout(unbroken(self.text), font)
        layout.setTextOption(option)
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            if is_right_to_left():
                baseline = (line.lineNumber() * _ARABIC_LINE + _ARABIC_BASELINE) * self.size
                top = baseline - line.ascent()
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout


PlacedParagraph = tuple[Paragraph, QRectF]


def stacked(paragraphs: Sequence[Paragraph], area: QRectF) -> list[PlacedParagraph]:
    """One under another from the top of the area, all shrunk alike until they fit."""
    while True:
        placed, top = [], area.top()
        for words in paragraphs:
            height = words.height(area.width())
            placed.append((words, QRectF(area.left(), top, area.width(), height)))
            top += height and height + 0.25 * words.size
        is_smallest = min(words.size for words in paragraphs) <= _SMALLEST
        if is_smallest or bottom_of(placed) <= area.bottom():
            return placed
        paragraphs = [replace(words, size=words.size * 0.94) for words in paragraphs]


def bottom_of(placed: Sequence[PlacedParagraph]) -> float:
    return max(area.bottom() if words.text else placed[0][1].top() for words, area in placed)


def mirrored(area: QRectF, width: float) -> QRectF:
    """The same place for a reader who starts on the right."""
    if not is_right_to_left():
        return area
    return QRectF(width - area.right(), area.top(), area.width(), area.height())


def direction_of(text: str) -> Qt.LayoutDirection:
    """That of its first letter: a colleague's caption need not be in the window's language."""
    isolated = 0
    for kind in map(unicodedata.bidirectional, text):
        isolated += (kind in ("LRI", "RLI", "FSI")) - (kind == "PDI")
        if kind == "L" and not isolated:
            return Qt.LayoutDirection.LeftToRight
        if kind in ("R", "AL") and not isolated:
            return Qt.LayoutDirection.RightToLeft
    return Qt.LayoutDirection.RightToLeft if is_right_to_left() else Qt.LayoutDirection.LeftToRight
