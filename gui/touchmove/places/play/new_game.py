"""The New Game dialog, and the one that changes the opponent in a game."""

import random
import sys
from pathlib import Path
from typing import Any

import chess
from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from touchmove.files.times import parse_time_control
from touchmove.i18n import InputError, tr
from touchmove.laws import Regulations, TimeControl, idle_regulations
from touchmove.play.stockfish import (
    SHIPPED,
    STRENGTHS,
    engine_name,
    find_stockfish,
    shipped_engine,
    trust,
)
from touchmove.players.store import the_players, with_opponent
from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.regulation_fields import RegulationFields
from touchmove.wording.clocks import control_in_words, control_name

PERSON, NOVICE = "person", "novice"
_REMEMBERED = "new_game"
_PRESETS = ("40/90,30+30", "90+30", "60+30", "25+10", "15+10", "10+5", "5+3", "3+2", "5d3")
_NO_CLOCK, _CUSTOM = "none", "custom"
_RANDOM = -1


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


class GameChoices(OpponentChoices, frozen=True):
    """What the dialog held last time. The regulations' rows keep their keys beside these."""

    level: str = "guided"
    color: str = "white"
    clock: str = _NO_CLOCK
    custom: str = "45+15"
    variant: str = "standard"
    keep_score: bool = False
    watched: bool = False


def ask_new_game(app: App) -> "NewGameDialog":
    app.live.typing_ends.emit()
    on_show = app.live.on_show.turn.board
    last = app.settings.recall(_REMEMBERED, GameChoices())
    dialog = NewGameDialog(app.window, last, app.settings.recall(_REMEMBERED, {}), on_show)

    def start() -> None:
        app.settings.remember(_REMEMBERED, asdict(dialog.choices()) | dialog.rules.entries())
        app.live.start(_with_names(dialog.setup(), app.live.controller.setup))

    dialog.accepted.connect(start)
    dialog.open()
    return dialog


def ask_opponent(app: App) -> "OpponentDialog":
    """Go on with the same game against somebody else."""
    controller = app.live.controller
    last = app.settings.recall(_REMEMBERED, OpponentChoices())
    if now := controller.setup.opponent:
        who, engine = now.engine or NOVICE, now.engine or last.engine
        last = OpponentChoices(who, engine, now.elo or last.elo, now.mischief)
    color = now.color if now else not controller.game.turn.color
    dialog = OpponentDialog(app.window, last, color, tournament=controller.setup.tournament)

    def play_on() -> None:
        opponent = dialog.opponent()
        setup = with_opponent(controller.setup, opponent, the_players())
        controller.amend(opponent=opponent, tags=setup.tags, players=setup.players)
        if opponent:
            app.view.set_flipped(opponent.color)
        controller.resume()

    dialog.accepted.connect(play_on)
    dialog.open()
    return dialog


class _GameDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        width = parent.fontMetrics().averageCharWidth() * 80
        super().__init__(parent, title, Standard.Cancel, width=width)
        self.form.setSpacing(look.px(8))
        self.column.setContentsMargins(*[look.px(20)] * 4)
        self.column.setSpacing(look.px(look.PADDING))
        self.go = self.buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)


class OpponentDialog(_GameDialog):
    def __init__(
        self, parent: QWidget, last: OpponentChoices, color: chess.Color, *, tournament: bool
    ) -> None:
        super().__init__(parent, tr("Change opponent"), tr("Play on"))
        self.fields = OpponentFields(self, self.form, last)
        self.color = _color_box()
        select(self.color, "black" if color else "white")
        self.form.addRow(tr("I play:"), self.color)
        self.fields.changed.connect(self._refresh)
        self.fields.set_tournament(tournament)

    def opponent(self) -> Opponent | None:
        return self.fields.opponent(self.color.currentData() == "black")

    def _refresh(self) -> None:
        self.form.setRowVisible(self.color, self.fields.is_computer)


class NewGameDialog(_GameDialog):
    def __init__(
        self, parent: QWidget, last: GameChoices, last_rules: dict[str, Any], on_show: chess.Board
    ) -> None:
        super().__init__(parent, tr("New game"), tr("Start"))
        self._on_show = on_show.copy(stack=False)
        self.level = QComboBox()
        self.level.addItem(tr("Guided: mistakes are stopped and explained"), "guided")
        self.level.addItem(tr("Tournament: mistakes stand and are penalised"), "tournament")
        self.form.addRow(tr("Level:"), self.level)
        self.fields = OpponentFields(self, self.form, last)
        self.color = _color_box()
        self.color.addItem(tr("Drawn by lot"), "random")
        self.form.addRow(tr("I play:"), self.color)

        self.clock = QComboBox()
        self.clock.addItem(tr("No clock"), _NO_CLOCK)
        for preset in _PRESETS:
            self.clock.addItem(control_name(parse_time_control(preset)), preset)
        self.clock.addItem(tr("Custom"), _CUSTOM)
        self.custom = QLineEdit(last.custom)
        self.custom.setAccessibleName(tr("Custom time control"))
        self.custom.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        add_pair(self.form, tr("Clock:"), self.clock, self.custom)
        self.about_clock = note()
        self.about_clock.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeading)
        self.about_clock.setMinimumHeight(self.fontMetrics().lineSpacing() * 2)
        self.form.addRow("", self.about_clock)

        self.arbiter = QComboBox()
        self.arbiter.addItem(tr("Away: you must call him"), False)
        self.arbiter.addItem(tr("At the board: he steps in when a rule is broken"), True)
        select(self.arbiter, last.watched)
        self.form.addRow(tr("Arbiter:"), self.arbiter)
        self.rules = RegulationFields(lambda regulation: regulation.in_new_game)
        self.rules.enter(last_rules)
        for label, widget in self.rules.rows:
            self.form.addRow(label, widget)

        self.variant = QComboBox()
        self.variant.addItem(tr("Standard"), "standard")
        self.variant.addItem(tr("Chess960"), "chess960")
        if on_show.is_valid() and not on_show.is_game_over():
            self.variant.addItem(tr("As on the board now"), "board")
        self.number = QSpinBox(minimum=_RANDOM, maximum=959, value=_RANDOM)
        self.number.setSpecialValueText(tr("Drawn by lot"))
        self.number.setAccessibleName(tr("Chess960 position number"))
        self.number.setToolTip(tr("Chess960 position number"))
        add_pair(self.form, tr("Position:"), self.variant, self.number)
        self.keep_score = QCheckBox(tr("I keep score, and the sheet is checked at the end"))
        self.keep_score.setChecked(last.keep_score)
        self.form.addRow("", self.keep_score)

        for box, choice in (
            (self.level, last.level),
            (self.color, last.color),
            (self.clock, last.clock),
            (self.variant, last.variant),
        ):
            select(box, choice)
            box.currentIndexChanged.connect(self._on_choice)
        self.custom.textChanged.connect(self._refresh)
        self.fields.changed.connect(self._refresh)
        self._on_choice()

    def setup(self) -> Setup:
        board = self._on_show if self.variant.currentData() == "board" else chess.Board()
        if self.variant.currentData() == "chess960":
            number = self.number.value()
            board = chess.Board.from_chess960_pos(random.randrange(960) if number < 0 else number)
        mine = {"white": chess.WHITE, "black": chess.BLACK}.get(self.color.currentData())
        return Setup(
            board=board,
            regulations=self.rules.applied_to(Regulations(), but=self._idle_regulations()),
            watched=not self._is_tournament or self.arbiter.currentData(),
            tournament=self._is_tournament,
            control=self._control(),
            opponent=self.fields.opponent(random.random() < 0.5 if mine is None else not mine),
            keep_score=self.keep_score.isChecked(),
        )

    def choices(self) -> GameChoices:
        variant = self.variant.currentData()
        return GameChoices(
            **asdict(self.fields.choices()),
            level=self.level.currentData(),
            color=self.color.currentData(),
            clock=self.clock.currentData(),
            custom=self.custom.text(),
            # The next game should not begin where this one ends.
            variant="standard" if variant == "board" else variant,
            keep_score=self.keep_score.isChecked(),
            watched=self.arbiter.currentData(),
        )

    @property
    def _is_tournament(self) -> bool:
        return bool(self.level.currentData() == "tournament")

    def _idle_regulations(self) -> set[str]:
        """Their rows are hidden, and do not count."""
        return idle_regulations(self._control()) if self._is_tournament else set(self.rules.widgets)

    def _control(self) -> TimeControl | None:
        chosen = self.clock.currentData()
        if chosen == _NO_CLOCK:
            return None
        return parse_time_control(self.custom.text() if chosen == _CUSTOM else chosen)

    def _on_choice(self) -> None:
        self.fields.set_tournament(self._is_tournament)

    def _refresh(self) -> None:
        self.form.setRowVisible(self.color, self.fields.is_computer)
        self.custom.setVisible(self.clock.currentData() == _CUSTOM)
        self.number.setVisible(self.variant.currentData() == "chess960")
        try:
            control = self._control()
            self.form.setRowVisible(self.arbiter, self._is_tournament)
            for key, widget in self.rules.widgets.items():
                self.form.setRowVisible(widget, key not in self._idle_regulations())
            self.about_clock.setText(_describe(control))
            self.go.setEnabled(True)
        except InputError as error:
            self.about_clock.setText(str(error))
            self.go.setEnabled(False)


def _with_names(new: Setup, old: Setup) -> Setup:
    """Names that were typed go on to the next game, if the same number of people play it."""
    was, now = old.seats.people, new.seats.people
    if old.source or len(was) != len(now):
        return new
    sides = {name_tag(color): before for before, color in zip(was, now, strict=True)}
    names = {side: old.name(before) for side, before in sides.items() if old.name(before)}
    ids = {side: old.player(before) for side, before in sides.items() if old.player(before)}
    return replace(new, tags=names, players=ids)


def _color_box() -> QComboBox:
    box = QComboBox()
    box.addItem(tr("White"), "white")
    box.addItem(tr("Black"), "black")
    return box


def _describe(control: TimeControl | None) -> str:
    return control_in_words(control) if control else tr("Take as long as you like.")
