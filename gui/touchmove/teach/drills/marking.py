"""Whether an answer is right, and what was wrong with it."""

from collections.abc import Mapping, Sequence

import chess
from msgspec import Struct

from touchmove.i18n import tr
from touchmove.laws import (
    Kind,
    Period,
    Reason,
    TimeControl,
    castling_move,
    castling_tried,
    wing_towards,
)
from touchmove.laws.acts import NewPiece, Put
from touchmove.record.entries import Event
from touchmove.record.setup import Setup
from touchmove.teach.drills.parts import Part
from touchmove.teach.drills.questions import (
    MoveQuestion,
    MoveTask,
    Question,
    TouchQuestion,
)
from touchmove.wording.rulings import paragraph

SECONDS_TO_MOVE = 20
_SLIPS = (
    Reason.ILLEGAL_MOVE,
    Reason.PAWN_NOT_REPLACED,
    Reason.CLOCK_WITHOUT_MOVE,
    Reason.CASTLING_FINISHED,
    Reason.TWO_MOVES,
)


class Assessment(Struct, frozen=True):
    is_right: bool
    # What the player did instead.
    remark: str = ""


def setup_for(question: Question) -> Setup:
    """A board on which to answer, that neither hints nor stops a mistake."""
    is_timed = isinstance(question, MoveQuestion)
    control = TimeControl((Period(SECONDS_TO_MOVE),)) if is_timed else None
    game = question.game
    return Setup(board=game.first_board, moves=tuple(game.moves), tournament=True, control=control)


def mark_parts(parts: list[Part], chosen: Mapping[Part, str]) -> Assessment:
    asked = [part for part in parts if part.is_asked(chosen[parts[0]])]
    wrong = [chosen[part] for part in asked if part.right and chosen[part] not in part.right]
    if wrong and len(parts) == 1:
        return Assessment(False, tr("You answered “{answer}”.", answer=wrong[0]))
    return Assessment(not wrong)


def premove() -> Assessment:
    return Assessment(False, tr("You touched a piece before your opponent had moved."))


def mark_free(question: TouchQuestion) -> Assessment:
    """The answer that any legal move may be made."""
    if question.is_free:
        return Assessment(True)
    return Assessment(False, tr("You have no free choice here."))


def mark_put(question: TouchQuestion, put: Put) -> Assessment | None:
    """None for an impossible move, which is more likely a slip of the mouse than an answer."""
    turn = question.game.turn
    board, origin, target = turn.board, put.from_square, put.to_square
    if target is None or origin == target:
        return None
    wing = castling_tried(board, origin, target)
    if origin == board.king(turn.color) and turn.is_home_rook(target):
        wing = wing_towards(origin, target)
    # The piece that a pawn becomes is never at issue, so the queen stands for all four.
    plain = (chess.Move(origin, target, promotion) for promotion in (None, chess.QUEEN))
    move = castling_move(board, wing) if wing else next((m for m in plain if m in turn.legal), None)
    if move is None:
        return Assessment(False, tr("That castling is illegal.")) if wing else None
    san = question.spelled(board.san(move))
    if question.is_free:
        return Assessment(False, tr("{move} is allowed, but so is any legal move.", move=san))
    if move in question.touched.allowed:
        return Assessment(True)
    return Assessment(False, tr("{move} is not allowed.", move=san))


def mark_events(
    question: MoveQuestion, events: Sequence[Event], *, lifted: bool = False
) -> Assessment | None:
    """None until the move is completed. A wooden board senses only what is `lifted`."""
    if not events:
        return None
    event = events[-1]
    reasons = {ruling.reason: ruling for ruling in event.rulings}
    if Reason.FLAG_FELL in reasons:
        moved = any(isinstance(earlier.act, Put | NewPiece) for earlier in events)
        late = tr("Time ran out before you pressed the clock.")
        return Assessment(False, late if moved else tr("Time ran out."))
    if Reason.CLOCK_FORGOTTEN in reasons:
        return Assessment(False, tr("You did not press the clock."))
    if Reason.TWO_STEPS in reasons:
        return Assessment(False, paragraph([reasons[Reason.TWO_STEPS]]))
    if not reasons.keys().isdisjoint(_SLIPS):
        slips = (r for r in event.rulings if r.reason in _SLIPS or r.kind is Kind.ILLEGAL)
        return Assessment(False, paragraph(slips, lifted=lifted))
    for reason in (Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME):
        if reason in reasons and (duty := reasons[reason].duty):
            broke = tr("That broke the touch-move rule.")
            return Assessment(False, f"{broke} {paragraph([duty], lifted=lifted)}")
    if event.played is None:
        return None
    if event.played == question.move or question.task is MoveTask.ANY_LEGAL:
        return Assessment(True)
    played = question.spelled(question.game.turn.board.san(event.played))
    return Assessment(
        False, tr("You played {played}, not {move}.", played=played, move=question.san)
    )
