"""The game on the board: its controller, its record, and the timers that act when nobody does."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from touchmove.i18n import InputError, tr
from touchmove.laws import Game
from touchmove.play.controller import Controller
from touchmove.play.sleep import BEAT_SECONDS, WakingTime
from touchmove.record import archive
from touchmove.record.file import Record
from touchmove.record.history import Entry
from touchmove.record.setup import Setup
from touchmove.widgets.background import on_window_thread
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:
    from touchmove.files.game_file import GameFile

# Of processor time.
BLINK_SECONDS = 0.1


class Slot(Struct):
    """A game's place in a file, if it has one, and its text when it was last read or saved."""

    file: "GameFile | None" = None
    number: int = 0
    text: str = ""


class OpenFile:
    """The live game holds it, so that it outlasts a change of language."""

    def __init__(self) -> None:
        self.file: GameFile | None = None
        self._slots: WeakKeyDictionary[Controller, Slot] = WeakKeyDictionary()

    def slot_of(self, controller: Controller) -> Slot:
        """Empty for a game that has newly come on the board."""
        return self._slots.setdefault(controller, Slot())

    def settle(self, controller: Controller, slot: Slot) -> None:
        self._slots[controller] = slot


class LiveGame(QObject):
    # Anything about the game, or the ply on show, has changed.
    changed = Signal()
    # There is a new controller. `changed` follows.
    started = Signal()
    notified = Signal(str)
    # A game has come to its end on this board.
    ended = Signal()
    # The game is about to be saved or left, so what is half typed must be entered now.
    typing_ends = Signal()

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.time = WakingTime()
        self.controller = Controller(Setup())
        self.record: Record | None = None
        # How many plies of the game are on show, or None for the game as it stands.
        self.viewed: int | None = None
        self.notice = ""
        self._was_over = self._is_wooden = False
        self.opened = OpenFile()
        self._left: list[Record] = []
        self._rook_first = settings.current.rook_first
        self._hand_over = QTimer(self, singleShot=True)
        self._hand_over.timeout.connect(lambda: self.controller.hand_over())
        self._flag = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._flag.timeout.connect(self._on_flag)
        settings.changed.connect(self._apply_preferences)

    def come_back(self) -> None:
        """Go on with the last game, unless another window has it."""
        try:
            with suppress(archive.InUseError):
                if path := archive.latest():
                    return self.reopen(path)
            self.start(Setup())
        except InputError as error:
            self.start(Setup())
            self.notify(str(error))

    def start(self, setup: Setup) -> None:
        """Put a new game on the board. The one it replaces stays among the earlier games."""
        self.typing_ends.emit()
        if setup.opponent or setup.tags:
            from touchmove.players.store import seated, the_players

            setup = seated(setup, the_players())
        rules = replace(setup.regulations, rook_first=self.settings.current.rook_first)
        setup = replace(setup, regulations=rules)
        if setup.control and (setup.result_as_opened != "*" or setup.game().outcome):
            # A flag could otherwise fall, and change the result of a game that is over.
            setup = replace(setup, control=None)
        controller = Controller(setup, now=self.time.now)
        record = Record.begin(setup, controller.opening)
        record.flush()
        self._switch(controller, record)

    def reopen(self, path: Path) -> None:
        """Raises InputError, and then the game on the board stays."""
        if self.record and self.record.path == path:
            return
        self.typing_ends.emit()
        reopened = archive.reopen(path)
        self._switch(Controller(reopened.history, self.time.now), reopened.record)
        if reopened.message:
            self.notify(reopened.message)

    def notify(self, text: str) -> None:
        """Tell the user something that is not a ruling, until it is dismissed or outdated."""
        self.notice = text
        self.notified.emit(text)

    @property
    def as_played(self) -> Game:
        """With a move that awaits the clock, but not in tournament play: it would show as legal."""
        game = self.controller.game
        return game.with_move_made() if self.controller.hints else game

    @property
    def on_show(self) -> Game:
        """The game as far as the board shows it."""
        return self.as_played if self.viewed is None else self.as_played.at(self.viewed)

    def view(self, ply: int | None) -> None:
        plies = len(self.as_played.plies)
        viewed = None if ply is None or ply >= plies else max(0, ply)
        if viewed != self.viewed:
            self.viewed = viewed
            self.changed.emit()

    def play_on(self) -> None:
        """Go on from the ply on show, as a new game. A tournament game cannot be left that way."""
        setup, game, ply = self.controller.setup, self.controller.game, self.viewed
        if ply is None:
            return
        if setup.tournament and not game.outcome:
            self.view(None)
            return
        guided = replace(setup, control=None, tournament=False, keep_score=False, watched=True)
        self.start(replace(guided, moves=tuple(game.moves[:ply])))
        self.notify(tr("You are playing on from here. The whole game is under Earlier games."))

    def play_again(self) -> None:
        """The same players and conditions. A game from a file leaves nothing of its own."""
        self.typing_ends.emit()
        setup = replace(self.controller.setup, moves=())
        self.start(replace(setup, source="", tags={}, players={}) if setup.source else setup)

    def set_wooden(self, is_wooden: bool) -> None:
        """A real board stays from game to game. A game that is over keeps how it was played."""
        self._is_wooden = is_wooden
        if self.controller.setup.wooden != is_wooden and not self.controller.game.outcome:
            self.controller.amend(wooden=is_wooden)

    def save(self) -> bool:
        """Try the disk once more, and say whether every game is on it."""
        self._close_left()
        if self.record and self.record.is_unsaved:
            self.record.flush()
        return not self._left and not (self.record and self.record.is_unsaved)

    def close(self) -> None:
        self.controller.pause()
        self._hand_over.stop()
        self._flag.stop()
        self.controller.keep = None
        while self._left:
            self._left.pop().close()
        if self.record:
            self.record.make_latest()
            self.record.close(keep_blank=True)
            self.record = None

    def _apply_preferences(self) -> None:
        preferences, controller = self.settings.current, self.controller
        controller.finish_moves = preferences.finish_moves
        was, self._rook_first = self._rook_first, preferences.rook_first
        if was != self._rook_first and not controller.game.outcome:
            rules = replace(controller.setup.regulations, rook_first=self._rook_first)
            controller.amend(regulations=rules)

    def _switch(self, controller: Controller, record: Record) -> None:
        if self.record:
            self.controller.pause()
            self.controller.keep = self.controller.changed = None
            self._left.append(self.record)
        self.controller, self.record, self.viewed = controller, record, None
        self._close_left()
        controller.finish_moves = self.settings.current.finish_moves
        controller.keep, controller.search_aside = self._keep, self._search_aside
        self.set_wooden(self._is_wooden)
        controller.changed = self._on_change
        lost = tr("This game is saved, but next time you may have to open it from Earlier games.")
        unmarked = lost if record.pointer_failures else ""
        self.notify(_cannot_save(record.error) if record.error else unmarked)
        self._was_over = bool(controller.game.outcome)
        self.started.emit()
        self._on_change()

    def _close_left(self) -> None:
        """A game that the disk refused waits in memory, even after another has replaced it."""
        waited = [record for record in self._left if record.is_unsaved]
        for record in self._left:
            if record in waited:
                record.flush()
            if not record.is_unsaved:
                record.close()
        self._left = [record for record in waited if record.is_unsaved]
        if waited and self.record:
            self.record.make_latest()

    def _keep(self, entry: Entry) -> None:
        if record := self.record:
            had_failed = record.error is not None
            record.append(entry)
            self._close_left()
            if record.error and not had_failed:
                self.notify(_cannot_save(record.error))
            elif had_failed and not record.error:
                self.notify(tr("The game is being saved again, with nothing missing."))

    def _on_change(self) -> None:
        # A take-back can reopen a game that was over.
        self.set_wooden(self._is_wooden)
        controller = self.controller
        if self.viewed is not None and self.viewed > len(controller.game.plies):
            self.viewed = None
        self._hand_over.stop()
        if seconds := controller.seconds_to_hand_over:
            self._hand_over.start(round(seconds * 1000))
        self._watch_flag()
        if self.notice and not controller.paused and self.notice == _was_asleep():
            self.notify("")
        was_over, self._was_over = self._was_over, bool(controller.game.outcome)
        self.changed.emit()
        if self._was_over and not was_over:
            self.ended.emit()

    def _search_aside(self, search: Callable[[], object]) -> bool:
        """Most searches end within a blink, and are waited for."""
        decide = on_window_thread(self, lambda: self.controller.decide())

        def run() -> None:
            try:
                search()
            finally:
                decide()

        worker, began = threading.Thread(target=run, daemon=True), time.process_time()
        worker.start()
        while worker.is_alive() and time.process_time() - began < BLINK_SECONDS:
            worker.join(0.01)
        return not worker.is_alive()

    def _watch_flag(self) -> None:
        self._flag.stop()
        clock = self.controller.clock_now()
        self.time.watch(runs := self.controller.clock_runs)
        if clock and runs:
            wait = min(BEAT_SECONDS, clock.seconds_to_flag or BEAT_SECONDS)
            self._flag.start(ceil(wait * 1000) + 1)

    def _on_flag(self) -> None:
        if self.time.has_slept():
            self.controller.pause()
            self.notify(_was_asleep())
        self.controller.check_flag()
        self._watch_flag()


def _was_asleep() -> str:
    return tr("This computer was asleep. The clock is paused, and no time was lost.")


def _cannot_save(error: OSError) -> str:
    return tr(
        "The game cannot be saved: {cause}. You can play on, and it will be saved as soon as "
        "the disk allows. To be safe, save it elsewhere from the File menu.",
        cause=error.strerror or str(error),
    )
