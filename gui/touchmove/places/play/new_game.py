"""The New Game dialog, and the one that changes the opponent in a game."""

import os
import random
import sys

import chess
from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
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
from touchmove.widgets.controls import button, notation_field
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import STYLED, Grow, row
from touchmove.widgets.lists import drop_down, select
from touchmove.widgets.regulation_fields import RegulationFields
from touchmove.wording.clocks import control_in_words, control_name

PERSON, NOVICE = "person", "novice"
_REMEMBERED = "new_game"
_PRESETS = ("40/90,30+30", "90+30", "60+30", "25+10", "15+10", "10+5", "5+3", "3+2", "5d3")
_NO_CLOCK, _CUSTOM = "none", "custom"
_RANDOM = -1


class GameChoices(Struct, frozen=True):
    """What the dialog held last time: keys in the settings, beside those of the regulations."""

    # PERSON, NOVICE or an engine.
    who: str = ""
    # The program that the user last chose as a file.
    engine: str = ""
    # 0 is full strength.
    elo: int = 800
    mischief: bool = False
    level: str = "guided"
    color: str = "white"
    clock: str = _NO_CLOCK
    custom: str = "45+15"
    variant: str = "standard"
    keep_score: bool = False
    watched: bool = False


def ask_new_game(app: App) -> "NewGameDialog":
    app.live.typing_ends.emit()
    (dialog := NewGameDialog(app)).open()
    return dialog


def ask_opponent(app: App) -> "OpponentDialog":
    """Go on with the same game against somebody else."""
    controller = app.live.controller
    last, now = app.settings.recall(_REMEMBERED, GameChoices()), controller.setup.opponent
    if now:
        who, engine = now.engine or NOVICE, now.engine or last.engine
        last = GameChoices(who, engine, now.elo or last.elo, now.mischief)
    mine = not now.color if now else controller.game.turn.color
    level = "tournament" if controller.setup.tournament else "guided"
    last = replace(last, level=level, color=chess.COLOR_NAMES[mine])
    dialog = OpponentDialog(app, tr("Change opponent"), tr("Play on"), last)
    dialog.form.setRowVisible(dialog.level, False)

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


class OpponentDialog(FormDialog):
    """The level, the opponent and the colours. A new game adds its rows below these."""

    def __init__(self, app: App, title: str, action: str, last: GameChoices) -> None:
        width = app.window.fontMetrics().averageCharWidth() * 80
        super().__init__(app.window, title, Standard.Cancel, width=width)
        self.form.setSpacing(look.px(8))
        self.column.setContentsMargins(*[look.px(20)] * 4)
        self.column.setSpacing(look.px(look.PADDING))
        self.go = self.buttons.addButton(action, self.buttons.ButtonRole.AcceptRole)

        levels = {
            "guided": tr("Guided: mistakes are stopped and explained"),
            "tournament": tr("Tournament: mistakes stand and are penalised"),
        }
        self.level = drop_down(levels, last.level)
        self.who = drop_down({PERSON: tr("Another person at this board")})
        if shipped_engine():
            self.who.addItem(tr("The computer"), SHIPPED)
        # `Path.is_file` would raise for a folder that may not be read.
        self._engine = last.engine if os.path.isfile(last.engine) else ""  # noqa: PTH113
        for path in find_stockfish(), self._engine:
            self._add_engine(path)
        self.who.addItem(tr("Novice (built in, very weak)"), NOVICE)
        self.who.setCurrentIndex(1)
        select(self.who, last.who)
        self.browse = button(tr("Choose engine…"), self._on_browse)
        self.advice = _note(how_to_get_stockfish())
        strengths = {elo: tr("About {rating}", rating=elo) for elo in STRENGTHS}
        # Earlier releases had other steps.
        nearest = last.elo and min(STRENGTHS, key=lambda step: abs(step - last.elo))
        self.strength = drop_down(strengths | {0: tr("Full strength")}, nearest)
        not_fide = plain_label(tr("These are not FIDE ratings."), wrap=False, role="small")
        self.mischief = QCheckBox(tr("With the arbiter away, it sometimes breaks a rule"))
        self.mischief.setChecked(last.mischief)
        self.color = drop_down({"white": tr("White"), "black": tr("Black")}, last.color)

        self.form.addRow(tr("Level:"), self.level)
        self._add_pair(tr("Opponent:"), self.who, self.browse)
        self.form.addRow("", self.advice)
        self._strength_row = self._add_pair(tr("Strength:"), self.strength, not_fide)
        self.form.addRow("", self.mischief)
        self.form.addRow(tr("I play:"), self.color)
        for box in self.level, self.who:
            box.currentIndexChanged.connect(self._show_opponent)
        self._show_opponent()

    def opponent(self) -> Opponent | None:
        who, mine = self.who.currentData(), self.color.currentData()
        if who == PERSON:
            return None
        color = random.choice(chess.COLORS) if mine == "random" else mine == "black"
        mischief = self._is_tournament and self.mischief.isChecked()
        if who == NOVICE:
            return Opponent(color, mischief=mischief)
        return Opponent(color, who, self.strength.currentData(), mischief)

    @property
    def _is_tournament(self) -> bool:
        return bool(self.level.currentData() == "tournament")

    def _add_pair(self, text: str, first: QWidget, second: QWidget) -> QHBoxLayout:
        label, pair = QLabel(text), row(Grow(first), second, spacing=STYLED)
        label.setBuddy(first)
        self.form.addRow(label, pair)
        return pair

    def _add_engine(self, path: str) -> None:
        if path and self.who.findData(path) < 0:
            name = engine_name(path)
            self.who.addItem(name if self.who.findText(name) < 0 else path, path)

    def _on_browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, tr("Choose a UCI chess engine"))
        if path:
            trust(path)
            self._engine = path
            self._add_engine(path)
            select(self.who, path)

    def _show_opponent(self) -> None:
        who = self.who.currentData()
        self.mischief.setEnabled(who != PERSON and self._is_tournament)
        self.form.setRowVisible(self.advice, who != PERSON and self.who.count() == 2)
        self.form.setRowVisible(self._strength_row, who not in (PERSON, NOVICE))
        self.form.setRowVisible(self.mischief, self.mischief.isEnabled())
        self.form.setRowVisible(self.color, who != PERSON)


class NewGameDialog(OpponentDialog):
    def __init__(self, app: App) -> None:
        last = app.settings.recall(_REMEMBERED, GameChoices())
        super().__init__(app, tr("New game"), tr("Start"), last)
        self._app, self._on_show = app, app.live.on_show.turn.board.copy(stack=False)
        self.color.addItem(tr("Drawn by lot"), "random")
        select(self.color, last.color)

        presets = {preset: control_name(parse_time_control(preset)) for preset in _PRESETS}
        clocks = {_NO_CLOCK: tr("No clock"), **presets, _CUSTOM: tr("Custom")}
        self.clock = drop_down(clocks, last.clock)
        self.custom = notation_field(tr("Custom time control"), last.custom)
        self._add_pair(tr("Clock:"), self.clock, self.custom)
        self.about_clock = _note()
        self.about_clock.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeading)
        self.about_clock.setMinimumHeight(self.fontMetrics().lineSpacing() * 2)
        self.form.addRow("", self.about_clock)

        arbiters = {
            False: tr("Away: you must call him"),
            True: tr("At the board: he steps in when a rule is broken"),
        }
        self.arbiter = drop_down(arbiters, last.watched)
        self.form.addRow(tr("Arbiter:"), self.arbiter)
        self.rules = RegulationFields(lambda regulation: regulation.in_new_game)
        self.rules.enter(app.settings.recall(_REMEMBERED, {}))
        for label, widget in self.rules.rows:
            self.form.addRow(label, widget)

        variants = {"standard": tr("Standard"), "chess960": tr("Chess960")}
        on_show = app.live.on_show.turn.board
        if on_show.is_valid() and not on_show.is_game_over():
            variants["board"] = tr("As on the board now")
        self.variant = drop_down(variants, last.variant)
        self.number = QSpinBox(minimum=_RANDOM, maximum=959, value=_RANDOM)
        self.number.setSpecialValueText(tr("Drawn by lot"))
        self.number.setAccessibleName(tr("Chess960 position number"))
        self.number.setToolTip(tr("Chess960 position number"))
        self._add_pair(tr("Position:"), self.variant, self.number)
        self.keep_score = QCheckBox(tr("I keep score, and the sheet is checked at the end"))
        self.keep_score.setChecked(last.keep_score)
        self.form.addRow("", self.keep_score)

        for box in self.level, self.clock, self.variant:
            box.currentIndexChanged.connect(self._refresh)
        self.custom.textChanged.connect(self._refresh)
        self.accepted.connect(self._start)
        self._refresh()

    def setup(self) -> Setup:
        board = self._on_show if self.variant.currentData() == "board" else chess.Board()
        if self.variant.currentData() == "chess960":
            number = self.number.value()
            board = chess.Board.from_chess960_pos(random.randrange(960) if number < 0 else number)
        return Setup(
            board=board,
            regulations=self.rules.applied_to(Regulations(), but=self._idle_regulations()),
            watched=not self._is_tournament or self.arbiter.currentData(),
            tournament=self._is_tournament,
            control=self._control(),
            opponent=self.opponent(),
            keep_score=self.keep_score.isChecked(),
        )

    def choices(self) -> GameChoices:
        variant = self.variant.currentData()
        return GameChoices(
            who=self.who.currentData(),
            engine=self._engine,
            elo=self.strength.currentData(),
            mischief=self.mischief.isChecked(),
            level=self.level.currentData(),
            color=self.color.currentData(),
            clock=self.clock.currentData(),
            custom=self.custom.text(),
            # The next game should not begin where this one ends.
            variant="standard" if variant == "board" else variant,
            keep_score=self.keep_score.isChecked(),
            watched=self.arbiter.currentData(),
        )

    def _start(self) -> None:
        app = self._app
        app.settings.remember(_REMEMBERED, asdict(self.choices()) | self.rules.entries())
        app.live.start(_with_names(self.setup(), app.live.controller.setup))

    def _idle_regulations(self) -> set[str]:
        """Their rows are hidden, and do not count."""
        return idle_regulations(self._control()) if self._is_tournament else set(self.rules.widgets)

    def _control(self) -> TimeControl | None:
        chosen = self.clock.currentData()
        if chosen == _NO_CLOCK:
            return None
        return parse_time_control(self.custom.text() if chosen == _CUSTOM else chosen)

    def _refresh(self) -> None:
        self.custom.setVisible(self.clock.currentData() == _CUSTOM)
        self.number.setVisible(self.variant.currentData() == "chess960")
        try:
            control = self._control()
            self.form.setRowVisible(self.arbiter, self._is_tournament)
            for key, widget in self.rules.widgets.items():
                self.form.setRowVisible(widget, key not in self._idle_regulations())
            words = control_in_words(control) if control else tr("Take as long as you like.")
            self.about_clock.setText(words)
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


def _note(text: str = "") -> QLabel:
    label = plain_label(text)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    # Or the form reserves the height of a narrow column.
    label.setMinimumWidth(label.fontMetrics().averageCharWidth() * 62)
    return label
