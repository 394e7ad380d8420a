"""The menu of every act besides handling pieces: a player's, a claim, or the arbiter's."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from touchmove.i18n import isolate, tr
from touchmove.laws import acts
from touchmove.laws.acts import Act, Call, Matter, parse_act
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.wording.deeds import act_name
from touchmove.wording.pieces import piece_on, player_name

_LARGEST_NUMBER = 9999


class ActMenu(QMenu):
    def __init__(self, parent: QWidget, board: Callable[[], LessonBoard]) -> None:
        """`board` gives the one that the act is for."""
        super().__init__(tr("Other acts"), parent)
        self._page, self._board = parent, board
        self._add(self, "clock")
        self.addAction(tr("Say “j’adoube”"), lambda: board().say_adjust())
        self._add_number(self, tr("Let time pass…"), tr("Seconds"), 60, acts.Wait)

        hand = self.addMenu(tr("The hand"))
        self._add(hand, "two-hands", "accident")
        for color in chess.COLORS:
            text = tr("{player} knocks a piece…", player=player_name(color))
            hand.addAction(text, partial(self._ask_piece, partial(self._ask_landing, color)))
        hand.addAction(tr("Adjust out of turn…"), lambda: self._ask_piece(self._adjust_too_soon))

        clock = self.addMenu(tr("The clock"))
        self._add(clock, "no-clock", "clock:white", "clock:black", "clock:other-hand")
        self._add(clock, "pause:white", "pause:black", "pause:no-reason:white")
        self._add(clock, "pause:no-reason:black", "resume")

        ending = self.addMenu(tr("Offers and results"))
        self._add(ending, "offer:white", "offer:black", "accept", "decline")
        self._add(ending, "resign:white", "resign:black")
        self._add(ending, "sign:1-0", "sign:1/2-1/2", "sign:0-1", "sign:0-0")

        claims = self.addMenu(tr("Call the arbiter"))
        self._add(claims, "claim:touch", "claim:draw")
        claims.addAction(tr("Declare a move, and claim a draw…"), self._ask_move)
        self._add(claims, *(f"claim:{matter}" for matter in Matter), "agree:undo")

        arbiter = self.addMenu(tr("The arbiter"))
        self._add(arbiter, *(f"arbiter:{call}" for call in Call))
        conduct = self.addMenu(tr("Scoresheets and lateness"))
        self._add(conduct, "score:ahead")
        for color in chess.COLORS:
            self._add_for(color, arbiter, conduct)

    def _add_for(self, color: chess.Color, arbiter: QMenu, conduct: QMenu) -> None:
        def late(minutes: int, excused: bool = False) -> Act:
            return acts.Arrive(color, 60 * minutes, excused)

        player, side, add = player_name(color), chess.COLOR_NAMES[color], self._add_number
        arbiter.addSeparator()
        self._add(arbiter, f"arbiter:warn:{side}", f"arbiter:forfeit:{side}")
        text = tr("Give {player} more time…", player=player)
        add(arbiter, text, tr("Seconds"), 120, partial(acts.AddTime, color))
        text = tr("Set the time of {player}…", player=player)
        add(arbiter, text, tr("Seconds"), 300, partial(acts.SetTime, color))
        conduct.addSeparator()
        text = tr("{player} has stopped writing…", player=player)
        add(conduct, text, tr("Half-moves not written"), 6, partial(acts.SheetBehind, color))
        add(conduct, tr("{player} is late…", player=player), tr("Minutes"), 20, late)
        text = tr("{player} is late, and is excused…", player=player)
        add(conduct, text, tr("Minutes"), 20, partial(late, excused=True))

    def _do(self, act: Act) -> None:
        self._board().hand.cancel()
        self._board().act(act)

    def _add(self, menu: QMenu, *words: str) -> None:
        for act in map(parse_act, words):
            menu.addAction(act_name(act), partial(self._do, act))

    def _add_number(
        self, menu: QMenu, text: str, unit: str, usual: int, act: Callable[[int], Act]
    ) -> None:
        def ask() -> None:
            dialog = self._dialog(unit)
            dialog.setIntRange(1, _LARGEST_NUMBER)
            dialog.setIntValue(usual)
            dialog.intValueSelected.connect(lambda number: self._do(act(number)))
            dialog.open()

        menu.addAction(text, ask)

    def _ask_item(self, label: str, items: Mapping[str, Any], then: Callable[[Any], None]) -> None:
        dialog = self._dialog(label)
        dialog.setComboBoxItems(list(items))
        dialog.textValueSelected.connect(lambda text: then(items[text]))
        dialog.open()

    def _dialog(self, label: str) -> QInputDialog:
        dialog = QInputDialog(self._page)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(self.title())
        dialog.setLabelText(label)
        return dialog

    def _ask_piece(self, then: Callable[[chess.Square], None]) -> None:
        table = self._board().game.turn.table
        pieces = {piece_on(table[origin]).text: origin for origin in sorted(table)}
        self._ask_item(tr("Which piece?"), pieces, then)

    def _ask_landing(self, color: chess.Color, origin: chess.Square) -> None:
        turn = self._board().game.turn
        places: dict[str, chess.Square | None] = {tr("It falls over"): None}
        for square in chess.SquareSet(chess.BB_KING_ATTACKS[origin]):
            if turn.origin_at(square) is None:
                places[isolate(chess.square_name(square))] = square
        self._ask_item(tr("Where to?"), places, lambda to: self._do(acts.Knock(origin, to, color)))

    def _adjust_too_soon(self, origin: chess.Square) -> None:
        self._do(acts.Adjust(origin, not self._board().game.turn.color))

    def _ask_move(self) -> None:
        turn = self._board().game.turn
        if moves := dict(sorted((isolate(turn.board.san(move)), move) for move in turn.legal)):
            self._ask_item(tr("Which move?"), moves, lambda move: self._do(acts.ClaimDraw(move)))
