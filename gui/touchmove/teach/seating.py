"""Who plays a game. Each side's player is settled when it begins, and is named on its card."""

import chess
from msgspec.structs import replace

from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.teach.players import Players


def seated(setup: Setup, players: Players) -> Setup:
    """A new game with its players: the chosen one against the computer, or else those named."""
    players.refresh()
    tags, ids = dict(setup.tags), {}
    for color in setup.seats.people:
        side, before = name_tag(color), player_of(setup, color, players)
        player_id = players.current_id if setup.opponent else before
        if player_id:
            ids[side] = player_id
            name = players.all[player_id].name
            # A file keeps its names, and a nameless player keeps the one that was typed.
            if not setup.source and (name or before not in ("", player_id)):
                tags[side] = name or "?"
    return replace(setup, tags=tags, players=ids)


def player_of(setup: Setup, color: chess.Color, players: Players) -> str:
    """The player's id, or nothing: for the computer, a visitor, or one who has been removed."""
    if setup.seats.is_computer(color):
        return ""
    player_id = setup.player(color) or players.named(setup.name(color))
    return player_id if player_id in players.all else ""


def with_opponent(setup: Setup, opponent: Opponent | None, players: Players) -> Setup:
    """The same game against somebody else. A player who changes colour takes the name along."""
    old, new = setup.opponent, replace(setup, opponent=opponent)
    if opponent is None or (old and old.color == opponent.color):
        return new
    color = not opponent.color
    player_id = setup.player(opponent.color if old else color)
    new = replace(new, players={name_tag(color): player_id} if player_id else {})
    if old and not setup.source:
        names = {name_tag(each): setup.name(not each) or "?" for each in chess.COLORS}
        return replace(new, tags={**setup.tags, **names}) if setup.tags else new
    # Of two people, one with no name is now the chosen player, as in a new game.
    return new if old or new.name(color) else seated(new, players)


def with_name(setup: Setup, color: chess.Color, name: str, players: Players) -> dict[str, str]:
    """The game's players once this name is on a card.

    Against the computer, a name that is no player's is only another name for the same one.
    """
    side, player_id = name_tag(color), players.named(name)
    if setup.seats.is_computer(color):
        return dict(setup.players)
    if setup.opponent and not player_id:
        player_id = setup.player(color) or player_of(setup, color, players)
    others = {each: kept for each, kept in setup.players.items() if each != side}
    return {**others, side: player_id} if player_id else others
