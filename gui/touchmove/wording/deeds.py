"""Acts in words: what is done, and the label of a button. Most are in deeds.toml."""

import re

import chess

from touchmove.i18n import look_up, text_tables, tr, trn
from touchmove.laws import Game, Turn, acts, presser, unpressed_breach
from touchmove.wording.pieces import duration, piece_name, piece_on, player_name


def deed(before: Game, act: acts.Act) -> str:
    """A sentence that never gives the ruling away. Empty for a hand or a clock after the game."""
    if before.outcome and isinstance(act, acts.HandAct | acts.ClockAct):
        return ""
    turn, player = before.turn, player_name(doer(before, act))
    match act:
        case acts.Put(_, int(square), int(new)) | acts.NewPiece(square, new):
            names = {"player": player, "square": chess.square_name(square), "name": piece_name(new)}
            return tr("{player} puts a new piece on {square}: {name}.", **names)
        case acts.Touch(origin) | acts.Adjust(origin) | acts.Knock(origin) | acts.Put(origin):
            return _handling(turn, act, origin, player)
        case acts.Wait(seconds):
            return trn("{n} second passes.", "{n} seconds pass.", round(seconds))
        case acts.ClaimDraw(chess.Move() as move):
            text = turn.board.san(move) if move in turn.legal else move.uci()
            return tr("{player} declares {move} and claims a draw.", player=player, move=text)
        case acts.SheetBehind(plies=plies):
            return trn(
                "{player} has not written the last {n} half-move.",
                "{player} has not written the last {n} half-moves.",
                plies,
                player=player,
            )
        case acts.SignResult(result):
            return tr("Both players sign the result {result}.", result=result)
    return _words("deed", act, player)


def act_name(act: acts.Act) -> str:
    """A label for a button or a menu. An act that has none is given in its notation."""
    match act:
        case acts.SignResult(result):
            return tr("Sign the result {result}", result=result)
        case acts.ClaimDraw(chess.Move()):
            return tr("Declare the move, and claim a draw")
        case acts.Arrive(late, excused=True):
            return tr("Excuse {player} for being late", player=player_name(late))
    color = getattr(act, "color", None)
    table = "name" if color is None else "name_with_player"
    return _words(table, act, player_name(bool(color))) or acts.make_act(act)


def doer(before: Game, act: acts.Act) -> chess.Color:
    """The player who does the act, or whom the arbiter's act is about."""
    if isinstance(act, acts.PressClock):
        return presser(before, act.color)
    if isinstance(act, acts.ClaimTouch) and unpressed_breach(before):
        return not before.turn.color
    named: chess.Color | None = getattr(act, "color", None)
    return before.turn.color if named is None else named


def _handling(turn: Turn, act: acts.Act, origin: chess.Square, player: str) -> str:
    """For an act on the piece that began the turn on `origin`."""
    texts, kind = text_tables("deeds.toml")["handling"], type(act).__name__
    piece = piece_on(turn.table.get(origin) or turn.piece(origin))
    if (to := getattr(act, "to_square", None)) is not None:
        square = chess.square_name(to)
        return look_up(texts[f"{kind} to"], player=player, piece=piece, square=square)
    key = kind if turn.is_own(origin) else f"{kind} enemy"
    return look_up(texts.get(key, texts[kind]), player=player, piece=piece)


def _words(table: str, act: acts.Act, player: str) -> str:
    """Empty if that table has no entry for the act."""
    key = re.split(":white|:black", acts.make_act(act))[0]
    time = duration(getattr(act, "seconds", 0))
    return look_up(text_tables("deeds.toml")[table].get(key, ""), player=player, time=time)
