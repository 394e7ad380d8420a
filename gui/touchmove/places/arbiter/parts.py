"""What several of the arbiter's pages show: a position, arrows through moves, a list to click."""

from collections.abc import Callable, Iterable

import chess
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QWidget

from touchmove.board.themes import Theme
from touchmove.i18n import directed, isolate, tr
from touchmove.play.picture import Mark, Picture, Sign, last_move_on
from touchmove.widgets import look
from touchmove.widgets.controls import Stepper
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow
from touchmove.widgets.lists import wrap_rows
from touchmove.widgets.printing.diagram import paint_diagram


def picture_after(board: chess.Board) -> Picture:
    """With the last move and any check marked."""
    king = board.king(board.turn)
    marks = [Mark(Sign.CHECK, king)] if king is not None and board.is_check() else []
    return Picture(board.piece_map(), frozenset([*marks, *last_move_on(board)]))


class SmallBoard(QWidget):
    def __init__(self, picture: Picture, theme: Theme, side: int) -> None:
        super().__init__()
        self._picture, self._theme = picture, theme
        self.setFixedHeight(look.px(side))

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        with QPainter(self) as painter:
            area = QRectF((self.width() - side) / 2, 0, side, side)
            painter.fillRect(area, look.LIGHT.page)  # Its coordinates are dark in any scheme.
            paint_diagram(painter, area, self._picture, self._theme, flipped=False)


class PlyStepper(Stepper):
    """It asks `go` for the position after so many half-moves."""

    ply = _last = 0

    def __init__(self, go: Callable[[int], object]) -> None:
        label = plain_label(role="heading", wrap=False)
        steps = {
            tr("First move"): lambda: go(0),
            tr("Previous move"): lambda: go(max(0, self.ply - 1)),
            tr("Next move"): lambda: go(min(self._last, self.ply + 1)),
            tr("Last move"): lambda: go(self._last),
        }
        super().__init__(steps, Grow(None), label, Grow(None))
        self.label = label
        for each in self.buttons:
            each.setAutoRepeat(True)

    def show_ply(self, ply: int, last: int, label: str) -> None:
        self.ply, self._last = ply, last
        self.label.setText(isolate(label))
        self.setVisible(last > 0)


class ClickList(QListWidget):
    """A click or Enter gives the row's index to `open_row`."""

    def __init__(self, name: str, open_row: Callable[[int], object]) -> None:
        super().__init__()
        wrap_rows(self, name)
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
