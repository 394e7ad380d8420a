"""The New game dialog: the kind of game, three rows, and all the rest under More."""

import random

import chess
from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from touchmove.i18n import tr
from touchmove.laws import Regulations, idle_regulations
from touchmove.places.play.opponent_fields import REMEMBERED, OpponentChoices, OpponentFields
from touchmove.players.store import the_players
from touchmove.record.setup import Setup, name_tag
from touchmove.widgets import look, next_event
from touchmove.widgets.app import App
from touchmove.widgets.controls import Tile, button
from touchmove.widgets.dialogs import FormDialog, Standard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, row
from touchmove.widgets.lists import drop_down
from touchmove.widgets.next_event import NO_CLOCK, USUAL_CLOCK, ClockField, EventFields
from touchmove.widgets.player_chooser import PlayerChooser
from touchmove.widgets.regulation_fields import RegulationFields
from touchmove.wording.clocks import control_name

GUIDED, TOURNAMENT, EVENT = "guided", "tournament", "event"


class GameChoices(Struct, frozen=True):
    """What the dialog held last time, beside the keys of the opponent and the regulations."""

    level: str = GUIDED
    clock: str = NO_CLOCK
    custom: str = "45+15"
    variant: str = "standard"
    keep_score: bool = False
    watched: bool = False


class NewGameDialog(FormDialog):
    def __init__(self, app: App) -> None:
        super().__init__(app.window, tr("New game"), Standard.Cancel, width=look.px(740))
        app.live.typing_ends.emit()
        self._app, self._on_show = app, app.live.on_show.turn.board.copy(stack=False)
        self._first_player = the_players().current_id
        last = app.settings.recall(REMEMBERED, GameChoices())
        self.player = PlayerChooser(200)
        self.player.setAutoDefault(False)
        self.form.addRow(row(Grow(plain_label(tr("New game"), role="title")), self.player))
        self._add_tiles(last.level)
        self.rival = OpponentFields(self, app.settings.recall(REMEMBERED, OpponentChoices()))
        self.clock = ClockField(may_be_none=True)
        self.clock.other.setEditText(last.custom)
        self.clock.enter(last.clock)
        self.form.addRow(tr("Opponent:"), self.rival.who)
        self.form.addRow(tr("I play:"), self.rival.color)
        self.form.addRow(tr("Clock:"), self.clock)
        self.next_event = EventFields(self.form)
        self._add_more(last)
        self.more = button("", self._show_more, "flat")
        look.set_tone(self.more, "accent")
        self.buttons.addButton(self.more, self.buttons.ButtonRole.ResetRole)
        self.go = self.buttons.addButton(tr("Start"), self.buttons.ButtonRole.AcceptRole)

        for field in self.rival, self.clock, self.next_event.clock:
            field.changed.connect(self._refresh)
        self.variant.currentIndexChanged.connect(self._refresh)
        self.player.changed.connect(self._on_player)
        self.accepted.connect(self._start)
        self._show_event()

    @property
    def level(self) -> str:
        return next(level for level, tile in self.tiles.items() if tile.isChecked())

    def setup(self, mine: chess.Color = chess.WHITE) -> Setup:
        """The game in which the player has this colour."""
        is_tournament, control = self.level != GUIDED, self._clock.control
        if self.level == EVENT:
            setup = next_event.event_setup(self.next_event.event, mine)
        else:
            opponent = self.rival.opponent(mine, tournament=is_tournament)
            setup = Setup(opponent=opponent, keep_score=self.keep_score.isChecked())
        board = self._on_show if self.variant.currentData() == "board" else chess.Board()
        if self.variant.currentData() == "chess960":
            board = chess.Board.from_chess960_pos(random.randrange(960))
        if control and self.odds.value():
            own, other = control.starting_seconds, 60 * self.odds.value() + control.increment
            # Black's comes first.
            setup = replace(setup, seconds_left=(other, own) if mine else (own, other))
        return replace(
            setup,
            board=board,
            regulations=self._regulations(),
            watched=not is_tournament or self.arbiter.currentData(),
            tournament=is_tournament,
            control=control,
        )

    def choices(self) -> GameChoices:
        variant = self.variant.currentData()
        return GameChoices(
            level=self.level,
            clock=self.clock.choices.value,
            custom=self.clock.other.currentText(),
            # The next game should not begin where this one ends.
            variant="standard" if variant == "board" else variant,
            keep_score=self.keep_score.isChecked(),
            watched=self.arbiter.currentData(),
        )

    def _add_tiles(self, level: str) -> None:
        no_help = tr("No help. Mistakes count, and you call the arbiter.")
        words = {
            GUIDED: (tr("Learn"), tr("Guided play. Mistakes are stopped and explained.")),
            TOURNAMENT: (tr("Tournament"), no_help),
            EVENT: (tr("My next event"), ""),
        }
        self.tiles = {key: Tile(*texts, self._on_level) for key, texts in words.items()}
        for tile in self.tiles.values():
            tile.setCheckable(True)
            tile.setAutoDefault(False)
            tile.setAutoExclusive(True)
        self.tiles.get(level, self.tiles[GUIDED]).setChecked(True)
        self.form.addRow(row(*map(Grow, self.tiles.values())))

    def _add_more(self, last: GameChoices) -> None:
        variants = {"standard": tr("Standard"), "chess960": tr("Chess960")}
        if self._on_show.is_valid() and not self._on_show.is_game_over():
            variants["board"] = tr("As on the board now")
        self.variant = drop_down(variants, last.variant)
        self.odds = QSpinBox(maximum=360, prefix=tr("My opponent’s minutes:") + " ")
        self.odds.setSpecialValueText(tr("None: we have the same time"))
        self.keep_score = QCheckBox(tr("I keep score, and the sheet is checked at the end"))
        self.keep_score.setChecked(last.keep_score)
        arbiters = {
            False: tr("Away: you must call him"),
            True: tr("At the board: he steps in when a rule is broken"),
        }
        self.arbiter = drop_down(arbiters, last.watched)
        self.rules = RegulationFields(lambda regulation: regulation.in_new_game)
        self.rules.enter(self._app.settings.recall(REMEMBERED, {}))
        for label, field in (
            (tr("Position:"), self.variant),
            (tr("Time odds:"), self.odds),
            ("", self.keep_score),
            (tr("Engine:"), self.rival.engine_row),
            ("", self.rival.mischief),
            (tr("Arbiter:"), self.arbiter),
            *self.rules.rows,
        ):
            self.form.addRow(label, field)

    @property
    def _clock(self) -> ClockField:
        return self.next_event.clock if self.level == EVENT else self.clock

    def _idle_regulations(self) -> set[str]:
        """Their rows are hidden, and do not count."""
        is_guided = self.level == GUIDED
        return set(self.rules.widgets) if is_guided else idle_regulations(self._clock.control)

    def _regulations(self) -> Regulations:
        return self.rules.applied_to(Regulations(), but=self._idle_regulations())

    def _on_level(self) -> None:
        if self.level == TOURNAMENT and self.clock.choices.value == NO_CLOCK:
            self.clock.enter(USUAL_CLOCK)
        self._refresh()

    def _on_player(self) -> None:
        """What has been entered stays if he only gives his name."""
        if the_players().current.event != self._kept_event:
            self._show_event()

    def _show_event(self) -> None:
        self._kept_event = the_players().current.event
        self.next_event.show_current()
        words = tr("Practise with the clock and the opponents that you will meet.")
        if self._kept_event and (control := self.next_event.clock.control):
            words = tr("{control}, as last time.", control=control_name(control))
        self.tiles[EVENT].words.setText(words)
        self.tiles[EVENT].setAccessibleDescription(words)

    def _show_more(self) -> None:
        self.more.hide()
        self._refresh()
        self.reveal(self.variant)

    def _refresh(self) -> None:
        rival, idle = self.rival, self._idle_regulations()
        is_event, is_tournament = self.level == EVENT, self.level != GUIDED
        has_engine = rival.is_computer and not is_event
        for part in rival.who, self.clock, *self.next_event.widgets:
            self.form.setRowVisible(part, (part in self.next_event.widgets) == is_event)
        more: dict[QWidget, bool] = {
            self.variant: True,
            self.odds: self._clock.choices.value != NO_CLOCK,
            self.keep_score: not is_event,
            rival.engine_row: has_engine,
            rival.mischief: has_engine and is_tournament,
            self.arbiter: is_tournament,
            **{field: key not in idle for key, field in self.rules.widgets.items()},
        }
        for field, applies in more.items():
            self.form.setRowVisible(field, applies and self.more.isHidden())
        self.go.setEnabled(not self._clock.is_faulty)
        # What is remembered out of sight must not come as a surprise.
        changed = [
            self.variant.currentIndex(),
            more[self.keep_score] and self.keep_score.isChecked(),
            more[rival.mischief] and rival.mischief.isChecked(),
            is_tournament and self.arbiter.currentData(),
            self._regulations() != Regulations(),
        ]
        if count := sum(map(bool, changed)):
            self.more.setText(tr("More (changed: {count})…", count=count))
        else:
            self.more.setText(tr("More: scoresheet, position, rules…"))

    def _start(self) -> None:
        app, mine = self._app, self.rival.draw_color()
        chosen = asdict(self.choices()) | asdict(self.rival.choices) | self.rules.entries()
        app.settings.remember(REMEMBERED, chosen)
        if self.level == EVENT:
            the_players().set_event(self.next_event.event)
        app.live.start(self._with_names(self.setup(mine), mine))
        app.view.set_flipped(not mine)

    def _with_names(self, new: Setup, mine: chess.Color) -> Setup:
        """Names go on to the next game of as many people. With a friend, one is the player's."""
        old, players = self._app.live.controller.setup, the_players()
        was, now = old.seats.people, new.seats.people
        goes_on = not old.source and len(was) == len(now)
        pairs = zip(now, was, strict=True) if goes_on else ()
        seated = {color: (old.name(before), old.player(before)) for color, before in pairs}
        friends = [
            (name, id_) for name, id_ in seated.values() if name and id_ != players.current_id
        ]
        # Two others who have just played each other stay, unless a player was chosen here.
        is_chosen = players.current_id != self._first_player
        if len(now) == 2 and players.current.name and (len(friends) < 2 or is_chosen):
            seated = dict(zip([not mine], friends, strict=False))
            seated[mine] = players.current.name, players.current_id
        names = {name_tag(color): name for color, (name, _) in seated.items() if name}
        ids = {name_tag(color): id_ for color, (_, id_) in seated.items() if id_}
        return replace(new, tags=names, players=ids)
