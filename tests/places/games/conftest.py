"""A user of the File menu."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from table import drag_on, name_file, open_dialog


class Clerk:
    def __init__(self, table, folder):
        self.table, self.folder = table, folder

    @property
    def notice(self):
        shell = self.table.shell
        return shell.live.notice if shell.is_on_board else shell.place.notice.label.text()

    @property
    def page(self):
        return self.table.shell.current_page

    @property
    def line(self):
        """The moves that lead to the position on show in Games."""
        board = self.page.board.root()
        return " ".join(board.san_and_push(move) for move in self.page.board.move_stack)

    def drag(self, *moves):
        for move in moves:
            drag_on(self.page.view, move[:2], move[2:4])

    def whole(self, games):
        """The list, once it has been filled."""
        self.table.qtbot.waitUntil(lambda: not games.timer.isActive())
        return games

    def pick(self, games, row):
        self.table.qtbot.waitUntil(lambda: games.table.model().rowCount() > row)
        point = games.table.visualRect(games.table.model().index(row, 1)).center()
        QTest.mouseClick(games.table.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def play(self, text):
        """Open one game, and play on from its end."""
        path = self.open(text)
        self.click(self.page.play_button)
        return path

    def write(self, text, name="games.pgn", encoding="utf-8"):
        path = self.folder / name
        path.write_bytes(text.encode(encoding))
        return path

    def open(self, text, name="games.pgn", encoding="utf-8"):
        path = self.write(text, name, encoding)
        self.table.window.open_path(path)
        return path

    def control(self, letter, shift=False):
        window, keys = self.table.window, Qt.KeyboardModifier
        window.activateWindow()
        self.table.qtbot.waitUntil(window.isActiveWindow)
        extra = keys.ShiftModifier if shift else keys.NoModifier
        self.table.key(getattr(Qt.Key, f"Key_{letter}"), keys.ControlModifier | extra)

    def choose(self, words):
        menu = self.table.shell.menus["file"]
        menu.aboutToShow.emit()
        (action,) = [a for a in menu.actions() if words in a.text().replace("&", "")]
        assert action.isEnabled()
        action.trigger()

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.control("V")

    def dialog(self, kind):
        return open_dialog(self.table.window, kind)

    def name_file(self, name):
        name_file(self.table.window, self.folder / name)

    @staticmethod
    def click(button):
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def clerk(table, tmp_path):
    return Clerk(table, tmp_path)
