"""What several of the arbiter's pages show: a proof, a small diagram, and a list to click."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy, QWidget

from touchmove.board.themes import Theme
from touchmove.floor.board import Board
from touchmove.i18n import directed
from touchmove.play.picture import Picture
from touchmove.widgets import look
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.printing.diagram import paint_diagram


class Proof(NamedTuple):
    """A finding in the hall, for a tool to show in place of the arbiter's own sheet."""

    board: Board
    ply: int
    back: Callable[[], object]

    @property
    def text(self) -> str:
        return self.board.sheet.text.strip() if self.board.sheet else ""


class SmallBoard(QWidget):
    def __init__(self, picture: Picture, theme: Theme, side: int) -> None:
        super().__init__()
        self._picture, self._theme = picture, theme
        self.setFixedHeight(look.px(side))

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        with QPainter(self) as painter:
            area = QRectF((self.width() - side) / 2, 0, side, side)
            paint_diagram(painter, area, self._picture, self._theme, flipped=False)


class ClickList(QListWidget):
    """A click or Enter gives the row's index to `open_row`."""

    def __init__(self, name: str, open_row: Callable[[int], object]) -> None:
        super().__init__()
        wrap_rows(self, name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: open_row(index.row()))

    def show_rows(self, rows: Iterable[tuple[str, str]]) -> None:
        """Each is a title and a line below it. The same rows again do not disturb a click."""
        # Otherwise an Arabic name would reorder the English below it.
        texts = [f"{directed(title)}\n{directed(line)}" for title, line in rows]
        if texts != [self.item(index).text() for index in range(self.count())]:
            scrolled = self.verticalScrollBar().value()
            self.clear()
            self.addItems(texts)
            self.verticalScrollBar().setValue(scrolled)
        self.setVisible(bool(texts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentItem():
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
