"""The two shapes of a page: a board with a column beside it, and a column that scrolls."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QSizePolicy, QWidget

from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.controls import button
from touchmove.widgets.labels import announce, plain_label
from touchmove.widgets.layout import STYLED, column_in, row
from touchmove.widgets.settings import Settings, ThemedBoard

# The narrowest and the widest column beside a board.
_SIDE = 380, 540
# Below this height, the margins and the gaps are halved.
_LOW_PAGE = 580
# In a wide font, the narrowest still holds this.
_LINE = "x" * 49


def heading_row(
    title: str, back: Callable[[], object] | None, role: str = "heading"
) -> QHBoxLayout:
    """A page's title, after its way back. More can be added at the end."""
    made = row()
    if back:
        leave = button("‹ " + tr("Back"), back, "flat")
        leave.setAccessibleName(tr("Back"))
        made.addWidget(leave)
    made.addWidget(plain_label(title, role=role), 1)
    return made


class BoardPage(QWidget):
    """The board is as tall as the page, and never moves for what is put in `column`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.view = ThemedBoard(settings, self)
        self.side = QWidget(self, autoFillBackground=True)
        self.column = column_in(self.side)
        self.setFocusProxy(self.view)
        self.view.reshaped.connect(self._share_width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._share_width()

    def show_board(self, is_shown: bool) -> None:
        """Without the board, the column takes its room too."""
        self.view.setVisible(is_shown)
        self.setFocusProxy(self.view if is_shown else self.side)
        self._share_width()

    def say(self, *lines: str) -> None:
        """Have a screen reader say them, if the page is on show."""
        if self.isVisible():
            announce(self, "\n".join(filter(None, lines)))

    def _share_width(self) -> None:
        """The board takes all the height it can, and the two stay together in the middle.

        With a layout here, each new text in the column would lay out the whole window again.
        """
        air = 1 if self.height() > look.px(_LOW_PAGE) else 0.5
        margin, least, most = map(look.px, (air * look.MARGIN, *_SIDE))
        self.column.setSpacing(look.px(air * look.GAP))
        height = self.height() - 2 * margin
        free = self.width() - 3 * margin - self.view.width_for(height)
        side = min(most, max(least, free, self.fontMetrics().horizontalAdvance(_LINE)))
        edge = margin + max(0, free - side) // 2
        board = self.width() - 2 * edge - margin - side
        is_mirrored = self.isRightToLeft()
        self.view.setGeometry(edge + is_mirrored * (side + margin), margin, board, height)
        self.side.setGeometry(edge + (not is_mirrored) * (board + margin), margin, side, height)
        if self.view.isHidden():
            self.side.setGeometry(self.side.geometry().united(self.view.geometry()))

    def minimumSizeHint(self) -> QSize:
        return QSize(680, 380)


class ScrollingColumn(QScrollArea):
    """For the side of a page, so that a long `column` in a small window is never cut off."""

    def __init__(self, spacing: int = STYLED) -> None:
        super().__init__(widgetResizable=True)
        # To wrap the viewport that Qt makes, PySide would first load every widget class.
        self.setViewport(QWidget())
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        sheet = QWidget()
        self.column = column_in(sheet, spacing=spacing)
        self.setWidget(sheet)


class Shelf(ScrollingColumn):
    """As high as what it holds. It is the part of a crowded column that gives way, and scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        # Not its own width, or a scroll bar that had come would wrap the words, and so stay.
        return QSize(0, self.column.totalHeightForWidth(self.viewport().width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()


class ColumnPage(ScrollingColumn):
    """A title and, below it, whatever is put in `column`. More can be added to `heading`."""

    def __init__(
        self, title: str, back: Callable[[], object] | None = None, *, width: int = 1200
    ) -> None:
        super().__init__(look.px(look.PADDING))
        self._width = width
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.heading = heading_row(title, back, "title")
        self.column.addLayout(self.heading)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = look.px(24)
        edge = max(margin, (self.width() - look.px(self._width)) // 2)
        self.column.setContentsMargins(edge, margin, edge, margin)
        super().resizeEvent(event)
