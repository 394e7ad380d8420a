"""Articles 9.2 to 9.5: the claim of a draw by repetition or by fifty moves."""

import chess
from msgspec.structs import replace

from touchmove.laws import offers
from touchmove.laws.endings import DRAW, draw_claim, why_not_repeated
from touchmove.laws.game import Game
from touchmove.laws.illegal import read_score
from touchmove.laws.remedies import penalise
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.touch import touch_piece
from touchmove.laws.turn import Turn


def why_no_draw_claim(game: Game) -> Reason | None:
    """Why a claim under Article 9.2 or 9.3 would not be heard now; None if it would."""
    if game.turn.touches or game.turn.new_piece:
        return Reason.DRAW_CLAIM_LAPSED
    is_other_clock = game.clock is not None and game.clock.running != game.turn.color
    return Reason.CLAIMED_OFF_THE_CLOCK if is_other_clock else None


def claim_draw(game: Game, declared: chess.Move | None) -> tuple[Game, Rulings]:
    turn, color = game.turn, game.turn.color
    if unheard := why_no_draw_claim(game):
        if offers.why_banned(game, color):
            return game, (Ruling(unheard, color),)
        # Nobody has checked it, so it is still an offer (Article 9.1.2.3).
        offer = Ruling(Reason.CLAIM_IS_AN_OFFER, color)
        return offers.with_offer(game, color), (Ruling(unheard, color), offer)
    # To check the claim he replays the game.
    if ruled := read_score(game):
        return ruled
    move = _as_allowed(turn, declared) if declared else None
    board = game.after(move).turn.board if move else turn.board
    san = turn.board.san(move) if move else ""
    if ground := draw_claim(board):
        return game.ended(Ruling(ground, color, san=san, result=DRAW)), ()
    if ground := draw_claim(turn.board):
        return game.ended(Ruling(ground, color, result=DRAW)), ()

    # Now that it has been checked, it is no offer (Manual).
    game, rulings = penalise(game, Ruling(Reason.WRONG_CLAIM, color))
    rulings = (Ruling(why_not_repeated(board) or Reason.NO_GROUND, color), *rulings)
    if move:
        duty = Ruling(Reason.MUST_PLAY_DECLARED, color, san=san)
        turn = replace(turn.narrowed([move], duty) or turn, declared=move)
        return replace(game, turn=turn), (*rulings, duty)
    if declared and turn.is_own(declared.from_square) and not turn.is_bound:
        # An illegal move binds its piece as a touch would, and that is no accident.
        turn = touch_piece(turn, declared.from_square)[0].restored()
        rulings += (Ruling(Reason.DECLARED_ILLEGAL, color), turn.remedy)
        return replace(game, turn=turn), rulings
    return game, rulings


def _as_allowed(turn: Turn, move: chess.Move) -> chess.Move | None:
    """The move as python-chess lists it, since castling has two spellings; None if not allowed."""
    listed = turn.board.parse_uci(move.uci()) if turn.board.is_legal(move) else None
    return listed if listed in turn.allowed else None
