"""A finished game counts, once, towards the habits of those who played it."""

from contextlib import suppress

import chess

from touchmove.i18n import InputError, tr
from touchmove.play.review import review
from touchmove.play.review.findings import tallies
from touchmove.players.progress import Tally, counted
from touchmove.players.store import player_of, shown_name, the_players, with_name
from touchmove.widgets.live_game import LiveGame
from touchmove.wording.review import Habit


def habits_in(live: LiveGame, color: chess.Color) -> dict[Habit, Tally]:
    """Those that the game on the board has put to the test."""
    controller = live.controller
    findings = review(controller, live.settings.current.letters)
    turns = tallies(controller, findings, color)
    return {habit: counted(habit, *turns[habit]) for habit in turns}


def record_habits(live: LiveGame, *, only_correct: bool = False) -> None:
    """With `only_correct`, as when the sheet is handed in, nobody gains the game."""
    controller, players = live.controller, the_players()
    players.refresh()
    for color in chess.COLORS:
        player_id = player_of(controller.setup, color, players)
        if player_id and (not only_correct or _id_of(live) in players.all[player_id].games):
            _record(live, color, player_id)


def name_player(live: LiveGame, color: chess.Color, name: str) -> None:
    """Put a name on a card. The game follows it, from the player who was named there before."""
    controller, players = live.controller, the_players()
    players.refresh()
    before = player_of(controller.setup, color, players)
    if (ids := with_name(controller.setup, color, name, players)) != controller.setup.players:
        controller.amend(players=ids)
    controller.set_name(color, name)
    if controller.setup.opponent and before == players.current_id and not players.current.name:
        # A name that is nobody's is his from now on.
        with suppress(InputError):
            players.rename(controller.setup.name(color))
    now = player_of(controller.setup, color, players)
    if now == before:
        return
    said = []
    if before and before != player_of(controller.setup, not color, players):
        if was := players.all[before].name:
            said.append(tr("This game no longer counts for {name}.", name=was))
        players.forget_game(before, _id_of(live))
    if now:
        said.append(tr("This game counts for {name}.", name=shown_name(players.all[now])))
        _record(live, color, now)
        if controller.setup.opponent and not controller.game.outcome:
            # So that the next game is that player's too.
            players.choose(now)
    live.notify(" ".join(said))


def _record(live: LiveGame, color: chess.Color, player_id: str) -> None:
    controller = live.controller
    if (game_id := _id_of(live)) and controller.game.outcome and controller.events:
        the_players().record_game(player_id, game_id, habits_in(live, color))


def _id_of(live: LiveGame) -> str:
    return live.record.path.stem if live.record and live.record.path else ""
