"""The rows of a dialog that choose an opponent."""

import sys
from pathlib import Path

import chess
from msgspec import Struct
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from touchmove.i18n import tr
from touchmove.play.stockfish import (
    SHIPPED,
    STRENGTHS,
    engine_name,
    find_stockfish,
    shipped_engine,
    trust,
)
from touchmove.record.setup import Opponent
from touchmove.widgets.labels import plain_label

PERSON, NOVICE = "person", "novice"


class OpponentChoices(Struct, frozen=True):
    """What the rows held last time. The fields are keys in the settings."""

    # PERSON, NOVICE or an engine.
    who: str = ""
    # The program that the user last chose as a file.
    engine: str = ""
    # 0 is full strength.
    elo: int = 800
    mischief: bool = False


def note(text: str = "") -> QLabel:
    label = plain_label(text)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    # Or the form reserves the height of a narrow column.
    label.setMinimumWidth(label.fontMetrics().averageCharWidth() * 62)
    return label


def select(box: QComboBox, data: object) -> None:
    """Choose the item with this data, if there is one."""
    if (index := box.findData(data)) >= 0:
        box.setCurrentIndex(index)


def how_to_get_stockfish(platform: str = sys.platform) -> str:
    if platform == "win32":
        command = "winget install Stockfish.Stockfish"
    else:
        command = "brew install stockfish" if platform == "darwin" else "sudo apt install stockfish"
    return tr(
        "Stockfish, a free and much stronger opponent, was not found. Download it from {site}, "
        "unpack it and press Choose engine. Or install it from a terminal: {command}",
        site="stockfishchess.org/download",
        command=command,
    )


class OpponentFields(QObject):
    changed = Signal()

    def __init__(self, dialog: QWidget, form: QFormLayout, last: OpponentChoices) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._tournament = True
        self.who = QComboBox()
        self.who.addItem(tr("Another person at this board"), PERSON)
        if shipped_engine():
            self.who.addItem(tr("The computer"), SHIPPED)
        self._chosen = last.engine if _is_file(last.engine) else ""
        for path in (find_stockfish(), self._chosen):
            self._add_engine(path)
        self.who.addItem(tr("Novice (built in, very weak)"), NOVICE)
        self.browse = QPushButton(tr("Choose engine…"), autoDefault=False)
        self.advice = note(how_to_get_stockfish())
        self.strength = QComboBox()
        for rating in STRENGTHS:
            self.strength.addItem(tr("About {rating}", rating=rating), rating)
        self.strength.addItem(tr("Full strength"), 0)
        self.not_fide = plain_label(tr("These are not FIDE ratings."), wrap=False, role="small")
        self.mischief = QCheckBox(tr("With the arbiter away, it sometimes breaks a rule"))

        add_pair(form, tr("Opponent:"), self.who, self.browse)
        form.addRow("", self.advice)
        self._strength_row = add_pair(form, tr("Strength:"), self.strength, self.not_fide)
        form.addRow("", self.mischief)
        self._form = form

        self.who.setCurrentIndex(1)
        select(self.who, last.who)
        select(self.strength, _nearest_strength(last.elo))
        self.mischief.setChecked(last.mischief)
        self.who.currentIndexChanged.connect(self._refresh)
        self.browse.clicked.connect(self._on_browse)
        self._refresh()

    @property
    def is_computer(self) -> bool:
        return bool(self.who.currentData() != PERSON)

    def set_tournament(self, tournament: bool) -> None:
        self._tournament = tournament
        self._refresh()

    def opponent(self, color: chess.Color) -> Opponent | None:
        who = self.who.currentData()
        mischief = self._tournament and self.mischief.isChecked()
        if who == NOVICE:
            return Opponent(color, mischief=mischief)
        return (
            None if who == PERSON else Opponent(color, who, self.strength.currentData(), mischief)
        )

    def choices(self) -> OpponentChoices:
        who, elo = self.who.currentData(), self.strength.currentData()
        return OpponentChoices(who, self._chosen, elo, self.mischief.isChecked())

    def _add_engine(self, path: str) -> None:
        if path and self.who.findData(path) < 0:
            name = engine_name(path)
            self.who.addItem(name if self.who.findText(name) < 0 else path, path)

    def _on_browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self._dialog, tr("Choose a UCI chess engine"))
        if path:
            trust(path)
            self._chosen = path
            self._add_engine(path)
            select(self.who, path)

    def _refresh(self) -> None:
        self._form.setRowVisible(self.advice, self.who.count() == 2 and self.is_computer)
        self._form.setRowVisible(self._strength_row, self.who.currentData() not in (PERSON, NOVICE))
        self.mischief.setEnabled(self.is_computer and self._tournament)
        self._form.setRowVisible(self.mischief, self.mischief.isEnabled())
        self.changed.emit()


def add_pair(form: QFormLayout, text: str, first: QWidget, second: QWidget) -> QHBoxLayout:
    row, label = QHBoxLayout(), QLabel(text)
    row.addWidget(first, 1)
    row.addWidget(second)
    label.setBuddy(first)
    form.addRow(label, row)
    return row


def _nearest_strength(elo: int) -> int:
    """Earlier releases had other steps."""
    return elo and min(STRENGTHS, key=lambda step: abs(step - elo))


def _is_file(path: str) -> bool:
    try:
        return Path(path).is_file()
    except OSError:
        return False
