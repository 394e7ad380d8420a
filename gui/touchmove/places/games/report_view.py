"""The check report on one game. A click on a finding asks for its position."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from touchmove.files.report import report_on
from touchmove.files.score import Score
from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.controls import RoomyRows

_PLY = Qt.ItemDataRole.UserRole


class ReportView(QListWidget):
    # With the half-moves that lead to the position.
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Check report"))
        self.setWordWrap(True)
        self.setItemDelegate(RoomyRows(self))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentItemChanged.connect(self._on_item)
        self.itemClicked.connect(self._on_item)

    def show_score(self, score: Score) -> None:
        self.clear()
        for heading, statements in report_on(score):
            item = QListWidgetItem(heading, self)
            font = item.font()
            font.setBold(True)
            item.setFont(font)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for statement in statements:
                item = QListWidgetItem("⚠ " * statement.is_fault + statement.text, self)
                item.setData(_PLY, statement.ply)
                if statement.is_fault:
                    item.setForeground(QColor(look.colours().fault))

    def _on_item(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_PLY) is not None:
            self.chosen.emit(item.data(_PLY))
