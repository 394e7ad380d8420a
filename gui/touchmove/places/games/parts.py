"""What the pages of Games share: asking for a file, correcting a guess, and a list of games."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QTableView,
    QWidget,
)

from touchmove.i18n import InputError, is_right_to_left, tr
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.file_dialog import file_dialog, for_saving, name_filter
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, row, row_in

_ROW_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
# With Ctrl, these edit a line on Linux.
_MENU_KEYS = (Qt.Key.Key_D, Qt.Key.Key_U)
# A tag, a numbered move or the ranks of a FEN. "2. Bundesliga" is none of them.
_GAME_OR_POSITION = re.compile(r'\[\w+ "|\d\.+\s*[^\W\d]{1,4}[1-8]\b|(?:/\w{1,8}){7}')


def present(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # QPrintDialog hides this with an `open` that takes a slot.


@contextmanager
def reporting(app: App) -> Iterator[None]:
    """Show bad input as a message."""
    try:
        yield
    except InputError as error:
        app.tell(str(error))


def ask_to_open(app: App, then: Callable[[Path], None]) -> None:
    dialog = file_dialog(app.window, app.settings, tr("Open a game, position or lesson"), then)
    patterns = "*.pgn *.fen *.epd *.txt *.touchmove"
    chess_files = name_filter(tr("Games, positions and lessons"), patterns)
    dialog.setNameFilters([chess_files, name_filter(tr("All files"), "*")])
    present(dialog)


def ask_to_save(
    app: App, title: str, name: str, then: Callable[[Path], None], *, confirm: bool = True
) -> None:
    dialog = for_saving(file_dialog(app.window, app.settings, title, then), name)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    present(dialog)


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


class _SearchField(QLineEdit):
    """It always has the focus, so it leaves the menus their keys, and a copied game to Paste."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.matches(QKeySequence.StandardKey.Paste):
                if _GAME_OR_POSITION.search(QGuiApplication.clipboard().text()):
                    return False
            elif event.key() in _MENU_KEYS:
                return False
        return super().event(event)


class GameTable(QWidget):
    """A click or Enter on a row calls `choose`. More can be added to `status`."""

    def __init__(self, name: str, prompt: str) -> None:
        super().__init__()
        self.search = _SearchField(placeholderText=prompt, clearButtonEnabled=True)
        self.search.setAccessibleName(prompt)
        self.table = table = QTableView()
        table.setAccessibleName(name)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(look.px(34))
        self.count = plain_label(quiet=True)
        self.status = row(Grow(self.count))
        column_in(self, self.search, Grow(table), self.status, spacing=look.GAP)
        table.clicked.connect(self._on_row)

    def set_model(self, model: QAbstractItemModel, widths: dict[int, int], white: int) -> None:
        """Widths are in digits, and the other columns share what is left. Black follows `white`."""
        self.table.setModel(model)
        header = self.table.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeading | Qt.AlignmentFlag.AlignVCenter)
        for column in range(model.columnCount()):
            if column in widths:
                width = look.px(9 * widths[column])
                header.resizeSection(column, max(width, header.sectionSizeHint(column)))
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        if is_right_to_left():
            header.swapSections(white, white + 1)  # White stays on the left, as in 1-0.

    def choose(self, index: QModelIndex) -> None:
        raise NotImplementedError

    def select_first(self) -> None:
        if not self.table.currentIndex().isValid():
            # Not selectRow, which does nothing in a mirrored table that is not yet laid out.
            self.table.setCurrentIndex(self.table.model().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field has the focus and no use for these keys, so they go to the list."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._on_row(self.table.currentIndex())
        elif event.key() in _ROW_KEYS and self.focusWidget() is self.search:
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _on_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self.choose(index)
