"""Articles 6.2.5, 6.7, 6.11, 8, 11 and 12: conduct, the scoresheet, and the arbiter's decisions."""

import chess
from msgspec.structs import replace

from touchmove.laws import acts
from touchmove.laws.clock import Pace
from touchmove.laws.endings import BOTH_LOSE, DRAW, win_for
from touchmove.laws.game import Game
from touchmove.laws.rulings import Reading, Reason, Ruling, Rulings

_TOO_LATE = {acts.Matter.FLAG: "6.8", acts.Matter.COLOURS: "7.3", acts.Matter.SETUP: "7.2.1"}
_PENALTIES = Reason.DEFAULTED, Reason.FORFEITED, Reason.REFUSED
# Article 8.4: with this much added for each move, a player always keeps score.
_ENOUGH_TO_WRITE = 30


def warning(reason: Reason, color: chess.Color) -> Ruling:
    """Article 12.9 leaves the penalty to the arbiter, who can add to this with acts of his own."""
    return Ruling(reason, color, reading=Reading.MILDEST_PENALTY)


def adjusted_out_of_turn(game: Game, color: chess.Color) -> Rulings:
    """Articles 4.2.1 and 6.2.5: to adjust, a player must have the move, and his clock must run."""
    reasons = [Reason.ADJUSTED_OUT_OF_TURN] if color != game.turn.color else []
    if game.clock and game.clock.running != color:
        reasons.append(Reason.ADJUSTED_OFF_THE_CLOCK)
    return tuple(warning(reason, color) for reason in reasons)


def pause(game: Game, act: acts.Pause) -> tuple[Game, Rulings]:
    color = game.turn.color if act.color is None else act.color
    if game.clock is None:
        return game, (Ruling(Reason.NO_CLOCK, color),)
    if not act.has_reason:
        return game, (warning(Reason.PAUSED_FOR_NOTHING, color),)
    return replace(game, paused=True), (Ruling(Reason.PAUSED, color),)


def arrive(game: Game, act: acts.Arrive) -> tuple[Game, Rulings]:
    """The clock is not changed: it ran meanwhile, as time does in every other case."""
    color, allowed = act.color, game.regulations.default_time
    if act.seconds <= allowed:
        return game, (Ruling(Reason.ARRIVED_IN_TIME, color, seconds=allowed),)
    if act.excused:
        return game, (Ruling(Reason.LATENESS_EXCUSED, color),)
    return game.ended(_default(game, color)), ()


def must_keep_score(game: Game, color: chess.Color) -> bool:
    return _excuse_from_writing(game, color) is None


def may_write(game: Game, ply: int) -> bool:
    """Article 8.1.2: only a move that has been made. It need not wait for the clock."""
    return ply < len(game.plies) + (game.turn.table_move is not None)


def write_ahead(game: Game) -> Ruling:
    color = game.turn.color
    if may_write(game, len(game.plies)):
        return Ruling(Reason.SHEET_IN_ORDER, color, under="8.1.2")
    return warning(Reason.WROTE_AHEAD, color)


def sheet_behind(game: Game, color: chess.Color, plies: int) -> Ruling:
    """Article 8.1.3: he may reply first, but must write his own move before he makes another."""
    if excuse := _excuse_from_writing(game, color):
        return Ruling(excuse, color)
    # His own last move and the one that it answered; and the reply to it, if one has been made.
    is_to_move = (game.turn.color == color) == (game.turn.table_move is None)
    if plies <= (3 if is_to_move else 2):
        return Ruling(Reason.SHEET_IN_ORDER, color)
    clock = game.clock
    has_new_period = clock is not None and clock.control.added_after(clock[color].moves) > 0
    return Ruling(Reason.CATCH_UP_AFTER_FLAG if has_new_period else Reason.MUST_CATCH_UP, color)


def _excuse_from_writing(game: Game, color: chess.Color) -> Reason | None:
    clock = game.clock
    if game.pace is not Pace.CLASSICAL:
        return Reason.NO_SCORE_NEEDED
    if clock is None or clock.increment(color) + clock.control.delay >= _ENOUGH_TO_WRITE:
        return None
    return Reason.SHORT_OF_TIME if clock[color].has_been_short else None


def change_time(game: Game, act: acts.AddTime | acts.SetTime) -> tuple[Game, Rulings]:
    """His decision can raise a flag that has not been called."""
    if game.clock is None:
        return game, (Ruling(Reason.NO_CLOCK, act.color),)
    is_added = isinstance(act, acts.AddTime)
    seconds = act.seconds + (game.clock.remaining[act.color] if is_added else 0)
    reason = Reason.TIME_ADDED if is_added else Reason.TIME_SET
    changed = replace(game, clock=game.clock.set(act.color, seconds))
    return changed, (Ruling(reason, act.color, seconds=act.seconds),)


def forfeit(color: chess.Color) -> Ruling:
    return Ruling(Reason.FORFEITED, color, result=win_for(not color))


def sign(game: Game, result: str) -> Game:
    """Signing the scoresheets ends a game that is still running (Manual)."""
    signed = Ruling(Reason.ENDED_BY_SIGNING, game.turn.color, result=result)
    return replace(game.with_move_made().ended(signed), signed=True)


def after_the_game(game: Game, outcome: Ruling, act: acts.Act) -> tuple[Game, Rulings]:
    """The result stands, whatever is found, unless Article 6.7.1, 8.7 or 11.8 changes it."""
    played = outcome.duty if outcome.reason is Reason.SIGNED_WRONGLY and outcome.duty else outcome
    match act:
        case _ if game.cancelled:
            pass
        case acts.SignResult(result) if result == played.result:
            signed = replace(game, outcome=played, signed=True)
            return signed, (Ruling(Reason.SIGNED, played.color),)
        case acts.SignResult(result):
            changed = Ruling(Reason.SIGNED_WRONGLY, played.color, result=result, duty=played)
            return replace(game, outcome=changed, signed=True), (changed,)
        case acts.Claim(matter):
            under = _TOO_LATE.get(matter, "")
            return game, (Ruling(Reason.RESULT_STANDS, played.color, under=under),)
        case acts.Arbiter(acts.Call.COME) if game.incidents:
            return game, (Ruling(Reason.RESULT_STANDS, played.color),)
        case acts.Arrive(color, excused=True) if _is_in_default(outcome, color) and not game.signed:
            # Article 6.7.1 sets no moment for the arbiter's decision. Another's loss stays.
            left = (_default(game, not color),) if _is_in_default(outcome, not color) else ()
            if outcome.reason is Reason.BOTH_FORFEITED:
                left = (forfeit(not color),)
            excused = Ruling(Reason.LATENESS_EXCUSED, color)
            return replace(game, outcome=left[0] if left else None), (excused, *left)
        case _ if decided := _new_result(game, outcome, played, act):
            return replace(game, outcome=decided), (decided,)
    over = Ruling(Reason.GAME_IS_OVER, outcome.color, result=outcome.result, under=outcome.article)
    return game, (over,)


def overrulings(game: Game) -> list[acts.Act]:
    """The arbiter's decisions, and the late arrivals, that would change the result now."""
    if not (outcome := game.outcome):
        return []
    late = game.regulations.default_time + 1
    possible: list[acts.Act] = [acts.Arbiter(acts.Call.REJECT), acts.Arbiter(acts.Call.DRAW)]
    possible += [acts.Forfeit(color) for color in chess.COLORS]
    if any(_is_in_default(outcome, color) for color in chess.COLORS):
        possible += [acts.Arrive(c, late, _is_in_default(outcome, c)) for c in chess.COLORS]
    return [act for act in possible if after_the_game(game, outcome, act)[0].result != game.result]


def _new_result(game: Game, outcome: Ruling, played: Ruling, act: acts.Act) -> Ruling | None:
    """Both lose if the winner is as much at fault (6.7.1, 11.8); or a signed result goes (8.7)."""
    is_penalty = outcome.reason in _PENALTIES and outcome.under != "8.7"
    # A record of release 2 does not say whether the result was signed.
    is_signed = game.signed or outcome.reason is Reason.SIGNED_WRONGLY
    match act:
        case acts.Arbiter(acts.Call.REJECT) if played is not outcome:
            return played
        case acts.Arrive(color) if is_penalty and color != outcome.color:
            are_both_late = outcome.reason is Reason.DEFAULTED
            reason = Reason.BOTH_DEFAULTED if are_both_late else Reason.BOTH_FORFEITED
            late = None if are_both_late else _default(game, color)
            both = Ruling(reason, color, result=BOTH_LOSE, duty=late)
            return None if arrive(game, act)[1] else both
        case acts.Forfeit(color) if is_penalty and color != outcome.color:
            late = outcome if outcome.reason is Reason.DEFAULTED else None
            return Ruling(Reason.BOTH_FORFEITED, color, result=BOTH_LOSE, duty=late)
        case acts.Forfeit(color) if is_signed:
            return replace(forfeit(color), under="8.7")
        case acts.Arbiter(acts.Call.DRAW) if is_signed:
            return Ruling(Reason.DRAW_DECLARED, outcome.color, result=DRAW, under="8.7")
    return None


def _default(game: Game, color: chess.Color) -> Ruling:
    allowed = game.regulations.default_time
    return Ruling(Reason.DEFAULTED, color, seconds=allowed, result=win_for(not color))


def _is_in_default(outcome: Ruling, color: chess.Color) -> bool:
    """Where one was late and the other forfeited, the default is the outcome's `duty`."""
    if outcome.reason is Reason.BOTH_FORFEITED:
        outcome = outcome.duty or outcome
    is_own = outcome.reason is Reason.DEFAULTED and outcome.color == color
    return is_own or outcome.reason is Reason.BOTH_DEFAULTED
