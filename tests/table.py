"""A player at the real window, who uses only the mouse and the keys."""

import chess
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from touchmove import i18n
from touchmove.app.main_window import MainWindow
from touchmove.files.times import parse_time_control
from touchmove.play.picture import BESIDE, choices
from touchmove.record.setup import Setup
from touchmove.widgets.settings import Settings

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def square_of(name):
    if isinstance(name, int):
        return name
    return BESIDE if name == "beside" else chess.parse_square(name)


def drag_on(view, start, end, button=LEFT):
    """On any board. None is off it."""
    start, end = (view.point_of(square_of(s)) if s else QPoint(-30, 9) for s in (start, end))
    QTest.mousePress(view.viewport(), button, pos=start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), button, pos=end)


def open_dialog(window, kind):
    (dialog,) = [each for each in window.findChildren(kind) if each.isVisible()]
    return dialog


def name_file(window, path):
    """In the file dialog that is open."""
    dialog = open_dialog(window, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


class Table:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow(Settings())
        self.window.resize(1100, 720)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()

    def close(self):
        self.window.shut_down()
        self.window.close()
        self.window.deleteLater()

    @property
    def shell(self):
        return self.window.shell

    @property
    def live(self):
        return self.window.live

    @property
    def controller(self):
        return self.live.controller

    @property
    def game(self):
        return self.controller.game

    @property
    def view(self):
        return self.shell.view

    @property
    def ruling(self):
        """The first of the rulings on display."""
        return self.shell.play.panels.ruling.rulings[0]

    @property
    def articles(self):
        return [ruling.article for ruling in self.shell.play.panels.ruling.rulings]

    @property
    def sentence(self):
        card = self.shell.play.panels.ruling
        return f"{card.decision.text()} {card.reason.text()}".strip()

    @property
    def sans(self):
        return [ply.san for ply in self.game.with_move_made().plies]

    def set_up(self, fen=chess.STARTING_FEN, *, chess960=False, clock=None, **setup):
        control = parse_time_control(clock) if clock else None
        self.live.start(Setup(board=chess.Board(fen, chess960=chess960), control=control, **setup))
        self.qtbot.wait(0)

    def prefer(self, name, value=True):
        """Press a button of the settings page, which toggles a switch, and go back."""
        was = self.shell.place_name
        QTest.mouseClick(self.shell.rail.buttons["settings"], LEFT)
        QTest.mouseClick(self.shell.place.buttons[name, value], LEFT, pos=QPoint(8, 8))
        QTest.mouseClick(self.shell.rail.buttons[was], LEFT)

    def speak(self, code):
        self.prefer("language", code)
        self.qtbot.waitUntil(lambda: i18n.language() == code and self.shell.place.isVisible())

    def piece_on(self, name):
        piece = self.view.picture.pieces.get(square_of(name))
        return piece and piece.symbol()

    def marked(self, sign):
        marks = self.view.board.marks
        return {chess.square_name(mark.square) for mark in marks if mark.sign is sign}

    def point(self, name):
        """None is off the board."""
        return QPoint(-20, -20) if name is None else self.view.point_of(square_of(name))

    def press(self, name, button=LEFT, keys=NO_KEYS):
        QTest.mousePress(self.view.viewport(), button, keys, self.point(name))

    def move(self, name):
        QTest.mouseMove(self.view.viewport(), self.point(name))

    def release(self, name, button=LEFT):
        QTest.mouseRelease(self.view.viewport(), button, NO_KEYS, self.point(name))

    def click(self, name, keys=NO_KEYS):
        self.press(name, keys=keys)
        self.release(name)

    def drag(self, start, end, button=LEFT):
        self.press(start, button)
        self.move(end)
        self.release(end, button)

    def lift_and_replace(self, name):
        self.press(name)
        self.move(None)
        self.move(name)
        self.release(name)

    def choose(self, symbol):
        wanted = chess.Piece.from_symbol(symbol).piece_type
        offered = choices(self.view.picture.promoting)
        self.click(next(square for square, kind in offered.items() if kind == wanted))

    def key(self, key, keys=NO_KEYS):
        QTest.keyClick(self.window.focusWidget() or self.window, key, keys)

    def press_clock(self):
        self.key(Qt.Key.Key_Space)

    def play(self, *moves):
        """Drag each of "e2e4", and press the clock after it."""
        for move in moves:
            self.drag(move[:2], move[2:4])
            self.press_clock()

    def resign(self, color):
        self.push(self.shell.play.arbiter_menu.resign)
        box = open_dialog(self.window, QMessageBox)
        answers = [b for b in box.buttons() if box.buttonRole(b) == box.ButtonRole.DestructiveRole]
        name = chess.COLOR_NAMES[color].title()
        QTest.mouseClick(next((b for b in answers if name in b.text()), answers[0]), LEFT)
        self.window.activateWindow()
        self.qtbot.wait(0)

    def push(self, action):
        """Click the button that stands for an action of the Play place."""
        button = self.shell.play.panels.buttons[action]
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)

    def pick(self, menu, *path):
        """Click through a menu. Each step is an action, its text, or the notation of its act."""
        menu.popup(self.window.pos())
        step, *rest = path
        action = next(a for a in menu.actions() if step in (a, a.text(), a.data()))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if rest:
            self.pick(action.menu(), *rest)
        menu.close()
        self.window.activateWindow()
