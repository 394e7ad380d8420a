"""The one function that rules on an act."""

from msgspec.structs import replace

from touchmove.laws import (
    acts,
    claims,
    completion,
    conduct,
    flags,
    irregularities,
    noticing,
    quickplay,
    remarks,
    scoring,
)
from touchmove.laws.acts import Call, Matter
from touchmove.laws.game import DRAW, Game
from touchmove.laws.release import place_new_piece, progress, release
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.touch import adjust, retract, touch, wave_away

_Play = acts.HandAct | acts.PressClock | acts.ForgetClock | acts.Resume
_Summons = acts.Claim | acts.ClaimTouch | acts.ClaimDraw


def step(game: Game, act: acts.Act, elapsed: float = 0) -> tuple[Game, Rulings]:
    """Let `elapsed` seconds pass, then rule on the act. A fault stands until the clock is pressed.

    Raises InputError if the act names an empty square.
    """
    if game.outcome:
        return conduct.after_the_game(game, act)
    waited = act.seconds if isinstance(act, acts.Wait) else 0
    game, rulings = flags.let_time_pass(game, elapsed + waited)
    game, called = _watch(game)
    rulings += called
    if waited and not (game.clock_runs or game.outcome or quickplay.awaits_decision(game)):
        rulings += (
            Ruling(Reason.STILL_PAUSED if game.clock else Reason.NO_CLOCK, game.turn.color),
        )
    is_held = quickplay.awaits_decision(game) and not isinstance(act, acts.Decision | acts.Resign)
    if not game.outcome and not is_held and not isinstance(act, acts.Wait):
        game, ruled = _rule(game, act)
        game, called = _watch(game)
        rulings += ruled + called
    if game.turn.is_settled and (made := game.with_move_made()).outcome:
        # A move that ends the game needs no clock (Article 6.2.1.1).
        game = made.ended(made.outcome)
    return game, rulings + ((game.outcome,) if game.outcome else quickplay.awaits_decision(game))


def _watch(game: Game) -> tuple[Game, Rulings]:
    return flags.call_flag(game) if game.is_attended else (game, ())


def _rule(game: Game, act: acts.Act) -> tuple[Game, Rulings]:
    if game.paused and act != acts.Arbiter(Call.COME):
        game = replace(game, paused=False)
    if isinstance(act, _Play):
        game = quickplay.play_on(game)
    if isinstance(act, acts.HandAct):
        return _hand(game, act)
    if isinstance(act, acts.Decision):
        return _decision(game, act)
    if isinstance(act, _Summons):
        # Whatever he was called for, he then sees the clock and the position.
        game, rulings = _summons(game, act)
        game, flag = flags.notice_flag(game, claimed=False)
        game, waits = noticing.stay_if_needed(game)
        return game, rulings + flag + waits
    color = game.turn.color
    match act:
        case acts.PressClock():
            after, rulings = completion.press_clock(game, act)
            return after, rulings + flags.on_press(game, after)
        case acts.ForgetClock():
            return completion.forget_clock(game)
        case acts.Pause():
            return conduct.pause(game, act)
        case acts.Resume():
            return game, (Ruling(Reason.RESUMED if game.clock else Reason.NO_CLOCK, color),)
        case acts.OfferDraw(named):
            return claims.offer_draw(game, color if named is None else named)
        case acts.AcceptDraw() | acts.DeclineDraw():
            return claims.answer_offer(game, accepted=isinstance(act, acts.AcceptDraw))
        case acts.Resign(named):
            loser = color if named is None else named
            return game.with_move_made().lost_by(loser, Reason.RESIGNED), ()
        case acts.AgreeUndo():
            return noticing.agree_undo(game)
        case acts.Arrive():
            return conduct.arrive(game, act)
        case acts.WriteAhead():
            return game, (scoring.write_ahead(game),)
        case acts.SheetBehind(named, plies):
            return game, (scoring.sheet_behind(game, named, plies),)
        case acts.SignResult(result):
            barred = claims.why_no_agreement(game, color) if result == DRAW else ()
            return (game, barred) if barred else (conduct.sign(game, result), ())
        case acts.Wait():
            return game, ()


def _hand(game: Game, act: acts.HandAct) -> tuple[Game, Rulings]:
    turn = game.turn
    match act:
        case acts.Touch(square):
            turn, rulings = touch(irregularities.set_up_again(turn, square), square)
            if turn.next_step and turn.next_step.from_square == square:
                rulings = progress(turn) or rulings
            rulings += remarks.on_castling(game.turn, turn)
        case acts.Put(from_square, to_square):
            turn, rulings = release(irregularities.set_up_again(turn, from_square, to_square), act)
            if not any(ruling.is_fault for ruling in rulings):
                rulings += remarks.on_release(game.turn, turn, act)
                rulings += remarks.on_castling(game.turn, turn)
        case acts.NewPiece(square):
            turn, rulings = place_new_piece(irregularities.set_up_again(turn, square), act)
        case acts.Adjust(square) if square in turn.knocked:
            rulings = (Ruling(Reason.SET_UP_AGAIN, turn.color, turn.piece(square)),)
            turn = irregularities.set_up_again(turn, square)
        case acts.Adjust(square, color):
            rulings = adjust(turn, square)
            if color is not None:
                rulings = conduct.adjusted_out_of_turn(game, color) or rulings
        case acts.Knock():
            turn, rulings = irregularities.knock(game, act)
        case acts.Retract():
            turn, rulings = retract(turn)
        case acts.WaveAway():
            game = game if turn.touches else game.without_breach()
            turn, rulings = wave_away(turn), (Ruling(Reason.WAVED_AWAY, turn.color),)
        case acts.TwoHands():
            turn, rulings = replace(turn, two_hands=True), (Ruling(Reason.ONE_HAND, turn.color),)
    is_touch = isinstance(act, acts.Touch | acts.Put | acts.NewPiece)
    if isinstance(act, acts.NewPiece) and game.offered_by != turn.color:
        game = replace(game, offered_by=None)
    elif is_touch and game.touches_at_offer >= len(turn.touches) > 0:
        # Going back to a piece that was touched before an offer rejects it too (Article 9.1.2.1).
        game = replace(game, touches_at_offer=len(turn.touches) - 1)
    if is_touch and not game.is_attended and turn.allowed != game.turn.allowed:
        turn = replace(turn, touched_unseen=True)
    if turn.has_moved:
        game = game.with_moves_completed(turn.color)
    return replace(game, turn=turn), rulings


def _summons(game: Game, act: _Summons) -> tuple[Game, Rulings]:
    if isinstance(act, acts.ClaimTouch):
        return claims.claim_touch(game)
    if isinstance(act, acts.ClaimDraw):
        return claims.claim_draw(game, act.declared)
    match act.matter:
        case Matter.ILLEGAL:
            return noticing.claim_illegal_move(game)
        case Matter.FLAG:
            return flags.claim_flag(game)
        case Matter.DISPLACED:
            return noticing.claim_displaced(game)
        case Matter.SETUP:
            return irregularities.claim_setup(game)
        case Matter.BOARD:
            return game, (irregularities.claim_board(game),)
        case Matter.COLOURS:
            return irregularities.claim_colours(game)
        case Matter.CLOCK | Matter.CLOCK_FAULT:
            is_faulty = act.matter is Matter.CLOCK_FAULT
            return game, (irregularities.claim_clock(game, is_faulty=is_faulty),)
        case Matter.QUICKPLAY | Matter.INCREMENT:
            return quickplay.claim(game, act.matter)


def _decision(game: Game, act: acts.Decision) -> tuple[Game, Rulings]:
    match act:
        case acts.Arbiter(Call.LEAVE):
            return noticing.leave(game)
        case acts.Arbiter(Call.COME):
            flagged, rulings = flags.notice_flag(replace(game, watched=True), claimed=False)
            return (flagged, rulings) if rulings else noticing.come(game)
        case acts.Arbiter(Call.DRAW):
            return conduct.declare_draw(game), ()
        case acts.Arbiter(call):
            return quickplay.answer(game, call)
        case acts.Warn(color):
            return game, (Ruling(Reason.WARNED, color),)
        case acts.Forfeit(color):
            return conduct.forfeit(game, color), ()
        case acts.AddTime() | acts.SetTime():
            return conduct.change_time(game, act)
