"""Lists to choose from: drop-downs, and rows whose words wrap."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import QComboBox, QListView, QStyledItemDelegate, QStyleOptionViewItem


def narrow_drop_down(name: str, letters: int) -> QComboBox:
    """It is this many letters wide, however long the names that it comes to hold."""
    box = QComboBox(minimumContentsLength=letters)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def drop_down(options: Mapping[Any, str], chosen: object = None) -> QComboBox:
    """Each option's value is its item's data."""
    box = QComboBox()
    for value, text in options.items():
        box.addItem(text, value)
    select(box, chosen)
    return box


def select(box: QComboBox, value: object) -> None:
    """Choose the item with this data, if there is one."""
    if (index := box.findData(value)) >= 0:
        box.setCurrentIndex(index)


class RoomyRows(QStyledItemDelegate):
    """In a row of just the right height, Qt drops the last line if an earlier one is taller."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 8)


def wrap_rows(view: QListView, name: str) -> None:
    """Name a list, and give its rows room for several lines instead of a sideways scroll bar."""
    view.setAccessibleName(name)
    view.setWordWrap(True)
    view.setItemDelegate(RoomyRows(view))
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
