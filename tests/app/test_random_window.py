"""Random input over the whole window: every page, menu and dialog, in each kind of game.

For a long stretch, set TOUCHMOVE_SEEDS (100, or 100-200), and TOUCHMOVE_STEPS for each run.
"""

import os
import random

import chess
import pytest
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QTextEdit,
    QWidget,
)

from doors import DIALOGS, PAGES, our_kinds_of
from touchmove.board.view import BoardView
from touchmove.places.play import computer
from touchmove.play.picture import picture_of
from touchmove.record import archive
from touchmove.record.setup import Opponent
from touchmove.widgets.app import Place
from touchmove.widgets.pages import BoardPage, ColumnPage
from touchmove.widgets.slides.page import Page

SEEDS = range(*map(int, os.environ.get("TOUCHMOVE_SEEDS", "4").split("-")))
STEPS = int(os.environ.get("TOUCHMOVE_STEPS", 200))
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
KEYS = "Space Escape Return Tab Left Right Up Down PageUp PageDown Home End Backspace F5"
LETTERS = "JACFTPMSHQNGE1"
CARELESS = Opponent(chess.BLACK, mischief=True)
GAMES = [
    {},
    {"tournament": True, "watched": False, "clock": "3+2", "opponent": CARELESS},
    {"tournament": True, "watched": False, "clock": "15+0", "keep_score": True},
    {"tournament": True, "opponent": Opponent(chess.WHITE), "keep_score": True},
]
TEXTS = ["e4", "O-O", "Nf3", "<b>&x", "4.4", "90+30", "8/8/8/8/8/8/8/8", ""]
PASTES = [
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
    "r3k2r/pPp2ppp/8/3pP3/8/8/PpP2PPP/R3K2R w KQkq d6 0 9",
    "1r3kr1/pPp2ppp/8/8/8/8/PPP2PpP/1R3KR1 w GBgb - 0 9",
    '[White "A"]\n\n1. e4 e5 2. Ke3 1-0\n\n[White "B"]\n\n1. f3 e5 2. g4 Qh4# 0-1',
    "not chess",
]
# Each run takes its share, so that any four seeds in a row go through them all.
DOORS = [*PAGES, *DIALOGS]
FIELDS = QLineEdit, QPlainTextEdit, QTextEdit
CONTROLS = QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, *FIELDS


class Monkey:
    """Runs on a timer, so that it also works inside a dialog's own event loop."""

    def __init__(self, table, seed):
        self.table, self.window, self.chance = table, table.window, random.Random(seed)
        self.game = GAMES[seed % len(GAMES)]
        share = DOORS[(seed + seed // len(GAMES)) % len(GAMES) :: len(GAMES)]
        self.tour = [door for each in share for door in ("play", each)]
        self.stay, self.steps_left = max(1, STEPS // len(self.tour)), 0
        self.loop = QEventLoop()

    def run(self):
        QTimer.singleShot(0, self.step)
        self.loop.exec()

    def step(self):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        self.steps_left -= 1
        if self.steps_left < 0 and top is None and not self.tour:
            self.loop.quit()
            return
        QTimer.singleShot(1, self.step)
        must_leave = self.steps_left < 0
        # Nothing random may reach the disk, a printer or a program.
        if top and (must_leave or any(map(top.inherits, ["QFileDialog", "QPrintDialog"]))):
            top.reject() if isinstance(top, QDialog) else top.close()
        elif must_leave:
            self.walk_on()
        elif top is None and self.chance.random() < 0.15:
            self.choose_from_a_menu()
        elif self.chance.random() < 0.25:
            self.press_a_key(top or self.window)
        else:
            self.use_a_control(top or self.window)

    def walk_on(self):
        """Through the next door. This run's kind of game begins anew if it is over, or was left."""
        table, door, self.steps_left = self.table, self.tour.pop(0), self.stay
        if door in DIALOGS:
            DIALOGS[door](table).open()
            return
        setup, game = table.controller.setup, table.game
        kind = setup.tournament, setup.keep_score, game.watched
        wanted = "tournament" in self.game, "keep_score" in self.game, "watched" not in self.game
        if door == "play" and (game.outcome or kind != wanted):
            table.set_up(**self.game)
        PAGES[door](table)

    def choose_from_a_menu(self):
        QApplication.clipboard().setText(self.chance.choice(PASTES))
        menu = self.chance.choice(list(self.window.shell.menus.values()))
        actions = [*menu.actions()]
        for submenu in menu.findChildren(type(menu)):
            actions += submenu.actions()
        action = self.chance.choice(actions)
        if action.isVisible() and action.shortcut().toString() != "Ctrl+Q":
            action.trigger()

    def press_a_key(self, top):
        key = Qt.Key[f"Key_{self.chance.choice([*KEYS.split(), *LETTERS])}"]
        QTest.keyClick(top.focusWidget() or top, key)

    def use_a_control(self, top):
        shown = [w for w in top.findChildren(QWidget) if w.isVisible() and w.isEnabled()]
        boards = [widget for widget in shown if isinstance(widget, BoardView)]
        controls = [
            widget
            for widget in shown
            if isinstance(widget, CONTROLS) and not any(b.isAncestorOf(widget) for b in boards)
        ]
        if boards and self.chance.random() < 0.55:
            self.use_a_board(self.chance.choice(boards))
            return
        widget = self.chance.choice(controls or [top])
        if isinstance(widget, FIELDS):
            widget.setFocus()
            QTest.keyClicks(widget, self.chance.choice(TEXTS))
            return
        if isinstance(widget, QAbstractItemView):
            widget = widget.viewport()
        size = widget.size()
        point = QPoint(*(self.chance.randint(1, max(1, side)) for side in size.toTuple()))
        QTest.mouseClick(widget, LEFT, pos=point)

    def use_a_board(self, view):
        start = self.chance.choice([*view.picture.pieces, self.chance.randrange(64)])
        end = self.chance.randrange(64)
        game = self.window.shell.play.page.game
        if view is self.window.shell.view and game.allowed and self.chance.random() < 0.7:
            move = self.chance.choice(sorted(game.allowed, key=str))
            start, end = move.from_square, move.to_square
        button = RIGHT if self.chance.random() < 0.1 else LEFT
        QTest.mousePress(view.viewport(), button, pos=view.point_of(start))
        QTest.mouseMove(view.viewport(), view.point_of(end))
        QTest.mouseRelease(view.viewport(), button, pos=view.point_of(end))
        if self.chance.random() < 0.6:
            QTest.keyClick(view, Qt.Key.Key_Space)


def test_the_doors_lead_to_every_page(table):
    seen = set()
    for enter in PAGES.values():
        enter(table)
        shown = (each for each in table.window.findChildren(QWidget) if each.isVisible())
        seen.update(kind for each in shown for kind in type(each).__mro__)
    assert not our_kinds_of(Place, BoardPage, ColumnPage, Page, QStackedWidget) - seen


@pytest.mark.parametrize("seed", SEEDS)
def test_random_input_over_the_whole_window(table, seed, monkeypatch):
    monkeypatch.setattr(computer, "PACE", 0.002)
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda _: True)
    # No printer, since nothing here could close the print dialog of Windows or macOS.
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    monkey = Monkey(table, seed)
    monkey.run()
    assert not monkey.tour
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert table.view.picture.pieces == picture_of(table.shell.play.page.game).pieces

    moves, path = table.game.moves, table.live.record.path
    table.window.close()
    reopened = archive.reopen(path)
    reopened.record.close()
    assert not reopened.message
    # Closing may complete a guided move that was waiting.
    assert reopened.history.game.moves[: len(moves)] == moves
