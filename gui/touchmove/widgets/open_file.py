"""The file that is open, and where the game on the board is saved."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from touchmove.files.game_file import GameFile
    from touchmove.play.controller import Controller


class Slot(Struct):
    """A game's place in a file, if it has one, and its text when it was last read or saved."""

    file: "GameFile | None" = None
    number: int = 0
    text: str = ""


class OpenFile:
    """The live game holds it, so that it outlasts a change of language."""

    def __init__(self) -> None:
        self.file: GameFile | None = None
        self._played: tuple[Controller, Slot] | None = None

    def path(self) -> Path | None:
        return None if self.file is None else self.file.path

    def slot_of(self, controller: "Controller") -> Slot:
        """Empty for a game that has newly come on the board."""
        if not self._played or self._played[0] is not controller:
            self._played = controller, Slot()
        return self._played[1]

    def settle(self, controller: "Controller", slot: Slot) -> None:
        self._played = controller, slot
