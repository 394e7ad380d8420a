"""Which sound goes with what happens in the game."""

from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject, QTimer, Signal

from touchmove.laws import Kind, Reason, Ruling
from touchmove.laws.acts import PressClock
from touchmove.places.play.table_changes import Pieces, shifts
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings

if TYPE_CHECKING:
    from touchmove.places.play.speaker import Speaker


class Sounds(QObject):
    # "move", "capture", "clock" or "ruling".
    played = Signal(str)

    def __init__(self, live: LiveGame, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._live, self._settings = live, settings
        self._speaker: Speaker | None = None
        self._due: dict[str, None] = {}
        # The move is drawn first, and one gesture of several acts sounds once.
        self._soon = QTimer(self, singleShot=True, interval=10)
        self._soon.timeout.connect(self._play)
        self._on_started()
        live.started.connect(self._on_started)
        live.changed.connect(self._on_changed)

    def close(self) -> None:
        self._soon.stop()
        if self._speaker:
            self._speaker.close()
            self._speaker = None

    def _table(self) -> Pieces:
        return {now.square: now.piece for now in self._live.controller.game.turn.table.values()}

    def _on_started(self) -> None:
        controller = self._live.controller
        self._pieces, self._count = self._table(), len(controller.events)
        self._rulings = controller.rulings

    def _on_changed(self) -> None:
        controller = self._live.controller
        pieces, count, rulings = self._pieces, self._count, self._rulings
        self._on_started()
        if self._count <= count or not self._settings.current.sound:
            return
        if seen := shifts(pieces, self._pieces):
            # A Chess960 king that leaves the board is only castling.
            taken = any(
                s.captured or (s.to_square is None and s.piece.piece_type != chess.KING)
                for s in seen
            )
            self._due["capture" if taken else "move"] = None
        by_hand = controller.setup.tournament and controller.game.clock
        if by_hand and isinstance(controller.events[-1].act, PressClock):
            self._due["clock"] = None
        if self._rulings is not rulings and any(map(_is_news, self._rulings)):
            self._due["ruling"] = None
        if self._due:
            self._soon.start()

    def _play(self) -> None:
        from touchmove.places.play.speaker import Speaker

        self._speaker = self._speaker or Speaker()
        due, self._due = self._due, {}
        for name in due:
            self._speaker.play(name)
            self.played.emit(name)


def _is_news(ruling: Ruling) -> bool:
    """Every touch brings a duty, and that deserves no chime."""
    return ruling.kind not in (Kind.NOTE, Kind.DUTY) or ruling.reason is Reason.CASTLING_FORFEITED
