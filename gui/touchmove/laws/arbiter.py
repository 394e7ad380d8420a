"""The one function that rules on an act, and what the arbiter looks at when he is called."""

import chess
from msgspec.structs import replace

from touchmove.laws import acts, conduct, flags, hints, illegal, mishaps, offers, press, quickplay
from touchmove.laws.acts import Call, Matter
from touchmove.laws.breaches import claim_touch
from touchmove.laws.draws import claim_draw
from touchmove.laws.endings import DRAW
from touchmove.laws.game import Game, Offer, Presence
from touchmove.laws.release import may_be_mended, place_new_piece, progress, release_piece
from touchmove.laws.rulings import Reason, Ruling, Rulings
from touchmove.laws.touch import adjust, retract, touch_piece, wave_away, without_repeats

_Play = acts.HandAct | acts.PressClock | acts.ForgetClock | acts.Resume
_Summons = acts.Claim | acts.ClaimTouch | acts.ClaimDraw
# A turn keeps so many touches, or each would cost more than the last.
_MOST_TOUCHES = 100


def step(game: Game, act: acts.Act, elapsed: float = 0) -> tuple[Game, Rulings]:
    """Let `elapsed` seconds pass, then rule on the act. A fault stands until the clock is pressed.

    Raises InputError if the act names an empty square.
    """
    if game.outcome:
        return conduct.after_the_game(game, game.outcome, act)
    waited = act.seconds if isinstance(act, acts.Wait) else 0
    game, rulings = flags.let_time_pass(game, elapsed + waited)
    game, called = flags.watch(game)
    rulings += called
    if waited and not (game.clock_runs or game.outcome or quickplay.awaits_decision(game)):
        why = Reason.STILL_PAUSED if game.clock else Reason.NO_CLOCK
        rulings += (Ruling(why, game.turn.color),)
    is_held = quickplay.awaits_decision(game) and not isinstance(act, acts.Decision | acts.Resign)
    if not game.outcome and not is_held:
        game, ruled = _rule(game, act)
        game, called = flags.watch(game)
        rulings += ruled + called
    if game.turn.is_settled and (made := game.with_move_made()).outcome:
        # A move that ends the game needs no clock (Article 6.2.1.1).
        game = made.ended(made.outcome)
    elif game.turn.two_hands and game.turn.made and isinstance(act, acts.Put | acts.NewPiece):
        rulings += () if game.outcome else (may_be_mended(game.turn),)
    return game, rulings + ((game.outcome,) if game.outcome else quickplay.awaits_decision(game))


def _rule(game: Game, act: acts.Act) -> tuple[Game, Rulings]:
    if isinstance(act, acts.Wait):
        return game, ()
    if game.paused and act != acts.Arbiter(Call.COME):
        game = replace(game, paused=False)
    if isinstance(act, _Play):
        game = quickplay.play_on(game)
    if isinstance(act, acts.HandAct):
        return _hand(game, act)
    if isinstance(act, _Summons):
        # Whatever he was called for, he then sees the clock and the position.
        game, rulings = _summons(game, act)
        game, flag = flags.notice_flag(game, claimed=False)
        game, waits = illegal.stay_if_needed(game)
        return game, rulings + flag + waits
    color = game.turn.color
    match act:
        case acts.PressClock():
            return press.press_clock(game, act)
        case acts.ForgetClock():
            return press.forget_clock(game)
        case acts.Pause():
            return conduct.pause(game, act)
        case acts.Resume():
            return game, (Ruling(Reason.RESUMED if game.clock else Reason.NO_CLOCK, color),)
        case acts.OfferDraw(named):
            return offers.offer_draw(game, color if named is None else named)
        case acts.AcceptDraw() | acts.DeclineDraw():
            return offers.answer_offer(game, accepted=isinstance(act, acts.AcceptDraw))
        case acts.Resign(named):
            loser = color if named is None else named
            return game.with_move_made().lost_by(loser, Reason.RESIGNED), ()
        case acts.AgreeUndo():
            return illegal.undo_by_agreement(game) or _called_about_a_move(game)
        case acts.Arrive():
            return conduct.arrive(game, act)
        case acts.WriteAhead():
            return game, (conduct.write_ahead(game),)
        case acts.SheetBehind(named, plies):
            return game, (conduct.sheet_behind(game, named, plies),)
        case acts.SignResult(result):
            barred = offers.why_no_agreement(game, color) if result == DRAW else ()
            return (game, barred) if barred else (conduct.sign(game, result), ())
        case acts.Arbiter(Call.LEAVE):
            return game.with_arbiter(Presence.AWAY), (Ruling(Reason.ARBITER_LEFT, color),)
        case acts.Arbiter(Call.COME):
            return _come(game.with_arbiter(Presence.WATCHING))
        case acts.Arbiter(Call.DRAW):
            return game.with_move_made().ended(Ruling(Reason.DRAW_DECLARED, color, result=DRAW)), ()
        case acts.Arbiter(call):
            return quickplay.answer(game, call)
        case acts.Warn(named):
            return game, (Ruling(Reason.WARNED, named),)
        case acts.Forfeit(named):
            return game.with_move_made().ended(conduct.forfeit(named)), ()
        case acts.AddTime() | acts.SetTime():
            return conduct.change_time(game, act)


def _hand(game: Game, act: acts.HandAct) -> tuple[Game, Rulings]:
    turn = game.turn
    match act:
        case acts.Touch(square):
            turn, rulings = touch_piece(mishaps.set_up_again(turn, square), square)
            if turn.next_step and turn.next_step.from_square == square:
                rulings = progress(turn) or rulings
            rulings += hints.remarks_on_castling(game.turn, turn)
        case acts.Put(from_square, to_square):
            turn, rulings = release_piece(mishaps.set_up_again(turn, from_square, to_square), act)
            if not any(ruling.is_fault for ruling in rulings):
                rulings += hints.remarks_on_release(game.turn, turn, act)
                rulings += hints.remarks_on_castling(game.turn, turn)
        case acts.NewPiece(square):
            turn, rulings = place_new_piece(mishaps.set_up_again(turn, square), act)
        case acts.Adjust(square) if square in turn.knocked:
            rulings = (Ruling(Reason.SET_UP_AGAIN, turn.color, turn.piece(square)),)
            turn = mishaps.set_up_again(turn, square)
        case acts.Adjust(square, color):
            rulings = adjust(turn, square)
            if color is not None:
                rulings = conduct.adjusted_out_of_turn(game, color) or rulings
        case acts.Knock():
            turn, rulings = mishaps.knock(game, act)
        case acts.Retract():
            turn, rulings = retract(turn)
        case acts.WaveAway():
            game = game if turn.touches else game.without_breach()
            turn, rulings = wave_away(turn), (Ruling(Reason.WAVED_AWAY, turn.color),)
        case acts.TwoHands():
            turn, rulings = replace(turn, two_hands=True), (Ruling(Reason.ONE_HAND, turn.color),)
    is_touch = isinstance(act, acts.Touch | acts.Put | acts.NewPiece)
    if is_touch and not game.is_attended and turn.allowed != game.turn.allowed:
        turn = replace(turn, touched_unseen=True)
    # An offer knows that the touch which rejected it was withdrawn, because there are then fewer.
    if Offer(not turn.color) not in game.offers:
        turn = without_repeats(turn, max(_MOST_TOUCHES, len(game.turn.touches)))
    elif is_touch and (before := turn.before_last_touch):
        turn = replace(turn, before_last_touch=without_repeats(before, len(turn.touches) - 1))
    game = replace(game, turn=turn)
    game = offers.after_touch(game) if is_touch else offers.after_touch_withdrawn(game)
    return game.with_move_completed(turn.color) if turn.has_moved else game, rulings


def _summons(game: Game, act: _Summons) -> tuple[Game, Rulings]:
    if isinstance(act, acts.ClaimTouch):
        if (last := illegal.just_made(game)) and last.is_illegal_move:
            # Called about the last move, he cannot overlook that it was illegal.
            return _called_about_a_move(game)
        return claim_touch(game)
    if isinstance(act, acts.ClaimDraw):
        return claim_draw(game, act.declared)
    match act.matter:
        case Matter.ILLEGAL:
            return _called_about_a_move(game)
        case Matter.FLAG:
            after, rulings = flags.notice_flag(game, claimed=True)
            none = Ruling(Reason.NO_FLAG if game.clock else Reason.NO_CLOCK, game.turn.color)
            return after, rulings or (none,)
        case Matter.DISPLACED:
            # A player need not know whether a knock or an illegal move put the piece there.
            ruled = mishaps.find_displaced(game)
            if not ruled and illegal.last_illegal_move(game):
                return _called_about_a_move(game)
            return ruled or (game, (Ruling(Reason.NOTHING_DISPLACED, game.turn.color),))
        case Matter.SETUP:
            return mishaps.claim_setup(game)
        case Matter.BOARD:
            return game, (mishaps.claim_board(game),)
        case Matter.COLOURS:
            return mishaps.claim_colours(game)
        case Matter.CLOCK | Matter.CLOCK_FAULT:
            is_faulty = act.matter is Matter.CLOCK_FAULT
            return game, (mishaps.claim_clock(game, is_faulty=is_faulty),)
        case Matter.QUICKPLAY | Matter.INCREMENT:
            return quickplay.claim(game, act.matter)


def _come(game: Game) -> tuple[Game, Rulings]:
    """Under Article A.5 he acts only on a move that he saw, so the rest is left to the players."""
    flagged, rulings = flags.notice_flag(game, claimed=False)
    if rulings:
        return flagged, rulings
    if ruled := illegal.read_score(game) or mishaps.find_just_knocked(game):
        return ruled
    if game.is_arbiter_waiting:
        return game, (illegal.waiting(game),)
    under = "" if game.has_competition_rules else "A.5.2"
    return game, (Ruling(Reason.NOTHING_SEEN, game.turn.color, under=under),)


def _called_about_a_move(game: Game) -> tuple[Game, Rulings]:
    ruled = illegal.read_score(game) or illegal.uphold_claim(game) or mishaps.find_displaced(game)
    if ruled:
        return ruled
    if last := illegal.last_illegal_move(game):
        return game, (Ruling(Reason.ILLEGAL_STANDS, last.color),)
    return game, (Ruling(Reason.NO_ILLEGAL_MOVE, game.turn.color),)


def open_claims(game: Game) -> list[acts.Act]:
    """What a player may bring to the arbiter. It never shows whether a claim is sound."""
    if game.outcome:
        return []
    claims: list[acts.Act] = [acts.ClaimTouch(), acts.Claim(Matter.ILLEGAL)]
    if game.clock:
        claims.append(acts.Claim(Matter.FLAG))
    claims += [acts.ClaimDraw(), acts.Claim(Matter.DISPLACED)]
    if mishaps.looks_like_an_array(game.first_board):
        claims.append(acts.Claim(Matter.SETUP))
    if quickplay.applies(game, game.turn.color) and game.quickplay_claim is None:
        claims += [acts.Claim(Matter.QUICKPLAY), acts.Claim(Matter.INCREMENT)]
    return claims


def mate_in_question(
    game: Game, act: acts.Act, elapsed: float
) -> tuple[chess.Board, chess.Color] | None:
    """The position and the winner, if the act may bring a loss that waits for `can_mate`.

    That search can take seconds, so a window runs it ahead. The ruling is right either way.
    """
    turn, is_called = game.turn, isinstance(act, acts.Arbiter | acts.Claim | acts.ClaimTouch)
    loser = game.clock.run(elapsed).flag if game.clock and (game.is_attended or is_called) else None
    if loser is None and isinstance(act, acts.Resign):
        loser = turn.color if act.color is None else act.color
    if loser is not None:
        return game.with_move_made().turn.board, not loser
    turns = [incident.turn for incident in game.incidents if incident.is_open and is_called]
    is_faulty = turn.two_hands or not turn.table_move
    if isinstance(act, acts.PressClock) and game.is_attended and is_faulty:
        turns.append(turn)
    last = game.regulations.illegal_moves_to_lose - 1
    return next(((t.board, not t.color) for t in turns if game.offences[t.color] >= last), None)
