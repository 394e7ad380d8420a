"""A pupil who answers questions with the mouse."""

import shutil
import subprocess

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from table import LEFT, Table, name_file, open_dialog
from touchmove.laws import Game
from touchmove.questions.move import MoveQuestion


class Pupil(Table):
    """The same hand, on the board of the round that is on show."""

    def __init__(self, table):
        self.qtbot, self.window = table.qtbot, table.window

    @property
    def page(self):
        return self.shell.current_page

    @property
    def panel(self):
        return self.page.panel

    @property
    def view(self):
        return self.page.view

    def ask(self, kind, fen, *details):
        self.page.ask(kind(*details, game=Game.start(chess.Board(fen)), topic="a-topic"))

    def push(self, button):
        self.qtbot.waitUntil(button.isVisible)
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT)

    def pick(self, *options):
        for option in options:
            groups = [group for group in self.panel.groups.values() if not group.isHidden()]
            self.push(next(g.buttons[option] for g in groups if option in g.buttons))

    def answer_rightly(self):
        question, board = self.page.question, self.page.board
        if self.panel.groups:
            for choice in question.choices_due:
                self.push(self.panel.groups[choice].buttons[choice.right[0]])
            if self.page.verdict is None:
                self.push(self.page.main)
        elif isinstance(question, MoveQuestion):
            self.qtbot.waitUntil(lambda: board.table is not None)
            for put in question.steps:
                parked = board.table.game.turn.parked_king == put.from_square
                if put.to_square is None:
                    self.click(put.from_square)
                else:
                    self.drag("beside" if parked else put.from_square, put.to_square)
                if put.promotion:
                    self.choose(chess.piece_symbol(put.promotion))
            self.push(self.page.main)
        elif question.is_free:
            self.push(self.panel.other)
        else:
            move = min(question.touched.allowed, key=chess.Move.uci)
            self.drag(move.from_square, move.to_square)


def open_drills(table):
    table.key(Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    return Pupil(table)


def file_dialog_of(table):
    return open_dialog(table.window, QFileDialog)


def choose_file(table, path):
    file_dialog_of(table).setOption(QFileDialog.Option.DontConfirmOverwrite)
    name_file(table.window, path)


needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is absent")


def text_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", pdf, "-"], text=True).split())
