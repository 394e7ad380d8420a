"""A menu of acts, for Play and for lessons. Each of them decides which acts it offers."""

from collections.abc import Callable, Iterable
from functools import partial

import chess
from msgspec import Struct
from PySide6.QtWidgets import QMenu, QWidget

from touchmove.i18n import InputError, tr
from touchmove.laws import Game, acts
from touchmove.laws.acts import Act
from touchmove.wording.clocks import exact_digits
from touchmove.wording.deeds import act_name
from touchmove.wording.pieces import piece_name

_MOST_SECONDS = 10 * 3600
Fill = Callable[["ActMenu"], object]


class Performer(Struct, frozen=True):
    """Where a chosen act is done. Questions open over the `page`."""

    page: QWidget
    game: Callable[[], Game]
    do: Callable[[Act], None]


class ActMenu(QMenu):
    def __init__(
        self, title: str, parent: QWidget, performer: Performer, fill: Fill | None = None
    ) -> None:
        """With `fill`, it is filled afresh whenever it opens, so that it suits the game then."""
        super().__init__(title, parent)
        self._performer = performer
        if fill:
            self.aboutToShow.connect(lambda: self._refill(fill))

    def submenu(self, title: str, fill: Fill | None = None) -> "ActMenu":
        self.addMenu(menu := ActMenu(title, self, self._performer, fill))
        return menu

    def add(self, act: Act, text: str = "") -> None:
        action = self.addAction(text or act_name(act), partial(self._performer.do, act))
        action.setData(acts.make_act(act))

    def add_knocks(self, origins: Iterable[chess.Square], by: chess.Color | None = None) -> None:
        turn = self._performer.game().turn
        for origin in origins:
            ways = self.submenu(self._label(origin))
            ways.add(acts.Knock(origin, None, by), tr("It falls over"))
            for square in chess.SquareSet(chess.BB_KING_ATTACKS[origin]):
                if turn.origin_at(square) is None:
                    text = tr("It slides to {square}", square=chess.square_name(square))
                    ways.add(acts.Knock(origin, square, by), text)

    def add_adjusting_out_of_turn(self, origins: Iterable[chess.Square]) -> None:
        waiting = not self._performer.game().turn.color
        for origin in origins:
            self.add(acts.Adjust(origin, waiting), self._label(origin))

    def add_question(
        self, text: str, question: str, usual: str, read: Callable[[str], Act]
    ) -> None:
        """`read` makes the act of what is typed, or raises InputError."""
        performer = self._performer

        def ask() -> None:
            from touchmove.widgets.dialogs import TextDialog

            dialog = TextDialog(performer.page, text.rstrip("…"), question, usual, read)
            dialog.accepted.connect(lambda: performer.do(read(dialog.textValue())))
            dialog.open()

        self.addAction(text, ask)

    def add_time(
        self, text: str, question: str, usual: str, unit: int, act_for: Callable[[int], Act]
    ) -> None:
        """A bare number counts `unit` seconds."""
        game = self._performer.game

        def read(typed: str) -> Act:
            from touchmove.files.times import parse_duration

            seconds = parse_duration(typed, unit, game().pace)
            if seconds > _MOST_SECONDS:
                raise InputError(tr("The most is {time}.", time=exact_digits(_MOST_SECONDS)))
            return act_for(round(seconds))

        self.add_question(text, question, usual, read)

    def _label(self, origin: chess.Square) -> str:
        placed = self._performer.game().turn.table[origin]
        return f"{piece_name(placed.piece.piece_type)} {chess.square_name(placed.square)}"

    def _refill(self, fill: Fill) -> None:
        for inner in self.actions():
            (inner.menu() or inner).deleteLater()
            self.removeAction(inner)
        fill(self)
