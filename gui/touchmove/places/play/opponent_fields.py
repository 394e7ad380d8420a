"""The rows that choose the opponent and the colours, and the dialog that changes them in a game."""

import os
import random
from functools import partial

import chess
from msgspec import Struct
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QMenu, QWidget

from touchmove.i18n import tr
from touchmove.play import stockfish
from touchmove.play.stockfish import SHIPPED, STRENGTHS, engine_name, find_stockfish, shipped_engine
from touchmove.players.store import the_players, with_opponent
from touchmove.record.setup import Opponent
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Choices, button
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, column_in, row
from touchmove.widgets.lists import drop_down, select
from touchmove.widgets.next_event import nearest_strength

PERSON, COMPUTER, NOVICE = "person", "computer", "novice"
# The key of New game's last choices in the settings.
REMEMBERED = "new_game"


class OpponentChoices(Struct, frozen=True):
    # PERSON, NOVICE or an engine.
    who: str = ""
    # The program that the user last chose as a file.
    engine: str = ""
    # 0 is full strength.
    elo: int = 800
    mischief: bool = False
    color: str = "white"


class OpponentFields(QObject):
    changed = Signal()

    def __init__(self, dialog: FormDialog, last: OpponentChoices) -> None:
        super().__init__(dialog)
        self._dialog, self._elo = dialog, nearest_strength(last.elo)
        self.who = Choices("", {PERSON: tr("A friend"), COMPUTER: ""})
        self.who.check(PERSON if last.who == PERSON else COMPUTER)
        self.strengths = QMenu(dialog)
        for elo in *STRENGTHS, 0:
            text = tr("About {rating}", rating=elo) if elo else tr("Full strength")
            self.strengths.addAction(text, partial(self._on_strength, elo))
        self.strengths.addAction(tr("These are not FIDE ratings.")).setEnabled(False)
        # Translators: "Either" is the colour, which is then drawn by lot.
        colors = {"white": tr("White"), "black": tr("Black"), "random": tr("Either")}
        self.color = Choices("", colors)
        self.color.check(last.color)

        self.engine = drop_down({SHIPPED: engine_name(SHIPPED)} if shipped_engine() else {})
        # `Path.is_file` would raise for a folder that may not be read.
        self._own_engine = last.engine if os.path.isfile(last.engine) else ""  # noqa: PTH113
        for path in find_stockfish(), self._own_engine:
            self._add_engine(path)
        self.engine.addItem(tr("Novice (built in, very weak)"), NOVICE)
        select(self.engine, last.who)
        self.browse = button(tr("Choose engine…"), self._on_browse)
        self.advice = plain_label(stockfish.how_to_get_stockfish(), quiet=True)
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.engine_row = QWidget()
        self.engine_row.setFocusProxy(self.engine)
        column_in(self.engine_row, row(Grow(self.engine), self.browse), self.advice)
        self.engine.setAccessibleName(tr("Engine"))
        self.mischief = QCheckBox(tr("With the arbiter away, it sometimes breaks a rule"))
        self.mischief.setChecked(last.mischief)

        self.who.chosen.connect(self._on_who)
        self.engine.currentIndexChanged.connect(self._refresh)
        self._refresh()

    @property
    def is_computer(self) -> bool:
        return bool(self.who.value == COMPUTER)

    @property
    def choices(self) -> OpponentChoices:
        who = self.engine.currentData() if self.is_computer else PERSON
        mischief = self.mischief.isChecked()
        return OpponentChoices(who, self._own_engine, self._elo, mischief, self.color.value)

    def draw_color(self) -> chess.Color:
        """The player's own."""
        chosen: str = self.color.value
        return random.choice(chess.COLORS) if chosen == "random" else chosen == "white"

    def opponent(self, mine: chess.Color, *, tournament: bool) -> Opponent | None:
        if not self.is_computer:
            return None
        engine, mischief = self.engine.currentData(), tournament and self.mischief.isChecked()
        if engine == NOVICE:
            return Opponent(not mine, mischief=mischief)
        return Opponent(not mine, engine, self._elo, mischief)

    def _add_engine(self, path: str) -> None:
        if path and self.engine.findData(path) < 0:
            name = engine_name(path)
            self.engine.addItem(name if self.engine.findText(name) < 0 else path, path)

    def _on_browse(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self._dialog, tr("Choose a UCI chess engine"))
        if path:
            stockfish.trust(path)
            self._own_engine = path
            self._add_engine(path)
            select(self.engine, path)

    def _on_who(self) -> None:
        self._refresh()
        if self.is_computer and self.engine.currentData() != NOVICE:
            pressed = self.who.buttons[COMPUTER]
            self.strengths.setMinimumWidth(pressed.width())
            self.strengths.popup(pressed.mapToGlobal(pressed.rect().bottomLeft()))

    def _on_strength(self, elo: int) -> None:
        self._elo = elo
        self._refresh()

    def _refresh(self) -> None:
        has_strengths = self.engine.currentData() != NOVICE
        strength = (self._elo or tr("Full strength")) if has_strengths else tr("Novice")
        text = tr("Computer, {strength}", strength=strength)
        self.who.buttons[COMPUTER].setText(text + " ▾" * has_strengths)
        self.advice.setVisible(self.engine.count() == 1)
        self.changed.emit()


class OpponentDialog(FormDialog):
    """Go on with the same game against somebody else."""

    def __init__(self, app: App) -> None:
        super().__init__(app.window, tr("Change opponent"), Standard.Cancel, width=look.px(600))
        self._app, controller = app, app.live.controller
        last, now = app.settings.recall(REMEMBERED, OpponentChoices()), controller.setup.opponent
        if now:
            who, engine = now.engine or NOVICE, now.engine or last.engine
            last = OpponentChoices(who, engine, now.elo or last.elo, now.mischief)
        self.rival = rival = OpponentFields(self, last)
        rival.color.check(chess.COLOR_NAMES[not now.color if now else controller.game.turn.color])
        self.form.addRow(tr("Opponent:"), rival.who)
        self.form.addRow(tr("I play:"), rival.color)
        self.form.addRow(tr("Engine:"), rival.engine_row)
        self.form.addRow("", rival.mischief)
        self.go = self.buttons.addButton(tr("Play on"), self.buttons.ButtonRole.AcceptRole)
        rival.changed.connect(self._refresh)
        self.accepted.connect(self._play_on)
        self._refresh()

    def _refresh(self) -> None:
        rival, is_tournament = self.rival, self._app.live.controller.setup.tournament
        for field in rival.color, rival.engine_row:
            self.form.setRowVisible(field, rival.is_computer)
        self.form.setRowVisible(rival.mischief, rival.is_computer and is_tournament)

    def _play_on(self) -> None:
        controller, mine = self._app.live.controller, self.rival.draw_color()
        opponent = self.rival.opponent(mine, tournament=controller.setup.tournament)
        setup = with_opponent(controller.setup, opponent, the_players())
        controller.amend(opponent=opponent, tags=setup.tags, players=setup.players)
        if opponent:
            self._app.view.set_flipped(not mine)
        controller.resume()
