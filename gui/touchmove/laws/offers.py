"""Articles 5.2.3 and 9.1: offers of a draw, and agreeing to one."""

import chess
from msgspec.structs import replace

from touchmove.laws.conduct import warning
from touchmove.laws.endings import DRAW
from touchmove.laws.game import Game, Offer
from touchmove.laws.rulings import Reason, Ruling, Rulings


def offer_draw(game: Game, color: chess.Color) -> tuple[Game, Rulings]:
    if Offer(not color) in game.offers:
        return _accept(game, color)
    if banned := why_banned(game, color):
        return game, banned
    rulings: Rulings = (Ruling(Reason.DRAW_OFFERED, color),)
    if game.is_attended and not _is_time_to_offer(game, color):
        rulings += (warning(Reason.OFFER_MISTIMED, color),)
    return with_offer(game, color), rulings


def answer_offer(game: Game, *, accepted: bool) -> tuple[Game, Rulings]:
    offerer, mover = game.standing_offer, game.turn.color
    if offerer is None:
        return game, why_banned(game, mover) or (Ruling(Reason.NO_OFFER, mover),)
    if accepted:
        return _accept(game, not offerer)
    return without_offer(game, offerer), (Ruling(Reason.DRAW_DECLINED, not offerer),)


def with_offer(game: Game, color: chess.Color) -> Game:
    return replace(game, offers=(*without_offer(game, color).offers, Offer(color)))


def without_offer(game: Game, color: chess.Color) -> Game:
    return replace(game, offers=tuple(offer for offer in game.offers if offer.color != color))


def after_touch(game: Game) -> Game:
    """Article 9.1.2.1: it rejects the opponent's offer, even if the piece was touched before."""
    theirs, now = Offer(not game.turn.color), (len(game.plies), len(game.turn.touches))
    offers = (Offer(o.color, now) if o == theirs else o for o in game.offers)
    return replace(game, offers=tuple(offers))


def after_touch_withdrawn(game: Game) -> Game:
    """An offer stands again, if the touch that rejected it was an accident or was misread."""
    now = len(game.plies), len(game.turn.touches)
    offers = (Offer(o.color) if o.rejected_at and o.rejected_at > now else o for o in game.offers)
    return replace(game, offers=tuple(offers))


def why_no_agreement(game: Game, color: chess.Color) -> Rulings:
    """Articles 5.2.3 and 9.1.1. Nothing, if the players may agree to a draw now."""
    is_too_early = game.with_move_made().turn.board.ply() < 2
    return why_banned(game, color) or (Ruling(Reason.TOO_EARLY_TO_AGREE, color),) * is_too_early


def why_banned(game: Game, color: chess.Color) -> Rulings:
    """Article 9.1.1. Nothing, if the event allows an offer now."""
    first = game.regulations.no_draw_before
    if game.with_move_made().turn.board.fullmove_number >= first:
        return ()
    return (Ruling(Reason.DRAWS_BANNED, color, move_number=first),)


def _accept(game: Game, color: chess.Color) -> tuple[Game, Rulings]:
    made = game.with_move_made()
    if made.outcome:
        return made, ()
    if barred := why_no_agreement(game, color):
        return without_offer(game, not color), barred
    return made.ended(Ruling(Reason.DRAW_AGREED, color, result=DRAW)), ()


def _is_time_to_offer(game: Game, color: chess.Color) -> bool:
    """Article 9.1.2.1: after the player's own move, and before the press."""
    turn = game.turn
    if color == turn.color:
        return turn.has_moved
    is_unpressed = game.clock is None or game.clock.running == color
    return bool(game.plies) and is_unpressed and not turn.touches
