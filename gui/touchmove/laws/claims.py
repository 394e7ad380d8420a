"""Articles 4.8 and 9.1 to 9.5: claims and offers."""

import chess
from msgspec.structs import replace

from touchmove.laws import quickplay
from touchmove.laws.acts import Act, Arbiter, Call, Claim, ClaimDraw, ClaimTouch, Matter
from touchmove.laws.conduct import warning
from touchmove.laws.ending import draw_claim, why_not_repeated
from touchmove.laws.game import DRAW, Game, Incident
from touchmove.laws.irregularities import looks_like_an_array
from touchmove.laws.noticing import claim_illegal_move, read_score
from touchmove.laws.readings import Reading
from touchmove.laws.release import breached_duty, progress
from touchmove.laws.remedies import is_unanswered, penalise, remedy_breach
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.touch import touch


def open_claims(game: Game) -> list[Act]:
    """What a player may bring to the arbiter. It never shows whether a claim is sound."""
    if game.outcome:
        return []
    claims: list[Act] = [ClaimTouch(), Claim(Matter.ILLEGAL)]
    if game.clock:
        claims.append(Claim(Matter.FLAG))
    claims += [ClaimDraw(), Claim(Matter.DISPLACED)]
    if looks_like_an_array(game.first_board):
        claims.append(Claim(Matter.SETUP))
    if quickplay.applies(game, game.turn.color) and game.question is None:
        claims += [Claim(Matter.QUICKPLAY), Claim(Matter.INCREMENT)]
    return claims


def open_answers(game: Game) -> list[Act]:
    """What the arbiter may answer to the claim that waits for him."""
    question = game.question
    if question is None:
        return []
    may_postpone = question.matter is Matter.QUICKPLAY and not question.postponed
    calls = [Call.AGREE, Call.REJECT, *([Call.POSTPONE] if may_postpone else [])]
    return [Arbiter(call) for call in calls]


def unpressed_breach(game: Game) -> Incident | None:
    """A breach that awaits the clock. Unless one came before it, a claim now is the opponent's."""
    turn = game.turn
    if game.breach or turn.shown is None:
        return None
    if turn.made and turn.two_hands:
        duty = Ruling(Reason.ONE_HAND, turn.color)
    elif progress(turn):
        return None
    else:
        duty = breached_duty(turn, turn.shown)
    return Incident(Reason.BREACH, len(game.plies), turn.restored(), (duty,))


def claim_touch(game: Game) -> tuple[Game, Rulings]:
    color, fresh = game.turn.color, unpressed_breach(game)
    breach = game.breach or fresh
    last = game.incidents[-1] if game.incidents else None
    if last and last.is_illegal_move and last.is_open and is_unanswered(game, last):
        # Called about the last move, he cannot overlook that it was illegal.
        return claim_illegal_move(game)
    if breach is None:
        reason = Reason.ALREADY_PUT_RIGHT if game.turn.refusals else Reason.NO_BREACH
        return game, (Ruling(reason, color),)
    if game.turn.touches and not fresh:
        return game, (Ruling(Reason.CLAIM_LAPSED, color),)
    reading = Reading.BREACH_COSTS_NO_TIME
    upheld = Ruling(Reason.CLAIM_UPHELD, breach.color, duty=breach.why[0], reading=reading)
    return remedy_breach(game, breach, upheld)


def why_no_draw_claim(game: Game) -> Reason | None:
    """Why a claim under Article 9.2 or 9.3 would not be heard now; None if it would."""
    if game.turn.touches or game.turn.new_piece:
        return Reason.DRAW_CLAIM_LAPSED
    is_other_clock = game.clock is not None and game.clock.running != game.turn.color
    return Reason.CLAIMED_OFF_THE_CLOCK if is_other_clock else None


def claim_draw(game: Game, declared: chess.Move | None) -> tuple[Game, Rulings]:
    turn, color = game.turn, game.turn.color
    if unheard := why_no_draw_claim(game):
        if _ban(game, color) or game.standing_offer == (not color):
            return game, (Ruling(unheard, color),)
        # Nobody has checked it, so it is still an offer (Article 9.1.2.3).
        offer = Ruling(Reason.CLAIM_IS_AN_OFFER, color)
        return _with_offer(game, color), (Ruling(unheard, color), offer)
    # To check the claim he replays the game.
    if ruled := read_score(game):
        return ruled
    move = _as_listed(turn.board, declared) if declared else None
    if move not in turn.allowed:
        move = None
    board = game.after(move).turn.board if move else turn.board
    san = turn.board.san(move) if move else ""
    if ground := draw_claim(board):
        return game.ended(Ruling(ground, color, san=san, result=DRAW)), ()
    if ground := draw_claim(turn.board):
        return game.ended(Ruling(ground, color, result=DRAW)), ()

    game, rulings = _wrong_claim(game, Ruling(why_not_repeated(board) or Reason.NO_GROUND, color))
    if move:
        duty = Ruling(Reason.MUST_PLAY_DECLARED, color, san=san)
        turn = replace(turn.narrowed([move], duty) or turn, declared=move)
        return replace(game, turn=turn), (*rulings, duty)
    if declared and turn.is_own(declared.from_square) and not turn.obligation.is_binding:
        # An illegal move binds its piece as a touch would, and that is no accident.
        turn = touch(turn, declared.from_square)[0].restored()
        rulings += (Ruling(Reason.DECLARED_ILLEGAL, color), turn.obligation.remedy)
        return replace(game, turn=turn), rulings
    return game, rulings


def offer_draw(game: Game, color: chess.Color) -> tuple[Game, Rulings]:
    if game.standing_offer == (not color):
        return answer_offer(game, accepted=True)
    if banned := _ban(game, color):
        return game, banned
    rulings: Rulings = (Ruling(Reason.DRAW_OFFERED, color),)
    if game.is_attended and not _is_time_to_offer(game, color):
        rulings += (warning(Reason.OFFER_MISTIMED, color),)
    return _with_offer(game, color), rulings


def _with_offer(game: Game, color: chess.Color) -> Game:
    return replace(game, offered_by=color, touches_at_offer=len(game.turn.touches))


def _is_time_to_offer(game: Game, color: chess.Color) -> bool:
    """Article 9.1.2.1: after the player's own move, and before the press."""
    turn = game.turn
    if color == turn.color:
        return turn.has_moved
    is_unpressed = game.clock is None or game.clock.running == color
    return bool(game.plies) and is_unpressed and not turn.touches


def answer_offer(game: Game, *, accepted: bool) -> tuple[Game, Rulings]:
    if game.standing_offer is None:
        return game, _ban(game, game.turn.color) or (Ruling(Reason.NO_OFFER, game.turn.color),)
    color = not game.standing_offer
    if not accepted:
        return replace(game, offered_by=None), (Ruling(Reason.DRAW_DECLINED, color),)
    made = game.with_move_made()
    if made.outcome:
        return made, ()
    if barred := why_no_agreement(game, color):
        return replace(game, offered_by=None), barred
    return made.ended(Ruling(Reason.DRAW_AGREED, color, result=DRAW)), ()


def why_no_agreement(game: Game, color: chess.Color) -> Rulings:
    """Articles 5.2.3 and 9.1.1. Nothing, if the players may agree to a draw now."""
    is_too_early = game.with_move_made().turn.board.ply() < 2
    return _ban(game, color) or (Ruling(Reason.TOO_EARLY_TO_AGREE, color),) * is_too_early


def _wrong_claim(game: Game, why: Ruling) -> tuple[Game, Rulings]:
    """Once it has been checked, it is no offer (Manual)."""
    game, rulings = penalise(game, Ruling(Reason.WRONG_CLAIM, game.turn.color))
    return game, (why, *rulings)


def _ban(game: Game, color: chess.Color) -> Rulings:
    """Article 9.1.1."""
    first = game.regulations.no_draw_before
    if game.with_move_made().turn.board.fullmove_number >= first:
        return ()
    return (Ruling(Reason.DRAWS_BANNED, color, move_number=first),)


def _as_listed(board: chess.Board, move: chess.Move) -> chess.Move | None:
    """The move as python-chess lists it, since castling has two spellings; None if illegal."""
    try:
        return board.parse_uci(move.uci())
    except ValueError:
        return None
