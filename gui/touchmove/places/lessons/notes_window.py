"""What the lecturer alone sees: where the talk has got to, the notes, and what comes next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from touchmove.i18n import tr
from touchmove.widgets import look
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, column_in
from touchmove.widgets.slides.page import Page


class NotesWindow(QWidget):
    """The clicker works from it too."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, Qt.WindowType.Tool)
        self._page = page
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(tr("Speaker’s notes"))
        self.place, self.coming = plain_label(role="caption"), plain_label(quiet=True)
        self.text = QPlainTextEdit(readOnly=True, placeholderText=tr("There are no notes here."))
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        look.set_role(self.text, "reason")
        self.setFocus()
        column_in(self, self.place, self.text, self.coming, margin=STYLED)
        self.resize(look.px(440), look.px(340))

    def show_notes(self, place: str, notes: str, coming: str) -> None:
        self.place.setText(place)
        # Long notes stay where they were scrolled to.
        if notes != self.text.toPlainText():
            self.text.setPlainText(notes)
        self.coming.setText(coming and tr("Next: {words}", words=coming))

    def toggle(self) -> None:
        """It opens on another screen than the room's, if there is one."""
        rooms = self._page.window().screen()
        others = [screen for screen in QGuiApplication.screens() if screen != rooms]
        if self.isHidden() and others and self.screen() == rooms:
            self.move(others[0].availableGeometry().center() - self.rect().center())
        self.setVisible(self.isHidden())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._page.keyPressEvent(event)
