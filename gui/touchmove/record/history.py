"""What a game's entries add up to. Nothing here rules on an act."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from touchmove.laws import Game, Rulings
from touchmove.record.entries import Amended, Entry, Event, Noted, TakeBack, Written
from touchmove.record.setup import Setup
from touchmove.record.states import restore


@dataclass(eq=False)
class History:
    setup: Setup
    # As it stands now. Whoever enters an event or a take-back also sets this.
    game: Game
    # The result, if there was one before any act.
    opening: Rulings
    # Such as 2026-12-25.
    day_begun: str
    events: list[Event] = field(default_factory=list)
    # What the player wrote, by ply.
    sheet: dict[int, str] = field(default_factory=dict)
    notes: list[Noted] = field(default_factory=list)

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        game = setup.game()
        return cls(setup, game, (game.outcome,) if game.outcome else (), time.strftime("%Y-%m-%d"))

    @classmethod
    def restored(
        cls, setup: Setup, started: str, opening: Rulings, entries: Iterable[Entry]
    ) -> Self:
        """Raises ValueError or LookupError if the entries lead to no game."""
        history = cls(setup, Game.start(setup.board), opening, started[:10])
        for entry in entries:
            history.enter(entry)
        history.game = history.game_before(len(history.events))
        return history

    def enter(self, entry: Entry) -> None:
        match entry:
            case Event():
                self.events.append(replace(entry, setup=self.setup))
            case TakeBack(ply):
                undone = (index for index, event in enumerate(self.events) if event.ply >= ply)
                del self.events[next(undone, len(self.events)) :]
                self.setup, self.opening = replace(self.setup, moves=self.setup.moves[:ply]), ()
                self.sheet = {at: text for at, text in self.sheet.items() if at < ply}
                self.notes = [note for note in self.notes if note.ply < ply]
            case Written(ply, text):
                self.sheet[ply] = text
            case Amended(changes):
                self.setup = replace(self.setup, **changes)
            case Noted():
                self.notes.append(entry)

    def game_before(self, index: int) -> Game:
        """The game as it stood before `events[index]`, or as it stands if there is none."""
        setup = self.events[index].setup if index < len(self.events) else self.setup
        start = replace(setup.game(), outcome=self.opening[0] if self.opening else None)
        return restore(start, [event.change for event in self.events[:index]])
