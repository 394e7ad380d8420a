"""The words for one ruling, from reasons.toml, and the few sentences that are worked out."""

from collections.abc import Callable
from typing import Any

import chess

from touchmove.i18n import look_up, text_tables, tr, trn
from touchmove.laws import BOTH_LOSE, NEVER, Kind, Reading, Reason, Ruling, Wing
from touchmove.laws.mating import MatingAnswer
from touchmove.wording.castling import bar_sentence
from touchmove.wording.pieces import duration, piece_on, player_name, result_sign

# A ruling's decision, which is empty if it only explains another's, and then its reasons.
Words = tuple[str, ...]


def mate_sentence(answer: MatingAnswer, color: chess.Color) -> str:
    if answer.is_too_late:
        return _too_late(color)
    return look_up(_table("mate")[f"{answer.verdict} {chess.COLOR_NAMES[color]}"])


def flag_sentence(color: chess.Color, result: str) -> str:
    return look_up(_table("mate")[f"flag {chess.COLOR_NAMES[color]}"], result=result_sign(result))


def to_player(ruling: Ruling, *, lifted: bool = False) -> Words:
    """Empty if only an arbiter says it. `lifted` is for a board that senses lifts, not fingers."""
    if ruling.reason is Reason.BREACH and ruling.duty:
        decision, *reasons = to_player(ruling.duty, lifted=lifted) or ("",)
        return order(ruling.duty) or decision, *reasons
    if ruling.reason is Reason.REMEDY and ruling.duty:
        if ruling.duty.reason is Reason.KING_HAS_NO_MOVE:
            return to_player(ruling.duty)
        return (order(ruling.duty) or freedom(ruling.color, named=False),)
    if note := remark(ruling):
        return "", note
    return _words("to_player", ruling, lifted)


def by_name(ruling: Ruling, *, lifted: bool = False) -> Words:
    """Empty if it is said to the player."""
    return _result(ruling) if ruling.kind is Kind.RESULT else _words("by_name", ruling, lifted)


def remark(ruling: Ruling) -> str:
    """Empty unless the ruling is a note that goes with a move."""
    return _sentence("remark", ruling)


def order(duty: Ruling) -> str:
    """Empty if the player is free."""
    return _sentence("order", duty)


def named_order(duty: Ruling) -> str:
    """Empty if the player is free."""
    return _sentence("named_order", duty)


def how_broken(duty: Ruling) -> str:
    return _sentence("how_broken", duty) or tr(
        "{player} took hold of one piece and then moved another.", player=player_name(duty.color)
    )


def freedom(color: chess.Color, *, named: bool) -> str:
    if named:
        return tr("{player} may choose any legal move.", player=player_name(color))
    return tr("You may choose any legal move.")


def _table(name: str) -> Any:
    return text_tables("reasons.toml")[name]


def _entry(table: str, ruling: Ruling) -> Any:
    """That for one of the ruling's details, or else its reason's own, or else None."""
    details = {
        "kingside": ruling.wing is Wing.KINGSIDE,
        "queenside": ruling.wing is Wing.QUEENSIDE,
        "other": ruling.other is not None,
        "square": ruling.square is not None,
        "move": bool(ruling.san),
        "duty": ruling.duty is not None,
        "cancelled": ruling.result == "*",
        "never": ruling.move_number >= NEVER,
        "first": ruling.offence == 1,
        "later": ruling.offence > 2,
    }
    if ruling.piece:
        details[chess.piece_name(ruling.piece.piece.piece_type)] = True
    keys = [f"{ruling.reason} {detail}" for detail, applies in details.items() if applies]
    entries = _table(table)
    return next((entries[key] for key in (*keys, ruling.reason) if key in entries), None)


def _words(table: str, ruling: Ruling, lifted: bool) -> Words:
    if not (texts := _entry(table, ruling)):
        return ()
    if lifted and (last := _entry("lifted", ruling)):
        texts = [*texts[:-1], last]
    decision, *reasons = (_filled(text, ruling) for text in texts)
    return decision, *filter(None, reasons)


def _sentence(table: str, ruling: Ruling) -> str:
    text = _entry(table, ruling)
    return _filled(text, ruling) if text else ""


def _filled(text: str, ruling: Ruling) -> str:
    if text.startswith("@"):
        return _WORKED_OUT[text](ruling)
    return look_up(
        text,
        player=player_name(ruling.color),
        opponent=player_name(not ruling.color),
        piece=piece_on(ruling.piece) if ruling.piece else "",
        other=piece_on(ruling.other) if ruling.other else "",
        origin=chess.square_name(ruling.piece.square) if ruling.piece else "",
        square="" if ruling.square is None else chess.square_name(ruling.square),
        move=ruling.san,
        number=ruling.move_number or ruling.offence,
        time=duration(ruling.seconds),
    )


def _result(ruling: Ruling) -> Words:
    opponent, why = player_name(not ruling.color), _sentence("result", ruling)
    if ruling.reason in (Reason.WRONG_SETUP, Reason.WRONG_COLOURS):
        return tr("The game is cancelled, and played again."), why
    if ruling.result == BOTH_LOSE:
        return tr("Both players lose."), why
    # A report on a score has the reason alone, and no result.
    if ruling.result in ("1-0", "0-1") or ruling.reason is Reason.CHECKMATE:
        unproved = tr("Touchmove could not prove that a mate is impossible, so the win counts.")
        winner = player_name(ruling.result == "1-0") if ruling.result else opponent
        return tr("{player} wins.", player=winner), why, *[unproved] * ruling.unproved
    if ruling.reading is Reading.MATE_MUST_BE_IN_TIME:
        return tr("The game is drawn."), why, _too_late(not ruling.color)
    if ruling.reason in (Reason.RESIGNED, Reason.FLAG_FELL, Reason.SECOND_OFFENCE):
        no_mate = tr("But {opponent} could never give checkmate.", opponent=opponent)
        return tr("The game is drawn."), why, no_mate
    return tr("The game is drawn."), why


def _too_late(color: chess.Color) -> str:
    return tr("{player} cannot mate before the 75-move draw.", player=player_name(color))


def _time_given(ruling: Ruling) -> str:
    if not ruling.seconds:
        return ""
    minutes, opponent = round(ruling.seconds / 60), player_name(not ruling.color)
    if ruling.seconds % 60:
        return tr("{player} gets {time} more.", player=opponent, time=duration(ruling.seconds))
    return trn(
        "{opponent} gets {n} extra minute.",
        "{opponent} gets {n} extra minutes.",
        minutes,
        opponent=opponent,
    )


def _penalty(ruling: Ruling) -> str:
    opponent, more = player_name(not ruling.color), max(1, ruling.losing_offence - ruling.offence)
    if not ruling.seconds and ruling.losing_offence > 2:
        return trn(
            "{n} more illegal move loses the game.", "{n} more illegal moves lose the game.", more
        )
    if not ruling.seconds:
        return tr("A second illegal move loses the game.")
    if ruling.losing_offence > 2 or ruling.seconds % 60:
        return trn(
            "{opponent} gets {time} more, and {n} more illegal move loses the game.",
            "{opponent} gets {time} more, and {n} more illegal moves lose the game.",
            more,
            opponent=opponent,
            time=duration(ruling.seconds),
        )
    return trn(
        "{opponent} gets {n} extra minute, and a second illegal move loses the game.",
        "{opponent} gets {n} extra minutes, and a second illegal move loses the game.",
        round(ruling.seconds / 60),
        opponent=opponent,
    )


_WORKED_OUT: dict[str, Callable[[Ruling], str]] = {
    "@order": order,
    "@duty": lambda ruling: order(ruling.duty) if ruling.duty else "",
    "@how_broken": lambda ruling: how_broken(ruling.duty) if ruling.duty else "",
    "@time_given": _time_given,
    "@penalty": _penalty,
    "@bar": lambda r: bar_sentence(r.bar) if r.bar else tr("That rook has no right to castle."),
}
