"""Who stood better, move by move. Above the line is good for the player."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.controls import Card


class Graph(Card):
    """It runs from the left in every language, as moves are written."""

    def __init__(self, positions: int) -> None:
        super().__init__()
        self._last = max(1, positions - 1)
        self._chances: Sequence[float] = ()
        self._dots: Mapping[int, bool] = {}
        self.setFixedHeight(look.px(96))
        self.setAccessibleName(tr("Who stood better. Above the line is good for you."))
        self.setToolTip(self.accessibleName())

    def plot(self, chances: Sequence[float], dots: Mapping[int, bool]) -> None:
        """From -1 to 1 for the first positions. Each dot says whether a touch led to it."""
        self._chances, self._dots = chances, dots
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, size = look.colours(), look.px(6)
        points = [self._point(*each) for each in enumerate(self._chances)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.line))
            painter.drawPolygon([self._point(0, 0), *points, self._point(len(points) - 1, 0)])
            painter.setPen(QColor(colours.quiet))
            painter.drawLine(self._point(0, 0), self._point(self._last, 0))
            painter.setPen(QPen(QColor(colours.card), 1.5))
            for position, is_touch in self._dots.items():
                painter.setBrush(QColor(colours.touch if is_touch else colours.fault))
                dot = QRectF(points[position], points[position]).adjusted(-size, -size, size, size)
                (painter.drawRect if is_touch else painter.drawEllipse)(dot)

    def _point(self, position: int, chances: float) -> QPointF:
        edge = look.px(look.PADDING)
        area = QRectF(self.rect()).adjusted(edge, edge, -edge, -edge)
        height = area.center().y() - chances * area.height() / 2
        return QPointF(area.left() + area.width() * position / self._last, height)
