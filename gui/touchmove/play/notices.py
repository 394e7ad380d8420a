"""What a player is told of the computer, where an opponent at a real board would speak."""

from touchmove.i18n import tr
from touchmove.laws import Game, Reason
from touchmove.laws.acts import AcceptDraw, Act, Adjust, Claim, ClaimDraw, ClaimTouch
from touchmove.play.controller import Controller
from touchmove.wording.deeds import deed


def of_act(controller: Controller, act: Act) -> str:
    """For an act that the computer is about to do. Most need no word."""
    if isinstance(act, Adjust):
        return deed(controller.game, act)
    if isinstance(act, Claim | ClaimTouch | ClaimDraw):
        return tr("The computer calls the arbiter.")
    if isinstance(act, AcceptDraw):
        reasons = (ruling.reason for event in controller.events for ruling in event.rulings)
        offers = [r for r in reasons if r in (Reason.DRAW_OFFERED, Reason.CLAIM_IS_AN_OFFER)]
        if offers[-1:] == [Reason.CLAIM_IS_AN_OFFER]:
            return tr("A claim that is not heard is still an offer. The computer accepts it.")
    return ""


def reminder(game: Game) -> str:
    if game.clock:
        return tr("The computer is waiting. After your move, press the clock.")
    return tr("The computer is waiting. After your move, end the turn.")


def answers_later() -> str:
    return tr("The computer will answer after your move.")


def how_to_play_on() -> str:
    return tr("The game is kept. To play on, choose Change opponent in the Game menu.")
