"""What happens in a game, entry by entry, and what that adds up to. Nothing here rules."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.laws import Game, Kind, Ruling, Rulings
from touchmove.laws.acts import Act
from touchmove.record.format import TakeBack as TakeBack
from touchmove.record.format import Written as Written
from touchmove.record.setup import Setup
from touchmove.record.states import Change, make_change, restore


class Event(Struct, frozen=True):
    """An act, `elapsed` seconds after the last, with `ply` plies played and `color` to move."""

    act: Act
    elapsed: float
    ply: int
    color: chess.Color
    rulings: Rulings
    # The seconds left afterwards, indexed by colour.
    clock: tuple[float, float] | None = None
    # The legal move that the act completed, and the plies afterwards. A claim may lower them.
    played: chess.Move | None = None
    plies: int = 0
    # How the game differs afterwards.
    change: Change = {}
    # The set-up that was in force: who sat where, and under which rules.
    setup: Setup = Setup()

    @classmethod
    def between(cls, before: Game, after: Game, act: Act, elapsed: float, rulings: Rulings) -> Self:
        ply, plies = len(before.plies), len(after.plies)
        clock = after.clock.remaining if after.clock else None
        played = after.plies[-1].move if plies > ply else None
        change = make_change(before, after)
        return cls(act, elapsed, ply, before.turn.color, rulings, clock, played, plies, change)

    @property
    def outcome(self) -> Ruling | None:
        return next((ruling for ruling in self.rulings if ruling.kind is Kind.RESULT), None)


class Amended(Struct, frozen=True):
    """New values, from now on, for some fields of the set-up."""

    changes: Mapping[str, Any]


# A person reached for their own piece while the computer had the move.
PREMOVE = "premove"
# What the user wrote on a move. The latest stands.
COMMENT = "comment"


class Noted(Struct, frozen=True):
    """Something that is no act but belongs in the review, such as a premove."""

    # A stored code, such as "premove" or "waved-away".
    what: str
    color: chess.Color
    ply: int
    square: chess.Square | None = None
    # How many events came before it.
    index: int = 0
    text: str = ""


Entry = Event | TakeBack | Written | Amended | Noted


class History:
    def __init__(self, setup: Setup, game: Game, opening: Rulings, day_begun: str) -> None:
        self.setup = setup
        # As it stands now. Whoever enters an event or a take-back also sets this.
        self.game = game
        # The result, if there was one before any act.
        self.opening = opening
        # Such as 2026-12-25.
        self.day_begun = day_begun
        self.events: list[Event] = []
        # What the player wrote, by ply.
        self.sheet: dict[int, str] = {}
        self.notes: list[Noted] = []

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

    @property
    def comments(self) -> dict[int, str]:
        """The user's own, by ply."""
        return {note.ply: note.text for note in self.notes if note.what == COMMENT}

    def game_before(self, index: int) -> Game:
        """The game as it stood before `events[index]`, or as it stands if there is none."""
        setup = self.events[index].setup if index < len(self.events) else self.setup
        start = replace(setup.game(), outcome=self.opening[0] if self.opening else None)
        return restore(start, [event.change for event in self.events[:index]])
