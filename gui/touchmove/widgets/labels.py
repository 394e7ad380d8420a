"""Labels that show text as text, whatever markup a name or a comment holds."""

from PySide6 import QtGui
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QWidget

from touchmove.board.accessibility import has_listener
from touchmove.i18n import is_right_to_left, unbroken, without_marks
from touchmove.widgets import look


class _Label(QLabel):
    def __init__(self, role: str, *, wrap: bool) -> None:
        super().__init__(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
        look.set_role(self, role)
        if is_right_to_left():
            # Arabic marks reach above and below the line, and Qt shifts a wrapped line by a space.
            self.setContentsMargins(6 if wrap else 0, 2, 0, 3)
            # A Latin text would take the left side.
            side = Qt.AlignmentFlag
            self.setAlignment(side.AlignRight | side.AlignAbsolute | side.AlignVCenter)

    def setText(self, text: str) -> None:
        super().setText(unbroken(text))
        # Qt repaints only inside the margins, and would leave an Arabic mark behind.
        self.update()

    def text(self) -> str:
        return super().text().replace("\u2060", "")


class _Paragraph(_Label):
    """It takes the width that it is given. Qt would try several, for each new text."""

    def sizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    minimumSizeHint = sizeHint


def paragraph_label(role: str) -> QLabel:
    """For a text that changes with every act."""
    return _Paragraph(role, wrap=True)


def plain_label(
    text: str = "",
    *,
    wrap: bool = True,
    bold: bool = False,
    quiet: bool = False,
    role: str = "",
    tone: str = "",
) -> QLabel:
    label = _Label("strong" if bold else role, wrap=wrap)
    label.setText(text)
    look.set_tone(label, tone)
    if quiet:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def say(label: QLabel, text: str, tone: str = "") -> None:
    """Show a message, and have a screen reader say it."""
    label.setText(text)
    look.set_tone(label, tone)
    announce(label, text)


def show_or_hide(label: QLabel, text: str) -> None:
    """With no text, it takes no room."""
    label.setText(text)
    label.setVisible(bool(text))


def literal(text: str) -> str:
    """For a user's text on a button or in a menu, where one ampersand would mark a key."""
    return text.replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader, if one is running, say this without moving the focus."""
    if text and has_listener():
        event = QtGui.QAccessibleAnnouncementEvent(widget, without_marks(text))
        QtGui.QAccessible.updateAccessibility(event)
