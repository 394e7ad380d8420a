"""A lesson may show any act, lawful or not, so its menu has all but the handling of pieces."""

from collections.abc import Callable
from functools import partial

import chess
from PySide6.QtWidgets import QWidget

from touchmove.i18n import isolate, look_up, text_tables, tr
from touchmove.laws import acts
from touchmove.laws.acts import Act, parse_act
from touchmove.lessons.fields import number
from touchmove.widgets.act_menu import ActMenu, Performer
from touchmove.widgets.slides.lesson_board import LessonBoard
from touchmove.wording.pieces import player_name

_MOST_UNWRITTEN = 9999


def other_acts(page: QWidget, board: Callable[[], LessonBoard]) -> ActMenu:
    """`board` gives the one that the act is for."""

    def do(act: Act) -> None:
        board().hand.cancel()
        board().act(act)

    def fill_pieces(add: Callable[[ActMenu, list[chess.Square]], None], menu: ActMenu) -> None:
        """A submenu for each side's pieces, since all of them would not fit the screen."""
        table = board().game.turn.table
        for color, text in (chess.WHITE, tr("White pieces")), (chess.BLACK, tr("Black pieces")):
            add(menu.submenu(text), sorted(at for at in table if table[at].piece.color == color))

    def fill_moves(menu: ActMenu) -> None:
        turn = board().game.turn
        for move in sorted(turn.legal, key=turn.board.san):
            menu.add(acts.ClaimDraw(move), isolate(turn.board.san(move)))

    menu = ActMenu(tr("Other acts"), page, Performer(page, lambda: board().game, do))
    menu.add(acts.PressClock())
    menu.addAction(tr("Say “j’adoube”"), lambda: board().say_adjust())
    menu.add_time(tr("Let time pass…"), tr("Seconds"), "60", 1, acts.Wait)

    menu.addSeparator()
    menu.add(acts.TwoHands())
    menu.add(acts.Retract())
    for color in chess.COLORS:
        text = tr("{player} knocks a piece", player=player_name(color))
        menu.submenu(text, partial(fill_pieces, partial(ActMenu.add_knocks, by=color)))
    adjusting = partial(fill_pieces, ActMenu.add_adjusting_out_of_turn)
    menu.submenu(tr("Adjust a piece out of turn"), adjusting)

    menu.addSeparator()
    inner = {}
    for key, table in text_tables("other_acts.toml").items():
        inner[key] = menu.submenu(look_up(table["title"]))
        for word in table["acts"].split():
            inner[key].add(parse_act(word))
    inner["claims"].submenu(tr("Declare a move, and claim a draw"), fill_moves)
    for color in chess.COLORS:
        _add_for(color, inner["arbiter"], inner["conduct"])
    return menu


def _add_for(color: chess.Color, arbiter: ActMenu, conduct: ActMenu) -> None:
    def behind(typed: str) -> Act:
        return acts.SheetBehind(color, number(typed, 1, _MOST_UNWRITTEN))

    player, late = player_name(color), partial(acts.Arrive, color)
    arbiter.addSeparator()
    arbiter.add(acts.Warn(color))
    arbiter.add(acts.Forfeit(color))
    text = tr("Give {player} more time…", player=player)
    arbiter.add_time(text, tr("Seconds"), "120", 1, partial(acts.AddTime, color))
    text = tr("Set the time of {player}…", player=player)
    arbiter.add_time(text, tr("Seconds"), "300", 1, partial(acts.SetTime, color))
    conduct.addSeparator()
    text = tr("{player} has stopped writing…", player=player)
    conduct.add_question(text, tr("Half-moves not written"), "6", behind)
    conduct.add_time(tr("{player} is late…", player=player), tr("Minutes"), "20", 60, late)
    text = tr("{player} is late, and is excused…", player=player)
    conduct.add_time(text, tr("Minutes"), "20", 60, partial(late, excused=True))
