"""The two levels of play. Both use the same Laws; guided play stops a fault before it stands."""

from msgspec.structs import replace

from touchmove.laws.acts import Act, ForgetClock, OfferDraw, PressClock, Retract, Wait
from touchmove.laws.arbiter import step
from touchmove.laws.game import Game
from touchmove.laws.press import is_late_press
from touchmove.laws.release import unfinished
from touchmove.laws.rulings import Reason, Rulings


def rule(game: Game, act: Act, elapsed: float = 0, *, tournament: bool) -> tuple[Game, Rulings]:
    """Rule on an act at a level. Raises InputError if it names an empty square."""
    if tournament or game.outcome:
        return step(game, act, elapsed)
    turn = game.turn
    ends_turn = isinstance(act, ForgetClock)
    if isinstance(act, PressClock):
        ends_turn = act.color in (None, turn.color) and not is_late_press(game, act.color)
    if ends_turn and not turn.made:
        game, flag = step(game, Wait(0), elapsed)
        return game, flag or unfinished(turn)
    before = turn.before_last_touch
    is_bare = before and (before.displaced, before.new_piece) == (turn.displaced, turn.new_piece)
    if isinstance(act, Retract) and is_bare:
        # A release is final, but a bare touch that follows one can still be withdrawn.
        game = replace(game, turn=replace(turn, was_displaced=False, carried=False))
    after, rulings = step(game, act, elapsed)
    if act == OfferDraw(not turn.color) and game.plies and not turn.touches:
        # The turn passed by itself, and left no time for the offer.
        rulings = tuple(r for r in rulings if r.reason is not Reason.OFFER_MISTIMED)
    if any(ruling.is_fault for ruling in rulings) and not after.outcome:
        # The displacement is dropped, and the touch is kept.
        kept = replace(after.turn, displaced=turn.displaced, was_displaced=turn.was_displaced)
        after = replace(after, turn=replace(kept, two_hands=False, new_piece=turn.new_piece))
    return after, rulings


def move_stands(game: Game, *, tournament: bool) -> bool:
    """Whether the table shows a move that the opponent may reply to, pressed or not.

    In tournament play that may be a breach of Article 4, which is his to claim.
    """
    return not game.outcome and bool(game.turn.table_move if tournament else game.turn.made)
