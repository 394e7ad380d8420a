"""What the hand does in an act, in words. They never give the ruling away."""

import chess

from touchmove.i18n import tr, trn
from touchmove.laws import Game, Placed, acts, presser, unpressed_breach
from touchmove.laws.acts import Call, Matter
from touchmove.wording.pieces import duration, piece_name, piece_on, player_name


def deed(before: Game, act: acts.Act) -> str:
    turn = before.turn
    if before.outcome and isinstance(act, acts.HandAct | acts.ClockAct):
        return ""
    named = act.color if isinstance(act, acts.Knock | acts.Pause) else None
    player = player_name(turn.color if named is None else named)
    match act:
        case acts.Touch(square) if not turn.is_own(square):
            piece = piece_on(_now(before, square))
            return tr("{player} touches an enemy piece: {piece}.", player=player, piece=piece)
        case acts.Touch(square):
            piece = piece_on(_now(before, square))
            return tr("{player} touches {piece}.", player=player, piece=piece)
        case acts.Knock(square, None):
            piece = piece_on(_now(before, square))
            return tr("{player} knocks over {piece}.", player=player, piece=piece)
        case acts.Knock(origin, int(square)):
            piece, name = piece_on(_now(before, origin)), chess.square_name(square)
            return tr(
                "{player} knocks {piece} on to {square}.", player=player, piece=piece, square=name
            )
        case acts.Adjust(square, color):
            piece = piece_on(_now(before, square))
            player = player if color is None else player_name(color)
            return tr("{player} says “j’adoube” and adjusts {piece}.", player=player, piece=piece)
        case acts.Put(origin, None) if not turn.is_own(origin):
            piece = piece_on(_now(before, origin))
            return tr("{player} lifts off an enemy piece: {piece}.", player=player, piece=piece)
        case acts.Put(origin, None):
            piece = piece_on(_now(before, origin))
            return tr("{player} lifts {piece} off the board.", player=player, piece=piece)
        case acts.Put(_, int(square), int(promotion)) | acts.NewPiece(square, promotion):
            return tr(
                "{player} puts a new piece on {square}: {name}.",
                player=player,
                square=chess.square_name(square),
                name=piece_name(promotion),
            )
        case acts.Put(origin, int(square)):
            return tr(
                "{player} lifts {piece} and releases it on {square}.",
                player=player,
                piece=piece_on(_now(before, origin)),
                square=chess.square_name(square),
            )
        case acts.Wait(seconds):
            return trn("{n} second passes.", "{n} seconds pass.", round(seconds))
        case acts.Retract():
            return tr("{player} says that the touch was an accident.", player=player)
        case acts.TwoHands():
            return tr("{player} uses both hands.", player=player)
        case acts.PressClock(other_hand=True):
            player = player_name(presser(before))
            return tr("{player} presses the clock with the other hand.", player=player)
        case acts.PressClock(color):
            return tr("{player} presses the clock.", player=player_name(presser(before, color)))
        case acts.ForgetClock():
            return tr("{player} forgets the clock.", player=player)
        case acts.ClaimTouch():
            player = player_name(not turn.color) if unpressed_breach(before) else player
            return tr("{player} claims a breach of the touch-move rule.", player=player)
        case acts.ClaimDraw(chess.Move() as move):
            text = turn.board.san(move) if move in turn.legal else move.uci()
            return tr("{player} declares {move} and claims a draw.", player=player, move=text)
        case acts.ClaimDraw():
            return tr("{player} claims a draw.", player=player)
        case acts.OfferDraw(color):
            name = player if color is None else player_name(color)
            return tr("{player} offers a draw.", player=name)
        case acts.AcceptDraw():
            return tr("The offer is accepted.")
        case acts.DeclineDraw():
            return tr("The offer is declined.")
        case acts.Resign(color):
            return tr("{player} resigns.", player=player if color is None else player_name(color))
        case acts.Claim(matter):
            return _claim(matter, player)
    return _in_the_hall(act, player)


def act_name(act: acts.Act) -> str:
    """A label for a claim, or for an act of the arbiter's. Any other act is in its notation."""
    names = {
        "claim:touch": tr("Touch-move was broken"),
        "claim:illegal": tr("An illegal move was made"),
        "claim:flag": tr("A flag has fallen"),
        "claim:draw": tr("A draw by repetition or fifty moves"),
        "claim:displaced": tr("A piece is on a wrong square"),
        "claim:setup": tr("The starting position was wrong"),
        "claim:board": tr("The board lies the wrong way round"),
        "claim:colours": tr("The colours are reversed"),
        "claim:clock": tr("The clock was set wrongly"),
        "claim:clock-fault": tr("The clock is faulty"),
        "claim:quickplay": tr("My opponent cannot win by normal means"),
        "claim:increment": tr("I ask for five seconds a move"),
        "agree:undo": tr("Both agree to take the illegal move back"),
        "arbiter:leave": tr("The arbiter leaves"),
        "arbiter:come": tr("The arbiter comes"),
        "arbiter:agree": tr("Agree"),
        "arbiter:reject": tr("Reject"),
        "arbiter:postpone": tr("Postpone"),
        "arbiter:draw": tr("Declare a draw"),
        "clock:other-hand": tr("Press the clock with the other hand"),
        "pause": tr("Pause the clock to fetch the arbiter"),
        "pause:no-reason": tr("Pause the clock for no good reason"),
        "resume": tr("Restart the clock"),
        "score:ahead": tr("Write the move before making it"),
    }
    match act:
        case acts.Warn(color):
            return tr("Warn {player}", player=player_name(color))
        case acts.Forfeit(color):
            return tr("{player} loses the game", player=player_name(color))
        case acts.AddTime(color, seconds):
            return tr("Give {player} {time}", player=player_name(color), time=duration(seconds))
        case acts.SetTime(color, seconds):
            return tr(
                "Leave {player} with {time}", player=player_name(color), time=duration(seconds)
            )
        case acts.PressClock(bool(color)):
            return tr("{player} presses the clock", player=player_name(color))
    return names.get(acts.make_act(act), acts.make_act(act))


def label_of(act: acts.Act) -> str:
    """As `act_name`, but also for what a player does, and naming him if the act does."""
    match act:
        case acts.OfferDraw(bool(color)):
            return tr("{player} offers a draw", player=player_name(color))
        case acts.Resign(bool(color)):
            return tr("{player} resigns", player=player_name(color))
        case acts.Pause(True, bool(color)):
            return tr("{player} pauses the clock to fetch the arbiter", player=player_name(color))
        case acts.Pause(False, bool(color)):
            return tr("{player} pauses the clock for no good reason", player=player_name(color))
        case acts.SignResult(result):
            return tr("Sign the result {result}", result=result)
        case acts.ClaimDraw(chess.Move()):
            return tr("Declare the move, and claim a draw")
    labels = {
        "clock": tr("Press the clock"),
        "no-clock": tr("Forget the clock"),
        "two-hands": tr("Use both hands"),
        "accident": tr("Call the touch an accident"),
        "offer": tr("Offer a draw"),
        "accept": tr("Accept the draw"),
        "decline": tr("Decline the draw"),
        "resign": tr("Resign"),
    }
    return labels.get(acts.make_act(act)) or act_name(act)


def _claim(matter: Matter, player: str) -> str:
    match matter:
        case Matter.ILLEGAL:
            return tr("The arbiter is called about an illegal move.")
        case Matter.FLAG:
            return tr("The arbiter is called about a flag.")
        case Matter.DISPLACED:
            return tr("The arbiter is called about a piece on a wrong square.")
        case Matter.SETUP:
            return tr("The arbiter is called about the starting position.")
        case Matter.BOARD:
            return tr("The board is found to lie the wrong way round.")
        case Matter.COLOURS:
            return tr("The players are found to have the wrong colours.")
        case Matter.CLOCK:
            return tr("The clock is found to have been set wrongly.")
        case Matter.CLOCK_FAULT:
            return tr("The clock is found to be faulty.")
        case Matter.QUICKPLAY:
            return tr(
                "{player} claims that the opponent cannot win by normal means.", player=player
            )
        case Matter.INCREMENT:
            return tr("{player} asks for five seconds a move.", player=player)


def _in_the_hall(act: acts.Act, player: str) -> str:
    match act:
        case acts.WaveAway():
            return tr("The players say that the board misread.")
        case acts.AgreeUndo():
            return tr("The players agree to take the illegal move back.")
        case acts.Pause(has_reason=True):
            return tr("{player} pauses the clock to fetch the arbiter.", player=player)
        case acts.Pause():
            return tr("{player} pauses the clock to take a break.", player=player)
        case acts.Resume():
            return tr("The clock is restarted.")
        case acts.Arrive(color, seconds):
            player, time = player_name(color), duration(seconds)
            return tr("{player} arrives {time} after the start.", player=player, time=time)
        case acts.WriteAhead():
            return tr("{player} writes this turn’s move down.", player=player)
        case acts.SheetBehind(color, plies):
            return trn(
                "{player} has not written the last {n} half-move.",
                "{player} has not written the last {n} half-moves.",
                plies,
                player=player_name(color),
            )
        case acts.SignResult(result):
            return tr("Both players sign the result {result}.", result=result)
        case acts.Warn(color):
            return tr("The arbiter warns {player}.", player=player_name(color))
        case acts.Forfeit(color):
            return tr("The arbiter declares the game lost by {player}.", player=player_name(color))
        case acts.AddTime(color) | acts.SetTime(color):
            return tr("The arbiter changes the time of {player}.", player=player_name(color))
        case acts.Arbiter(call):
            return {
                Call.LEAVE: tr("The arbiter leaves the board."),
                Call.COME: tr("The arbiter comes to the board."),
                Call.AGREE: tr("The arbiter agrees."),
                Call.REJECT: tr("The arbiter does not agree."),
                Call.POSTPONE: tr("The arbiter postpones his decision."),
                Call.DRAW: tr("The arbiter declares a draw."),
            }[call]
    return ""


def _now(before: Game, origin: chess.Square) -> Placed:
    turn = before.turn
    return turn.table.get(origin) or turn.piece(origin)
