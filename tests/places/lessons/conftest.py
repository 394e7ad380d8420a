"""An arbiter at the lesson pages, who uses only the mouse and the keys."""

import chess
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QMessageBox

from table import LEFT, drag_on, name_file, open_dialog
from touchmove.lessons.playing import caption_of


class Arbiter:
    def __init__(self, table):
        self.table, self.window = table, table.window

    @property
    def page(self):
        return self.table.shell.current_page

    @property
    def place(self):
        return self.table.shell.go("lessons")

    @property
    def message(self):
        return self.place.notice.label.text()

    @property
    def slide(self):
        return getattr(self.page, "slideshow", None) or self.page.view

    @property
    def board(self):
        return self.slide.boards[0]

    @property
    def heading(self):
        return self.slide.heading.accessibleName()

    @property
    def caption(self):
        caption = caption_of(self.slide.shown)
        assert caption in self.heading
        return caption

    @property
    def decision(self):
        return self.slide.cards[0].said.decision

    @property
    def articles(self):
        return [
            " ".join(card.chips.articles) for card in self.slide.cards[: len(self.slide.boards)]
        ]

    @property
    def focus(self):
        return self.window.focusWidget() or self.window

    def keys(self, *names):
        for name in names:
            key = QKeySequence(name)[0]
            QTest.keyClick(self.focus, key.key(), key.keyboardModifiers())

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def click(self, text, within=None):
        QApplication.processEvents()  # A toolbar shows its buttons when it is next laid out.
        buttons = (within or self.page).findChildren(QAbstractButton)
        QTest.mouseClick(
            next(b for b in buttons if text in (b.text(), b.accessibleName()) and b.isVisible()),
            LEFT,
        )

    def choose(self, text, within=None):
        menus = (within or self.page).findChildren(QMenu)
        actions = (action for menu in menus for action in menu.actions())
        next(action for action in actions if action.text().partition("\t")[0] == text).trigger()

    def dialog(self, kind):
        return open_dialog(self.window, kind)

    def will_answer(self, text):
        """Press this button of the next message box. Returns a list that gets the box's words."""
        asked = []

        def answer():
            if not isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                timer.start()
                return
            asked.append(box.text())
            self.click(text, box)

        timer = QTimer(self.window, singleShot=True, interval=10, timeout=answer)
        timer.start()
        return asked

    def find(self, words):
        self.keys("Ctrl+L")
        self.type(self.page.search, words)

    def present(self, words):
        self.find(words)
        self.keys("Return")

    def drag(self, start, end, button=LEFT):
        drag_on(self.board.view, start, end, button)

    def touch(self, name):
        self.drag(name, name)
        self.keys("Esc")

    def piece_on(self, name):
        piece = self.board.view.picture.pieces.get(chess.parse_square(name))
        return piece and piece.symbol()

    def marked(self, sign):
        marks = self.board.view.picture.marks
        return {(chess.square_name(m.square), m.number) for m in marks if m.sign is sign}

    def answer_file_dialog(self, path):
        name_file(self.window, path)
        self.come_back()

    def come_back(self):
        """With no window manager, nothing gives the focus back after a dialog."""
        self.window.activateWindow()
        self.table.qtbot.waitUntil(self.window.isActiveWindow)


@pytest.fixture
def arbiter(table):
    table.window.settings.update(animation=False)
    return Arbiter(table)
